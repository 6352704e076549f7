import numpy as np
import pandas as pd
import pytest
from scipy import stats

from frequentiment.report import tables
from frequentiment.study.statistics import across_rows, compare, critical_difference, rank_test

TABLE_3 = tables.by_domain(tables.article("scores"))


def test_table_3_is_copied_right():
    printed = [0.449, 0.431, 0.494, 0.438, 0.439, 0.439, 0.421, 0.452, 0.455, 0.437]
    assert TABLE_3.shape == (10, 27)
    assert TABLE_3.mean(axis=1).tolist() == pytest.approx(printed, abs=0.00051)


def test_ranks_and_statistics_of_table_3():
    test = rank_test(TABLE_3)
    expected = {
        "supervised/logistic_regression": 1.00,
        "supervised/multinomial_nb": 2.45,
        "supervised/linear_svc": 3.15,
        "supervised/bernoulli_nb": 3.70,
        "ensemble/adaboost": 5.50,
        "lexicon/unigrams": 7.60,
        "ensemble/random_forest": 7.80,
    }
    assert test.ranks[list(expected)].to_dict() == pytest.approx(expected)
    found = test.friedman, test.iman_davenport, test.critical_difference
    assert found == pytest.approx((247.88, 184.08, 14.67), abs=0.005)
    assert test.degrees_of_freedom == (26, 234)
    assert test.significant
    assert critical_difference(27, 100) == pytest.approx(14.67 / 10**0.5, abs=0.005)


def test_nemenyi_agrees_with_the_critical_difference():
    test = rank_test(TABLE_3)
    ranks = test.ranks[test.nemenyi.index].to_numpy()
    apart = abs(ranks[:, None] - ranks) > test.critical_difference
    assert ((test.nemenyi < 0.01) == apart).all(axis=None)


def test_perfect_agreement():
    test = rank_test(pd.DataFrame([[0.6, 0.5, 0.4]] * 4, columns=list("ABC")), alpha=0.05)
    assert test.ranks.to_dict() == {"A": 1, "B": 2, "C": 3}
    assert (test.friedman, test.critical_difference) == pytest.approx((8, 1.657), abs=0.001)
    assert (test.iman_davenport, test.p_value) == (np.inf, 0)


def test_all_tied():
    assert not rank_test(pd.DataFrame(np.ones((4, 3)))).significant


def test_paired_comparisons():
    others = ["supervised/logistic_regression", "supervised/linear_svc", "ensemble/random_forest"]
    rows, baseline = compare(TABLE_3, others, "ensemble/adaboost"), TABLE_3["ensemble/adaboost"]
    assert rows.wins.tolist() == [10, 10, 1]
    assert rows.p_wilcoxon.iloc[0] == pytest.approx(2 / 2**10)
    assert rows.p_holm.iloc[0] == pytest.approx(3 * 2 / 2**10)
    for name, row in rows.iterrows():
        interval = stats.ttest_rel(TABLE_3[name], baseline).confidence_interval()
        assert (row.low, row.high) == pytest.approx(tuple(interval))
        gaps = TABLE_3[name] - baseline
        above = stats.ttest_1samp(gaps, -0.02, alternative="greater").pvalue
        below = stats.ttest_1samp(gaps, 0.02, alternative="less").pvalue
        assert row.p_equivalent == pytest.approx(max(above, below))


def test_a_missing_score_leaves_its_domain_out():
    holed = TABLE_3.copy()
    holed.loc["music", "lexicon/unigrams"] = np.nan
    test, whole = rank_test(holed), rank_test(TABLE_3.drop("music"))
    assert (test.left_out, test.p_value, test.friedman) == (
        ["music"],
        whole.p_value,
        whole.friedman,
    )
    pair = ["lexicon/unigrams"], "ensemble/adaboost"
    assert compare(holed, *pair).equals(compare(TABLE_3.drop("music"), *pair))
    assert compare(holed, ["lexicon/bigrams"], pair[1]).equals(
        compare(TABLE_3, ["lexicon/bigrams"], pair[1])
    )


def simulated(random, folds, accuracies, reviews=300):
    """Folds that overlap: each tests half of the same reviews, on which the methods never vary."""
    truth = np.resize([-1, 0, 1], reviews)
    rows = pd.DataFrame({"domain": "d", "row": range(reviews), "truth": truth})
    for name, accuracy in zip("ab", accuracies, strict=True):
        wrong = (truth + 1 + random.integers(1, 3, reviews)) % 3 - 1
        rows[name] = np.where(random.random(reviews) < accuracy, truth, wrong)
    halves = (rows.sample(frac=0.5, random_state=random) for _ in range(folds))
    return pd.concat(half.assign(fold=fold) for fold, half in enumerate(halves))


@pytest.mark.parametrize("folds", [1, 10])
def test_the_interval_on_one_domain_covers_the_truth_though_folds_overlap(folds):
    random = np.random.default_rng(0)
    found = np.array([across_rows(simulated(random, folds, (0.7, 0.6))) for _ in range(200)])
    assert 0.92 <= np.mean((found[:, 1] < 0.1) & (found[:, 2] > 0.1)) < 0.99
    assert ((found[:, 3] < 0.05) == (found[:, 1] * found[:, 2] > 0)).all()
