"""Time each estimator in a process of its own: fitting, predicting in bulk, and one text a call.

    python benchmarks/estimator_speed.py REVIEWS

Each starts from raw text, and may use every core. A file with too few reviews is repeated.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import scale
from lexicon_speed import SHORT_TEXT, TRAINING_ROWS, seconds

import frequentiment as f

ESTIMATORS = {
    "Frequentiment": lambda: f.Frequentiment(),
    "Frequentiment, bigrams": lambda: f.Frequentiment(n=2),
    "FixedLexicon, Bing Liu's list": lambda: f.FixedLexicon("bing_liu"),
    "FixedLexicon, a list of one's own": lambda: f.FixedLexicon(scale.WORDLIST),
    "SemanticOrientation, PMI": lambda: f.SemanticOrientation("pmi"),
    "SemanticOrientation, LSA": lambda: f.SemanticOrientation("lsa"),
    "LexiconEnsemble": lambda: f.LexiconEnsemble(),
    "WordClassifier": lambda: f.WordClassifier(),
    "LearnedLexicon": lambda: f.LearnedLexicon(),
}
RUNS = [("Frequentiment", 200_000), *((name, TRAINING_ROWS) for name in ESTIMATORS)]


def time_one(name, folder):
    train, test = (pd.read_parquet(Path(folder, part)) for part in ("train", "test"))
    short = [text for text in test.text if len(text) <= SHORT_TEXT][:50]
    ESTIMATORS[name]().fit(train.text[:300], train.stars[:300]).predict(short[:1])  # loads code
    model = ESTIMATORS[name]()
    times = {
        "fit_seconds": seconds(lambda: model.fit(train.text, train.stars), runs=1),
        "predict_seconds": seconds(lambda: model.predict(test.text), runs=1),
        "one_text_seconds": seconds(lambda: [model.predict([it]) for it in short], 1) / len(short),
    }
    Path(folder, "times").write_text(json.dumps(times))


def rows(path):
    """Yield each estimator's times, and the peak memory of its whole process."""
    reviews = f.read_reviews(path).sample(frac=1, random_state=0)
    for name, size in RUNS:
        with TemporaryDirectory() as folder:
            order = np.resize(np.arange(len(reviews)), TRAINING_ROWS + size)
            reviews.iloc[order[:TRAINING_ROWS]].to_parquet(Path(folder, "test"))
            reviews.iloc[order[TRAINING_ROWS:]].to_parquet(Path(folder, "train"))
            _, peak = scale.watch(__file__, name, folder)
            times = json.loads(Path(folder, "times").read_text())
        sizes = {"trained": size, "predicted": TRAINING_ROWS}
        yield {"corpus": Path(path).stem, "estimator": name, **sizes, **times, "peak_mb": peak}


if __name__ == "__main__":
    if len(sys.argv) == 3:
        time_one(*sys.argv[1:])
    else:
        print(pd.DataFrame(rows(sys.argv[1])).to_string(index=False, float_format="{:.3g}".format))
