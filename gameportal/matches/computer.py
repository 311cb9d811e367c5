"""The computer's moves and hints. It thinks outside any transaction."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from gameportal.core.text import Text
from gameportal.matches import turns
from gameportal.matches.changes import changing
from gameportal.matches.gate import Actor, require_playing, seated
from gameportal.matches.table import Table
from gameportal.models import Match
from gameportal.refusals import ConflictError, ForbiddenError

# A thought that has not ended by then is taken to have died with its worker.
_LEASE = timedelta(seconds=5)
_LONGEST_LEASE = timedelta(minutes=5)


def ask_for_hint(actor: Actor) -> None:
    with seated(actor) as table:
        require_playing(table)
        if not table.match.against_computer:
            raise ForbiddenError("no_help", Text("Hints are only for games against the computer."))
        if table.match.to_move != actor.seat:
            raise ConflictError("not_your_turn", Text("It is not your turn."))
        table.match.wants_hint = not table.match.hint


def claim(games: list[str]) -> str | None:
    """Leases the match that has waited longest. One that keeps failing waits ever longer."""
    now = timezone.now()
    due = Match.objects.filter(think_at__lte=now, game__in=games).order_by("think_at")
    for code, think_at, attempts in due.values_list("code", "think_at", "think_attempts")[:10]:
        lease = min(_LEASE * 2 ** min(max(attempts - 1, 0), 10), _LONGEST_LEASE)
        unclaimed = Match.objects.filter(code=code, think_at=think_at)
        if unclaimed.update(think_at=now + lease, think_attempts=attempts + 1):
            return code
    return None


def advance(code: str) -> None:
    """Safe to run twice: an answer to a position that no longer stands is thrown away."""
    seen = Table.read(code)
    game, seat = seen.game, seen.match.to_move
    if seat is None or not (seen.computer_is_to_move or seen.match.wants_hint):
        return
    level = seen.seats[seat].level or game.hint_level
    action = game.choose(game.rules.view(seen.state, seat), level, Random())
    with changing(code) as table:
        if table.match.version != seen.match.version:
            return
        if table.computer_is_to_move:
            turns.play(table, action)
        else:
            table.match.hint, table.match.wants_hint = game.rules.notate(action), False
