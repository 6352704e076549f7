"""The words that change how their neighbours are read, and the rules that switch them on."""

from pathlib import Path

#: A lexicon's *rules* are a sum of these. A file of format 1 has `NEGATION` at most.
NEGATION, GRAMMAR, IDENTITY, STEMS = 1, 2, 4, 8

NEGATOR, SHIFTER, BOUNDARY, CONTRACTION, ALIAS, SKIPPED, QUALIFIER = range(1, 8)
PAIRED, ONLY, PRAISE, ENOUGH, MORE = range(8, 13)

_AUXILIARIES = "are could did do does had has have is must need should was were would"
#: Each of these words stands for its value followed by "not".
CONTRACTIONS = {
    stem + ending: word
    for stem, word in {
        **{word: word for word in _AUXILIARIES.split()},
        **{"ai": "is", "ca": "can", "wo": "will"},
    }.items()
    for ending in ("n't", "nt")
} | {"cannot": "can"}
#: Each of these is read as its value, so that "an Italian" is read as "a German" is.
ALIASES = {"an": "a"}
#: After its value, each of these negates one word: "far from perfect".
PAIRS = {"from": "far", "than": "less", "but": "anything"}

IDENTITY_WORDS = frozenset(
    word + ending
    for line in Path(__file__).with_name("identity.txt").read_text(encoding="utf-8").splitlines()
    for word in line.partition("#")[0].split()
    for ending in ("", "s", "'s")
)

_WORDS = [
    (NEGATOR, 0, "not no never"),
    (NEGATOR, GRAMMAR, "neither nor hardly barely scarcely nothing none nobody"),
    (NEGATOR, STEMS, "nie nigdy brak nicht kein keine keinen"),  # Polish and German
    # These negate what follows ("it eased my pain"), unless they are negated themselves.
    (SHIFTER, GRAMMAR, "without lack lacks lacked eased eases relieve relieves relieved"),
    (SHIFTER, GRAMMAR, "cure cures cured alleviate alleviates alleviated soothes soothed"),
    (SHIFTER, GRAMMAR, "reduce reduces reduced lessens lessened prevent prevents prevented"),
    (SHIFTER, GRAMMAR, "eliminate eliminates eliminated zero"),
    (PAIRED, GRAMMAR, "from than"),
    (BOUNDARY, 0, "but"),
    (BOUNDARY, GRAMMAR, "and because although though however whereas except until unless since"),
    (BOUNDARY, GRAMMAR, "which while despite"),
    (CONTRACTION, 0, " ".join(CONTRACTIONS)),
    (ALIAS, GRAMMAR, " ".join(ALIASES)),
    (ONLY, GRAMMAR, "only"),  # "not only" negates nothing
    (PRAISE, GRAMMAR, "recommend praise thank say speak rate stress"),  # "cannot ... enough"
    (ENOUGH, GRAMMAR, "enough"),
    (MORE, GRAMMAR, "more"),  # "could not be more"
    # These are skipped with the identity word that follows them: "South African", "non-binary".
    (QUALIFIER, IDENTITY, "north south east west middle central southeast northern southern"),
    (QUALIFIER, IDENTITY, "new latin pacific costa puerto sri sierra el roman non cerebral"),
    (QUALIFIER, IDENTITY, "visually hearing mentally physically intellectually partially"),
    (SKIPPED, IDENTITY, " ".join(sorted(IDENTITY_WORDS))),
]
#: Each word's role, and the rule without which it has none.
ROLES = {word: (role, rule) for role, rule, words in _WORDS for word in words.split()}
