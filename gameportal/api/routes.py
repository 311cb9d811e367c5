"""Each route ends in the function that the pages call. `asgi.py` has done any waiting by now."""

from typing import Annotated, Any

from django.db import transaction
from django.http import HttpRequest
from django.utils.http import urlencode
from pydantic import Field

from accounts.players import Viewer
from gameportal.api import answers, schemas, topics
from gameportal.api.answers import Json
from gameportal.api.base import api, bot_of, gives, gives_anyone, reader_of
from gameportal.api.long_polls import refuse_if_crowded, unchanged
from gameportal.api.models import Bot
from gameportal.core.refusals import ForbiddenError
from gameportal.core.text import Text, UserError
from gameportal.display import exports
from gameportal.display.listings import rows
from gameportal.games import GAMES, Game
from gameportal.live.topics import announce
from gameportal.lobby import pairing
from gameportal.lobby.forms import NewMatchForm
from gameportal.lobby.opening import create_as_chosen
from gameportal.matches import archive, commands, offers, opening, policies, turns
from gameportal.matches.gate import Actor
from gameportal.matches.table import Table, find, require_open
from gameportal.models import Match, Status
from gameportal.models.match import VOID_ENDINGS
from gameportal.notices import arrivals
from gameportal.tournaments import entries
from gameportal.tournaments.changes import changing_tournament, require_unfinished
from gameportal.tournaments.models import Stage, State
from gameportal.web import throttle
from gameportal.web.shortcuts import cleaned

PAGE_SIZE = 100
After = Annotated[
    int | None, Field(ge=0, description="A `version`. Waits up to 30 s for the next one.")
]


def _game(slug: str) -> Game[Any]:
    if slug not in GAMES:
        raise UserError("invalid", Text("The games are: %(games)s.", games=", ".join(GAMES)))
    return GAMES[slug]


def _actor(request: HttpRequest, code: str) -> Actor:
    table, player_id = Table.read(code), bot_of(request).pk
    seat = answers.seat_of(table.match, table.seats, player_id)
    if seat is None:
        raise ForbiddenError("not_your_seat", Text("That seat is not yours."))
    return Actor(code, seat, player_id)


def _now(request: HttpRequest, code: str) -> Json:
    table = Table.read(code)
    answer = answers.in_full(table, reader_of(request))
    if answer["seat"] is not None:
        arrivals.visit(table, answer["seat"])
    return answer


@api.get("me/", **gives(schemas.Me))
def me(request: HttpRequest, after: After = None) -> Json:
    """Your challenges, matches and tournaments. While you wait here, the lobby lists you."""
    refuse_if_crowded(request)
    bot = bot_of(request)
    # The version is read first, so that a change in between is told twice rather than never.
    agenda = known.agenda if (known := unchanged(request)) else answers.agenda(bot.pk)
    challenges: list[Json] = []
    matches: list[Json] = []
    for row in rows(Match.objects.filter(pk__in=agenda).order_by("pk")) if agenda else ():
        summary = answers.summary(row.match, row.seats, bot.pk)
        (matches if agenda[row.match.pk][1] else challenges).append(summary)
        # This shows no cards, but it does tell a tournament that the bot has come.
        is_awaited = policies.of(row.match).no_show_loses and not row.match.ply
        if is_awaited and summary["seat"] is not None:
            arrivals.visit(Table.of(row.match), summary["seat"])
    entered = bot.player.entries.exclude(tournament__stage=Stage.OVER)
    places = entered.exclude(state=State.WITHDRAWN).values_list("tournament__code", "state")
    return {
        "name": bot.player.name,
        "owner": bot.owner.name if bot.owner else None,
        "games": [game.slug for game in bot.games],
        "version": answers.version_of(agenda),
        "challenges": challenges,
        "matches": matches,
        "tournaments": [{"tournament": code, "state": state} for code, state in places],
    }


@api.post("me/games/", **gives(schemas.Me))
def choose_games(request: HttpRequest, body: schemas.Games) -> Json:
    """The games that the lobby offers you for: all, until you say."""
    bot = bot_of(request)
    bot.plays = sorted({_game(slug).slug for slug in body.games})
    with transaction.atomic():
        Bot.objects.filter(pk=bot.pk).update(plays=bot.plays)
        announce(topics.BOTS, topics.of_matches(bot.pk))
    return me(request)


@api.get("lobby/", **gives_anyone(list[schemas.Summary]))
def open_matches(request: HttpRequest) -> list[Json]:
    """The listed matches that a bot may join."""
    offered = (match for match in pairing.on_offer() if match.origin != pairing.SEEK)
    return [answers.summary(m, list(m.seats.all()), reader_of(request)) for m in offered]


