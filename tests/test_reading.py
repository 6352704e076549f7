"""The files that people bring, each with its right result."""

import bz2
import csv
import gzip
import io
import json
import logging
import lzma
import os
import random
from compression import zstd
from dataclasses import asdict
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pandas as pd
import pytest

from frequentiment import read_reviews
from frequentiment.errors import InputError
from frequentiment.files import ReadOptions, ReviewFile, find_files, streams, table

REVIEWS = [
    ("Lovely café, and the crème brûlée isn’t dear at 5 €", 5),
    ('"Waterproof", they said; it leaks', 1),
    ("Fits well.\nThe zip sticks, though.", 3),
    ("null", 2),
    ("None", 4),
    ("NA", 3),
    ("007", 5),
]
HEADER = ("Review Text", "Star Rating")
RECORDS = [dict(zip(HEADER, review, strict=True)) for review in REVIEWS]


def delimited(rows=(HEADER, *REVIEWS), encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def zipped(**members):
    with ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def lines(records, spell=json.dumps):
    return "".join(spell(record) + "\n" for record in records).encode()


@pytest.fixture
def saved(tmp_path):
    def save(content, name="reviews"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def pairs(reviews):
    return list(zip(reviews.text, reviews.stars, strict=True))


SNAP = "".join(
    f"product/productId: B1\nreview/score: {stars}.0\nreview/summary: Five Stars\n"
    f"review/text: {text}\n\n"
    for text, stars in REVIEWS
)
UNTIDY = [("Reviews",), ("Exported", "1 May"), (), HEADER, *REVIEWS[:3], (), ("", ""), *REVIEWS[3:]]
PARQUET = pd.DataFrame(RECORDS).to_parquet()
CONTAINERS = {
    "comma": delimited(),
    "semicolon": delimited(delimiter=";"),
    "tab": delimited(delimiter="\t"),
    "bar": delimited(delimiter="|"),
    "all quoted": delimited(quoting=csv.QUOTE_ALL),
    "windows line breaks in cells": delimited(lineterminator="\n").replace(b"\n", b"\r\n"),
    "old mac line breaks": delimited(lineterminator="\n").replace(b"\n", b"\r"),
    "space after commas": "text, stars\n"
    + "".join('"{}", {}\n'.format(text.replace('"', '""'), stars) for text, stars in REVIEWS),
    "utf-8 with bom": delimited(encoding="utf-8-sig"),
    "utf-16": delimited(encoding="utf-16"),
    "utf-16 tab": delimited(encoding="utf-16", delimiter="\t"),
    "utf-16 without bom": delimited(encoding="utf-16-le"),
    "windows-1252": delimited(encoding="cp1252", delimiter=";"),
    "excel's sep line": b"sep=;\r\n" + delimited(delimiter=";"),
    "untidy csv": delimited(UNTIDY, delimiter=";"),
    "xlsx": workbook(Data=[HEADER, *REVIEWS]),
    "untidy xlsx": workbook(
        Empty=[], Notes=[("Made in May",)], Data=[(None, *it) for it in UNTIDY]
    ),
    "parquet": PARQUET,
    "parquet categories": pd.DataFrame(RECORDS).astype("category").to_parquet(),
    "json array": json.dumps(RECORDS),
    "json array with a last comma": json.dumps(RECORDS)[:-1] + ",]",
    "indented json array": json.dumps(RECORDS, indent=2),
    "utf-16 json": json.dumps(RECORDS, ensure_ascii=False).encode("utf-16"),
    "json array in an object": json.dumps({"page": 1, "data": {"reviews": RECORDS}}),
    "json with nested decoys": lines(
        [record | {"comments": [{"text": "Ta"}], "review": {"by": "Ada"}} for record in RECORDS],
        lambda record: json.dumps(record, indent=2),
    ),
    "json lines": lines(RECORDS),
    "json lines in a code fence": b"// exported\n```json\n" + lines(RECORDS) + b"```",
    "json array in a code fence": f"```json\n{json.dumps(RECORDS)}\n```",
    "json array with odd values": json.dumps(
        [it | {"id": 10**20, "price": float("nan"), "by": "\ud83d"} for it in RECORDS]
    ),
    **{
        f"pandas json, {orient}": pd.DataFrame(RECORDS).to_json(orient=orient, indent=indent)
        for orient, indent in {"columns": 0, "index": 2, "split": 0, "table": 2}.items()
    },
    "json columns": json.dumps(pd.DataFrame(RECORDS).to_dict("list")),
    "nested json": lines(
        {"id": 1, "attributes": {"body": text, "rating": stars}, "reply": {"text": "Ta"}}
        for text, stars in REVIEWS
    ),
    "app store feed": json.dumps(
        {
            "feed": {
                "link": [{"href": "a"}],
                "entry": [
                    {
                        "title": {"label": "Hi"},
                        "content": {"label": text},
                        "im:rating": {"label": str(stars)},
                    }
                    for text, stars in REVIEWS
                ],
            }
        }
    ),
    "zip": zipped(**{"a/reviews.csv": delimited(), "__MACOSX/a/._reviews.csv": b"", "README": b""}),
    "zipped xlsx": zipped(book=workbook(Data=[HEADER, *REVIEWS])),
    "header on row 51": delimited([*[("Note",)] * 50, HEADER, *REVIEWS]),
    "summary table on top": delimited([("Reviews", "Rating"), (7, 3.3), (), HEADER, *REVIEWS]),
    "header twice": delimited([HEADER, *REVIEWS[:3]])
    + delimited([HEADER, *REVIEWS[3:]], "utf-8-sig"),
    "indented json objects": lines(RECORDS, lambda record: json.dumps(record, indent=2)),
    "python literals": lines(RECORDS, repr),
    "snap": SNAP,
    "snap, windows": SNAP.replace("\n", "\r\n").encode("cp1252"),
    "snap, no blank lines": SNAP.replace("\n\n", "\n"),
    "gzip": gzip.compress(SNAP.encode()),
    "zstandard": zstd.compress(delimited()),
    "bzip2": bz2.compress(delimited()),
    "xz": lzma.compress(lines(RECORDS)),
    "gzipped parquet": gzip.compress(PARQUET),
    "gzipped xlsx": gzip.compress(workbook(Data=[HEADER, *REVIEWS])),
}


@pytest.mark.parametrize("name", ["reviews.csv", "reviews.txt.gz"])
@pytest.mark.parametrize("container", CONTAINERS)
def test_every_container_gives_the_same_reviews_under_any_name(saved, container, name):
    reviews = read_reviews(saved(CONTAINERS[container], name))
    expected = pd.DataFrame(REVIEWS, columns=["text", "stars"]).astype({"stars": "int8"})
    pd.testing.assert_frame_equal(reviews, expected)
    assert (reviews.attrs["rows"], reviews.attrs["left_out"]) == (len(REVIEWS), {})


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("snap2013_electronics.txt", [6, 10, 4, 25, 45]),
        ("mcauley2014_books.json", [5, 8, 18, 44, 125]),
        ("mcauley2018_automotive.json", [6, 3, 7, 26, 158]),
        ("mcauley2023_books.jsonl", [10, 7, 13, 26, 144]),
        ("aws_books.tsv", [23, 17, 16, 30, 113]),
        ("kaggle_fine_food.csv", [17, 8, 17, 20, 88]),
    ],
)
def test_real_amazon_records(name, counts):
    if not (folder := os.environ.get("FREQUENTIMENT_FORMATS")):
        pytest.skip("set FREQUENTIMENT_FORMATS to a folder of real Amazon records")
    assert read_reviews(Path(folder, name)).stars.value_counts().sort_index().tolist() == counts


