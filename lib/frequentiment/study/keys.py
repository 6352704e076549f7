"""Names for cached work. A key covers all that a result depends on, so none can go stale."""

import dis
import hashlib
import json
import platform
import site
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, FunctionType, LazyImportType, MethodType, ModuleType
from typing import Any
from uuid import uuid4

from joblib.hashing import NumpyHasher

from frequentiment.classifier import ReviewClassifier
from frequentiment.resources import PACKAGE

_PACKAGES = """frequentiment beautifulsoup4 chardet nltk numba numpy pandas pyarrow
    python-calamine scikit-learn scipy unidecode vaderSentiment"""
_PRESENTATION = {"cli", "compendium", "report", "summary"}
_LIBRARIES = (*site.getsitepackages(), site.getusersitepackages(), sysconfig.get_path("stdlib"))


@lru_cache(maxsize=1024)
def _file_hash(path: Path, _version: object) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def file_hash(path: Path) -> str:
    """Hash a file. A large one is read only once while it stays as it is."""
    state = path.stat()
    if state.st_size < 1 << 20:
        return hashlib.sha256(path.read_bytes()).hexdigest()
    return _file_hash(path, (state.st_ino, state.st_size, state.st_mtime_ns, state.st_ctime_ns))


@cache
def versions() -> dict[str, str]:
    """Return the versions of Python and of the packages that compute results."""
    return {"python": platform.python_version()} | {
        name: version(name) for name in _PACKAGES.split()
    }


@cache
def code_hash() -> str:
    """Hash the library's source, less the parts that only present results."""
    found = sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.txt")])
    paths = [path.relative_to(PACKAGE) for path in found]
    hashes = [file_hash(PACKAGE / path) for path in paths if path.parts[0] not in _PRESENTATION]
    return hashlib.sha256("".join(hashes).encode()).hexdigest()


def key(*parts: object) -> str:
    """Return the key of work done by today's code and packages on these inputs."""
    text = json.dumps([code_hash(), versions(), parts], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def is_installed(module: ModuleType | None) -> bool:
    """Tell a library, which its version identifies, from the user's own code."""
    if module is None or module.__name__ == "__main__":
        return False
    path = getattr(module, "__file__", None)
    return path is None or any(
        Path(path).is_relative_to(top) for top in (*_LIBRARIES, str(PACKAGE))
    )


def _operands(code: CodeType, *operations: str) -> Iterator[str]:
    """Yield the names that some code and its inner functions load, or import."""
    yield from (step.argval for step in dis.get_instructions(code) if step.opname in operations)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _operands(constant, *operations)


def _resolved(scope: dict[str, Any], name: str) -> Any:
    """Return a global. A lazy import is carried out, so that it can be hashed and sent."""
    if isinstance(scope.get(name), LazyImportType):
        scope[name] = scope[name].resolve()
    return scope.get(name)


def _used_by(function: FunctionType) -> dict[str, Any]:
    """Return the globals that a function reads, and the state of the modules that it imports."""
    code = function.__code__
    names = _operands(code, "LOAD_GLOBAL", "LOAD_NAME")
    used = {name: _resolved(function.__globals__, name) for name in names}
    for name in filter(None, _operands(code, "IMPORT_NAME")):
        top, *rest = name.split(".")  # found without running it
        if (spec := find_spec(top)) and spec.origin:
            inner = str(Path(spec.origin).parent.joinpath(*rest))
            paths = [spec.origin, inner, f"{inner}.py"] if rest else [spec.origin]
            used[f"import {name}"] = [_state(path) for path in paths]
    return used


def _state(path: str | Path) -> object:
    """Return what tells when a file, or the files in a folder, change. It may be neither."""
    if not path:  # which Path would take for the working folder
        return False
    if (path := Path(path)).is_dir():
        files = (it for it in sorted(path.iterdir()) if it.is_file())
        return [(it.name, it.stat().st_size, it.stat().st_mtime_ns) for it in files]
    return path.is_file() and file_hash(path)


def _release(name: str) -> str:
    return f"{name} {getattr(sys.modules.get(name.partition('.')[0]), '__version__', '')}"


def _essentials(thing: Any) -> list[Any] | None:
    """Return what decides how a thing behaves, where pickle would give only its name."""
    if isinstance(thing, CodeType):  # not its file or lines, which a notebook keeps changing
        return [thing.co_code, thing.co_consts, thing.co_names]
    if isinstance(thing, ModuleType):
        return [_release(thing.__name__) if is_installed(thing) else _members(thing)]
    if isinstance(thing, MethodType | staticmethod | classmethod):
        return [thing.__func__, getattr(thing, "__self__", None)]
    if isinstance(thing, property):
        return [thing.fget]
    if isinstance(thing, type | FunctionType):
        if is_installed(sys.modules.get(thing.__module__)):
            return [_release(thing.__module__), thing.__qualname__, _enclosed(thing)]
        if isinstance(thing, type):
            return [thing.__bases__, _members(thing)]
        defaults = thing.__defaults__, thing.__kwdefaults__
        return [thing.__code__, defaults, _enclosed(thing), _used_by(thing)]
    if isinstance(thing, frozenset):  # its order differs from one process to the next
        return sorted(thing, key=repr)
    if isinstance(thing, Path):
        return [thing.name, _state(thing)]
    if hasattr(type(thing), "get_params"):
        paths: list[Any] = [it for it in vars(thing).values() if isinstance(it, str)]
        paths += thing.sources() if isinstance(thing, ReviewClassifier) else []
        return [type(thing), vars(thing), [_state(it) for it in paths]]
    # A function behind a cache is pickled by name too.
    return [thing.__wrapped__] if hasattr(type(thing), "cache_info") else None


def _enclosed(thing: Any) -> list[Any]:
    """Return the values that a function holds from the one that made it."""
    return [cell.cell_contents for cell in getattr(thing, "__closure__", None) or ()]


def _members(owner: type | ModuleType) -> dict[str, Any]:
    """Return what was defined in a class or a module, less Python's own bookkeeping."""
    return {
        name: getattr(owner, name) if isinstance(value, LazyImportType) else value
        for name, value in list(vars(owner).items())
        if isinstance(value, FunctionType) or not name.startswith(("__", "_abc_", "set_"))
    }


class _Hasher(NumpyHasher):
    def save(self, thing: Any) -> None:
        if isinstance(thing, str) and Path(thing).suffix and (state := _state(thing)):
            thing = f"{thing} {state}"
        plain = thing is list or isinstance(thing, str | float | int) or id(thing) in self.memo
        if plain or (parts := _essentials(thing)) is None:
            super().save(thing)
        else:  # as a list, which pickle notes before its items, so that a cycle ends
            self.save_reduce(list, (), listitems=iter(parts), obj=thing)


def estimator_key(estimator: Any) -> str:
    """Return a key of an estimator's parameters, the code that it runs, and the files it names.

    One that holds something with no value, such as an open connection, gets a new key each time.
    """
    try:
        return key(_Hasher("sha256").hash(estimator))
    except Exception:
        return key(uuid4().hex)
