"""The fast tokeniser: UTF-8 bytes in, one 64-bit code per token out.

A token is a word of any alphabet, a number, an emoji, an emoticon or a punctuation mark.
Chinese, Japanese and Thai, which are written without spaces, give a token per character.
"isn't" gives "is" and "not". The few words that follow a negator are flagged as negated.
Under the rule `GRAMMAR`, "!" is a full stop, a text's last full stop is dropped, and so is a
@handle. `grammar` lists the words that have a role.
"""

from typing import NamedTuple
from unicodedata import category

import numpy as np
from numba import njit

from frequentiment.learned import grammar
from frequentiment.learned.compiling import compiled
from frequentiment.learned.grammar import GRAMMAR, NEGATION

START, END = "[start]", "[end]"
SCOPE, OLD_SCOPE = 6, 4  #: the most tokens that a negator reaches, with and without `GRAMMAR`
FOLDED_BELOW = 0x600  #: the tokeniser folds the case of Latin, Greek, Cyrillic and Armenian

PUNCTUATION = ".,;:!?()…。、，！？；：（）،؟।"
APOSTROPHES = "'’‘`´ʼ"
_UNSPACED = ((0x0E00, 0x0F00), (0x3040, 0x3100), (0x3400, 0xA000), (0x20000, 0x32400))
_MODIFIERS = ((0xFE00, 0xFE10), (0xFFFC, 0xFFFE))  # variation selectors, lost characters
_SPACE, _LETTER, _APOSTROPHE, _SYMBOL, _STOP = range(5)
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


def _role_table() -> np.ndarray:
    """Place the words with a role by the leading bits of their codes, or in the next free slot."""
    slots = [0] * (2**16 + len(_ROLE_CODES))
    for entry, slot in enumerate((_ROLE_CODES[1:] >> _ROLE_SHIFT).tolist(), 1):
        slots[slots.index(0, slot)] = entry
    return np.array(slots, np.uint16)


_KINDS = _kinds()
_FOLDED = np.array([ord(chr(point).casefold()[0]) for point in range(FOLDED_BELOW)], np.uint16)
# Each ASCII letter or digit in lower case, and 0 for any other byte.
_LOWER = np.array([bytes([b]).lower()[0] * bytes([b]).isalnum() for b in range(256)], np.uint8)
START_CODE, END_CODE = code_of(START), code_of(END)
NOT_CODE, _CAN, _COULD, _BE, _BEEN, _PERIOD = map(
    code_of, ("not", "can", "could", "be", "been", ".")
)
_IMPERSONAL = tuple(map(code_of, "10 100 ok star stars one two three four five".split()))  # noqa: SIM905

_ROLE_OF = {"": (0, 0)} | grammar.ROLES  # entry 0 is no word
_ROLES, _RULES = np.array(list(_ROLE_OF.values()), np.uint8).T.copy()
_ROLE_CODES = np.array([code_of(word) for word in _ROLE_OF])
_READ_AS = grammar.CONTRACTIONS | grammar.ALIASES
_READ_CODES = np.array([code_of(_READ_AS[w]) if w in _READ_AS else 0 for w in _ROLE_OF], np.uint64)
_PAIRS = tuple((code_of(first), code_of(second)) for second, first in grammar.PAIRS.items())
_ROLE_SHIFT = np.uint64(48)
_ROLE_AT = _role_table()

_UNWRITTEN = {code_of(word): word for word in (START, END, "not", ".", *_READ_AS.values())}
_PLAIN_APOSTROPHES = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))


def spell(code: np.uint64, written: bytes) -> str:
    """Return the word that a code stands for, given one place where it was written."""
    return _UNWRITTEN.get(code) or written.decode().casefold().translate(_PLAIN_APOSTROPHES)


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
def _fold(point: int) -> int:
    return np.int64(_FOLDED[np.uint64(point)]) if point < FOLDED_BELOW else point  # type: ignore[return-value]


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
        code, at = _extend(code, _fold(point)), at + size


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


@_inline
def _role(code: np.uint64, rules: int) -> tuple[int, int]:
    """Return a word's role under some rules, or 0, and its entry in the tables."""
    slot = code >> _ROLE_SHIFT
    while _ROLE_AT[slot] and _ROLE_CODES[_ROLE_AT[slot]] != code:
        slot += np.uint64(1)
    entry = _ROLE_AT[slot]
    return _ROLES[entry] * (rules & _RULES[entry] == _RULES[entry]), entry


@_inline
def _put(scanned: Scanned, at: int, code: np.uint64, negated: bool, start: int, stop: int) -> None:
    slot = np.uint64(at)
    scanned.codes[slot], scanned.negated[slot] = code, negated
    scanned.starts[slot], scanned.stops[slot] = start, stop


@compiled(_nrt=False)
def _is_emphatic(scanned: Scanned, negator: int, count: int, role: int, rules: int) -> bool:
    """Tell whether the last token completes "cannot praise it enough" or "could not be more"."""
    codes = scanned.codes
    if codes[negator] != NOT_CODE or codes[negator - 1] not in (_CAN, _COULD):
        return False
    if role == grammar.MORE:
        return codes[count - 1] in (_BE, _BEEN)
    return _role(codes[negator + 1], rules)[0] == grammar.PRAISE


