"""The encoding of a text file. chardet finds it, and a file that leaves it in doubt is refused."""

import codecs
from collections.abc import Iterator, Sequence
from heapq import nlargest
from io import BytesIO
from itertools import batched, filterfalse
from pathlib import Path
from typing import Any

import chardet

from frequentiment.errors import InputError
from frequentiment.files.streams import CHUNK, NAME_IT, TextFile, check_record_length, open_bytes

# Those that spreadsheets and shops write. Offered all that it knows, chardet errs on short files.
ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman", "koi8-r"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("iso8859-2", "cp932", "euc-jp", "cp949", "gb18030", "big5"),
]
_ALIKE = bytes(range(128)) + "‘’“”–—…".encode("cp1252")  # the same in all Windows code pages
_WEAK, _CLOSE = 0.1, 0.95  # a confidence that settles nothing, and a rival's share of the best


def _lines(path: Path) -> Iterator[bytes]:
    """Yield the lines that are not ASCII."""
    rest = b""
    with open_bytes(path) as stream:
        while block := stream.read(CHUNK):
            if b"\n" not in block:  # an old Mac's line ends, or JSON on one line
                block = block.replace(b"\r", b"\n").replace(b'"', b"\n")
            *lines, rest = BytesIO(rest + block)
            check_record_length(len(rest) // 4)
            yield from filterfalse(bytes.isascii, lines)
    if not rest.isascii():
        yield rest


def _variety(line: bytes) -> int:
    return len(set(line.translate(None, _ALIKE)[:100]))


def _telling_lines(path: Path) -> bytes:
    """Return the lines that say most about the encoding, since chardet weighs only 16 KB."""
    lines = nlargest(200, _lines(path), key=_variety)
    return b"\n".join(line for line in lines if 2 * _variety(line) >= _variety(lines[0]))


def _check_certain(path: Path, sample: bytes, guesses: Sequence[Any]) -> None:
    """Refuse a file that a code page could garble, since nearly any bytes fit one."""
    for batch in batched(_lines(path), 200, strict=False):  # it may be partly in UTF-8
        if sum(line.decode(errors="ignore").encode() == line for line in batch) > len(batch) / 10:
            raise TextFile(path, "utf-8").misfit()
    best = guesses[0]["confidence"]
    close = [it["encoding"] for it in guesses if it["confidence"] > _CLOSE * best or best < _WEAK]
    text = sample.decode(close[0], "replace")
    rival = next((it for it in close if sample.decode(it, "replace") != text), None)
    if rival and text != sample.decode("cp1252", "replace"):  # the commonest wins a close call
        raise InputError(
            f"line {TextFile(path, 'ascii').misfit_line():,} could be in {close[0]} or in {rival}: "
            "the file has too few accents to tell. Name its encoding with --encoding."
        )


def detect_encoding(path: Path, head: bytes) -> str:
    """Return the encoding of a text file that starts with `head`."""
    sample = head if 0 in head[:200] else _telling_lines(path)  # UTF-16 cannot be cut in lines
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        include_encodings=ENCODINGS,
        compat_names=False,
        no_match_encoding=None,
    )
    if (encoding := guesses[0]["encoding"]) is None:
        raise InputError(f"is not text in a usual encoding. {NAME_IT}")
    if not encoding.startswith("utf"):
        _check_certain(path, sample, guesses)
    return encoding


def named_encoding(name: str) -> str:
    """Return Python's own name for the encoding that a user gave."""
    try:
        "".encode(name)  # a codec such as "zip" is known, but is not for text
    except LookupError:
        raise InputError(f"--encoding {name!r} is not a known encoding.") from None
    return codecs.lookup(name).name
