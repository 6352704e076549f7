"""The book, built in both editions from one small domain with a hostile name."""

import ast
import re
import shutil
import subprocess
import sys
import time
from html import unescape
from io import StringIO
from zipfile import ZipFile

import nbformat
import pandas as pd
import papermill
import pytest
from bs4 import BeautifulSoup
from sklearn.base import clone

from frequentiment import stars_to_labels
from frequentiment.errors import InputError
from frequentiment.report import downloads, exhibits, site, tables
from frequentiment.report.chapters import Kernel, open_kernel, read_script, tags
from frequentiment.report.editions import CHAPTERS, PROJECT
from frequentiment.report.names import page_names
from frequentiment.report.notebook import open_study
from frequentiment.resources import ROOT
from frequentiment.study.folder import RunFolder
from frequentiment.study.methods import own_method, standard_labels
from frequentiment.study.results import Results
from frequentiment.study.run import Study

NAME = "=A1 <script>alert(1)</script> $x$ {include}`/nothing` \\(y\\)"
METHOD = """
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import ComplementNB
from sklearn.pipeline import make_pipeline

class Chatty(CountVectorizer):
    def fit_transform(self, texts, y=None):
        print(texts[0])
        return super().fit_transform(texts)

chatty = make_pipeline(Chatty(), ComplementNB())
"""
OPTIONS = """shop.csv --domain-column kind --folds 1 --jobs 1 --seed 3 --min-share 0.05
    --threshold-step 0.5 --fusion adaboost --classifier logistic_regression --method mine:chatty"""


def command(folder, words):
    words = [sys.executable, "-m", "frequentiment", *words.split()]
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stderr


@pytest.fixture(scope="module")
def built(tmp_path_factory, make_reviews):
    """A teacher's edition in `teacher`, and a student's in `out`, over an unlike older run."""
    folder = tmp_path_factory.mktemp("book{0}")
    reviews = pd.concat([make_reviews().assign(kind=NAME), make_reviews(30, 1).assign(kind="tiny")])
    # Wrong ratings keep every F below 1, and unlike the others.
    reviews.iloc[:120, 1] = reviews.stars.iloc[:120].sample(frac=1, random_state=0).to_numpy()
    reviews.assign(email="someone@shop.example").to_csv(folder / "shop.csv", index=False)
    (folder / "mine.py").write_text(METHOD)
    older = {"min_length": 3, "alpha": 0.2, "quotes": True, "fusion": "gaussian_nb"}
    Study(folder / "shop.csv", out=folder / "out", folds=2, **older).run(["simplest"])
    (folder / "first.log").write_text(command(folder, f"book {OPTIONS}"), "utf-8")
    shutil.copytree(folder / "out/html", folder / "teacher")
    (folder / "out/cache/page-stale").mkdir()
    (folder / "second.log").write_text(
        command(folder, f"book {OPTIONS} --edition student"), "utf-8"
    )
    return folder


def page(built, name, edition="teacher"):
    return BeautifulSoup((built / f"{edition}/{name}.html").read_text("utf-8"), "html.parser")


def words_of(path):
    content = path.read_bytes().decode(errors="ignore")
    return unescape(re.sub("<[^>]*>", " ", content)) if path.suffix == ".html" else content


def reopened(built, tmp_path):
    """Return the book's study, in a copy of its run folder."""
    return Study.resume(shutil.copytree(built / "out", tmp_path / "out"), jobs=1)


def test_the_chapters_caption_every_table_and_figure(built):
    text = " ".join(page(built, path.stem).text for path in CHAPTERS)
    assert set(re.findall(r"Table (\d+)\. ", text)) == set("123456")
    assert {int(n) for n in re.findall(r"Figure (\d+)[ab]?\. ", text)} == set(range(1, 12))
    assert "Figure 9. Left out" in text


def test_what_is_missing_or_left_out_is_shown(built):
    assert "Tiny is left out. Too few reviews" in page(built, "01_data_preparation").text
    assert "frequentiment fetch msol" in page(built, "02_lexicon_generation").text
    assert "fuse 12 lexicons" in page(built, "04_ensembles").text
    assert "pooled from" not in page(built, "07_beyond_the_article").text


