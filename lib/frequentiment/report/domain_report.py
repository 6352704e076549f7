"""The parts of the report on one domain, which `notebooks/report.py` shows in turn.

With `quotes` false, they show no review's words and no product's name.
"""

from html import escape
from math import isnan
from pathlib import Path
from typing import Any

import pandas as pd

from frequentiment.report.page import Block, note, say, table
from frequentiment.summary.contrasts import EARLY
from frequentiment.summary.result import Summary
from frequentiment.summary.shares import OPINIONS, wilson

_TOP, _MOST_GROUPS, _MOST_MONTHS = 10, 25, 36
_FEW = 100  # reviews


def _part(*blocks: Block) -> Block:
    return Block(f'<div class="report">{"".join(block.html for block in blocks)}</div>')


def _count(number: int, noun: str = "review") -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _percent(share: float) -> str:
    if 0 < share < 0.0005:
        return "under 0.1%"
    return f"{share:.1%}" if 0 < share < 0.095 else f"{share:.0%}"


def _interval(low: Any, high: Any) -> str:
    return f"{100 * low:.0f}–{high:.0%}"


def _bar(shares: dict[str, float]) -> str:
    spans = (f'<span class="{k}" style="width:{v:.2%}"></span>' for k, v in shares.items() if v)
    return f'<div class="bar" aria-hidden="true">{"".join(spans)}</div>'


def _source(summary: Summary, row: int, stars: float) -> str:
    if pd.isna(stars):
        return f"<small>(row {row})</small>"
    rating = (
        f"labelled {OPINIONS[int(stars) // 2]}" if summary.labelled else _count(int(stars), "star")
    )
    return f"<small>(row {row}, {rating})</small>"


def _subject(row: Any) -> str:
    also = f" <small>with {escape(row.also)}</small>" * bool(row.also)
    return f"<strong>{escape(row.subject)}</strong>{also}"


def _quotations(summary: Summary, name: str, subject: str, quotes: bool) -> str:
    found = summary.quotations.query("table == @name and subject == @subject")
    if not quotes:
        return f"<p><small>See row {', '.join(map(str, found.row))}.</small></p>" * bool(len(found))
    return "".join(
        f'<blockquote><span dir="auto">{escape(it.before)} <mark>{escape(it.clause)}</mark> '
        f"{escape(it.after)}</span> {_source(summary, it.row, it.stars)}</blockquote>"
        for it in found.itertuples()
    )


def headline(summary: Summary) -> Block:
    """Return the number of reviews, their shares of opinion, and the first subjects."""
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    months, ratings = summary.months.month, "labels" if summary.labelled else "ratings"
    span = f", from {months.min()} to {months.max()}" if months.nunique() > 1 else ""
    basis = f"The shares come from their {ratings}"
    if not summary.rated:
        basis = "They have no ratings, so the shares are estimated from their texts"
    elif unrated := summary.reviews - summary.rated:
        basis += f", and are estimated from the text for the {unrated:,} with none"
    elif not summary.labelled:
        basis += ": 1 or 2 stars are negative, 3 mixed, and 4 or 5 positive"
    shares = "".join(
        f'<div class="{it.opinion}"><b>{it.share:.0%}</b>{it.opinion}<br>'
        f"<small>{_interval(it.low, it.high)}</small></div>"
        for it in summary.shares.itertuples()
    )
    bar = _bar(dict(zip(summary.shares.opinion, summary.shares.share, strict=True)))
    firsts = [
        f"<strong>{heading}:</strong> {escape(', '.join(subjects.subject.head(5)))}."
        for heading, subjects in [
            ("Main complaints", summary.complaints),
            ("Main praise", summary.praise),
        ]
        if len(subjects)
    ]
    caveats = [
        f"With only {_count(summary.reviews)}, few subjects recur, and the intervals are wide."
    ] * (summary.reviews < _FEW)
    caveats += [
        f"These are a random sample: {rows:,} more reviews were left out."
        for rows in summary.left_out.rows[summary.left_out.reason == "not in the sample"]
    ]
    return _part(
        Block(f"<style>{style}</style>"),
        say(
            f"{_count(summary.reviews)}{span}. "
            + summary.missing.get("shares", f"{basis}. Under each is its 95% interval.")
        ),
        Block(f'<div class="headline">{shares}</div>{bar}' * bool(shares)),
        Block("".join(f"<p>{line}</p>" for line in firsts)),
        note("Take care", *caveats),
    )


