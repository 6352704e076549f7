"""From a path to bytes and to text, whatever the compression."""

import codecs
import io
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZipFile

from xopen import xopen

from frequentiment.errors import InputError
from frequentiment.files import limits

CHUNK = 1 << 20  #: the bytes or characters that are read at a time
ZIP = b"PK\x03\x04"
NOT_REVIEWS = re.compile(
    r"(\.|~\$).*|(readme|licen[cs]e|copying|notice)([.-].*)?|thumbs\.db|desktop\.ini|.*\.md", re.I
)
NAME_IT = "Name its encoding, as in --encoding cp1252, or save it as UTF-8."


def _as_latin(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


SNAP_ERRORS = "frequentiment.latin"  # SNAP's files are UTF-8 with stray Latin-1 bytes
codecs.register_error(SNAP_ERRORS, _as_latin)
codecs.register_error("frequentiment.mark", lambda error: ("\ud800", error.end))


def _only_member(archive: ZipFile) -> str | None:
    """Return the one file in a zip archive, or None if the archive is an office document."""
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
        return None
    files = [it.filename for it in archive.infolist() if not it.is_dir()]
    files = [name for name in files if not NOT_REVIEWS.fullmatch(PurePosixPath(name).name)]
    if len(files) != 1:
        raise InputError(f"is a zip archive of {len(files):,} files. Unpack it, and name one.")
    return files[0]


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Open a file, decompressing it according to its content and not its name."""
    # Opened by descriptor, the file has no name for xopen to go by.
    with (
        path.open("rb") as named,
        open(named.fileno(), "rb", closefd=False) as file,
        ExitStack() as stack,
    ):
        try:
            if file.peek(4).startswith(ZIP):
                archive = stack.enter_context(ZipFile(file))
                if member := _only_member(archive):
                    yield stack.enter_context(archive.open(member))
                    return
                file.seek(0)
            yield stack.enter_context(xopen(file, "rb", threads=0))
        except ValueError, MemoryError, RecursionError:
            raise
        except Exception as error:  # each decompressor has its own class of error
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


def check_record_length(characters: int) -> None:
    """Refuse a line or a record that would not fit in bounded memory."""
    if characters > limits.RECORD_CHARACTERS:
        raise InputError(f"a record is over the limit of {limits.RECORD_CHARACTERS:,} characters.")


@dataclass(frozen=True)
class TextFile:
    """A text file of known encoding, which can be read any number of times."""

    path: Path
    encoding: str
    errors: str = "strict"

    @contextmanager
    def open(self, newline: str | None = None) -> Iterator[IO[str]]:
        """Open the file as text, without its byte order mark."""
        encoding = "utf-8-sig" if self.encoding == "utf-8" else self.encoding
        try:
            with open_bytes(self.path) as stream:
                yield io.TextIOWrapper(stream, encoding, self.errors, newline)
        except UnicodeDecodeError:
            if self.errors != "strict":  # such as UTF-16 with no byte order mark
                raise
            raise self.misfit() from None

    def misfit_line(self) -> int:
        """Return the number of the first line that does not fit the encoding."""
        lines = TextFile(self.path, self.encoding, "frequentiment.mark").lines()
        return next((number for number, text in enumerate(lines, 1) if "\ud800" in text), 1)

    def misfit(self) -> InputError:
        """Return the error for that line."""
        return InputError(f"line {self.misfit_line():,} is not valid {self.encoding}. {NAME_IT}")

    def head(self) -> str:
        """Return the start of the text."""
        return next(self.chunks(), "")

    def chunks(self) -> Iterator[str]:
        """Yield the text in pieces of bounded size."""
        with self.open() as stream:
            while chunk := stream.read(CHUNK):
                yield chunk

    def lines(self) -> Iterator[str]:
        """Yield lines, with their endings as they are."""
        with self.open(newline="") as stream:
            while line := stream.readline(limits.RECORD_CHARACTERS + 1):
                check_record_length(len(line))
                yield line
