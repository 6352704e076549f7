# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Project: beat the ensemble
#
# Build a method of your own that beats the article's AdaBoost ensemble on the bundled reviews of
# tops, and show with a test that you did. Allow about six hours. Hand in this notebook, run from
# top to bottom, with the report at its end.
#
# **Rules.**
#
# - Your method is a scikit-learn classifier that takes raw texts and the three labels. It may use
#   any part of `frequentiment`, but it may not be one of the book's methods unchanged.
# - Make every choice on the training reviews. Score on the test reviews once, at the end, and
#   report what you get.
# - The study has one fold, since one fold's training reviews are another's test reviews.
#
# ## Marking guide
#
# | part | marks | full marks | half marks | none |
# |---|---|---|---|---|
# | Idea | 15 | drawn from errors that you read in the training reviews, with examples | plausible, but with no evidence | no reason is given |
# | Development | 25 | three or more variants and the ensemble, cross-validated, with each score shown | one variant, or no baseline | chosen by test F |
# | Test | 20 | the difference, its interval and p, each explained; says which reviews the claim covers | right numbers, but a claim beyond them | two F values alone |
# | Result | 10 | the interval lies above zero | ahead, but the interval holds zero | behind |
# | Errors | 15 | ten test errors sorted into causes, with what you would try next | quoted, but not explained | missing |
# | Reproducibility | 15 | runs in a fresh folder, seeded, and gives the reported numbers | runs after a small repair | does not run |
#
# A leak, such as fitting or choosing anything on test reviews, also forfeits the marks for Test and
# Result. An honest loss can still earn 90 of the 100.
#
# ## 1. The reviews

# %%
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from frequentiment import LexiconEnsemble, Study, macro_f_scorer, stars_to_labels
from frequentiment.report.exercises import check

study = Study(domains="tops", folds=1, out="project-run")
train, _ = study.fold("tops", 1)
train.sample(5, random_state=0)

# %% [markdown]
# ## 2. Your method
#
# `estimate` fits on four fifths of the training reviews and scores on the rest, five times over.
# Use it as often as you like, and keep a record of what you tried.


# %%
def estimate(method):
    labels = stars_to_labels(train.stars)
    return cross_val_score(method, train.text, labels, scoring=macro_f_scorer).mean()


estimate(LexiconEnsemble())

# %% tags=["solution"]
# A weak start, which knows only the 20 commonest words.
mine = make_pipeline(TfidfVectorizer(max_features=20), LogisticRegression())
# Solution
# Runs of letters that cross spaces catch "not fl", "return" and misspellings alike.
candidates = [
    make_pipeline(
        TfidfVectorizer(
            analyzer=unit, ngram_range=lengths, min_df=3, sublinear_tf=True
        ),
        LogisticRegression(alpha=1 / 3, max_iter=1_000),
    )
    for unit, lengths in [("word", (1, 1)), ("word", (1, 2)), ("char", (3, 5))]
]
mine = max(candidates, key=estimate)

# %%
estimate(mine)

# %% [markdown]
# ## 3. The test
#
# Run this only when your method is final.

# %%
study.run(["ensemble/adaboost"])
results = study.run({"mine": mine})
comparison = results.compare("mine", "ensemble/adaboost")
comparison

# %% tags=["check"]
check("project", comparison)

# %% [markdown]
# ## 4. The errors

# %%
_, test = study.fold("tops", 1)
errors = results["predictions"].query("method == 'mine' and predicted != truth")
errors.join(test.text, on="row")[["text", "truth", "predicted"]].head(10)

# %% [markdown]
# ## 5. Your report
#
# In at most 600 words: your idea, what you tried, what the test shows and what it does not, and
# where your method still fails.
