"""Why a text got its score: the terms found in it, and what each one adds."""

from dataclasses import dataclass
from html import escape
from itertools import groupby
from operator import itemgetter

import numpy as np
import pandas as pd
from rich.console import Group
from rich.table import Table
from rich.text import Text

from frequentiment.errors import InputError
from frequentiment.labels import CLASSES
from frequentiment.learned.lexicon import Lexicon
from frequentiment.learned.texts import as_batch

_COLOURS = {"negative": "#d55e00", "neutral": "#b08800", "positive": "#0072b2"}  # Okabe-Ito hues
_FAINT = 0.05  # a word that moves the scores less than this is left plain
_CONTROLS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160)], " ")


@dataclass(frozen=True, eq=False)
class Explanation:
    """One text's verdict. A notebook, `print` and `rich.print` each show it in their own way.

    Attributes
    ----------
    sentiment : str or None
        None if no term was found.
    score, mixed : float
        The sums of the two columns of `terms`.
    probabilities : dict
        The probability of each class.
    terms : pandas.DataFrame
        What each term adds to `score` and to `mixed`, the strongest first. That is its
        weights in the lexicon times `length_factor`.
    length_factor : float
    pieces : list of (str, str or None)
        The cleaned text, cut up, with the class that each piece points to.
    """

    sentiment: str | None
    score: float
    mixed: float
    probabilities: dict[str, float]
    terms: pd.DataFrame
    length_factor: float
    pieces: list[tuple[str, str | None]]

    def _verdict(self) -> str:
        if self.sentiment is None:
            return "No verdict: the text holds no term of this lexicon."
        chances = ", ".join(f"{name} {p:.0%}" for name, p in self.probabilities.items())
        return f"{self.sentiment.capitalize()} ({chances})"

    def _rows(self) -> list[tuple[str, str, str, str]]:
        """Return each term, then the total: its name, two numbers and colour."""
        rows = (
            [*self.terms.itertuples(), ("Total", self.score, self.mixed)] if len(self.terms) else []
        )
        return [
            (name, f"{score:+.3f}", f"{mixed:+.3f}", _COLOURS.get(_leaning(score, mixed) or "", ""))
            for name, score, mixed in rows
        ]

    def __repr__(self) -> str:
        lines = (f"{score:>8}{mixed:>8}  {name}" for name, score, mixed, _ in self._rows())
        header = ["   score   mixed  term"] if len(self.terms) else []
        return "\n".join([self._verdict(), *header, *lines])

    def __rich__(self) -> Group:
        text = Text()
        for piece, leaning in self.pieces:
            text.append(piece, f"bold {_COLOURS[leaning]}" if leaning else "")
        table = Table("term", box=None, padding=(0, 3, 0, 0))
        for column in self.terms:
            table.add_column(column, justify="right")
        for *cells, colour in self._rows():
            table.add_row(*(Text(cell.translate(_CONTROLS)) for cell in cells), style=colour)
        verdict = Text(self._verdict(), "bold")
        return Group(text, verdict, "", table) if table.rows else Group(text, verdict)

    def _repr_html_(self) -> str:
        mark = '<span style="background:{}44" title="{}">{}</span>'.format
        text = "".join(
            mark(_COLOURS[leaning], leaning, escape(piece)) if leaning else escape(piece)
            for piece, leaning in self.pieces
        )
        rows = "".join(
            f'<tr><td style="text-align:left;color:{colour or "inherit"}">{escape(name)}</td>'
            f"<td>{score}</td><td>{mixed}</td></tr>"
            for name, score, mixed, colour in self._rows()
        )
        header = '<tr><th style="text-align:left">term</th><th>score</th><th>mixed</th></tr>'
        table = f'<table class="dataframe">{header}{rows}</table>' if rows else ""
        # The classes keep MathJax from reading a review's dollar signs as mathematics.
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f"<p>{text}</p><p><strong>{self._verdict()}</strong></p>{table}</div>"
        )


def _leaning(score: float, mixed: float) -> str | None:
    """Return the class whose logit a contribution raises most, unless it is faint."""
    if max(abs(score), mixed) < _FAINT:
        return None
    return "neutral" if mixed > abs(score) else "positive" if score > 0 else "negative"


def _pieces(
    data: np.ndarray, ranges: np.ndarray, added: np.ndarray
) -> list[tuple[str, str | None]]:
    """Share each term's contribution among its words, and cut the text where the colour changes."""
    shares = np.zeros((len(data), 2))
    for spans, contribution in zip(ranges.tolist(), added, strict=True):
        words = {(start, stop) for start, stop in spans if stop > start}
        for start, stop in words:
            shares[start:stop] += contribution / len(words)
    leanings = (_leaning(*share) for share in shares.tolist())
    runs = groupby(zip(leanings, data.tolist(), strict=True), key=itemgetter(0))
    return [
        (bytes(byte for _, byte in run).decode().translate(_CONTROLS), leaning)
        for leaning, run in runs
    ]


def explain(lexicon: Lexicon, text: str) -> Explanation:
    """Explain how a lexicon scores one text."""
    if not isinstance(text, str):
        raise InputError(f"explain takes one text, as a string; got {type(text).__name__}.")
    batch = as_batch([text])
    scores, matches = lexicon.scores(batch)
    chances = lexicon.probabilities(scores)[0]
    found, ranges, factor = lexicon.contributions(batch)
    added = lexicon.weights[found] * factor
    names = pd.Index([lexicon.terms[term] for term in found], name="term", dtype=str)
    terms = pd.DataFrame(added, names, ["score", "mixed"])
    return Explanation(
        str(CLASSES[chances.argmax()]) if matches[0] else None,
        float(scores[0, 0]),
        float(scores[0, 1]),
        dict(zip(CLASSES.tolist(), chances.tolist(), strict=True)),
        terms.iloc[np.argsort(-np.hypot(*added.T), kind="stable")],
        factor,
        _pieces(batch.data, ranges, added),
    )
