"""Tables and figures of whole and partial runs, and their downloads."""

import io
import re
import shutil
import subprocess
from base64 import b64decode
from dataclasses import replace
from html import unescape

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from frequentiment import Study
from frequentiment.report import exhibits, figures, names, tables
from frequentiment.report.page import figure, table
from frequentiment.report.style import canvas

pytestmark = pytest.mark.filterwarnings("error:Glyph")

RECORDED = exhibits.recorded()
UNIGRAMS, LOGISTIC = "lexicon/unigrams", "supervised/logistic_regression"
ODD = "<b>mine $x$ 家"
OWN = {
    "unigrams": DummyClassifier(),
    "Bing Liu": DummyClassifier(strategy="uniform"),
    ODD: make_pipeline(CountVectorizer(), MultinomialNB()),
}
NUMBERED = [*(f"table_{n}" for n in range(2, 7)), *(f"figure_{n}" for n in range(1, 12))]
OTHERS = ["live_banner", "domain_sizes", "tuned_cuts", "peers", "experiments"]


def soup(block):
    return BeautifulSoup(block.html, "html.parser")


def download(block, suffix):
    return b64decode(soup(block).select_one(f"[download$='{suffix}']")["href"].partition(",")[2])


def words(block):
    """Return a block's text, with that of its pictures."""
    page = soup(block)
    pictures = "".join(b64decode(i["src"].partition(",")[2]).decode() for i in page("img"))
    return " ".join([page.text, *map(unescape, re.findall("<text[^>]*>([^<]*)", pictures))])


@pytest.fixture(scope="module")
def runs(tmp_path_factory, make_reviews):
    """One folder as it grows. Two labels, and in the end own methods on three domains of four."""
    folder = tmp_path_factory.mktemp("runs")
    domains = ["electronics", "Toys", "toys", "late"]
    reviews = pd.concat(make_reviews(seed=i).assign(kind=name) for i, name in enumerate(domains))
    reviews = reviews[reviews.stars != 3]
    reviews["label"] = (reviews.pop("stars") > 3).map({True: "positive", False: "negative"})
    reviews.to_csv(folder / "shop.csv", index=False)

    def run(methods, domains):
        settings = {"domain_column": "kind", "folds": 2, "jobs": 1, "out": folder / "out"}
        return Study(folder / "shop.csv", domains=domains, **settings).run(methods)

    grown = {"drawn": run([], domains[0]), "own alone": run(OWN, domains[0])}
    grown["one domain"] = run(["lexicon/unigrams"], domains[0])
    run(["lexicon/unigrams", "lexicon/bing_liu", LOGISTIC], domains)
    return grown | {"uneven": run(OWN, domains[:3])}


@pytest.mark.parametrize("stage", ["drawn", "own alone", "one domain", "uneven"])
def test_every_exhibit_fits_a_partial_run(runs, stage):
    results = runs[stage]
    blocks = {name: getattr(exhibits, name)(results) for name in NUMBERED + OTHERS}
    blocks["against"] = exhibits.against(results, ["ensemble/adaboost"], UNIGRAMS)
    blocks["measures"] = exhibits.measures(results, [UNIGRAMS, "ensemble/adaboost"], "Two")
    blocks["domain"] = exhibits.domain_lexicon(results, "electronics")
    blocks["overview"] = exhibits.overview(results)
    for name, block in blocks.items():
        assert not re.search(r"\b(nan|None|inf)\b|<NA>", words(block)), name
        assert not soup(block).select("b"), name
        if name in NUMBERED:
            assert soup(block).figure["id"].rstrip("a") == name.replace("_", "-")
    assert "Left out. This run has none of the ensembles" in words(blocks["figure_4"])


@pytest.mark.parametrize("name", ["table_3", "figure_2", "figure_9", "figure_10", "figure_11"])
def test_own_methods_are_shown(name):
    def copied(rows):
        own = rows[rows.method == "vader"].assign(family="own", method=ODD)
        return pd.concat([rows, own], ignore_index=True)

    more = {table: copied(RECORDED[table]) for table in ("scores", "costs")}
    assert ODD in words(getattr(exhibits, name)(replace(RECORDED, tables=RECORDED.tables | more)))


def test_a_namesake_of_a_method_is_kept_apart_from_it(runs):
    results = runs["uneven"]
    rows = [row.text for row in soup(exhibits.table_3(results)).select("[scope=row]")]
    assert {ODD, "Bing Liu", "Bing Liu (2)", "unigrams", "Frequentiment unigrams"} < set(rows)
    table_4 = pd.read_csv(io.BytesIO(download(exhibits.table_4(results), "csv")))
    true = tables.by_domain(results["scores"])[UNIGRAMS]
    assert table_4.set_index("domain")["mean"].to_dict() == pytest.approx(true.to_dict(), abs=1e-6)


def test_tests_name_the_domains_that_they_leave_out(runs):
    for block in (
        exhibits.figure_9(runs["uneven"]),
        exhibits.against(runs["uneven"], [], LOGISTIC),
    ):
        assert "have not run there: Late." in words(block)
    assert "of 3" in words(block)


