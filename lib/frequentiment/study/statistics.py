"""Comparing methods across domains (section 5.3; Demšar, 2006).

Each function takes one mean F-measure per domain and method: domains in rows, methods in
columns. The unit is the domain, because the folds of one domain share reviews.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scikit_posthocs
from scipy import stats

from frequentiment.errors import InputError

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

    @property
    def significant(self) -> bool:
        return self.p_value < self.alpha


def critical_difference(methods: int, domains: int, alpha: float = ALPHA) -> float:
    """Return the least gap in mean rank that Nemenyi's test calls significant."""
    q = stats.studentized_range.ppf(1 - alpha, methods, np.inf) / np.sqrt(2)
    return float(q * np.sqrt(methods * (methods + 1) / (6 * domains)))


def rank_test(table: pd.DataFrame, alpha: float = ALPHA) -> RankTest:
    """Test whether methods differ, by their ranks within each domain."""
    domains, methods = table.shape
    if domains < MIN_DOMAINS or methods < 3:
        raise InputError(f"Rank tests need {MIN_DOMAINS} domains and 3 methods, or more.")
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
    )


def _compare(differences: np.ndarray, margin: float) -> dict[str, float]:
    n, mean = len(differences), differences.mean()
    error = max(differences.std(ddof=1) / np.sqrt(n), 1e-12)
    reach = stats.t.ppf(0.975, n - 1) * error
    return {
        "difference": mean,
        "low": mean - reach,
        "high": mean + reach,
        "wins": int((differences > 0).sum()),
        "p_wilcoxon": stats.wilcoxon(differences).pvalue if differences.any() else 1.0,
        "p_equivalent": stats.t.sf((margin - abs(mean)) / error, n - 1),
    }


def compare(
    table: pd.DataFrame, others: list[str], baseline: str, margin: float = MARGIN
) -> pd.DataFrame:
    """Compare each of several methods with one baseline, domain by domain.

    A row holds the mean `difference` in F (the method less the baseline) with its 95% t
    interval (`low`, `high`), the domains that the method `wins`, Wilcoxon's p-value before and
    after Holm's correction, and that of two one-sided t-tests: `p_equivalent` is small when the
    difference lies within `margin` of zero.
    """
    rows = pd.DataFrame(
        [_compare((table[name] - table[baseline]).round(12).to_numpy(), margin) for name in others],
        index=others,
    )
    ascending = rows.p_wilcoxon.sort_values()
    return rows.assign(p_holm=(ascending * np.arange(len(rows), 0, -1)).cummax().clip(upper=1))
