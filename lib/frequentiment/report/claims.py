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
    "Our best ensemble method—AdaBoost based on lexicon input—achieved an average rank of 5.5 and "
    "is not significantly different than all the supervised approaches apart from the very best "
    "Logistic Regression."
)
_TWO_ENSEMBLES = (
    "We show that AdaBoosting and Random Forests perform significantly better than the others, and "
    "on a par with supervised learners."
)
_ADABOOST_BEST = (
    "We conclude that AdaBoosting performed the best among all fusion classifiers and was not "
    "significantly worse than the best, baseline supervised methods."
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
    "and says nothing of other domains.",
)


@dataclass(frozen=True)
class Claim:
    """A claim, as one run answers it."""

    title: str
    quotations: list[tuple[str, str]]  #: where the article says it, and its exact words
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
        quoted = "".join(
            f"<p>“{escape(words)}” ({where if where == 'abstract' else f'section {where}'})</p>"
            for where, words in self.quotations
        )
        block = Block(
            f"<h2>{escape(self.title)}</h2>" * titled + f"<blockquote>{quoted}</blockquote>"
        )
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
    words = (
        "Exploitation of the impact of unigram/bigram/trigram regarding both frequency and "
        "likelihood on a corpus upon its sentiment yields better results than expert annotation."
    )
    return Claim(
        "Hypothesis 1: frequentiment beats lexicons made by people",
        [("1.4", words)],
        "We take “expert annotation” to mean the fixed lexicons of Table 2. This is the hypothesis "
        "that the article sets out to test. Its conclusions, judged next, claim less for phrases.",
        *_all_three_beat(results, _HAND_MADE, "every lexicon of Table 2"),
    )


def dictionaries(results: Results) -> Claim:
    unigrams = (
        "The proposed unigram frequentiment approach managed to achieve significantly better "
        "performance than established dictionary-based ones such as AFINN, MPAA, Bing Liu's or "
        "NRC Canada's lexicons"
    )
    phrases = (
        "The bigram frequentiment lexicons performed on a par with the best dictionary-based "
        "lexicons—Bing Liu, MPAA and Enchanted Learning, while remaining smaller. The trigram "
        "lexicons are comparable to AFFIN dictionary lexicons in performance"
    )
    best = _keys("lexicon", "bing_liu mpqa enchanted_learning")
    return Claim(
        "Unigrams beat the established lexicons, and phrases match them",
        [("6", unigrams), ("7", phrases)],
        "MPAA is MPQA, and AFFIN is AFINN. Of NRC Canada's lexicons we take the one in Table 2, "
        "NRC Emotion. The others are judged below.",
        {
            "Unigrams beat the lexicons named": leads(results, UNIGRAMS, _ESTABLISHED),
            "Bigrams are on a par with the three named": leads(results, BIGRAMS, best, by=-MARGIN),
            "Bigram lexicons are smaller than those": cheaper(results, BIGRAMS, best, cost="terms"),
            "Trigrams are on a par with AFINN": leads(results, TRIGRAMS, _AFINN, by=-MARGIN),
        },
    )


