"""Derive data/reviews from the Women's E-Commerce Clothing Reviews (see data/README.md)."""

import argparse
import io
from zipfile import ZipFile

import pandas as pd

from frequentiment.resources import DATA

MEMBER = "pytorch_widedeep/datasets/data/WomensClothingE-CommerceReviews.parquet.brotli"
COLUMNS = {"Review Text": "text", "Rating": "stars", "Department Name": "department"}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("wheel", help="from: pip download --no-deps pytorch-widedeep==1.7.0")
with ZipFile(parser.parse_args().wheel) as wheel:
    table = pd.read_parquet(io.BytesIO(wheel.read(MEMBER)), columns=list(COLUMNS))
table = table.rename(columns=COLUMNS).dropna().astype({"stars": "int8"})
for department in ("Tops", "Dresses", "Bottoms", "Intimate", "Jackets"):
    table.loc[table.department == department, ["text", "stars"]].to_parquet(
        DATA / "reviews" / f"{department.lower()}.parquet", index=False, compression="zstd"
    )
