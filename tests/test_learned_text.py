"""The fast tokeniser and the scorer, on the texts that people write and against a reference."""

import json
import unicodedata

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import reference_lexicon as reference
from hypothesis import example, given, settings
from hypothesis import strategies as st

from frequentiment import LearnedLexicon
from frequentiment.errors import InputError
from frequentiment.learned import grammar, tokeniser
from frequentiment.learned.texts import as_batch

ROLES = "nor,without,an,only,she,South,Korean,can't praise,enough,be more,far from,anything"
PIECES = [
    *"good BAD not No never but isn't DON’T cannot wont it's 'a' 3.5 4/5 10.2 é É e\u0301".split(),  # noqa: SIM905
    *"<br> <b> </b> &amp; &#39; &eacute; a@b.c :) :-( =D ;p :/ <3 ß İ ς очень 好 😍 ❤️ 👍🏽".split(),  # noqa: SIM905
    *[f" {word} " for word in ROLES.split(",")],
    *"baaad ooo #NoGood http:// www. .com .ly/x \u200b 𝐛 ｂ ！ — _".split(),  # noqa: SIM905
    *".,!?:;()<>&@'’`-/[]$%+=…\n\t\x00",
    *[" "] * 25,
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=30).map("".join)
WORDY = st.lists(st.sampled_from(PIECES), max_size=60).map("".join)


def tokens(text, column=list, modern=False):
    """Tokenise a text as the library does."""
    batch = as_batch(column([text]))
    data, scanned = batch.data[slice(*batch.offsets)], tokeniser.make_room(batch.offsets)
    rules = grammar.NEGATION + modern * (grammar.GRAMMAR + grammar.IDENTITY)
    count = tokeniser.scan(data, rules, scanned)
    return [
        (tokeniser.spell(code, data[start:stop].tobytes()), bool(negated))
        for code, negated, start, stop in zip(
            *(part[1 : count + 1] for part in scanned), strict=True
        )
    ]


@pytest.fixture(scope="module")
def model():
    return LearnedLexicon.pretrained()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("column", [list, pa.array])
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I <3 it, 5 > 4", "i <3 it , 5 4"),
        ("cost < worth, superb", "cost worth , superb"),
        ("awful<br />Refund", "awful refund"),
        ("un<b>usable</b>", "unusable"),
        ("&#34;ok&#34; &amp; cheap", "ok cheap"),
        ("see manual.txt", "see manual . txt"),
        ("see (https://a.example/b-c?d=1), www.bad.example or bad.com/x.", "see , or ."),
        ("bit.ly/awful; it.comes and/or", "; it . comes and or"),
        ("baaaad NOOO aaa 1000", "bad no aaa 1000"),
        ("#NotHappy #USAIsFun", "not happy usa is fun"),
        ("𝐛𝐚𝐝 ｂａｄ ⓑⓐⓓ b\u200ba\u00add\ufeff", "bad bad bad bad"),
        ("nice😍😍", "nice 😍 😍"),
        ("👍🏽 ❤️ :-) =D", "👍 ❤ :-) =d"),
        ("Świetny żel", "świetny żel"),
        (unicodedata.normalize("NFD", "Świetny żel"), "świetny żel"),
        ("ОЧЕНЬ плохой", "очень плохой"),
        (unicodedata.normalize("NFD", "очень плохой"), "очень плохой"),
        ("बहुत अच्छा", "बहुत अच्छा"),
        ("很好。", "很 好 。"),
        ("It’s 3.5 stars, 4/5", "it's 3.5 stars , 4/5"),
        ("Won't, cant, DON’T", "will not , can not , do not"),
        ("write to ann.lee@example.com now", "write to now"),
        ("null None NA", "null none na"),
        ("", ""),
    ],
)
def test_tokens(text, words, column):
    assert [word for word, _ in tokens(text, column)] == words.split()


def test_negation_ends_after_four_tokens_or_at_punctuation_or_but():
    found = tokens("not a b c d e. No f, g never h but i")
    assert [word for word, negated in found if negated] == list("abcdfh")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Neither a nor b, hardly c", "neither -a -nor -b , hardly -c"),
        ("not a b c d e f g", "not -a -b -c -d -e -f g"),
        ("not a 😡 b no c - d no e\nf", "not -a 😡 b no -c d no -e f"),
        ("far from a b, anything but c d", "far from -a b , anything but -c d"),
        ("not only a", "not only a"),
        ("eased my pain; never eased my pain", "eased -my -pain ; never -eased my pain"),
        ("I can't recommend it enough", "i recommend it enough"),
        ("can't heat it enough", "can not -heat -it -enough"),
        ("couldn't be more upset", "be more upset"),
        ("Good!!! Fine. Great!", "good . fine . great"),
        ("@some_one an Italian or a South Korean woman's", "a or a"),
    ],
)
def test_grammar(text, words):
    assert ["-" * negated + word for word, negated in tokens(text, modern=True)] == words.split()


