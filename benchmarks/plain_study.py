"""The peer of the study benchmark: the article's method as a plain script, one fold at a time.

It uses NLTK, CountVectorizer and the same classifiers. It borrows the library's draws and
cleaned lexicons, so that both sides do the same work and their scores can be compared.
"""

import re
import warnings

import numpy as np
from bs4 import BeautifulSoup, MarkupResemblesLocatorWarning
from nltk.tokenize import PunktSentenceTokenizer, TreebankWordTokenizer
from sklearn.base import clone
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.linear_model import RidgeClassifier
from sklearn.metrics import f1_score
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.pipeline import make_pipeline
from unidecode import unidecode

from frequentiment.article.frequentiment import NGRAMS, STOP_WORDS
from frequentiment.article.orientation import seed_signs
from frequentiment.article.wordlists import TABLE_2, WORD_LISTS, locate, read_entries, tidy
from frequentiment.study.draws import draw_folds
from frequentiment.study.methods import FUSION, SUPERVISED

warnings.filterwarnings("ignore", category=MarkupResemblesLocatorWarning)
PUNKT, TREEBANK = PunktSentenceTokenizer(), TreebankWordTokenizer()
ridge = make_pipeline(CountVectorizer(), RidgeClassifier())  # a method of one's own


def tokenise(text):
    text = unidecode(BeautifulSoup(text, "html.parser").get_text(" ")).lower()
    sentences = (" ".join(TREEBANK.tokenize(part)) for part in PUNKT.tokenize(text))
    return [re.findall("[a-z]+", sentence.replace("'", "")) for sentence in sentences]


def ngrams(review, n):
    return [" ".join(words[i : i + n]) for words in review for i in range(len(words) - n + 1)]


def classify(scores, threshold):
    return np.sign(scores) * (np.abs(scores) >= threshold)


def frequentiment(n, train, test, stars):
    """Return the verdicts on the training and the test reviews."""

    def terms(review):
        return [t for t in ngrams(review, n) if n > 1 or (len(t) >= 5 and t not in STOP_WORDS)]

    vectoriser = CountVectorizer(analyzer=terms, binary=True, min_df=0.01)
    matrix = vectoriser.fit_transform(train)
    values = sum(
        (s - 3) / 2 * (matrix[stars == s].sum(axis=0) / matrix.sum(axis=0)).A1 / np.mean(stars == s)
        for s in range(1, 6)
    )
    scores, truth = matrix @ values, np.sign(stars - 3)
    best = max(
        np.arange(101) / 10, key=lambda t: f1_score(truth, classify(scores, t), average="macro")
    )
    return classify(scores, best), classify(vectoriser.transform(test) @ values, best)


def fixed(lexicon, term_sets):
    return np.sign([sum(lexicon[term] for term in terms & lexicon.keys()) for terms in term_sets])


def orientations(counts, test_counts, words):
    signs, present, found = seed_signs(words), counts.sign(), test_counts.sign()
    seeds, reviews = np.flatnonzero(signs), present.sum(axis=0).A1
    together = np.maximum((present.T @ present[:, seeds]).toarray(), 1)
    pmi = np.log2(together * counts.shape[0] / np.outer(reviews, reviews[seeds])) @ signs[seeds]
    vectors = TruncatedSVD(150, random_state=0).fit_transform(
        TfidfTransformer().fit_transform(counts).T
    )
    lsa = cosine_similarity(vectors, vectors[seeds]) @ signs[seeds]
    yield "lexicon/so_pmi", classify(found @ pmi, 1.1)
    yield "lexicon/so_lsa", classify(found @ lsa / np.maximum(found.sum(axis=1).A1, 1), 0.1)


def fit_all(family, classifiers, train, test, truth):
    for name, (_, classifier) in classifiers.items():
        model = clone(classifier)
        if "random_state" in model.get_params():
            model.set_params(random_state=0)
        yield f"{family}/{name}", model.fit(train, truth).predict(test)


def fold_verdicts(train, test, stars, lexicons):
    """Yield each method's test verdicts. With no lexicons, only frequentiment's."""
    columns = [frequentiment(n, train, test, stars) for n in NGRAMS.values()]
    yield from ((f"lexicon/{name}", pair[1]) for name, pair in zip(NGRAMS, columns, strict=True))
    if not lexicons:
        return
    sets = [[{t for n in (1, 2, 3) for t in ngrams(r, n)} for r in side] for side in (train, test)]
    for name, lexicon in lexicons.items():
        verdicts = fixed(lexicon, sets[1])
        yield f"lexicon/{name}", verdicts
        if name in TABLE_2:
            columns.append((fixed(lexicon, sets[0]), verdicts))
    truth = np.sign(stars - 3)
    yield from fit_all("ensemble", FUSION, *map(np.column_stack, zip(*columns, strict=True)), truth)
    vectoriser = CountVectorizer(analyzer=lambda review: ngrams(review, 1))
    counts = vectoriser.fit_transform(train), vectoriser.transform(test)
    yield from orientations(*counts, vectoriser.get_feature_names_out())
    yield from fit_all("supervised", SUPERVISED, *counts, truth)


def run(reviews, whole, lexicon_folder):
    """Return each method's mean F over ten folds."""
    names = [name for name in WORD_LISTS if whole and locate(name, lexicon_folder) is not None]
    lexicons = {name: tidy(read_entries(name, lexicon_folder)).to_dict() for name in names}
    reviews, splits = draw_folds(reviews)
    stars, scores = reviews.stars.to_numpy(int), {}
    for split in splits:
        train, test = ([tokenise(text) for text in reviews.text[rows]] for rows in split)
        truth = np.sign(stars[split.test] - 3)
        for key, verdicts in fold_verdicts(train, test, stars[split.train], lexicons):
            scores.setdefault(key, []).append(f1_score(truth, verdicts, average="macro"))
    return {key: np.mean(values) for key, values in scores.items()}


def run_ridge(reviews):
    """Return the mean F of `ridge` over ten folds."""
    reviews, splits = draw_folds(reviews)
    texts, truth = reviews.text, np.sign(reviews.stars.to_numpy(int) - 3)
    scores = [
        f1_score(truth[test], model.predict(texts[test]), average="macro")
        for train, test in splits
        for model in [clone(ridge).fit(texts[train], truth[train])]
    ]
    return {"own/ridge": np.mean(scores)}
