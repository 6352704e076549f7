"""The run folder, which may also hold the user's own files. Those are never touched.

The folder keeps a ledger of the hashes of all that was written to it. A file is ours to
replace only while its hash is there, so a result that the user has edited is theirs too.
"""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from frequentiment.errors import InputError
from frequentiment.outputs import atomic
from frequentiment.study.keys import file_hash


def _files(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_symlink() or path.is_file()]


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @property
    def cache(self) -> Path:
        return self.path / "cache"

    def _ledger(self) -> set[str]:
        ledger = self.path / ".written"
        return set(ledger.read_text().split()) if ledger.exists() else set()

    def _enter(self, files: Iterable[Path]) -> None:
        new = {file_hash(path) for path in files} - self._ledger()
        with (self.path / ".written").open("a") as ledger:
            ledger.write("".join(f"\n{digest}" for digest in sorted(new)))

    def _theirs(self, paths: Iterable[Path]) -> list[Path]:
        ledger = self._ledger()
        return [
            path
            for path in paths
            if path.is_symlink()
            or (path.exists() and not (path.is_file() and file_hash(path) in ledger))
        ]

    def check(self, names: Iterable[str | Path]) -> None:
        """Stop if writing these files would overwrite anything of the user's."""
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path} is a file. Choose another folder with --out.")
        if theirs := self._theirs(self.path / name for name in names):
            raise InputError(
                f"{theirs[0]} would be overwritten, but is not as frequentiment wrote it. "
                "Move it, or choose another folder with --out."
            )

    def write(self, texts: dict[str, str]) -> None:
        """Write text files, each atomically."""
        self.check(texts)
        for name, text in texts.items():
            with atomic(self.path / name) as scratch:
                scratch.write_text(text, encoding="utf-8", newline="")
                self._enter([scratch])

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """Yield a temporary folder on the same disk."""
        self.cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self.cache, prefix="partial-") as path:
            yield Path(path)

    def swap(self, name: str, new: Path) -> None:
        """Put a finished folder in the place of the last one, keeping what the user added."""
        old = self.path / name
        self.check(name / path.relative_to(new) for path in _files(new))
        self._enter(_files(new))
        for path in self._theirs(_files(old)):
            target = new / path.relative_to(old)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, target, follow_symlinks=False)
        with self.scratch() as bin_:
            try:
                if old.exists():
                    old.rename(bin_ / name)
                new.rename(old)
            finally:
                if (bin_ / name).exists() and not old.exists():
                    (bin_ / name).rename(old)
