"""Names as they are compared in a search: without case, accents or punctuation between words."""

import re
import unicodedata

LONGEST_FOLDED = 120

# Letters that Unicode does not split into a plain one and a mark.
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})
_BETWEEN_WORDS = re.compile(r"[\s,·]+")


def fold(name: str) -> str:
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    plain = "".join(char for char in parts if not unicodedata.combining(char)).translate(_STROKED)
    return _BETWEEN_WORDS.sub(" ", plain).strip()[:LONGEST_FOLDED]
