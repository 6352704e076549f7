"""Finding a set of terms in texts. These loops are where scoring spends its time."""

import numpy as np
from numba import njit

from frequentiment.learned.compiling import compiled
from frequentiment.learned.terms import KEYS_PER_TOKEN, LONGEST, extent, text_keys
from frequentiment.learned.tokeniser import make_room, mark_personal, scan

LENGTH_OFFSET = 2
#: What a term is evidence of: nothing if it is only punctuation, else a text, or an opinion too.
WORDED, OPINION = 1, 2

_FILTER_BITS = 4  # each slot of the table has 2**4 bits in the filter

#: A hash table from keys to term numbers: the keys; the slots, which hold term numbers or -1; a
#: filter that stops most misses; and the shift that leaves a key's slot. A plain tuple is the
#: quickest to pass to compiled code.
Index = tuple[np.ndarray, np.ndarray, np.ndarray, int]


@njit(forceinline=True)
def _bit(key: np.uint64, shift: int) -> np.uint64:
    return key >> np.uint64(shift - _FILTER_BITS) & np.uint64(2**_FILTER_BITS - 1)


@njit(forceinline=True)
def _probe(keys: np.ndarray, slots: np.ndarray, shift: int, key: np.uint64) -> np.uint64:
    slot = key >> np.uint64(shift)
    while slots[slot] >= 0 and keys[np.uint64(slots[slot])] != key:
        slot = slot + np.uint64(1) & np.uint64(len(slots) - 1)
    return slot


@njit(forceinline=True)
def find(index: Index, key: np.uint64) -> int:
    """Return the number of the term that has a key, or -1."""
    keys, slots, _, shift = index
    return slots[_probe(keys, slots, shift, key)]


@compiled()
def build_index(keys: np.ndarray) -> Index:
    """Index distinct keys. The first are found fastest."""
    width = int(np.log2(2 * len(keys) + 1)) + 1
    slots, bits, shift = np.full(2**width, -1, np.int32), np.zeros(2**width, np.uint16), 64 - width
    for term, key in enumerate(keys):
        slots[_probe(keys, slots, shift, key)] = term
        bits[key >> np.uint64(shift)] |= np.uint64(1) << _bit(key, shift)
    return keys, slots, bits, shift


@compiled()
def _distinct_terms(
    index: Index, keys: np.ndarray, seen: np.ndarray, found: np.ndarray
) -> np.ndarray:
    """Write the distinct terms among `keys`, which it overwrites, and return that part.

    Whether a key is a term cannot be predicted, so both loops count where they might branch.
    """
    known, slots, bits, shift = index
    likely = count = np.uint64(0)
    for key in keys:
        keys[likely] = key
        likely += bits[key >> np.uint64(shift)] >> _bit(key, shift) & np.uint64(1)
    for key in keys[:likely]:
        term = slots[_probe(known, slots, shift, key)]
        if term >= 0:
            found[count] = term
            count += np.uint64(not seen[np.uint64(term)])
            seen[np.uint64(term)] = True
    for term in found[:count]:
        seen[term] = False
    return found[:count]


@njit(forceinline=True)
def _most_keys(offsets: np.ndarray) -> int:
    return KEYS_PER_TOKEN * (offsets[-1] - offsets[0]) + 2 * len(offsets)


@compiled()
def length_factor(tokens: int) -> float:
    """Return what a text's sums are multiplied by, given its number of tokens."""
    return 1 / np.sqrt(tokens + LENGTH_OFFSET)


