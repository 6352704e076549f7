"""The `fetch` command."""

import shlex
from pathlib import Path
from typing import Annotated

import typer
lazy from tqdm import tqdm

from frequentiment.cli.options import Overwrite, console, stdout
from frequentiment.errors import InputError, unknown
from frequentiment.files.sources import SNAP_NAMES, SOURCES, Source
lazy from frequentiment.files.downloads import address, default_cache, download, is_whole

_GROUPS = {
    "reviews": list(SNAP_NAMES),
    "lexicons": [name for name in SOURCES if name not in SNAP_NAMES],
}
_CHOICES = (
    {name: [name] for name in SOURCES}
    | {snap.casefold(): [name] for name, snap in SNAP_NAMES.items()}
    | _GROUPS
)


def fetch(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME]...",
            help="Domains or lexicons, or `reviews` or `lexicons`; by default, all.",
        ),
    ] = None,
    to: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to; by default, your cache folder.")
    ] = None,
    list_only: Annotated[
        bool, typer.Option("--list", help="Show names and terms, and download nothing.")
    ] = False,
    mirror: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            envvar="FREQUENTIMENT_MIRROR",
            help="Download from a server that holds a copy of DIR.",
        ),
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Download the article's SNAP reviews (31 million in all) and the optional lexicons."""
    chosen: dict[str, Source] = {}
    for name in names or _GROUPS:
        if name.casefold() not in _CHOICES:
            raise unknown("name", name, [*_GROUPS, *SOURCES])
        chosen |= {key: SOURCES[key] for key in _CHOICES[name.casefold()]}
    for name, source in chosen.items():
        by_hand = "" if source.file else " Needs a browser."
        line = f"{name:<21}{source.title}. Terms: {source.terms}.{by_hand}"
        stdout.print(line, soft_wrap=True)
    if list_only:
        return

    cache = default_cache() if to is None else to
    failed = []
    for name, source in chosen.items():
        try:
            console.print(f"{name}: {_get(name, source, cache, mirror, overwrite)}")
        except InputError as error:
            console.print(f"{name}: {error}")
            failed.append(name)
    if failed:
        raise InputError(f"Could not get {', '.join(failed)}. A rerun keeps the finished files.")
    words = ["frequentiment", "book"]
    if any((cache / "reviews").glob("[!.]*")):
        words += [str(cache / "reviews")]
    if (cache / "lexicons").is_dir():
        words += ["--lexicons", str(cache / "lexicons")]
    console.print(f"Next: {shlex.join(words)}")


def _get(name: str, source: Source, cache: Path, mirror: str | None, overwrite: bool) -> str:
    """Make sure of one source, and say how it stands."""
    folder = cache / source.folder
    by_hand = f"Open {source.url} in a browser, and save the download in {folder}"
    if source.file is None:
        folder.mkdir(parents=True, exist_ok=True)
        return f"already in {folder}" if any(folder.glob("[!.]*")) else by_hand
    path = folder / source.file
    if path.exists() and not overwrite:
        if not is_whole(path, source):
            raise InputError(f"{path} is not the expected file. Pass --overwrite to replace it.")
        return f"already in {folder}"
    try:
        with tqdm(desc=name, unit="B", unit_scale=True, leave=False, disable=None) as bar:
            download(source, address(source, mirror), path, bar)
    except InputError as error:
        raise InputError(f"{error}\n{by_hand}") from None
    return f"saved {tqdm.format_sizeof(path.stat().st_size, 'B')} as {path}"
