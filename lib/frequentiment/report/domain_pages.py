"""A domain's word clouds, threshold curve and searchable lexicon."""

import json
from html import escape
from pathlib import Path

from frequentiment.article.frequentiment import NGRAMS, STOP_WORDS
from frequentiment.report import exhibits, tables
from frequentiment.report.names import heading, titles
from frequentiment.report.page import Block, table
from frequentiment.study.results import Results


def _filter(results: Results) -> str:
    """Return the search box, with the rules by which exhibits.js says why a term is absent."""
    parameters = results.manifest["parameters"]
    rules = {name: parameters[name] for name in ("min_length", "min_share")}
    rules["stop_words"] = STOP_WORDS
    return (
        '<label>Find a term <input type="search" class="filter" autocomplete="off" '
        f'data-rules="{escape(json.dumps(rules))}"></label><p role="status"></p>'
    )


def domain_lexicon(results: Results, domain: str) -> Block:
    """Return a domain's sizes, its figures, and its frequentiment lexicons to search."""
    block = exhibits.domain_sizes(results, [domain])
    terms = tables.lexicon_rows(results, "terms")
    if (terms := terms[terms.domain == domain]).empty:
        return block
    terms = terms[["method", "term", "frequentiment"]].sort_values("frequentiment", kind="stable")
    cells = terms.set_index("term").rename_axis("Term").set_axis(["Words", "Frequentiment"], axis=1)
    lexicon = table(
        cells.assign(Words=cells.Words.map(NGRAMS)),
        "The first fold's frequentiment lexicons, most negative term first.",
        "lexicon",
        terms,
        above=_filter(results),
    )
    return (
        block
        + exhibits.figure_6(results, [domain])
        + exhibits.figure_5(results, [domain])
        + lexicon
    )


def write_domain_page(folder: Path, name: str, results: Results, domain: str) -> None:
    """Write a recorded domain's page, `name`.md, and the HTML that it includes."""
    title = heading(titles(results["domains"].domain)[domain])
    page = f"# {title}\n\n```{{raw}} html\n:file: {name}.html\n```\n"
    (folder / f"{name}.md").write_text(page, encoding="utf-8")
    html = (exhibits.recorded_banner() + domain_lexicon(results, domain))._repr_html_()
    (folder / f"{name}.html").write_text(html, encoding="utf-8")