@pytest.mark.parametrize(
    ("text", "rating"),
    [
        ("text", "stars"),
        ("reviewText", "overall"),
        ("review/text", "review/score"),
        ("review_body", "star_rating"),
        ("REVIEW  TEXT ", "Star Rating"),
        ("Review Content", "Review Stars"),
        ("content", "score"),
        ("Body", "Rating"),
        ("comment", "STARS"),
        ("reviewDescription", "ratingScore"),
        ("My Review", "My Rating"),
    ],
)
def test_columns_are_found_among_decoys(saved, text, rating):
    header = ("Developer Reply Text", "replyContent", "Average_Score", "title", text, rating)
    reviews = read_reviews(saved(delimited([header, ("Ta", "Ta", 3, "Five Stars", "Poor", 1)])))
    assert pairs(reviews) == [("Poor", 1)]
    assert (reviews.attrs["text_column"], reviews.attrs["rating_column"]) == (text, rating)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,comment,stars\na,b,1", "'text' and 'comment' .* --text-column"),
        ("text,rating,score\na,1,2", "'rating' and 'score' .* --rating-column"),
        ("text,text,stars\na,b,1", "Rename"),
        ("replyContent,stars\na,1", "no text column among 'replyContent', 'stars'.*--text-column"),
        ("text,Average_Score\na,1", "no rating column .*--rating-column"),
        ("Avis;Note\nBien;4", "among 'Avis', 'Note'"),
        ("kind,note\ncomment,4\n", "among 'kind', 'note'"),
        ("Reviews;\nAvis;Note\nBien;4", "among 'Avis', 'Note'"),
        ('{"review": {"by": "Ada"}, "stars": 4}', "no text column among 'stars'"),
        ('[{"text": "Fine", "stars": 4},\n,]', "line 2 is not valid JSON"),
        ("It broke within a week,1\nGood value for the money,5\n", "add a header"),
        ("Pro,Con,stars\nIt is very light indeed,The zip is too weak,4", "no text column"),
        ("text,likes\nFine,4\nPoor,5", "no rating column"),
        ("text,n\na,1\nb,2\nc,3\nd,4", "no rating column"),
        ("Reply,stars\nThank you for your kind words,4", "no text column"),
        (zipped(a=delimited(), b=delimited()), "zip archive of 2 files"),
        ("", "is empty"),
        (" \n\n", "is empty"),
        ('["Fine", "Poor"]', "one flat record for each review"),
        (bytes(range(256)) * 4, "is not text"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "Save it as plain .xlsx"),
        (workbook(A=[HEADER], B=[HEADER]), "'A' and 'B' .* --sheet"),
        (workbook(A=[]), "is empty"),
        (json.dumps({"old": RECORDS, "new": RECORDS}), "both 'old' and 'new'"),
    ],
    ids=lambda value: None if isinstance(value, str) and len(value) < 40 else "",
)
def test_an_ambiguous_file_is_refused_on_opening(saved, content, message):
    with pytest.raises(InputError, match=f"export: .*{message}"):
        ReviewFile(saved(content, "export"))


