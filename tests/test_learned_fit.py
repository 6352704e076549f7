"""Fitting a learned lexicon, as an estimator and from the command line."""

import pickle
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.metrics import recall_score
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from typer.testing import CliRunner

from frequentiment import LearnedLexicon
from frequentiment.cli import app
from frequentiment.errors import InputError
from frequentiment.labels import CLASSES, measures, polarity
from frequentiment.learned import IDEAS, sampling
from frequentiment.learned.assessment import cross_validate
from frequentiment.resources import DATA

CYRILLIC = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопярстувшжыз")


@pytest.fixture(scope="module")
def tops():
    return pd.read_parquet(DATA / "reviews" / "tops.parquet")


def fit(reviews, **parameters):
    return LearnedLexicon(**parameters).fit(reviews.text, reviews.stars)


def macro_f(model, reviews):
    predicted = np.searchsorted(CLASSES, model.predict(reviews.text)) - 1
    return measures(polarity(reviews.stars.to_numpy()), predicted)["f_measure"]


def run(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


def test_weights_say_what_words_mean(make_reviews):
    lexicon = fit(make_reviews(), prior=None).lexicon_
    assert lexicon.polarity["awful"] < -1 < 1 < lexicon.polarity["excellent"]
    assert lexicon.mixed["middling"] > lexicon.mixed["excellent"] + 1
    assert lexicon.polarity.is_monotonic_increasing


def test_five_star_reviews_do_not_drown_the_rest(tops):
    model, test = fit(tops[:6000], prior=None), tops[6000:]
    truth = CLASSES[polarity(test.stars.to_numpy()) + 1]
    assert np.mean(truth == "positive") > 0.7
    assert recall_score(truth, model.predict(test.text), average="macro") > 0.62


@pytest.mark.parametrize("balanced", [True, False])
def test_probabilities_are_calibrated_for_the_stated_balance(tops, balanced):
    model, test = fit(tops[:5000], balanced=balanced), tops[5000:]
    classes, chances = polarity(test.stars.to_numpy()) + 1, model.predict_proba(test.text)
    weights = 1 / np.bincount(classes)[classes] if balanced else np.ones(len(test))
    for name in range(3):
        bins = np.digitize(chances[:, name], [0.2, 0.4, 0.6, 0.8])
        gaps = np.bincount(bins, weights * (chances[:, name] - (classes == name)))
        assert np.abs(gaps).sum() / weights.sum() < 0.05


def test_the_prior_helps_a_few_english_reviews_and_passes_on_its_notice(tops):
    alone, helped = fit(tops[:80], prior=None), fit(tops[:80])
    assert macro_f(helped, tops[80:]) > macro_f(alone, tops[80:]) + 0.1
    assert (alone.notice_, helped.notice_) == ("", LearnedLexicon.pretrained().notice_)


def test_another_language_loses_nothing_to_the_prior(tops):
    foreign = tops[:3000].assign(text=tops.text.str.lower().str.translate(CYRILLIC))
    model = fit(foreign)
    assert (model.prior_weight_, model.notice_) == (0, "")
    alone = fit(foreign, prior=None)
    assert model.predict_proba(foreign.text) == pytest.approx(
        alone.predict_proba(foreign.text), abs=0.01
    )


def test_reviews_that_the_prior_saw_do_not_vouch_for_it(tops, tmp_path):
    # The prior has learned noise by heart, which helps on its own reviews only.
    noise = tops[:1500].assign(stars=np.random.default_rng(0).permutation(tops.stars[:1500]))
    prior = fit(noise, prior=None)
    prior.model_.weights *= 5 / np.abs(prior.model_.weights).max()
    prior.save(tmp_path / "prior.json", seen=True)
    reviews = pd.concat([noise, tops[1500:2000]])
    assert fit(reviews, prior=tmp_path / "prior.json").prior_weight_ == 0

    assessment = cross_validate(LearnedLexicon(prior=prior), reviews)
    assert (assessment.seen, assessment.counts.sum()) == (1500, 500)
    prior.model_.private = prior.model_.private[:0]
    assert fit(reviews, prior=prior).prior_weight_ > 0


def test_a_lexicon_remembers_its_priors_reviews(tops):
    model = fit(tops[1000:1200], prior=fit(tops[:1000], prior=None))
    assert model.has_seen(tops.text[:1300].str.upper()).tolist() == [True] * 1200 + [False] * 100


def test_copies_stay_on_one_side_of_cross_validation(tops):
    noise = tops[:300].assign(stars=np.resize([1, 3, 5], 300))
    counts = cross_validate(LearnedLexicon(prior=None), pd.concat([noise] * 4)).counts
    assert counts.trace() / counts.sum() < 0.45


def test_personal_details_do_not_become_terms(make_reviews):
    reviews = make_reviews()
    reviews.loc[reviews.stars == 1, "text"] += " Write to ann@example.com"
    signed = pd.DataFrame({"text": ["It broke at once. Regards, Zebulon Quist"] * 9, "stars": 1})
    terms = fit(pd.concat([reviews, signed]), prior=None).lexicon_.index
    assert "write to" in terms
    assert not terms.str.contains("ann|example|zebulon|quist").any()


def test_the_result_depends_on_the_seed_and_not_on_the_threads(tops):
    first = fit(tops, n_jobs=1, max_terms=500)
    assert len(first.lexicon_) == 500
    assert first.lexicon_.equals(fit(tops, n_jobs=2, max_terms=500).lexicon_)
    assert not first.lexicon_.equals(fit(tops, random_state=1, max_terms=500).lexicon_)


@pytest.mark.parametrize("idea", IDEAS)
def test_each_idea_can_be_switched_off(tops, idea):
    without = fit(tops[:2000], prior=None, **IDEAS[idea])
    assert not without.lexicon_.equals(fit(tops[:2000], prior=None).lexicon_)
    assert macro_f(without, tops[2000:4000]) > 0.5


def test_a_class_with_no_reviews_is_never_predicted(tops):
    model = fit(tops[tops.stars != 3][:500])
    assert set(model.predict(tops.text)) == {"negative", "positive"}


def test_it_works_as_a_scikit_learn_estimator(make_reviews):
    reviews, prior = make_reviews(), fit(make_reviews(seed=1), prior=None)
    labels = CLASSES[polarity(reviews.stars.to_numpy()) + 1]
    model = LearnedLexicon(prior=prior)
    assert clone(model).prior.lexicon_.equals(prior.lexicon_)
    pipeline = make_pipeline(FunctionTransformer(lambda table: table.text), model)
    grid = {"learnedlexicon__max_terms": [1, 100]}
    search = GridSearchCV(pipeline, grid, scoring="f1_macro", cv=3).fit(reviews, labels)
    assert search.best_params_ == {"learnedlexicon__max_terms": 100}
    assert search.best_score_ > 0.9
    assert prior.score(reviews.text, reviews.stars) == prior.score(reviews.text, labels) > 0.9
    assert (
        pickle.loads(pickle.dumps(prior))
        .annotate(reviews.text)
        .equals(prior.annotate(reviews.text))
    )
    with pytest.raises(NotFittedError):
        clone(prior).predict(["good"])


@pytest.mark.parametrize(
    ("parameters", "stars", "message"),
    [
        ({}, [1, 5, 3], "2 texts but 3 ratings"),
        ({}, [4, 5], "two classes"),
        ({}, [1, 7], "1 to 5 stars"),
        ({"prior": None}, [1, 5], "Too few reviews"),
        ({"prior": "pretraned"}, [1, 5], "Cannot read the lexicon pretraned"),
        ({"prior": LearnedLexicon()}, [1, 5], "a fitted LearnedLexicon"),
        ({"max_terms": 0}, [1, 5], "max_terms"),
        ({"contrast": -1}, [1, 5], "contrast"),
        ({"n_jobs": 0}, [1, 5], "jobs"),
    ],
)
def test_bad_input_is_refused(parameters, stars, message):
    with pytest.raises(InputError, match=message):
        LearnedLexicon(**parameters).fit(["awful", "lovely"], stars)


@pytest.mark.parametrize("limit", [("MOST_REVIEWS", 500), ("MOST_BYTES", 2500)])
def test_a_long_stream_gives_a_uniform_sample_whatever_its_batches(limit, monkeypatch):
    monkeypatch.setattr(sampling, *limit)
    reviews = pd.DataFrame({"text": [f"{row:05}" for row in range(10_000)], "stars": 5})
    batches = (reviews[at : at + 70] for at in range(0, len(reviews), 70))
    sample = sampling.sample_reviews(batches)
    assert sample.equals(sampling.sample_reviews([reviews]))
    assert len(sample) == 500
    assert sample.text.astype(int).mean() == pytest.approx(5000, abs=400)


def test_the_fit_command_reports_and_writes_a_lexicon_that_explain_reads(tops, tmp_path):
    tops[:300].to_csv(tmp_path / "a.csv")
    tops[300:600].to_parquet(tmp_path / "b.parquet")
    output, terms = tmp_path / "out" / "lexicon.json", tmp_path / "out" / "terms.csv"
    result = run("fit", tmp_path / "a.csv", tmp_path / "b.parquet", "-o", output, "--csv", terms)
    assert result.exit_code == 0
    assert re.search(r"neutral( +\d+){3} +0\.\d{3}", result.output)
    for part in ("on 600 reviews", "Majority baseline (always positive)", "research use"):
        assert part in result.output
    assert len(pd.read_csv(terms)) == len(LearnedLexicon.load(output).lexicon_)
    assert "Negative" in run("explain", "Awful, cheap fabric.", "--lexicon", output).output


def test_the_fit_command_says_when_it_samples(tops, tmp_path, monkeypatch):
    monkeypatch.setattr(sampling, "MOST_REVIEWS", 200)
    tops[:300].to_csv(tmp_path / "a.csv")
    result = run("fit", tmp_path, "-o", tmp_path / "lexicon.json", "--prior", "none")
    assert "seeded sample of 200 of the 300 reviews" in result.output
    assert "research use" not in result.output


def test_the_fit_command_keeps_the_users_files(tops, tmp_path):
    tops[:100].to_csv(source := tmp_path / "a.csv")
    (mine := tmp_path / "mine.json").write_text("mine")
    assert "--overwrite" in str(run("fit", source, "-o", mine).exception)
    assert "is an input" in str(run("fit", source, "-o", source, "--overwrite").exception)
    assert mine.read_text() == "mine"
    assert run("fit", source, "-o", mine, "--overwrite").exit_code == 0


def test_the_explain_command_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "frequentiment", "explain", "Love it"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Positive" in result.stdout
    assert not re.search(r"\| +(pandas|matplotlib|sklearn|nltk|sphinx)$", result.stderr, re.M)


@pytest.mark.parametrize("seed", range(4))
def test_a_small_foreign_corpus_does_not_adopt_the_prior_by_luck(tops, seed):
    reviews = tops.sample(200, random_state=seed)
    model = fit(reviews.assign(text=reviews.text.str.lower().str.translate(CYRILLIC)))
    assert (model.prior_weight_, model.notice_) == (0, "")


def test_markup_does_not_hide_a_training_review(make_reviews):
    reviews = make_reviews()
    model = fit(reviews, prior=None)
    assert model.has_seen(reviews.text.str.replace(". ", ".<br />&#34;")).all()
    assert not LearnedLexicon.pretrained().has_seen(["🦓🦓"]).any()


def test_a_repeated_telephone_number_is_no_term(make_reviews):
    calls = pd.DataFrame({"text": ["call 555-0100 Jo"] * 5, "stars": 1})
    assert "555 0100" not in fit(pd.concat([make_reviews(), calls]), prior=None).lexicon_.index


def test_an_address_does_not_take_the_chinese_around_it():
    pieces = LearnedLexicon.pretrained().explain("很差a@shop.example不要").pieces
    assert "".join(piece for piece, _ in pieces) == "很差 不要"


def test_the_ready_made_lexicon_reads_common_emoji():
    scores = LearnedLexicon.pretrained().annotate(["😍", "❤️", "👎", "😠"]).score
    assert np.sign(scores).tolist() == [1, 1, -1, -1]


def test_encoded_labels_and_two_classes_follow_scikit_learn(make_reviews):
    reviews = make_reviews()
    labels, model = CLASSES[polarity(reviews.stars) + 1], LearnedLexicon(prior=None)
    chances = cross_val_predict(model, reviews.text, labels, cv=2, method="predict_proba")
    assert np.mean(CLASSES[chances.argmax(axis=1)] == labels) > 0.9
    polar = labels != "neutral"
    assert cross_val_score(model, reviews.text[polar], labels[polar], scoring="roc_auc").min() > 0.9


def test_fit_can_update_its_own_prior(make_reviews, tmp_path):
    fit(make_reviews(), prior=None).save(path := tmp_path / "own.json")
    make_reviews(seed=1).to_csv(tmp_path / "more.csv")
    done = run("fit", tmp_path / "more.csv", "--prior", path, "-o", path, "--overwrite")
    assert "Cross-validated on 300 reviews" in done.output


def test_fit_names_a_file_with_no_usable_review(tmp_path):
    (tmp_path / "none.csv").write_text("text,stars\nFine,good\n")
    error = run("fit", tmp_path / "none.csv", "-o", tmp_path / "out.json").exception
    assert isinstance(error, InputError)
    assert "none.csv: cannot read the ratings" in str(error)


@pytest.mark.parametrize("who", ["Zebulon Quist, 555-0100", "zebulon quist, 5550100", "Mark Green"])
def test_a_saved_file_tells_nothing_of_one_person(tops, tmp_path, who):
    signed = [f"Order 7{n} was awful, so I rang {who}" for n in range(3)]
    texts, stars = [*tops.text[:1000], *signed], [*tops.stars[:1000], 1, 1, 1]
    model = LearnedLexicon().fit(texts, stars)
    model.save(tmp_path / "own.json")
    loaded = LearnedLexicon.load(tmp_path / "own.json")
    assert not loaded.lexicon_.index.str.contains("zebu|quist|555|0100|mark green").any()
    assert model.has_seen(signed).all()
    assert not loaded.has_seen(signed).any()
    assert np.array_equal(loaded.model_.seen, LearnedLexicon.pretrained().model_.seen)


def test_a_name_in_many_reviews_is_no_term(tops):
    angry = pd.DataFrame({"text": [f"I told Zebulon so, {n}" for n in range(40)], "stars": 1})
    terms = fit(pd.concat([tops[:600], angry]), prior=None, stems=True).lexicon_.index
    assert "told" in terms
    assert not terms.str.contains("zeb").any()


@pytest.mark.parametrize("skip", [True, False])
def test_identity_words_score_only_if_asked(make_reviews, skip):
    reviews = make_reviews()
    reviews["text"] += np.where(reviews.stars < 3, " an italian man", " a swiss woman")
    scores = fit(reviews, prior=None, skip_identity=skip).annotate(["An Italian", "A Swiss"]).score
    assert (scores[0] == scores[1]) == skip


def test_loading_restores_the_parameters(make_reviews, tmp_path):
    model = fit(make_reviews(), prior=None, balanced=False, max_terms=50)
    model.save(path := tmp_path / "own.json")
    assert LearnedLexicon.load(path).get_params() == model.get_params()
    fit(make_reviews(seed=1), prior=path).save(child := tmp_path / "child.json")
    assert tmp_path.name not in child.read_text(encoding="utf-8")


def test_a_prior_is_not_used_on_its_own_public_reviews(tops):
    prior = fit(tops[:2000], prior=None)
    assert fit(tops[1500:2300], prior=prior).prior_weight_ > 0
    prior.model_.seen = prior.model_.private
    assert fit(tops[1500:2300], prior=prior).prior_weight_ == 0


def test_stems_teach_words_and_do_not_stay_in_an_english_lexicon(tops):
    assert not fit(tops[:800], prior=None).lexicon_.index.str.endswith("*").any()
    assert "disap*" in fit(tops[:800], prior=None, stems=True).lexicon_.index


@pytest.mark.parametrize("max_terms", [2, 100])
def test_polish_negation_is_marked_and_survives_saving(tmp_path, max_terms):
    texts = [f"{start} {n}" for n in range(9) for start in ("jest wygodne", "nie jest wygodne")]
    model = LearnedLexicon(prior=None, max_terms=max_terms).fit(texts, [5, 1] * 9)
    model.save(tmp_path / "polish.json")
    loaded = LearnedLexicon.load(tmp_path / "polish.json")
    assert max_terms == 2 or model.lexicon_.polarity["[not] wygodne"] < 0
    assert loaded.model_.rules == model.model_.rules
    assert loaded.predict(texts[:2]).tolist() == ["positive", "negative"]


@pytest.mark.parametrize(
    ("verdict", "texts"),
    [
        ("negative", ["It never arrived", "Nobody replied", "Could be better", "Soggy chips"]),
        ("neutral", ["The party is on Tuesday", "He plays the piano", "It wasn't dreadful"]),
        ("positive", ["No problems", "Zero issues", "Thumbs up", "The room was clean"]),
    ],
)
def test_the_ready_made_lexicon_reads_everyday_sentences(verdict, texts):
    assert LearnedLexicon.pretrained().predict(texts).tolist() == [verdict] * len(texts)


def test_the_ready_made_lexicon_tells_opinions_from_facts():
    texts = ["Appalling service.", "Hardly comfortable.", "Can't fault it.", "It is a blue one."]
    expected = ["negative", "negative", "positive", "neutral"]
    assert LearnedLexicon.pretrained().predict(texts).tolist() == expected
