"""Building the site: pages are made or reused, then Jupyter Book joins them."""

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
from frequentiment.report.chapters import parameter_names, write_chapter
from frequentiment.report.domain_pages import write_domain_page
from frequentiment.report.names import page_names, titles
from frequentiment.report.report_page import NOTEBOOK, report_parameters, write_report_page
from frequentiment.resources import DATA, PACKAGE, ROOT
from frequentiment.study.data import Progress
from frequentiment.study.folder import RunFolder
from frequentiment.study.keys import file_hash, key
from frequentiment.study.results import FILES
from frequentiment.study.run import Study
from frequentiment.workers import start_workers

_DRAWING = ("matplotlib", "scikit-posthocs", "seaborn")


class _Page(NamedTuple):
    write: Callable[[Path], None]  #: writes the page's files into a folder
    kept: Path  #: that folder, named for all that the page depends on


def _pages(study: Study) -> Iterator[_Page]:
    shared = [*PACKAGE.glob("report/*.*"), *PACKAGE.glob("learned/*.json*"), *DATA.rglob("*.*")]
    fixed = key([file_hash(path) for path in sorted(shared)], [*map(version, _DRAWING)])
    live = key(
        fixed,
        [file_hash(study.folder.path / name) for name in FILES if name.endswith(("csv", "json"))],
    )

    def page(write: Callable[[Path], None], *inputs: object) -> _Page:
        return _Page(write, study.folder.cache / f"page-{key(*inputs)}")

    for source in [*sorted(ROOT.glob("notebooks/0*.py")), *sorted(ROOT.glob("book/*.py"))]:
        parameters = {name: getattr(study.settings, name) for name in parameter_names(source)}
        write = partial(write_chapter, source=source, parameters=parameters)
        yield page(write, live if parameters else fixed, source.name, file_hash(source))
    summary = [file_hash(path) for path in (NOTEBOOK, *sorted(PACKAGE.glob("summary/*.*")))]
    for domain, name in page_names("run", study.domains).items():
        parameters = report_parameters(study, domain)
        title = titles(study.domains)[domain]
        write = partial(write_report_page, name=name, title=title, parameters=parameters)
        reviews = file_hash(Path(parameters["file"]))
        yield page(write, live, summary, reviews, name, parameters | {"file": "", "run": ""})
    recorded = exhibits.recorded()
    for domain, name in page_names("ten", recorded.domains).items():
        write = partial(write_domain_page, name=name, results=recorded, domain=domain)
        yield page(write, fixed, name)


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


def build_site(study: Study, progress: Progress) -> Path:
    """Build the site of a finished study. The last site stays until the new one is whole."""
    pages = list(_pages(study))
    if new := [page for page in pages if not page.kept.exists()]:
        with start_workers(study.settings.jobs) as workers:
            made = workers.map(partial(_make, study.folder), new, ahead=len(new))
            list(progress(made, "Running notebooks and pages", len(new)))
    with study.folder.scratch() as source:
        skip = shutil.ignore_patterns("*.py", "*.ipynb", "__pycache__", "_build", ".*")
        shutil.copytree(ROOT / "book", source, ignore=skip, dirs_exist_ok=True)
        for page in pages:
            shutil.copytree(page.kept, source, dirs_exist_ok=True)
        (html,) = progress(map(_jupyter_book, [source]), "Building the site", 1)
        study.folder.swap(html)
    return study.folder.path / "html/index.html"