def test_missing_file(tmp_path):
    with pytest.raises(InputError, match="absent: no such file"):
        ReviewFile(tmp_path / "absent")


def test_flags_settle_an_ambiguous_file(saved):
    path = saved("Export\nAvis;text;Note;Rayon\nBien;x;4;Thé\nMal;y;1;\nBof;z;3;007\n")
    reviews = read_reviews(path, text_column="avis", rating_column="Note", domain_column="Rayon")
    assert reviews.to_numpy().tolist() == [["Bien", 4, "Thé"], ["Bof", 3, "007"]]
    assert reviews.attrs["left_out"] == {"no domain": 1}
    with pytest.raises(InputError, match=r"no column 'Rayn' .*--domain-column"):
        read_reviews(path, rating_column="Note", domain_column="Rayn")


def test_a_sheet_is_chosen_by_name(saved):
    path = saved(workbook(May=[HEADER, REVIEWS[0]], June=[HEADER, REVIEWS[1]]))
    assert pairs(read_reviews(path, sheet="June")) == [REVIEWS[1]]
    with pytest.raises(InputError, match="Did you mean 'June'"):
        read_reviews(path, sheet="Jun")


def test_google_play_export(saved):
    header = ("Package Name", "Star Rating", "Review Title", "Review Text", "Developer Reply Text")
    rows = [header, ("a.b", 5, "", "Świetna 😊", "Thanks"), ("a.b", 4, "", "", "Thanks")]
    reviews = read_reviews(saved(delimited(rows, "utf-16")))
    assert pairs(reviews) == [("Świetna 😊", 5)]
    assert reviews.attrs["left_out"] == {"no text": 1}


