"""The error that a user's input can cause."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """A fault in what the user gave. The command shows its message and no traceback."""


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """Return the error for a misspelt name, which suggests the nearest known one."""
    names = {choice.casefold(): choice for choice in known}
    if near := get_close_matches(name.casefold(), names, n=1):
        return InputError(f"Unknown {kind} {name!r}. Did you mean {names[near[0]]!r}?")
    return InputError(f"Unknown {kind} {name!r}. Choose from: {', '.join(names.values())}.")
