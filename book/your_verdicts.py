# %% [markdown]
# # Verdicts on your run
#
# Do the article's main claims hold on the reviews that this book was built from? This page tests
# them by the same rules as [the verdicts on ten Amazon domains](verdicts.ipynb).
#
# A claim is judged against the methods that ran, and the evidence names any that did not. If you
# changed a method's settings, the verdict is on your version of it.
#
# The article trained on 12,000 reviews in each domain. With far fewer, expect more unclear answers,
# and put little weight on times of a fraction of a second. A claim that fails on your reviews may
# still be true of the article's.

# %% tags=["parameters", "remove-cell"]
out = "out"  # the run folder

# %% tags=["remove-input"]
from frequentiment.report import claims, exhibits
from frequentiment.study.results import Results

results = Results.load(out)
judged = [claim(results) for claim in claims.CLAIMS]
exhibits.live_banner(results) + claims.summary(judged)

# %% [markdown]
# ## How we judge

# %% tags=["remove-input"]
sum((claim.show(titled=True) for claim in judged), claims.RULES)
