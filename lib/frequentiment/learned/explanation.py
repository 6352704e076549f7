"""Why a text got its verdict: its chief phrases, and what each one adds."""

from dataclasses import dataclass
from functools import cached_property
from html import escape

import numpy as np
from rich.console import Group
from rich.table import Table
from rich.text import Text
lazy import pandas as pd

from frequentiment.errors import InputError
from frequentiment.labels import CLASSES
from frequentiment.learned.languages import foreign
from frequentiment.learned.lexicon import Lexicon
from frequentiment.learned.phrases import Phrase, chief_phrases
from frequentiment.learned.texts import as_batch

MOST_PHRASES = 5

_COLOURS = {"negative": "#d55e00", "neutral": "#b08800", "positive": "#0072b2"}  # Okabe-Ito hues
_CONTROLS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160)], " ")
_FOREIGN = "No verdict: this lexicon does not know the text's language. `fit` can learn it."
_NO_TERM = "No verdict: the text holds no term of this lexicon."
_NO_OPINION = "The text holds no term that carries an opinion."
_FORMULA = "The probabilities are the softmax of the total's (-score, mixed, score)."


def _leaning(phrase: Phrase) -> str:
    """Return the class whose logit a phrase raises most."""
    if phrase.mixed > abs(phrase.score):
        return "neutral"
    return "positive" if phrase.score > 0 else "negative"


_Row = tuple[str, str, str, str]  # a name, its two numbers and its colour


def _row(phrase: Phrase, coloured: bool = True, digits: int = 2) -> _Row:
    score, mixed = (f"{number:+z.{digits}f}" for number in phrase[1:])
    colour = _COLOURS[_leaning(phrase)] if coloured else ""
    return phrase.text.translate(_CONTROLS), score, mixed, colour


def _rich_table(heading: str, rows: list[_Row]) -> Table:
    table = Table(box=None, padding=(0, 3, 0, 0))
    table.add_column(heading, overflow="fold")
    for column in ("score", "mixed"):
        table.add_column(column, justify="right", no_wrap=True)
    for *cells, colour in rows:
        table.add_row(*map(Text, cells), style=colour)
    return table


def _html_table(heading: str, rows: list[_Row]) -> str:
    body = "".join(
        f'<tr><td style="text-align:left;border-left:4px solid {colour or "transparent"}">'
        f"{escape(name)}</td><td>{score}</td><td>{mixed}</td></tr>"
        for name, score, mixed, colour in rows
    )
    header = f'<tr><th style="text-align:left">{heading}</th><th>score</th><th>mixed</th></tr>'
    return f'<table class="dataframe">{header}{body}</table>'


