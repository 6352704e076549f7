"""The rules by which a run answers one statement of the article. Methods are "family/name"."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Literal, NamedTuple

import pandas as pd

from frequentiment.report import tables
from frequentiment.report.names import title
from frequentiment.report.tables import by_domain
from frequentiment.study.results import Results
from frequentiment.study.statistics import ALPHA, MIN_DOMAINS, compare, critical_difference

NEAR_CHANCE = 0.05  #: a lexicon no further than this above chance is of no use


class Answer(NamedTuple):
    word: Literal["yes", "no", "unclear", "not tested"]
    evidence: str


def answer(true: bool, evidence: str) -> Answer:
    return Answer("yes" if true else "no", evidence)


def _rule(rule: Callable[..., Answer]) -> Callable[..., Answer]:
    """Give a rule only those of its methods that ran, and say in its answer which did not."""

    @wraps(rule)
    def apply(results: Results, *methods: str | list[str], **options: object) -> Answer:
        ran = set(tables.keyed(results["scores"]).key)
        groups = [[each] if isinstance(each, str) else each for each in methods]
        present = [[key for key in group if key in ran] for group in groups]
        lacking = [key for group in groups for key in group if key not in ran]
        lacks = f"This run lacks {', '.join(map(results.label, lacking))}." if lacking else ""
        if not all(present):
            return Answer("not tested", lacks)
        given = (m if isinstance(m, str) else p for m, p in zip(methods, present, strict=True))
        word, evidence = rule(results, *given, **options)
        return Answer(word, f"{evidence} {lacks}".strip())

    return apply


def with_scores(results: Results, scores: pd.DataFrame) -> Results:
    """Return a run with other scores, such as the article's, and so without its predictions."""
    others = {name: table for name, table in results.tables.items() if name != "predictions"}
    return replace(results, tables=others | {"scores": scores})


def _leads(results: Results, key: str, rivals: list[str]) -> pd.DataFrame | None:
    """Return a method's lead over each rival, with its interval, if the run can give one."""
    means = by_domain(results["scores"])
    if len(means) >= MIN_DOMAINS:
        rows = [compare(means, [key], rival).loc[key] for rival in rivals]
    elif "predictions" in results.tables:
        rows = [results.compare(key, rival) for rival in rivals]
    else:
        return None
    return pd.DataFrame(
        [(row.difference, row.low, row.high) for row in rows], rivals, ["lead", "low", "high"]
    )


def _wins(means: pd.DataFrame, key: str, rival: str) -> str:
    return f"ahead in {(means[key] > means[rival]).sum()} of {len(means)} domains"


@_rule
def leads(
    results: Results, key: str, rivals: list[str], by: float = 0.0, some: bool = False
) -> Answer:
    """Is a method's lead in F above `by`, over every rival or over `some` rival?

    The 95% interval decides. The evidence is that of the rival on which the answer turns.
    """
    if (rows := _leads(results, key, rivals)) is None:
        return Answer("not tested", f"It needs {MIN_DOMAINS} domains or more.")
    low, high = (rows[end].idxmax() if some else rows[end].idxmin() for end in ("low", "high"))
    rival = high if rows.high[high] < by or (some and rows.low[low] <= by) else low
    row, means = rows.loc[rival], by_domain(results["scores"])
    place = "lies above" if row.low > by else "lies below" if row.high < by else "includes"
    evidence = (
        f"Lead over {results.label(rival)}: {row.lead:+.3f}; {_wins(means, key, rival)}. "
        f"The interval, {row.low:+.3f} to {row.high:+.3f}, {place} {by:g}."
    )
    return Answer("unclear", evidence) if place == "includes" else answer(row.low > by, evidence)


def not_behind(results: Results, key: str, rivals: list[str]) -> Answer:
    """Is no rival significantly ahead? An interval that includes 0 counts as yes."""
    word, evidence = leads(results, key, rivals)
    return Answer("yes" if word == "unclear" else word, evidence)


@_rule
def highest(results: Results, key: str, rivals: list[str]) -> Answer:
    """Has a method a higher mean F than every rival, by however little?"""
    means = by_domain(results["scores"])
    best = means[rivals].mean().idxmax()
    return answer(
        means[key].mean() > means[best].mean(),
        f"It scores {means[key].mean():.3f}. {results.label(best)} scores "
        f"{means[best].mean():.3f}, and is {_wins(means, best, key)}.",
    )


@_rule
def nemenyi(results: Results, key: str, rivals: list[str], ahead: bool) -> Answer:
    """By Nemenyi's test, is some rival significantly ahead (`ahead`), or is none (not `ahead`)?"""
    means = by_domain(results["scores"])[tables.table_3_methods(results["scores"])]
    domains, methods = means.shape
    if domains < MIN_DOMAINS or (needed := critical_difference(methods, domains)) >= methods - 1:
        return Answer("not tested", "With so few domains, no gap could be significant.")
    ranks = means.rank(axis=1, ascending=False).mean()
    best = ranks[rivals].idxmin()
    return answer(
        (ranks[key] - ranks[best] > needed) == ahead,
        f"{results.label(key)} ranks {ranks[key]:.1f}, and {results.label(best)} "
        f"{ranks[best]:.1f}. At α = {ALPHA} the test needs a gap of {needed:.1f}.",
    )


def _chance(results: Results) -> pd.Series:
    """Return what guessing scores in each domain: one over its number of classes."""
    neutral = results["domains"].set_index("domain").stars_3[results.domains] > 0
    return 1 / (2 + neutral)


@_rule
def near_chance(results: Results, keys: list[str]) -> Answer:
    """Is the mean F of every one of some lexicons at most `NEAR_CHANCE` above chance?"""
    means, chance = by_domain(results["scores"])[keys].mean(), _chance(results).mean()
    scores = "; ".join(f"{results.label(key)} {f:.3f}" for key, f in means.items())
    limit = chance + NEAR_CHANCE
    return answer(means.max() <= limit, f"{scores}. The limit is {limit:.3f}.")


@_rule
def always_above_chance(results: Results, key: str) -> Answer:
    """Is a lexicon's F above chance in every domain?"""
    f = by_domain(results["scores"])[key]
    above = f.gt(_chance(results)).sum()
    return answer(
        above == len(f),
        f"It is above chance in {above} of {len(f)} domains, with a mean of {f.mean():.3f}.",
    )


@_rule
def cheaper(
    results: Results,
    key: str,
    rivals: list[str],
    times: float = 1,
    cost: Literal["seconds", "seconds once tokenised", "MB", "terms"] = "seconds",
    at_best: bool = False,
) -> Answer:
    """Does every rival cost more than `times` as much? `at_best`: does any, in any domain?"""
    column = {"MB": "megabytes", "terms": "features"}.get(cost, "seconds")
    costs = by_domain(results["costs"], column)
    costs = (tables.fold_seconds(results) if cost == "seconds" else costs)[[key, *rivals]]
    if not at_best:
        costs = costs.mean().to_frame().T
    ratios = costs[rivals].div(costs[key], axis=0).stack()
    where, rival = ratios.idxmax() if at_best else ratios.idxmin()
    digits = 0 if cost == "terms" else 1 if cost == "MB" else 3
    return answer(
        ratios[where, rival] > times,
        (f"On {title(where)}: " if at_best else "")
        + f"{costs[key][where]:,.{digits}f} {cost}, against {costs[rival][where]:,.{digits}f} for "
        f"{results.label(rival)}. The ratio is {ratios[where, rival]:.2f}.",
    )
