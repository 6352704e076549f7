import json
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pyarrow import feather

from frequentiment.article.tokeniser import tokenise
from frequentiment.errors import InputError
from frequentiment.learned import LearnedLexicon
from frequentiment.study import beyond, keys, methods, work
from frequentiment.study.evaluation import outcomes
from frequentiment.study.fold import Fold
from frequentiment.study.results import COLUMNS, Results
from frequentiment.study.run import STAGES, Study
from frequentiment.study.settings import Settings
from frequentiment.text.copies import fingerprints

QUICK = {"methods": ["bing_liu", "unigrams", "supervised/decision_tree"], "folds": 2, "jobs": 1}


def study(data, out, **settings):
    return Study(Settings(data=data, out=out, **QUICK | settings))


def scores(data, out, **settings):
    return study(data, out, **settings).run(*STAGES)["scores"]


@pytest.fixture
def data(tmp_path, make_reviews):
    (tmp_path / "data").mkdir()
    for seed, name in enumerate(["hats", "shoes"]):
        make_reviews(seed=seed).to_csv(tmp_path / "data" / f"{name}.csv", index=False)
    return tmp_path / "data"


@pytest.fixture
def evaluated(monkeypatch):
    """The domain and fold of each task that is computed."""
    seen, evaluate = [], work.evaluate

    def spy(task):
        seen.append((task.fold.corpus.name, task.fold.number))
        evaluate(task)

    monkeypatch.setattr(work, "evaluate", spy)
    return seen


@pytest.fixture(scope="module")
def whole(tmp_path_factory, make_reviews):
    """Every method, on two domains that share some texts, with tiny optional lexicons."""
    folder = tmp_path_factory.mktemp("whole")
    shared = make_reviews(60, seed=9)
    (folder / "data").mkdir()
    for seed, name in enumerate(["hats", "shoes"]):
        pd.concat([make_reviews(seed=seed), shared]).to_parquet(folder / f"data/{name}.parquet")
    scored = {"unigrams": "good\t1.5\t1\t1\nbad\t-2\t1\t1\n", "bigrams": "is good\t1\t1\t1\n"}
    files = {
        "enchanted/enchantedlearning.com.txt": "good,1\nbad,-1\n",
        "mpqa/clues.tff": "word1=good priorpolarity=positive\n",
        "msol/MSOL-June15-09.txt": "good positive\n",
    }
    for size, text in scored.items():
        files |= {f"{name}/{size}-pmilexicon.txt": text for name in ("nrc_hashtag", "sentiment140")}
        for name in ("nrc_amazon_laptops", "nrc_yelp_restaurants"):
            files[f"{name}/NEGLEX-{size}.txt"] = text
    for name, text in files.items():
        (folder / "lexicons" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "lexicons" / name).write_text(text)
    opened = study(folder / "data", folder / "out", methods=None, lexicons=folder / "lexicons")
    return opened, opened.run(*STAGES)


def test_every_method_is_scored_and_costed(whole):
    opened, results = whole
    families = results["scores"].query("domain == 'hats' and fold == 2").family.value_counts()
    assert families.to_dict() == {"lexicon": 25, "ensemble": 9, "supervised": 5, "beyond": 4}
    header = (opened.folder.path / "scores.csv").read_text().partition("\n")[0]
    assert header == "domain,fold,family,method,accuracy,precision,recall,f_measure"
    costs = results["costs"]
    assert (costs.query("fold == 1").megabytes > 0).all()
    assert (costs.query("fold == 2").seconds > 0).all()
    assert set(results["costs"].query("family == 'ensemble'").features) == {14}


def test_a_single_fold_has_both_time_and_memory(data, tmp_path):
    costs = study(data, tmp_path, folds=1).run(*STAGES)["costs"]
    assert (costs[["seconds", "megabytes"]] > 0).all(axis=None)


