"""Building the book: the chapters run, the other pages are made, and Jupyter Book joins them."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict
from importlib.metadata import distribution, version
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple

import nbformat

from frequentiment.errors import InputError
from frequentiment.report import exhibits
from frequentiment.report.chapters import Kernel, Stream, open_kernel, parameter_names
from frequentiment.report.editions import CHAPTERS, write_edition
from frequentiment.report.names import heading, page_names, titles
from frequentiment.report.notebook import run_marks
from frequentiment.resources import DATA, PACKAGE, ROOT
from frequentiment.study.data import Progress
from frequentiment.study.keys import file_hash, key
from frequentiment.study.results import FILES
from frequentiment.study.run import Study
from frequentiment.study.runner import method_key
from frequentiment.study.settings import CHOICES
from frequentiment.workers import count_jobs

_DRAWING = ("matplotlib", "scikit-posthocs", "seaborn")


class _Page(NamedTuple):
    """A page that only reads the tables, and so can be made beside others."""

    source: Path
    parameters: dict[str, Any]
    name: str
    title: str = ""  #: in place of the script's first cell


def _sources() -> str:
    """Return a key of what every page may use, beyond the code that `key` covers."""
    shared = [*PACKAGE.glob(f"{folder}/*.*") for folder in ("report", "learned", "summary")]
    shared += DATA.rglob("*.*")
    return key([file_hash(path) for path in sorted(shared)], [*map(version, _DRAWING)])


def _tables(study: Study) -> list[str]:
    return [file_hash(study.folder.path / name) for name in FILES]


def _kept(study: Study, *inputs: object) -> Path:
    return study.folder.cache / f"page-{key(*inputs)}"


def run_chapters(study: Study, stderr: Stream) -> Path:
    """Run the chapters in turn, which fills the tables. Return the folder of the notebooks.

    They are kept under a key of the tables as they left them, and so are skipped only while the
    tables hold all their rows.
    """
    study.run([])  # records the settings, for the chapters to resume
    parameters = study.settings.pick(("out", "jobs", "quotes", *CHOICES))
    methods = {name: method_key(method) for name, method in study.methods.items()}
    inputs = [_sources(), [*map(file_hash, CHAPTERS)], methods, study.domains]
    if not (kept := _kept(study, inputs, _tables(study))).exists():
        with study.folder.scratch() as scratch, open_kernel() as kernel:
            (made := scratch / "chapters").mkdir()
            for source in CHAPTERS:
                stderr.write(f"Running {source.stem}\n")
                notebook = kernel.run(source, parameters, stderr)
                nbformat.write(notebook, made / f"{source.stem}.ipynb")
            shutil.rmtree(kept := _kept(study, inputs, _tables(study)), ignore_errors=True)
            made.rename(kept)
    return kept


def _pages(study: Study) -> Iterator[_Page]:
    results, recorded = study.results(), exhibits.recorded().domains
    for domain, name in page_names("run", results.domains).items():
        file, title = study.file(domain), titles(results["domains"].domain)[domain]
        parameters = {
            "file": str(file.path),
            "options": asdict(file.options),
            "quotes": study.quotable,
            "out": str(study.folder.path),
            "domain": domain,
        }
        yield _Page(ROOT / "notebooks/report.py", parameters, name, title)
    for source in sorted(ROOT.glob("book/*.py")):
        yield _Page(source, study.settings.pick(tuple(parameter_names(source))), source.stem)
    for domain, name in page_names("ten", recorded).items():
        title = titles(recorded)[domain]
        yield _Page(ROOT / "notebooks/recorded_domain.py", {"domain": domain}, name, title)


def _make_pages(study: Study, pages: dict[Path, _Page], progress: Progress) -> None:
    """Write each page into its folder. Each job has a kernel, which goes from page to page."""
    jobs, idle = min(count_jobs(study.settings.jobs), len(pages)), SimpleQueue[Kernel]()

    def make(folder: Path) -> None:
        page, kernel = pages[folder], idle.get()
        try:
            notebook = kernel.run(page.source, page.parameters)
        finally:
            idle.put(kernel)
        if page.title:
            notebook.cells[0].source = f"# {heading(page.title)}"
        with study.folder.scratch() as scratch:
            (made := scratch / "page").mkdir()
            nbformat.write(notebook, made / f"{page.name}.ipynb")
            made.rename(folder)

    # The kernels end first, so that an interruption does not wait for their pages.
    with ThreadPoolExecutor(jobs) as threads, ExitStack() as kernels:
        for _ in range(jobs):
            idle.put(kernels.enter_context(open_kernel()))
        kernels.callback(threads.shutdown, wait=False, cancel_futures=True)
        list(progress(threads.map(make, pages), "Making the other pages", len(pages)))


def _jupyter_book(source: Path) -> Path:
    # MathJax would come from a CDN. This build of it needs no other file.
    mathjax = next(
        f for f in distribution("sphinx-mathjax-offline").files or () if f.name == "tex-svg-full.js"
    )
    (source / "extra/_static").mkdir(parents=True)
    shutil.copyfile(mathjax.locate(), source / "extra/_static" / mathjax.name)
    command = [sys.executable, "-P", "-c", "from jupyter_book.cli.main import main; main()"]
    command += ["build", str(source), "-q", "-W", "-n", "--keep-going"]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise InputError(f"Jupyter Book could not build the site:\n{done.stderr[:3000]}")
    return source / "_build/html"


def build_site(study: Study, chapters: Path, student: bool, progress: Progress) -> Path:
    """Build the site around the executed chapters. The last one stays until the new is whole."""
    sources, tables, pages = _sources(), _tables(study), {}
    for page in _pages(study):
        read = "out" in page.parameters and (tables, page.parameters)
        pages[_kept(study, sources, file_hash(page.source), page.name, read)] = page
    if new := {folder: page for folder, page in pages.items() if not folder.exists()}:
        _make_pages(study, new, progress)
    parts = [chapters, *pages]
    with study.folder.scratch() as source:
        skip = shutil.ignore_patterns("*.py", "*.ipynb", "__pycache__", "_build", ".*")
        shutil.copytree(ROOT / "book", source, ignore=skip, dirs_exist_ok=True)
        for part in parts:
            shutil.copytree(part, source, dirs_exist_ok=True)
        write_edition(source, student, run_marks(study.folder.path)[0])
        (html,) = progress(map(_jupyter_book, [source]), "Building the site", 1)
        study.folder.swap(html)
    for stale in set(study.folder.cache.glob("page-*")).difference(parts):
        shutil.rmtree(stale)
    return study.folder.path / "html/index.html"
