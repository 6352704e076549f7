"""The learned lexicon's tokeniser and scorer, written for plainness and not for speed."""

import re
import unicodedata

from frequentiment.learned import grammar
from frequentiment.learned.cleaning import clean
from frequentiment.learned.tokeniser import APOSTROPHES, PUNCTUATION

TOKEN = re.compile(
    r"(?P<face>(?:[:;=]-?[()/dp]|<3)(?![a-z0-9/]))"
    r"|(?P<word>(?:[0-9][./](?=[0-9]))?L+(?:'L+)*)"
    r"|(?P<stop>P)|(?P<symbol>S)|(?P<gap>\n|- |—)|(?P<handle>@[a-z0-9_]+)".replace(
        "L", "[a-z0-9L]"
    ).replace("P)", "[P.:;()])")
)


def kind(character):
    """Return the character itself if `TOKEN` knows it, or else a capital for its kind."""
    point, category = ord(character), unicodedata.category(character)
    if (character.isascii() and character.isalnum()) or character in ":;=<-()/.\n—@_ ":
        return character.lower()
    if character in APOSTROPHES:
        return "'"
    if character in PUNCTUATION:
        return "P"
    if 0xFE00 <= point < 0xFE10 or point in (0xFFFC, 0xFFFD) or point >= 0x32400:
        return "~"
    unspaced = 0xE00 <= point < 0xF00 or 0x3040 <= point < 0x3100 or 0x3400 <= point < 0xA000
    if unspaced or point >= 0x20000 or category in ("So", "Sc", "No") or character in "%+":
        return "S"
    return "L" if category[0] == "L" or category in ("Mn", "Mc", "Nd") else "~"


def role(word, modern):
    role, rule = grammar.ROLES.get(word, (None, 0))
    return role if modern or not rule else None


def is_emphatic(words, negator):
    """Tell whether the words end as "cannot praise it enough" or "could not be more" do."""
    if words[max(negator - 1, 0) : negator + 1] not in (["can", "not"], ["could", "not"]):
        return False
    if words[-1] == "more":
        return words[-2] in ("be", "been")
    return words[-1] == "enough" and role(words[negator + 1], True) == grammar.PRAISE


def tokens(text, modern=True):
    """Return each token, and whether it is negated. Files of format 1 are not `modern`."""
    text = clean(text)
    shape = "".join(map(kind, text))
    words, negated, reach, negator, scope = [], [], 0, -1, 6 if modern else 4
    for match in TOKEN.finditer(shape if modern else shape.replace("@", "~")):
        token = re.sub(f"[{APOSTROPHES}]", "'", text[match.start() : match.end()]).casefold()
        emoji = match.lastgroup == "symbol" and re.match(
            "[\u2600-\u2bff\U0001f000-\U0001ffff]", token
        )
        if match.lastgroup in ("face", "stop") or (modern and (emoji or match.lastgroup == "gap")):
            reach = 0
        if modern and token in "!.！":
            token = "."
            if words[-1:] in ([], ["."]):
                continue
        if match.lastgroup in ("gap", "handle"):
            continue
        if role(token, modern) == grammar.SKIPPED:
            if words and role(words[-1], modern) == grammar.QUALIFIER:
                del words[-1], negated[-1]
            continue
        contracted = grammar.CONTRACTIONS.get(token)
        for word in [contracted, "not"] if contracted else [token]:
            its = role(word, modern)
            paired = modern and words[-1:] == [grammar.PAIRS.get(word)]
            if (its == grammar.BOUNDARY and not paired) or (
                its == grammar.ONLY and negator == len(words) - 1
            ):
                reach = 0
            words.append("a" if its == grammar.ALIAS else word)
            negated.append(len(words) <= reach)
            if its == grammar.NEGATOR:
                negator, reach = len(words) - 1, len(words) + scope
            elif paired:
                negator, reach = len(words) - 1, len(words) + 1
            elif its == grammar.SHIFTER:
                negator, reach = len(words) - 1, 0 if negated[-1] else len(words) + 3
            elif modern and negated[-1] and is_emphatic(words, negator):
                del words[negator - 1 : negator + 1]
                negated[negator - 1 :] = [False] * (len(words) - negator + 1)
                negator, reach = -1, 0
    if modern and words[-1:] == ["."]:
        del words[-1], negated[-1]
    return list(zip(words, negated, strict=True))


def terms(text, modern=True, stems=False):
    """Return the set of terms in a text."""
    marked = [("[start]", False), *tokens(text, modern), ("[end]", False)]
    found = {
        "[not] " * marked[at][1] + " ".join(word for word, _ in marked[at : at + length])
        for length in (1, 2, 3)
        for at in range(len(marked) - length + 1)
    }
    for word, negated in marked if stems else []:
        letters = re.match(
            "[a-zL]*", "".join("0" if c.isdecimal() and c.isascii() else kind(c) for c in word)
        ).end()
        found |= {"[not] " * negated + word[:size] + "*" for size in range(3, min(letters, 6) + 1)}
    return found - {"[start]"} if len(marked) > 2 else set()


def score(text, polarities, modern):
    """Return a text's score and number of matches, given a mapping of terms to polarities."""
    found = terms(text, modern) & polarities.keys()
    bare = {"[not]", "[start]", "[end]", *PUNCTUATION}
    if all(word in bare for term in found for word in term.split(" ")):
        return 0.0, 0
    length = len(tokens(text, modern))
    return sum(polarities[term] for term in found) / (length + 2) ** 0.5, len(found)
