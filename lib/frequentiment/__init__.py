"""Sentiment lexicons learned from star-rated reviews."""

# Imported on first use, so that the command starts at once.
lazy from frequentiment.article.ensemble import LexiconEnsemble
lazy from frequentiment.article.fixed import FixedLexicon
lazy from frequentiment.article.frequentiment import Frequentiment
lazy from frequentiment.article.orientation import SemanticOrientation
lazy from frequentiment.article.supervised import WordClassifier
lazy from frequentiment.files import read_reviews
lazy from frequentiment.labels import macro_f, macro_f_scorer, stars_to_labels
lazy from frequentiment.learned import LearnedLexicon
lazy from frequentiment.study.run import Study
lazy from frequentiment.summary.tables import summarise

__version__ = "0.2.0"
__all__ = [
    "FixedLexicon",
    "Frequentiment",
    "LearnedLexicon",
    "LexiconEnsemble",
    "SemanticOrientation",
    "Study",
    "WordClassifier",
    "macro_f",
    "macro_f_scorer",
    "read_reviews",
    "stars_to_labels",
    "summarise",
]
