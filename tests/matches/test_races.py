"""Requests that arrive together, at two processes on PostgreSQL."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest

from tests.support.processes import eventually
from tests.support.wire import code_of, match_of

ROUNDS = 8


def together(*requests):
    gate = Barrier(len(requests))

    def send(request):
        gate.wait()
        return request()

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(send, requests))


def statuses(*requests):
    return [answer.status_code for answer in together(*requests)]


@pytest.fixture
def pair(hosted, visit):
    return [visit(web).sign_up() for web in hosted.webs]


def under_way(pair, **fields):
    first = pair[0].create(**fields)
    second = pair[1].join(first)
    pair[0].act(first, "e10", 0)
    pair[1].act(second, "j5", 1)
    return first, second


def stored(site, seat, columns):
    return site.query(f"SELECT {columns} FROM gameportal_match WHERE code = '{code_of(seat)}'")[0]


def assert_rated_once_each(site, pair, matches):
    for player in pair:
        counted, value, changes, total = site.query(
            "SELECT wins + draws + losses, round(value), count(rating_change), sum(rating_change) "
            "FROM gameportal_rating r JOIN gameportal_seat s USING (player_id) "
            f"WHERE s.name = '{player.name}' GROUP BY r.id"
        )[0]
        assert (counted, changes, value) == (matches, matches, 1500 + total)


@pytest.mark.parametrize("setup", ["hosted", pytest.param("embedded", marks=pytest.mark.full)])
def test_one_of_many_joiners_gets_the_seat(setup, request, visit):
    host, *crowd = map(visit, (request.getfixturevalue(setup).webs * 7)[:7])
    for _ in range(ROUNDS):
        join = f"{match_of(host.create())}join/"
        assert sorted(statuses(*(partial(p.post, join) for p in crowd))) == [302] + [409] * 5


def test_one_of_several_moves_for_a_ply_is_played(hosted, pair):
    for _ in range(ROUNDS):
        seat, _ = under_way(pair)
        moves = ["f9,g9", "f11,g11", "c9,d9", "c11,d11"]
        sent = statuses(*(partial(pair[0].post, f"{seat}act/", action=m, ply=2) for m in moves))
        assert sorted(sent) == [204, 409, 409, 409]
        record = pair[0].get(f"{match_of(seat)}record/").text
        assert [move for move in moves if move in record] == [moves[sent.index(204)]]


def test_a_move_against_a_flag(hosted, pair):
    """The worker, the move and any request of the opponent's all look at the clock."""
    outcomes = Counter()
    for spare in (0, 2, 5, 10, 15, 25, 50, 5000):
        first, second = under_way(pair, clock="60+30")
        hosted.query(
            "UPDATE gameportal_match SET due_at = now() - interval '1 s', "
            f"clock_read_at = now() - interval '{60_000 - spare} ms' "
            f"WHERE code = '{code_of(first)}'"
        )
        moved, _ = statuses(
            partial(pair[0].post, f"{first}act/", action="f9,g9", ply=2),
            partial(pair[1].post, f"{second}draw/decline/"),
        )
        outcomes[moved, *stored(hosted, first, "ply, ending")] += 1
    assert set(outcomes) == {(204, 3, ""), (409, 2, "time")}
    assert_rated_once_each(hosted, pair, outcomes[409, 2, "time"])


def test_a_resignation_against_an_accepted_draw(hosted, pair):
    for _ in range(ROUNDS):
        first, second = under_way(pair)
        pair[0].post(f"{first}draw/offer/")
        sent = statuses(
            partial(pair[0].post, f"{first}resign/"), partial(pair[1].post, f"{second}draw/accept/")
        )
        outcome = *sent, *stored(hosted, first, "ending, winner")
        assert outcome in {(204, 409, "resigned", 1), (409, 204, "agreed", None)}
    assert_rated_once_each(hosted, pair, ROUNDS)


def test_matches_of_the_same_two_people_that_end_together(hosted, pair):
    seats = [under_way(pair)[0] for _ in range(3)] + [under_way(pair[::-1])[1] for _ in range(3)]
    assert statuses(*(partial(pair[0].post, f"{seat}resign/") for seat in seats)) == [204] * 6
    assert_rated_once_each(hosted, pair, 6)


def test_rematch_offers_from_many_tabs_make_one_match(hosted, pair):
    for number in range(1, ROUNDS):
        seats = under_way(pair)
        pair[0].post(f"{seats[0]}resign/")
        offers = [partial(p.post, f"{s}rematch/offer/") for p, s in zip(pair, seats, strict=True)]
        assert statuses(*offers * 3) == [204] * 6
        held = hosted.query(f"SELECT count(*) FROM gameportal_seat WHERE name = '{pair[0].name}'")
        assert held == [(2 * number,)]


def test_a_crowd_pairing_at_once_gets_one_seat_each(hosted, visit):
    crowd = [visit(hosted.webs[n % 2]) for n in range(20)]
    together(*(partial(person.post, "/seek/cardbattle/", clock="180+2") for person in crowd))
    seated = (
        "SELECT count(*), count(DISTINCT player_id) FROM gameportal_seat s JOIN gameportal_match m "
        "ON m.id = match_id WHERE clock = '180+2' AND status = '{}'"
    )
    eventually(lambda: hosted.query(seated.format("waiting")) == [(0, 0)])
    assert hosted.query(seated.format("playing")) == [(20, 20)]
