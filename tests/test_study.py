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

from frequentiment import LearnedLexicon, Study, macro_f, stars_to_labels
from frequentiment.article import base
from frequentiment.errors import InputError
from frequentiment.study import keys, pooling, runner
from frequentiment.study.evaluation import evaluate
from frequentiment.study.methods import seeded
from frequentiment.study.results import COLUMNS, Results
from frequentiment.text.copies import fingerprints

QUICK = {"methods": ["bing_liu", "unigrams", "supervised/decision_tree"], "folds": 2, "jobs": 1}


def study(data, out, **settings):
    return Study(data, out=out, **QUICK | settings)


def scores(data, out, **settings):
    return study(data, out, **settings).run()["scores"]


def first_tasks(opened):
    domains = [each.domain for each in opened._data.draw()[0].values()]
    keyed = [(runner.method_key(method), method) for method in opened.methods.values()]
    tasks = runner.plan(keyed, domains[:1], domains, opened.settings)
    return [task for task in tasks if task.fold == 2]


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
    return opened, opened.run()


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
    costs = study(data, tmp_path, folds=1).run()["costs"]
    assert (costs[["seconds", "megabytes"]] > 0).all(axis=None)


def test_every_classifier_learns(whole):
    learners = whole[1]["scores"].query("family != 'lexicon' and method != 'vader'")
    assert learners.groupby(["family", "method"]).f_measure.mean().min() > 0.6


def test_changing_test_labels_changes_no_prediction(whole, tmp_path):
    tasks = first_tasks(whole[0])
    assert sum(len(task.methods) for task in tasks) == 43
    domain = tasks[0].domain
    copy = replace(domain, folder=shutil.copytree(domain.folder, tmp_path / "copy"))
    reviews, test = domain.read().to_pandas(), domain.split(2).test
    reviews.loc[test, "stars"] = reviews.stars[test] % 5 + 1
    copy.write("drawn", reviews)
    for task in tasks:
        moved = {key: (it, tmp_path / key) for key, (it, _) in task.methods.items()}
        evaluate(replace(task, domain=copy, methods=moved))
        for key, (_, path) in task.methods.items():
            before, after = (json.loads(it.read_text()) for it in (path, tmp_path / key))
            assert before["verdicts"] == after["verdicts"]


def test_a_fold_by_hand_gives_the_studys_verdicts_and_scores(whole):
    opened, results = whole
    train, test = opened.fold("shoes", 2)
    shuffled = train.sample(frac=1, random_state=0)
    predictions = results["predictions"].query("domain == 'shoes' and fold == 2")
    for method in (method for method in opened.methods.values() if not method.pooled):
        X, y = train.text, train.stars
        if "tfidf" in method.name:  # not one of ours
            X, y = shuffled.text, stars_to_labels(shuffled.stars)
        predicted = seeded(method.estimator, 0).fit(X, y).predict(test.text)
        this = "family == @method.family and method == @method.name"
        assert predictions.query(this).predicted.tolist() == predicted.tolist()
        (row,) = results["scores"].query(f"domain == 'shoes' and fold == 2 and {this}").f_measure
        assert macro_f(test.stars, predicted) == pytest.approx(row, abs=1e-6)


def test_rows_are_places_in_the_users_file(data, tmp_path):
    reviews = pd.read_csv(data / "hats.csv")
    reviews.loc[[0, 7], "text"] = ""
    reviews.to_csv(data / "hats.csv", index=False)
    opened = study(data, tmp_path / "out", domains="hats")
    results, (train, test) = opened.run(), opened.fold("hats", 1)
    assert reviews.text[test.index - 1].tolist() == test.text.tolist()
    sides = results["folds"].query("fold == 1").groupby("side").row.agg(list)
    assert sides.to_dict() == {"train": train.index.tolist(), "test": test.index.tolist()}
    verdicts = results["predictions"]
    assert (verdicts.truth == stars_to_labels(reviews.stars[verdicts.row - 1])).all()


def test_a_review_is_tokenised_once_a_run(data, tmp_path, monkeypatch):
    seen, tokenise = [], base.tokenise
    monkeypatch.setattr(base, "tokenise", lambda it, **k: seen.extend(it) or tokenise(it, **k))
    opened = study(data, tmp_path / "out", methods=None)
    opened.run(["lexicon"]), opened.run(["adaboost", "supervised"])
    assert len(seen) == len(set(seen)) == 600


def test_copies_that_differ_in_markup_stay_off_both_sides(tmp_path, make_reviews):
    reviews = make_reviews()
    marked = reviews.assign(text=reviews.text.str.replace(". ", ".<br />"))
    pd.concat([reviews, marked]).to_csv(tmp_path / "shop.csv")
    assert study(tmp_path / "shop.csv", tmp_path / "out").run()["domains"].duplicates[0] == 300


def test_the_pooled_prior_never_sees_the_domains_own_texts(whole, monkeypatch):
    task, learned_from, fit = first_tasks(whole[0])[-1], [], LearnedLexicon.fit

    def spy(model, texts, stars):
        assert model.prior is None
        learned_from.extend(texts)
        return fit(model, texts, stars)

    monkeypatch.setattr(LearnedLexicon, "fit", spy)
    pooling.pool_prior(
        (whole[0].methods["beyond/learned_lexicon_pooled"], task.domain, task.others)
    )
    assert len(learned_from) == 300  # the other domain, less the 60 texts that both hold
    assert not set(fingerprints(learned_from)) & set(fingerprints(whole[0].fold("hats")[1].text))


