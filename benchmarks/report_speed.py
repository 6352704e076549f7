"""Time, peak memory and page size of `report`, on 20,000 and on 200,000 reviews.

The reviews have ratings, 40 products and three years of dates. Each is made of as many sentences
as a real one, drawn from real reviews of the same rating, so that hardly two are alike.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from scale import measure

from frequentiment import read_reviews


def make_reviews(source: pd.DataFrame, count: int) -> pd.DataFrame:
    random, parts = np.random.default_rng(0), []
    for stars, texts in source.groupby("stars").text:
        split = texts.str.split(r"(?<=[.!?]) ", regex=True)
        sentences = split.explode().to_numpy(object)
        lengths = random.choice(split.map(len), count * len(texts) // len(source) + 1)
        made = [" ".join(sentences[random.integers(len(sentences), size=n)]) for n in lengths]
        parts.append(pd.DataFrame({"text": made, "stars": stars}))
    reviews = pd.concat(parts).sample(count, random_state=0)
    days = pd.to_timedelta(random.integers(3 * 365, size=count), "D")
    products = [f"Product {number}" for number in random.integers(40, size=count)]
    return reviews.assign(product=products, date=pd.Timestamp("2023-01-01") + days)


def rows(path: Path):
    source = read_reviews(path)
    for count in (1_000, 20_000, 200_000):
        with TemporaryDirectory() as scratch:
            file, page = Path(scratch, "reviews.csv"), Path(scratch, "report.html")
            make_reviews(source, count).to_csv(file, index=False)
            seconds, peak = measure("report", file, "-o", page)
            row = {"command": "report", "reviews": count, "seconds": seconds, "peak_mb": peak}
            if count > 1_000:  # the first only compiles
                yield row | {"page_mb": page.stat().st_size / 1e6}
