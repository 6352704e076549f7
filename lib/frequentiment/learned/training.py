"""From rated reviews to a lexicon: choose the rules, validate, fit, calibrate."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import softmax

from frequentiment.errors import InputError
from frequentiment.labels import polarity
from frequentiment.learned.calibration import Calibration, calibrate, effective_size
from frequentiment.learned.corpus import Corpus
from frequentiment.learned.descent import row_sums
from frequentiment.learned.grammar import GRAMMAR, IDENTITY, NEGATION, STEMS
from frequentiment.learned.lexicon import NEVER, Lexicon, among, short_hashes
from frequentiment.learned.terms import NEGATED, STEM_LENGTHS, read_terms
from frequentiment.learned.texts import fingerprint_column
from frequentiment.learned.trainer import Recipe, Trainer, balancing_weights
from frequentiment.text.arrays import as_arrow

FOLDS = 5
PRIOR_WEIGHTS = (0.0, 0.5, 1.0)

_VALIDATION_SIZE = 2_000  # folds are run until the held-out rows are worth this many
_FEWEST_TO_JUDGE = 50  # a prior that has seen most of the reviews, and all but these, is trusted
_MARGIN = 0.002  # the log loss that a prior must save, to be used at all
_FAMILIAR = 0.7  # a prior that finds this many terms for each token knows the language
_RATE_CUT = 0.6  # the share of the rate that a prior at full weight takes away
_SAMPLE = 1_000  # reviews enough to judge their language, or whether a prior has seen them
_OVERLAP = 0.1  # reviews come from a prior's public data if it has seen this share of them
_DISTINCTIVE = 50  # a text of this many characters is not written twice by chance
_ENGLISH = r"(?i)\b(?:the|and|it|this|is|not|very|you|but|with|for|my)\b"
_ENGLISH_SHARE = 0.05  # of words; English has about 0.2
_FEW_FOR_STEMS = 10_000  # reviews; more tell enough about each word. Stems also need the room.
_OPINION = 1.0  # a term whose polarity `fit` moves this far from the prior's carries an opinion
_TRUST = 20  # the prior's view of texts with no opinion counts as this many reviews


def assign_folds(fingerprints: np.ndarray, seed: int) -> np.ndarray:
    """Give each review a fold by its hash, so that copies of a text stay on one side."""
    odd = np.random.SeedSequence(seed).generate_state(1, np.uint64) | np.uint64(1)
    return (fingerprints * odd >> np.uint64(32)) % FOLDS


def _choose_rules(sample: pd.Series, prior: Lexicon | None, recipe: Recipe) -> int:
    """Return how to read the reviews. Stems help where words take many endings."""
    stems = recipe.stems
    if stems is None:
        stems = sample.str.count(_ENGLISH).sum() < _ENGLISH_SHARE * sample.str.count(r"\S+").sum()
        stems |= prior is not None and bool(prior.rules & STEMS)
    chosen = {NEGATION: recipe.negation, IDENTITY: recipe.skip_identity, STEMS: stems}
    return GRAMMAR + sum(rule for rule, wanted in chosen.items() if wanted)


def _fold_stems(terms: list[str], weights: np.ndarray) -> np.ndarray:
    """Add each stem's weights to the words that begin with it, and mark the terms that stay."""
    stems = {term[:-1]: at for at, term in enumerate(terms) if term.endswith("*")}
    pairs = [
        (at, stems[term[:end]])
        for at, term in enumerate(terms)
        if (word := term.removeprefix(f"{NEGATED} ")).isalpha()
        for length in STEM_LENGTHS
        if (end := len(term) - len(word) + length) <= len(term) and term[:end] in stems
    ]
    words, found = np.array(pairs, np.int64).reshape(-1, 2).T
    np.add.at(weights, words, weights[found])
    return ~np.isin(np.arange(len(terms)), list(stems.values()))


def _is_priors_data(sample: pd.Series, fingerprints: np.ndarray, prior: Lexicon) -> bool:
    """Tell whether reviews come from the public data that a prior was trained on.

    Those that they will be tested on then do too, and the prior would flatter the result.
    """
    distinctive = sample.index[sample.str.len() >= _DISTINCTIVE]
    return among(fingerprints[distinctive], prior.seen).sum() > _OVERLAP * len(distinctive)


