"""The report on one domain. `notebooks/report.py` shows the parts of `domain_report.html`."""

import re
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
lazy from markdown_it import MarkdownIt

from frequentiment.resources import ROOT
lazy from frequentiment.report.chapters import open_kernel, tags
lazy from frequentiment.report.page import Block, note, say, table
lazy from frequentiment.summary.contrasts import EARLY
lazy from frequentiment.summary.result import Summary
lazy from frequentiment.summary.shares import OPINIONS, wilson


def _count(number: int, noun: str = "review") -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _percent(share: float) -> str:
    if 0 < share < 0.0005:
        return "under 0.1%"
    return f"{share:.1%}" if 0 < share < 0.095 else f"{share:.0%}"


_TEMPLATES = Environment(
    loader=FileSystemLoader([Path(__file__).parent, ROOT / "book/_static"]),
    extensions=["jinja2.ext.do"],
    autoescape=True,
    undefined=StrictUndefined,
)
_TEMPLATES.filters |= {"counted": _count, "percent": _percent, "f": format}


def show(part: str, summary: Summary, quotes: bool = True) -> Block:
    """Return a part of the report. Without `quotes`, it has no review's words or product's name."""
    names = {"summary": summary, "quotes": quotes, "OPINIONS": OPINIONS, "EARLY": EARLY}
    names |= {"note": note, "table": table, "wilson": wilson, "zip": zip}
    parts = _TEMPLATES.get_template("domain_report.html").make_module(names)
    why = summary.missing.get(part)
    html = say(why).html if why else re.sub(r"\n\s*", "\n", getattr(parts, part)())
    return Block(f'<div class="report">{html}</div>')


def standalone_page(title: str, parameters: dict[str, Any]) -> tuple[str, str]:
    """Run the notebook. Return its page, which needs no other file, and what it printed."""
    with open_kernel() as kernel:
        cells = kernel.run(ROOT / "notebooks/report.py", parameters).cells
    parts, printed = [], []
    for cell in cells:
        if "console" in tags(cell):
            printed += [it.text for it in cell.outputs if it.get("name") == "stdout"]
        elif cell.cell_type == "code":
            parts += [it.data["text/html"] for it in cell.outputs if "data" in it]
        elif "book" not in tags(cell):
            parts.append(MarkdownIt().render(cell.source))
    page = _TEMPLATES.get_template("standalone.html").render(title=title, parts=parts)
    return page, "".join(printed).strip()
