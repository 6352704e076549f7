"""The learned lexicon's tokeniser and scorer, written for plainness and not for speed."""

import re
import unicodedata

from frequentiment.learned.tokeniser import APOSTROPHES, CONTRACTIONS, PUNCTUATION
from frequentiment.text.markup import strip_html

TOKEN = re.compile(
    r"(?P<face>(?:[:;=]-?[()/dp]|<3)(?![a-z0-9/]))"
    r"|(?P<word>(?:[0-9][./](?=[0-9]))?L+(?:'L+)*)"
    r"|(?P<stop>P)|(?P<symbol>S)".replace("L", "[a-z0-9L]").replace("P)", "[P.:;()])")
)


def kind(character):
    """Return the character itself if `TOKEN` knows it, or else a capital for its kind."""
    point, category = ord(character), unicodedata.category(character)
    if character.isascii() and (character.isalnum() or character in ":;=<-()/."):
        return character.lower()
    if character in APOSTROPHES:
        return "'"
    if character in PUNCTUATION:
        return "P"
    if 0xFE00 <= point < 0xFE10 or point in (0xFFFC, 0xFFFD) or point >= 0x32400:
        return " "
    unspaced = 0xE00 <= point < 0xF00 or 0x3040 <= point < 0x3100 or 0x3400 <= point < 0xA000
    if unspaced or point >= 0x20000 or category in ("So", "Sc", "No") or character in "%+":
        return "S"
    return "L" if category[0] == "L" or category in ("Mn", "Mc", "Nd") else " "


def tokens(text):
    """Return each token, and whether it is negated."""
    text = re.sub(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", " ", strip_html(text), flags=re.ASCII)
    text = unicodedata.normalize("NFC", text).casefold().replace("\N{SOFT HYPHEN}", "")
    text = unicodedata.normalize("NFC", text)
    result, left = [], 0
    for match in TOKEN.finditer("".join(map(kind, text))):
        token = re.sub(f"[{APOSTROPHES}]", "'", text[match.start() : match.end()])
        if match.lastgroup in ("face", "stop") or token == "but":
            left = 0
        for word in [CONTRACTIONS[token], "not"] if token in CONTRACTIONS else [token]:
            result.append((word, left > 0))
            left = 4 if word in ("not", "no", "never") else max(left - 1, 0)
    return result


def terms(text):
    """Return the set of terms in a text."""
    marked = [("[start]", False), *tokens(text), ("[end]", False)]
    found = {
        "[not] " * marked[at][1] + " ".join(word for word, _ in marked[at : at + length])
        for length in (1, 2, 3)
        for at in range(len(marked) - length + 1)
    }
    return found - {"[start]", "[end]", "[start] [end]"}


def score(text, polarities):
    """Return a text's score and number of matches, given a mapping of terms to polarities."""
    found = terms(text) & polarities.keys()
    bare = {"[not]", "[start]", "[end]", *PUNCTUATION}
    if all(word in bare for term in found for word in term.split(" ")):
        return 0.0, 0
    return sum(polarities[term] for term in found) / (len(tokens(text)) + 2) ** 0.5, len(found)
