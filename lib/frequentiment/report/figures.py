"""The article's figures. Each is drawn from tidy tables, so any run can use it."""

from typing import Any

import numpy as np
import pandas as pd
import scikit_posthocs
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from frequentiment.article.frequentiment import NGRAMS
from frequentiment.article.orientation import THRESHOLDS
from frequentiment.report import style
from frequentiment.report.names import short
from frequentiment.report.style import BLUE, GREEN, GREY, ORANGE, PALE, RED
from frequentiment.report.tables import by_domain, chance, comparable, family, lexicon_rows
from frequentiment.study.results import Results
from frequentiment.study.statistics import RankTest

_ARTICLE: dict[str, Any] = {"marker": "D", "ms": 4, "color": "black", "mfc": "none", "ls": ""}
_CLOUD_WIDTH, _SMALLEST, _LARGEST = 162, 6, 15  # in points
_DARK_RED = "#B23C00"  # the palette's red is too pale for small words


def ensemble_diagram(inputs: list[str]) -> Figure:
    """Figure 1: a review goes to each lexicon, and their verdicts to one classifier."""
    figure, axes = style.chart(0.3 * len(inputs) + 0.6)
    axes.set(xlim=(0, 10), ylim=(len(inputs), -1.5))
    axes.set_axis_off()
    middle = (len(inputs) - 1) / 2

    def box(x: float, y: float, text: str, edge: str) -> None:
        frame = {"boxstyle": "round,pad=0.35", "facecolor": "white", "edgecolor": edge}
        axes.text(x, y, text, ha="center", va="center", bbox=frame)

    for row, name in enumerate(short(inputs, 28, lines=1)):
        axes.plot([0.6, 2.3, 4.9, 7], [middle, row, row, middle], color=PALE, linewidth=0.8)
        box(3.6, row, name, BLUE)
    axes.annotate("", (8.75, middle), (7, middle), arrowprops={"arrowstyle": "->", "color": GREY})
    box(0.6, middle, "Review", GREY)
    box(7, middle, "Fusion\nclassifier", ORANGE)
    box(9.3, middle, "negative\nneutral\npositive", GREY)
    axes.text(3.6, -1.2, "Each lexicon says −1, 0 or 1", ha="center", color=GREY)
    return figure


def f_by_domain(results: Results, keys: list[str]) -> Figure:
    """Figures 2, 3, 4 and 7: some methods' mean F in each domain, beside the article's."""
    ours = by_domain(results["scores"])[keys].dropna(how="all")
    ours = ours[ours.mean().sort_values().index]
    theirs = by_domain(comparable(results, "scores")).reindex_like(ours)
    figure, axes_of = style.panels(ours.index, 0.17 * len(keys) + 0.6)
    rows, colours = np.arange(len(keys)), pd.Series([*map(style.colour, ours)])
    for domain, axes in axes_of.items():
        axes.axvline(chance(results)[domain], color=GREY, linestyle=":", label="chance")
        for tint, places in colours.groupby(colours).indices.items():
            name, mark = ("your methods", "s") if tint == RED else ("this run", "o")
            axes.plot(ours.loc[domain].iloc[places], places, mark, color=tint, ms=5.5, label=name)
        if theirs.loc[domain].notna().any():
            axes.plot(theirs.loc[domain], rows, label="article", **_ARTICLE)
        style.name_rows(axes, style.method_names(results, ours))
        axes.margins(x=0.1)
        axes.locator_params("x", nbins=3)
    figure.supxlabel("Macro F", size="medium")
    style.legend(figure)
    return figure


def threshold_curves(results: Results, curves: pd.DataFrame) -> Figure:
    """Figure 5: training F against the threshold, as a mean over folds."""
    figure, axes_of = style.panels(curves.domain, 2.6 if curves.domain.nunique() == 1 else 1.9)
    theirs = comparable(results, "frequentiment")
    for domain, axes in axes_of.items():
        means = curves[curves.domain == domain].pivot_table("f_measure", "threshold", "method")
        for name, line, tint in zip(NGRAMS, ("-", "--", ":"), (BLUE, ORANGE, GREEN), strict=True):
            if name in means:
                axes.plot(means[name].dropna(), line, color=tint, linewidth=1.6, label=name)
        if len(best := theirs[(theirs.domain == domain) & theirs.method.isin(means.columns)]):
            name = "article's best, on test reviews"
            axes.plot(best.threshold, best.f_measure, label=name, **_ARTICLE)
    figure.supxlabel("Threshold t", size="medium")
    figure.supylabel("Training macro F", size="medium")
    style.legend(figure)
    return figure


