"""`frequentiment score`, and the tables that it writes."""

import codecs
import csv
import io
import json
import re
from datetime import UTC, date, datetime

import numba
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

from frequentiment import LearnedLexicon
from frequentiment.cli import app
from frequentiment.files import table
from frequentiment.learned.compiling import compiled

GOOD, BAD = "Excellent, I love it. Perfect!", "Terrible junk.\nA waste of money, très déçu."
ROWS = [
    ["Id", "Score", "Text"],
    ["007", "5", GOOD],
    ["1e3", "", ""],
    ["NA", "0", "ᚠᚢᚦ"],
    ["12345678901234567890", "-1.5", BAD],
]
SENTIMENTS = ["positive", "", "", "negative"]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(table, "BATCH_ROWS", 3)


@pytest.fixture
def export(tmp_path):
    def save(rows):
        with (tmp_path / "in.csv").open("w", newline="", encoding="utf-8") as stream:
            csv.writer(stream).writerows(rows)
        return tmp_path / "in.csv"

    return save


def score(*words):
    return CliRunner().invoke(app, ["score", *map(str, words)])


def parse(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def cells(path):
    """Return the rows of any output, as text."""
    if path.suffix == ".csv":
        return parse(path.read_bytes())
    if path.suffix == ".xlsx":
        rows = openpyxl.load_workbook(path).active.values
    else:
        saved = pq.read_table(path)
        rows = [saved.column_names, *map(dict.values, saved.to_pylist())]
    return [["" if cell is None else str(cell).removesuffix(".0") for cell in row] for row in rows]


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.parquet"])
def test_every_row_and_value_is_kept_in_order(export, tmp_path, name):
    result = score(export(ROWS), "-o", name)
    header, *rows = cells(tmp_path / name)
    assert header == [*ROWS[0], "sentiment", "score", "matches"]
    assert [row[:3] for row in rows] == ROWS[1:]
    assert [row[3] for row in rows] == SENTIMENTS
    expected = LearnedLexicon.pretrained().annotate([row[2] for row in ROWS[1:]])
    assert [float(row[4]) for row in rows] == pytest.approx(expected.score.tolist())
    assert [int(row[5]) for row in rows] == expected.matches.tolist()
    assert "4 rows from 'Text': 1 negative, 0 neutral, 1 positive, 2 with no" in result.stderr


def test_standard_output_has_the_csv_and_only_a_file_has_a_byte_order_mark(export, tmp_path):
    score(export(ROWS), "-o", "out.csv")
    assert (tmp_path / "out.csv").read_bytes() == codecs.BOM_UTF8 + score("in.csv").stdout_bytes


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ('text\nGood\n""\nBad\n', ["Good", "", "Bad"]),
        ("review\nGood, cheap\nBad\n", ["Good, cheap", "Bad"]),
        ("Comments;May;\nid;day;text\n1;2;Good\n", ["Good"]),
        ("review/score: 5.0\nreview/text: Good\n\nreview/score: 1.0\n", ["Good", ""]),
        ("id,text\n", []),
    ],
)
def test_no_rating_is_needed(tmp_path, content, texts):
    (tmp_path / "in").write_text(content)
    assert [row[-4] for row in parse(score("in").stdout_bytes)[1:]] == texts


def test_a_users_column_keeps_its_name(export):
    result = score(export([["text", "score", "frequentiment_score"], [GOOD, "5", "1"]]))
    header, row = parse(result.stdout_bytes)
    assert header[3:] == ["sentiment", "frequentiment_frequentiment_score", "matches"]
    assert row[:3] == [GOOD, "5", "1"]
    assert "its own column 'score'" in result.stderr


def test_formulas_and_markup_stay_text(export, tmp_path):
    texts = ['=HYPERLINK("a")', "+cmd", "- too small", "@SUM(1)", "\t=1", "<r>a</r>", "{=A1}"]
    rows = [["text", "=name"], *[[text, "http://example.org"] for text in texts]]
    header, *written = parse(score(export(rows)).stdout_bytes)
    assert header[1] == "'=name"
    assert [row[0] for row in written] == [f"'{text}" for text in texts[:5]] + texts[5:]

    score("in.csv", "-o", "out.xlsx")
    sheet = openpyxl.load_workbook("out.xlsx").active
    assert [row[:2] for row in cells(tmp_path / "out.xlsx")] == rows
    assert {(it.data_type, it.hyperlink) for it in sheet["A"] + sheet["B"]} == {("s", None)}


