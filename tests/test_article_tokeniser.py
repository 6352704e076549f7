import re
import threading
import warnings
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from nltk.tokenize import PunktSentenceTokenizer, TreebankWordTokenizer
from unidecode import unidecode

from frequentiment import Frequentiment
from frequentiment.article import tokeniser
from frequentiment.article.tokeniser import split_review, tokenise
from frequentiment.files import read_reviews
from frequentiment.resources import DATA
from frequentiment.text.markup import strip_html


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
    cleaned = " ".join(unidecode(strip_html(text)).lower().split())
    sentences = PunktSentenceTokenizer().tokenize(cleaned)
    joined = (" ".join(TreebankWordTokenizer().tokenize(s)).replace("'", "") for s in sentences)
    return [found for sentence in joined if (found := re.findall("[a-z]+", sentence))]


def as_lists(tokens):
    flat = tokens.words.take(tokens.ids).to_pylist()
    assert sorted(set(flat)) == sorted(tokens.words.to_pylist())
    sentences = [flat[start:end] for start, end in pairwise(tokens.sentences)]
    return [sentences[start:end] for start, end in pairwise(tokens.reviews)]


def in_bulk(texts):
    return as_lists(tokenise(texts + [""] * (tokeniser.FEW + 1)))[: len(texts)]


WORDS = """isn't it's cannot gonna wanna gimme gotta lemme 'tis 'twas d'ye more'n dogs' o'clock n't
    we'll 've 're 'm 'd Mr a n t no 5 42 good ... -- <br> &amp; … ’ É 好 😍 %s"""
PIECES = st.sampled_from([*WORDS.split(), *"        ...,!?''\"()[]-:;_`\n\t\x1c\0\xa0"])


@hypothesis_settings(max_examples=500)
@given(st.lists(st.lists(PIECES, max_size=14).map("".join), max_size=5))
def test_shortcuts_give_what_plain_nltk_gives(texts):
    expected = [plain_nltk(text) for text in texts]
    assert [split_review(text) for text in texts] == expected
    assert in_bulk(texts) == as_lists(tokenise(texts)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "isn't. ) so",
        'so. " so',
        "isn't. )",
        "isn't. \"--so",
        "5. )a",
        "so... what?! no",
        "j. b",
        "dog's'",
        "5. ,",
    ],
)
def test_what_follows_a_chunk_can_change_it(text):
    assert in_bulk([text, text]) == [plain_nltk(text)] * 2 == [split_review(text)] * 2


def test_real_reviews_in_several_batches(monkeypatch):
    texts = read_reviews(DATA / "reviews/jackets.parquet").text.tolist()[:300]
    monkeypatch.setattr(tokeniser, "BATCH", 70)
    assert as_lists(tokenise(iter(texts))) == [plain_nltk(text) for text in texts]


@pytest.mark.parametrize("n", [1, 2, 3])
def test_a_review_scores_the_same_alone_in_batches_and_as_tokens(monkeypatch, n):
    reviews = read_reviews(DATA / "reviews/jackets.parquet")[:200]
    model, texts = (
        Frequentiment(n=n).fit(reviews.text, reviews.stars),
        [*reviews.text, None, "\ud83d"],
    )
    expected = model.score_samples(tokenise(texts))
    monkeypatch.setattr(tokeniser, "BATCH", 70)
    assert expected.any()
    assert model.score_samples(texts) == pytest.approx(expected)
    assert [model.score_samples([text])[0] for text in texts] == pytest.approx(expected)


def test_one_batch_starts_no_thread(monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("a thread was started"))
    assert len(tokenise(["It isn't bad."] * 5_000)) == 5_000
