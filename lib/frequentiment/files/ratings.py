"""Reading a rating or a label however it is spelt, and mapping it to five stars."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from frequentiment.errors import InputError
from frequentiment.labels import CLASSES

NO_RATING = "no rating"
ZERO = "rating 0"
UNREADABLE = "unreadable rating"
OFF_SCALE = "rating off the scale"
NO_LABEL = "no label"
OTHER_LABEL = "another label"

# More than this share of ratings off the scale means another scale, and not some bad rows.
STRAY_SHARE = 0.05

# A comma before three digits may mark thousands, so it is not read.
_NUMBER = r"-?[0-9]{1,9}(?:\.[0-9]{1,20}|,[0-9]{1,2})?(?:e[+-]0[0-9])?"
_OUT_OF = "/|out of|of|von|sur|de|su|van|av|af|ud af|z|ze|na|din|из"
_STAR = r"stars?|sternen?|stern|[ée]toiles?|estrell?as?|stell[ae]|ster(?:ren)?|gwiazd\w*|[★⭐星]"
_SPELLINGS = [
    re.compile(pattern.format(value=f"(?P<value>{_NUMBER})", top=f"(?P<top>{_NUMBER})"))
    for pattern in (
        rf"(?:rated |rating:? )?\+?{{value}}(?:[ -]?(?:{_STAR})(?: rating| review)?)?",
        # A stated maximum makes a rating certain, whatever the language of the words around it.
        rf"(?P<a>.*?){{value}}(?: (?:{_STAR}))? ?(?:{_OUT_OF}) ?{{top}}(?P<b>.*)",
        r"(?:星)?{top} ?(?:つ星のうち|つ中|점 만점에|üzerinden|yıldız üzerinden) ?{value}점?",
    )
]
_NAMES = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．／", "0123456789./")
_DRAWN = re.compile("([★⭐]*)(½?)(☆*)")
_RANGE = re.compile(rf"({_NUMBER}) ?(?:-|–|to) ?({_NUMBER})")

_LABEL = re.compile(
    r"(?:(?:very|extremely|strongly|somewhat|slightly)[ _])?"
    r"(?:(n[eé]g(?:ati(?:v[eoa]?|e?f))?|negatywn[ya]|[-−])|(neu(?:tr(?:al(?:n[ya])?|[eoa]|aal))?)"
    r"|(pos(?:iti(?:v[eoa]?|e?f))?|pozytywn[ya]|\+))"
)
_NUMBERED: Sequence[Mapping[float, int]] = (
    {0: 1, 1: 5},
    {1: 1, 2: 5},
    {-1: 1, 0: 3, 1: 5},
    {0: 1, 1: 3, 2: 5},
    {1: 1, 2: 3, 3: 5},
)


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def parse_rating(text: str) -> tuple[float, float | None] | None:
    """Return a rating and the maximum that it states, or None unless it is certain.

    >>> parse_rating("Rated 4 out of 5 stars"), parse_rating("4,5"), parse_rating("4 or 5")
    ((4.0, 5.0), (4.5, None), None)
    """
    text = " ".join(unicodedata.normalize("NFC", text).lower().replace("\ufe0f", "").split())
    if not 0 < len(text) <= 60:
        return None
    text = text.translate(_FULL_WIDTH)
    text = re.sub(
        rf"\b({'|'.join(_NAMES)})\b", lambda name: _NAMES[name[0]], text.replace("_", " ")
    )
    for spelling in _SPELLINGS:
        if written := spelling.fullmatch(text):
            parts = written.groupdict("")
            if not re.search(r"\d", parts.get("a", "") + parts.get("b", "")):
                return _number(parts["value"]), _number(parts["top"]) if "top" in parts else None
    if drawn := _DRAWN.fullmatch(text.replace(" ", "")):
        full, half, empty = map(len, drawn.groups())
        return full + half / 2, full + half + empty if empty else None
    return None


def parse_label(text: str) -> int | None:
    """Return 1, 3 or 5 stars for a word or sign that means negative, neutral or positive."""
    match = _LABEL.fullmatch(unicodedata.normalize("NFKC", text).casefold().strip().rstrip("."))
    return 2 * match.lastindex - 1 if match and match.lastindex else None


def holds_labels(cells: Iterable[str]) -> bool:
    """Tell whether a column has labels as words, and not ratings."""
    counts = Counter(cells).items()
    words = sum(count for cell, count in counts if len(cell) > 1 and parse_label(cell))
    return words > sum(count for cell, count in counts if parse_rating(cell))


@dataclass(frozen=True)
class Scale:
    """A range of ratings, cut into five equal bands. Undeclared, it holds whole stars only.

    >>> [Scale.parse("1-10").stars(str(rating)) for rating in range(1, 11)]
    [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    """

    low: float = 1
    high: float = 5
    declared: bool = False

    @classmethod
    def parse(cls, text: str | None) -> Scale:
        """Read a scale such as ``"1-10"``."""
        if text is None:
            return cls()
        ends = _RANGE.fullmatch(str(text).strip())
        if ends is None or _number(ends[1]) >= _number(ends[2]):
            raise InputError(f"--scale takes the lowest and highest rating, as in 1-10: {text!r}.")
        return cls(_number(ends[1]), _number(ends[2]), declared=True)

    def stars(self, text: str) -> int | str:
        """Return the stars for a rating, or the reason why it has none."""
        if not text.strip():
            return NO_RATING
        if (rating := parse_rating(text)) is None:
            return UNREADABLE
        value, maximum = rating
        if value == 0 and self.low > 0:
            return ZERO
        fits = self.low <= value <= self.high and maximum in (None, self.high)
        if not fits or not (self.declared or value == int(value)):
            return OFF_SCALE
        return min(5, 1 + int(5 * (value - self.low) / (self.high - self.low)))

    def __str__(self) -> str:
        return f"{self.low:g}-{self.high:g}" if self.declared else "whole stars from 1 to 5"


@dataclass(frozen=True)
class Labels:
    """Two or three labels, as words or as `numbers`."""

    numbers: Mapping[float, int] = field(default_factory=dict)

    @classmethod
    def of(cls, cells: Iterable[str | None]) -> Labels:
        """Work out from a whole column what its numbers mean.

        >>> print(Labels.of(["2", "1", "unsure"]))
        labels (1 negative, 2 positive)
        """
        found = {rating[0] for cell in cells if cell and (rating := parse_rating(cell))}
        for numbers in ({}, *_NUMBERED):
            if found <= numbers.keys():
                return cls(numbers)
        listed = ", ".join(f"{number:g}" for number in sorted(found)[:10])
        raise InputError(
            f"its labels include {listed}, and can only be 0/1, 1/2, -1/0/1, 0/1/2 or 1/2/3. "
            "If they are ratings, name them with --rating-column and --scale."
        )

    def stars(self, text: str) -> int | str:
        """Return the stars for a label, or the reason why it has none."""
        if not text.strip():
            return NO_LABEL
        number = parse_rating(text)
        return (self.numbers.get(number[0]) if number else parse_label(text)) or OTHER_LABEL

    def __str__(self) -> str:
        meanings = ", ".join(f"{it} {CLASSES[stars // 2]}" for it, stars in self.numbers.items())
        return f"labels ({meanings})" if meanings else "labels"


class Tally:
    """Reads a column's cells, and stops once they show that they are being misread."""

    def __init__(self, scale: Scale | Labels, column: str) -> None:
        self.scale, self.column = scale, column
        self.counts: Counter[int | str] = Counter()
        self.examples: dict[int | str, str] = {}

    def add(self, cells: list[str], counts: list[int]) -> list[int | str]:
        """Return, for each distinct cell, its stars or the reason why it has none."""
        outcomes = list(map(self.scale.stars, cells))
        for cell, outcome, count in zip(cells, outcomes, counts, strict=True):
            self.counts[outcome] += count
            self.examples.setdefault(outcome, cell[:60])
        return outcomes

    def check(self, complete: bool) -> None:
        """Refuse the column if too much of it does not fit, or if it could be labels."""
        counts, column = self.counts, repr(self.column)
        stars = {it for it in counts if isinstance(it, int)}
        if complete and not stars and (unread := counts.keys() & {UNREADABLE, OTHER_LABEL}):
            raise InputError(
                f"cannot read the ratings in {column}, such as {self.examples[unread.pop()]!r}. "
                "Write them as numbers, or as negative, neutral and positive."
            )
        rated = counts[OFF_SCALE] + sum(counts[it] for it in stars)
        if isinstance(self.scale, Labels) or not (complete or rated >= 1000):
            return
        few = max(1, STRAY_SHARE * rated)
        if not self.scale.declared and self._could_be_labels(stars, complete):
            raise InputError(
                f"the numbers in {column} could be stars or labels. If they are labels, lowest "
                f"for negative, pass --label-column {column}. If they are ratings, declare their "
                "scale, as in --scale 1-5."
            )
        if not self.scale.declared and counts[ZERO] > few and 5 not in stars and complete:
            raise InputError(
                f"{counts[ZERO]:,} ratings in {column} are 0, and none is 5. "
                "Declare the scale, as in --scale 0-4, or --scale 1-5 if 0 means no rating."
            )
        if counts[OFF_SCALE] > few and (complete or self.examples[OFF_SCALE] != "-1"):
            raise InputError(
                f"{counts[OFF_SCALE]:,} of {rated:,} ratings in {column}, such as "
                f"{self.examples[OFF_SCALE]!r}, are off the scale ({self.scale}). Declare the "
                "scale, as in --scale 1-10, or --scale 1-5 for half stars."
            )

    def _could_be_labels(self, stars: set[int], complete: bool) -> bool:
        """Only the whole column can tell, since a file may be sorted by its ratings."""
        cells = [self.examples[it] for it in (*stars, ZERO, OFF_SCALE) if it in self.examples]
        if not complete or not all(re.fullmatch(_NUMBER, cell) for cell in cells):
            return False
        found = set(map(_number, cells))
        if found & {-1, 0}:
            return len(found) > 1 and any(found <= numbers.keys() for numbers in _NUMBERED)
        return found in ({1, 2}, {1, 2, 3}) and "star" not in self.column.casefold()
