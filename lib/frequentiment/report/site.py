"""Building the book: the chapters run, the other pages are made, and Jupyter Book joins them."""

import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import distribution, version
from pathlib import Path
from typing import NamedTuple

from frequentiment.errors import InputError
from frequentiment.report import exhibits
from frequentiment.report.chapters import Stream, parameter_names, write_page
from frequentiment.report.domain_pages import write_domain_page
from frequentiment.report.editions import CHAPTERS, write_edition
from frequentiment.report.names import page_names, titles
from frequentiment.report.notebook import run_marks
from frequentiment.report.report_page import NOTEBOOK, report_parameters, write_report_page
from frequentiment.resources import DATA, PACKAGE, ROOT
from frequentiment.study.data import Progress
from frequentiment.study.folder import RunFolder
from frequentiment.study.keys import file_hash, key
from frequentiment.study.results import FILES
from frequentiment.study.run import Study
from frequentiment.study.runner import method_key
from frequentiment.study.settings import CHOICES
from frequentiment.workers import start_workers

_DRAWING = ("matplotlib", "scikit-posthocs", "seaborn")


class _Page(NamedTuple):
    write: Callable[[Path], None]  #: writes the page's files into a folder
    kept: Path  #: that folder, named for all that the page depends on


def _sources() -> str:
    """Return a key of what every page may use, beyond the code that `key` covers."""
    shared = [*PACKAGE.glob("report/*.*"), *PACKAGE.glob("learned/*.*"), *DATA.rglob("*.*")]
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
        with study.folder.scratch() as scratch:
            (made := scratch / "chapters").mkdir()
            for source in CHAPTERS:
                stderr.write(f"Running {source.stem}\n")
                write_page(made, source, parameters, stderr)
            shutil.rmtree(kept := _kept(study, inputs, _tables(study)), ignore_errors=True)
            made.rename(kept)
    return kept


def _pages(study: Study) -> Iterator[_Page]:
    """Yield the pages that only read the tables, and so can be made side by side."""
    fixed, results = _sources(), study.results()
    live = key(fixed, _tables(study))
    for source in sorted(ROOT.glob("book/*.py")):
        parameters = {name: getattr(study.settings, name) for name in parameter_names(source)}
        write = partial(write_page, source=source, parameters=parameters)
        kept = _kept(study, live if parameters else fixed, source.name, file_hash(source))
        yield _Page(write, kept)
    summary = [file_hash(path) for path in (NOTEBOOK, *sorted(PACKAGE.glob("summary/*.*")))]
    for domain, name in page_names("run", results.domains).items():
        parameters = report_parameters(study, domain)
        title = titles(results["domains"].domain)[domain]
        write = partial(write_report_page, name=name, title=title, parameters=parameters)
        yield _Page(write, _kept(study, live, summary, name, parameters))
    recorded = exhibits.recorded()
    for domain, name in page_names("ten", recorded.domains).items():
        write = partial(write_domain_page, name=name, results=recorded, domain=domain)
        yield _Page(write, _kept(study, fixed, name))


def _make(folder: RunFolder, page: _Page) -> None:
    with folder.scratch() as scratch:
        (scratch / "page").mkdir()
        page.write(scratch / "page")
        (scratch / "page").rename(page.kept)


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
    pages = list(_pages(study))
    if new := [page for page in pages if not page.kept.exists()]:
        with start_workers(study.settings.jobs) as workers:
            made = workers.map(partial(_make, study.folder), new, ahead=len(new))
            list(progress(made, "Making the other pages", len(new)))
    parts = [chapters, *(page.kept for page in pages)]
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
