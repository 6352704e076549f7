# %% [markdown]
# # Twitter and other languages
#
# The article ends by asking whether its method would work on tweets, and in languages other than
# English. This page measures that, and how the ready-made lexicon does outside product reviews.
# The figures are recorded, and the commands at the end repeat them. [Sources](sources.md) credits
# the people who labelled each set.
#
# ## With no fitting
#
# The ready-made lexicon was trained on reviews and on SemEval's training tweets. None of the texts
# below was among them. Its words were seeded from VADER's list, so the two are not independent.
# Its settings were chosen on held-out training texts, but these sets were measured more than once
# while it was developed.
# [Benchmarks](speed.ipynb) has its accuracy on six more Amazon domains.

# %% tags=["remove-input"]
import pandas as pd
from IPython.display import display

from frequentiment.report.names import title
from frequentiment.report.page import say, table
from frequentiment.resources import DATA

METHODS = {
    "pretrained_lexicon": "Ready-made lexicon",
    "vader": "VADER",
    "frequentiment": "Frequentiment",
    "learned_lexicon": "Learned lexicon",
    "learned_lexicon_with_prior": "Learned lexicon, with a prior",
    "character_tfidf": "Character TF-IDF",
}
SETS = {
    "tweets": "English tweets (SemEval)",
    "vader_tweets": "English tweets (VADER's own)",
    "vader_product_sentences": "Sentences about products",
    "restaurant_aspects": "Restaurant reviews",
    "mental_health_apps": "Reviews of mental health apps",
}


def measured(name, rows, value):
    found = pd.read_csv(DATA / "benchmarks" / f"{name}.csv")
    cells = found.pivot_table(value, rows, "method", sort=False)
    return cells.rename(columns=METHODS).rename_axis(columns=None)


def titled(cells, heading):
    names = (SETS.get(name, title(name).replace("_", " ")) for name in cells.index)
    return cells.set_axis([name[0].upper() + name[1:] for name in names]).rename_axis(heading)


table(titled(measured("ready_made", "set", "f_measure"), "Texts"), "Macro F, with no fitting.")

# %% [markdown]
# "Neutral" means no opinion in the tweets and sentences, and three stars in the reviews. One
# lexicon has to serve both meanings, so a lexicon fitted to your own texts will usually do better.
#
# ## Fitted to each set
#
# Each method learns from a set's training rows and is tested on its test rows, less any copies.
# *Character TF-IDF* is a linear SVM on runs of 2 to 5 characters: a strong baseline, but not one
# that a person can read. In other languages the learned lexicon also uses stems, such as `polec*`.
# On the English tweets it starts from nothing, because the ready-made lexicon has seen them.
# The text below the table adds its result from a prior that was built without tweets.

# %% tags=["remove-input"]
fitted = measured("fitted", "set", "f_measure").dropna(axis="columns")
languages = fitted[fitted.index.str.endswith("_tweets")].mean()
polish = fitted[fitted.index.str.startswith("polish")].mean()
fitted.loc["mean of seven languages"] = languages
fitted.loc["mean of the two Polish sets"] = polish
table(titled(fitted, "Texts"), "Macro F over three labels, after fitting.")

# %% tags=["remove-input"]
recall = measured("fitted", "set", "recall").loc["tweets"]
say(
    f"Results on the English tweets are published as macro recall. The learned lexicon has "
    f"{recall['Learned lexicon']:.3f} alone and {recall['Learned lexicon, with a prior']:.3f} "
    f"from that prior, and frequentiment has {recall['Frequentiment']:.3f}. "
    "Barbieri and colleagues (2020) report 0.629 for an SVM and fastText, and 0.713 for RoBERTa."
)

# %% [markdown]
# For the tweets in other languages, Barbieri, Espinosa Anke and Camacho-Collados (2022) report a
# macro F of 0.510 for fastText and 0.694 for XLM-T. Their means include English as an eighth
# language, so they are only a rough guide. The published Polish results use a fourth label,
# *ambiguous*, which is left out here, so they cannot be compared.
#
# ## Simple sentences
#
# A good average can hide mistakes that any reader would notice. So each behaviour below is tried on
# sentences made from templates, such as "The lamp wasn't splendid." The templates and their words
# are model-written and model-labelled. No word's weight was set for them, but the treatment of
# negated complaints and the least weight of a listed word were revised after they were measured.

# %% tags=["remove-input"]
failed = titled(measured("behaviours", "behaviour", "failure_rate"), "Behaviour")
table(failed.map("{:.1%}".format), "How often each method fails. Lower is better.")

# %% [markdown]
# A negated complaint, such as "It wasn't dreadful", passes if it is not called negative. So does
# relief, such as "It cured my headache". A way of typing fails if it changes the verdict. A swap
# of identity fails if it changes the score at all.

# %% [markdown]
# ## Leaving a source out
#
# To see what carries over, the lexicon is built again without one kind of text, and tested on that
# kind. For an Amazon domain it is then the prior of `fit`, on the folds of
# [the ten domains](ten_domains.ipynb).

# %% tags=["remove-input"]
LEFT_OUT = {
    "sources": "Macro F on equal classes of a source that the lexicon was built without.",
    "domains": "Macro F after fitting to an Amazon domain, from a prior that was built without it.",
}
for part, caption in LEFT_OUT.items():
    scores = pd.read_csv(DATA / "benchmarks" / f"left_out_{part}.csv", index_col="left_out")
    scores.loc["mean"] = scores.mean()
    display(table(titled(scores.set_axis(["Macro F"], axis=1), "Left out"), caption))

# %% [markdown]
# ## Repeating them
#
# `DATA` is a folder of your own copies of the texts. Each script's first lines give its layout.
#
# ```text
# python benchmarks/accuracy.py DATA ready-made
# python benchmarks/accuracy.py DATA fitted
# python benchmarks/behaviours.py
# python benchmarks/transfer.py DATA sources
# python benchmarks/transfer.py DATA domains
# ```
