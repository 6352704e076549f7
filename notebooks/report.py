# %% [markdown] tags=["book"]
# # What reviewers praise and complain about

# %% tags=["parameters", "remove-cell"]
file = None  # a file of reviews; by default, the bundled dresses
options = {}  # keywords of `summarise`, such as {"group_column": "sku"}
quotes = True  # whether to show quotations and the products' names
workbook = None  # an .xlsx file to save the tables in
out = None  # a run folder, to add its lexicon of `domain`
domain = None

# %% tags=["remove-input"]
from frequentiment import summarise
from frequentiment.report.domain_report import show
from frequentiment.report.parameters import check_parameters
from frequentiment.resources import DATA
lazy from frequentiment.report.exhibits import domain_lexicon
lazy from frequentiment.study.results import Results

check_parameters(
    globals(), ["file", "options", "quotes", "workbook", "out", "domain"]
)
summary = summarise(
    file or DATA / "reviews/dresses.parquet", domain=domain, **options
)
show("headline", summary, quotes)

# %% [markdown]
# ## Complaints

# %% tags=["remove-input"]
show("complaints", summary, quotes)

# %% [markdown]
# ## Praise

# %% tags=["remove-input"]
show("praise", summary, quotes)

# %% [markdown]
# ## By product

# %% tags=["remove-input"]
show("groups", summary, quotes)

# %% [markdown]
# ## By month

# %% tags=["remove-input"]
show("months", summary, quotes)

# %% [markdown]
# ## Stars that disagree with their text

# %% tags=["remove-input"]
show("disagreements", summary, quotes)

# %% [markdown]
# ## How far to trust it

# %% tags=["remove-input"]
show("trust", summary, quotes)

# %% [markdown] tags=["book"]
# ## The article's method on this domain

# %% tags=["remove-input"]
domain_lexicon(Results.load(out), domain) if out else None

# %% tags=["console", "remove-cell"]
if workbook:
    summary.save(workbook)
print(summary)
