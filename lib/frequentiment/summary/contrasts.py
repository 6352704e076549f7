"""Complaints that are commoner in one product, or in one month, than elsewhere."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.stats import binom

type Test = Callable[[pd.DataFrame, pd.Series], pd.DataFrame]

_FEWEST = 5  # reviews
_RATIO = 2.0  # of the two shares
_FALSE_ALARMS = 0.002  # the chance of any at all, over every subject and place together
EARLY, _BASELINE, _RECENT = 6, 12, 3  # months


def _excesses(
    blame: pd.DataFrame, places: np.ndarray, inside: pd.DataFrame, outside: np.ndarray
) -> pd.DataFrame:
    """Test each subject in each comparison, and return those that stand out, the surest first.

    `places` gives each review's place, or -1. `inside` and `outside` have a row for each place
    and a column for each comparison, and mark its two sides.
    """
    blame = blame[places[blame.review] >= 0]
    subjects = blame.subject.cat.remove_unused_categories().cat
    cells = subjects.codes, places[blame.review]
    counts = coo_array(
        (np.ones(len(blame)), cells), (len(subjects.categories), len(inside))
    ).tocsr()
    tested = np.flatnonzero(counts.sum(axis=1) >= _FEWEST)
    sizes = np.bincount(places[places >= 0], minlength=len(inside))
    here, there = (counts[tested] @ np.asarray(side, float) for side in (inside, outside))
    size, rest = (sizes @ np.asarray(side, float) for side in (inside, outside))
    subject, at = np.nonzero(
        (here >= _FEWEST) & (rest > 0) & (here * rest >= _RATIO * there * size)
    )
    found, others = here[subject, at], there[subject, at]
    table = pd.DataFrame(
        {
            "place": inside.columns[at],
            "subject": subjects.categories[tested[subject]],
            "blame": found.astype(int),
            "share": found / size[at],
            "usual_share": others / rest[at],
            "p": np.minimum(
                binom.sf(found - 1, found + others, size[at] / (size + rest)[at]) * here.size, 1
            ),
        }
    )
    return table[table.p < _FALSE_ALARMS].sort_values(["p", "share"], ascending=[True, False])


def particular(blame: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    """Compare each group's complaints with those of all the others. Its own name is none."""
    places, names = groups.factorize()
    inside = pd.DataFrame(np.eye(len(names)), columns=names)
    found = _excesses(blame, places, inside, 1 - inside.to_numpy())
    own = [it.subject.lower() in re.findall(r"\w+", it.place.lower()) for it in found.itertuples()]
    return found[~np.array(own, bool)].rename(columns={"place": "group"})


def rising(blame: pd.DataFrame, months: pd.Series) -> pd.DataFrame:
    """Compare each month's complaints with those of the twelve before it that have reviews.

    A month among the first six has too few before it, and is compared with the others of the first
    seven. To catch a slow rise, the last three together are compared with all that came before.
    """
    places, names = months.factorize(sort=True)
    order = np.arange(len(names))
    lag = order - order[:, None]
    inside, outside = pd.DataFrame(lag == 0, columns=names), (lag > 0) & (lag <= _BASELINE)
    outside[: EARLY + 1, :EARLY] = lag[: EARLY + 1, :EARLY] != 0
    if len(names) >= 2 * _RECENT:
        recent = order >= len(names) - _RECENT
        inside[f"{names[-_RECENT]} to {names[-1]}"] = recent
        outside = np.column_stack([outside, ~recent])
    return _excesses(blame, places, inside, outside).rename(columns={"place": "month"})