def test_one_domain_is_tested_on_its_reviews(runs):
    results = runs["one domain"]
    rows = pd.read_csv(io.BytesIO(download(exhibits.against(results, [], UNIGRAMS), "csv")))
    shown = rows.set_index("method").loc["own/unigrams"]
    assert list(shown) == pytest.approx(results.compare("own/unigrams", UNIGRAMS)[:4])


@pytest.mark.parametrize("name", ["table_3", "table_4", "figure_3", "figure_5", "figure_11"])
def test_the_articles_values_stand_only_beside_its_domains(runs, name):
    results = runs["uneven"]
    declared = replace(results, manifest=results.manifest | {"article_domains": ["electronics"]})
    plain, compared = (words(getattr(exhibits, name)(each)) for each in (results, declared))
    assert compared.count("article") > plain.count("article")


def test_labels_are_not_shown_as_stars(runs):
    sizes = tables.domain_sizes(runs["uneven"])
    assert sizes.loc["Electronics", ["Negative", "Positive"]].tolist() == [100, 100]
    assert not {"Neutral", "1★"} & set(sizes)
    assert {"Toys", "toys"} < set(sizes.index)
    assert set(tables.chance(runs["uneven"])) == {0.5}


def test_table_3_marks_the_best_and_gives_its_numbers():
    block = exhibits.table_3(RECORDED)
    data = pd.read_csv(io.BytesIO(download(block, "csv")))
    books = data[data.domain == "books"].set_index("method")
    scores = tables.keyed(RECORDED["scores"]).query("domain == 'books' and key == @LOGISTIC")
    assert len(data) == 270
    assert books.f_measure[LOGISTIC] == pytest.approx(scores.f_measure.mean(), abs=1e-6)
    marked = [mark.text for mark in soup(block).select("td:nth-of-type(3) mark")]
    assert marked == [f"{books.f_measure.max():.3f}"]


def test_a_clouds_sizes_follow_strength_whatever_the_sign_or_panel():
    terms = RECORDED["terms"].query("domain in ['books', 'music']")
    drawn = figures.word_clouds(terms)
    panels = terms.groupby(["domain", "method"], sort=False)
    points = sorted(
        (abs(rows.set_index("term").frequentiment[text.get_text()]), text.get_size())
        for axes, (_, rows) in zip(drawn.axes, panels, strict=True)
        for text in axes.texts
    )
    assert len(points) == 60
    assert pd.DataFrame(points).corr()[0][1] == pytest.approx(1)


HOSTILE = pd.DataFrame(
    {"50% & $5": ["=1+1", "a_b #{c} \\ ^~<", "x"], "n": [1200, 3, 4], "F": ["+0.5", "", "-1.25"]},
    pd.Index(["[not] good", "*", "007"], name="Term"),
)


def test_a_tables_csv_keeps_numbers_as_numbers_and_text_as_text():
    lines = download(table(HOSTILE, "Odd."), "csv").decode("utf-8-sig").splitlines()
    assert lines[:2] == ["Term,50% & $5,n,F", "[not] good,'=1+1,1200,0.5"]
    assert lines[3] == "'007,x,4,-1.25"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not on the path")
def test_tables_compile_in_latex(tmp_path):
    blocks = [table(HOSTILE, "Odd\n\\bad."), exhibits.table_1(), exhibits.table_3(RECORDED)]
    blocks += [exhibits.table_4(RECORDED), table(pd.DataFrame({"n": range(99)}), "Long.")]
    start = rb"\documentclass{article}\usepackage{booktabs,longtable}\begin{document}"
    parts = [start, *(download(block, "tex") for block in blocks), rb"\end{document}"]
    (tmp_path / "all.tex").write_bytes(b"\n\n".join(parts))
    done = subprocess.run(["pdflatex", "-halt-on-error", "all"], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout.decode()[-500:]


def test_a_figure_holds_any_name_as_typed():
    drawing = canvas(2)
    drawing.subplots().set_yticks([0, 1], ["किताबें 家電", "a\x01<b>$x$"])
    block = figure(drawing, "Names.", "Two names.")
    assert "किताबें 家電 a <b>$x$" in words(block)
    assert download(block, "pdf").startswith(b"%PDF")
    renamed = {name: rows.replace("books", "家電") for name, rows in RECORDED.tables.items()}
    assert "家電" in words(exhibits.experiments(replace(RECORDED, tables=renamed)))


@given(
    st.lists(st.lists(st.sampled_from(["a" * 30, "b", " > ", "家", "'"])).map("".join), unique=True)
)
def test_names_are_told_apart_and_fit(domains):
    addresses = list(names.page_names("run", domains).values())
    assert len(set(addresses)) == len(set(names.short(domains))) == len(domains)
    assert all(len(address.encode()) < 240 for address in addresses)
    assert all(len(label) <= 46 for label in names.short(domains))
