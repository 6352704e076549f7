"""The book's tables and figures, captioned once for the live and the recorded run.

Each takes a run's results, and fits itself to the methods, domains and folds that the run has.
"""

import json
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from html import escape

import pandas as pd

from frequentiment.article.frequentiment import NGRAMS, STOP_WORDS
from frequentiment.article.wordlists import TABLE_2, WORD_LISTS
from frequentiment.labels import STARS, stars_to_labels
from frequentiment.report import tables
from frequentiment.report.names import page_names, titles
from frequentiment.report.page import Block, figure, left_out, links, note, say, table
from frequentiment.report.tables import NGRAM_KEYS, by_domain, lexicon_rows, methods
from frequentiment.resources import DATA
from frequentiment.study import statistics
from frequentiment.study.draws import NOISY_DRAW
from frequentiment.study.results import Results
lazy from frequentiment.report import figures, supplement

RECORDED = DATA / "recorded"
_NO_NGRAMS = "This run has no frequentiment lexicon."


@cache
def recorded() -> Results:
    """Open the recorded run: all methods on ten Amazon domains."""
    return Results.load(RECORDED)


def recorded_banner() -> Block:
    return note(
        "This page shows the recorded run",
        "It is the same in every copy of this book. It uses later and smaller samples of Amazon "
        "reviews from the article's ten domains, not the article's SNAP 2013 files.",
    )


def _listed(domains: Iterable[str]) -> str:
    return "; ".join(titles(domains).values())


def live_banner(results: Results) -> Block:
    """Say whose run a page shows, with its sizes, and what is noisy or left out."""
    rows, parameters = results["domains"], results.manifest["parameters"]
    names = titles(rows.domain)
    sizes = [
        f"{names[row.domain]} {row.train:,} + {row.test:,}"
        + " (noisy)" * (row.train + row.test < NOISY_DRAW)
        for row in rows[rows.left_out == ""].itertuples()
    ]
    dropped = _listed(rows.domain[rows.left_out != ""])
    source = "the bundled clothing" if results.manifest["bundled_reviews"] else "your own"
    return note(
        f"This page shows your run, on {source} reviews",
        f"Folds: {parameters['folds']}. Training + test reviews in each: {'; '.join(sizes)}.",
        "Copies of a text were kept, which flatters methods that can memorise."
        * parameters["keep_duplicates"],
        dropped and f"Left out, with too few reviews for a balanced draw: {dropped}.",
    )


def _over_folds(rows: pd.DataFrame, keys: list[str], what: str = "a mean") -> str:
    """Say how many folds stand behind some methods' values, which need not be the same for all."""
    rows = tables.keyed(rows)
    folds = rows[rows.key.isin(keys)].groupby(["domain", "key"]).fold.nunique()
    if folds.max() == 1:
        return "on one fold"
    return f"as {what} over {' to '.join(map(str, sorted({folds.min(), folds.max()})))} folds"


def _with_own(results: Results, keys: Iterable[str]) -> list[str]:
    """Return those of some methods that ran, and then the user's own."""
    wanted = dict.fromkeys([*keys, *methods(results["scores"], "own")])
    return [key for key in wanted if key in results.keys]


def domain_sizes(results: Results, domains: list[str] | None = None) -> Block:
    sizes = tables.domain_sizes(results)
    sizes = sizes[results["domains"].domain.isin(domains).to_numpy()] if domains else sizes
    caption = "Reviews read, copies among them, the reviews to draw from, and each fold's size."
    if "noisy" in set(sizes.get("Note", ())):
        caption += f" A domain that draws under {NOISY_DRAW:,} reviews is marked as noisy."
    return table(sizes, caption, "sizes")


def table_1() -> Block:
    stars = pd.Index(["★" * star for star in STARS], name="Stars")
    return table(
        pd.DataFrame({"Class": stars_to_labels(STARS)}, stars),
        "Table 1. The class of each star rating.",
    )


