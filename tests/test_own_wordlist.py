"""A user's word list, in the layouts that people keep one."""

import openpyxl
import pytest

from frequentiment.errors import InputError
from frequentiment.files.wordlist import read_wordlist

ENTRIES = [["sturdy", 1.5], ["not sturdy", -2], ["flims*", -1], ["null", 0.25], ["10/10", 3]]
BARE = "sturdy,1.5\nnot sturdy,-2\nflims*,-1\nnull,0.25\n10/10,+3\n"
LAYOUTS = {
    "no header": BARE,
    "header": "Word,Score\n" + BARE,
    "header in another language": "Mot,Valeur\n" + BARE,
    "header with a review's names": "text,score\n" + BARE,
    "title and comments": "# Mine, May\n\nterm,value\n" + BARE + "# more to come\n",
    "title set apart": "My words,\n,\n" + BARE,
    "title above a header": "Words\nterm,score\n" + BARE,
    "in a code fence": f"```csv\n{BARE}```\n",
    "afinn": BARE.replace(",", "\t"),
    "vader": BARE.replace(",", "\t").replace("\n", "\t0.9\t[1, 2, 2, 1]\n"),
    "spaces": BARE.replace(",", " "),
    "decimal commas": BARE.replace(",", ";").replace(".", ","),
    "score first": "".join(f"{value},{term}\n" for term, value in ENTRIES),
    "pandas index": ",a,b\n" + "".join(f"{n},{t},{v}\n" for n, (t, v) in enumerate(ENTRIES)),
    "more columns": "pos,word,n,score\n" + "".join(f"adj,{t},9,{v}\n" for t, v in ENTRIES),
    "guarded for a spreadsheet": BARE.replace("10/10", "'10/10"),
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "list").write_text(content, encoding="utf-8")
        return read_wordlist(tmp_path / "list").to_numpy().tolist()

    return read


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_entries(read, layout):
    assert read(LAYOUTS[layout]) == ENTRIES


@pytest.mark.parametrize("header", [[], ["term", "score"]])
def test_a_workbook(tmp_path, header):
    book = openpyxl.Workbook()
    for row in [["My words"], header, *ENTRIES]:
        book.active.append(row)
    book.save(tmp_path / "list.xlsx")
    assert read_wordlist(tmp_path / "list.xlsx").to_numpy().tolist() == ENTRIES


def test_signs(read):
    expected = [["positive", 1], ["b", -1], ["c", 1], ["d", -1], ["e", 0]]
    assert read("positive,Positive\nb,negative\nc,+\nd,-\ne,neutral\n") == expected


def test_total_can_be_a_term(read):
    assert read("good,1\nbad,-2\ntotal,2\n")[-1] == ["total", 2]
    assert read("total,0\ngood,1\nbad,-1\n")[0] == ["total", 0]


def test_a_header_with_unknown_names_is_shown(read, caplog):
    assert read("good,postive\nbad,negative\nfine,positive\n") == [["bad", -1], ["fine", 1]]
    assert "took the row 'good,postive' for the header" in caplog.text


def test_a_term_that_is_also_a_columns_name_is_no_header(read):
    terms = ["good", "review", "comment", "text", "bad"]
    assert read("".join(f"{term},positive\n" for term in terms)) == [[it, 1] for it in terms]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("good\nbad\n", "is not a word list"),
        (",\n,\n", "is empty"),
        ("term,score\n", "is not a word list"),
        ("term,score\ngood,high\nbad,-1\nfine,1\n", "'good' with the score 'high'"),
        ("good,1\nbad,\nfine,1\n", "'bad' with the score ''"),
        ("good,1\nbad,inf\nfine,1\n", "'bad' with the score 'inf'"),
        ("good,NaN\nbad,-1\nfine,1\n", "'good' with the score 'NaN'"),
        ("fine,1\n#good,\nbad,-1\n", "'#good' with the score ''"),
        ("good\t\nbad\t-1\nfine\t1\n", "'good' with the score ''"),
        ("good\nbad,-1\nfine,1\n", "'good' with the score ''"),
        ("good\nbad -1\nfine 1\n", "'good' with the score ''"),
        ("word\nbad,-1\nfine,1\n", "'word' with the score ''"),
        ("term,score\ngood,1\nbad,(1)\npoor,(2)\nvile,3-\n", r"'bad' with the score '\(1\)'"),
        ("good,1.5\nbad,-1\nfine,1\nTotal,1.5\n", "'Total' that adds up the scores"),
        ("good;1,1\nfine;2,2\nSumme:;3,3\nbad;-1\n", "'Summe:' that adds up the scores"),
        ("good,1\n,2\n", "'' with the score '2'"),
        ("good,joy,1\ngood,fear,0\ngood,anger,0\n", "several rows for each term"),
    ],
)
def test_a_faulty_list_is_refused(read, content, message):
    with pytest.raises(InputError, match=f"list: .*{message}"):
        read(content)
