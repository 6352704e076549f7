"""Reading text as people type it: markup, links, stretched words and decorated letters."""

import re
from functools import cache
from pathlib import Path
from unicodedata import is_normalized, normalize

from frequentiment.text.contacts import EMAIL
from frequentiment.text.markup import strip_html

#: Common English words with a double letter. `scripts/pretrain.py` writes the list.
DOUBLED = Path(__file__).with_name("doubled.txt")

_INVISIBLE = re.compile("[\u00ad\u034f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
# Full-width, bold, italic, script, circled and squared letters, and the punctuation among them.
_DECORATED = re.compile("[！-～\U0001d400-\U0001d7ffⒶ-ⓩ\U0001f130-\U0001f149ℂℊ-ℓℕℙ-ℝℤℨℬ-ℱℳℴ]+")
_HEAP_OF_MARKS = re.compile(r"[^\w\x00-\x7f]{100}")  # sorting accents takes quadratic time
_UNFOLDED = re.compile("[\u0600-\U0010ffffßİŉǰΐΰև]+")  # the tokeniser folds all other letters
_LINK = re.compile(
    r"\(?(?:https?://|ftp://|\bwww\."
    r"|(?<![\w.-])[\w-]++(?:\.[\w-]++)*\.(?:(?:com|org|net|gov|co\.uk)\b(?!['\w-])|[a-z]{2,3}(?=/[\w-])))"
    r"(?:[!-~]*[\w/=)])?",
    re.ASCII | re.IGNORECASE,
)
_MAYBE_LINK = re.compile(r"\.(?:com|org|net|gov|co\.|[a-z]{2,3}/|(?<=www\.))", re.IGNORECASE)
_HASHTAG = re.compile(r"#\w+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_RUN = re.compile(r"([^\W\d_])\1\1+", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]{3,}")
_MOST_RUNS = 6  # in one word; each doubles the spellings to try


@cache
def _doubled_words() -> frozenset[str]:
    return frozenset(DOUBLED.read_text(encoding="utf-8").split())


def _unstretch(match: re.Match[str]) -> str:
    """Cut each run of a letter to two if that gives a known word, and otherwise to one."""
    parts = _RUN.split(match[0])  # the letters of the runs are at the odd places
    if len(parts) == 1 or len("".join(parts)) == 1:  # AAA, iii and zzz stay
        return match[0]
    spellings = [parts[0]]
    for letter, rest in zip(parts[1::2], parts[2::2], strict=True):
        lengths = (2, 1) if len(parts) <= 2 * _MOST_RUNS else (1,)
        spellings = [word + letter * length + rest for word in spellings for length in lengths]
    return next((word for word in spellings if word.lower() in _doubled_words()), spellings[-1])


def _undecorate(match: re.Match[str]) -> str:
    plain = normalize("NFKC", match[0])
    return plain if any(map(str.isalnum, plain)) else match[0]


def plain_letters(text: str) -> str:
    """Give each letter outside ASCII one spelling, but for the case that the tokeniser folds."""
    if text.isascii():
        return text
    if not is_normalized("NFC", text):
        text = normalize("NFC", _HEAP_OF_MARKS.sub(r"\g<0> ", text))
    return _UNFOLDED.sub(lambda run: run[0].casefold(), text)


def clean(text: str) -> str:
    """Drop what carries no opinion, and spell words plainly.

    >>> clean("Sooo goood!<br>#NeverAgain 𝐛𝐚𝐝 http://example.com/broken")
    'So good! #Never Again bad  '
    """
    if "<" in text or "&" in text:
        text = strip_html(text.replace("<br />", " "))
    if not text.isascii():
        text = plain_letters(_DECORATED.sub(_undecorate, _INVISIBLE.sub("", text)))
    if "@" in text:
        text = EMAIL.sub(" ", text)
    if "://" in text or ("." in text and _MAYBE_LINK.search(text)):
        text = _LINK.sub(" ", text)
    if "#" in text:
        text = _HASHTAG.sub(lambda tag: _HUMP.sub(" ", tag[0]), text)
    return _unstretch_all(text) if _RUN.search(text) else text


def _unstretch_all(text: str) -> str:
    pieces: list[str] = []
    done = 0
    while run := _RUN.search(text, done):
        start = run.start()
        while start > done and text[start - 1].isalpha():
            start -= 1
        word = _WORD.search(text, start) or run
        pieces += text[done : word.start()], _unstretch(word)
        done = word.end()
    return "".join([*pieces, text[done:]])
