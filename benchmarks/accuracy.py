"""Measure the learned lexicon on tweets, sentences and other languages.

    python benchmarks/accuracy.py DATA ready-made    # with no fitting, beside VADER
    python benchmarks/accuracy.py DATA fitted        # fitted to each labelled set, beside others

DATA is as for scripts/pretrain.py, with labelled/*.parquet and formats/dated_app_reviews.csv.
Each command writes its table to data/benchmarks. A test text that a method was trained on is
dropped for all methods.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from transfer import build, read_sources

from frequentiment import Frequentiment, LearnedLexicon, read_reviews, stars_to_labels
from frequentiment.article.thresholds import verdicts
from frequentiment.labels import CLASSES, label_polarity, measures
from frequentiment.resources import DATA
from frequentiment.study.peers import VADER_THRESHOLD, vader_scores
from frequentiment.text.copies import fingerprints

LANGUAGES = ("arabic", "french", "german", "hindi", "italian", "portuguese", "spanish")
FITTED = ("tweets", *(f"{name}_tweets" for name in LANGUAGES), "polish_hotels", "polish_medicine")
METHODS = {
    "frequentiment": Frequentiment(),
    "learned_lexicon": LearnedLexicon(),
    "character_tfidf": make_pipeline(
        TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True),
        LinearSVC(random_state=0),
    ),
}


def read_labelled(folder: Path, name: str) -> pd.DataFrame:
    """Return a set's text and label, without the rows that have none of the three classes."""
    rows = pd.read_parquet(folder / "labelled" / f"{name}.parquet")
    if "label" not in rows:
        rows["label"] = stars_to_labels(rows.stars)
    return rows[rows.label.isin(CLASSES)]


def vader(texts: pd.Series) -> np.ndarray:
    """Return VADER's polarities, at the thresholds that its authors advise."""
    return verdicts(np.asarray(vader_scores(texts.tolist())), VADER_THRESHOLD)


def _row(name: str, method: str, test: pd.DataFrame, predicted: np.ndarray) -> dict:
    found = measures(label_polarity(test.label), predicted)
    return {"set": name, "method": method, "texts": len(test)} | found


def ready_made(folder: Path) -> Iterator[dict]:
    names = ("tweets", "vader_tweets", "vader_product_sentences", "restaurant_aspects")
    sets = {name: read_labelled(folder, f"{name}_test") for name in names}
    apps = read_reviews(folder / "formats" / "dated_app_reviews.csv")
    sets["mental_health_apps"] = apps.assign(label=stars_to_labels(apps.stars))
    model = LearnedLexicon.pretrained()
    for name, rows in sets.items():
        test = rows[~model.has_seen(rows.text)]
        yield _row(name, "pretrained_lexicon", test, label_polarity(model.predict(test.text)))
        yield _row(name, "vader", test, vader(test.text))


def fitted(folder: Path) -> Iterator[dict]:
    for name in FITTED:
        train, test = (read_labelled(folder, f"{name}_{part}") for part in ("train", "test"))
        seen = np.isin(fingerprints(test.text), fingerprints(train.text))
        test = test[~(seen | LearnedLexicon.pretrained().has_seen(test.text))]
        for method, estimator in METHODS.items():
            predicted = clone(estimator).fit(train.text, train.label).predict(test.text)
            yield _row(name, method, test, label_polarity(predicted))
        if name == "tweets":  # `fit` will not use a prior that was trained on these, so build one
            model = LearnedLexicon(prior=build(read_sources(folder).query("source != 'tweets'")))
            predicted = model.fit(train.text, train.label).predict(test.text)
            yield _row(name, "learned_lexicon_with_prior", test, label_polarity(predicted))


def main() -> None:
    parts = {"ready-made": ready_made, "fitted": fitted}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of all the data sets")
    parser.add_argument("part", choices=parts)
    arguments = parser.parse_args()

    table = pd.DataFrame(parts[arguments.part](arguments.data))
    output = DATA / "benchmarks" / f"{arguments.part.replace('-', '_')}.csv"
    table.to_csv(output, index=False, float_format="%.4f")
    print(table.pivot(index="set", columns="method", values=["f_measure", "recall"]).round(3))


if __name__ == "__main__":
    main()
