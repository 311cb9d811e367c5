"""Writes Pentobi's `.blksgf`."""

from collections.abc import Sequence
from itertools import groupby

from blokus import rules
from blokus.records.sgf_syntax import escape
from blokus.records.sgf_terms import (
    COLOURS,
    ENDED_AS,
    HALF_TURN,
    NO_RESULT,
    TURNED,
    UNSPELLED,
    VARIANT,
    result_text,
    starts_on_the_other_point,
    upside_down,
)
from blokus.rules import VIOLET, Placement
from gameportal.core.records import Record
from gameportal.core.rules import states

_Placed = Sequence[tuple[int, Placement]]


def write(record: Record) -> str:
    *_, final = states(rules, record.setup, record.actions)
    turned = starts_on_the_other_point(final.placed)
    placed = [(seat, upside_down(piece) if turned else piece) for seat, piece in final.placed]
    no_result = NO_RESULT if record.called_off else ""
    reason = record.result.reason if record.result else ""
    about = {
        "GM": VARIANT,
        "CA": "UTF-8",
        "EV": record.event,
        "RO": record.round,
        "PB": record.players[0],
        "PW": record.players[1],
        "DT": record.date.isoformat() if record.date else "",
        "RE": result_text(record.result, final) if record.result else no_result,
        ENDED_AS: reason if reason in UNSPELLED else record.called_off,
        TURNED: HALF_TURN if turned else "",
    }
    nodes = ["".join(f"{name}[{escape(value)}]" for name, value in about.items() if value)]
    if record.setup:
        first, *later = _setup(placed[: final.preset], record.setup.get("turn", VIOLET))
        nodes = [nodes[0] + first, *later]
    nodes += [f"{COLOURS[seat]}[{rules.notate(piece)}]" for seat, piece in placed[final.preset :]]
    return "(" + "".join(f";{node}\n" for node in nodes) + ")\n"


def _setup(placed: _Placed, turn: int) -> list[str]:
    """A property may occur once in a node, so pieces keep their order by filling several nodes."""
    runs = [
        f"A{COLOURS[seat]}" + "".join(f"[{rules.notate(piece)}]" for _, piece in run)
        for seat, run in groupby(placed, key=lambda item: item[0])
    ]
    nodes = ["".join(runs[index : index + 2]) for index in range(0, len(runs), 2)] or [""]
    nodes[-1] += f"PL[{COLOURS[turn]}]"
    return nodes
