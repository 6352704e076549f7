"""Run the whole study on the ten Amazon domains, and store its tables in data/recorded."""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from tqdm import tqdm

from frequentiment.article.frequentiment import NGRAMS
from frequentiment.files.atomic import atomic
from frequentiment.report.exhibits import RECORDED
from frequentiment.study.results import to_csv
from frequentiment.study.run import Study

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
shared = {"data": options.data, "lexicons": options.lexicons, "folds": options.folds}
study = Study(**shared, article_domains=True, out=options.out, progress=tqdm)
if study.missing:
    parser.error(f"the recorded run needs every lexicon; missing: {', '.join(study.missing)}")
results = study.run()
repeated = Study(
    **shared,
    domains="electronics",
    keep_duplicates=True,
    out=options.out / "duplicates",
    progress=tqdm,
)
# The rows and verdicts are of no use without the reviews, which are not shipped.
files = {name: it for name, it in results.files().items() if not name.endswith(".parquet")} | {
    "duplicates.csv": to_csv(repeated.run(WITH_DUPLICATES)["scores"]).encode(),
    "agreement.csv": to_csv(pd.DataFrame(agreement(results["terms"], authors))).encode(),
}
for name, content in files.items():
    with atomic(RECORDED / name) as scratch:
        scratch.write_bytes(content)
