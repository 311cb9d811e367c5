"""Games against the computer at the player's own strength, for a rating that only they see."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from gameportal.core.rating import Skill
from gameportal.games import Game
from gameportal.learning import reviews
from gameportal.learning.coaches import coach_of
from gameportal.learning.models import LadderResult
from gameportal.matches import opening, policies
from gameportal.matches.changes import changing
from gameportal.matches.endings import finish
from gameportal.matches.table import Table
from gameportal.models import Seat, Status

ORIGIN = "ladder"
# In standard deviations: what giving up counts as. No loss counts as more, so it pays to play on.
_WORST_LOSS = 2

policies.register(
    ORIGIN,
    policies.Policy(
        may_abort=False,
        offers=frozenset(),
        engine_may_help=False,
        no_show_loses=True,
        patience=timedelta(days=1),
    ),
)


def ratings(player_id: int | None, game: Game[Any]) -> dict[int, Skill]:
    """A newcomer's under 0, and then that after each of their games, under the match's id."""
    ladder = coach_of(game).ladder
    results = LadderResult.objects.filter(player=player_id or 0, match__game=game.slug)
    skills = {0: (skill := ladder.newcomer)}
    for result in results.order_by("pk"):
        skill = ladder.after(skill, result.strength, result.seat, result.margin)
        skills[result.match_id] = skill
    return skills


def running(player_id: int | None, game: Game[Any]) -> QuerySet[Seat]:
    return _seats(player_id, game).filter(match__status=Status.PLAYING).select_related("match")


@transaction.atomic
def begin(player: Player, game: Game[Any]) -> str:
    """Returns the address of the player's seat. A game of theirs that is still running is lost."""
    # Two tabs at once must not start two.
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    for seat in running(player.pk, game).order_by("match"):
        with changing(seat.match.code) as table:
            if table.match.status == Status.PLAYING:
                finish(table, "abandoned", 1 - seat.number)
    *_, skill = ratings(player.pk, game).values()
    last = _seats(player.pk, game).order_by("match").last()
    number, strength = (
        1 - last.number if last else 0,
        coach_of(game).ladder.strength_for(skill.value),
    )
    table = opening.create(game, player, number, strength, opening.Terms(origin=ORIGIN))
    return table.match.seat_url(number)


def count(table: Table) -> None:
    """For a ladder game that has just ended. Its review is ready by the time they ask."""
    own, computer = sorted(table.seats, key=lambda seat: seat.level or 0)
    if not (table.match.outcome and own.player_id and computer.level):
        return
    game = table.game
    margin = -_WORST_LOSS * coach_of(game).ladder.at(computer.level).spread
    if outcome := game.rules.outcome(table.state):
        margin = max(margin, game.margin(table.view_for(None), outcome) * (-1 if own.number else 1))
    LadderResult.objects.create(
        match_id=table.match.pk,
        player_id=own.player_id,
        seat=own.number,
        strength=computer.level,
        margin=margin,
    )
    if table.match.is_under_way and reviews.has_room(own.player_id):
        reviews.begin(table.match, own.player_id)


def _seats(player_id: int | None, game: Game[Any]) -> QuerySet[Seat]:
    return Seat.objects.filter(player=player_id or 0, match__origin=ORIGIN, match__game=game.slug)
