"""Real daphne. On the hosted set-up, the two players are on different processes."""

import re
import time

import pytest
from redis import Redis

from cardbattle import rules as cards
from gameportal.games import GAMES
from tests.support.processes import eventually
from tests.support.site import Site
from tests.support.staging import greedy_action
from tests.support.wire import close_code, code_of, frame_with, match_of


@pytest.fixture(scope="module", params=[pytest.param("embedded", marks=pytest.mark.full), "hosted"])
def site(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def pair(site, visit):
    return visit(site.webs[0]), visit(site.webs[-1])


def seated(pair, game="blokus", **fields):
    first = pair[0].create(game, **fields)
    return first, pair[1].join(first)


def cards_on_the_table(view):
    fighters = [f.card for side in view.sides for f in side.zone if f]
    held = [card for side in view.sides for card in side.hand]
    return {card.code for card in fighters + held if isinstance(card, cards.Card)}


def known_cards(view):
    return cards_on_the_table(view) | {card.code for side in view.sides for card in side.destroyed}


def test_a_whole_match_reaches_both_players_and_a_spectator(site, pair, visit):
    seats = seated(pair, "cardbattle")
    sockets = [player.socket(seat) for player, seat in zip(pair, seats, strict=True)]
    sockets.append(visit(site.webs[0]).socket(match_of(seats[0])))
    state = cards.start(site.shell(f"result = Table.read({code_of(seats[0])!r}).setup"))
    cards_seen = set()
    while not state.outcome:
        seat, action = state.turn.seat, greedy_action(state)
        pair[seat].act(seats[seat], cards.notate(action), state.ply)
        state = cards.apply(state, action)
        for viewer, socket in zip((0, 1, None), sockets, strict=True):
            frame = frame_with(socket, f'data-ply="{state.ply}"')
            shown = set(re.findall(r'data-(?:card|pick)="(\w+)"', frame))
            view = cards.view(state, viewer)
            assert cards_on_the_table(view) <= shown <= known_cards(view)
            cards_seen |= shown
    assert len(cards_seen) > 10
    assert 'data-status="over"' in frame
    assert str(GAMES["cardbattle"].endings[state.outcome.reason]) in frame


def test_each_player_gets_their_own_language(pair):
    seats = seated(pair)
    english, spanish = pair[0].socket(f"{seats[0]}?lang=en"), pair[1].socket(f"{seats[1]}?lang=es")
    pair[0].act(seats[0], "e10", 0)
    assert "Their turn" in frame_with(english, 'data-ply="1"')
    assert "Tu turno" in frame_with(spanish, 'data-ply="1"')


def test_a_killed_server_loses_nothing(site, pair):
    seats = seated(pair)
    pair[0].act(seats[0], "e10", 0)
    site.webs[-1].kill()
    site.webs[-1].start()
    socket = pair[1].socket(seats[1])
    assert 'data-ply="1" data-status="playing"' in socket.recv(30)
    pair[1].act(seats[1], "j5", 1)
    assert frame_with(socket, 'data-ply="2"')


def test_signing_out_closes_that_sessions_sockets(site, pair):
    seats = seated((pair[0].sign_up(), pair[1]))
    tab, opponent = pair[0].socket(seats[0]), pair[1].socket(seats[1])
    pair[0].url = site.webs[-1].url
    pair[0].post("/accounts/logout/")
    assert close_code(tab) == 4401
    assert frame_with(opponent, r'data-away="\d+,"')


def test_the_lobby_and_challenges_are_live(pair):
    host, other = pair[0], pair[1].sign_up()
    lobby, any_page = other.socket("/lobby/"), other.socket("/site/")
    assert frame_with(lobby, f"/players/{other.name}/")
    assert frame_with(lobby, f"join-{code_of(host.create(opponent='lobby'))}")
    host.create(opponent="user", username=other.name, name="Zoë")
    assert frame_with(any_page, "Zoë challenges you")


def test_a_new_socket_clears_a_challenge_that_went_while_the_page_loaded(pair):
    assert "Accept" not in frame_with(pair[0].sign_up().socket("/site/"), 'id="notices"')


@pytest.mark.full
def test_a_crash_leaves_no_ghost_online(hosted, visit):
    ghost, watcher = visit(hosted.webs[1]).sign_up(), visit(hosted.webs[0])
    ghost.socket("/site/")
    eventually(lambda: ghost.name in watcher.get("/").text)
    hosted.webs[1].kill()
    eventually(lambda: ghost.name not in watcher.get("/").text)
    hosted.webs[1].start()


@pytest.mark.full
def test_an_idle_socket_lasts(hosted, visit):
    pair = visit(hosted.webs[0]), visit(hosted.webs[1])
    seats = seated(pair)
    socket = pair[1].socket(seats[1])
    # Longer than the five seconds after which the other Redis layer would close it.
    time.sleep(6)
    pair[0].act(seats[0], "e10", 0)
    assert frame_with(socket, 'data-ply="1"')


def test_moves_arrive_while_redis_is_away(hosted, redis, visit):
    pair = visit(hosted.webs[0]), visit(hosted.webs[1])
    seats = seated(pair)
    socket = pair[1].socket(seats[1])
    pair[0].act(seats[0], "e10", 0)
    assert frame_with(socket, 'data-ply="1"')
    redis.kill()
    try:
        pair[1].act(seats[1], "j5", 1)
        assert frame_with(socket, 'data-ply="2"')
    finally:
        redis.start()
    # The repair alone would deliver the move too, so see that Redis carries it again.
    with Redis(port=redis.port, host="127.0.0.1") as client, client.pubsub() as listener:
        (group,) = eventually(lambda: client.pubsub_channels(f"*{code_of(seats[0])}"))
        listener.subscribe(group)
        assert listener.get_message(timeout=30)["type"] == "subscribe"
        pair[0].act(seats[0], "f9,g9", 2)
        assert b"match.changed" in listener.get_message(timeout=30)["data"]
    assert frame_with(socket, 'data-ply="3"')


@pytest.mark.full
def test_a_notice_from_the_worker_reaches_an_open_page_and_a_restart_keeps_it_once(site, pair):
    host, other = pair[0].sign_up(), pair[1].sign_up()
    page = other.socket("/site/")
    seat = host.create(opponent="user", username=other.name)
    assert frame_with(page, "challenges you")
    long_ago = "'2020-01-01 00:00:00'"
    site.query(
        f"UPDATE gameportal_match SET created_at = {long_ago}, due_at = {long_ago} "
        f"WHERE code = '{code_of(seat)}'"
    )
    assert frame_with(page, "has expired")
    site.webs[-1].kill()
    site.webs[-1].start()
    assert frame_with(other.socket("/site/"), 'id="notices"').count("<li") == 1


def test_two_sites_on_one_redis_do_not_hear_each_other(hosted, redis, visit):
    with Site(REDIS_URL=redis.new_database()) as other:
        other.migrate()
        other.serve()
        for site in (hosted, other):
            frame_with(visit(site.webs[0]).socket("/lobby/"), 'id="lobby"')
        server = Redis.from_url(hosted.environment["REDIS_URL"])
        eventually(lambda: len(server.pubsub_channels("*__group__lobby")) == 2)
