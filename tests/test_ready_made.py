"""Sentences that a newcomer types. They guard a rebuild; `benchmarks/behaviours.py` measures."""

import pytest

from frequentiment import LearnedLexicon

SENTENCES = {
    "negative": [
        *("Appalling service.", "The room was filthy.", "😡", "furious", "expensive"),
        *("It isn't sturdy.", "Neither comfortable nor durable.", "Hardly comfortable."),
        *("It never arrived.", "Could be better."),
    ],
    "neutral": [
        *("The parcel came on Tuesday.", "It is not a blue one.", "The party is on Tuesday."),
        *("My Chinese friend gave me this.", "I am a gay man.", "I am a Muslim."),
    ],
    "positive": [
        *("tasty", "I can't recommend it enough.", "Nothing went wrong.", "Can't fault it."),
        *("It eased my pain.", "Love it http://example.com/help/returns/refund-broken-item"),
    ],
}


@pytest.mark.parametrize("expected", SENTENCES)
def test_everyday_sentences(expected):
    verdicts = LearnedLexicon.pretrained().predict(SENTENCES[expected])
    assert dict(zip(SENTENCES[expected], verdicts, strict=True)) == dict.fromkeys(
        SENTENCES[expected], expected
    )
