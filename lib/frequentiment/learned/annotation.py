"""The columns that `annotate` and `frequentiment score` give each text."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.internals import create_dataframe_from_blocks

from frequentiment.labels import CLASSES
from frequentiment.learned.languages import foreign
from frequentiment.learned.lexicon import Lexicon
from frequentiment.learned.phrases import chief_phrases
from frequentiment.learned.texts import Batch, map_batches
from frequentiment.text.arrays import Texts, as_column

_PHRASES = 3  # in a cell
_SENTIMENTS = pd.array([*CLASSES, None], dtype="str")
_NAMES = ["sentiment", "score", "matches", "confidence", "phrases"]
_HEADERS = {size: pd.Index(_NAMES[:size]) for size in (3, 5)}


def _columns(lexicon: Lexicon, explain: bool, batch: Batch) -> list[np.ndarray]:
    """Return a batch's scores, then its columns. A sentiment is a class's number, or 3."""
    (scores, matches), unknown = lexicon.scores(batch), foreign(lexicon, batch)
    matches[unknown] = 0
    classes = np.where(matches, lexicon.logits(scores).argmax(axis=1), len(CLASSES))
    columns = [scores, classes, np.where(unknown, np.nan, scores[:, 0]), matches]
    if explain:
        cells = [
            "; ".join([f"{it.text} ({it.score:+z.2f})" for it in phrases.values()])
            for phrases in chief_phrases(lexicon, batch, _PHRASES)
        ]
        columns.append(np.where(matches, lexicon.probabilities(scores).max(axis=1), np.nan))
        columns.append(np.where(matches, np.array(cells, object), np.nan))
    return columns


def annotate(
    lexicon: Lexicon, texts: Texts, explain: bool, jobs: int | None = None
) -> tuple[pd.DataFrame, np.ndarray]:
    """Return the table of `LearnedLexicon.annotate`, and each text's two scores."""
    parts = map_batches(partial(_columns, lexicon, explain), as_column(texts), jobs)
    joined = parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts, strict=True))
    scores, classes, *others = joined
    blocks: list[Any] = [
        _SENTIMENTS[classes[0] : classes[0] + 1] if len(classes) == 1 else _SENTIMENTS.take(classes)
    ]
    blocks += [pd.array(it, dtype="str") if it.dtype == object else it[None] for it in others]
    table = create_dataframe_from_blocks(  # `pd.DataFrame` takes longer than scoring a short text
        [(block, np.array([place])) for place, block in enumerate(blocks)],
        texts.index.view() if isinstance(texts, pd.Series) else pd.RangeIndex(len(classes)),
        _HEADERS[len(blocks)].view(),
    )
    return table, scores
