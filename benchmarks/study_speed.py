"""The study against a plain script, both from the file to the scores of ten folds."""

import time
from functools import partial
from tempfile import TemporaryDirectory

import pandas as pd
import plain_study

from frequentiment.article.frequentiment import NGRAMS
from frequentiment.report.tables import by_domain
from frequentiment.study.run import Study


def compare(path, plain, methods, lexicons=None):
    """Time both sides, and check that they agree. Return the times and the number of methods."""
    began = time.perf_counter()
    theirs = pd.Series(plain(pd.read_parquet(path)))
    between = time.perf_counter()
    with TemporaryDirectory() as out:
        ours = by_domain(Study(path, lexicons=lexicons, out=out).run(methods)["scores"]).mean()
        ended = time.perf_counter()
    gaps = (ours - theirs).abs()
    if not (gaps < 0.015).all():
        raise RuntimeError(f"The two sides disagree:\n{gaps}")
    return {"peer_seconds": between - began, "our_seconds": ended - between}, len(ours)


def rows(path, lexicons):
    """Time three frequentiment lexicons, the article's whole study, and a user's classifier."""
    article = partial(plain_study.run, lexicon_folder=lexicons)
    for name, plain, methods, target in [
        ("frequentiment", partial(article, whole=False), list(NGRAMS), 10),
        ("{} methods", partial(article, whole=True), ["lexicon", "ensemble", "supervised"], 6),
        ("one's own classifier", plain_study.run_ridge, {"ridge": plain_study.ridge}, 1),
    ]:
        times, count = compare(path, plain, methods, lexicons)
        work = f"ten folds of {name.format(count)}"
        yield {"work": work, "peer": "a plain script", **times, "target": target}
