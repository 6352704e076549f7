# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Supervised baselines
#
# The rival to a lexicon is a classifier that sees every word. This chapter follows section 4.2 of
# the article, and then weighs what each approach costs.
#
# **Goals.** By the end you can:
#
# - turn reviews into a bag-of-words matrix;
# - work a naive Bayes decision by hand;
# - estimate the memory that such a matrix needs, dense and sparse.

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
from sklearn.naive_bayes import MultinomialNB

from frequentiment.article.tokeniser import tokenise
from frequentiment.labels import CLASSES, polarity
from frequentiment.report import exhibits, tables
from frequentiment.report.notebook import five_reviews, open_study
from frequentiment.report.page import say, table
from frequentiment.text.tokens import Terms, count_ngrams

study = open_study(globals())
results = study.run()
exhibits.live_banner(results)

# %% [markdown]
# ## A bag of words
#
# Give each word of the training reviews a column, and count it in each review. Order is lost, and
# a word that the training reviews lack is ignored. We keep short and common words, *not* among
# them.

# %%
five = five_reviews()
counts, words = count_ngrams(tokenise(five.text), 1)
table(
    pd.DataFrame(counts.toarray(), five.index, words.to_pylist()),
    "The five reviews as counts.",
)

# %% [markdown]
# Multinomial naive Bayes is the easiest learner to work by hand. If word $w$ occurs $n_{cw}$ times
# among the $n_c$ words of class $c$, and the vocabulary has $V$ words, it chooses the class with
# the largest
#
# $$
# P(c) \prod_{w \in d} \frac{n_{cw} + 1}{n_c + V}.
# $$
#
# By hand, for the new review "Broken!": $V = 16$, and the three classes have 10, 4 and 10 words.
# Negative gets $\frac{2}{5} \cdot \frac{3}{26} = 0.046$, neutral
# $\frac{1}{5} \cdot \frac{1}{20} = 0.010$ and positive $\frac{2}{5} \cdot \frac{1}{26} = 0.015$.
# As shares of their sum, these are 0.65, 0.14 and 0.22.

# %%
bayes = MultinomialNB().fit(counts, polarity(five.stars))
new = Terms(words).count(tokenise(["Broken!"]))
pd.Series(bayes.predict_proba(new)[0], CLASSES).round(2)

# %% [markdown]
# ## Five learners
#
# The article gives no settings, so each learner runs with scikit-learn's defaults, seeded, and with
# iterations enough to converge.

# %%
exhibits.figure_2(results)

# %% tags=["hide-input"]
keys = tables.table_3_methods(results["scores"], "supervised")
exhibits.measures(
    results,
    [*keys, "ensemble/adaboost", "lexicon/unigrams"],
    "The supervised learners, with the article's best ensemble and its best lexicon",
)

# %% [markdown]
# ## Time and memory
#
# The case for lexicons is their cost. Every method here needs the reviews tokenised first, so we
# time that step apart. The axes are logarithmic.

# %%
exhibits.figure_10(results)

# %% tags=["remove-input"]
keys = ["ensemble/adaboost", "supervised/logistic_regression"]
alone = tables.by_domain(results["costs"], "seconds")[keys].mean()
whole = tables.fold_seconds(results)[keys].mean()
say(
    f"On your reviews a fold takes the AdaBoost ensemble {alone.iloc[0]:.2f} s and logistic "
    f"regression {alone.iloc[1]:.2f} s. With tokenising they take {whole.iloc[0]:.2f} s and "
    f"{whole.iloc[1]:.2f} s."
)

# %% [markdown]
# A review uses a tiny part of the vocabulary, so nearly every count is zero. A *sparse* matrix
# stores only the others.

# %%
exhibits.figure_11(results)

# %% [markdown]
# ## Exercises
#
# **1.** The article's Books domain has 82,541 features and 42,000 reviews a fold. At 8 bytes a
# cell, how large is that matrix? How large is it if sparse, at 12 bytes for each of about 100
# distinct words a review?

# %% tags=["solution"]
# A few dense copies would explain the 120 GB that the article reports.
{"dense, GB": 42_000 * 82_541 * 8 / 1e9, "sparse, GB": 42_000 * 100 * 12 / 1e9}

# %% [markdown]
# **2.** Show that "good, not bad" and "bad, not good" have the same bag of words. What is the
# smallest change of features that separates them?

# %% tags=["solution"]
# Bigrams: one has "not bad" and the other "not good".
pair = tokenise(["good, not bad", "bad, not good"])
[count_ngrams(pair, n)[0].toarray().tolist() for n in (1, 2)]
