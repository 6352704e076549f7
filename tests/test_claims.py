import os
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from frequentiment import Study
from frequentiment.report import claims, evidence, exhibits
from frequentiment.report.claims import ADABOOST, FOREST, LOGISTIC, UNIGRAMS, Claim
from frequentiment.report.evidence import Answer
from frequentiment.resources import ROOT
from frequentiment.study.results import Results

BING, TREE = "lexicon/bing_liu", "supervised/decision_tree"
RECORDED = exhibits.recorded()


def tidy(column, values, domains):
    """Return a table from each method's one value, or its value in each domain."""
    wide = pd.DataFrame(values, pd.Index(domains, name="domain"))
    rows = wide.reset_index().melt("domain", var_name="key", value_name=column)
    return rows.assign(fold=1, **rows.key.str.extract("(?P<family>.+)/(?P<method>.+)"))


def run(f, cost=None, domains=3, tokenising=0.0, stars_3=1):
    """Return hand-made results. A method's `cost` is its seconds, megabytes and terms."""
    names = [f"d{number}" for number in range(domains)]
    scores = tidy("f_measure", f, names)
    costs = tidy("seconds", dict.fromkeys(f, 1.0) | (cost or {}), names)
    sizes = dict.fromkeys(["train", "test", "stars_1", "stars_5"], 1)
    sizes |= {"stars_3": stars_3, "tokenising_seconds": tokenising}
    made = {
        "scores": scores,
        "experiments": scores.assign(experiment="cuts"),
        "costs": costs.assign(megabytes=costs.seconds, features=costs.seconds, tokenised=True),
        "domains": pd.DataFrame({"domain": names, "left_out": "", **sizes}),
    }
    return Results(RECORDED.manifest, made)


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        (["yes", "yes"], "holds"),
        (["yes", "no", "unclear"], "holds in part"),
        (["no", "no"], "does not hold"),
        (["yes", "unclear"], "holds so far, with 1 of 2 statements open"),
        (["no", "not tested"], "does not hold so far, with 1 of 2 statements open"),
        (["unclear", "not tested"], "cannot be settled here"),
    ],
)
def test_statements_make_the_verdict_and_further_checks_do_not(words, verdict):
    statements = {str(number): Answer(word, "") for number, word in enumerate(words)}
    further = {"a": Answer("yes", ""), "b": Answer("no", "")}
    assert Claim("", "", "", statements, further).verdict == verdict


# Leads of 0.01 either side of their mean give an interval of 4.303 * 0.01 / √3 = 0.025 either side.
@pytest.mark.parametrize(
    ("lead", "by", "word", "interval"),
    [
        (0.03, 0, "yes", "+0.005 to +0.055, lies above 0."),
        (0.02, 0, "unclear", "-0.005 to +0.045, includes 0."),
        (-0.03, 0, "no", "-0.055 to -0.005, lies below 0."),
        (0.01, -0.02, "yes", "-0.015 to +0.035, lies above -0.02."),
        (-0.01, -0.02, "unclear", "-0.035 to +0.015, includes -0.02."),
    ],
)
def test_the_interval_decides_and_is_shown(lead, by, word, interval):
    results = run({UNIGRAMS: [0.49 + lead, 0.5 + lead, 0.51 + lead], BING: 0.5})
    found = evidence.leads(results, UNIGRAMS, [BING], by=by)
    assert found.word == word
    assert found.evidence.endswith(interval)
    assert evidence.not_behind(results, UNIGRAMS, [BING]).word == ("no" if word == "no" else "yes")


def test_the_evidence_is_of_the_rival_that_decides_not_of_the_highest():
    results = run({UNIGRAMS: 0.5, BING: 0.49, TREE: [0.2, 0.4, 0.6]})
    every, some = (evidence.leads(results, UNIGRAMS, [BING, TREE], some=s) for s in (False, True))
    assert (every.word, some.word) == ("unclear", "yes")
    assert "Decision tree" in every.evidence
    assert "Bing Liu" in some.evidence


def test_what_a_run_lacks_is_named():
    results = run({UNIGRAMS: 0.5, BING: 0.4})
    assert evidence.leads(results, UNIGRAMS, ["lexicon/mpqa"]) == (
        "not tested",
        "This run lacks MPQA.",
    )
    partial = evidence.leads(results, UNIGRAMS, ["lexicon/mpqa", BING])
    assert partial.word == "yes"
    assert partial.evidence.endswith("This run lacks MPQA.")


def test_a_method_that_missed_a_domain_is_left_out():
    results = run({UNIGRAMS: 0.5, BING: [0.4, 0.4, np.nan]})
    found = evidence.leads(results, UNIGRAMS, [BING])
    assert found == ("not tested", "This run lacks Bing Liu (in some domains).")


def test_one_domain_is_judged_on_its_test_reviews(tmp_path, make_reviews):
    make_reviews(600).to_csv(tmp_path / "shop.csv", index=False)
    study = Study(tmp_path / "shop.csv", folds=1, jobs=1, out=tmp_path / "out")
    results = study.run(["unigrams", "past_future"])
    claim = claims.hypothesis_1(results)
    found, paired = (
        next(iter(claim.statements.values())),
        results.compare("unigrams", "past_future"),
    )
    assert found.word == "yes"
    assert f"{paired.low:+.3f} to {paired.high:+.3f}" in found.evidence
    # The stored predictions were made without tuned cut points, so they cannot answer for those.
    assert [each.word for each in claim.further.values()] == ["not tested"]


