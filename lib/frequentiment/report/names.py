"""A user's names, as headings, labels and addresses: as typed, and always told apart."""

import re
from collections.abc import Iterable
from itertools import count, takewhile
from operator import eq
from string import punctuation
from textwrap import wrap
from unicodedata import normalize

import regex

_TITLES = {
    "movies_tv": "Movies & TV",
    "sports_outdoors": "Sports & Outdoors",
    "toys_games": "Toys & Games",
    "video_games": "Video Games",
}
_ADDRESS_LETTERS = 56  # of up to four bytes each, and a file's name holds 255


def title(domain: str) -> str:
    """Return a domain's name as it is shown. One plain lower-case word gets a capital."""
    return _TITLES.get(domain, domain.capitalize() if re.fullmatch("[a-z]+", domain) else domain)


def titles(domains: Iterable[str]) -> dict[str, str]:
    """Return each domain's title, or its bare name where two titles would be the same."""
    shown = {domain: title(domain) for domain in domains}
    taken = list(shown.values())
    return {domain: name if taken.count(name) == 1 else domain for domain, name in shown.items()}


def unused(name: str, taken: Iterable[str], form: str = "{}-{}") -> str:
    """Return a name, with a number after it if it is taken."""
    taken = set(taken)
    candidates = (form.format(name, number) if number > 1 else name for number in count(1))
    return next(candidate for candidate in candidates if candidate not in taken)


def _cut(name: str, others: list[str], room: int) -> str:
    """Keep a long name's start, and the place where it leaves the name that is most like it."""
    if len(name) <= room:
        return name
    matches = (map(eq, name, other, strict=False) for other in others if other != name)
    alike = (sum(takewhile(bool, letters)) for letters in matches)
    shared, head = name[: max(alike, default=0)], name[: room // 3]
    if len(shared) < room * 2 // 3:
        return name[: room - 1] + "…"
    head = re.sub(r"(?<=\w)\W+\w*$", "", head)  # both parts end with a word, if they can
    parting = len(re.sub(rf"\w{{0,{room // 3}}}$", "", shared))
    fitting = re.compile(r"(?<!\S)\w").search(name, len(name) - room + len(head) + 1)
    text = f"{head}…{name[min(parting, fitting.start()) if fitting else parting :]}"
    return text if len(text) <= room else text[: room - 1] + "…"


def short(names: Iterable[str], width: int = 18, lines: int = 2) -> list[str]:
    """Wrap and cut names to fit a figure, keeping what tells them apart.

    >>> short(["Home > Kitchen > Small appliances > Kettles",
    ...        "Home > Kitchen > Small appliances > Toasters"])
    ['Home…appliances >\\nKettles', 'Home…appliances >\\nToasters']
    """
    names = [" ".join(name.split()) for name in names]
    labels: list[str] = []
    for name in names:
        tries = (wrap(_cut(name, names, room), width) for room in range(width * lines, 0, -1))
        label = "\n".join(next(each for each in tries if len(each) <= lines))
        labels.append(unused(label, labels, "{} ({})"))
    return labels


def heading(text: str) -> str:
    r"""Return Markdown that shows a text as it is, on one line.

    >>> print(heading("<b>Tools</b> $x$"))
    \<b\>Tools\<\/b\> \$x\$
    """
    return re.sub(f"[{re.escape(punctuation)}]", r"\\\g<0>", " ".join(text.split())) or "Unnamed"


def slug(text: str) -> str:
    """Return the words of a text, in any script, joined by hyphens."""
    return "-".join(
        regex.findall(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*", re.sub("['’]", "", text.lower()))
    )


def page_names(prefix: str, domains: list[str]) -> dict[str, str]:
    """Return the address of each domain's page.

    >>> list(page_names("run", ["Women's T-Shirts", "家電", "C", "C++"]).values())
    ['run-womens-t-shirts', 'run-家電', 'run-c', 'run-c-2']
    """
    slugs = [slug(normalize("NFC", domain)) or "domain" for domain in domains]
    pages: dict[str, str] = {}
    for domain, words in zip(domains, slugs, strict=True):
        pages[domain] = unused(
            f"{prefix}-{slug(_cut(words, slugs, _ADDRESS_LETTERS))}", pages.values()
        )
    return pages
