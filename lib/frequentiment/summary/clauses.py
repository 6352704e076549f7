"""Cutting reviews into clauses, and finding the nouns in each."""

import re
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from frequentiment.summary.words import NAMING, TWO_WORDS, Kind, describe
from frequentiment.text.contacts import mask_contacts
from frequentiment.text.markup import strip_html

# Private characters mark an added space, a line's end and a space inside a noun, until the words
# are joined again.
_GLUE, _BREAK, _TIE = "\ue000", "\ue001", "\ue002"
_TWO_WORDS = re.compile(rf"(?i)\b(?:{TWO_WORDS})s?\b")
_EDGES = r"^.*\[e-mail\].*|^[^\pL\pN&]+|[^\pL\pM\pN&]+$"
_FULL_STOP = rf"[.!?;…。！？؟।{_BREAK}]\PL*$|^[-–—]+$|\p{{So}}\PL*$"
_CONTENT = ("happy", "pleased", "impressed", "satisfied", "delighted", "thrilled", "love")
_COMMA = r"[,:)，،]\PL*$"


class Clauses(NamedTuple):
    """Some reviews, cut up."""

    clauses: pd.DataFrame  #: each one's `review` and `sentence`, by position, and its `text`
    #: Each one's `clause` and `word`; any word `before` it that may be part of its name, and whether that is a
    #: noun (`compound`); whether it follows `this`, has a `capital`, is only the `setting`, or is
    #: described `direct`ly, by an adjective or a verb beside it.
    nouns: pd.DataFrame
    words: pd.Index  #: in lower case; `nouns` gives each word by its position here


def tidy(texts: pd.Series) -> pd.Series:
    """Return texts as they may be quoted: without markup, e-mail addresses or telephone numbers."""
    texts = texts.str.replace(r"(?:<br ?/?>|\n)[\s\pZ]*", "\n", regex=True)
    texts = texts.str.replace(r"[\pZ\t]{2,}", " ", regex=True)
    marked = texts.str.contains(r"[<@＠]|&#?\w+;|(?:\p{Nd}\PL{0,3}){7}")
    cleaned = texts[marked].map(lambda text: mask_contacts(strip_html(text)))
    return texts.mask(marked, cleaned).str.strip()


def _before(values: np.ndarray) -> np.ndarray:
    return np.roll(values, 1)


def _after(values: np.ndarray) -> np.ndarray:
    return np.roll(values, -1)


def _clause_starts(kinds: np.ndarray, certain: np.ndarray, possible: np.ndarray) -> np.ndarray:
    """Cut at a comma or an "and" only between two statements, each a thing and a word on it.

    So "the food and the wine were good" is one clause, and "good food and rude staff" is two.
    """
    pieces = np.flatnonzero(certain | possible)
    held = np.bitwise_or.reduceat(kinds, pieces)
    states = (held & (Kind.NOUN | Kind.PRONOUN) > 0) & (held & (Kind.VERB | Kind.ADJECTIVE) > 0)
    earlier = np.cumsum(states) - states
    earlier -= np.maximum.accumulate(np.where(certain[pieces], earlier, 0))
    return pieces[certain[pieces] | (states & (earlier > 0))]


def _split(texts: pd.Series) -> pa.LargeListArray:
    """Split texts into words, each with its punctuation."""
    texts = texts.str.replace(r"([.,!?;])(\pL\pL|I )", rf"\1{_GLUE} \2", regex=True)
    texts = texts.str.replace(r"\s*\n\s*", f"{_BREAK} ", regex=True)
    tied = texts.str.contains(_TWO_WORDS.pattern)
    texts[tied] = texts[tied].map(partial(_TWO_WORDS.sub, lambda it: it[0].replace(" ", _TIE)))
    return pc.utf8_split_whitespace(pa.chunked_array(pa.array(texts)).combine_chunks())


