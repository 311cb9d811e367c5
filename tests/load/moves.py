"""Chooses a legal action from a table's HTML alone, as a person at a browser would."""

import re

from blokus import rules
from blokus.rules.board import bits_of
from blokus.rules.pieces import ORIENTATIONS

_SLOT = re.compile(r'id="(near|far)-(\d)"[^>]*>\s*<small>\d</small>\s*<span class="(\w+)')


def choose(html, rng):
    if fits := re.search(r'data-fits="([^"]+)"', html):
        # Among the biggest pieces, which makes games of a usual length.
        number, origins = rng.choice(fits[1].split()[-20:]).split(":")
        turned, shift = ORIENTATIONS[int(number)], rng.choice(bits_of(int(origins, 16)))
        return rules.notate(rules.Placement(turned.piece, turned.mask << shift))
    action = rng.choice(
        re.findall(r'data-action="((?:place|attack|barrier)[^"]*)"', html) or ["end"]
    )
    wanted = ("near", "unseen") if action.startswith("place") else ("far", "fighter")
    slots = [slot for edge, slot, content in _SLOT.findall(html) if (edge, content) == wanted]
    cards = re.findall(r'data-pick="(\w+)"', html)
    return action.format(card=rng.choice(cards or [""]), slot=rng.choice(slots or [""]))
