"""Writing files so that a failure leaves nothing half done."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from frequentiment.errors import InputError


def check_output(output: Path, inputs: list[Path], overwrite: bool) -> None:
    """Stop, before any work, if writing a file would destroy one that the user may want."""
    if not output.exists():
        return
    if output.is_dir():
        raise InputError(f"{output} is a folder.")
    if any(path.exists() and output.samefile(path) for path in inputs):
        raise InputError(f"{output} is an input. Give the output another name.")
    if not overwrite:
        raise InputError(f"{output} exists. Pass --overwrite to replace it.")


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a scratch path, which takes the place of `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".partial-{uuid4().hex[:8]}-{path.name}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_json(path: Path, value: object) -> None:
    with atomic(path) as scratch:
        scratch.write_text(json.dumps(value))
