"""Telling whether a text is in a language that a lexicon knows.

A lexicon's language is its vocabulary, so the rule is the same for every lexicon. Each word is
evidence one way or the other. The lexicon's commonest words speak for its language. Unknown words
speak against it, above all short ones, since a lexicon knows nearly all the short words of its own.
"""

from functools import lru_cache
from pathlib import Path

import numpy as np

from frequentiment.learned.compiling import compiled
from frequentiment.learned.grammar import STEMS
from frequentiment.learned.lexicon import Lexicon
from frequentiment.learned.matching import Index, build_index, find
from frequentiment.learned.terms import unmarked
from frequentiment.learned.texts import Batch, pack
from frequentiment.learned.tokeniser import code_of, is_capital, is_word, make_room, scan, stem_code

#: How far a word says that a text is foreign, from a logistic regression on training texts.
#: The columns are words of up to 2 bytes, of 3, of more, and with a capital.
_EVIDENCE = np.array(
    [
        [-1.0, -3.0, -2.6, -1.2],  # one of the lexicon's 100 commonest words
        [0.0, -0.9, -1.3, -0.9],  # one of its 1,000 commonest
        [1.1, 0.9, -0.7, -0.1],  # any other that it knows, whole or by its first four letters
        [0.5, 1.2, 1.7, 0.4],  # unknown
        [2.1, 3.4, 4.0, 2.5],  # unknown, and an everyday word of another language
    ]
)
_ACCENT = 2.5  # more, once, for an unknown word outside ASCII, if the lexicon has few such words
_ENOUGH, _FEWEST_WORDS = 2.7, 3  # to call a text foreign
# The fewer words a lexicon has, the less any word says against it: nothing, at the first size.
_SMALL, _LARGE = 150, 20_000
_LINK = code_of("http")  # what data sets put in place of one
_OTHER_LANGUAGES = Path(__file__).with_name("other_languages.txt")


@compiled()
def _words(data: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Return the code of every word in some texts, in order."""
    scanned, codes, size = make_room(offsets), np.empty(len(data), np.uint64), 0
    for row in range(len(offsets) - 1):
        text = data[offsets[row] : offsets[row + 1]]
        for at in range(1, scan(text, 0, scanned) + 1):
            codes[size] = scanned.codes[at]
            size += is_word(text, np.int64(scanned.starts[at]))
    return codes[:size]


def _distinct(codes: np.ndarray) -> np.ndarray:
    return codes[np.sort(np.unique(codes, return_index=True)[1])]


@lru_cache(maxsize=4)
def _vocabulary(lexicon: Lexicon) -> tuple[Index, int, np.ndarray]:
    """Index a lexicon's words, the commonest first, and then those of other languages.

    Also return the number of its own, and `_EVIDENCE` scaled to that.
    """
    terms = [lexicon.terms[at] for at in np.argsort(-lexicon.frequencies, kind="stable").tolist()]
    codes = _words(*pack(unmarked(term) for term in terms if not term.endswith("*")))
    accented = sum(term.isalpha() and not term.isascii() for term in terms[:1_000])
    weights = np.append(_EVIDENCE, _ACCENT * (accented < 3))
    lines = _OTHER_LANGUAGES.read_text().splitlines()
    own, others = _distinct(codes), _words(*pack(line.partition("#")[0] for line in lines))
    # A list written by hand has no frequencies, and none of a language's commonest words.
    size = len(own) if lexicon.frequencies.any() else 1
    trust = np.interp(np.log(max(size, 1)), np.log([_SMALL, _LARGE]), [0, 1])
    weights = np.where(weights > 0, trust * weights, weights) * 2 / (1 + trust)
    return build_index(_distinct(np.concatenate([own, others]))), len(own), weights


@compiled()
def _count_kinds(
    data: np.ndarray, offsets: np.ndarray, rules: int, words: Index, own: int, terms: Index
) -> np.ndarray:
    """Count each text's words by the cells of `_EVIDENCE`, and mark those with an `_ACCENT`."""
    scanned, counts = make_room(offsets), np.zeros((len(offsets) - 1, _EVIDENCE.size + 1))
    codes, _, starts, stops = scanned
    for row in range(len(counts)):
        text = data[offsets[row] : offsets[row + 1]]
        for at in range(1, scan(text, rules, scanned) + 1):
            start, size = np.int64(starts[at]), np.int64(stops[at] - starts[at])
            tagged = start > 0 and (text[start - 1] == 35 or text[start - 1] == 64)  # # @
            if (
                tagged
                or codes[at] == _LINK
                or codes[at] == codes[at - 1]
                or not is_word(text, start)
            ):
                continue
            rank = find(words, codes[at])
            known = 0 <= rank < own
            band = (rank >= 100) + (rank >= 1_000) if known else 3 + (rank >= 0)
            stems = not known and rules & STEMS != 0
            if stems and find(terms, stem_code(text, start, start + size, 4)) >= 0:
                band = 2
            numbered = accented = False
            for byte in text[start : start if known else start + size]:
                numbered |= 48 <= byte <= 57
                accented |= 0xC3 <= byte < 0xE2  # a letter, and no curly apostrophe
            if not numbered:  # "XR500" is in no language
                shape = 3 if size > 1 and is_capital(text, start) else (size > 2) + (size > 3)
                counts[row, 4 * band + shape] += 1
                counts[row, -1] = max(counts[row, -1], 1.0 * accented)
    return counts


def foreign(lexicon: Lexicon, batch: Batch) -> np.ndarray:
    """Tell which texts are in a language that the lexicon does not know."""
    index, own, weights = _vocabulary(lexicon)
    counts = _count_kinds(*batch, lexicon.rules, index, own, lexicon.index)
    return (counts.dot(weights) > _ENOUGH) & (counts[:, :-1].sum(axis=1) >= _FEWEST_WORDS)
