import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from frequentiment.errors import InputError
from frequentiment.study.draws import Sampler, draw_folds, draw_sizes
from frequentiment.text.copies import fingerprints


def numbered(rows):
    texts = [f"review {number}" for number in range(rows)]
    return pd.DataFrame({"text": texts, "stars": np.resize([1, 2, 3, 3, 4, 5], rows)})


def drawn(reviews, batch, **settings):
    sampler = Sampler(train_size=60, test_size=60, **settings)
    for start in range(0, len(reviews), batch):
        sampler.add(reviews[start : start + batch])
    pool, splits = sampler.draw()
    return sampler, [[pool.text[rows].tolist() for rows in split] for split in splits]


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ([20, 20, 40, 20, 20], (84, 36)),
        ([150, 90, 260, 700, 1800], (378, 162)),
        ([13243, 6432, 9115, 22081, 64970], (12_000, 15_342)),
        ([10**6] * 5, (12_000, 30_000)),
    ],
)
def test_sizes(counts, expected):
    assert draw_sizes(np.array(counts), 12_000, 30_000) == expected


def test_too_few_reviews_gives_the_counts_and_the_need():
    with pytest.raises(
        InputError, match=r"30 / 5 / 39 / 80 / 900.*15 with 2 stars, 1 with 3 stars"
    ):
        draw_sizes(np.array([30, 5, 39, 80, 900]), 12_000, 30_000)


def test_folds_are_balanced_disjoint_and_seeded():
    reviews = pd.concat([numbered(600), numbered(5000).query("stars == 5")])
    pool, splits = draw_folds(reviews)
    for train, test in splits:
        assert np.bincount(pool.stars[train]).tolist() == [0, 70, 70, 140, 70, 70]
        assert np.bincount(pool.stars[test]).tolist() == [0, 30, 30, 60, 30, 30]
        assert not set(pool.text[train]) & set(pool.text[test])
    assert len({frozenset(split.train) for split in splits}) == 10
    assert drawn(reviews, 999)[1] != drawn(reviews, 999, seed=1)[1]


def test_the_draw_ignores_batches_order_and_the_number_of_folds():
    reviews = numbered(6000)
    _, whole = drawn(reviews, 6000)
    assert drawn(reviews, 70)[1] == whole
    assert drawn(reviews.sample(frac=1, random_state=0), 500)[1] == whole
    assert drawn(reviews, 500, folds=2)[1] == whole[:2]


def test_the_draw_is_uniform_along_a_stream():
    _, folds = drawn(numbered(12_000), 400, folds=60)
    places = [int(text.split()[1]) for train, _ in folds for text in train]
    assert stats.chisquare(np.bincount(np.array(places) // 1000)).pvalue > 0.01


def test_copies_go_across_stars_and_the_first_stays():
    reviews = numbered(120)
    copies = reviews.assign(text=reviews.text.str.upper() + "!", stars=5)
    sampler, folds = drawn(pd.concat([reviews, copies]), 50)
    assert (sampler.duplicates, sampler.counts.tolist()) == (120, [20, 20, 40, 20, 20])
    assert all(text.islower() for train, test in folds for text in train + test)
    kept, _ = drawn(pd.concat([reviews, copies]), 50, keep_duplicates=True)
    assert kept.counts.tolist() == [20, 20, 40, 20, 140]


@given(st.lists(st.integers(0, 30), min_size=1, max_size=80), st.integers(1, 9))
def test_copies_are_counted_as_a_set_would(numbers, batch):
    reviews, sampler = pd.DataFrame({"text": map(str, numbers), "stars": 1}), Sampler()
    for start in range(0, len(reviews), batch):
        sampler.add(reviews[start : start + batch])
    assert sampler.counts[0] == len(set(numbers))


def test_what_counts_as_a_copy():
    assert len(set(fingerprints(["Don't buy_2", "don’t  BUY 2!", "dontbuy2😞"]))) == 1
    assert len(set(fingerprints(["Świetny", "S\u0301wietny", "ŚWIETNY"]))) == 1
    assert len(set(fingerprints(["2 stars", "3 stars", "плохо", "хорошо", "कम", "काम"]))) == 6
