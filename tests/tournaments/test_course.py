from datetime import timedelta

import pytest
from django.utils import timezone

from gameportal.jobs.queue import Queue
from gameportal.matches import archive, people
from gameportal.models import Match, Rating
from gameportal.moderation.measures import replace_name
from gameportal.tournaments.entries import key_to
from gameportal.tournaments.jobs import end_forgotten
from tests.support.environment import PASSWORD
from tests.support.people import (
    Person,
    let_worker_keep_time,
    let_worker_work,
    play_on,
    refusal,
    unzipped,
)
from tests.tournaments.event import Event


def settle():
    let_worker_keep_time()
    let_worker_work(Queue.PROMPT)


@pytest.mark.parametrize("game", ["blokus", "cardbattle"])
def test_from_the_form_to_the_files(ana, game):
    event = Event(ana, "Zoë", "=1+1", "<b>Li</b>", game=game, rounds=5)
    for _ in range(3):
        event.play_round()
        settle()
    assert (event.row.stage, event.row.ending) == ("over", "all_met")
    assert list(event.points.items()) == [("Zoë", 3), ("'=1+1", 2), ("<b>Li</b>", 1)]
    assert [row["result"] for row in event.sheet("results")].count("bye") == 3
    assert len(unzipped(ana.get(f"{event.url}records.zip"))) == 3
    for page in (ana.read(event.url), Person().read(f"{event.url}projector/")):
        assert 'class="podium"' in page
        assert "<b>Li</b>" not in page
    assert refusal(event.tries("join", Person(), name="Late")) == (409, "tournament_over")


def test_the_form_plans_and_refuses_what_could_never_end(ana, guest):
    def plan(**fields):
        return guest.read("/t/plan/", data=fields)

    assert "about 41 minutes" in plan(players=30, clock="180+2")
    assert "Everyone plays everyone" in plan(players=5, clock="180+2")
    assert "about 25 minutes" in plan(players=4, clock="180+2", rounds=9)
    assert "time for two games" in plan(players=4, clock="180+2")
    assert "time for two games" not in plan(players=30, clock="180+2")
    for wrong in (
        {"clock": "5"},
        {"games_per_round": 3},
        {"rounds": 21},
        {"starts_at": "2001-01-01"},
    ):
        answer = ana.post("/t/new/", {"name": "Club", "game": "blokus", "rounds": 3} | wrong)
        assert (answer.status_code, list(answer.context["form"].errors)) == (422, list(wrong))


def test_a_typed_code_finds_it_and_names_are_distinct(ana, guest):
    event = Event(ana, "José")
    assert guest.get("/t/", {"code": f" {event.row.code.upper()} "}).url == event.url
    assert guest.get("/t/", {"code": "nope"}).status_code == 404
    assert refusal(event.tries("join", guest, name="JOSE")) == (409, "name_taken")
    assert refusal(event.tries("join", guest, name=" ")) == (422, "invalid")
    event.does("join", event.people["José"], name="José")
    assert refusal(event.tries("next")) == (409, "too_few")


def test_a_second_press_starts_no_second_round(ana):
    event = Event(ana, *"ABCD")
    event.does("next", round=0)
    assert refusal(event.tries("next")) == (409, "round_running")
    event.does("end-round", round=1)
    event.does("next", round=0)
    assert (event.row.round, Match.objects.count()) == (1, 2)


def test_a_match_has_no_way_out_and_is_rated_only_by_choice(ana, beto, staff):
    for is_rated in ("", "on"):
        event = Event(staff, rounds=1, is_rated=is_rated)
        for name, person in (("Ana", ana), ("Beto", beto)):
            event.enter(name, person)
        event.does("next")
        first, second = event.chairs()
        assert refusal(first.tries("abort")) == (403, "must_play")
        play_on([first, second], 2)
        assert {first.tries(path).status_code for path in ("takeback/offer", "hint")} <= {403, 409}
        second.does("resign")
        assert first.tries("rematch/offer").status_code in (403, 409)
        assert first.person.get(f"/m/{first.code}/tournament/").url == event.url
        assert Rating.objects.exists() == bool(is_rated)


def test_a_no_show_forfeits_and_is_left_out_until_they_return(ana, wait):
    event = Event(ana, *"ABCD", rounds=4)
    event.does("next")
    attended, ignored = event.row.pairings.all()
    event.chair(attended.second.name)
    wait(61)
    settle()
    assert [row["result"] for row in event.sheet("results")] == ["second_forfeit", "neither"]
    assert refusal(event.tries("next")) == (409, "cannot_pair")
    event.does("join", event.people[ignored.first.name])
    event.does("next")
    paired = event.row.pairings.get(round=2)
    assert {paired.first, paired.second} == {attended.second, ignored.first}


def test_an_abandoned_game_holds_up_no_automatic_tournament(ana, guest, wait):
    begins = (timezone.now() + timedelta(hours=1)).isoformat()
    event = Event(ana, *"ABCD", rounds=2, is_public="on", starts_at=begins)
    assert "Year 9" in guest.read("/")
    settle()
    assert event.row.round == 0
    wait(3601)
    for number in (1, 2):
        settle()
        assert (event.row.round, event.row.stage) == (number, "playing")
        for chair in event.chairs():
            chair.plays()
        wait(200)
        settle()
        wait(31)
    assert (event.row.ending, sum(event.points.values())) == ("played", 4)


