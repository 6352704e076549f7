"""Each of the article's equations, on an example worked by hand."""

from math import log2

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import accuracy_score, f1_score, precision_recall_fscore_support

from frequentiment import FixedLexicon, Frequentiment, LexiconEnsemble, SemanticOrientation
from frequentiment.article import orientation
from frequentiment.article.thresholds import (
    best_cuts,
    between,
    threshold_curve,
    threshold_grid,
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
    sums = FixedLexicon("simple_list").score_samples(
        ["good great bad", "bad bad good", "bad", "meh"]
    )
    assert sums.tolist() == [1, 0, -1, 0]
    # In the article's lists a phrase and its words all count.
    assert FixedLexicon("afinn_111").score_samples(["not good", "Not! Good"]).tolist() == [0, 1]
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
    expected = precision_recall_fscore_support(
        truth, predicted, **MACRO | {"labels": np.unique(truth)}
    )[:3]
    assert list(measures(truth, predicted).values()) == pytest.approx(
        [accuracy_score(truth, predicted), *expected]
    )


def test_the_threshold_curve_matches_one_threshold_at_a_time():
    random = np.random.default_rng(0)
    truth = random.integers(-1, 2, 200)
    scores = (3 * truth + random.normal(0, 3, 200)).round(1)
    plain = [np.sign(scores) * (abs(scores) >= threshold) for threshold in threshold_grid()]
    assert threshold_curve(scores, truth, threshold_grid()) == pytest.approx(
        [f1_score(truth, p, **MACRO) for p in plain]
    )


def test_free_cuts_separate_scores_that_lean_one_way():
    scores, truth = np.array([10, 11, 20, 21, 30, 31.0]), np.array([-1, -1, 0, 0, 1, 1])
    assert between(scores, *best_cuts(scores, truth)).tolist() == truth.tolist()


def test_the_threshold_grid_is_a_parameter():
    model = Frequentiment(max_threshold=4, threshold_step=2).fit(FIVE.text, FIVE.stars)
    assert model.threshold_curve_.to_dict() == pytest.approx({0: 1, 2: 1, 4: 7 / 9})


@pytest.mark.parametrize("n", [1, 2])
def test_a_weight_counts_as_so_many_reviews(make_reviews, n):
    reviews, times = make_reviews(120), np.random.default_rng(0).integers(0, 4, 120)
    repeated = reviews.loc[reviews.index.repeat(times)]
    plain = Frequentiment(n=n, min_share=0.05).fit(repeated.text, repeated.stars)
    weighted = Frequentiment(n=n, min_share=0.05).fit(reviews.text, reviews.stars, times / 7)
    assert weighted.lexicon_.to_dict() == pytest.approx(plain.lexicon_.to_dict())
    pd.testing.assert_series_equal(weighted.threshold_curve_, plain.threshold_curve_)


def test_equation_9(make_reviews):
    reviews = make_reviews()
    matrix = LexiconEnsemble().fit(reviews.text, reviews.stars).polarity_matrix(reviews.text)
    assert matrix.shape == (300, 12)  # two of the fourteen are optional
    assert matrix.simplest.tolist() == [("good" in it) - ("bad" in it) for it in reviews.text]
    bigrams = Frequentiment(n=2).fit(reviews.text, reviews.stars).predict(reviews.text)
    assert (CLASSES[matrix.bigrams + 1] == bigrams).all()


@pytest.mark.parametrize(("method", "share"), [("pmi", 1), ("lsa", 0.5)])
def test_so_pmi_sums_and_so_lsa_averages_distinct_known_words(make_reviews, method, share):
    reviews = make_reviews()
    model = SemanticOrientation(method).fit(reviews.text, reviews.stars)
    lovely, awful, both = model.score_samples(["lovely", "awful", "lovely lovely awful unheard"])
    assert lovely > awful
    assert both == pytest.approx(share * (lovely + awful))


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
        (Frequentiment(threshold_step=0), ["a", "b"], [1, 5], "threshold_step"),
        (FixedLexicon("bing_lu"), ["a", "b"], [1, 5], "Did you mean 'bing_liu'"),
        (FixedLexicon("mpqa"), ["a", "b"], [1, 5], "not in the lexicon folder"),
        (FixedLexicon("absent.csv"), ["a", "b"], [1, 5], "no such file"),
        (FixedLexicon({"good": "very"}), ["a", "b"], [1, 5], "term to number"),
        (SemanticOrientation("lda"), ["a", "b"], [1, 5], "Did you mean 'lsa'"),
        (LexiconEnsemble([]), ["a", "b"], [1, 5], "one or more"),
        (Frequentiment(n=0), ["a", "b"], [1, 5], "n must"),
    ],
)
def test_bad_input_names_its_cause(model, texts, ratings, message):
    with pytest.raises(InputError, match=message):
        model.fit(texts, ratings)


def test_with_two_classes_there_is_one_cut():
    scores, truth = np.array([0, 1, 2, 3, 4, 5.0]), np.array([-1, -1, 1, -1, 1, 1])
    assert set(between(scores, *best_cuts(scores, truth))) == {-1, 1}
