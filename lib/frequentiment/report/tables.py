"""The article's tables, made from a run's tidy ones, with its own values beside ours."""

from collections.abc import Iterable

import pandas as pd

from frequentiment.article.wordlists import TABLE_2, WORD_LISTS
from frequentiment.files.sources import how_to_get
from frequentiment.labels import CLASSES, STARS, polarity
from frequentiment.resources import DATA
from frequentiment.study.draws import NOISY_DRAW
from frequentiment.study.methods import METHODS, NGRAMS
from frequentiment.study.results import Results

_TITLES = {
    "movies_tv": "Movies & TV",
    "sports_outdoors": "Sports & Outdoors",
    "toys_games": "Toys & Games",
    "video_games": "Video Games",
}


def title(domain: str) -> str:
    """Return a domain's name as it is shown."""
    return _TITLES.get(
        domain, domain.capitalize() if domain.isalpha() and domain.islower() else domain
    )


def label(key: str) -> str:
    """Return the name shown for a method, given as "family/name"."""
    return METHODS[key].label


def article(name: str) -> pd.DataFrame:
    """Return the article's "scores", "frequentiment", "domains" or "wordlists", in tidy form."""
    return pd.read_csv(DATA / "article" / f"{name}.csv")


def keyed(table: pd.DataFrame) -> pd.DataFrame:
    """Add the column `key`, "family/method", since method names recur across families."""
    return table.assign(key=table.family + "/" + table.method)


def by_domain(table: pd.DataFrame, value: str = "f_measure") -> pd.DataFrame:
    """Average a column over folds: domains in rows, and methods by key in columns."""
    return keyed(table).pivot_table(value, "domain", "key")


def table_3_methods(scores: pd.DataFrame, family: str = "") -> list[str]:
    """Return the keys of those of Table 3's methods that are present, in its order."""
    present = set(keyed(scores).key)
    keys = keyed(article("scores")).key.unique()
    return [key for key in keys if key in present and key.startswith(family)]


def figure_7_methods(scores: pd.DataFrame) -> list[str]:
    """Return the keys of the lexicons that the article calls underperforming, and its own."""
    keys = keyed(scores).query("family == 'lexicon'")
    return keys.key[~keys.method.isin(TABLE_2)].unique().tolist()


def _numbers(table: pd.DataFrame, form: str) -> pd.DataFrame:
    return table.map(lambda value: "" if pd.isna(value) else form.format(value))


def table_1() -> pd.DataFrame:
    stars = pd.Index(["★" * star for star in STARS], name="Stars")
    return pd.DataFrame({"Class": CLASSES[polarity(pd.array(STARS)) + 1]}, stars)


def domain_sizes(results: Results) -> pd.DataFrame:
    """Return each domain's counts and draw sizes, and say which are noisy or left out."""
    rows = results["domains"].set_index("domain")
    noisy = (rows.train + rows.test < NOISY_DRAW).map({True: "noisy", False: ""})
    names = {"reviews": "Reviews", "duplicates": "Copies"}
    names |= {f"stars_{star}": f"{star}★" for star in STARS} | {"train": "Train", "test": "Test"}
    table = rows[list(names)].rename(columns=names).map("{:,}".format)
    table["Note"] = noisy.where(rows.left_out == "", "left out")
    return table.loc[:, (table != "").any()].rename(index=title).rename_axis("Domain")


def table_2(results: Results, names: Iterable[str] = TABLE_2) -> pd.DataFrame:
    """Return the sizes of fixed lexicons, as published and as the article gives them."""
    ours, theirs = (
        table.set_index("method") for table in (results["wordlists"], article("wordlists"))
    )

    def signs(table: pd.DataFrame, name: str, otherwise: str) -> str:
        if name not in table.index:
            return otherwise
        return f"{table.positive[name]:,} / {table.negative[name]:,}"

    rows = {
        WORD_LISTS[name].label: {
            "Positive / negative rows": signs(ours, name, "missing"),
            "In the article": signs(theirs, name, ""),
            "Terms after cleaning": f"{ours.terms[name]:,}" if name in ours.index else "",
        }
        for name in names
    }
    table = pd.DataFrame(rows).T.rename_axis("Lexicon")
    return table.loc[:, (table != "").any()]


def missing_lexicons(results: Results) -> list[str]:
    """Return a sentence for each source of lexicons that the run lacked, with how to get it."""
    labels: dict[str, list[str]] = {}
    for name in results.manifest["missing_lexicons"]:
        labels.setdefault(str(WORD_LISTS[name].folder), []).append(WORD_LISTS[name].label)
    return [f"{', '.join(each)}: {how_to_get(source)}" for source, each in labels.items()]


