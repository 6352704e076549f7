"""What a notebook needs to start: its study, and the example that every chapter works by hand."""

import ast
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

import pandas as pd
from tqdm import tqdm

from frequentiment.errors import unknown
from frequentiment.study.run import Study
from frequentiment.study.settings import Settings


def five_reviews() -> pd.DataFrame:
    """Return five made-up reviews, one for each star."""
    texts = [
        "Broken zipper. A waste of money.",
        "Broken strap, bad fabric.",
        "Good fabric, but plain.",
        "Lovely fabric and a good zipper.",
        "Lovely! Worth the money.",
    ]
    return pd.DataFrame({"text": texts, "stars": range(1, 6)}, pd.RangeIndex(1, 6, name="review"))


def _progress(items: Iterable[Any], description: str, total: int | None) -> Iterable[Any]:
    return tqdm(items, description, total, leave=False)


def assigned_names(code: str) -> list[str]:
    """Return the variables that some code sets."""
    names = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name))
    return [node.id for node in names if isinstance(node.ctx, ast.Store)]


def open_study(namespace: dict[str, Any]) -> Study:
    """Return the study that a notebook's parameters describe. Pass it `globals()`.

    papermill only warns of a parameter that a notebook lacks, so a slip would run with the
    default. This reads the cell that papermill injected, and stops instead.
    """
    names = [field.name for field in fields(Settings)]
    for cell in namespace.get("In", ()):
        if cell.startswith("# Parameters\n"):
            for name in assigned_names(cell):
                if name not in names:
                    raise unknown("parameter", name, names)
    given = {name: namespace[name] for name in names if name in namespace}
    return Study.resume(progress=_progress, **given)
