"""Computed prose, tables and figures as HTML that reads the same in Jupyter and in the book.

All text is escaped here, so a review or a domain's name can never act as markup.
"""

import base64
import io
import re
from dataclasses import dataclass
from html import escape

import pandas as pd
from matplotlib.figure import Figure


@dataclass(frozen=True)
class Block:
    """A piece of a page. A notebook displays it; `+` joins two."""

    html: str = ""

    def __add__(self, other: "Block") -> "Block":
        return Block(self.html + other.html)

    def _repr_html_(self) -> str:
        return f'<div class="computed mathjax_ignore tex2jax_ignore">{self.html}</div>'

    def __repr__(self) -> str:
        return "<Block>"


def _text(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text))


def _caption(text: str) -> str:
    return re.sub(r"^((Table|Figure) \d+\w?\.)", r"<strong>\1</strong>", _text(text))


def say(*paragraphs: str) -> Block:
    """Return paragraphs of plain text, in which `backticks` mark code."""
    return Block("".join(f"<p>{_text(paragraph)}</p>" for paragraph in paragraphs if paragraph))


def note(heading: str, *paragraphs: str) -> Block:
    """Return paragraphs set apart under a heading, or nothing if there are none."""
    body = f"<p><strong>{_text(heading)}</strong></p>{say(*paragraphs).html}"
    return Block(f'<div class="aside">{body}</div>' if paragraphs else "")


def _cell(value: object) -> str:
    first, *more = escape(f"{value:z.3f}" if isinstance(value, float) else str(value)).split("\n")
    return first + "".join(f"<br><small>{line}</small>" for line in more)


def _kind(column: pd.Series) -> str:
    """Mark a column of sentences, which wraps and is set to the left."""
    wordy = any(re.search("[a-z]{2}.* .* .* ", str(value).partition("\n")[0]) for value in column)
    return ' class="words"' if wordy else ""


def table(frame: pd.DataFrame, caption: str, searchable: bool = False) -> Block:
    """Return a captioned table. A cell's lines after the first are set small."""
    names = [frame.index.name or "", *frame.columns]
    kinds = [_kind(column) for _, column in frame.items()]
    head = "".join(
        f'<th scope="col"{kind}>{escape(str(name))}</th>'
        for kind, name in zip(["", *kinds], names, strict=True)
    )
    body = "".join(
        f'<tr><th scope="row">{escape(str(name))}</th>'
        + "".join(f"<td{kind}>{_cell(cell)}</td>" for kind, cell in zip(kinds, cells, strict=True))
        + "</tr>"
        for name, *cells in frame.itertuples(name=None)
    )
    search = '<label>Find a term <input type="search" class="filter"></label>' * searchable
    kind = "scrolls" + " tall" * searchable + " dense" * (len(names) > 8)
    return Block(
        f"<figure><figcaption>{_caption(caption)}</figcaption>{search}"
        f'<div class="{kind}" tabindex="0"><table><thead><tr>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table></div></figure>"
    )


def figure(drawing: Figure, caption: str, alt: str) -> Block:
    """Return a captioned figure, with a description for those who cannot see it."""
    image = io.BytesIO()
    drawing.savefig(image, format="png", dpi=150)
    source = "data:image/png;base64," + base64.b64encode(image.getvalue()).decode()
    return Block(
        f'<figure><img src="{source}" alt="{escape(alt)}" style="max-width: 100%">'
        f"<figcaption>{_caption(caption)}</figcaption></figure>"
    )