def test_every_classifier_learns(whole):
    learners = whole[1]["scores"].query("family != 'lexicon' and method != 'vader'")
    assert learners.groupby(["family", "method"]).f_measure.mean().min() > 0.6


def test_changing_test_labels_changes_no_prediction(whole, tmp_path):
    def predictions(task, corpus):
        chosen = [methods.METHODS[key] for key in task.methods]
        fold = replace(task.fold, corpus=corpus)
        return [outcome.predicted.tolist() for outcome in outcomes(chosen, fold)]

    opened, _ = whole
    corpus = opened.corpora[0]
    copy = replace(corpus, folder=shutil.copytree(corpus.folder, tmp_path / "copy"))
    reviews = corpus.reviews().to_pandas()
    test = corpus.split(1).test
    reviews.loc[test, "stars"] = reviews.stars[test] % 5 + 1
    feather.write_feather(reviews, copy.folder / "drawn.arrow")
    tasks = [next(opened.tasks(stage)) for stage in STAGES]
    assert sum(len(task.methods) for task in tasks) == len(methods.METHODS)
    for task in tasks:
        assert predictions(task, copy) == predictions(task, corpus)


def test_the_pooled_prior_never_sees_the_domains_own_texts(whole, monkeypatch, tmp_path):
    fold, learned_from, fit = next(whole[0].tasks("pooled")).fold, [], LearnedLexicon.fit

    def spy(model, texts, stars):
        assert model.prior is None
        learned_from.extend(texts)
        return fit(model, texts, stars)

    monkeypatch.setattr(LearnedLexicon, "fit", spy)
    beyond.pool_prior(replace(fold, prior=tmp_path / "prior.json"))
    assert len(learned_from) == 300  # the other domain, less the 60 texts that both hold
    assert not set(fingerprints(learned_from)) & set(fingerprints(fold.test_texts))


def test_equation_9(whole):
    fold = next(whole[0].tasks("ensembles")).fold
    matrix = methods.polarity_matrix(replace(fold))
    assert (matrix.train.shape, matrix.test.shape) == ((252, 14), (108, 14))
    for texts, verdicts in [(fold.train_texts, matrix.train), (fold.test_texts, matrix.test)]:
        assert verdicts[:, 0].tolist() == [("good" in text) - ("bad" in text) for text in texts]


def test_so_pmi_sums_and_so_lsa_averages_distinct_known_words(whole):
    fold = Fold(whole[0].corpora[0], 1, 0, {})
    tokens = tokenise(["lovely", "awful", "lovely lovely awful unheard"])
    for name, share in [("so_pmi", 1), ("so_lsa", 0.5)]:
        lovely, awful, both = methods.METHODS[f"lexicon/{name}"].run(fold).scorer(tokens)
        assert lovely > awful
        assert both == pytest.approx(share * (lovely + awful))


def test_scores_do_not_depend_on_the_number_of_jobs(whole, tmp_path):
    opened, results = whole
    again = Study(replace(opened.settings, out=tmp_path, jobs=2)).run(*STAGES)
    pd.testing.assert_frame_equal(again["scores"], results["scores"], check_exact=True)


def test_a_missing_lexicon_is_named_and_nothing_stands_in(data, tmp_path):
    results = study(data, tmp_path, methods=["mpqa", "adaboost"]).run(*STAGES)
    assert set(results.manifest["missing_lexicons"]) == {"mpqa", "enchanted_learning"}
    assert set(results["scores"].method) == {"adaboost"}
    assert set(results["costs"].features) == {12}


