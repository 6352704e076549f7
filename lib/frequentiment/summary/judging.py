"""Scoring each review, and each of its clauses, with a lexicon that has not seen it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from frequentiment.learned import LearnedLexicon
from frequentiment.summary.clauses import Clauses, cut, join
from frequentiment.summary.shares import class_chances
from frequentiment.text.copies import fingerprints

#: To be fitted to, a file needs this many different negative reviews, and as many positive ones.
FEWEST_TO_FIT = 50
FOLDS = 3

_MOST_TO_FIT = 6_000_000  # characters: more would cost time, and change little
_AT_ONCE = 3_000_000
# A clause's score is its polarity, amended by these. A lexicon that is learned from whole reviews
# gives little weight to "rude" or "lovely" in so few words, and leans to praise.
_OPINION, _SENTENCE, _OFFSET = 1.5, 0.15, -0.4


class Judged(NamedTuple):
    """The verdicts on some reviews, and their clauses, each of which has a `score`."""

    chances: np.ndarray  #: of each class; NaN where the lexicon has no verdict
    unseen: np.ndarray  #: whether the review is new to its lexicon, and to that one's prior
    cut: Clauses
    method: str  #: which lexicon judged them, in a sentence
    notice: str  #: its terms of use


def _held_out(
    texts: pd.Series, stars: np.ndarray, hashes: np.ndarray
) -> Iterator[tuple[LearnedLexicon, np.ndarray]]:
    """Yield each fold's reviews, and a lexicon fitted to the others. Copies stay together."""
    familiar = LearnedLexicon.pretrained().has_seen(texts.iloc[:: len(texts) // 1000 + 1])
    for fold in range(FOLDS):
        train = np.flatnonzero((hashes % FOLDS != fold) & (stars > 0))
        train = train[np.argsort(hashes[train], kind="stable")]
        sizes = pd.Series(texts.str.len().to_numpy()[train])
        classes = sizes.groupby(np.sign(stars[train] - 3))  # capped apart, so that a rare one stays
        train = train[classes.cumsum() < _MOST_TO_FIT / 3]
        model = LearnedLexicon(prior=None) if familiar.mean() > 0.5 else LearnedLexicon()
        yield model.fit(texts.iloc[train], stars[train]), np.flatnonzero(hashes % FOLDS == fold)


def _scores(models: list[LearnedLexicon], clauses: pd.DataFrame) -> pd.Series:
    own = np.mean([model.annotate(clauses.text).score.fillna(0) for model in models], axis=0)
    own = own + _OPINION * clauses.opinion
    rest = own.groupby(clauses.sentence).transform("sum") - own
    return (own + _SENTENCE * rest.clip(-2, 2) + _OFFSET).astype(np.float32)


def judge(reviews: pd.DataFrame, language: str, lexicon: LearnedLexicon | None) -> Judged:
    """Score a `Reading`'s reviews with a lexicon or, given None, the best that ratings allow."""
    texts, stars = reviews.text, reviews.stars.to_numpy()
    ready, general, hashes, foreign = LearnedLexicon.pretrained(), [], fingerprints(texts), False
    different = [len(np.unique(hashes[np.isin(stars, side)])) for side in ((1, 2), (4, 5))]
    folds: Iterable[tuple[LearnedLexicon, np.ndarray]] = [(lexicon or ready, np.arange(len(texts)))]
    if lexicon is not None:
        method = (
            "The texts were read by the lexicon that was given. If it was fitted to these same "
            "reviews, its file may not record that, and it will seem better than it is."
        )
    elif min(different) >= FEWEST_TO_FIT:
        folds = _held_out(texts, stars, hashes)
        # Alone, a fitted lexicon takes "broke" for praise if happy reviewers say it in passing.
        general = [ready] if language == "en" else []
        method = (
            f"The reviews were split into {FOLDS} parts, and each part was read by a lexicon "
            "fitted to the ratings of the others."
        ) + " For single clauses, the ready-made lexicon has an equal say." * len(general)
    else:
        foreign = language != "en"
        method = (
            "The texts were read by the ready-made English lexicon. To fit one to the file takes "
            f"{FEWEST_TO_FIT} negative ratings and {FEWEST_TO_FIT} positive ones."
        )
    chances, unseen = np.empty((len(texts), 3)), np.empty(len(texts), bool)

    def batches() -> Iterator[Clauses]:
        sizes = texts.str.len().to_numpy()
        for model, fold in folds:
            for _, batch in pd.Series(fold).groupby(sizes[fold].cumsum() // _AT_ONCE):
                rows = batch.to_numpy()
                some = texts.iloc[rows]
                unread = model.annotate(some).sentiment.isna().to_numpy() | foreign
                chances[rows] = np.where(unread[:, None], np.nan, class_chances(model, some))
                unseen[rows] = ~model.has_seen(reviews.unmasked.iloc[rows].fillna(some))
                notices.append(model.notice_)
                clauses, nouns, words = cut(some, language)
                scored = {
                    "review": rows[clauses.review].astype(np.int32),
                    "text": clauses.text,
                    "score": _scores([model, *general], clauses),
                }
                yield Clauses(
                    pd.DataFrame(scored), nouns[~unread[clauses.review][nouns.clause]], words
                )

    notices = [model.notice_ for model in general]
    clauses = join(batches())
    return Judged(chances, unseen, clauses, method, max(notices, key=len))