def test_each_familys_visible_fold_gives_the_f_in_the_tables(built):
    scores = tables.keyed(pd.read_csv(built / "out/scores.csv")).set_index("key").f_measure
    families = set()
    for chapter in CHAPTERS[1:]:
        shown = page(built, chapter.stem).select_one(".tag_fold-scores .cell_output")
        for key, f_measure in ast.literal_eval(shown.text.strip()).items():
            assert f_measure == pytest.approx(scores[key], abs=6e-5), key
            assert f_measure < 0.9
            families.add(tables.family(key))
    assert families == {"lexicon", "ensemble", "supervised", "beyond"}
    assert "chatty" in page(built, "06_statistics").select_one("#table-3").text


def test_the_books_options_win_over_an_older_run_and_study_gives_the_same_tables(built):
    assert "its tables are now in" in (built / "first.log").read_text("utf-8")
    families = " --method ".join(["", "lexicon", "ensemble", "supervised", "beyond"])
    command(built, f"study {OPTIONS} --out plain {families}")
    for name in ("scores.csv", "thresholds.csv", "terms.csv", "experiments.csv"):
        assert (built / "out" / name).read_bytes() == (built / "plain" / name).read_bytes()
    ours, theirs = (Results.load(built / it).manifest for it in ("out", "plain"))
    assert ours["parameters"] == theirs["parameters"]


def test_an_unchanged_book_runs_no_notebook_and_drops_stale_pages(built):
    first, second = ((built / f"{it}.log").read_text("utf-8") for it in ("first", "second"))
    assert re.findall(r"Running (\w+)", first) == [path.stem for path in CHAPTERS]
    assert "Making the other pages" in first
    assert "Running" not in second and "Making" not in second
    assert not (built / "out/cache/page-stale").exists()


@pytest.mark.parametrize("change", ["tables", "method", "quotes", "none"])
def test_kept_chapters_are_not_used_once_anything_changes(built, tmp_path, monkeypatch, change):
    ran, study = [], reopened(built, tmp_path)
    monkeypatch.setattr(Kernel, "run", lambda _, it, *rest: ran.append(it) or read_script(it))
    if change == "tables":
        (tmp_path / "out/run.json").unlink()
    elif change == "method":
        changed = clone(study.methods["own/chatty"].estimator).set_params(complementnb__alpha=2)
        study.methods["own/chatty"] = own_method("chatty", changed)
    study.settings.quotes = change == "quotes"
    site.run_chapters(study, StringIO())
    assert ran == ([] if change == "none" else CHAPTERS)


def test_names_stay_text_and_nothing_private_is_published(built):
    assert NAME in page(built, page_names("run", [NAME])[NAME]).text
    # No term has more than three words, so these can come only from a quotation.
    quoted = re.compile(r"the\W+(?:[bdfkl](?:an|el|or)(?:dex|mip|tov)\W+){4}", re.IGNORECASE)
    assert all(map(quoted.search, pd.read_csv(built / "shop.csv").text))
    for folder in ("teacher", "out/html", "out/labs"):
        for path in (built / folder).rglob("*.*"):
            content = path.read_bytes().decode(errors="ignore")
            for secret in ("someone@shop", built.name, str(ROOT)):
                assert secret not in content, path
            assert path.suffix != ".html" or "<script>alert" not in content, path
            assert not quoted.search(words_of(path)), path


def test_only_the_teachers_edition_has_the_solutions(built):
    def squeezed(text):
        return re.sub(r"\s|\\n|\\", "", text)

    solutions = [
        squeezed(cell.source.split("# Solution\n")[1].splitlines()[-1])
        for source in [*CHAPTERS, PROJECT]
        for cell in read_script(source).cells
        if "solution" in tags(cell)
    ]
    solutions = [line for line in solutions if len(line) > 15]
    assert len(solutions) > 15

    def holds(*folders):
        paths = (path for folder in folders for path in (built / folder).rglob("*.*"))
        text = squeezed("".join(words_of(it) for it in paths if "_static" not in it.parts))
        return [line for line in solutions if line in text]

    assert holds("teacher") == solutions
    assert not holds("out/html", "out/labs", "teacher/_downloads")
    for source in CHAPTERS:
        student, teacher = (page(built, source.stem, it).text for it in ("out/html", "teacher"))
        assert student.count("# Your code") == teacher.count("Right.") == 3
        assert "Right." not in student and "# Solution" not in student
    searched = [(built / it / "searchindex.js").read_text() for it in ("teacher", "out/html")]
    assert ["sublinear_tf" in index for index in searched] == [True, False]


