"""Joins two edits of one note, so that neither tab's words are lost or repeated."""

import re
from difflib import SequenceMatcher

_WORD = re.compile(r"\s*(?:\w+|\S)|\s+")


def merged(base: str, stored: str, typed: str) -> str:
    """`stored` and `typed` both began as `base`."""
    if stored in (base, typed):
        return typed
    words = _WORD.findall(base)
    (their_cuts, theirs), (own_cuts, own) = _edits(words, stored), _edits(words, typed)
    parts = []
    for index, word in enumerate([*words, ""]):
        parts.append(_both(theirs.get(index, ""), own.get(index, "")))
        if index not in their_cuts and index not in own_cuts:
            parts.append(word)
    return "".join(parts)


def _edits(words: list[str], text: str) -> tuple[set[int], dict[int, str]]:
    """Which of the words the text leaves out, and what it puts before each."""
    new, cut, added = _WORD.findall(text), set[int](), {}
    for kind, start, end, new_start, new_end in SequenceMatcher(None, words, new).get_opcodes():
        if kind != "equal":
            cut.update(range(start, end))
            added[end] = "".join(new[new_start:new_end])
    return cut, added


def _both(theirs: str, own: str) -> str:
    # One continues the other when a save arrived and its answer did not.
    if own.startswith(theirs) or theirs.startswith(own):
        return max(own, theirs, key=len)
    return theirs + own if own[0].isspace() else f"{theirs}\n\n{own}"
