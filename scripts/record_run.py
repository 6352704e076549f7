"""Run the whole study on the ten Amazon domains, and store its tables in data/recorded."""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from tqdm import tqdm

from frequentiment.files.atomic import atomic
from frequentiment.report.exhibits import RECORDED
from frequentiment.study.methods import NGRAMS
from frequentiment.study.results import to_csv
from frequentiment.study.run import STAGES, Study
from frequentiment.study.settings import Settings

WITH_DUPLICATES = [
    *("bing_liu", "unigrams", "bigrams", "ensemble/adaboost"),
    *("supervised/decision_tree", "supervised/logistic_regression"),
]


def agreement(terms, authors):
    """Compare each of our first-fold lexicons with the authors' own, on the terms in both."""
    authors = authors[authors.fold == authors.fold.min()]
    for (domain, method), ours in terms.groupby(["domain", "method"]):
        theirs = authors[(authors.domain == domain) & (authors.n == NGRAMS[method])]
        both = ours.merge(theirs, on="term")
        yield {
            "domain": domain,
            "method": method,
            "shared_terms": len(both),
            "spearman": both.frequentiment.corr(both["rank"], method="spearman"),
            "same_sign": (np.sign(both.frequentiment) == both.sign).mean(),
        }


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", help="a folder with one file for each of the ten domains")
parser.add_argument("--lexicons", required=True, help="a folder with every optional lexicon")
parser.add_argument(
    "--authors",
    required=True,
    help="the authors' lexicons as Parquet: domain, fold, n, rank (0 is most negative), term, sign",
)
parser.add_argument("--folds", type=int, default=10)
parser.add_argument("--out", type=Path, default=Path("out/recording"), help="the run folder")
options = parser.parse_args()

authors = pd.read_parquet(options.authors)
settings = Settings(options.data, lexicons=options.lexicons, folds=options.folds, out=options.out)
study = Study(settings, tqdm)
if study.missing:
    parser.error(f"the recorded run needs every lexicon; missing: {', '.join(study.missing)}")
results = study.run(*STAGES)
repeated = replace(
    settings,
    domains="electronics",
    methods=WITH_DUPLICATES,
    keep_duplicates=True,
    out=options.out / "duplicates",
)
files = results.files() | {
    "duplicates.csv": to_csv(Study(repeated, tqdm).run(*STAGES)["scores"]),
    "agreement.csv": to_csv(pd.DataFrame(agreement(results["terms"], authors))),
}
for name, text in files.items():
    with atomic(RECORDED / name) as scratch:
        scratch.write_text(text, encoding="utf-8")
