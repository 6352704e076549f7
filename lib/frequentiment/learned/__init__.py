"""The learned lexicon: supervised accuracy at a lexicon's cost.

Scoring runs through `texts`, `tokeniser`, `terms`, `matching` and `lexicon`. Fitting adds
`corpus`, `descent`, `calibration` and `training`.
"""

lazy from frequentiment.learned.estimator import IDEAS, LearnedLexicon

__all__ = ["IDEAS", "LearnedLexicon"]
