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
import nbformat
import pandas as pd
import plain_study
import report_speed
import scale
import study_speed
from joblib import cpu_count

from frequentiment.files.atomic import atomic
from frequentiment.report.chapters import read_script
from frequentiment.resources import DATA, ROOT


def lexicon(options):
    paths = dict.fromkeys([options.long, options.short])
    return [{"corpus": path.stem} | row for path in paths for row in lexicon_speed.measure(path)]


def article(options):
    rows = lexicon_speed.measure_article(options.long)
    return [{"corpus": options.long.stem} | row for row in rows]


def estimators(options):
    return list(estimator_speed.rows(options.long))


def study(options):
    return [
        {"corpus": path.stem} | row
        for path in dict.fromkeys([options.medium, options.short])
        for row in study_speed.rows(path, options.lexicons)
    ]


def waits(options):
    with TemporaryDirectory() as scratch:
        book = ["frequentiment", "book", "--out", f"{scratch}/book"]
        study = ["frequentiment", "study", "--out", f"{scratch}/study"]
        wordlist = ["--wordlist", scale.WORDLIST, "--method", "own"]
        chapter = ["papermill", f"{scratch}/chapter.ipynb", f"{scratch}/executed.ipynb"]
        nbformat.write(read_script(ROOT / "notebooks/04_ensembles.py"), chapter[1])
        commands = {
            "--help": ["frequentiment", "--help"],
            "explain": ["frequentiment", "explain", "Broke in a week."],
            "study, of one's own classifier": [*study, "--method", f"{plain_study.__file__}:ridge"],
            "study, then of one's own word list": [*study, *wordlist],
            "chapter 4 alone, under papermill": [*chapter, "-p", "out", f"{scratch}/chapter"],
            "book, from nothing": book,
            "book, with nothing changed": book,
            "book, then the student edition": [*book, "--edition", "student"],
            "book, then for one domain": [*book, "--domain", "jackets"],
        }
        return [
            {"command": name, "seconds": seconds, "peak_mb": peak}
            for name, words in commands.items()
            for seconds, peak in [scale.watch("-m", *words)]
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
