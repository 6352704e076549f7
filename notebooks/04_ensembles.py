# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Fusing lexicons
#
# Each lexicon is a weak judge, but they do not all make the same mistakes. Section 3.2 of the
# article lets a classifier learn whom to believe.
#
# **Goals.** By the end you can:
#
# - build the polarity matrix;
# - say what a fusion classifier can learn that a vote cannot;
# - say what it can never recover.

# %% tags=["parameters", "remove-cell"]
data = (
    None  # a file, or a folder with one file per domain; None for the bundled reviews
)
domains = None  # a name or a list of names; None for all
folds = 10
train_size = 12_000
test_size = 30_000
seed = 0
lexicons = None  # the folder of optional lexicons
out = "out"  # the run folder
jobs = None  # None for all cores
keep_duplicates = False
text_column = None  # these six say how to read a file; None finds it from the file
rating_column = None
domain_column = None
scale = None
encoding = None
sheet = None

# %% tags=["hide-input"]
import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier, export_text

from frequentiment.article.lexicon import Lexicon
from frequentiment.article.thresholds import verdicts
from frequentiment.article.tokeniser import tokenise
from frequentiment.article.wordlists import read_entries, tidy
from frequentiment.labels import polarity
from frequentiment.report import exhibits, tables
from frequentiment.report.notebook import five_reviews, open_study
from frequentiment.report.page import say, table

study = open_study(globals())
results = study.run()
exhibits.live_banner(results)

# %% tags=["hide-input"]
inputs = tables.ensemble_inputs(results)
exhibits.figure_1(results) + say(
    f"The ensembles of this run fuse {len(inputs)} of the article's 14 lexicons: "
    f"{', '.join(inputs)}. Nothing stands in for one that is missing."
)

# %% [markdown]
# ## The polarity matrix
#
# Write down the verdict of every lexicon $l_j$ on every review $d_i$ (Eq. 9):
#
# $$
# S_{ij} = s_{l_j}(d_i) \in \{-1, 0, 1\}. \tag{9}
# $$
#
# The article prints a row per lexicon. We keep a row per review, as scikit-learn does. However
# large the vocabulary, a review is now a handful of numbers.
#
# By hand, with two lexicons: the simplest knows *good* and *bad*, and a second knows *lovely* and
# *broken*. Reviews 1 to 5 become $(0, -1)$, $(-1, -1)$, $(1, 0)$, $(1, 1)$ and $(0, 1)$.

# %%
five = five_reviews()
tokens, truth = tokenise(five.text), polarity(five.stars)
judges = {"simplest": {"good": 1, "bad": -1}, "second": {"lovely": 1, "broken": -1}}
matrix = pd.DataFrame(
    {
        name: verdicts(Lexicon(pd.Series(words))(tokens))
        for name, words in judges.items()
    },
    five.index,
)
table(
    five[["text"]].join(matrix).assign(truth=truth),
    "The polarity matrix of the five reviews.",
)

# %% [markdown]
# A vote would call review 3 positive. A classifier sees the true classes, and finds that here the
# second lexicon is the only one worth hearing.

# %%
tree = DecisionTreeClassifier(random_state=0).fit(matrix, truth)
print(export_text(tree, feature_names=matrix.columns))

# %% [markdown]
# ## Nine fusion classifiers
#
# The article's Table 3 has eight, and its text names a ninth, Linear SVC. Each learns from the
# verdicts on the same training reviews that the frequentiment lexicons came from. Two need a word
# of care. Multinomial naive Bayes takes counts, so we shift the verdicts to 0, 1 and 2. Bernoulli
# naive Bayes takes yes or no, so it cannot tell a negative verdict from a neutral one.

# %%
exhibits.figure_4(results)

# %% tags=["hide-input"]
means = tables.by_domain(results["scores"]).mean()
fused = means.filter(like="ensemble/")
exhibits.measures(
    results,
    [*fused.index, "lexicon/unigrams"],
    "The ensembles and the unigram lexicon",
) + say(
    f"The highest mean F here is {fused.max():.3f}, for the {results.label(fused.idxmax())}. That "
    f"differs from the unigram lexicon alone by {fused.max() - means['lexicon/unigrams']:+.3f}."
)

# %% [markdown]
# Fusion has a ceiling. Two reviews with the same row of verdicts get the same class, whatever they
# say. A faint $+1$ and an ecstatic one look alike.
#
# ## Exercises
#
# **1.** Fuse the two lexicons by a vote: the sign of each row's sum. How many of the five reviews
# does it get right?

# %% tags=["solution"]
# Four. It trusts the simplest lexicon's lone "good" in review 3.
int((np.sign(matrix.sum(axis=1)) == truth).sum())

# %% [markdown]
# **2.** How many different rows can 14 lexicons give? With 12,000 training reviews, what does that
# mean for a decision tree that is grown until its leaves are pure?

# %% tags=["solution"]
# Far more than there are reviews. Many rows are seen once, and the tree memorises their noise.
3**14

# %% [markdown]
# **3.** Find two reviews of different classes to which Bing Liu's lexicon and AFINN-111 both give
# the same verdict, so that no fusion of the two could separate them.

# %% tags=["solution"]
# Both lists find "great" and pass over "not".
pair = tokenise(["This is great.", "This is not great."])
{
    name: verdicts(Lexicon(tidy(read_entries(name)))(pair))
    for name in ["bing_liu", "afinn_111"]
}
