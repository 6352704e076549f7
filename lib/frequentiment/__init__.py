"""Sentiment lexicons learned from star-rated reviews."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from frequentiment.article.ensemble import LexiconEnsemble as LexiconEnsemble
    from frequentiment.article.fixed import FixedLexicon as FixedLexicon
    from frequentiment.article.frequentiment import Frequentiment as Frequentiment
    from frequentiment.article.orientation import SemanticOrientation as SemanticOrientation
    from frequentiment.article.supervised import WordClassifier as WordClassifier
    from frequentiment.files import read_reviews as read_reviews
    from frequentiment.labels import macro_f as macro_f
    from frequentiment.labels import macro_f_scorer as macro_f_scorer
    from frequentiment.labels import stars_to_labels as stars_to_labels
    from frequentiment.learned import LearnedLexicon as LearnedLexicon
    from frequentiment.study.run import Study as Study
    from frequentiment.summary.tables import summarise as summarise

__version__ = "0.2.0"

# Imported on first use, so that the command starts at once.
_HOMES = {
    "Study": "study.run",
    "FixedLexicon": "article.fixed",
    "LexiconEnsemble": "article.ensemble",
    "SemanticOrientation": "article.orientation",
    "WordClassifier": "article.supervised",
    "Frequentiment": "article.frequentiment",
    "LearnedLexicon": "learned",
    "macro_f": "labels",
    "macro_f_scorer": "labels",
    "read_reviews": "files",
    "stars_to_labels": "labels",
    "summarise": "summary.tables",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