def test_a_workbook_keeps_its_types(tmp_path):
    rows = [
        ("text", "zip", "stars", "price", "when", "verified"),
        (GOOD, "01001", 5, 1.5, datetime(2024, 5, 1), True),
        (BAD, "10001", None, -2, datetime(2024, 5, 2, 9, 30), False),
    ]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save("in.xlsx")
    score("in.xlsx", "-o", "out.xlsx")
    assert [row[:6] for row in openpyxl.load_workbook("out.xlsx").active.values] == rows
    written = parse(score("in.xlsx").stdout_bytes)[2]
    assert written[1:6] == ["10001", "", "-2", "2024-05-02 09:30:00", "false"]


def test_parquet_keeps_its_types_and_excel_loses_no_digit(tmp_path):
    when = datetime(2024, 5, 1, tzinfo=UTC)
    original = pa.table(
        {"text": [GOOD], "id": [2**60 + 1], "at": [when], "on": [date(1850, 1, 1)], "tags": [["a"]]}
    )
    pq.write_table(original, "in.parquet")
    score("in.parquet", "-o", "out.parquet")
    assert pq.read_table("out.parquet").select(range(5)) == original
    score("in.parquet", "-o", "out.xlsx")
    assert cells(tmp_path / "out.xlsx")[1][1:5] == [
        str(2**60 + 1),
        "2024-05-01 00:00:00",
        "1850-01-01",
        '["a"]',
    ]


def test_json_keeps_a_key_that_comes_late(tmp_path):
    records = [{"text": GOOD * 10_000, "n": 1}] * 4 + [{"n": 2.5, "style": {"Size": "é"}}]
    (tmp_path / "in.json").write_text("\n".join(map(json.dumps, records)))
    score("in.json", "-o", "out.parquet")
    last = pq.read_table("out.parquet").to_pylist()[-1]
    assert list(last.values())[:4] == [None, 2.5, '{"Size": "é"}', None]


def test_rows_past_a_full_sheet_go_on_in_the_next(export, monkeypatch):
    monkeypatch.setattr("frequentiment.files.excel.ROWS", 3)
    score(export(ROWS), "-o", "out.xlsx")
    sheets = pd.read_excel("out.xlsx", None, engine="openpyxl", dtype=str, keep_default_na=False)
    assert [sheet.Id.tolist() for sheet in sheets.values()] == [["007", "1e3", "NA"], [ROWS[4][0]]]


@pytest.mark.parametrize(
    ("last_row", "name", "message"),
    [
        (["1", "2", "😍" * 20_000], "out.xlsx", "Row 5 of 'Text' is longer"),
        (["1", "2", "3", "4"], "out.csv", "has 4 cells"),
    ],
    ids=["too long for Excel", "broken input"],
)
def test_a_failure_leaves_the_old_output(export, tmp_path, last_row, name, message):
    (tmp_path / name).write_text("old")
    result = score(export([*ROWS, last_row]), "-o", name, "--overwrite")
    assert message in str(result.exception)
    assert (tmp_path / name).read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.csv", name]


def test_nothing_of_the_users_is_overwritten(export, tmp_path):
    original = export(ROWS).read_bytes()
    (tmp_path / "out.csv").write_text("mine")
    (tmp_path / "link.csv").symlink_to("in.csv")
    assert "--overwrite" in str(score("in.csv", "-o", "out.csv").exception)
    assert (tmp_path / "out.csv").read_text() == "mine"
    for name in ["in.csv", "link.csv"]:
        assert "is an input" in str(score("in.csv", "-o", name, "--overwrite").exception)
    assert (tmp_path / "in.csv").read_bytes() == original
    assert "must end in" in str(score("in.csv", "-o", "out.json").exception)
    assert score("in.csv", "-o", "out.csv", "--overwrite").exit_code == 0
    assert len(cells(tmp_path / "out.csv")) == len(ROWS)