def table_2(results: Results) -> Block:
    """Show the fixed lexicons and the automatic lists that a run had, and how to get the rest."""
    main = tables.list_sizes(results, [f"lexicon/{name}" for name in TABLE_2])
    automatic = [f"lexicon/{name}" for name in WORD_LISTS if name not in TABLE_2]
    others = tables.list_sizes(results, automatic)
    own = tables.list_sizes(results, methods(results["wordlists"], "own"))
    block = left_out("Table 2", "This run has no fixed lexicon.")
    if len(main):
        block = table(main, "Table 2. The fixed lexicons, counted here and in the article.")
    if len(others):
        block += table(others, "The lists of the article's section 5.2.3.", "automatic-lists")
    if len(own):
        block += table(own, "Your own word lists.", "your-lists")
    return block + note("Missing lexicons, and how to get them", *tables.missing_lexicons(results))


def f_table(
    results: Results, keys: list[str], subject: str, name: str = "", fold: int | None = None
) -> Block:
    """Show some methods' F in each domain, on all folds or on one. `subject` opens the caption."""
    scores = results["scores"].query("fold == @fold") if fold else results["scores"]
    if not (keys := [key for key in keys if key in by_domain(scores)]):
        return say(f"{subject}: this run has none of those methods.")
    cells, best, data = tables.f_measures(results, scores, keys, subject.startswith("Table 3."))
    caption = f"{subject}, {f'on fold {fold} alone' if fold else _over_folds(scores, keys)}."
    caption += " The best in each column is marked." * (len(keys) > 1)
    caption += " Under each value are the article's, and the difference." * ("article" in data)
    caption += " A dash: the method has not run on that domain." * ("–" in cells.to_numpy())
    return table(cells, caption, name, data, best)


def table_3(results: Results) -> Block:
    main = tables.table_3_methods(results["scores"])
    if not (keys := _with_own(results, main)):
        return left_out("Table 3", "This run has none of the article's main methods.")
    everything = tables.table_3_methods(tables.article("scores"))
    subject = (
        f"{len(main)} of " * (main != everything) + f"the article's {len(everything)} main methods"
    )
    subject = " and ".join([subject] * bool(main) + ["your own methods"] * (keys != main))
    return f_table(results, keys, f"Table 3. Macro F of {subject}")


def _by_ngram(results: Results, number: str, subject: str, source: str) -> Block:
    if (rows := lexicon_rows(results, source)).empty:
        return left_out(number, _NO_NGRAMS)
    cells, data = tables.by_ngram(results, source)
    folds = _over_folds(rows, NGRAM_KEYS, "mean ± standard deviation")
    return table(cells, f"{number}. {subject}, {folds}.", data=data)


def table_4(results: Results) -> Block:
    return _by_ngram(results, "Table 4", "Test F of the frequentiment lexicons", "scores")


def table_5(results: Results) -> Block:
    return _by_ngram(results, "Table 5", "Terms in the frequentiment lexicons", "costs")


def table_6(results: Results) -> Block:
    return _by_ngram(results, "Table 6", "Best thresholds on training reviews", "thresholds")


def measures(results: Results, keys: list[str], subject: str) -> Block:
    """Show accuracy, precision, recall and F for those of some methods that ran, and the user's."""
    keys = _with_own(results, keys)
    means, dropped = _complete(results["scores"], keys)
    if means.empty:
        return say(f"{subject}: this run has no domain with all of them.")
    caption = f"{subject}, {_over_folds(results['scores'], keys)}"
    caption += f", averaged over {len(means)} domains." if len(means) > 1 else "."
    return table(tables.all_measures(results, keys), caption) + say(dropped)


def figure_1(results: Results) -> Block:
    if not methods(results["scores"], "ensemble"):
        return left_out("Figure 1", "This run has no ensemble.")
    return figure(
        figures.ensemble_diagram(tables.labels(results, results.manifest["fused"])),
        "Figure 1. The ensemble, with the lexicons of this run.",
        "A review goes to each lexicon; their verdicts go to a fusion classifier, which gives a "
        "class.",
    )


def _by_domain(results: Results, number: str, subject: str, keys: list[str]) -> Block:
    if not keys:
        return left_out(number, f"This run has none of {subject}.")
    shown = _with_own(results, keys)
    subject += ", and of your own methods" * (shown != keys)
    return figure(
        figures.f_by_domain(results, shown),
        f"{number}. Macro F of {subject}, {_over_folds(results['scores'], shown)}.",
        f"Dot plots of the F-measure of {subject}, one panel per domain, best method on top.",
    )


