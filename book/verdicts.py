# %% [markdown]
# # Verdicts
#
# Which of the article's main claims hold on ten Amazon domains? Its authors made a wide comparison,
# and published their code and lexicons, which is what lets us check it. Our reviews are
# [not theirs](sources.md), so a claim that fails here may still be true of their data. The same
# claims are also tested on [your run](your_verdicts.ipynb).

# %% tags=["remove-input"]
import pandas as pd

from frequentiment.report import claims, exhibits, tables
from frequentiment.report.claims import ADABOOST, FOREST, LOGISTIC, SUPERVISED
from frequentiment.report.names import title
from frequentiment.report.page import say, table
from frequentiment.report.tables import by_domain
from frequentiment.study.statistics import critical_difference, rank_test

results = exhibits.recorded()
label = results.label
ours, theirs = by_domain(results["scores"]), by_domain(tables.article("scores"))
judged = {claim: claim(results) for claim in (*claims.CLAIMS, claims.reported_test)}
exhibits.recorded_banner() + claims.summary(judged.values())

# %% [markdown]
# ## How we judge
#
# The [glossary](glossary.md) explains the terms, such as {term}`frequentiment`, {term}`macro F`,
# {term}`cut points` and {term}`fusion classifier`. With three classes, {term}`chance` is 0.333.

# %% tags=["remove-input"]
claims.RULES

# %% [markdown]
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
    f"Half are within {gaps.abs().median():.3f} of its score. The furthest above is "
    f"{label(gaps.index[-1])} ({gaps.iloc[-1]:+.3f}), and the furthest below "
    f"{label(gaps.index[0])} ({gaps.iloc[0]:+.3f})."
) + table(
    cells.rename(index=title, columns=str.capitalize).rename_axis("Domain"),
    "Our first-fold lexicons against the authors', on the terms that both hold: the rank "
    "correlation, and below it the share with the same sign.",
)

# %% [markdown]
# ## Hypothesis 1: better than lexicons made by people?

# %% tags=["remove-input"]
judged[claims.hypothesis_1].show()

# %% [markdown]
# ## Unigrams, bigrams and trigrams against the established lexicons

# %% tags=["remove-input"]
judged[claims.dictionaries].show()

# %% [markdown]
# ## Are the lexicons 3–5 times faster?

# %% tags=["remove-input"]
judged[claims.lexicon_speed].show()

# %% [markdown]
# ## Are the automatic lexicons near chance?

# %% tags=["remove-input"]
judged[claims.underperformers].show() + exhibits.tuned_cuts(results)

# %% [markdown]
# ## Does frequentiment beat the automatic lexicons?

# %% tags=["remove-input"]
judged[claims.automatic_lexicons].show()

# %% [markdown]
# ## Hypothesis 2: comparable to supervised methods, and more efficient?

# %% tags=["remove-input"]
trade = pd.DataFrame({"Macro F": ours.mean(), "Seconds": tables.fold_seconds(results).mean()})
trade = trade.loc[[ADABOOST, FOREST, *SUPERVISED]].sort_values("Macro F", ascending=False)
judged[claims.hypothesis_2].show() + table(
    trade.rename(index=label).rename_axis("Method"),
    "The two ensembles among the supervised learners, best first. A learner that stands above an "
    "ensemble and takes fewer seconds is better on both counts.",
)

# %% [markdown]
# ## Is the gap to supervised learning significant?

# %% tags=["remove-input"]
test = rank_test(theirs)
(
    judged[claims.parity].show()
    + say(
        "Nemenyi's test finds little when it has many methods and few domains. On the article's "
        f"Table 3 it needs a gap of {test.critical_difference:.1f} ranks. Between logistic "
        "regression and Bing Liu's list the gap is "
        f"{test.ranks['lexicon/bing_liu'] - test.ranks[LOGISTIC]:.1f}, and they differ by "
        f"{(theirs[LOGISTIC] - theirs['lexicon/bing_liu']).mean():.2f} in F.",
        "Below are the paired comparisons in full. They give each learner's lead over the "
        "ensemble, so their signs are the opposite of those above. They add Wilcoxon's test, "
        "with Holm's correction for the number of comparisons; in a close case it can disagree "
        "with the interval. First, our run:",
    )
    + exhibits.against(results, SUPERVISED, ADABOOST)
    + say("The same comparisons, made from the article's own Table 3:")
    + exhibits.against(results, SUPERVISED, ADABOOST, published=True)
)

# %% [markdown]
# ## Is AdaBoost the best fusion classifier?

# %% tags=["remove-input"]
judged[claims.best_fusion].show()

# %% [markdown]
# ## Are the ensembles twice as fast?

# %% tags=["remove-input"]
judged[claims.ensemble_speed].show()

# %% [markdown]
# ## Do the ensembles use much less memory?

# %% tags=["remove-input"]
words = tables.article("domains").features.max()
judged[claims.memory].show() + say(
    f"For scale: a matrix of the article's 42,000 reviews by its largest vocabulary, {words:,} "
    f"words, takes {42_000 * words * 8 / 1e9:.0f} GB if every zero is stored, at 8 bytes a number."
)

# %% [markdown]
# ## Is Clothing an easy domain?

# %% tags=["remove-input"]
judged[claims.easy_clothing].show()

# %% [markdown]
# There is reason to ask. Amazon can show one review under several sizes and colours of a product,
# and the article does not mention removing copies. We have not counted them in SNAP's file. A copy
# in both training and test helps a method that can memorise it, and does little for a lexicon. Our
# Electronics sample has many copies, so we run it both ways, and set the gains beside Clothing's
# lead in the article.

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
) + say(
    f"On our own Clothing reviews, without copies, logistic regression's lead over its mean in the "
    f"other domains is {our_lead[LOGISTIC]:+.3f}. In the article it is {lead[LOGISTIC]:+.3f}."
)

# %% [markdown]
# A likeness between two patterns is not proof, and our clothing reviews are another sample.
# To settle it, run [the full protocol](manual/protocol.md) with `--keep-duplicates` and without.

# %% [markdown]
# ## Is the rank test as reported?

# %% tags=["remove-input"]
judged[claims.reported_test].show() + say(
    "Read literally, the last two quotations cannot both be true. With logistic regression ranked "
    "1, they call AdaBoost's gap of 4.5 ranks significant, but not the unigrams' gap of 6.7.",
    "The reported degrees of freedom are those of 25 methods. Counting each of the 100 folds as a "
    f"data set would then need a gap of only {critical_difference(25, 100):.1f} ranks. That fits "
    "what is said of AdaBoost, and the two examples given for the unigrams, if only those are "
    "meant. It is only a guess: the 216 degrees of freedom imply 10 data sets, not 100.",
)
