"""E-mail addresses and telephone numbers, which no quotation may show."""

import re

#: Part of the definition of a copy, so it must not change.
EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)+", re.ASCII)

_ANY_EMAIL = re.compile(r"(?<![\w.+'%-])[\w.+'%-]++ ?[@＠] ?[\w-]++(?:\.[\w-]++)+")
# Seven digits or more, however they are grouped. An order's number goes too.
_TELEPHONE = re.compile(r"[+(]{0,2}\d(?:[\s()./\u2010-\u2015-]{0,3}\d){6,}")


def mask_contacts(text: str) -> str:
    """Hide e-mail addresses and telephone numbers.

    >>> mask_contacts("Size 10-12. Ask zoé@example.com or +1 (555) 010-9999.")
    'Size 10-12. Ask [e-mail] or [number].'
    """
    return _TELEPHONE.sub("[number]", _ANY_EMAIL.sub("[e-mail]", text))