def _readable_part(prior: Lexicon, rules: int) -> Lexicon:
    """Return a prior without the terms that these rules would never find."""
    if prior.rules in (rules, rules & ~STEMS):
        return prior
    terms = pd.Index(prior.terms, dtype=str)
    lost = read_terms(prior.terms, prior.rules | rules & IDENTITY)[2]
    lost |= terms.str.contains(r"(?i)(?:^| )(?:!|an)(?: |$)")
    if not rules & NEGATION:
        lost |= terms.str.startswith(NEGATED)
    if not rules & prior.rules & STEMS:
        lost |= terms.str.endswith("*")
    parts = {name: getattr(prior, name)[~lost] for name in ("weights", "frequencies", "opinion")}
    return replace(prior, terms=terms[~lost].tolist(), rules=rules, **parts)


def _familiarity(corpus: Corpus, prior: Lexicon | None) -> float:
    """Return how far a prior knows these reviews' words, from 0 to 1."""
    if prior is None:
        return 0.0
    found = np.flatnonzero(corpus.holders[: len(prior.terms)])
    terms = pd.Index([prior.terms[term] for term in found], dtype=str)
    words = found[terms.str.replace(r"\[\w+\]", "", regex=True).str.contains(r"\p{L}")]
    tokens = np.sum(corpus.factors[corpus.originals] ** -2)
    return min(1.0, corpus.holders[words].sum() / tokens / _FAMILIAR)


class _Search:
    """Tries a prior at several weights, on held-out reviews."""

    def __init__(
        self,
        corpus: Corpus,
        stars: np.ndarray,
        weights: np.ndarray,
        prior: Lexicon | None,
        recipe: Recipe,
    ) -> None:
        self.corpus, self.prior, self.recipe = corpus, prior, recipe
        stars = stars if recipe.five_stars else 2 * polarity(stars) + 3
        self.trainer = Trainer(corpus, stars, balancing_weights(stars, weights), prior, recipe)
        self.familiar = _familiarity(corpus, prior)
        self.weights = self.trainer.balance if recipe.balanced else weights / weights.mean()
        self.present = np.bincount(self.trainer.classes, minlength=3) > 0
        self.unseen = ~prior.has_seen(corpus.fingerprints) if prior else np.ones(len(stars), bool)

    def fit(
        self, rows: np.ndarray, leanings: tuple[float, ...]
    ) -> list[tuple[np.ndarray, np.ndarray]]:
        """Return the terms' weights and frequencies, for each weight given to the prior."""
        trainer = self.trainer
        counts = self.corpus.count(rows, trainer.classes, trainer.balance, 3)
        steps = trainer.step_sizes(counts)
        return [
            trainer.fit(rows, counts, steps, leaning, 1 - _RATE_CUT * leaning * self.familiar)
            for leaning in leanings
        ]

    def opinion(self, weights: np.ndarray, leaning: float) -> np.ndarray:
        """Mark the terms that carry an opinion: all, unless the prior tells which."""
        if not (leaning and self.present.all() and self.trainer.vocabulary.any()):
            return np.ones(len(weights), bool)
        moved = np.abs(weights[:, 0] - leaning * self.trainer.prior_weights[:, 0])
        return self.trainer.vocabulary | (moved >= _OPINION)

    def _leanings(self) -> tuple[float, ...]:
        if self.prior is None:
            return PRIOR_WEIGHTS[:1]
        if self.unseen.sum() < min(_FEWEST_TO_JUDGE, len(self.unseen) / 2):
            return PRIOR_WEIGHTS[-1:]  # these are the prior's own reviews
        return PRIOR_WEIGHTS

    def _held_out_scores(self, leanings: tuple[float, ...]) -> tuple[np.ndarray, np.ndarray]:
        """Return reviews that the prior has not seen, and their scores under each leaning.

        The third score is above 0 where a review holds an opinion term.
        """
        corpus, folds = self.corpus, assign_folds(self.corpus.fingerprints, self.recipe.seed)
        held, scores = np.empty(0, np.int64), np.empty((len(leanings), 0, 3))
        for fold in range(FOLDS):
            train, test = (
                np.flatnonzero(folds != fold),
                np.flatnonzero((folds == fold) & self.unseen),
            )
            if effective_size(self.weights[held]) >= _VALIDATION_SIZE:
                break
            if len(train) and len(test):
                sums = [
                    row_sums(
                        corpus.terms, corpus.offsets, test, weights, self.opinion(weights, leaning)
                    )
                    for leaning, (weights, _) in zip(
                        leanings, self.fit(train, leanings), strict=True
                    )
                ]
                scores = np.concatenate([scores, sums * corpus.factors[test, None]], axis=1)
                held = np.concatenate([held, test])
        return held, scores

    def best(self) -> tuple[float, Calibration, np.ndarray]:
        """Return the prior's best weight, its calibration, and the held-out reviews' weight in
        each class where they hold no opinion term."""
        leanings = self._leanings()
        held, scores = self._held_out_scores(leanings)
        classes, weights = self.trainer.classes[held], self.weights[held]
        losses = [calibrate(each[:, :2], classes, weights, self.present) for each in scores]
        # A prior in another language must gain more than luck in so many reviews could.
        margin = _MARGIN + (1 - self.familiar) / np.sqrt(effective_size(self.trainer.balance))
        at = int(np.argmin([each.loss for each in losses] + margin * (np.array(leanings) > 0)))
        return leanings[at], losses[at], np.bincount(classes, weights * (scores[at, :, 2] == 0), 3)


