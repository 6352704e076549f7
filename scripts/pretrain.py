"""Train the ready-made lexicon that ships with the package.

python scripts/pretrain.py FOLDER    # one file of Amazon reviews for each domain
"""

import argparse
from pathlib import Path

import pandas as pd

from frequentiment import LearnedLexicon, read_reviews
from frequentiment.learned.storage import PRETRAINED
from frequentiment.text.copies import fingerprints

NOTICE = (
    "Built on Amazon reviews that were released for research use (McAuley, He, Ni, Hou and "
    "colleagues; Wang and colleagues; Amazon). For any other use, fit a lexicon on your own "
    "reviews with no prior."
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="one Parquet file of reviews for each domain")
    parser.add_argument("-o", "--output", type=Path, default=PRETRAINED)
    arguments = parser.parse_args()

    files = sorted(arguments.folder.glob("*.parquet"))
    if not files:
        parser.error(f"{arguments.folder} holds no Parquet file")
    reviews = pd.concat([read_reviews(file).assign(domain=file.stem) for file in files])
    reviews = reviews[~pd.Index(fingerprints(reviews.text)).duplicated()]

    model = LearnedLexicon(prior=None).fit(reviews.text, reviews.stars)
    model.model_.notice = NOTICE
    model.model_.about |= {
        "command": "python scripts/pretrain.py FOLDER",
        "domains": reviews.groupby("domain").size().to_dict(),
    }
    model.save(arguments.output)
    print(
        f"Wrote {len(model.lexicon_):,} terms, from {len(reviews):,} reviews, to {arguments.output}"
    )


if __name__ == "__main__":
    main()
