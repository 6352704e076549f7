"""How right the report is: its verdicts on subjects, its estimated shares, and planted complaints.

Each part runs if its reviews are given. The aspects and the domains are test sets, which chose no
setting. The ranking's form was developed on the files in which complaints are planted, and its
weights were chosen with other complaints in other reviews.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from frequentiment import LearnedLexicon, read_reviews, summarise
from frequentiment.files.atomic import atomic
from frequentiment.labels import polarity
from frequentiment.resources import DATA
from frequentiment.summary import contrasts
from frequentiment.summary.judging import judge
from frequentiment.summary.reading import read_table
from frequentiment.summary.subjects import find_mentions

Row = tuple[str, str, float, int]  # the measure, the case, its value, and what it is out of
PLANTED = {
    "widget": ["The widget is broken.", "Sadly the widgets never work.", "Useless widget."],
    "voucher": ["My voucher was refused.", "The voucher did not work.", "Vouchers are a con."],
    "keyboard": ["The keyboard is too slow.", "Awful keyboard.", "The keyboard stopped working."],
}
SHUFFLES = 200


def aspects(path: Path) -> Iterator[Row]:
    """Compare with people's signs for food and service, wherever a review has that word."""
    reviews = pd.read_parquet(path)
    truth = pd.concat(
        pd.DataFrame(
            {
                "row": reviews.index + 1,
                "subject": subject,
                "sign": reviews[subject].map({"negative": -1, "positive": 1}),
                "whole": np.sign(LearnedLexicon.pretrained().annotate(reviews.text).score),
            }
        )[reviews.text.str.contains(rf"(?i)\b{subject}\b")].dropna(subset="sign")
        for subject in ("food", "service")
    )
    yield "sign agrees", "the whole review's", (truth.whole == truth.sign).mean(), len(truth)
    for case, columns in [("ratings hidden", ["text"]), ("with ratings", ["text", "stars"])]:
        mentions = summarise(reviews[columns]).mentions.astype({"subject": "str"})
        both = truth.merge(mentions, how="left")  # a subject that was missed counts as wrong
        right, counted = np.sign(both.score) == both.sign, both.verdict.isin(["blame", "praise"])
        yield "sign agrees", case, right.mean(), len(both)
        yield "clear enough to count", case, counted.mean(), len(both)
        yield "sign agrees, if counted", case, right[counted].mean(), counted.sum()


def shares(folder: Path) -> Iterator[Row]:
    """Hide each domain's ratings, and compare the estimated shares with theirs."""
    errors = []
    for path in sorted(folder.glob("*.parquet")):
        reviews = read_reviews(path)
        truth = np.bincount(polarity(reviews.stars) + 1) / len(reviews)
        estimate = summarise(reviews[["text"]]).shares
        verdicts = LearnedLexicon.pretrained().annotate(reviews.text).sentiment
        counted = verdicts.value_counts(normalize=True).sort_index()
        inside = (estimate.low <= truth) & (truth <= estimate.high)
        error = np.abs(estimate.share - truth)
        errors.append([error.mean(), error.max(), np.abs(counted - truth).mean(), inside.mean()])
        yield "error of a share", path.stem, error.mean(), len(reviews)
    names = ["error of a share", "largest error", "error by counting verdicts", "interval holds"]
    for name, value in zip(names, np.mean(errors, axis=0), strict=True):
        yield name, "mean of the domains", value, len(errors)


def _plant(reviews: pd.DataFrame, rows: np.ndarray, subject: str) -> pd.DataFrame:
    """Add a complaint to some reviews, whatever their stars."""
    texts = reviews.text.copy()
    texts.iloc[rows] += "\n" + np.resize(PLANTED[subject], len(rows)).astype(object)
    return reviews.assign(text=texts)


def planted(path: Path) -> Iterator[Row]:
    """Plant each complaint in a random 1% of up to 10,000 reviews, and find its rank."""
    reviews, random = read_reviews(path), np.random.default_rng(0)
    reviews = reviews.sample(min(len(reviews), 10_000), random_state=0).reset_index(drop=True)
    for subject in PLANTED:
        rows = random.choice(len(reviews), len(reviews) // 100, replace=False)
        found = summarise(_plant(reviews, rows, subject)).complaints.subject
        place = np.flatnonzero(found.str.contains(subject))
        rank = place[0] + 1 if len(place) else np.inf
        yield "rank of a planted complaint", f"{subject} in {path.stem}", rank, len(reviews)


def dated(path: Path) -> Iterator[Row]:
    """Plant each complaint in 20 reviews of one month. Then shuffle the dates, many times."""
    reviews, random = read_reviews(path, domain_column="date"), np.random.default_rng(0)
    months = reviews.pop("domain").str[:7]
    chosen = dict(zip(PLANTED, np.unique(months)[[1, months.nunique() // 2, -1]], strict=True))
    for subject, month in chosen.items():
        reviews = _plant(
            reviews, random.choice(np.flatnonzero(months == month), 20, False), subject
        )
    rising = summarise(reviews.assign(date=months)).rising
    for subject, month in chosen.items():
        found = (rising.subject.str.contains(subject) & (rising.month == month)).any()
        yield "planted rise found", f"{subject} in {month}", float(found), (months == month).sum()

    stars = reviews.stars.to_numpy()
    mentions = find_mentions(
        judge(read_table(reviews).reviews, "en", None).cut, (stars - 3) / 2, "en", []
    )
    blame = mentions[mentions.sign < 0]
    shuffled = (pd.Series(random.permutation(months)) for _ in range(SHUFFLES))
    alarms = [len(contrasts.rising(blame, each)) > 0 for each in shuffled]
    yield "anything rising", "dates shuffled", np.mean(alarms), SHUFFLES


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--aspects", type=Path, help="Parquet: text, stars, food and service")
    parser.add_argument("--domains", type=Path, help="a folder of Parquet files of rated reviews")
    parser.add_argument("--dated", type=Path, help="rated reviews with a column `date`, as in ISO")
    parser.add_argument("--plant-in", type=Path, nargs="*", default=[], help="rated reviews")
    parser.add_argument("--output", type=Path, default=DATA / "benchmarks/report_quality.csv")
    options = parser.parse_args()
    parts = [(aspects, options.aspects), (shares, options.domains), (dated, options.dated)]
    parts += [(planted, path) for path in options.plant_in]
    rows = [row for part, path in parts if path for row in part(path)]
    if not rows:
        parser.error("name some reviews")
    table = pd.DataFrame(rows, columns=["measure", "case", "value", "of"])
    with atomic(options.output) as scratch:
        table.to_csv(scratch, index=False, float_format="%.4g")
    print(table.round(3).to_string(index=False))
