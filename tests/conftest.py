import numpy as np
import pandas as pd
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

WORDS = {
    -1: ["awful", "bad", "broken", "poor", "waste"],
    0: ["average", "middling", "plain", "ordinary"],
    1: ["good", "great", "lovely", "excellent", "perfect"],
}
FILLER = [a + b + c for a in "bdfkl" for b in ("an", "el", "or") for c in ("dex", "mip", "tov")]


def made_up(rows=300, seed=0):
    """Return distinct reviews in the ratio 1:1:2:1:1, whose words mostly follow their stars."""
    random = np.random.default_rng(seed)
    stars = np.resize([1, 2, 3, 3, 4, 5], rows)
    texts = []
    for star in stars:
        own = WORDS[np.sign(star - 3)]
        noise = random.choice(WORDS[random.integers(-1, 2)])
        first, second, third = random.choice(own, 3)
        filler = " ".join(random.choice(FILLER, 5))
        texts.append(f"It is {first}. The {filler} was {second}, {noise} and {third}.")
    return pd.DataFrame({"text": texts, "stars": stars})


@pytest.fixture(scope="session")
def make_reviews():
    return made_up


@pytest.fixture
def data(tmp_path):
    """A folder of two domains."""
    (tmp_path / "data").mkdir()
    for seed, name in enumerate(["hats", "shoes"]):
        made_up(seed=seed).to_csv(tmp_path / "data" / f"{name}.csv", index=False)
    return tmp_path / "data"


@pytest.fixture
def evaluated(monkeypatch):
    """The domain and fold of each task that a study computes."""
    from frequentiment.study import runner

    seen, evaluate = [], runner.evaluate

    def spy(task):
        seen.append((task.domain.name, task.fold))
        evaluate(task)

    monkeypatch.setattr(runner, "evaluate", spy)
    return seen
