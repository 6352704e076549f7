"""Time and peak memory of `score` and `study` as a SNAP-layout file grows.

Memory is the resident size summed over the command's processes, sampled 20 times a second.
Pages that processes share count once for each.
"""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from xopen import xopen

from frequentiment import LearnedLexicon, read_reviews
from frequentiment.resources import DATA

STAR_SHARES = [0.09, 0.06, 0.09, 0.21, 0.55]
MEAN_WORDS = 120
WORDLIST = Path(str(files("vaderSentiment") / "vader_lexicon.txt"))  # as a list of one's own
BLOCK = (
    "product/productId: B{0:09}\nproduct/title: A product\nproduct/price: unknown\n"
    "review/userId: A{0:013}\nreview/profileName: unknown\nreview/helpfulness: 0/0\n"
    "review/score: {1}.0\nreview/time: 1072915200\nreview/summary: A summary\n"
    "review/text: {2} Order {3}.\n\n"
)
_LETTERS = str.maketrans("0123456789", "abcdefghij")


def write_reviews(path: Path, count: int) -> None:
    """Write distinct reviews: runs of words from the bundled reviews of the same rating."""
    reviews = read_reviews(DATA / "reviews" / "tops.parquet")
    words = {stars: " ".join(texts).split() for stars, texts in reviews.groupby("stars").text}
    random = np.random.default_rng(0)
    ratings = random.choice([1, 2, 3, 4, 5], count, p=STAR_SHARES).tolist()
    lengths = np.minimum(random.geometric(1 / MEAN_WORDS, count), 2000).tolist()
    with xopen(path, "wt", compresslevel=1, threads=0) as stream:
        for number, (stars, length) in enumerate(zip(ratings, lengths, strict=True)):
            start = int(random.random() * (len(words[stars]) - length))
            text = " ".join(words[stars][start : start + length])
            # The number is spelt in letters, since the article's cleaning drops digits.
            stream.write(BLOCK.format(number, stars, text, str(number).translate(_LETTERS)))


def watch(*words: object) -> tuple[float, float]:
    """Run Python with some arguments. Return its seconds and its peak megabytes."""
    start, peak = time.perf_counter(), 0
    command = [sys.executable, *map(str, words)]
    process = psutil.Popen(command, stdout=sys.stderr)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            tree = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in tree))
        time.sleep(0.05)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - start, peak / 1e6


def measure(*words: object) -> tuple[float, float]:
    """Run a `frequentiment` command. Return its seconds and its peak megabytes."""
    return watch("-m", "frequentiment", *words)


def rows() -> Iterator[dict[str, object]]:
    """Yield the time and memory of each command at each size."""
    # This compiles the loops, which are then cached.
    LearnedLexicon.pretrained().annotate(["Fine."] * 20, explain=True)
    for count in (200_000, 1_000_000):
        with TemporaryDirectory() as scratch:
            file, out = Path(scratch, "Synthetic.txt.gz"), Path(scratch, "out")
            write_reviews(file, count)
            score = ["score", file, "--overwrite", "-o"]
            commands = {"score": [*score, f"{out}.csv"]}
            if count == 200_000:
                commands["score, to xlsx"] = [*score, f"{out}.xlsx"]
                commands["score --explain"] = [*commands["score"], "--explain"]
                commands["score, with a word list"] = [*commands["score"], "--lexicon", WORDLIST]
                commands["fit"] = ["fit", file, "-o", f"{out}.json"]
            commands["study, of one method"] = ["study", file, "--out", out, "--method", "unigrams"]
            for name, words in commands.items():
                seconds, peak = measure(*words)
                yield {"command": name, "reviews": count, "seconds": seconds, "peak_mb": peak}