def test_a_lab_runs_where_it_is_put_from_the_wheel_beside_it(built, tmp_path, monkeypatch):
    labs = shutil.copytree(built / "out/labs", tmp_path / "labs")
    assert {path.stem for path in labs.glob("*.ipynb")} == {it.stem for it in [*CHAPTERS, PROJECT]}
    (wheel,) = labs.glob("*.whl")
    assert not [name for name in ZipFile(wheel).namelist() if "/notebooks/" in name]
    ZipFile(wheel).extractall(tmp_path / "installed")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "installed"))
    lab = nbformat.read(labs / "01_data_preparation.ipynb", 4)
    assert f"install --quiet ./{wheel.name}" in lab.cells[1].source
    lab.cells.append(nbformat.v4.new_code_cell("exhibits.__file__"))
    done = papermill.execute_notebook(lab, None, cwd=labs, progress_bar=False)
    assert "installed" in done.cells[-1].outputs[0].data["text/plain"]
    assert str(done).count("There is no answer so far") == 3
    assert pd.read_csv(labs / "lab-run/domains.csv").domain.tolist() == [
        "bottoms",
        "intimate",
        "jackets",
    ]


def test_a_downloaded_chapter_continues_its_run_or_says_that_it_cannot(
    built, tmp_path, monkeypatch
):
    (download,) = (built / "teacher/_downloads").rglob("04_ensembles.ipynb")
    cells = [cell for cell in nbformat.read(download, 4).cells if cell.cell_type == "code"]
    start = "\n".join(cell.source for cell in cells[:2])
    for place in (built, built / "out/html"):
        monkeypatch.chdir(place)
        exec(start, names := {})
        assert (names["study"].folder.path, names["study"].domains) == (built / "out", [NAME])
    (download,) = (built / "out/html/_downloads").rglob("04_ensembles.ipynb")
    assert "out = 'lab-run'" in download.read_text("utf-8")  # the student's edition
    monkeypatch.chdir(tmp_path)
    # Another run, which differs only in its reviews.
    pd.read_csv(built / "shop.csv")[1:].to_csv("shop.csv")
    Study("shop.csv", **Results.load(built / "out").manifest["parameters"]).run([])
    with pytest.raises(InputError, match="continues the run of the book that it came from"):
        exec(start, {})


def test_a_failing_cell_names_its_notebook_and_keeps_no_page(built, tmp_path, monkeypatch):
    (tmp_path / "broken.py").write_text("# %%\nimport sys; sys.stderr.write('so far'); 1 / 0\n")
    monkeypatch.setattr(site, "CHAPTERS", [tmp_path / "broken.py"])
    study, shown = reopened(built, tmp_path), StringIO()
    before = set(study.folder.cache.glob("pa[gr]*"))
    with pytest.raises(InputError, match=r"broken\.py failed.*ZeroDivisionError"):
        site.run_chapters(study, shown)
    assert shown.getvalue() == "Running broken\nso far"
    assert set(study.folder.cache.glob("pa[gr]*")) == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no socket files")
def test_a_kernel_needs_no_port_that_another_could_take(tmp_path):
    cell = "import ipykernel; print(ipykernel.get_connection_info(unpack=True)['transport'])"
    (tmp_path / "ask.py").write_text(f"# %%\n{cell}\n")
    with open_kernel() as kernel:
        assert kernel.run(tmp_path / "ask.py", {}).cells[-1].outputs[0].text == "ipc\n"


def test_a_script_sees_nothing_of_the_one_before_it(tmp_path):
    (tmp_path / "first.py").write_text("# %%\nleft = 1\n# %%\nleft\n")
    (tmp_path / "second.py").write_text("# %%\nleft\n")
    with open_kernel() as kernel:
        kernel.run(tmp_path / "first.py", {})
        with pytest.raises(InputError, match="failed in cell 1: NameError"):
            kernel.run(tmp_path / "second.py", {})


