"""Stopping a notebook at a misspelt parameter, of which papermill only warns."""

import re
from collections.abc import Collection
from typing import Any

from frequentiment.errors import unknown


def check_parameters(namespace: dict[str, Any], names: Collection[str]) -> None:
    """Read the cell that papermill added, which has run by now. Pass this `globals()`."""
    for cell in namespace.get("In", ()):
        if cell.startswith("# Parameters\n"):
            for name in re.findall(r"(?m)^(?!PAPERMILL_)(\w+) = ", cell):
                if name not in names:
                    raise unknown("parameter", name, names)
