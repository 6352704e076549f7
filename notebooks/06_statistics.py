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
# One method has a higher mean than another. Would it again, in a new domain? This chapter runs the
# rank tests of the article's section 5.3, and then asks the question that they cannot answer: how
# large is the difference?
#
# **Goals.** By the end you can:
#
# - compute Friedman's statistic and Nemenyi's critical difference;
# - read a critical-difference diagram;
# - explain why "not significantly different" does not mean "as good".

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
import pandas as pd

from frequentiment.report import exhibits, tables
from frequentiment.report.notebook import open_study
from frequentiment.report.page import table
from frequentiment.study.statistics import compare, critical_difference, rank_test

study = open_study(globals())
results = study.run()
exhibits.live_banner(results)

# %% [markdown]
# ## All the results

# %%
exhibits.table_3(results)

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
# apart than the critical difference, where $q_\alpha$ comes from the studentised range:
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
test = rank_test(made_up, alpha=0.05)
(
    round(test.friedman, 2),
    round(test.iman_davenport, 2),
    round(test.critical_difference, 2),
)

# %% [markdown]
# Now the real data, at the article's $\alpha = 0.01$.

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
# *equivalence test*. The comparisons below are with logistic regression on words, the article's
# best classifier.

# %%
exhibits.against(
    results,
    [
        "lexicon/bing_liu",
        "lexicon/unigrams",
        "ensemble/random_forest",
        "ensemble/adaboost",
    ],
    baseline="supervised/logistic_regression",
)

# %% [markdown]
# With $N$ domains Wilcoxon's p cannot fall below $2 / 2^N$, and Holm's correction for four
# comparisons multiplies that by four. With fewer than eight domains it never reaches 0.05, and the
# intervals say more.
#
# ## Exercises
#
# **1.** The article has 27 methods and 10 domains. What is its critical difference at
# $\alpha = 0.01$? What would it be with 5 methods, or with 100 domains?

# %% tags=["solution"]
# With 27 methods and 10 domains it spans more than half of all the ranks.
{
    (k, n): round(critical_difference(k, n), 2)
    for k, n in [(27, 10), (5, 10), (27, 100)]
}

# %% [markdown]
# **2.** `tables.by_domain(tables.article("scores"))` is the article's own Table 3. Use `compare`
# on `"ensemble/adaboost"` and `"supervised/logistic_regression"`. Are they equivalent?

# %% tags=["solution"]
# No: the whole interval lies beyond the margin.
published = tables.by_domain(tables.article("scores"))
rows = compare(published, ["ensemble/adaboost"], "supervised/logistic_regression")
table(
    tables.comparisons(results, rows, len(published)),
    "AdaBoost against logistic regression.",
)
