# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Preparing the reviews
#
# A review with a star rating is a labelled example that nobody had to label. This chapter follows
# section 2.1 of the article from a file of such reviews to the training and test sets that every
# later chapter shares.
#
# **Goals.** By the end you can:
#
# - say what the article's cleaning keeps and what it throws away;
# - explain why the draw is balanced, and why copies of a text go first;
# - work out how large a draw a set of reviews allows.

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
train_size = None  # the most training reviews in a fold [12,000]
test_size = None  # the most test reviews [30,000]
keep_duplicates = None  # True keeps copies of a text [False]

# %%
import pandas as pd

from frequentiment import WordClassifier, macro_f
from frequentiment.article.tokeniser import clean, split_review
from frequentiment.report import exhibits
from frequentiment.report.exercises import check, load_dresses
from frequentiment.report.names import title
from frequentiment.report.notebook import five_reviews, open_study
from frequentiment.report.page import say, table
from frequentiment.text.contacts import mask_contacts

study = open_study(globals())

# %% [markdown]
# ## From stars to classes
#
# The task has three classes. The middle one is the hard one: a three-star review is seldom
# indifferent. More often it praises one thing and faults another. A file may also give the classes
# themselves, as two or three labels.

# %% tags=["remove-input"]
exhibits.table_1()

# %% [markdown]
# ## From text to words
#
# Each review goes through the same steps, once:
#
# 1. HTML is removed, and the text is transliterated to lower-case ASCII. Emoji are lost here.
# 2. NLTK splits it into sentences, and each sentence into words. Apostrophes are deleted, and any
#    other non-letter splits a word. Numbers are lost here.
#
# Sentences matter because a phrase never spans two of them. Here are five made-up reviews, one
# for each star, that we shall work by hand in every chapter. Review 1 has two sentences, so
# *broken zipper* is one of its phrases and *zipper a* is not.


# %%
def words(text):
    return " | ".join(" ".join(sentence) for sentence in split_review(text))


five = five_reviews()
table(five.assign(words=five.text.map(words)), "The five reviews, and their words.")

# %% [markdown]
# A rougher one shows every step at once. Notice what happens to the negation and to the number.

# %%
words("It isn't <b>sturdy</b>.<br />Café latte &amp; 2 stars 😞")

# %% [markdown]
# ## One real fold
#
# A *domain* is one kind of product, and a *fold* is one draw of training and test reviews from it.
# Every chapter works through the first fold of the first domain before it runs them all.

# %%
domain = study.domains[0]
train, test = study.fold(domain, 1)
rating = "stars" if "stars" in train else "label"
domain, len(train), len(test)

# %% [markdown]
# Here are three real reviews, before and after each step. We pick short ones with much to clean.

# %% tags=["remove-input"]
say(
    "These come from the bundled dresses, since your own reviews are quoted only with "
    "`--quotes`, or `quotes = True`." * (not study.quotable)
)

# %%
texts = (train if study.quotable else load_dresses().train).text.map(mask_contacts)
marks = sum(texts.str.contains(mark) for mark in ["n't", "[0-9]", "[A-Z<&]", "[!?(]"])
written = texts[(marks - texts.str.len() / 100).nlargest(3).index].str[:300]
cleaned = written.map(clean).map(mask_contacts)
steps = {"as written": written, "step 1": cleaned, "step 2": cleaned.map(words)}
steps = pd.DataFrame(steps).set_axis(["First", "Second", "Third"]).stack()
table(steps.to_frame("text"), "Three real reviews, after each step of cleaning.")

# %% [markdown]
# ## A balanced draw
#
# In a typical shop most reviews have five stars, so always answering "positive" looks good. The
# article therefore draws the stars in the ratio $1:1:2:1:1$, which gives each class a third of the
# reviews. Labels are drawn in equal numbers. If $c_s$ reviews have $s$ stars, the largest draw
# holds
#
# $$
# 6 \cdot \min\left(c_1,\; c_2,\; \lfloor c_3 / 2 \rfloor,\; c_4,\; c_5\right)
# $$
#
# reviews. Our five reviews allow none, since a draw needs two with three stars. The article trains
# on 12,000 reviews and tests on 30,000. With fewer, we train on 70% of the largest draw and test on
# the rest.

# %%
counts = {"train": train[rating].value_counts(), "test": test[rating].value_counts()}
table(pd.DataFrame(counts).sort_index(), "The reviews of this fold, by rating.")

# %% [markdown]
# ## Every domain and fold
#
# Folds are drawn afresh from the same reviews, so they overlap: their spread shows the luck of the
# draw, and they are not independent samples.
#
# Unless told to keep them, we first remove copies: texts with the same letters and digits, ignoring
# case and markup. A copy on both sides of a fold rewards a method for remembering, not for
# generalising. `study.run` takes a list of methods, and with none it only draws the folds.

# %% tags=["remove-stdout"]
results = study.run([])
exhibits.live_banner(results) + exhibits.domain_sizes(results)

# %% tags=["remove-input"]
left_out = results["domains"].query("left_out != ''")
say(
    *(
        f"{title(row.domain)} is left out. {row.left_out}"
        for row in left_out.itertuples()
    ),
    *(file["report"] for file in results.manifest["data"].values()),
)

# %% [markdown]
# ## Exercises
#
# Fill in each cell, and then run its check. `dresses.train` and `dresses.test` are one fold of the
# bundled reviews of dresses, with the columns `text` and `stars`. `dresses.reviews` is all of them.

# %%
dresses = load_dresses()

# %% [markdown]
# **1.1** A shop has 150, 140, 260, 700 and 1,800 reviews with one to five stars. How many reviews
# does its largest balanced draw hold?

# %% tags=["solution"]
answer = None
# Solution
answer = 6 * min(150, 140, 260 // 2, 700, 1800)

# %% tags=["check"]
check("1.1", answer)

# %% [markdown]
# **1.2** Make the largest draw in the ratio $1:1:2:1:1$ yourself. `reviews.sample(n)` picks rows at
# random, and `pd.concat` joins tables.


# %% tags=["solution"]
def balanced_draw(reviews):
    """Return the drawn rows of a table such as dresses.reviews."""
    # Solution
    ratio = pd.Series({1: 1, 2: 1, 3: 2, 4: 1, 5: 1})
    sizes = ratio * (reviews.stars.value_counts() // ratio).min()
    return pd.concat(
        reviews[reviews.stars == star].sample(size, random_state=0)
        for star, size in sizes.items()
    )


# %% tags=["check"]
check("1.2", balanced_draw)

# %% [markdown]
# **1.3** Make a leak, and measure it. `measure` trains a classifier and returns its score on test
# reviews, from 0 to 1. How much does that rise when the first 100 test reviews also have copies
# among the training reviews?


# %% tags=["solution"]
def measure(train, test):
    model = WordClassifier().fit(train.text, train.stars)
    return macro_f(test.stars, model.predict(test.text))


def leak(train, test):
    """Return the score with the copies, less the score without."""
    # Solution
    return measure(pd.concat([train, test.head(100)]), test) - measure(train, test)


# %% tags=["check"]
check("1.3", leak)
