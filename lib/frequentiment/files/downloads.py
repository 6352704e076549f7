"""Downloading a source so that a partial or wrong file is never taken for a whole one."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote
from zipfile import is_zipfile

import pooch

from frequentiment.errors import InputError
from frequentiment.files.sources import Source


def default_cache() -> Path:
    """Return the folder for downloads, among the user's other caches."""
    return Path(pooch.os_cache("frequentiment"))


def address(source: Source, mirror: str | None = None) -> str:
    """Return where a source is downloaded from. A mirror is laid out like the cache."""
    if mirror is None:
        return source.url
    return f"{mirror.rstrip('/')}/{quote(f'{source.folder}/{source.file}')}"


def is_whole(path: Path, source: Source) -> bool:
    """Check a file against its checksum or, with none known, against what it should be."""
    if source.sha256 is not None:
        return bool(pooch.file_hash(str(path)) == source.sha256)
    if path.suffix == ".zip":
        return is_zipfile(path)
    return path.read_bytes().lstrip()[:1] not in (b"", b"<")  # nothing, or a web page


def download(source: Source, url: str, path: Path, progress: Any = False) -> None:
    """Download `url` to `path`. `progress` is a bar like tqdm's."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Pooch's own temporary file is not hidden, so one left by a kill would be read as a domain.
    with TemporaryDirectory(prefix=".partial-", dir=path.parent) as folder:
        scratch = Path(folder, path.name)
        try:
            pooch.HTTPDownloader(progress, chunk_size=1 << 16)(url, str(scratch), None)
        except OSError as error:
            raise InputError(f"Could not download {url}: {error}") from None
        if not is_whole(scratch, source):
            fault = "has another checksum" if source.sha256 else "is cut off, or is a web page"
            raise InputError(f"What {url} sent {fault}, so it was not kept.")
        scratch.replace(path)
