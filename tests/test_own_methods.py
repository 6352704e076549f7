"""A user's estimators and word lists, and the keys that tell when one has changed."""

import os
import subprocess
import sys

import cloudpickle
import numpy as np
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression, RidgeClassifier, SGDClassifier
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline

from frequentiment import (
    FixedLexicon,
    Frequentiment,
    LearnedLexicon,
    Study,
    macro_f,
    stars_to_labels,
)
from frequentiment.errors import InputError
from frequentiment.learned.lexicon import Lexicon
from frequentiment.study.keys import estimator_key
from frequentiment.study.methods import seeded
from frequentiment.study.results import Results

MODULE = """
from sklearn.base import BaseEstimator, ClassifierMixin

WORD = "good"

def holds(text):
    return WORD in text

class Spotter(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        assert isinstance(X[0], str) and set(y) == {"negative", "neutral", "positive"}
        return self

    def predict(self, X):
        return ["positive" if holds(text) else "negative" for text in X]

spotter = Spotter()
"""


@pytest.fixture
def study(data, tmp_path):
    return Study(data, folds=2, out=tmp_path / "out", jobs=1)


def mean_f(results, method):
    return results["scores"].query("method == @method").f_measure.mean()


def test_an_own_method_gets_the_same_folds_and_cache(study, evaluated):
    ridge = make_pipeline(CountVectorizer(), RidgeClassifier())
    results = study.run({"ridge": ridge})
    assert results.keys == ["own/ridge"]
    assert results["costs"].query("fold == 2")[["seconds", "features"]].gt(0).all(axis=None)
    evaluated.clear()
    study.run({"ridge": make_pipeline(CountVectorizer(), RidgeClassifier())})
    assert evaluated == []
    train, test = study.fold("hats", 1)
    by_hand = macro_f(
        test.stars, ridge.fit(train.text, stars_to_labels(train.stars)).predict(test.text)
    )
    assert results["scores"].f_measure[0] == pytest.approx(by_hand, abs=1e-6)


def test_a_changed_method_is_run_again_and_leaves_nothing_under_its_name(study, data):
    key = "supervised/logistic_regression"
    usual = mean_f(study.run([key]), "logistic_regression")
    study.methods[key].estimator.set_params(
        classifier=LogisticRegression(l1_ratio=1, solver="saga", alpha=1e6)
    )
    assert mean_f(study.run([key]), "logistic_regression") < usual - 0.3
    again = Study(data, folds=2, out=study.settings.out).run([key])
    assert mean_f(again, "logistic_regression") == usual


def test_one_name_never_holds_two_estimators(study, data):
    study.run({"mine": DummyClassifier()})
    results = Study(data, folds=2, domains="hats", out=study.settings.out).run(
        {"mine": DummyClassifier(strategy="uniform")}
    )
    assert results.domains == ["hats"]
    assert Results.load(study.folder.path / "earlier/1").domains == ["hats", "shoes"]


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("\nWORD", "\n# A remark.\n\nWORD", True),
        ("\nWORD", "\npredict = fit = 1\nWORD", True),
        ('"good"', '"lovely"', False),
        ("WORD in text", "WORD not in text", False),
        ('else "negative"', 'else "neutral"', False),
    ],
)
def test_the_key_follows_code_in_a_notebook(old, new, same):
    def key(source):
        exec(source, cell := {"__name__": "__main__"})
        return estimator_key(cell["spotter"])

    assert (key(MODULE) == key(MODULE.replace(old, new))) == same


def test_the_key_follows_functions_and_files_among_the_parameters(tmp_path):
    lower, upper = (
        CountVectorizer(preprocessor=it) for it in (lambda t: t.lower(), lambda t: t.upper())
    )
    assert estimator_key(lower) != estimator_key(upper)
    found = set()
    for score in (1, 2, 1):
        (tmp_path / "list.csv").write_text(f"term,score\ngood,{score}\n")
        found.add(estimator_key(FixedLexicon(tmp_path / "list.csv")))
    assert len(found) == 2


def test_the_command_takes_a_module_and_a_word_list(data, tmp_path):
    def run(*words):
        command = [sys.executable, "-m", "frequentiment", "study", data, "--folds", "1", *words]
        subprocess.run(command, cwd=tmp_path, check=True)
        return Results.load(tmp_path / "out")

    (tmp_path / "mine.py").write_text(MODULE)
    (tmp_path / "shop words.csv").write_text("term;score\nlove*;2\nawful;-2\nbroken;-1,5\n")
    options = ["--method", "mine:spotter", "--wordlist", "shop words.csv", "--method", "adaboost"]
    options += ["--fuse", "article", "--fuse", "shop words"]
    first = run(*options, "--jobs", "2")
    assert first.keys == ["ensemble/adaboost", "own/spotter", "own/shop words"]
    assert first.manifest["fused"][-2:] == ["lexicon/trigrams", "own/shop words"]
    assert "mine.py" not in str(first.manifest)
    (tmp_path / "mine.py").write_text(MODULE.replace('"good"', '"absent"'))
    assert (
        mean_f(run(*options), "spotter")
        == pytest.approx(1 / 6, abs=1e-6)
        != mean_f(first, "spotter")
    )


