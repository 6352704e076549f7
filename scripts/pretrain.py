"""Train the ready-made lexicon that ships with the package.

    python scripts/pretrain.py DATA

DATA holds amazon/*.parquet and services/*.parquet (text, stars), and
labelled/tweets_train.parquet (text, label). The same files give the same bytes.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from seeds import AILMENTS, EVERYDAY, FACTUAL, GRAMMAR_WORDS, seed_polarities

from frequentiment.labels import as_stars, polarity
from frequentiment.learned import cleaning
from frequentiment.learned.calibration import calibrate
from frequentiment.learned.corpus import Corpus
from frequentiment.learned.descent import row_sums
from frequentiment.learned.grammar import GRAMMAR, IDENTITY, NEGATION
from frequentiment.learned.lexicon import MAX_TERMS, Lexicon, short_hashes
from frequentiment.learned.storage import PRETRAINED, write_lexicon
from frequentiment.learned.terms import NEGATED, unmarked
from frequentiment.learned.texts import as_batch
from frequentiment.learned.tokeniser import END, START
from frequentiment.learned.trainer import Recipe, Trainer, balancing_weights, largest
from frequentiment.text.copies import fingerprints

NOTICE = (
    "Built on reviews that are for research use: of Amazon's products (McAuley, He, Ni, Hou and "
    "colleagues; Wang and colleagues; Amazon), hotels (Wang, Lu and Zhai), apps and restaurants. "
    "Also on SemEval's tweets (Rosenthal, Farra and Nakov; CC BY 3.0), VADER's word list (Hutto "
    "and Gilbert; MIT), Hu and Liu's (CC BY 4.0) and the Emoji Sentiment Ranking (Kralj Novak and "
    "colleagues; CC BY-SA 4.0). For any other use, fit a lexicon on your own reviews with no prior."
)
RULES = NEGATION + GRAMMAR + IDENTITY

# These settings were chosen on training rows and whole domains that were held out.
SIZE_POWER = 0.75  #: a domain counts as this power of its number of reviews,
EMPHASIS = {"tweets": 1.2, "apps": 0.4, "hotels": 0.4, "restaurants": 0.5}  #: times this
DOMAINS = 3  #: a term that no list holds must occur in this many
CAPITALISED, CAPITALISED_IF_LISTED = 0.35, 0.6  #: a word so often in capitals is a name
SEED_WEIGHT, DAMPING = 1.3, 0.7  #: a listed word's first weight, and its negation's share
CONFIRMED = 0.05  #: how far the reviews that hold a listed word must lean its way
BELIEF, EARNED = 150, 0.35  #: the reviews that a list is worth, and the polarity to earn
NARROWNESS = 0.4  #: how much slower a term learns if few domains use it
FLOOR, GAP = 2.2, 2.5  #: a listed word's least polarity, and its lead over its mixed weight
HEDGED = 3.0  #: how much less mixed "could be better" is than the stars of its reviews say
OUTWEIGH, FAINT = 1.4, 0.65  #: times `FLOOR`, for "no problems" and for "not dreadful"
RELIEF, RELIEF_AFTER_NO = 0.45, 0.1  #: how far its reviews lean to praise, if it is
UNMET, UNMET_EVER = 0.45, 0.35  #: how far they lean to blame, if "not X" or "never X" complains
STRONG_WORD, STRONG_PHRASE = 1.3, 0.85  #: the polarity that an unlisted opinion term needs alone,
TELLING, LEAN = 0.2, 0.1  #: and how far short texts, and all texts, must lean its way
BREVITY, USUAL_FACTOR = 1.2, 0.13  #: how much less a short opinion is taken to be mixed
EPOCHS, RATE, ROUNDS, RATE_IN_ROUNDS = 8, 5.0, 3, 0.3
HELD_OUT = 24  #: one review in this many calibrates, and is not learned from
PRODUCTS = 3  #: in calibration, Amazon's domains count as this many sources

_ENGLISH = r"(?i)\b(?:the|and|it|this|is|was|not|very|you|but|with|for|my|to|of|i|in|on|at|that)\b"
_FOREIGN = r"(?i)(?:^| )(?:que|muy|para|pero|una|muito|não|und|nicht|les|pas|hai|nahi|yang)(?: |$)"
_VERDICT = r"(?:\[start\] )?(?:is|was|are|were|not) \w+(?: \[end\])?"  # "was clean"
_NO_NAMES = {"i", "a", "ok", "star", "stars", "five", "tv"}
_TURNING = {"not", "no", "never", "nothing", "nobody", "without"}


def read_sources(folder: Path) -> pd.DataFrame:
    """Return the distinct English texts, with their stars, domain, source and fingerprint."""
    tweets = pd.read_parquet(folder / "labelled" / "tweets_train.parquet")
    parts = [
        pd.read_parquet(file, columns=["text", "stars"]).assign(
            domain=file.stem, source=file.stem if kind == "services" else kind
        )
        for kind in ("amazon", "services")
        for file in sorted((folder / kind).glob("*.parquet"))
    ]
    tweets = tweets.assign(stars=as_stars(tweets.label), domain="tweets", source="tweets")
    reviews = pd.concat([*parts, tweets.drop(columns="label")], ignore_index=True).dropna()
    reviews["fingerprint"] = fingerprints(reviews.text)
    reviews["text"] = reviews.text.str.replace(r"\bhttp(?: |$)", "", regex=True)  # was a link
    short = reviews.text.str.len() < 60
    opening = reviews.text.str[:300]
    english = (short | opening.str.contains(_ENGLISH)) & ~opening.str.contains(_FOREIGN)
    return reviews[english].drop_duplicates("fingerprint", ignore_index=True)


def count_cases(texts: pd.Series) -> pd.DataFrame:
    """Count how often each word inside a sentence is in `lower` case, and how often at `all`."""
    counts: Counter[str] = Counter()
    for text in texts[::3]:
        counts.update(re.findall(r"(?<=[a-z,] )[A-Za-z]+", text))
    every = pd.Series(counts)
    table = pd.DataFrame({"lower": every * every.index.str.islower(), "all": every})
    return table.groupby(table.index.str.lower()).sum()


def doubled_words(cases: pd.DataFrame, seeds: pd.Series) -> list[str]:
    """Return the words with a double letter, but for stretched ones such as "soo"."""
    uses = cases["all"].to_dict()
    common = {
        word
        for word, count in uses.items()
        if count >= max(8, 0.02 * uses.get(re.sub(r"(.)\1", r"\1", word), 0))
    }
    words = common | set(filter(str.isalpha, seeds.index))
    return sorted(w for w in words if re.search(r"([a-z])\1", w) and not re.search(r"(.)\1\1", w))


class Pretrainer:
    """One corpus of all sources, and what is known of its terms."""

    def __init__(self, reviews: pd.DataFrame, seeds: pd.Series, cases: pd.DataFrame) -> None:
        words = seeds[seeds.index.str.fullmatch("[a-z]+|.* (?:up|down|off|apart|late|cold)")]
        # A negated complaint is fainter than negated praise.
        negated = -DAMPING * words.where(words > 0, 0.6 * words)
        listed = pd.concat([seeds, negated.add_prefix(f"{NEGATED} ")])
        self.corpus = Corpus(
            pa.array(reviews.text),
            reviews.fingerprint.to_numpy(),
            RULES,
            as_lexicon(listed.index),
            1,
        )
        self.terms = describe(self.corpus.spell(np.arange(self.corpus.width)), listed, cases)
        self.reviews = reviews.drop(columns="text")
        self.stars = reviews.stars.to_numpy(np.int8)

    def _balance(self, rows: np.ndarray) -> np.ndarray:
        """Weigh some rows so that each domain's classes count equally. Others get almost none."""
        balance = np.full(len(self.stars), 1e-12)
        for domain, part in self.reviews.iloc[rows].groupby("domain"):
            share = EMPHASIS.get(str(domain), 1) * len(part) ** (SIZE_POWER - 1)
            balance[part.index] = share * balancing_weights(
                self.stars[part.index], np.ones(len(part))
            )
        return balance / balance[rows].mean()

    def _leaning(
        self, rows: np.ndarray, balance: np.ndarray, values: list[float], expected: np.ndarray
    ) -> np.ndarray:
        """Return the mean value of the stars of the rows that hold each term, or what is
        `expected` if they are few. Short texts count most: there, a term is likely the cause."""
        brevity = np.minimum(1, 10 * self.corpus.factors**2) ** 1.5
        counts = self.corpus.count(rows, self.stars - 1, brevity * balance, 5)
        return ((counts * values).sum(axis=1) + 1.5 * expected) / (counts.sum(axis=1) + 1.5)

    def _support(self, rows: np.ndarray, balance: np.ndarray, unaided: np.ndarray) -> np.ndarray:
        """Return how far the reviews bear out each listed word and its negation, from 0 to 1.

        A rare word is believed. A common one must have earned a polarity `unaided` by the lists,
        which "like" and "right" do not.
        """
        terms, seed = self.terms, self.terms.seed.to_numpy()
        praise = self._leaning(rows, balance, [-1, -0.8, 0, 0.8, 1], 0.6 * seed)
        fault = self._leaning(rows, balance, [1, 1, 1, 0, -4], -0.6 * seed)  # rare at 5 stars
        leaning = np.where(seed > 0, praise, np.maximum(fault, -praise))
        uses = self.corpus.count(rows, np.zeros(len(balance), np.int8))[:, 0]
        mixed = np.where(seed < 0, 0.5, -0.3) * np.maximum(unaided[:, 1], 0)  # a fault, or faint
        shown = np.sign(seed) * unaided[:, 0] + mixed
        earned = shown + np.maximum(leaning - 0.2, 0) + BELIEF / (uses + BELIEF)
        earned[terms.term.isin(EVERYDAY.index)] = 1
        support = (
            np.clip(earned, 0.7, 1) * (leaning >= CONFIRMED) * (earned >= EARNED) * ~terms.named
        )
        words = (seed != 0) & ~terms.negated.to_numpy()
        by_word = pd.DataFrame({"support": np.asarray(support), "uses": uses}, terms.body)[words]
        found = by_word.reindex(terms.body, fill_value=0)
        # There is no room for the negations of the rarest words.
        needed = ~terms.negated.to_numpy() | (found.uses.to_numpy() >= np.where(seed < 0, 1, 8))
        return found.support.to_numpy() * (seed != 0) * needed

    def _spread(self, rows: np.ndarray, balance: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return whether each term is in domains enough, and their effective number."""
        domains, names = pd.factorize(self.reviews.domain)
        counts = self.corpus.count(rows, domains.astype(np.int8), None, len(names))
        enough = ((counts >= 1).sum(axis=1) >= DOMAINS) & ((counts >= 2).sum(axis=1) >= DOMAINS - 1)
        shares = self.corpus.count(rows, domains.astype(np.int8), balance, len(names)) + 1e-9
        return enough, shares.sum(axis=1) ** 2 / (shares**2).sum(axis=1)

    def fit(self, rows: np.ndarray) -> pd.DataFrame:
        """Return each term's two weights, its frequency and whether it carries an opinion."""
        corpus, terms, balance = self.corpus, self.terms, self._balance(rows)
        sources = pd.factorize(self.reviews.source)[0].astype(np.int8)
        trainer = Trainer(corpus, self.stars, balance, None, Recipe(MAX_TERMS), sources)
        counts = corpus.count(rows, trainer.classes, balance, 3)
        enough, spread = self._spread(rows, balance)
        allowed = (corpus.learnable & ~terms.named & (enough | terms.emoji)).to_numpy()
        steps = trainer.step_sizes(counts) * ((np.minimum(spread, 5) / 4) ** NARROWNESS)[:, None]
        sign, rate = np.sign(terms.seed.to_numpy()), RATE * len(rows) ** -0.2
        biases = trainer.first_biases()

        def learned(start: np.ndarray, moving: np.ndarray, epochs: int) -> np.ndarray:
            table = np.column_stack([start, 0 * start, steps * moving[:, None]]).astype(np.float32)
            trainer.descend(rows, table, biases, epochs, rate)
            return table

        support = self._support(rows, balance, learned(0 * sign, allowed, EPOCHS // 2))
        # "no problems" is praise, but "not dreadful" only denies a fault.
        lean = (counts[:, 2] - counts[:, 0]) / (counts.sum(axis=1) + 6)
        denies = terms.negated.to_numpy() & (sign > 0)
        after_no = pd.Series(lean, terms.term).reindex("no " + terms.body).to_numpy()
        faint = denies & (lean < RELIEF) & ~(after_no >= RELIEF_AFTER_NO)
        start = SEED_WEIGHT * sign * terms.seed.abs().to_numpy() ** 0.5 * support
        table, listed = learned(start, allowed | (support > 0), EPOCHS), (support > 0) & ~faint

        # "never arrived" and "no response" state a fact that is nearly always a complaint.
        bar = np.where(terms.term.str.match("never |nobody "), -UNMET_EVER, -UNMET)
        unmet = allowed & terms.denial.to_numpy() & (lean <= bar) & (spread >= 2)

        # Keep all those, the commonest words, and the terms that move scores most.
        frequency = counts.sum(axis=1) / len(rows)
        effect = (table[:, :2] ** 2).sum(axis=1) * (frequency + 1e-9) ** 0.9
        effect[listed | unmet | (allowed & terms.word & (frequency > 1e-4))] = np.inf
        effect[faint & (support > 0) & (corpus.holders >= 3)] = np.inf
        kept = largest(effect, MAX_TERMS)
        table *= kept[:, None]

        # Hold each listed word strong enough to decide a sentence, while the rest adapt.
        held = kept & (support > 0)
        table[held & (frequency > 3e-4), 2:] *= 0.15
        floor = (FLOOR * support * np.select([faint, denies], [FAINT, OUTWEIGH], 1))[held]
        gap = (GAP * support * ~faint)[held]
        for turn in range(ROUNDS + 1):
            if turn:
                trainer.descend(
                    rows, table, biases, 1, rate * (1 - (turn - 1) / ROUNDS) * RATE_IN_ROUNDS, turn
                )
            size = np.maximum(sign[held] * table[held, 0], floor)
            table[held, 0] = sign[held] * size
            table[held, 1] = np.minimum(table[held, 1], size - gap)
            table[terms.verdict, 1] = np.minimum(table[terms.verdict, 1], 0)

        fitted = pd.DataFrame(table[:, :2].astype(float), columns=["polarity", "mixed"])
        fitted = fitted.assign(frequency=frequency, kept=kept, listed=listed, lean=lean)
        return fitted.assign(
            opinion=listed | unmet | (self._telling(rows, balance, fitted) & ~faint)
        )

    def _telling(self, rows: np.ndarray, balance: np.ndarray, fitted: pd.DataFrame) -> pd.Series:
        """Mark the terms that score strongly alone, and that tell the class of short texts which
        hold no listed word."""
        corpus, terms, weights = self.corpus, self.terms, fitted[["polarity", "mixed"]].to_numpy()
        alone = np.zeros(len(terms))
        alone[fitted.kept] = polarity_alone(terms[fitted.kept], weights[fitted.kept])
        unlisted = (
            row_sums(corpus.terms, corpus.offsets, rows, weights, fitted.listed.to_numpy())[:, 2]
            == 0
        )
        values = [-1, -1, 0, 1, 1]
        anywhere = self._leaning(rows, balance, values, np.zeros(len(terms)))
        telling = np.sign(alone) * self._leaning(rows[unlisted], balance, values, anywhere)
        strong = np.abs(alone) >= np.where(terms.word, STRONG_WORD, STRONG_PHRASE)
        # "the manager" is no more an opinion than "manager" is, and "did not open" hardly more.
        whole = (terms.word & ~self._things()) | (
            ~terms.word & ((terms.content > 1) | terms.judging)
        )
        least = np.where(whole, TELLING, np.where(terms.turning, 2 * TELLING, np.inf))
        found = strong & (telling >= least) & (fitted.polarity * alone > 0)
        by_chance = 3 / np.sqrt(corpus.holders + 1)
        found &= np.sign(alone) * fitted.lean >= np.maximum(LEAN, by_chance)
        return found & ~terms.subject & (terms.content > 0) & ~terms.body.isin(FACTUAL)

    def _things(self) -> np.ndarray:
        """Mark the words that mostly name something, as "summer" does in "for the summer"."""
        uses = pd.Series(self.corpus.holders, self.terms.term)
        pairs = uses[uses.index.str.fullmatch(r"(?:the|my|our|their|of|in|for|at|last) \w+")]
        after = pairs.groupby(pairs.index.str.partition(" ").get_level_values(2)).sum()
        return (after.reindex(uses.index, fill_value=0) > 0.2 * uses).to_numpy()

    def calibrated(
        self, held: np.ndarray, fitted: pd.DataFrame
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the scales and both biases that suit held-out rows."""
        corpus, weights = self.corpus, np.empty(len(held))
        for source, rows in self.reviews.iloc[held].groupby("source").indices.items():
            share = (PRODUCTS if source == "amazon" else 1) / len(rows)
            weights[rows] = share * balancing_weights(self.stars[held[rows]], np.ones(len(rows)))
        table = fitted[["polarity", "mixed"]].to_numpy()
        sums = row_sums(corpus.terms, corpus.offsets, held, table, fitted.opinion.to_numpy())
        scores, classes, has = (
            sums[:, :2] * corpus.factors[held, None],
            polarity(self.stars[held]) + 1,
            sums[:, 2] > 0,
        )
        best = calibrate(scores[has], classes[has], weights[has], np.ones(3, bool))
        shares = np.bincount(classes[~has], weights[~has], 3)
        return best.scales, best.bias, np.log(shares / shares.sum())

    def finish(
        self, fitted: pd.DataFrame, scales: np.ndarray, bias: np.ndarray, no_opinion: np.ndarray
    ) -> Lexicon:
        """Scale and round the weights, and put the most negative term first."""
        mixed = fitted.mixed - HEDGED / scales[1] * (fitted.listed & self.terms.hedged)
        table = fitted.assign(mixed=mixed).set_axis(self.terms.term)[fitted.kept.to_numpy()]
        table[["polarity", "mixed"]] *= scales
        # Three stars often mean faint praise, but people call "The room was clean" positive.
        table.loc[END, "mixed"] -= BREVITY
        table = table.round({"polarity": 2, "mixed": 2, "frequency": 6}).sort_values(
            "polarity", kind="stable"
        )
        return Lexicon(
            table.index.tolist(),
            table[["polarity", "mixed"]].to_numpy() + 0.0,  # no negative zeros
            table.frequency.to_numpy(),
            table.opinion.to_numpy(),
            (bias + np.array([0, BREVITY * USUAL_FACTOR, 0])).round(2),
            no_opinion.round(2),
            RULES,
        )


def as_lexicon(terms: pd.Index, weights: np.ndarray | None = None) -> Lexicon:
    """Return a lexicon of some terms, with no bias."""
    weights = np.zeros((len(terms), 2)) if weights is None else weights
    return Lexicon(
        list(terms),
        weights,
        np.zeros(len(terms)),
        np.ones(len(terms), bool),
        np.zeros(3),
        np.zeros(3),
        RULES,
    )


def polarity_alone(terms: pd.DataFrame, weights: np.ndarray) -> np.ndarray:
    """Return each term's polarity plus that of the terms within it."""
    lexicon = as_lexicon(
        pd.Index(terms.term), weights * (terms.term != "hardly").to_numpy()[:, None]
    )
    before = np.where(
        terms.negated, "zz hardly zz ", np.where(terms.term.str.startswith(START), "", "zz ")
    )
    texts = before + terms.body + np.where(terms.term.str.endswith(END), "", " zz")
    return lexicon.scores(as_batch(pa.array(texts)))[0][:, 0] * np.sqrt(texts.str.count(" ") + 3)


def describe(written: list[str], listed: pd.Series, cases: pd.DataFrame) -> pd.DataFrame:
    """Return what the words of each term tell about it."""
    terms = pd.DataFrame({"term": written, "body": [unmarked(term).strip() for term in written]})
    capitalised = (cases["all"] - cases.lower) / (cases["all"] + 1)
    limit = np.where(cases.index.isin(listed.index), CAPITALISED_IF_LISTED, CAPITALISED)
    names = set(cases.index[capitalised > limit]) - _NO_NAMES
    names |= {f"{name}'s" for name in names}
    judging = {*listed.index, "too", "star", "stars"}
    words, negated = [body.split() for body in terms.body], terms.term.str.startswith(NEGATED)
    return terms.assign(
        seed=listed.reindex(written, fill_value=0).to_numpy(),
        negated=negated,
        size=[len(each) for each in words],
        word=(terms.term == terms.body) & ~terms.body.str.contains(" "),
        emoji=terms.term.str.fullmatch(r"\p{So}"),
        named=[not names.isdisjoint(each) for each in words],
        subject=[not AILMENTS.isdisjoint(each) for each in words],
        judging=[not judging.isdisjoint(each) for each in words],
        turning=negated | np.array([not _TURNING.isdisjoint(each) for each in words]),
        hedged=terms.term.str.match("(?:could be|should be|have been|been much|expected) "),
        verdict=lambda it: it.judging & it.term.str.fullmatch(_VERDICT),
        content=[sum(word not in GRAMMAR_WORDS for word in each) for each in words],
        denial=lambda it: (
            it.term.str.fullmatch("(?:not|no|never|nobody) [a-z ]+")
            & (it.content > 0)
            & ~it.subject
        ),
    )


def pretrain(reviews: pd.DataFrame, seeds: pd.Series, cases: pd.DataFrame) -> Lexicon:
    """Learn from most of the reviews, and calibrate on the others."""
    pretrainer = Pretrainer(reviews, seeds, cases)
    held = reviews.fingerprint.to_numpy() % np.uint64(HELD_OUT) == 0
    fitted = pretrainer.fit(np.flatnonzero(~held))
    lexicon = pretrainer.finish(fitted, *pretrainer.calibrated(np.flatnonzero(held), fitted))
    lexicon.seen = np.unique(short_hashes(reviews.fingerprint.to_numpy()))
    lexicon.remembers, lexicon.notice = True, NOTICE
    lexicon.about = {
        "reviews": len(reviews),
        "command": "python scripts/pretrain.py DATA",
        "domains": reviews.groupby("domain").size().to_dict(),
    }
    return lexicon


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of amazon, services and labelled")
    parser.add_argument("-o", "--output", type=Path, default=PRETRAINED)
    arguments = parser.parse_args()

    reviews, seeds = read_sources(arguments.data), seed_polarities()
    cases = count_cases(reviews.text)
    if arguments.output == PRETRAINED:
        cleaning.DOUBLED.write_bytes("\n".join([*doubled_words(cases, seeds), ""]).encode())
    lexicon = pretrain(reviews, seeds, cases)
    write_lexicon(lexicon, arguments.output)
    print(f"Wrote {len(lexicon.terms):,} terms, from {len(reviews):,} texts, to {arguments.output}")


if __name__ == "__main__":
    main()
