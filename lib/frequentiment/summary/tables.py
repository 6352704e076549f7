"""`summarise`: from reviews to the tables of the report."""

from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from frequentiment.errors import InputError
from frequentiment.files import ReadOptions
from frequentiment.files.dates import read_months
from frequentiment.labels import confusion, polarity
from frequentiment.learned import LearnedLexicon
from frequentiment.summary import contrasts
from frequentiment.summary.evidence import Evidence, shorten
from frequentiment.summary.judging import judge
from frequentiment.summary.reading import Reading, read_file, read_table
from frequentiment.summary.result import Summary
from frequentiment.summary.shares import OPINIONS, ShareTally
from frequentiment.summary.subjects import (
    FEWEST,
    count_subjects,
    find_mentions,
    merge_repeats,
    rank,
)
from frequentiment.summary.words import find_language

_MOST_SUBJECTS, _MOST_GROUPS = 25, 200
_SURE = 0.8  # a text must be this likely to be of the opposite class, to disagree with its stars
_SHARES = ["reviews", "opinion", "share", "low", "high"]


def _shares(by: pd.Series, stars: np.ndarray, chances: np.ndarray, balanced: bool) -> pd.DataFrame:
    """Return the three shares for each value of `by`."""
    found = []
    for name, rows in by.groupby(by).indices.items():
        tally, rated = ShareTally(balanced), stars[rows] > 0
        tally.add_rated(polarity(stars[rows[rated]]))
        tally.add(chances[rows[~rated & ~np.isnan(chances[rows, 0])]])
        found += [(name, len(rows), *it) for it in tally.shares().itertuples()]
    return pd.DataFrame(found, columns=[by.name, *_SHARES])


def _disagreements(reviews: pd.DataFrame, chances: np.ndarray) -> pd.DataFrame:
    side = polarity(reviews.stars) * (reviews.stars.to_numpy() > 0)
    confidence = chances[np.arange(len(side)), 1 - side] * (side != 0)
    table = reviews[["row", "stars"]].assign(
        reads_as=np.array(OPINIONS)[1 - side], confidence=confidence, text=reviews.text
    )
    table = table[confidence >= _SURE].sort_values("confidence", ascending=False, kind="stable")
    return table.assign(text=[shorten(text, 600) for text in table.text])


def _agreement(stars: np.ndarray, chances: np.ndarray) -> pd.DataFrame:
    counts = confusion(polarity(stars), chances.argmax(axis=1) - 1)
    table = pd.DataFrame(
        counts, pd.Index(OPINIONS, name="rated"), [f"read_{it}" for it in OPINIONS]
    )
    return table[counts.any(axis=1)].reset_index()


def _groups(reading: Reading) -> tuple[pd.Series, str]:
    """Return each review's product, and why there are none. Past the largest, they count as one."""
    none = pd.Series(None, reading.reviews.index, "str", "group")
    if "group" not in reading.columns:
        return none, "No column of products was found. `report --group-column` names one."
    groups = reading.reviews.group.str[:200].replace("", None)
    if len(largest := groups.value_counts().index[:_MOST_GROUPS]) < 2:
        return none, f"The column {reading.columns['group']!r} does not name two products."
    return groups.where(groups.isin(largest) | groups.isna(), "(all others)"), ""


def _months(reading: Reading, day_first: bool | None) -> tuple[pd.Series, str]:
    """Return each review's month, and why there are none."""
    none = pd.Series(None, reading.reviews.index, "str", "month")
    if (column := reading.columns.get("date")) is None:
        return none, "No column of dates was found. `report --date-column` names one."
    try:
        months = read_months(reading.reviews.date, day_first).rename("month")
    except InputError as error:
        return none, f"There are no months, because in {column!r} {error}"
    return months, "" if months.notna().any() else f"No date in {column!r} could be read."