def _distinct(*hashes: np.ndarray) -> np.ndarray:
    return np.sort(pd.unique(np.concatenate(hashes)))


def learn(
    column: Any,
    stars: np.ndarray,
    weights: np.ndarray,
    prior: Lexicon | None,
    recipe: Recipe,
    jobs: int,
) -> Lexicon:
    """Learn a lexicon from a column of texts, leaning on a prior as far as that helps."""
    fingerprints, stride = fingerprint_column(column), len(stars) // _SAMPLE + 1
    sample = pd.Series(as_arrow(column[::stride]), range(0, len(stars), stride), dtype="str")
    if prior and _is_priors_data(sample, fingerprints, prior):
        prior = None
    rules = _choose_rules(sample, prior, recipe)
    prior = prior and _readable_part(prior, rules)
    # With few reviews and no prior, English words learn from their stems too, which then go.
    few = len(stars) <= _FEW_FOR_STEMS <= recipe.max_terms
    folding = few and prior is None and recipe.stems is None and not rules & STEMS
    corpus = Corpus(column, fingerprints, rules + STEMS * folding, prior, jobs)

    search = _Search(corpus, stars, weights, prior, replace(recipe, stems=bool(rules & STEMS)))
    leaning, calibration, opinionless = search.best()
    ((fitted, frequencies),) = search.fit(np.arange(len(stars)), (leaning,))
    base, opinion = prior if leaning else None, search.opinion(fitted, leaning)

    kept = np.flatnonzero(fitted.any(axis=1))
    terms, scaled = corpus.spell(kept), fitted[kept] * calibration.scales
    stays = _fold_stems(terms, scaled) if folding else True
    scaled = scaled.round(3) + 0.0  # no negative zeros
    order = np.argsort(scaled[:, 0], kind="stable")
    order = order[(stays & scaled.any(axis=1))[order]]
    kept = kept[order]
    if not len(kept):
        raise InputError(
            f"Too few reviews to learn from: no telling word occurs in {corpus.min_reviews} "
            "different ones."
        )

    no_opinion = calibration.bias
    if not search.present.all():  # of two classes, the commoner
        totals = np.bincount(search.trainer.classes, weights, 3)
        no_opinion = np.log(totals / totals.sum(), np.full(3, NEVER), where=search.present)
    elif base and not opinion.all():
        totals = opinionless + _TRUST * softmax(base.no_opinion)
        no_opinion = np.log(np.maximum(totals / totals.sum(), 1e-3))

    own = short_hashes(fingerprints)
    return Lexicon(
        [terms[at] for at in order.tolist()],
        scaled[order],
        frequencies[kept].round(6),
        opinion[kept],
        calibration.bias.round(3),
        no_opinion.round(6 if not search.present.all() else 3),
        rules,
        seen=base.seen if base else own[:0],
        private=_distinct(own, base.private) if base else _distinct(own),
        remembers=base.remembers if base else True,
        about={"reviews": len(stars), "prior_weight": leaning},
        notice=base.notice if base else "",
    )
