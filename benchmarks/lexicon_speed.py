"""Time the learned lexicon and the article's beside their peers, on one file of reviews.

    python benchmarks/lexicon_speed.py REVIEWS

A lexicon always starts from raw Python strings. fastText is given text already prepared.
The learned lexicon's times are the best of a few runs. The article's remembers what NLTK said
of a text, so it is timed once, on reviews that it has not met, as far as the file has them.
"""

import argparse
import re
from collections.abc import Callable
from functools import partial
from os import environ
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import repeat
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from frequentiment import Frequentiment, LearnedLexicon, read_reviews
from frequentiment.labels import polarity

TRAINING_ROWS = 12_000
SCORED_ROWS = 200_000  # a smaller file is repeated, so that no run is too short to time
VADER_ROWS = 3_000  # VADER is timed on a sample, and its time scaled up by length
SHORT_TEXT = 100  # characters
COLUMNS = ("work", "peer", "peer_seconds", "our_seconds", "target")


def seconds(work: Callable[[], object], runs: int = 3) -> float:
    return min(repeat(work, number=1, repeat=runs))


def prepare(text: str) -> str:
    """Lower the case and set punctuation apart, as fastText's tutorial does."""
    return " ".join(re.sub(r"([.!?,'/()])", r" \1 ", text.lower()).split())


def time_fasttext(train: pd.DataFrame, texts: list[str]) -> float:
    import fasttext

    with TemporaryDirectory() as folder:
        path = Path(folder) / "train.txt"
        labelled = zip(polarity(train.stars.to_numpy()), train.text, strict=True)
        lines = (f"__label__{label} {prepare(text)}\n" for label, text in labelled)
        path.write_text("".join(lines), encoding="utf-8")
        model = fasttext.train_supervised(str(path), wordNgrams=2, thread=1, verbose=0)
    prepared = [prepare(text) for text in texts]
    return seconds(lambda: model.predict(prepared), runs=2)


def measure(reviews_path: str | Path) -> list[dict[str, object]]:
    """Return a row for each comparison. `target` is the least wanted ratio of the two times."""
    reviews = read_reviews(reviews_path).sample(frac=1, random_state=0)
    texts = reviews.text.tolist()
    texts *= max(1, SCORED_ROWS // len(texts))
    sample, train = texts[:VADER_ROWS], reviews[:TRAINING_ROWS]
    short = [text for text in texts if len(text) <= SHORT_TEXT][:VADER_ROWS]
    train_texts, vader = train.text.tolist(), SentimentIntensityAnalyzer().polarity_scores
    one, two = (LearnedLexicon.pretrained().set_params(n_jobs=jobs) for jobs in (1, 2))
    tfidf = make_pipeline(
        TfidfVectorizer(ngram_range=(1, 3), binary=True, min_df=3),
        LogisticRegression(alpha=1 / 3, max_iter=5_000),
    )

    with threadpool_limits(1):
        one_core = seconds(lambda: one.predict(texts), runs=6)
        scale = sum(map(len, texts)) / sum(map(len, sample))
        vader_once = seconds(lambda: [vader(text) for text in short]) / len(short)
        rows = [
            ("predict, one core", "fastText", time_fasttext(train, texts), one_core, 8),
            (
                "predict, one core",
                "VADER",
                seconds(lambda: [vader(text) for text in sample], runs=2) * scale,
                one_core,
                150,
            ),
            (
                "predict, two cores",
                "one core",
                one_core,
                seconds(lambda: two.predict(texts), 6),
                1.7,
            ),
            (
                "predict, one short text a call",
                "VADER",
                vader_once,
                seconds(lambda: [one.predict([text]) for text in short]) / len(short),
                1,
            ),
            (
                "annotate, one short text a call",
                "VADER",
                vader_once,
                seconds(lambda: [one.annotate([text]) for text in short]) / len(short),
                0.3,
            ),
            (
                f"fit, {len(train):,} reviews",
                "TF-IDF with logistic regression",
                seconds(lambda: tfidf.fit(train_texts, polarity(train.stars.to_numpy())), runs=2),
                seconds(lambda: LearnedLexicon(n_jobs=1).fit(train_texts, train.stars)),
                3,
            ),
        ]
    return [dict(zip(COLUMNS, row, strict=True)) for row in rows]


def measure_article(reviews_path: str | Path) -> list[dict[str, object]]:
    """Return the rows of `measure` for the article's lexicon, on one core."""
    reviews = read_reviews(reviews_path).sample(frac=1, random_state=0)
    train, texts = reviews[:TRAINING_ROWS], reviews.text[::-1].tolist()
    ours = Frequentiment().fit(train.text, train.stars)
    peer = make_pipeline(CountVectorizer(), LogisticRegression(max_iter=5_000))
    peer.fit(train.text, polarity(train.stars.to_numpy()))
    short = [text for text in texts if len(text) <= SHORT_TEXT][:VADER_ROWS]
    vader = SentimentIntensityAnalyzer().polarity_scores
    calls = (vader, lambda text: ours.predict([text]))
    once = [seconds(lambda call=call: [*map(call, short)], 1) / len(short) for call in calls]
    rows = [("predict, one short text a call", "VADER", *once, 1)]

    texts *= 110_000_000 // sum(map(len, texts)) + 1
    first, second = np.cumsum([len(text) for text in texts]).searchsorted([10e6, 110e6])
    with threadpool_limits(1), patch.dict(environ, LOKY_MAX_CPU_COUNT="1"):
        for size, part, target in [(10, texts[:first], 2), (100, texts[first:second], 4)]:
            times = [seconds(partial(model.predict, part), runs=1) for model in (peer, ours)]
            name = "CountVectorizer with logistic regression"
            rows.append((f"predict {size} MB, one core", name, *times, target))
    return [dict(zip(COLUMNS, row, strict=True)) for row in rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("reviews", type=Path, help="a file of rated reviews")
    path = parser.parse_args().reviews
    table = pd.concat(
        {"learned": pd.DataFrame(measure(path)), "article": pd.DataFrame(measure_article(path))}
    ).droplevel(1)
    table["ratio"] = table.peer_seconds / table.our_seconds
    print(table.to_string(float_format="{:.3g}".format))


if __name__ == "__main__":
    main()
