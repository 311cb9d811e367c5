from dataclasses import replace
from random import Random
from statistics import mean

import pytest

from gameportal.core.rating import FirstMove, Skill, after_match
from gameportal.games import GAMES
from gameportal.models import Rating
from tests.support.people import Person, let_worker_keep_time, play_on, refusal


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
    favourite, other = after_match([Skill(1800, 80), Skill(1500, 80)], winner, FirstMove())
    assert (favourite.value > 1800, other.value < 1500) == (favourite_gains, favourite_gains)


def break_even(skills, first_move):
    """The score at which seat 0's rating stands still."""
    gain, loss = (
        after_match(skills, winner, first_move)[0].value - skills[0].value for winner in (0, 1)
    )
    return -loss / (gain - loss)


@pytest.mark.parametrize(
    ("ratings", "game", "score"),
    [
        ((1700, 1500), None, 0.76),
        ((1200, 1200), "blokus", 0.6),
        ((2300, 2300), "blokus", 0.9),
        ((1500, 1500), "cardbattle", 0.64),
    ],
)
def test_what_a_lead_and_the_first_move_are_worth(ratings, game, score):
    first_move = GAMES[game].first_move if game else FirstMove()
    skills = [Skill(value, 55) for value in ratings]
    assert break_even(skills, first_move) == pytest.approx(score, abs=0.005)


def test_whoever_wins_76_games_in_100_settles_200_points_ahead():
    rng, skills, leads = Random(1), [Skill(), Skill()], []
    for _ in range(20_000):
        skills = after_match(skills, int(rng.random() > 0.76), FirstMove())
        leads.append(skills[0].value - skills[1].value)
    assert mean(leads) == pytest.approx(200, abs=12)


def test_a_win_with_the_second_move_earns_more(db):
    gains = []
    for seat in "01":
        winner, loser = (Person.with_account(f"{name}{seat}x") for name in ("Winner", "Loser"))
        gains.append(win(winner, loser, seat=seat)[0].table.seats[int(seat)].rating_change)
    assert gains[0] + 20 < gains[1]


def test_our_pages_draw_rated_sides_by_lot_and_then_by_turns(ana, beto, guest, settings):
    def sides(person, count, **fields):
        chairs = [person.create(fair_sides="on", seat="0", **fields) for _ in range(count)]
        return {chair.number for chair in chairs}

    settings.LIMITS = replace(settings.LIMITS, open_matches=100)
    for url in ("/", "/play/blokus/"):
        assert 'name="fair_sides"' in ana.read(url)
    assert sides(ana, 30) == {0, 1}
    assert (
        sides(ana, 8, casual="on") == sides(ana, 8, opponent="computer") == sides(guest, 8) == {0}
    )
    last = win(beto, ana)[0].number
    for _ in range(3):
        chair, _ = win(beto, ana, fair_sides="on", opponent="user", username="Ana")
        assert chair.number == 1 - last
        last = chair.number


def test_every_invitation_says_the_side_and_warns_a_guest(ana, beto, guest):
    orange, violet = "You play orange, and move second", "You play violet, and move first"
    invitation = f"/m/{(chair := ana.create()).code}/"
    assert (violet in chair.page, orange in beto.read(invitation)) == (True, True)
    assert "As a guest you play unrated" not in beto.read(invitation)
    page = guest.read(invitation)
    assert "As a guest you play unrated" in page
    assert f"/accounts/signup/?next=%2Fm%2F{chair.code}" in page.partition("<main")[2]
    ana.create(opponent="lobby", seat="1")
    ana.create("cardbattle", opponent="user", username="Beto")
    assert (beto.read("/").count(violet), beto.read("/").count("You move second")) == (1, 2)


@pytest.mark.parametrize("way_out", ["resign", "wait", "wait alone", "no clock"])
def test_a_look_at_a_rated_hand_cannot_be_had_for_nothing(ana, beto, wait, way_out):
    looker, other = ana.versus(beto, "cardbattle", clock="" if way_out == "no clock" else "300+5")
    assert "data-card" in looker.page
    assert refusal(looker.tries("abort")) == refusal(other.tries("abort")) == (409, "under_way")
    if way_out != "wait alone":
        assert "abort" not in beto.get(other.url).context["allowed"]
    if way_out == "resign":
        looker.does("resign")
    wait(7 * 24 * 3600)
    let_worker_keep_time()
    if way_out == "no clock":
        other.does("claim")
    assert (looker.match.winner, looker.table.seats[0].rating_change < 0) == (1, True)


def test_whoever_never_saw_the_cards_loses_nothing(ana, beto, wait):
    _, other = ana.versus(beto, "cardbattle", clock="1d")
    beto.read(other.url)
    wait(24 * 3600)
    let_worker_keep_time()
    ana.versus(beto, "cardbattle", casual="on")[0].does("abort")
    assert (other.match.ending, Rating.objects.exists()) == ("aborted", False)


def test_a_row_puts_my_score_first_and_the_leaderboard_says_what_i_need(ana, beto):
    violet, orange = ana.versus(beto)
    violet.plays("e10")
    orange.plays("j5,j6")
    violet.does("resign")
    assert '<b>Lost</b><span class="tally">1–2</span>' in ana.read("/history/")
    assert '<b>Won</b><span class="tally">2–1</span>' in beto.read("/history/")
    assert "against 2 more opponents" in ana.read("/leaderboard/")
    Rating.objects.update(opponents=3)
    assert "You are number 2." in ana.read("/leaderboard/")
