"""`frequentiment fetch`, against a server on loopback."""

import gzip
import io
import os
import threading
from dataclasses import replace
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import unquote
from zipfile import ZipFile

import pytest
from typer.testing import CliRunner

from frequentiment import read_reviews
from frequentiment.cli import app
from frequentiment.files import downloads, find_files
from frequentiment.files.sources import SNAP_NAMES, SOURCES, how_to_get

REVIEWS = gzip.compress(b"review/score: 5.0\nreview/text: Fine\n\n")
MSOL = "/lexicons/msol/MSOL-June15-09.txt.zip"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = unquote(self.path)
        self.server.asked.append(path)
        if path not in self.server.files:
            self.send_error(404)
            return
        content, fault = self.server.files[path], next(self.server.faults, None)
        if fault in (429, 503):
            self.send_error(fault)
            return
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.server.starts.append(start)
        content = gzip.compress(content) if fault == "encoded" else content[start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", len(content) + self.server.withheld)
        if fault in ("encoded", "called encoded"):
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.wfile.write(content[:5] if fault == "drop" else content)

    def log_message(self, *_):
        """Keep the server's log out of the command's output."""


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(downloads, "PAUSES", (0, 0, 0))
    with ZipFile(archive := io.BytesIO(), "w") as writer:
        writer.writestr("lexicon.txt", "fine positive\n")
    for name in SNAP_NAMES:
        monkeypatch.setitem(
            SOURCES, name, replace(SOURCES[name], sha256=sha256(REVIEWS).hexdigest())
        )
    contents = {"gz": REVIEWS, "zip": archive.getvalue(), "txt": b"fine,1\n"}
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.starts, server.withheld, server.faults = [], [], 0, iter([])
        server.files = {
            f"/{source.folder}/{source.file}": contents[source.file.rpartition(".")[2]]
            for source in SOURCES.values()
            if source.file
        }
        monkeypatch.setenv("FREQUENTIMENT_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(server, tmp_path):
    return lambda *words: CliRunner().invoke(app, ["fetch", "--to", str(tmp_path), *words])


def files_in(folder):
    return [name for _, _, names in os.walk(folder) for name in names]


def test_everything_is_fetched_once_under_the_articles_names(fetch, server, tmp_path):
    result = fetch()
    assert result.exit_code == 0
    domains = find_files(tmp_path / "reviews")
    assert " ".join(domains) == (
        "automotive books clothing electronics health movies_tv music sports_outdoors "
        "toys_games video_games"
    )
    assert read_reviews(domains["clothing"]).text.tolist() == ["Fine"]
    assert all((tmp_path / path[1:]).read_bytes() == it for path, it in server.files.items())
    assert "12,886,488 reviews. Terms: research use" in result.stdout
    assert (
        f"in a browser, and save the download in {tmp_path / 'lexicons' / 'mpqa'}" in result.stderr
    )

    assert fetch().exit_code == 0
    assert sorted(server.asked) == sorted(server.files)


def test_names_choose_what_is_fetched(fetch, tmp_path):
    assert fetch("Movies_&_TV", "msol").exit_code == 0
    assert sorted(files_in(tmp_path)) == ["MSOL-June15-09.txt.zip", "Movies_&_TV.txt.gz"]


def test_a_list_or_a_misspelt_name_downloads_nothing(fetch, server):
    assert "nrc_yelp_restaurants" in fetch("--list").stdout
    assert "Did you mean 'books'" in str(fetch("music", "boks").exception)
    assert server.asked == []


@pytest.mark.parametrize(
    ("name", "content", "withheld", "message"),
    [
        ("books", REVIEWS[:-5], 0, "has another checksum"),
        ("msol", b"PK\x03\x04 and no more", 0, "is cut off"),
        ("enchanted", b"<!DOCTYPE html>Sign in", 0, "is a web page"),
        ("enchanted", b"fine,1\n", 100, "Could not download"),
    ],
)
def test_a_partial_or_wrong_file_is_not_kept(
    fetch, server, tmp_path, name, content, withheld, message
):
    server.files, server.withheld = dict.fromkeys(server.files, content), withheld
    result = fetch(name)
    assert result.exit_code == 1
    assert message in result.stderr
    assert files_in(tmp_path) == []


@pytest.mark.parametrize("name", ["music", "msol", "enchanted"])
@pytest.mark.parametrize("faults", [["drop", 429, 503], ["encoded"]])
def test_the_right_bytes_come_through_a_poor_connection(fetch, server, tmp_path, name, faults):
    server.faults = iter(faults)
    assert fetch(name).exit_code == 0
    assert (tmp_path / server.asked[0][1:]).read_bytes() == server.files[server.asked[0]]
    assert len(files_in(tmp_path)) == 1


def test_a_checked_file_goes_on_where_it_dropped_and_is_not_unpacked(fetch, server, tmp_path):
    server.faults = iter(["drop", "drop", "called encoded"])
    assert fetch("music").exit_code == 0
    assert server.starts == [0, 5, 10]
    assert (tmp_path / "reviews" / "Music.txt.gz").read_bytes() == REVIEWS


def test_one_failure_does_not_stop_the_rest(fetch, server, tmp_path):
    del server.files[MSOL]
    result = fetch("msol", "music")
    assert "Could not get msol." in str(result.exception)
    assert "404" in result.stderr
    assert server.asked.count(MSOL) == 1
    assert files_in(tmp_path) == ["Music.txt.gz"]


def test_another_file_of_the_same_name_is_replaced_only_on_request(fetch, tmp_path):
    path = tmp_path / "reviews" / "Music.txt.gz"
    path.parent.mkdir()
    path.write_bytes(b"mine")
    assert "--overwrite" in fetch("music").stderr
    assert path.read_bytes() == b"mine"
    assert fetch("music", "--overwrite").exit_code == 0
    assert path.read_bytes() == REVIEWS


def test_directions_name_the_command_or_the_page():
    assert "frequentiment fetch msol" in how_to_get("msol")
    assert SOURCES["mpqa"].url in how_to_get("mpqa")
