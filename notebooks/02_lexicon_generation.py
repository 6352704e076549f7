# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Building lexicons
#
# A lexicon is a list of terms with a number for each. To judge a review, add up the numbers of the
# terms that it holds. Lexicons differ in where the numbers come from: from people, from a few seed
# words, or, as the article proposes, from star ratings. This chapter covers its sections 2.2, 3.1
# and 4.1.
#
# **Goals.** By the end you can:
#
# - score a review with a fixed lexicon;
# - compute a term's frequentiment by hand;
# - say why lexicons grown from seed words are fragile.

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

from frequentiment import Frequentiment
from frequentiment.article.lexicon import Lexicon
from frequentiment.article.orientation import seed_signs, so_pmi
from frequentiment.article.tokeniser import tokenise
from frequentiment.article.wordlists import read_entries, tidy
from frequentiment.report import exhibits
from frequentiment.report.notebook import five_reviews, open_study
from frequentiment.report.page import table
from frequentiment.text.tokens import count_ngrams

study = open_study(globals())
results = study.run()
exhibits.live_banner(results)

# %% [markdown]
# ## Fixed lexicons
#
# A fixed lexicon $l$ calls each of its words positive or negative. Count the distinct words of
# each kind in a review $d$, and take the sign of the difference (Eq. 1 to 4):
#
# $$
# s_l(d) = \operatorname{sign}\bigl(\mathit{pos}(l, d) - \mathit{neg}(l, d)\bigr). \tag{1-4}
# $$
#
# The simplest lexicon knows only *good* and *bad*. By hand: review 2 holds *bad* and scores $-1$,
# reviews 3 and 4 hold *good* and score $1$, and reviews 1 and 5 score $0$. It gets two of the five
# right.

# %%
five = five_reviews()
tokens = tokenise(five.text)
simplest = Lexicon(pd.Series({"good": 1, "bad": -1}))
table(
    five.assign(score=simplest(tokens)),
    "The five reviews under the simplest lexicon.",
)

# %% [markdown]
# The article tries eleven fixed lexicons, and nine more lists that were derived automatically from
# tweets, reviews or a thesaurus. All but one of those nine hold real-valued scores, which we sum.

# %% tags=["hide-input"]
exhibits.table_2(results)

# %% [markdown]
# ## Frequentiment
#
# If one-star reviews are a fifth of all reviews but half of those that say *broken*, then seeing
# *broken* makes one star two and a half times as likely. Frequentiment takes that ratio for each
# star $s$, and adds the ratios up with weights from $-1$ for one star to $1$ for five (Eq. 5):
#
# $$
# \mathit{fqmt}(f) = \sum_{s=1}^{5} \frac{s - 3}{2} \cdot \frac{P(s \mid f)}{P(s)}. \tag{5}
# $$
#
# The article prints the weight as $s$, which could never give a negative score. We use the weight
# in the authors' code.
#
# By hand: each star has $P(s) = 1/5$. *Broken* is in reviews 1 and 2, so
#
# $$
# \mathit{fqmt}(\text{broken})
# = -1 \cdot \frac{1/2}{1/5} - \frac{1}{2} \cdot \frac{1/2}{1/5} = -3.75.
# $$
#
# *Money* is in reviews 1 and 5, which cancel. *Good* and *bad* get no score at all, because a
# single word needs five letters to enter the lexicon.

# %%
model = Frequentiment(n=1).fit(five.text, five.stars)
table(model.lexicon_.to_frame(), "The unigram lexicon of the five reviews.")

# %% [markdown]
# On real data a term must occur in 1% of the training reviews. With thousands of reviews that is a
# high bar for a phrase; with a hundred it is none. There is one lexicon each for unigrams (single
# words), bigrams and trigrams.

# %%
exhibits.table_5(results)

# %% [markdown]
# Look in the clouds for words that no general list would hold, because they are good or bad only
# for one kind of product. Each domain's own page lists every term.

# %%
exhibits.figure_6(results)

# %% [markdown]
# ## Lexicons from seed words
#
# With no ratings at all, one can start from seven positive seed words $P$ and seven negative ones
# $N$, and judge other words by their company. Pointwise mutual information measures how much more
# often two words share a review than chance would have it (Eq. 10 and 11):
#
# $$
# \mathit{PMI}(w, v) = \log_2 \frac{p(w, v)}{p(w)\,p(v)}, \tag{10}
# $$
#
# $$
# \mathit{SO}(w) = \sum_{v \in P} \mathit{PMI}(w, v) - \sum_{v \in N} \mathit{PMI}(w, v). \tag{11}
# $$
#
# By hand: our reviews hold two seeds, *good* (twice) and *bad* (once). *Zipper* is in two reviews,
# one of them with *good*, so that PMI is $\log_2 \frac{1/5}{(2/5)(2/5)} = 0.32$. It never meets
# *bad*, but a count of zero is raised to one to keep the logarithm finite, which gives
# $\log_2 \frac{1/5}{(2/5)(1/5)} = 1.32$. So *zipper* scores $-1$, for a meeting that never
# happened. The rarer a seed, the harder it pulls every word towards its side.

# %%
counts, words = count_ngrams(tokens, 1)
words = words.to_pylist()
pd.Series(so_pmi(counts, seed_signs(words)), words)[["zipper", "fabric", "lovely"]]

# %% [markdown]
# SO-LSA (Eq. 12) replaces PMI with the cosine between two words, after the TF-IDF matrix has been
# reduced to 150 dimensions:
#
# $$
# \mathit{SO}(w) = \sum_{v \in P} \cos(w, v) - \sum_{v \in N} \cos(w, v). \tag{12}
# $$
#
# A review's SO-PMI is the sum over its distinct words, and its SO-LSA
# the mean. The article calls a review neutral within 1.1 and 0.1 of zero. If a histogram below
# lies inside that band or to one side of it, the method gives nearly every review the same class.

# %%
exhibits.figure_8(results)

# %% [markdown]
# ## Exercises
#
# **1.** Work out the frequentiment of *zipper* by hand. Is a zipper a bad thing?

# %% tags=["solution"]
# It is in reviews 1 and 4. Frequentiment measures association: what people mention when unhappy.
-1 * (1 / 2) / (1 / 5) + 0.5 * (1 / 2) / (1 / 5), float(model.lexicon_["zipper"])

# %% [markdown]
# **2.** The article's text drops words under four letters; the authors' lexicons drop those under
# five. Which word does the written rule add to our lexicon, and with what score?

# %% tags=["solution"]
# "good" is in reviews 3 and 4. "bad" has three letters, so it stays out under both rules.
written = Frequentiment(min_length=4, stop_words=None).fit(five.text, five.stars)
written.lexicon_.drop(model.lexicon_.index)

# %% [markdown]
# **3.** Score "I want a refund" with Bing Liu's lexicon, `tidy(read_entries("bing_liu"))`.
# Explain the result.

# %% tags=["solution"]
# The list calls "refund" positive, as it is out of context. In a review it signals a failure.
Lexicon(tidy(read_entries("bing_liu")))(tokenise(["I want a refund"]))
