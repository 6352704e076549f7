"""A run's tidy tables, laid out for reading, with the article's values beside ours."""

from collections.abc import Iterable

import pandas as pd

from frequentiment.article.frequentiment import NGRAMS
from frequentiment.article.wordlists import WORD_LISTS
from frequentiment.files.sources import how_to_get
from frequentiment.labels import CLASSES, STARS
from frequentiment.report.names import titles, unused
from frequentiment.resources import DATA
from frequentiment.study.draws import NOISY_DRAW
from frequentiment.study.results import Results

FAMILIES = {
    "lexicon": "Lexicons",
    "ensemble": "Ensembles",
    "supervised": "Supervised learners",
    "beyond": "Beyond the article",
    "own": "Your methods",
}
NGRAM_KEYS = [f"lexicon/{name}" for name in NGRAMS]


def family(key: str) -> str:
    return key.partition("/")[0]


def labels(results: Results, keys: Iterable[str]) -> list[str]:
    """Return methods' names, told apart if a user's has the name of another."""
    names: dict[str, str] = {}
    for key in sorted(keys := list(keys), key=lambda key: family(key) == "own"):
        names[key] = unused(results.label(key), names.values(), "{} ({})")
    return [names[key] for key in keys]


def article(name: str) -> pd.DataFrame:
    """Return the article's "scores", "frequentiment", "domains" or "wordlists", in tidy form."""
    return pd.read_csv(DATA / "article" / f"{name}.csv")


def comparable(results: Results, name: str) -> pd.DataFrame:
    """Return the rows of an article's table that are about the domains of a run."""
    rows = article(name)
    return rows[rows.domain.isin(results.article_domains)]


def keyed(table: pd.DataFrame) -> pd.DataFrame:
    """Add the column `key`, "family/method", since method names recur across families."""
    return table.assign(key=table.family.astype(str) + "/" + table.method.astype(str))


def by_domain(table: pd.DataFrame, value: str = "f_measure") -> pd.DataFrame:
    """Average a column over folds: domains in rows, and methods by key in columns."""
    return keyed(table).groupby(["domain", "key"])[value].mean().dropna().astype(float).unstack()


def methods(table: pd.DataFrame, *families: str) -> list[str]:
    """Return the keys of a table's methods of some families."""
    return [key for key in keyed(table).key.unique() if family(key) in families]


def table_3_methods(scores: pd.DataFrame, family: str = "") -> list[str]:
    """Return the keys of those of Table 3's methods that are present, in its order."""
    present = set(keyed(scores).key)
    keys = keyed(article("scores")).key.unique()
    return [key for key in keys if key in present and key.startswith(family)]


def lexicon_rows(results: Results, name: str, names: Iterable[str] = NGRAMS) -> pd.DataFrame:
    """Return a table's rows for some of the article's lexicons, and for no namesake of them."""
    rows = results[name]
    return rows[rows.method.isin(list(names)) & (rows.family == "lexicon")]


def chance(results: Results) -> pd.Series:
    """Return the F of guessing in each domain: a third, or a half if it has two labels."""
    rows = results["domains"].set_index("domain")
    return 1 / (rows[["stars_1", "stars_3", "stars_5"]] > 0).sum(axis=1)


def _numbers(table: pd.DataFrame, form: str) -> pd.DataFrame:
    return table.map(lambda value: "" if pd.isna(value) else form.format(value))


def domain_sizes(results: Results) -> pd.DataFrame:
    """Return each domain's counts and draw sizes, and say which are noisy or left out."""
    rows = results["domains"].set_index("domain")
    labelled = rows.labels.astype(bool)
    table = rows[["reviews", "duplicates"]].set_axis(["Reviews", "Copies"], axis=1)
    for star in STARS if not labelled.all() else ():
        table[f"{star}★"] = rows[f"stars_{star}"].astype(object).mask(labelled, "")
    for star, name in zip((1, 3, 5), CLASSES, strict=True):
        counts = rows[f"stars_{star}"].astype(object)
        table[name.capitalize()] = counts.where(labelled & (counts > 0), "")
    noisy = (rows.train + rows.test < NOISY_DRAW).map({True: "noisy", False: ""})
    note = noisy.where(rows.left_out == "", "left out")
    table = table.assign(Train=rows.train, Test=rows.test, Note=note)
    return table.loc[:, (table != "").any()].rename(index=titles(rows.index)).rename_axis("Domain")


def list_sizes(results: Results, keys: Iterable[str]) -> pd.DataFrame:
    """Return the sizes of those of some word lists that a run had, and the article's counts."""
    ours = keyed(results["wordlists"]).set_index("key")
    ours = ours.loc[[key for key in keys if key in ours.index]]
    theirs = keyed(article("wordlists").assign(family="lexicon")).set_index("key")
    theirs = theirs.astype(object).reindex(ours.index, fill_value="")
    columns = {
        "Positive rows": ours.positive,
        "Negative rows": ours.negative,
        "Article: positive": theirs.positive,
        "Article: negative": theirs.negative,
        "Terms after cleaning": ours.terms,
    }
    table = pd.DataFrame(columns).set_axis(pd.Index(labels(results, ours.index), name="Lexicon"))
    return table.loc[:, (table != "").any()]


