"""A tournament's course. Each step is one transaction, and after a crash a job takes the next."""

from collections.abc import Callable
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from django.utils import timezone

from accounts.models import Player
from gameportal.config.connections import make_way
from gameportal.core.refusals import ConflictError
from gameportal.core.text import Text
from gameportal.jobs import queue
from gameportal.tournaments import results, seating, swiss
from gameportal.tournaments.changes import changing_tournament, find, require_unfinished
from gameportal.tournaments.models import (
    USUAL_PAUSE,
    Ending,
    Pairing,
    Result,
    Stage,
    State,
    Tournament,
)
from gameportal.tournaments.sheet import Sheet

Boards = list[tuple[int, int | None]]

# Before a tournament that runs by itself ends for want of them.
_WAIT_FOR_THE_ABSENT, _LONG_WAIT = timedelta(minutes=5), timedelta(days=1)
# Once there are enough, for anyone else who is just arriving.
_LAST_CALL = timedelta(seconds=10)
_TO_SET_THE_REST = timedelta(seconds=10)


class Draft(NamedTuple):
    """A round that was paired before the lock was taken. It holds if nothing has changed since."""

    basis: object = None
    boards: Boards | None = None


def _basis(sheet: Sheet) -> object:
    return sheet.ready, sheet.meetings


def _draft(code: str) -> Draft:
    sheet = Sheet.of(find(code))
    return Draft() if sheet.games_left else Draft(_basis(sheet), _pair(sheet, Draft()))


def advance(code: str) -> None:
    """Does whatever is due without the organiser."""
    if not (seen := Tournament.objects.filter(code=code).exclude(stage=Stage.OVER).first()):
        return
    draft = _draft(code) if _is_due(seen) else Draft()
    with changing_tournament(code, wakes=False) as tournament:
        if not Player.objects.accounts().filter(pk=tournament.organiser_id or 0).exists():
            _carry_on_alone(tournament)
        settle(tournament)
        if tournament.gives_up_at:
            _wait_for_players(Sheet.of(tournament), tournament.gives_up_at)
        elif _is_due(tournament):
            _begin_or_wait(Sheet.of(tournament), draft)
    _set_every_table(tournament)


def _is_due(tournament: Tournament) -> bool:
    return tournament.next_round_at is not None and tournament.next_round_at <= timezone.now()


def _begin_or_wait(sheet: Sheet, draft: Draft) -> None:
    tournament = sheet.tournament
    if boards := _pair(sheet, draft):
        _begin(sheet, boards)
        return
    wait = _WAIT_FOR_THE_ABSENT if tournament.round and tournament.is_live else _LONG_WAIT
    tournament.next_round_at, tournament.gives_up_at = None, _look_again(tournament, wait)
    if tournament.awaits_arrivals:
        queue.named("tournaments.watch_for_arrivals").add(tournament.code, key=tournament.code)


def _wait_for_players(sheet: Sheet, until: datetime) -> None:
    tournament = sheet.tournament
    if swiss.can_pair([standing.player for standing in sheet.ready], sheet.meetings):
        tournament.next_round_at, tournament.gives_up_at = _look_again(tournament, _LAST_CALL), None
    elif until <= timezone.now() and not _end_if_spent(sheet):
        _end(tournament, Ending.ABSENT)


def _carry_on_alone(tournament: Tournament) -> None:
    tournament.is_public = False
    if tournament.stage == Stage.GATHERING:
        _end(tournament, Ending.ABANDONED)
    elif tournament.pause is None:
        set_pause(tournament, USUAL_PAUSE)


def start_next(code: str, is_wanted: Callable[[Tournament], bool]) -> None:
    draft = _draft(code)
    with changing_tournament(code) as tournament:
        if is_wanted(tournament):
            _start_next(tournament, draft)
    _set_every_table(tournament)


def _start_next(tournament: Tournament, draft: Draft) -> None:
    require_unfinished(tournament)
    settle(tournament)
    if tournament.stage == Stage.PLAYING:
        text = Text("Round %(round)d is still being played.", round=tournament.round)
        raise ConflictError("round_running", text)
    if tournament.stage == Stage.OVER:
        return
    sheet = Sheet.of(tournament)
    if boards := _pair(sheet, draft):
        _begin(sheet, boards)
    elif tournament.stage == Stage.GATHERING:
        raise ConflictError("too_few", Text("Wait until at least two players are here."))
    elif not _end_if_spent(sheet):
        text = Text("Those who are here cannot be paired. Wait for the others, or finish now.")
        raise ConflictError("cannot_pair", text)


