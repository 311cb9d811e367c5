"""Creating a match, and taking its seats."""

import logging
from dataclasses import dataclass
from random import SystemRandom
from typing import Any, cast

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from gameportal import events
from gameportal.core.clock import TimeControl
from gameportal.core.refusals import ConflictError, ForbiddenError, TooManyError
from gameportal.core.rules import SEATS, Json
from gameportal.core.text import Text
from gameportal.games import Game
from gameportal.matches import hosts, publicity
from gameportal.matches.changes import changing, schedule
from gameportal.matches.endings import finish
from gameportal.matches.gate import require_no_block
from gameportal.matches.table import Table
from gameportal.models import Match, Rating, Seat, Status

logger = logging.getLogger(__name__)

NO_LONGER_OPEN = Text("That match is no longer open.")
ONLY_CLASSMATES = Text("Pupils play only their classmates and the computer.")

# A person, the computer at a level, or nobody yet.
Occupant = Player | float | None


@dataclass(frozen=True)
class Terms:
    clock: TimeControl | None = None
    casual: bool = False
    listed: bool = False
    invited: Player | None = None
    # None for a fresh deal.
    setup: Json | None = None
    origin: str = ""
    # Only for an origin whose policy keeps it.
    is_public: bool = False
    event: str = ""
    round: str = ""


def create(game: Game[Any], creator: Player, seat: int, opponent: Occupant, terms: Terms) -> Table:
    """A person's new match, within their limits."""
    with transaction.atomic():
        check_may_start(creator)
        if terms.invited:
            require_no_block(creator.pk, terms.invited.pk)
        own = Match.objects.filter(creator=creator)
        if opponent is None:
            _check_room(own.waiting().count(), settings.LIMITS.open_matches)
            if terms.invited and own.waiting().filter(invited=terms.invited).exists():
                raise ConflictError("challenged", Text("You have already challenged that player."))
        elif isinstance(opponent, int | float):
            running = own.playing().filter(against_computer=True).count()
            _check_room(running, settings.LIMITS.computer_matches)
        occupants = (opponent, creator) if seat else (creator, opponent)
        return set_table(game, occupants, terms, creator)


def check_may_start(player: Player) -> None:
    held = Match.objects.unfinished().filter(seats__player=player).values("pk").distinct()
    _check_room(held.count(), settings.LIMITS.running_matches)


def _check_room(count: int, limit: int) -> None:
    if count >= limit:
        raise TooManyError(
            "too_many_matches",
            Text("You have %(count)d such matches. Finish or cancel one first.", count=count),
        )


@transaction.atomic
def set_table(
    game: Game[Any],
    occupants: tuple[Occupant, Occupant],
    terms: Terms,
    creator: Player | None = None,
) -> Table:
    """Stores a new match. It starts at once if both seats are held."""
    setup = game.rules.new_setup(SystemRandom()) if terms.setup is None else terms.setup
    state = game.rules.dump(game.rules.start(setup))
    match = cast(Any, game.match_model)(
        setup=setup,
        state=state,
        game=game.slug,
        seal=game.seal(setup),
        origin=terms.origin,
        event=terms.event,
        round=terms.round,
        is_public=terms.is_public,
        creator=creator,
        school_class_id=_class_of(*occupants, terms.invited, is_listed=terms.listed),
        invited=terms.invited,
        listed=terms.listed,
        casual=terms.casual,
        rated=not terms.casual and _may_be_rated(*occupants, terms.invited),
        against_computer=any(isinstance(occupant, int | float) for occupant in occupants),
        clock=str(terms.clock or ""),
        time_left=[1000 * terms.clock.seconds for _ in SEATS] if terms.clock else [],
        has_acted=[False for _ in SEATS],
    )
    table = Table(match, [Seat(number=number) for number in SEATS], state)
    for seat, occupant in zip(table.seats, occupants, strict=True):
        _sit(seat, occupant, game)
    if all(occupants):
        _start(table)
    match.is_public = publicity.is_public(match, table.seats)
    schedule(table)
    match.save()
    for seat in table.seats:
        seat.match_id = match.pk
    Seat.objects.bulk_create(table.seats)
    logger.info("Match %s of %s was created", match.pk, game.slug)
    events.match_changed.send(Table, table=table, before={})
    return table


