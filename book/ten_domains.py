# %% [markdown]
# # The ten domains
#
# Here are the article's tables and figures for its ten domains, with its own values beside ours.
# The chapters explain each method. The [sources](sources.md) of these reviews differ from the
# article's, so expect the means to agree better than single cells.

# %% tags=["remove-input"]
from frequentiment.report import exhibits, tables
from frequentiment.report.page import say, table

results = exhibits.recorded()
exhibits.recorded_banner() + table(
    tables.domain_sizes(results),
    "Reviews read, copies among them, distinct reviews by star, and each fold's size. The article "
    f"trains on 12,000 and tests on 30,000. Folds here: {results.manifest['parameters']['folds']}.",
)

# %% [markdown]
# ## All methods

# %% tags=["remove-input"]
exhibits.table_3(results)

# %% tags=["remove-input"]
exhibits.figure_2(results) + exhibits.figure_3(results) + exhibits.figure_4(results)

# %% [markdown]
# ## The frequentiment lexicons

# %% tags=["remove-input"]
exhibits.table_4(results) + exhibits.table_5(results) + exhibits.table_6(results)

# %% tags=["remove-input"]
exhibits.figure_5(results) + exhibits.figure_6(results)

# %% [markdown]
# ## The underperforming lexicons

# %% tags=["remove-input"]
exhibits.figure_7(results) + exhibits.figure_8(results)

# %% [markdown]
# ## Rank tests
#
# First from our scores, and then from those that the article prints.

# %% tags=["remove-input"]
exhibits.figure_9(results["scores"], "the recorded run")

# %% tags=["remove-input"]
exhibits.figure_9(tables.article("scores"), "the article's Table 3")

# %% [markdown]
# ## Time and memory
#
# The article gives its times and memory only as pictures, and so too the scores of the other
# lexicons in Figure 7. Those have no values to set beside ours.

# %% tags=["remove-input"]
exhibits.figure_10(results) + exhibits.figure_11(results)

# %% [markdown]
# ## Beyond the article

# %% tags=["remove-input"]
first_fold = results["scores"].query("fold == 1 and family == 'beyond'")
caveat = say(
    "The learned lexicon's settings were chosen on the first fold's training reviews. Folds "
    "overlap, so some of those are test reviews in later folds. "
    "Only the first fold's test reviews are sure to be none of them."
)
alone = table(
    tables.f_measures(first_fold, tables.keyed(first_fold).key.unique().tolist(), compared=False),
    "Macro F on the first fold alone.",
)
exhibits.beyond(results) + caveat + alone + exhibits.experiments(results)
