"""Reading a rating however it is spelt, and mapping its scale to five stars."""

import re
import unicodedata
from dataclasses import dataclass

from frequentiment.errors import InputError

NO_RATING = "no rating"
ZERO = "rating 0"
UNREADABLE = "unreadable rating"
OFF_SCALE = "rating off the scale"

# A comma before three digits may mark thousands, so it is not read.
_NUMBER = r"-?[0-9]{1,9}(?:\.[0-9]{1,20}|,[0-9]{1,2})?"
_WRITTEN = re.compile(
    rf"(?:rated |rating:? )?({_NUMBER})(?: stars?)?"
    rf"(?: ?(?:/|out of|of|von|sur|de|su|van) ?({_NUMBER}))?"
    r"(?:[ -]?(?:stars?|sternen?|étoiles?|estrellas?|stelle|sterren|★|⭐))?"
)
_DRAWN = re.compile("([★⭐]*)(½?)(☆*)")
_RANGE = re.compile(rf"({_NUMBER}) ?(?:-|–|to) ?({_NUMBER})")


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def parse_rating(text: str) -> tuple[float, float | None] | None:
    """Return a rating and the maximum that it states, or None unless it is certain.

    >>> parse_rating("Rated 4 out of 5 stars"), parse_rating("4,5"), parse_rating("4 or 5")
    ((4.0, 5.0), (4.5, None), None)
    """
    text = " ".join(unicodedata.normalize("NFC", text).lower().replace("\ufe0f", "").split())
    if written := _WRITTEN.fullmatch(text):
        return _number(written[1]), _number(written[2]) if written[2] else None
    if text and (drawn := _DRAWN.fullmatch(text.replace(" ", ""))):
        full, half, empty = map(len, drawn.groups())
        return full + half / 2, full + half + empty if empty else None
    return None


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
    def parse(cls, text: str | None) -> "Scale":
        """Read a scale such as ``"1-10"``."""
        if text is None:
            return cls()
        ends = _RANGE.fullmatch(str(text).strip())
        if ends is None or _number(ends[1]) >= _number(ends[2]):
            raise InputError(f"--scale takes the lowest and highest rating, as in 1-10: {text!r}.")
        return cls(_number(ends[1]), _number(ends[2]), declared=True)

    def stars(self, text: str | None) -> int | str:
        """Return the stars for a rating, or the reason why it has none."""
        if text is None or not text.strip():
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
