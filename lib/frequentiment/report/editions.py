"""The forms that one chapter takes: a teacher's page, a student's page, a download and a lab.

A cell tagged "solution" gives students its lines above ``# Solution``. One tagged "check"
marks their answer.
"""

import hashlib
import re
from base64 import urlsafe_b64encode
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from frequentiment.report.chapters import read_script, tags
from frequentiment.resources import DATA, PACKAGE, ROOT

CHAPTERS = sorted(ROOT.glob("notebooks/0*.py"))
PROJECT = ROOT / "notebooks/project.py"

# Rank tests need three domains. These are the smallest.
_LAB = {"domains": ["bottoms", "intimate", "jackets"], "folds": 2, "out": "lab-run"}
_INSTALL = """\
# On a hosted notebook, first upload this .whl file from the folder of labs.
from importlib.metadata import distributions

if not list(distributions(name="frequentiment")):
    %pip install --quiet ./{}"""


def starter(cell: NotebookNode) -> NotebookNode:
    """Return the cell that a student fills in, in place of a solution."""
    given, _ = cell.source.split("# Solution\n")
    return new_code_cell(f"{given}# Your code", metadata={"tags": ["exercise"]})


def _folded(cell: NotebookNode, what: str, tag: str = "hide-cell") -> NotebookNode:
    cell.metadata.tags.append(tag)
    cell.metadata.mystnb = {"code_prompt_show": f"Show {what}", "code_prompt_hide": f"Hide {what}"}
    return cell


def _as_page(notebook: NotebookNode, student: bool) -> NotebookNode:
    cells = []
    for cell in notebook.cells:
        if "solution" in tags(cell):
            cells += [starter(cell)] if student else [starter(cell), _folded(cell, "the solution")]
        elif "check" in tags(cell):
            unrun = new_code_cell(cell.source)
            cells.append(unrun if student else _folded(cell, "its result", "hide-output"))
        else:
            cells.append(_folded(cell, "the parameters") if "parameters" in tags(cell) else cell)
    notebook.cells = cells
    return notebook


def _unsolved(source: Path, **parameters: object) -> NotebookNode:
    """Return a script without its solutions, and with other defaults for some parameters."""
    notebook = read_script(source)
    notebook.cells = [starter(it) if "solution" in tags(it) else it for it in notebook.cells]
    for cell in notebook.cells:
        for name, value in parameters.items() if "parameters" in tags(cell) else ():
            cell.source = re.sub(f"(?m)^{name} = None", f"{name} = {value!r}", cell.source)
        if "remove-input" in tags(cell):
            cell.metadata.jupyter = {"source_hidden": True}
    return notebook


def write_edition(folder: Path, student: bool, run: str) -> None:
    """Turn a folder's executed chapters into pages, each with a download that continues `run`."""
    (folder / "downloads").mkdir()
    for source in [*CHAPTERS, PROJECT]:
        name = f"{source.stem}.ipynb"
        link = f"{{download}}`Download this page as a notebook <downloads/{name}>`, to work in."
        if student or source == PROJECT:  # a student has no run to continue
            download = _unsolved(source, **_LAB)
        else:
            download = _unsolved(source)
            for cell in download.cells:
                cell.source = cell.source.replace("(globals())", f'(globals(), continues="{run}")')
            link += " Save it beside this book's run folder, and it reuses the finished work."
        nbformat.write(download, folder / "downloads" / name)
        # The project runs a study of its own, so the book only prints it.
        notebook = read_script(source) if source == PROJECT else nbformat.read(folder / name, 4)
        notebook.cells.append(new_markdown_cell(link))
        nbformat.write(_as_page(notebook, student), folder / name)


def _write_wheel(folder: Path) -> str:
    """Pack this installation, less the notebooks with their solutions. Return the file's name."""
    package = distribution("frequentiment")
    stem, files = f"frequentiment-{package.version}", {}
    for top, inside in {PACKAGE: "frequentiment", DATA: "frequentiment/compendium/data"}.items():
        for path in filter(Path.is_file, top.rglob("*")):
            if not {"__pycache__", "compendium"} & set(path.relative_to(top).parts):
                files[f"{inside}/{path.relative_to(top).as_posix()}"] = path.read_bytes()
    for name in ("METADATA", "WHEEL", "licenses/LICENSE"):
        files[f"{stem}.dist-info/{name}"] = str(package.read_text(name)).encode()
    record, wheel = "", f"{stem}-py3-none-any.whl"
    with ZipFile(folder / wheel, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            digest = urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
            record += f"{name},sha256={digest},{len(content)}\n"
            archive.writestr(name, content)
        archive.writestr(f"{stem}.dist-info/RECORD", f"{record}{stem}.dist-info/RECORD,,\n")
    return wheel


def write_labs(folder: Path) -> Path:
    """Make a folder of the unsolved notebooks, set to a small run on the bundled reviews."""
    folder.mkdir()
    install = _INSTALL.format(_write_wheel(folder))
    for source in [*CHAPTERS, PROJECT]:
        lab = _unsolved(source, **_LAB)
        lab.cells.insert(1, new_code_cell(install))
        nbformat.write(lab, folder / f"{source.stem}.ipynb")
    return folder