@compiled(_nrt=False)
def scan(text: np.ndarray, rules: int, scanned: Scanned) -> int:
    """Tokenise one cleaned text into `scanned`, and return its number of tokens."""
    codes, _, starts, stops = scanned
    modern = rules & GRAMMAR != 0
    scope = 0 if not rules & NEGATION else SCOPE if modern else OLD_SCOPE
    _put(scanned, 0, START_CODE, False, 0, 0)
    count = at = reach = negator = 0  # tokens up to position `reach` are negated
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
            if kind == _STOP or (modern and (0x2600 <= point < 0x2C00 or point >> 12 == 0x1F)):
                reach = 0  # punctuation, or an emoji
            if modern and point in (33, 46, 0xFF01):  # ! . ！
                code = _PERIOD
                if codes[count] == _PERIOD or not count:
                    continue
        else:
            at += size
            if modern and (byte == 10 or (byte == 45 and _byte(text, at) == 32) or point == 0x2014):
                reach = 0  # a new line, or a dash
            while modern and byte == 64 and (_LOWER[_byte(text, at)] or _byte(text, at) == 95):
                at += 1  # @handle
            continue

        role, entry = _role(code, rules)
        count += 1
        _put(scanned, count, code, count <= reach, start, at)
        if role == 0:
            pass
        elif role == grammar.NEGATOR:
            negator, reach = count, count + scope
        elif role == grammar.CONTRACTION:
            codes[count], count = _READ_CODES[entry], count + 1
            _put(scanned, count, NOT_CODE, count <= reach, start, at)
            negator, reach = count, count + scope
        elif modern and (codes[count - 1], code) in _PAIRS:
            negator, reach = count, count + min(scope, 1)
        elif role == grammar.SHIFTER:
            negator, reach = count, 0 if count <= reach else count + min(scope, 3)
        elif role == grammar.BOUNDARY or (role == grammar.ONLY and negator == count - 1):
            scanned.negated[count], reach = False, 0
        elif role == grammar.ALIAS:
            codes[count] = _READ_CODES[entry]
        elif role == grammar.SKIPPED:
            count -= 1 + (_role(codes[count - 1], rules)[0] == grammar.QUALIFIER)
        elif role >= grammar.ENOUGH and count <= reach:  # noqa: SIM102
            if _is_emphatic(scanned, negator, count, role, rules):  # drop "can not"
                for to in range(negator - 1, count - 1):
                    _put(scanned, to, codes[to + 2], False, starts[to + 2], stops[to + 2])
                count, reach, negator = count - 2, 0, 0
        at += _byte(text, at) == 32
    count -= modern and codes[count] == _PERIOD
    _put(scanned, count + 1, END_CODE, False, len(text), len(text))
    return count


@_inline
def stem_code(text: np.ndarray, start: int, stop: int, length: int) -> np.uint64:
    """Return the code of a word's first letters and "*", or 0 if it has too few."""
    code = np.uint64(_SEED)
    for _ in range(length):
        point, kind, size = _character(text, start)
        if start >= stop or kind != _LETTER or _is_digit(point):
            return np.uint64(0)
        code, start = _extend(code, _fold(point)), start + size
    return _extend(code, 42)


@_inline
def is_capital(text: np.ndarray, at: int) -> bool:
    point = _character(text, at)[0]
    return _fold(point) != point


@_inline
def is_word(text: np.ndarray, at: int) -> bool:
    """Tell whether the token at a position is a word, in any script."""
    point, kind, _ = _character(text, at)
    for first, stop in _UNSPACED:
        if first <= point < stop:
            return True
    return kind == _LETTER and not _is_digit(point)


@_inline
def is_punctuation(text: np.ndarray, scanned: Scanned, token: int) -> bool:
    """Tell whether a token is a punctuation mark, and not the start of an emoticon."""
    _, kind, size = _character(text, np.int64(scanned.starts[token]))
    return kind == _STOP and scanned.starts[token] + size == scanned.stops[token]


@_inline
def _opens_sentence(text: np.ndarray, at: int) -> bool:
    while at and text[at - 1] in (32, 34, 40, 42):  # space " ( *
        at -= 1
    titled = at > 2 and is_capital(text, at - 3)  # Dr.
    return not at or text[at - 1] in (10, 33, 63) or (text[at - 1] == 46 and not titled)


@compiled(_nrt=False)
def mark_personal(text: np.ndarray, scanned: Scanned, count: int, marks: np.ndarray) -> None:
    """Mark the tokens that may identify someone: numbers, and words written as names are."""
    shouting = True
    for at in range(1, count + 1):
        start, size = np.int64(scanned.starts[at]), scanned.stops[at] - scanned.starts[at]
        point, kind, _ = _character(text, start)
        shouting &= kind != _LETTER or _is_digit(point) or _fold(point) != point
        pronoun = point == 73 and not _LOWER[_byte(text, start + 1)]  # I, I'm
        marks[at] = _fold(point) != point and not pronoun and size > 1
    marks[0] = marks[count + 1] = False
    for at in range(1, count + 1):
        start, code = np.int64(scanned.starts[at]), scanned.codes[at]
        if marks[at]:
            followed = marks[at + 1] and scanned.starts[at + 1] != start
            inside = followed or not _opens_sentence(text, start)
            marks[at] = inside and not (shouting and count > 3)
        for place in range(start, np.int64(scanned.stops[at]) - 1):
            marks[at] |= _is_digit(text[place]) and _is_digit(text[place + 1])
        marks[at] &= code not in _IMPERSONAL
