import gzip
import os
from collections import Counter
from pathlib import Path
from zipfile import ZipFile

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from frequentiment import FixedLexicon
from frequentiment.article.phrases import Phrases
from frequentiment.article.wordlists import WORD_LISTS, locate, read_entries, tidy
from frequentiment.errors import InputError
from frequentiment.text.tokens import Tokens


def tidied(*rows):
    return tidy(pd.DataFrame(rows, columns=["term", "value"])).to_dict()


def test_entries_with_marks_are_dropped_not_cleaned():
    assert tidied(("a+", 1), ("#good", 1), ("good_NEG", -1), ("2-faced", -1), ("ok", 1)) == {
        "ok": 1
    }


def test_entries_are_cleaned_as_text_is():
    rows = ("well-made", 1), ("can't stand", -1), ("naïve", -1), ("Cannot", -1), ("-", 1)
    assert tidied(*rows) == {"well made": 1, "ca nt stand": -1, "naive": -1, "can not": -1}


def test_the_unchanged_entry_wins_and_both_signs_cancel():
    assert tidied(("Super", -2), ("super", 3), ("envy", 1), ("envy", -1), ("envy", -1)) == {
        "super": 3,
        "envy": 0,
    }


def signs(name, folder=None):
    values = read_entries(name, folder).value
    return (values > 0).sum(), (values < 0).sum()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("past_future_plus", (12, 13)),
        ("bing_liu", (2006, 4783)),
        ("afinn_96", (515, 964)),
        ("afinn_111", (878, 1598)),
        ("nrc_emotion", (2312, 3324)),
    ],
)
def test_lexicons_of_every_install(name, expected):
    assert signs(name) == expected
    assert set(read_entries(name).value) <= {-1, 0, 1}


def test_publishers_layouts(tmp_path):
    for folder in ("mpqa", "nrc_hashtag", "msol"):
        (tmp_path / folder).mkdir()
    (tmp_path / "mpqa/a folder.tff").mkdir()
    (tmp_path / "mpqa/clues.tff").write_text(
        "type=x word1=able m pos1=adj priorpolarity=positive\r\n"
        "type=x word1=odd priorpolarity=weakneg\r\ntype=x word1=ill priorpolarity=negative\r\n"
    )
    with ZipFile(tmp_path / "nrc_hashtag/download.zip", "w") as archive:
        archive.writestr("__MACOSX/._unigrams-pmilexicon.txt.gz", "junk")
        rows = b'"\t1\t2\t3\nnull\t-0.5\t1\t2\nnan\t2\t1\t1\n'
        archive.writestr("v1/unigrams-pmilexicon.txt.gz", gzip.compress(rows))
    (tmp_path / "msol/MSOL-June15-09.txt").write_text("top_notch positive\nnull negative\n")
    assert tidy(read_entries("mpqa", tmp_path)).to_dict() == {"able": 1, "odd": -1, "ill": -1}
    assert tidy(read_entries("hashtag_unigrams", tmp_path)).to_dict() == {"null": -0.5, "nan": 2}
    assert tidy(read_entries("msol", tmp_path)).to_dict() == {"top notch": 1, "null": -1}
    assert locate("hashtag_bigrams", tmp_path) is None
    assert locate("yelp_unigrams", tmp_path) is None


@pytest.mark.parametrize("name", ["MSOL-June15-09.txt", "MSOL-June15-09.txt.gz", "MSOL.zip"])
def test_a_damaged_lexicon_is_named(tmp_path, name):
    (tmp_path / "msol").mkdir()
    (tmp_path / "msol" / name).write_text("<html>Not found</html>")
    with pytest.raises(InputError, match=name):
        read_entries("msol", tmp_path)


@pytest.mark.skipif(
    "FREQUENTIMENT_LEXICONS" not in os.environ, reason="set FREQUENTIMENT_LEXICONS to their folder"
)
def test_the_publishers_own_files():
    folder = Path(os.environ["FREQUENTIMENT_LEXICONS"])
    assert all(locate(name, folder) is not None for name in WORD_LISTS)
    assert signs("mpqa", folder) == (2718, 4913)  # with its one "weakneg" row
    assert signs("msol", folder) == (30458, 45942)
    assert signs("laptops_bigrams", folder) == (108868, 46299)


OWN = {"sturdy": 2, "not sturdy": -3, "disappoint*": -2, "not disappoint*": 1, "disappointed": -4}


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("Sturdy, so sturdy", 2),
        ("Not sturdy", -3),
        ("Not. Sturdy", 2),
        ("Not sturdy, then sturdy", -1),
        ("A disappointment", -2),
        ("It did not disappoint", 1),
        ("Disappointed", -4),
    ],
)
def test_in_a_list_of_ones_own_scores_count_and_the_longest_phrase_wins(text, score):
    assert FixedLexicon(OWN).score_samples([text]).tolist() == [score]


PHRASES = st.lists(st.sampled_from("abc"), min_size=1, max_size=3).map(tuple)


@given(st.sets(PHRASES, min_size=1), st.lists(st.sampled_from("abc"), max_size=12))
def test_phrases_match_a_plain_search(phrases, words):
    phrases, left, expected = sorted(phrases), list(words), Counter()
    for length in (3, 2, 1):
        for at in range(len(words) - length + 1):
            if (phrase := tuple(left[at : at + length])) in phrases:
                expected[phrase] += 1
                left[at : at + length] = [None] * length
    counts = Phrases([" ".join(it) for it in phrases]).count(Tokens.from_lists([[words]]))
    assert counts.toarray()[0].tolist() == [expected[phrase] for phrase in phrases]


def test_entries_that_cannot_match_are_counted(caplog):
    table = FixedLexicon({":)": 1, "a+": 1, "Très_bien": 1}).annotate(["a :)", "tres bien"])
    assert table.sentiment.fillna("").tolist() == ["", "positive"]
    assert "left out 2 terms" in caplog.text
