"""Sentiment lexicons learned from star-rated reviews."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from frequentiment.article.estimator import Frequentiment
    from frequentiment.learned import LearnedLexicon
    from frequentiment.reading import read_reviews

__version__ = "0.1.0"
__all__ = ["Frequentiment", "LearnedLexicon", "read_reviews"]

# Imported on first use, so that the command starts at once.
_HOMES = {
    "Frequentiment": "article.estimator",
    "LearnedLexicon": "learned",
    "read_reviews": "reading",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
