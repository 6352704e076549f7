"""Recognising copies of a text: those with the same letters and digits, ignoring case."""

import unicodedata
from collections.abc import Iterable
from hashlib import blake2b

import numpy as np
import regex

# Marks stay, since many scripts write vowels with them, but not those that only style an emoji.
_NOT_ALPHANUMERIC = regex.compile(r"[^\p{L}\p{N}\p{M}]+|[\ufe00-\ufe0f\u20e3]")
_SYMBOL = regex.compile(r"\p{So}")
_ASCII_NOT_ALPHANUMERIC = bytes(code for code in range(128) if not chr(code).isalnum())


def _essence(text: str, emoji: bool) -> bytes:
    if text.isascii():  # the same result, some twenty times sooner
        return text.encode().translate(None, _ASCII_NOT_ALPHANUMERIC).lower()
    essence = _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFC", text).casefold())
    return ("".join(_SYMBOL.findall(text)) if emoji and not essence else essence).encode()


def fingerprints(texts: Iterable[str], emoji: bool = False) -> np.ndarray:
    """Return a 64-bit hash of each text, equal for copies.

    With `emoji`, for a reader that sees them, texts of emoji alone are told apart too.
    Lexicon files store these hashes, so the definition must not change.
    """
    digests = (blake2b(_essence(text, emoji), digest_size=8).digest() for text in texts)
    return np.frombuffer(bytearray().join(digests), dtype="<u8")
