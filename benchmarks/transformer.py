"""Measure a published transformer on a sample of each domain, for the front page's chart.

    pip install ".[transformers]"
    python benchmarks/transformer.py --reviews FOLDER --output data/benchmarks/transformer.csv

The model is used as published, on one core. Its verdict is the class of its likeliest number of
stars. It reads the first 512 tokens of a review, and may have seen Amazon reviews in training.
"""

import argparse
import time
from pathlib import Path

import pandas as pd
import torch
from run import hardware
from transformers import pipeline

from frequentiment import macro_f, read_reviews
from frequentiment.files import find_files
from frequentiment.files.atomic import atomic

MODEL = "nlptown/bert-base-multilingual-uncased-sentiment"
SAMPLE = {1: 20, 2: 20, 3: 40, 4: 20, 5: 20}  # reviews of each star, balanced as the study's are


def measure(classify, path):
    reviews = read_reviews(path).drop_duplicates("text")
    sample = pd.concat(
        reviews[reviews.stars == stars].sample(count, random_state=0)
        for stars, count in SAMPLE.items()
    )
    sample = sample.sort_values("text", key=lambda texts: texts.str.len())  # for little padding
    start = time.process_time()
    answers = classify(sample.text.tolist(), truncation=True, max_length=512, batch_size=4)
    return {
        "model": MODEL,
        "reviews": len(sample),
        "f_measure": macro_f(sample.stars, [int(answer["label"][0]) for answer in answers]),
        "seconds": time.process_time() - start,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--reviews", type=Path, required=True, help="a file for each domain")
    parser.add_argument("--output", type=Path, required=True, help="the CSV file to write")
    options = parser.parse_args()
    torch.set_num_threads(1)
    classify = pipeline("text-classification", MODEL, device="cpu")
    files = find_files(options.reviews).items()
    table = pd.DataFrame({"domain": domain} | measure(classify, path) for domain, path in files)
    with atomic(options.output) as scratch:
        table.assign(hardware=hardware()).to_csv(scratch, index=False, float_format="%.4g")
    print(table.drop(columns="model").to_string(index=False))
