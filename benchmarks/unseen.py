"""Measure the ready-made lexicon, with no training, on domains that it has not seen.

    python benchmarks/unseen.py --reviews FOLDER --output data/benchmarks/unseen.csv

Every method is tested on the test rows of the study's balanced draws, made after dropping the
texts that the lexicon was trained on. VADER's best thresholds come from the training rows.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from frequentiment import LearnedLexicon, read_reviews
from frequentiment.article.thresholds import best_cuts, between, verdicts
from frequentiment.files import find_files
from frequentiment.files.atomic import atomic
from frequentiment.labels import label_polarity, measures, polarity
from frequentiment.study.draws import draw_folds
from frequentiment.study.peers import VADER_THRESHOLD, vader_scores


def measure(path: Path, folds: int) -> Iterator[tuple[int, str, float]]:
    """Yield fold, method and macro F for one domain."""
    model, reviews = LearnedLexicon.pretrained(), read_reviews(path)
    reviews, splits = draw_folds(reviews[~model.has_seen(reviews.text)], folds)
    truth, vader = (
        polarity(reviews.stars.to_numpy()),
        vader_scores(reviews.text.tolist()).to_numpy(),
    )
    ours = label_polarity(model.predict(reviews.text))
    for fold, (train, test) in enumerate(splits):
        predictions = {
            "pretrained_lexicon": ours,
            "vader": verdicts(vader, VADER_THRESHOLD),
            "vader_best_thresholds": between(vader, *best_cuts(vader[train], truth[train])),
        }
        for method, predicted in predictions.items():
            yield fold, method, measures(truth[test], predicted[test])["f_measure"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--reviews", type=Path, required=True, help="a file for each domain")
    parser.add_argument("--output", type=Path, required=True, help="the CSV file to write")
    parser.add_argument("--folds", type=int, default=10)
    arguments = parser.parse_args()

    files = find_files(arguments.reviews).items()
    table = pd.DataFrame(
        [(domain, *row) for domain, path in files for row in measure(path, arguments.folds)],
        columns=["domain", "fold", "method", "f_measure"],
    )
    with atomic(arguments.output) as scratch:
        table.to_csv(scratch, index=False, float_format="%.4f")
    print(table.pivot_table("f_measure", "domain", "method", margins=True).round(3).iloc[:, :-1])


if __name__ == "__main__":
    main()
