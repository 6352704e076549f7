"""From a notebook's source to its page in the book, and to the copy that students download."""

import os
from copy import deepcopy
from pathlib import Path
from typing import Any

import jupytext
import nbformat
import papermill
from nbformat import NotebookNode

from frequentiment.errors import InputError

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def _tags(cell: NotebookNode) -> set[str]:
    return set(cell.metadata.get("tags", ()))


def parameter_names(source: Path) -> list[str]:
    """Return the names that a percent script's parameters cell sets."""
    from frequentiment.report.notebook import assigned_names  # slow: it imports the study

    cells = [cell.source for cell in jupytext.read(source).cells if "parameters" in _tags(cell)]
    return assigned_names("\n".join(cells))


def _for_students(notebook: NotebookNode) -> NotebookNode:
    copy = deepcopy(notebook)
    for cell in copy.cells:
        if "solution" in _tags(cell):
            cell.source, cell.metadata = "# Your answer", {}
    return copy


def _for_readers(notebook: NotebookNode) -> NotebookNode:
    """Drop the parameters, which name the reader's folders, and fold the solutions."""
    notebook.metadata.pop("papermill", None)
    notebook.cells = [
        c for c in notebook.cells if not _tags(c) & {"parameters", "injected-parameters"}
    ]
    for cell in notebook.cells:
        if "solution" in _tags(cell):
            cell.metadata.tags.append("hide-cell")
            cell.metadata.mystnb = {
                "code_prompt_show": "Show a solution",
                "code_prompt_hide": "Hide the solution",
            }
    return notebook


def execute(source: Path, parameters: dict[str, Any]) -> NotebookNode:
    """Run a percent script with this Python, and return it with its outputs."""
    notebook = jupytext.read(source)
    notebook.metadata = {"kernelspec": _KERNEL}
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # this Python's kernel, not another "python3"
    try:
        return papermill.execute_notebook(
            notebook,
            None,
            parameters,
            progress_bar=False,
            extra_arguments=["--log-level=CRITICAL"],
        )
    except papermill.PapermillExecutionError as error:
        if error.ename == InputError.__name__:
            raise InputError(error.evalue) from None
        raise InputError(
            f"The notebook {source.name} failed in cell {error.exec_count}: "
            f"{error.ename}: {error.evalue}"
        ) from None


def write_chapter(folder: Path, source: Path, parameters: dict[str, Any]) -> None:
    """Execute a percent script, and write its page, with a download if it has exercises."""
    notebook, done = jupytext.read(source), execute(source, parameters)
    notebook.metadata = {"kernelspec": _KERNEL}
    name = f"{source.stem}.ipynb"
    if any("solution" in _tags(cell) for cell in notebook.cells):
        (folder / "downloads").mkdir()
        nbformat.write(_for_students(notebook), folder / "downloads" / name)
        link = f"{{download}}`Download this chapter as a notebook <downloads/{name}>`"
        done.cells.append(nbformat.v4.new_markdown_cell(f"{link}, without the solutions."))
    nbformat.write(_for_readers(done), folder / name)