def test_nobody_is_paired_after_everyone_has_withdrawn(ana):
    event = Event(ana, *"ABCD")
    event.does("next")
    for person in event.people.values():
        event.does("withdraw", person)
    event.does("next")
    assert (event.row.round, event.row.ending) == (1, "too_few")
    assert "Fewer than two players" in ana.read(event.url)


def test_sitting_out_lasts_one_round_and_a_latecomer_can_be_made_to_ask(ana):
    event = Event(ana, *"ABCDE", rounds=4)
    event.does("sit-out", event.people["E"])
    event.play_round()
    assert not event.entrant("E").pairings.exists()
    event.does("change", latecomers="0")
    for name in "FG":
        event.enter(name)
    event.does(f"players/{event.entrant('F').pk}", do="admit")
    event.does("next")
    assert [name for name in event.people if event.chair(name)] == list("ABCDEF")


def test_the_organiser_renames_removes_corrects_and_cuts_short(ana):
    event = Event(ana, *"ABCDEF")
    event.does("next")
    for chair in event.chairs():
        chair.plays()
    removed, decided, dragging = event.row.pairings.all()
    event.does(f"players/{dragging.first.pk}", do="rename", name="Polite")
    for entrant, name in ((dragging.first, "Rude"), (dragging.second, "Kind")):
        event.people[entrant.name].post("/name/", {"name": name})
    assert [seat.name for seat in dragging.match.seats.order_by("number")] == ["Polite", "Kind"]
    event.does(f"players/{removed.first.pk}", do="remove")
    assert refusal(event.tries("join", event.people[removed.first.name])) == (403, "removed")
    for result in ("second", "first"):
        event.does(f"results/{decided.pk}", result=result)
    event.does("end-round")
    assert [row["result"] for row in event.sheet("results")] == ["second", "first", "draw"]
    assert not Match.objects.playing().exists()
    event.does("finish")
    assert (event.row.stage, event.points["Polite"]) == ("over", 0.5)


def test_a_link_moves_only_the_place_and_works_once(ana, guest, stranger):
    event = Event(ana, "A", "B", game="cardbattle")
    dead = event.people["A"]
    elsewhere = dead.create(opponent="computer")
    event.does("next")
    seat = event.chair("A").url
    link = ana.get(f"{event.url}players/{event.entrant('A').pk}/").context["link"]
    assert "Carry on as A" in guest.read(link)
    assert guest.post(link, follow=True).request["PATH_INFO"] == seat
    assert (dead.get(seat).status_code, guest.get(elsewhere.url).status_code) == (403, 403)
    assert refusal(stranger.post(link)) == (404, "stale_link")


def test_a_guest_who_signs_in_keeps_their_place(ana, beto):
    event = Event(ana, *"ABC")
    event.enter("Beto", beto)
    event.does("next")
    event.people["A"].post("/accounts/login/", {"login": "Beto", "password": PASSWORD})
    Person.with_account("Cleo")
    event.people["B"].post("/accounts/login/", {"login": "Cleo", "password": PASSWORD})
    assert event.chair("B").table.seats[event.chair("B").number].name == "Cleo"
    assert (event.entrant("A").player, event.entrant("Beto").state) == (beto.player, "withdrawn")


@pytest.mark.parametrize("remove", [people.delete_account, people.ban])
def test_it_goes_on_when_a_player_and_the_organiser_are_gone(ana, beto, remove, wait):
    event = Event(ana, *"ABC")
    event.enter("Beto", beto)
    event.does("next")
    assert "Year 9" in unzipped(beto.get("/accounts/data/"))["tournaments.json"]
    for person in (beto, ana):
        remove(person.user)
    del event.people["Beto"]
    event.chairs()[0].does("resign")
    settle()
    wait(31)
    settle()
    assert (event.row.round, len(event.chairs())) == (2, 2)
    assert ("Beto" in event.points) == (remove is people.ban)


def test_a_ban_before_the_first_move_gives_the_opponent_the_point(ana, beto, staff):
    event = Event(staff)
    for name, person in (("Ana", ana), ("Beto", beto)):
        event.enter(name, person)
    event.does("next")
    pairing = event.row.pairings.get()
    people.ban(pairing.first.player.user)
    assert event.points[pairing.second.name] == 1


def test_an_unlisted_one_stays_out_of_public_lists(ana, beto, stranger):
    event = Event(ana, "Pupil")
    event.enter("Beto", beto)
    event.does("next")
    chair = event.chair("Beto")
    assert not {"Pupil", "Year 9"} & {w for w in ("Pupil", "Year 9") if w in stranger.read("/")}
    chair.does("resign")
    for path in ("/matches/", "/matches/?opponent=Pupil", "/players/Beto/", "/t/"):
        assert chair.code not in stranger.read(path)
    assert stranger.get(f"/m/{chair.code}/tournament/").url == "/"
    assert chair.code in beto.read("/history/")