@pytest.mark.parametrize(
    "text",
    [
        "Die Größe paßt, „schön“ für Männer",
        "Très déçu, ça ne vaut pas 20 € – où est le cœur ?",
        "¡Qué pequeño! ¿Añadirán más?",
        "Não é ótimo, péssima edição",
        "Rigtig dårlig størrelse, ærgerligt",
        "Café",
        "It isn’t good",
    ],
)
@pytest.mark.parametrize("ascii_rows", [0, 3, 30_000])
def test_windows_1252_in_any_language_wherever_its_first_accent(saved, text, ascii_rows):
    rows = [HEADER, *[("A plain review with no accent in it", 4)] * ascii_rows, (text, 2)]
    reviews = read_reviews(saved(delimited(rows, "cp1252", delimiter=";")))
    assert reviews.text.iloc[-1] == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("text", ["😊" * 99, "x" + "😊" * 99, "очень плохо", "质量很差", "§¶†‡•"])
def test_unicode_is_read_wherever_the_head_ends(saved, text, encoding):
    rows = [HEADER, *[(text, 2)] * (1_100_000 // (len(text.encode()) + 4))]
    assert set(read_reviews(saved(delimited(rows, encoding))).text) == {text}


@pytest.mark.parametrize("text", ["очень", "™ Ø", "™ 😍", "µ¿"])
def test_a_short_utf_8_file_is_not_taken_for_another_encoding(saved, text):
    assert pairs(read_reviews(saved(f"text,stars\n{text},4\n"))) == [(text, 4)]


@pytest.mark.parametrize(
    ("encoding", "texts"),
    [
        ("cp1251", ["Очень плохо, сломался через неделю", "Отличный товар, всем советую"]),
        ("cp1250", ["Świetny żel, działa już po tygodniu", "Bardzo słaba jakość, nie polecę"]),
        ("cp1254", ["Ürün hemen kırıldı", "Çok güzel, teşekkürler"]),
        ("shift_jis", ["すぐに壊れました。もう買いません", "とても使いやすくて満足しています"]),
    ],
)
@pytest.mark.parametrize("ascii_rows", [0, 8000])
def test_any_code_page_is_read_as_written(saved, encoding, texts, ascii_rows):
    texts = ["A plain review. " * 10 + "Yes"] * ascii_rows + texts * 100
    path = saved(delimited([HEADER, *((text, 4) for text in texts)], encoding))
    assert read_reviews(path).text.tolist() == texts


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("text,stars\nTrès déçu 😊,1\n".encode() + b"Caf\xe9,5\n", 3),
        (b"text,stars\n" + b"Tr\xe8s bon caf\xe9,5\n" * 3 + "Très déçu,1\n".encode(), 2),
        (b"text,stars\n" + b"Tr\xe8s bon caf\xe9,5\n" * 50_000 + "Très déçu,1\n".encode() * 50, 2),
        ("text,stars\nIt isn’t,1\n".encode() + "Очень плохо, сломался,1\n".encode("cp1251"), 3),
        ("text,stars\nFine,4\nPoor,1".encode("utf-16")[:-1], 3),
    ],
    ids=["stray byte", "two encodings", "a long way apart", "a little of each", "half a character"],
)
def test_a_byte_that_does_not_fit_stops_with_its_line(saved, content, line):
    with pytest.raises(InputError, match=f"line {line} is not valid .*--encoding"):
        read_reviews(saved(content))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("naïve", "cp1252"), ("20° and ½ size", "cp1252"), ("pamiątek", "cp1250")],
)
def test_a_few_accents_are_read_as_written_or_named(saved, text, encoding):
    path = saved(f"text,stars\nFine,4\n{text},5\n".encode(encoding))
    with pytest.raises(InputError, match=r"line 3 could be in .* too few accents.*--encoding"):
        read_reviews(path)
    assert read_reviews(path, encoding=encoding).text[1] == text


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Очень плохо, сломался через неделю"),
        ("cp1250", "Świetny żel, działa już, polecę"),
    ],
)
def test_curly_quotes_in_english_rows_do_not_hide_a_later_language(saved, encoding, text):
    texts = ["It isn’t what I would call “sturdy”, but it does the job"] * 8000 + [text] * 200
    path = saved(delimited([HEADER, *((text, 4) for text in texts)], encoding))
    assert read_reviews(path).text.tolist() == texts


