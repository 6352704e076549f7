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
min_share = None  # the least share of the training reviews with a term [0.01]
min_length = None  # the fewest letters in a unigram [5]
wordlists = None  # a file with a word list of your own, or a list of files

# %%
import pandas as pd

from frequentiment import FixedLexicon, Frequentiment, SemanticOrientation, macro_f
from frequentiment.report import exhibits
from frequentiment.report.exercises import check, load_dresses
from frequentiment.report.notebook import first_fold, five_reviews, open_study
from frequentiment.report.page import table

study = open_study(globals())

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
simplest = FixedLexicon({"good": 1, "bad": -1})
table(
    five.assign(verdict=simplest.predict(five.text)),
    "The five reviews under the simplest lexicon.",
)

# %% [markdown]
# The article tries eleven fixed lexicons, and nine lists that were derived automatically from
# tweets, reviews or a thesaurus. Five of the eleven are short enough to read in full. Two of those
# bet that unhappy customers write in the past tense. The spelling *waist* is the article's.

# %%
short = {}
for name in [
    "simplest",
    "simple_list",
    "simple_list_plus",
    "past_future",
    "past_future_plus",
]:
    values = FixedLexicon(name).fit(five.text, five.stars).lexicon_
    short[name] = {
        "positive": ", ".join(values.index[values > 0]),
        "negative": ", ".join(values.index[values < 0]),
    }
table(pd.DataFrame(short).T, "The words of the five short lists.")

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
# single word needs five letters to enter the lexicon. Nor may it be a *stop word*: one of a short
# list of words that hold grammar and no opinion, such as *because* and *which*.

# %%
toy = Frequentiment().fit(five.text, five.stars)
table(toy.lexicon_.to_frame(), "The unigram lexicon of the five reviews.")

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
toy = SemanticOrientation("pmi").fit(five.text, five.stars)
toy.lexicon_[["zipper", "fabric", "lovely"]].round(2).to_dict()

# %% [markdown]
# SO-LSA (Eq. 12) replaces PMI with the cosine between two words, after the TF-IDF matrix has been
# reduced to 150 dimensions:
#
# $$
# \mathit{SO}(w) = \sum_{v \in P} \cos(w, v) - \sum_{v \in N} \cos(w, v). \tag{12}
# $$
#
# A review's SO-PMI is the sum over its distinct words, and its SO-LSA the mean.
#
# ## One real fold
#
# Each kind of lexicon is a scikit-learn classifier of raw texts. We fit one of each. A
# frequentiment term must occur in a share `min_share` of the training reviews: with thousands of
# reviews that is a high bar for a phrase, and with a hundred it is none.

# %%
domain = study.domains[0]
train, test = study.fold(domain, 1)
rating = "stars" if "stars" in train else "label"

settings = study.settings
unigrams = Frequentiment(
    n=1,
    min_share=settings.min_share,
    min_length=settings.min_length,
    max_threshold=settings.max_threshold,
    threshold_step=settings.threshold_step,
)
models = {
    "bing_liu": FixedLexicon("bing_liu"),
    "so_pmi": SemanticOrientation("pmi"),
    "unigrams": unigrams,
}
for model in models.values():
    model.fit(train.text, train[rating])
domain, len(train), len(unigrams.lexicon_)

# %% [markdown]
# Look at the two ends of the frequentiment lexicon, and at what the other two make of the same
# words. A blank means that a lexicon lacks the word. The smaller the fold, the more of these are
# accidents: words that a few reviews with the same rating happen to share. SO-PMI can hardly tell
# apart words that seldom meet a seed.

# %%
ends = unigrams.lexicon_.index[:6].union(unigrams.lexicon_.index[-6:], sort=False)
values = {name: model.lexicon_.reindex(ends) for name, model in models.items()}
table(pd.DataFrame(values, dtype=float), "The strongest unigrams, in three lexicons.")

# %% [markdown]
# Now score them on the test reviews. Macro F, which the next chapter explains, is 1 for a perfect
# method. Guessing gives a third, or a half with two classes.

# %% tags=["fold-scores"]
{
    f"lexicon/{name}": round(macro_f(test[rating], model.predict(test.text)), 4)
    for name, model in models.items()
}

# %% [markdown]
# ## Every domain and fold
#
# One call does the same for all the lexicons, and for any methods of your own. Frequentiment has
# one lexicon each for unigrams (single words), bigrams and trigrams.

# %% tags=["remove-stdout"]
results = study.run(["lexicon", "own"])
exhibits.live_banner(results) + first_fold(results, domain, "lexicon/unigrams")

# %%
exhibits.table_2(results)

# %%
exhibits.table_5(results)

# %% [markdown]
# Look in the clouds for words that no general list would hold, because they are good or bad only
# for one kind of product.

# %%
exhibits.figure_6(results)

# %% [markdown]
# The article calls a review neutral when its SO-PMI is within 1.1 of zero, or its SO-LSA within
# 0.1. If a histogram lies inside that band or to one side of it, the method gives nearly every
# review the same class.

# %%
exhibits.figure_8(results)

# %% [markdown]
# ## Exercises
#
# Fill in each cell, and then run its check. `dresses.train` and `dresses.test` are one fold of the
# bundled reviews of dresses, with the columns `text` and `stars`.

# %%
dresses = load_dresses()

# %% [markdown]
# **2.1** Work out the frequentiment of *zipper* in the five reviews. Is a zipper a bad thing?

# %% tags=["solution"]
answer = None
# Solution
answer = -1 * (1 / 2) / (1 / 5) + 0.5 * (1 / 2) / (1 / 5)  # reviews 1 and 4

# %% tags=["check"]
check("2.1", answer)

# %% [markdown]
# **2.2** Write Eq. 5 from counts. `stars` is `dresses.train.stars`, and `holds` says which of those
# reviews hold a word, as `dresses.train.text.str.contains("fabric")` does. A word may be missing
# from all the reviews of some star.


# %% tags=["solution"]
def fqmt(holds, stars):
    """Return the word's frequentiment."""
    # Solution
    return sum(
        (s - 3) / 2 * (stars[holds] == s).mean() / (stars == s).mean()
        for s in range(1, 6)
    )


# %% tags=["check"]
check("2.2", fqmt)

# %% [markdown]
# **2.3** The article's text has another rule than the authors' lexicons: a word needs four letters,
# and there are no stop words. Which terms does that rule add? `help(Frequentiment)` lists the
# parameters, and a fitted model's terms are `lexicon_.index`.


# %% tags=["solution"]
def added_terms(train):
    """Return the terms that only the written rule keeps."""
    # Solution
    usual = Frequentiment().fit(train.text, train.stars)
    written = Frequentiment(min_length=4, stop_words=None).fit(
        train.text, train.stars
    )
    return written.lexicon_.index.difference(usual.lexicon_.index)


# %% tags=["check"]
check("2.3", added_terms)
