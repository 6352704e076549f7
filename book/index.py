# %% [markdown]
# # Frequentiment
#
# Can a list of words, learned from star ratings, judge a review as well as a trained classifier?
# [Augustyniak et al. (2016)](references.md) say that an ensemble of such lists is not significantly
# worse, and is several times faster. This book reruns their study, tests that claim, and builds a
# better list.

# %% tags=["remove-input"]
from frequentiment.report import exhibits, figures_beyond, tables
from frequentiment.report.page import figure, say
from frequentiment.study.statistics import MARGIN

results = exhibits.recorded()
f = tables.by_domain(results["scores"]).mean()
speed = results["domains"].test.sum() / tables.fold_seconds(results).sum()
gap = f["supervised/logistic_regression"] - f["ensemble/adaboost"]

result = say(
    "On ten Amazon domains the article's lexicon reaches a macro F (1 is perfect, and chance a "
    f"third) of {f['lexicon/unigrams']:.2f}, against {f['lexicon/bing_liu']:.2f} for Bing Liu's "
    f"hand-made list. Its AdaBoost ensemble reaches {f['ensemble/adaboost']:.2f}, which is "
    f"{gap:.2f} short of logistic regression on words: the claim of parity "
    f"{'does not hold' if gap > MARGIN else 'stands'}. What to use today is the learned lexicon "
    "that comes with this book. It is still a list that you can read, and it reaches "
    f"{f['beyond/learned_lexicon']:.2f} from the same training reviews, or "
    f"{f['beyond/learned_lexicon_pooled']:.2f} when it starts from other domains."
)
chart = figure(
    figures_beyond.accuracy_against_speed(f, speed),
    f"Accuracy against speed for all {len(f)} methods. Up and to the right is better. The time to "
    "learn a prior, which is spent once, is not counted.",
    "Scatter plot of macro F against reviews per second, with eight methods named.",
)
result + chart + exhibits.recorded_banner()

# %% [markdown]
# ## Where to go
#
# | to | read |
# |---|---|
# | see which claims hold | [Verdicts](verdicts.ipynb), then [the ten domains](ten_domains.ipynb) |
# | learn the methods | seven chapters, from [Preparing the reviews](01_data_preparation.ipynb) on |
# | score your own text now | [The learned lexicon](manual/lexicon.md) |
# | get this book for your own reviews | [Your own reviews](manual/own-reviews.md) |
# | teach from it | [Teacher's guide](teaching.md) |