@compiled()
def sum_weights(
    data: np.ndarray,
    offsets: np.ndarray,
    rules: int,
    index: Index,
    weights: np.ndarray,
    evidence: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Return each text's two scores, and its number of distinct terms.

    A text scores 0 unless a term has the `evidence` `OPINION`, and has no terms unless one is
    `WORDED`.
    """
    scores, matches = np.zeros((len(offsets) - 1, 2)), np.zeros(len(offsets) - 1, np.int64)
    scanned = make_room(offsets)
    keys = np.empty(KEYS_PER_TOKEN * len(scanned.codes), np.uint64)
    seen, found = np.zeros(len(weights), np.bool_), np.empty(len(keys), np.uint32)
    for row in range(len(matches)):
        text = data[offsets[row] : offsets[row + 1]]
        count = scan(text, rules, scanned)
        terms = _distinct_terms(index, text_keys(text, rules, scanned, count, keys), seen, found)
        polarity, mixed, shown = 0.0, 0.0, 0
        for term in terms:
            polarity += weights[term, 0]
            mixed += weights[term, 1]
            shown |= evidence[term]
        matches[row] = len(terms) if shown else 0
        if shown & OPINION:
            factor = length_factor(count)
            scores[row, 0], scores[row, 1] = polarity * factor, mixed * factor
    return scores, matches


@compiled()
def sum_weights_once(
    text: bytes, rules: int, index: Index, weights: np.ndarray, evidence: np.ndarray
) -> tuple[float, float]:
    """Return one text's two scores. Making arrays in Python would take longer than this."""
    data, offsets = np.frombuffer(text, np.uint8), np.array([0, len(text)])
    scores, _ = sum_weights(data, offsets, rules, index, weights, evidence)
    return scores[0, 0], scores[0, 1]


@compiled()
def impersonal_keys(
    data: np.ndarray, offsets: np.ndarray, rules: int, rows: np.ndarray
) -> np.ndarray:
    """Return the key of every term in some texts, repeats included, but for names and numbers."""
    scanned = make_room(offsets)
    personal = np.empty(len(scanned.codes), np.bool_)
    keys, size = np.empty(_most_keys(offsets), np.uint64), 0
    for row in rows:
        text = data[offsets[row] : offsets[row + 1]]
        count = scan(text, rules, scanned)
        mark_personal(text, scanned, count, personal)
        for position, key in enumerate(text_keys(text, rules, scanned, count, keys[size:])):
            first, length, _ = extent(position, count)
            barred = personal[first] | personal[first + length // 2] | personal[first + length - 1]
            keys[size], size = key, size + (key != 0 and not barred)
    return keys[:size].copy()


@compiled()
def list_terms(
    data: np.ndarray, offsets: np.ndarray, rules: int, index: Index
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the texts' distinct terms end to end, how many each has, and its length factor."""
    sizes, factors = np.empty(len(offsets) - 1, np.int64), np.empty(len(offsets) - 1)
    scanned = make_room(offsets)
    keys = np.empty(KEYS_PER_TOKEN * len(scanned.codes), np.uint64)
    seen = np.zeros(len(index[0]), np.bool_)
    found, size = np.empty(_most_keys(offsets), np.uint32), 0
    for row in range(len(sizes)):
        text = data[offsets[row] : offsets[row + 1]]
        count = scan(text, rules, scanned)
        terms = _distinct_terms(
            index, text_keys(text, rules, scanned, count, keys), seen, found[size:]
        )
        sizes[row], factors[row] = len(terms), length_factor(count)
        size += len(terms)
    return found[:size].copy(), sizes, factors


@compiled()
def locate(
    data: np.ndarray, offsets: np.ndarray, rules: int, index: Index, done: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Find the first place of each term that is not yet `done`, and mark it so.

    Returns those terms, whether each is negated, its tokens' codes (0 past the last) and byte
    ranges in `data`, and its length if it is a stem.
    """
    known, slots, _, shift = index
    most = min(len(done), _most_keys(offsets))
    terms, negated = np.empty(most, np.int64), np.empty(most, np.bool_)
    codes, stems = np.zeros((most, LONGEST), np.uint64), np.empty(most, np.int64)
    ranges = np.zeros((most, LONGEST, 2), np.int64)
    scanned, size = make_room(offsets), 0
    keys = np.empty(KEYS_PER_TOKEN * len(scanned.codes), np.uint64)
    for row in range(len(offsets) - 1):
        text = data[offsets[row] : offsets[row + 1]]
        count = scan(text, rules, scanned)
        for position, key in enumerate(text_keys(text, rules, scanned, count, keys)):
            term = slots[_probe(known, slots, shift, key)]
            if term < 0 or done[term]:
                continue
            first, length, stems[size] = extent(position, count)
            done[term], terms[size], negated[size] = True, term, scanned.negated[first]
            for step in range(length):
                codes[size, step] = scanned.codes[first + step]
                ranges[size, step, 0] = offsets[row] + scanned.starts[first + step]
                ranges[size, step, 1] = offsets[row] + scanned.stops[first + step]
            size += 1
    return terms[:size], negated[:size], codes[:size], ranges[:size], stems[:size]
