"""Explanations: the chief phrases, and numbers that add up to the verdict."""

import json
import re

import numpy as np
import pytest
from scipy.special import softmax
from typer.testing import CliRunner

from frequentiment import LearnedLexicon, read_reviews
from frequentiment.cli import app
from frequentiment.resources import DATA, ROOT

TERMS = {
    "lovely": [3, 0],
    "[start] lovely": [1, 0],
    "not": [-2, 0],
    "[not] bad": [4, 0],
    "okay": [0, 4],
    "fell apart": [-6, 0],
    "the": [0.2, 0, 0, False],
    ",": [0.4, 0, 0, False],
}


@pytest.fixture
def small(tmp_path):
    bias = {"negative": 0.5, "neutral": 1, "positive": -0.5}
    content = {"format": "frequentiment-lexicon", "version": 2, "terms": TERMS, "bias": bias}
    (tmp_path / "small.json").write_text(json.dumps(content))
    return tmp_path / "small.json"


def numbers(explanation):
    lines = re.findall(r"^ *([+-][\d.]+) +([+-][\d.]+)  ", str(explanation), re.M)
    return np.array(lines, float)


def test_a_worked_example(small):
    # 14 tokens, so every weight is divided by 4.
    found = LearnedLexicon.load(small).explain(
        "Lovely, not bad, but the zip fell apart on day one too"
    )
    assert found.phrases == [("fell apart", -1.5, 0), ("Lovely", 1, 0), ("not bad", 0.5, 0)]
    rest, bias, total = numbers(found)[3:].tolist()
    assert (rest, bias, total) == ([0.15, 0], [-0.5, 1], [-0.35, 1])
    assert [piece for piece in found.pieces if piece[1]] == [
        ("Lovely", "positive"),
        ("not bad", "positive"),
        ("fell apart", "negative"),
    ]
    assert len(found.terms) == 7


def test_a_mixed_phrase_points_to_neutral(small):
    assert LearnedLexicon.load(small).explain("Okay").pieces == [("Okay", "neutral")]


def test_a_text_with_no_opinion_says_so(small):
    found = LearnedLexicon.load(small).explain("The parcel")
    assert (found.sentiment, found.phrases) == ("neutral", [])
    assert "no term that carries an opinion" in str(found)


def test_the_shown_numbers_give_the_shown_probabilities():
    model = LearnedLexicon.pretrained()
    texts = read_reviews(DATA / "reviews/jackets.parquet").text[:100].tolist()
    table = model.annotate(texts, explain=True)
    for text, row in zip(texts, table.itertuples(), strict=True):
        found = model.explain(text)
        *parts, (score, mixed) = numbers(found)
        assert len(parts) <= 7
        assert np.sum(parts, axis=0) == pytest.approx([score, mixed])
        shown = np.array(re.findall(r"(\d+)%", str(found).splitlines()[0]), float) / 100
        assert softmax([-score, mixed, score]) == pytest.approx(shown, abs=0.01)
        assert (row.sentiment, row.confidence) == (
            found.sentiment,
            pytest.approx(max(found.probabilities.values())),
        )
        assert re.split(r" \([+-][\d.]+\)(?:; |$)", row.phrases)[:-1] == [
            it.text for it in found.phrases[:3]
        ]


def test_the_command_lists_every_term_only_if_asked(small):
    command = ["explain", "Lovely zip", "--lexicon", str(small)]
    assert "[start] lovely" not in CliRunner().invoke(app, command).stdout
    assert "[start] lovely" in CliRunner().invoke(app, [*command, "--terms"]).stdout


def test_an_emoji_is_escaped_where_the_console_lacks_it():
    result = CliRunner(charset="cp1252").invoke(app, ["explain", "Love it 😍"])
    assert (result.exit_code, "\\U0001f60d" in result.stdout) == (0, True)


def test_the_manuals_example_is_what_the_command_prints(tmp_path):
    page = (ROOT / "book/manual/lexicon.md").read_text("utf-8")
    shown, lexicon = (re.search(f"```{kind}\n(.*?)```", page, re.S)[1] for kind in ("text", "json"))
    (tmp_path / "small.json").write_text(lexicon)
    command = ["explain", shown.splitlines()[0], "--lexicon", str(tmp_path / "small.json")]
    assert " ".join(CliRunner().invoke(app, command).stdout.split()).startswith(
        " ".join(shown.split())
    )
