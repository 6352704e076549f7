"""What all figures share: Okabe and Ito's colour-blind-safe palette, and panels by domain."""

from collections.abc import Iterable
from math import ceil

import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import NullFormatter

from frequentiment.report.names import short, titles
from frequentiment.report.tables import family, labels
from frequentiment.study.results import Results

BLUE, ORANGE, GREEN, PINK, RED = "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00"
GREY, PALE = "#595959", "#b5b5b5"
COLOURS = {"lexicon": BLUE, "ensemble": ORANGE, "supervised": GREEN, "beyond": PINK, "own": RED}
WIDTH = 8.0  # inches: the book's column, at about the size of its text
MAX_PANELS = 15

sns.set_theme(
    "paper",
    "whitegrid",
    [BLUE, ORANGE, GREEN, PINK, RED],
    rc={
        "font.sans-serif": ["DejaVu Sans", "Verdana"],  # a browser has one, and they are as wide
        "text.parse_math": False,  # a dollar sign in a domain's name is a dollar sign
        "grid.color": "#e6e6e6",
        "legend.frameon": False,
    },
)


def colour(key: str) -> str:
    return COLOURS[family(key)]


def method_names(results: Results, keys: Iterable[str]) -> list[str]:
    """Return methods' names, cut to fit an axis."""
    return short(labels(results, keys), 34, lines=1)


def canvas(height: float) -> Figure:
    # The margins leave room for a browser's font to be a little wider than ours.
    return Figure((WIDTH, height), layout=ConstrainedLayoutEngine(rect=(0.01, 0, 0.98, 1)))


def chart(height: float) -> tuple[Figure, Axes]:
    figure = canvas(height)
    return figure, figure.subplots()


def name_rows(axes: Axes, names: list[str], downwards: bool = False) -> None:
    """Label the rows at 0, 1, 2 and so on, with some room around them."""
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(-0.7, len(names) - 0.3)
    axes.yaxis.set_inverted(downwards)


def shown(
    figure: Figure, domains: Iterable[str], width: int = 18, lines: int = 2
) -> dict[str, str]:
    """Return the domains that fit in a figure, with their labels, and say on it if more exist."""
    names = titles(domains)
    if len(names) > MAX_PANELS:
        figure.suptitle(f"The first {MAX_PANELS} of {len(names)} domains", x=0.01, ha="left")
    return dict(zip(list(names)[:MAX_PANELS], short(names.values(), width, lines), strict=False))


def panels(
    domains: Iterable[str], height: float, share: bool = True
) -> tuple[Figure, dict[str, Axes]]:
    """Return a figure with one titled panel, of this height, for each domain."""
    figure, domains = canvas(height), list(dict.fromkeys(domains))
    rows = ceil(min(len(domains), MAX_PANELS) / 5)
    columns = ceil(min(len(domains), MAX_PANELS) / rows)
    names = shown(figure, domains, 70 // columns)
    figure.set_figheight(height * rows + 0.6)
    grid = figure.subplots(rows, columns, sharex=share, sharey=share, squeeze=False)
    for spare in grid.flat[len(names) :]:
        spare.remove()
    for name, axes in zip(names.values(), grid.flat, strict=False):
        axes.set_title(name)
        axes.tick_params(labelbottom=True)
    return figure, dict(zip(names, grid.flat, strict=False))


def legend(figure: Figure) -> None:
    """Put one legend for all panels above them."""
    entries = {
        name: handle
        for axes in figure.axes
        for handle, name in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    if entries:
        figure.legend(entries.values(), entries, loc="outside upper right", ncols=len(entries))


def log_x(axes: Axes) -> None:
    """Make the horizontal axis logarithmic, with plain numbers."""
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter("{x:,g}")
    axes.xaxis.set_minor_formatter(NullFormatter())
    low, high = axes.get_xlim()
    if high < 10 * low:  # too narrow to hold two powers of ten
        axes.set_xlim(low / 3.2, high * 3.2)
