"""The fast tokeniser: UTF-8 bytes in, one 64-bit code per token out.

A token is a word of any alphabet, a number, an emoji, an emoticon or a punctuation mark.
Chinese, Japanese and Thai, which are written without spaces, give a token per character.
"isn't" gives "is" and "not". The few words that follow a negator are flagged as negated.
"""

from typing import NamedTuple
from unicodedata import category

import numpy as np
from numba import njit

from frequentiment.learned.compiling import compiled

START, END = "[start]", "[end]"
NEGATORS = ("not", "no", "never")
NEGATION_SCOPE = 4  #: tokens, unless punctuation or "but" comes sooner

_AUXILIARIES = "are could did do does had has have is must need should was were would"
#: Each of these words stands for its value followed by "not".
CONTRACTIONS = {
    stem + ending: word
    for stem, word in {
        **{word: word for word in _AUXILIARIES.split()},
        **{"ai": "is", "ca": "can", "wo": "will"},
    }.items()
    for ending in ("n't", "nt")
} | {"cannot": "can"}

PUNCTUATION = ".,;:!?()…。、，！？；：（）،؟।"
APOSTROPHES = "'’‘`´ʼ"
_UNSPACED = ((0x0E00, 0x0F00), (0x3040, 0x3100), (0x3400, 0xA000), (0x20000, 0x32400))
_MODIFIERS = ((0xFE00, 0xFE10), (0xFFFC, 0xFFFE))  # variation selectors, lost characters
_SPACE, _LETTER, _APOSTROPHE, _SYMBOL, _STOP = range(5)
_NEGATOR, _CONTRAST, _CONTRACTION = range(1, 4)
_SEED = 0x2545F4914F6CDD1D
_MULTIPLIER = 0x9E3779B97F4A7C15


def _kinds() -> np.ndarray:
    """Classify the code points. Those past the table's end are spaces."""
    kind_of = dict.fromkeys(("Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "Nd"), _LETTER)
    kind_of |= dict.fromkeys(("So", "Sc", "No"), _SYMBOL)
    kinds = np.zeros(_UNSPACED[-1][1] + 1, np.uint8)
    kinds[:0x20000] = [
        kind_of.get(name, _SPACE) for name in map(category, map(chr, range(0x20000)))
    ]
    for ranges, kind in ((_UNSPACED, _SYMBOL), (_MODIFIERS, _SPACE)):
        for first, stop in ranges:
            kinds[first:stop] = kind
    for characters, kind in ((PUNCTUATION, _STOP), (APOSTROPHES, _APOSTROPHE), ("%+", _SYMBOL)):
        kinds[[ord(character) for character in characters]] = kind
    return kinds


def code_of(word: str) -> np.uint64:
    """Return the code that `scan` gives to a word in lower case."""
    code = _SEED
    for character in word:
        code = (code ^ ord(character)) * _MULTIPLIER % 2**64
    return np.uint64(code)


_KINDS = _kinds()
# Each ASCII letter or digit in lower case, and 0 for any other byte.
_LOWER = np.array([bytes([b]).lower()[0] * bytes([b]).isalnum() for b in range(256)], np.uint8)
START_CODE, END_CODE, _NOT_CODE = code_of(START), code_of(END), code_of("not")

# The words with a role, found by the leading bits of their codes. Entry 0 is no word.
_ROLE_OF = (
    {"": 0, "but": _CONTRAST}
    | dict.fromkeys(NEGATORS, _NEGATOR)
    | dict.fromkeys(CONTRACTIONS, _CONTRACTION)
)
_ROLES = np.array(list(_ROLE_OF.values()), np.uint8)
_ROLE_CODES = np.array([code_of(word) for word in _ROLE_OF])
_STEM_CODES = np.array([code_of(CONTRACTIONS.get(word, word)) for word in _ROLE_OF])
_ROLE_SHIFT = np.uint64(52)
_ROLE_AT = np.zeros(2**12, np.uint8)
_ROLE_AT[_ROLE_CODES >> _ROLE_SHIFT] = range(len(_ROLES))

_UNWRITTEN = {code_of(word): word for word in (START, END, "not", *CONTRACTIONS.values())}
_PLAIN_APOSTROPHES = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))


def spell(code: np.uint64, written: bytes) -> str:
    """Return the word that a code stands for, given one place where it was written."""
    return _UNWRITTEN.get(code) or written.lower().decode().translate(_PLAIN_APOSTROPHES)


class Scanned(NamedTuple):
    """Room for one text's tokens. `START` is at position 0, and `END` follows the last."""

    codes: np.ndarray
    negated: np.ndarray
    starts: np.ndarray  #: where each token lies in the text, in bytes
    stops: np.ndarray


