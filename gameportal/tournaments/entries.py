"""Taking a place, giving it up, and handing it on."""

from collections.abc import Iterable
from datetime import timedelta

from django.core import signing

from accounts.models import Player
from gameportal.core.folding import fold
from gameportal.core.refusals import ConflictError, ForbiddenError, NotFoundError
from gameportal.core.text import Text, UserError
from gameportal.matches.changes import changing
from gameportal.matches.turns import give_up
from gameportal.models import Seat, Status
from gameportal.notices import board
from gameportal.tournaments.changes import require_unfinished
from gameportal.tournaments.models import MAX_ENTRANTS, Entrant, Pairing, Stage, State, Tournament

LINK_LIFE = timedelta(minutes=30)
_SIGNER = signing.TimestampSigner(salt="tournaments.place")


def place_of(tournament: Tournament, player_id: int | None) -> Entrant | None:
    return tournament.entrants.filter(player=player_id).first() if player_id else None


def join(tournament: Tournament, player: Player) -> Entrant:
    """Also how someone who was away comes back."""
    require_unfinished(tournament)
    if player.is_bot and not tournament.admits_bots:
        raise ForbiddenError("no_bots", Text("This tournament does not admit bots."))
    if tournament.club and not tournament.club.players.filter(pk=player.pk).exists():
        text = Text("This tournament is only for those in %(club)s.", club=tournament.club.name)
        raise ForbiddenError("members_only", text)
    if entrant := place_of(tournament, player.pk):
        if entrant.state == State.REMOVED:
            raise ForbiddenError("removed", Text("The organiser has removed you."))
        if entrant.state != State.ASKING:
            set_state(entrant, State.IN)
        return entrant
    if tournament.entrants.count() >= MAX_ENTRANTS:
        text = Text("This tournament is full: it takes %(most)d players.", most=MAX_ENTRANTS)
        raise ConflictError("full", text)
    _check_name(tournament, player.name)
    return tournament.entrants.create(
        player=player, name=player.name, is_bot=player.is_bot, state=_at_first(tournament)
    )


def _at_first(tournament: Tournament) -> State:
    is_let_in = tournament.stage == Stage.GATHERING or tournament.admits_latecomers
    return State.IN if is_let_in else State.ASKING


def enter_unasked(tournament: Tournament, candidates: Iterable[Player]) -> None:
    """Players of its class or club."""
    entered = set(tournament.entrants.values_list("player", flat=True))
    players = [player for player in candidates if player.pk not in entered]
    Entrant.objects.bulk_create(
        Entrant(tournament=tournament, player=player, name=player.name, state=_at_first(tournament))
        for player in players
    )
    for player in players:
        if player.user_id and not tournament.is_run_by(player.pk):
            text = Text("Your club has a new tournament, and you have a place in it.")
            board.tell(player.pk, text, tournament.get_absolute_url())


def is_name_taken(tournament: Tournament, name: str, own: int) -> bool:
    taken = tournament.entrants.exclude(pk=own).values_list("name", flat=True)
    return (fold(name) or name) in {fold(other) or other for other in taken}


def _check_name(tournament: Tournament, name: str, own: int = 0) -> None:
    if not name:
        raise UserError("invalid", Text("Type your name, so that the others know who you are."))
    if is_name_taken(tournament, name, own):
        text = Text(
            "Someone here is already called %(name)s. Add an initial or, if that is you on "
            "another phone, ask the organiser for a link back to your place.",
            name=name,
        )
        raise ConflictError("name_taken", text)


def set_state(entrant: Entrant, state: State) -> None:
    entrant.state = state
    entrant.save(update_fields=["state"])


def admit(entrant: Entrant) -> None:
    user = entrant.player.user if entrant.player else None
    if entrant.player is None or (user and not user.is_active):
        raise ConflictError("gone", Text("That account can no longer play."))
    set_state(entrant, State.IN)


def running_pairing(entrant: Entrant) -> Pairing | None:
    return entrant.pairings.filter(result="").exclude(match=None).select_related("match").first()


def sit_out(entrant: Entrant) -> None:
    if entrant.state == State.IN:
        set_state(entrant, State.RESTING)


def leave(entrant: Entrant, state: State) -> None:
    """A running game is resigned. Whoever withdraws without a round leaves no trace."""
    if (pairing := running_pairing(entrant)) and pairing.match:
        with changing(pairing.match.code) as table:
            if table.match.status == Status.PLAYING:
                table.match.rated = table.match.rated and state == State.WITHDRAWN
                give_up(table, pairing.seat_of(entrant))
    if entrant.state == State.REMOVED:
        return
    if state == State.WITHDRAWN and not entrant.pairings.exists():
        entrant.delete()
    else:
        set_state(entrant, state)


def rename(entrant: Entrant, name: str) -> None:
    """Only within the tournament, whose seats show it too."""
    _check_name(entrant.tournament, name, entrant.pk)
    name_seats(entrant, name)
    entrant.name, entrant.was_renamed = name, True
    entrant.save(update_fields=["name", "was_renamed"])


def name_seats(entrant: Entrant, name: str) -> None:
    for pairing in entrant.pairings.exclude(match=None).select_related("match"):
        assert pairing.match
        with changing(pairing.match.code) as table:
            if not (seat := table.seats[pairing.seat_of(entrant)]).has_account:
                seat.name = name


def key_to(entrant: Entrant) -> str:
    """It names the holder, so it stops working once it has been used."""
    return _SIGNER.sign(f"{entrant.pk}-{entrant.player_id or 0}")


def is_key_to(entrant: Entrant, key: str) -> bool:
    """Whether or not it still opens anything."""
    return key.startswith(f"{entrant.pk}-")


def opened_by(tournament: Tournament, key: str) -> Entrant:
    try:
        pk, holder = map(int, _SIGNER.unsign(key, LINK_LIFE).split("-"))
        # A member signs in again, and a pupil has a card.
        movable = tournament.entrants.filter(tournament__club=None)
        return movable.exclude(state=State.REMOVED).get(pk=pk, player=holder or None)
    except (signing.BadSignature, Entrant.DoesNotExist):
        text = Text("This link has been used, or is too old. Ask the organiser for another.")
        raise NotFoundError("stale_link", text) from None


def hand_over(entrant: Entrant, player: Player) -> None:
    """The place and its running game move. Nothing else of the former holder's does."""
    if (other := place_of(entrant.tournament, player.pk)) and other != entrant:
        if other.state == State.REMOVED:
            raise ForbiddenError("removed", Text("The organiser has removed you."))
        if other.pairings.exists():
            raise ConflictError("has_place", Text("You already have a place in this tournament."))
        other.delete()
    if player.pk != entrant.player_id and (pairing := running_pairing(entrant)) and pairing.match:
        with changing(pairing.match.code) as table:
            _reseat(table.seats[pairing.seat_of(entrant)], player, entrant.name)
            table.match.rated = False
    entrant.player, entrant.is_bot, entrant.state = player, player.is_bot, State.IN
    entrant.save(update_fields=["player", "is_bot", "state"])


def _reseat(seat: Seat, player: Player, name: str) -> None:
    seat.player_id, seat.has_account = player.pk, player.user_id is not None
    seat.is_bot = player.is_bot
    seat.name, seat.rating = player.name if seat.has_account else name, None
