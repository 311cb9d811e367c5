"""The one way in for a person's request to change their match."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from gameportal.core.refusals import ConflictError, ForbiddenError
from gameportal.core.text import Text, UserError
from gameportal.matches import uptime
from gameportal.matches.changes import changing
from gameportal.matches.endings import enforce_deadline
from gameportal.matches.table import Table
from gameportal.models import Status


class Actor(NamedTuple):
    """Someone who says that they hold a seat."""

    code: str
    seat: int
    player_id: int | None
    # The table as their socket last heard of it.
    kept: Table | None = None


@contextmanager
def seated(actor: Actor) -> Iterator[Table]:
    """The locked table, once the seat is known to be theirs and time has had its say."""
    refusal = None
    with changing(actor.code, actor.kept) as table:
        table.check_holder(actor.seat, actor.player_id)
        now, version = timezone.now(), table.match.version
        uptime.skip(table, uptime.gaps())
        was_overdue = enforce_deadline(table, now)
        try:
            yield table
        except UserError as error:
            # The flag must stand even though the late move is refused.
            if not was_overdue:
                raise
            refusal = error
    # A request that stores nothing can pass on a full disk.
    if table.match.version != version:
        uptime.note_a_move()
    if refusal:
        raise refusal


def require_playing(table: Table) -> None:
    if table.match.status == Status.WAITING:
        raise ConflictError("not_started", Text("The match has not started yet."))
    if table.match.status == Status.OVER:
        raise ConflictError("match_over", Text("The match is over."))


def require_ply(table: Table, ply: int | None) -> None:
    if ply != table.match.ply:
        raise ConflictError("stale", Text("The position has changed. Look again."))


def require_no_block(first: int | None, second: int | None) -> None:
    """The same words either way, so that a block is not announced. A bot is also its owner."""
    pair = first or 0, second or 0
    owners = dict(Player.objects.filter(bots__in=pair).values_list("bots", "pk"))
    pairs = {pair, (owners.get(pair[0], pair[0]), owners.get(pair[1], pair[1]))}
    ways = (Q(pk=a, blocks__blocked=b) | Q(pk=b, blocks__blocked=a) for a, b in pairs)
    if Player.objects.filter(reduce(or_, ways)).exists():
        raise ForbiddenError("unavailable_player", Text("You cannot play with that player."))


def blocked_by(player_id: int | None) -> set[int]:
    blocks = Player.objects.filter(pk=player_id or 0, blocks__isnull=False)
    return set(blocks.values_list("blocks__blocked", flat=True))
