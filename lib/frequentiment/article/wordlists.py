"""The fixed lexicons: the 11 of Table 2 and the 9 lists of section 5.2.3."""

import gzip
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from frequentiment.article.tokeniser import CONTRACTION, tokenise
from frequentiment.errors import InputError
from frequentiment.resources import DATA

_SIGNS = {"positive": 1, "negative": -1, "weakneg": -1}  # MPQA has one such row


def _entries(rows: list[tuple[str, int]]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=["term", "value"])


def _listed(positive: str, negative: str) -> pd.DataFrame:
    return _entries([(w, 1) for w in positive.split()] + [(w, -1) for w in negative.split()])


def _bing_liu(positive: str, negative: str) -> pd.DataFrame:
    return _listed(*(re.sub(r"(?m)^;.*", "", text) for text in (positive, negative)))


def _scored(text: str, separator: str = "\t") -> pd.DataFrame:
    types = {"f0": pa.large_string(), "f1": pa.float64()}
    table = csv.read_csv(
        pa.py_buffer(text.encode()),
        csv.ReadOptions(autogenerate_column_names=True, use_threads=False),
        csv.ParseOptions(delimiter=separator, quote_char=False),
        csv.ConvertOptions(column_types=types, include_columns=list(types), null_values=[]),
    )
    return table.rename_columns(["term", "value"]).to_pandas()


def _signed(text: str, separator: str = "\t") -> pd.DataFrame:
    return _scored(text, separator).assign(value=lambda rows: np.sign(rows.value))


def _mpqa(text: str) -> pd.DataFrame:
    rows = re.findall(r"word1=(\S+).*priorpolarity=(positive|negative|weakneg)", text)
    return _entries([(word, _SIGNS[sign]) for word, sign in rows])


def _msol(text: str) -> pd.DataFrame:
    rows = re.findall(r"(?m)^(.+) (positive|negative)\s*$", text)
    return _entries([(term.replace("_", " "), _SIGNS[sign]) for term, sign in rows])


def _nrc_emotion(text: str) -> pd.DataFrame:
    words = json.loads(text).items()
    return _entries([(word, _SIGNS[tag]) for word, tags in words for tag in tags if tag in _SIGNS])


def _installed(package: str) -> Path:
    """Return a dependency's data folder, without running its code."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    return Path(spec.origin).parent / "data"


@dataclass(frozen=True)
class WordList:
    """Where a lexicon is, and how to read its publisher's layout."""

    label: str
    parse: Callable[..., pd.DataFrame]  #: the files' texts -> rows of term and value
    #: A fixed folder, or the name of one inside the user's lexicon folder.
    folder: Path | str = DATA
    files: tuple[str, ...] = ()  #: how the files' names end


def _words(label: str, positive: str, negative: str) -> WordList:
    return WordList(label, partial(_listed, positive, negative))


_GOOD, _BAD = "good awesome great fantastic wonderful", "bad terrible worst sucks awful dumb"
_GOOD_PLUS, _BAD_PLUS = f"{_GOOD} best love excellent", f"{_BAD} waist boring worse"
_FUTURE, _PAST = "will has must is", "was would had were"

TABLE_2 = {
    "simplest": _words("Simplest", "good", "bad"),
    "simple_list": _words("Simple List", _GOOD, _BAD),
    "simple_list_plus": _words("Simple List Plus", _GOOD_PLUS, _BAD_PLUS),
    "past_future": _words("Past and Future", _FUTURE, _PAST),
    "past_future_plus": _words(
        "Past and Future Plus", f"{_FUTURE} {_GOOD_PLUS}", f"{_PAST} {_BAD_PLUS}"
    ),
    "bing_liu": WordList(
        "Bing Liu", _bing_liu, DATA / "bing_liu", ("positive-words.txt", "negative-words.txt")
    ),
    "afinn_96": WordList("AFINN-96", _signed, _installed("afinn"), ("AFINN-96.txt",)),
    "afinn_111": WordList("AFINN-111", _signed, _installed("afinn"), ("AFINN-111.txt",)),
    "enchanted_learning": WordList(
        "Enchanted Learning", partial(_signed, separator=","), "enchanted", ("learning.com.txt",)
    ),
    "mpqa": WordList("MPQA", _mpqa, "mpqa", (".tff",)),
    "nrc_emotion": WordList("NRC Emotion", _nrc_emotion, _installed("nrclex"), ("nrc_en.json",)),
}
WORD_LISTS = (
    TABLE_2
    | {
        f"{name}_{size}": WordList(f"{label} {size}", _scored, folder, (ending.format(size),))
        for name, label, folder, ending in [
            ("hashtag", "Hashtag", "nrc_hashtag", "{}-pmilexicon.txt"),
            ("sentiment140", "Sentiment140", "sentiment140", "{}-pmilexicon.txt"),
            ("laptops", "Laptops", "nrc_amazon_laptops", "NEGLEX-{}.txt"),
            ("yelp", "Yelp", "nrc_yelp_restaurants", "NEGLEX-{}.txt"),
        ]
        for size in ("unigrams", "bigrams")
    }
    | {"msol": WordList("MSOL", _msol, "msol", ("MSOL-June15-09.txt",))}
)