def missing_lexicons(results: Results) -> list[str]:
    """Return a sentence for each source of lexicons that the run lacked, with how to get it."""
    names: dict[str, list[str]] = {}
    for name in results.manifest["missing_lexicons"]:
        names.setdefault(str(WORD_LISTS[name].folder), []).append(WORD_LISTS[name].label)
    return [f"{', '.join(each)}: {how_to_get(source)}" for source, each in names.items()]


def f_measures(
    results: Results, scores: pd.DataFrame, keys: list[str], compared: bool
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """Return mean F as in Table 3, best first: cells, the best of each column, tidy numbers."""
    means = by_domain(scores)[keys].mean().sort_values(ascending=False, kind="stable")
    keys = [key for _, rows in means.groupby(family, sort=False) for key in rows.index]
    ours = by_domain(scores)[keys].dropna(how="all").T
    theirs = by_domain(comparable(results, "scores")).T.reindex_like(ours).astype(float)
    if not compared:
        theirs[:] = float("nan")
    tidy = pd.DataFrame({"f_measure": ours.stack(), "article": theirs.stack()})
    tidy = tidy.dropna(subset="f_measure").dropna(axis=1, how="all").round(6)
    ours.columns = theirs.columns = pd.Index(titles(ours.columns).values())
    for table in (ours, theirs) if ours.shape[1] > 1 else ():
        table.insert(0, "Mean", table.mean(axis=1, skipna=False), allow_duplicates=True)
    cells = _numbers(ours, "{:.3f}") + _numbers(theirs, "\n{:.3f}")
    cells = (cells + _numbers(ours - theirs, "\n{:+z.3f}")).where(ours.notna(), "–")
    rows = [[FAMILIES[family(key)] for key in keys], labels(results, keys)]
    cells.index = pd.MultiIndex.from_arrays(rows, names=["Family", "Method"])
    if not 1 < len(set(rows[0])) < len(keys):  # a heading for each row, or for all, adds nothing
        cells = cells.droplevel(0)
    best = ours.round(3).eq(ours.round(3).max()) & (len(keys) > 1)
    return cells, best, tidy.rename_axis(["method", "domain"]).reset_index()


def all_measures(results: Results, keys: list[str]) -> pd.DataFrame:
    """Return the four measures of those methods that ran, over the domains that all have."""
    names = {"accuracy": "Accuracy", "precision": "Precision", "recall": "Recall", "f_measure": "F"}
    means = {
        shown: by_domain(results["scores"], name).filter(keys).dropna().mean()
        for name, shown in names.items()
    }
    table = pd.DataFrame(means).sort_values("F")
    return table.set_axis(pd.Index(labels(results, table.index), name="Method"))


def by_ngram(results: Results, name: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return a table's mean and spread as in Tables 4 to 6: the cells, and the tidy numbers."""
    value, published, digits = {
        "scores": ("f_measure", "f_measure", 3),
        "costs": ("features", "size", 1),
        "thresholds": ("threshold", "threshold", 2),
    }[name]
    tidy = lexicon_rows(results, name).groupby(["domain", "method"])[value].agg(["mean", "std"])
    printed = comparable(results, "frequentiment").set_index(["domain", "method"])
    tidy["article"] = printed[published]
    ours, spread, theirs = (tidy[column].astype(float).unstack() for column in tidy)
    rows = list(titles(ours.index).values())
    if len(rows) > 1:
        rows.append("Mean")
        ours, spread, theirs = (
            pd.concat([table, table.mean(skipna=False).to_frame().T], ignore_index=True)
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
        cells[ngram].rename(heading or ngram.capitalize())
        for ngram in NGRAMS
        for heading, cells in parts.items()
        if ngram in cells and (cells[ngram] != "").any()
    ]
    table = pd.concat(columns, axis=1).set_axis(pd.Index(rows, name="Domain"))
    return table, tidy.dropna(axis=1, how="all").round(6).reset_index()


def fold_seconds(results: Results) -> pd.DataFrame:
    """Return processor seconds per fold from raw text, by domain and method.

    A method that reads the shared tokens is charged for tokenising the reviews that it reads.
    Fixed lexicons read only the test reviews.
    """
    costs = results["costs"]
    domains = results["domains"].set_index("domain").loc[costs.domain].set_axis(costs.index)
    fixed = (costs.family == "lexicon") & costs.method.isin(list(WORD_LISTS))
    share = (domains.test / (domains.train + domains.test)).where(fixed, 1)
    tokenising = domains.tokenising_seconds * share * costs.tokenised
    return by_domain(costs.assign(seconds=costs.seconds + tokenising), "seconds")


def comparisons(results: Results, rows: pd.DataFrame, domains: int) -> pd.DataFrame:
    """Lay out the result of `statistics.compare`, or rows of `Results.compare`, for reading."""

    def p(value: float) -> str:
        return "< 0.001" if value < 0.001 else f"{value:.3f}"

    cells = {
        "Difference in F": rows.difference.map("{:+z.3f}".format),
        "95% interval": rows.low.map("{:+z.3f} to ".format) + rows.high.map("{:+z.3f}".format),
    }
    if "wins" in rows:
        cells["Domains won"] = rows.wins.map(f"{{}} of {domains}".format)
    tests = {"p_value": "p", "p_holm": "p, differs (Holm)", "p_equivalent": "p, equivalent"}
    cells |= {shown: rows[name].map(p) for name, shown in tests.items() if name in rows}
    return pd.DataFrame(cells).set_axis(pd.Index(labels(results, rows.index), name="Method"))