def subjects(summary: Summary, name: str, quotes: bool) -> Block:
    """Return the leading "complaints" or "praise", each with its counts, words and quotations."""
    if name in summary.missing:
        return _part(say(summary.missing[name]))
    top, blaming = getattr(summary, name).head(_TOP), name == "complaints"
    largest, cards = int((top.blame + top.praise).max()), []
    for place, it in enumerate(top.itertuples(), 1):
        sides = [
            ("negative", "blamed", it.blame, it.blame_stars),
            ("positive", "praised", it.praise, it.praise_stars),
        ][:: 1 if blaming else -1]
        counts = "; ".join(
            f"{verb} in {_count(count)}" + f" (mean {stars:.1f} stars)" * (not isnan(stars))
            for _, verb, count, stars in sides
        )
        bar = _bar({tone: count / largest for tone, _, count, _ in sides})
        cards.append(
            f'<article class="{sides[0][0]}"><header><span>{place}. {_subject(it)}</span>'
            f"{bar}</header><p>{counts.capitalize()}; named in {it.reviews:,}.</p>"
            + f"<p>Words used: <em>{escape(it.words)}</em></p>" * bool(it.words)
            + f"{_quotations(summary, name, it.subject, quotes)}</article>"
        )
    order = (
        f"A subject ranks higher the more reviews {'blame' if blaming else 'praise'} it, and the "
        "larger their share of those that name it."
    )
    hidden = "Build the book with `--quotes` to see quotations and the products' names."
    return _part(say(order + f" {hidden}" * (blaming and not quotes)), Block("".join(cards)))


def _share_table(shares: pd.DataFrame, heading: str, names: dict[str, str]) -> Block:
    rows, places = [], shares.groupby(shares.columns[0])
    for place, name in names.items():
        own = places.get_group(place)
        cells = "".join(
            f"<td>{it.share:.0%} <small>{_interval(it.low, it.high)}</small></td>"
            for it in own.itertuples()
        )
        bar = _bar(dict(zip(own.opinion, own.share, strict=True)))
        rows.append(
            f'<tr><th scope="row">{escape(name)}</th><td>{own.reviews.iloc[0]:,}</td>{cells}'
            f"<td>{bar}</td></tr>"
        )
    head = "".join(
        f'<th scope="col">{it.capitalize()}</th>' for it in (heading, "reviews", *OPINIONS)
    )
    return Block(
        f'<table class="shares"><thead><tr>{head}<td></td></tr></thead>'
        f"<tbody>{''.join(rows)}</tbody></table>"
    )


def by_group(summary: Summary, quotes: bool) -> Block:
    """Return each product's shares, and the complaints that are particular to it."""
    if "groups" in summary.missing:
        return _part(say(summary.missing["groups"]))
    sizes = (
        summary.groups.groupby("group").reviews.first().sort_values(ascending=False, kind="stable")
    )
    shown = sizes.index[:_MOST_GROUPS]
    names = {it: it if quotes else f"Product {place}" for place, it in enumerate(shown, 1)}
    lines = []
    for group, name in names.items():
        found = summary.particular[summary.particular.group == group].head(3)
        listed = (
            f"<em>{escape(it.subject)}</em> ({_count(it.blame)}: {_percent(it.share)}, against "
            f"{_percent(it.usual_share)})"
            for it in found.itertuples()
        )
        lines += [f"<li><strong>{escape(name)}:</strong> {'; '.join(listed)}.</li>"] * bool(
            len(found)
        )
    extent = f" These are the largest {len(shown)}." * (len(sizes) > len(shown))
    lead = "Complaints at least twice as common in one product's reviews as in all the others:"
    return _part(
        say(f"Shares by the column {summary.columns['group']!r}, with 95% intervals.{extent}"),
        _share_table(summary.groups, "product", names),
        say(summary.missing.get("particular", lead * bool(lines))),
        Block(f"<ul>{''.join(lines)}</ul>"),
    )


