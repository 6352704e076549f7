# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Comparing the methods
#
# One method has a higher mean than another. Would it again, on new reviews, or in a new domain?
# This chapter runs the rank tests of the article's section 5.3, and then asks the question that
# they cannot answer: how large is the difference?
#
# **Goals.** By the end you can:
#
# - compute Friedman's statistic and Nemenyi's critical difference;
# - compare two methods on the same test reviews;
# - explain why "not significantly different" does not mean "as good".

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
alpha = None  # the level of the rank tests [0.01]

# %%
import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.ensemble import AdaBoostClassifier

from frequentiment import LexiconEnsemble, WordClassifier, macro_f, stars_to_labels
from frequentiment.report import exhibits
from frequentiment.report.exercises import check, load_dresses
from frequentiment.report.notebook import first_fold, fused_lexicons, open_study
from frequentiment.report.page import say, table
from frequentiment.study.statistics import rank_test

study = open_study(globals())

# %% [markdown]
# ## Ranks
#
# Some domains are easier than others, so we rank the $k$ methods within each of the $N$ domains,
# and take each method's mean rank $R_j$. If all methods were alike, every $R_j$ would be near
# $(k + 1) / 2$. Friedman's statistic measures how far they stray, and Iman and Davenport's version
# of it follows an F distribution more closely:
#
# $$
# \chi^2 = \frac{12N}{k(k+1)} \sum_j \left(R_j - \frac{k+1}{2}\right)^2,
# $$
#
# $$
# F = \frac{(N-1)\,\chi^2}{N(k-1) - \chi^2}.
# $$
#
# If they do stray, Nemenyi's test calls two methods different when their mean ranks are further
# apart than the critical difference. Its $q_\alpha$ comes from a table of the studentised range,
# and grows with $k$:
#
# $$
# \mathit{CD} = q_\alpha \sqrt{\frac{k(k+1)}{6N}}.
# $$
#
# By hand, with three methods and five made-up domains: A always wins, and B beats C four times.
# The mean ranks are 1, 2.2 and 2.8, so $\chi^2 = 5\,(1 + 0.04 + 0.64) = 8.4$ and
# $F = 4 \cdot 8.4 / 1.6 = 21$. With $q_{0.05} = 2.34$ the critical difference is $1.48$. Only A
# and C are that far apart, although A beat B every time.

# %%
made_up = pd.DataFrame(
    {
        "A": [0.62, 0.58, 0.66, 0.60, 0.64],
        "B": [0.55, 0.52, 0.58, 0.54, 0.50],
        "C": [0.45, 0.44, 0.50, 0.47, 0.52],
    }
)
toy = rank_test(made_up, alpha=0.05)
np.round([toy.friedman, toy.iman_davenport, toy.critical_difference], 2).tolist()

# %% [markdown]
# ## One real fold
#
# Rank tests need several domains. Inside one, the evidence is its test reviews. Take the article's
# two champions, the AdaBoost ensemble and logistic regression on words.

# %% tags=["fold-scores"]
domain = study.domains[0]
train, test = study.fold(domain, 1)
rating = "stars" if "stars" in train else "label"

a, b = "ensemble/adaboost", "supervised/logistic_regression"
boost = AdaBoostClassifier(random_state=study.settings.seed)
models = {a: LexiconEnsemble(fused_lexicons(study), boost), b: WordClassifier()}
predicted = {
    key: model.fit(train.text, train[rating]).predict(test.text)
    for key, model in models.items()
}
{key: round(macro_f(test[rating], predicted[key]), 4) for key in models}

# %% [markdown]
# Is that gap more than luck? Both methods judged the same reviews, so we can *pair* their verdicts.
# A review that both get right, or both wrong, favours neither. The evidence is in the other two
# cells, and it is weak when they are nearly equal.

# %%
truth = stars_to_labels(test[rating])
outcomes = [np.where(predicted[key] == truth, "right", "wrong") for key in (a, b)]
table(
    pd.crosstab(*outcomes).rename_axis("Ensemble").add_prefix("Regression "),
    "The test reviews, by which of two methods gets them right.",
)

