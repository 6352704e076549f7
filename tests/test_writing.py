"""Outputs: their formats, their safety, and the console."""

import errno
import io
import os
import signal
import subprocess
import sys
from datetime import datetime, time, timedelta

import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from rich.table import Table

from frequentiment.cli.options import PlainConsole
from frequentiment.errors import InputError
from frequentiment.files import ReadOptions, excel
from frequentiment.files import atomic as atomic_module
from frequentiment.files.atomic import atomic, check_output
from frequentiment.files.containers import open_table
from frequentiment.files.export import frame_to_csv, frames_to_xlsx, restore, save_table

posix = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and signals")


@pytest.fixture
def convert(tmp_path):
    def convert(content, name):
        (tmp_path / "in.csv").write_text(content)
        save_table(open_table(tmp_path / "in.csv", ReadOptions()).batches(), tmp_path / name)
        return tmp_path / name

    return convert


def rows(book):
    return list(openpyxl.load_workbook(book).active.values)


def test_blank_and_repeated_names_are_made_distinct(convert):
    content = "review,rating,,,a,a\nFine,4,w,x,y,z\n"
    header = ("review", "rating", "column_3", "column_4", "a", "a_6")
    saved = pd.read_parquet(convert(content, "out.parquet"))
    assert saved.to_dict("records") == [dict(zip(header, ["Fine", *"4wxyz"], strict=True))]
    assert rows(convert(content, "out.xlsx")) == [header, ("Fine", 4, *"wxyz")]


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("rating", ["4", "4,5", "4.0", "n/a", ""], [4, 4.5, 4, "n/a", None]),
        ("day", ["2024-05-01", "2024-02-30"], [datetime(2024, 5, 1), "2024-02-30"]),
        ("at", ["2024-05-01T09:30:00+02:00"], [datetime(2024, 5, 1, 7, 30)]),
        ("agent", ["007", "123"], None),
        ("appVersion", ["1.10", "2.0"], None),
        ("views", ["1.250", "12"], None),
        ("order", ["12345678901234567890", "1e3"], None),
        ("day", ["01/02/2024", "1850-01-01"], None),
    ],
)
def test_a_csvs_numbers_and_dates_are_such_in_excel(convert, name, cells, expected):
    content = f"text;{name}\n" + "".join(f"Fine;{cell}\n" for cell in cells)
    assert [row[1] for row in rows(convert(content, "out.xlsx"))[1:]] == (expected or cells)


def test_times_and_typed_text_keep_their_types_in_excel(tmp_path):
    row = {"at": time(9, 30), "took": timedelta(hours=30), "code": "12", "size": float("inf")}
    save_table(iter([pa.RecordBatch.from_pylist([row])]), tmp_path / "out.xlsx")
    assert rows(tmp_path / "out.xlsx")[1] == (time(9, 30), timedelta(hours=30), "12", "inf")


def test_several_tables_make_one_workbook(monkeypatch):
    monkeypatch.setattr(excel, "ROWS", 2)
    frame = pd.DataFrame({"term": ["=1+1", "007", "5"], "n": [1.5, None, 3]})
    book = openpyxl.load_workbook(io.BytesIO(frames_to_xlsx({"A": frame, "B": frame[:0]})))
    assert book["A"]["A2"].data_type == "s"
    assert {sheet.title: list(sheet.values)[:3] for sheet in book} == {
        "A": [("term", "n"), ("=1+1", 1.5), ("007", None)],
        "A 2": [("term", "n"), ("5", 3)],
        "B": [("term", "n")],
    }


def test_our_csv_guards_text_and_can_be_read_back():
    frame = pd.DataFrame({"term": ["=1+1", "007", "may 2", "'tis", "'-", "fine"], "n": -1})
    read = pd.read_csv(io.StringIO(frame_to_csv(frame)), dtype={"term": str})
    assert read.term.tolist() == ["'=1+1", "'007", "'may 2", "'tis", "''-", "fine"]
    pd.testing.assert_frame_equal(read.assign(term=restore(read.term)), frame)


@posix
def test_a_replaced_file_keeps_its_mode_and_its_link(tmp_path):
    target, link = tmp_path / "target.csv", tmp_path / "link.csv"
    target.touch(0o600)
    link.symlink_to(target.name)
    with atomic(link) as scratch:
        scratch.write_text("new")
        assert scratch.stat().st_mode & 0o777 == 0o600
    assert (link.is_symlink(), target.read_text()) == (True, "new")
    assert target.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("number", [errno.EROFS, errno.ENOSPC])
def test_a_folder_that_takes_no_file_is_found_before_the_work(tmp_path, monkeypatch, number):
    def refuse(**_):
        raise OSError(number, "refused", ".hidden")

    check_output(path := tmp_path / "new" / "out.csv", [], overwrite=False)
    assert not any(tmp_path.iterdir())
    monkeypatch.setattr(atomic_module, "TemporaryFile", refuse)
    with pytest.raises(InputError) as raised:
        check_output(path, [], overwrite=False)
    assert str(raised.value) == f"Cannot write {path}: {os.strerror(number)}."


def run_command(body, *words):
    """Run `body` as a command would be: inside the program's own `main`."""
    code = f"from frequentiment import cli\ndef app(**_):\n {body}\ncli.app = app\ncli.main()"
    return subprocess.run([sys.executable, "-c", code, *words], capture_output=True, text=True)


@posix
@pytest.mark.parametrize(
    ("suffix", "size"), [("csv", 9000), ("parquet", 9000), ("xlsx", 1), ("xlsx", 1200)]
)
def test_a_disk_that_fills_gives_a_short_error(tmp_path, suffix, size):
    result = run_command(
        "import os, pathlib, resource, sys, pyarrow; from frequentiment.files import export; "
        "resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000)); "
        f"batch = pyarrow.record_batch([[os.urandom({size}).hex()]], ['a']); "
        "export.save_table(iter([batch]), pathlib.Path(sys.argv[1]))",
        path := tmp_path / f"out.{suffix}",
    )
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1].startswith(f"Error: Cannot write {path}: ")
    assert "Traceback" not in result.stderr
    assert not any(tmp_path.iterdir())


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_stopped_command_leaves_no_partial_file(tmp_path, name):
    if signal.getsignal(number := signal.Signals[name]) == signal.SIG_IGN:
        pytest.skip(f"{name} is ignored here")
    result = run_command(
        "import pathlib, signal, sys; from frequentiment.files.atomic import atomic\n"
        " with atomic(pathlib.Path(sys.argv[1])) as scratch:"
        f" scratch.write_text('half'); signal.raise_signal({number})",
        tmp_path / "out.csv",
    )
    assert (result.returncode, list(tmp_path.iterdir())) == (128 + number, [])


def test_the_console_shows_escapes_as_text_in_any_code_page():
    stream = io.TextIOWrapper(io.BytesIO(), "cp1252")
    table = Table("term", width=60)
    table.add_row(text := "\x1b]0;[b]é😍")
    PlainConsole(file=stream).print(text, table)
    written = stream.buffer.getvalue().decode("cp1252")
    assert written.count(r"\x1b]0;[b]é\U0001f60d") == 2
    assert "\x1b" not in written


def test_an_error_shows_escapes_as_text():
    result = run_command(r"raise cli.InputError('no \x1b[2J domain')")
    assert (result.returncode, result.stderr) == (1, "Error: no \\x1b[2J domain\n")
