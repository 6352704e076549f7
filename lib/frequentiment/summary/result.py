"""What `summarise` returns."""

from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path

import pandas as pd

from frequentiment.files.atomic import atomic
from frequentiment.files.export import frames_to_xlsx


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    """The tables behind a report. One that the reviews cannot fill has no rows.

    Attributes
    ----------
    shares, groups, months : pandas.DataFrame
        Each opinion's `share`, with its 95% interval: overall, by product and by month.
    complaints, praise : pandas.DataFrame
        The leading subjects: how many `reviews` name each, how many `blame` and `praise` it, the
        mean stars of those, the `words` said of it, and the subjects that it `also` stands for.
    particular, rising : pandas.DataFrame
        Complaints that are commoner in one `group` or `month` than their `usual_share`.
    quotations : pandas.DataFrame
        For each `table` and `subject`: the `row`, the `clause`, and the text `before` and `after`.
    mentions : pandas.DataFrame
        Every `row` that names a listed `subject`, with its `score` and `verdict` on it.
    disagreements : pandas.DataFrame
        Reviews whose text is the opposite of their stars, the most confident first.
    agreement : pandas.DataFrame
        Held-out reviews, counted by their rating and by the verdict on their text.
    left_out : pandas.DataFrame
        The number of rows that some part leaves out, by reason.
    missing : dict
        Why each empty table is empty.
    """

    shares: pd.DataFrame
    complaints: pd.DataFrame
    praise: pd.DataFrame
    quotations: pd.DataFrame
    groups: pd.DataFrame
    particular: pd.DataFrame
    months: pd.DataFrame
    rising: pd.DataFrame
    disagreements: pd.DataFrame
    agreement: pd.DataFrame
    left_out: pd.DataFrame
    mentions: pd.DataFrame
    missing: dict[str, str]
    reviews: int
    rated: int
    columns: dict[str, str]  #: the source's name for the text, stars, group and date
    labelled: bool
    language: str
    method: str  #: which lexicon judged the texts, in a sentence
    notice: str  #: its terms of use

    def tables(self) -> dict[str, pd.DataFrame]:
        """Return every table, by name."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in values.items() if isinstance(value, pd.DataFrame)}

    def save(self, path: str | PathLike[str]) -> None:
        """Write the tables as one Excel workbook. Of `mentions`, it holds the complaints."""
        blame = self.mentions.verdict == "blame"
        listed = self.mentions[blame].astype({"subject": "str", "verdict": "str"})
        with atomic(Path(path).expanduser()) as scratch:
            scratch.write_bytes(frames_to_xlsx(self.tables() | {"mentions": listed}))

    def __repr__(self) -> str:
        columns = ", ".join(f"{role} from {name!r}" for role, name in self.columns.items())
        shares = ", ".join(f"{it.share:.0%} {it.opinion}" for it in self.shares.itertuples())
        lines = [f"Reviews: {self.reviews:,}, with {columns}."]
        lines += [f"{'Shares' if self.rated else 'Estimated shares'}: {shares}."] * bool(shares)
        for name in ("complaints", "praise"):
            if subjects := getattr(self, name).subject.head(5).tolist():
                lines.append(f"{name.capitalize()}: {', '.join(subjects)}.")
        reasons = (self.missing.get(name) for name in ("shares", "complaints", "groups", "months"))
        return "\n".join([*lines, *dict.fromkeys(filter(None, reasons))])
