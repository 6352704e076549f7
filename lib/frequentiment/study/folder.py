"""The run folder, which may also hold the user's own files. Those are never touched.

The folder keeps a ledger of the name and hash of all that was written to it. A file is ours
to replace only while it matches, so a result that the user has edited is theirs too.
"""

import logging
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import BaseFileLock, FileLock, Timeout

from frequentiment.errors import InputError
from frequentiment.files.atomic import atomic
from frequentiment.study.keys import file_hash

logger = logging.getLogger(__name__)

_CACHED = re.compile(r"[0-9a-f]{24}(-\d+|\.json|\.parquet)?")


def _entry(name: Path, path: Path) -> str:
    return f"{file_hash(path)} {name.as_posix()}"


def _leaves(folder: Path) -> list[Path]:
    """Return the files, links and empty folders below a folder, relative to its parent."""
    return [
        path.relative_to(folder.parent)
        for path in folder.rglob("*")
        if path.is_symlink() or not path.is_dir() or not any(path.iterdir())
    ]


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @property
    def cache(self) -> Path:
        return self.path / "cache"

    @cached_property
    def _lock(self) -> BaseFileLock:
        return FileLock(self.cache / ".lock")

    def __reduce__(self) -> tuple[type, tuple[Path]]:
        return RunFolder, (self.path,)  # a worker gets the address, and not the lock

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Wait until no other run is using the folder, and keep them out of it."""
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            logger.warning("Another run is using %s. Waiting for it to end.", self.path)
            self._lock.acquire()
        try:
            yield
        finally:
            self._lock.release()

    def prune(self, used: Iterable[Path]) -> None:
        """Delete all cached work but this."""
        ours = {path for path in self.cache.iterdir() if _CACHED.fullmatch(path.name)}
        for path in ours - set(used):
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    def set_aside(self, names: Iterable[str]) -> Path:
        """Copy these files to a new folder under `earlier`, and return that."""
        places = (self.path / "earlier" / str(number) for number in count(1))
        place = next(path for path in places if not path.exists())
        place.parent.mkdir(exist_ok=True)
        with self.scratch() as scratch:
            (scratch / "run").mkdir()
            for name in [*names, ".written"]:
                if (self.path / name).exists():
                    shutil.copy2(self.path / name, scratch / "run")
            return (scratch / "run").rename(place)

    def _ledger(self) -> set[str]:
        ledger = self.path / ".written"
        return set(ledger.read_text("utf-8").splitlines()) if ledger.exists() else set()

    def _enter(self, files: dict[Path, Path]) -> None:
        """Enter files in the ledger, each under the name that it is about to take."""
        new = {_entry(name, path) for name, path in files.items()} - self._ledger()
        with (self.path / ".written").open("a", encoding="utf-8") as ledger:
            ledger.write("".join(f"\n{entry}" for entry in sorted(new)))

    def _theirs(self, names: Iterable[Path]) -> list[Path]:
        ledger = self._ledger()

        def is_theirs(name: Path, path: Path) -> bool:
            if path.is_symlink() or path.is_dir():
                return True
            return path.exists() and _entry(name, path) not in ledger

        return [name for name in names if is_theirs(name, self.path / name)]

    def check(self, names: Iterable[str | Path]) -> None:
        """Stop if writing these files would overwrite anything of the user's."""
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path} is a file. Choose another folder with --out.")
        paths = [Path(name) for name in names]
        tops = {self.path / path.parts[0] for path in paths if len(path.parts) > 1}
        theirs = [top for top in tops if top.is_symlink() or top.is_file()]
        if theirs := theirs or [self.path / path for path in self._theirs(paths)]:
            raise InputError(
                f"{theirs[0]} would be overwritten, but is not as frequentiment wrote it. "
                "Move it, or choose another folder with --out."
            )

    def write(self, files: dict[str, bytes]) -> None:
        """Write files. None takes its place before all are whole, and the first goes last."""
        self.check(files)
        with ExitStack() as stack:
            for name, content in files.items():
                scratch = stack.enter_context(atomic(self.path / name))
                scratch.write_bytes(content)
                self._enter({Path(name): scratch})

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """Yield a temporary folder on the same disk."""
        self.cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self.cache, prefix="partial-") as path:
            yield Path(path)

    def swap(self, new: Path) -> None:
        """Put a finished folder in the place of its namesake, keeping what the user added."""
        name, old = new.name, self.path / new.name
        files = {leaf: path for leaf in _leaves(new) if (path := new.parent / leaf).is_file()}
        self.check(files)
        self._enter(files)
        for leaf in self._theirs(_leaves(old)):
            source, target = self.path / leaf, new.parent / leaf
            target.parent.mkdir(parents=True, exist_ok=True)
            if source.is_dir() and not source.is_symlink():
                target.mkdir(exist_ok=True)
            else:
                shutil.copy2(source, target, follow_symlinks=False)
        with self.scratch() as bin_:
            try:
                if old.exists():
                    old.rename(bin_ / name)
                new.rename(old)
            finally:
                if (bin_ / name).exists() and not old.exists():
                    (bin_ / name).rename(old)
