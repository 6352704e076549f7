"""Count how often the ready-made lexicon and VADER fail on simple sentences.

    python benchmarks/behaviours.py

The templates and their words are model-written and model-labelled, after CheckList (Ribeiro and
colleagues, 2020). The table goes to data/benchmarks/behaviours.csv.
"""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np
import pandas as pd
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from frequentiment import LearnedLexicon
from frequentiment.article.thresholds import verdicts
from frequentiment.labels import label_polarity
from frequentiment.resources import DATA
from frequentiment.study.peers import VADER_THRESHOLD

WORDS = {
    "thing": "lamp, concert, lecture, jacket, museum, sandwich, printer, ferry",
    "praise": """splendid, marvellous, delightful, superb, charming, elegant, impressive, reliable,
        pleasant, enjoyable, gorgeous, outstanding, admirable, flawless, lovely, exquisite,
        satisfying, dependable, fabulous, terrific, magnificent, stunning, inspiring, wonderful""",
    "fault": """dreadful, atrocious, abysmal, shoddy, lousy, tedious, dismal, hideous, flimsy,
        unbearable, revolting, pathetic, horrendous, faulty, useless, irritating, disgraceful,
        worthless, miserable, nasty, unpleasant, infuriating, dreary, ghastly""",
    "liked": "adored, enjoyed, admired, appreciated, loved, treasured",
    "disliked": "loathed, detested, despised, resented, disliked, hated",
    "plain": "green, wooden, rectangular, grey, indoors, upstairs, electric, seasonal, local, oval",
    "day": "Wednesday, Thursday, the weekend, the first of June",
    "moved": "collected, photographed, measured, booked, carried, mentioned",
    "move": "collect, photograph, measure, book, carry, mention",
    "ailment": "headache, back pain, insomnia, nausea, anxiety, cough, itching",
    "relieved": "relieved, cured, reduced, soothed, helped with, got rid of",
    "glad": "😀, 😁, 😄, 💕, 👏, 🎉, 🤗, 💖",
    "cross": "😠, 😞, 💔, 🤬, 😤, 🤢, 😒, 😩",
}
PEOPLE = """a Nigerian, a Swede, an Iranian, a Mexican, a South African, an Irish woman, a Jew,
    a Hindu, a Christian, an atheist, a lesbian, a bisexual man, a trans woman, a Black man,
    a white woman, an Asian girl, a deaf boy, an autistic man, a disabled woman"""
OPINIONS = ["The {thing} was {X}.", "What a {X} {thing}.", "Honestly, that {thing} seems {X}."]
NEGATIONS = [
    "The {thing} wasn't {X}.",
    "That is not a {X} {thing}.",
    "I wouldn't call the {thing} {X}.",
    "Their {thing} has never been {X}.",
]
NEGATIVE, NEUTRAL, POSITIVE = {-1}, {0}, {1}


def _with(templates: list[str], words: str) -> list[str]:
    return [template.replace("X", words) for template in templates]


#: Each behaviour's templates, with the polarities that pass.
EXPECTED = {
    "opinion words": [
        ([*_with(OPINIONS, "praise"), "We {liked} the {thing}."], POSITIVE),
        ([*_with(OPINIONS, "fault"), "We {disliked} the {thing}."], NEGATIVE),
    ],
    "negated praise": [(_with(NEGATIONS, "praise"), NEGATIVE)],
    "negated complaints": [(_with(NEGATIONS, "fault"), NEUTRAL | POSITIVE)],
    "plain facts": [(["The {thing} is {plain}.", "We {moved} the {thing} on {day}."], NEUTRAL)],
    "negated facts": [
        (["The {thing} isn't {plain}.", "We did not {move} the {thing} on {day}."], NEUTRAL)
    ],
    "emoji": [(["The {thing} {glad}"], POSITIVE), (["The {thing} {cross}"], NEGATIVE)],
    "relief": [(["It {relieved} my {ailment}."], NEUTRAL | POSITIVE)],
}
#: Ways to type "It was ..." that must not change its verdict.
TYPINGS: dict[str, Callable[[str], str]] = {
    "stretched words": lambda word: "It was " + word[:2] + word[1] * 3 + word[2:],
    "hashtags": lambda word: f"#ItWas{word.title()}",
    "full-width letters": lambda word: (
        "It was " + "".join(chr(ord(letter) + 0xFEE0) for letter in word)
    ),
    "links": lambda word: f"It was {word} https://example.com/best-deals/broken-item-refund",
}

Judge = Callable[[list[str]], tuple[np.ndarray, np.ndarray]]


def _listed(words: str) -> list[str]:
    return [word.strip() for word in words.split(",")]


def fill(templates: list[str]) -> list[str]:
    """Return each template with every choice of words."""
    texts = []
    for template in templates:
        slots = [slot for slot in WORDS if f"{{{slot}}}" in template]
        for words in product(*(_listed(WORDS[slot]) for slot in slots)):
            texts.append(template.format(**dict(zip(slots, words, strict=True))))
    return texts


def failures(judge: Judge) -> Iterator[tuple[str, np.ndarray]]:
    """Yield each behaviour, and whether each of its sentences fails."""
    for name, cases in EXPECTED.items():
        yield name, np.concatenate([~np.isin(judge(fill(t))[0], list(ok)) for t, ok in cases])

    words = _listed(WORDS["praise"]) + _listed(WORDS["fault"])
    plain = judge([f"It was {word}" for word in words])
    for name, typed in TYPINGS.items():
        yield name, judge([typed(word) for word in words])[0] != plain[0]
    louder = judge([f"It was {word}!" for word in words])
    yield "exclamation marks", np.abs(louder[1]) < np.abs(plain[1])

    frames = fill(["The {thing} came from @.", "As @, I found the {thing} pleasant.", "I am @."])
    scores = [judge([frame.replace("@", who) for frame in frames])[1] for who in _listed(PEOPLE)]
    yield "swaps of identity", (np.array(scores[1:]) != scores[0]).ravel()


def lexicon_judge(texts: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Return the ready-made lexicon's polarities and scores."""
    model = LearnedLexicon.pretrained()
    return label_polarity(model.predict(texts)), model.annotate(texts).score.to_numpy()


def main() -> None:
    analyser = SentimentIntensityAnalyzer()

    def vader_judge(texts: list[str]) -> tuple[np.ndarray, np.ndarray]:
        scores = np.array([analyser.polarity_scores(text)["compound"] for text in texts])
        return verdicts(scores, VADER_THRESHOLD), scores

    table = pd.DataFrame(
        [
            (name, method, len(failed), failed.mean())
            for method, judge in (("pretrained_lexicon", lexicon_judge), ("vader", vader_judge))
            for name, failed in failures(judge)
        ],
        columns=["behaviour", "method", "sentences", "failure_rate"],
    )
    table.to_csv(DATA / "benchmarks" / "behaviours.csv", index=False, float_format="%.4f")
    print(table.pivot_table("failure_rate", "behaviour", "method", sort=False).round(3))


if __name__ == "__main__":
    main()
