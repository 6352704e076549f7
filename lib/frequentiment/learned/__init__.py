"""The learned lexicon: supervised accuracy at a lexicon's cost.

Scoring runs through `texts`, `tokeniser`, `terms`, `matching` and `lexicon`. Fitting adds
`corpus`, `descent`, `calibration` and `training`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from frequentiment.learned.estimator import IDEAS, LearnedLexicon

__all__ = ["IDEAS", "LearnedLexicon"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `frequentiment explain` does not wait for scikit-learn.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.estimator"), name)
