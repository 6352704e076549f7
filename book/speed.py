# %% [markdown]
# # Benchmarks
#
# Speed is the reason to choose a lexicon, so we measure it beside the peers, in one run. These are
# recorded figures, not yours; the commands at the end repeat them on your machine.

# %% tags=["remove-input"]
import pandas as pd

from frequentiment.report import exhibits
from frequentiment.report.names import title
from frequentiment.report.page import table
from frequentiment.resources import DATA


def measured(name):
    return pd.read_csv(DATA / "benchmarks" / f"{name}.csv")


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 0.001 else f"{seconds * 1e6:.3g} µs"


def ratios(name, caption):
    rows = measured(name)
    ratio = rows.peer_seconds / rows.our_seconds
    cells = {
        "Reviews": rows.corpus.map(title),
        "Against": rows.peer,
        "Times as fast": [
            f"{times:.1f}\n{duration(ours)}, {duration(theirs)}"
            for times, ours, theirs in zip(ratio, rows.our_seconds, rows.peer_seconds, strict=True)
        ],
        "Aim": rows.target.map("{:g}".format)
        + (ratio < rows.target).map({True: ", missed", False: ""}),
    }
    return table(
        pd.DataFrame(cells).set_index(rows.work.rename("Work")),
        f"{caption} Under each ratio are our time and the peer's. On {rows.hardware[0]}.",
    )


def costs(name, caption):
    rows = measured(name).set_index("command").rename_axis("Command")
    cells = {"Reviews": rows.reviews.map("{:,}".format)} if "reviews" in rows else {}
    cells |= {
        "Seconds": rows.seconds.map("{:.1f}".format),
        "Peak MB": rows.peak_mb.map("{:,.0f}".format),
    }
    return table(pd.DataFrame(cells), f"{caption} On {rows.hardware.iloc[0]}.")


exhibits.recorded_banner()

# %% [markdown]
# ## The learned lexicon
#
# The lexicon starts from raw Python strings, so its time includes cleaning. fastText, with bigrams,
# gets text already prepared. VADER is timed on a sample, and scaled by length. Electronics has long
# reviews. Beauty has short ones, and was not used in tuning. Short reviews narrow the lead over
# VADER, whose cost for each word grows with a text's length.

# %% tags=["remove-input"]
ratios("lexicon", "The learned lexicon against its peers; each time is the best of a few runs.")

# %% [markdown]
# ## The study
#
# The peer is a plain script of NLTK and `CountVectorizer` that takes one fold at a time, with the
# same draws and classifiers. The benchmark stops if a mean F differs by 0.015. We gain
# by tokenising each review once, by skipping rules that a text cannot trigger, and by using every
# core. Most of what remains is scikit-learn's own solvers, which both sides share.

# %% tags=["remove-input"]
ratios("study", "From a file to the scores of ten folds.")

# %% [markdown]
# ## Waiting, and large files
#
# Memory is the resident size summed over a command's processes, which recounts shared pages.

# %% tags=["remove-input"]
costs("waits", "Commands on the bundled reviews, once installed.") + costs(
    "scaling", "A generated, gzipped file of distinct reviews in SNAP's layout; ten folds."
)

# %% [markdown]
# ## Accuracy on unseen domains
#
# The ready-made lexicon, with no training, on six Amazon domains that it has not seen. Any text
# that it was trained on is dropped first. Lexicons learned for the article's domains are measured
# with [the ten domains](ten_domains.ipynb).

# %% tags=["remove-input"]
names = {
    "pretrained_lexicon": "Ready-made lexicon",
    "vader_best_thresholds": "VADER, tuned cut points",
    "vader": "VADER",
}
unseen = measured("unseen").pivot_table("f_measure", "domain", "method")[list(names)]
unseen = unseen.rename(index=lambda name: name.replace("_", " & ").title(), columns=names)
unseen.loc["All domains"] = unseen.mean()
table(unseen.rename_axis("Domain"), "Macro F on balanced draws, as a mean over ten folds.")

# %% [markdown]
# ## Repeating them
#
# With your own copies of the reviews, as Parquet files of `text` and `stars`:
#
# ```text
# make benchmarks ARGS="--long electronics.parquet --medium video_games.parquet \
#   --short beauty.parquet --lexicons DIR"
# python benchmarks/unseen.py --reviews FOLDER --output data/benchmarks/unseen.csv
# ```
#
# Plain `make benchmarks` uses the bundled reviews. Both replace the figures on this page.
