"""Each of the article's equations, on an example worked by hand."""

from math import log2

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import accuracy_score, f1_score, precision_recall_fscore_support
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline

from frequentiment import Frequentiment
from frequentiment.article import orientation
from frequentiment.article.lexicon import Lexicon
from frequentiment.article.thresholds import (
    THRESHOLDS,
    best_cuts,
    between,
    threshold_curve,
    verdicts,
)
from frequentiment.article.tokeniser import tokenise
from frequentiment.errors import InputError
from frequentiment.labels import CLASSES, measures, polarity
from frequentiment.report.notebook import five_reviews
from frequentiment.text.tokens import count_ngrams

FIVE = five_reviews()


def test_table_1():
    assert polarity(np.arange(1, 6)).tolist() == [-1, -1, 0, 1, 1]


def test_equations_1_to_4_count_distinct_words():
    lexicon = Lexicon(pd.Series({"good": 1, "great": 1, "bad": -1, "no good": -1}))
    sums = lexicon(
        tokenise(["good great bad", "bad bad good", "bad", "meh", "no good", "No! Good"])
    )
    assert sums.tolist() == [1, 0, -1, 0, 0, 1]
    assert verdicts(np.array([3, 0, -2])).tolist() == [1, 0, -1]


def test_equation_5():
    expected = {"waste": -5, "broken": -3.75, "strap": -2.5, "zipper": -1.25, "fabric": 0}
    expected |= {"money": 0, "plain": 0, "lovely": 3.75, "worth": 5}
    assert Frequentiment().fit(FIVE.text, FIVE.stars).lexicon_.to_dict() == pytest.approx(expected)


def test_equation_5_with_unequal_stars():
    # P(1) = 1/4 and P(5) = 3/4; "sturdy" is in one review of each: -(1/2)/(1/4) + (1/2)/(3/4).
    model = Frequentiment().fit(["sturdy", "sturdy sturdy", "lovely", "lovely"], [1, 5, 5, 5])
    assert model.lexicon_.to_dict() == pytest.approx({"sturdy": -4 / 3, "lovely": 4 / 3})


def test_equations_6_and_7_sum_distinct_terms():
    model = Frequentiment().fit(FIVE.text, FIVE.stars)
    assert model.score_samples(FIVE.text) == pytest.approx([-10, -6.25, 0, 2.5, 8.75])
    assert model.score_samples(["lovely lovely unheard", "", None]) == pytest.approx([3.75, 0, 0])


def test_equation_8():
    scores = np.array([-2, -1.5, -1, 0, 0.1 + 0.2 - 0.3, 1, 1.5])
    assert verdicts(scores, 1.5).tolist() == [-1, -1, 0, 0, 0, 0, 1]
    assert verdicts(scores, 0).tolist() == [-1, -1, -1, 0, 0, 1, 1]


def test_the_smallest_best_threshold_wins():
    model = Frequentiment().fit(FIVE.text, FIVE.stars)
    assert model.threshold_curve_[[0.0, 2.5, 3.0]].tolist() == pytest.approx([1, 1, 7 / 9])
    assert model.threshold_ == 0
    assert Frequentiment(threshold=3).fit(FIVE.text, FIVE.stars).predict(FIVE.text)[3] == "neutral"


def test_phrases_stay_inside_sentences_and_keep_short_words():
    terms = Frequentiment(n=2).fit(FIVE.text, FIVE.stars).lexicon_.index
    assert {"broken zipper", "a waste"} <= set(terms)
    assert "zipper a" not in terms


def test_unigram_filters():
    texts, stars = ["good because sturdy", "bad"], [5, 1]
    assert list(Frequentiment().fit(texts, stars).lexicon_.index) == ["sturdy"]
    written = Frequentiment(min_length=4, stop_words=None).fit(texts, stars)
    assert set(written.lexicon_.index) == {"good", "because", "sturdy"}


def test_a_term_needs_one_percent_of_the_reviews():
    texts = ["seven"] * 7 + ["sixes"] * 6 + ["common"] * 687
    assert set(Frequentiment().fit(texts, [1, 5] * 350).lexicon_.index) == {"seven", "common"}


