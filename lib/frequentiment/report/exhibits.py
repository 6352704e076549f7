"""The article's numbered tables and figures, captioned once for the live and the recorded run."""

import pandas as pd

from frequentiment.report import figures, figures_beyond, tables
from frequentiment.report.page import Block, figure, note, say, table
from frequentiment.report.tables import by_domain, title
from frequentiment.resources import DATA
from frequentiment.study import statistics
from frequentiment.study.draws import NOISY_DRAW
from frequentiment.study.results import Results

RECORDED = DATA / "recorded"


def recorded() -> Results:
    """Open the recorded run: all methods on ten Amazon domains."""
    return Results.load(RECORDED)


def recorded_banner() -> Block:
    return note(
        "This page shows the recorded run",
        "It is the same in every copy of this book. It uses later and smaller samples of Amazon "
        "reviews from the article's ten domains, not the article's SNAP 2013 files.",
    )


def live_banner(results: Results) -> Block:
    """Say whose run a page shows, with its sizes, and what is noisy or left out."""
    rows, folds = results["domains"], results.manifest["parameters"]["folds"]
    sizes = [
        f"{title(row.domain)} {row.train:,} + {row.test:,}"
        + " (noisy)" * (row.train + row.test < NOISY_DRAW)
        for row in rows[rows.left_out == ""].itertuples()
    ]
    left_out = ", ".join(map(title, rows.domain[rows.left_out != ""]))
    source = "the bundled clothing" if results.manifest["bundled_reviews"] else "your own"
    return note(
        f"This page shows your run, on {source} reviews",
        f"Folds: {folds}. Training + test reviews in each: {'; '.join(sizes)}.",
        "Copies of a text were kept, which flatters methods that can memorise."
        * results.manifest["parameters"]["keep_duplicates"],
        left_out and f"Left out, with too few reviews for a balanced draw: {left_out}.",
    )


def table_3(results: Results) -> Block:
    cells = tables.table_3(results)
    caption = "Table 3. Macro F of the article's 27 main methods, as a mean over folds."
    if cells.map(lambda cell: "\n" in cell).any(axis=None):
        caption += " Under each value: the article's, then ours less the article's."
    return table(cells, caption)


def table_4(results: Results) -> Block:
    caption = "Table 4. Test F of the frequentiment lexicons: mean ± standard deviation over folds."
    return table(tables.table_4(results), caption)


def table_5(results: Results) -> Block:
    caption = "Table 5. Terms in the frequentiment lexicons: mean ± standard deviation over folds."
    return table(tables.table_5(results), caption)


def table_6(results: Results) -> Block:
    caption = "Table 6. Best thresholds on training reviews: mean ± standard deviation over folds."
    return table(tables.table_6(results), caption)


def _by_domain(results: Results, number: str, subject: str, keys: list[str]) -> Block:
    return figure(
        figures.f_by_domain(results["scores"], keys),
        f"{number}Macro F of {subject} in each domain, as a mean over folds.",
        f"Dot plots of the F-measure of {subject}, one panel per domain, best method on top.",
    )


def figure_2(results: Results) -> Block:
    keys = tables.table_3_methods(results["scores"], "supervised")
    return _by_domain(results, "Figure 2. ", "the supervised learners", keys)


def figure_3(results: Results) -> Block:
    keys = tables.table_3_methods(results["scores"], "lexicon")
    return _by_domain(results, "Figure 3. ", "the main lexicons", keys)


def figure_4(results: Results) -> Block:
    keys = by_domain(results["scores"]).filter(like="ensemble/").columns.tolist()
    return _by_domain(results, "Figure 4. ", "the ensembles", keys)


def figure_5(results: Results, domains: list[str] | None = None) -> Block:
    curves = results["curves"]
    return figure(
        figures.threshold_curves(curves[curves.domain.isin(domains or results.domains)]),
        "Figure 5. Macro F on the training reviews as the threshold grows, as a mean over folds.",
        "Curves of F against the threshold from 0 to 10, for unigrams, bigrams and trigrams.",
    )


def figure_6(results: Results, domains: list[str] | None = None) -> Block:
    return figure(
        figures.word_clouds(results["terms"], domains or results.domains),
        "Figure 6. The most positive (blue) and most negative (red) terms of the first fold. "
        "Size follows the strength of a term's frequentiment.",
        "Word clouds of unigrams, bigrams and trigrams. Each domain's page lists the same terms.",
    )


def figure_7(results: Results) -> Block:
    subject = "the lexicons that the article calls underperforming, beside frequentiment,"
    return _by_domain(results, "Figure 7. ", subject, tables.figure_7_methods(results["scores"]))


def figure_8(results: Results) -> Block:
    parts = [
        figure(
            figures.orientation_histograms(results["orientations"], method),
            f"Figure 8{part}. {name} scores of the first fold's test reviews. The outermost 1% on "
            "each side are counted in the end bars.",
            f"Histograms of {name} scores, one per domain, with the neutral band marked.",
        )
        for part, method, name in [("a", "so_pmi", "SO-PMI"), ("b", "so_lsa", "SO-LSA")]
    ]
    return sum(parts, Block())