def _leading(
    table: str, sign: int, counts: pd.DataFrame, mentions: pd.DataFrame, evidence: Evidence
) -> pd.DataFrame:
    """Return the subjects with most evidence of blame (-1) or praise (1), and quote each."""
    said = []
    ranked = counts.join(rank(mentions, sign).head(2 * _MOST_SUBJECTS), how="right").reset_index()
    mentions = mentions[mentions.subject.isin(ranked.subject)]
    also = merge_repeats(ranked.subject, mentions[mentions.sign == sign]).head(_MOST_SUBJECTS)
    ranked = ranked.assign(also=also).loc[also.index]
    for subject in ranked.subject:
        named = mentions[mentions.subject == subject]
        words = evidence.words(named[named.sign == sign], named[named.sign == -sign])
        evidence.quote(table, named[named.sign == sign], words, 3)
        said.append(", ".join(words))
    return ranked.assign(words=pd.array(said, "str")).reset_index(drop=True)


def _standing_out(test: contrasts.Test, places: pd.Series, mentions: pd.DataFrame) -> pd.DataFrame:
    """Return each place's five surest complaints, of which none repeats another.

    A subject that stands out there even more for its praise is only talked about more.
    """
    blame = mentions[mentions.sign < 0]
    found, praised = test(blame, places), test(mentions[mentions.sign > 0], places)
    praise = found[[places.name, "subject"]].merge(praised, how="left").blame.fillna(0)
    found = found[found.blame > praise.to_numpy()]
    blame, also = blame[blame.subject.isin(found.subject)], pd.Series(None, found.index, "str")
    for _, subjects in found.subject.groupby(found[places.name]):
        also.update(merge_repeats(subjects.head(15), blame).head(5))
    return found.assign(also=also)[also.notna()].reset_index(drop=True)


def _empty_because(rated: bool, read: bool) -> dict[str, str]:
    """Say why each table would be empty."""
    few = f"No subject is clearly {{}} in {FEWEST} reviews or more."
    unread = (
        "The lexicon cannot read these texts. For a language other than English, the file needs "
        "enough ratings to fit one, or else --lexicon."
    )
    of_texts = {
        "shares": unread,
        "complaints": few.format("blamed"),
        "praise": few.format("praised"),
        "particular": "No complaint is clearly commoner for one product than for the others.",
        "rising": "No complaint is clearly commoner in one month than in those before it.",
        "disagreements": "No review's text is clearly the opposite of its rating.",
        "agreement": "The lexicon was trained on these very reviews, so none can test it.",
    }
    reasons = of_texts if read else dict.fromkeys(of_texts, unread)
    if not rated:
        reasons["disagreements"] = "There are no ratings for the texts to disagree with."
        reasons["agreement"] = (
            "There are no ratings, so the lexicon could not be checked on these reviews."
        )
    return reasons | {"groups": unread, "months": unread}


def summarise(
    reviews: pd.DataFrame | str | PathLike[str],
    *,
    lexicon: LearnedLexicon | str | PathLike[str] | None = None,
    group_column: str | None = None,
    date_column: str | None = None,
    day_first: bool | None = None,
    domain: str | None = None,
    **options: Any,
) -> Summary:
    """Find what some reviewers praise and complain about.

    Parameters
    ----------
    reviews : DataFrame or path
        Texts, with or without ratings. Columns are found by their usual names, such as `text`,
        `stars`, `product` and `date`.
    lexicon : LearnedLexicon or path, optional
        Judges the texts. By default, lexicons are fitted to the ratings if there are enough, and
        otherwise the ready-made one is used.
    group_column, date_column : str, optional
        The columns that hold each review's product and date.
    day_first : bool, optional
        Whether 03/04/2024 is in April. By default, the other dates must tell.
    domain : str, optional
        With `domain_column`, the only domain to read.
    **options
        For a file, the keywords of `read_reviews`.

    Examples
    --------
    >>> texts = [f"Lovely fabric, but the zip broke after {n} days." for n in range(2, 7)]
    >>> summary = summarise(pd.DataFrame({"text": texts}))
    >>> summary.complaints.subject.tolist(), summary.praise.subject.tolist()
    (['zip'], ['fabric'])
    """
    if not isinstance(reviews, pd.DataFrame):
        reading = read_file(reviews, ReadOptions(**options), group_column, date_column, domain)
    elif options or domain:
        raise InputError(
            f"{next(iter(options), 'domain')} is for a file. Rename or select from a table."
        )
    else:
        reading = read_table(reviews, group_column, date_column)
    if lexicon is not None and not isinstance(lexicon, LearnedLexicon):
        lexicon = LearnedLexicon.load(lexicon)
    return _summarise(reading, lexicon, day_first)


