"""What bears a subject out: the words said of it, and quotations."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa

from frequentiment.summary.subjects import FEWEST
from frequentiment.summary.words import HOLLOW, Kind, describe

_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")
_SILENT = int(Kind.IS | Kind.PRONOUN | Kind.BEFORE_VERB | Kind.ARTICLE)
_NEGATOR, _ADJECTIVE, _VERB, _NOUN = map(int, (Kind.NEGATOR, Kind.ADJECTIVE, Kind.VERB, Kind.NOUN))
_MOST_CLAUSES = 400  # are read for each subject
_NEAR = 5  # words from the subject
_MOST_WORDS = 5
_CONTEXT, _LONGEST = 90, 300  # characters


def shorten(text: str, most: int) -> str:
    """Cut a text at a space, to at most so many characters and an ellipsis."""
    return text if len(text) <= most else text[:most].rsplit(" ", 1)[0] + "…"


def _said(clause: str, language: str, subject: str = "") -> set[str]:
    """Return what a clause says near a subject: adjectives and verbs, with "not" where denied."""
    words = _WORD.findall(clause[:_LONGEST].lower().replace("’", "'"))
    described = [describe(word, language) for word in words]
    own = {describe(word, language)[1] for word in [subject.lower(), *subject.lower().split()]}
    places = [at for at, (_, stem) in enumerate(described) if stem in own]
    telling = _ADJECTIVE | _VERB if language == "en" else _NOUN
    said, denied = set(), -1
    for at, (word, (kind, stem)) in enumerate(zip(words, described, strict=True)):
        if kind & _NEGATOR:
            denied = at + 3
        elif kind & telling and not kind & _SILENT and word not in HOLLOW and stem not in own:
            if not places or any(abs(at - place) <= _NEAR for place in places):
                said.add(f"not {word}" if at <= denied else word)
            denied = -1
    return said


class Evidence:
    """Finds words and quotations among scored clauses. It avoids quoting a review twice."""

    def __init__(self, reviews: pd.DataFrame, clauses: pd.DataFrame, language: str) -> None:
        self._reviews, self._clauses, self._language = reviews, clauses, language
        self._quoted: list[tuple] = []
        self._used: set[int] = set()
        some = self._texts(range(0, len(clauses), len(clauses) // 10_000 + 1))
        self._usual = Counter(word for text in some for word in _said(text, language))
        self._size = len(some)

    def _texts(self, places: Iterable[int]) -> list[str]:
        texts = pa.array(self._clauses.text)  # one by one, as `take` would copy the whole column
        return [texts[at].as_py() for at in places]

    def _read(self, mentions: pd.DataFrame) -> pd.DataFrame:
        some = mentions.iloc[:: len(mentions) // _MOST_CLAUSES + 1]
        texts = self._texts(some.clause.tolist())
        said = [_said(it, self._language, of) for it, of in zip(texts, some.subject, strict=True)]
        return some.assign(text=pd.array(texts, "str"), said=said)

    def words(self, mentions: pd.DataFrame, opposed: pd.DataFrame) -> list[str]:
        """Return the commonest words that these mentions use twice as often as others do."""
        ours, theirs = self._read(mentions), self._read(opposed)
        counts = Counter(word for said in ours.said for word in sorted(said))
        against = Counter(word for said in theirs.said for word in said)
        return [
            word
            for word, count in counts.most_common()
            if count >= FEWEST
            and count / len(ours) > 2 * (self._usual[word] - 1) / self._size
            and count / len(ours) > 2 * against[word] / max(len(theirs), 1)
        ][:_MOST_WORDS]

    def quote(self, table: str, mentions: pd.DataFrame, words: list[str], most: int) -> None:
        """Add the best few of one subject's mentions to the `quotations`.

        The best are clear, are of a readable length, and speak directly of the subject. As far as
        possible, each shows another of the words.
        """
        found = self._read(mentions)
        found = found[~found.text.str.lower().duplicated()]
        merit = (
            found.score.abs().clip(upper=4)
            + 2 * found.direct
            + 1.5 * found.text.str.contains(found.subject.iloc[0], case=False, regex=False)
            - 0.03 * (np.abs(found.text.str.len() - 65) - 35).clip(lower=0)
            - 2 * (found.text.str.len() < 25)
            - 5 * found.review.isin(self._used)
        )
        unshown = set(words)
        for _ in range(min(most, len(found))):
            best = (merit + [2 * bool(said & unshown) for said in found.said[merit.index]]).idxmax()
            merit, unshown = merit.drop(best), unshown - found.said[best]
            self._add(table, found.subject[best], found.review[best], found.clause[best])

    def _add(self, table: str, subject: str, review: int, at: int) -> None:
        near = self._clauses.iloc[max(at - 20, 0) : at + 21]
        texts = near.text[near.review == review]
        before, after = " ".join(texts.loc[: at - 1]), " ".join(texts.loc[at + 1 :])
        before, after = shorten(before[::-1], _CONTEXT)[::-1], shorten(after, _CONTEXT)
        row, stars = self._reviews.row.iloc[review], self._reviews.stars.iloc[review] or None
        self._quoted.append(
            (table, subject, row, stars, before, shorten(texts[at], _LONGEST), after)
        )
        self._used.add(review)

    def quotations(self) -> pd.DataFrame:
        """Return all that was quoted."""
        columns = ["table", "subject", "row", "stars", "before", "clause", "after"]
        return pd.DataFrame(self._quoted, columns=columns).astype({"stars": "Int8"})
