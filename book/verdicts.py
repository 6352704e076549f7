# %% [markdown]
# # Verdicts
#
# The article made a wide comparison, and its authors published their code and lexicons, which is
# what lets us check it. We break each claim into statements that the data can confirm or refute. A
# claim *holds* if all of them are true, *holds in part* if some are, and *does not hold* if none
# is. One method *beats* another when the 95% interval of their difference, over domains, lies
# above zero. The evidence gives its lead in F over the closest rival, with that interval.

# %% tags=["remove-input"]
import pandas as pd
from myst_nb import glue

from frequentiment.article.wordlists import TABLE_2, WORD_LISTS
from frequentiment.report import exhibits, tables
from frequentiment.report.page import note, say, table
from frequentiment.report.tables import by_domain, label
from frequentiment.study.statistics import MARGIN, compare, critical_difference, rank_test

results = exhibits.recorded()
ours, theirs = by_domain(results["scores"]), by_domain(tables.article("scores"))
tuned = by_domain(results["experiments"].query("experiment == 'cuts'"))
LOGISTIC, TREE = "supervised/logistic_regression", "supervised/decision_tree"
ADABOOST, UNIGRAMS = "ensemble/adaboost", "lexicon/unigrams"
FIXED = [key for name in TABLE_2 if (key := f"lexicon/{name}") in ours]
SUPERVISED = list(ours.filter(like="supervised/"))
summary = {}


def verdict(claim, checks):
    """Judge a claim by its statements, each given with whether it is true and the evidence."""
    true = [holds for holds, _ in checks.values()]
    summary[claim] = "holds" if all(true) else "holds in part" if any(true) else "does not hold"
    rows = [("yes" if holds else "no", evidence) for holds, evidence in checks.values()]
    frame = pd.DataFrame(rows, pd.Index(checks, name="Statement"), ["True?", "Evidence"])
    return note(f"Verdict: {summary[claim]}", f"The claim: {claim}.") + table(
        frame, "The evidence."
    )


def beats(means, key, rivals):
    """Whether a method beats all its rivals, and its lead over the best of them."""
    rows = compare(means, rivals, key)
    best = rows.difference.idxmax()
    lead, low, high = -rows.loc[best, ["difference", "high", "low"]]
    return (rows.high < 0).all(), f"{lead:+.3f} ({low:+.3f} to {high:+.3f}) over {label(best)}"


exhibits.recorded_banner()

# %% [markdown]
# ```{glue} summary
# ```
#
# ## Does the study reproduce?
#
# Before judging the claims, we should know that we built the same thing. We compare the scores,
# and then our lexicons with the authors' own, which they learned from other reviews.

# %% tags=["remove-input"]
gaps = (ours[theirs.columns].mean() - theirs.mean()).sort_values()
agreement = pd.read_csv(exhibits.RECORDED / "agreement.csv")
cells = agreement.assign(
    cell=[
        f"{row.spearman:.2f}\n{row.same_sign:.0%} of {row.shared_terms} terms"
        for row in agreement.itertuples()
    ]
).pivot(index="domain", columns="method", values="cell")[["unigrams", "bigrams", "trigrams"]]
say(
    f"The mean scores of the {len(gaps)} main methods have a rank correlation of "
    f"{ours[theirs.columns].mean().corr(theirs.mean(), method='spearman'):.2f} with the article's. "
    f"Half are within {gaps.abs().median():.3f} of it. The furthest above is "
    f"{label(gaps.index[-1])} ({gaps.iloc[-1]:+.3f}), and the furthest below "
    f"{label(gaps.index[0])} ({gaps.iloc[0]:+.3f})."
) + table(
    cells.rename(index=tables.title, columns=str.capitalize).rename_axis("Domain"),
    "Our first-fold lexicons against the authors', on the terms that both hold: the rank "
    "correlation, and below it the share with the same sign.",
)

# %% [markdown]
# ## Hypothesis 1: frequentiment beats hand-made lexicons

# %% tags=["remove-input"]
verdict(
    "H1. Frequentiment beats hand-made lexicons",
    {
        f"{name.capitalize()} beat all of Table 2's lexicons": beats(ours, f"lexicon/{name}", FIXED)
        for name in ("unigrams", "bigrams", "trigrams")
    }
    | {"Unigrams still do when all get tuned cut points": beats(tuned, UNIGRAMS, FIXED)},
)