def join(code: str, player: Player) -> int:
    """Returns the seat. Asking again, as a double click does, gives the same seat."""
    with changing(code) as table:
        match = table.match
        if match.status != Status.WAITING:
            return _seat_already_taken(table, player)
        if match.school_class_id != player.school_class_id:
            raise ForbiddenError("other_class", ONLY_CLASSMATES)
        if match.invited_id not in (None, player.pk):
            raise ForbiddenError("not_invited", Text("This challenge is for someone else."))
        if match.creator_id != player.pk:
            check_may_start(player)
            require_no_block(player.pk, match.creator_id)
            if hosts.has_left(match):
                raise ConflictError("host_away", hosts.STEPPED_AWAY)
        seat = next(seat for seat in table.seats if seat.player_id is None)
        _sit(seat, player, table.game)
        match.joined_seat = seat.number
        match.rated = match.rated and _has_account(player)
        _start(table)
        return seat.number


def _seat_already_taken(table: Table, player: Player) -> int:
    joined = table.match.joined_seat
    if joined is not None and table.seats[joined].player_id == player.pk:
        return joined
    if table.match.started_at:
        raise ConflictError("seat_taken", Text("Someone else took that seat first."))
    raise ConflictError("closed", NO_LONGER_OPEN)


def sit_as_member(code: str, account: Player) -> None:
    """Gives a guest's open match the rating and the terms that their account would have."""
    with changing(code) as table:
        if table.match.status == Status.WAITING:
            _sit(next(seat for seat in table.seats if seat.player_id), account, table.game)
            table.match.rated = not table.match.casual


def decline(code: str, player_id: int | None) -> None:
    with changing(code) as table:
        if player_id is None or table.match.invited_id != player_id:
            raise ForbiddenError("not_invited", Text("This challenge is for someone else."))
        if table.match.status != Status.WAITING:
            raise ConflictError("closed", NO_LONGER_OPEN)
        finish(table, "declined")


def _class_of(*occupants: Occupant, is_listed: bool) -> int | None:
    classes = {each.school_class_id for each in occupants if isinstance(each, Player)}
    if any(classes) and (is_listed or len(classes) > 1):
        raise ForbiddenError("other_class", ONLY_CLASSMATES)
    return next(iter(classes), None)


def _has_account(occupant: Occupant) -> bool:
    return isinstance(occupant, Player) and occupant.user_id is not None


def _may_be_rated(*occupants: Occupant) -> bool:
    """Between two people with accounts, or between two bots."""
    kinds = {occupant.is_bot for occupant in occupants if isinstance(occupant, Player)}
    return len(kinds) == 1 and all(_has_account(occupant) for occupant in occupants if occupant)


def _sit(seat: Seat, occupant: Occupant, game: Game[Any]) -> None:
    if isinstance(occupant, int | float):
        seat.level = occupant
    elif occupant:
        seat.player_id, seat.name, seat.has_account = (
            occupant.pk,
            occupant.name,
            _has_account(occupant),
        )
        seat.is_bot = occupant.is_bot
        if seat.has_account:
            rating = Rating.objects.filter(player=occupant, game=game.slug).first() or Rating()
            seat.rating, seat.provisional = round(rating.value), rating.provisional


def _start(table: Table) -> None:
    match, (first, second) = table.match, table.seats
    match.status, match.to_move = Status.PLAYING, table.game.rules.to_move(table.state)
    match.started_at = match.clock_read_at = timezone.now()
    are_peers = first.player_id != second.player_id and first.is_bot == second.is_bot
    match.rated = match.rated and are_peers
