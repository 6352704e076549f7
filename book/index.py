# %% [markdown]
# # Frequentiment

# %% tags=["parameters", "remove-cell"]
out = "out"

# %% tags=["remove-input"]
import pandas as pd

from frequentiment.report import claims, exhibits, supplement, tables
from frequentiment.report.page import Block, figure, say
from frequentiment.resources import DATA
from frequentiment.study.results import Results

yours = Results.load(out)
Block() if yours.manifest["bundled_reviews"] else exhibits.overview(yours)

# %% [markdown]
# ## The question
#
# Can a list of words, learned from star ratings, judge a review as well as a trained classifier?
# [Augustyniak et al. (2016)](references.md) say that an ensemble of such lists is not significantly
# worse, and is more than twice as fast. This book reruns their study, tests those two claims, and
# builds a better list.

# %% tags=["remove-input"]
results = exhibits.recorded()
f = tables.by_domain(results["scores"]).mean()
gap = f["supervised/logistic_regression"] - f["ensemble/adaboost"]
parity, speed = claims.parity(results), claims.ensemble_speed(results)

result = say(
    "On ten Amazon domains the article's lexicon reaches a macro F (1 is perfect, and chance a "
    f"third) of {f['lexicon/unigrams']:.2f}, against {f['lexicon/bing_liu']:.2f} for Bing Liu's "
    f"hand-made list. Its AdaBoost ensemble reaches {f['ensemble/adaboost']:.2f}, which is "
    f"{gap:.2f} short of logistic regression on words. Our verdict on the first claim is "
    f"“{parity.verdict}”, and on the second “{speed.verdict}”.",
    "What to use today is the learned lexicon that comes with this book. It is still a list that "
    "you can read, and it reaches "
    f"{f['beyond/learned_lexicon']:.2f} from the same training reviews, or "
    f"{f['beyond/learned_lexicon_pooled']:.2f} when it starts from other domains.",
)
bert = pd.read_csv(DATA / "benchmarks/transformer.csv")
chart = figure(
    supplement.accuracy_against_speed(results, bert),
    f"Accuracy against speed for all {len(f)} methods and a transformer. Up and to the right is "
    "better. The time to learn a prior or the transformer, which is spent once, is not counted.",
    "Scatter plot of macro F against reviews per second, with nine methods named.",
    "accuracy-against-speed",
)
caveats = say(
    f"The transformer, `{bert.model[0]}`, reaches {bert.f_measure.mean():.2f} at "
    f"{bert.reviews.sum() / bert.seconds.sum():.0f} reviews a second. It was measured on a sample "
    f"of {bert.reviews.sum():,} reviews, so its F is less certain than the others, and it may have "
    "seen Amazon reviews in training.",
    "The ready-made lexicon that comes with this book was seeded from VADER's word list, so VADER "
    "is not an independent rival to it. The learned lexicons in this chart were not: they start "
    "from nothing, or from the other nine domains.",
)
result + chart + caveats

# %% [markdown]
# These figures come from [the recorded run](ten_domains.ipynb), which is the same in every copy of
# this book. It uses later and smaller samples of Amazon reviews than the article did.
#
# ## Where to go
#
# | to | read |
# |---|---|
# | see which claims hold | [Verdicts](verdicts.ipynb), then [the ten domains](ten_domains.ipynb) |
# | learn the methods | seven chapters, from [Preparing the reviews](01_data_preparation.ipynb) on |
# | find a table or a figure | [Map of the article](map.md), or [the whole list](exhibits.md) |
# | score your own text now | [The learned lexicon](manual/lexicon.md) |
# | get this book for your own reviews | [Your own reviews](manual/own-reviews.md) |
# | teach from it | [Teacher's guide](teaching.md) |
