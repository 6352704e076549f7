# %% [markdown]
# # A domain of the recorded run

# %% tags=["parameters", "remove-cell"]
domain = "books"

# %% tags=["remove-input"]
from frequentiment.report import exhibits

exhibits.recorded_banner() + exhibits.domain_lexicon(exhibits.recorded(), domain)
