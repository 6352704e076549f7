"""From a path to bytes and to text, whatever the compression and the encoding."""

import codecs
import io
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from charset_normalizer import from_bytes
from xopen import xopen

from frequentiment.errors import InputError
from frequentiment.files import limits

HEAD_BYTES = 1 << 20
CHUNK_CHARACTERS = 1 << 20


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# SNAP's files hold stray Latin-1 bytes, and an export's first accent may come after its head.
codecs.register_error("frequentiment.windows-1252", _as_windows_1252)


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Open a file, decompressing it according to its content and not its name."""
    # Opened by descriptor, the file has no name for xopen to go by.
    with (
        path.open("rb") as named,
        open(named.fileno(), "rb", closefd=False) as nameless,
        xopen(nameless, "rb", threads=0) as stream,
    ):
        try:
            yield stream
        except (ValueError, MemoryError):
            raise
        except Exception as error:  # each of xopen's decompressors has its own class of error
            raise OSError(str(error)) from error


@contextmanager
def open_seekable(path: Path) -> Iterator[IO[bytes]]:
    """Open a file for random access. A compressed one is unpacked to a temporary file."""
    with open_bytes(path) as stream:
        if isinstance(getattr(stream, "raw", None), io.FileIO):
            yield stream
            return
        with TemporaryFile() as unpacked:
            shutil.copyfileobj(stream, unpacked)
            unpacked.seek(0)
            yield unpacked


def detect_encoding(head: bytes) -> str:
    """Return the encoding of a file that starts with these bytes."""
    end = len(head)
    while len(head) == HEAD_BYTES and not head[end - 2 : end].isascii():
        end -= 2  # the head must not end inside a character
    # Offered more than the bytes allow, the library ranks Windows-1252 above some valid UTF-8.
    valid = head[:end].decode(errors="ignore")
    stray, accented = end - len(valid.encode()), len(valid) - len(valid.encode("ascii", "ignore"))
    if b"\0" in head:
        candidates = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_8"]
    elif stray <= accented:
        return "utf_8"
    else:
        candidates = ["cp1252"]
    match = from_bytes(head[:end], cp_isolation=candidates, preemptive_behaviour=False).best()
    if match is None:
        raise InputError(
            "is not text in UTF-8, UTF-16 or Windows-1252. "
            "If it is text, name its encoding, as in --encoding cp1251."
        )
    return match.encoding


def describe_encoding(encoding: str | None) -> str:
    """Return a clause that names the encoding, unless it is Unicode and so beyond doubt."""
    return f", decoded as {encoding}" if encoding and not encoding.startswith("utf") else ""


def check_record_length(characters: int) -> None:
    """Refuse a line or a record that would not fit in bounded memory."""
    if characters > limits.RECORD_CHARACTERS:
        raise InputError(f"a record is over the limit of {limits.RECORD_CHARACTERS:,} characters.")


@dataclass(frozen=True)
class TextFile:
    """A text file of known encoding, which can be read any number of times."""

    path: Path
    encoding: str

    @contextmanager
    def open(self, newline: str | None = None) -> Iterator[IO[str]]:
        """Open the file as text, without its byte order mark."""
        encoding, errors = self.encoding, "strict"
        if codecs.lookup(encoding).name == "utf-8":
            encoding, errors = "utf-8-sig", "frequentiment.windows-1252"
        with open_bytes(self.path) as stream:
            yield io.TextIOWrapper(stream, encoding, errors, newline)

    def head(self) -> str:
        """Return the start of the text."""
        return next(self.chunks(), "")

    def chunks(self) -> Iterator[str]:
        """Yield the text in pieces of bounded size."""
        with self.open() as stream:
            while chunk := stream.read(CHUNK_CHARACTERS):
                yield chunk

    def lines(self) -> Iterator[str]:
        """Yield lines, with their endings as they are."""
        with self.open(newline="") as stream:
            while line := stream.readline(limits.RECORD_CHARACTERS + 1):
                check_record_length(len(line))
                yield line
