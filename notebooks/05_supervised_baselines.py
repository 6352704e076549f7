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
classifiers = None  # the learners, such as "linear_svc" [all five]

# %%
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from frequentiment import WordClassifier, macro_f, stars_to_labels
from frequentiment.report import exhibits, tables
from frequentiment.report.exercises import check, load_dresses
from frequentiment.report.notebook import first_fold, five_reviews, open_study
from frequentiment.report.page import say, table

study = open_study(globals())

# %% [markdown]
# ## A bag of words
#
# Give each word of the training reviews a column, and count it in each review. Order is lost, and
# a word that the training reviews lack is ignored. We keep short and common words, *not* among
# them.

# %%
five = five_reviews()
counter = CountVectorizer(token_pattern="[a-z]+")
counts = counter.fit_transform(five.text).toarray()
table(
    pd.DataFrame(counts, five.index, counter.get_feature_names_out()),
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
# Negative gets $\frac{2}{5} \cdot \frac{3}{26} = 0.0462$, neutral
# $\frac{1}{5} \cdot \frac{1}{20} = 0.0100$ and positive $\frac{2}{5} \cdot \frac{1}{26} = 0.0154$.
# As shares of their sum, $0.0716$, these are 0.65, 0.14 and 0.22. `WordClassifier` does the
# counting, with the article's cleaning, for any classifier.

# %%
toy = WordClassifier(MultinomialNB()).fit(five.text, five.stars)
pd.Series(toy.predict_proba(["Broken!"])[0], toy.classes_).round(2).to_dict()

# %% [markdown]
# ## One real fold
#
# The article's best learner is logistic regression, which gives each word a weight for each class.
# Its regularisation `alpha` is the first number to try changing: more keeps the weights smaller.

# %%
domain = study.domains[0]
train, test = study.fold(domain, 1)
rating = "stars" if "stars" in train else "label"

model = WordClassifier(LogisticRegression(alpha=1, max_iter=5_000))
model.fit(train.text, train[rating])
domain, len(train), len(model.words_)

# %% [markdown]
# The weights for the positive class read like a lexicon. But they were fitted together, and short
# words have them too.

# %%
weights = pd.Series(model.classifier_.coef_[-1], model.words_).sort_values()
table(
    pd.concat([weights.head(6), weights.tail(6)]).to_frame("weight"),
    "The words that count most against and for the positive class.",
)

# %% [markdown]
# With a weight for every word, it can all but memorise what it was trained on. Compare its F on
# the training reviews with its F on the test reviews.

# %%
round(macro_f(train[rating], model.predict(train.text)), 4)

# %% tags=["fold-scores"]
f = macro_f(test[rating], model.predict(test.text))
{"supervised/logistic_regression": round(f, 4)}

# %% [markdown]
# ## Every domain and fold
#
# The article tries five learners and gives no settings. So each runs with scikit-learn's defaults,
# seeded, and with iterations enough to converge. We set them beside the article's best lexicon and
# its best ensemble.

# %% tags=["remove-stdout"]
rivals = ["ensemble/adaboost", "lexicon/unigrams"]
results = study.run(["supervised", *rivals, "own"])
exhibits.live_banner(results) + first_fold(
    results, domain, "supervised/logistic_regression"
)

# %%
exhibits.figure_2(results)

# %%
exhibits.measures(
    results,
    [*tables.methods(results["scores"], "supervised"), *rivals],
    "The supervised learners and their rivals",
)

# %% [markdown]
# ## Time and memory
#
# The case for lexicons is their cost. The article's methods all need the reviews tokenised first,
# so we time that step apart. The axes are logarithmic.

# %%
exhibits.figure_10(results)

# %% tags=["remove-input"]
keys = ["ensemble/adaboost", "supervised/logistic_regression"]
alone = tables.by_domain(results["costs"], "seconds").filter(keys).mean()
whole = tables.fold_seconds(results).filter(keys).mean()
say(
    *(
        f"{results.label(key)}: a fold takes {alone[key]:.2f} s, or {whole[key]:.2f} s "
        "with tokenising."
        for key in alone.index
    )
)

# %% [markdown]
# A review uses a tiny part of the vocabulary, so nearly every count is zero. A *sparse* matrix
# stores only the others.

# %%
exhibits.figure_11(results)

# %% [markdown]
# ## Exercises
#
# Fill in each cell, and then run its check. `dresses.train` and `dresses.test` are one fold of the
# bundled reviews of dresses, with the columns `text` and `stars`.

# %%
dresses = load_dresses()

# %% [markdown]
# **5.1** The article's Books domain has 82,541 features and 42,000 reviews a fold. At 8 bytes a
# cell, that is a matrix of 27.7 GB. How many megabytes is it if sparse, at 12 bytes for each of
# about 100 distinct words a review?

# %% tags=["solution"]
answer = None
# Solution
answer = 42_000 * 100 * 12 / 1e6

# %% tags=["check"]
check("5.1", answer)

# %% [markdown]
# **5.2** Write naive Bayes's estimate of each word's chance in a class. `counts` is an array with a
# row for each negative review of `dresses.train`, and a column for each word of the vocabulary.


# %% tags=["solution"]
def word_chances(counts):
    """Return an array with one chance for each word."""
    # Solution
    return (counts.sum(axis=0) + 1) / (counts.sum() + counts.shape[1])


# %% tags=["check"]
check("5.2", word_chances)

# %% [markdown]
# **5.3** "Good, not bad" and "bad, not good" have the same bag of words. Do pairs of words help?
# Use `make_pipeline` to join a `CountVectorizer` of words and pairs (see its `ngram_range`) to a
# `LogisticRegression`. Fit it to the three classes, which `stars_to_labels` gives.


# %% tags=["solution"]
def with_pairs(train):
    """Return the fitted pipeline."""
    # Solution
    counter = CountVectorizer(ngram_range=(1, 2))
    pipeline = make_pipeline(counter, LogisticRegression(max_iter=5_000))
    return pipeline.fit(train.text, stars_to_labels(train.stars))


# %% tags=["check"]
check("5.3", with_pairs)
