"""Which names look alike, by the skeletons of Unicode's confusables (UTS 39)."""

import re
import threading
import unicodedata
from functools import cache, lru_cache
from hashlib import sha256

# Letters that are drawn as nothing, or as a blank.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\u034f"
_VARIATION_SELECTOR = re.compile("[\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")

_building = threading.Lock()


@cache
def _prototypes() -> dict[int, str]:
    # Imported late: its tables take a moment to load, and most commands need none.
    from confusable_homoglyphs.confusables import confusables_data

    # The library lists each pair both ways, and wraps right-to-left letters in marks.
    alike = {
        glyph.strip("\u200e"): [twin["c"].strip("\u200e") for twin in twins]
        for glyph, twins in confusables_data.items()
    }

    def rank(glyph: str) -> tuple[int, int, str]:
        return -len(alike.get(glyph, ())), -len(glyph), glyph

    return {ord(g): min(g, *twins, key=rank) for g, twins in alike.items() if len(g) == 1}


def _skeleton(text: str) -> str:
    # Otherwise a class that signs up at once would build the table thirty times over.
    with _building:
        prototypes = _prototypes()
    return unicodedata.normalize("NFD", unicodedata.normalize("NFKD", text).translate(prototypes))


@lru_cache(maxsize=20_000)
def skeletons(name: str) -> frozenset[str]:
    """Two: "lan" passes for "Ian" only as typed, and "ian" only in lower case."""
    visible = "".join(
        char
        for char in _VARIATION_SELECTOR.sub("", name)
        if not (char.isspace() or char in _BLANKS or unicodedata.category(char) == "Cf")
    )
    return frozenset(
        _skeleton(_skeleton(form).casefold()) for form in (visible, visible.casefold())
    )


def marks(name: str) -> set[str]:
    """The skeletons at a fixed length, for storing. Names that share one look alike."""
    return {sha256(skeleton.encode()).hexdigest()[:32] for skeleton in skeletons(name)}


def spelled_with(name: str, words: tuple[str, ...], then: tuple[str, ...] = ()) -> bool:
    """Whether it looks like one of the words, or like one with a number, with `then` between."""

    def any_of(options: tuple[str, ...]) -> str:
        return "|".join(re.escape(form) for word in options for form in skeletons(word))

    digit = "|".join(skeletons("0") | skeletons("1") | set("23456789"))
    number = rf"[\W_]*({any_of(then) or '$^'})?[\W_]*({digit})*"
    return any(re.fullmatch(f"({any_of(words)})({number})", form) for form in skeletons(name))