def figure_2(results: Results) -> Block:
    keys = methods(results["scores"], "supervised")
    return _by_domain(results, "Figure 2", "the supervised learners", keys)


def figure_3(results: Results) -> Block:
    keys = tables.table_3_methods(results["scores"], "lexicon")
    return _by_domain(results, "Figure 3", "the main lexicons", keys)


def figure_4(results: Results) -> Block:
    return _by_domain(results, "Figure 4", "the ensembles", methods(results["scores"], "ensemble"))


def figure_5(results: Results, domains: list[str] | None = None) -> Block:
    curves = lexicon_rows(results, "curves")
    if (curves := curves[curves.domain.isin(domains or results.domains)]).empty:
        return left_out("Figure 5", _NO_NGRAMS)
    return figure(
        figures.threshold_curves(results, curves),
        "Figure 5. Macro F on the training reviews as the threshold grows, "
        f"{_over_folds(curves, NGRAM_KEYS)}.",
        "Curves of F against the threshold, one for each frequentiment lexicon.",
    )


def figure_6(results: Results, domains: list[str] | None = None) -> Block:
    terms = lexicon_rows(results, "terms")
    if (terms := terms[terms.domain.isin(domains or results.domains)]).empty:
        return left_out("Figure 6", _NO_NGRAMS)
    return figure(
        figures.word_clouds(terms),
        "Figure 6. The most positive (blue) and most negative (red) terms of the first fold. "
        "Size follows the strength of a term's frequentiment, on one scale for all panels.",
        "Word clouds of unigrams, bigrams and trigrams. Each domain's page lists the same terms.",
    )


def figure_7(results: Results) -> Block:
    main = tables.table_3_methods(results["scores"], "lexicon")
    weak = [key for key in methods(results["scores"], "lexicon") if key not in main]
    ours = [key for key in main if key in NGRAM_KEYS and weak]
    subject = "the lexicons that the article calls underperforming"
    return _by_domain(
        results, "Figure 7", subject + ", beside frequentiment" * bool(ours), weak + ours
    )


def figure_8(results: Results) -> Block:
    block = Block()
    for part, method, name in [("a", "so_pmi", "SO-PMI"), ("b", "so_lsa", "SO-LSA")]:
        if lexicon_rows(results, "orientations", [method]).empty:
            block += left_out(f"Figure 8{part}", f"This run has no {name}.")
            continue
        block += figure(
            figures.orientation_histograms(results, method),
            f"Figure 8{part}. {name} scores of the first fold's test reviews. The outermost 1% on "
            "each side are counted in the end bars.",
            f"Histograms of {name} scores, one per domain, with the neutral band marked.",
        )
    return block


def _complete(scores: pd.DataFrame, keys: list[str]) -> tuple[pd.DataFrame, str]:
    """Return mean F in the domains that have all of some methods, and a sentence on the others."""
    means, dropped = statistics.complete(by_domain(scores)[keys])
    why = f"Left out, since some of these methods have not run there: {_listed(dropped)}."
    return means, why * bool(dropped)


def figure_9(results: Results, published: bool = False) -> Block:
    """Report the rank tests over a run's main methods, or over the article's own Table 3."""
    scores = tables.article("scores") if published else results["scores"]
    whose = "the article's Table 3" if published else "this run"
    means, dropped = _complete(scores, tables.table_3_methods(scores) + methods(scores, "own"))
    if means.shape[1] < 3:
        return left_out("Figure 9", f"Rank tests need 3 methods; this run has {means.shape[1]}.")
    if len(means) < statistics.MIN_DOMAINS:
        return left_out(
            "Figure 9",
            f"Rank tests treat each domain as one observation and need {statistics.MIN_DOMAINS} "
            f"domains; this run has {len(means)}. Folds cannot stand in, since they share reviews. "
            + dropped,
        )
    alpha = statistics.ALPHA if published else results.manifest["parameters"]["alpha"]
    test = statistics.rank_test(means, alpha)
    p = "< 0.001" if test.p_value < 0.001 else f"= {test.p_value:.2g}"
    report = say(
        f"Over {len(means)} domains and {means.shape[1]} methods in {whose}, Friedman's statistic "
        f"is {test.friedman:.2f}. Iman and Davenport's is {test.iman_davenport:.2f}, on "
        f"{' and '.join(map(str, test.degrees_of_freedom))} degrees of freedom "
        f"(p {p}). Nemenyi's critical difference at α = {test.alpha} is "
        f"{test.critical_difference:.2f} ranks.",
        dropped,
    )
    if not test.significant:
        return report + left_out("Figure 9", "The test shows no difference among the methods.")
    return report + figure(
        figures.critical_difference_diagram(results, test),
        f"Figure 9. Mean ranks in {whose}. A black bar joins methods that Nemenyi's test cannot "
        "tell apart. Lexicons are blue, ensembles orange and supervised learners green."
        + " Your own methods are red."
        * bool(methods(scores, "own")),
        f"Critical-difference diagram. {results.label(test.ranks.index[0])} ranks first.",
        "figure-9-article" * published,
    )


