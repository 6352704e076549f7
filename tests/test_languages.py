"""No verdict on a language that a lexicon does not know."""

import json

import pytest

from frequentiment import LearnedLexicon, read_reviews
from frequentiment.resources import DATA

FOREIGN = [
    "Service lamentable, je ne recommande pas.",
    "Die Lieferung kam zu spät und die Ware war beschädigt.",
    "El producto llegó roto y nadie contesta mis mensajes.",
    "Il prodotto è arrivato rotto, non lo consiglio a nessuno.",
    "O atendimento foi péssimo e não volto nunca mais.",
    "PODE FAZER UM LOOK NOVO",
    "Leider Kein Service Heute",
    "Obsługa była bardzo miła, a pokój czysty.",
    "Het pakket kwam veel te laat en was kapot.",
    "Очень плохой товар, никому не советую 👍",
    "这个产品非常糟糕，不要买 :)",
]
ENGLISH = [
    "ok",
    "😍",
    "omg sooo good lol",
    "Bad zipper",
    "Nice Xiaomi",
    "Good xr500 s23 rtx4090",
    "@quux_zog great game by Lewandowski #FCBvsBVB",
    "The crème brûlée at Chez Pierre was awful.",
]
CYRILLIC = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопярстувшжыз")


def test_each_row_of_a_mixed_column_is_judged_alone():
    table = LearnedLexicon.pretrained().annotate([*FOREIGN, *ENGLISH], explain=True)
    foreign, english = table[: len(FOREIGN)], table[len(FOREIGN) :]
    assert foreign.drop(columns="matches").isna().all(axis=None)
    assert not foreign.matches.any()
    assert english.score.notna().all()


def test_changing_a_table_changes_no_later_one():
    model = LearnedLexicon.pretrained()
    table = model.annotate(["Love it"])
    table.loc[0, "sentiment"], table.columns.name = "changed", "changed"
    later = model.annotate(["Love it"])
    assert (later.sentiment[0], later.columns.name) == ("positive", None)


def test_explain_gives_the_reason_and_predict_still_answers():
    model = LearnedLexicon.pretrained()
    assert model.explain(FOREIGN[0]).sentiment is None
    assert "language" in str(model.explain(FOREIGN[0]))
    assert model.predict(FOREIGN[:1])[0] in model.classes_


@pytest.mark.parametrize(("rows", "max_terms"), [(150, 60_000), (2_000, 60_000), (2_000, 100)])
def test_a_lexicon_of_any_size_keeps_its_own_language(rows, max_terms):
    reviews = read_reviews(DATA / "reviews/tops.parquet")
    texts = reviews.text.str.lower().str.translate(CYRILLIC)
    model = LearnedLexicon(prior=None, max_terms=max_terms).fit(texts[:rows], reviews.stars[:rows])
    assert model.annotate(texts[-500:]).score.isna().mean() < 0.01
    if max_terms > rows > 1_000:
        assert model.annotate(reviews.text[-500:]).score.isna().mean() > 0.95


def test_a_list_written_by_hand_calls_nothing_foreign(tmp_path):
    terms = {f"w{number}": [1, 0] for number in range(5_000)} | {"good": [1, 0]}
    content = {"format": "frequentiment-lexicon", "version": 2, "terms": terms}
    (tmp_path / "mine.json").write_text(json.dumps(content))
    table = LearnedLexicon.load(tmp_path / "mine.json").annotate(["It is as good as it can be."])
    assert table.sentiment[0] == "positive"
