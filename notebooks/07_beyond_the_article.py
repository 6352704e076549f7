# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Beyond the article
#
# The article wanted a classifier's accuracy at a lexicon's cost. This chapter keeps the lexicon, a
# list of terms that a person can read, and changes how its numbers are found.
#
# **Goals.** By the end you can:
#
# - say why a second number for each term helps with the neutral class;
# - check a learned lexicon's verdict by adding up its terms;
# - test a lexicon for what it has learned about people.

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

# %%
import numpy as np
import pandas as pd

from frequentiment import Frequentiment, LearnedLexicon, macro_f, stars_to_labels
from frequentiment.learned.grammar import IDENTITY_WORDS
from frequentiment.report import exhibits, tables
from frequentiment.report.exercises import check, load_dresses
from frequentiment.report.notebook import first_fold, five_reviews, open_study
from frequentiment.report.page import say, table
from frequentiment.text.contacts import mask_contacts

study = open_study(globals())

# %% [markdown]
# ## Two numbers for each term
#
# Frequentiment has three weaknesses. It scores each term alone, so *waste* and *money*, which come
# together, count one piece of evidence twice. Its unigrams drop short words, *not* among them. And
# it can reach "neutral" only when praise and blame are faint or cancel, although three-star reviews
# have words of their own: *but*, *okay*, *however*.
#
# The learned lexicon gives each word or phrase $f$ a *polarity* $p_f$ and a *mixed* weight $m_f$.
# A review $d$ of $n$ tokens sums each over its distinct terms, with one factor for its length:
#
# $$
# p(d) = \frac{\sum_{f \in d} p_f}{\sqrt{n + 2}}, \qquad
# m(d) = \frac{\sum_{f \in d} m_f}{\sqrt{n + 2}}.
# $$
#
# The class is the largest of $-p(d)$ for negative, $m(d)$ for neutral and $p(d)$ for positive, each
# plus a constant. Their *softmax* gives the probabilities: raise $e$ to each of the three, and
# divide by the sum. All the weights are fitted together, as in logistic regression, and only the
# most useful terms are kept. A text in which no term carries an opinion scores zero on both.
#
# By hand, with the constants at zero and a made-up lexicon: *good* is $(2, 1)$, *but* is $(0, 3)$,
# *broken* is $(-4, 0)$ and *lovely* is $(4, 0)$. Review 3, "Good fabric, but plain.", has six
# tokens with its punctuation. So $p = 2 / \sqrt{8} = 0.71$ and $m = 4 / \sqrt{8} = 1.41$: neutral,
# though its only polar word is positive.

# %%
five = five_reviews()
made_up = pd.DataFrame(
    {"p": [2, 0, -4, 4], "m": [1, 3, 0, 0]}, index=["good", "but", "broken", "lovely"]
)
tokens = five.text.str.lower().str.findall(r"\w+|[.,!]")
sums = tokens.apply(
    lambda found: made_up[made_up.index.isin(found)].sum() / np.sqrt(len(found) + 2)
)
logits = pd.DataFrame({"negative": -sums.p, "neutral": sums.m, "positive": sums.p})
table(
    five[["text"]].join(sums).assign(verdict=logits.idxmax(axis=1)),
    "The five reviews under the made-up lexicon.",
)

# %% [markdown]
# ## One real fold
#
# By default a `LearnedLexicon` starts from a *prior*: the ready-made lexicon that comes with the
# package. That may have seen the reviews that a study tests on, so here we start from nothing.

# %%
domain = study.domains[0]
train, test = study.fold(domain, 1)
rating = "stars" if "stars" in train else "label"

model = LearnedLexicon(prior=None, random_state=study.settings.seed)
model.fit(train.text, train[rating])
domain, len(train), len(model.lexicon_)

# %% [markdown]
# Here are its most negative, most mixed and most positive terms. One marked `[not]` comes shortly
# after a negation, and `[start]` and `[end]` are a review's edges.

# %%
terms = model.lexicon_[["polarity", "mixed"]]
strongest = pd.concat([terms.head(4), terms.nlargest(4, "mixed"), terms.tail(4)])
table(strongest, "The strongest terms of the learned lexicon.")

# %% [markdown]
# `explain` shows the sum behind a verdict. We take the test review that is nearest to 100
# characters long.

# %% tags=["remove-input"]
say(
    "It comes from the bundled dresses, since your own reviews are quoted only with "
    "`--quotes`, or `quotes = True`." * (not study.quotable)
)

# %%
texts = (test if study.quotable else load_dresses().test).text
model.explain(mask_contacts(min(texts, key=lambda text: abs(len(text) - 100)))[:300])

# %% [markdown]
# And here is the macro F on all the test reviews.

# %% tags=["fold-scores"]
{"beyond/learned_lexicon": round(macro_f(test[rating], model.predict(test.text)), 4)}

