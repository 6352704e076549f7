"""The methods and experiments that go past the article. They all start from raw text."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from frequentiment.article.thresholds import verdicts
from frequentiment.labels import label_polarity, measures, polarity
from frequentiment.learned import IDEAS, LearnedLexicon
from frequentiment.learned.sampling import sample_reviews
from frequentiment.learned.texts import fingerprint_column
from frequentiment.study.fold import Fold, Outcome

VADER_THRESHOLD = 0.05  # its authors' advice
VADER_CHARACTERS = 5_000  # its time grows with the square of a text's length
SIZES = (100, 300, 1_000, 3_000, 10_000, 20_000)


def vader_scores(texts: list[str]) -> np.ndarray:
    score = SentimentIntensityAnalyzer().polarity_scores
    return np.array([score(text[:VADER_CHARACTERS])["compound"] for text in texts])


def vader(fold: Fold) -> Outcome:
    """VADER learns nothing, so each review was scored once for all folds."""
    scores = fold.corpus.load("vader", "scores").to_numpy()[fold.rows.test]
    return Outcome(
        verdicts(scores, VADER_THRESHOLD),
        len(SentimentIntensityAnalyzer().lexicon),
        seconds=fold.corpus.seconds_per_review("vader") * len(scores),
    )


def tfidf(fold: Fold) -> Outcome:
    vectoriser = TfidfVectorizer(ngram_range=(1, 3), binary=True, min_df=3)
    try:
        train = vectoriser.fit_transform(fold.train_texts)
    except ValueError:  # no term recurs, as in unspaced scripts: it can give only one class
        return Outcome(np.zeros(len(fold.test_texts)), 0)
    model = LogisticRegression(C=3, max_iter=5_000).fit(train, polarity(fold.stars))
    return Outcome(model.predict(vectoriser.transform(fold.test_texts)), train.shape[1])


def _fit(fold: Fold, **settings: Any) -> LearnedLexicon:
    # Never the default prior, the ready-made lexicon: it may have seen the test reviews.
    model = LearnedLexicon(prior=fold.prior, random_state=fold.seed, n_jobs=1, **settings)
    return model.fit(fold.train_texts, fold.stars)


def _predict(model: LearnedLexicon, texts: list[str]) -> np.ndarray:
    return label_polarity(model.predict(texts))


def learned(fold: Fold) -> Outcome:
    model = _fit(fold)
    return Outcome(_predict(model, fold.test_texts), len(model.lexicon_))


def pool_prior(fold: Fold) -> None:
    """Learn a lexicon from the other domains, less every text that this domain may test on."""
    assert fold.prior is not None
    own = fingerprint_column(fold.corpus.reviews()["text"])
    samples = (other.reviews("sample").to_pandas() for other in fold.others)
    unseen = (s[~np.isin(fingerprint_column(s.text.tolist()), own)] for s in samples)
    reviews = sample_reviews(unseen, fold.seed)
    model = LearnedLexicon(prior=None, random_state=fold.seed, n_jobs=1)
    model.fit(reviews.text, reviews.stars).save(fold.prior)


def _f_measure(model: LearnedLexicon, fold: Fold, skip: np.ndarray | None = None) -> float:
    rows = fold.rows.test if skip is None else fold.rows.test[~skip]
    if not len(rows):
        return np.nan
    truth = polarity(fold.corpus.stars(rows))
    return measures(truth, _predict(model, fold.corpus.texts(rows)))["f_measure"]


def _variants(fold: Fold) -> Iterator[tuple[str, str, float]]:
    for size in SIZES:
        yield "size", str(size), _f_measure(_fit(fold, max_terms=size), fold)
    for idea, without in IDEAS.items():
        yield "without", idea, _f_measure(_fit(fold, **without), fold)


def _transfer(fold: Fold) -> Iterator[tuple[str, str, float]]:
    model = _fit(Fold(fold.corpus, fold.number, fold.seed, {}))
    for corpus in (fold.corpus, *fold.others):
        target = Fold(corpus, fold.number, fold.seed, {})
        skip = model.has_seen(target.test_texts)
        yield "transfer", corpus.name, _f_measure(model, target, skip)


#: Run on each domain's first fold, with the method. They yield experiment, variant and F.
EXPERIMENTS: dict[str, Callable[[Fold], Iterator[tuple[str, str, float]]]] = {
    "learned_lexicon": _variants,
    "learned_lexicon_pooled": _transfer,
}
