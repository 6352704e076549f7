"""The article's cleaning and tokenising (section 2.1): ASCII letters, by NLTK."""

import re
from collections.abc import Iterable
from functools import lru_cache

from nltk.tokenize import PunktSentenceTokenizer, TreebankWordTokenizer
from unidecode import unidecode

from frequentiment.text.markup import strip_html
from frequentiment.text.tokens import Tokens

_PLAIN_END = re.compile(r"[a-z]{2,}[.!?] [a-z]")


class _Punkt(PunktSentenceTokenizer):
    """Untrained, so it needs no download, and knows no abbreviation that could hide an end."""

    def text_contains_sentbreak(self, text: str) -> bool:
        return bool(_PLAIN_END.match(text)) or super().text_contains_sentbreak(text)


_PUNKT = _Punkt()
_TREEBANK = TreebankWordTokenizer()

#: Treebank splits between two letters only in a word that holds one of these.
CONTRACTION = re.compile("'|cannot|gimme|gonna|gotta|lemme|wanna")
_SPACES = str.maketrans({code: " " for code in range(128) if not chr(code).isalpha()})


def _letters(text: str) -> list[str]:
    return text.translate(_SPACES).split()


def _treebank(text: str) -> list[str]:
    return _letters(" ".join(_TREEBANK.tokenize(text)).replace("'", ""))


@lru_cache(maxsize=1 << 16)
def _contraction(chunk: str, first: bool, last: bool) -> str:
    # Treebank's rules look no further than a neighbouring space, or the sentence's ends.
    return " ".join(_treebank(f"{'' if first else '0 '}{chunk}{'' if last else ' 0'}"))


def split_words(sentence: str) -> list[str]:
    """Split a lower-case ASCII sentence into Treebank words, keeping letters alone.

    Only contractions need Treebank's rules, and each distinct one is looked up once.

    >>> split_words("it isn't well-made, 2 stars.")
    ['it', 'is', 'nt', 'well', 'made', 'stars']
    """
    if not CONTRACTION.search(sentence):
        return _letters(sentence)
    chunks = sentence.split()
    for place, chunk in enumerate(chunks):
        if CONTRACTION.search(chunk):
            chunks[place] = _contraction(chunk, place == 0, place == len(chunks) - 1)
    return _letters(" ".join(chunks))


def clean(text: str) -> str:
    """Remove HTML, and reduce a text to lower-case ASCII with single spaces."""
    return " ".join(unidecode(strip_html(text)).lower().split())


def split_review(text: str) -> list[list[str]]:
    """Return a review's sentences as lists of words.

    >>> split_review("Café <b>closed</b>. Don’t go!")
    [['cafe', 'closed'], ['do', 'nt', 'go']]
    """
    return [words for part in _PUNKT.tokenize(clean(text)) if (words := split_words(part))]


def tokenise(texts: Iterable[str]) -> Tokens:
    """Clean and tokenise reviews."""
    return Tokens.from_lists([split_review(text) for text in texts])
