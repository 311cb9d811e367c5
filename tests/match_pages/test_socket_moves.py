"""A seat's socket takes moves, with the POST's checks, limits and refusals."""

import json
import re
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.environment import PASSWORD
from tests.support.site import Site
from tests.support.wire import close_code, frame_with, match_of


@pytest.fixture(scope="module")
def site():
    with Site(GAMEPORTAL_LIMITS="requests_per_session=60") as site:
        site.migrate()
        site.serve()
        yield site


@pytest.fixture
def table(site, visit):
    violet, orange = visit(site.webs[0]), visit(site.webs[0])
    seat = violet.create()
    return violet, seat, orange, orange.join(seat)


def answer(socket, **fields):
    """The refusal's code, or the new table's ply."""
    socket.send(json.dumps(fields))
    pattern = r'data-refusal="(\w+)"|data-ply="([1-9]\d*)"'
    found = re.search(pattern, frame_with(socket, pattern))
    return found[1] or int(found[2])


def test_a_move_is_played_once_and_other_keys_are_ignored(table):
    violet, seat, orange, other = table
    socket, opponent = violet.socket(seat), orange.socket(other)
    assert answer(socket, action="e10", ply="0", HEADERS={"a": 1}) == 1
    assert frame_with(opponent, 'data-ply="1"')
    assert answer(socket, action="e10", ply=0) == "stale"
    assert violet.post(f"{seat}act/", action="e10", ply=0).status_code == 409


def test_each_refusal_is_the_posts(table):
    violet, seat, orange, other = table
    sockets = {seat: violet.socket(seat), other: orange.socket(other)}
    for person, url, fields in [
        (orange, other, {"action": "j5", "ply": 0}),
        (violet, seat, {"action": "a1", "ply": 0}),
        (violet, seat, {"action": "<b>", "ply": 0}),
        (violet, seat, {"action": "e10", "ply": 3}),
        (violet, seat, {"ply": 0}),
        (violet, seat, {"action": "e10"}),
        *((violet, seat, {"action": "e10", "ply": ply}) for ply in (-1, 0.0, False, "x", 10**30)),
    ]:
        expected = person.post(f"{url}act/", **fields).headers["X-Refusal"]
        assert answer(sockets[url], **fields) == expected, fields
    for action in (None, 5, ["e10"], "\ud800", "\0"):
        assert answer(sockets[seat], action=action, ply=0) == "no_such_square"
    assert answer(violet.socket(match_of(seat)), action="e10", ply=0) == "not_your_seat"


def test_a_refusal_is_in_the_sockets_language_and_other_text_is_a_ping(table):
    socket = table[0].socket(f"{table[1]}?lang=es")
    socket.send('{"action": "a1", "ply": 0}')
    assert "debe cubrir un inicio" in frame_with(socket, "data-refusal")
    for text in ("ping", "[1]", "{}", "[" * 999):
        socket.send(text)
        assert frame_with(socket, 'id="pulse"')


def test_moves_count_as_requests_and_not_as_pings(table):
    violet, seat, *_ = table
    socket = violet.socket(seat)
    answers = [answer(socket, action="a1", ply=0) for _ in range(125)]
    assert set(answers[:40]) == {"start"}
    assert "too_fast" in answers


@pytest.mark.parametrize("path", ["logout", "password/change"])
def test_a_session_that_has_just_ended_cannot_move(site, visit, path):
    violet, orange = visit(site.webs[0]).sign_up(), visit(site.webs[0])
    seat = violet.create()
    other, socket = orange.join(seat), violet.socket(seat)
    frame_with(socket, 'data-status="playing"')
    new = dict.fromkeys(("password1", "password2"), "edge-to-edge!")
    assert violet.post(f"/accounts/{path}/", oldpassword=PASSWORD, **new).is_redirect
    with suppress(ConnectionClosed):
        socket.send('{"action": "e10", "ply": 0}')
    assert close_code(socket) == 4401
    assert 'data-ply="0"' in orange.get(other).text


def test_a_session_that_ends_unannounced_loses_its_socket(site, table):
    violet, seat, *_ = table
    socket, key = violet.socket(seat), violet.http.cookies["sessionid"]
    site.query(f"DELETE FROM django_session WHERE session_key = '{key}'")
    assert close_code(socket) == 4401


def test_a_page_from_before_an_upgrade_is_told_to_reload(site, visit):
    visitor = visit(site.webs[0])
    page = visitor.get("/").text
    assert visitor.socket(f"/lobby/?edition={re.search(r'edition=([0-9a-f]+)', page)[1]}").recv(30)
    assert close_code(visitor.socket("/lobby/?edition=earlier")) == 4426
    script = visitor.get(re.search(r"/static/portal/site\.\w{12}\.js", page)[0])
    assert script.headers["Content-Encoding"] == "gzip"
    assert "immutable" in script.headers["Cache-Control"]
    assert re.search(r"\./socket\.\w{12}\.js", script.text)
