"""The study against a plain script, both from the file to the scores of ten folds."""

import time
from tempfile import TemporaryDirectory

import pandas as pd
import plain_study

from frequentiment.article.frequentiment import NGRAMS
from frequentiment.report.tables import by_domain
from frequentiment.study.run import Study


def measure(path, whole, lexicons):
    """Time three frequentiment lexicons, or the article's whole study, on both sides."""
    began = time.perf_counter()
    theirs = pd.Series(plain_study.run(pd.read_parquet(path), whole, lexicons))
    between = time.perf_counter()
    with TemporaryDirectory() as out:
        methods = ["lexicon", "ensemble", "supervised"] if whole else list(NGRAMS)
        study = Study(path, lexicons=lexicons, out=out)
        ours = by_domain(study.run(methods)["scores"]).mean()
        ended = time.perf_counter()
    gaps = (ours - theirs).abs()
    if not (gaps < 0.015).all():
        raise RuntimeError(f"The two sides disagree:\n{gaps}")
    return {
        "work": f"ten folds of {len(ours)} methods" if whole else "ten folds of frequentiment",
        "peer": "a plain script",
        "peer_seconds": between - began,
        "our_seconds": ended - between,
        "target": 6 if whole else 10,
    }
