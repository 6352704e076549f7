"""Where the article's reviews and the optional lexicons are published, and on what terms."""

import csv
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Source:
    """One download. With no `file`, `url` is a page where a person has to get it."""

    title: str
    folder: str
    url: str
    terms: str
    file: str | None = None
    sha256: str | None = None


# The counts of reviews are the article's, and the checksums are those of the omnirec library.
SOURCES = {
    row.pop("name"): Source(**{field: value for field, value in row.items() if value})
    for row in csv.DictReader(Path(__file__).with_suffix(".csv").read_text().splitlines())
}
SNAP_NAMES = {
    domain: source.file.removesuffix(".txt.gz")
    for domain, source in SOURCES.items()
    if source.folder == "reviews" and source.file
}


def how_to_get(name: str) -> str:
    """Return directions for getting a source, in plain text that is also Markdown."""
    source = SOURCES[name]
    if source.file is None:
        step = f"Download the {source.title} from {source.url} and put it in `DIR/{source.folder}`"
    else:
        step = f"Run `frequentiment fetch {name} --to DIR`"
    use = "`DIR/reviews` as the data" if name in SNAP_NAMES else "`--lexicons DIR/lexicons`"
    return f"{step}, then pass {use}. Terms: {source.terms}."
