"""Running the report's notebook: for a page that stands alone, and for a page of the book."""

from dataclasses import asdict
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from markdown_it import MarkdownIt
from nbformat import NotebookNode

from frequentiment.report.chapters import execute
from frequentiment.report.names import heading
from frequentiment.resources import ROOT
lazy from frequentiment.study.run import Study

NOTEBOOK = ROOT / "notebooks/report.py"

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
</head>
<body class="alone"><main>
<h1>{title}</h1>
{body}
</main></body>
</html>
"""


def _tagged(cell: NotebookNode, *tags: str) -> bool:
    return not set(tags).isdisjoint(cell.metadata.get("tags", ()))


def standalone_page(title: str, parameters: dict[str, Any]) -> tuple[str, str]:
    """Run the notebook. Return its page, which needs no other file, and what it printed."""
    parts, printed = [], []
    for cell in execute(NOTEBOOK, parameters).cells:
        if _tagged(cell, "console"):
            printed += [it.text for it in cell.outputs if it.get("name") == "stdout"]
        elif cell.cell_type == "code":
            parts += [it.data["text/html"] for it in cell.outputs if "data" in it]
        elif not _tagged(cell, "title", "study"):
            parts.append(MarkdownIt().render(cell.source))
    style = (ROOT / "book/_static/exhibits.css").read_text(encoding="utf-8")
    page = _PAGE.format(title=escape(title), style=style, body="\n".join(parts))
    return page, "".join(printed).strip()


def report_parameters(study: Study, domain: str) -> dict[str, Any]:
    """Return the notebook's parameters for one domain of a finished study."""
    file = study.file(domain)
    return {
        "file": str(file.path),
        "options": asdict(file.options),
        "quotes": study.quotable,
        "run": str(study.folder.path),
        "domain": domain,
    }


def write_report_page(folder: Path, name: str, title: str, parameters: dict[str, Any]) -> None:
    """Run the notebook on one domain of a run, and write its page of the book, without the code."""
    notebook = execute(NOTEBOOK, parameters)
    unwanted = ("title", "parameters", "injected-parameters", "console")
    cells = [cell for cell in notebook.cells if not _tagged(cell, *unwanted)]
    for cell in cells:
        cell.metadata = {"tags": ["remove-input"] * (cell.cell_type == "code")}
    notebook.cells = [nbformat.v4.new_markdown_cell(f"# {heading(title)}"), *cells]
    notebook.metadata.pop("papermill", None)
    nbformat.write(notebook, folder / f"{name}.ipynb")
