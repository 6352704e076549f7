"""Computed prose, tables and figures as HTML that reads the same in Jupyter and in the book.

All text is escaped here, so a review or a domain's name can never act as markup. A caption that
starts like "Table 3. " is the article's. The site numbers the others (see `extension`).
"""

import base64
import re
from dataclasses import dataclass
from html import escape
from itertools import groupby
from numbers import Integral
from urllib.parse import quote

import pandas as pd
lazy from matplotlib.figure import Figure

from frequentiment.report import downloads
from frequentiment.report.names import slug

_NUMBERED = re.compile(r"((?:Table|Figure) \d+[a-z]?)\. ")
_FORMATS = {
    "csv": ("CSV", "text/csv"),
    "tex": ("LaTeX", "application/x-tex"),
    "pdf": ("PDF", "application/pdf"),
}


@dataclass(frozen=True)
class Block:
    """A piece of a page. A notebook displays it; `+` joins two."""

    html: str = ""

    def __add__(self, other: Block) -> Block:
        return Block(self.html + other.html)

    def __html__(self) -> str:
        return self.html

    def _repr_html_(self) -> str:
        return f'<div class="computed mathjax_ignore tex2jax_ignore">{self.html}</div>'

    def __repr__(self) -> str:
        return "<Block>"


def _text(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text))


def say(*paragraphs: str) -> Block:
    """Return paragraphs of plain text, in which `backticks` mark code."""
    return Block("".join(f"<p>{_text(paragraph)}</p>\n" for paragraph in paragraphs if paragraph))


def note(heading: str, *paragraphs: str) -> Block:
    """Return paragraphs set apart under a heading, or nothing if there are none."""
    body = f"<p><strong>{_text(heading)}</strong></p>\n{say(*paragraphs).html}"
    return Block(f'<div class="aside">{body}</div>' if paragraphs else "")


def links(addresses: dict[str, str]) -> Block:
    """Return a row of links within the site, from the text of each to its address."""
    items = (
        f'<li><a href="{quote(address, "/#")}">{escape(text)}</a></li>\n'
        for text, address in addresses.items()
    )
    return Block(f'<ul class="links">{"".join(items)}</ul>')


def _embedded(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _exhibit(
    kind: str, caption: str, name: str, files: dict[str, bytes], above: str = "", below: str = ""
) -> Block:
    numbered = _NUMBERED.match(caption)
    number, words = (numbered[1], caption[numbered.end() :]) if numbered else ("", caption)
    anchor = slug(name or number) or "-".join([kind, *slug(words).split("-")[:6]])[:60]
    offers = " ".join(
        f'<a download="{anchor}.{suffix}" href="{_embedded(content, _FORMATS[suffix][1])}">'
        f"{_FORMATS[suffix][0]}</a>"
        for suffix, content in files.items()
    )
    return Block(
        f'<figure id="{anchor}" data-kind="{kind}">{above}<figcaption>'
        + f"<strong>{number}.</strong> " * bool(number)
        + f"<span>{_text(words)}</span>\n"
        + f'<div class="downloads">Download: {offers}</div>' * bool(files)
        + f"</figcaption>\n{below}</figure>\n"
    )


def left_out(number: str, why: str) -> Block:
    """Stand in for one of the article's exhibits, such as "Figure 9", so that links still lead."""
    return _exhibit("absent", f"{number}. Left out. {why}", "", {})


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:z.3f}" if value == value else ""
    return f"{value:,}" if isinstance(value, Integral) and type(value) is not bool else str(value)


def _html_cell(text: str, bold: bool, wraps: bool) -> str:
    first, *more = escape(text).split("\n")
    lines = [
        f"<mark>{first}</mark>" if bold else first,
        *(f"<small>{line}</small>" for line in more),
    ]
    return ('<td class="words">' if wraps else "<td>") + " <br>".join(lines) + "</td>\n"


def table(
    frame: pd.DataFrame,
    caption: str,
    name: str = "",
    data: pd.DataFrame | None = None,
    marked: pd.DataFrame | None = None,
    above: str = "",
) -> Block:
    """Return a captioned table, with its CSV and LaTeX.

    A cell's lines after the first are set small, and an index of two levels groups the rows.
    `name` sets the anchor. `data` is the CSV, for cells that are not plain values. `marked` is
    true at the cells to stress, and `above` is HTML to put over the table.
    """
    names = [str(frame.index.names[-1] or ""), *map(str, frame.columns)]
    texts = [[_shown(value) for value in row] for row in frame.itertuples(False, None)]
    bold = (frame.map(lambda _: False) if marked is None else marked).to_numpy()
    wraps = [
        any(re.search("[a-z]{2}.* .* .* ", row[place].partition("\n")[0]) for row in texts)
        for place in range(frame.shape[1])
    ]
    places = frame.index if frame.index.nlevels == 2 else [("", row) for row in frame.index]
    body, groups = [], []
    for group, rows in groupby(zip(places, texts, bold, strict=True), lambda row: row[0][0]):
        span = f'<th scope="rowgroup" colspan="{len(names)}"><span>{escape(str(group))}</span></th>'
        body.append("<tbody>" + f"<tr>{span}</tr>\n" * bool(group))
        groups.append([[downloads.latex_cell(str(group), bold=True)]] if group else [])
        for (_, row), *cells in rows:
            body += [f'<tr><th scope="row">{escape(str(row))}</th>\n']
            body += [*map(_html_cell, *cells, wraps, strict=True), "</tr>"]
            latex = map(downloads.latex_cell, *cells, wraps, strict=True)
            groups[-1].append([downloads.latex_cell(str(row)), *latex])
        body.append("</tbody>")
    head = "".join(
        '<th scope="col"' + ' class="words"' * wordy + f">{escape(text)}</th>\n"
        for text, wordy in zip(names, [False, *wraps], strict=True)
    )
    if data is None:
        data = frame.reset_index(
            names=[str(n or "") for n in frame.index.names], allow_duplicates=True
        )
    columns = "l" + "".join("p{5cm}" if wordy else "r" for wordy in wraps)
    files = {
        "csv": downloads.csv(data),
        "tex": downloads.latex(caption, columns, [*map(downloads.latex_cell, names)], groups),
    }
    shapes = {"dense": len(names) > 8, "tall": len(frame) > 24 or above, "wordy": any(wraps)}
    box = " ".join(["scrolls", *filter(shapes.get, shapes)])
    html = (
        f'{above}<div class="{box}" tabindex="0"><table>'
        f"<thead><tr>{head}</tr></thead>{''.join(body)}</table></div>"
    )
    return _exhibit("table", caption, name, files, below=html)


def figure(drawing: Figure, caption: str, alt: str, name: str = "") -> Block:
    """Return a captioned figure with its PDF, and a description for those who cannot see it."""
    svg, pdf = downloads.svg_and_pdf(drawing)
    image = (
        f'<div class="picture"><img src="{_embedded(svg, "image/svg+xml")}" alt="{escape(alt)}" '
        f'width="{drawing.get_figwidth() * 96:.0f}" height="{drawing.get_figheight() * 96:.0f}" '
        'tabindex="0" style="max-width: 100%; height: auto"></div>'
    )
    return _exhibit("figure", caption, name, {"pdf": pdf}, above=image)