def _sized(terms: pd.DataFrame, most: int) -> pd.DataFrame:
    """Return each lexicon's strongest terms of both signs, with a size and a width in points."""
    ranked, where = terms.sort_values("frequentiment", ascending=False), ["domain", "method"]
    positive, negative = ranked.query("frequentiment > 0"), ranked.query("frequentiment < 0")
    chosen = pd.concat([positive.groupby(where).head(most), negative.groupby(where).tail(most)])
    words = chosen.term.str.replace("^(.{29}).+", r"\1…", regex=True)
    strength = chosen.frequentiment.abs()
    size = _SMALLEST + (_LARGEST - _SMALLEST) * strength / strength.max()
    measure, font = text_to_path.get_text_width_height_descent, FontProperties(size=1)
    width = size * [measure(word, font, False)[0] for word in words]
    scale = min(1, _CLOUD_WIDTH / width.max())  # all shrink alike, if the widest would not fit
    return chosen.assign(term=words, points=size * scale, width=width * scale + 8)


def _cloud(axes: Axes, terms: pd.DataFrame) -> float:
    """Set sized terms in centred lines, and return their height."""
    lines: list[list[Any]] = []
    for term in terms.itertuples():
        if not lines or sum(each.width for each in [*lines[-1], term]) > _CLOUD_WIDTH + 8:
            lines.append([])
        lines[-1].append(term)
    y = 0.0
    for line in lines:
        x, y = -sum(term.width for term in line) / 2, y + 1.45 * max(term.points for term in line)
        for term in line:
            tint = BLUE if term.frequentiment > 0 else _DARK_RED
            chip = {"boxstyle": "round,pad=0.1", "color": tint, "alpha": 0.08, "linewidth": 0}
            look = {"size": term.points, "color": tint, "ha": "center", "bbox": chip}
            axes.text(x + term.width / 2, y, term.term, look, in_layout=False)
            x += term.width
    if not lines:
        axes.text(0, 16, "no terms", ha="center", color=GREY)
    return y + 8


def word_clouds(terms: pd.DataFrame) -> Figure:
    """Figure 6: the most positive (blue) and negative (red) terms, all on one scale of size."""
    figure = style.canvas(1)
    domains = style.shown(figure, terms.domain, 12)
    ngrams = [name for name in NGRAMS if name in set(terms.method)]
    chosen = _sized(terms[terms.domain.isin(domains)], 12 if len(domains) == 1 else 5)
    grid, heights = figure.subplots(len(domains), len(ngrams), squeeze=False), []
    reach = (_CLOUD_WIDTH / 2 + 6) * len(NGRAMS) / len(ngrams)
    for row, (domain, label) in zip(grid, domains.items(), strict=True):
        clouds = [chosen[(chosen.domain == domain) & (chosen.method == name)] for name in ngrams]
        heights.append(max(70, *map(_cloud, row, clouds, strict=False)))
        row[0].set_ylabel(label)
        for axes in row:
            axes.set(xticks=[], yticks=[], xlim=(-reach, reach), ylim=(heights[-1], 0))
    for axes, name in zip(grid[0], ngrams, strict=True):
        axes.set_title(name.capitalize())
    grid[0, 0].get_gridspec().set_height_ratios(heights)
    figure.set_figheight(sum(heights) / 72 + 0.12 * len(heights) + 0.3)
    return figure


def orientation_histograms(results: Results, method: str) -> Figure:
    """Figure 8: test reviews by their "so_pmi" or "so_lsa" score, against the neutral band."""
    rows = lexicon_rows(results, "orientations", [method])
    figure, axes_of = style.panels(rows.domain, 1.5, share=False)
    threshold = THRESHOLDS[method.removeprefix("so_")]
    for domain, axes in axes_of.items():
        bins = rows[rows.domain == domain]
        axes.stairs(bins.reviews, [*bins.low, bins.high.iloc[-1]], fill=True, color=BLUE)
        axes.axvspan(
            -threshold, threshold, color=ORANGE, alpha=0.5, zorder=0.9, label="called neutral"
        )
        axes.locator_params(nbins=3)
    figure.supxlabel(f"{results.label(f'lexicon/{method}')} of a review", size="medium")
    figure.supylabel("Reviews", size="medium")
    style.legend(figure)
    return figure


