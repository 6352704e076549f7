"""What each word can be in a sentence: enough grammar to find subjects and cut clauses.

English words take their usual part of speech from Brill's lexicon, which TextBlob ships. In
another language, any word that is not a stop word may be a subject, and Snowball stems it.
"""

import re
import tomllib
from collections.abc import Callable
from enum import IntFlag, auto
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

import pandas as pd
import snowballstemmer
import stopwordsiso
from babel import Locale
from unidecode import unidecode

from frequentiment.article.wordlists import read_entries

_LISTS, BEFORE_NOUN = (
    tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))
    for name in ("english.toml", "languages.toml")
)
VAGUE = frozenset(_LISTS["vague"].split())
NAMING = frozenset(_LISTS["naming"].split())
HOLLOW = frozenset(_LISTS["hollow"].split())
_EVENTS = {
    form: word
    for word in _LISTS["events"].split()
    for root in (word.removesuffix("e"), word + word[-1])
    for form in (word, f"{word}s", f"{root}es", f"{root}ed", f"{root}ing")
}
SYNONYMS = {word: words.split()[0] for words in _LISTS["synonyms"] for word in words.split()}
#: Two words that are one noun, such as "log in".
TWO_WORDS = [word.replace("-", " ") for word in SYNONYMS if "-" in word]
_NO_NOUN = re.compile(r".{3,}(ed|ly|ish|less|able|ful|ous|[^aeiour]y)")  # if it is not listed
_CONTRACTED = re.compile(r"(i|you|we|they|he|she|it|that|there|what|who)'(s|m|re|ve|d|ll)|im|ive")
_NEGATOR = re.compile(r"not|no|never|cannot|(do|does|did|is|was|ca|wo|[cw]ould|have)nt|.*n't")


class Kind(IntFlag):
    """The parts that a word can play."""

    NOUN = auto()
    VERB = auto()
    ADJECTIVE = auto()
    PRONOUN = auto()
    NEGATOR = auto()
    NOUNABLE = auto()  #: a verb that is a noun after an article: "the update"
    EVENT = auto()  #: a noun wherever it stands
    ARTICLE = auto()
    BEFORE_VERB = auto()  #: "to", "we", "can"
    IS = auto()
    SETTING = auto()  #: leads to what is not itself judged: "lovely with boots"
    AND = auto()  #: may start a clause
    BUT = auto()  #: always starts one


_CLOSED = {
    Kind.ARTICLE: "the a an my your their its our his no every any latest new last",
    Kind.BEFORE_VERB: "to i we you they he she it who that please just really even",
    Kind.PRONOUN: "i we you they he she it this there everything",
    Kind.SETTING: "with for through under over in at to from on",
    Kind.IS: "is was are were isn't wasn't aren't weren't",
    Kind.AND: "and & plus",
    Kind.BUT: "but however although though whereas except unfortunately despite otherwise "
    "aber jedoch mais cependant pero aunque però porém maar ale jednak но однако ancak ama",
}
_TAGS = {
    **dict.fromkeys(("NN", "NNS", "NNP", "NNPS"), Kind.NOUN),
    **dict.fromkeys(("VB", "VBP", "VBZ", "VBG"), Kind.VERB | Kind.NOUNABLE),
    **dict.fromkeys(("VBD", "VBN"), Kind.VERB),
    **dict.fromkeys(("JJ", "JJR", "JJS"), Kind.ADJECTIVE),
    "MD": Kind.VERB | Kind.BEFORE_VERB,
}
_ROLES = {
    word: Kind(sum(kind for kind, others in _CLOSED.items() if word in others.split()))
    for words in _CLOSED.values()
    for word in words.split()
}


@cache
def _tags() -> dict[str, str]:
    path = Path(str(distribution("textblob").locate_file("textblob/en/en-lexicon.txt")))
    rows = (line.split() for line in path.read_text(encoding="utf-8").splitlines())
    return {row[0]: row[1] for row in rows if len(row) == 2}


