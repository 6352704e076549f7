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

from frequentiment.article.tokeniser import split_review
from frequentiment.report import exhibits
from frequentiment.report.names import title
from frequentiment.report.notebook import five_reviews, open_study
from frequentiment.report.page import say, table
from frequentiment.study.draws import draw_sizes
from frequentiment.text.copies import fingerprints

study = open_study(globals())
results = study.run([])
exhibits.live_banner(results)

# %% [markdown]
# ## From stars to classes
#
# The task has three classes. The middle one is the hard one: a three-star review is seldom
# indifferent. More often it praises one thing and faults another.

# %% tags=["hide-input"]
exhibits.table_1()

# %% [markdown]
# ## From text to words
#
# Each review goes through the same steps, once:
#
# 1. HTML is removed. A block tag such as `<br>` becomes a space, and an inline tag vanishes.
# 2. The text is transliterated to ASCII and put in lower case. Emoji are lost here.
# 3. NLTK splits it into sentences, and each sentence into words.
# 4. Apostrophes are deleted, and any other non-letter splits a word. Numbers are lost here.
#
# Sentences matter because a phrase never spans two of them. Here are five made-up reviews, one
# for each star, that we shall work by hand in every chapter. Review 1 has two sentences, so
# *broken zipper* is one of its phrases and *zipper a* is not.

# %% tags=["hide-input"]
five = five_reviews()
five["sentences"] = [
    " | ".join(map(" ".join, split_review(text))) for text in five.text
]
table(five, "The five reviews, with their sentences after cleaning.")

# %% [markdown]
# Real text is rougher. Notice what happens to the negation and to the number.

# %%
split_review("It isn't <b>sturdy</b>.<br />Café latte &amp; 2 stars 😞")

# %% [markdown]
# ## Drawing the folds
#
# In a typical shop most reviews have five stars, so always answering "positive" looks good. The
# article therefore draws the stars in the ratio $1:1:2:1:1$, which gives each class a third of the
# reviews. If $c_s$ reviews have $s$ stars, the largest such draw holds
#
# $$
# 6 \cdot \min\left(c_1,\; c_2,\; \lfloor c_3 / 2 \rfloor,\; c_4,\; c_5\right)
# $$
#
# reviews. Our five reviews allow none, since a draw needs two with three stars.
#
# The article trains on 12,000 reviews and tests on 30,000. With fewer, we train on 70% of the
# largest draw and test on the rest. A *fold* is one such draw. Folds are drawn afresh from the
# same reviews, so they overlap: their spread shows the luck of the draw, and they are not
# independent samples.
#
# Unless told to keep them, we first remove copies: texts with the same letters and digits, ignoring
# case. A copy on both sides of a fold rewards a method for remembering, not for generalising.

# %% tags=["hide-input"]
exhibits.domain_sizes(results)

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
# **1.** A shop has 150, 90, 260, 700 and 1,800 reviews with one to five stars. How many does a
# fold train and test on? Which star sets the limit?

# %% tags=["solution"]
# Two stars set it: min(150, 90, 130, 700, 1800) is 90, so the draw holds 540 of 3,000 reviews.
draw_sizes(np.array([150, 90, 260, 700, 1800]), train_size=12_000, test_size=30_000)

# %% [markdown]
# **2.** Write two reviews of opposite meaning that the cleaning makes the same.

# %% tags=["solution"]
# Numbers and emoticons hold all the sentiment here, and both are dropped.
split_review("I give it 10/10 :)"), split_review("I give it 0/10 :(")

# %% [markdown]
# **3.** Which of "Great fit!", "great fit" and "Great fit, 10/10" are copies of one another?
# `fingerprints` gives copies the same number.

# %% tags=["solution"]
# The first two. Case and punctuation are ignored, but digits count.
candidates = ["Great fit!", "great fit", "Great fit, 10/10"]
pd.Series(fingerprints(candidates), candidates).duplicated(keep=False)