def figure_10(results: Results) -> Block:
    if by_domain(results["costs"], "seconds").empty:
        return left_out("Figure 10", "No method has run yet.")
    return figure(
        figures.times(results),
        "Figure 10. Processor time per fold, on one core; each dot is a domain."
        + " An ensemble's time includes learning and applying all its lexicons."
        * bool(methods(results["costs"], "ensemble")),
        "Dot plot of seconds per fold for each method and for tokenising, on a logarithmic axis.",
    )


def figure_11(results: Results) -> Block:
    costs = results["costs"]
    if by_domain(costs, "megabytes").empty:
        return left_out("Figure 11", "This run has no measure of memory.")
    words = costs[costs.family == "supervised"].groupby("domain").features.mean()
    return figure(
        figures.memory_and_features(results, words),
        f"Figure 11. Memory{' and features' * bool(len(words))}. (a) The most memory that Python "
        "and NumPy held for a method on the first fold; each dot is a domain. Buffers private to "
        "compiled solvers are not seen."
        + " (b) The supervised learners' vocabulary."
        * bool(len(words)),
        "Dot plots of megabytes for each method, and of words for each domain.",
    )


def tuned_cuts(results: Results) -> Block:
    if (cuts := results["experiments"].query("experiment == 'cuts'")).empty:
        return say("This run has no lexicon whose cut points could be tuned.")
    return figure(
        supplement.tuned_cuts(results, cuts),
        "Test F of each lexicon under its default rule, and with two cut points chosen on the "
        "training reviews." + " Each is a mean over domains." * (cuts.domain.nunique() > 1),
        "For each lexicon, a line from its F under its default rule to its F with tuned cuts.",
        "tuned-cuts",
    )


def against(results: Results, keys: list[str], baseline: str, published: bool = False) -> Block:
    """Test some methods, and the user's, against one: in a run, or in the article's Table 3."""
    scores = tables.article("scores") if published else results["scores"]
    ran, name = by_domain(scores), results.label(baseline)
    keys = list(dict.fromkeys([*keys, *methods(scores, "own")]))
    keys = [key for key in keys if key in ran and key != baseline]
    if baseline not in ran or not keys:
        return say(f"Paired tests need {name} and a method to compare it with.")
    means, dropped = _complete(scores, [*keys, baseline])
    if len(means) >= statistics.MIN_DOMAINS:
        rows, unit = statistics.compare(means, keys, baseline), "domains"
        how = (
            "A small first p shows a difference (Wilcoxon); a small second p shows that any "
            f"difference is under {statistics.MARGIN} (two one-sided t-tests)."
        )
    elif len(means) and "verdicts" in results.tables:
        common = replace(
            results, tables=results.tables | {"scores": scores[scores.domain.isin(means.index)]}
        )
        rows = pd.DataFrame([common.compare(key, baseline) for key in keys], keys)
        rows, unit = rows[["difference", "low", "high", "p_value"]], "test reviews"
        how = (
            f"With under {statistics.MIN_DOMAINS} domains we pair the test reviews, so this speaks "
            "of more reviews like these, not of other domains. A small p shows a difference; it is "
            "not corrected for the number of methods."
        )
    else:
        return say(f"Paired tests need {statistics.MIN_DOMAINS} domains or more here.", dropped)
    name += " in the article's Table 3" * published
    chart = figure(
        supplement.differences(results, rows, baseline),
        f"Mean difference in F from {name}, with its 95% interval over {unit}.",
        f"Intervals for each method's difference from {name}, against a band of equivalence.",
        "differences",
    )
    tests = table(
        tables.comparisons(results, rows, len(means)),
        f"Each method against {name}. {how}",
        "paired-tests",
        rows.rename_axis("method").reset_index(),
    )
    return say(dropped) + chart + tests


