"""The article's figures. Each is drawn from tidy tables, so any run can use it."""

from typing import Any

import numpy as np
import pandas as pd
import scikit_posthocs
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from wordcloud import WordCloud

from frequentiment.article.orientation import THRESHOLDS
from frequentiment.report.style import (
    BLUE,
    FONT,
    GREEN,
    GREY,
    ORANGE,
    RED,
    canvas,
    colour,
    log_x,
    panels,
    short,
    shown,
)
from frequentiment.report.tables import article, by_domain, label
from frequentiment.study.methods import NGRAMS
from frequentiment.study.statistics import RankTest

_ARTICLE: dict[str, Any] = {
    "marker": "D",
    "markersize": 4,
    "color": "black",
    "fillstyle": "none",
    "linestyle": "",
}


def _legend(figure: Figure) -> None:
    entries = {
        name: handle
        for axes in figure.axes
        for handle, name in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    figure.legend(entries.values(), entries, loc="outside upper right", ncols=len(entries))


def ensemble_diagram(inputs: list[str]) -> Figure:
    """Figure 1: a review goes to each lexicon, and their verdicts to one classifier."""
    figure = canvas(0.3 * len(inputs) + 0.6)
    axes = figure.subplots()
    axes.set(xlim=(0, 10), ylim=(len(inputs), -1.5))
    axes.set_axis_off()
    middle = (len(inputs) - 1) / 2

    def box(x: float, y: float, text: str, edge: str) -> None:
        frame = {"boxstyle": "round,pad=0.35", "facecolor": "white", "edgecolor": edge}
        axes.text(x, y, text, ha="center", va="center", bbox=frame)

    for row, name in enumerate(inputs):
        axes.plot([0.6, 2.3, 4.9, 7], [middle, row, row, middle], color="#b5b5b5", linewidth=0.8)
        box(3.6, row, name, BLUE)
    axes.annotate("", (8.75, middle), (7, middle), arrowprops={"arrowstyle": "->", "color": GREY})
    box(0.6, middle, "Review", GREY)
    box(7, middle, "Fusion\nclassifier", ORANGE)
    box(9.3, middle, "negative\nneutral\npositive", GREY)
    axes.text(3.6, -1.2, "Each lexicon says −1, 0 or 1", ha="center", color=GREY)
    return figure


def f_by_domain(scores: pd.DataFrame, keys: list[str]) -> Figure:
    """Figures 2, 3, 4 and 7: some methods' mean F in each domain, beside the article's."""
    ours = by_domain(scores)[keys]
    ours = ours[ours.mean().sort_values().index]
    theirs = by_domain(article("scores")).reindex_like(ours)
    figure, axes_of = panels(ours.index, 0.17 * len(keys) + 0.6)
    rows = np.arange(len(keys))
    for domain, axes in axes_of.items():
        axes.axvline(1 / 3, color=GREY, linestyle=":", label="chance")
        colours = [colour(key) for key in ours]
        axes.scatter(ours.loc[domain], rows, c=colours, s=26, label="this run", zorder=2)
        if theirs.loc[domain].notna().any():
            axes.plot(theirs.loc[domain], rows, label="article", **_ARTICLE)
        axes.set_yticks(rows, [label(key) for key in ours])
        axes.set_ylim(-0.7, len(keys) - 0.3)
        axes.margins(x=0.1)
        axes.locator_params("x", nbins=3)
    figure.supxlabel("Macro F", size="medium")
    _legend(figure)
    return figure


def threshold_curves(curves: pd.DataFrame) -> Figure:
    """Figure 5: training F against the threshold, as a mean over folds."""
    figure, axes_of = panels(curves.domain, 2.6 if curves.domain.nunique() == 1 else 1.9)
    theirs = article("frequentiment")
    for domain, axes in axes_of.items():
        means = curves[curves.domain == domain].pivot_table("f_measure", "threshold", "method")
        for name, line, tint in zip(NGRAMS, ("-", "--", ":"), (BLUE, ORANGE, GREEN), strict=True):
            axes.plot(means[name], line, color=tint, linewidth=1.6, label=name)
        if len(best := theirs[theirs.domain == domain]):
            axes.plot(
                best.threshold, best.f_measure, label="article's best, on test reviews", **_ARTICLE
            )
    figure.supxlabel("Threshold t", size="medium")
    figure.supylabel("Macro F on training reviews", size="medium")
    _legend(figure)
    return figure


def _cloud(axes: Axes, lexicon: pd.Series, words: int, height: int) -> None:
    axes.set(xticks=[], yticks=[])
    lexicon = pd.concat(
        [lexicon[lexicon < 0].nsmallest(words), lexicon[lexicon > 0].nlargest(words)]
    )
    if lexicon.empty:
        axes.text(0.5, 0.5, "no terms", ha="center", color=GREY)
        return
    cloud = WordCloud(
        font_manager.findfont(FONT),
        width=260,
        height=height,
        scale=2,
        background_color="white",
        prefer_horizontal=1,
        margin=7,
        relative_scaling=1,
        max_font_size=21,
        min_font_size=8,
        random_state=0,
        color_func=lambda term, **_: BLUE if lexicon[term] > 0 else RED,
    )
    axes.imshow(cloud.generate_from_frequencies(lexicon.abs().to_dict()).to_array())


def word_clouds(terms: pd.DataFrame, domains: list[str]) -> Figure:
    """Figure 6: the most positive (blue) and negative (red) terms, sized by frequentiment."""
    figure = canvas(1)
    domains = shown(figure, domains)
    words, height = (12, 260) if len(domains) == 1 else (5, 120)
    figure.set_figheight(len(domains) * (height / 100 + 0.05) + 0.3)
    grid = figure.subplots(len(domains), len(NGRAMS), squeeze=False)
    for row, domain in zip(grid, domains, strict=True):
        row[0].set_ylabel(short(domain, 14))
        for axes, top, name in zip(row, grid[0], NGRAMS, strict=True):
            top.set_title(name.capitalize())
            lexicon = terms[(terms.domain == domain) & (terms.method == name)]
            _cloud(axes, lexicon.set_index("term").frequentiment, words, height)
    return figure


def orientation_histograms(orientations: pd.DataFrame, method: str) -> Figure:
    """Figure 8: test reviews by their "so_pmi" or "so_lsa" score, against the neutral band."""
    figure, axes_of = panels(orientations.domain, 1.5, share=False)
    threshold = THRESHOLDS[method.removeprefix("so_")]
    for domain, axes in axes_of.items():
        bins = orientations[(orientations.domain == domain) & (orientations.method == method)]
        axes.stairs(bins.reviews, [*bins.low, bins.high.iloc[-1]], fill=True, color=BLUE)
        axes.axvspan(
            -threshold, threshold, color=ORANGE, alpha=0.5, zorder=0.9, label="called neutral"
        )
        axes.locator_params(nbins=3)
    figure.supxlabel(f"{label(f'lexicon/{method}')} of a review", size="medium")
    figure.supylabel("Reviews", size="medium")
    _legend(figure)
    return figure


def critical_difference_diagram(test: RankTest) -> Figure:
    """Figure 9: mean ranks, with a bar over each group that Nemenyi's test cannot tell apart."""
    figure = canvas(0.17 * len(test.ranks) + 1.2)
    axes = figure.subplots()
    axes.grid(False)
    scikit_posthocs.critical_difference_diagram(
        test.ranks.rename(label),
        test.nemenyi.rename(index=label, columns=label),
        ax=axes,
        alpha=test.alpha,
        label_fmt_left="{label} ({rank:.1f})",
        label_fmt_right="({rank:.1f}) {label}",
        color_palette={label(key): colour(key) for key in test.ranks.index},
        label_props={"size": 8},
        elbow_props={"linewidth": 1},
        crossbar_props={"color": "black", "linewidth": 1.5},
    )
    for text in axes.texts:
        text.set_color("black")
    axes.set_title(f"Mean rank (1 is best); critical difference {test.critical_difference:.2f}")
    return figure


def _spread(axes: Axes, table: pd.DataFrame, names: list[str], colours: list[str]) -> None:
    for row, (column, tint) in enumerate(zip(table, colours, strict=True)):
        axes.plot(table[column], [row] * len(table), "o", color=tint, alpha=0.6, label="_")
    axes.plot(table.mean(), range(len(names)), "|", color="black", markersize=12, label="mean")
    axes.set_yticks(range(len(names)), names)
    axes.invert_yaxis()
    log_x(axes)


_COSTED = [
    *(f"lexicon/{name}" for name in ("bing_liu", *NGRAMS, "so_pmi", "so_lsa")),
    *(f"ensemble/{name}" for name in ("adaboost", "random_forest")),
]


def _costs(costs: pd.DataFrame, value: str) -> pd.DataFrame:
    table = by_domain(costs, value)
    return table[[*_COSTED, *table.filter(like="supervised/")]]


def times(costs: pd.DataFrame, domains: pd.DataFrame) -> Figure:
    """Figure 10: processor time per fold, one dot per domain, with tokenising apart."""
    table = _costs(costs, "seconds")
    names, colours = (
        [*map(label, table), "Tokenising, for all of them"],
        [*map(colour, table), GREY],
    )
    table["tokenising"] = domains.set_index("domain").tokenising_seconds
    figure = canvas(4)
    axes = figure.subplots()
    _spread(axes, table, names, colours)
    axes.set_xlabel("Processor seconds to learn and test one fold")
    _legend(figure)
    return figure


def memory_and_features(costs: pd.DataFrame) -> Figure:
    """Figure 11: (a) peak memory, one dot per domain, and (b) the supervised vocabulary."""
    figure = canvas(4)
    left, right = figure.subplots(1, 2)
    table = _costs(costs, "megabytes")
    _spread(left, table, [*map(label, table)], [*map(colour, table)])
    left.set(title="(a) Peak memory", xlabel="Megabytes")
    words = by_domain(costs, "features")["supervised/logistic_regression"]
    words = words[shown(figure, words.index)]
    rows = np.arange(len(words))
    right.barh(rows, words, height=0.6, color=GREEN, tick_label=[*map(short, words.index)])
    theirs = article("domains").set_index("domain").features.reindex(words.index)
    if theirs.notna().any():
        right.plot(theirs, rows, label="article", **_ARTICLE)
    right.invert_yaxis()
    right.locator_params("x", nbins=3)
    right.xaxis.set_major_formatter("{x:,.0f}")
    right.set(title="(b) Features", xlabel="Distinct training words")
    _legend(figure)
    return figure
