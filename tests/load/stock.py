"""Fills a site's database directly. These functions run inside `manage.py shell`."""

from datetime import timedelta
from random import Random
from uuid import uuid4

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Player, User
from gameportal.api import bots, tokens
from gameportal.games import GAMES
from gameportal.matches import opening, people, turns
from gameportal.matches.changes import changing
from gameportal.matches.table import Table
from gameportal.models import Match, Rating, Seat
from gameportal.models.match import new_code

MATCHES_PER_DAY, MATCHES_PER_PLAYER = 100, 100


@transaction.atomic
def signed_in(count, **fields):
    """The session keys of new accounts. Signing up would spend minutes on hashing."""
    return [
        _session(User.objects.create(username=uuid4().hex[:12], **fields)) for _ in range(count)
    ]


@transaction.atomic
def guests(count):
    sessions = [SessionStore() for _ in range(count)]
    for session in sessions:
        session["guest"] = Player.objects.create().pk
        session.create()
    return [session.session_key for session in sessions]


def bot_tokens(count):
    return [tokens.issue(bots.create(f"bot{uuid4().hex[:8]}", None)) for _ in range(count)]


def finished_games(key, count, imported=False):
    """Copies of one whole game, played or imported by the session's player."""
    player = User.objects.get(pk=SessionStore(key)[auth.SESSION_KEY]).player
    game, rng = GAMES["blokus"], Random(0)
    with transaction.atomic():
        code = opening.set_table(game, (player, 1), opening.Terms(), player).match.code
        with changing(code) as table:
            while table.match.to_move is not None:
                turns.play(table, rng.choice(game.rules.legal(table.state)))
        Match.objects.filter(code=code).update(imported=imported)
        position, seats, moves = table.position_row.get(), table.seats, list(table.moves)
        for _ in range(count - 1):
            position.pk = position.id = None
            position.code, position._state.adding = new_code(), True
            position.save()
            for rows in (seats, moves):
                for row in rows:
                    row.pk, row.match_id = None, position.pk
                type(rows[0]).objects.bulk_create(rows)


def _session(user):
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return session.session_key


@transaction.atomic
def history(count):
    """Finished matches, without their moves. Returns the session of `p0`, who is an admin."""
    rng, now = Random(0), timezone.now()
    users = [
        User.objects.create(username=f"p{n}", is_staff=True, is_superuser=True)
        for n in range(2 * count // MATCHES_PER_PLAYER)
    ]
    Rating.objects.bulk_create(
        Rating(player=user.player, game=game, value=rng.gauss(1500, 200), provisional=False)
        for user in users
        for game in GAMES
    )
    moments = (now - timedelta(days=(count - n) / MATCHES_PER_DAY) for n in range(count))
    matches = Match.objects.bulk_create(
        Match(
            game=rng.choice(list(GAMES)),
            status="over",
            ending="resigned",
            winner=rng.randrange(2),
            **dict.fromkeys(("created_at", "started_at", "ended_at"), moment),
        )
        for moment in moments
    )
    Seat.objects.bulk_create(
        Seat(match=match, number=number, player=user.player, name=user.username, has_account=True)
        for match in matches
        for number, user in enumerate(rng.sample(users, 2))
    )
    if connection.vendor == "postgresql":
        # What autovacuum would soon do.
        connection.cursor().execute("ANALYZE")
    return _session(users[0])


def audit():
    """Each match's stored actions, and whether they replay to its snapshot."""
    return {
        table.match.code: {
            "actions": [move.action for move in table.moves],
            "replays": table.history()[-1] == table.state,
            "rows": table.game.move_model.objects.filter(match=table.match.pk).count(),
            "ply": table.match.ply,
            "ending": table.match.ending,
        }
        for table in map(Table.of, Match.objects.all())
    }


def delete_account(key):
    people.delete_account(User.objects.get(pk=SessionStore(key)[auth.SESSION_KEY]))


def crowded_tournament(key, size):
    """Its address."""
    organiser = User.objects.get(pk=SessionStore(key)[auth.SESSION_KEY]).player
    event = organiser.organised.create(name="Crowd", game="blokus", clock="600+0", rounds=5)
    for number in range(size):
        event.entrants.create(player=Player.objects.create(), name=f"P{number}")
    return event.get_absolute_url()
