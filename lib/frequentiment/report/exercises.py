"""The exercises' reviews, and a check for each answer.

A check compares an answer with what the library finds, and with the usual slips. Exercises use
the bundled dresses in every book, so that a class works on the same reviews.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats
from scipy.special import softmax
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import Pipeline

from frequentiment import Frequentiment, LearnedLexicon, LexiconEnsemble, WordClassifier
from frequentiment.article.ensemble import article_lexicons
from frequentiment.article.thresholds import threshold_curve, threshold_grid
from frequentiment.errors import unknown
from frequentiment.files import read_reviews
from frequentiment.labels import (
    CLASSES,
    confusion,
    label_polarity,
    macro_f,
    polarity,
    stars_to_labels,
)
from frequentiment.report.page import Block, note
from frequentiment.study import statistics
from frequentiment.study.data import BUNDLED
from frequentiment.study.draws import RATIO, draw_folds


class Dresses(NamedTuple):
    """All the bundled reviews of dresses, and their first fold. Each has `text` and `stars`."""

    reviews: pd.DataFrame
    train: pd.DataFrame
    test: pd.DataFrame


@cache
def _dresses() -> Dresses:
    reviews = read_reviews(BUNDLED / "dresses.parquet")
    drawn, (split,) = draw_folds(reviews, folds=1)
    return Dresses(reviews, *(drawn.iloc[rows].sample(frac=1, random_state=0) for rows in split))


def load_dresses() -> Dresses:
    """Return a fresh copy of the exercises' reviews."""
    return Dresses(*(part.copy() for part in _dresses()))


class _NotYetError(Exception):
    """Holds a hint."""


def _expect(holds: object, hint: str) -> None:
    if not holds:
        raise _NotYetError(hint)


def _given(answer: Any, kind: type = object) -> Any:
    _expect(answer is not None, "There is no answer so far. Fill in the cell above, and run it.")
    _expect(isinstance(answer, kind), f"Return a `{kind.__name__}`.")
    return answer


def _compare(answer: Any, right: Any, slips: dict[str, Any], tolerance: float = 1e-4) -> None:
    """Raise the hint of the slip that gives an answer, or a general one, unless it is right."""

    def equals(values: Any) -> bool:
        if np.shape(answer) != np.shape(values) or np.asarray(answer).dtype.kind not in "iuf":
            return False
        return np.allclose(answer, values, rtol=0, atol=tolerance)

    if not equals(right):
        _given(answer)
        for hint, value in slips.items():
            _expect(not equals(value), hint)
        wanted = f"{np.size(right):,} numbers" if np.ndim(right) else "one number"
        raise _NotYetError(f"The check wants {wanted}, and not {answer!s:.80}. Reread the task.")


def _fitted(estimator: Any, train: pd.DataFrame | None = None) -> Any:
    train = _dresses().train if train is None else train
    return estimator.fit(train.text, train.stars)


def _test_f(model: Any, test: pd.DataFrame | None = None) -> float:
    test = _dresses().test if test is None else test
    return macro_f(test.stars, model.predict(test.text))


def _largest_draw(answer: Any) -> str:
    slips = {"A draw takes two three-star reviews for one of each other star.": 840}
    _compare(
        answer, 780, slips | {"That is the one-star reviews. A draw holds six times as many.": 130}
    )
    return "The three-star reviews set the limit, although they are not the rarest."


