"""A tournament's course. Each step is one transaction, so a crash leaves all of it or none."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from accounts.models import Player
from accounts.players import as_guest
from gameportal.core.clock import TimeControl
from gameportal.core.refusals import ConflictError
from gameportal.core.text import Text
from gameportal.jobs import queue
from gameportal.matches.opening import Terms, set_table
from gameportal.tournaments import results, swiss
from gameportal.tournaments.changes import changing_tournament, require_unfinished
from gameportal.tournaments.models import (
    ORIGIN,
    USUAL_PAUSE,
    Ending,
    Entrant,
    Pairing,
    Result,
    Stage,
    State,
    Tournament,
)
from gameportal.tournaments.sheet import Sheet

Boards = list[tuple[int, int | None]]

# Before a tournament that runs by itself ends for want of them.
_WAIT_FOR_THE_ABSENT = timedelta(minutes=5)


def advance(code: str) -> None:
    """Does whatever is due without the organiser."""
    if not Tournament.objects.filter(code=code).exclude(stage=Stage.OVER).exists():
        return
    with changing_tournament(code) as tournament:
        if not Player.objects.accounts().filter(pk=tournament.organiser_id or 0).exists():
            _carry_on_alone(tournament)
        settle(tournament)
        if tournament.next_round_at and tournament.next_round_at <= timezone.now():
            sheet = Sheet.of(tournament)
            if boards := _pair(sheet):
                _begin(sheet, boards)
            elif _has_just_played(tournament):
                set_pause(tournament, tournament.pause)
            else:
                _end(tournament, _why_not([e for e in sheet.entrants.values() if e.is_ready]))


def _has_just_played(tournament: Tournament) -> bool:
    lately = timezone.now() - _WAIT_FOR_THE_ABSENT
    return tournament.pairings.filter(match__ended_at__gt=lately).exists()


def _carry_on_alone(tournament: Tournament) -> None:
    tournament.is_public = False
    if tournament.stage == Stage.GATHERING:
        _end(tournament, Ending.ABANDONED)
    elif tournament.pause is None:
        set_pause(tournament, USUAL_PAUSE)


def start_next(tournament: Tournament) -> None:
    require_unfinished(tournament)
    settle(tournament)
    if tournament.stage == Stage.PLAYING:
        text = Text("Round %(round)d is still being played.", round=tournament.round)
        raise ConflictError("round_running", text)
    if tournament.stage == Stage.OVER:
        return
    sheet = Sheet.of(tournament)
    if boards := _pair(sheet):
        _begin(sheet, boards)
    elif tournament.stage == Stage.GATHERING:
        raise ConflictError("too_few", Text("Wait until at least two players have joined."))
    elif not _end_if_spent(sheet):
        text = Text("Those who are here cannot be paired. Wait for the others, or finish now.")
        raise ConflictError("cannot_pair", text)


def settle(tournament: Tournament) -> None:
    """Closes the round once it has all its results."""
    if tournament.stage != Stage.PLAYING or tournament.pairings.filter(result="").exists():
        return
    tournament.stage = Stage.BETWEEN
    if tournament.round >= tournament.rounds:
        _end(tournament, Ending.PLAYED)
    elif not _end_if_spent(Sheet.of(tournament)):
        set_pause(tournament, tournament.pause)


def set_pause(tournament: Tournament, seconds: int | None) -> None:
    tournament.pause = seconds
    if tournament.stage == Stage.BETWEEN:
        tournament.next_round_at = None
        if seconds is not None:
            tournament.next_round_at = timezone.now() + timedelta(seconds=seconds)
            queue.named("tournaments.advance").add(tournament.code, at=tournament.next_round_at)


def end_round(tournament: Tournament) -> None:
    for pairing in tournament.pairings.filter(result="").order_by("match"):
        results.cut_short(pairing)
    settle(tournament)


def finish(tournament: Tournament, ending: Ending = Ending.FINISHED) -> None:
    end_round(tournament)
    if tournament.stage != Stage.OVER:
        _end(tournament, ending)


def _end(tournament: Tournament, ending: Ending) -> None:
    tournament.stage, tournament.ending, tournament.next_round_at = Stage.OVER, ending, None


def _end_if_spent(sheet: Sheet) -> bool:
    """Only if it would not help for the absent to return, since phones do drop out."""
    hoped_for = [entrant for entrant in sheet.entrants.values() if entrant.may_return]
    if swiss.can_pair([e.pk for e in hoped_for], sheet.meetings):
        return False
    if swiss.can_pair([e.pk for e in hoped_for if e.is_ready], sheet.meetings):
        return False
    _end(sheet.tournament, _why_not(hoped_for))
    return True


def _why_not(field: list[Entrant]) -> Ending:
    return Ending.TOO_FEW if len(field) < 2 else Ending.ALL_MET


def _pair(sheet: Sheet) -> Boards | None:
    tournament = sheet.tournament
    field = [line.standing for line in sheet.lines if line.entrant.is_ready]
    return swiss.pair(field, sheet.meetings, tournament.rounds - tournament.round, Random())


def _begin(sheet: Sheet, boards: Boards) -> None:
    tournament = sheet.tournament
    tournament.round += 1
    tournament.stage, tournament.next_round_at = Stage.PLAYING, None
    terms = Terms(
        TimeControl.parse(tournament.clock),
        casual=not tournament.is_rated,
        origin=ORIGIN,
        is_public=tournament.is_public,
    )
    players = Player.objects.in_bulk([e.player_id for e in sheet.entrants.values() if e.is_ready])
    pairings = []
    for board, (first, second) in enumerate(boards, 1):
        pairing = Pairing(round=tournament.round, board=board, first_id=first, second_id=second)
        pairing.tournament = tournament
        if second is None:
            pairing.result = Result.BYE
        else:
            one, other = (_as_entered(players, sheet.entrants[pk]) for pk in (first, second))
            pairing.match = set_table(tournament.kind, (one, other), terms).match
        pairings.append(pairing)
    Pairing.objects.bulk_create(pairings)
    tournament.entrants.filter(state=State.RESTING).update(state=State.IN)


def _as_entered(players: dict[int, Player], entrant: Entrant) -> Player:
    """A member may have taken a guest's name since they entered."""
    player = players[entrant.player_id or 0]
    return player if player.user_id else player.known_as(as_guest(entrant.name))