def test_equations_10_and_11():
    counts, words = count_ngrams(tokenise(FIVE.text), 1)
    words = words.to_pylist()
    values = pd.Series(orientation.so_pmi(counts, orientation.seed_signs(words)), words)
    # "zipper" meets "good" once, and "bad" never, which counts as once.
    assert values["zipper"] == pytest.approx(log2(5 / 4) - log2(5 / 2))
    assert values["fabric"] == pytest.approx(log2(2 * 5 / 6) - log2(5 / 3))


def test_equation_12():
    # Columns: good, bad, a word that follows good, and one that never occurs.
    counts = sparse.csr_array([[1, 0, 1, 0], [0, 1, 0, 0]])
    assert orientation.so_lsa(counts, np.array([1, -1, 0, 0])) == pytest.approx([1, -1, 1, 0])


def test_so_lsa_matches_an_exact_decomposition():
    counts = sparse.csr_array(np.random.default_rng(0).poisson(1, (12, 20)))
    _, weights, axes = np.linalg.svd(TfidfTransformer().fit_transform(counts).toarray())
    vectors = axes[:3].T * weights[:3]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    signs = np.array([1, 1, -1] + [0] * 17)
    expected = vectors @ vectors[0] + vectors @ vectors[1] - vectors @ vectors[2]
    assert orientation.so_lsa(counts, signs, dimensions=3) == pytest.approx(expected)


POLARITIES = st.integers(-1, 1)
MACRO = {"labels": [-1, 0, 1], "average": "macro", "zero_division": 0}


@given(st.lists(st.tuples(POLARITIES, POLARITIES), min_size=1))
def test_measures_match_scikit_learn(pairs):
    truth, predicted = np.array(pairs).T
    expected = precision_recall_fscore_support(truth, predicted, **MACRO)[:3]
    assert list(measures(truth, predicted).values()) == pytest.approx(
        [accuracy_score(truth, predicted), *expected]
    )


def test_the_threshold_curve_matches_one_threshold_at_a_time():
    random = np.random.default_rng(0)
    truth = random.integers(-1, 2, 200)
    scores = (3 * truth + random.normal(0, 3, 200)).round(1)
    plain = [np.sign(scores) * (abs(scores) >= threshold) for threshold in THRESHOLDS]
    assert threshold_curve(scores, truth) == pytest.approx(
        [f1_score(truth, p, **MACRO) for p in plain]
    )


def test_free_cuts_separate_scores_that_lean_one_way():
    scores, truth = np.array([10, 11, 20, 21, 30, 31.0]), np.array([-1, -1, 0, 0, 1, 1])
    assert between(scores, *best_cuts(scores, truth)).tolist() == truth.tolist()


def test_it_is_a_scikit_learn_estimator(make_reviews):
    reviews = make_reviews()
    labels = CLASSES[polarity(reviews.stars) + 1]
    search = GridSearchCV(Pipeline([("model", Frequentiment())]), {"model__n": [1, 2]}, cv=3)
    assert search.fit(reviews.text, labels).best_score_ > 0.7
    model = clone(Frequentiment(n=2)).fit(reviews.text, reviews.stars)
    assert model.score(reviews.text, reviews.stars) == model.score(reviews.text, labels) > 0.7
    with pytest.raises(NotFittedError):
        clone(model).predict(["text"])


@pytest.mark.parametrize(
    ("model", "texts", "ratings", "message"),
    [
        (Frequentiment(), ["a", "b"], [1, 7], "1 to 5 stars"),
        (Frequentiment(), ["a", "b"], [1, np.nan], "1 to 5 stars"),
        (Frequentiment(), ["a"], [1, 5], "1 texts but 2 ratings"),
        (Frequentiment(), ["a", "b"], [4, 5], "two classes"),
        (Frequentiment(), "ab", [1, 5], "one string"),
        (Frequentiment(), FIVE, FIVE.stars, "one column"),
        (Frequentiment(), [1, 2], [1, 5], "text"),
        (Frequentiment(n=0), ["a", "b"], [1, 5], "n must"),
    ],
)
def test_bad_input_names_its_cause(model, texts, ratings, message):
    with pytest.raises(InputError, match=message):
        model.fit(texts, ratings)
