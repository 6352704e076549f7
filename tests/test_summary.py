"""The report: its arithmetic, its page and its command."""

import subprocess
import sys

import numpy as np
import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from frequentiment import LearnedLexicon, read_reviews, summarise
from frequentiment.errors import InputError
from frequentiment.labels import polarity
from frequentiment.report.domain_report import show
from frequentiment.resources import DATA
from frequentiment.summary import reading
from frequentiment.summary.clauses import cut, tidy
from frequentiment.summary.shares import ShareTally, class_chances
from frequentiment.summary.subjects import rank

MONTHS = [f"2024-{month:02}" for month in range(1, 13)]


def of_texts(*texts, **columns):
    return summarise(pd.DataFrame({"text": texts, **columns}))


def page(summary, quotes=True):
    parts = ("headline", "complaints", "praise", "groups", "months", "disagreements", "trust")
    html = "".join(show(part, summary, quotes).html for part in parts)
    return " ".join(BeautifulSoup(html, "html.parser").text.split())


@pytest.fixture(scope="module")
def shop():
    """Real reviews, with random products and months, and two complaints planted in 1% each."""
    reviews, random = (
        read_reviews(DATA / "reviews/dresses.parquet")[:3000],
        np.random.default_rng(0),
    )
    reviews["sku"] = random.choice(["Aster", "Briar", "Clove"], len(reviews))
    reviews["date"] = random.choice(MONTHS, len(reviews))
    in_may, of_briar = (
        reviews.index[it][:30] for it in (reviews.date == "2024-05", reviews.sku == "Briar")
    )
    reviews.loc[in_may, "text"] += "\nThe courier was rude."
    reviews.loc[of_briar, "text"] += "\nSadly the clasps are broken."
    return reviews


@pytest.fixture(scope="module")
def summary(shop):
    return summarise(shop)


@pytest.mark.parametrize(
    "clauses",
    [
        ["Lovely fabric,", "but the zip broke."],
        ["Good food", "and rude staff"],
        ["The food and the wine were good."],
        ["The soup was cold, thin and salty."],
        ["The wine, however, was good."],
        ["Fine!", "Costs 3.5 dollars;", "I can't log in"],
    ],
)
def test_clauses(clauses):
    assert cut(pd.Series([" ".join(clauses)]), "en").clauses.text.tolist() == clauses


@given(st.lists(st.text("ab I.,!\n\t-😀é\u2003\x1c"), max_size=5))
def test_cutting_loses_and_adds_no_character(texts):
    texts = tidy(pd.Series([*texts, "a"], dtype="str"))
    clauses = cut(texts[texts != ""], "en").clauses
    joined = clauses.groupby("review").text.sum()
    assert ["".join(it.split()) for it in joined] == ["".join(it.split()) for it in texts if it]


def test_each_subject_is_judged_by_its_own_clause():
    summary = of_texts(
        "Lovely fabric, but the zip broke.",
        "The zippers are awful. Beautiful material though.",
        "I love the fabric and it is perfect, but the zipper is terrible. The zipper broke!",
        "Excellent fabric. The zipper is excellent too.",
        stars=[4, 2, 3, 5],
    )
    (complaint,), (praise,) = summary.complaints.itertuples(), summary.praise.itertuples()
    assert complaint[1:7] == ("zipper", 4, 3, 3.0, 1, 5.0)
    assert (praise.subject, praise.praise, praise.blame) == ("fabric", 4, 0)
    quoted = summary.quotations.query("subject == 'zipper'").set_index("row")
    assert sorted(quoted.index) == [1, 2, 3]
    assert quoted.loc[1, ["before", "clause"]].tolist() == ["Lovely fabric,", "but the zip broke."]


def test_phrases_merge_and_opinions_and_the_product_are_no_subjects():
    texts = ["The free trial is a scam.", "Terrible free trials.", "The trial was awful."]
    texts += ["Horrible customer service.", "Customer services are useless.", "Awful battery life."]
    texts += ["This gadget is a terrible waste of money.", "Horrible hinge."]
    found = of_texts(*texts * 4).complaints
    assert dict(zip(found.subject, found.blame, strict=True)) == {
        "free trial": 12,
        "customer service": 8,
        "battery life": 4,
        "hinge": 4,
    }


def test_subjects_of_the_same_clauses_are_one_complaint():
    found = of_texts(*["The lid of the kettle is terrible."] * 5, "The lid is awful.").complaints
    assert found[["subject", "also"]].to_numpy().tolist() == [["lid", "kettle"]]


@pytest.mark.parametrize("times", [1, 60])
def test_three_angry_reviews_do_not_outrank_three_hundred(times):
    subjects = np.repeat(["few", "two", "many"], [3 * times, 2, 3000 * times])
    signs = np.repeat([-1, 1], [303 * times + 2, 2700 * times])
    mentions = pd.DataFrame({"subject": subjects, "sign": signs, "score": signs, "direct": True})
    assert rank(mentions.assign(review=mentions.index), -1).index.tolist() == ["many", "few"]