def test_another_lexicon(export):
    words = {"zug": 1, "mip": 3, "vex": 5}
    texts = [f"{word} number {number}" for word in words for number in range(30)]
    LearnedLexicon(prior=None).fit(texts, [words[it[:3]] for it in texts]).save("own.json")
    rows = parse(score(export([["text"], *zip(words)]), "--lexicon", "own.json").stdout_bytes)
    assert [row[1] for row in rows[1:]] == ["negative", "neutral", "positive"]


def test_a_row_in_another_language_gets_no_verdict_and_is_counted(export):
    french = "Le produit est arrivé cassé, et je ne le recommande pas du tout."
    result = score(export([["text"], [GOOD], [french], [""]]))
    assert [row[1:] for row in parse(result.stdout_bytes)[2:]] == [["", "", "0"], ["", "0", "0"]]
    assert "1 positive, 1 with no known term, 1 in another language." in result.stderr
    assert "`frequentiment fit` can learn that language" in result.stderr


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.parquet"])
def test_explain_adds_the_confidence_and_the_chief_phrases(export, tmp_path, name):
    score(export([["text"], [""], [""], [""], ["Terrible, sadly."]]), "--explain", "-o", name)
    header, empty, *_, row = cells(tmp_path / name)
    assert (header[-2:], empty[-2:]) == (["confidence", "phrases"], ["", ""])
    chances = LearnedLexicon.pretrained().predict_proba(["Terrible, sadly."])
    assert float(row[-2]) == pytest.approx(chances.max())
    assert "Terrible (-" in row[-1]


def test_the_shares_are_estimated_from_rows_with_a_verdict(export):
    result = score(export([["text"], *[[GOOD]] * 8, *[[BAD]] * 2, *[[""]] * 20]))
    shares = re.search(r"intervals: (\d+)% negative .* (\d+)% positive", result.stderr)
    assert [int(it) for it in shares.groups()] == pytest.approx([20, 80], abs=10)


def test_a_text_in_two_columns(export):
    path = export([["title", "body"], ["Terrible junk", ""], ["", GOOD]])
    rows = parse(score(path, "--text-column", "title", "--text-column", "body").stdout_bytes)
    assert [row[2] for row in rows[1:]] == ["negative", "positive"]


@pytest.mark.parametrize("name", ["list.csv", "list"])
def test_a_word_list(export, tmp_path, name):
    (tmp_path / name).write_text("term,score\nsturd*,2\nnot sturdy,-3\n")
    result = score(export([["text"], ["Sturdier!"], ["Not sturdy."], ["Blue"]]), "--lexicon", name)
    assert [row[1:] for row in parse(result.stdout_bytes)[1:]] == [
        ["positive", "2", "1"],
        ["negative", "-3", "1"],
        ["", "0", "0"],
    ]
    assert "shares" not in result.stderr
    assert "needs a learned" in str(score("in.csv", "--lexicon", name, "--explain").exception)
    result = score("in.csv", "--lexicon", "list.csv", "-o", "list.csv", "--overwrite")
    assert result.exit_code


@pytest.mark.parametrize("name", ["broken.json", "broken.lexicon"])
def test_a_broken_lexicon_is_not_taken_for_a_word_list(export, tmp_path, name):
    (tmp_path / name).write_text(
        '\ufeff{\n  "format": "frequentiment-lexicon", "terms": {', "utf-8"
    )
    assert "its JSON is broken" in str(score(export(ROWS), "--lexicon", name).exception)


def test_loops_run_where_no_folder_can_hold_their_cache(monkeypatch):
    monkeypatch.setattr(numba.core.config, "CACHE_LOCATOR_CLASSES", "ZipCacheLocator")

    @compiled()
    def double(number):
        return 2 * number

    assert (double(2), double.stats.cache_path) == (4, None)


def test_half_an_emoji_in_a_key(tmp_path):
    (tmp_path / "in.json").write_text('[{"text": "Good", "\\ud83d": 1}]')
    assert parse(score("in.json").stdout_bytes)[0][:2] == ["text", "?"]
