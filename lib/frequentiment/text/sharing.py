"""Work that several estimators have in common, such as counting words, is done once.

It is shared only within a `sharing` block, so nothing can outlive its inputs. Whoever reuses a
result is still charged its cost, as if they had run alone.
"""

import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple

#: Processor time, but for Windows, where that ticks only every 16 ms.
clock = time.perf_counter if sys.platform == "win32" else time.process_time


class Cost(NamedTuple):
    seconds: float = 0.0
    peak: int = 0  #: bytes, if the memory tracer is on
    kept: int = 0  #: bytes still held at the end


@dataclass
class Shared:
    """Results by key, and the costs of those that have been reused."""

    results: dict[tuple[Any, ...], tuple[Any, Cost, object]] = field(default_factory=dict)
    reused: list[Cost] = field(default_factory=list)

    def measure[Result](self, work: Callable[[], Result]) -> tuple[Result, Cost]:
        """Do some work, and return its result and its cost, with that of all that it reused."""
        first, held, began = len(self.reused), tracemalloc.get_traced_memory()[0], clock()
        result = work()
        seconds, (kept, peak) = clock() - began, tracemalloc.get_traced_memory()
        spared = self.reused[first:]
        borrowed = sum(cost.kept for cost in spared)
        return result, Cost(
            seconds + sum(cost.seconds for cost in spared),
            max([peak + borrowed, *(cost.peak for cost in spared)]),
            kept - held + borrowed,
        )


_OPEN: ContextVar[Shared | None] = ContextVar("shared", default=None)


@contextmanager
def sharing() -> Iterator[Shared]:
    """Share work until the block ends."""
    token = _OPEN.set(block := Shared())
    try:
        yield block
    finally:
        _OPEN.reset(token)


def shared[Result](work: Callable[[], Result], *inputs: object) -> Result:
    """Do some work, unless it was done for equal strings and the very same other `inputs`."""
    if (block := _OPEN.get()) is None:
        return work()
    key = tuple(part if isinstance(part, str) else id(part) for part in inputs)
    if key in block.results:
        block.reused.append(block.results[key][1])
    else:  # the inputs are held, so that no other object can take their ids
        block.results[key] = (*block.measure(work), inputs)
    return block.results[key][0]
