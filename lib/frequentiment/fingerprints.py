"""Recognising copies of a text: those with the same letters and digits, ignoring case."""

import unicodedata
from collections.abc import Iterable
from hashlib import blake2b

import numpy as np
import regex

# Marks stay, since many scripts write vowels with them, but not those that only style an emoji.
_NOT_ALPHANUMERIC = regex.compile(r"[^\p{L}\p{N}\p{M}]+|[\ufe00-\ufe0f\u20e3]")
_ASCII_NOT_ALPHANUMERIC = bytes(code for code in range(128) if not chr(code).isalnum())


def _essence(text: str) -> bytes:
    if text.isascii():  # the same result, some twenty times sooner
        return text.encode().translate(None, _ASCII_NOT_ALPHANUMERIC).lower()
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFC", text).casefold()).encode()


def fingerprints(texts: Iterable[str]) -> np.ndarray:
    """Return a 64-bit hash of each text, equal for copies.

    Lexicon files store these hashes, so the definition must not change.
    """
    digests = bytearray().join(blake2b(_essence(text), digest_size=8).digest() for text in texts)
    return np.frombuffer(digests, dtype="<u8")
