import pytest

from accounts.models import Club, Player
from gameportal.classes import cards
from gameportal.matches import people
from gameportal.privacy.jobs import tidy_guests
from tests.classes.school import School
from tests.support.environment import PASSWORD
from tests.support.people import Person, let_worker_work, refusal
from tests.tournaments.event import Event


@pytest.fixture
def school(ana):
    return School(ana, "Zoë", "Omar", "Zoë")


def who(device):
    return device.get("/").context.get("pupil")


def test_each_pupil_has_a_card_to_scan_or_type(school, ana, guest):
    assert list(school.cards) == ["Omar", "Zoë", "Zoë (2)"]
    card = school.cards["Zoë (2)"]
    printed = ana.read(f"{school.url}cards/")
    assert (card["code"] in printed, printed.count("QR code")) == (True, 3)
    assert "I am Zoë (2)" in guest.read(card["link"])
    assert who(guest) is None
    assert guest.post("/card/", {"code": f" {card['code'].replace('-', ' ').lower()}"}).url == "/"
    assert '/not-me/">Zoë (2)</a>' in guest.read("/learn/")


def test_the_next_pupil_takes_over_and_nothing_of_the_last_stays(school):
    tablet = school.signs_in("Zoë")
    seat, old_cookies = tablet.create(opponent="computer"), tablet.cookies.output()
    assert "no-store" in tablet.get(f"/m/{seat.code}/log/")["Cache-Control"]
    school.signs_in("Omar", tablet)
    assert tablet.get(seat.url).status_code == 403
    assert seat.code not in tablet.read("/")
    (earlier := Person()).cookies.load(old_cookies)
    assert who(earlier) is None
    assert tablet.post("/not-me/").url == "/card/"
    assert who(tablet) is None
    assert school.signs_in("Zoë", tablet).get(seat.url).status_code == 200


def test_a_card_takes_nothing_from_whoever_had_the_device(school, beto, guest):
    seat = guest.create(name="Stranger")
    for device in (guest, beto):
        school.signs_in("Zoë", device)
    assert (guest.get(seat.url).status_code, "_auth_user_id" in beto.session) == (404, False)


def test_a_guest_can_say_that_it_is_not_them(ana):
    event = Event(ana, "First")
    tablet = event.people["First"]
    assert "This is not me" in tablet.read(event.url)
    assert tablet.post(f"/not-me/?next={event.url}").url == event.url
    event.enter("Second", tablet)
    assert list(event.points) == ["First", "Second"]
    assert tablet.post("/not-me/?next=//example.org/").url == "/"


def test_a_replaced_card_signs_its_holder_out_and_loses_nothing(school, ana):
    old, holder, other = school.cards["Zoë"], school.signs_in("Zoë"), school.signs_in("Omar")
    seat = holder.create(opponent="computer")
    ana.post(f"{school.path_of('Zoë')}new-card/")
    assert (who(holder), who(other).name) == (None, "Omar")
    assert refusal(holder.post(old["link"])) == (404, "no_card")
    assert holder.post("/card/", {"code": old["code"]}).status_code == 404
    assert school.signs_in("Zoë").get(seat.url).status_code == 200


def test_codes_cannot_be_tried_in_bulk(school, guest, wait, monkeypatch):
    card = school.cards["Omar"]

    def tries(code, address="10.0.0.1"):
        return guest.post("/card/", {"code": code}, REMOTE_ADDR=address).status_code

    assert {tries("c" * 10) for _ in range(cards.MOST_WRONG_FROM_ONE)} == {404}
    assert (tries(card["code"]), tries(card["code"], "10.0.0.2")) == (429, 302)
    assert guest.post(card["link"], REMOTE_ADDR="10.0.0.1").status_code == 302
    monkeypatch.setattr(cards, "MOST_WRONG", cards.MOST_WRONG_FROM_ONE + 1)
    assert [tries("c", f"10.0.1.{n}") for n in range(2)] == [404, 429]
    wait(301)
    assert tries(card["code"]) == 302


def test_a_pupil_keeps_the_teachers_name_for_them_whatever_happens_outside(school, ana, wait):
    pupil = school.signs_in("Omar")
    chair = pupil.create(name="Rude")
    Person.with_account("Omar")
    let_worker_work()
    for path in ("/name/", "/accounts/signup/", "/accounts/login/"):
        fields = {"name": "Rude", "login": "Ana", "password": PASSWORD}
        assert refusal(pupil.post(path, fields)) == (403, "pupil")
    assert (pupil.player.name, chair.table.seats[0].name) == ("Omar", "Omar")
    ana.post(school.path_of("Omar"), {"name": "zoe"})
    assert chair.table.seats[0].name == "zoe (3)"
    wait(400 * 24 * 3600)
    tidy_guests.work()
    assert Player.objects.exclude(school_class=None).count() == 3


def test_a_banned_teachers_cards_stop(school, ana):
    link, pupil = school.cards["Omar"]["link"], school.signs_in("Omar")
    people.ban(ana.user)
    assert (who(pupil), pupil.post(link).status_code) == (None, 404)


def test_a_list_past_the_limit_is_refused_and_kept_in_the_form(school, ana):
    names = "\n".join(f"Pupil {n}" for n in range(98))
    for url, more in ((f"{school.url}pupils/", ""), ("/classes/new/", "\nA\nB\nC")):
        answer = ana.post(url, {"name": "Big", "pupils": names + more})
        assert answer.status_code == 422
        assert "takes 100 pupils" in answer.text
        assert "Pupil 97" in answer.text
    assert (Club.objects.count(), len(school.cards)) == (1, 3)
