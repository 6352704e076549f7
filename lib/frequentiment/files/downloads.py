"""Downloading a source so that a partial or wrong file is never taken for a whole one."""

import gzip
import hashlib
import shutil
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote
from zipfile import is_zipfile

import platformdirs
import requests
import urllib3

from frequentiment.errors import InputError
from frequentiment.files.atomic import atomic
from frequentiment.files.sources import Source

PAUSES = (1, 2, 4, 8)  #: the seconds before each further attempt
_BUSY = (408, 429, 500, 502, 503, 504)
_NETWORK = (requests.RequestException, urllib3.exceptions.HTTPError)


def default_cache() -> Path:
    """Return the folder for downloads, among the user's other caches."""
    return platformdirs.user_cache_path("frequentiment")


def address(source: Source, mirror: str | None = None) -> str:
    """Return where a source is downloaded from. A mirror is laid out like the cache."""
    if mirror is None:
        return source.url
    return f"{mirror.rstrip('/')}/{quote(f'{source.folder}/{source.file}')}"


def is_whole(path: Path, source: Source) -> bool:
    """Check a file against its checksum or, with none known, against what it should be."""
    if source.sha256 is not None:
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest() == source.sha256
    if path.suffix == ".zip":
        return is_zipfile(path)
    return path.read_bytes().lstrip()[:1] not in (b"", b"<")  # nothing, or a web page


def _receive(url: str, path: Path, resume: bool, bar: Any) -> bool:
    """Save the bytes as they are sent, and return whether the server calls them gzip-encoded."""
    start = path.stat().st_size if resume else 0
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
    with requests.get(url, headers=headers, stream=True, timeout=30) as response:
        response.raise_for_status()
        with path.open("ab" if response.status_code == 206 else "wb") as stream:
            length = response.raw.length_remaining
            bar.reset(length and length + stream.tell())
            bar.update(stream.tell())
            for chunk in response.raw.stream(1 << 16, decode_content=False):
                bar.update(stream.write(chunk))
        return "gzip" in response.headers.get("Content-Encoding", "")


def _receive_patiently(url: str, path: Path, resume: bool, bar: Any) -> bool:
    """Try again after a dropped connection or a busy server."""
    pauses = list(PAUSES)
    while True:
        try:
            return _receive(url, path, resume, bar)
        except _NETWORK as error:
            response = getattr(error, "response", None)
            is_final = (
                isinstance(error, ValueError)
                if response is None
                else response.status_code not in _BUSY
            )
            if is_final or not pauses:
                raise InputError(f"Could not download {url}: {error}") from None
            asked = "" if response is None else response.headers.get("Retry-After", "")
            time.sleep(max(pauses.pop(0), min(int(asked), 60) if asked.isdecimal() else 0))


def _unpack(path: Path) -> bool:
    """Replace a gzip file by its contents, and return whether it was a whole one."""
    with atomic(path) as plain, gzip.open(path) as packed, plain.open("wb") as stream:
        with suppress(EOFError, zlib.error, gzip.BadGzipFile):
            shutil.copyfileobj(packed, stream)
            return True
        return False


def download(source: Source, url: str, path: Path, bar: Any) -> None:
    """Download `url` to `path`, and show the progress on a tqdm `bar`."""
    has_checksum = source.sha256 is not None
    with atomic(path) as scratch:
        scratch.touch()
        # Only a checksum can vouch for a file that came in pieces.
        encoded = _receive_patiently(url, scratch, has_checksum, bar)
        if (has_checksum or not encoded) and is_whole(scratch, source):
            return  # some servers call any .gz file encoded, though they send it as it is
        if not (encoded and _unpack(scratch) and is_whole(scratch, source)):
            fault = "has another checksum" if has_checksum else "is cut off, or is a web page"
            raise InputError(f"What {url} sent {fault}, so it was not kept.")