def _find(folder: Path, ending: str) -> tuple[Path, ZipInfo | None] | None:
    """Find a file by the end of its name: plain, gzipped, or a member of a zip archive."""

    def matches(name: str) -> bool:
        return name.removesuffix(".gz").endswith(ending) and not Path(name).name.startswith(".")

    for path in sorted(folder.rglob("[!.]*")):
        if path.is_dir():
            continue
        if matches(path.name):
            return path, None
        if path.suffix == ".zip":
            try:
                with ZipFile(path) as archive:
                    members = archive.infolist()
            except BadZipFile:
                raise InputError(f"{path} is damaged or incomplete. Download it again.") from None
            if member := next((m for m in members if matches(m.filename)), None):
                return path, member
    return None


def _read(path: Path, member: ZipInfo | None) -> str:
    if member is None:
        name, content = path.name, path.read_bytes()
    else:
        with ZipFile(path) as archive:
            name, content = member.filename, archive.read(member)
    # An entry with a stray byte holds a non-letter, so `tidy` drops it.
    return (gzip.decompress(content) if name.endswith(".gz") else content).decode(errors="replace")


def locate(name: str, lexicons: str | Path | None) -> list[tuple[Path, ZipInfo | None]] | None:
    """Return the files of a lexicon, or None if the user lacks it."""
    source = WORD_LISTS[name]
    folder = source.folder
    if isinstance(folder, str):
        if lexicons is None:
            return None
        folder = Path(lexicons).expanduser() / folder
    found = [place for ending in source.files if (place := _find(folder, ending))]
    return found if len(found) == len(source.files) else None


def read_entries(name: str, lexicons: str | Path | None = None) -> pd.DataFrame:
    """Return a lexicon's rows as published, with the columns `term` and `value`."""
    files = locate(name, lexicons)
    if files is None:
        raise InputError(
            f"The lexicon {name} is not in the lexicon folder. Get it with `frequentiment fetch`."
        )
    try:
        entries = WORD_LISTS[name].parse(*(_read(*place) for place in files))
        if entries.empty:
            raise ValueError("it has no entries")
    except (ValueError, EOFError, OSError, BadZipFile) as error:
        raise InputError(f"{files[0][0]} is not the {name} lexicon: {error}") from None
    return entries


def as_terms(written: pd.Series) -> pd.Series:
    """Clean a lexicon's entries as reviews are cleaned."""
    terms = written.copy()
    odd = ~terms.str.fullmatch("[a-z]+( [a-z]+)*") | terms.str.contains(CONTRACTION.pattern)
    cleaned = tokenise(terms[odd]).to_arrow().cast(pa.large_list(pa.large_list(pa.string())))
    terms[odd] = [" ".join(chain(*sentences)) for sentences in cleaned.to_pylist()]
    return terms


def one_value_each(entries: pd.DataFrame, terms: pd.Series) -> pd.Series:
    """Return a value for each distinct term, given the term that each entry became.

    When several become one term, those that cleaning left unchanged win, and the distinct
    values that remain are averaged: both signs make 0.
    """
    rows = entries.assign(unchanged=terms == entries.term, term=terms)[terms != ""]
    several = rows.term.duplicated(keep=False)
    alone, rows = rows[~several].set_index("term").value.astype(float), rows[several]
    rows = rows[rows.unchanged == rows.groupby("term", sort=False).unchanged.transform("max")]
    return pd.concat([alone, rows.drop_duplicates().groupby("term", sort=False).value.mean()])


def tidy(entries: pd.DataFrame) -> pd.Series:
    """Return one value for each cleaned term of one of the article's lists.

    Entries with anything but letters, spaces, hyphens and apostrophes go first, so that
    ``a+`` cannot become *a*.
    """
    entries = entries[entries.term.str.fullmatch(r"[\p{L} '’-]+")]
    return one_value_each(entries, as_terms(entries.term))
