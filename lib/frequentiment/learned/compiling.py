"""Compiling loops with numba, once, and caching them safely."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])

_SOURCES = crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))


def compiled(**options: Any) -> Callable[[Function], Function]:
    """Return numba's decorator for a cached loop that releases the GIL."""

    def decorate(function: Function) -> Function:
        # numba renews a cached loop when its own file changes, but not when one that it calls
        # does, and mixing old and new code can crash. The name ties the cache to all the files.
        function.__qualname__ += f"_{_SOURCES:08x}"
        return cast(Function, njit(nogil=True, cache=True, **options)(function))

    return decorate
