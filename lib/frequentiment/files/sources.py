"""Where the article's reviews and the optional lexicons are published, and on what terms."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Source:
    """One download. With no `file`, `url` is a page where a person has to get it."""

    title: str
    folder: str
    url: str
    terms: str
    file: str | None = None
    sha256: str | None = None


# SNAP's name, the article's count of reviews, and the SHA-256 in the omnirec library's loader.
_SNAP = {
    "automotive": (
        "Automotive",
        188_728,
        "3b46a17dfff27a566bdf59a33e68decf811b537151cb51393246a4fadfb1204f",
    ),
    "books": (
        "Books",
        12_886_488,
        "2b89e46f650ad88396300b9e697311ee2b7ddf26216f9ebcf0538bd3c5a5adff",
    ),
    "clothing": (
        "Clothing_&_Accessories",
        581_933,
        "b511639f6bf950caf01b956f8faf6bfd52fa6640c719b5c446526d25780d1216",
    ),
    "electronics": (
        "Electronics",
        1_241_778,
        "9029cee5e6f7209ceee7e4d52910397023c59d599430eb84b05fa1a6b822e3f4",
    ),
    "health": (
        "Health",
        428_781,
        "07f7c6bfd092ab255ee9f4f07243f37538cc6d3cc84c3e1ad929e4cf3e639910",
    ),
    "movies_tv": (
        "Movies_&_TV",
        7_850_072,
        "f93e43d1fafda9d64c424ac5cf6957e96a447dbee263afebe5ec5d144e41e350",
    ),
    "music": (
        "Music",
        6_396_350,
        "55470b89ba94e28fe557571e3a17c31c017628465057987c1f433ae5fb2f0815",
    ),
    "sports_outdoors": (
        "Sports_&_Outdoors",
        510_991,
        "4f545797da3af6f019f9c5fb1285b349f5c5861fbc3140bc1520fa8900068f5e",
    ),
    "toys_games": (
        "Toys_&_Games",
        435_996,
        "7ae7bead718c16685a1ea763adbcf78f2cc6ba404b35ca3aed55dc3bf19167a8",
    ),
    "video_games": (
        "Video_Games",
        463_669,
        "90d4624dfd0cef4715322d82ae8d0d6bc30622433b0cd235ac38fd405a757697",
    ),
}
SNAP_NAMES = {domain: name for domain, (name, _, _) in _SNAP.items()}

_NRC = "http://saifmohammad.com"
_RESEARCH = "research use; do not redistribute"
_UNSTATED = "none stated"


def _lexicon(
    name: str, title: str, url: str, terms: str, by_hand: bool = False
) -> dict[str, Source]:
    file = None if by_hand else url.rpartition("/")[2]
    return {name: Source(title, f"lexicons/{name}", url, terms, file)}


SOURCES: dict[str, Source] = {
    **{
        domain: Source(
            title=f"Amazon {name.replace('_', ' ')}, {reviews:,} reviews",
            folder="reviews",
            url=f"https://snap.stanford.edu/data/amazon/{name}.txt.gz",
            terms="research use; cite McAuley and Leskovec (2013)",
            file=f"{name}.txt.gz",
            sha256=sha256,
        )
        for domain, (name, reviews, sha256) in _SNAP.items()
    },
    **_lexicon(
        "mpqa",
        "MPQA Subjectivity Lexicon",
        "http://mpqa.cs.pitt.edu/lexicons/subj_lexicon/",
        "reported to be GPL",
        by_hand=True,
    ),
    **_lexicon(
        "enchanted",
        "Enchanted Learning word lists",
        "https://raw.githubusercontent.com/laugustyniak/textlytics/"
        "921e95abc53fc2c57d8f08a2a35b9fdb4def22d5/"
        "textlytics/data/lexicons/enchantedlearning.com.txt",
        _UNSTATED,
    ),
    **_lexicon(
        "nrc_hashtag",
        "NRC Hashtag Sentiment Lexicon",
        f"{_NRC}/WebDocs/NRC-Hashtag-Sentiment-Lexicon-v0.1.zip",
        _RESEARCH,
    ),
    **_lexicon(
        "sentiment140",
        "Sentiment140 Lexicon",
        f"{_NRC}/Lexicons/Sentiment140-Lexicon-v0.1.zip",
        _RESEARCH,
    ),
    **_lexicon(
        "msol",
        "Macquarie Semantic Orientation Lexicon",
        f"{_NRC}/Lexicons/MSOL-June15-09.txt.zip",
        _UNSTATED,
    ),
    **_lexicon(
        "nrc_amazon_laptops",
        "Amazon Laptop Sentiment Lexicon",
        f"{_NRC}/WebPages/lexicons.html",
        _RESEARCH,
        by_hand=True,
    ),
    **_lexicon(
        "nrc_yelp_restaurants",
        "Yelp Restaurant Sentiment Lexicon",
        f"{_NRC}/WebPages/lexicons.html",
        _RESEARCH,
        by_hand=True,
    ),
}


def how_to_get(name: str) -> str:
    """Return directions for getting a source, in plain text that is also Markdown."""
    source = SOURCES[name]
    if source.file is None:
        step = f"Download the {source.title} from {source.url} and put it in `DIR/{source.folder}`"
    else:
        step = f"Run `frequentiment fetch {name} --to DIR`"
    use = "`DIR/reviews` as the data" if name in SNAP_NAMES else "`--lexicons DIR/lexicons`"
    return f"{step}, then pass {use}. Terms: {source.terms}."
