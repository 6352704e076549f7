"""The book, built from one small domain with a hostile name."""

import re
import shutil
import subprocess
import sys

import jupytext
import nbformat
import pandas as pd
import papermill
import pytest
from bs4 import BeautifulSoup

from frequentiment.errors import InputError
from frequentiment.report import exhibits, site, tables
from frequentiment.report.names import page_names
from frequentiment.resources import ROOT
from frequentiment.study.folder import RunFolder
from frequentiment.study.methods import standard_labels
from frequentiment.study.run import Study

NAME = "=A1 <script>alert(1)</script> $x$ {include}`/nothing` \\(y\\)"


@pytest.fixture(scope="module")
def built(tmp_path_factory, make_reviews):
    folder = tmp_path_factory.mktemp("book")
    reviews = pd.concat([make_reviews().assign(kind=NAME), make_reviews(30, 1).assign(kind="tiny")])
    reviews.assign(email="someone@shop.example").to_csv(folder / "shop.csv", index=False)
    words = ["book", "shop.csv", "--domain-column", "kind", "--folds", "1"]
    subprocess.run([sys.executable, "-m", "frequentiment", *words], cwd=folder, check=True)
    return folder


def page(built, name):
    return BeautifulSoup((built / f"out/html/{name}.html").read_text("utf-8"), "html.parser")


def test_the_chapters_caption_every_table_and_figure(built):
    text = " ".join(page(built, path.stem).text for path in ROOT.glob("notebooks/*.py"))
    assert set(re.findall(r"Table (\d+)\. ", text)) == set("123456")
    assert {int(n) for n in re.findall(r"Figure (\d+)[ab]?\. ", text)} == set(range(1, 12))
    assert "Figure 9. Left out" in text


def test_what_is_missing_or_left_out_is_shown(built):
    assert "Tiny is left out. Too few reviews" in page(built, "01_data_preparation").text
    assert "frequentiment fetch msol" in page(built, "02_lexicon_generation").text
    assert "12 of the article's 14 lexicons" in page(built, "04_ensembles").text


def test_names_stay_text_and_nothing_private_is_published(built):
    assert NAME in page(built, page_names("run", [NAME])[NAME]).text
    for path in (built / "out/html").rglob("*.*"):
        content = path.read_bytes()
        for secret in ("<script>alert", "someone@shop", str(built), str(ROOT)):
            assert secret.encode() not in content, path


def test_a_downloaded_chapter_has_no_solutions_and_runs(built):
    downloads = sorted((built / "out/html").rglob("*.ipynb"), key=lambda path: path.name)
    assert [path.stem for path in downloads] == sorted(p.stem for p in ROOT.glob("notebooks/*.py"))
    for path in downloads:
        cells = nbformat.read(path, 4).cells
        assert sum(cell.source == "# Your answer" for cell in cells) in (2, 3)
        assert not any("solution" in cell.metadata.get("tags", ()) for cell in cells)
    parameters = {"domains": "jackets", "folds": 1, "jobs": 1, "out": str(built / "alone")}
    papermill.execute_notebook(downloads[3], None, parameters, progress_bar=False)
    assert set(pd.read_csv(built / "alone/scores.csv").domain) == {"jackets"}


def test_a_misspelt_notebook_parameter_stops_before_any_work(tmp_path):
    jupytext.write(jupytext.read(ROOT / "notebooks/04_ensembles.py"), tmp_path / "in.ipynb")
    with pytest.raises(papermill.PapermillExecutionError, match="Did you mean 'folds'"):
        papermill.execute_notebook(tmp_path / "in.ipynb", None, {"flods": 2}, cwd=tmp_path)
    assert not (tmp_path / "out").exists()


def test_a_failing_cell_names_its_notebook_and_keeps_the_last_site(built, tmp_path, monkeypatch):
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "notebooks/broken.py").write_text("# %%\n1 / 0\n")
    monkeypatch.setattr(site, "ROOT", tmp_path)
    before = (built / "out/html/index.html").read_bytes()
    study = Study(built / "shop.csv", out=built / "out", jobs=1)
    with pytest.raises(InputError, match=r"broken\.py failed.*ZeroDivisionError"):
        site.build_site(study, lambda items, *_: items)
    assert (built / "out/html/index.html").read_bytes() == before


def swap(out, *names):
    (out / "new/html").mkdir(parents=True, exist_ok=True)
    for name in names:
        (out / "new/html" / name).write_text(name)
    RunFolder(out).swap(out / "new/html")


def test_a_new_site_drops_our_old_pages_and_keeps_the_users_things(tmp_path):
    swap(tmp_path, "old.html")
    (tmp_path / "html/CNAME").write_text("mine")
    (tmp_path / "html/.git/refs").mkdir(parents=True)
    shutil.copy(tmp_path / "html/old.html", tmp_path / "html/copy.html")
    swap(tmp_path, "new.html")
    names = {path.name for path in (tmp_path / "html").rglob("*")}
    assert names == {"new.html", "CNAME", "copy.html", ".git", "refs"}
    with pytest.raises(InputError, match="CNAME would be overwritten"):
        swap(tmp_path, "CNAME")
    assert (tmp_path / "html/CNAME").read_text() == "mine"


def test_a_link_in_place_of_the_site_is_kept(tmp_path):
    (tmp_path / "www").mkdir()
    (tmp_path / "html").symlink_to("www")
    with pytest.raises(InputError, match="html would be overwritten"):
        swap(tmp_path, "index.html")
    assert (tmp_path / "html").is_symlink()


def test_the_recorded_run_has_every_method_domain_and_fold():
    results = exhibits.recorded()
    assert results.domains == tables.article("domains").domain.tolist()
    counts = tables.keyed(results["scores"]).groupby("key").size()
    assert counts.to_dict() == dict.fromkeys(standard_labels(), 100)
    assert "text" not in {column for table in results.tables.values() for column in table}
