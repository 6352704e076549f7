"""What all figures share: Okabe and Ito's colour-blind-safe palette, and panels by domain."""

from collections.abc import Iterable
from math import ceil
from textwrap import fill

import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, get_font
from matplotlib.ticker import NullFormatter
from unidecode import unidecode

from frequentiment.report.tables import title

BLUE, ORANGE, GREEN, PINK, RED, GREY = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#D55E00",
    "#595959",
)
FAMILIES = {"lexicon": BLUE, "ensemble": ORANGE, "supervised": GREEN, "beyond": PINK}
WIDTH = 8.0  # inches: the book's column, at about the size of its text
MAX_PANELS = 15
FONT = "DejaVu Sans"

sns.set_theme(
    "paper",
    "whitegrid",
    [BLUE, ORANGE, GREEN, PINK, RED],
    font=FONT,
    rc={
        "text.parse_math": False,  # a dollar sign in a domain's name is a dollar sign
        "grid.color": "#e6e6e6",
        "legend.frameon": False,
    },
)


def colour(key: str) -> str:
    return FAMILIES[key.partition("/")[0]]


def short(domain: str, width: int = 18) -> str:
    """Return a domain's name, wrapped or cut to fit a panel."""
    name = title(domain)
    if not all(map(get_font(findfont(FONT)).get_char_index, map(ord, name))):
        name = unidecode(name)  # rather than boxes, where the font lacks an alphabet
    return fill(name, width, max_lines=2, placeholder="…")


def canvas(height: float) -> Figure:
    return Figure(figsize=(WIDTH, height), layout="constrained")


def shown(figure: Figure, domains: Iterable[str]) -> list[str]:
    """Return the domains that fit in a figure, and say on it if there are more."""
    names = list(dict.fromkeys(domains))
    if len(names) > MAX_PANELS:
        figure.suptitle(f"The first {MAX_PANELS} of {len(names)} domains")
    return names[:MAX_PANELS]


def panels(
    domains: Iterable[str], height: float, share: bool = True
) -> tuple[Figure, dict[str, Axes]]:
    """Return a figure with one titled panel, of this height, for each domain."""
    figure = canvas(height)
    names = shown(figure, domains)
    rows = ceil(len(names) / 5)
    figure.set_figheight(height * rows + 0.6)
    grid = figure.subplots(rows, ceil(len(names) / rows), sharex=share, sharey=share, squeeze=False)
    for spare in grid.flat[len(names) :]:
        spare.remove()
    for name, axes in zip(names, grid.flat, strict=False):
        axes.set_title(short(name))
        axes.tick_params(labelbottom=True)
    return figure, dict(zip(names, grid.flat, strict=False))


def log_x(axes: Axes) -> None:
    """Make the horizontal axis logarithmic, with plain numbers."""
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter("{x:,g}")
    axes.xaxis.set_minor_formatter(NullFormatter())
    low, high = axes.get_xlim()
    if high < 10 * low:  # too narrow to hold two powers of ten
        axes.set_xlim(low / 3.2, high * 3.2)