def test_a_subject_named_in_passing_ranks_below_one_that_is_spoken_of():
    texts = ["Awful on a tablet."] * 9 + ["The menu is awful."] * 6
    assert of_texts(*texts).complaints.subject.tolist() == ["menu", "tablet"]


def test_what_a_product_is_mostly_praised_for_is_not_its_complaint():
    own = ["The strap is terrible."] * 20 + ["The lamp is awful."] * 20
    own += ["The lamp is wonderful."] * 40
    found = of_texts(*own, *["Fine."] * 200, sku=["A"] * 80 + ["B"] * 200).particular
    assert found.subject.tolist() == ["strap"]


def test_planted_complaints_are_found_where_they_were_planted(summary):
    assert {"courier", "clasps"} <= set(summary.complaints.subject[:10])
    assert summary.rising[["month", "subject"]].to_numpy().tolist() == [["2024-05", "courier"]]
    assert summary.particular[["group", "subject"]].to_numpy().tolist() == [["Briar", "clasps"]]


def test_nothing_rises_when_dates_are_shuffled(shop):
    shuffled = shop.assign(date=np.random.default_rng(1).permutation(shop.date))
    assert summarise(shuffled).rising.empty


def test_a_slow_rise_is_found():
    counts = [0, 0, 1, 1, 1, 2, 2, 3, 4, 9, 10, 11]
    texts = [["Fine.", "The strap is terrible."][n < count] for count in counts for n in range(40)]
    rising = of_texts(*texts, date=np.repeat(MONTHS, 40)).rising
    assert rising[["month", "blame"]].to_numpy().tolist() == [["2024-10 to 2024-12", 30]]


def test_quotations_and_counts_lead_back_to_rows(shop, summary):
    for it in summary.quotations.itertuples():
        assert it.clause.rstrip("…") in " ".join(tidy(shop.text[[it.row - 1]]).item().split())
    blamed = summary.mentions.query("verdict == 'blame'")
    for it in summary.complaints.itertuples():
        rows = blamed.row[blamed.subject == it.subject]
        assert len(set(rows)) == it.blame
        assert shop.stars[rows - 1].mean() == pytest.approx(it.blame_stars)


def test_shares_come_from_ratings_and_have_wilsons_intervals():
    shares = of_texts(*["Lovely."] * 10, stars=[1, 2, 3, 4, 4, 5, 5, 5, 5, 5]).shares
    assert shares.share.tolist() == [0.2, 0.1, 0.7]
    assert shares.loc[0, ["low", "high"]].tolist() == pytest.approx([0.0567, 0.5098], abs=1e-4)


def test_estimated_shares_beat_counting_verdicts_and_do_not_depend_on_batches(shop):
    model, whole, parts = LearnedLexicon.pretrained(), ShareTally(), ShareTally()
    chances = class_chances(model, shop.text)
    whole.add(chances)
    for batch in np.array_split(chances, 7):
        parts.add(batch)
    pd.testing.assert_frame_equal(whole.shares(), parts.shares())
    truth = np.bincount(polarity(shop.stars) + 1) / len(shop)
    counted = np.bincount(chances.argmax(axis=1)) / len(shop)
    assert np.abs(whole.shares().share - truth).max() < 0.05 < np.abs(counted - truth).max()


def test_no_review_is_judged_by_a_lexicon_that_saw_it_or_a_copy():
    random = np.random.default_rng(0)
    words = ["".join(random.choice(list("bcdfgklmnp"), 6)) for _ in range(2000)]
    texts = [" ".join(random.choice(words, 30)) for _ in range(400)]
    reviews = pd.DataFrame({"text": texts, "stars": random.choice([1, 5], 400)})
    counts = summarise(pd.concat([reviews] * 3)).agreement.set_index("rated")
    agreed = counts.read_negative.negative + counts.read_positive.positive
    assert agreed / counts.to_numpy().sum() == pytest.approx(0.5, abs=0.1)


def test_another_language_is_served_if_it_has_ratings():
    random, rows = np.random.default_rng(0), []
    for number in range(400):
        happy, thing = number % 2, "pokój" if number % 8 in (0, 1, 2, 4) else "basen"
        word = random.choice([["brudny", "okropny"], ["świetny", "wspaniały"]][happy])
        said = f"Jak na {thing} jest naprawdę {word}."
        rows.append((f"Nie wiem czy to jest tak {number}. {said}", 1 + 4 * happy))
    reviews = pd.DataFrame(rows, columns=["text", "stars"])
    summary = summarise(reviews)
    assert (summary.complaints.subject[0], summary.praise.subject[0]) == ("pokój", "basen")
    assert "naprawdę" not in set(summary.mentions.subject)
    unrated = summarise(reviews[["text"]])
    assert unrated.shares.empty
    assert "cannot read these texts" in page(unrated)