def test_every_word_with_a_role_has_it():
    for contraction, word in grammar.CONTRACTIONS.items():
        assert tokens(f"{contraction} x") == [(word, False), ("not", False), ("x", True)]
    for negator in ("not", "no", "never"):
        assert tokens(f"{negator} x") == [(negator, False), ("x", True)]


@pytest.mark.parametrize(
    "texts",
    [
        ["don’t buy", "don't buy", "DON'T BUY", "do not buy"],
        ["It isn't sturdy", "It is not sturdy"],
    ],
)
def test_spellings_of_a_negation_score_the_same(model, texts):
    scores = model.annotate(texts).score
    assert scores.nunique() == 1
    assert scores[0] < 0


@pytest.mark.parametrize("piece", ["😍", "<a ", "a@", "a", "&#", "no ", "'", "\u0301\u0323"])
def test_a_very_long_text_is_scored_in_full(model, piece):
    assert "excellent" in model.explain(piece * 100_000 + " . excellent").terms.index


def test_a_text_with_no_known_word_has_a_class_but_no_sentiment(model):
    texts = ["", None, float("nan"), "ᚠᚢᚦ", "ᚠᚢᚦ, ᚨᚱ!", "\ud800"]
    assert set(model.predict(texts)) <= set(model.classes_)
    table = model.annotate(texts)
    assert table.sentiment.isna().all()
    assert not table[["score", "matches"]].any(axis=None)


@pytest.mark.parametrize(
    "column",
    [
        list,
        tuple,
        iter,
        lambda texts: np.array(texts, object),
        lambda texts: pd.Series(texts, index=np.arange(len(texts))[::-1]),
        lambda texts: pd.Series(texts, dtype=object),
        lambda texts: pd.Series(texts, dtype="category"),
        pa.array,
        lambda texts: pa.array(["cut off", *texts], pa.large_string())[1:],
        lambda texts: pa.array(texts, pa.string_view()),
        lambda texts: pa.chunked_array([texts[:5], texts[5:]]),
    ],
)
def test_any_column_of_texts_scores_as_its_texts_do_alone(model, column):
    texts = ["Love it", None, "awful<br>Refund", "", "TRÈS good 😍"]
    expected = [model.annotate([text]).score[0] for text in texts]
    assert model.annotate(column(texts * 2000)).score.tolist() == expected * 2000


def test_no_texts_give_no_rows(model):
    assert model.predict_proba([]).shape == (0, 3)
    assert model.annotate(pa.array([], pa.string())).shape == (0, 3)


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ("Love it", "Put it in a list"),
        (pd.DataFrame({"text": ["a"]}), "one column"),
        (None, "one column"),
        (["a", 5], "got int 5"),
        (["a"] * 100 + [["b"]], "got list"),
        (pd.Series([1, 2]), "int64"),
    ],
)
def test_what_is_not_texts_is_refused(model, texts, message):
    with pytest.raises(InputError, match=message):
        model.predict(texts)


@settings(max_examples=600)
@given(TEXTS | WORDY, st.booleans())
@example("1.5.2 a1/2 1/ :-:) <33 no:)x", False)
def test_the_tokeniser_agrees_with_the_reference(text, modern):
    expected = reference.tokens(text, modern)
    assert tokens(text, list, modern) == tokens(text, pa.array, modern) == expected


@given(st.lists(TEXTS | WORDY, min_size=1, max_size=20), st.integers(0, 100), st.booleans())
def test_the_scorer_agrees_with_the_reference(tmp_path_factory, texts, seed, modern):
    random = np.random.default_rng(seed)
    terms = sorted(set().union(*(reference.terms(text, modern) for text in texts)))
    polarities = {term: random.normal() for term in terms if random.random() < 0.6}
    path = tmp_path_factory.getbasetemp() / "random.json"
    content = {term: [value, 0] for term, value in polarities.items()}
    fields = {"version": 2, "skip_identity": True} if modern else {"version": 1}
    path.write_text(json.dumps({"format": "frequentiment-lexicon", "terms": content} | fields))
    model = LearnedLexicon.load(path)

    scores, matches = zip(
        *(reference.score(text, polarities, modern) for text in texts), strict=True
    )
    table = model.annotate(texts)
    assert table.matches.tolist() == list(matches)
    assert table.score.tolist() == pytest.approx(scores)
    assert [model.predict([text])[0] for text in texts] == model.predict(iter(texts)).tolist()
    if matches[0]:
        found = model.explain(texts[0]).terms.index
        assert set(found) == reference.terms(texts[0], modern) & polarities.keys()


@settings(max_examples=30)
@given(st.lists(WORDY, min_size=2, max_size=2), st.booleans())
def test_fitting_writes_its_terms_as_the_reference_does(pair, stems):
    texts = [
        f"{mood} {number} {text}"
        for number in range(4)
        for mood, text in zip(["glum", "glad"], pair, strict=True)
    ]
    model = LearnedLexicon(prior=None, stems=stems).fit(texts, [1, 5] * 4)
    possible = set().union(*(reference.terms(text, stems=stems) for text in texts))
    assert {"glum", "glad"} <= set(model.lexicon_.index) <= possible
