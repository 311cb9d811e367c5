import re
from dataclasses import asdict
from io import StringIO
from itertools import pairwise
from random import Random

import pytest
from django.core.management import call_command

from gameportal.core.coaching import Judgement, Remark
from gameportal.core.strength import level_for_a_move
from gameportal.games import GAMES
from gameportal.learning.calibration import margin_of_a_game
from gameportal.learning.models import LadderResult, Review
from gameportal.learning.progress import Progress
from tests.support.environment import PASSWORD
from tests.support.people import Chair, let_computer_think, let_worker_keep_time, refusal, unzipped

BLOKUS = GAMES["blokus"]


def climbs(person, game="blokus"):
    return Chair(person, person.post(f"/ladder/{game}/"))


def rating(person, game="blokus"):
    return int(re.search(f'data-game="{game}" data-rating="(\\d+)"', person.read("/progress/"))[1])


def play_out(chair, level):
    while (table := chair.table).match.to_move is not None:
        if table.computer_is_to_move:
            let_computer_think(chair)
        else:
            move = table.game.choose(table.view_for(chair.number), level, Random(0))
            chair.plays(table.game.rules.notate(move))


def test_a_win_raises_my_rating_and_the_next_opponent_and_sides_alternate(guest, stranger, ana):
    before, first = rating(guest), climbs(guest)
    assert "Go on with your game" in guest.read("/")
    play_out(first, 6)
    second = climbs(guest)
    assert (first.number, second.number) == (0, 1)
    assert rating(guest) > before
    assert second.table.seats[0].level > first.table.seats[1].level == 1
    assert f"Your rating: {rating(guest)}" in guest.read(f"/m/{first.code}/rating/")
    assert stranger.read(f"/m/{first.code}/rating/") == ""
    assert (first.match.rated, first.match.is_public, first.match.listed) == (False,) * 3
    assert Review.objects.get().match == first.match
    earned = rating(guest)
    guest.post("/accounts/login/", {"login": "Ana", "password": PASSWORD})
    assert rating(ana) == earned
    assert str(earned) in ana.read("/players/Ana/")
    assert "big-number" not in stranger.read("/players/Ana/")
    assert first.code in unzipped(ana.get("/accounts/data/"))["learning.json"]
    ana.post("/accounts/delete/", {"password": PASSWORD})
    assert not LadderResult.objects.exists()


@pytest.mark.parametrize("game", ["blokus", "cardbattle"])
def test_there_is_no_help_and_no_way_out(guest, game, wait):
    ratings, first = [rating(guest, game)], climbs(guest, game)
    for path in ("hint", "abort", "takeback/offer"):
        assert first.tries(path).status_code in (403, 409)
    second = climbs(guest, game)
    ratings.append(rating(guest, game))
    while second.table.computer_is_to_move:
        let_computer_think(second)
    for hours, status in ((23, "playing"), (2, "over")):
        wait(hours * 3600)
        let_worker_keep_time()
        assert second.match.status == status
    assert [(c.match.ending, c.match.winner) for c in (first, second)] == [
        ("abandoned", 1),
        ("abandoned", 0),
    ]
    assert ratings[0] > ratings[1] > rating(guest, game)
    assert refusal(guest.get(f"/m/{guest.create().code}/rating/"))[0] == 404


@pytest.mark.parametrize("game", ["blokus", "cardbattle"])
def test_no_step_is_over_100_points(game):
    ladder = GAMES[game].coach.ladder
    ratings = [ladder.at(n / 10).rating for n in range(1, 10 * GAMES[game].levels[-1] + 1)]
    assert all(0 < high - low <= 100 for low, high in pairwise(ratings))
    assert (ladder.strength_for(0), ladder.strength_for(9999)) == (0.1, GAMES[game].levels[-1])


def test_a_strength_mixes_two_levels_and_a_whole_one_draws_no_lot():
    rng = Random(1)
    assert 250 < [level_for_a_move(2.3, rng) for _ in range(1000)].count(3) < 350
    assert level_for_a_move(2.0, None) == 2


@pytest.mark.full
def test_players_of_fixed_strength_find_their_rating_in_15_games():
    ladder, errors = BLOKUS.coach.ladder, []
    for player, strength in enumerate((1, 2, 3, 4, 5) * 2):
        skill, rng = ladder.newcomer, Random(player)
        for seat in (0, 1) * 7 + (0,):
            rival = ladder.strength_for(skill.value)
            margin = margin_of_a_game(BLOKUS, (rival, strength) if seat else (strength, rival), rng)
            skill = ladder.after(skill, rival, seat, -margin if seat else margin)
        errors.append(abs(skill.value - ladder.at(strength).rating))
    assert sum(error <= 150 for error in errors) >= 8


def test_the_command_measures_a_step():
    call_command("ladder", "blokus", "1", "3.5", "--games", "8", stdout=(out := StringIO()))
    assert out.getvalue().startswith("3.5 against 1: scored 100.0%, +")


def test_progress_shows_what_costs_most_whether_it_falls_and_the_next_step(guest):
    assert Progress(None, BLOKUS).next_step.url == "/learn/blokus/first-piece/"
    for cost in (12, 12, 4, 4):
        chair = guest.create(opponent="computer")
        chair.plays()
        chair.does("resign")
        step = Judgement(0, "", 0, "", cost, fault=Remark("blocks"))
        Review.objects.create(match=chair.match, steps=[asdict(step)])
    page = guest.read("/progress/")
    assert "A block missed" in page
    assert "4 squares a game." in page
    assert "Down from 12 squares." in page

    def next_step():
        return Progress(guest.player.pk, BLOKUS).next_step.url

    steps = BLOKUS.coach.lessons["blocks"].steps
    guest.solves(f"{next_step()}?step={len(steps)}", steps[-1].exercise)
    for _ in range(3):
        url = guest.get(next_step()).url
        guest.solves(url, BLOKUS.coach.drills[int(url.split("/")[3]) - 1])
    assert next_step() == ""
