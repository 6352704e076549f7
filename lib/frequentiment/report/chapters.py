"""Running a jupytext script under papermill, and keeping it as a page of the book."""

import logging
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

import jupytext
import nbformat
import papermill
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from traitlets.config import Config

from frequentiment.errors import InputError

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_LONGEST_SOCKET_PATH = 103  # bytes, on macOS; Linux allows 107


class Stream(Protocol):
    """Takes a running notebook's progress bars and warnings."""

    def write(self, text: str, /) -> object: ...

    def flush(self) -> object: ...


def tags(cell: NotebookNode) -> set[str]:
    return set(cell.metadata.get("tags", ()))


def read_script(source: Path) -> NotebookNode:
    notebook = jupytext.read(source)
    notebook.metadata = nbformat.from_dict({"kernelspec": _KERNEL})
    return notebook


def parameter_names(source: Path) -> list[str]:
    """Return the names that a script's parameters cell sets."""
    return list(papermill.inspect_notebook(read_script(source)))


def _connection(folder: Path) -> Config:
    """Reach the kernel through socket files in a folder, where the system has them.

    Jupyter picks TCP ports a second before the kernel binds them. If another kernel or
    program takes one in that second, the kernel dies.
    """
    stem = folder / "k"
    if os.name == "nt" or len(os.fsencode(f"{stem}-1")) > _LONGEST_SOCKET_PATH:
        return Config()
    return Config(KernelManager={"transport": "ipc", "ip": str(stem)})


def execute(source: Path, parameters: dict[str, Any], stderr: Stream | None = None) -> NotebookNode:
    """Run a script with this Python, and return it with its outputs."""
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # this Python's kernel, not another "python3"
    # These would report each parameter that a chapter takes but does not list, and each Ctrl-C.
    for name in ("papermill", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        with TemporaryDirectory() as sockets:
            return papermill.execute_notebook(
                read_script(source),
                None,
                parameters,
                progress_bar=False,
                stderr_file=stderr,
                extra_arguments=["--log-level=CRITICAL"],
                config=_connection(Path(sockets)),
            )
    except DeadKernelError:
        raise InputError(f"The kernel of {source.name} died, perhaps for lack of memory.") from None
    except papermill.PapermillExecutionError as error:
        if error.ename == InputError.__name__:
            raise InputError(error.evalue) from None
        raise InputError(
            f"The notebook {source.name} failed in cell {error.exec_count}: "
            f"{error.ename}: {error.evalue}"
        ) from None


def write_page(
    folder: Path, source: Path, parameters: dict[str, Any], stderr: Stream | None = None
) -> None:
    """Run a script, and write it without the given parameters, which name the user's folders."""
    notebook = execute(source, parameters, stderr)
    del notebook.metadata["papermill"]
    notebook.cells = [cell for cell in notebook.cells if "injected-parameters" not in tags(cell)]
    nbformat.write(notebook, folder / f"{source.stem}.ipynb")
