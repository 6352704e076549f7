"""Figures that have no counterpart in the article."""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure

from frequentiment.report import style
from frequentiment.report.style import BLUE, COLOURS, GREY, ORANGE, PALE, PINK
from frequentiment.report.tables import by_domain, chance, fold_seconds, methods
from frequentiment.study.results import Results
from frequentiment.study.statistics import MARGIN

#: The methods named on the front page's figure, and where each name sits from its point.
_LEFT, _RIGHT = ((-7, 0), "right"), ((7, 0), "left")
_NAMED = {
    "beyond/learned_lexicon_pooled": _LEFT,
    "beyond/learned_lexicon": _RIGHT,
    "beyond/tfidf_logistic_regression": _LEFT,
    "beyond/vader": _LEFT,
    "supervised/logistic_regression": _LEFT,
    "ensemble/adaboost": _RIGHT,
    "lexicon/unigrams": _RIGHT,
    "lexicon/bing_liu": _RIGHT,
}
_FAMILY_NAMES = {
    "lexicon": ("The article's lexicons", "o"),
    "ensemble": ("Its ensembles", "s"),
    "supervised": ("Its supervised learners", "^"),
    "beyond": ("Beyond the article", "D"),
}


def accuracy_against_speed(results: Results, transformer: pd.DataFrame) -> Figure:
    """One point for each method of a run that has them all, and one for a transformer's rows."""
    f_measures = by_domain(results["scores"]).mean()
    reviews_per_second = results["domains"].test.sum() / fold_seconds(results).sum()
    figure, axes = style.chart(4.6)
    for family, (name, marker) in _FAMILY_NAMES.items():
        keys = methods(results["scores"], family)
        tints = [to_rgba(COLOURS[family], 1 if key in _NAMED else 0.3) for key in keys]
        x, y = reviews_per_second[keys], f_measures[keys]
        axes.scatter(x, y, s=45, color=tints, marker=marker, linewidth=0)
        axes.scatter([], [], s=45, color=COLOURS[family], marker=marker, label=name)
    for key, (offset, side) in _NAMED.items():
        point = reviews_per_second[key], f_measures[key]
        name = results.label(key)
        axes.annotate(name, point, offset, textcoords="offset points", ha=side, va="center")
    point = transformer.reviews.sum() / transformer.seconds.sum(), transformer.f_measure.mean()
    axes.plot(*point, "*", color="black", markersize=10)
    axes.annotate("Transformer (BERT)", point, (9, 0), textcoords="offset points", va="center")
    axes.axhline(1 / 3, color=GREY, linestyle=":", label="Chance")
    axes.set_xlim(point[0] / 2, reviews_per_second.max() * 9)  # room for the names
    axes.margins(y=0.1)
    style.log_x(axes)
    axes.set(xlabel="Test reviews per processor second, from raw text, learning included")
    axes.set(ylabel="Macro F, mean over domains")
    axes.legend(loc="lower left")
    return figure


def differences(results: Results, rows: pd.DataFrame, baseline: str) -> Figure:
    """The result of `statistics.compare`: differences in F with their 95% intervals."""
    rows = rows.sort_values("difference")
    figure, axes = style.chart(0.26 * len(rows) + 1.1)
    axes.axvspan(-MARGIN, MARGIN, color="#dddddd", label=f"within ±{MARGIN}")
    axes.axvline(0, color=GREY)
    places, colours = np.arange(len(rows)), [*map(style.colour, rows.index)]
    axes.hlines(places, rows.low, rows.high, colors=colours, linewidth=2)
    axes.scatter(rows.difference, places, c=colours, zorder=3)
    style.name_rows(axes, style.method_names(results, rows.index))
    axes.set_xlabel(f"Difference in F from {style.method_names(results, [baseline])[0]}")
    style.legend(figure)
    return figure


def tuned_cuts(results: Results, cuts: pd.DataFrame) -> Figure:
    """Each lexicon's mean F under its default rule, and with both cut points tuned."""
    same_folds = results["scores"].merge(cuts[["domain", "fold", "family", "method"]])
    tuned = by_domain(cuts).mean().sort_values()
    plain, rows = by_domain(same_folds).mean()[tuned.index], np.arange(len(tuned))
    figure, axes = style.chart(0.2 * len(tuned) + 0.9)
    guessing = chance(results)[cuts.domain.unique()].mean()
    axes.axvline(guessing, color=GREY, linestyle=":", label="chance")
    axes.hlines(rows, plain, tuned, color=PALE, zorder=1)
    axes.plot(plain, rows, "o", color=BLUE, label="default rule")
    axes.plot(tuned, rows, "s", color=ORANGE, label="both cut points tuned")
    style.name_rows(axes, style.method_names(results, tuned.index))
    axes.set_xlabel("Macro F")
    style.legend(figure)
    return figure


def _variants(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.pivot_table("f_measure", "domain", "variant", dropna=False)


def size_curve(rows: pd.DataFrame) -> Figure:
    """The learned lexicon's F against the most terms that it may keep."""
    table = _variants(rows).rename(columns=int).T.sort_index()
    figure, axes = style.chart(3.2)
    axes.plot(table.mean(axis=1), "o-", color=PINK, linewidth=2, label="mean", zorder=3)
    if table.shape[1] > 1:
        axes.plot(table, color=PALE, linewidth=1)[0].set_label("each domain")
        style.legend(figure)
    style.log_x(axes)
    axes.set_xticks(table.index)
    axes.set(xlabel="Most terms kept", ylabel="Macro F")
    return figure


def contributions(scores: pd.DataFrame, rows: pd.DataFrame) -> Figure:
    """The F that the learned lexicon loses without each of its ideas, on the first fold."""
    first = by_domain(scores.query("fold == 1"))
    alone = first["beyond/learned_lexicon"]
    gains = _variants(rows).rsub(alone, axis=0)
    if "beyond/learned_lexicon_pooled" in first:
        gains["a prior from the other domains"] = first["beyond/learned_lexicon_pooled"] - alone
    gains = gains[gains.mean().sort_values().index]
    figure, axes = style.chart(0.35 * gains.shape[1] + 1)
    axes.barh(gains.columns, gains.mean(), color=PINK, height=0.6, label="mean")
    if len(gains) > 1:
        places = np.tile(np.arange(gains.shape[1]), len(gains))
        axes.plot(gains.to_numpy().ravel(), places, ".", color=GREY, label="each domain")
        style.legend(figure)
    axes.axvline(0, color=GREY)
    axes.set_xlabel("Macro F gained")
    return figure


def transfer(rows: pd.DataFrame) -> Figure:
    """The F of a lexicon learned in one domain (row) and tested in another (column)."""
    table = _variants(rows)
    figure = style.canvas(1)
    domains = style.shown(figure, table.index.union(table.columns), 26, lines=1)
    figure.set_figheight(0.36 * len(domains) + 1.4)
    axes = figure.subplots()
    names = list(domains.values())
    sns.heatmap(
        table.reindex(index=list(domains), columns=list(domains)),
        annot=True,
        fmt=".2f",
        cmap="cividis",
        xticklabels=False,  # seaborn would measure them, and warn of letters that our font lacks
        yticklabels=False,
        cbar_kws={"label": "Macro F"},
        ax=axes,
    )
    middles = np.arange(len(names)) + 0.5
    axes.set_xticks(middles, names, rotation=30, ha="right", rotation_mode="anchor")
    axes.set_yticks(middles, names)
    axes.set(xlabel="Tested on", ylabel="Learned from")
    return figure