def test_rows_above_the_header_are_never_lost_in_silence(saved):
    assert "skipping 2 rows above the header" in str(ReviewFile(saved(delimited(UNTIDY))).report)
    rows = [(f"This is review number {n}",) for n in range(40)]
    with pytest.raises(InputError, match="line 42 is a header"):
        read_reviews(saved(delimited([("text",), *rows, HEADER, *REVIEWS])))


def test_a_second_array_of_reviews_is_named_however_far_down(saved):
    with pytest.raises(InputError, match="both 'old' and 'new'"):
        read_reviews(saved(json.dumps({"old": RECORDS * 3000, "new": RECORDS})))


def test_a_json_column_may_lack_a_row(saved):
    content = '{"text": {"0": "Fine", "2": "Poor"}, "stars": {"0": 4, "1": 5, "2": 1}}'
    reviews = read_reviews(saved(content))
    assert (pairs(reviews), reviews.attrs["left_out"]) == (
        [("Fine", 4), ("Poor", 1)],
        {"no text": 1},
    )


def test_an_encoding_can_be_named(saved):
    path = saved(b"text,stars\n\xe9,5\n")
    assert pairs(read_reviews(path, encoding="cp1251")) == [("й", 5)]
    with pytest.raises(InputError, match="--encoding"):
        read_reviews(path, encoding="utf-16")
    with pytest.raises(InputError, match="not a known encoding"):
        read_reviews(path, encoding="klingon")


@pytest.mark.parametrize("save", [delimited, lambda rows: workbook(Data=rows)])
@pytest.mark.parametrize("count", [40, 1200])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("text", "stars"), ("Rating", "Review")),
        (("text", "stars"), ("id", "comment", "score")),
        (("Avis", "Note"), ("review", "rating")),
    ],
)
def test_a_second_header_is_named_and_loses_no_rows(saved, save, count, first, second):
    rows = [(f"This is review number {n}", 4) for n in range(count)]
    with pytest.raises(InputError, match=f"line {count + 3:,} is a header"):
        read_reviews(saved(save([(), first, *rows, second, *rows[:10]])))


def test_unknown_names_are_settled_by_the_cells(saved):
    rows = [(1, "Ada", "Le zip casse très vite", 1), (2, "Bo", "Un bon sac pour le prix", 5)]
    reviews = read_reviews(saved(delimited([("Nr", "Auteur", "Avis", "Note"), *rows])))
    assert pairs(reviews) == [row[2:] for row in rows]
    assert (reviews.attrs["text_column"], reviews.attrs["rating_column"]) == ("Avis", "Note")


def test_parts_of_a_review_are_joined(saved):
    path = saved("Liked,Disliked,Score\nThe view,Noise,3\n,Dirty,1\nAll of it!,None,5\n,,4\n")
    reviews = read_reviews(path, text_column=["Liked", "Disliked"])
    assert reviews.text.tolist() == ["The view.\nNoise", "Dirty", "All of it!\nNone"]