def test_a_failing_page_does_not_wait_for_the_others(tmp_path, data):
    (tmp_path / "broken.py").write_text("# %%\n1 / 0\n")
    (tmp_path / "endless.py").write_text("# %%\nimport time; time.sleep(600)\n")
    names = enumerate(["broken", *["endless"] * 4])
    pages = {tmp_path / f"page-{n}": site._Page(tmp_path / f"{it}.py", {}, it) for n, it in names}
    study, start = Study(data, out=tmp_path / "out", jobs=2), time.monotonic()
    with pytest.raises(InputError, match="ZeroDivisionError"):
        site._make_pages(study, pages, lambda items, *_: items)
    assert time.monotonic() - start < 120
    assert not list(tmp_path.glob("page-*"))


def papermill_command(folder, chapter, *words):
    script = [sys.executable, "-m"]
    convert = ["jupytext", "--to", "ipynb", str(CHAPTERS[chapter - 1]), "-o", "in.ipynb"]
    subprocess.run([*script, *convert], cwd=folder, check=True)
    words = [*script, "papermill", "in.ipynb", "done.ipynb", *words]
    return subprocess.run(words, cwd=folder, capture_output=True, text=True, check=False)


def test_papermill_takes_names_like_numbers_and_one_domain_reruns_alone(tmp_path, make_reviews):
    reviews = [make_reviews(seed=seed).assign(kind=it) for seed, it in enumerate(["007", "hats"])]
    with pd.ExcelWriter(tmp_path / "a{b}=.xlsx") as workbook:
        make_reviews(10).to_excel(workbook, sheet_name="2025", index=False)
        pd.concat(reviews).to_excel(workbook, sheet_name="2026", index=False)
    given = "data a{b}=.xlsx sheet 2026 domain_column kind folds 1 methods unigrams min_length 4"
    for words in (f"{given} domains hats", "domains 007 methods unigrams"):
        pairs = zip(*[iter(f"{words} out 2027".split())] * 2, strict=True)
        done = papermill_command(tmp_path, 3, *(word for pair in pairs for word in ("-p", *pair)))
        assert done.returncode == 0, done.stderr
    results = Study.resume(tmp_path / "2027").results()
    assert results["scores"].domain.tolist() == ["007", "hats"]
    assert results.manifest["parameters"]["min_length"] == 4


def test_a_misspelt_notebook_parameter_stops_before_any_work(tmp_path):
    done = papermill_command(tmp_path, 4, "-p", "flods", "a=2")
    assert done.returncode and "Did you mean 'folds'" in done.stderr
    assert not (tmp_path / "out").exists()


def run_here(source, **parameters):
    """Run a chapter up to its exercises, with no kernel. Return each cell's tags and value."""
    names, shown = {}, []
    for cell in read_script(source).cells:
        if cell.source.startswith("## Exercises"):
            return shown
        if cell.cell_type == "code":
            tree = ast.parse(cell.source)
            last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else None
            exec(compile(tree, source.name, "exec"), names)
            names |= parameters if "parameters" in tags(cell) else {}
            if last:
                shown.append((tags(cell), eval(compile(ast.Expression(last), "", "eval"), names)))
    return None


@pytest.mark.parametrize(("labels", "methods"), [(2, None), (3, "unigrams")])
def test_chapters_take_labels_and_any_methods_and_mask_what_they_quote(
    tmp_path, make_reviews, monkeypatch, labels, methods
):
    monkeypatch.setattr(downloads, "svg_and_pdf", lambda _: (b"", b""))  # drawing is slow
    reviews = make_reviews().query("stars != 3" if labels == 2 else "stars > 0")
    reviews["label"] = stars_to_labels(reviews.pop("stars"))
    reviews["text"] += " Ask zoe@shop.example or 555 010 9999."
    reviews.to_csv(tmp_path / "tweets.csv", index=False)
    given = {"data": tmp_path / "tweets.csv", "out": tmp_path / "out", "folds": 1, "jobs": 1}
    given |= {"fusion": "adaboost", "classifiers": "logistic_regression"}
    for number, source in enumerate(CHAPTERS, 1):
        shown = run_here(source, methods=methods, quotes=True, **given)
        html = "".join(getattr(value, "_repr_html_", str)() for _, value in shown)
        assert "zoe@" not in html and "010 9999" not in html
        assert ("[number]" in BeautifulSoup(html, "html.parser").text) == (number in (1, 4, 7))
    results = open_study({"out": tmp_path / "out"}).results()
    families = {"lexicon"} if methods else {"lexicon", "ensemble", "supervised", "beyond"}
    assert set(results["scores"].family) == families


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
