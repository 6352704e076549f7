"""The texts that an estimator is given, in whatever container, checked and made uniform."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
lazy import pandas as pd

from frequentiment.errors import InputError

#: A list, NumPy array, Series or Arrow array of strings. A missing text counts as empty.
Texts = Iterable[Any]

_STRING_TYPES = (pa.string(), pa.large_string(), pa.string_view())


def as_column(texts: Texts) -> Any:
    """Check that `texts` is one column, and return it in a form that can be sliced."""
    if isinstance(texts, list | pa.Array | pa.ChunkedArray):
        return texts
    if isinstance(texts, str | bytes):
        raise InputError("Expected several texts, but got one string. Put it in a list: [text].")
    if getattr(texts, "ndim", 1) != 1 or not isinstance(texts, Iterable):
        raise InputError("Expected one column of texts, such as reviews['text'].")

    if isinstance(texts, pd.Series):
        return texts.to_numpy() if texts.dtype == object else pa.array(texts)
    return texts.tolist() if isinstance(texts, np.ndarray) else list(texts)


def as_string(value: object) -> str:
    """Return a text as it is, and a missing one as empty."""
    if isinstance(value, str):
        return value

    if pd.isna(value) is True:
        return ""
    raise InputError(f"Expected a text, but got {type(value).__name__} {value!r:.40}.")


def as_strings(column: Any) -> list[str]:
    """Return a column as a list of strings."""
    if isinstance(column, pa.Array | pa.ChunkedArray):
        return as_arrow(column).to_pylist()
    return [as_string(value) for value in column]


def encode(text: str) -> bytes:
    """Return a text in UTF-8, with "?" for any lone surrogate."""
    return text.encode("utf-8", "replace")


def as_arrow(column: Any) -> pa.LargeStringArray:
    """Return a column as one Arrow array with no nulls."""
    if isinstance(column, pa.Array | pa.ChunkedArray):
        kind = getattr(column.type, "value_type", column.type)  # a dictionary has one
        if kind not in _STRING_TYPES and column.null_count < len(column):
            raise InputError(f"Expected texts, but got values of type {column.type}.")
        strings = column.cast(pa.large_string())
    else:
        try:
            strings = pa.array(column, pa.large_string(), from_pandas=True)
        except pa.ArrowException, UnicodeError:
            strings = pa.array([encode(as_string(value)) for value in column], pa.large_string())
    if isinstance(strings, pa.ChunkedArray):
        strings = strings.chunk(0) if strings.num_chunks == 1 else strings.combine_chunks()
    return strings.fill_null("") if strings.null_count else strings
