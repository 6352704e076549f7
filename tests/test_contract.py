"""What every estimator promises, tested once for all."""

import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.ensemble import VotingClassifier
from sklearn.exceptions import NotFittedError
from sklearn.metrics import f1_score
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.naive_bayes import BernoulliNB
from sklearn.pipeline import Pipeline

from frequentiment import (
    FixedLexicon,
    Frequentiment,
    LearnedLexicon,
    LexiconEnsemble,
    SemanticOrientation,
    WordClassifier,
    macro_f,
    macro_f_scorer,
    stars_to_labels,
)
from frequentiment.article.tokeniser import tokenise
from frequentiment.errors import InputError

#: Each estimator, with a parameter to search over.
ESTIMATORS = {
    "fixed": (FixedLexicon("bing_liu"), {"threshold": [9, 0]}),
    "frequentiment": (Frequentiment(), {"min_length": [30, 3]}),
    "pmi": (SemanticOrientation("pmi"), {"threshold": [99, 1]}),
    "lsa": (SemanticOrientation("lsa", dimensions=5), {"threshold": [99, 0.1]}),
    "ensemble": (LexiconEnsemble(fusion=BernoulliNB()), {"lexicons": [["past_future"], None]}),
    "words": (WordClassifier(BernoulliNB()), {"classifier__binarize": [99, 0]}),
    "learned": (LearnedLexicon(prior=None), {"max_terms": [1, 1000]}),
}
SPELLINGS = [
    ("negative", "neutral", "positive"),
    ("Negative", "Neutral", "Positive"),
    (0, 1, 2),
    (-1, 0, 1),
    ("NEGATIVE", None, "POSITIVE"),
    (None, "neutral", "positive"),
    (0, None, 1),
    (False, None, True),
]


@pytest.fixture(params=ESTIMATORS)
def name(request):
    return request.param


@pytest.fixture
def model(name):
    return clone(ESTIMATORS[name][0])


@pytest.fixture(scope="module")
def reviews(make_reviews):
    return make_reviews(180).assign(label=lambda rows: stars_to_labels(rows.stars))


def spelt(reviews, names):
    spelling = dict(zip(["negative", "neutral", "positive"], names, strict=True))
    kept = reviews[[spelling[label] is not None for label in reviews.label]]
    return kept.text, np.array([spelling[label] for label in kept.label])


def test_stars_give_labels(model, reviews):
    assert model.fit(reviews.text, reviews.stars) is model
    assert model.classes_.tolist() == ["negative", "neutral", "positive"]
    accuracy = model.score(reviews.text, reviews.stars)
    assert accuracy == model.score(reviews.text, reviews.label) > 0.4
    copy = pickle.loads(pickle.dumps(model))
    assert (copy.predict(reviews.text.tolist()) == model.predict(reviews.text)).all()


@pytest.mark.parametrize("names", SPELLINGS, ids=str)
def test_it_answers_in_the_labels_that_it_saw(model, reviews, names):
    texts, labels = spelt(reviews, names)
    model.fit(texts, labels)
    assert model.classes_.tolist() == [name for name in names if name is not None]
    assert set(model.predict([*reviews.text, "", "unheard"])) <= set(labels)
    assert model.score(texts, labels) == (model.predict(texts) == labels).mean()
    assert model.score(texts, labels) > 1 / len(model.classes_)
    if hasattr(model, "predict_proba"):
        chances = model.predict_proba(texts)
        assert chances.sum(axis=1) == pytest.approx(1)
        assert (model.classes_[chances.argmax(axis=1)] == model.predict(texts)).all()


def test_labels_in_mixed_case_are_one_class(model, reviews):
    mixed = reviews.label.where(reviews.index % 4 > 0, reviews.label.str.upper())
    expected = clone(model).fit(reviews.text, reviews.label).predict(reviews.text)
    assert (model.fit(reviews.text, mixed).predict(reviews.text) == expected).all()


@pytest.mark.parametrize("commoner", ["negative", "positive"])
@pytest.mark.parametrize("name", ["fixed", "frequentiment", "pmi", "lsa", "learned"])
def test_of_two_labels_a_score_of_zero_takes_the_commoner(model, reviews, commoner):
    two = reviews[reviews.label != "neutral"]
    two = two[(two.label == commoner) | (two.index > 30)]
    assert model.fit(two.text, two.label).predict(["", "unheard"]).tolist() == [commoner] * 2


@pytest.mark.parametrize("names", [SPELLINGS[0], SPELLINGS[4], SPELLINGS[6]], ids=str)
def test_it_works_inside_scikit_learn(name, model, reviews, names):
    texts, labels = spelt(reviews, names)
    grid = {f"model__{key}": values for key, values in ESTIMATORS[name][1].items()}
    search = GridSearchCV(Pipeline([("model", model)]), grid, scoring="f1_macro", cv=2)
    assert search.fit(texts, labels).best_score_ > 0.35
    alone = clone(model).fit(texts, labels).predict(texts)
    for voting in ["hard", "soft"][: 1 + hasattr(model, "predict_proba")]:
        votes = VotingClassifier([("only", model)], voting=voting).fit(texts, labels)
        assert (votes.predict(texts) == alone).all()
    predicted = cross_val_predict(model, texts, labels, cv=2)
    if hasattr(model, "predict_proba"):
        chances = cross_val_predict(model, texts, labels, cv=2, method="predict_proba")
        assert (np.unique(labels)[chances.argmax(axis=1)] == predicted).all()


def test_the_scorer_takes_stars(name, model, reviews):
    search = GridSearchCV(model, ESTIMATORS[name][1], scoring=macro_f_scorer, cv=2)
    assert search.fit(reviews.text, reviews.stars).best_index_ == 1
    predicted = search.predict(reviews.text)
    expected = f1_score(reviews.label, predicted, average="macro")
    assert macro_f(reviews.stars, predicted) == pytest.approx(expected)


@pytest.mark.parametrize("name", [name for name in ESTIMATORS if name != "learned"])
def test_tokens_give_what_texts_give(model, reviews):
    expected = clone(model).fit(reviews.text, reviews.stars).predict(reviews.text)
    for tokens in (tokenise(reviews.text), model.preparation()(reviews.text.tolist())):
        assert (model.fit(tokens, reviews.stars).predict(tokens) == expected).all()


@pytest.mark.parametrize("name", ["frequentiment", "learned"])
def test_reviews_of_no_weight_teach_nothing(model, reviews):
    texts, stars = [*reviews.text] * 3, [*reviews.stars, *(6 - reviews.stars), *(6 - reviews.stars)]
    model.fit(texts, stars, sample_weight=np.repeat([1, 0, 0], len(reviews)))
    assert model.score(reviews.text, reviews.stars) > 0.7
    with pytest.raises(InputError, match="sample_weight"):
        model.fit(texts, stars, sample_weight=[1, -1])


@pytest.mark.parametrize("name", [name for name in ESTIMATORS if name != "fixed"])
def test_it_must_be_fitted_first(model):
    with pytest.raises(NotFittedError):
        model.predict(["text"])