# %% [markdown]
# ## Every domain and fold

# %% tags=["remove-stdout"]
results = study.run(["lexicon", "ensemble", "supervised", "own"])
exhibits.live_banner(results) + first_fold(results, domain, a)

# %% [markdown]
# `results.compare` pairs the test reviews of all a domain's folds. Folds overlap, so it counts a
# review once, however many folds test it. If the 95% interval holds zero, these reviews cannot say
# which method is the better.

# %%
found = f"This run has not tried both `{a}` and `{b}` on this domain."
if {a, b} <= set(results["verdicts"].query("domain == @domain").dropna(axis=1)):
    gap = results.compare(a, b, domain)
    found = (
        f"In this domain, the ensemble's F less the regression's is {gap.difference:+.3f}"
        f" (interval {gap.low:+.3f} to {gap.high:+.3f}; p = {gap.p_value:.2g})."
    )
say(found)

# %% [markdown]
# Here are all the results, and the rank tests on them. The article tests at $\alpha = 0.01$.

# %%
exhibits.table_3(results)

# %%
exhibits.figure_9(results)

# %% [markdown]
# ## Effect sizes
#
# The critical difference grows with the number of methods. Add enough poor ones to a study, and
# the test can no longer tell the good ones apart. Failing to find a difference is then no evidence
# that there is none.
#
# To claim that two methods are as good as each other, say first how small a difference does not
# matter. We take 0.02 F. Then show that the difference lies inside that margin, with an
# *equivalence test*. Each domain is one observation, and the baseline is logistic regression.

# %%
rivals = ["lexicon/bing_liu", "lexicon/unigrams", "ensemble/random_forest", a]
exhibits.against(results, rivals, baseline=b)

# %% [markdown]
# With $N$ domains Wilcoxon's p cannot fall below $2 / 2^N$, and Holm's correction multiplies that
# by the number of comparisons. With four comparisons and fewer than eight domains it never reaches
# 0.05, and the intervals say more.

# %% [markdown]
# ## Exercises
#
# Fill in each cell, and then run its check. `dresses.train` and `dresses.test` are one fold of the
# bundled reviews of dresses, with the columns `text` and `stars`.

# %%
dresses = load_dresses()

# %% [markdown]
# **6.1** The article has 27 methods and 10 domains. For 27 methods, $q_{0.01} = 4.13$. What is its
# critical difference?

# %% tags=["solution"]
answer = None
# Solution
answer = 4.13 * np.sqrt(27 * 28 / (6 * 10))

# %% tags=["check"]
check("6.1", answer)

# %% [markdown]
# **6.2** If two methods are equally good, each review that only one gets right is the toss of a
# fair coin. That is McNemar's test, and `binomtest(heads, tosses).pvalue` gives its p. The check
# passes three arrays: the classes of `dresses.test`, and the verdicts of an ensemble and of the
# unigram lexicon.


# %% tags=["solution"]
def mcnemar(truth, first, second):
    """Return the two-sided p-value."""
    # Solution
    wins = np.sum((first == truth) & (second != truth))
    losses = np.sum((first != truth) & (second == truth))
    return binomtest(wins, wins + losses).pvalue


# %% tags=["check"]
check("6.2", mcnemar)

# %% [markdown]
# **6.3** That test speaks of accuracy. For macro F, use the *bootstrap*: draw as many test reviews
# as there are, with replacement, and find the first method's F less the second's. Do so 1,000
# times, and take the 2.5th and 97.5th percentiles.


# %% tags=["solution"]
def bootstrap(truth, first, second):
    """Return the two ends of the interval."""
    random = np.random.default_rng(0)
    # Solution
    gaps = [
        macro_f(truth[rows], first[rows]) - macro_f(truth[rows], second[rows])
        for rows in random.integers(len(truth), size=(1_000, len(truth)))
    ]
    return np.percentile(gaps, [2.5, 97.5])


# %% tags=["check"]
check("6.3", bootstrap)
