from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from gameportal.history.search import PAGE_SIZE
from gameportal.models import Match
from tests.support.people import play_on, unzipped


@pytest.fixture
def played(ana, beto, guest):
    won, lost, drawn = ana.versus(beto), ana.versus(guest, "cardbattle"), ana.versus(beto)
    computer = ana.create(opponent="computer")
    play_on(won, 2)
    play_on(drawn, 2)
    for chair in drawn:
        chair.does("draw/offer")
    for chair in (won[1], lost[0], computer):
        chair.does("resign")
    Match.objects.filter(code=computer.code).update(ended_at=timezone.now() - timedelta(days=9))
    ana.versus(beto)
    ana.create().does("abort")
    return {"won": won[0].code, "lost": lost[0].code, "drawn": drawn[0].code, "old": computer.code}


def listed(person, url):
    return [row.match.code for row in person.get(url).context["page"].rows]


def test_filters(ana, played):
    week_ago = timezone.now().date() - timedelta(days=7)
    for query, names in {
        "": "old drawn lost won",
        "game=cardbattle": "lost",
        "opponent=BETO": "drawn won",
        "opponent=Ana": "",
        "against=computer": "old",
        "result=won": "won",
        "result=lost": "old lost",
        "result=drawn": "drawn",
        f"since={week_ago}": "drawn lost won",
        f"until={week_ago}": "old",
    }.items():
        assert listed(ana, f"/history/?{query}") == [played[n] for n in names.split()], query


def test_anyone_can_list_a_players_matches(stranger, played):
    expected = [played["drawn"], played["won"]]
    assert listed(stranger, "/players/Beto/matches/") == expected
    assert listed(stranger, "/matches/?opponent=beto") == expected
    assert listed(stranger, "/history/") == []


def test_pages_follow_on_and_queries_do_not_grow(ana, beto):
    def queries(url):
        with CaptureQueriesContext(connection) as made:
            ana.read(url)
        return len(made)

    urls = "/history/", "/matches/", "/players/Ana/", "/"
    ana.versus(beto)[0].does("resign")
    few = list(map(queries, urls))
    for _ in range(PAGE_SIZE + 2):
        ana.versus(beto)[0].does("resign")
    assert list(map(queries, urls)) == few
    before = ana.get("/history/").context["page"].before
    everything = listed(ana, "/history/") + listed(ana, f"/history/?before={before}")
    assert everything == list(Match.objects.order_by("-id").values_list("code", flat=True))


def test_all_of_mine_as_a_zip(beto, played):
    names = unzipped(beto.get("/history/export/"))
    assert len(names) == 3
    assert f"{timezone.now():%Y-%m-%d}-blokus-ana-vs-beto-{played['won']}.blksgf" in names


def test_an_import_is_marked_unrated_and_listed_apart(ana):
    text = "(;GM[Blokus Duo]PB[Íñigo]PW[Ana]RE[W+R](;B[e10];W[j5])(;B[j5]))"
    file = SimpleUploadedFile("game.blksgf", text.encode("latin-1"))
    page = ana.post("/import/", {"file": file}, follow=True).text
    match = Match.objects.get()
    assert (match.imported, match.rated, match.ply, match.winner) == (True, False, 2, 1)
    assert all(word in page for word in ("Íñigo", "Imported", "Variations and comments are kept"))
    assert (listed(ana, "/history/imported/"), listed(ana, "/history/")) == ([match.code], [])


def test_a_bad_import_keeps_the_text_and_stores_nothing(guest):
    text = "(;GM[Blokus Duo];B[e10])(;GM[Blokus Duo];B[a1])"
    answer = guest.post("/import/", {"text": text})
    assert (answer.status_code, Match.objects.count()) == (422, 0)
    assert "Game 2: Move 1 (a1)" in answer.text
    assert text in answer.text
