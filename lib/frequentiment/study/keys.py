"""Names for cached work. A key covers all that a result depends on, so none can go stale."""

import hashlib
import json
import platform
from functools import cache
from importlib.metadata import version
from pathlib import Path

from frequentiment.resources import PACKAGE

_PACKAGES = """frequentiment beautifulsoup4 charset-normalizer nltk numba numpy pandas pyarrow
    python-calamine scikit-learn scipy unidecode vaderSentiment"""
_PRESENTATION = {"cli", "compendium", "report"}


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def versions() -> dict[str, str]:
    """Return the versions of Python and of the packages that compute results."""
    return {"python": platform.python_version()} | {
        name: version(name) for name in _PACKAGES.split()
    }


@cache
def code_hash() -> str:
    """Hash the library's source, less the parts that only present results."""
    paths = [path.relative_to(PACKAGE) for path in sorted(PACKAGE.rglob("*.py"))]
    hashes = [file_hash(PACKAGE / path) for path in paths if path.parts[0] not in _PRESENTATION]
    return hashlib.sha256("".join(hashes).encode()).hexdigest()


def key(*parts: object) -> str:
    """Return the key of work done by today's code and packages on these inputs."""
    text = json.dumps([code_hash(), versions(), parts], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:24]
