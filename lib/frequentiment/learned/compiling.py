"""Compiling loops with numba, once, and caching them safely."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, cast
from zlib import crc32

from numba import njit

_FILES = [Path(__file__).with_name("identity.txt"), *Path(__file__).parent.glob("*.py")]
_SOURCES = crc32(b"".join(path.read_bytes() for path in sorted(_FILES)))


def compiled[Function: Callable[..., Any]](**options: Any) -> Callable[[Function], Function]:
    """Return numba's decorator for a cached loop that releases the GIL."""

    def decorate(function: Function) -> Function:
        # numba renews a cached loop when its own file changes, but not when one that it calls
        # does, and mixing old and new code can crash. The name ties the cache to all the files.
        function.__qualname__ += f"_{_SOURCES:08x}"
        loop = njit(nogil=True, **options)(function)
        with suppress(RuntimeError):  # no folder can be written: compile it on each run
            loop.enable_caching()
        return cast(Function, loop)

    return decorate