@compiled()
def make_room(offsets: np.ndarray) -> Scanned:
    """Allocate room for the longest text of a batch."""
    size = 0
    for row in range(len(offsets) - 1):
        size = max(size, offsets[row + 1] - offsets[row])
    size += 2
    return Scanned(
        np.empty(size, np.uint64),
        np.empty(size, np.bool_),
        np.empty(size, np.uint32),
        np.empty(size, np.uint32),
    )


# These loops allocate nothing, so numba's reference counting is off. Positions are cast to
# unsigned, which spares its test for a negative index.
_inline = njit(forceinline=True, _nrt=False)  # type: ignore[call-overload]


@_inline
def _byte(text: np.ndarray, at: int) -> int:
    return text[np.uint64(at)] if at < len(text) else np.uint8(0)  # type: ignore[return-value]


@_inline
def _is_digit(byte: int) -> bool:
    return 48 <= byte <= 57


@_inline
def _extend(code: np.uint64, point: int) -> np.uint64:
    return (code ^ np.uint64(point)) * np.uint64(_MULTIPLIER)


@_inline
def _character(text: np.ndarray, at: int) -> tuple[int, int, int]:
    """Return the code point at a position, its kind and its length in bytes."""
    point, size = int(np.int64(_byte(text, at))), 1
    if point >= 0xC0:
        size = 2 if point < 0xE0 else 3 if point < 0xF0 else 4
        point &= 0x7F >> size
        for step in range(1, size):
            point = point << 6 | _byte(text, at + step) & 0x3F
    return point, _KINDS[np.uint64(min(point, len(_KINDS) - 1))], size


@_inline
def _word(text: np.ndarray, start: int) -> tuple[np.uint64, int]:
    """Return the code and the end of a word, which may be like "it's", "3.5" or "4/5"."""
    code, at = np.uint64(_SEED), start
    while True:
        byte = _byte(text, at)
        if _LOWER[byte]:
            code, at = _extend(code, _LOWER[byte]), at + 1
            continue
        if byte == 32:
            return code, at
        point, kind, size = _character(text, at)
        if kind == _APOSTROPHE and _character(text, at + size)[1] == _LETTER:
            point = 39
        elif kind != _LETTER and not (
            46 <= point <= 47  # . /
            and at == start + 1
            and _is_digit(_byte(text, start))
            and _is_digit(_byte(text, at + 1))
        ):
            return code, at
        code, at = _extend(code, point), at + size


@_inline
def _emoticon(text: np.ndarray, at: int) -> int:
    """Return the length of the emoticon at a position, or 0."""
    eyes, size = _byte(text, at), 2
    if eyes == 60:  # <3
        found = _byte(text, at + 1) == 51
    else:
        size += _byte(text, at + 1) == 45  # a nose
        mouth = _byte(text, at + size - 1)
        found = mouth in (40, 41, 47, 68, 80, 100, 112)  # ( ) / D P d p
    after = _byte(text, at + size)
    return size if found and not _LOWER[after] and after != 47 else 0


@compiled(_nrt=False)
def scan(text: np.ndarray, scope: int, scanned: Scanned) -> int:
    """Tokenise one cleaned text into `scanned`, and return its number of tokens."""
    codes, negated, starts, stops = scanned
    codes[0], negated[0], starts[0], stops[0] = START_CODE, False, 0, 0
    count = at = reach = 0  # tokens up to position `reach` are negated
    while at < len(text):
        start, byte = at, _byte(text, at)
        point, kind, size = _character(text, at)
        if kind == _LETTER:
            code, at = _word(text, at)
        elif 58 <= byte <= 61 and _emoticon(text, at):  # : ; < =
            code, at, reach = np.uint64(_SEED), at + _emoticon(text, at), 0
            for part in text[start:at]:
                code = _extend(code, _LOWER[part] or part)
        elif kind >= _SYMBOL:
            code, at = _extend(np.uint64(_SEED), point), at + size
            reach = 0 if kind == _STOP else reach
        else:
            at += size
            continue

        entry = _ROLE_AT[code >> _ROLE_SHIFT]
        role = _ROLES[entry] if _ROLE_CODES[entry] == code else 0
        if role == _CONTRAST:
            reach = 0
        elif role == _CONTRACTION:
            count += 1
            codes[count], negated[count] = _STEM_CODES[entry], count <= reach
            starts[count], stops[count] = start, at
            code, role = _NOT_CODE, _NEGATOR
        count += 1
        slot = np.uint64(count)
        codes[slot], negated[slot], starts[slot], stops[slot] = code, count <= reach, start, at
        if role == _NEGATOR:
            reach = count + scope
        at += _byte(text, at) == 32
    end = count + 1
    codes[end], negated[end], starts[end], stops[end] = END_CODE, False, len(text), len(text)
    return count
