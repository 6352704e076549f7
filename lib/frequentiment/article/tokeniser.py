"""The article's cleaning and tokenising (section 2.1): ASCII letters, by NLTK.

The tokens are exactly those of Punkt and then Treebank, but NLTK sees little of the text. Its
rules look no further than the next *chunk*, which is what stands between two spaces. Most
chunks need no rule: their words are their runs of letters. `_resolve` asks NLTK about the rest.
"""

import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import pairwise
from string import ascii_lowercase

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from nltk.tokenize import PunktSentenceTokenizer, TreebankWordTokenizer
from unidecode import unidecode

from frequentiment.text.arrays import Texts, as_column, as_strings
from frequentiment.text.markup import strip_html
from frequentiment.text.tokens import Tokens
from frequentiment.workers import count_jobs

FEW = 50  #: up to this many reviews, plain Python is faster than setting up arrays
BATCH = 10_000  #: reviews that are tokenised at once; several batches share the cores
#: Treebank splits between two letters only in a word that holds one of these.
CONTRACTION = re.compile("'|cannot|gimme|gonna|gotta|lemme|wanna")

_PUNKT = PunktSentenceTokenizer()  # untrained: it needs no download, and knows no abbreviation
_TREEBANK = TreebankWordTokenizer()
# A mark never ends a sentence in "3.5" or "so...so", and always does in "good." or "ok!".
_DOUBTFUL = re.compile(rf"{CONTRACTION.pattern}|[.!?][^a-z0-9.]|(?:^|[^a-z])[a-z]?[.!?]$")
_is_doubtful = lru_cache(maxsize=1 << 14)(_DOUBTFUL.search)
# NLTK treats all words alike, but for single letters and those that Treebank's rules name.
_NAMED, _END = f"{CONTRACTION.pattern}|more|tis|twas|ye|ll|re|ve|[a-z]?", "(?=n't|[^a-z]|$)"
_ANY_WORD = re.compile(f"(?<![a-z])(?=[a-z])(?!(?:{_NAMED}){_END})([a-z]+?){_END}")
_BLANK = "éé"  # a word that no cleaned text holds
_STARTS_PLAINLY = re.compile("[a-z][^.!?]*.?")
_NUMBER = re.compile("[0-9]+")
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")
_FOLD = bytes(32 if chr(code).isspace() else code for code in range(256)).lower()
_LETTERS = bytes(code if chr(code) in ascii_lowercase + "\t\n" else 32 for code in range(256))


def _transliterate(run: re.Match[str]) -> str:
    return unidecode(run[0].encode(errors="ignore").decode())  # a lone surrogate is no character


def _as_ascii(text: str) -> str:
    if "<" in text or "&" in text:
        text = strip_html(text)
    return text if text.isascii() else _NOT_ASCII.sub(_transliterate, text)


def clean(text: str) -> str:
    """Remove HTML, and reduce a text to lower-case ASCII with single spaces."""
    return " ".join(_as_ascii(text).lower().split())


def split_words(sentence: str) -> list[str]:
    """Split a lower-case ASCII sentence into Treebank words, keeping letters alone.

    >>> split_words("it isn't well-made, 2 stars.")
    ['it', 'is', 'nt', 'well', 'made', 'stars']
    """
    if CONTRACTION.search(sentence):
        sentence = " ".join(_TREEBANK.tokenize(sentence)).replace("'", "")
    return re.findall(r"[^\W\d_]+", sentence)


def _outline(chunk: str) -> tuple[str, tuple[str, ...]]:
    """Blank out what makes no difference to NLTK. Return the outline, and the missing words.

    >>> _outline("(wasn't"), _outline("$12.50!")
    (("(één't", ('was',)), ('$0.0!', ()))
    """
    parts = _ANY_WORD.split(chunk)
    return _NUMBER.sub("0", _BLANK.join(parts[::2])), tuple(parts[1::2])


def _lookahead(following: str) -> str:
    """Return what matters of the next chunk: it may be a word, or hold a sentence's end."""
    return _BLANK if _STARTS_PLAINLY.fullmatch(following) else _outline(following)[0]


@lru_cache(maxsize=1 << 16)
def _ask_nltk(outline: str, following: str) -> str:
    """Return an outline's words, with a tab where a sentence ends and ``%s`` for each blank."""
    text, words = f"{outline} {following} {_BLANK}" if following else outline, []
    for start, end in _PUNKT.span_tokenize(text):
        if start < len(outline):
            beyond = text[len(outline) : end]
            words += split_words(outline[start:end] + (" 0" if beyond else ""))
            if not beyond.strip(" \"')]}"):  # Punkt keeps a stray bracket with "good. )"
                words.append("\t")
    return " ".join(words).replace(_BLANK, "%s")


@lru_cache(maxsize=1 << 16)
def _resolve(chunk: str, following: str) -> str:
    """Return a doubtful chunk's words, given the next one's `_lookahead`, or "" at the end."""
    outline, words = _outline(chunk)
    return _ask_nltk(outline, following if chunk[-1] in ".!?" else following and _BLANK) % words