def _balanced_draw(function: Any) -> str:
    reviews = _dresses().reviews
    drawn = _given(function(reviews.copy()), pd.DataFrame)
    right = (np.bincount(reviews.stars)[1:] // RATIO).min() * RATIO
    slips = {"Three stars are a class alone, so draw twice as many of them.": right // RATIO}
    _compare(np.bincount(drawn.stars, minlength=6)[1:], right, slips)
    _expect(drawn.text.nunique() > 0.99 * len(drawn), "Draw without replacement.")
    return f"Balance costs data: the draw keeps {len(drawn):,} of {len(reviews):,} reviews."


def _leak(function: Any) -> str:
    _, train, test = load_dresses()
    honest = _test_f(_fitted(WordClassifier()))
    model = _fitted(WordClassifier(), pd.concat([train, test[:100]]))
    slips = {
        "You moved the reviews, which leaks nothing. Leave them in the test set too.": (
            _test_f(model, test[100:]) - honest
        ),
        "Nothing changed. `pd.concat` returns a new table: fit on that.": 0,
    }
    leaked = _test_f(model)
    _compare(function(train, test), leaked - honest, slips, 0.003)
    return f"F rises from {honest:.3f} to {leaked:.3f}, and the classifier is no better."


_PRINTED_WEIGHT = "Weigh a star by (s - 3) / 2, not by s."
_NO_RATIO = "Divide each P(s | f) by P(s), that star's share of all the reviews."


def _zipper(answer: Any) -> str:
    _compare(answer, -1.25, {_PRINTED_WEIGHT: 12.5, _NO_RATIO: -0.25})
    return "A zipper is no bad thing. Frequentiment measures what people mention when unhappy."


def _equation_5(function: Any) -> str:
    train, lexicon = load_dresses().train, _fitted(Frequentiment()).lexicon_
    words = ["disappointed", "compliments"]
    for word in words:
        holds = train.text.str.contains(rf"\b{word}\b", case=False)
        shares = np.bincount(train.stars[holds], minlength=6)[1:] / holds.sum()
        weights = np.arange(-2, 3) / 2
        slips = {
            _PRINTED_WEIGHT: np.arange(1, 6) @ (shares * 6 / RATIO),
            _NO_RATIO: weights @ shares,
            "P(s) is not a fifth here: a draw has twice as many three-star reviews.": (
                weights @ shares * 5
            ),
        }
        _compare(function(holds, train.stars), lexicon[word], slips, 0.005)
    return "You and `Frequentiment` agree: " + ", ".join(f"{it} {lexicon[it]:.2f}" for it in words)


def _written_rule(function: Any) -> str:
    def terms(**rule: Any) -> set[str]:
        return set(_fitted(Frequentiment(**rule)).lexicon_.index)

    answer, usual = set(_given(function(load_dresses().train))), terms()
    right = terms(min_length=4, stop_words=None) - usual
    _expect(answer != terms(min_length=4) - usual, "The written rule has no stop words either.")
    _expect(answer == right, "Return the terms of the written rule's lexicon that ours lacks.")
    return (
        f"The written rule adds {len(right)} terms to {len(usual)}, among them `love` and `poor`."
    )


def _always_neutral(answer: Any) -> str:
    slips = {
        "That is the accuracy. Find each class's F, then their mean.": 1 / 3,
        "That is the neutral class's F. The other two classes count too.": 1 / 2,
    }
    _compare(answer, 1 / 6, slips, 0.005)
    return "Macro F punishes a method that ignores a class, where accuracy does not."


def _threshold_search(function: Any) -> str:
    (_, train, test), model = load_dresses(), _fitted(Frequentiment())
    on_test = threshold_curve(
        model.score_samples(test.text), polarity(test.stars), threshold_grid()
    )
    right = [model.threshold_, _test_f(model)]
    peeked = [threshold_grid()[on_test.argmax()], on_test.max()]
    slips = {"The test reviews chose that threshold. Let the training reviews choose.": peeked}
    slips["That F is of the training reviews."] = [right[0], model.threshold_curve_.max()]
    _compare(function(model, train, test), right, slips)
    return f"F is {right[1]:.3f}. Choosing on the test reviews would have claimed {peeked[1]:.3f}."


def _recalls(function: Any) -> str:
    test = load_dresses().test
    truth, predicted = stars_to_labels(test.stars), _fitted(Frequentiment()).predict(test.text)
    counts = confusion(label_polarity(truth), label_polarity(predicted))
    recall, precision = (np.diag(counts) / counts.sum(axis) for axis in (1, 0))
    slips = {"That is precision. Divide by the reviews that truly are of the class.": precision}
    _compare(function(truth, predicted), recall, slips, 0.005)
    return f"The lexicon finds only {recall.min():.0%} of the {CLASSES[recall.argmin()]} reviews."


def _vote(answer: Any) -> str:
    _compare(answer, 4, {"Look again at review 3: its row is (1, 0), and it has three stars.": 5})
    return "The vote trusts the lone `good` in review 3. The tree learned not to."


def _new_list(function: Any) -> str:
    usual, model = article_lexicons(), _given(function(article_lexicons()), LexiconEnsemble)
    matrix = _fitted(model).polarity_matrix(_dresses().train.text)
    _expect(set(usual) <= set(matrix), "Keep the article's lexicons, and add yours to them.")
    _expect(len(matrix.columns) > len(usual), "Add your list, under a name of its own.")
    verdicts = matrix.drop(columns=list(usual)).iloc[:, 0]
    _expect(
        (verdicts != 0).mean() > 0.2, "Your list speaks on too few reviews. Add commoner words."
    )
    _expect({-1, 1} <= set(verdicts), "Your list needs negative and positive words.")
    before = _test_f(_fitted(LexiconEnsemble()))
    return (
        f"Test F is {_test_f(model):.3f} with your list, and {before:.3f} without. A list helps "
        "only if it knows something that the others do not."
    )


def _ceiling(function: Any) -> str:
    train = load_dresses().train
    matrix = _fitted(LexiconEnsemble()).polarity_matrix(train.text)
    truth = pd.Series(stars_to_labels(train.stars), train.index)
    counts = pd.crosstab(matrix.astype(str).sum(axis=1), truth).to_numpy()
    right = counts.max(axis=1).sum() / len(truth)
    hint = "Count reviews, not groups: a large group weighs more than a small one."
    slips = {hint: (counts.max(axis=1) / counts.sum(axis=1)).mean()}
    _compare(function(matrix, truth), right, slips)
    return (
        f"No fusion can get more than {right:.0%} of these right. A full-grown tree reaches that, "
        f"partly by memorising the {(counts.sum(axis=1) == 1).sum()} rows that occur once."
    )


def _sparse_size(answer: Any) -> str:
    _compare(answer, 50.4, {"That is in gigabytes: a megabyte is a million bytes.": 0.0504}, 0.5)
    return "The dense matrix takes 27,700 MB, which is 550 times as much."


def _word_chances(function: Any) -> str:
    train = load_dresses().train
    counts, classes = CountVectorizer().fit_transform(train.text).toarray(), polarity(train.stars)
    right = np.exp(MultinomialNB().fit(counts, classes).feature_log_prob_[0])
    totals = counts[classes < 0].sum(axis=0)
    slips = {
        "Add one to each count, or a single unseen word rules the class out.": totals
        / totals.sum(),
        "Add V below the line too, so that the chances sum to 1.": (totals + 1) / totals.sum(),
    }
    _compare(function(counts[classes < 0]), right, slips, 1e-7)
    return f"Adding one gave a chance to {(totals == 0).sum():,} words that no negative review has."


def _bigrams(function: Any) -> str:
    model = _given(function(load_dresses().train), Pipeline)
    _expect(hasattr(model, "classes_"), "Fit the pipeline before you return it.")
    _expect(len(model.classes_) == 3, "Fit on the three classes, from `stars_to_labels`.")
    lengths = {len(term.split()) for term in model[0].vocabulary_}
    _expect(
        lengths == {1, 2}, "`ngram_range` is the least and the most words in a term: keep both."
    )
    return (
        f"With {len(model[0].vocabulary_):,} features, test F is {_test_f(model):.3f}. On words "
        f"alone it is {_test_f(_fitted(WordClassifier())):.3f}."
    )


def _critical_difference(answer: Any) -> str:
    slips = {"k is the number of methods, and N of domains.": 4.13 * np.sqrt(10 * 11 / (6 * 27))}
    _compare(answer, statistics.critical_difference(27, 10), slips, 0.05)
    return "That is more than half of all the ranks, so the test can tell few methods apart."


def _two_methods() -> list[np.ndarray]:
    """Return the true classes of the test dresses, the ensemble's verdicts and the unigrams'."""
    test, models = _dresses().test, (LexiconEnsemble(), Frequentiment())
    return [stars_to_labels(test.stars), *(_fitted(it).predict(test.text) for it in models)]


def _sign_test(function: Any) -> str:
    truth, a, b = _two_methods()
    wins, losses = (int(((x == truth) & (y != truth)).sum()) for x, y in [(a, b), (b, a)])
    right = stats.binomtest(wins, wins + losses).pvalue
    hint = "Leave out the reviews that both get right, or both wrong: they favour neither."
    slips = {hint: stats.binomtest(wins, len(truth)).pvalue, "Test both sides.": right / 2}
    _compare(function(truth, a, b), right, slips, right / 50)
    return f"The ensemble wins {wins} reviews and the unigram lexicon {losses}: p = {right:.2f}."


def _bootstrap(function: Any) -> str:
    truth, a, b = _two_methods()
    sides = {"truth": truth, "a": a, "b": b}
    tested = pd.DataFrame({name: label_polarity(it) for name, it in sides.items()})
    _, *right, _ = statistics.across_rows(tested.assign(domain="", fold=1, row=tested.index))
    answer, width = _given(function(truth, a, b)), right[1] - right[0]
    _expect(
        np.ptp(answer) < 1.25 * width,
        "That is too wide. Score both methods on the same resample, so that its luck cancels.",
    )
    _expect(np.ptp(answer) > 0.5 * width, "That is too narrow. Draw with replacement.")
    _compare(answer, right, {"Take the first less the second.": [-right[1], -right[0]]}, width / 8)
    return "`results.compare` uses a formula, and finds {:+.3f} to {:+.3f}.".format(*right)


def _softmax(answer: Any) -> str:
    slips = {"The negative class has -p, not p.": softmax([0.71, 1.41, 0.71])[1]}
    _compare(answer, softmax([-0.71, 1.41, 0.71])[1], slips, 0.01)
    return "Positive gets 0.31 and negative 0.07."


def _surest_errors(function: Any) -> str:
    test, model = load_dresses().test, _fitted(LearnedLexicon(prior=None))
    sure = pd.Series(model.predict_proba(test.text).max(axis=1), test.index)
    wrong = sure[model.predict(test.text) != stars_to_labels(test.stars)]
    answer = set(_given(function(model, test), pd.DataFrame).index)
    _expect(
        answer <= set(wrong.index), "Keep only the reviews that it gets wrong, and their index."
    )
    _expect(answer == set(wrong.nlargest(5).index), "Take the five with the highest probability.")
    return "Now read them, with `explain`. Is the lexicon at fault, or the stars?"


def _flips(function: Any) -> str:
    test, model = load_dresses().test, _fitted(Frequentiment(min_share=0))
    after = model.predict(test.text + " husband")
    right = (after != model.predict(test.text)).mean()
    slips = {
        "Compare with the verdicts before the change, not with the stars.": (
            after != stars_to_labels(test.stars)
        ).mean(),
        "That is a count. Divide it by the number of reviews.": right * len(test),
    }
    _compare(function(model, test, "husband"), right, slips)
    return f"For a lexicon of all words, `husband` alone changes {right:.1%} of the verdicts."


def _project(comparison: statistics.Comparison) -> str:
    found = "{:+.3f}, with a 95% interval from {:+.3f} to {:+.3f}".format(*comparison[:3])
    _expect(comparison.difference > 0, f"The ensemble is ahead: the difference is {found}.")
    _expect(comparison.low > 0, f"You are ahead, but it may be luck: the difference is {found}.")
    return f"Your method beats the ensemble by {found}."


_CHECKS: dict[str, Callable[[Any], str]] = {
    f"{chapter}.{number}": function
    for chapter, functions in enumerate(
        [
            (_largest_draw, _balanced_draw, _leak),
            (_zipper, _equation_5, _written_rule),
            (_always_neutral, _threshold_search, _recalls),
            (_vote, _new_list, _ceiling),
            (_sparse_size, _word_chances, _bigrams),
            (_critical_difference, _sign_test, _bootstrap),
            (_softmax, _surest_errors, _flips),
        ],
        1,
    )
    for number, function in enumerate(functions, 1)
} | {"project": _project}


def check(exercise: str, answer: Any) -> Block:
    """Say whether an answer to an exercise, such as "2.1", is right. If it is not, give a hint."""
    if str(exercise) not in _CHECKS:
        raise unknown("exercise", str(exercise), _CHECKS)
    try:
        return note("Right.", _CHECKS[str(exercise)](answer))
    except _NotYetError as hint:
        return note("Not yet.", str(hint))