def test_rows_keep_their_places_and_ratings_can_be_optional(saved, monkeypatch):
    monkeypatch.setattr(table, "BATCH_ROWS", 2)
    path = saved("Title\ntext,stars,app,at\nA,4,x,2020\n\n,5,y,\nB,,y,\n,,,\nC,1,,2021\n")
    assert pd.concat(ReviewFile(path)).row.tolist() == [1, 4]
    file = ReviewFile(path, rated=False, extra={"group": "app", "date": "at"})
    assert pd.concat(file).to_numpy().tolist() == [
        ["A", 4, "x", "2020", 1],
        ["B", 0, "y", "", 3],
        ["C", 1, "", "2021", 4],
    ]
    file = ReviewFile(saved("text,n\nA,4\n"), ReadOptions(), rated=False, extra={"date": None})
    assert (file.columns, pairs(pd.concat(file))) == ({}, [("A", 0)])


@pytest.mark.parametrize("container", [name for name in CONTAINERS if "json" in name])
def test_json_is_read_wherever_its_pieces_end(saved, container, monkeypatch):
    file = ReviewFile(saved(CONTAINERS[container]))
    for size in (1, 7, 50):
        monkeypatch.setattr(streams, "CHUNK", size)
        assert pairs(pd.concat(file)) == REVIEWS


