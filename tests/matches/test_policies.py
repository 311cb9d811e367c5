import pytest

from gameportal.matches import policies
from gameportal.matches.policies import Policy
from gameportal.matches.table import Table
from gameportal.models import Match
from tests.support.people import let_worker_keep_time, play_on, refusal


@pytest.fixture
def make_strict(monkeypatch):
    strict = Policy(may_abort=False, offers=frozenset(), engine_may_help=False, no_show_loses=True)
    monkeypatch.setitem(policies._policies, "strict", strict)
    return lambda chair: Match.objects.filter(code=chair.code).update(origin="strict")


def test_an_origin_can_forbid_aborting_offers_and_hints(ana, beto, make_strict):
    chairs, alone = ana.versus(beto, casual="on"), ana.create(opponent="computer")
    make_strict(chairs[0])
    make_strict(alone)
    assert refusal(chairs[0].tries("abort")) == (403, "must_play")
    assert refusal(alone.tries("hint")) == (403, "no_help")
    play_on(chairs, 2)
    for kind in ("draw", "takeback"):
        assert refusal(chairs[0].tries(f"{kind}/offer")) == (409, "no_such_offer")


def test_a_no_show_can_cost_the_match_but_no_rating(ana, beto, make_strict, wait):
    violet, _ = ana.versus(beto, clock="60+0")
    make_strict(violet)
    violet.plays()
    wait(61)
    let_worker_keep_time()
    assert (violet.match.ending, violet.match.winner, violet.match.rated) == ("abandoned", 0, False)


def test_one_visitor_holds_both_seats_unrated_and_needs_no_consent(ana):
    chair = ana.create(opponent="local")
    assert [seat.player_id for seat in chair.table.seats] == [ana.user.player.pk] * 2
    assert (chair.match.status, chair.match.rated) == ("playing", False)
    chair.plays()
    chair.does("takeback/offer")
    assert chair.match.ply == 0
    chair.does("resign")
    chair.does("rematch/offer")
    assert Table.read(chair.match.rematch).match.origin == "local"
