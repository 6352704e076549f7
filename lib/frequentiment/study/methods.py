"""The table of methods, which maps each name to an unfitted estimator."""

import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np
from sklearn.base import clone
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import BernoulliNB, GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier, ExtraTreeClassifier

from frequentiment.article.base import LexiconClassifier
from frequentiment.article.ensemble import LexiconEnsemble, article_lexicons
from frequentiment.article.fixed import FixedLexicon
from frequentiment.article.frequentiment import NGRAMS, Frequentiment
from frequentiment.article.orientation import SemanticOrientation
from frequentiment.article.supervised import WordClassifier
from frequentiment.article.wordlists import WORD_LISTS
from frequentiment.errors import InputError, unknown
from frequentiment.files.folders import domain_name
from frequentiment.study.keys import is_installed
from frequentiment.study.peers import RecurringTfidf, Vader
from frequentiment.study.settings import Settings
lazy from frequentiment.learned import IDEAS, LearnedLexicon

FAMILIES = ("lexicon", "ensemble", "supervised", "beyond", "own")
SIZES = (100, 300, 1_000, 3_000, 10_000, 20_000)

# scikit-learn's defaults, with iterations enough to converge.
SUPERVISED = {
    "decision_tree": ("Decision tree", DecisionTreeClassifier()),
    "bernoulli_nb": ("Bernoulli NB", BernoulliNB()),
    "linear_svc": ("Linear SVC", LinearSVC(max_iter=100_000)),
    "multinomial_nb": ("Multinomial NB", MultinomialNB()),
    "logistic_regression": ("Logistic regression", LogisticRegression(max_iter=5_000)),
}
FUSION = SUPERVISED | {
    "multinomial_nb": (  # it takes counts, so the verdicts become 0, 1 and 2
        "Multinomial NB",
        make_pipeline(FunctionTransformer(partial(np.add, 1)), MultinomialNB()),
    ),
    "gaussian_nb": ("Gaussian NB", GaussianNB()),
    "extra_tree": ("Extra tree", ExtraTreeClassifier()),
    "random_forest": ("Random forest", RandomForestClassifier()),
    "adaboost": ("AdaBoost", AdaBoostClassifier()),
}


@dataclass(frozen=True)
class Method:
    family: str
    name: str
    label: str
    estimator: Any
    #: Other parameters to try on the first fold, by experiment and variant.
    variants: dict[tuple[str, str], dict[str, Any]] = field(default_factory=dict)
    #: Whether its `prior` is to be the same estimator, as fitted to the other domains.
    pooled: bool = False

    @property
    def key(self) -> str:
        return f"{self.family}/{self.name}"


def seeded(estimator: Any, seed: int) -> Any:
    """Return an unfitted copy, with this seed wherever it has none."""
    copy = clone(estimator)
    parameters = copy.get_params()
    for splitter in (value for value in parameters.values() if hasattr(value, "get_n_splits")):
        if getattr(splitter, "random_state", seed) is None:
            splitter.random_state = seed
    unset = (name for name, value in parameters.items() if value is None)
    return copy.set_params(**{name: seed for name in unset if name.endswith("random_state")})


def _lexicons(settings: Settings) -> Iterator[Method]:
    method = partial(Method, "lexicon")
    for name, source in WORD_LISTS.items():
        folder = settings.lexicons if isinstance(source.folder, str) else None
        yield method(name, source.label, FixedLexicon(name, folder=folder))
    for name in ("pmi", "lsa"):
        estimator = SemanticOrientation(name, random_state=settings.seed)
        yield method(f"so_{name}", f"SO-{name.upper()}", estimator)
    rules = settings.pick(("min_share", "min_length", "max_threshold", "threshold_step"))
    for name, n in NGRAMS.items():
        yield method(name, f"Frequentiment {name}", Frequentiment(n=n, **rules))


def _classifiers(table: Mapping[str, Any], names: Any, seed: int) -> Iterator[tuple[str, str, Any]]:
    for name in set(names) - table.keys():
        raise unknown("classifier", name, table)
    for name, (label, classifier) in table.items():
        if name in (names or table):
            yield name, label, seeded(classifier, seed)


def _beyond(seed: int) -> Iterator[Method]:
    method = partial(Method, "beyond")
    yield method("vader", "VADER", Vader())
    words = RecurringTfidf(ngram_range=(1, 3), binary=True, min_df=3)
    tfidf = make_pipeline(words, LogisticRegression(alpha=1 / 3, max_iter=5_000))
    yield method("tfidf_logistic_regression", "TF-IDF logistic regression", tfidf)
    # Never the default prior, the ready-made lexicon: it may have seen the test reviews.
    learned = LearnedLexicon(prior=None, random_state=seed, n_jobs=1)
    variants = {("size", str(size)): {"max_terms": size} for size in SIZES}
    variants |= {("without", idea): without for idea, without in IDEAS.items()}
    yield method("learned_lexicon", "Learned lexicon", learned, variants)
    yield method("learned_lexicon_pooled", "Learned lexicon with prior", clone(learned), {}, True)


