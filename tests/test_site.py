"""A book built from domains with odd names, as a reader meets it in a browser.

Name a finished site in FREQUENTIMENT_SITE, and all but the tests of names check that one.
"""

import os
import re
import shutil
import subprocess
import sys
from functools import reduce
from importlib import import_module
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import pandas as pd
import pytest
from bs4 import BeautifulSoup

from frequentiment.article.tokeniser import split_review
from frequentiment.resources import ROOT

LONG = "Home & Kitchen > Kitchen & Dining > Small Appliances > "
PAGES = {
    "Women's T-Shirts": "run-womens-t-shirts",
    "किताबें": "run-किताबें",
    "家電": "run-家電",
    "<b>Tools</b> $x$ \\(y\\)": "run-b-tools-b-x-y",
    f"{LONG}Kettles": "run-home-kitchen-kitchen-dining-small-appliances-kettles",
    f"{LONG}Toasters": "run-home-kitchen-kitchen-dining-small-appliances-toasters",
}
PHONE, DESK = {"width": 390, "height": 800}, {"width": 1400, "height": 900}


@pytest.fixture(scope="module")
def odd(tmp_path_factory, make_reviews):
    folder = tmp_path_factory.mktemp("site")
    reviews = [make_reviews(seed=seed).assign(kind=name) for seed, name in enumerate(PAGES)]
    pd.concat(reviews).to_csv(folder / "shop.csv", index=False)
    words = ["book", "shop.csv", "--domain-column", "kind", "--folds", "1"]
    subprocess.run([sys.executable, "-m", "frequentiment", *words], cwd=folder, check=True)
    return folder / "out/html"


@pytest.fixture(scope="module")
def html(request):
    if "FREQUENTIMENT_SITE" in os.environ:
        return Path(os.environ["FREQUENTIMENT_SITE"]).resolve()
    return request.getfixturevalue("odd")


def pages(html):
    return sorted(
        p for p in html.rglob("*.html") if not p.relative_to(html).parts[0].startswith("_")
    )


@pytest.fixture(scope="module")
def soups(html):
    return {path: BeautifulSoup(path.read_text("utf-8"), "html.parser") for path in pages(html)}


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on the path")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def tab(browser):
    """A tab with no network, in which any error fails the test."""
    tab, errors = browser.new_page(offline=True, viewport=DESK), []
    tab.on("pageerror", lambda error: errors.append((tab.url, error.message)))
    tab.on("console", lambda said: said.type == "error" and errors.append((tab.url, said.text)))
    tab.on("requestfailed", lambda sent: "ABORTED" in sent.failure or errors.append(sent.url))
    yield tab
    tab.close()
    assert errors == []


def visit(tab, path, suffix=""):
    tab.goto(path.as_uri() + suffix)
    tab.evaluate("window.MathJax?.startup?.promise")


def test_no_link_is_broken(soups):
    ids = {path: {tag["id"] for tag in soup.select("[id]")} for path, soup in soups.items()}
    for path, soup in soups.items():
        for link in soup.select("a[href]"):
            url = urlsplit(link["href"])
            if not url.scheme:
                target = (path.parent / unquote(url.path)).resolve() if url.path else path
                assert target.exists(), (path, url)
                assert not url.fragment or unquote(url.fragment) in ids[target], (path, url)


def test_the_map_names_real_functions():
    names = re.findall(r"\| `([\w.]+)` \|", (ROOT / "book/map.md").read_text("utf-8"))
    assert len(names) > 20
    for name in names:
        parts = name.split(".")
        modules = 2 if parts[0].islower() else 0
        module = import_module(".".join(["frequentiment", *parts[:modules]]))
        assert callable(reduce(getattr, parts[modules:], module))


def test_every_exhibit_has_a_number_its_downloads_and_a_place_in_the_list(html, soups):
    listed = {a["href"]: a.text for a in soups[html / "exhibits.html"].select("dl a")}
    starts = {"CSV": b"\xef\xbb\xbf", "LaTeX": b"% ", "PDF": b"%PDF"}
    offers = {"table": ["CSV", "LaTeX"], "figure": ["PDF"], "absent": []}
    extra = []
    for path, soup in soups.items():
        for exhibit in soup.select(".computed figure:not(.tag_solution *)"):
            number = exhibit.figcaption.strong.text
            assert re.fullmatch(r"(Table|Figure) S?\d+[ab]?\.", number)
            extra += [number] * ("S" in number)
            if not re.match("(run|ten)-", path.name):
                assert listed.pop(f"{path.relative_to(html)}#{exhibit['id']}") == number[:-1]
            links = exhibit.select("a[download]")
            assert [link.text for link in links] == offers[exhibit["data-kind"]]
            for link in links:
                content = (path.parent / unquote(link["href"])).read_bytes()
                assert content.startswith(starts[link.text])
    assert not listed
    assert len(set(extra)) == len(extra) > 20


