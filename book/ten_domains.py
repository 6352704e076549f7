# %% [markdown]
# # The ten domains
#
# Here are the article's tables and figures for its ten domains, with its own values beside ours.
# The chapters explain each method. The [sources](sources.md) of these reviews differ from the
# article's, so expect the means to agree better than single cells.

# %% tags=["remove-input"]
from frequentiment.report import exhibits, tables
from frequentiment.report.page import say

results = exhibits.recorded()
(
    exhibits.recorded_banner()
    + exhibits.domain_sizes(results)
    + say(
        "The article trains on 12,000 reviews and tests on 30,000. "
        f"Folds here: {results.manifest['parameters']['folds']}."
    )
)

# %% [markdown]
# ## The fixed lexicons

# %% tags=["remove-input"]
exhibits.table_2(results)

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
exhibits.figure_9(results)

# %% tags=["remove-input"]
exhibits.figure_9(results, published=True)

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
caveat = say(
    "The learned lexicon's settings were chosen on the first fold's training reviews. Folds "
    "overlap, so some of those are test reviews in later folds. "
    "Only the first fold's test reviews are sure to be none of them."
)
keys = tables.methods(results["scores"], "beyond")
alone = exhibits.f_table(results, keys, "Macro F of the newer methods", "first-fold", fold=1)
exhibits.peers(results) + caveat + alone + exhibits.experiments(results)