def _letters(chunks: list[str]) -> str:
    """Give each plain or resolved chunk a line of words, with a tab where a sentence ends."""
    lines = "\n".join([*chunks, ""]).encode()
    for mark in (b".\n", b"!\n", b"?\n"):
        lines = lines.replace(mark, b"\t\n")
    return lines.translate(_LETTERS).decode()


def split_review(text: str) -> list[list[str]]:
    """Return a review's sentences as lists of words.

    >>> split_review("Café <b>closed</b>. Don’t go!")
    [['cafe', 'closed'], ['do', 'nt', 'go']]
    """
    chunks = [
        _resolve(chunk, _lookahead(following)) if _is_doubtful(chunk) else chunk
        for chunk, following in pairwise([*clean(text).split(), ""])
    ]
    return [words for sentence in _letters(chunks).split("\t") if (words := sentence.split())]


def _distinct_chunks(texts: list[str]) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """Return the distinct chunks, each chunk's number, and the place of each review's first."""
    texts = [_as_ascii(text) for text in texts]
    data = " ".join(["", *texts, ""]).encode().translate(_FOLD)
    space = np.frombuffer(data, np.uint8) == ord(" ")
    starts = np.flatnonzero(np.concatenate([[False], space[:-1] > space[1:]]))
    buffers = map(pa.py_buffer, (np.append(starts, len(data)), data))  # with their spaces, uncopied
    encoded = pa.LargeStringArray.from_buffers(len(starts), *buffers).dictionary_encode()
    firsts = np.searchsorted(starts, np.cumsum([0, *(len(text) + 1 for text in texts)]))
    return pc.ascii_rtrim(encoded.dictionary, " "), encoded.indices.to_numpy().copy(), firsts


def _resolved_chunks(texts: list[str]) -> tuple[list[str], np.ndarray, np.ndarray]:
    """Resolve each distinct pair of a doubtful chunk and the outline after it, as a new chunk."""
    chunks, numbers, firsts = _distinct_chunks(texts)
    doubtful = pc.match_substring_regex(chunks, _DOUBTFUL.pattern)
    places = np.flatnonzero(doubtful.to_numpy(zero_copy_only=False).take(numbers))
    after = pa.array(numbers.take(places + 1, mode="clip"), mask=np.isin(places + 1, firsts))
    following = chunks.take(after).fill_null("").dictionary_encode()
    outlines = [_lookahead(chunk) for chunk in following.dictionary.to_pylist()]
    pairs = pc.binary_join_element_wise(
        chunks.take(numbers[places]),
        pa.array(outlines, chunks.type).take(following.indices),
        pa.scalar(" ", chunks.type),
    ).dictionary_encode()
    numbers[places] = len(chunks) + pairs.indices.to_numpy()
    resolved = (_resolve(*pair.split(" ")) for pair in pairs.dictionary.to_pylist())
    return [*pc.if_else(doubtful, "", chunks).to_pylist(), *resolved], numbers, firsts


def _number_words(chunks: list[str]) -> tuple[pa.Array, pa.LargeListArray]:
    """Return the chunks' vocabulary, and each one's words as numbers: -1 ends a sentence."""
    lines = _letters(chunks).replace("\t", " . ").replace("\n", " \n ")
    # The first three "words" are a chunk's end, the gap between two spaces, and a sentence's end.
    encoded = pc.split_pattern(pa.array(["\n  .", lines]), " ").values.dictionary_encode()
    ids = encoded.indices.to_numpy()[3:]
    kept = ids >= 2
    offsets = np.append(0, np.cumsum(kept)[ids == 0])
    return encoded.dictionary[3:], pa.LargeListArray.from_arrays(offsets, ids[kept] - 3)


def _tokenise_batch(texts: list[str]) -> Tokens:
    if len(texts) <= FEW:
        return Tokens.from_lists([split_review(text) for text in texts])
    chunks, numbers, firsts = _resolved_chunks(texts)
    words, lists = _number_words(chunks)
    lists = lists.take(numbers)
    ids, reviews = lists.values.to_numpy(), lists.offsets.to_numpy()[firsts]
    stops = np.flatnonzero(ids < 0)
    reviews -= np.searchsorted(stops, reviews)
    bounds = np.zeros(len(ids) - len(stops) + 1, bool)
    bounds[reviews] = bounds[stops - np.arange(len(stops))] = True
    sentences = np.flatnonzero(bounds)
    return Tokens(words, ids[ids >= 0], sentences, np.searchsorted(sentences, reviews))


def in_batches[Result](function: Callable[[Tokens], Result], texts: Texts) -> list[Result]:
    """Apply a function to the tokens of each batch of reviews, in order."""
    column = as_column(texts)

    def batch(start: int) -> Result:
        return function(_tokenise_batch(as_strings(column[start : start + BATCH])))

    if len(column) <= BATCH:
        return [batch(0)]
    with ThreadPoolExecutor(count_jobs(None)) as pool:
        return list(pool.map(batch, range(0, len(column), BATCH)))


def tokenise(texts: Texts) -> Tokens:
    """Clean and tokenise reviews, as `split_review` does one."""
    parts = in_batches(lambda tokens: tokens, texts)
    return parts[0] if len(parts) == 1 else Tokens.concatenate(parts)
