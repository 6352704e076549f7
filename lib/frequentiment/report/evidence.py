"""The rules by which a run answers one statement of the article. Methods are "family/name"."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Literal, NamedTuple

import pandas as pd

from frequentiment.report import tables
from frequentiment.report.names import title
from frequentiment.report.tables import by_domain
from frequentiment.study.results import LARGE, Results
from frequentiment.study.statistics import ALPHA, MARGIN, MIN_DOMAINS, critical_difference

NEAR_CHANCE = 0.05  #: a lexicon no further than this above chance is of no use


class Answer(NamedTuple):
    word: Literal["yes", "no", "unclear", "not tested"]
    evidence: str


def answer(true: bool, evidence: str) -> Answer:
    return Answer("yes" if true else "no", evidence)


def _rule(rule: Callable[..., Answer]) -> Callable[..., Answer]:
    """Give a rule only those of its methods that ran in every domain, and name the others."""

    @wraps(rule)
    def apply(results: Results, *methods: str | list[str], **options: object) -> Answer:
        ran = by_domain(results["scores"]).dropna(axis=1).columns
        groups = [[each] if isinstance(each, str) else each for each in methods]
        present = [[key for key in group if key in ran] for group in groups]
        lacking = [
            results.label(key) + " (in some domains)" * (key in results.keys)
            for group in groups
            for key in group
            if key not in ran
        ]
        lacks = f"This run lacks {', '.join(lacking)}." if lacking else ""
        if not all(present):
            return Answer("not tested", lacks)
        given = (m if isinstance(m, str) else p for m, p in zip(methods, present, strict=True))
        word, evidence = rule(results, *given, **options)
        return Answer(word, f"{evidence} {lacks}".strip())

    return apply


def with_scores(results: Results, scores: pd.DataFrame) -> Results:
    """Return a run with other scores, such as the article's, and so without its predictions."""
    others = {name: table for name, table in results.tables.items() if name not in LARGE}
    return replace(results, tables=others | {"scores": scores})


def _wins(means: pd.DataFrame, key: str, rival: str) -> str:
    domains = "domain" if len(means) == 1 else "domains"
    return f"ahead in {(means[key] > means[rival]).sum()} of {len(means)} {domains}"


@_rule
def leads(
    results: Results, key: str, rivals: list[str], by: float = 0.0, some: bool = False
) -> Answer:
    """Is a method's lead in F above `by`, over every rival or over `some` rival?

    The 95% interval decides. The evidence is that of the rival on which the answer turns.
    """
    means = by_domain(results["scores"])
    if len(means) < MIN_DOMAINS and "verdicts" not in results.tables:
        return Answer("not tested", f"It needs {MIN_DOMAINS} domains or more.")
    rows = pd.DataFrame([results.compare(key, rival) for rival in rivals], rivals)
    low, high = (rows[end].idxmax() if some else rows[end].idxmin() for end in ("low", "high"))
    rival = high if rows.high[high] < by or (some and rows.low[low] <= by) else low
    row = rows.loc[rival]
    place = "lies above" if row.low > by else "lies below" if row.high < by else "includes"
    evidence = (
        f"Lead over {results.label(rival)}: {row.difference:+.3f}; {_wins(means, key, rival)}. "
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
def nemenyi(results: Results, key: str, rivals: list[str], beats: bool = False) -> Answer:
    """By Nemenyi's test, is no rival significantly ahead? `beats`: is every rival behind?"""
    means = by_domain(results["scores"])[tables.table_3_methods(results["scores"])].dropna(axis=1)
    domains, methods = means.shape
    if domains < MIN_DOMAINS or (needed := critical_difference(methods, domains)) >= methods - 1:
        return Answer("not tested", "With so few domains, no gap could be significant.")
    ranks = means.rank(axis=1, ascending=False).mean()
    best = ranks[rivals].idxmin()
    return answer(
        ranks[best] - ranks[key] > (needed if beats else -needed),
        f"{results.label(key)} ranks {ranks[key]:.1f}, and {results.label(best)} "
        f"{ranks[best]:.1f}. At α = {ALPHA} the test needs a gap of {needed:.1f}.",
    )


@_rule
def near_chance(results: Results, keys: list[str]) -> Answer:
    """Is the mean F of every one of some lexicons at most `NEAR_CHANCE` above chance?"""
    f = by_domain(results["scores"])[keys]
    means, limit = f.mean(), tables.chance(results)[f.index].mean() + NEAR_CHANCE
    scores = "; ".join(f"{results.label(key)} {mean:.3f}" for key, mean in means.items())
    return answer(means.max() <= limit, f"{scores}. The limit is {limit:.3f}.")


@_rule
def always_above_chance(results: Results, key: str) -> Answer:
    """Is a lexicon's F above chance in every domain?"""
    f = by_domain(results["scores"])[key]
    above = f.gt(tables.chance(results)).sum()
    return answer(
        above == len(f),
        f"Domains in which it is above chance: {above} of {len(f)}. Its mean is {f.mean():.3f}.",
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
        f"{results.label(rival)} ({ratios[where, rival]:.2f} times as many).",
    )


@_rule
def matches_in_less_time(results: Results, key: str, rivals: list[str]) -> Answer:
    """Is a method on a par with some rival that takes longer? One rival must serve for both."""
    found = []
    for rival in rivals:
        score, time = leads(results, key, [rival], by=-MARGIN), cheaper(results, key, [rival])
        word = score.word if time.word == "yes" else "no"
        found.append(Answer(word, f"{score.evidence} It takes {time.evidence}"))
    return min(found, key=lambda each: ["yes", "unclear", "not tested", "no"].index(each.word))
