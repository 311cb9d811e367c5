"""Gives pairings their matches."""

from django.db.models import QuerySet

from accounts.models import Player
from accounts.players import as_guest
from gameportal.matches.opening import Terms, set_table
from gameportal.models import Match
from gameportal.tournaments import results
from gameportal.tournaments.models import (
    ORIGIN,
    Entrant,
    Pairing,
    Tournament,
)

# Few enough that nobody else waits for the lock.
TABLES_AT_ONCE = 20


def due_games(tournament: Tournament) -> QuerySet[Pairing]:
    """Those with no match yet. A return game waits for the first."""
    undecided = tournament.pairings.filter(result="")
    first_games = undecided.filter(leg=1).values("board")
    return undecided.filter(match=None).exclude(leg=2, board__in=first_games)


def set_some_tables(tournament: Tournament) -> None:
    due = list(due_games(tournament).select_related("first", "second")[:TABLES_AT_ONCE])
    entrants = [pk for pairing in due for pk in (pairing.first_id, pairing.second_id)]
    players = Player.objects.filter(entries__in=entrants).in_bulk()
    for pairing in due:
        if not results.forfeit_if_absent(pairing):
            pairing.match = _set_table(pairing, players)
            pairing.save(update_fields=["match"])
    tournament.has_more_to_set = len(due) == TABLES_AT_ONCE and due_games(tournament).exists()


def _set_table(pairing: Pairing, players: dict[int, Player]) -> Match:
    tournament = pairing.tournament
    terms = Terms(
        tournament.time_control,
        casual=not tournament.is_rated,
        origin=ORIGIN,
        is_public=tournament.is_public,
        event=tournament.name,
        round=str(pairing.round),
    )
    assert pairing.second
    both = _as_entered(players, pairing.first), _as_entered(players, pairing.second)
    return set_table(tournament.kind, both, terms).match


def _as_entered(players: dict[int, Player], entrant: Entrant) -> Player:
    """A member may have taken a guest's name since they entered."""
    player = players[entrant.player_id or 0]
    return player.known_as(as_guest(entrant.name)) if player.is_guest else player