# %% [markdown]
# The hypothesis names all three lexicons, though the article's own conclusions claim only parity
# for the longer phrases. Few trigrams pass the 1% rule, so many reviews hold none.
#
# ## Hypothesis 2: ensembles match supervised learning, at less cost

# %% tags=["remove-input"]
rows = compare(ours, SUPERVISED, ADABOOST)
matched = rows.index[rows.high < MARGIN]
alone, whole = by_domain(results["costs"], "seconds").mean(), tables.fold_seconds(results).mean()
verdict(
    "H2. Ensembles match supervised learning, at less cost",
    {
        "The AdaBoost ensemble beats its best input": beats(ours, ADABOOST, [UNIGRAMS, *FIXED]),
        f"It is at most {MARGIN} behind some supervised learner": (
            len(matched) > 0,
            ", ".join(map(label, matched)) or "none",
        ),
        f"It is at most {MARGIN} behind the best of them": (
            len(matched) == len(SUPERVISED),
            beats(ours, ADABOOST, SUPERVISED)[1],
        ),
        "It takes less time than logistic regression": (
            whole[ADABOOST] < whole[LOGISTIC],
            f"{whole[ADABOOST]:.1f} s against {whole[LOGISTIC]:.1f} s a fold, from raw text",
        ),
    },
) + exhibits.against(results["scores"], SUPERVISED, ADABOOST)

# %% [markdown]
# ## Is the gap to supervised learning significant?
#
# The abstract and the conclusions say that it is not, though section 5.3 grants that logistic
# regression is ahead. The claim rests on Nemenyi's test failing to find a difference.

# %% tags=["remove-input"]
test = rank_test(theirs)
published = compare(theirs, SUPERVISED, ADABOOST)


def paired(rows):
    row = rows.loc[LOGISTIC]
    evidence = f"logistic regression wins {row.wins:.0f} of {len(ours)}; Holm p = {row.p_holm:.3f}"
    return row.p_holm >= 0.05, evidence


(
    say(
        f"On the article's table that test needs a gap of {test.critical_difference:.2f} ranks. "
        "Between the best method and Bing Liu's list the gap is "
        f"{test.ranks['lexicon/bing_liu'] - test.ranks[LOGISTIC]:.2f}, although they differ by "
        f"{(theirs[LOGISTIC] - theirs['lexicon/bing_liu']).mean():.2f} F. So we compare "
        "the AdaBoost ensemble with logistic regression directly."
    )
    + verdict(
        "No significant difference from supervised learning",
        {
            "A paired test finds no difference in the article's table": paired(published),
            "A paired test finds no difference in our run": paired(rows),
            f"They are equivalent within {MARGIN} F in our run": (
                rows.p_equivalent[LOGISTIC] < 0.05,
                f"two one-sided tests: p = {rows.p_equivalent[LOGISTIC]:.2f}",
            ),
        },
    )
    + table(
        tables.comparisons(published, len(theirs)),
        "Each supervised learner against the AdaBoost ensemble, in the article's own Table 3.",
    )
)

# %% [markdown]
# ## The reported rank test
#
# The article reports 24 and 216 degrees of freedom. It calls AdaBoost (rank 5.5) significantly
# worse than logistic regression (rank 1), but not the unigram lexicon (rank 7.7). We recompute the
# test from its Table 3.

# %% tags=["remove-input"]
behind = test.ranks - test.ranks[LOGISTIC]
verdict(
    "The rank test is as reported",
    {
        "The methods differ": (test.significant, f"Iman-Davenport F = {test.iman_davenport:.1f}"),
        "The degrees of freedom fit the table": (
            test.degrees_of_freedom == (24, 216),
            f"its {theirs.shape[1]} methods give {test.degrees_of_freedom}",
        ),
        "One critical difference fits both findings": (
            behind[ADABOOST] > behind[UNIGRAMS],
            f"it would be under {behind[ADABOOST]:.1f} and over {behind[UNIGRAMS]:.1f}",
        ),
    },
) + say(
    "The degrees of freedom are those of 25 methods. Counting each of the 100 folds as a data set "
    f"would then give a critical difference of {critical_difference(25, 100):.2f}, which fits the "
    "first finding. That the authors did so is only a guess."
)

