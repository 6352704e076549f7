"""Keeping as many reviews from a stream as fitting can hold in memory."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

MOST_REVIEWS = 1_000_000
MOST_BYTES = 600_000_000  #: of text

_SLACK = 1.25  # a stream may overshoot the limits by this factor before it is thinned


def sample_reviews(
    batches: Iterable[pd.DataFrame],
    seed: int = 0,
    most_reviews: int | None = None,
    most_bytes: int | None = None,
) -> pd.DataFrame:
    """Join batches that have a text column, or take a uniform sample that is within the limits.

    Each review draws a ticket, and those with the lowest are kept, in their own order.
    """
    most_reviews, most_bytes = most_reviews or MOST_REVIEWS, most_bytes or MOST_BYTES
    random, highest = np.random.default_rng(seed), 1.0
    kept: list[pd.DataFrame] = []
    load = np.zeros(2)  # the kept reviews and bytes, as shares of their limits

    def thin() -> None:
        nonlocal highest
        held = pd.concat([part[["ticket", "bytes"]] for part in kept]).sort_values("ticket")
        fitting = min(most_reviews, held.bytes.cumsum().searchsorted(most_bytes, side="right"))
        if fitting < len(held):
            highest = held.ticket.iloc[fitting]
            for at, part in enumerate(kept):  # in place, so that no second copy is made
                kept[at] = part[part.ticket < highest]
        load[:] = fitting / most_reviews, held.bytes.iloc[:fitting].sum() / most_bytes

    for batch in batches:
        sizes = pc.binary_length(pa.array(batch.text)).to_numpy().astype(np.int64)
        part = batch.assign(ticket=random.random(len(batch)), bytes=sizes)
        kept.append(part := part[part.ticket < highest])
        load += len(part) / most_reviews, part.bytes.sum() / most_bytes
        if load.max() > _SLACK:
            thin()
    thin()
    return pd.concat(kept, ignore_index=True).drop(columns=["ticket", "bytes"])
