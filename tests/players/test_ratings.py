import pytest

from gameportal.core.rating import Skill, after_match
from gameportal.models import Rating
from tests.support.people import Person, play_on


def win(winner, loser, game="blokus", **fields):
    chairs = winner.versus(loser, game, **fields)
    while not chairs[0].match.is_under_way:
        play_on(chairs, 1)
    chairs[1].does("resign")
    return chairs


def test_a_win_moves_both_ratings_of_that_game_once(ana, beto):
    first, second = win(ana, beto)
    second.tries("resign")
    up, down = (seat.rating_change for seat in first.table.seats)
    assert up == -down > 50
    ratings = Rating.objects.order_by("-value")
    assert [(r.game, str(r), r.matches) for r in ratings] == [
        ("blokus", f"{1500 + up}?", 1),
        ("blokus", f"{1500 + down}?", 1),
    ]
    assert f"+{up}" in first.page


def test_only_real_matches_between_two_accounts_are_rated(ana, beto, guest):
    win(ana, guest)
    win(ana, ana)
    win(ana, beto, casual="on")
    ana.versus(beto)[1].does("resign")
    assert not Rating.objects.exists()


def test_a_rating_settles_and_is_listed_while_it_is_active(ana, beto, wait):
    rivals = [beto, Person.with_account("Cora"), Person.with_account("Dani")]
    for rival in (rivals * 4)[:10]:
        win(ana, rival)
    rating = Rating.objects.get(player__name="Ana")
    assert (rating.provisional, rating.uncertainty < 300, rating.opponents) == (False, True, 3)
    board = beto.read("/leaderboard/").partition("<tbody>")[2]
    assert ("Ana" in board, "Beto" in board) == (True, False)
    _, _, graph = beto.get("/players/Ana/").context["standings"][0]
    assert (len(graph["points"].split()), graph["high"]) == (11, round(rating.value))
    wait(31 * 24 * 3600)
    assert "<tbody>" not in beto.read("/leaderboard/")


def test_a_second_account_is_worth_200_points_and_no_place(ana, beto):
    for _ in range(12):
        win(ana, beto)
    rating = Rating.objects.get(player__name="Ana")
    assert (round(rating.value), rating.provisional, rating.wins) == (1700, True, 12)
    assert "<tbody>" not in beto.read("/leaderboard/")
    assert win(beto, ana)[0].table.seats[0].rating_change > 100


@pytest.mark.parametrize(("winner", "favourite_gains"), [(0, True), (None, False), (1, False)])
def test_a_draw_costs_the_favourite(winner, favourite_gains):
    favourite, other = after_match([Skill(1800, 80), Skill(1500, 80)], winner)
    assert (favourite.value > 1800, other.value < 1500) == (favourite_gains, favourite_gains)
