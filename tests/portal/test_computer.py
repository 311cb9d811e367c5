import pytest

from gameportal.games import GAMES
from gameportal.matches import computer
from gameportal.models import Match
from tests.support.people import let_computer_think


@pytest.fixture
def chair(guest):
    return guest.create(opponent="computer", level=1)


def test_the_table_says_that_it_is_thinking(chair):
    chair.plays()
    assert "The computer is thinking" in chair.page
    let_computer_think(chair)
    let_computer_think(chair)
    assert (chair.match.ply, chair.match.think_at) == (2, None)


def test_an_answer_to_a_position_that_has_gone_is_thrown_away(chair, monkeypatch):
    choose = GAMES["blokus"].choose

    def slowly(view, level, rng):
        chair.does("takeback/offer")
        chair.plays("j5")
        return choose(view, level, rng)

    chair.plays("e10")
    monkeypatch.setattr(GAMES["blokus"], "choose", slowly)
    let_computer_think(chair)
    assert [move.action for move in chair.table.moves] == ["j5"]
    assert chair.match.think_at is not None


def test_a_takeback_reaches_the_computers_own_opening_move(guest):
    chair = guest.create(opponent="computer", level=1, seat=1)
    let_computer_think(chair)
    chair.plays()
    let_computer_think(chair)
    chair.does("takeback/offer", ply=3)
    assert chair.tries("takeback/offer", ply=3).status_code == 409
    assert chair.match.ply == 1
    chair.does("takeback/offer")
    assert (chair.match.ply, chair.match.think_at is not None) == (0, True)


@pytest.mark.parametrize("game", ["blokus", "cardbattle"])
def test_a_hint_is_a_legal_action_that_goes_with_the_position(guest, game):
    chair = guest.create(game, opponent="computer")
    chair.does("hint")
    let_computer_think(chair)
    chair.plays(chair.match.hint)
    assert (chair.match.ply, chair.match.hint) == (1, "")


def test_a_lease_runs_out_and_a_match_that_keeps_failing_is_stuck(chair, wait):
    chair.plays()
    for seconds in (1, 5, 5):
        assert computer.claim(["blokus"]) is None
        wait(seconds)
        assert computer.claim(["blokus"]) == chair.code
    wait(5)
    assert computer.claim(["blokus"]) is None
    assert Match.objects.stuck().count() == 1


def test_the_computer_always_takes_a_rematch(chair):
    chair.does("resign")
    chair.does("rematch/offer")
    rematch = Match.objects.get(code=chair.match.rematch)
    assert [seat.level for seat in rematch.seats.order_by("number")] == [1, None]
