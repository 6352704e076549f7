import pandas as pd
import pytest

from frequentiment.errors import InputError
from frequentiment.files.dates import read_months

DAYS = pd.Series(pd.date_range("2023-11-02 10:05:07", periods=40, freq="3D"))


def months(cells, day_first=None):
    return read_months(pd.Series(cells, dtype="str"), day_first).fillna("none").tolist()


@pytest.mark.parametrize(
    "layout",
    [
        *("%Y-%m-%d", "%Y-%m-%dT%H:%M:%S.%f+02:00", "%Y/%m/%d %H:%M", "%Y%m%d", "%Y-%m", "%m/%Y"),
        *("%d/%m/%Y", "%m/%d/%Y %I:%M %p", "%d.%m.%y", "%m-%d-%y", "%y-%m-%d", "%m %d, %Y"),
        *("%d-%b-%y", "%b-%y", "%B %Y", "%a, %d %b %Y %H:%M:%S -0500", "%a %b %d %H:%M:%S %Y"),
        *("Reviewed in Canada on %B %d, %Y", "%Y年%m月%d日", "%H:%M %d/%m/%Y", "%Y%m%d%H%M%S"),
    ],
)
def test_every_layout_gives_the_same_months(layout):
    assert months([day.strftime(layout) for day in DAYS]) == DAYS.dt.strftime("%Y-%m").tolist()


def test_counts_of_time_and_other_languages():
    cells = ["1709978400", "1709978400000", "1.7099784e+18", "45360", "45360.5", "9. März 2024"]
    cells += ["9 de marzo de 2024", "9 marca 2024", "9 марта 2024 г."]
    assert set(months(cells)) == {"2024-03"}
    assert months(["mar. 9 avril 2024"]) == ["2024-04"]


def test_what_is_no_date_is_not_guessed():
    cells = ["", None, "3 months ago", "0", "2024", "2024-13-01", "Mar 21", "1e999", "9" * 5000]
    assert set(months(cells)) == {"none"}


def test_day_and_month_that_cannot_be_told_apart():
    cells = ["03/04/2024", "05/06/2024"]
    with pytest.raises(InputError, match=r"cannot be told apart .* '03/04/2024'.*--day-first"):
        months(cells)
    assert months(cells, day_first=True) == ["2024-04", "2024-06"]
    assert months(cells, day_first=False) == ["2024-03", "2024-05"]
    assert months([*cells, "13/06/2024"]) == ["2024-04", "2024-06", "2024-06"]
    with pytest.raises(InputError, match="some dates put the day first"):
        months(["13/06/2024", "06/13/2024"])
