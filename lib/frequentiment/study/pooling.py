"""Learning from other reviews than a fold's own, without ever testing on one of them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.base import clone

from frequentiment.errors import InputError
from frequentiment.labels import macro_f
from frequentiment.study import keys
from frequentiment.study.domains import Domain
from frequentiment.study.methods import Method
from frequentiment.text.copies import fingerprints
lazy from frequentiment.learned.sampling import sample_reviews


def prior_path(method: Method, domain: Domain, others: tuple[Domain, ...]) -> Path:
    """Return where a domain's prior is kept."""
    inputs = [domain.results.name, len(domain.read()), *(other.results.name for other in others)]
    return domain.results / f"prior-{keys.key(keys.estimator_key(method.estimator), inputs)}.json"


def pool_prior(job: tuple[Method, Domain, tuple[Domain, ...]]) -> None:
    """Learn a lexicon from the other domains, less every text that this domain may test on."""
    method, domain, others = job
    own = fingerprints(domain.read()["text"].to_pylist())
    samples = (other.read("sample").to_pandas() for other in others)
    unseen = (sample[~np.isin(fingerprints(sample.text.tolist()), own)] for sample in samples)
    reviews = sample_reviews(unseen, method.estimator.random_state)
    try:
        model = clone(method.estimator).fit(reviews.text, reviews.stars)
    except InputError as error:
        raise InputError(
            f"{method.key} cannot run on {domain.name}, since the other domains hold too few "
            f"reviews that it does not: {error}"
        ) from None
    for stale in domain.results.glob("prior-*.json"):
        stale.unlink()
    model.save(prior_path(*job))


def transfer(
    method: Method, domain: Domain, others: tuple[Domain, ...]
) -> Iterator[tuple[str, float]]:
    """Fit to one domain's first fold, and yield the F on each domain's, less any copies."""
    train = domain.split(1).train
    model = clone(method.estimator).fit(texts := domain.inputs(train), domain.stars(train))
    seen = fingerprints(texts)
    for target in (domain, *others):
        test = target.split(1).test
        test = test[~np.isin(fingerprints(target.inputs(test)), seen)]
        predicted = model.predict(target.inputs(test))
        yield target.name, macro_f(target.stars(test), predicted) if len(test) else np.nan


def seen_by_priors(estimator: Any, domain: Domain, rows: np.ndarray) -> np.ndarray:
    """Tell which reviews were trained on by a lexicon that an estimator starts from."""
    seen = np.zeros(len(rows), bool)
    for part in [estimator, *estimator.get_params().values()]:
        if hasattr(type(part), "read_prior") and (prior := part.read_prior()):
            if not prior.remembers:
                raise InputError(
                    "A prior does not say which reviews it learned from, so they might be tested. "
                    "Save it with `fit --keep-seen` or `save(path, seen=True)`."
                )
            seen |= prior.has_seen(fingerprints(domain.inputs(rows)))
    if seen.all():
        raise InputError(
            f"A prior was trained on every test review of {domain.name}. Use prior=None."
        )
    return seen
