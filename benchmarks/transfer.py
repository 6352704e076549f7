"""Measure how the ready-made lexicon's recipe does on what it was never shown.

    python benchmarks/transfer.py DATA sources    # leave out hotels, apps, restaurants, tweets
    python benchmarks/transfer.py DATA domains    # leave out each Amazon domain, then fit to it

DATA is as for scripts/pretrain.py. Each row needs a lexicon of its own, which takes over a minute
to build. Each command writes its table to data/benchmarks.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from frequentiment import LearnedLexicon, macro_f, read_reviews
from frequentiment.labels import polarity
from frequentiment.learned.storage import write_lexicon
from frequentiment.resources import DATA
from frequentiment.study.draws import draw_folds
from frequentiment.text.copies import fingerprints

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts"))
from pretrain import count_cases, pretrain, read_sources, seed_polarities

EACH_CLASS = 3_000  #: test texts of a source


def build(reviews: pd.DataFrame) -> LearnedLexicon:
    """Return the lexicon that the ready-made one's recipe gives on some of its texts."""
    reviews = reviews.reset_index(drop=True)
    with TemporaryDirectory() as scratch:
        path = Path(scratch) / "prior.json"
        write_lexicon(pretrain(reviews, seed_polarities(), count_cases(reviews.text)), path)
        return LearnedLexicon.load(path)


def sources(folder: Path) -> Iterator[dict]:
    reviews = read_sources(folder)
    for name in ("hotels", "apps", "restaurants", "tweets"):
        model = build(reviews[reviews.source != name])
        own = reviews[reviews.source == name]
        test = own.groupby(polarity(own.stars)).sample(EACH_CLASS, random_state=0)
        yield {"left_out": name, "f_measure": macro_f(test.stars, model.predict(test.text))}


def domains(folder: Path) -> Iterator[dict]:
    reviews = read_sources(folder)
    for path in sorted((folder / "amazon").glob("*.parquet")):
        own = read_reviews(path)
        others = (reviews.domain != path.stem) & ~np.isin(
            reviews.fingerprint, fingerprints(own.text)
        )
        prior, (drawn, splits) = build(reviews[others]), draw_folds(own)
        scores = []
        for fold, (train, test) in enumerate(splits):
            model = LearnedLexicon(prior=prior, random_state=fold)
            model.fit(drawn.text.iloc[train], drawn.stars.iloc[train])
            scores.append(macro_f(drawn.stars.iloc[test], model.predict(drawn.text.iloc[test])))
        yield {"left_out": path.stem, "f_measure": np.mean(scores)}


def main() -> None:
    parts = {"sources": sources, "domains": domains}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of amazon, services and labelled")
    parser.add_argument("part", choices=parts)
    arguments = parser.parse_args()

    table = pd.DataFrame(parts[arguments.part](arguments.data))
    output = DATA / "benchmarks" / f"left_out_{arguments.part}.csv"
    table.to_csv(output, index=False, float_format="%.4f")
    print(table.round(3), f"Mean: {table.f_measure.mean():.3f}", sep="\n")


if __name__ == "__main__":
    main()
