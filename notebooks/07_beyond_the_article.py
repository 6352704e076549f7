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
# - judge when a lexicon from other domains is worth borrowing.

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
from scipy.special import softmax

from frequentiment import LearnedLexicon
from frequentiment.labels import CLASSES
from frequentiment.report import exhibits
from frequentiment.report.notebook import five_reviews, open_study
from frequentiment.report.page import table
from frequentiment.study.methods import standard_labels

study = open_study(globals())
results = study.run()
exhibits.live_banner(results)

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
# plus a constant. Their softmax gives the probabilities. All the weights are fitted together, as
# in logistic regression, and only the 20,000 most useful terms are kept.
#
# By hand, with the constants at zero and a made-up lexicon: *good* is $(2, 1)$, *but* is $(0, 3)$,
# *broken* is $(-4, 0)$ and *lovely* is $(4, 0)$. Review 3, "Good fabric, but plain.", has six
# tokens with its punctuation. So $p = 2 / \sqrt{8} = 0.71$ and $m = 4 / \sqrt{8} = 1.41$: neutral,
# though its only polar word is positive.

# %% tags=["hide-input"]
five = five_reviews()
made_up = pd.DataFrame(
    {"p": [2, 0, -4, 4], "m": [1, 3, 0, 0]}, index=["good", "but", "broken", "lovely"]
)
tokens = five.text.str.lower().str.findall(r"\w+|[.,!]")
sums = tokens.apply(
    lambda found: made_up[made_up.index.isin(found)].sum() / np.sqrt(len(found) + 2)
)
logits = np.column_stack([-sums.p, sums.m, sums.p])
table(
    five[["text"]].join(sums).assign(verdict=CLASSES[logits.argmax(axis=1)]),
    "The five reviews under the made-up lexicon.",
)

# %% [markdown]
# The package ships a real one, learned from Amazon reviews. `explain` shows the sum. A term
# marked `[not]` comes shortly after a negation, and `[start]` and `[end]` are the review's edges.

# %%
ready_made = LearnedLexicon.pretrained()
ready_made.explain("Lovely fabric, but the zipper isn't sturdy.")

# %% [markdown]
# ## On your reviews
#
# The learned lexicon runs twice: from a fold's training reviews alone, and starting from a *prior*,
# a lexicon pooled from the run's other domains. No text of the tested domain is in its prior, and
# the ready-made lexicon takes no part, since it may have seen these reviews.
#
# It has two peers. TF-IDF of words and phrases with logistic regression is the usual strong
# baseline. VADER is a popular lexicon with rules, which needs no training.

# %%
exhibits.peers(results)

# %%
newcomers = [key for key in standard_labels() if key.startswith("beyond/")]
exhibits.against(results, newcomers, "supervised/logistic_regression")

# %% [markdown]
# ## Size, ideas and transfer
#
# Besides the prior, the fitting rests on three ideas:
#
# - **Negated words get terms of their own**, so *good* and `[not] good` can disagree.
# - **All five stars teach.** A two-star review counts as less negative, and more mixed, than a
#   one-star review.
# - **Telling terms take faster steps.** A term whose counts differ between the classes may move
#   further from zero. That is frequentiment's insight, used to guide the fit.
#
# Three experiments take the model apart. They use one fold, so read small differences as noise.
# They describe the model; none of its settings is chosen from them.

# %%
exhibits.experiments(results)

# %% [markdown]
# ## Exercises
#
# **1.** Turn review 3's scores under the made-up lexicon into three probabilities.

# %% tags=["solution"]
pd.Series(softmax([-0.71, 1.41, 0.71]), CLASSES).round(2)

# %% [markdown]
# **2.** Which ten terms of `ready_made.lexicon_` most signal a mixed review? Would a lexicon with
# one number for each term have a place for them?

# %% tags=["solution"]
# Their polarity is small beside their mixed weight, so one number would lose most of what they say.
table(
    ready_made.lexicon_.nlargest(10, "mixed")[["polarity", "mixed"]],
    "The most mixed terms.",
)

# %% [markdown]
# **3.** Write a sarcastic review, and use `explain` to see how the lexicon reads it.

# %% tags=["solution"]
# A sum of terms takes each one at its word.
ready_made.explain("Perfect, if you love sewing the buttons back on. Great job!")