@pytest.mark.parametrize("kept", [["negative", "neutral", "positive"], ["negative", "positive"]])
def test_labels_are_drawn_equally_and_every_method_runs(tmp_path, make_reviews, kept):
    reviews = make_reviews(420).assign(label=lambda rows: stars_to_labels(rows.pop("stars")))
    reviews = reviews[
        reviews.label.isin(kept) & ((reviews.label != "negative") | (reviews.index < 300))
    ]
    reviews.iloc[:5, 1] = "ambiguous"
    reviews.to_csv(tmp_path / "posts.csv", index=False)
    opened = study(tmp_path / "posts.csv", tmp_path / "out", methods=None, folds=1)
    assert "Left out 5" in opened.describe()[0]
    for side in opened.fold("posts"):
        assert side.label.value_counts().to_dict() == dict.fromkeys(kept, len(side) / len(kept))
    results = opened.run()
    assert set(results["predictions"].predicted) == set(kept)
    assert results["scores"].f_measure.max() > 0.9


def test_each_sections_parameters_reach_its_methods_and_the_record(data, tmp_path):
    given = {"min_share": 0.3, "min_length": 3, "max_threshold": 2, "threshold_step": 0.5}
    given |= {"fuse": ["simplest", "unigrams"], "fusion": ["adaboost"], "alpha": 0.05}
    opened = study(data, tmp_path / "out", methods=None, classifiers="linear_svc", **given)
    results = opened.run(["unigrams", "ensemble", "supervised"])
    assert results.keys == ["lexicon/unigrams", "ensemble/adaboost", "supervised/linear_svc"]
    assert given.items() <= results.manifest["parameters"].items()
    assert results.manifest["fused"] == ["lexicon/simplest", "lexicon/unigrams"]
    assert set(results["curves"].threshold) == {0, 0.5, 1, 1.5, 2}
    assert "the" in set(results["terms"].term) and "bandex" not in set(results["terms"].term)


def test_scores_do_not_depend_on_the_number_of_jobs(whole, tmp_path):
    opened, results = whole
    again = Study(**vars(opened.settings) | {"out": tmp_path, "jobs": 2}).run()
    pd.testing.assert_frame_equal(again["scores"], results["scores"], check_exact=True)


def test_a_missing_lexicon_is_named_and_nothing_stands_in(data, tmp_path):
    results = study(data, tmp_path, methods=["mpqa", "adaboost"]).run()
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
        while process.poll() is None and not any(tmp_path.glob("out/cache/*/[!.]*.json")):
            time.sleep(0.01)
        process.kill()
    resumed = scores(data, tmp_path / "out", methods="adaboost", folds=20)
    assert 0 < len(evaluated) < 40
    assert resumed.equals(scores(data, tmp_path / "clean", methods="adaboost", folds=20))


def test_the_manifest(whole):
    opened, results = whole
    assert results.manifest["format_version"] == 2
    assert results.manifest["parameters"]["folds"] == 2
    digest = keys.file_hash(Path(opened.settings.data) / "hats.parquet")
    assert results.manifest["data"]["hats.parquet"]["sha256"] == digest
    assert results.manifest["versions"]["numpy"] == np.__version__
    assert str(opened.folder.path.parent) not in json.dumps(results.manifest)


def test_a_run_folder_of_format_1_opens_whole():
    results = Results.load(Path(__file__).parent / "fixtures/run_format_1")
    for name, columns in COLUMNS.items():
        stored = pd.read_csv(Path(__file__).parent / f"fixtures/run_format_1/{name}.csv")
        assert list(results[name]) == columns
        pd.testing.assert_frame_equal(
            results[name][[*stored.select_dtypes("number")]].drop(
                columns="left_out", errors="ignore"
            ),
            stored.select_dtypes("number").drop(columns="left_out", errors="ignore"),
        )
    assert results.domains == ["=hats"]
    assert results["scores"].method.tolist() == ["bing_liu", "so_pmi", "unigrams"]


def test_a_small_domain_is_left_out_and_the_rest_run(data, tmp_path, make_reviews):
    make_reviews(60).to_csv(data / "belts.csv")
    opened = study(data, tmp_path / "out")
    assert any("belts: LEFT OUT" in line and "10 / 10 / 20" in line for line in opened.describe())
    assert opened.run().domains == ["hats", "shoes"]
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
        ({"fold": 2}, "Did you mean 'folds'"),
        ({"fuse": "bing"}, "Did you mean 'bing_liu'"),
        ({"fusion": "adabost"}, "Did you mean 'adaboost'"),
        ({"alpha": 5}, "alpha must be"),
        ({"threshold_step": 0}, "threshold_step must be"),
        ({"wordlists": "absent.csv"}, "no such file"),
        ({"methods": "absent:model"}, "Cannot import absent:model"),
        ({"methods": "json:loads"}, "must be a scikit-learn classifier"),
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
