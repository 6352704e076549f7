"""How well a lexicon fitted to some reviews will do on others like them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from rich.console import Group
from rich.table import Table
from sklearn.base import clone

from frequentiment.errors import InputError
from frequentiment.labels import CLASSES, class_f, confusion, label_polarity, polarity
from frequentiment.learned.estimator import LearnedLexicon
from frequentiment.learned.texts import fingerprint_column
from frequentiment.learned.training import FOLDS, assign_folds

MOST_REVIEWS = 50_000  #: past this many, cross-validation runs on a seeded sample


@dataclass(frozen=True, eq=False)
class Assessment:
    """The result of cross-validation."""

    counts: np.ndarray  #: true classes in rows, predicted ones in columns
    seen: int  #: reviews that were not tested, because the prior was trained on them
    sampled: bool
    alone: bool  #: whether the prior was left out, because its reviews are not known

    def __rich__(self) -> Group:
        notes = []
        if self.sampled:
            notes.append(f"Cross-validation used a seeded sample of {MOST_REVIEWS:,} reviews.")
        if self.alone:
            notes.append(
                "These figures are without the prior. It keeps no record of its reviews, and "
                "would flatter them if it was trained on these."
            )
        if self.seen:
            notes.append(f"Reviews left out because the prior was trained on them: {self.seen:,}.")
        if not (tested := self.counts.sum()):
            return Group("No reviews could be cross-validated.", *notes)

        table = Table("true class", box=None, padding=(0, 3, 0, 0))
        for heading in (*(f"as {name}" for name in CLASSES), "F"):
            table.add_column(heading, justify="right")
        for name, row, f in zip(CLASSES, self.counts, class_f(self.counts), strict=True):
            table.add_row(name, *(f"{count:,}" for count in row), f"{f:.3f}" if row.any() else "-")
        sizes = self.counts.sum(axis=1)
        majority = np.outer(sizes, np.arange(3) == sizes.argmax())
        ours, baseline = (
            f"macro F {class_f(counts)[sizes > 0].mean():.3f}, "
            f"accuracy {counts.trace() / tested:.3f}"
            for counts in (self.counts, majority)
        )
        return Group(
            f"Cross-validated on {tested:,} reviews, in {FOLDS} folds:",
            table,
            f"This lexicon: {ours}.",
            f"Majority baseline (always {CLASSES[sizes.argmax()]}): {baseline}.",
            *notes,
        )


def cross_validate(model: LearnedLexicon, reviews: pd.DataFrame, seed: int = 0) -> Assessment:
    """Refit a model on parts of `reviews` (text, stars), and test it on the rest.

    Copies of a text stay on one side, and no review that the prior was trained on is tested.
    A prior that cannot tell which those were is not used. Nor is one that has seen some of the
    reviews, if `model` was fitted and made no use of it.
    """
    if sampled := len(reviews) > MOST_REVIEWS:
        reviews = reviews.sample(MOST_REVIEWS, random_state=seed)
    fingerprints, prior = fingerprint_column(reviews.text.tolist()), model.read_prior()
    seen = prior.has_seen(fingerprints) if prior else np.zeros(len(reviews), bool)
    alone = prior is not None and not prior.remembers
    if alone or (seen.any() and getattr(model, "prior_weight_", None) == 0):
        model, seen = clone(model).set_params(prior=None), np.zeros_like(seen)
    folds, counts = assign_folds(fingerprints, seed), np.zeros((3, 3), np.int64)
    for fold in np.unique(folds[~seen]):
        train, test = reviews[folds != fold], reviews[(folds == fold) & ~seen]
        try:
            fitted = clone(model).fit(train.text, train.stars)
        except InputError:
            continue  # too few reviews are left to learn from
        predicted = label_polarity(fitted.predict(test.text))
        counts += confusion(polarity(test.stars.to_numpy()), predicted)
    return Assessment(counts, int(seen.sum()), sampled, alone)
