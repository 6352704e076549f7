"""Cutting reviews into clauses, and finding the nouns in each."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from frequentiment.summary.words import BEFORE_NOUN, NAMING, TWO_WORDS, Kind, describe, opinions
from frequentiment.text.arrays import as_arrow
from frequentiment.text.contacts import mask_contacts
from frequentiment.text.markup import strip_html

# Private characters mark an added space and a line's end, until the words are joined again.
_GLUE, _BREAK = "\ue000", "\ue001"
_EDGES = r"^.*\[e-mail\].*|^[^\pL\pN&]+|[^\pL\pM\pN&]+$"
_FULL_STOP = rf"[.!?;…。！？؟।{_BREAK}\p{{So}}][^\pL\pN]*$|^[-–—]+$"
_CONTENT = ("happy", "pleased", "impressed", "satisfied", "delighted", "thrilled", "love")
_EXCESS = ("too", "bit", "slightly", "overly", "runs", "ran")
_WISHES = ("could", "should", "wish", "needs", "expected", "hardly", "barely", "without")
_NEEDED = ("work", "works", "working", "like", "fit", "load", "open")  # judge only if denied
_SCOPE = 4  # words that a denial reaches
_COMMA = r"[,:)，،][^\pL\pN]*$"


class Clauses(NamedTuple):
    """Some reviews, cut up."""

    #: Each one's `review` and `sentence`, by position, its `text`, and its words' `opinion`.
    clauses: pd.DataFrame
    #: Each one's `clause` and `word`; any word `before` it that may be part of its name, and
    #: whether that is a noun (`compound`); whether it follows `this`, has a `capital`, is only
    #: the `setting`, or is `direct`ly spoken of: it is an event, or beside an adjective or verb.
    #: Outside English, whether it stands `alone` after an article or a preposition.
    nouns: pd.DataFrame
    words: pd.Index  #: in lower case; `nouns` gives each word by its position here


def tidy(texts: pd.Series) -> pd.Series:
    """Return texts as they may be quoted: without markup, e-mail addresses or telephone numbers."""
    texts = texts.str.replace(r"(?:<br ?/?>|\n)\s*", "\n", regex=True)
    texts = texts.str.replace(r"[\pZ\t]{2,}", " ", regex=True)
    marked = texts.str.contains(r"[<@＠]|&#?\w+;|(?:[0-9][^0-9a-zA-Z]{0,3}){7}|[^\P{Nd}0-9]")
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
    earlier = np.cumsum(states) - states.astype(int)
    earlier -= np.maximum.accumulate(np.where(certain[pieces], earlier, 0))
    return pieces[certain[pieces] | (states & (earlier > 0))]


def _split(texts: pd.Series) -> pa.LargeListArray:
    """Split texts into words, each with its punctuation."""
    texts = texts.str.replace(r"([.,!?;])(\pL\pL|I )", rf"\1{_GLUE} \2", regex=True)
    texts = texts.str.replace("\n", f"{_BREAK} ")
    return pc.utf8_split_whitespace(as_arrow(pa.array(texts)))


class _Tokens:
    """All the words of some texts, in one row, with an array for each thing known of them."""

    def __init__(self, texts: pd.Series, language: str) -> None:
        lists, self.english = _split(texts), language == "en"
        self.written, self.firsts = lists.flatten(), lists.offsets.to_numpy()[:-1]
        encoded = self.written.dictionary_encode()
        codes, forms = encoded.indices.to_numpy(), pd.Series(encoded.dictionary, dtype="str")
        self.sentence = _before(forms.str.contains(_FULL_STOP).to_numpy()[codes])  # starts one
        self.sentence[self.firsts] = True
        self.comma = _before(forms.str.contains(_COMMA).to_numpy()[codes])
        self.joined = ~(self.sentence | self.comma)  # to the word before
        self.capital = forms.str.istitle().to_numpy()[codes] & ~self.sentence & self.english

        bare = forms.str.lower().str.replace("’", "'").str.replace(_EDGES, "", regex=True)
        spellings, self.words = bare.factorize()
        self.word = spellings.astype(np.int32)[codes]
        self._tie()
        self.marked = self.follows(self.among(*BEFORE_NOUN.get(language, "").split()))
        kinds = [describe(word, language)[0] for word in self.words.tolist()]
        self.kinds = np.array(kinds, np.int16)[self.word]
        self.event, self.noun = self.has(Kind.EVENT), self._in_place_of_nouns()
        self.kinds = np.where(self.noun, np.int16(Kind.NOUN), self.kinds)

    def has(self, kind: Kind) -> np.ndarray:
        return self.kinds & kind.value > 0

    def among(self, *words: str) -> np.ndarray:
        return self.words.isin(words)[self.word]

    def follows(self, marked: np.ndarray) -> np.ndarray:
        return self.joined & _before(marked)

    def _tie(self) -> None:
        """Make one noun of two words such as "log in". An article takes the first one's place."""
        at = np.flatnonzero(self.follows(self.among(*(it.split()[0] for it in TWO_WORDS))))
        pairs = self.words[self.word[at - 1]] + " " + self.words[self.word[at]]
        tied = pairs.str.removesuffix("s").isin(TWO_WORDS)
        self.words = self.words.append([pairs[tied], pd.Index(["the"])]).unique()
        self.word[at[tied]] = self.words.get_indexer(pairs[tied])
        self.word[at[tied] - 1] = self.words.get_loc("the")

    def _in_place_of_nouns(self) -> np.ndarray:
        """Tell nouns from verbs by their neighbours: "the update", but "to ship"."""
        has, follows = self.has, self.follows
        article = follows(has(Kind.ARTICLE))
        article |= follows(has(Kind.ADJECTIVE) & (article | ~self.joined))
        noun = has(Kind.NOUN) & ~follows(has(Kind.BEFORE_VERB)) | has(Kind.EVENT)
        noun &= ~(self.among("wait") & follows(has(Kind.NEGATOR)))  # "I can't wait"
        placed = article & ~_after(noun & self.joined) | ~self.joined & _after(has(Kind.IS))
        return noun | has(Kind.NOUNABLE) & placed

    def opinions(self, starts: np.ndarray) -> np.ndarray:
        """Return the sign of each clause's opinion words. One that only denies gets -0.5."""
        signs = np.array([opinions().get(it, 0) for it in self.words.tolist()], np.int8)[self.word]
        signs[self.follows(self.among(*_EXCESS)) & self.has(Kind.ADJECTIVE)] = -1
        denied = self.has(Kind.NEGATOR) | self.among(*_WISHES)
        denies, reached = np.logical_or.reduceat(denied, starts), ~self.has(Kind.BUT | Kind.AND)
        for _ in range(_SCOPE):
            denied |= self.follows(denied) & reached
        signs[denied & self.among(*_NEEDED)] = 1
        sums = np.add.reduceat(np.where(denied, -signs, signs), starts, dtype=np.int32)
        return np.where(sums, np.sign(sums), -0.5 * denies) * self.english

    def nouns(self, starts: np.ndarray) -> pd.DataFrame:
        """Return the table of nouns, without those of similes such as "like a sack"."""
        has, among = self.has, self.among
        leads = ~has(Kind.ARTICLE | Kind.ADJECTIVE | Kind.NOUN | Kind.AND)
        leads[starts] = True
        lead = np.maximum.accumulate(np.where(leads, np.arange(len(leads)), 0))  # of a noun phrase
        at = np.flatnonzero(self.noun & ~(among("like") & _after(among("a", "an")))[lead])
        compound = self.follows(self.noun)[at] & self.english
        described = self.follows(has(Kind.ADJECTIVE))[at]
        acts = _after(has(Kind.VERB) & self.joined)[at]
        owns = among("of")[lead[at]]  # in "the lid of the kettle broke", the verb is the lid's
        setting = (has(Kind.SETTING) & ~_before(among(*_CONTENT)))[lead[at]] & ~described
        setting |= _after(among("my"))[lead[at]]  # "it helps my mood"
        return pd.DataFrame(
            {
                "clause": np.searchsorted(starts, at, "right").astype(np.int32) - 1,
                "word": self.word[at],
                "before": np.where(
                    compound | self.follows(among(*NAMING))[at], self.word[at - 1], -1
                ),
                "compound": compound,
                "this": self.follows(among("this", "these"))[at],
                "capital": self.capital[at],
                "alone": (self.marked & ~_after(self.noun & self.joined))[at],
                "direct": described | acts & ~owns | self.event[at],
                "setting": setting & ~acts,
            }
        )