def by_month(summary: Summary, quotes: bool) -> Block:
    """Return the complaints that rose, the latest first, and each month's shares."""
    if "months" in summary.missing:
        return _part(say(summary.missing["months"]))
    months = summary.months.month.unique()
    rises = summary.rising.drop_duplicates("subject").head(_TOP)
    cards = (
        f'<article class="negative"><p>{_subject(it)} '
        f"{'stood out' if it.month in months[:EARLY] else 'rose'} in {it.month}: "
        f"blamed in {_count(it.blame)}, or {_percent(it.share)} of all then, against "
        f"{_percent(it.usual_share)} {'around it' if it.month in months[:EARLY] else 'before'}.</p>"
        f"{_quotations(summary, 'rising', it.subject, quotes)}</article>"
        for it in rises.sort_values("month", ascending=False, kind="stable").itertuples()
    )
    lead = (
        "These complaints at least doubled, by more than chance would explain. The latest is first."
    )
    extent = f" These are the last {_MOST_MONTHS} months." * (len(months) > _MOST_MONTHS)
    return _part(
        say(summary.missing.get("rising", lead)),
        Block("".join(cards)),
        say(f"Shares by the column {summary.columns['date']!r}, with 95% intervals.{extent}"),
        _share_table(summary.months, "month", {it: it for it in months[-_MOST_MONTHS:]}),
    )


def disagreements(summary: Summary, quotes: bool) -> Block:
    """Return the reviews whose text most surely says the opposite of their stars."""
    if "disagreements" in summary.missing:
        return _part(say(summary.missing["disagreements"]))
    cards = (
        f'<blockquote class="{it.reads_as}">'
        + f'<span dir="auto">{escape(it.text)}</span> ' * quotes
        + f"{_source(summary, it.row, it.stars)} <small>reads as {it.reads_as}</small></blockquote>"
        for it in summary.disagreements.head(_TOP).itertuples()
    )
    return _part(
        say(
            f"The text says the opposite of the rating in {_count(len(summary.disagreements))}. "
            "The reviewer may have slipped, or the lexicon. The surest cases come first."
        ),
        Block("".join(cards)),
    )


def trust(summary: Summary) -> Block:
    """Return how the texts were read, how well that agrees with ratings, and what was left out."""
    blocks = [say(summary.method, summary.missing.get("agreement", ""))]
    if len(summary.agreement):
        counts = summary.agreement.set_index("rated").set_axis(OPINIONS, axis=1)
        total, agreed = counts.sum().sum(), sum(counts.loc[it, it] for it in counts.index)
        opposite = sum(
            counts.loc[a, b] for a, b in (OPINIONS[::2], OPINIONS[::-2]) if a in counts.index
        )
        blocks += [
            say(
                f"On {_count(total)} that the lexicon had not seen, its verdict matches the rating "
                f"in {agreed / total:.0%} ({_interval(*wilson(agreed / total, total))}), and is "
                f"the opposite in {_percent(opposite / total)}. A single clause is harder to judge "
                "than a whole review, so read a subject's quotations before you act on it."
            ),
            table(
                counts.rename_axis("Rated").add_prefix("Read as "),
                "Held-out reviews, by their rating and by the verdict on their text.",
                "agreement",
            ),
        ]
    if summary.language != "en":
        blocks.append(
            say(
                "The reviews are not in English, so subjects were found without grammar: they are "
                "single words that some praise and others blame, and may not all be things."
            )
        )
    reasons = "".join(
        f"<li>{_count(it.rows, 'row')} left out of {it.of}: {escape(it.reason)}.</li>"
        for it in summary.left_out.itertuples()
    )
    columns = ", ".join(repr(name) for role, name in summary.columns.items() if role != "domain")
    return _part(
        *blocks,
        Block(f"<ul>{reasons}</ul>") if reasons else say("No row was left out."),
        say(f"Columns used: {columns}. Row 1 is the first below the header."),
        note("The lexicon's terms of use", *filter(None, [summary.notice])),
    )
