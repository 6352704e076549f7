"""The lexicon file: JSON with one term to a line, which a person can edit."""

import json
import re
from base64 import b64decode, b64encode
from collections import Counter
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct, ValidationError, convert
from msgspec.structs import astuple

from frequentiment.errors import InputError, unknown
from frequentiment.learned.grammar import GRAMMAR, IDENTITY, NEGATION, STEMS
from frequentiment.learned.lexicon import Lexicon
lazy from frequentiment.files.atomic import atomic

FORMAT, VERSION = "frequentiment-lexicon", 2
PRETRAINED = Path(__file__).with_name("pretrained.json")

_RULES = {"negation": NEGATION, "grammar": GRAMMAR, "skip_identity": IDENTITY, "stems": STEMS}
_Number = Annotated[float, Meta(ge=-1e6, le=1e6)]  # so that no sum overflows


class _Row(Struct, array_like=True, forbid_unknown_fields=True, gc=False):
    polarity: _Number
    mixed: _Number
    frequency: Annotated[float, Meta(ge=0, le=1)] = 0.0
    opinion: bool = True


class _Bias(Struct, forbid_unknown_fields=True, frozen=True):
    negative: _Number
    neutral: _Number
    positive: _Number


class _File(Struct):
    format: str
    version: int
    terms: dict[str, Any]
    notice: str = ""
    about: dict[str, Any] = {}
    negation: bool = True
    grammar: bool = True
    skip_identity: bool = False
    stems: bool | None = None
    bias: _Bias = _Bias(0, 0, 0)
    no_opinion: _Bias | None = None
    remembers: bool = False
    seen: str = ""
    private: str = ""


def write_lexicon(lexicon: Lexicon, path: Path, private: bool = False) -> None:
    """Write a lexicon file, with the hashes of `private` reviews only if asked."""
    dump = json.JSONEncoder(ensure_ascii=False).encode
    numbers = np.column_stack([lexicon.weights, lexicon.frequencies]).tolist()
    rows = zip(lexicon.terms, numbers, lexicon.opinion.tolist(), strict=True)
    lines = (
        f"    {dump(term)}: {dump(row if opinion else [*row, False])}"
        for term, row, opinion in rows
    )
    hashes = {"seen": lexicon.seen} | ({"private": lexicon.private} if private else {})
    fields = {
        "format": dump(FORMAT),
        "version": dump(VERSION),
        "notice": dump(lexicon.notice),
        "about": dump(lexicon.about),
        **{name: dump(bool(lexicon.rules & rule)) for name, rule in _RULES.items()},
        **{
            name: dump(dict(zip(_Bias.__struct_fields__, bias.tolist(), strict=True)))
            for name, bias in (("bias", lexicon.bias), ("no_opinion", lexicon.no_opinion))
        },
        "terms": "{\n" + ",\n".join(lines) + "\n  }",
        "remembers": dump(lexicon.remembers and (private or not len(lexicon.private))),
        **{
            name: dump(b64encode(each.astype("<u4").tobytes()).decode())
            for name, each in hashes.items()
            if len(each)
        },
    }
    body = ",\n".join(f'  "{name}": {value}' for name, value in fields.items())
    with atomic(path) as scratch:
        scratch.write_bytes(("{\n" + body + "\n}\n").encode())


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(result := dict(pairs)) < len(pairs):
        name = Counter(name for name, _ in pairs).most_common(1)[0][0]
        raise InputError(f"{name!r} is given twice.")
    return result


def _upgrade(content: Any) -> dict[str, Any]:
    """Check what kind of file this is, and return its fields as the present version has them."""
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(f'This is not a lexicon file: it lacks "format": "{FORMAT}".')
    if content.get("version") not in (1, VERSION):
        raise InputError(
            f"Its format version is {content.get('version')!r}, "
            f"but this release of frequentiment reads versions 1 and {VERSION}."
        )
    for name in content.keys() - set(_File.__struct_fields__):
        raise unknown("field", name, _File.__struct_fields__)
    if content["version"] == VERSION:
        return content
    seen = content.pop("seen", "")
    return {"grammar": False, "stems": False, "remembers": bool(seen), "private": seen} | content


def _rows(terms: dict[str, Any]) -> list[_Row]:
    try:
        return convert(list(terms.values()), list[_Row])
    except ValidationError as error:  # it ends with the place, as in "at `$[7][0]`"
        term = list(terms)[int(str(error).rpartition("$[")[2].partition("]")[0])]
        raise InputError(
            f"The term {term!r} needs [polarity, mixed] as numbers, which a frequency from 0 to 1 "
            f"and then true or false may follow; got {terms[term]!r:.60}."
        ) from None


def _hashes(text: str) -> np.ndarray:
    try:
        return np.sort(np.frombuffer(b64decode(text, validate=True), "<u4"))
    except ValueError:
        raise InputError('"seen" or "private" is damaged. Restore it, or delete it.') from None


def _parse(content: Any) -> Lexicon:
    file = convert(_upgrade(content), _File)
    rows = _rows(file.terms)
    polarity, mixed, frequency, opinion = (
        np.fromiter(map(attrgetter(name), rows), float) for name in _Row.__struct_fields__
    )
    rules = sum(rule for name, rule in _RULES.items() if getattr(file, name))
    if file.stems is None and any(term.endswith("*") for term in file.terms):
        rules |= STEMS
    return Lexicon(
        list(file.terms),
        np.column_stack([polarity, mixed]),
        frequency,
        opinion > 0,
        np.array(astuple(file.bias), float),
        np.array(astuple(file.no_opinion or file.bias), float),
        rules,
        _hashes(file.seen),
        _hashes(file.private),
        file.remembers and bool(file.seen or file.private),
        file.about,
        file.notice,
    )


def is_wordlist(path: Path) -> bool:
    """Tell a table of terms from a lexicon file, even a broken or missing one."""
    if path.suffix.lower() == ".json":
        return False
    if not path.is_file():
        return not path.exists()  # it may be a list's name; a pipe can be read only once
    with path.open("rb") as stream:
        return not re.match(
            rb'\s*\{\s*("|$)', stream.read(100).translate(None, b"\0\xef\xbb\xbf\xfe\xff")
        )


def read_lexicon(path: Path) -> Lexicon:
    """Read and check a lexicon file."""
    try:
        return _parse(json.loads(path.read_bytes(), object_pairs_hook=_without_repeats))
    except (InputError, ValidationError) as error:
        raise InputError(f"{path}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a lexicon file: its JSON is broken. {error}") from None
    except OSError as error:
        raise InputError(f"Cannot read the lexicon {path}: {error.strerror}.") from None


@cache
def read_pretrained() -> Lexicon:
    """Read the ready-made lexicon, once."""
    return read_lexicon(PRETRAINED)
