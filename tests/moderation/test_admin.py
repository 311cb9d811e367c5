import csv
from io import StringIO

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.core.management import call_command

from accounts.models import User
from gameportal.games import GAMES
from gameportal.models import Match
from tests.support.people import Person, unzipped

MATCHES = "/admin/gameportal/match/"


def do(person, action, *rows, url=MATCHES, **more):
    return person.post(url, {"action": action, "_selected_action": [r.pk for r in rows], **more})


def test_search_and_filters(staff, ana, beto, guest, wait):
    people, computer = ana.versus(beto)[0], guest.create("cardbattle", opponent="computer", seat=1)
    people.does("resign")
    wait(60)
    for query, chairs in {
        "q=beto": [people],
        f"q={computer.code}": [computer],
        f"q=http://localhost/m/{people.code}/": [people],
        "game=cardbattle": [computer],
        "status__exact=over": [people],
        "ending=resigned": [people],
        "against_computer__exact=1": [computer],
        "created_at__lt=2020-01-01+00:00:00%2B00:00": [],
        "stuck=yes": [computer],
    }.items():
        found = staff.get(f"{MATCHES}?{query}").context["cl"].result_list
        assert [match.code for match in found] == [chair.code for chair in chairs], query
    index = staff.read("/admin/")
    assert '<td id="running">1</td>' in index
    assert '<td id="stuck">1 ' in index


@pytest.mark.parametrize("model", ["gameportal/match", "blokus/blokusmatch"])
def test_matches_are_read_only(staff, ana, beto, model):
    pk = ana.versus(beto)[0].match.pk
    for path in (f"{pk}/change/", f"{pk}/delete/", "add/"):
        assert staff.post(f"/admin/{model}/{path}", {"winner": 1, "post": "yes"}).status_code == 403


def test_each_action_works_and_is_logged(staff, ana, beto):
    chair, _ = ana.versus(beto)
    assert "Ana vs Beto" in do(staff, "abort", chair.match).text
    assert chair.match.status == "playing"
    do(staff, "abort", chair.match, confirmed="")
    assert "The staff stopped the match." in chair.page
    (name,) = unzipped(do(staff, "export_records", chair.match))
    assert name.endswith(f"-blokus-ana-vs-beto-{chair.code}.blksgf")
    assert chair.code in do(staff, "export_csv", chair.match).getvalue().decode()
    assert [entry.change_message for entry in LogEntry.objects.order_by("pk")] == [
        "Aborted.",
        "Exported as a record.",
        "Exported as CSV.",
    ]


def test_staff_who_may_only_view_cannot_abort(ana, beto):
    viewer = Person.with_account("Viewer", is_staff=True)
    viewer.user.user_permissions.add(Permission.objects.get(codename="view_match"))
    chair, _ = ana.versus(beto)
    do(viewer, "abort", chair.match)
    assert chair.match.status == "playing"


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\uff1d1+1", '=a","=b'])
def test_a_spreadsheet_reads_no_formula(staff, guest, name):
    text = do(staff, "export_csv", guest.create(name=name).match).getvalue().decode("utf-8-sig")
    (row,) = csv.DictReader(StringIO(text))
    assert row["first"] == f"'{name}"


def test_demo_fills_the_site_and_makes_no_account(transactional_db, stranger):
    call_command("demo", matches=1, seed=4, stdout=StringIO())
    assert Match.objects.filter(status="over").count() == len(GAMES)
    assert Match.objects.playing().count() == 2 * len(GAMES)
    assert not User.objects.exists()
    assert "Level " in stranger.read("/matches/")


def test_imports_stay_apart_and_say_what_they_are(staff, ana, beto):
    played = ana.versus(beto)[0]
    played.plays("e10,f10")
    code = ana.imports("(;GM[Blokus Duo]PB[Ana]PW[Beto]RE[B+R];B[e10])").split("/")[2]
    assert [m.code for m in staff.get(MATCHES).context["cl"].result_list] == [played.code]
    for query in ("source=imported", f"q={code}"):
        assert "Imported, under the names Ana vs Beto" in staff.read(f"{MATCHES}?{query}")
    text = do(staff, "export_csv", *Match.objects.all(), url=f"{MATCHES}?source=all").getvalue()
    rows = csv.DictReader(StringIO(text.decode("utf-8-sig")))
    assert [(r["first_score"], r["source"]) for r in rows] == [("2", "played"), ("1", "imported")]


def test_select_all_counts_what_it_acts_on(staff):
    Match.objects.bulk_create(Match(game="blokus", status="over") for _ in range(725))
    assert "Select all 725" in staff.read(MATCHES)


def test_a_running_card_match_is_not_exported_or_logged_and_can_be_aborted(staff, ana, beto):
    chair, _ = ana.versus(beto, "cardbattle")
    assert "still hold hidden cards: 1" in staff.read(do(staff, "export_records", chair.match).url)
    assert not LogEntry.objects.exists()
    page = f"{MATCHES}{chair.match.pk}/change/"
    assert 'value="abort"' in staff.read(page)
    chair.does("resign")
    assert 'value="abort"' not in staff.read(page)
