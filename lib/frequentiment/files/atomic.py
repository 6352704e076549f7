"""Writing files so that a failure leaves nothing half done."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from uuid import uuid4

from frequentiment.errors import InputError


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    """Report a failure under the user's own path, and not that of a scratch file."""
    try:
        yield
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise InputError(f"Cannot write {path}: {cause}.") from None


def check_writable(path: Path) -> None:
    """Stop, before any work, if a file or folder could not be written. Nothing is created."""
    with _writing(path):
        target = Path(os.path.realpath(path))
        places = target.parents if target.is_file() else [target, *target.parents]
        with TemporaryFile(dir=next(filter(Path.exists, places)), buffering=0) as probe:
            probe.write(bytes(4096))  # a full disk still takes an empty file


def check_output(output: Path, inputs: Iterable[Path], overwrite: bool) -> None:
    """Stop, before any work, if a file cannot be written or would destroy one of the user's."""
    if output.exists():
        if not output.is_file():
            raise InputError(f"{output} is {'a folder' if output.is_dir() else 'not a file'}.")
        if any(path.exists() and output.samefile(path) for path in inputs):
            raise InputError(f"{output} is an input. Give the output another name.")
        if not overwrite:
            raise InputError(f"{output} exists. Pass --overwrite to replace it.")
    check_writable(output)


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a scratch path, which takes the place of `path` only if the block succeeds.

    A file that is replaced keeps its mode, and a link stays a link.
    """
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".partial-{uuid4().hex[:8]}-{path.name[-50:]}")
    with _writing(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            if replaces := target.exists():
                scratch.touch(0o600)  # a private file stays private while it is written
            yield scratch
            if replaces:
                shutil.copymode(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)


def write_json(path: Path, value: object) -> None:
    with atomic(path) as scratch:
        scratch.write_text(json.dumps(value))
