"""Spellings of a rating, and scales."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from frequentiment import Frequentiment, LexiconEnsemble, macro_f, read_reviews, stars_to_labels
from frequentiment.errors import InputError
from frequentiment.files.ratings import OFF_SCALE, UNREADABLE, ZERO, Scale

seeded = settings(derandomize=True, deadline=None, database=None)
SPELLINGS = [
    *("{}", "{}.0", "{},0", "{}.000", "{}/5", "{} / 5", "{} stars", "{} out of 5", "{}★"),
    *("{}.0 out of 5 stars", "Rated {} out of 5 stars", "{},0 von 5 Sternen", "{} sur 5"),
    *(
        "{},0 de 5 estrelas",
        "5つ星のうち{}.0",
        "{}.0 of 5 bubbles",
        "{} star rating",
        "Arvosana {}/5",
    ),
]


@seeded
@given(
    stars=st.integers(1, 5),
    spelling=st.sampled_from(SPELLINGS),
    case=st.sampled_from([str, str.upper, str.title]),
    space=st.sampled_from([" ", "\xa0", "  "]),
)
def test_every_spelling_gives_its_stars(stars, spelling, case, space):
    assert Scale().stars(case(f" {spelling.format(stars)} ").replace(" ", space)) == stars


@pytest.mark.parametrize("written", ["４", "４．０／５", "4E+00", "4,00E+00", f"{4:.18e}"])
def test_full_width_digits_and_exponents(written):
    assert Scale().stars(written) == 4


@pytest.mark.parametrize("drawn", ["★★★★☆", "★★★★", "★ ★ ★ ★ ☆", "⭐️⭐️⭐️⭐️", "FOUR", "Four stars"])
def test_stars_drawn_or_in_words(drawn):
    assert Scale().stars(drawn) == 4


@pytest.mark.parametrize(
    "text",
    [
        "good",
        "4 or 5",
        "3-4",
        "4/5/2024",
        "2024-05-04",
        "4,000",
        "80%",
        "true",
        "nan",
        "4e0",
        "not one",
        "3-4 of 5",
    ],
)
def test_an_uncertain_rating_is_never_guessed(text):
    assert Scale().stars(text) == UNREADABLE


@pytest.mark.parametrize("text", ["7", "4.5", "-1", "4/10", "★★☆☆", "★★★½☆"])
def test_another_scale_is_not_taken_for_stars(text):
    assert Scale().stars(text) == OFF_SCALE


@seeded
@given(st.text() | st.text("0123456789.,/- ★☆"))
def test_stars_come_only_from_text_that_shows_them(text):
    outcome = Scale().stars(text)
    if isinstance(outcome, int):
        assert 1 <= outcome <= 5
        assert str(outcome) in text or text.count("★") + text.count("⭐") == outcome


@seeded
@given(low=st.integers(-10, 10), steps=st.integers(1, 100))
def test_a_declared_scale_keeps_the_order_and_the_ends(low, steps):
    scale = Scale.parse(f"{low}-{low + steps}")
    stars = [scale.stars(str(rating)) for rating in range(low, low + steps + 1)]
    assert stars == sorted(stars)
    assert (stars[0], stars[-1]) == (1, 5)
    assert {scale.stars(str(low - 1)), scale.stars(str(low + steps + 1))} <= {OFF_SCALE, ZERO}


@pytest.mark.parametrize(
    ("scale", "ratings", "stars"),
    [
        ("1-10", range(1, 11), [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]),
        ("1-10", ["1/10", "4/10", "10/10"], [1, 2, 5]),
        ("0-10", range(11), [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5]),
        ("1-5", [half / 2 for half in range(2, 11)], [1, 1, 2, 2, 3, 4, 4, 5, 5]),
        ("0.5-5", [half / 2 for half in range(1, 11)], [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]),
    ],
)
def test_another_scale_must_be_declared(tmp_path, scale, ratings, stars):
    path = tmp_path / "reviews.csv"
    path.write_text("text,rating\n" + "".join(f"Fine,{rating}\n" for rating in ratings))
    with pytest.raises(InputError, match="--scale"):
        read_reviews(path)
    assert read_reviews(path, scale=scale).stars.tolist() == stars


@pytest.mark.parametrize("scale", ["10", "5-1", "3-3", "one-ten", ""])
def test_a_scale_needs_two_ends(scale):
    with pytest.raises(InputError, match="as in 1-10"):
        Scale.parse(scale)


@pytest.fixture
def column(tmp_path):
    def save(name, cells):
        path = tmp_path / "reviews.csv"
        path.write_text(f"text,{name}\n" + "".join(f"Fine,{cell}\n" for cell in cells))
        return path

    return save


@pytest.mark.parametrize("name", ["label", "Sentiment", "polarity", "rating", "verdict"])
def test_labels_as_words(column, name):
    reviews = read_reviews(column(name, ["NEG", "Neutral ", "ambiguous", "very positive", ""]))
    assert reviews.label.tolist() == ["negative", "neutral", "positive"]
    assert reviews.columns.tolist() == ["text", "label"]
    assert reviews.attrs["left_out"] == {"another label": 1, "no label": 1}


@pytest.mark.parametrize("name", ["label", "rating"])
@pytest.mark.parametrize("numbers", [(0, 1), (1, 2), (-1, 1), (0, 1, 2), (-1, 0, 1), (1, 2, 3)])
def test_numbers_that_could_be_labels_need_a_flag(column, name, numbers):
    path = column(name, numbers * 600)
    with pytest.raises(InputError, match=f"--label-column '{name}'.*--scale"):
        read_reviews(path)
    expected = ["negative", *["neutral"] * (len(numbers) - 2), "positive"]
    assert read_reviews(path, label_column=name).label.tolist() == expected * 600


def test_the_whole_column_decides_what_numbers_mean(column):
    low = [1] * 10_000 + [2] * 10_000
    assert read_reviews(column("label", [*low, 3]), label_column="label").label[10_000] == "neutral"
    assert read_reviews(column("rating", [*low, 5])).stars[10_000] == 2
    with pytest.raises(InputError, match="--rating-column and --scale"):
        read_reviews(column("label", range(5)), label_column="label")


def test_stars_stay_stars(column):
    assert read_reviews(column("label,rating", ["positive,4"])).stars.tolist() == [4]
    assert read_reviews(column("stars", [1, 2])).stars.tolist() == [1, 2]
    assert read_reviews(column("rating", ["1/5", "2/5"])).stars.tolist() == [1, 2]
    assert read_reviews(column("rating", [1, 2]), scale="1-5").stars.tolist() == [1, 2]


@pytest.mark.parametrize("numbers", [[1, 2, 3], [2.0, 1.0, 2.0]])
def test_numbers_that_could_be_labels_are_refused_in_python_too(numbers):
    with pytest.raises(InputError, match=r"subtract 1.*stars_to_labels"):
        Frequentiment().fit(["Awful", "Plain", "Lovely"], numbers)
    with pytest.raises(InputError, match="could be stars or labels"):
        macro_f(numbers, numbers)
    assert macro_f(numbers, stars_to_labels(numbers)) == 1


@pytest.mark.parametrize("model", [Frequentiment(), LexiconEnsemble(["simplest"])])
def test_low_stars_from_a_file_can_be_learned(column, model):
    reviews = read_reviews(column("rating", [1, 2, 3] * 4), scale="1-5")
    for y in (reviews.stars, reviews.stars.astype(float), stars_to_labels([1, 2, 3] * 4)):
        assert model.fit(reviews.text, y).classes_.tolist() == ["negative", "neutral"]