def own_method(name: str, estimator: Any) -> Method:
    """Check a user's estimator, and make it a method of the family "own"."""
    if not isinstance(name, str) or not name.strip() or "/" in name:
        raise InputError(f"A method's name is a text with no slash in it; got {name!r}.")
    if isinstance(estimator, type) or not all(
        hasattr(estimator, needed) for needed in ("fit", "predict", "get_params")
    ):
        raise InputError(
            f"The method {name!r} must be a scikit-learn classifier, with fit, predict and "
            f"get_params; got {estimator!r:.60}."
        )
    return Method("own", name, name, estimator)


def anchored(spec: str) -> str:
    """Write "module:name" as "/path/module.py:name" if that file is in the working folder."""
    module, _, name = spec.rpartition(":")
    path = Path(module.removesuffix(".py") + ".py").expanduser()
    return f"{path.absolute()}:{name}" if module and path.is_file() else spec


def _imported(spec: str) -> Method:
    where, _, name = spec.rpartition(":")
    path = Path(where)
    folder, where = (path.parent, path.stem) if path.suffix == ".py" else (Path.cwd(), where)
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    try:
        module = import_module(where)
        estimator = getattr(module, name)
    except Exception as error:
        raise InputError(f"Cannot import {spec}: {type(error).__name__}: {error}") from error
    if path.suffix == ".py" and not path.samefile(module.__file__ or folder):
        raise InputError(
            f"Cannot import {spec}: another module is called {where!r}. Rename the file."
        )
    if not is_installed(module):  # so that a cluster's workers need no copy of it
        cloudpickle.register_pickle_by_value(module)
    return own_method(name, estimator() if isinstance(estimator, type) else estimator)


def _own(settings: Settings) -> list[Method]:
    methods = [_imported(spec) for spec in settings.methods or () if ":" in spec]
    for path in map(Path, settings.wordlists or ()):
        (lexicon := FixedLexicon(path)).score_samples([""])  # a faulty list stops the run here
        methods.append(own_method(domain_name(path), lexicon))
    names = [method.name for method in methods]
    for name in {name for name in names if names.count(name) > 1}:
        raise InputError(f"Two of your methods or word lists are called {name!r}. Rename one.")
    return methods


def _fused(settings: Settings, lexicons: list[Method]) -> dict[str, Any]:
    known = {m.name: m.estimator for m in lexicons if isinstance(m.estimator, LexiconClassifier)}
    fused: dict[str, Any] = {}
    for name in settings.fuse or ["article"]:
        if name == "article":  # the article's own, even if a word list has one's name
            standard = {m.name: m.estimator for m in lexicons if m.family == "lexicon"}
            fused |= {each: standard[each] for each in article_lexicons(settings.lexicons)}
        elif name in known:
            fused[name] = known[name]
        else:
            raise unknown("lexicon to fuse", name, ["article", *known])
    return fused


def table_of_methods(settings: Settings) -> dict[str, Method]:
    """Return every method by its key, "family/name", with the parameters of a run."""
    methods, own = list(_lexicons(settings)), _own(settings)
    fused = _fused(settings, methods + own)
    for name, label, model in _classifiers(FUSION, settings.fusion, settings.seed):
        methods.append(Method("ensemble", name, f"{label} ensemble", LexiconEnsemble(fused, model)))
    for name, label, model in _classifiers(SUPERVISED, settings.classifiers, settings.seed):
        methods.append(Method("supervised", name, f"{label} on words", WordClassifier(model)))
    return {method.key: method for method in [*methods, *_beyond(settings.seed), *own]}


@cache
def standard_labels() -> dict[str, str]:
    """Return the name shown for each standard method, in the table's order."""
    return {key: method.label for key, method in table_of_methods(Settings()).items()}


def select(names: Collection[str], keys: Iterable[str]) -> list[str]:
    """Return the keys that are named, each by itself, its name or its family."""
    if not all(isinstance(name, str) for name in names):
        raise InputError('Give names of methods, or a dict of your own: {"name": classifier}.')
    names, aliases = set(names), {key: {key, *key.split("/")} for key in keys}
    known = set(FAMILIES).union(*aliases.values(), standard_labels())
    known |= {key.partition("/")[2] for key in standard_labels()}
    for name in sorted(names - known):
        raise unknown("method", name, sorted(known))
    return [key for key, each in aliases.items() if names & each]