#: The texts whose contrast with what lies behind them is under WCAG's 4.5 to 1.
FAINT = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
  const known = new Map();
  const luminance = (layers) => {
    if (!known.has(`${layers}`)) {
      for (pen.fillStyle of ["#fff", ...layers]) pen.fillRect(0, 0, 1, 1);
      const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((v) => v / 255)
        .map((v) => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
      known.set(`${layers}`, 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05);
    }
    return known.get(`${layers}`);
  };
  const faint = new Set();
  const check = (element, behind) => {
    const style = getComputedStyle(element);
    if (style.display === "none") return;
    const layers = [...behind, style.backgroundColor].filter((c) => c !== "rgba(0, 0, 0, 0)");
    const text = [...element.childNodes].find((node) => node.nodeType === 3 && node.data.trim());
    if (text && style.visibility === "visible") {
      const ratio = luminance([...layers, style.color]) / luminance(layers);
      if (Math.max(ratio, 1 / ratio) < 4.5) faint.add(`${text.data.slice(0, 30)} ${style.color}`);
    }
    for (const child of element.children) check(child, layers);
  };
  check(document.documentElement, []);
  return [...faint];
}"""


def test_every_page_can_be_read_in_both_modes_and_on_a_phone(html, tab):
    formulas, faint = 0, {}
    for path in pages(html):
        tab.set_viewport_size(DESK)
        visit(tab, path)
        tab.add_style_tag(content="* { transition: none !important }")
        tab.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
        for mode in ("dark", "light"):
            tab.evaluate("mode => document.documentElement.dataset.theme = mode", mode)
            faint[path.name, mode] = tab.evaluate(FAINT)[:5]
        formulas += tab.locator(".math mjx-container svg").count()
        assert tab.locator(".math:not(:has(mjx-container)), [data-mjx-error]").count() == 0, path
        assert tab.locator("mjx-container:not(.math *)").count() == 0, path
        assert tab.evaluate("[...document.images].every(i => i.naturalWidth && i.alt)"), path
        tab.set_viewport_size(PHONE)
        assert tab.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path
    assert formulas > 50
    assert {where: texts for where, texts in faint.items() if texts} == {}


def test_the_contrast_check_sees_faint_text(tab):
    tab.set_content('<div style="background: #222"><p style="color: #555">dim</p></div> plain')
    assert tab.evaluate(FAINT) == ["dim rgb(85, 85, 85)"]


def test_each_link_of_the_map_shows_its_exhibit(html, soups, tab):
    links = [
        (link["href"], re.match(r"\S+ (\d+)", row.td.text))
        for row in soups[html / "map.html"].select("article tbody tr")
        for link in row.select("a")
    ]
    assert len(links) == 8 + 17 + 15
    for address, named in sorted(links, key=lambda link: link[0]):
        page, anchor = address.split("#")
        visit(tab, html / page, f"#{anchor}")
        target = tab.locator(":target")
        if named[0].startswith("Eq"):
            assert anchor == f"eq-{named[1]}"
        else:
            assert re.fullmatch(
                rf"{named[0]}a?\.", target.locator("figcaption strong").inner_text()
            )
        tab.wait_for_function(
            "(top => top >= 0 && top < innerHeight / 2)"
            "(document.querySelector(':target').getBoundingClientRect().top)"
        )


def search(tab, html, query):
    visit(tab, html / "search.html", f"?q={quote(query)}")
    tab.locator(".search-summary:not(:empty)").wait_for(state="attached")
    found = tab.locator("ul.search li > a").all()
    return [(link.inner_text(), link.get_attribute("href")) for link in found]


@pytest.mark.parametrize(
    ("query", "anchor"),
    [("Table 3", "table-3"), ("figure 10", "figure-10"), ("Fig. 1", "figure-1"), ("Eq 5", "eq-5")],
)
def test_a_search_for_a_number_finds_that_exhibit_alone(html, tab, query, anchor):
    assert {address.split("#")[1] for _, address in search(tab, html, query)} == {anchor}


def test_search_finds_the_words_of_exhibits_and_pages(html, tab):
    assert search(tab, html, "Table 99") == []
    (first, _), *others = search(tab, html, "random forest")
    assert re.match(r"(Table|Figure) S?\d", first)
    assert any(address.endswith("#table-3") for _, address in others)
    assert any(address == "06_statistics.html" for _, address in search(tab, html, "Nemenyi"))
    assert any(address == "ten-books.html" for _, address in search(tab, html, "boring"))


def test_no_figure_clips_a_label(html, tab):
    for path in sorted(html.glob("_exhibits/*/*.svg")):
        if not re.match("(run|ten)-", path.parent.name):
            tab.set_content(path.read_text("utf-8"))
            clipped = tab.locator("text").evaluate_all("""texts => texts.filter(text => {
              const [a, b] = [text, text.ownerSVGElement].map(e => e.getBoundingClientRect());
              return a.left < b.left || a.right > b.right || a.top < b.top - 2
                || a.bottom > b.bottom + 2;
            }).map(text => text.textContent)""")
            assert tab.locator("text").count() > 3
            assert clipped == [], path


def test_a_tap_enlarges_a_figure(html, tab):
    tab.set_viewport_size(PHONE)
    visit(tab, html / "ten_domains.html")
    picture = tab.locator("#figure-3 img")
    picture.click()
    assert picture.bounding_box()["width"] > 768  # its natural size
    assert tab.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    picture.click(position={"x": 50, "y": 50})
    assert picture.bounding_box()["width"] < PHONE["width"]


def test_table_3_keeps_its_header_and_names_in_view(html, tab):
    tab.set_viewport_size(PHONE)
    visit(tab, html / "ten_domains.html")
    box = tab.locator("#table-3 .scrolls")
    box.evaluate("box => { box.scrollIntoView({behavior: 'instant'}); box.scrollTo(9999, 9999) }")
    frame = box.bounding_box()
    assert frame["height"] < PHONE["height"]
    assert box.locator("thead th").last.bounding_box()["y"] == pytest.approx(frame["y"], abs=2)
    assert box.locator("tbody th").last.bounding_box()["x"] == pytest.approx(frame["x"], abs=2)
    groups = box.locator("[scope=rowgroup]").all_inner_texts()
    assert groups == ["Supervised learners", "Ensembles", "Lexicons"]
    assert "overflows" in box.get_attribute("class")
    assert box.locator("mark").count() >= 11


def look_up(tab, typed):
    tab.fill("input.filter", typed)
    return tab.locator("#lexicon tbody th").all_inner_texts(), tab.inner_text("#lexicon p")


def test_a_lexicon_is_searched_as_the_tokeniser_reads(html, tab):
    visit(tab, html / "ten-clothing.html")
    assert look_up(tab, "didn't")[0][0] == "did nt"
    terms, _ = look_up(tab, " Small")
    assert terms[0] == "small"
    assert terms.index("too small") < terms.index("smaller")
    assert all("small" in term for term in terms)
    reasons = {"good": "5 letters", "about": "stop word", "zygote": "under 1%", "a b c d": "three"}
    for typed, reason in (reasons | {"家電": "a to z"}).items():
        assert reason in look_up(tab, typed)[1]
    for typed in ["Can’t", "I'd", "CAFÉ's", "cannot", "gonna", "well-made", "o'clock", "won't 2"]:
        wanted = " ".join(split_review(typed)[0])
        assert f"Read as “{wanted}”" in look_up(tab, typed)[1]


def test_the_filter_is_kept_after_back(html, tab):
    visit(tab, html / "ten-clothing.html")
    before = look_up(tab, "dress")
    visit(tab, html / "map.html")
    tab.go_back()
    tab.locator("#lexicon p", has_text="Terms that hold it").wait_for()
    assert tab.input_value("input.filter") == "dress"
    assert tab.locator("#lexicon tbody th").all_inner_texts() == before[0]
    assert len(look_up(tab, "")[0]) > 500


def test_odd_names_stay_as_typed(odd, tab):
    for name, page in PAGES.items():
        visit(tab, odd / f"{page}.html")
        assert tab.title().startswith(name)
        assert [text.rstrip("#") for text in tab.locator("h1").all_text_contents()] == [name] * 2
        assert tab.inner_text(".bd-sidebar-primary a.current") == name
        assert search(tab, odd, name)[0] == (name, f"{page}.html")
    (picture,) = odd.glob("_exhibits/0*/figure-3.svg")
    tab.goto(picture.as_uri())
    drawn = "".join(tab.locator("text").all_text_contents())
    for part in ["Women's T-Shirts", "किताबें", "家電", "<b>Tools</b> $x$", "Kettles", "Toasters"]:
        assert part in drawn


def test_the_front_page_leads_with_ones_own_reviews(odd):
    article = BeautifulSoup((odd / "index.html").read_text("utf-8"), "html.parser").article
    assert article.figure["id"] == "your-reviews"
    links = {link.text: unquote(link["href"]) for link in article.select("ul.links a")}
    assert {name: f"{page}.html" for name, page in PAGES.items()}.items() <= links.items()