def test_amazon_tsv_has_no_quoting(saved):
    rows = [('"Best ever, he said', 5), ("Dull", 2), ('Only 12"', 3), ('"Fun" it is not', 1)]
    content = "star_rating\treview_body\treview_date\n"
    content += "".join(f"{stars}\t{text}\t2015-08-27\n" for text, stars in rows)
    assert pairs(read_reviews(saved(content))) == rows


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('text,stars\nFine,4\n"Open,1\nFine,4\n', "line 3 has a stray or unclosed double quote"),
        ("stars,text\n4,Fine\n1,Bad, very bad\n", "line 3 has 3 cells"),
        ('{"text": "a", "stars": 1}\n{"text": "b", "sta', "line 2 is not valid JSON"),
        ('{"text": "a", "stars": 1}\n{"text": print(1)}\n', "line 2 is not valid JSON"),
        ('[{"text": "a", "stars": 1}, 3]', "record 2 is not a JSON object"),
        ("text,stars\n", "no usable reviews"),
        ("text,stars\nFine,good\n", "cannot read the ratings in 'stars', such as 'good'"),
    ],
)
def test_a_broken_row_is_named(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_reviews(saved(content))


BAD_ROWS = [("Good", 5), (None, 4), (" ", 4), ("Meh", None), ("Nil", 0), ("Odd", 7), ("Fine", 4)]


@pytest.mark.parametrize(
    "content",
    [
        delimited([HEADER, *BAD_ROWS]),
        delimited([HEADER, *BAD_ROWS]).replace(b"Meh,", b"Meh"),
        workbook(Data=[HEADER, *BAD_ROWS]),
        pd.DataFrame(BAD_ROWS, columns=HEADER).to_parquet(),
        lines({"overall": it} | ({"reviewText": text} if text else {}) for text, it in BAD_ROWS),
        lines(pd.DataFrame(BAD_ROWS, columns=HEADER).to_dict("records")),
    ],
    ids=["csv", "short row", "xlsx", "parquet", "absent key", "json with NaN"],
)
def test_bad_rows_are_counted_by_reason(saved, content, caplog):
    with caplog.at_level(logging.WARNING):
        reviews = read_reviews(saved(content))
    assert pairs(reviews) == [("Good", 5), ("Fine", 4)]
    reasons = {"no text": 2, "no rating": 1, "rating 0": 1, "rating off the scale": 1}
    assert reviews.attrs["left_out"] == reasons
    assert "Read 2 of 7 rows" in caplog.text
    assert "2 with no text" in caplog.text


def test_half_an_emoji_in_json_does_not_lose_the_review(saved):
    assert pairs(read_reviews(saved('{"text": "Nice \\ud83d", "stars": 5}'))) == [("Nice ?", 5)]


def test_personal_columns_never_leave_the_reader(saved):
    file = ReviewFile(saved("name,email,ip,text,stars\nAda,ada@example.org,192.0.2.1,Fine,4\n"))
    (reviews,) = file
    assert reviews.to_dict("records") == [{"text": "Fine", "stars": 4, "row": 1}]
    assert "ada" not in json.dumps(asdict(file.report)).lower()


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("cut", [4, 3000])
def test_a_cut_off_download_is_an_error_and_not_a_smaller_corpus(saved, compress, cut):
    noise = random.Random(0)
    blocks = (f"review/score: 5\nreview/text: {noise.random()}{' ' * 500}\n\n" for _ in range(3000))
    path = saved(compress("".join(blocks).encode())[:-cut], "Books.txt.gz")
    with pytest.raises(InputError, match=r"Books\.txt\.gz: is cut off"):
        read_reviews(path)


@pytest.mark.parametrize("container", ["gzip", "xlsx", "parquet", "json array"])
def test_a_damaged_file_is_named(saved, container):
    content = CONTAINERS[container]
    with pytest.raises(InputError, match="export: is cut off or damaged"):
        read_reviews(saved(content[:-20], "export"))
    if container == "gzip":
        with pytest.raises(InputError, match="export: is cut off or damaged"):
            read_reviews(saved(content[:10] + b"\xff" * 20 + content[30:], "export"))


@pytest.mark.parametrize("container", ["comma", "xlsx", "json array", "json lines", "snap"])
def test_batches_are_bounded_by_bytes_and_a_file_can_be_read_again(saved, container, monkeypatch):
    monkeypatch.setattr(table, "BATCH_BYTES", 50)
    file = ReviewFile(saved(CONTAINERS[container]))
    assert max(map(len, file)) <= 3
    assert pairs(pd.concat(file)) == REVIEWS
    assert file.report.rows == len(REVIEWS)


def test_a_folder_has_one_file_for_each_domain(saved, tmp_path):
    wanted = {
        "clothing": "Clothing_&_Accessories.txt.gz",
        "movies_tv": "Movies_&_TV.txt",
        "Shoes.2024": "Shoes.2024.CSV",
        "toys": "toys.jsonl.gz",
    }
    for name in [*wanted.values(), ".DS_Store", "~$toys.xlsx", "README.md", "LICENSE", "Thumbs.db"]:
        saved("", name)
    (tmp_path / "old").mkdir()
    assert list(find_files(tmp_path).items()) == [(k, tmp_path / v) for k, v in wanted.items()]
    assert find_files(tmp_path / "toys.jsonl.gz") == {"toys": tmp_path / "toys.jsonl.gz"}
    with pytest.raises(InputError, match="has no files"):
        find_files(tmp_path / "old")
    with pytest.raises(InputError, match="no such file or folder"):
        find_files(tmp_path / "new")
    saved("", "Toys.xlsx")
    with pytest.raises(InputError, match=r"Toys\.xlsx and toys\.jsonl\.gz"):
        find_files(tmp_path)


def test_a_summary_above_the_header_is_not_the_header(tmp_path):
    (tmp_path / "a.csv").write_text(
        "Reviews,1,Rating,4\n\nName,Review Text,Stars,Date\nAnn,ok,4,2020\n"
    )
    assert read_reviews(tmp_path / "a.csv").text.tolist() == ["ok"]


def test_a_short_line_does_not_turn_quoting_on(tmp_path):
    lines = ["stars\ttext\tdate", '5\t"Great\t1', "1\tbad\t1", '1\tscreen 15"\t1', "3\tshort"]
    (tmp_path / "a.tsv").write_text("\n".join(lines))
    assert read_reviews(tmp_path / "a.tsv").text.tolist() == [
        '"Great',
        "bad",
        'screen 15"',
        "short",
    ]


def test_a_scale_that_starts_at_zero_must_be_declared(tmp_path):
    (tmp_path / "a.csv").write_text("text,stars\n" + "".join(f"ok,{n % 5}\n" for n in range(20)))
    with pytest.raises(InputError, match="--scale 0-4"):
        read_reviews(tmp_path / "a.csv")
    assert read_reviews(tmp_path / "a.csv", scale="0-4").stars.tolist()[:5] == [1, 2, 3, 4, 5]
