# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Choosing the threshold
#
# A lexicon gives a review a number, and we need a class. This chapter follows sections 5.1 and 5.2
# of the article: it chooses how far from zero a score must be before we believe it, and then
# compares the lexicons.
#
# **Goals.** By the end you can:
#
# - compute the macro F-measure by hand;
# - tune a threshold without looking at the test reviews;
# - tell a poor lexicon from a poor threshold.

# %% tags=["parameters"]
# None takes the run folder's value, or in a new folder the default in brackets.
# Any other keyword of Settings can be set here too.
out = None  # the run folder ["out"]
data = None  # a file, or a folder with one for each domain [the bundled reviews]
domains = None  # one name or a list [all]
methods = None  # a name, a family or "module:name", or a list of them [all]
folds = None  # the number of draws [10]
seed = None  # seeds the draws and the classifiers [0]
lexicons = None  # the folder of optional lexicons
jobs = None  # the number of processes [one for each core]
quotes = None  # True lets the notebook quote your own reviews
max_threshold = None  # the largest threshold to try [10]
threshold_step = None  # the step between thresholds [0.1]

# %%
import numpy as np
import pandas as pd

from frequentiment import Frequentiment, macro_f, stars_to_labels
from frequentiment.article.thresholds import verdicts
from frequentiment.report import exhibits
from frequentiment.report.exercises import check, load_dresses
from frequentiment.report.notebook import first_fold, five_reviews, open_study
from frequentiment.report.page import table

study = open_study(globals())

# %% [markdown]
# ## A band of neutrality
#
# A review's frequentiment is the sum over its distinct terms (Eq. 6 and 7). A threshold $t$ turns
# that into a class (Eq. 8), and a score of exactly zero is always neutral:
#
# $$
# \mathit{fqmt}(d) = \sum_{f \in d} \mathit{fqmt}(f), \tag{6-7}
# $$
#
# $$
# s(d) = \begin{cases}
# -1 & \text{if } \mathit{fqmt}(d) \le -t \\
# 1 & \text{if } \mathit{fqmt}(d) \ge t \\
# 0 & \text{otherwise.}
# \end{cases} \tag{8}
# $$
#
# By hand: review 4 holds *lovely* ($3.75$), *fabric* ($0$) and *zipper* ($-1.25$), and so scores
# $2.5$. At $t = 3$ it is wrongly called neutral.

# %%
five = five_reviews()
toy = Frequentiment(threshold=3).fit(five.text, five.stars)
five["score"], five["verdict"] = toy.score_samples(five.text), toy.predict(five.text)
table(five, "The five reviews' verdicts at t = 3.")

# %% [markdown]
# ## The F-measure
#
# A class's *precision* $P$ is the share of the reviews given that class that belong to it. Its
# *recall* $R$ is the share of its reviews that were found. Macro F is the mean over the classes of
#
# $$
# F = \frac{2PR}{P + R},
# $$
#
# which is 0 for a class that is never found. By hand, at $t = 3$: the negative class has $F = 1$.
# Neutral has $P = 1/2$ and $R = 1$, and positive the reverse, so both have $F = 2/3$. The mean is
# $7/9$.

# %%
round(macro_f(five.stars, five.verdict), 4)

# %% [markdown]
# ## One real fold
#
# `fit` learns the lexicon, tries each threshold on the training reviews, and keeps the best: the
# smallest, on a tie. The article's thresholds are $0, 0.1, \ldots, 10$.

# %%
domain = study.domains[0]
train, test = study.fold(domain, 1)
rating = "stars" if "stars" in train else "label"

settings = study.settings
model = Frequentiment(
    n=1,
    min_share=settings.min_share,
    min_length=settings.min_length,
    max_threshold=settings.max_threshold,
    threshold_step=settings.threshold_step,
)
model.fit(train.text, train[rating])
domain, model.threshold_

# %% [markdown]
# With a small $t$ too few reviews are neutral, and with a large one too many. (With only two labels
# no review is neutral, and the sign decides.)

