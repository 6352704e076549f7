"""Removing HTML from reviews without losing words that merely look like it."""

import html
import re

lazy from bs4 import BeautifulSoup

#: Tags that separate words.
BLOCK_TAGS = frozenset(
    """address article aside blockquote body br caption center dd div dl dt figcaption figure
    footer h1 h2 h3 h4 h5 h6 head header hr html iframe img input li ol p pre script section
    style table tbody td tfoot th thead title tr ul video""".split()  # noqa: SIM905
)
#: Tags that may stand inside a word.
INLINE_TAGS = frozenset(
    """a abbr b big cite code del em font i ins mark q s small span strike strong sub sup tt u
    wbr""".split()  # noqa: SIM905
)

# A known name, then attributes that all have values: "<a bit small, price>" is no tag.
_ATTRIBUTE = r"""\s++[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>"']++)"""
_OPENING = re.compile(
    rf"<(?:(/?)({'|'.join(sorted(BLOCK_TAGS | INLINE_TAGS))})(?:{_ATTRIBUTE})*\s*+/?>)?",
    re.IGNORECASE | re.ASCII,
)
# With its semicolon only: HTML would read "fit&regular" as "fit®ular".
_ENTITY = re.compile(r"&#?\w{1,32};", re.ASCII)


def _plain_tag(match: re.Match[str]) -> str:
    closing, name = match.groups()
    if name is None:
        return "&lt;"
    return " " if name.lower() in BLOCK_TAGS else f"<{closing}{name}>"


def strip_html(text: str) -> str:
    """Turn block tags into spaces, drop inline tags and decode entities.

    The parser sees only well-formed tags. Given any other ``<`` it would swallow words,
    and can take quadratic time.

    >>> strip_html("I <3 it<br />un<b>usable</b> &amp; cheap")
    'I <3 it unusable & cheap'
    """
    if "<" in text:
        text = _OPENING.sub(_plain_tag, text)
    if "<" in text:
        text = BeautifulSoup(text.replace("&", "&amp;"), "html.parser").get_text()
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
