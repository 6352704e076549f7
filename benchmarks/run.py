"""Run the speed benchmarks, one after another, and store their results in data/benchmarks.

Leave the machine otherwise idle. With no files named, the bundled reviews stand for each.
"""

import argparse
import platform
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import estimator_speed
import lexicon_speed
import pandas as pd
import report_speed
import scale
import study_speed
from joblib import cpu_count

from frequentiment.files.atomic import atomic
from frequentiment.resources import DATA


def lexicon(options):
    paths = dict.fromkeys([options.long, options.short])
    return [{"corpus": path.stem} | row for path in paths for row in lexicon_speed.measure(path)]


def article(options):
    rows = lexicon_speed.measure_article(options.long)
    return [{"corpus": options.long.stem} | row for row in rows]


def estimators(options):
    return list(estimator_speed.rows(options.long))


def study(options):
    runs = [
        (options.medium, False),
        (options.short, False),
        (options.medium, True),
        (options.short, True),
    ]
    return [
        {"corpus": path.stem} | study_speed.measure(path, whole, options.lexicons)
        for path, whole in dict.fromkeys(runs)
    ]


def waits(options):
    with TemporaryDirectory() as out:
        commands = {
            "--help": ["--help"],
            "explain": ["explain", "Broke in a week."],
            "book, from nothing": ["book", "--out", out],
            "book, with nothing changed": ["book", "--out", out],
            "book, then for one domain": ["book", "--out", out, "--domain", "jackets"],
        }
        return [
            dict(
                zip(("command", "seconds", "peak_mb"), (name, *scale.measure(*words)), strict=True)
            )
            for name, words in commands.items()
        ]


def scaling(options):
    return list(scale.rows())


def report(options):
    return list(report_speed.rows(DATA / "reviews/tops.parquet"))


def hardware():
    cpuinfo = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    processor = named[1] if named else platform.processor()
    system = f"{platform.system()}, Python {platform.python_version()}"
    return f"{cpu_count()} cores of {processor}, {system}"


PARTS = {
    part.__name__: part for part in (lexicon, article, estimators, study, waits, scaling, report)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("long", "medium", "short"):
        parser.add_argument(
            f"--{name}",
            type=Path,
            default=DATA / "reviews/tops.parquet",
            help="a Parquet file of text and stars",
        )
    parser.add_argument("--lexicons", type=Path, help="the folder of optional lexicons")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--output", type=Path, default=DATA / "benchmarks")
    options = parser.parse_args()
    for name in options.only:
        table = pd.DataFrame(PARTS[name](options)).assign(hardware=hardware())
        with atomic(options.output / f"{name}.csv") as scratch:
            table.to_csv(scratch, index=False, float_format="%.4g")
        print(table.drop(columns="hardware").to_string(index=False))
