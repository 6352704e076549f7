"""The columns that `annotate` and `frequentiment score` give each text."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.api.internals import create_dataframe_from_blocks

from frequentiment.labels import CLASSES
from frequentiment.learned.languages import foreign
from frequentiment.learned.lexicon import Lexicon
from frequentiment.learned.phrases import chief_phrases
from frequentiment.learned.texts import Batch

_PHRASES = 3  # in a cell
_SENTIMENTS = pd.array([*CLASSES, None], dtype="str")
_NAMES = ["sentiment", "score", "matches", "confidence", "phrases"]
_HEADERS = {size: pd.Index(_NAMES[:size]) for size in (3, 5)}


def annotate(lexicon: Lexicon, explain: bool, batch: Batch) -> list[np.ndarray]:
    """Return a batch's columns. The sentiment is a class's number, or 3 for no verdict."""
    (scores, matches), unknown = lexicon.scores(batch), foreign(lexicon, batch)
    matches[unknown] = 0
    classes = np.where(matches, lexicon.logits(scores).argmax(axis=1), len(CLASSES))
    columns = [classes, np.where(unknown, np.nan, scores[:, 0]), matches]
    if explain:
        cells = [
            "; ".join([f"{it.text} ({it.score:+z.2f})" for it in phrases.values()])
            for phrases in chief_phrases(lexicon, batch, _PHRASES)
        ]
        columns.append(np.where(matches, lexicon.probabilities(scores).max(axis=1), np.nan))
        columns.append(np.where(matches, np.array(cells, object), None))
    return columns


def as_frame(parts: list[list[np.ndarray]], index: pd.Index | None) -> pd.DataFrame:
    """Join the batches' columns. `pd.DataFrame` would take longer than scoring a short text."""
    classes, *others = map(np.concatenate, zip(*parts, strict=True))
    blocks: list[Any] = [_SENTIMENTS.take(classes)]
    blocks += [pd.array(it, dtype="str") if it.dtype == object else it[None] for it in others]
    return create_dataframe_from_blocks(
        [(block, np.array([place])) for place, block in enumerate(blocks)],
        pd.RangeIndex(len(classes)) if index is None else index.view(),
        _HEADERS[len(blocks)].view(),
    )
