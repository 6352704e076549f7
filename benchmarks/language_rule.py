"""Count the rows that the ready-made lexicon takes for another language.

    python benchmarks/language_rule.py --foreign FILE... --english FILE... --output RESULT.csv

Of a foreign file, only the rows of five words or more are counted.
"""

import argparse
from pathlib import Path

import pandas as pd

from frequentiment import LearnedLexicon
from frequentiment.files import ReadOptions, ReviewFile
from frequentiment.files.atomic import atomic


def measure(path, english):
    texts = pd.concat(ReviewFile(path, ReadOptions(), rated=False)).text
    if not english:
        texts = texts[texts.str.split().str.len() >= 5]
    share = LearnedLexicon.pretrained().annotate(texts).score.isna().mean()
    return {"file": path.stem, "english": english, "rows": len(texts), "taken_for_foreign": share}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name in ("foreign", "english"):
        parser.add_argument(f"--{name}", type=Path, nargs="+", required=True, metavar="FILE")
    parser.add_argument("--output", type=Path, required=True, help="the CSV file to write")
    options = parser.parse_args()
    table = pd.DataFrame(
        [measure(path, False) for path in options.foreign]
        + [measure(path, True) for path in options.english]
    )
    with atomic(options.output) as scratch:
        table.to_csv(scratch, index=False, float_format="%.4f")
    print(table.to_string(index=False))
