"""Lexicon files, their CSV export, and explanations."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from rich.console import Console

from frequentiment import LearnedLexicon
from frequentiment.errors import InputError

VERSION_1 = Path(__file__).parent / "fixtures" / "lexicon-version-1.json"


@pytest.fixture(scope="module")
def tiny():
    return LearnedLexicon.load(VERSION_1)


def edited(folder, old, new):
    content = VERSION_1.read_text(encoding="utf-8")
    assert old in content
    (folder / "edited.json").write_text(content.replace(old, new), encoding="utf-8")
    return folder / "edited.json"


def test_a_version_1_file_scores_as_worked_by_hand(tiny):
    # Seven tokens, so the factor is 1/3. The repeated "good" counts once.
    text = "OK good good, not good!"
    score, mixed = (0 + 3 - 3 + 0.5) / 3, (4 - 1 + 0.5 - 0.5) / 3
    odds = np.exp([-score, mixed + 0.2, score])
    assert tiny.annotate([text]).iloc[0].tolist() == ["neutral", pytest.approx(score), 4]
    assert tiny.predict_proba([text])[0] == pytest.approx(odds / odds.sum())
    assert tiny.has_seen(["good", "bad"]).tolist() == [True, False]
    assert tiny.annotate(["null", "TRÈS BIEN 5/5"]).matches.tolist() == [1, 2]


def test_a_saved_lexicon_is_the_same_after_loading(make_reviews, tmp_path):
    reviews = make_reviews()
    model = LearnedLexicon().fit(reviews.text, reviews.stars)
    model.save(tmp_path / "first.json")
    loaded = LearnedLexicon.load(tmp_path / "first.json")
    loaded.save(tmp_path / "second.json")
    assert np.array_equal(loaded.predict_proba(reviews.text), model.predict_proba(reviews.text))
    assert loaded.lexicon_.equals(model.lexicon_)
    assert (tmp_path / "first.json").read_bytes() == (tmp_path / "second.json").read_bytes()


def test_a_term_added_by_hand_is_read_as_a_review_would_be(tmp_path):
    path = edited(tmp_path, '"null"', '"Doesn’t FIT": [-9, 0], "null"')
    path.write_text(path.read_text(encoding="utf-8"), encoding="utf-8-sig")
    assert LearnedLexicon.load(path).predict(["It does not fit"]) == ["negative"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0.25]", "0.25],", "JSON is broken.*line 16"),
        ("frequentiment-lexicon", "other", "not a lexicon file"),
        ('"version": 1', '"version": 3', "version is 3"),
        ('"negation"', '"negaton"', "Did you mean 'negation'"),
        ("true", '"yes"', "Expected `bool`.*negation"),
        ('"neutral": 0.2, ', "", "missing required field `neutral`.*bias"),
        ("[2.0, 0.0]", "2.0", "'très bien' needs"),
        ("[2.0, 0.0]", '["2", 0]', "'très bien' needs"),
        ("[2.0, 0.0]", "[NaN, 0]", "'très bien' needs"),
        ("[2.0, 0.0]", "[1e999, 0]", "'très bien' needs"),
        ("[2.0, 0.0]", "[2, 0, -1]", "from 0 to 1"),
        ('"null"', '"good"', "'good' is given twice"),
        ('"null"', '"GOOD"', "same term"),
        ('"null"', '"one two three four"', "1 to 3 tokens"),
        ('"null"', '"--"', "1 to 3 tokens"),
        ('"null"', '"so [not] bad"', "1 to 3 tokens"),
        ('"seen": "', '"seen": "?', "damaged"),
    ],
)
def test_a_damaged_file_is_refused_with_its_name_and_fault(tmp_path, old, new, message):
    with pytest.raises(InputError, match=f"edited.json.*{message}"):
        LearnedLexicon.load(edited(tmp_path, old, new))


@pytest.mark.parametrize("content", [b"", b"[]", b"\x80\x04binary", b"[" * 100_000, None])
def test_another_kind_of_file_is_refused(tmp_path, content):
    if content is not None:
        (tmp_path / "other").write_bytes(content)
    with pytest.raises(InputError, match="other"):
        LearnedLexicon.load(tmp_path / "other")


def test_exported_terms_stay_text_in_a_spreadsheet(tmp_path):
    added = '"4/5": [1, 0], "may 2": [0, 1], "true": [1, 0], "2 stars": [-1, 0], "null"'
    model = LearnedLexicon.load(edited(tmp_path, '"null"', added))
    model.to_csv(tmp_path / "terms.csv")
    assert (tmp_path / "terms.csv").read_bytes().startswith(b"\xef\xbb\xbfterm,polarity,mixed,")
    table = pd.read_csv(tmp_path / "terms.csv", keep_default_na=False)
    assert {"'=)", "'4/5", "'may 2", "'true", "2 stars", "null", "très bien"} < set(table.term)
    assert table.polarity.tolist() == model.lexicon_.polarity.tolist()


def test_the_ready_made_lexicon_is_small_and_says_where_it_comes_from(tmp_path):
    model = LearnedLexicon.pretrained()
    model.save(tmp_path / "ready.json")
    assert len(model.lexicon_) <= 60_000
    assert "research use" in model.notice_
    assert "pretrain.py" in json.loads((tmp_path / "ready.json").read_bytes())["about"]["command"]


def test_contributions_add_up_to_the_scores():
    model = LearnedLexicon.pretrained()
    text = "Lovely colour, but it isn't warm and the zip broke :( Three stars."
    found = model.explain(text)
    assert found.score == model.annotate([text]).score[0]
    assert found.terms.sum().tolist() == pytest.approx([found.score, found.mixed], abs=1e-12)
    weights = model.lexicon_.loc[found.terms.index, ["polarity", "mixed"]]
    assert np.array_equal(found.terms, weights * found.length_factor)
    assert list(found.probabilities.values()) == model.predict_proba([text])[0].tolist()
    assert found.sentiment == model.predict([text])[0]


def test_a_review_stays_text_in_notebooks_and_terminals(tiny):
    found = tiny.explain("good &lt;script&gt; [bold]x[/bold] \x1b[2J")
    assert "&lt;script&gt;" in found._repr_html_()
    assert "<script" not in found._repr_html_()
    console = Console(force_terminal=True)
    with console.capture() as shown:
        console.print(found)
    assert "[bold]x[/bold]" in shown.get()
    assert "\x1b[2J" not in shown.get()


def test_no_match_is_explained_as_no_verdict(tiny):
    found = tiny.explain("Unknown words!")
    assert (found.sentiment, found.score, len(found.terms)) == (None, 0, 0)
    assert "No verdict" in str(found)
