"""From nouns to subjects, each review's verdict on them, and their order of evidence."""

from collections.abc import Collection, Hashable

import numpy as np
import pandas as pd

from frequentiment.summary.clauses import Clauses
from frequentiment.summary.words import BEFORE_NOUN, SYNONYMS, VAGUE, describe

#: A subject, or a word said of it, must be in this many reviews: no one's details become one.
FEWEST = 3

_EVERYWHERE = 0.03  # uses for each review
_PHRASE = 1 / 3  # two words are a phrase if they make up this much of the uses of either
_REVIEW = 0.5  # how much a review's own tone, from -1 to 1, adds to the score of its clauses
_CLEAR = 1.25  # a score nearer to 0 neither blames nor praises
_OVERLAP = 0.2  # two subjects that share this much of their clauses are one complaint
_TWO_SIDED = 0.7  # the mean sign of a word that has 15% of its verdicts on the other side
_SETTING = 0.25  # how much of the praise in "lovely with boots" goes to the boots
_IN_PASSING = 0.25  # in a ranking, what "it fails on my phone" counts against the phone
_ALONE = 0.02  # a noun stands alone after an article or a preposition in this much of its uses


def _phrases(nouns: pd.DataFrame, stem: np.ndarray, kinds: pd.DataFrame) -> pd.DataFrame:
    """Return the nouns that end a phrase, with the stem that the phrase may name, if any."""
    pairs = nouns.loc[nouns.before >= 0, ["before", "word", "compound"]]
    first, last = stem[pairs.before], stem[pairs.word]
    pair = pd.factorize(first.astype(np.int64) * len(kinds) + last)[0]
    count = np.bincount(pair)[pair]
    uses, vague, itself = (kinds[name].to_numpy() for name in ("uses", "vague", "itself"))
    of_first = pairs.compound.to_numpy() & (count >= _PHRASE * uses[first])
    of_last = (count >= _PHRASE * uses[last]) & ~vague[last]
    names = np.select([of_last, of_first & vague[last]], [last, first], -1)
    kept = (of_first | of_last) & (count >= FEWEST) & ~itself[first] & ~itself[last]
    return pairs.assign(names=names)[kept]


def name_subjects(cut: Clauses, language: str, names: Collection[str]) -> pd.DataFrame:
    """Return the `clause` and `subject` of each noun that names one, and is none of `names`.

    A subject is a noun with its plural and synonyms, under its commonest spelling. A phrase gives
    the name where it is the noun's main use, as "free trial" is of "trial".
    """
    nouns, words = cut.nouns, cut.words.to_numpy(object)
    codes, stems = pd.Index([describe(word, language)[1] for word in words]).factorize()
    stem = codes.astype(np.int32)
    head = stem[nouns.word]
    uses = np.bincount(head, minlength=len(stems))
    pointed, capital, alone = (
        np.bincount(head[nouns[mark]], minlength=len(stems)) / (uses + 10)
        for mark in ("this", "capital", "alone")
    )
    # The thing under review is no subject: "this dress", or its maker's name.
    everywhere = uses > _EVERYWHERE * cut.clauses.review.nunique()
    name = (capital > 0.3) & (everywhere | stems.isin(names)) & ~stems.isin(SYNONYMS)
    itself = name | (pointed > np.where(everywhere, 0.08, 0.2))
    vague = alone < _ALONE if language in BEFORE_NOUN else stems.isin(VAGUE)
    kinds = pd.DataFrame({"uses": uses, "vague": vague, "itself": itself})
    phrases = _phrases(nouns, stem, kinds)

    kept = ((uses >= FEWEST) & ~vague & ~itself)[head]
    # "Customer service" is not about customers, but "battery life" is about the battery.
    kept[phrases.index[phrases.compound & (phrases.names != stem[phrases.before])] - 1] = False

    # After a preposition, a noun may be in another case than the one that names it.
    order = 2 * np.bincount(nouns.word[~nouns.alone], minlength=len(words))
    order += ~cut.words.str.endswith("s")
    order[cut.words.str.contains("(?:ed|ing)$") & (words != stems[stem])] = 0  # "stained"
    order[cut.words.str.contains(" ")] *= 2  # "customer service" says more than "service"
    label = np.empty(len(stems), object)
    for word in np.argsort(order, kind="stable"):
        label[stem[word]] = words[word].upper() if len(words[word]) < 3 else words[word]  # "TV"
    usual = phrases[phrases.names >= 0].value_counts(["names", "before", "word"]).reset_index()
    usual = usual.drop_duplicates("names")
    label[usual.names] = words[usual.before] + " " + words[usual.word]
    which, labels = pd.factorize(label)
    subject = pd.Categorical.from_codes(which.astype(np.int32)[head[kept]], labels)
    columns = {name: nouns[name].to_numpy()[kept] for name in ("clause", "setting", "direct")}
    return pd.DataFrame(columns | {"subject": subject})


