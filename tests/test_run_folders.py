"""Runs add to a folder, or set its tables aside. Nothing is lost, and nothing stale is shown."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

from frequentiment import Study
from frequentiment.errors import InputError
from frequentiment.study import keys
from frequentiment.study.results import FILES, Results

METHODS = ["bing_liu", "so_pmi", "unigrams", "supervised/multinomial_nb"]


@pytest.fixture
def run(data, tmp_path):
    def run(methods=METHODS, out="out", **settings):
        return Study(**{"data": data, "folds": 2, "out": tmp_path / out} | settings).run(methods)

    return run


def contents(folder):
    return {name: (folder / name).read_bytes() for name in FILES if (folder / name).exists()}


def test_runs_in_pieces_make_the_tables_of_one_run(run):
    whole = run(out="whole")
    run(METHODS[2:], domains="shoes")
    run(METHODS[:3], domains="hats")
    run(METHODS[3:], domains="hats")
    pieces = run(METHODS[:2])
    for name in [*whole.tables.keys() - {"costs", "domains"}, "predictions"]:
        pd.testing.assert_frame_equal(pieces[name], whole[name])
    assert pieces.manifest == whole.manifest


def test_a_run_of_one_domain_or_method_keeps_the_rest(run, tmp_path):
    before = run()
    shutil.rmtree(tmp_path / "out/cache")
    after = run(["unigrams"], domains="hats")
    for name in ("scores", "terms", "folds", "predictions"):
        pd.testing.assert_frame_equal(after[name], before[name])
    assert after["domains"].tokenising_seconds.notna().all()
    assert not (tmp_path / "out/earlier").exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 1}, "another seed"),
        ({"folds": 1, "min_share": 0.2}, "another folds, min_share"),
        ("data", "other reviews"),
        ("code", "another version"),
    ],
)
def test_other_data_or_design_sets_the_tables_aside(
    run, data, tmp_path, change, cause, caplog, monkeypatch, make_reviews
):
    run()
    before, cached = contents(tmp_path / "out"), len([*(tmp_path / "out/cache").iterdir()])
    (tmp_path / "out/cache/notes.txt").write_text("mine")
    if change == "data":
        make_reviews(seed=7).to_csv(data / "shoes.csv")
    elif change == "code":
        monkeypatch.setattr(keys, "code_hash", lambda: "edited")
    after = run(["unigrams"], **change if isinstance(change, dict) else {})
    assert after.keys == ["lexicon/unigrams"]
    assert contents(tmp_path / "out/earlier/1") == before
    assert cause in caplog.text
    assert str(tmp_path / "out/earlier/1") in caplog.text
    assert len([*(tmp_path / "out/cache").iterdir()]) == cached + 1  # the rest is pruned


def test_a_folder_of_format_1_is_set_aside_whole(run, tmp_path):
    old = shutil.copytree(Path(__file__).parent / "fixtures/run_format_1", tmp_path / "out")
    before = contents(old)
    lines = (f"{keys.file_hash(old / name)} {name}" for name in before)
    (old / ".written").write_text("\n".join(lines))
    assert run().domains == ["hats", "shoes"]
    assert contents(old / "earlier/1") == before


def test_of_two_runs_at_once_neither_is_lost(run, tmp_path):
    with ThreadPoolExecutor(2) as pool:
        found = list(pool.map(lambda seed: run(seed=seed)["scores"], [1, 2]))
    stored = [Results.load(tmp_path / it)["scores"] for it in ("out", "out/earlier/1")]
    assert not found[0].equals(found[1])
    assert all(any(table.equals(each) for each in stored) for table in found)


def test_resuming_takes_the_folders_settings(run, data, tmp_path, evaluated):
    (data / "hats.csv").rename(data / "007.csv")
    before = run([*METHODS, "learned_lexicon_pooled"], seed=3, min_length=4, jobs=1)
    assert str(tmp_path) not in (tmp_path / "out/run.json").read_text()
    evaluated.clear()
    resumed = Study.resume(tmp_path / "out", domains=7, seed=None)
    assert (resumed.domains, resumed.settings.seed) == (["007"], 3)
    after = resumed.run([*METHODS, "learned_lexicon_pooled"])
    assert (evaluated, after.manifest) == ([], before.manifest)
    assert Study.resume(tmp_path / "out").domains == ["007", "shoes"]
    shutil.rmtree(tmp_path / "out/cache")
    with pytest.raises(InputError, match="Give `data`"):
        Study.resume(tmp_path / "out")


def test_named_methods_narrow_what_a_chapter_runs(data, tmp_path):
    study = Study(data, methods="unigrams", folds=1, out=tmp_path / "out")
    assert study.run("ensemble").keys == []
    assert study.run("lexicon").keys == ["lexicon/unigrams"]


def test_only_known_or_declared_reviews_are_the_articles(run, data):
    (data / "hats.csv").rename(data / "electronics.csv")
    assert run(["simplest"]).article_domains == []
    assert run(["simplest"], article_domains=True).article_domains == ["electronics"]


def test_two_methods_can_be_compared_on_one_domain(run):
    results = run(["past_future", "unigrams", "multinomial_nb"], domains="hats")
    results = run(["past_future"])
    found = results.compare("unigrams", "past_future")
    means = results["scores"].query("domain == 'hats'").groupby("method").f_measure.mean()
    assert found.difference == pytest.approx(means.unigrams - means.past_future, abs=1e-6)
    assert 0 < found.low < found.difference < found.high
    assert found.p_value < 0.001
    assert (found.unit, found.domains, found.left_out) == ("review", ["hats"], ["shoes"])
    assert results.compare("unigrams", "unigrams")[:4] == pytest.approx((0, 0, 0, 1), abs=1e-9)
    for other, message in [("multinomial_nb", "could be"), ("bigrams", "no scores")]:
        with pytest.raises(InputError, match=message):
            results.compare("unigrams", other)