def cut(texts: pd.Series, language: str) -> Clauses:
    """Cut texts, of which none is blank, into clauses."""
    lists = _split(texts)
    tokens, firsts = lists.flatten(), lists.offsets.to_numpy()[:-1]
    encoded = tokens.dictionary_encode()
    codes, written = encoded.indices.to_numpy(), pd.Series(encoded.dictionary, dtype="str")
    sentence = _before(written.str.contains(_FULL_STOP).to_numpy()[codes])
    sentence[firsts] = True
    comma = _before(written.str.contains(_COMMA).to_numpy()[codes])
    joined = ~(sentence | comma)  # to the word before

    bare = written.str.lower().str.replace("’", "'").str.replace(_EDGES, "", regex=True)
    spellings, words = bare.str.replace(_TIE, " ").factorize()
    word = spellings.astype(np.int32)[codes]
    kinds = np.array([describe(each, language)[0] for each in words.tolist()], np.int16)[word]

    def has(kind: Kind) -> np.ndarray:
        return kinds & kind.value > 0

    def among(*some: str) -> np.ndarray:
        return words.isin(some)[word]

    article = joined & _before(has(Kind.ARTICLE))
    article |= joined & _before(article & has(Kind.ADJECTIVE))
    noun = has(Kind.NOUN) & ~(joined & _before(has(Kind.BEFORE_VERB))) | has(Kind.EVENT)
    placed = article & ~_after(noun & joined) | sentence & _after(has(Kind.IS))
    noun |= has(Kind.NOUNABLE) & placed
    kinds[noun] = Kind.NOUN

    aside = _after(sentence | comma)  # "The wine, however, was good."
    starts = _clause_starts(kinds, sentence | has(Kind.BUT) & ~aside, comma | has(Kind.AND))
    grouped = pa.LargeListArray.from_arrays(np.append(starts, len(tokens)), tokens)
    text = pd.Series(pc.binary_join(grouped, pa.scalar(" ", tokens.type)), dtype="str")
    text = text.str.replace(f"{_GLUE} ?|{_BREAK}", "", regex=True).str.replace(_TIE, " ")
    review = np.searchsorted(firsts, starts, "right") - 1
    clauses = pd.DataFrame({"review": review, "sentence": sentence[starts].cumsum(), "text": text})

    leads = ~has(Kind.ARTICLE | Kind.ADJECTIVE | Kind.NOUN | Kind.AND)
    leads[starts] = True
    lead = np.maximum.accumulate(np.where(leads, np.arange(len(word)), 0))  # of each noun phrase
    at = np.flatnonzero(noun & ~(among("like") & _after(among("a", "an")))[lead])  # no similes
    modified = joined[at] & has(Kind.NOUN | Kind.ADJECTIVE)[at - 1] & (language == "en")
    described, acts = modified & ~noun[at - 1], _after(has(Kind.VERB) & joined)[at]
    setting = (has(Kind.SETTING) & ~_before(among(*_CONTENT)))[lead[at]] & ~described
    setting |= _after(among("my"))[lead[at]]  # "it helps my mood"
    nouns = {
        "clause": np.searchsorted(starts, at, "right").astype(np.int32) - 1,
        "word": word[at],
        "before": np.where(modified & (noun | among(*NAMING))[at - 1], word[at - 1], -1),
        "compound": modified & noun[at - 1],
        "this": among("this", "these")[at - 1],
        "capital": written.str.istitle().to_numpy()[codes[at]] & ~sentence[at] & (language == "en"),
        "direct": described | acts,
        "setting": setting & ~acts,
    }
    return Clauses(clauses, pd.DataFrame(nouns), words)


def join(parts: list[Clauses]) -> Clauses:
    """Join the clauses of several batches of reviews."""
    words = pd.Index(pd.concat([part.words.to_series() for part in parts]).unique())
    nouns, done = [], 0
    for clauses, found, own in parts:
        moved = np.append(words.get_indexer(own), -1).astype(np.int32)  # -1, no word, stays so
        places = {"word": moved[found.word], "before": moved[found.before]}
        nouns.append(found.assign(clause=found.clause + done, **places))
        done += len(clauses)
    clauses = pd.concat([part.clauses for part in parts], ignore_index=True)
    return Clauses(clauses, pd.concat(nouns, ignore_index=True), words)
