"""Every example in the README and the manual runs, as typed.

The commands that install or that start a cluster are left to `.ci/run` and `test_cluster.py`.
`fetch` downloads small stand-ins from this machine, and a book has one fold.
"""

import gzip
import os
import re
import subprocess
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from zipfile import ZipFile

import pandas as pd
import pytest

from frequentiment.files.sources import SNAP_NAMES, SOURCES
from frequentiment.report.tables import by_domain
from frequentiment.resources import DATA, ROOT
from frequentiment.study.results import Results

MANUAL = Path(os.environ.get("FREQUENTIMENT_MANUAL", ROOT))  # or an earlier release's checkout
PAGES = [MANUAL / "README.md", *sorted(MANUAL.glob("book/manual/*.md"))]
ELSEWHERE = re.compile(r"^(make|pip|python3? -m (venv|pip)|source|dask) |--scheduler")
if not os.environ.get("FREQUENTIMENT_TRANSFORMER"):  # it downloads 670 MB
    ELSEWHERE = re.compile(f"{ELSEWHERE.pattern}|my_transformer:")

COMMAND = """#!{python}
import sys
from dataclasses import replace
from frequentiment.cli import main
from frequentiment.files.sources import SOURCES

if __name__ == "__main__":
    SOURCES.update({{name: replace(source, sha256=None) for name, source in SOURCES.items()}})
    sys.argv += ["--folds", "1"] * (sys.argv[1] == "book")
    main()
"""
LEXICON_ROWS = {
    "MSOL-June15-09.txt": "good positive\n",
    "unigrams-pmilexicon.txt": "good\t1\t1\t1\n",
    "bigrams-pmilexicon.txt": "too small\t-1\t1\t1\n",
}


def examples(page):
    return re.findall(r"(?ms)^```(bash|python)\n(.*?)^```$", page.read_text("utf-8"))


@pytest.fixture(scope="module")
def reviews():
    tops = pd.read_parquet(DATA / "reviews/tops.parquet")
    return tops.groupby("stars").head(400)


@pytest.fixture(scope="module")
def mirror(tmp_path_factory, reviews):
    folder = tmp_path_factory.mktemp("mirror")
    for number, (name, source) in enumerate(it for it in SOURCES.items() if it[1].file):
        path = folder / source.folder / source.file
        path.parent.mkdir(parents=True, exist_ok=True)
        if name in SNAP_NAMES:
            rows = reviews.groupby("stars").sample(45, random_state=number).itertuples()
            blocks = (
                f"review/score: {it.stars}.0\nreview/text: {it.text.split(chr(10))[0]}\n"
                for it in rows
            )
            path.write_bytes(gzip.compress("\n".join(blocks).encode()))
        elif path.suffix == ".zip":
            with ZipFile(path, "w") as archive:
                for member, text in LEXICON_ROWS.items():
                    archive.writestr(member, text)
        else:
            path.write_text("good,1\n")
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module")
def environment(tmp_path_factory, mirror):
    command = tmp_path_factory.mktemp("bin") / "frequentiment"
    command.write_text(COMMAND.format(python=sys.executable))
    command.chmod(0o755)
    folders = [command.parent, Path(sys.executable).parent, os.environ["PATH"]]
    path = os.pathsep.join(map(str, folders))
    return os.environ | {"PATH": path, "FREQUENTIMENT_MIRROR": mirror, "no_proxy": "127.0.0.1"}


@pytest.mark.skipif(os.name == "nt", reason="the examples are for bash")
@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda it: it.stem)
def test_the_examples_run(page, reviews, environment, tmp_path):
    reviews.groupby("stars").head(80).to_csv(tmp_path / "reviews.csv", index=False)
    for name in ("data", "notebooks"):
        (tmp_path / name).symlink_to(ROOT / name)
    program = ["import subprocess", "from pathlib import Path"]
    for language, code in examples(page):
        if language == "bash":
            lines = "\n".join(line for line in code.splitlines() if not ELSEWHERE.search(line))
            program.append(f"subprocess.run(['bash', '-ec', {lines!r}], check=True)")
        elif named := re.match(r"# (\w+\.py)\n", code):
            program += [f"Path({named[1]!r}).write_text({code!r})", code]
        else:
            program.append(code)
    command = [sys.executable, "-c", "\n".join(program)]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]


def test_the_readmes_figures_are_the_recorded_ones():
    readme = " ".join((ROOT / "README.md").read_text("utf-8").split())
    f = by_domain(Results.load(DATA / "recorded")["scores"]).mean()
    keys = ["beyond/vader", "lexicon/unigrams", "ensemble/adaboost"]
    keys += ["supervised/logistic_regression", "beyond/tfidf_logistic_regression"]
    keys += ["beyond/learned_lexicon", "beyond/learned_lexicon_pooled"]
    assert re.findall(r"\| \**(0\.\d+)\** \|", readme) == [f"{f[key]:.2f}" for key in keys]

    unseen, others, speed, bert = (
        pd.read_csv(DATA / f"benchmarks/{name}.csv")
        for name in ("unseen", "ready_made", "lexicon", "transformer")
    )
    tweets = others.query("set == 'tweets'").set_index("method").f_measure
    speed = speed.query("work == 'predict, one core'")
    times = (speed.peer_seconds / speed.our_seconds).groupby(speed.peer).agg(["min", "max"])
    for figure in [
        f"{unseen[unseen.method == 'pretrained_lexicon'].f_measure.mean():.3f} on six",
        f"{tweets.pretrained_lexicon:.2f} on tweets, where VADER scores {tweets.vader:.2f}",
        "{:.1f} to {:.1f} times as fast as fastText".format(*times.loc["fastText"]),
        "{:.0f} to {:.0f} times as fast as VADER".format(*times.loc["VADER"]),
        f"transformer scores {bert.f_measure.mean():.2f}",
    ]:
        assert figure in readme
