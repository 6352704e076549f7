"""From stored results to tidy tables, which join those that the run folder already has."""

import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from frequentiment.labels import CLASSES, polarity
from frequentiment.study.domains import Domain
from frequentiment.study.evaluation import Task
from frequentiment.study.keys import file_hash
from frequentiment.study.methods import standard_labels
from frequentiment.study.results import COLUMNS, PLACE, Results
from frequentiment.study.settings import CHOICES, DESIGN

Tables = dict[str, pd.DataFrame]


def _classes(codes: Any) -> pd.Categorical:
    return pd.Categorical.from_codes(codes, CLASSES)


def _fold_rows(domain: Domain, fold: int) -> pd.DataFrame:
    split = domain.split(fold)
    rows = np.concatenate(split)
    sides = np.repeat([0, 1], [len(side) for side in split])
    return pd.DataFrame(
        {
            "domain": domain.name,
            "fold": np.int8(fold),
            "row": domain.read()["row"].to_numpy()[rows],
            "side": pd.Categorical.from_codes(sides, split._fields),
            "truth": _classes(polarity(domain.stars(rows)) + 1),
        }
    )


def collect(tasks: Iterable[Task], domains: Iterable[Domain], folds: int) -> Tables:
    """Return the tables of some finished tasks, and the folds of these domains."""
    rows: dict[str, list[dict[str, Any]]] = defaultdict(list)
    verdicts: dict[tuple[str, int], dict[str, pd.Categorical]] = defaultdict(dict)
    for task in tasks:
        for method, path in task.methods.values():
            stored = json.loads(path.read_bytes())
            where = {"domain": task.domain.name, "fold": task.fold}
            where |= {"family": method.family, "method": method.name}
            for name, more in stored["rows"].items():
                rows[name] += [where | row for row in more]
            verdicts[task.domain.name, task.fold][method.key] = _classes(stored["verdicts"])
    tables = {name: pd.DataFrame(rows[name], columns=names) for name, names in COLUMNS.items()}
    tables["wordlists"] = tables["wordlists"].drop_duplicates()
    parts = {(it.name, n): _fold_rows(it, n) for it in domains for n in range(1, folds + 1)}
    tested = (
        part[part.side == "test"].drop(columns="side").assign(**verdicts[place])
        for place, part in parts.items()
    )
    for name, pieces in {"folds": parts.values(), "verdicts": tested}.items():
        tables[name] = pd.concat(pieces, ignore_index=True).astype({"domain": "category"})
    return tables


def conflict(
    earlier: Results, new: dict[str, Any], files: Iterable[Path], domains: list[str]
) -> str:
    """Say why a run, given its manifest, cannot join an earlier one's tables; or say nothing."""
    old = earlier.manifest
    if changed := [it for it in DESIGN if old["parameters"][it] != new["parameters"][it]]:
        return f"another {', '.join(changed)}"
    hashes = {path.name: file_hash(path) for path in files if path.name in old["data"]}
    if hashes != {name: file["sha256"] for name, file in old["data"].items()}:
        return "other reviews"
    if any(old[part] != new[part] for part in ("format_version", "code", "versions")):
        return "another version of the code"
    elsewhere = earlier["scores"][~earlier["scores"].domain.isin(domains)]
    # These methods have rows, or feed ensembles that have rows, which this run would not replace.
    staying = [*(elsewhere.family + "/" + elsewhere.method).unique()]
    staying += [] if new["fused"] else old["fused"]
    for key in (key for key in staying if key in old["methods"] and key in new["methods"]):
        if new["methods"][key] != old["methods"][key]:
            return f"another form of {key}"
    return ""


def _joined_manifest(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    joined = new | {part: old[part] | new[part] for part in ("methods", "lexicons")}
    for name in CHOICES:
        before, now = old["parameters"][name], new["parameters"][name]
        joined["parameters"][name] = before and now and list(dict.fromkeys(before + now))
    missing = dict.fromkeys(old["missing_lexicons"] + new["missing_lexicons"])
    return joined | {
        "missing_lexicons": [name for name in missing if name not in joined["lexicons"]],
        "fused": new["fused"] or old["fused"],
    }


def _joined_table(old: pd.DataFrame, new: pd.DataFrame, scores: pd.DataFrame) -> pd.DataFrame:
    """Put new rows in the place of those of the methods and domains that were scored again."""
    by = [column for column in ("domain", "family", "method") if column in old]
    old = old[~pd.MultiIndex.from_frame(old[by]).isin(pd.MultiIndex.from_frame(scores[by]))]
    return pd.concat([part for part in (old, new) if len(part)] or [new])


def _in_order(table: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    places = pd.Index(keys).get_indexer([*map("/".join, table[["family", "method"]].to_numpy())])
    by = [column for column in ("domain", "fold") if column in table]
    return table.assign(place=places).sort_values([*by, "place"], kind="stable")[table.columns]


def join(earlier: Results | None, manifest: dict[str, Any], tables: Tables) -> Results:
    """Add a run to an earlier one with the same data and design."""
    tables, scores = dict(tables), tables["scores"]
    by_method = [name for name, columns in COLUMNS.items() if "method" in columns]
    if earlier is not None:
        manifest = _joined_manifest(earlier.manifest, manifest)
        tables |= {name: _joined_table(earlier[name], tables[name], scores) for name in by_method}
        seconds = earlier["domains"].set_index("domain").tokenising_seconds
        now = tables["domains"]
        now["tokenising_seconds"] = now.tokenising_seconds.fillna(now.domain.map(seconds))
        now = tables["verdicts"]
        before = earlier.tables.get("verdicts", now).set_index(PLACE)
        before = before.reindex(pd.MultiIndex.from_frame(now[PLACE])).reset_index(drop=True)
        again = scores.groupby(scores.family + "/" + scores.method).domain.unique()
        for key in before.columns.drop("truth"):
            kept = ~now.domain.isin(again.get(key, []))
            now[key] = before[key].where(kept, now.get(key))
    keys = [*standard_labels(), *(key for key in manifest["methods"] if key.startswith("own/"))]
    tables |= {name: _in_order(tables[name], keys) for name in by_method}
    tables["verdicts"] = tables["verdicts"].filter([*PLACE, "truth", *keys])
    return Results(manifest, tables)