def test_disagreements_come_surest_first():
    texts = ["Terrible, awful, a waste of money.", "Love it, perfect!", "Love it!", "Awful. Avoid."]
    found = of_texts(*texts, stars=[5, 1, 5, 1]).disagreements
    assert sorted(zip(found.row, found.reads_as, strict=True)) == [(1, "negative"), (2, "positive")]
    assert found.confidence.is_monotonic_decreasing


@pytest.mark.parametrize(
    ("choose", "expected"),
    [
        (lambda it: it[:30], "With only 30 reviews"),
        (lambda it: it[:12], "No month has 5 reviews"),
        (lambda it: it[it.stars == 5][:200], "To fit one to the file takes"),
        (lambda it: it[:200].drop(columns="date"), "No column of dates"),
        (lambda it: it[:200].assign(date="03/04/2024"), "cannot be told apart"),
        (lambda it: it[:200].drop(columns="stars"), "no ratings for the texts to disagree with"),
        (lambda it: it[:200].assign(stars=it.stars[:50]), "from the text for the 150 with none"),
        (lambda it: it[:1].assign(text="!"), "1 review."),
    ],
)
def test_a_shorter_page_says_what_is_missing(shop, choose, expected):
    assert expected in page(summarise(choose(shop)))


def test_without_quotes_no_review_or_product_is_named(summary):
    shown, hidden = page(summary), page(summary, quotes=False)
    for text in ["Briar", summary.disagreements.text.iloc[0], *summary.quotations.clause[:9]]:
        assert " ".join(text.split()) in shown
        assert " ".join(text.split()) not in hidden
    assert "courier" in hidden


def test_a_large_file_is_sampled_and_says_so(shop, monkeypatch):
    monkeypatch.setattr(reading, "MOST_REVIEWS", 120)
    summary = summarise(shop)
    assert summary.reviews == 120
    assert "2,880 more reviews were left out" in page(summary)


def test_one_domain_of_a_file_and_a_given_lexicon(shop, tmp_path):
    shop[:300].to_csv(file := tmp_path / "shop.csv", index=False)
    lexicon = LearnedLexicon(prior=None).fit(shop.text[:200], shop.stars[:200])
    summary = summarise(file, domain_column="sku", domain="Aster", lexicon=lexicon)
    assert summary.reviews == (shop.sku[:300] == "Aster").sum()
    assert summary.agreement.iloc[:, 1:].sum().sum() == (shop.sku[200:300] == "Aster").sum()
    with pytest.raises(InputError, match="Did you mean 'sku'"):
        summarise(file, group_column="skus")


def run(*words):
    command = [sys.executable, "-m", "frequentiment", "report", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_command_writes_one_safe_page_and_a_workbook(tmp_path):
    texts = [
        "The strap is terrible, so write to zoe&#64;example.com or call 555    010 9999.",
        "=1+1 The strap is awful <script>alert(1)</script> &lt;img src=x&gt;",
        "Horrible strap $x$ {{7*7}}",
        "",
    ]
    texts += ["Fine."] * 4
    columns = {"Review": texts, "Item": ["B"] * 2 + ["<b>A</b>"] * 6, "Author": "Quentin"}
    pd.DataFrame(columns).to_csv(file := tmp_path / 'it\'s "ours".csv', index=False)
    output, tables = tmp_path / "report.html", tmp_path / "tables.xlsx"
    done = run(file, "-o", output, "--workbook", tables, "--group-column", "item")
    assert done.returncode == 0, done.stderr
    assert "Complaints: strap." in done.stderr

    html = output.read_text(encoding="utf-8")
    soup = BeautifulSoup(html, "html.parser")
    assert not soup.select("script, img, link, pre, [src]")
    assert [it.text for it in soup("h2")][:2] == ["Complaints", "Praise"]
    for shown in ("[e-mail]", "[number]", "<img src=x>", "<b>A</b>", "1 row left out", file.name):
        assert shown in " ".join(soup.text.split())
    cells = [it for sheet in openpyxl.load_workbook(tables) for row in sheet for it in row]
    assert all(it.data_type != "f" for it in cells)
    for hidden in ("example.com", "010 9999", "Quentin", str(tmp_path)):
        assert hidden not in html + " ".join(str(it.value) for it in cells)
    assert "exists" in run(file, "-o", output).stderr


def test_the_command_names_a_fault_in_the_file(tmp_path):
    (file := tmp_path / "empty.csv").write_text("text,stars\n,5\n")
    done = run(file, "-o", tmp_path / "report.html")
    assert (done.returncode, done.stderr) == (1, "Error: There is no review with any text.\n")
    assert list(tmp_path.iterdir()) == [file]