def test_staff_see_it_and_a_forgotten_one_ends(ana, staff, wait):
    event = Event(ana, "Pupil", "B", "C", is_public="on")
    event.does("next")
    url = "/admin/tournaments/tournament/"
    assert "Pupil" in staff.read(f"{url}{event.row.pk}/change/")
    staff.post(url, {"action": "unlist", "_selected_action": event.row.pk})
    wait(15 * 24 * 3600)
    end_forgotten.work()
    assert (event.row.is_public, event.row.ending) == (False, "abandoned")


def test_a_guests_name_that_staff_replace_leaves_the_standings(ana):
    event = Event(ana, "Rude", "Li")
    guest = event.entrant("Rude").player
    replace_name(guest)
    assert set(event.points) == {f"Guest {guest.pk}", "Li"}


def test_a_guest_cannot_change_to_another_entrants_name(ana):
    event = Event(ana, "Zoë", "Li")
    guest = event.entrant("Li").player
    people.rename(guest, "zoe")
    assert set(event.points) == {"Zoë", "Li"}
    people.rename(guest, "Lian")
    assert set(event.points) == {"Zoë", "Lian"}


def test_a_link_back_does_not_undo_a_removal(ana):
    event = Event(ana, "A", "B")
    own, other = (f"back/{key_to(event.entrant(name))}" for name in "AB")
    event.does(f"players/{event.entrant('A').pk}", do="remove")
    assert refusal(event.tries(own, Person())) == (404, "stale_link")
    assert refusal(event.tries(other, event.people["A"])) == (403, "removed")
    assert set(event.points) == {"B"}


def test_a_second_press_on_a_link_back_leads_to_the_board(ana):
    event, phone = Event(ana, "A", "B"), Person()
    link = f"back/{key_to(event.entrant('A'))}"
    assert [event.tries(link, phone).url for _ in range(2)] == [f"{event.url}play/"] * 2
    assert refusal(event.tries(link, event.people["A"])) == (404, "stale_link")


@pytest.mark.parametrize("game", ["blokus", "cardbattle"])
@pytest.mark.parametrize(
    ("result", "points", "winner", "words"),
    [
        (None, ["0.5", "0.5"], None, "organiser ended the round"),
        ("draw", ["0.5", "0.5"], None, "organiser set the result"),
        ("second", ["0", "1"], 1, "organiser set the result"),
        ("first_forfeit", ["1", "0"], 0, "organiser set the result"),
        ("neither", ["0", "0"], None, "organiser called the game off"),
    ],
)
def test_a_game_that_the_organiser_stops_has_one_result(
    ana, beto, game, result, points, winner, words
):
    event = Event(ana, game=game, is_rated="on")
    for person in (ana, beto):
        event.enter(person.user.username, person)
    event.does("next")
    chairs = event.chairs()
    while not chairs[0].match.is_under_way:
        play_on(chairs, 1)
    if result:
        event.does(f"results/{event.row.pairings.get().pk}", result=result)
    else:
        event.does("end-round")
    match, (row,) = chairs[0].match, event.sheet("results")
    assert [row["first_points"], row["second_points"]] == points
    assert (match.winner, match.outcome is None, match.rated) == (
        winner,
        result == "neither",
        False,
    )
    assert words in chairs[0].page
    _, (record,) = archive.read(ana.read(f"/m/{match.code}/record/"))
    assert (record.result, record.notes) == (match.outcome, ())


def test_a_game_that_nobody_came_to_has_no_winner_either(ana):
    event = Event(ana, "One", "Two")
    event.does("next")
    event.does("end-round")
    assert event.points == {"One": 0, "Two": 0}
    assert "Neither player made a move" in ana.read(f"/m/{event.sheet('results')[0]['match']}/")


@pytest.mark.parametrize(("step", "game"), [("end-round", "blokus"), ("finish", "cardbattle")])
@pytest.mark.parametrize(
    ("present", "result", "absent"),
    [((0, 1), "draw", 0), ((0,), "first_forfeit", 1), ((1,), "second_forfeit", 1)],
)
def test_only_one_who_has_not_come_forfeits_a_game_that_is_cut_short(
    ana, step, game, present, result, absent
):
    event = Event(ana, "One", "Two", game=game)
    event.does("next")
    assert ana.read(event.url).count("whoever has not opened their board forfeits") == 2
    pairing = event.row.pairings.get()
    for seat in present:
        event.chair((pairing.first, pairing.second)[seat].name).looks()
    event.does(step)
    (row,) = event.sheet("results")
    assert (row["result"], event.row.entrants.filter(state="absent").count()) == (result, absent)
    assert archive.read(ana.read(f"/m/{row['match']}/record/"))[1][0].notes == ()


@pytest.mark.parametrize(("result", "absent"), [("first", 2), ("draw", 2), ("first_forfeit", 4)])
def test_a_played_result_in_place_of_a_forfeit_brings_both_back(ana, result, absent):
    event = Event(ana, *"ABCD")
    event.does("next")
    event.does("end-round")
    event.does(f"results/{event.row.pairings.first().pk}", result=result)
    assert event.row.entrants.filter(state="absent").count() == absent