def test_one_domain_without_predictions_gives_no_interval_and_no_rank_test():
    claim = claims.parity(run({ADABOOST: 0.4, LOGISTIC: 0.6, TREE: 0.5}, domains=1))
    assert claim.verdict == "cannot be settled here"
    assert all("domains" in each.evidence for each in claim.statements.values())


@pytest.mark.parametrize(("domains", "word"), [(3, "not tested"), (5, "yes"), (9, "no")])
def test_nemenyi_needs_domains_to_see_a_gap(domains, word):
    # Among five methods a gap of 3 ranks is significant from six domains on: 3.255 * √(5 / 6).
    f = {LOGISTIC: 0.9, TREE: 0.8, FOREST: 0.7, ADABOOST: 0.6, BING: 0.5}
    assert evidence.nemenyi(run(f, domains=domains), ADABOOST, [LOGISTIC]).word == word
    ahead = evidence.nemenyi(run(f, domains=domains), LOGISTIC, [ADABOOST, BING], beats=True)
    assert ahead.word == {"yes": "no", "no": "yes"}.get(word, word)


def test_chance_is_a_half_with_two_labels():
    three, two = (run({BING: 0.45}, stars_3=neutral) for neutral in (1, 0))
    assert [evidence.near_chance(each, [BING]).word for each in (three, two)] == ["no", "yes"]
    assert [evidence.always_above_chance(each, BING).word for each in (three, two)] == ["yes", "no"]


def test_always_means_in_every_domain():
    assert evidence.always_above_chance(run({BING: [0.6, 0.6, 0.3]}), BING).word == "no"


def test_time_counts_tokenising_and_up_to_means_the_best_domain():
    results = run({ADABOOST: 0.5, LOGISTIC: 0.5}, {LOGISTIC: [1, 1, 7]}, tokenising=1.0)

    def faster(**options):
        return evidence.cheaper(results, ADABOOST, [LOGISTIC], times=2.5, **options)

    assert faster() == (
        "no",
        "2.000 seconds, against 4.000 for Logistic regression on words (2.00 times as many).",
    )
    assert faster(cost="seconds once tokenised").word == "yes"
    assert faster(at_best=True).word == "yes"


@pytest.mark.parametrize(("seconds", "word"), [(0.5, "no"), (2, "yes")])
def test_an_ensemble_must_match_and_outrun_the_same_learner(seconds, word):
    results = run({ADABOOST: 0.5, TREE: 0.4, LOGISTIC: 0.6}, {TREE: seconds, LOGISTIC: 9})
    assert evidence.matches_in_less_time(results, ADABOOST, [LOGISTIC, TREE]).word == word


@pytest.mark.parametrize("claim", [c for c in claims.CLAIMS if c is not claims.easy_clothing])
def test_every_statement_can_come_out_both_ways(claim):
    ours = [UNIGRAMS, claims.BIGRAMS, claims.TRIGRAMS]
    f = {key: 0.2 if key.startswith("supervised") else 0.3 for key in RECORDED.keys}
    f |= dict.fromkeys(ours, 0.7) | {ADABOOST: 0.9, FOREST: 0.8}
    f["lexicon/sentiment140_bigrams"] = 0.68
    cheap = {key: 0.01 if key in [*ours, ADABOOST, FOREST] else 1.0 for key in f}
    drift = np.linspace(1, 1.01, 10)
    for word, results in [
        ("yes", run({k: f[k] * drift for k in f}, cheap, domains=10)),
        ("no", run({k: 1 - f[k] * drift for k in f}, {k: 1 / cheap[k] for k in f}, domains=10)),
    ]:
        judged = claim(results)
        assert {each.word for each in (judged.statements | judged.further).values()} == {word}


def test_a_run_of_other_methods_settles_nothing_and_says_why():
    results = run({"own/ridge": 0.5})
    for claim in (each(results) for each in claims.CLAIMS):
        assert claim.verdict == "cannot be settled here"
        assert re.search("This run lacks|SNAP", claim.show().html)


def test_the_reported_rank_test_against_table_3():
    freedom, gap = list(claims.reported_test(RECORDED).statements.values())[1:3]
    assert freedom == ("no", "Its 27 methods give (26, 234).")
    assert gap.word == "no"
    assert re.findall(r"\d+\.\d\b", gap.evidence) == ["1.0", "5.5", "14.7"]


def plain(text):
    return " ".join(re.sub("[*$]", "", text).replace("’", "'").replace("^{-10}", "⁻¹⁰").split())


@pytest.mark.skipif(
    "FREQUENTIMENT_ARTICLE" not in os.environ,
    reason="set FREQUENTIMENT_ARTICLE to the article's text, in Markdown",
)
def test_quotations_are_the_articles_words_in_the_section_named():
    article = Path(os.environ["FREQUENTIMENT_ARTICLE"]).read_text(encoding="utf-8")
    front, *parts = re.split(r"(?m)^#+ ([\d.]*\d)\.? ", article)
    sections = {"abstract": front} | dict(zip(parts[::2], parts[1::2], strict=True))
    prose = [(ROOT / "book" / name).read_text("utf-8") for name in ("verdicts.py", "departures.md")]
    for claim in (each(RECORDED) for each in (*claims.CLAIMS, claims.reported_test)):
        prose.append(claim.reading)
        for line in claim.quotations.split("\n"):
            words, section = re.fullmatch(r"“(.+)” \((?:section )?(.+)\)", line).groups()
            assert words in plain(sections[section])
    for words in re.findall("“([^{”]+)”", " ".join([claims.RULES.html, *prose])):
        assert plain(words).lower() in plain(article).lower()
