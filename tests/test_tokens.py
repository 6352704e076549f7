from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from frequentiment.text.tokens import Terms, Tokens, count_ngrams

sentences = st.lists(st.sampled_from("abcd"), max_size=6)
corpora = st.lists(st.lists(sentences, max_size=3), min_size=1, max_size=6)


def ngrams(review, n):
    return Counter(" ".join(s[i : i + n]) for s in review for i in range(len(s) - n + 1))


def rows(counts, terms):
    return [{t: c for t, c in zip(terms, row, strict=True) if c} for row in counts.toarray()]


@given(corpora, st.integers(1, 3), st.integers(1, 3))
def test_count_ngrams_matches_plain_counting(reviews, n, least):
    counts, terms = count_ngrams(Tokens.from_lists(reviews), n, least)
    found = [ngrams(review, n) for review in reviews]
    holders = Counter(term for review in found for term in review)
    expected = [{t: c for t, c in review.items() if holders[t] >= least} for review in found]
    assert rows(counts, terms.to_pylist()) == expected


@given(corpora, st.sets(st.lists(st.sampled_from("abcx"), min_size=1, max_size=4).map(" ".join)))
def test_terms_are_found_as_plain_search_finds_them(reviews, terms):
    terms = sorted(terms)
    wordy = [[f"word{number}" for number in range(300)]]  # a large vocabulary is looked up apart
    for corpus in (reviews, [*reviews, wordy]):
        counts = Terms(terms).count(Tokens.from_lists(corpus))
        expected = [[ngrams(review, len(t.split()))[t] for t in terms] for review in corpus]
        assert counts.toarray().tolist() == expected


@given(corpora, corpora)
def test_taking_from_joined_parts_returns_the_reviews(first, second):
    joined = Tokens.concatenate([Tokens.from_lists(first), Tokens.from_lists(second)])
    counts, terms = count_ngrams(
        Tokens.from_arrow(joined.to_arrow().take(np.arange(len(joined))[::-1])), 2
    )
    assert rows(counts, terms.to_pylist()) == [ngrams(r, 2) for r in (first + second)[::-1]]