def test_every_container_gives_the_same_scores(tmp_path, make_reviews):
    reviews = make_reviews()
    reviews.to_csv(tmp_path / "a.csv.gz", index=False)
    reviews.to_csv(tmp_path / "a.tsv", sep="\t", encoding="utf-16", index=False)
    reviews.to_json(tmp_path / "a.json", orient="records")
    reviews.to_json(tmp_path / "a.jsonl", orient="records", lines=True)
    reviews.to_excel(tmp_path / "a.xlsx", startrow=2, index=False)
    reviews.to_parquet(tmp_path / "a.parquet")
    rows = list(reviews.itertuples())
    blocks = (
        f"product/productId: 1\nreview/score: {r.stars}.0\nreview/text: {r.text}\n" for r in rows
    )
    (tmp_path / "a.txt").write_text("\n".join(blocks))
    untidy = (f'"{row.text}";{row.stars} out of 5\r\n;' for row in rows)
    (tmp_path / "a.csv").write_text("\r\n".join(["My shop", "Review Text;Star Rating", *untidy]))
    found = [scores(path, tmp_path / "out" / path.name) for path in sorted(tmp_path.glob("a.*"))]
    assert len(found) == 8
    assert all(each.equals(found[0]) for each in found)


def test_a_rerun_does_only_what_is_new(data, tmp_path, make_reviews, evaluated):
    scores(data, tmp_path / "out")
    evaluated.clear()
    scores(data, tmp_path / "out")
    assert evaluated == []
    make_reviews(seed=5).to_csv(data / "belts.csv")
    scores(data, tmp_path / "out")
    assert set(evaluated) == {("belts", 1), ("belts", 2)}
    evaluated.clear()
    grown = scores(data, tmp_path / "out", folds=3)
    assert {fold for _, fold in evaluated} == {3}
    assert grown.equals(scores(data, tmp_path / "clean", folds=3))


@pytest.mark.parametrize("change", ["data", "seed", "train_size", "code", "lexicon"])
def test_nothing_stale_is_reused(change, data, tmp_path, make_reviews, evaluated, monkeypatch):
    lexicon = tmp_path / "lexicons/msol/MSOL-June15-09.txt"
    lexicon.parent.mkdir(parents=True)
    lexicon.write_text("good positive\n")
    settings = {"methods": "msol", "domains": "hats", "lexicons": tmp_path / "lexicons"}
    scores(data, tmp_path / "out", **settings)
    evaluated.clear()
    if change == "data":
        make_reviews(seed=7).to_csv(data / "hats.csv")
    elif change == "code":
        monkeypatch.setattr(keys, "code_hash", lambda: "edited")
    elif change == "lexicon":
        lexicon.write_text("good negative\n")
    else:
        settings[change] = 120
    again = scores(data, tmp_path / "out", **settings)
    assert len(evaluated) == 2
    assert again.equals(scores(data, tmp_path / "clean", **settings))


def test_a_killed_run_resumes_to_the_same_scores(data, tmp_path, evaluated):
    command = [sys.executable, "-m", "frequentiment", "study", data, "--out", tmp_path / "out"]
    with subprocess.Popen(
        [*command, "--method", "adaboost", "--jobs", "1", "--folds", "20"]
    ) as process:
        while process.poll() is None and not any(
            path.read_text().startswith('{"scores"')
            for path in tmp_path.glob("out/cache/[!.]*.json")
        ):
            time.sleep(0.01)
        process.kill()
    resumed = scores(data, tmp_path / "out", methods="adaboost", folds=20)
    assert 0 < len(evaluated) < 40
    assert resumed.equals(scores(data, tmp_path / "clean", methods="adaboost", folds=20))


def test_the_manifest(whole):
    opened, results = whole
    assert results.manifest["format_version"] == 1
    assert results.manifest["parameters"]["folds"] == 2
    digest = keys.file_hash(Path(opened.settings.data) / "hats.parquet")
    assert results.manifest["data"]["hats.parquet"]["sha256"] == digest
    assert results.manifest["versions"]["numpy"] == np.__version__
    assert str(opened.folder.path.parent) not in json.dumps(results.manifest)


def test_a_run_folder_of_format_1_opens_whole():
    results = Results.load(Path(__file__).parent / "fixtures/run_format_1")
    assert {name: list(table) for name, table in results.tables.items()} == COLUMNS
    assert results.domains == ["=hats"]
    assert results["scores"].method.tolist() == ["bing_liu", "so_pmi", "unigrams"]