def peers(results: Results) -> Block:
    """Show the methods that go past the article, beside its best."""
    best = ["lexicon/unigrams", "ensemble/adaboost", "supervised/logistic_regression"]
    keys = _with_own(results, best + methods(results["scores"], "beyond"))
    return f_table(results, keys, "Macro F of the learned lexicon and its peers", "peers")


def experiments(results: Results) -> Block:
    """Show how size, each idea and a change of domain affect the learned lexicon."""
    rows = results["experiments"]
    sizes, ideas, transfer = (rows[rows.experiment == it] for it in ("size", "without", "transfer"))
    block = Block() if len(sizes) else say("This run has no experiment on the learned lexicon.")
    if len(sizes):
        block += figure(
            supplement.size_curve(sizes),
            "Test F of the learned lexicon, with no prior, against its size limit, on the first "
            "fold. A curve goes flat once a domain has no more terms to offer.",
            "Curves of F against the number of terms.",
            "size",
        )
    if len(ideas):
        block += figure(
            supplement.contributions(results["scores"], ideas),
            "What each idea adds: test F with it less test F without it, on the first fold.",
            "A bar for each idea's gain in F.",
            "ideas",
        )
    if len(results.domains) < 2:
        return block + say(
            "A prior from other domains, and transfer to them, need a second domain."
        )
    if len(transfer):
        block += figure(
            supplement.transfer(transfer),
            "Test F of a lexicon learned from one domain's first fold and applied to each domain. "
            "Texts that it learned from are not tested.",
            "A heat map of F, with the training domain in rows and the test domain in columns.",
            "transfer",
        )
    return block


def _filter(results: Results) -> str:
    """Return the search box, with the rules by which exhibits.js says why a term is absent."""
    parameters = results.manifest["parameters"]
    rules = {name: parameters[name] for name in ("min_length", "min_share")}
    rules["stop_words"] = STOP_WORDS
    return (
        '<label>Find a term <input type="search" class="filter" autocomplete="off" '
        f'data-rules="{escape(json.dumps(rules))}"></label><p role="status"></p>'
    )


def domain_lexicon(results: Results, domain: str) -> Block:
    """Return a domain's sizes, its figures, and its frequentiment lexicons to search."""
    block = domain_sizes(results, [domain])
    terms = lexicon_rows(results, "terms")
    if (terms := terms[terms.domain == domain]).empty:
        return block
    terms = terms[["method", "term", "frequentiment"]].sort_values("frequentiment", kind="stable")
    cells = terms.set_index("term").rename_axis("Term").set_axis(["Words", "Frequentiment"], axis=1)
    lexicon = table(
        cells.assign(Words=cells.Words.map(NGRAMS)),
        "The first fold's frequentiment lexicons, most negative term first.",
        "lexicon",
        terms,
        above=_filter(results),
    )
    return block + figure_5(results, [domain]) + figure_6(results, [domain]) + lexicon


def overview(results: Results) -> Block:
    """Sum a run up for the front page: each family's best method, and a link to each domain."""
    means = by_domain(results["scores"]).mean().sort_values(ascending=False)
    best = _with_own(results, means.groupby(tables.family).head(1).index)
    names, pages = titles(results["domains"].domain), page_names("run", results.domains)
    read = results["domains"].reviews.sum()
    return (
        Block("<h2>Your reviews</h2>")
        + say(
            f"This book was built from your {read:,} reviews. The table shows how well the best "
            "method of each family judges them. Macro F is 1 for a perfect method, and "
            f"{tables.chance(results)[results.domains].mean():.2f} for one that guesses."
        )
        + f_table(results, best, "Macro F on your reviews", "your-reviews")
        + say("Read what they praise and complain about:")
        + links({names[domain]: f"{page}.html" for domain, page in pages.items()})
        + say("Then see how the article fares on them:")
        + links(
            {
                "Every method's score": "06_statistics.html#table-3",
                "Verdicts on your run": "your_verdicts.html",
            }
        )
    )
