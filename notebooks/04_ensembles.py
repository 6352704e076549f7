# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Fusing lexicons
#
# Each lexicon is a weak judge, but they do not all make the same mistakes. Section 3.2 of the
# article lets a classifier learn whom to believe.
#
# **Goals.** By the end you can:
#
# - build the polarity matrix;
# - say what a fusion classifier can learn that a vote cannot;
# - say what it can never recover.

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
fuse = None  # the lexicons to fuse, such as ["bing_liu", "unigrams"] [the article's]
fusion = None  # the fusion classifiers, such as "adaboost" [all nine]

# %%
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier, export_text

from frequentiment import LexiconEnsemble, macro_f, stars_to_labels
from frequentiment.labels import label_polarity
from frequentiment.report import exhibits, tables
from frequentiment.report.exercises import check, load_dresses
from frequentiment.report.notebook import (
    first_fold,
    five_reviews,
    fused_lexicons,
    open_study,
    quote,
)
from frequentiment.report.page import say, table

study = open_study(globals())

# %% [markdown]
# ## The polarity matrix
#
# Write down the verdict of every lexicon $l_j$ on every review $d_i$ (Eq. 9):
#
# $$
# S_{ij} = s_{l_j}(d_i) \in \{-1, 0, 1\}. \tag{9}
# $$
#
# The article prints a row per lexicon. We keep a row per review, as scikit-learn does. However
# large the vocabulary, a review is now a handful of numbers.
#
# By hand, with two lexicons: the first knows *good* and *bad*, and the second *lovely* and
# *broken*. Reviews 1 to 5 become $(0, -1)$, $(-1, -1)$, $(1, 0)$, $(1, 1)$ and $(0, 1)$.

# %%
five = five_reviews()
two = {"first": {"good": 1, "bad": -1}, "second": {"lovely": 1, "broken": -1}}
toy = LexiconEnsemble(two, DecisionTreeClassifier(random_state=0))
toy.fit(five.text, five.stars)
table(
    five.join(toy.polarity_matrix(five.text)),
    "The polarity matrix of the five reviews.",
)

# %% [markdown]
# A vote would weigh the two alike. A classifier sees the true classes, and finds that here the
# second lexicon is the only one worth hearing.

# %%
print(export_text(toy.fusion_, feature_names=list(two)))

# %% [markdown]
# ## One real fold
#
# `LexiconEnsemble()` alone fuses the article's lexicons with its best classifier, AdaBoost. We name
# both, so that you can change them. `fit` learns the frequentiment lexicons, and then the fusion,
# from the same training reviews.

# %%
domain = study.domains[0]
train, test = study.fold(domain, 1)
rating = "stars" if "stars" in train else "label"

judges = fused_lexicons(study)  # a dict, from a name to an unfitted lexicon
model = LexiconEnsemble(judges, AdaBoostClassifier(random_state=study.settings.seed))
model.fit(train.text, train[rating])
domain, len(judges)

# %% [markdown]
# Here is all that the fusion classifier sees of two test reviews from each class. To fit the page,
# each is a column.

# %%
matrix, predicted = model.polarity_matrix(test.text), model.predict(test.text)
test = test.assign(truth=stars_to_labels(test[rating]), fused=predicted)
few = test.groupby("truth").sample(2, random_state=0)
table(
    matrix.loc[few.index].join(few[["truth", "fused"]]).T.add_prefix("row "),
    "Real rows of the polarity matrix, with the true class and the fused verdict.",
)

# %% [markdown]
# The ensemble can be right where its lexicons are not. If most lexicons call nearly everything
# positive, it learns that faint praise from them is bad news. Of the reviews that it gets right,
# here is one that the fewest lexicons do.