@cache
def opinions() -> dict[str, int]:
    """Return the sign of each English word that praises or blames."""
    signs = read_entries("bing_liu").set_index("term").value.to_dict()
    for name, sign in [("no_opinion", 0), ("blaming", -1), ("praising", 1)]:
        signs |= dict.fromkeys(_LISTS[name].split(), sign)
    return signs


@cache
def stop_words(language: str) -> frozenset[str]:
    """Return a language's commonest words, which carry no meaning alone."""
    return frozenset(stopwordsiso.stopwords(language))


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    name = Locale("en").languages.get(language, "").lower()
    return snowballstemmer.stemmer(name).stemWord if name in snowballstemmer.algorithms() else str


def find_language(texts: pd.Series) -> str:
    """Return the code of the language whose stop words are most in evidence in some texts.

    Many different ones count for more than one that is repeated.
    """
    words = texts.str[:500].str.lower().str.findall(r"[^\W\d_]{2,}").explode().value_counts()
    cover = {
        language: (words[words.index.isin(stop_words(language))] ** 0.3).sum()
        for language in ["en", *sorted(stopwordsiso.langs())]
    }
    return max(cover, key=cover.__getitem__)


def _singular(word: str) -> str:
    """Return a noun in the singular.

    >>> [_singular(word) for word in ("dresses", "batteries", "shelves", "apps", "glass")]
    ['dress', 'battery', 'shelf', 'app', 'glass']
    """
    if not word.endswith("s") or word.endswith(("ss", "us", "is")) or _tags().get(word) == "NN":
        return {"men": "man", "women": "woman", "children": "child", "feet": "foot"}.get(word, word)
    forms = [f"{word[:-3]}y"] * word.endswith("ies") + [word[:-1]]
    forms += [word[:-2], f"{word[:-3]}f", f"{word[:-3]}fe"] * word.endswith("es")
    return next((form for form in forms if _tags().get(form) == "NN"), word[:-1])


def _english(word: str) -> tuple[int, str]:
    if word in _EVENTS:
        return Kind.NOUN | Kind.EVENT, _EVENTS[word]
    if _NEGATOR.fullmatch(word):
        return Kind.NEGATOR | (0 if word == "no" else Kind.VERB | Kind.BEFORE_VERB), word
    if _CONTRACTED.fullmatch(word):
        return Kind.PRONOUN | Kind.VERB | Kind.BEFORE_VERB, word
    word = word.removesuffix("'s").replace(" ", "-")
    listed = word in SYNONYMS or word.removesuffix("s") in SYNONYMS
    tag = "NN" if listed else _tags().get(word, "JJ" if _NO_NOUN.fullmatch(word) else "NN")
    if len(word) < 2 or not word.replace("-", "").isalpha() or word in _ROLES:
        return Kind.VERB if Kind.IS in _ROLES.get(word, Kind(0)) else 0, word
    kind = _TAGS.get(tag, Kind(0))
    return kind, _singular(word) if kind & (Kind.NOUN | Kind.NOUNABLE) else word


@lru_cache(200_000)
def describe(word: str, language: str) -> tuple[int, str]:
    """Return the `Kind` of a word in lower case, and the stem that its forms and synonyms share.

    >>> describe("zips", "en") == (Kind.NOUN, "zipper")
    True
    """
    if language == "en":
        kind, stem = _english(word)
        stem = SYNONYMS.get(stem, stem)
        return int(kind | _ROLES.get(word, 0) | Kind.EVENT * (stem in _EVENTS)), stem
    if Kind.BUT in _ROLES.get(word, Kind(0)):
        return int(Kind.BUT), word
    meant = len(word) > 3 and word not in stop_words(language) and not re.search(r"\d", word)
    return int(Kind.NOUN | Kind.EVENT if meant else Kind.VERB), unidecode(_stemmer(language)(word))
