"""From a path to bytes and to text, whatever the compression and the encoding."""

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

import chardet
from xopen import xopen

from frequentiment.errors import InputError
from frequentiment.files import limits

HEAD_BYTES = 1 << 20
CHUNK_CHARACTERS = 1 << 20
ZIP = b"PK\x03\x04"
NOT_REVIEWS = re.compile(
    r"(\.|~\$).*|(readme|licen[cs]e|copying|notice)([.-].*)?|thumbs\.db|desktop\.ini|.*\.md", re.I
)
# Those that spreadsheets and shops write. Offered all that it knows, chardet errs on short files.
ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman", "koi8-r"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("iso8859-2", "cp932", "euc-jp", "cp949", "gb18030", "big5"),
]
_NAME_IT = "Name its encoding, as in --encoding cp1252, or save it as UTF-8."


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


def _evidence(stream: IO[bytes]) -> bytes:
    """Return the lines that can show a file's encoding: those beyond ASCII, however far down."""
    evidence = b""
    while block := stream.read(HEAD_BYTES) + stream.readline(HEAD_BYTES):
        if (
            block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            or block.count(0) > len(block) / 20
        ):
            return block  # UTF-16 has no ASCII lines
        if not block.isascii():
            lines = [line.replace(b"\0", b"") for line in block.splitlines() if not line.isascii()]
            # A file that is partly UTF-8 must fail at its other lines, and not garble these.
            utf_8 = [line for line in lines if line.decode(errors="ignore").encode() == line]
            if len(utf_8) > len(lines) / 10:
                return utf_8[0]
            evidence = b"\n".join([evidence, *lines, b""])[: chardet.DEFAULT_MAX_BYTES + 1]
    return evidence


def detect_encoding(path: Path) -> str:
    """Return the encoding of a text file."""
    with open_bytes(path) as stream:
        evidence = _evidence(stream)
    found = chardet.detect(
        evidence, include_encodings=ENCODINGS, compat_names=False, no_match_encoding=None
    )
    if found["encoding"] is None:
        raise InputError(f"is not text in a usual encoding. {_NAME_IT}")
    # With next to no evidence, reading it as UTF-8 stops at the line that is in doubt.
    return found["encoding"] if found["confidence"] > 0.005 else "utf-8"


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
    errors: str = "strict"

    @contextmanager
    def open(self, newline: str | None = None) -> Iterator[IO[str]]:
        """Open the file as text, without its byte order mark."""
        encoding = "utf-8-sig" if self.encoding == "utf-8" else self.encoding
        try:
            with open_bytes(self.path) as stream:
                yield io.TextIOWrapper(stream, encoding, self.errors, newline)
        except UnicodeDecodeError:
            lines = enumerate(TextFile(self.path, encoding, "frequentiment.mark").lines(), 1)
            line = next((number for number, text in lines if "\ud800" in text), 1)
            raise InputError(f"line {line:,} is not valid {self.encoding}. {_NAME_IT}") from None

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