# %%
test["agree"] = matrix.eq(label_polarity(test.truth), axis=0).sum(axis=1)
test["length"] = test.text.str.len()
rescued = test[test.fused == test.truth].nsmallest(1, ["agree", "length"])
rescued = rescued.assign(text=quote(study, rescued))[["text", "truth", "agree"]]
table(
    rescued.rename(columns={"agree": f"lexicons right, of {len(judges)}"}),
    "A review that the ensemble gets right.",
)

# %% [markdown]
# One review proves little. Here is the macro F on all the test reviews.

# %% tags=["fold-scores"]
{"ensemble/adaboost": round(macro_f(test.truth, test.fused), 4)}

# %% [markdown]
# ## Every domain and fold
#
# The article's Table 3 has eight fusion classifiers, and its text names a ninth, Linear SVC. Two
# need a word of care. Multinomial naive Bayes takes counts, so we shift the verdicts to 0, 1 and 2.
# Bernoulli naive Bayes takes yes or no, so it cannot tell a negative verdict from a neutral one.

# %% tags=["remove-stdout"]
results = study.run(["ensemble", "lexicon/unigrams", "own"])
exhibits.live_banner(results) + first_fold(results, domain, "ensemble/adaboost")

# %%
exhibits.figure_1(results)

# %% tags=["remove-input"]
inputs = results.manifest["fused"]
say(
    f"The ensembles of this run fuse {len(inputs)} lexicon{'s' * (len(inputs) > 1)}: "
    f"{', '.join(tables.labels(results, inputs))}. The article fuses 14."
    if inputs
    else ""
)

# %%
exhibits.figure_4(results)

# %%
exhibits.measures(
    results,
    [*tables.methods(results["scores"], "ensemble"), "lexicon/unigrams"],
    "The ensembles and the unigram lexicon",
)

# %% [markdown]
# Fusion has a ceiling. Two reviews with the same row of verdicts get the same class, whatever they
# say. A faint $+1$ and an ecstatic one look alike.

# %% [markdown]
# ## Exercises
#
# Fill in each cell, and then run its check. `dresses.train` and `dresses.test` are one fold of the
# bundled reviews of dresses, with the columns `text` and `stars`.

# %%
dresses = load_dresses()

# %% [markdown]
# **4.1** Fuse the two toy lexicons by a vote: the sign of each row's sum. How many of the five
# reviews does it get right?

# %% tags=["solution"]
answer = None
# Solution
votes = toy.polarity_matrix(five.text).sum(axis=1).clip(-1, 1)
answer = sum(votes == label_polarity(five.stars))

# %% tags=["check"]
check("4.1", answer)

# %% [markdown]
# **4.2** Read some of `dresses.train`, and write a list of about a dozen words or phrases with a
# score for each, as in `two` above. Add it to the article's lexicons, which `judges` holds by name.
# The check fits your ensemble and scores it.


# %% tags=["solution"]
def with_my_list(judges):
    """Return an unfitted LexiconEnsemble."""
    # Solution
    good = [
        "compliments",
        "comfortable",
        "perfect*",
        "true to size",
        "glad",
        "so soft",
    ]
    bad = ["return*", "going back", "cheap*", "unflattering", "wanted to", "itchy"]
    mine = dict.fromkeys(good, 1) | dict.fromkeys(bad, -1)
    return LexiconEnsemble(judges | {"mine": mine})


# %% tags=["check"]
check("4.2", with_my_list)

# %% [markdown]
# **4.3** Measure the ceiling. The best that any fusion can do is to give each distinct row of
# verdicts its commonest class. What accuracy is that? `matrix` is a polarity matrix of the training
# dresses, and `truth` a Series of their classes. `matrix.groupby(list(matrix))` groups equal rows.


# %% tags=["solution"]
def ceiling(matrix, truth):
    """Return the highest possible share of right verdicts."""
    # Solution
    groups = matrix.groupby(list(matrix))
    best = sum(truth[rows.index].value_counts().max() for _, rows in groups)
    return best / len(truth)


# %% tags=["check"]
check("4.3", ceiling)
