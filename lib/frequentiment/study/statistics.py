"""Comparing methods across domains (section 5.3; Demšar, 2006).

Each function takes one mean F-measure per domain and method: domains in rows, methods in
columns. The unit is the domain, because the folds of one domain share reviews. Only
`across_rows` works inside a domain.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats
lazy import scikit_posthocs

from frequentiment.errors import InputError
from frequentiment.labels import class_f, confusion

MIN_DOMAINS = 3
ALPHA = 0.01
MARGIN = 0.02  #: a difference in F that is too small to matter


@dataclass(frozen=True)
class RankTest:
    """Friedman's test with Iman and Davenport's correction, and Nemenyi's post-hoc test."""

    ranks: pd.Series  #: mean ranks, best (1) first
    friedman: float  #: corrected for ties
    iman_davenport: float
    degrees_of_freedom: tuple[int, int]
    p_value: float
    alpha: float
    critical_difference: float
    nemenyi: pd.DataFrame  #: each pair's p-value
    left_out: list[str]  #: the domains that lack one of the methods

    @property
    def significant(self) -> bool:
        return self.p_value < self.alpha


def complete(table: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """Return the domains that have every method, and the names of the others."""
    whole = table.notna().all(axis=1)
    return table[whole], table.index[~whole].tolist()


def critical_difference(methods: int, domains: int, alpha: float = ALPHA) -> float:
    """Return the least gap in mean rank that Nemenyi's test calls significant."""
    q = stats.studentized_range.ppf(1 - alpha, methods, np.inf) / np.sqrt(2)
    return float(q * np.sqrt(methods * (methods + 1) / (6 * domains)))


def rank_test(table: pd.DataFrame, alpha: float = ALPHA) -> RankTest:
    """Test whether methods differ, by their ranks within each domain."""
    table, left_out = complete(table)
    domains, methods = table.shape
    if domains < MIN_DOMAINS or methods < 3:
        raise InputError(
            f"Rank tests need {MIN_DOMAINS} domains and 3 methods, or more, with every score."
        )
    all_tied = (table.nunique(axis=1) == 1).all()
    friedman = 0.0 if all_tied else float(stats.friedmanchisquare(*table.to_numpy().T).statistic)
    # When every domain gives the same order nothing is left unexplained, and F is infinite.
    unexplained = domains * (methods - 1) - friedman
    statistic = (domains - 1) * friedman / unexplained if unexplained > 1e-9 else np.inf
    freedom = methods - 1, (methods - 1) * (domains - 1)
    return RankTest(
        ranks=table.rank(axis=1, ascending=False).mean().sort_values(kind="stable"),
        friedman=friedman,
        iman_davenport=statistic,
        degrees_of_freedom=freedom,
        p_value=float(stats.f.sf(statistic, *freedom)),
        alpha=alpha,
        critical_difference=critical_difference(methods, domains, alpha),
        nemenyi=scikit_posthocs.posthoc_nemenyi_friedman(table.reset_index(drop=True)),
        left_out=left_out,
    )


def _compare(differences: np.ndarray, margin: float) -> dict[str, float]:
    n, mean = len(differences), differences.mean()
    error = max(differences.std(ddof=1) / np.sqrt(n), 1e-12)
    reach = stats.t.ppf(0.975, n - 1) * error
    return {
        "difference": mean,
        "low": mean - reach,
        "high": mean + reach,
        "p_t": 2 * stats.t.sf(abs(mean) / error, n - 1),
        "wins": int((differences > 0).sum()),
        "p_wilcoxon": stats.wilcoxon(differences).pvalue if differences.any() else 1.0,
        "p_equivalent": stats.t.sf((margin - abs(mean)) / error, n - 1),
    }


def compare(
    table: pd.DataFrame, others: list[str], baseline: str, margin: float = MARGIN
) -> pd.DataFrame:
    """Compare each of several methods with one baseline, in the domains that have them all.

    A row holds the mean `difference` in F (the method less the baseline) with its 95% t
    interval (`low`, `high`) and `p_t`, the domains that the method `wins`, Wilcoxon's p-value
    before and after Holm's correction, and that of two one-sided t-tests: `p_equivalent` is small
    when the difference lies within `margin` of zero.
    """
    table, _ = complete(table[list(dict.fromkeys([baseline, *others]))])
    if len(table) < 2:
        raise InputError("Comparing over domains needs two or more that have every method.")
    rows = pd.DataFrame(
        [_compare((table[name] - table[baseline]).round(12).to_numpy(), margin) for name in others],
        index=others,
    )
    ascending = rows.p_wilcoxon.sort_values()
    return rows.assign(p_holm=(ascending * np.arange(len(rows), 0, -1)).cummax().clip(upper=1))


class Comparison(NamedTuple):
    """One method's macro F less another's."""

    difference: float
    low: float  #: the ends of the 95% interval
    high: float
    p_value: float  #: two-sided
    unit: str  #: what counts as one observation: "domain" or "review"
    domains: list[str]
    left_out: list[str]  #: the domains that lack one of the two methods


def _influences(truth: np.ndarray, predicted: np.ndarray) -> tuple[float, np.ndarray]:
    """Return macro F, and what each review adds to it beyond the mean of its class."""
    counts = confusion(truth, predicted)
    present, f = counts.any(axis=1), class_f(counts)
    # F is 2 * hits / total, and a review raises the totals of its true and its predicted class.
    slope = present / np.maximum(counts.sum(axis=0) + counts.sum(axis=1), 1) / present.sum()
    cells = 2 * np.diag(slope) - (f * slope)[:, None] - f * slope
    cells -= (cells * counts).sum(axis=1, keepdims=True) / counts.sum(axis=1)[:, None].clip(1)
    return f[present].mean(), cells[truth + 1, predicted + 1]


def across_rows(tested: pd.DataFrame) -> tuple[float, float, float, float]:
    """Compare two methods on the same test reviews: difference, low, high and p-value.

    `tested` has `domain`, `fold`, `row`, and the polarities `truth`, `a` and `b`. The variance
    is the delta method's. A review that several folds test is one observation, with the sum of
    its influences, so overlapping folds do not narrow the interval. The spread between folds is
    added, for the luck of training.
    """
    folds = tested.groupby(["domain", "fold"]).indices
    truth, gaps, influence = tested.truth.to_numpy(), {}, np.zeros(len(tested))
    for fold, rows in folds.items():
        a, b = (_influences(truth[rows], tested[side].to_numpy()[rows]) for side in "ab")
        gaps[fold], influence[rows] = a[0] - b[0], (a[1] - b[1]) / len(folds)
    by_review = tested.assign(influence=influence).groupby(["domain", "row"]).influence.sum()
    spread = pd.Series(gaps).groupby(level=0).var().fillna(0).mean() / len(folds)
    mean, error = sum(gaps.values()) / len(gaps), max(np.sqrt((by_review**2).sum() + spread), 1e-12)
    reach = stats.norm.ppf(0.975) * error
    return mean, mean - reach, mean + reach, 2 * stats.norm.sf(abs(mean) / error)