@dataclass(frozen=True, eq=False)
class Explanation:
    """One text's verdict. A notebook, `print` and `rich.print` each show it in their own way.

    Attributes
    ----------
    sentiment : str or None
        None if no term was found, or if the lexicon does not know the language.
    score, mixed : float
        The sums of the two columns of `terms`.
    probabilities : dict
        The probability of each class.
    phrases : list of (text, score, mixed)
        The few phrases of the text that add most, the strongest first.
    bias : (score, mixed)
        Where any text starts from.
    terms : pandas.DataFrame
        What each term adds to `score` and to `mixed`, the strongest first. That is its
        weights in the lexicon times `length_factor`.
    length_factor : float
    pieces : list of (str, str or None)
        The cleaned text, cut up, with the class that each of `phrases` points to.
    foreign : bool
        Whether the text is in a language that the lexicon does not know.
    """

    sentiment: str | None
    score: float
    mixed: float
    probabilities: dict[str, float]
    phrases: list[Phrase]
    bias: tuple[float, float]
    length_factor: float
    pieces: list[tuple[str, str | None]]
    foreign: bool
    _terms: list[Phrase]

    @cached_property
    def terms(self) -> pd.DataFrame:
        table = pd.DataFrame(self._terms, columns=["term", "score", "mixed"])
        return table.astype({"term": str, "score": float, "mixed": float}).set_index("term")

    def _verdict(self) -> str:
        if self.sentiment is None:
            return _FOREIGN if self.foreign else _NO_TERM
        chances = ", ".join(f"{name} {p:.0%}" for name, p in self.probabilities.items())
        return f"{self.sentiment.capitalize()} ({chances})"

    def _rows(self) -> list[_Row]:
        """Return the phrases, the rest, the bias and the total, rounded so that they add up."""
        total = np.add((self.score, self.mixed), self.bias).round(2)
        shown = np.round([self.bias, *(phrase[1:] for phrase in self.phrases)], 2)
        others = {"the rest": total - shown.sum(axis=0)} if self._terms else {}
        others |= {"bias": shown[0], "total": total}
        return [
            *(
                _row(Phrase(f'"{it.text}"', *row))
                for it, row in zip(self.phrases, shown[1:], strict=True)
            ),
            *(_row(Phrase(name, *row), coloured=False) for name, row in others.items()),
        ]

    def _term_rows(self) -> list[_Row]:
        return [_row(term, digits=3) for term in self._terms]

    def _note(self) -> str:
        return _FORMULA if self._terms else f"{_NO_OPINION} {_FORMULA}"

    def __repr__(self) -> str:
        if self.sentiment is None:
            return self._verdict()
        rows = [("phrase", "score", "mixed", ""), *self._rows()]
        lines = (f"{score:>7} {mixed:>7}  {name}" for name, score, mixed, _ in rows)
        return "\n".join([self._verdict(), *lines, self._note()])

    def __rich__(self) -> Group:
        text = Text()
        for piece, leaning in self.pieces:
            text.append(piece, f"bold {_COLOURS[leaning]}" if leaning else "")
        parts = [text, Text(self._verdict(), "bold")]
        if self.sentiment is None:
            return Group(*parts)
        return Group(*parts, "", _rich_table("phrase", self._rows()), "", Text(self._note(), "dim"))

    def term_table(self) -> Table:
        """Return `terms` for `rich.print`."""
        return _rich_table("term", self._term_rows())

    def _repr_html_(self) -> str:
        mark = '<span style="background:{}40" title="{}">{}</span>'.format
        text = "".join(
            mark(_COLOURS[leaning], leaning, escape(piece)) if leaning else escape(piece)
            for piece, leaning in self.pieces
        )
        html = f"<p>{text}</p><p><strong>{escape(self._verdict())}</strong></p>"
        if self.sentiment is not None:
            html += (
                f"{_html_table('phrase', self._rows())}<p><small>{escape(self._note())}</small></p>"
            )
        if self._terms:
            table = _html_table("term", self._term_rows())
            html += f"<details><summary>Every term</summary>{table}</details>"
        # The classes keep MathJax from reading a review's dollar signs as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'


def _pieces(data: bytes, phrases: dict[tuple[int, int], Phrase]) -> list[tuple[str, str | None]]:
    """Cut a text at the edges of its phrases."""
    pieces: list[tuple[bytes, str | None]] = []
    done = 0
    for (start, stop), phrase in sorted(phrases.items()):
        pieces += (data[done:start], None), (data[start:stop], _leaning(phrase))
        done = stop
    pieces.append((data[done:], None))
    return [(piece.decode().translate(_CONTROLS), leaning) for piece, leaning in pieces if piece]


def explain(lexicon: Lexicon, text: str) -> Explanation:
    """Explain how a lexicon scores one text."""
    if not isinstance(text, str):
        raise InputError(f"explain takes one text, as a string; got {type(text).__name__}.")
    batch = as_batch([text])
    (scores, matches), unknown = lexicon.scores(batch), bool(foreign(lexicon, batch)[0])
    chances, (negative, neutral, positive) = (
        lexicon.probabilities(scores)[0],
        lexicon.biases(scores)[0].tolist(),
    )
    found, _, factor = lexicon.contributions(batch)
    added = (lexicon.weights[found] * factor).tolist()
    terms = [Phrase(lexicon.terms[term], *row) for term, row in zip(found, added, strict=True)]
    phrases = {} if unknown else chief_phrases(lexicon, batch, MOST_PHRASES)[0]
    return Explanation(
        str(CLASSES[chances.argmax()]) if matches[0] and not unknown else None,
        float(scores[0, 0]),
        float(scores[0, 1]),
        dict(zip(CLASSES.tolist(), chances.tolist(), strict=True)),
        list(phrases.values()),
        # A softmax ignores what its logits share, so two numbers can stand for the three.
        ((positive - negative) / 2, neutral - (positive + negative) / 2),
        factor,
        _pieces(batch.data.tobytes(), phrases),
        unknown,
        sorted(terms, key=lambda term: -np.hypot(term.score, term.mixed)),
    )