def critical_difference_diagram(results: Results, test: RankTest) -> Figure:
    """Figure 9: mean ranks, with a bar over each group that Nemenyi's test cannot tell apart."""
    figure, axes = style.chart(0.17 * len(test.ranks) + 1.2)
    axes.grid(False)
    names = dict(zip(test.ranks.index, style.method_names(results, test.ranks.index), strict=True))
    scikit_posthocs.critical_difference_diagram(
        test.ranks.rename(names),
        test.nemenyi.rename(index=names, columns=names),
        ax=axes,
        alpha=test.alpha,
        label_fmt_left="{label} ({rank:.1f})",
        label_fmt_right="({rank:.1f}) {label}",
        color_palette={name: style.colour(key) for key, name in names.items()},
        label_props={"size": 8},
        elbow_props={"linewidth": 1},
        crossbar_props={"color": "black", "linewidth": 1.5},
    )
    for text in axes.texts:
        text.set_color("black")
    axes.set_title(f"Mean rank (1 is best); critical difference {test.critical_difference:.2f}")
    return figure


_COSTED = [
    *(f"lexicon/{name}" for name in ("bing_liu", *NGRAMS, "so_pmi", "so_lsa")),
    *(f"ensemble/{name}" for name in ("adaboost", "random_forest")),
]


def _costs(results: Results, value: str) -> pd.DataFrame:
    """Return the costs of the methods that the article times and the user's, or else of all."""
    table = by_domain(results["costs"], value)
    keys = [key for key in _COSTED if key in table]
    keys += [key for kind in ("supervised", "own") for key in table if family(key) == kind]
    return table[keys] if keys else table


def _spread(axes: Axes, table: pd.DataFrame, names: list[str], colours: list[str]) -> None:
    for row, (column, tint) in enumerate(zip(table, colours, strict=True)):
        axes.plot(table[column], [row] * len(table), "o", color=tint, alpha=0.6)
    if len(table) > 1:
        axes.plot(table.mean(), range(len(names)), "|", color="black", ms=12, label="mean")
    style.name_rows(axes, names, downwards=True)
    style.log_x(axes)


def times(results: Results) -> Figure:
    """Figure 10: processor time per fold, one dot per domain, with tokenising apart."""
    table = _costs(results, "seconds")
    names, colours = style.method_names(results, table), [*map(style.colour, table)]
    table["tokenising"] = results["domains"].set_index("domain").tokenising_seconds
    if (table.tokenising > 0).any():
        names, colours = [*names, "Tokenising, shared"], [*colours, GREY]
    figure, axes = style.chart(0.22 * len(names) + 1)
    _spread(axes, table.iloc[:, : len(names)], names, colours)
    axes.set_xlabel("Processor seconds to learn and test one fold")
    style.legend(figure)
    return figure


def memory_and_features(results: Results, words: pd.Series) -> Figure:
    """Figure 11: (a) peak memory, one dot per domain, and (b) `words` by domain, if any."""
    table = _costs(results, "megabytes")
    figure = style.canvas(1)
    domains = style.shown(figure, words.index)
    figure.set_figheight(max(0.22 * table.shape[1], 0.3 * len(domains)) + 1.2)
    left, *others = figure.subplots(1, 2 if domains else 1, squeeze=False).flat
    _spread(left, table, style.method_names(results, table), [*map(style.colour, table)])
    left.set(title="(a) Peak memory", xlabel="Megabytes")
    for right in others:
        words, rows = words[list(domains)], np.arange(len(domains))
        right.hlines(rows, 0, words, color=PALE)
        right.plot(words, rows, "o", color=GREEN)
        theirs = comparable(results, "domains").set_index("domain").features.reindex(words.index)
        if theirs.notna().any():
            right.plot(theirs, rows, label="article", **_ARTICLE)
        style.name_rows(right, [*domains.values()], downwards=True)
        right.locator_params("x", nbins=3)
        right.xaxis.set_major_formatter("{x:,.0f}")
        right.set(title="(b) Features", xlabel="Distinct training words")
        right.set_xlim(0, 1.05 * right.get_xlim()[1])
    style.legend(figure)
    return figure
