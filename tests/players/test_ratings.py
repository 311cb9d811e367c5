import pytest

from gameportal.core.rating import Skill, after_match
from gameportal.models import Rating
from tests.support.people import play_on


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


def test_a_rating_settles_and_shows_on_the_leaderboard_and_profile(ana, beto):
    for _ in range(10):
        win(ana, beto)
    rating = Rating.objects.get(player__name="Ana")
    assert (rating.provisional, rating.uncertainty < 300) == (False, True)
    board = beto.read("/leaderboard/").partition("<tbody>")[2]
    assert board.index("Ana") < board.index("Beto")
    _, _, graph = beto.get("/players/Ana/").context["standings"][0]
    assert (len(graph["points"].split()), graph["high"]) == (11, round(rating.value))


@pytest.mark.parametrize(("winner", "favourite_gains"), [(0, True), (None, False), (1, False)])
def test_a_draw_costs_the_favourite(winner, favourite_gains):
    favourite, other = after_match([Skill(1800, 80), Skill(1500, 80)], winner)
    assert (favourite.value > 1800, other.value < 1500) == (favourite_gains, favourite_gains)
