import pytest
from django.utils import timezone

from gameportal.games import GAMES
from gameportal.matches import computer
from gameportal.models import Match
from gameportal.worker import Worker
from tests.support.people import Person, let_computer_think
from tests.support.processes import eventually


@pytest.fixture
def chair(guest):
    return guest.create(opponent="computer", level=1)


def test_the_table_says_that_it_is_thinking(chair):
    chair.plays()
    assert ">Thinking<" in chair.page
    let_computer_think(chair)
    let_computer_think(chair)
    assert (chair.match.ply, chair.match.think_at) == (2, None)


@pytest.mark.parametrize(("level", "pause"), [(7, 0.3), (9, 0)])
def test_only_a_quick_level_pauses_before_it_thinks(guest, wait, level, pause):
    chair = guest.create(opponent="computer", level=level, seat=1)
    assert (chair.match.think_at - timezone.now()).total_seconds() == pause


def test_an_answer_to_a_position_that_has_gone_is_thrown_away(chair, monkeypatch):
    choose = GAMES["blokus"].choose

    def slowly(view, level, rng, is_wanted):
        assert is_wanted()
        chair.does("takeback/offer")
        chair.plays("j5")
        eventually(lambda: not is_wanted())
        return choose(view, level, rng)

    chair.plays("e10")
    monkeypatch.setattr(GAMES["blokus"], "choose_on_site", slowly)
    let_computer_think(chair)
    assert [move.action for move in chair.table.moves] == ["j5"]
    assert chair.match.think_at is not None


def test_a_takeback_leaves_the_computers_opening_move(guest):
    chair = guest.create(opponent="computer", level=1, seat=1)
    let_computer_think(chair)
    chair.plays()
    let_computer_think(chair)
    chair.does("takeback/offer", ply=3)
    assert chair.tries("takeback/offer", ply=3).status_code == 409
    assert chair.match.ply == 1
    assert chair.tries("takeback/offer").status_code == 409
    assert chair.match.ply == 1


def test_a_takeback_that_crosses_the_computers_reply_still_counts(chair):
    chair.plays()
    let_computer_think(chair)
    chair.does("takeback/offer", ply=1)
    assert chair.match.ply == 0


@pytest.mark.parametrize("game", ["blokus", "cardbattle"])
def test_a_hint_is_a_legal_action_that_goes_with_the_position(guest, game):
    chair = guest.create(game, opponent="computer")
    chair.does("hint")
    let_computer_think(chair)
    chair.plays(chair.match.hint)
    assert (chair.match.ply, chair.match.hint) == (1, "")


def claim():
    return next((t.code for _, t in computer.due_thoughts(["blokus"]) if computer.lease(t)), None)


def test_a_lease_runs_out_and_a_match_that_keeps_failing_is_stuck(chair, wait):
    chair.plays()
    for seconds in (1, 5, 5):
        assert claim() is None
        wait(seconds)
        assert claim() == chair.code
    wait(5)
    assert claim() is None
    assert Match.objects.stuck().count() == 1


def test_the_computer_always_takes_a_rematch(chair):
    chair.does("resign")
    chair.does("rematch/offer")
    rematch = Match.objects.get(code=chair.match.rematch)
    assert [seat.level for seat in rematch.seats.order_by("number")] == [1, None]


def test_one_players_many_matches_leave_the_worker_to_others(guest, stranger, wait, monkeypatch):
    def think_deeply(code):
        """Each thinker starts while the earlier ones are still busy."""
        thought_about.append(code)
        for takes_slow in thinkers:
            worker.think(takes_slow=takes_slow)

    def hog(person):
        return [person.create(opponent="computer", level=8, seat=1).code for _ in range(30)]

    first, second, third = hog(guest), hog(Person()), hog(Person())
    wait(1)
    quick = stranger.create(opponent="computer", level=1, seat=1)
    wait(1)
    worker, thought_about, thinkers = Worker(), [], iter([True, False])
    worker.ready.append("blokus")
    monkeypatch.setattr(computer, "advance", think_deeply)
    worker.think(takes_slow=True)
    assert thought_about[0] in first
    assert thought_about[1] in second
    assert thought_about[2:] == [quick.code]
    worker.think(takes_slow=True)
    assert thought_about[3] in third