# %% [markdown]
# ## Is Clothing an easy domain?
#
# Logistic regression scores 0.80 on the article's Clothing reviews, far above any other domain.
# There is another explanation. SNAP repeats a review under each size and colour of a product, and
# the article does not mention removing copies. A copy on both sides of a fold helps a method that
# can memorise, and does nothing for one that cannot. Our Electronics sample has many copies, so we
# run it both ways.

# %% tags=["remove-input"]
kept = by_domain(pd.read_csv(exhibits.RECORDED / "duplicates.csv")).loc["electronics"].sort_values()
removed = ours.loc["electronics", kept.index]
lead, our_lead = (each.loc["clothing"] - each.drop("clothing").mean() for each in (theirs, ours))
sizes = results["domains"].set_index("domain").loc["electronics"]
table(
    pd.DataFrame(
        {
            "Copies removed": removed,
            "Copies kept": kept,
            "Gain": (kept - removed).map("{:+z.3f}".format),
            "Clothing's lead in the article": lead[kept.index].map("{:+z.3f}".format),
        }
    )
    .rename(index=label)
    .rename_axis("Method"),
    f"Macro F on Electronics, where {sizes.duplicates / sizes.reviews:.0%} of the rows are copies. "
    "The last column is the article's Clothing score less its mean over the other domains.",
) + verdict(
    "Clothing is an easy domain",
    {
        "Clothing's lead in the article is at least half as large for a lexicon": (
            lead[UNIGRAMS] >= lead[LOGISTIC] / 2,
            f"{lead[UNIGRAMS]:+.3f} for unigrams, {lead[LOGISTIC]:+.3f} for logistic regression",
        ),
        "With copies removed, Clothing keeps at least half its lead": (
            our_lead[LOGISTIC] >= lead[LOGISTIC] / 2,
            f"{our_lead[LOGISTIC]:+.3f} for logistic regression in our run",
        ),
    },
)

# %% [markdown]
# This is evidence by likeness, from other reviews. Only the SNAP file itself could prove that
# copies made the article's figure; [the full protocol](manual/protocol.md) shows how to try.
#
# ## Time and memory

# %% tags=["remove-input"]
BAYES = "supervised/multinomial_nb"
peak = by_domain(results["costs"], "megabytes").max()


def faster(seconds, rival):
    ratio = seconds[rival] / seconds[ADABOOST]
    return ratio >= 3, f"{ratio:.1f} times as fast"


verdict(
    "Ensembles are 3 to 5 times faster, and supervised learning needs 120 GB",
    {
        "The ensemble is 3 times as fast as logistic regression": faster(alone, LOGISTIC),
        "It still is when tokenising counts": faster(whole, LOGISTIC),
        "It is 3 times as fast as multinomial naive Bayes": faster(alone, BAYES),
        "Supervised learning needs gigabytes": (
            peak[SUPERVISED].max() > 1000,
            f"at most {peak[SUPERVISED].max():.0f} MB; the ensemble, {peak[ADABOOST]:.0f} MB",
        ),
    },
)

# %% [markdown]
# Times belong to an implementation as much as to a method, and ours is not the authors'. Their
# memory figure is about what a few dense copies of the word matrix would take. We keep it sparse.
#
# ## Are the other lexicons as poor as they look?
#
# The article gives its own lexicon a tuned neutral band, and gives the scored lists none. We test
# the claim under its rule, and again with two cut points tuned for every lexicon on the training
# reviews. "Near chance" means no more than 0.05 above a third.

# %% tags=["remove-input"]
lists = [key for name in WORD_LISTS if (key := f"lexicon/{name}") in ours]
automatic = [key for key in tuned if any(part in key for part in ("/so_", "hashtag", "140"))]


def near_chance(means):
    best = means[automatic].mean()
    return best.max() <= 1 / 3 + 0.05, f"the best, {label(best.idxmax())}, scores {best.max():.3f}"


verdict(
    "Unigrams beat every list, and automatic lists are near chance",
    {
        "Unigrams beat every other list, under the article's rule": beats(ours, UNIGRAMS, lists),
        "They still do with tuned cut points": beats(tuned, UNIGRAMS, lists),
        "SO-PMI, SO-LSA and the Twitter lists are near chance": near_chance(ours),
        "They still are with tuned cut points": near_chance(tuned),
    },
) + exhibits.tuned_cuts(results)

# %% tags=["remove-cell"]
verdicts = pd.Series(summary, name="Verdict").rename_axis("The article's claim").to_frame()
glue("summary", table(verdicts, "The verdicts in brief."), display=False)