def test_a_failing_method_is_named_and_the_tables_stay(study):
    before = study.run(["simplest"])["scores"]
    with pytest.raises(InputError, match="own/bare cannot run on"):
        study.run({"bare": RidgeClassifier()})
    assert study.results()["scores"].equals(before)


def test_reviews_that_a_prior_has_seen_are_not_tested(study, monkeypatch):
    monkeypatch.setattr(Lexicon, "has_seen", lambda self, hashes: hashes % 2 == 0)
    results = study.run({"warm": LearnedLexicon()})
    assert 0.3 < len(results["predictions"]) / len(results["verdicts"]) < 0.7


def test_a_prior_that_cannot_say_what_it_saw_is_refused(study, tmp_path):
    train, _ = study.fold("hats")
    LearnedLexicon(prior=None).fit(train.text, train.stars).save(tmp_path / "mine.json")
    with pytest.raises(InputError, match="--keep-seen"):
        study.run({"warm": LearnedLexicon(prior=tmp_path / "mine.json")})


class ByPlace(DummyClassifier):
    """Answers by a text's place, and spoils the texts that it is given."""

    def predict(self, X):
        X[:] = [""] * len(X)
        return np.repeat(self.classes_, len(X) // 3)


class Lowered(Frequentiment):
    def fit(self, X, y):
        return super().fit([text.lower() for text in X], y)


def test_methods_get_raw_shuffled_texts_of_their_own(study):
    in_order = make_pipeline(CountVectorizer(), SGDClassifier(shuffle=False, max_iter=1, tol=None))
    results = study.run({"place": ByPlace(), "in order": in_order, "lowered": Lowered()})
    assert mean_f(results, "place") < 0.45
    assert min(mean_f(results, "in order"), mean_f(results, "lowered")) > 0.7


def test_the_key_follows_files_in_a_grid_and_modules_imported_late(tmp_path, monkeypatch):
    def late(text):
        from late_helper import N

        return text[:N]

    monkeypatch.syspath_prepend(tmp_path)
    search = GridSearchCV(FixedLexicon(), {"lexicon": [str(tmp_path / "list.csv")]})
    found = set()
    for number in (1, 2, 1):
        (tmp_path / "list.csv").write_text(f"good,{number}\n")
        (tmp_path / "late_helper.py").write_text(f"N = {number}\n")
        found |= {estimator_key(search), estimator_key(CountVectorizer(preprocessor=late))}
    assert len(found) == 4


def test_a_method_that_imports_lazily_is_keyed_and_can_be_sent(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    found = set()
    for number in (1, 20, 1):
        (tmp_path / "lazy_helper.py").write_text(f"N = {number}\n")
        monkeypatch.delitem(sys.modules, "lazy_helper", raising=False)
        scope = {"__name__": "__main__"}
        exec("lazy from lazy_helper import N\ndef cut(text): return text[:N]", scope)
        found.add(estimator_key(CountVectorizer(preprocessor=scope["cut"])))
        assert cloudpickle.loads(cloudpickle.dumps(scope["cut"]))("ab") == "ab"[:number]
    assert len(found) == 2


def test_the_key_is_the_same_in_every_process():
    code = "from frequentiment.study.keys import estimator_key\n"
    code += "print(estimator_key(lambda w: w in {'the', 'a', 'of', 'is'}))"
    environments = (os.environ | {"PYTHONHASHSEED": seed} for seed in "12")
    assert (
        len({subprocess.check_output([sys.executable, "-c", code], env=it) for it in environments})
        == 1
    )


def test_a_shuffling_splitter_is_seeded():
    search = GridSearchCV(Frequentiment(), {}, cv=KFold(2, shuffle=True))
    assert (seeded(search, 7).cv.random_state, search.cv.random_state) == (7, None)


def test_a_word_list_is_remembered_and_its_ensemble_never_outlives_it(data, tmp_path):
    (path := tmp_path / "shop.csv").write_text("term,score\nlovely,1\nawful,-1\n")
    settings = {"folds": 1, "out": tmp_path / "out", "fuse": "shop"}
    Study(data, wordlists=path, **settings).run(["shop", "adaboost"])
    path.write_text("term,score\nlovely,1\n")
    assert Study.resume(tmp_path / "out").run("shop").keys == ["own/shop"]
    Study(data, wordlists=path, folds=1, out=tmp_path / "other").run("shop")
    Study(data, folds=1, out=tmp_path / "other").run("simplest")
    assert "own/shop" in Study.resume(tmp_path / "other").methods


def test_natural_slips_are_named(study):
    with pytest.raises(InputError, match="a dict of your own"):
        study.run(make_pipeline(CountVectorizer(), RidgeClassifier()))
    with pytest.raises(InputError, match="must be a path"):
        Study(study.fold("hats")[0])
    with pytest.raises(InputError, match="Did you mean 'scores'"):
        study.run([])["score"]
