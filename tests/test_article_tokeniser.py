import re
import warnings

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from nltk.tokenize import PunktSentenceTokenizer, TreebankWordTokenizer

from frequentiment.article.tokeniser import clean, split_review


def words(text):
    return [word for sentence in split_review(text) for word in sentence]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I <3 it, 5 > 4", "i it"),
        ("cost < worth, superb", "cost worth superb"),
        ("cost <worth it> superb", "cost worth it superb"),
        ("<b>fine</b> <a bit small, price> ok", "fine a bit small price ok"),
        ("awful<br />Refund", "awful refund"),
        ("<P>one</P><p class='x'>two", "one two"),
        ("un<b>usable</b>", "unusable"),
        ('<a href="http://x.example/?a=1&b=2">link</a>', "link"),
        ("&#34;ok&#34; &amp; cheap", "ok cheap"),
        ("<i>AT&T</i> &lt;b&gt;", "at t b"),
        ("fit&regular", "fit regular"),
        ("see manual.txt", "see manual txt"),
        ("http://x.example/page", "http x example page"),
        ("don’t buy", "do nt buy"),
        ("DON'T BUY", "do nt buy"),
        ("It isn't\nsturdy", "it is nt sturdy"),
        ("nice😍😍", "nice"),
        ("Café, 5 stars", "cafe stars"),
        ("None", "none"),
        ("", ""),
    ],
)
def test_cleaning(text, expected):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert words(text) == expected.split()


def test_sentences_are_kept_apart():
    assert split_review("Not good. Bad fit! 5.") == [["not", "good"], ["bad", "fit"]]


def test_long_runs_of_marks_lose_no_word():
    assert words("😍" * 100_000 + " end") == ["end"]
    assert words("<a " * 20_000 + "end") == ["a"] * 20_000 + ["end"]
    assert words("&#" + "9" * 5_000 + "; end") == ["end"]


def plain_nltk(text):
    sentences = PunktSentenceTokenizer().tokenize(clean(text))
    joined = (" ".join(TreebankWordTokenizer().tokenize(s)).replace("'", "") for s in sentences)
    return [found for sentence in joined if (found := re.findall("[a-z]+", sentence))]


PIECES = "isn't it's cannot gonna wanna 'tis d'ye dogs' o'clock we'll mr a no 5 good".split()  # noqa: SIM905


@hypothesis_settings(max_examples=1_000)
@given(st.lists(st.sampled_from([*PIECES, *"     ..,!?'\"()-:;", "...", "--"]), max_size=14))
def test_shortcuts_give_what_plain_nltk_gives(pieces):
    text = "".join(pieces)
    assert split_review(text) == plain_nltk(text)
