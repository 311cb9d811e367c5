import os
from datetime import timedelta

from django.utils import timezone

from accounts.models import Player
from gameportal.jobs import runner
from gameportal.models import Match
from gameportal.server import startup
from tests.support.people import Person, let_worker_keep_time, let_worker_work


def tidy():
    runner.add_recurring()
    let_worker_work()


def test_a_guest_goes_only_a_year_after_their_last_visit_and_with_no_match(ana, wait):
    people = {name: Person() for name in ("Here", "Gone", "Played")}
    for name, person in people.items():
        person.post("/name/", {"name": name})
    people["Played"].versus(ana)
    people["Here"].post("/blokus/studies/")
    for _ in range(13):
        wait(30 * 24 * 3600)
        assert people["Here"].get("/").cookies["sessionid"]["max-age"] == 365 * 24 * 3600
        assert "sessionid" not in people["Here"].get("/").cookies
    tidy()
    assert {player.name for player in Player.objects.all()} == {"Ana", "Here", "Played"}
    assert "Untitled study" in people["Here"].read("/blokus/studies/")


def test_another_secret_key_costs_a_guest_nothing_and_is_logged(guest, ana, settings, caplog):
    guest.post("/blokus/studies/")
    startup.check_secret_key()
    assert "secret key" not in caplog.text
    settings.SECRET_KEY = "another" * 8
    startup.check_secret_key()
    assert "The secret key has changed" in caplog.text
    tidy()
    assert "Untitled study" in guest.read("/blokus/studies/")
    assert ana.get("/accounts/settings/").status_code == 302


def test_matches_that_never_began_go_after_a_week(ana, beto, wait):
    cancelled, _expired, aborted = ana.create(), ana.create(), ana.versus(beto)[0]
    for chair in (cancelled, aborted):
        chair.does("abort")
    wait(2 * 24 * 3600)
    let_worker_keep_time()
    tidy()
    assert Match.objects.count() == 3
    wait(8 * 24 * 3600)
    tidy()
    assert [match.code for match in Match.objects.all()] == [aborted.code]


def test_old_mail_files_go(db, settings, tmp_path):
    settings.EMAIL_FILE_PATH = tmp_path
    for name, days in (("old.log", 8), ("new.log", 6)):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, ((timezone.now() - timedelta(days=days)).timestamp(),) * 2)
    tidy()
    assert [path.name for path in tmp_path.iterdir()] == ["new.log"]