def test_a_small_domain_is_left_out_and_the_rest_run(data, tmp_path, make_reviews):
    make_reviews(60).to_csv(data / "belts.csv")
    opened = study(data, tmp_path / "out")
    assert any("belts: LEFT OUT" in line and "10 / 10 / 20" in line for line in opened.draw())
    assert opened.run(*STAGES).domains == ["hats", "shoes"]
    with pytest.raises(InputError, match="belts: Too few reviews"):
        scores(data, tmp_path / "out", domains="belts")


def test_one_file_splits_into_domains_whose_names_stay_text(data, tmp_path):
    names = {"hats": "=HYPERLINK(1)", "shoes": "NA"}
    parts = [pd.read_csv(data / f"{old}.csv").assign(kind=new) for old, new in names.items()]
    pd.concat(parts).to_parquet(tmp_path / "all.parquet")
    split = scores(tmp_path / "all.parquet", tmp_path / "out", domain_column="kind")
    apart = scores(data, tmp_path / "apart")
    assert split.equals(apart.assign(domain=apart.domain.map(names)))
    assert "\n'=HYPERLINK(1)," in (tmp_path / "out/scores.csv").read_text()


def test_a_domain_added_to_one_file_keeps_the_others_work(tmp_path, make_reviews, evaluated):
    parts = [make_reviews(seed=seed).assign(kind=kind) for seed, kind in enumerate("ab")]
    for count in (1, 2):
        evaluated.clear()
        pd.concat(parts[:count]).to_csv(tmp_path / "all.csv")
        scores(tmp_path / "all.csv", tmp_path / "out", domain_column="kind")
    assert {domain for domain, _ in evaluated} == {"b"}


def test_nothing_to_run_keeps_the_last_tables(data, tmp_path):
    before = scores(data, tmp_path / "out")
    with pytest.raises(InputError, match="missing mpqa"):
        scores(data, tmp_path / "out", methods="mpqa")
    assert Results.load(tmp_path / "out")["scores"].equals(before)


def test_reviews_without_words_name_the_domain(tmp_path, make_reviews):
    make_reviews().assign(text=[f"#{n}" for n in range(300)]).to_csv(tmp_path / "ids.csv")
    with pytest.raises(InputError, match="cannot run on ids"):
        scores(tmp_path / "ids.csv", tmp_path / "out", methods=None)


def test_the_users_files_are_never_overwritten(data, tmp_path):
    out = tmp_path / "out"
    out.mkdir()
    (out / "notes.txt").write_text("mine")
    scores(data, out)
    scores(data, out, seed=1)
    assert (out / "notes.txt").read_text() == "mine"
    (out / "scores.csv").write_text("my edits")
    with pytest.raises(InputError, match=r"scores\.csv would be overwritten"):
        study(data, out)
    assert (out / "scores.csv").read_text() == "my edits"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"domains": "hat"}, "Did you mean 'hats'"),
        ({"methods": "adabost"}, "Did you mean 'adaboost'"),
        ({"folds": 0}, "folds must be"),
        ({"seed": "one"}, "seed must be"),
        ({"jobs": 0}, "jobs must be"),
        ({"lexicons": "nowhere"}, "No such lexicon folder"),
        ({"text_column": "txet"}, "txet"),
        ({"domain_column": "text"}, "splits one file"),
    ],
)
def test_bad_settings_stop_before_any_work(data, tmp_path, settings, message):
    with pytest.raises(InputError, match=message):
        study(data, tmp_path / "out", **settings)
    assert not (tmp_path / "out").exists()


def test_the_command_fails_with_one_short_line(tmp_path):
    command = [sys.executable, "-m", "frequentiment", "study", "absent.csv"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert "absent.csv" in done.stderr
    assert done.stderr.count("\n") == 1
