import importlib

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from accounts.models import NameClaim, User
from tests.history.test_history import listed
from tests.players.test_accounts import sign_in
from tests.support.environment import PASSWORD
from tests.support.people import Person, let_worker_work
from tests.tournaments.event import Event

CYRILLIC_A, CYRILLIC_M, ACUTE = "\u0430", "\u041c", "\u0301"


def sign_up(name, **fields):
    """The person, and the form's errors."""
    person = Person()
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    answer = person.post("/accounts/signup/", {"username": name, **passwords, **fields})
    return person, {} if answer.status_code == 302 else answer.context["form"].errors


@pytest.mark.parametrize("spelling", ["íñigo", "ÍÑIGO", f"I{ACUTE}n\u0303igo", " Íñigo "])
def test_one_name_however_it_is_typed(ana, stranger, spelling):
    assert not sign_up("Íñigo")[1]
    assert "username" in sign_up(spelling)[1]
    assert ana.create(opponent="user", username=spelling).match.invited.name == "Íñigo"
    assert '<span class="name">Íñigo' in ana.read(f"/players/{spelling}/")
    assert sign_in(stranger, spelling)


@pytest.mark.parametrize(
    "name",
    [
        *(f"M{CYRILLIC_A}rta", f"{CYRILLIC_M}ARTA", "rnarta", "\uff2darta", "Mar\u200bta", "lan"),
        *(
            "admin",
            "ADMIN",
            f"{CYRILLIC_A}dmin",
            "Computer",
            "C0mputer",
            "computadora-3",
            "Guest12",
        ),
    ],
)
def test_a_name_that_looks_like_another_is_refused(db, name):
    for taken in ("Marta", "Ian"):
        assert not sign_up(taken)[1]
    assert "username" in sign_up(name)[1]


@pytest.mark.parametrize(
    "name", ["Martá", "Marta2", "Computerfan", "Марина", "李雷", "किरण", "a.b-c_d+e"]
)
def test_other_names_are_welcome(db, name):
    sign_up("Marta")
    assert sign_up(name)[1] == {}


def test_an_accent_typed_apart_is_composed(db):
    sign_up(f"Jose{ACUTE}")
    assert User.objects.get().username == "José"


def test_the_operator_may_be_admin_but_not_someones_double(ana):
    call_command("createsuperuser", username="admin", email="", interactive=False, verbosity=0)
    with pytest.raises(CommandError, match="looks like it"):
        call_command("createsuperuser", username=f"An{CYRILLIC_A}", email="", interactive=False)


def test_stored_names_that_collide_all_sign_in(db):
    stored = ["Íñigo", "íñigo", "Marta", f"M{CYRILLIC_A}rta", "x²"]
    for number, name in enumerate(stored):
        Person.with_account(f"old{number}")
        User.objects.filter(username=f"old{number}").update(username=name, name_key="")
    NameClaim.objects.all().delete()
    importlib.import_module("accounts.migrations.0003_claim_stored_names").claim_names(apps, None)
    for name in stored:
        assert sign_in(person := Person(), name)
        assert person.player.user.username == name
    User.objects.filter(username="Marta").delete()
    assert "username" in sign_up("marta")[1]


@pytest.mark.parametrize("name", ["Ana", "ana.", f"An{CYRILLIC_A}", "A n a", "Ana\u3164"])
def test_a_guest_never_passes_for_a_member(ana, beto, guest, name):
    chair = guest.create(name=name, opponent="user", username="Beto")
    assert "(guest) challenges you" in beto.read("/")
    beto.join(chair).does("resign")
    assert listed(beto, "/history/?opponent=Ana") == []
    assert listed(beto, f"/history/?opponent={name} (invitado)") == [chair.code]


@pytest.mark.parametrize(
    "name", ["Computer · level 8", "Level 8", "Nivel 2", "Guest 1", "Admin", "Game Portal"]
)
def test_nor_for_the_site(guest, name):
    guest.post("/name/", {"name": name})
    assert guest.player.name == f"{name} (guest)"


def test_a_guest_who_had_the_name_first_is_marked_when_a_member_takes_it(guest, stranger, beto):
    over, running = guest.versus(beto, name="zoë")[0], guest.versus(beto)[0]
    other = stranger.versus(beto, name="Zoe")[0]
    over.does("resign")
    sign_up("Zoë")
    let_worker_work()
    assert [c.table.seats[0].name for c in (over, running, other)] == ["zoë (guest)"] * 2 + ["Zoe"]


def test_so_is_a_guest_in_a_tournament(ana):
    event = Event(ana, "Maria")
    sign_up("Maria")
    let_worker_work()
    assert list(event.points) == ["Maria (guest)"]
