"""A table as CSV and LaTeX, and a figure as SVG and PDF."""

import io
import re
import warnings
from pathlib import Path

import pandas as pd
lazy from matplotlib import rc_context
lazy from matplotlib.figure import Figure
lazy from matplotlib.font_manager import findfont, fontManager, get_font
lazy from matplotlib.text import Text
lazy from unidecode import unidecode

from frequentiment.files.export import frame_to_csv
from frequentiment.report.names import unused

_LATEX = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": "$<$", ">": "$>$", "|": "$|$", "±": r"$\pm$", "−": "$-$", "★": r"$\star$"}
    | {"α": r"$\alpha$", "≥": r"$\ge$", "≤": r"$\le$"}
    | {"[": "{[}", "*": "{*}"}  # at the start of a row they would be read as options
)
_PAGE_ROWS = 50


def _plain(column: pd.Series) -> pd.Series:
    """Turn a column of numbers that were formatted for reading back into numbers."""
    if column.dtype.kind != "O":
        return column
    texts = column.astype("str").replace("", None)
    if texts.dropna().str.fullmatch(r"[+-]?(0|[1-9]\d{0,2}(,?\d{3}){0,3})(\.\d+)?").all():
        return pd.to_numeric(texts.str.replace(",", ""), dtype_backend="numpy_nullable")
    return texts


def csv(frame: pd.DataFrame) -> bytes:
    """Return a table's columns as CSV that a spreadsheet opens, and never runs."""
    columns: dict[str, pd.Series] = {}
    for name, column in frame.reset_index(drop=True).items():
        columns[unused(str(name), columns, "{} {}")] = _plain(column)
    return frame_to_csv(pd.DataFrame(columns)).encode("utf-8-sig")


def latex_cell(text: str, bold: bool = False, wraps: bool = False) -> str:
    first, *more = re.sub(r"(?<!\S)-(?=\d)", "−", text).translate(_LATEX).split("\n")
    lines = [rf"\textbf{{{first}}}" if bold else first, *more]
    if wraps or not more:
        return " ".join(lines)
    return r"\begin{tabular}[t]{@{}r@{}}" + r" \\ ".join(lines) + r"\end{tabular}"


def latex(caption: str, columns: str, head: list[str], groups: list[list[list[str]]]) -> bytes:
    """Return groups of rows, whose cells are LaTeX already, as a file to `\\input`."""
    long = sum(map(len, groups)) > _PAGE_ROWS
    kind = "longtable" if long else "tabular"
    lines = [
        f"% {' '.join(caption.split())}",
        rf"% Needs \usepackage{{booktabs{',longtable' * long}}}",
    ]
    lines += [rf"\begin{{{kind}}}{{{columns}}}", r"\toprule", " & ".join(head) + r" \\"]
    for rows in groups:
        lines += [r"\midrule", *(" & ".join(row) + r" \\" for row in rows)]
    return "\n".join([*lines, r"\bottomrule", rf"\end{{{kind}}}", ""]).encode()


def _embeddable(drawing: Figure) -> None:
    """Give each text installed fonts that have its letters, or else spell it in ASCII."""

    def lacks(path: str, letters: set[str]) -> set[str]:
        return {letter for letter in letters if not get_font(path).get_char_index(ord(letter))}

    for text in drawing.findobj(Text):
        letters = {letter for letter in text.get_text() if not letter.isascii()}
        missing = letters and lacks(findfont(text.get_fontproperties()), letters)
        for font in fontManager.ttflist if missing else ():
            usable = "Last Resort" not in font.name and Path(font.fname).exists()
            if usable and (left := lacks(font.fname, missing)) != missing:
                text.set_fontfamily([*text.get_fontfamily(), font.name])
                missing = left
        if missing:
            spelt = text.get_text().translate({ord(each): unidecode(each) for each in missing})
            text.get_text = spelt.strip  # type: ignore[method-assign]  # an axis resets its labels


def svg_and_pdf(drawing: Figure) -> tuple[bytes, bytes]:
    """Return a figure for the screen, where the browser sets its text, and for print."""
    svg, pdf = io.StringIO(), io.BytesIO()
    settings = {"svg.fonttype": "none", "svg.hashsalt": "same", "pdf.fonttype": 42}
    with rc_context(settings), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing|.* does not support .* natively")
        drawing.savefig(svg, format="svg", metadata={"Date": None})
        drawing.set_layout_engine("none")  # it is laid out now, and that is most of the work
        _embeddable(drawing)
        drawing.savefig(pdf, format="pdf", metadata={"CreationDate": None})
    return re.sub("[\0-\x08\x0b-\x1f\ufffe\uffff]", " ", svg.getvalue()).encode(), pdf.getvalue()