def find_mentions(
    cut: Clauses, tone: np.ndarray, language: str, names: Collection[str]
) -> pd.DataFrame:
    """Return a row for each `review` and each `subject` that it names.

    Its `score` is that of the strongest `clause` to name the subject, moved a little towards the
    review's `tone`. Its `sign` is -1 for blame, 1 for praise, and 0 if that is not clear.
    """
    named = name_subjects(cut, language, names)
    review = cut.clauses.review.to_numpy()[named.clause]
    score = cut.clauses.score.to_numpy()[named.clause] + (_REVIEW * tone).astype(np.float32)[review]
    score[named.setting & (score > 0)] *= _SETTING
    mentions = named.drop(columns="setting").assign(review=review, score=score)
    strongest = mentions.iloc[np.lexsort((-np.abs(score), review))]
    mentions = strongest.drop_duplicates(["review", "subject"])
    mentions["sign"] = (np.sign(mentions.score) * (mentions.score.abs() >= _CLEAR)).astype(np.int8)
    if language != "en":  # with so little grammar, a thing is told from an opinion by two sides
        sides = mentions.sign.where(mentions.sign != 0).groupby(mentions.subject).transform("mean")
        mentions = mentions[sides.abs() <= _TWO_SIDED]
    return mentions.reset_index(drop=True)


def count_subjects(mentions: pd.DataFrame, stars: np.ndarray) -> pd.DataFrame:
    """Count the reviews that name, blame and praise each subject, with their mean stars."""
    rated = pd.Series(np.where(stars > 0, stars, np.nan).astype(np.float32)[mentions.review])
    table = pd.DataFrame({"reviews": mentions.subject.value_counts(sort=False)})
    for side, sign in [("blame", -1), ("praise", 1)]:
        chosen = mentions.sign == sign
        by_subject = rated[chosen].groupby(mentions.subject[chosen], observed=False)
        table[side], table[f"{side}_stars"] = by_subject.size(), by_subject.mean().astype(float)
    return table.set_axis(table.index.astype("str"))


def rank(mentions: pd.DataFrame, sign: int) -> pd.Series:
    """Return the evidence of each subject's blame (-1) or praise (1), the strongest first.

    It is the number of reviews that clearly take this side, weighed by their share of those that
    name the subject. Much is added to blame if nearly all lean that way, so that a rare fault that
    nobody defends stands beside a subject that everyone mentions. Five reviews, or one in 2,000 if
    that is more, are added to each share's base, so that a few prove little.
    """
    clear = mentions.sign == sign
    votes = {
        "clear": clear,
        "weight": clear * np.where(mentions.direct, 1, _IN_PASSING),
        "leaning": mentions.score * sign > 0,
    }
    by_subject = pd.DataFrame(votes).groupby(mentions.subject)
    sums = by_subject.sum()
    shares = sums.div(by_subject.size() + max(5, mentions.review.nunique() / 2000), axis=0)
    undefended = 12 * shares.leaning**16 if sign < 0 else 0
    evidence = (sums.weight * (shares.clear**2 + undefended))[sums.clear >= FEWEST]
    return evidence.rename(str).rename("evidence").sort_values(ascending=False, kind="stable")


def merge_repeats(subjects: pd.Series, mentions: pd.DataFrame) -> pd.Series:
    """Drop each subject that is named in much the same clauses as an earlier one.

    Returns, under the index of each one that stays, the names of those that it stands for.
    """
    clauses: dict[Hashable, set[int]] = {}
    also: dict[Hashable, list[str]] = {}
    for at, subject in subjects.items():
        own = set(mentions.clause[mentions.subject == subject].tolist())
        for earlier, theirs in clauses.items():
            if len(own & theirs) >= _OVERLAP * (len(own) * len(theirs)) ** 0.5:
                also[earlier].append(subject)
                break
        else:
            clauses[at], also[at] = own, []
    return pd.Series({at: ", ".join(names) for at, names in also.items()}, dtype="str")
