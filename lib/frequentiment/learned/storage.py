"""The lexicon file: JSON with one term to a line, which a person can edit."""

import json
from base64 import b64decode, b64encode
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from frequentiment.errors import InputError, unknown
from frequentiment.files.atomic import atomic
from frequentiment.labels import CLASSES
from frequentiment.learned.lexicon import Lexicon

FORMAT, VERSION = "frequentiment-lexicon", 1
PRETRAINED = Path(__file__).with_name("pretrained.json")
COLUMNS = ("polarity", "mixed", "frequency")

# What a spreadsheet reads as a formula, a truth value, a number, a time or a date.
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_PIECES = rf"(?:[\d ./,:%$€£()+-]|e|[ap]m?|{_MONTH})*"
_NOT_TEXT = rf"^\s*[=+\-@]|^(?:true|false|{_PIECES}\d{_PIECES})$"
_LARGEST = 1e6  # of any number, so that no sum overflows
# Each field's type, and its value if it is left out. None marks those that are required.
_FIELDS: dict[str, tuple[type, Any]] = {
    "format": (str, None),
    "version": (int, None),
    "notice": (str, ""),
    "about": (dict, {}),
    "negation": (bool, True),
    "bias": (dict, dict.fromkeys(CLASSES.tolist(), 0)),
    "terms": (dict, None),
    "seen": (str, ""),
}


def write_lexicon(lexicon: Lexicon, path: Path) -> None:
    """Write a lexicon file."""
    dump = json.JSONEncoder(ensure_ascii=False).encode
    numbers = np.column_stack([lexicon.weights, lexicon.frequencies]).tolist()
    lines = (f"    {dump(term)}: {row}" for term, row in zip(lexicon.terms, numbers, strict=True))
    fields = {
        "format": dump(FORMAT),
        "version": dump(VERSION),
        "notice": dump(lexicon.notice),
        "about": dump(lexicon.about),
        "negation": dump(lexicon.negation),
        "bias": dump(dict(zip(CLASSES.tolist(), lexicon.bias.tolist(), strict=True))),
        "terms": "{\n" + ",\n".join(lines) + "\n  }",
        "seen": dump(b64encode(lexicon.seen.astype("<u4").tobytes()).decode()),
    }
    body = ",\n".join(f'  "{name}": {value}' for name, value in fields.items())
    with atomic(path) as scratch:
        scratch.write_text("{\n" + body + "\n}\n", encoding="utf-8")


def write_csv(table: pd.DataFrame, path: Path) -> None:
    """Export terms and their numbers so that a spreadsheet reads each term as text.

    An apostrophe goes before any term that might be taken for a formula, number or date.
    """
    terms = table.index.to_series()
    risky = terms.str.contains(_NOT_TEXT, case=False)
    with atomic(path) as scratch:
        table.set_axis(terms.mask(risky, "'" + terms)).to_csv(scratch, encoding="utf-8-sig")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(result := dict(pairs)) < len(pairs):
        name = Counter(name for name, _ in pairs).most_common(1)[0][0]
        raise InputError(f"{name!r} is given twice.")
    return result


def _are_numbers(values: Any) -> bool:
    return all(type(value) in (int, float) and abs(value) <= _LARGEST for value in values)


def _checked_fields(content: Any) -> dict[str, Any]:
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(f'This is not a lexicon file: it lacks "format": "{FORMAT}".')
    if content.get("version") != VERSION:
        raise InputError(
            f"Its format version is {content.get('version')!r}, "
            f"but this release of frequentiment reads version {VERSION}."
        )
    for name in content.keys() - _FIELDS.keys():
        raise unknown("field", name, _FIELDS)
    fields = {name: content.get(name, default) for name, (_, default) in _FIELDS.items()}
    for name, (kind, _) in _FIELDS.items():
        if not isinstance(fields[name], kind):
            wanted = {str: "a string", dict: "an object", bool: "true or false"}.get(kind)
            raise InputError(f'"{name}" must be {wanted or "a whole number"}.')
    return fields


def _parse(content: Any) -> Lexicon:
    fields = _checked_fields(content)
    bias, terms = fields["bias"], fields["terms"]
    if bias.keys() != set(CLASSES) or not _are_numbers(bias.values()):
        raise InputError(f'"bias" must give a number for each of {", ".join(CLASSES)}.')
    for term, row in terms.items():
        if not (type(row) is list and len(row) in (2, 3) and _are_numbers(row)):
            raise InputError(
                f"The term {term!r} needs [polarity, mixed] as numbers; got {row!r:.60}."
            )
        if len(row) == 3 and not 0 <= row[2] <= 1:
            raise InputError(f"The frequency of {term!r} must be from 0 to 1; got {row[2]}.")
    table = np.array([[*row, 0][:3] for row in terms.values()], float).reshape(-1, 3)
    try:
        seen = np.frombuffer(b64decode(fields["seen"], validate=True), "<u4")
    except ValueError:
        raise InputError('"seen" is damaged. Restore it, or delete it.') from None
    return Lexicon(
        list(terms),
        table[:, :2].copy(),
        table[:, 2].copy(),
        np.array([bias[name] for name in CLASSES], float),
        fields["negation"],
        np.sort(seen),
        dict(fields["about"]),
        fields["notice"],
    )


def read_lexicon(path: Path) -> Lexicon:
    """Read and check a lexicon file."""
    try:
        return _parse(json.loads(path.read_bytes(), object_pairs_hook=_without_repeats))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a lexicon file: its JSON is broken. {error}") from None
    except OSError as error:
        raise InputError(f"Cannot read the lexicon {path}: {error.strerror}.") from None


@cache
def read_pretrained() -> Lexicon:
    """Read the ready-made lexicon, once."""
    return read_lexicon(PRETRAINED)