def lexicon_speed(results: Results) -> Claim:
    words = (
        "the frequentiment-based lexicons with sentiment threshold selection outperform other "
        "popular lexicons and some supervised learners, while being 3–5 times faster than the "
        "supervised approach"
    )
    return Claim(
        "Frequentiment lexicons beat some supervised learners, and are 3–5 times faster",
        [("abstract", words)],
        "We test the article's best lexicon, the unigrams. For “the supervised approach” we time "
        "its best learner, logistic regression. Times are for one fold, starting from raw text.",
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
    poor = (
        "the underperforming lexicons: automatic lexicon generation methods SO-PMI and SO-LSA, and "
        "the NRC lexicons [43]. Underperforming means here, that their accuracy is close to random "
        "guess."
    )
    exception = (
        "The Sentiment 140 lexicons with bigrams achieved quite well accuracy. It is still worse "
        "than trigram versions of the frequentiment, however it is always better than random guess."
    )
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
            f"Frequentiment trigrams beat them{rule}": leads(run, TRIGRAMS, [bigrams]),
        }

    return Claim(
        "Automatic lexicons are near chance, except Sentiment140's bigrams",
        [("5.2.3", poor), ("5.2.3", exception)],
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
    words = "The frequentiment-based lexicons, outperforms all the other tested lexicons."
    return Claim(
        "Frequentiment beats the automatic lexicons",
        [("5.2.3", words)],
        "The sentence describes Figure 7, so the rivals are the lexicons of the claim above, under "
        "the same rules.",
        *_all_three_beat(results, _AUTOMATIC, "them all"),
    )


def hypothesis_2(results: Results) -> Claim:
    words = (
        "Employment of ensemble techniques on multiple lexicon outputs for learning of sentiment "
        "annotation schemes yields results comparable to supervised methods but is more efficient."
    )
    gain = "we use ensemble classification to improve the overall accuracy of the method"
    return Claim(
        "Hypothesis 2: ensembles are comparable to supervised methods, and more efficient",
        [("1.4", words), ("6", _TWO_ENSEMBLES), ("abstract", gain)],
        "These words do not name the best supervised method, so being on a par with one of the "
        "five is enough here. We take “efficient” to mean faster than logistic regression. Memory, "
        "and which ensemble is best, are judged below.",
        {
            f"{name} is on a par with some supervised learner": leads(
                results, key, SUPERVISED, by=-MARGIN, some=True
            )
            for name, key in [("Random forest", FOREST), ("AdaBoost", ADABOOST)]
        }
        | {
            "AdaBoost is faster than logistic regression": cheaper(results, ADABOOST, [LOGISTIC]),
            "It beats each frequentiment lexicon": leads(results, ADABOOST, [*_NGRAMS.values()]),
        },
        {
            "AdaBoost is on a par with every supervised learner": leads(
                results, ADABOOST, SUPERVISED, by=-MARGIN
            )
        },
    )


def parity(results: Results) -> Claim:
    abstract = (
        "We propose a novel method for counting sentiment orientation that outperforms supervised "
        "learning approaches in time and memory complexity and is not statistically significantly "
        "different from them in accuracy."
    )
    others = [key for key in SUPERVISED if key != LOGISTIC]
    return Claim(
        "The best ensemble is not significantly worse than supervised learning",
        [("abstract", abstract), ("5.3", _ADABOOST_RANK), ("7", _ADABOOST_BEST)],
        "We test the AdaBoost ensemble. Section 5.3 grants that logistic regression is ahead of "
        "it; the abstract and the conclusions make no exception. Significance depends on the test, "
        "so we use both the article's, Nemenyi's, and a paired test, which can detect smaller "
        "gaps. For the paired test, the answer is yes unless an interval lies wholly below 0. "
        "Finding no difference does not show that there is none. Time and memory are judged below.",
        {
            "By Nemenyi's test, no supervised learner is significantly ahead": nemenyi(
                results, ADABOOST, SUPERVISED, ahead=False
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
        [("7", _ADABOOST_BEST), ("6", _TWO_ENSEMBLES)],
        "“Best” means the highest mean F. “The others” are the remaining fusion classifiers of "
        "section 3.2 and Table 3. Ours have today's scikit-learn defaults, which are not those of "
        "2015. The comparisons with supervised learners are judged above.",
        {
            "AdaBoost has the highest mean": highest(results, ADABOOST, [FOREST, *_OTHER_FUSION]),
            "AdaBoost beats the others": leads(results, ADABOOST, _OTHER_FUSION),
            "Random forest beats the others": leads(results, FOREST, _OTHER_FUSION),
        },
    )


def ensemble_speed(results: Results) -> Claim:
    twice = (
        "The lexicon-based ensemble is more than two times faster than the supervised learning "
        "approach"
    )
    up_to = (
        "two of the proposed ensemble approaches achieved significantly comparable performance "
        "levels while remaining up to 3–5 times faster than the supervised approaches"
    )
    return Claim(
        "Ensembles are more than twice as fast as supervised learning",
        [("5.3", twice), ("6", up_to)],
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
    words = (
        "the memory complexity of the ensemble method is much more efficient than the supervised "
        "method"
    )
    return Claim(
        "Ensembles use much less memory than supervised learning",
        [("5.3", words)],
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
    words = (
        "some of the domains are easier to analyze than others. In particular, the Clothes and "
        "Accessories domain gets much better results than others (0.8 for Logistic Regression)"
    )
    why = "It takes two runs on SNAP's own files, one with repeated reviews and one without."
    return Claim(
        "Clothing is an easy domain",
        [("5", words)],
        "The article's Table 3 does show that score. Whether those reviews are easier, or are "
        "repeated between training and test, is a question about one file. Other clothing reviews "
        "cannot answer it.",
        {"SNAP's Clothing reviews are easier than the others": Answer("not tested", why)},
    )


def reported_test(results: Results) -> Claim:
    """Judge the article's rank test by its own Table 3, whatever the run found."""
    scores = tables.article("scores")
    published, test = with_scores(results, scores), rank_test(tables.by_domain(scores))
    freedom = (
        "The Iman-Davenport procedure calculated the test statistic distributed according to "
        "F-distribution with 24 and 216 degrees of freedom."
    )
    rejected = "We discarded the null hypothesis"
    unigrams = (
        "the unigram lexicon was ranked 7.7 and was not significantly worse than the higher ranked "
        "methods"
    )
    return Claim(
        "The rank test is as reported",
        [("5.3", words) for words in (freedom, rejected, _ADABOOST_RANK, unigrams)],
        "We recompute the test from the article's Table 3. Our ranks come from its printed scores, "
        "and can differ a little from those quoted.",
        {
            "The methods differ": answer(
                test.significant, f"Iman and Davenport's test gives p = {test.p_value:.0e}."
            ),
            "The degrees of freedom fit the table": answer(
                test.degrees_of_freedom == (24, 216),
                f"Its {len(test.ranks)} methods give {test.degrees_of_freedom}.",
            ),
            "Logistic regression is significantly ahead of AdaBoost": nemenyi(
                published, ADABOOST, [LOGISTIC], ahead=True
            ),
            "No method is significantly ahead of the unigrams": nemenyi(
                published, UNIGRAMS, test.ranks.index.drop(UNIGRAMS).tolist(), ahead=False
            ),
        },
    )


#: The claims that a run is asked about, in the order of the pages.
CLAIMS = (
    *(hypothesis_1, dictionaries, lexicon_speed, underperformers, automatic_lexicons),
    *(hypothesis_2, parity, best_fusion, ensemble_speed, memory, easy_clothing),
)
