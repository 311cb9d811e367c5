import pytest

from gameportal.matches.table import Table
from gameportal.models import Match
from tests.support.people import let_worker_keep_time, play_on, refusal


@pytest.fixture
def chairs(ana, beto):
    chairs = ana.versus(beto, casual="on", clock="600+1")
    play_on(chairs, 4)
    return chairs


def test_a_draw_needs_the_other_player(chairs):
    violet, orange = chairs
    violet.does("draw/offer")
    assert refusal(violet.tries("draw/accept")) == (409, "offer_gone")
    assert "Your opponent offers a draw." in orange.page
    orange.does("draw/accept")
    assert (violet.match.ending, violet.match.winner) == ("agreed", None)


@pytest.mark.parametrize("who", [0, 1], ids=["withdrawn", "declined"])
def test_an_offer_can_be_dropped(chairs, who):
    chairs[0].does("draw/offer")
    chairs[who].does("draw/decline")
    assert refusal(chairs[1].tries("draw/accept")) == (409, "offer_gone")


def test_a_draw_offer_lapses_when_the_opponent_plays_on(chairs):
    chairs[0].does("draw/offer")
    chairs[0].plays()
    assert chairs[0].match.offer == "draw"
    chairs[1].plays()
    assert chairs[0].match.offer == ""


def test_offers_cannot_pester(chairs):
    for kind in ("draw", "takeback", "draw"):
        chairs[0].does(f"{kind}/offer")
        chairs[0].does(f"{kind}/decline")
    assert refusal(chairs[0].tries("draw/offer")) == (429, "pestering")
    chairs[1].does("draw/offer")


@pytest.mark.parametrize(("asker", "ply"), [(1, 3), (0, 2)])
def test_a_takeback_returns_to_the_askers_move(chairs, asker, ply):
    earlier = chairs[0].table.history()[ply]
    chairs[asker].does("takeback/offer")
    chairs[1 - asker].does("takeback/accept")
    assert (chairs[0].table.state, chairs[0].match.to_move) == (earlier, asker)
    play_on(chairs, 3)
    assert chairs[0].table.history()[-1] == chairs[0].table.state


def test_a_takeback_lapses_with_the_next_move(chairs):
    chairs[0].does("takeback/offer")
    chairs[0].plays()
    assert refusal(chairs[1].tries("takeback/accept")) == (409, "offer_gone")


@pytest.mark.parametrize(("game", "casual"), [("blokus", ""), ("cardbattle", "on")])
def test_no_takeback_when_rated_or_with_hidden_cards(ana, beto, game, casual):
    chairs = ana.versus(beto, game, casual=casual)
    play_on(chairs, 4)
    assert refusal(chairs[0].tries("takeback/offer")) == (409, "no_such_offer")


def test_a_rematch_swaps_sides_and_keeps_the_terms(chairs):
    chairs[0].does("resign")
    for chair in (*chairs, *chairs):
        chair.does("rematch/offer")
    new = Table.read(chairs[0].match.rematch)
    assert Match.objects.count() == 2
    assert [seat.name for seat in new.seats] == ["Beto", "Ana"]
    assert (new.match.status, new.match.clock, new.match.rated) == ("playing", "600+1", False)
    assert f"/m/{new.match.code}/seat/1/" in chairs[0].page


@pytest.mark.parametrize("way", ["accept", "offer"])
def test_a_timed_rematch_waits_for_whoever_offered_it_and_left(chairs, wait, way):
    chairs[0].does("resign")
    chairs[0].does("rematch/offer")
    wait(1)
    chairs[0].person.leaves()
    wait(61)
    assert refusal(chairs[1].tries(f"rematch/{way}")) == (409, "host_away")
    chairs[0].person.connects()
    chairs[1].does("rematch/accept")
    assert chairs[0].match.rematch


def test_a_rematch_offer_lapses(chairs, wait):
    chairs[0].does("resign")
    chairs[0].does("rematch/offer")
    wait(601)
    let_worker_keep_time()
    assert (chairs[0].match.offer, chairs[0].match.due_at) == ("", None)


@pytest.mark.parametrize("clock", ["60+30", "3d"])
@pytest.mark.parametrize("actions", [1, 2], ids=["at once", "after the reply"])
def test_takebacks_leave_the_clocks_as_they_were(ana, beto, wait, clock, actions):
    chairs = ana.versus(beto, casual="on", clock=clock)
    play_on(chairs, 4)
    before = chairs[0].match.time_left
    for _ in range(5):
        play_on(chairs, actions)
        wait(5)
        chairs[0].does("takeback/offer")
        chairs[1].does("takeback/accept")
        assert chairs[0].match.time_left == before


def test_a_takeback_does_not_return_the_time_spent_on_the_move(chairs, wait):
    before = chairs[0].match.time_left
    wait(20)
    chairs[0].plays()
    chairs[0].does("takeback/offer")
    chairs[1].does("takeback/accept")
    assert chairs[0].match.time_left == pytest.approx([before[0] - 20_000, before[1]], abs=1000)
