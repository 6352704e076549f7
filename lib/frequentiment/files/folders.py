"""Finding the files of a study, one for each domain."""

import re
from os import PathLike
from pathlib import Path

from frequentiment.errors import InputError
from frequentiment.files.sources import SNAP_NAMES
from frequentiment.files.streams import NOT_REVIEWS

_SUFFIXES = re.compile(
    r"(\.(csv|tsv|tab|txt|json|jsonl|ndjson|xlsx|xlsm|parquet|pq))?(\.(gz|bz2|xz|zst|zip))?$", re.I
)
_DOMAINS = {snap: domain for domain, snap in SNAP_NAMES.items()}


def domain_name(path: Path) -> str:
    """Return a file's name without its suffixes. SNAP's names become the article's domains.

    >>> domain_name(Path("shoes.2024.csv.gz")), domain_name(Path("Movies_&_TV.txt.gz"))
    ('shoes.2024', 'movies_tv')
    """
    name = _SUFFIXES.sub("", path.name) or path.name
    return _DOMAINS.get(name, name) if ".txt" in path.suffixes else name


def find_files(path: str | PathLike[str]) -> dict[str, Path]:
    """Map domain names, in order, to files: one file, or those directly inside a folder."""
    path = Path(path).expanduser()
    if not path.exists():
        raise InputError(f"{path}: no such file or folder.")
    if not path.is_dir():
        return {domain_name(path): path}
    found: dict[str, Path] = {}
    for file in sorted(path.iterdir()):
        if file.is_dir() or NOT_REVIEWS.fullmatch(file.name):
            continue
        name = domain_name(file)
        if (other := found.setdefault(name.casefold(), file)) != file:
            raise InputError(
                f"{path}: {other.name} and {file.name} would both be the domain {name!r}. "
                "Move or rename one."
            )
    if not found:
        raise InputError(f"{path}: has no files of reviews. Subfolders are not searched.")
    return {domain_name(found[key]): found[key] for key in sorted(found)}
