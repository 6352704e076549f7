"""Running jupytext scripts under papermill."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

import jupytext
import nbformat
import papermill
from jupyter_client import AsyncKernelClient, KernelManager
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode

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


class Kernel(KernelManager):
    """Runs scripts in turn. Each starts with no variables, but the libraries load only once."""

    _client: AsyncKernelClient | None = None

    def client(self, **options: Any) -> Any:
        """Give papermill its connection, which it leaves for `run` to close."""
        self._client = AsyncKernelClient(parent=self, **self.get_connection_info(session=True))
        return self._client

    def run(
        self, source: Path, parameters: dict[str, Any], stderr: Stream | None = None
    ) -> NotebookNode:
        """Return a script with its outputs, but not the parameters, which name a user's folders."""
        notebook = read_script(source)
        notebook.cells.insert(0, nbformat.v4.new_code_cell("get_ipython().reset()"))
        try:
            notebook = papermill.execute_notebook(
                notebook,
                None,
                parameters,
                progress_bar=False,
                stderr_file=stderr,
                extra_arguments=["--log-level=CRITICAL"],
                km=self,
            )
        except DeadKernelError:
            message = f"The kernel of {source.name} died, perhaps for lack of memory."
            raise InputError(message) from None
        except papermill.PapermillExecutionError as error:
            where = f"The notebook {source.name} failed in cell {error.exec_count}: {error.ename}: "
            raise InputError(where * (error.ename != InputError.__name__) + error.evalue) from None
        finally:
            if self._client:
                self._client.stop_channels()
        del notebook.metadata["papermill"]
        notebook.cells = [it for it in notebook.cells[1:] if "injected-parameters" not in tags(it)]
        return notebook


@contextmanager
def open_kernel() -> Iterator[Kernel]:
    """Yield a kernel of this Python, which starts when it is first used.

    It is reached through socket files, where the system has them. Jupyter picks TCP ports a second
    before the kernel binds them, and if another program takes one in that second, the kernel dies.
    """
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # this Python's kernel, not another "python3"
    # These would report each parameter that a chapter takes but does not list, and each Ctrl-C.
    for name in ("papermill", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    with TemporaryDirectory() as folder:
        stem = f"{folder}/k"
        files = os.name != "nt" and len(os.fsencode(f"{stem}-1")) <= _LONGEST_SOCKET_PATH
        kernel = Kernel(transport="ipc", ip=stem) if files else Kernel()
        try:
            yield kernel
        finally:
            if kernel.has_kernel:
                kernel.shutdown_kernel()
