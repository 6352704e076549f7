"""Reading exports, writing tables, and downloads."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from frequentiment.files.options import ReadOptions

if TYPE_CHECKING:
    from frequentiment.files.folders import find_files
    from frequentiment.files.reviews import ReadReport, ReviewFile, read_reviews

__all__ = ["ReadOptions", "ReadReport", "ReviewFile", "find_files", "read_reviews"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that a command that reads no reviews does not wait for pandas.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = "folders" if name == "find_files" else "reviews"
    return getattr(import_module(f"{__name__}.{home}"), name)
