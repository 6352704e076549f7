# %% [markdown]
# # How well the report works
#
# [The report](manual/report.md) is checked in three ways. These are recorded figures, and the
# command at the end repeats them. [Benchmarks](speed.ipynb) has its time, memory and page size.
#
# ## Blame and praise
#
# People marked the opinion on the food and on the service in the restaurant reviews of CEBaB
# (Abraham and others, 2022). Wherever a review has one of those words, we compare our sign with
# theirs. A subject that we miss counts as wrong. The weights of a clause's score were chosen on
# about 200 model-labelled clauses of other reviews.

# %% tags=["remove-input"]
import pandas as pd

from frequentiment.report.page import say, table
from frequentiment.resources import DATA

rows = pd.read_csv(DATA / "benchmarks/report_quality.csv", index_col=["measure", "case"])
value, signs = rows.value, rows.loc["sign agrees"]
say(
    f"In {signs.of.max():,} cases, the clause's sign agrees in {signs.value['ratings hidden']:.1%} "
    f"with the ratings hidden, and {signs.value['with ratings']:.1%} with them. The whole review's "
    f"sign agrees in {signs.value["the whole review's"]:.1%}. With the ratings hidden, "
    f"{value['clear enough to count', 'ratings hidden']:.0%} are clear enough to count, and "
    f"{value['sign agrees, if counted', 'ratings hidden']:.0%} of those agree."
)

# %% [markdown]
# ## Shares without ratings
#
# The ratings are hidden in Amazon domains that the lexicon has not seen, and that chose no setting.

# %% tags=["remove-input"]
mean = rows.xs("mean of the domains", level="case")
points = 100 * mean.value
say(
    f"Over {mean.of.max()} domains, an estimated share is out by {points['error of a share']:.1f} "
    f"points on average, and the worst of the three by {points['largest error']:.1f}. Counting "
    f"verdicts is out by {points['error by counting verdicts']:.1f}. The intervals hold the true "
    f"share in {points['interval holds']:.0f}% of cases."
)

# %% [markdown]
# ## Planted complaints
#
# A complaint, in three wordings, is added to a random 1% of a file's reviews, whatever their stars.
# It must then compete with the file's own complaints. The ranking's form was first developed on
# these files. Its present weights were chosen with other complaints, planted in other reviews.

# %% tags=["remove-input"]
ranks = value["rank of a planted complaint"]
cells = ranks.map("{:.0f}".format).replace("inf", "not listed")
cells.index = cells.index.str.replace("_", " ").str.split(" in ", expand=True)
table(
    cells.unstack(0).rename_axis("Reviews"),
    f"The rank of each planted complaint. {ranks.le(10).sum()} of {len(ranks)} are in the top ten.",
)

# %% tags=["remove-input"]
found, (alarms,) = value["planted rise found"], rows.loc["anything rising"].itertuples()
say(
    "Each was also added to 20 app reviews of one month, and "
    f"{found.sum():.0f} of the {len(found)} are reported in their month. With the dates shuffled "
    f"{alarms.of} times, something is reported as rising in {alarms.value * alarms.of:.0f}."
)

# %% [markdown]
# ## Repeating them
#
# With your own copies of [the reviews](sources.md):
#
# ```text
# python benchmarks/report_quality.py --aspects CEBAB.parquet \
#   --domains FOLDER --dated APPS.csv --plant-in FILE...
# ```
