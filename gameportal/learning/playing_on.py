"""Playing on against the computer, from a position of a finished match or a study."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.players import among_friends, player_id
from gameportal.core.rules import SEATS, Json
from gameportal.core.text import Text, UserError
from gameportal.display import board_page
from gameportal.games import Game
from gameportal.learning import reviews
from gameportal.learning.coaches import coach_of
from gameportal.matches import fair_play, opening, policies
from gameportal.web import throttle
from gameportal.web.forms import NameForm
from gameportal.web.shortcuts import cleaned, go_to


class LevelForm(NameForm):
    def __init__(self, game: Game[Any], *args: Any) -> None:
        super().__init__(*args)
        levels = [(level, level) for level in game.levels]
        self.fields["level"] = forms.TypedChoiceField(choices=levels, coerce=int, required=False)


@require_POST
def from_match(request: HttpRequest, game: Game[Any], code: str, ply: int) -> HttpResponse:
    """The person takes the side that is to move, and begins with `action` if that is given. With
    `side=own`, one who played the match goes back to their own last turn, and so does anyone from
    a position in which nobody can move."""
    table, rules = reviews.finished_table(game, code), game.rules
    history, actions = table.history(), list(table.moves.values_list("action", flat=True))
    board_page.state_at(history, ply)
    own = [s.number for s in table.seats if s.player_id and s.player_id == player_id(request)]
    sides = own if own and request.POST.get("side") == "own" else SEATS
    plies = [*range(ply, -1, -1), *range(ply, len(history))]
    ply = next((each for each in plies if rules.to_move(history[each]) in sides), ply)
    seat = rules.to_move(history[ply]) or 0
    played = [*actions[:ply], *request.POST.getlist("action")[:1]]
    setup = coach_of(game).setup_from(table.setup, played, seat)
    return begin(request, game, setup, seat, max(each.level or 0 for each in table.seats))


def begin(
    request: HttpRequest, game: Game[Any], setup: Json, seat: int, strength: float = 0
) -> HttpResponse:
    """At the request's `level`, or else at `strength`."""
    if game.rules.to_move(state := game.rules.start(setup)) is None:
        raise UserError("over", Text("Nobody can move here. Step back first."))
    chosen = cleaned(LevelForm(game, request.POST))
    throttle.limit_hourly(request, "new_matches")
    player = among_friends(request, chosen["name"])
    fair_play.check(game, state, fair_play.Asker(player.pk))
    terms = opening.Terms(setup=setup, origin=policies.FROM_A_POSITION if setup else "")
    new = opening.create(game, player, seat, chosen["level"] or strength or game.usual_level, terms)
    return go_to(request, new.match.seat_url(seat))