def _summarise(reading: Reading, lexicon: LearnedLexicon | None, day_first: bool | None) -> Summary:
    reviews, stars = reading.reviews, reading.reviews.stars.to_numpy()
    (groups, no_groups), (months, no_months) = _groups(reading), _months(reading, day_first)
    language = find_language(reviews.text.iloc[:: len(reviews) // 500 + 1])
    judged = judge(reviews, language, lexicon)
    chances, balanced = judged.chances, lexicon is None or lexicon.balanced
    rated, read = stars > 0, ~np.isnan(chances[:, 0])
    tested = rated & read & judged.unseen
    disagreements = _disagreements(reviews, chances)
    del reviews["text"]  # the clauses hold it too
    pa.default_memory_pool().release_unused()

    tone = np.where(rated, (stars - 3) / 2, np.nan_to_num(chances[:, 2] - chances[:, 0]))
    names = groups.drop_duplicates().str.lower().str.findall(r"\w+").explode().tolist()
    mentions = find_mentions(judged.cut, tone, language, names)
    counts = count_subjects(mentions, stars * (not reading.labelled))
    evidence, blame = Evidence(reviews, judged.cut.clauses, language), mentions[mentions.sign < 0]
    everything = pd.Series(0, reviews.index, name="all")
    tables = {
        "shares": _shares(everything, stars, chances, balanced)[_SHARES],
        "complaints": _leading("complaints", -1, counts, mentions, evidence),
        "praise": _leading("praise", 1, counts, mentions, evidence),
        "groups": _shares(groups, stars, chances, balanced),
        "particular": _standing_out(contrasts.particular, groups, mentions),
        "months": _shares(months, stars, chances, balanced),
        "rising": _standing_out(contrasts.rising, months, mentions),
        "disagreements": disagreements,
        "agreement": _agreement(stars[tested], chances[tested]),
    }
    for rise in tables["rising"].drop_duplicates("subject").head(_MOST_SUBJECTS).itertuples():
        named = blame[blame.subject == rise.subject]
        then = months.iloc[named.review].between(rise.month[:7], rise.month[-7:])
        evidence.quote("rising", named[then.to_numpy()], [], 1)

    listed = pd.concat(table.subject for table in tables.values() if "subject" in table)
    mentions = mentions[mentions.subject.isin(listed)]
    mentions = mentions[["subject", "score"]].assign(
        row=reviews.row.to_numpy()[mentions.review],
        subject=mentions.subject.cat.remove_unused_categories(),
        verdict=pd.Categorical.from_codes(mentions.sign + 1, ["blame", "unclear", "praise"]),
    )
    left_out = [("everything", *each) for each in reading.left_out.items()] + [
        ("subjects and agreement", "nothing that the lexicon can read", (~read).sum()),
        ("agreement", "no usable rating", (~rated).sum() * rated.any()),
        ("agreement", "the lexicon was trained on the same text", (rated & read & ~tested).sum()),
        ("products", "no product", groups.isna().sum() * (not no_groups)),
        ("months", "no date that can be read", months.isna().sum() * (not no_months)),
    ]
    because = _empty_because(bool(rated.any()), bool(read.any()))
    because |= {name: why for name, why in [("groups", no_groups), ("months", no_months)] if why}
    return Summary(
        **tables,
        quotations=evidence.quotations(),
        mentions=mentions[["row", "subject", "score", "verdict"]].reset_index(drop=True),
        left_out=pd.DataFrame([it for it in left_out if it[2]], columns=["of", "reason", "rows"]),
        missing={name: because[name] for name, table in tables.items() if table.empty},
        reviews=len(reviews),
        rated=int(rated.sum()),
        columns=reading.columns,
        labelled=reading.labelled,
        language=language,
        method=judged.method,
        notice=judged.notice,
    )
