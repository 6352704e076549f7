# %% [markdown] tags=["title"]
# # What reviewers praise and complain about

# %% tags=["parameters"]
file = None  # a file of reviews; by default, the bundled dresses
options = {}  # keywords of `summarise`, such as {"group_column": "sku"}
quotes = True  # whether to show quotations and the products' names
workbook = None  # an .xlsx file to save the tables in
run = None  # a run folder, to add its lexicon of `domain`
domain = None

# %%
from frequentiment import summarise
from frequentiment.report import domain_report as report
from frequentiment.report.parameters import check_parameters
from frequentiment.resources import DATA

check_parameters(
    globals(), ["file", "options", "quotes", "workbook", "run", "domain"]
)
summary = summarise(
    file or DATA / "reviews/dresses.parquet", domain=domain, **options
)
report.headline(summary)

# %% [markdown]
# ## Complaints

# %%
report.subjects(summary, "complaints", quotes)

# %% [markdown]
# ## Praise

# %%
report.subjects(summary, "praise", quotes)

# %% [markdown]
# ## By product

# %%
report.by_group(summary, quotes)

# %% [markdown]
# ## By month

# %%
report.by_month(summary, quotes)

# %% [markdown]
# ## Stars that disagree with their text

# %%
report.disagreements(summary, quotes)

# %% [markdown]
# ## How far to trust it

# %%
report.trust(summary)

# %% [markdown] tags=["study"]
# ## The article's method on this domain

# %% tags=["study"]
if run:
    from IPython.display import display

    from frequentiment.report.domain_pages import domain_lexicon
    from frequentiment.study.results import Results

    display(domain_lexicon(Results.load(run), domain))

# %% tags=["console"]
if workbook:
    summary.save(workbook)
print(summary)
