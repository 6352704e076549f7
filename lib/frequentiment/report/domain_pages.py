"""A page for each domain: its word clouds, threshold curve and lexicon."""

import re
from pathlib import Path

from frequentiment.report import exhibits, tables
from frequentiment.report.page import table
from frequentiment.study.methods import NGRAMS
from frequentiment.study.results import Results, to_csv

_PAGE = """# {heading}

```{{raw}} html
:file: {name}.html
```

{{download}}`Download this lexicon as CSV <{name}.csv>`
"""


def write_domain_page(folder: Path, name: str, results: Results, domain: str, live: bool) -> None:
    """Write `name`.md and the files that it includes."""
    terms = results["terms"][results["terms"].domain == domain].drop(columns="domain")
    lexicon = terms.sort_values("frequentiment", kind="stable").set_index("term")
    lexicon = lexicon.assign(method=lexicon.method.map(NGRAMS))
    lexicon.columns = ["Words", "Frequentiment"]
    sizes = tables.domain_sizes(results)[results["domains"].domain.to_numpy() == domain]
    page = (
        (exhibits.live_banner(results) if live else exhibits.recorded_banner())
        + table(sizes, "Reviews read, copies among them, reviews by star, and each fold's size.")
        + exhibits.figure_6(results, [domain])
        + exhibits.figure_5(results, [domain])
        + table(
            lexicon.rename_axis("Term"),
            "The first fold's three frequentiment lexicons, most negative term first.",
            searchable=True,
        )
    )
    # A heading passes through Markdown, Sphinx and the search page, so it holds no marks at all.
    heading = " ".join(re.findall(r"[^\W_]+|&(?= )", tables.title(domain)))[:60] or "Domain"
    for suffix, text in {
        "md": _PAGE.format(heading=heading, name=name),
        "html": page._repr_html_(),
        "csv": to_csv(terms),
    }.items():
        (folder / f"{name}.{suffix}").write_text(text, encoding="utf-8")
