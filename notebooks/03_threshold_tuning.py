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

from frequentiment import Frequentiment
from frequentiment.article.thresholds import best_cuts, between, verdicts
from frequentiment.labels import measures, polarity
from frequentiment.report import exhibits, tables
from frequentiment.report.notebook import five_reviews, open_study
from frequentiment.report.page import say, table

study = open_study(globals())
results = study.run()
exhibits.live_banner(results)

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
scores = Frequentiment().fit(five.text, five.stars).score_samples(five.text)
truth = polarity(five.stars)
table(
    five.assign(score=scores, truth=truth, verdict=verdicts(scores, 3)),
    "Verdicts at t = 3.",
)

# %% [markdown]
# ## The F-measure
#
# A class's *precision* $P$ is the share of the reviews given that class that belong to it. Its
# *recall* $R$ is the share of its reviews that were found. Macro F is the mean over the classes of
#
# $$
# F = \frac{2PR}{P + R}.
# $$
#
# By hand, at $t = 3$: the negative class has $F = 1$. Neutral has $P = 1/2$ and $R = 1$, and
# positive the reverse, so both have $F = 2/3$. The mean is $7/9$.

# %%
measures(truth, verdicts(scores, 3))

# %% [markdown]
# ## The search
#
# We try $t = 0, 0.1, \ldots, 10$ on the training reviews and keep the best, the smallest on a tie.
# With a small $t$ too few reviews are neutral, and with a large one too many.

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
# From here on every F is measured on test reviews. Guessing at random gives a third.

# %%
exhibits.table_4(results)

# %%
exhibits.figure_3(results)

# %% tags=["remove-input"]
means = tables.by_domain(results["scores"]).mean()
fixed = means[tables.table_3_methods(results["scores"], "lexicon")].drop(
    ["lexicon/unigrams", "lexicon/bigrams", "lexicon/trigrams"]
)
say(
    f"Over your domains, frequentiment unigrams average {means['lexicon/unigrams']:.3f}. The best "
    f"fixed lexicon, {results.label(fixed.idxmax())}, averages {fixed.max():.3f}."
)

# %% [markdown]
# The article sets SO-PMI, SO-LSA and the automatic lists aside, as little better than chance.

# %%
exhibits.figure_7(results)

# %% [markdown]
# That comparison tunes frequentiment's threshold for each domain. SO-PMI and SO-LSA get one band
# around zero for all domains, and the lists get none. A sum of real numbers is almost never exactly
# zero, so a scored list almost never says "neutral". Below, every lexicon gets two cut points of
# its own, chosen on the training reviews.

# %%
exhibits.tuned_cuts(results)

# %% [markdown]
# ## Exercises
#
# **1.** What are the accuracy and the macro F of always answering "neutral", on balanced classes?

# %% tags=["solution"]
# Neutral has P = 1/3 and R = 1, so F = 1/2. The other two have F = 0. Macro F is 1/6.
measures(np.array([-1, 0, 1]), np.zeros(3))

# %% [markdown]
# **2.** What is the highest macro F that a method can reach on balanced classes if it never says
# "neutral", and splits the neutral reviews evenly?

# %% tags=["solution"]
# Negative and positive each have P = 2/3 and R = 1, so F = 0.8. Macro F is 1.6 / 3.
measures(np.array([-1, -1, 0, 0, 1, 1]), np.array([-1, -1, -1, 1, 1, 1]))["f_measure"]

# %% [markdown]
# **3.** Add 20 to all five `scores`, as a lexicon that leans positive would. Compare Eq. 8 at
# $t = 3$ with two free cut points from `best_cuts`.

# %% tags=["solution"]
# The order of the reviews is unchanged, but a band centred on zero can no longer use it.
shifted = scores + 20
verdicts(shifted, 3), between(shifted, *best_cuts(shifted, truth))
