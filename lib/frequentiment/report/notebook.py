"""What the chapters share: their study, their toy example, and their way to quote a review."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import fields
from itertools import chain
from pathlib import Path
from textwrap import shorten
from typing import Any

import pandas as pd
from tqdm import tqdm

from frequentiment.errors import InputError
from frequentiment.report.page import Block, say
from frequentiment.report.parameters import check_parameters
from frequentiment.study.results import MANIFEST, Results
from frequentiment.study.run import Study
from frequentiment.study.settings import DESIGN, Settings
from frequentiment.text.contacts import mask_contacts

_LONGEST_QUOTATION = 600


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
    return tqdm(items, description, total, delay=0.5)


def run_marks(folder: Path) -> list[str]:
    """Return marks by which to know a run folder again, without giving its path away.

    There is one for each file of reviews, since a later run may add files.
    """
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        design = [folder.resolve().name, *(manifest["parameters"][name] for name in DESIGN)]
        facts = [json.dumps([design, file["sha256"]]) for file in manifest["data"].values()]
    except OSError, ValueError, LookupError, TypeError:  # any folder may hold a run.json
        return []
    return [hashlib.sha256(text.encode()).hexdigest()[:12] for text in facts]


def _find_run(mark: str) -> Path:
    here = Path.cwd()
    for folder in chain([here], here.glob("*/"), here.parents, here.glob("*/*/")):
        if mark in run_marks(folder):
            return folder
    raise InputError(
        "This chapter continues the run of the book that it came from, which is not in or around "
        f"{here}. Move the notebook beside that run folder, or set `out` to the folder's path. "
        'To start a new run on the bundled reviews, set out = "new-run".'
    )


def open_study(namespace: dict[str, Any], continues: str | None = None) -> Study:
    """Return the study that a notebook's parameters describe. Pass it `globals()`.

    A parameter that is None takes the run folder's value. With no `out`, the folder is the one
    nearby that has `continues` among its `run_marks`.
    """
    names = [field.name for field in fields(Settings)]
    check_parameters(namespace, names)
    given = {name: namespace[name] for name in names if namespace.get(name) is not None}
    if continues and "out" not in given:
        given["out"] = _find_run(continues)
    return Study.resume(progress=_progress, **given)


def fused_lexicons(study: Study) -> dict[str, Any]:
    """Return the unfitted lexicons that a study's ensembles fuse, by name."""
    return next(it.estimator.lexicons for it in study.methods.values() if it.family == "ensemble")


def quote(study: Study, reviews: pd.DataFrame) -> pd.Series:
    """Return some reviews' texts with contacts masked, or their rows if they are private."""
    if not study.quotable:
        hidden = "Row {} of your file. Its text is shown only with --quotes, or quotes = True."
        return reviews.index.to_series().map(hidden.format)
    return reviews.text.map(lambda text: shorten(mask_contacts(text), _LONGEST_QUOTATION))


def first_fold(results: Results, domain: str, key: str) -> Block:
    """Say what the run found for a method on the fold that a chapter has just worked through."""
    family, method = key.split("/")
    rows = results["scores"].query(
        "domain == @domain and fold == 1 and family == @family and method == @method",
        local_dict={"domain": domain, "family": family, "method": method},
    )
    if rows.empty:
        return say(f"This run leaves out `{key}`, which we fitted above.")
    return say(
        f"For `{key}` on the fold that we used above, `scores.csv` has F = "
        f"{rows.f_measure.item():.4f}."
    )
