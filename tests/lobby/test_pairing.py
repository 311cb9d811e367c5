from gameportal.models import Match, Rating
from tests.support.people import Person


def seeker(name, rating=1500, clock="300+5"):
    person = Person.with_account(name)
    Rating.objects.create(player=person.user.player, game="blokus", value=rating)
    assert person.post("/seek/blokus/", {"clock": clock}).url == "/pairing/"
    return person


def poll(person):
    return person.post("/pairing/").headers.get("Location")


def test_the_nearest_rating_is_chosen(db):
    far, near, me = seeker("Far", 1620), seeker("Near", 1540), seeker("Me")
    mine, theirs = poll(me), poll(near)
    match = Match.objects.get()
    assert {mine, theirs} == {match.seat_url(0), match.seat_url(1)}
    assert (match.rated, match.clock, poll(far)) == (True, "300+5", None)


def test_the_range_widens_with_the_wait(db, wait):
    strong, weak = seeker("Strong", 2000), seeker("Weak")
    for _ in range(7):
        assert (poll(strong), poll(weak)) == (None, None)
        wait(1)
    assert poll(weak)


def test_other_clocks_guests_and_people_who_left_are_not_paired(guest, wait):
    seeker("Gone")
    wait(6)
    seeker("Slow", clock="600+10")
    seeker("Cancelled").post("/pairing/cancel/")
    guest.post("/seek/blokus/", {"clock": "300+5"})
    assert poll(seeker("Me")) is None


def test_the_computer_is_offered_when_nobody_comes(db, wait):
    me = seeker("Me")
    assert "HX-Trigger" not in me.post("/pairing/")
    wait(16)
    assert me.post("/pairing/")["HX-Trigger"] == "lonely"