# %%
scores = model.score_samples(train.text)
curve = model.threshold_curve_.to_frame("training F")
curve["share in the band"] = [np.mean(verdicts(scores, t) == 0) for t in curve.index]
some = curve.index[:: max(len(curve) // 5, 1)].union([model.threshold_])
table(curve.loc[some].sort_index(), "Some thresholds of the search, with the best.")

# %% [markdown]
# Only now do we look at the test reviews. Their F is usually the lower, since the training reviews
# chose both the terms' scores and the threshold.

# %% tags=["fold-scores"]
predicted = model.predict(test.text)
{"lexicon/unigrams": round(macro_f(test[rating], predicted), 4)}

# %%
errors = pd.crosstab(stars_to_labels(test[rating]), predicted)
table(
    errors.rename_axis("Truly").add_prefix("called "),
    "The test reviews, by their class and by the verdict.",
)

# %% [markdown]
# ## Every domain and fold
#
# The search is part of fitting, so this is the call of the last chapter again. It reuses whatever
# the run folder already holds.

# %% tags=["remove-stdout"]
results = study.run(["lexicon", "own"])
exhibits.live_banner(results) + first_fold(results, domain, "lexicon/unigrams")

# %%
exhibits.figure_5(results)

# %% [markdown]
# The article averages the best thresholds over its folds. We let each fold keep its own: one
# fold's training reviews are another's test reviews, so an average would let test reviews help to
# choose.

# %%
exhibits.table_6(results)

# %% [markdown]
# ## How the lexicons do
#
# From here on every F is measured on test reviews.

# %%
exhibits.table_4(results)

# %%
exhibits.figure_3(results)

# %% [markdown]
# The article sets SO-PMI, SO-LSA and the automatic lists aside, as underperforming.

# %%
exhibits.figure_7(results)

# %% [markdown]
# That comparison tunes frequentiment's threshold for each domain, while SO-PMI and SO-LSA keep the
# one band that the article tuned on its own data. The article gives no rule for a list of
# real-valued scores, so we take the sign of the sum. Such a sum is almost never exactly zero, so
# those lists almost never say "neutral". To tell a poor lexicon from a poor rule, we give every
# lexicon two cut points of its own, chosen on the training reviews.

# %%
exhibits.tuned_cuts(results)

# %% [markdown]
# ## Exercises
#
# Fill in each cell, and then run its check. `dresses.train` and `dresses.test` are one fold of the
# bundled reviews of dresses, with the columns `text` and `stars`.

# %%
dresses = load_dresses()

# %% [markdown]
# **3.1** What is the macro F of always answering "neutral", on three balanced classes?

# %% tags=["solution"]
answer = None
# Solution
answer = (0 + 1 / 2 + 0) / 3  # neutral has P = 1/3 and R = 1

# %% tags=["check"]
check("3.1", answer)

# %% [markdown]
# **3.2** Finish this search over $t = 0, 0.1, \ldots, 10$. `f_at` scores a fitted
# `Frequentiment` on some reviews, at each of those thresholds. Choose one, and report the F that
# you would expect on new reviews.


# %% tags=["solution"]
def f_at(model, reviews):
    scores = model.score_samples(reviews.text)
    classes = np.array(["negative", "neutral", "positive"])
    grid = np.arange(101) / 10
    return {t: macro_f(reviews.stars, classes[verdicts(scores, t) + 1]) for t in grid}


def search(model, train, test):
    """Return the chosen threshold, and the F to report."""
    # Solution
    curve = f_at(model, train)
    best = max(curve, key=curve.get)
    return best, f_at(model, test)[best]


# %% tags=["check"]
check("3.2", search)

# %% [markdown]
# **3.3** Which class does the lexicon miss most? `truth` and `predicted` are arrays of class names,
# one for each test review.


# %% tags=["solution"]
def recalls(truth, predicted):
    """Return a list of the recalls of "negative", "neutral" and "positive"."""
    # Solution
    classes = ["negative", "neutral", "positive"]
    return [np.mean(predicted[truth == name] == name) for name in classes]


# %% tags=["check"]
check("3.3", recalls)
