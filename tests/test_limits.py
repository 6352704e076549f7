"""Files past the stated limits are refused before they fill the memory."""

import gzip
import json

import openpyxl
import pytest

from frequentiment import read_reviews
from frequentiment.errors import InputError
from frequentiment.files import limits

LAYOUTS = {
    "csv": "text,stars\nFine,4\n%s,5\n",
    "snap": "review/score: 4\nreview/text: Fine\n\nreview/score: 5\nreview/text: %s\n",
    "lines": '{"text": "Fine", "stars": 4}\n{"text": "%s", "stars": 5}\n',
    "array": '[{"text": "Fine", "stars": 4}, {"text": "%s", "stars": 5}]',
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "reviews.gz").write_bytes(gzip.compress(content.encode(), 1))
        return read_reviews(tmp_path / "reviews.gz")

    return read


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_length_of_a_review(read, layout):
    for text in ["😍" * 100_000, "é" * limits.REVIEW_CHARACTERS]:
        assert read(layout % text).text[1] == text
    with pytest.raises(InputError, match="review 2 is over the limit of 1,000,000"):
        read(layout % ("a" * (limits.REVIEW_CHARACTERS + 1)))
    with pytest.raises(InputError, match="a record is over the limit of 16,000,000"):
        read(layout % ("a" * (limits.RECORD_CHARACTERS + 2_000_000)))


@pytest.mark.parametrize("layout", ["%s\n%s\n", "[%s, %s]"])
def test_nesting_of_json(read, layout):
    def nested(depth):
        record = '{"text": "Fine", "stars": 4, "more": ' + "[" * depth + "]" * depth + "}"
        return layout % (json.dumps({"text": "Fine", "stars": 4}), record)

    assert len(read(nested(50))) == 2
    for depth in [limits.JSON_DEPTH, 200_000]:
        with pytest.raises(InputError, match="limit of 64 levels"):
            read(nested(depth))


def test_size_of_a_workbook(tmp_path, monkeypatch):
    path = tmp_path / "reviews.xlsx"
    book = openpyxl.Workbook()
    book.active.append(["text", "stars"])
    book.active.append(["Fine", 4])
    book.active["XFD1048576"].number_format = "0.00"
    book.save(path)
    assert len(read_reviews(path)) == 1

    book.active["XFD1048576"] = "far"
    book.save(path)
    with pytest.raises(InputError, match="reaches XFD1048576, past the limit of 8,000,000 cells"):
        read_reviews(path)

    book.create_sheet("R").append(["text", "stars"])
    book["R"].append(["Fine", 4])
    book.save(path)
    assert len(read_reviews(path, sheet="R")) == 1

    monkeypatch.setattr(limits, "WHOLE_BYTES", path.stat().st_size)
    with pytest.raises(InputError, match="expands past the limit"):
        read_reviews(path)