def ensemble_inputs(results: Results) -> list[str]:
    """Return the names of the lexicons whose verdicts the ensembles fused."""
    names = [name for name in TABLE_2 if name in results.manifest["lexicons"]]
    return [label(f"lexicon/{name}") for name in [*names, *NGRAMS]]


def f_measures(scores: pd.DataFrame, keys: list[str], compared: bool = True) -> pd.DataFrame:
    """Return mean F by method and domain, as in Table 3. A method that did not run is "missing"."""
    ours = by_domain(scores).reindex(columns=keys).T
    theirs = by_domain(article("scores")).T.reindex_like(ours)
    ours.columns = theirs.columns = [title(domain) for domain in ours.columns]
    for table in (ours, theirs):
        table.insert(0, "Mean", table.mean(axis=1, skipna=False), allow_duplicates=True)
    cells = _numbers(ours, "{:.3f}")
    if compared:
        cells += _numbers(theirs, "\n{:.3f}") + _numbers(ours - theirs, "\n{:+z.3f}")
    return cells.where(ours.notna(), "missing").rename(index=label).rename_axis("Method")


def table_3(results: Results) -> pd.DataFrame:
    return f_measures(results["scores"], table_3_methods(article("scores")))


def all_measures(scores: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Return the four measures of some methods, averaged over domains and folds."""
    names = {"accuracy": "Accuracy", "precision": "Precision", "recall": "Recall", "f_measure": "F"}
    means = keyed(scores).groupby("key")[list(names)].mean().loc[keys]
    return means.sort_values("f_measure").rename(index=label, columns=names).rename_axis("Method")


def _by_ngram(rows: pd.DataFrame, value: str, published: str, digits: int) -> pd.DataFrame:
    groups = rows[rows.method.isin(NGRAMS)].groupby(["domain", "method"])[value]
    ours, spread = groups.mean().unstack(), groups.std().unstack()
    theirs = article("frequentiment").pivot_table(published, "domain", "method").reindex_like(ours)
    ours, spread, theirs = (
        pd.concat([table, table.mean(skipna=False).to_frame("Mean").T])
        for table in (ours, spread, theirs)
    )
    spread.iloc[-1] = None
    form = f"{{:.{digits}f}}"
    parts = {
        "": _numbers(ours, form) + _numbers(spread, f" ± {form}"),
        "article": _numbers(theirs, form),
        "difference": _numbers(ours - theirs, f"{{:+z.{digits}f}}"),
    }
    columns = [
        cells[name].rename(heading or name.capitalize())
        for name in NGRAMS
        for heading, cells in parts.items()
        if (cells[name] != "").any()
    ]
    return pd.concat(columns, axis=1).rename(index=title).rename_axis("Domain")


def table_4(results: Results) -> pd.DataFrame:
    return _by_ngram(results["scores"], "f_measure", "f_measure", 3)


def table_5(results: Results) -> pd.DataFrame:
    return _by_ngram(results["costs"], "features", "size", 1)


def table_6(results: Results) -> pd.DataFrame:
    return _by_ngram(results["thresholds"], "threshold", "threshold", 2)


def fold_seconds(results: Results) -> pd.DataFrame:
    """Return processor seconds per fold from raw text, by domain and method.

    The article's methods are charged for tokenising the reviews that they read: fixed lexicons
    read only the test reviews.
    """
    seconds = by_domain(results["costs"], "seconds")
    domains = results["domains"].set_index("domain").loc[seconds.index]
    for key in seconds.columns[~seconds.columns.str.startswith("beyond/")]:
        share = (
            domains.test / (domains.train + domains.test) if METHODS[key].name in WORD_LISTS else 1
        )
        seconds[key] += domains.tokenising_seconds * share
    return seconds


def comparisons(rows: pd.DataFrame, domains: int) -> pd.DataFrame:
    """Lay out the result of `statistics.compare` for reading."""

    def p(value: float) -> str:
        return "< 0.001" if value < 0.001 else f"{value:.3f}"

    return (
        pd.DataFrame(
            {
                "Difference in F": rows.difference.map("{:+z.3f}".format),
                "95% interval": [
                    f"{a:+z.3f} to {b:+z.3f}" for a, b in zip(rows.low, rows.high, strict=True)
                ],
                "Domains won": [f"{wins} of {domains}" for wins in rows.wins],
                "p, differs (Holm)": rows.p_holm.map(p),
                "p, equivalent": rows.p_equivalent.map(p),
            }
        )
        .rename(index=label)
        .rename_axis("Method")
    )
