"""`frequentiment fit`: what it reads, and what its held-out figure may rest on."""

import json

import pytest
from typer.testing import CliRunner

from frequentiment import LearnedLexicon, read_reviews, stars_to_labels
from frequentiment.cli import app
from frequentiment.learned.assessment import cross_validate
from frequentiment.resources import DATA


@pytest.fixture
def reviews(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = read_reviews(DATA / "reviews/jackets.parquet")[:300]
    table.to_csv("in.csv", index=False)
    return table


def fit(*words):
    return CliRunner().invoke(app, ["fit", "in.csv", "-o", "out.json", "--overwrite", *words])


def test_labels_and_a_text_in_two_columns(reviews):
    title = reviews.stars.map(lambda stars: "zug" if stars > 3 else "vex")
    table = reviews.assign(title=title, verdict=stars_to_labels(reviews.stars))
    table.query("stars != 3").drop(columns="stars").to_csv("in.csv", index=False)
    parts = ["--text-column", "title", "--text-column", "text"]
    assert "no other verdict" in fit("--prior", "none", "--label-column", "verdict", *parts).output
    model = LearnedLexicon.load("out.json")
    assert model.predict(["zug", "vex"]).tolist() == ["positive", "negative"]
    assert model.max_terms == LearnedLexicon().max_terms


def test_a_prior_with_no_record_of_its_reviews_is_left_out_of_the_figure(reviews):
    alone = LearnedLexicon(prior=None)
    expected = cross_validate(alone, reviews).counts
    alone.fit(reviews.text, reviews.stars).save("prior.json")
    assert (cross_validate(LearnedLexicon(prior="prior.json"), reviews).counts == expected).all()
    assert "without the prior" in fit("--prior", "prior.json").output


def test_hashes_of_the_reviews_are_saved_only_if_asked(reviews):
    for flags, kept in [((), False), (("--keep-seen",), True)]:
        fit("--prior", "none", *flags)
        assert LearnedLexicon.load("out.json").has_seen(reviews.text).any() == kept


def test_a_notice_cannot_command_the_terminal(reviews, tmp_path):
    fit("--prior", "none", "--keep-seen")
    content = json.loads((tmp_path / "out.json").read_bytes()) | {"notice": "Ours\x1b[2J"}
    (tmp_path / "prior.json").write_text(json.dumps(content))
    assert "Ours\\x1b[2J" in fit("--prior", "prior.json").output


def test_an_output_that_cannot_be_written_stops_it_before_any_reading(reviews):
    result = fit("--csv", "in.csv/terms.csv")
    assert (result.exit_code, result.output) == (1, "")
    assert "in.csv" in str(result.exception)
