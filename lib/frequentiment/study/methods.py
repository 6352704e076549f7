"""The table of methods. To add one, add an entry to `METHODS`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import BernoulliNB, GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier, ExtraTreeClassifier

from frequentiment.article import orientation
from frequentiment.article.frequentiment import Frequentiment
from frequentiment.article.thresholds import verdicts
from frequentiment.article.wordlists import TABLE_2, WORD_LISTS
from frequentiment.errors import unknown
from frequentiment.labels import polarity
from frequentiment.study import beyond
from frequentiment.study.fold import Fold, Outcome
from frequentiment.text.tokens import Terms, Tokens, count_ngrams

NGRAMS = {"unigrams": 1, "bigrams": 2, "trigrams": 3}


@dataclass(frozen=True)
class Method:
    family: str
    name: str
    label: str
    stage: str
    #: From a fold, or from what `features` made of it, to verdicts on the test reviews.
    run: Callable[[Any], Outcome]
    #: A first step that several methods share. It runs once, and counts in each one's cost.
    features: Callable[[Fold], Any] | None = None
    wordlists: tuple[str, ...] = ()  #: the fixed lexicons that it reads

    @property
    def key(self) -> str:
        return f"{self.family}/{self.name}"


class Matrices(NamedTuple):
    """A fold as a classifier sees it."""

    train: Any
    test: Any
    fold: Fold


def _by_score(
    fold: Fold, scorer: Callable[[Tokens], np.ndarray], threshold: float, terms: int
) -> Outcome:
    scores = scorer(fold.test)
    return Outcome(verdicts(scores, threshold), terms, scorer, threshold, scores)


def _fixed(name: str, fold: Fold) -> Outcome:
    return _by_score(fold, fold.lexicons[name], 0.0, len(fold.lexicons[name].terms))


def _frequentiment(n: int, fold: Fold) -> Outcome:
    model = Frequentiment(n=n).fit(fold.train, fold.stars)
    outcome = _by_score(fold, model.score_samples, model.threshold_, len(model.lexicon_))
    outcome.tables["thresholds"] = pd.DataFrame({"threshold": [model.threshold_]})
    outcome.tables["curves"] = model.threshold_curve_.reset_index(name="f_measure")
    if fold.number == 1:
        outcome.tables["terms"] = model.lexicon_.reset_index()
    return outcome


def _orientation(use_lsa: bool, fold: Fold) -> Outcome:
    counts, words = count_ngrams(fold.train, 1)
    signs, terms = orientation.seed_signs(words.to_pylist()), Terms(words)
    if use_lsa:
        values = orientation.so_lsa(counts, signs, seed=fold.seed)
    else:
        values = orientation.so_pmi(counts, signs)

    def scorer(tokens: Tokens) -> np.ndarray:
        presence = terms.count(tokens).sign()
        return presence @ values / (np.maximum(presence.sum(axis=1), 1) if use_lsa else 1)

    threshold = orientation.THRESHOLDS["lsa" if use_lsa else "pmi"]
    outcome = _by_score(fold, scorer, threshold, len(words))
    if fold.number == 1 and (scores := outcome.scores) is not None:
        reviews, edges = np.histogram(scores.clip(*np.percentile(scores, [1, 99])), bins=30)
        outcome.tables["orientations"] = pd.DataFrame(
            {"low": edges[:-1], "high": edges[1:], "reviews": reviews}
        )
    return outcome


def polarity_matrix(fold: Fold) -> Matrices:
    """Apply Eq. 9, transposed: a row per review, holding each lexicon's verdict on it."""
    lexicons = [_fixed(name, fold) for name in TABLE_2 if name in fold.lexicons]
    lexicons += [_frequentiment(n, fold) for n in NGRAMS.values()]
    train = [verdicts(each.scorer(fold.train), each.threshold) for each in lexicons if each.scorer]
    test = [each.predicted for each in lexicons]
    return Matrices(np.array(train, float).T, np.array(test, float).T, fold)


def word_counts(fold: Fold) -> Matrices:
    """Return sparse counts of the training reviews' words."""
    counts, words = count_ngrams(fold.train, 1)
    return Matrices(counts.astype(float), Terms(words).count(fold.test).astype(float), fold)


def _classify(classifier: BaseEstimator, matrices: Matrices) -> Outcome:
    model = clone(classifier)
    if "random_state" in model.get_params():
        model.set_params(random_state=matrices.fold.seed)
    model.fit(matrices.train, polarity(matrices.fold.stars))
    return Outcome(model.predict(matrices.test), matrices.train.shape[1])


# scikit-learn's defaults, with iterations enough to converge.
SUPERVISED = {
    "decision_tree": ("Decision tree", DecisionTreeClassifier()),
    "bernoulli_nb": ("Bernoulli NB", BernoulliNB()),
    "linear_svc": ("Linear SVC", LinearSVC(max_iter=100_000)),
    "multinomial_nb": ("Multinomial NB", MultinomialNB()),
    "logistic_regression": ("Logistic regression", LogisticRegression(max_iter=5_000)),
}
FUSION = SUPERVISED | {
    "multinomial_nb": (  # it takes counts, so the verdicts become 0, 1 and 2
        "Multinomial NB",
        make_pipeline(FunctionTransformer(partial(np.add, 1)), MultinomialNB()),
    ),
    "gaussian_nb": ("Gaussian NB", GaussianNB()),
    "extra_tree": ("Extra tree", ExtraTreeClassifier()),
    "random_forest": ("Random forest", RandomForestClassifier()),
    "adaboost": ("AdaBoost", AdaBoostClassifier()),
}

# fmt: off
METHODS = {method.key: method for method in [
    *(Method("lexicon", name, source.label, "lexicons", partial(_fixed, name), wordlists=(name,))
      for name, source in WORD_LISTS.items()),
    Method("lexicon", "so_pmi", "SO-PMI", "lexicons", partial(_orientation, False)),
    Method("lexicon", "so_lsa", "SO-LSA", "lexicons", partial(_orientation, True)),
    *(Method("lexicon", name, f"Frequentiment {name}", "frequentiment", partial(_frequentiment, n))
      for name, n in NGRAMS.items()),
    *(Method("ensemble", name, f"{label} ensemble", "ensembles", partial(_classify, model),
             polarity_matrix, tuple(TABLE_2))
      for name, (label, model) in FUSION.items()),
    *(Method("supervised", name, f"{label} on words", "supervised", partial(_classify, model),
             word_counts)
      for name, (label, model) in SUPERVISED.items()),
    Method("beyond", "vader", "VADER", "beyond", beyond.vader),
    Method("beyond", "tfidf_logistic_regression", "TF-IDF logistic regression", "beyond",
           beyond.tfidf),
    Method("beyond", "learned_lexicon", "Learned lexicon", "beyond", beyond.learned),
    Method("beyond", "learned_lexicon_pooled", "Learned lexicon with prior", "pooled",
           beyond.learned),
]}
# fmt: on


def select(names: Iterable[str]) -> list[Method]:
    """Return the methods named, each by its name, its family or "family/name". None means all."""
    aliases = {key: {key, method.family, method.name} for key, method in METHODS.items()}
    known = set().union(*aliases.values())
    names = set(names)
    if misspelt := sorted(names - known):
        raise unknown("method", misspelt[0], sorted(known))
    return [method for key, method in METHODS.items() if not names or names & aliases[key]]