def figure_9(scores: pd.DataFrame, whose: str = "this run") -> Block:
    """Report the rank tests over Table 3's methods, or say why there are none."""
    means = by_domain(scores)[tables.table_3_methods(scores)]
    if len(means) < statistics.MIN_DOMAINS:
        return note(
            "Figure 9 and the rank tests are left out",
            f"They treat each domain as one observation and need at least {statistics.MIN_DOMAINS} "
            f"domains; this run has {len(means)}. Folds cannot stand in, since they share reviews.",
        )
    test = statistics.rank_test(means)
    report = say(
        f"Over {len(means)} domains and {means.shape[1]} methods in {whose}, Friedman's statistic "
        f"is {test.friedman:.2f}. Iman and Davenport's is {test.iman_davenport:.2f}, on "
        f"{' and '.join(map(str, test.degrees_of_freedom))} degrees of freedom "
        f"(p = {test.p_value:.2g}). Nemenyi's critical difference at α = {test.alpha} is "
        f"{test.critical_difference:.2f} ranks."
    )
    if not test.significant:
        return report + say("That shows no difference among the methods, so Figure 9 is left out.")
    return report + figure(
        figures.critical_difference_diagram(test),
        f"Figure 9. Mean ranks in {whose}. A black bar joins methods that Nemenyi's test cannot "
        "tell apart. Lexicons are blue, ensembles orange and supervised learners green.",
        f"Critical-difference diagram. {tables.label(test.ranks.index[0])} ranks first.",
    )


def figure_10(results: Results) -> Block:
    return figure(
        figures.times(results["costs"], results["domains"]),
        "Figure 10. Processor time per fold, on one core; each dot is a domain. An ensemble's "
        "time includes learning and applying all its lexicons.",
        "Dot plot of seconds per fold for each method and for tokenising, on a logarithmic axis.",
    )


def figure_11(results: Results) -> Block:
    return figure(
        figures.memory_and_features(results["costs"]),
        "Figure 11. (a) The most memory that Python and NumPy held for a method on the first fold; "
        "each dot is a domain. Buffers private to compiled solvers are not seen. (b) The "
        "supervised learners' vocabulary.",
        "A dot plot of megabytes for each method, and a bar chart of words for each domain.",
    )


def tuned_cuts(results: Results) -> Block:
    return figure(
        figures_beyond.tuned_cuts(results["scores"], results["experiments"]),
        "Test F of each lexicon under the article's rule, and with two cut points chosen on the "
        "training reviews.",
        "For each lexicon, a line from its F under the article's rule to its F with tuned cuts.",
    )


def against(scores: pd.DataFrame, keys: list[str], baseline: str) -> Block:
    """Show effect sizes and tests of some methods against one, or say why there are none."""
    means = by_domain(scores)
    if len(means) < statistics.MIN_DOMAINS:
        return say(f"Intervals and paired tests need {statistics.MIN_DOMAINS} domains or more.")
    rows = statistics.compare(means, [key for key in keys if key in means], baseline)
    name = tables.label(baseline)
    return figure(
        figures_beyond.differences(rows, baseline),
        f"Mean difference in F from {name}, with its 95% interval over domains.",
        f"Intervals for each method's difference from {name}, against a band of equivalence.",
    ) + table(
        tables.comparisons(rows, len(means)),
        f"Each method against {name}. A small first p shows a difference (Wilcoxon); a small "
        f"second p shows that any difference is under {statistics.MARGIN} (two one-sided t-tests).",
    )


def beyond(results: Results) -> Block:
    """Show the methods that go past the article, beside its best."""
    scores = results["scores"]
    keys = ["lexicon/unigrams", "ensemble/adaboost", "supervised/logistic_regression"]
    keys += by_domain(scores).filter(like="beyond/").columns.tolist()
    keys = by_domain(scores)[keys].mean().sort_values().index.tolist()
    return table(
        tables.f_measures(scores, keys, compared=False),
        "Macro F of the learned lexicon and its peers, as a mean over folds.",
    )


def experiments(results: Results) -> Block:
    """Show how size, each idea and a change of domain affect the learned lexicon."""
    rows = results["experiments"]
    blocks = figure(
        figures_beyond.size_curve(rows),
        "Test F of the learned lexicon, with no prior, against its size limit, on the first fold. "
        "A curve goes flat once a domain has no more terms to offer.",
        "Curves of F against the number of terms, from 100 to 20,000.",
    ) + figure(
        figures_beyond.contributions(results["scores"], rows),
        "What each idea adds: test F with it less test F without it, on the first fold.",
        "A bar for each idea's mean gain in F, with a dot for each domain.",
    )
    if len(results.domains) < 2:
        return blocks + say("The pooled prior and transfer between domains need a second domain.")
    return blocks + figure(
        figures_beyond.transfer(rows),
        "Test F of a lexicon learned from one domain's first fold and applied to each domain. "
        "Texts that it learned from are not tested.",
        "A heat map of F, with the training domain in rows and the test domain in columns.",
    )
