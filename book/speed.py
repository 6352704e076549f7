# %% [markdown]
# # Benchmarks
#
# How fast is each method, and how much memory does it need? Each is timed beside a peer in one run.
# These are recorded figures, not yours; the commands at the end repeat them on your machine.
# A ratio can differ by a third or more from one machine to another.

# %% tags=["remove-input"]
import pandas as pd

from frequentiment.report import exhibits
from frequentiment.report.names import title
from frequentiment.report.page import say, table
from frequentiment.resources import DATA


def measured(name):
    return pd.read_csv(DATA / "benchmarks" / f"{name}.csv")


def duration(seconds):
    unit, size = ("s", 1) if seconds >= 0.1 else ("ms", 1e-3) if seconds >= 1e-3 else ("µs", 1e-6)
    return f"{float(f'{seconds / size:.3g}'):g} {unit}"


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
        data=rows,
    )


def costs(name, caption):
    rows = measured(name).set_index("command").rename_axis("Command")
    cells = {"Reviews": rows.reviews.map("{:,}".format)} if "reviews" in rows else {}
    cells |= {
        "Seconds": rows.seconds.map("{:.1f}".format),
        "Peak MB": rows.peak_mb.map("{:,.0f}".format),
    }
    return table(
        pd.DataFrame(cells), f"{caption} On {rows.hardware.iloc[0]}.", data=rows.reset_index()
    )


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
# ## The article's lexicon
#
# `Frequentiment` starts from raw text too, and its tokens are exactly NLTK's. Most of its time goes
# to finding them. It is timed once, on reviews that it has not met.

# %% tags=["remove-input"]
ratios("article", "The article's lexicon, with unigrams, against its peers.")

# %% [markdown]
# ## Every estimator
#
# Each runs in a process of its own, from raw text, and may use every core. Its memory is the peak
# of that whole process, with Python, the libraries and the reviews. The list of one's own is
# VADER's file. The ensemble fuses the lexicons that every install has.

# %% tags=["remove-input"]
rows = measured("estimators")
cells = {
    "Training reviews": rows.trained,
    "Fit": rows.fit_seconds.map(duration),
    "Reviews predicted a second": (rows.predicted / rows.predict_seconds).round(-2).astype(int),
    "One short text": rows.one_text_seconds.map(duration),
    "Peak MB": rows.peak_mb.round().astype(int),
}
table(
    pd.DataFrame(cells).set_index(rows.estimator.rename("Estimator")),
    f"Each estimator on reviews of {title(rows.corpus[0])}, timed once. On {rows.hardware[0]}.",
    data=rows,
)

# %% [markdown]
# ## The study
#
# The peer is a plain script of NLTK and `CountVectorizer` that takes one fold at a time, with the
# same draws and classifiers. The benchmark stops if a mean F differs by 0.015. We gain
# by tokenising each review once, by skipping rules that a text cannot trigger, and by using every
# core. Most of what remains is scikit-learn's own solvers, which both sides share.
#
# A classifier of one's own, here ridge regression on word counts, has no work to share, and on few
# reviews it runs on one core. The study also stores its verdicts and traces its memory.

# %% tags=["remove-input"]
ratios("study", "From a file to the scores of ten folds.")

# %% [markdown]
# ## Waiting, and large files
#
# Memory is the resident size summed over a command's processes, which recounts shared pages.

# %% tags=["remove-input"]
seconds = measured("scaling").groupby("command").seconds.first()
excel = seconds["score, to xlsx"] / seconds["score"]
(
    costs("waits", "Commands on the bundled reviews, once installed.")
    + costs("scaling", "A generated, gzipped file of distinct reviews in SNAP's layout.")
    + costs(
        "report",
        "Reviews made of the bundled tops' sentences, with ratings, 40 products and dates. The "
        "aims are 20 and 90 seconds, and 2 GB. "
        f"The page takes {measured('report').page_mb.max():.2f} MB.",
    )
    + say(
        f"Scoring to xlsx takes {excel:.1f} times as long as scoring to CSV. The aim is 2 at most"
        f"{', which is missed' * bool(excel > 2)}."
    )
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
# ## Other languages
#
# `score` gives no verdict on a row in a language that the lexicon does not know. The aim is to
# catch 95% of such rows that have five words or more, and under 1% of English rows of any length.
# The rule's weights were fitted to other rows than these, but it was twice revised after these
# were measured. Some rows of each file are not in its language.

# %% tags=["remove-input"]
rows = measured("language_rule")
names = rows.file.str.removesuffix("_test").str.replace("_", " ").str.capitalize()
foreign = rows[~rows.english]
caught = foreign.taken_for_foreign @ foreign.rows / foreign.rows.sum()
cells = {
    "Rows": rows.rows,
    "Taken for another language": rows.taken_for_foreign.map("{:.2%}".format),
}
groups = rows.english.map({False: "Not English", True: "English"}).rename("Language")
table(
    pd.DataFrame(cells).set_index([groups, names.rename("File")]),
    "Rows on which the ready-made lexicon gives no verdict because of their language. "
    f"Of all the rows that are not English, it catches {caught:.1%}.",
    data=rows,
)

# %% [markdown]
# ## Repeating them
#
# With your own copies of the reviews, as Parquet files of `text` and `stars`:
#
# ```text
# make benchmarks ARGS="--long electronics.parquet --medium video_games.parquet \
#   --short beauty.parquet --lexicons DIR"
# python benchmarks/unseen.py --reviews FOLDER --output data/benchmarks/unseen.csv
# python benchmarks/language_rule.py --foreign FILE... --english FILE... \
#   --output data/benchmarks/language_rule.csv
# python benchmarks/transformer.py --reviews FOLDER --output data/benchmarks/transformer.csv
# ```
#
# Plain `make benchmarks` uses the bundled reviews. Each command replaces its figures in the book.
# The last measures the transformer on the front page's chart, and needs
# `pip install ".[transformers]"`.