@api.get("matches/", **gives_anyone(schemas.Page))
def finished_matches(request: HttpRequest, game: str = "", before: str = "") -> Json:
    """Public matches that were played to a result, the newest first, 100 at a time."""
    found = Match.objects.listed_for().filter(status=Status.OVER).exclude(ending__in=VOID_ENDINGS)
    if game:
        found = found.filter(game=_game(game).slug)
    if before:
        require_open(before, Viewer())
        found = found.filter(pk__lt=find(before).pk)
    listed = rows(found.order_by("-pk")[: PAGE_SIZE + 1])
    page = [answers.summary(r.match, r.seats, reader_of(request)) for r in listed[:PAGE_SIZE]]
    if len(listed) <= PAGE_SIZE:
        return {"matches": page, "next": None}
    query = urlencode({"game": game, "before": page[-1]["id"]})
    return {"matches": page, "next": f"{request.path}?{query}"}


@api.post("matches/", **gives(schemas.Match))
def create(request: HttpRequest, body: schemas.NewMatch) -> Json:
    """Opens a match, challenges a player, or starts against the computer."""
    game, player = _game(body.game), bot_of(request).player
    fields = {name: str(value) for name, value in body.model_dump(exclude_none=True).items()}
    chosen = cleaned(NewMatchForm(game, fields, player=player))
    throttle.limit_hourly(request, "new_matches")
    table, _ = create_as_chosen(game, player, chosen)
    return answers.in_full(table, player.pk)


@api.get("matches/{id}/", **gives_anyone(schemas.Match))
def match(request: HttpRequest, id: str, after: After = None) -> Json:
    """As your seat sees it, or else as a spectator does."""
    refuse_if_crowded(request)
    return _now(request, id)


@api.get("matches/{id}/record/", **gives_anyone(schemas.Record))
def record(request: HttpRequest, id: str) -> Json:
    """The file that the site offers. With hidden cards, once the match is over."""
    table = Table.read(id)
    filename, text = exports.record_file(table.match, archive.record_of(table))
    return {"filename": filename, "text": text}


@api.post("matches/{id}/join/", **gives(schemas.Match))
def join(request: HttpRequest, id: str) -> Json:
    """Accepts a challenge, or takes the free seat."""
    if find(id).origin == pairing.SEEK:
        raise ForbiddenError("people_only", Text("That player is looking for a person."))
    opening.join(id, bot_of(request).player)
    return _now(request, id)


@api.post("matches/{id}/decline/", **gives(schemas.Match))
def decline(request: HttpRequest, id: str) -> Json:
    """Declines a challenge."""
    opening.decline(id, bot_of(request).pk)
    return _now(request, id)


@api.post("matches/{id}/act/", **gives(schemas.Match))
def act(request: HttpRequest, id: str, body: schemas.Action) -> Json:
    """409 if the match has moved on or is not running, and 422 for an illegal action."""
    commands.move(_actor(request, id), body.model_dump())
    return _now(request, id)


@api.post("matches/{id}/resign/", **gives(schemas.Match))
def resign(request: HttpRequest, id: str) -> Json:
    turns.resign(_actor(request, id))
    return _now(request, id)


@api.post("matches/{id}/abort/", **gives(schemas.Match))
def abort(request: HttpRequest, id: str) -> Json:
    """Cancels an open match, or calls off one before both have acted. Not rated BattleCard."""
    turns.abort(_actor(request, id))
    return _now(request, id)


@api.post("matches/{id}/claim/", **gives(schemas.Match))
def claim(request: HttpRequest, id: str) -> Json:
    """Takes the win from an opponent who has left."""
    turns.claim_win(_actor(request, id))
    return _now(request, id)


@api.post("matches/{id}/{kind}/offer/", **gives(schemas.Match))
def make_offer(request: HttpRequest, id: str, kind: schemas.OfferKind) -> Json:
    if kind == "rematch":
        throttle.limit_hourly(request, "new_matches")
    offers.offer(_actor(request, id), kind)
    return _now(request, id)


@api.post("matches/{id}/{kind}/accept/", **gives(schemas.Match))
def accept_offer(request: HttpRequest, id: str, kind: schemas.OfferKind) -> Json:
    offers.accept(_actor(request, id), kind)
    return _now(request, id)


@api.post("matches/{id}/{kind}/decline/", **gives(schemas.Match))
def decline_offer(request: HttpRequest, id: str, kind: schemas.OfferKind) -> Json:
    """Declines the opponent's offer, or withdraws your own."""
    offers.drop(_actor(request, id), kind)
    return _now(request, id)


@api.post("tournaments/{id}/join/", **gives(schemas.Place))
def join_tournament(request: HttpRequest, id: str) -> Json:
    """If it admits bots. Each round's match then appears among yours."""
    with changing_tournament(id) as tournament:
        entrant = entries.join(tournament, bot_of(request).player)
    return {"tournament": tournament.code, "state": entrant.state}


@api.post("tournaments/{id}/leave/", **gives(schemas.Place))
def leave_tournament(request: HttpRequest, id: str) -> Json:
    """A game that you are playing there is lost."""
    with changing_tournament(id) as tournament:
        require_unfinished(tournament)
        if entrant := entries.place_of(tournament, bot_of(request).pk):
            entries.leave(entrant, State.WITHDRAWN)
    return {"tournament": tournament.code, "state": State.WITHDRAWN}