def cut(texts: pd.Series, language: str) -> Clauses:
    """Cut tidy texts, of which none is empty, into clauses."""
    tokens = _Tokens(texts, language)
    contrast = tokens.has(Kind.BUT) & _after(tokens.joined)  # not "The wine, however, was good."
    starts = _clause_starts(
        tokens.kinds, tokens.sentence | contrast, tokens.comma | tokens.has(Kind.AND)
    )
    grouped = pa.LargeListArray.from_arrays(np.append(starts, len(tokens.word)), tokens.written)
    text = pd.Series(pc.binary_join(grouped, pa.scalar(" ", tokens.written.type)), dtype="str")
    clauses = {
        "review": np.searchsorted(tokens.firsts, starts, "right") - 1,
        "sentence": tokens.sentence[starts].cumsum(),
        "text": text.str.replace(f"{_GLUE} ?|{_BREAK}", "", regex=True),
        "opinion": tokens.opinions(starts),
    }
    return Clauses(pd.DataFrame(clauses), tokens.nouns(starts), tokens.words)


def join(parts: Iterable[Clauses]) -> Clauses:
    """Join the clauses of several batches of reviews."""
    words, clauses, nouns = pd.Index([], dtype="str"), list[pd.DataFrame](), []
    for some, found, own in parts:
        words = words.append(own).unique()
        moved = np.append(words.get_indexer(own), -1).astype(np.int32)  # -1, no word, stays so
        places = {"word": moved[found.word], "before": moved[found.before]}
        nouns.append(found.assign(clause=found.clause + sum(map(len, clauses)), **places))
        clauses.append(some)
    return Clauses(
        pd.concat(clauses, ignore_index=True), pd.concat(nouns, ignore_index=True), words
    )
