"""Reads the main line of each game in Pentobi's `.blksgf`."""

from collections.abc import Iterator
from functools import partial

from blokus import rules
from blokus.records.referee import MAX_MOVES, Referee
from blokus.records.setups import with_added, with_removed
from blokus.records.sgf_details import Details
from blokus.records.sgf_properties import (
    SETUP,
    TO_PLAY,
    bad_setup_piece,
    check_variant,
    is_turned,
    moves_of,
    read_piece,
    seat_to_play,
    setup_of,
)
from blokus.records.sgf_syntax import Properties, SgfGame, sgf_games
from blokus.rules import VIOLET, Placement, State
from gameportal.core.notes import Notes
from gameportal.core.records import Budget, Record, RecordError, move_budget
from gameportal.core.rules import ActionError, Json
from gameportal.core.text import Text

_ONLY_THE_MAIN_LINE = Text("Only the main line was read: side variations were left out.")


def games(text: str) -> Iterator[Record]:
    moves = move_budget(MAX_MOVES)
    return (_record(game, moves) for game in sgf_games(text))


def _record(game: SgfGame, moves: Budget) -> Record:
    root, notes = game.nodes[0].properties, Notes()
    check_variant(root)
    turned = is_turned(root)
    main_line = list(game.line_from(0))
    line = [node for node in main_line if node]
    setup = _setup(line, moves, notes, turned=turned)
    referee = Referee(setup, partial(_read_move, turned=turned), moves)
    overruled_turn = False
    for node in line:
        if referee.actions and not SETUP.isdisjoint(node):
            cause = Text("Pieces can be set up only before the first move.")
            raise RecordError("bad_setup", cause)
        if TO_PLAY in node:
            seat = seat_to_play(node)
            overruled_turn |= seat is None or (bool(referee.actions) and seat != referee.state.turn)
        for seat, written in moves_of(node):
            referee.follow(written, seat)
    if overruled_turn:
        notes.add(Text("The player to move (PL) was overruled: the rules decide whose turn it is."))

    has_variations = len(main_line) < len(game.nodes)
    if has_variations:
        notes.add(_ONLY_THE_MAIN_LINE)
    details = Details(line, notes)
    players, date = details.players(), details.date()
    occasion = details.occasion()
    result, called_off = details.ending(referee.state)
    kept = _ONLY_THE_MAIN_LINE, *details.note_the_rest()
    notes.outside(game.after)
    is_annotated = has_variations or details.has_comments or details.has_marks
    actions = tuple(referee.actions)
    return Record(
        setup, actions, players, date, result, notes.all, called_off, is_annotated, kept, *occasion
    )


def _read_move(written: str, *, turned: bool) -> Placement | None:
    return read_piece(written, turned=turned) if written.strip() else None


def _setup(line: list[Properties], moves: Budget, notes: Notes, *, turned: bool) -> Json:
    """The position before the first move. Without `PL`, that move shows whose turn it is."""
    state, turn, absent = State(), None, None
    for node in line:
        for seat, written in setup_of(node) if not SETUP.isdisjoint(node) else ():
            moves.spend()
            try:
                piece, before = read_piece(written, turned=turned), state
                state = (
                    with_removed(state, piece) if seat is None else with_added(state, seat, piece)
                )
            except ActionError as error:
                raise bad_setup_piece(written, error) from error
            if state is before:
                absent = absent or "".join(written.split())
        if TO_PLAY in node:
            moves.spend()
            turn = turn if (seat := seat_to_play(node)) is None else seat
        if first_move := next(moves_of(node), None):
            if state.placed and turn is None:
                turn = first_move[0]
            break
    if absent:
        notes.add(Text("The set-up takes off %(piece)s, which is not on the board.", piece=absent))
    if not state.placed and not turn:
        return {}
    return {
        "placed": [[seat, rules.notate(piece)] for seat, piece in state.placed],
        "turn": turn or VIOLET,
    }