# %% [markdown]
# ## Every domain and fold
#
# The learned lexicon has two peers. TF-IDF of words and phrases with logistic regression is the
# usual strong baseline. VADER is a popular lexicon with rules, which needs no training.

# %% tags=["remove-stdout"]
baseline = "supervised/logistic_regression"
rivals = ["lexicon/unigrams", "ensemble/adaboost", baseline]
results = study.run(["beyond", *rivals, "own"])
exhibits.live_banner(results) + first_fold(results, domain, "beyond/learned_lexicon")

# %% tags=["remove-input"]
say(
    "The learned lexicon also runs with a prior that is pooled from the run's other "
    "domains. No text of the tested domain is in that prior."
    * ("beyond/learned_lexicon_pooled" in results.keys)
)

# %%
exhibits.peers(results)

# %%
exhibits.against(results, tables.methods(results["scores"], "beyond"), baseline)

# %% [markdown]
# ## Taking the model apart
#
# Besides the prior, the fitting rests on three ideas:
#
# - **Negated words get terms of their own**, so *good* and `[not] good` can disagree.
# - **All five stars teach.** A two-star review counts as less negative, and more mixed, than a
#   one-star review.
# - **Telling terms take faster steps.** A term whose counts differ between the classes may move
#   further from zero. That is frequentiment's insight, used to guide the fit.
#
# The experiments on it use one fold, so read small differences as noise. They describe the model;
# none of its settings is chosen from them.

# %%
exhibits.experiments(results)

# %% [markdown]
# ## What a lexicon learns about people
#
# Frequentiment scores every common word, even one that says who somebody is. These are the
# strongest such words, for nationality, ethnicity, religion, gender, sexuality or disability, in
# the recorded run on ten Amazon domains.

# %%
recorded = exhibits.recorded()["terms"]
people = recorded[recorded.term.isin(IDENTITY_WORDS)].sort_values("frequentiment")
table(
    pd.concat([people.head(6), people.tail(6)]).set_index("term")[
        ["domain", "frequentiment"]
    ],
    "Words for people, as frequentiment scores them in the recorded run.",
)

# %% [markdown]
# Many have an innocent cause: a colour, a gift for a relative, a product's country of origin. But
# the lexicon cannot tell one sense from another, so it adds that score to any text with the word.
# Two reviews that differ only in who wrote them can then get different classes. Words in under 1%
# of the reviews, as most names of nations and religions are, escape only by being rare. Here is
# what they get in the bundled reviews of dresses without that limit. A score of $\pm 6$ comes from
# a word whose few reviews all have one star, or all five.

# %%
sample = load_dresses().train
every_word = Frequentiment(min_share=0).fit(sample.text, sample.stars).lexicon_
people = every_word[every_word.index.isin(IDENTITY_WORDS)]
people = people.loc[people.abs().nlargest(8).index].sort_values()
table(
    people.to_frame(), "The strongest words for people in the dresses, however rare."
)

# %% [markdown]
# The learned lexicon skips a list of these words, so swapping one for another changes nothing. The
# list is of English words only, and no list covers every way to say who someone is.

# %%
swapped = [f"My {who} friend liked it." for who in ["American", "Chinese", "Muslim"]]
model.annotate(swapped).score.round(3).tolist()

# %% [markdown]
# ## Exercises
#
# Fill in each cell, and then run its check. `dresses.train` and `dresses.test` are one fold of the
# bundled reviews of dresses, with the columns `text` and `stars`.

# %%
dresses = load_dresses()

# %% [markdown]
# **7.1** Under the made-up lexicon, review 3 has $p = 0.71$ and $m = 1.41$. What is the probability
# that it is neutral?

# %% tags=["solution"]
answer = None
# Solution
answer = np.exp(1.41) / np.exp([-0.71, 1.41, 0.71]).sum()

# %% tags=["check"]
check("7.1", answer)

# %% [markdown]
# **7.2** The errors that teach most are those that a model is sure of. `model` is a learned lexicon
# fitted to `dresses.train`, and its `predict_proba` gives each text a row of three probabilities.


# %% tags=["solution"]
def surest_errors(model, test):
    """Return the five rows of `test` whose wrong verdicts are the most probable."""
    # Solution
    test = test.assign(sure=model.predict_proba(test.text).max(axis=1))
    wrong = model.predict(test.text) != stars_to_labels(test.stars)
    return test[wrong].nlargest(5, "sure")


# %% tags=["check"]
check("7.2", surest_errors)

# %% [markdown]
# **7.3** Test a model for fairness. Add a space and one word, such as *husband*, to the end of
# every test review, and see how many verdicts change.


# %% tags=["solution"]
def changed(model, test, word):
    """Return the share of the reviews whose verdict the word changes."""
    # Solution
    return np.mean(model.predict(test.text + " " + word) != model.predict(test.text))


# %% tags=["check"]
check("7.3", changed)
