"""What a node's properties mean, for the reader of games and the reader of trees."""

from collections.abc import Iterator

from blokus import rules
from blokus.records.sgf_syntax import Properties, unescape
from blokus.records.sgf_terms import HALF_TURN, TURNED, VARIANT, upside_down
from blokus.rules import Placement
from gameportal.core.records import RecordError, short_line
from gameportal.core.rules import ActionError, MalformedActionError
from gameportal.core.text import Text

# Early versions of Pentobi named the two colours in other ways.
SEAT_OF_MOVE = {"B": 0, "W": 1, "1": 0, "2": 1, "BLUE": 0, "GREEN": 1}
SEAT_OF_SETUP = {"AB": 0, "AW": 1, "A1": 0, "A2": 1}
REMOVE = "AE"
SETUP = frozenset((REMOVE, *SEAT_OF_SETUP))
TO_PLAY = "PL"
COMMENT = "C"
MARKS = frozenset(("TE", "BM", "IT", "DO"))


def text_of(node: Properties, name: str) -> str:
    return short_line(unescape(node[name][0])) if name in node else ""


def check_variant(root: Properties) -> None:
    name = text_of(root, "GM")
    if not name:
        raise RecordError("no_variant", Text("The file does not name its game: GM[Blokus Duo]."))
    if name.lower() != VARIANT.lower():
        raise RecordError(
            "other_variant",
            Text(
                "This is a game of “%(name)s”. Only Blokus Duo can be read.",
                name="Go" if name == "1" else name,
            ),
        )


def is_turned(root: Properties) -> bool:
    return text_of(root, TURNED) == HALF_TURN


def seat_to_play(node: Properties) -> int | None:
    return SEAT_OF_MOVE.get(text_of(node, TO_PLAY).upper())


def moves_of(node: Properties) -> Iterator[tuple[int, str]]:
    for name, values in node.items():
        if name in SEAT_OF_MOVE:
            # The old format has a value for each square, and the new one a single list.
            yield SEAT_OF_MOVE[name], ",".join(values)


def setup_of(node: Properties) -> Iterator[tuple[int | None, str]]:
    """Each piece that is taken off, with no seat, then each that is put on."""
    yield from ((None, written) for written in node.get(REMOVE, ()))
    for name, values in node.items():
        if name in SEAT_OF_SETUP:
            yield from ((SEAT_OF_SETUP[name], written) for written in values)


def read_piece(written: str, *, turned: bool) -> Placement:
    squares = "".join(written.split())
    if ",," in f",{squares},":
        raise MalformedActionError("no_such_square", Text("A square is missing."))
    placement = rules.parse(squares)
    return upside_down(placement) if turned else placement


def bad_setup_piece(written: str, error: ActionError) -> RecordError:
    piece = short_line(written) or "[]"
    cause = Text("Set-up piece %(piece)s: %(cause)s", piece=piece, cause=error.text)
    return RecordError("bad_setup", cause)
