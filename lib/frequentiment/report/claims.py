"""The article's main claims in its own words, each with the statements that a run can test."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape

import pandas as pd

from frequentiment.article.wordlists import TABLE_2, WORD_LISTS
from frequentiment.report import tables
from frequentiment.report.evidence import (
    NEAR_CHANCE,
    Answer,
    always_above_chance,
    answer,
    cheaper,
    highest,
    leads,
    matches_in_less_time,
    near_chance,
    nemenyi,
    not_behind,
    with_scores,
)
from frequentiment.report.page import Block, note, say, table
from frequentiment.study.results import Results
from frequentiment.study.statistics import MARGIN, MIN_DOMAINS, rank_test


def _keys(family: str, names: str) -> list[str]:
    return [f"{family}/{name}" for name in names.split()]


UNIGRAMS, BIGRAMS, TRIGRAMS = _keys("lexicon", "unigrams bigrams trigrams")
ADABOOST, FOREST = _keys("ensemble", "adaboost random_forest")
LOGISTIC = "supervised/logistic_regression"
_LEARNERS = "decision_tree bernoulli_nb multinomial_nb linear_svc logistic_regression"
SUPERVISED = _keys("supervised", _LEARNERS)
_OTHER_FUSION = _keys("ensemble", f"{_LEARNERS} gaussian_nb extra_tree")
_NGRAMS = {"Unigrams": UNIGRAMS, "Bigrams": BIGRAMS, "Trigrams": TRIGRAMS}
_HAND_MADE = [f"lexicon/{name}" for name in TABLE_2]
_AFINN = _keys("lexicon", "afinn_96 afinn_111")
_ESTABLISHED = _AFINN + _keys("lexicon", "mpqa bing_liu nrc_emotion")
_ORIENTATIONS = _keys("lexicon", "so_pmi so_lsa")
_AUTOMATIC = _ORIENTATIONS + [f"lexicon/{name}" for name in WORD_LISTS if name not in TABLE_2]

_ADABOOST_RANK = (
    "“Our best ensemble method—AdaBoost based on lexicon input—achieved an average rank of 5.5 and "
    "is not significantly different than all the supervised approaches apart from the very best "
    "Logistic Regression.” (section 5.3)"
)
_TWO_ENSEMBLES = (
    "“We show that AdaBoosting and Random Forests perform significantly better than the others, "
    "and on a par with supervised learners.” (section 6)"
)
_ADABOOST_BEST = (
    "“We conclude that AdaBoosting performed the best among all fusion classifiers and was not "
    "significantly worse than the best, baseline supervised methods.” (section 7)"
)

RULES = say(
    "Each claim is quoted, with its section, and split into statements. It holds if they are all "
    "true, holds in part if some are, and does not hold if none is. A statement stays open if the "
    "run lacks what it needs or the evidence is unclear. If all stay open, the claim cannot be "
    "settled here. Further checks ask what the article did not, so they never change a verdict.",
    "Scores are macro F. To compare two methods we take the first one's lead and its 95% interval, "
    "and the ends of that interval decide. A method beats another if the whole interval is above "
    f"0. It is on a par with it, or better, if the whole interval is above -{MARGIN}. The answer "
    "is no if the whole interval is below that mark, and unclear if the interval includes it. "
    "Where there are several rivals, the evidence shows the one that decides.",
    f"With {MIN_DOMAINS} domains or more, an interval comes from a paired t-test over domains, "
    "with no correction for the number of comparisons. With fewer it comes from the test reviews, "
    "and says nothing of other domains. Where the article says “significantly better” we use this "
    "interval too. It finds a lead more readily than the article's own test, Nemenyi's, does.",
    "Times, memory, sizes and comparisons with chance have no interval, so a close case could go "
    "the other way in another run.",
)


@dataclass(frozen=True)
class Claim:
    """A claim, as one run answers it."""

    title: str
    quotations: str  #: the article's exact words and their section, one quotation a line
    reading: str  #: how we take those words, one paragraph a line
    statements: dict[str, Answer]
    further: dict[str, Answer] = field(default_factory=dict)  #: these never change the verdict

    @property
    def verdict(self) -> str:
        words = [each.word for each in self.statements.values()]
        true, false = words.count("yes"), words.count("no")
        if not true + false:
            return "cannot be settled here"
        if true and false:
            return "holds in part"
        verdict, left = "holds" if true else "does not hold", len(words) - true - false
        return verdict + f" so far, with {left} of {len(words)} statements open" * bool(left)

    def show(self, titled: bool = False) -> Block:
        block = Block(f"<h2>{escape(self.title)}</h2>" * titled)
        block += Block(f"<blockquote>{say(*self.quotations.splitlines()).html}</blockquote>")
        block += note(f"Verdict: {self.verdict}", *self.reading.splitlines())
        for rows, heading, caption in [
            (self.statements, "Statement", f"Evidence on the claim ({self.title})."),
            (self.further, "Further check", f"Our own checks of the claim ({self.title})."),
        ]:
            if rows:
                frame = pd.DataFrame(rows.values(), pd.Index(rows, name=heading))
                block += table(frame.set_axis(["True?", "Evidence"], axis=1), caption)
        return block


def summary(claims: Iterable[Claim]) -> Block:
    verdicts = pd.Series({claim.title: claim.verdict for claim in claims}, name="Verdict")
    return table(verdicts.rename_axis("The claim, in short").to_frame(), "The verdicts in brief.")


def _tuned(results: Results) -> Results:
    return with_scores(results, results["experiments"].query("experiment == 'cuts'"))


def _all_three_beat(results: Results, rivals: list[str], whom: str) -> list[dict[str, Answer]]:
    """Return a statement for each frequentiment lexicon, and a further check with tuned cuts."""
    tuned = leads(_tuned(results), UNIGRAMS, rivals)
    return [
        {f"{name} beat {whom}": leads(results, key, rivals) for name, key in _NGRAMS.items()},
        {"Unigrams still do when all get tuned cut points": tuned},
    ]


def hypothesis_1(results: Results) -> Claim:
    return Claim(
        "Hypothesis 1: frequentiment beats lexicons made by people",
        "“Exploitation of the impact of unigram/bigram/trigram regarding both frequency and "
        "likelihood on a corpus upon its sentiment yields better results than expert annotation.” "
        "(section 1.4)",
        "We take “expert annotation” to mean the fixed lexicons of Table 2. This is the hypothesis "
        "that the article sets out to test. Its conclusions, judged next, claim less for phrases.",
        *_all_three_beat(results, _HAND_MADE, "every lexicon of Table 2"),
    )


def dictionaries(results: Results) -> Claim:
    best = _keys("lexicon", "bing_liu mpqa enchanted_learning")
    return Claim(
        "Unigrams beat the established lexicons, and phrases match them",
        "“The proposed unigram frequentiment approach managed to achieve significantly better "
        "performance than established dictionary-based ones such as AFINN, MPAA, Bing Liu's or NRC "
        "Canada's lexicons” (section 6)\n"
        "“The bigram frequentiment lexicons performed on a par with the best dictionary-based "
        "lexicons—Bing Liu, MPAA and Enchanted Learning, while remaining smaller. The trigram "
        "lexicons are comparable to AFFIN dictionary lexicons in performance while remaining up to "
        "50 times smaller.” (section 7)",
        "MPAA is MPQA, and AFFIN is AFINN. Of NRC Canada's lexicons we take the one in Table 2, "
        "NRC Emotion. The others are judged below.",
        {
            "Unigrams beat the lexicons named": leads(results, UNIGRAMS, _ESTABLISHED),
            "Bigrams are on a par with the three named": leads(results, BIGRAMS, best, by=-MARGIN),
            "Bigram lexicons are smaller than those": cheaper(results, BIGRAMS, best, cost="terms"),
            "Trigrams are on a par with AFINN": leads(results, TRIGRAMS, _AFINN, by=-MARGIN),
            "At best, trigram lexicons are 50 times smaller": cheaper(
                results, TRIGRAMS, _AFINN, times=50, cost="terms", at_best=True
            ),
        },
    )


def lexicon_speed(results: Results) -> Claim:
    return Claim(
        "Frequentiment lexicons beat some supervised learners, and are 3–5 times faster",
        "“the frequentiment-based lexicons with sentiment threshold selection outperform other "
        "popular lexicons and some supervised learners, while being 3–5 times faster than the "
        "supervised approach” (abstract)",
        "We test the article's best lexicon, the unigrams. The “popular lexicons” are those that "
        "section 6 names. For “the supervised approach” we time its best learner, logistic "
        "regression. Times are for one fold, starting from raw text.",
        {
            "Unigrams beat the popular lexicons": leads(results, UNIGRAMS, _ESTABLISHED),
            "They beat some supervised learner": leads(results, UNIGRAMS, SUPERVISED, some=True),
            "They are 3 times as fast, or more": cheaper(results, UNIGRAMS, [LOGISTIC], times=3),
        },
        {
            "They are 3 times as fast as every supervised learner": cheaper(
                results, UNIGRAMS, SUPERVISED, times=3
            )
        },
    )


def underperformers(results: Results) -> Claim:
    groups = {
        "SO-PMI and SO-LSA are": "so_pmi so_lsa",
        "Hashtag and Sentiment140's unigrams are": (
            "hashtag_unigrams hashtag_bigrams sentiment140_unigrams"
        ),
        "MSOL is": "msol",
        "Laptops is": "laptops_unigrams laptops_bigrams",
        "Yelp is": "yelp_unigrams yelp_bigrams",
    }

    def statements(run: Results, rule: str = "") -> dict[str, Answer]:
        bigrams = "lexicon/sentiment140_bigrams"
        return {
            f"{group} near chance{rule}": near_chance(run, _keys("lexicon", names))
            for group, names in groups.items()
        } | {
            f"Sentiment140's bigrams always beat chance{rule}": always_above_chance(run, bigrams),
            f"Frequentiment trigrams beat those bigrams{rule}": leads(run, TRIGRAMS, [bigrams]),
        }

    return Claim(
        "Automatic lexicons are near chance, except Sentiment140's bigrams",
        "“the underperforming lexicons: automatic lexicon generation methods SO-PMI and SO-LSA, "
        "and the NRC lexicons [43]. Underperforming means here, that their accuracy is close to "
        "random guess.” (section 5.2.3)\n"
        "“The Sentiment 140 lexicons with bigrams achieved quite well accuracy. It is still worse "
        "than trigram versions of the frequentiment, however it is always better than random "
        "guess.” (section 5.2.3)",
        f"We take “close to random guess” to mean an F, the measure of Figure 7, at most "
        f"{NEAR_CHANCE} above chance. A score below chance passes too. SO-PMI and SO-LSA get the "
        "neutral bands that the article tuned for them (section 4.1).\n"
        "Hashtag, Sentiment140, Laptops and Yelp give each term a score. Section 2.2 lists NRC's "
        "lexicons as “polarized”, with values of 1, 0 and -1, and does not say how it used these "
        "scores. Taking the sign of their sum is our decision, not the article's. It is hard on "
        "them: a sum is seldom exactly 0, so they seldom answer neutral. The further checks give "
        "every lexicon two cut points, tuned on the training reviews.",
        statements(results),
        statements(_tuned(results), ", with tuned cut points"),
    )


def automatic_lexicons(results: Results) -> Claim:
    return Claim(
        "Frequentiment beats the automatic lexicons",
        "“The frequentiment-based lexicons, outperforms all the other tested lexicons.” (section "
        "5.2.3)",
        "The sentence describes Figure 7, so the rivals are the lexicons of the claim above, under "
        "the same rules.",
        *_all_three_beat(results, _AUTOMATIC, "them all"),
    )


def hypothesis_2(results: Results) -> Claim:
    return Claim(
        "Hypothesis 2: ensembles are comparable to supervised methods, and more efficient",
        "“Employment of ensemble techniques on multiple lexicon outputs for learning of sentiment "
        "annotation schemes yields results comparable to supervised methods but is more "
        "efficient.” (section 1.4)\n"
        f"{_TWO_ENSEMBLES}\n"
        "“we use ensemble classification to improve the overall accuracy of the method” (abstract)",
        "These words do not name the best supervised method, so one of the five is enough, even "
        "the weakest. But the ensemble must match and outrun the same one. We take “efficient” to "
        "mean faster. The article counts memory too; that, and which ensemble is best, are judged "
        "below.",
        {
            f"{name} is on a par with some supervised learner, and faster": matches_in_less_time(
                results, key, SUPERVISED
            )
            for name, key in [("AdaBoost", ADABOOST), ("Random forest", FOREST)]
        }
        | {
            "AdaBoost beats each frequentiment lexicon": leads(
                results, ADABOOST, [*_NGRAMS.values()]
            )
        },
        {
            "AdaBoost is on a par with every supervised learner": leads(
                results, ADABOOST, SUPERVISED, by=-MARGIN
            )
        },
    )


def parity(results: Results) -> Claim:
    others = [key for key in SUPERVISED if key != LOGISTIC]
    return Claim(
        "The best ensemble is not significantly worse than supervised learning",
        "“We propose a novel method for counting sentiment orientation that outperforms supervised "
        "learning approaches in time and memory complexity and is not statistically significantly "
        "different from them in accuracy.” (abstract)\n"
        f"{_ADABOOST_RANK}\n"
        f"{_ADABOOST_BEST}",
        "We test the AdaBoost ensemble. Section 5.3 grants that logistic regression is ahead of "
        "it; the abstract and the conclusions make no exception. Significance depends on the test, "
        "so we use both the article's, Nemenyi's, and a paired test, which can detect smaller "
        "gaps. For the paired test, the answer is yes unless an interval lies wholly below 0. "
        "Finding no difference does not show that there is none. Time and memory are judged below.",
        {
            "By Nemenyi's test, no supervised learner is significantly ahead": nemenyi(
                results, ADABOOST, SUPERVISED
            ),
            "By a paired test, none is (abstract, section 7)": not_behind(
                results, ADABOOST, SUPERVISED
            ),
            "By a paired test, none is but logistic regression (section 5.3)": not_behind(
                results, ADABOOST, others
            ),
        },
    )


def best_fusion(results: Results) -> Claim:
    return Claim(
        "AdaBoost is the best fusion classifier",
        f"{_ADABOOST_BEST}\n{_TWO_ENSEMBLES}",
        "“Best” means the highest mean F, by however little. In the article's Table 3 that is "
        "AdaBoost. “The others” are the remaining fusion classifiers of section 3.2 and Table 3. "
        "Ours have today's scikit-learn defaults, which are not those of 2015. The comparisons "
        "with supervised learners are judged above.",
        {
            "AdaBoost has the highest mean": highest(results, ADABOOST, [FOREST, *_OTHER_FUSION]),
            "AdaBoost beats the others": leads(results, ADABOOST, _OTHER_FUSION),
            "Random forest beats the others": leads(results, FOREST, _OTHER_FUSION),
        },
    )


def ensemble_speed(results: Results) -> Claim:
    return Claim(
        "Ensembles are more than twice as fast as supervised learning",
        "“The lexicon-based ensemble is more than two times faster than the supervised learning "
        "approach” (section 5.3)\n"
        "“two of the proposed ensemble approaches achieved significantly comparable performance "
        "levels while remaining up to 3–5 times faster than the supervised approaches” (section 6)",
        "We time AdaBoost, with all its lexicons and from raw text, against logistic regression, "
        "the article's best learner. The two approaches are AdaBoost and random forest, and here "
        "we test only their speed. “Up to” names a best case, so one domain and one learner are "
        "enough. Times depend on the code as well as the method, and our code is not the authors'.",
        {
            "AdaBoost is more than twice as fast": cheaper(results, ADABOOST, [LOGISTIC], times=2),
        }
        | {
            f"At best, {name} is 3 times as fast, or more": cheaper(
                results, key, SUPERVISED, times=3, at_best=True
            )
            for name, key in [("AdaBoost", ADABOOST), ("random forest", FOREST)]
        },
        {
            "AdaBoost is twice as fast if tokenising is not counted": cheaper(
                results, ADABOOST, [LOGISTIC], times=2, cost="seconds once tokenised"
            ),
            "It is faster than every supervised learner": cheaper(results, ADABOOST, SUPERVISED),
        },
    )


def memory(results: Results) -> Claim:
    return Claim(
        "Ensembles use much less memory than supervised learning",
        "“the memory complexity of the ensemble method is much more efficient than the supervised "
        "method” (section 5.3)",
        "We take “much” to mean under half of the peak memory that Python and NumPy hold. The "
        "verdict is on our code, and may not be true of the authors': their lexicons scored one "
        "review at a time where ours score many at once, and our word matrix stores no zeros.\n"
        "The article's peak of “more than 120GB” is a report of its own run. It does not say that "
        "supervised learning needs so much, so we do not judge that figure.",
        {
            "AdaBoost takes under half of logistic regression's memory": cheaper(
                results, ADABOOST, [LOGISTIC], times=2, cost="MB"
            )
        },
    )


def easy_clothing(results: Results) -> Claim:
    why = "It takes two runs on SNAP's own files, one with repeated reviews and one without."
    return Claim(
        "Clothing is an easy domain",
        "“some of the domains are easier to analyze than others. In particular, the Clothes and "
        "Accessories domain gets much better results than others (0.8 for Logistic Regression)” "
        "(section 5)",
        "The article's Table 3 does show that score. Whether those reviews are easier, or are "
        "repeated between training and test, is a question about one file. Other clothing reviews "
        "cannot answer it.",
        {"SNAP's Clothing reviews are easier than the others": Answer("not tested", why)},
    )


def reported_test(results: Results) -> Claim:
    """Judge the article's rank test by its own Table 3, whatever the run found."""
    scores = tables.article("scores")
    published, test = with_scores(results, scores), rank_test(tables.by_domain(scores))
    return Claim(
        "The rank test is as reported",
        "“The Iman-Davenport procedure calculated the test statistic distributed according to "
        "F-distribution with 24 and 216 degrees of freedom.” (section 5.3)\n"
        "“We discarded the null hypothesis with a p-value 2.93⁻¹⁰ < 0.001” (section 5.3)\n"
        f"{_ADABOOST_RANK}\n"
        "“the unigram lexicon was ranked 7.7 and was not significantly worse than the higher "
        "ranked methods. For example it is not significantly worse than a Bernoulli or a Decision "
        "Tree supervised approach, while it remains significantly better than other tested "
        "lexicons.” (section 5.3)",
        "We recompute the test from the article's Table 3. Our ranks come from its printed scores, "
        "and can differ a little from those quoted. Of the p-value we judge only the bound, "
        "0.001, not the figure.",
        {
            "The methods differ, with p under 0.001": answer(
                test.p_value < 0.001, f"Iman and Davenport's test gives p = {test.p_value:.0e}."
            ),
            "The degrees of freedom fit the table": answer(
                test.degrees_of_freedom == (24, 216),
                f"Its {len(test.ranks)} methods give {test.degrees_of_freedom}.",
            ),
            "Logistic regression is significantly ahead of AdaBoost": nemenyi(
                published, LOGISTIC, [ADABOOST], beats=True
            ),
            "No method is significantly ahead of the unigrams": nemenyi(
                published, UNIGRAMS, test.ranks.index.drop(UNIGRAMS).tolist()
            ),
            "They are significantly ahead of the lexicons of Table 2": nemenyi(
                published, UNIGRAMS, _HAND_MADE, beats=True
            ),
        },
    )


#: The claims that a run is asked about, in the order of the pages.
CLAIMS = (
    *(hypothesis_1, dictionaries, lexicon_speed, underperformers, automatic_lexicons),
    *(hypothesis_2, parity, best_fusion, ensemble_speed, memory, easy_clothing),
)