def settle(tournament: Tournament) -> None:
    """Begins some games that are due, and closes the round once it has all its results."""
    if tournament.stage != Stage.PLAYING:
        return
    seating.set_some_tables(tournament)
    if tournament.pairings.filter(result="").exists():
        return
    tournament.stage = Stage.BETWEEN
    if tournament.round >= tournament.rounds:
        _end(tournament, Ending.PLAYED)
    elif not _end_if_spent(Sheet.of(tournament)):
        set_pause(tournament, tournament.pause)


def set_pause(tournament: Tournament, seconds: int | None) -> None:
    tournament.pause = seconds
    if tournament.stage == Stage.BETWEEN:
        tournament.next_round_at = tournament.gives_up_at = None
        if seconds is not None:
            tournament.next_round_at = _look_again(tournament, timedelta(seconds=seconds))


def schedule(tournament: Tournament, moment: datetime | None) -> None:
    """When the first round begins by itself. None leaves that to the organiser."""
    if tournament.stage != Stage.GATHERING:
        raise ConflictError("begun", Text("This tournament has already begun."))
    tournament.next_round_at, tournament.gives_up_at = moment, None
    if moment:
        # One that begins without its organiser must go on without them too.
        tournament.pause = USUAL_PAUSE
        queue.named("tournaments.keep_appointment").add(tournament.code, at=moment)


def _look_again(tournament: Tournament, after: timedelta) -> datetime:
    moment = timezone.now() + after
    queue.named("tournaments.advance").add(tournament.code, at=moment)
    return moment


def end_round(tournament: Tournament) -> None:
    undecided = tournament.pairings.filter(result="")
    unset = set(undecided.filter(leg=1, match=None).values_list("board", flat=True))
    for pairing in undecided.order_by("leg", "match"):
        results.cut_short(pairing, is_board_set=pairing.board not in unset)
    settle(tournament)


def finish(tournament: Tournament, ending: Ending = Ending.FINISHED) -> None:
    end_round(tournament)
    if tournament.stage != Stage.OVER:
        _end(tournament, ending)


def _end(tournament: Tournament, ending: Ending) -> None:
    tournament.stage, tournament.ending = Stage.OVER, ending
    tournament.next_round_at = tournament.gives_up_at = None


def _end_if_spent(sheet: Sheet) -> bool:
    """Only if it would not help for the absent to return, since phones do drop out."""
    hoped_for = [entrant for entrant in sheet.entrants.values() if entrant.may_return]
    if swiss.can_pair([e.pk for e in hoped_for], sheet.meetings):
        return False
    if swiss.can_pair([e.pk for e in hoped_for if e.is_ready], sheet.meetings):
        return False
    _end(sheet.tournament, Ending.TOO_FEW if len(hoped_for) < 2 else Ending.ALL_MET)
    return True


def _pair(sheet: Sheet, draft: Draft) -> Boards | None:
    if draft.basis == _basis(sheet):
        return draft.boards
    tournament = sheet.tournament
    return swiss.pair(sheet.ready, sheet.meetings, tournament.rounds - tournament.round, Random())


def _begin(sheet: Sheet, boards: Boards) -> None:
    tournament = sheet.tournament
    tournament.round += 1
    tournament.stage, tournament.next_round_at, tournament.gives_up_at = Stage.PLAYING, None, None
    pairings = []
    for board, (first, second) in enumerate(boards, 1):
        for leg in range(1, tournament.games_per_round + 1):
            pairing = Pairing(tournament=tournament, round=tournament.round, board=board, leg=leg)
            if second is None:
                pairing.first_id, pairing.result = first, Result.BYE
            else:
                pairing.first_id, pairing.second_id = (
                    (first, second) if leg == 1 else (second, first)
                )
            pairings.append(pairing)
    Pairing.objects.bulk_create(pairings)
    tournament.entrants.filter(state=State.RESTING).update(state=State.IN)
    seating.set_some_tables(tournament)
    if len(boards) > seating.TABLES_AT_ONCE:
        # In case this process dies first.
        _look_again(tournament, _TO_SET_THE_REST)


def _set_every_table(tournament: Tournament) -> None:
    while seating.due_games(tournament).exists():
        make_way()
        with changing_tournament(tournament.code) as tournament:
            settle(tournament)
