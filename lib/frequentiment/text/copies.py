"""The one definition of "the same review": the same letters and digits, ignoring case.

Markup and e-mail addresses do not count. Texts of emoji alone are told apart by their emoji.
Lexicon files store these fingerprints, so the definition must not change.
"""

import re
from collections.abc import Iterable
from hashlib import blake2b
from unicodedata import is_normalized, normalize

import numpy as np
import regex

from frequentiment.text.contacts import EMAIL
from frequentiment.text.markup import strip_html

# Marks stay, since many scripts write vowels with them, but not those that only style an emoji.
_NOT_ALPHANUMERIC = regex.compile(r"[^\p{L}\p{N}\p{M}]+|[\ufe00-\ufe0f\u20e3]")
_SYMBOL = regex.compile(r"\p{So}")
_ASCII_NOT_ALPHANUMERIC = bytes(code for code in range(128) if not chr(code).isalnum())
_HEAP_OF_MARKS = re.compile(r"[^\w\x00-\x7f]{100}")  # sorting accents takes quadratic time


def fold_case(text: str) -> str:
    """Give each letter one spelling, whatever its case and however its accents are composed."""
    if not is_normalized("NFC", text):
        text = normalize("NFC", _HEAP_OF_MARKS.sub(r"\g<0> ", text))
    return normalize("NFC", text.casefold().replace("\N{SOFT HYPHEN}", ""))


def _plain(text: str) -> str:
    if "<" in text or "&" in text:
        text = strip_html(text.replace("<br />", " "))
    return EMAIL.sub(" ", text) if "@" in text else text


def _essence(text: str) -> bytes:
    if text.isascii():  # the same result, some twenty times faster
        return text.encode().translate(None, _ASCII_NOT_ALPHANUMERIC).lower()
    text = fold_case(text)
    return (_NOT_ALPHANUMERIC.sub("", text.casefold()) or "".join(_SYMBOL.findall(text))).encode()


def letter_hashes(texts: Iterable[str]) -> np.ndarray:
    """Return a 64-bit hash of each text's letters and digits. The draws are ordered by it."""
    digests = (blake2b(_essence(text), digest_size=8).digest() for text in texts)
    return np.frombuffer(bytearray().join(digests), dtype="<u8")


def fingerprints(texts: Iterable[str]) -> np.ndarray:
    """Return a 64-bit hash of each text, equal for copies.

    >>> len(set(fingerprints(["Great fit!", "great<br />fit", "Great fit, 10/10"])))
    2
    """
    return letter_hashes(map(_plain, texts))
