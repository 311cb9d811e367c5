from datetime import UTC, datetime
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from gameportal.display import exports
from gameportal.history import importing, search
from gameportal.models import Match
from tests.history.test_history import listed
from tests.support.people import Person, play_on, refusal, unzipped

GAME = "(;GM[Blokus Duo]PB[Zoë]{};B[e10];W[j5])"


def finished(chair):
    chair.does("resign")
    return chair.code


@pytest.mark.full
def test_a_name_that_the_list_shows_finds_its_matches(ana, staff):
    lucia, unnamed, other = Person(), Person(), Person()
    codes = {
        "lucia": finished(lucia.versus(ana, name="Lucía Núñez")[1]),
        "oscar": finished(ana.versus(Person.with_account("Óscar"))[0]),
        "unnamed": finished(ana.versus(unnamed)[0]),
        "other": finished(ana.versus(other)[0]),
        "three": finished(ana.create(opponent="computer", level=3)),
        "four": finished(ana.create(opponent="computer", level=4)),
    }
    Match.objects.update(is_public=True)
    shown = {row.match.code: row.opponent_name for row in ana.get("/history/").context["page"].rows}
    assert len(set(shown.values())) == len(codes)
    for term, names in {
        **{shown[code]: name for name, code in codes.items()},
        **dict.fromkeys(("Lucía", "luc", "úñe", "nunez", "LUCIA  nu\u0301n\u0303ez"), "lucia"),
        **dict.fromkeys(("oscar", "ÓSCAR", "sca", '"Oscar"'), "oscar"),
        **dict.fromkeys(("computer 3", "Computadora 3"), "three"),
        "computer": "four three",
        "invitado": "other unnamed",
        **dict.fromkeys(('"osc"', "%", "_", "3", "computer 99"), ""),
    }.items():
        expected = [codes[name] for name in names.split()]
        for url in ("/history/", "/matches/"):
            found = ana.get(url, {"opponent": term}).context["page"].rows
            assert [row.match.code for row in found] == expected, term
        found = staff.get("/admin/gameportal/match/", {"q": term}).context["cl"].result_list
        assert [match.code for match in found] == expected, term


def test_dates_are_the_readers(ana, beto):
    code = finished(ana.versus(beto)[0])
    Match.objects.update(ended_at=datetime(2026, 3, 5, 2, tzinfo=UTC))
    for zone, day, other in (("America/Mexico_City", 4, 5), ("../etc/passwd", 5, 4)):
        ana.cookies["timezone"] = zone
        assert listed(ana, f"/history/?since=2026-03-0{day}&until=2026-03-0{day}") == [code]
        assert listed(ana, f"/history/?since=2026-03-0{other}&until=2026-03-0{other}") == []
        assert f'">{day} Mar 2026</time>' in ana.read("/history/")
        record = ana.get(f"/m/{code}/record/")
        ((name, text),) = unzipped(ana.get("/history/export/")).items()
        assert (name[:10], text) == (f"2026-03-0{day}", record.text)
        assert name in record["Content-Disposition"]
        assert f"DT[2026-03-0{day}]" in text


def test_an_import_goes_by_its_records_date(ana):
    dated, _ = (ana.imports(GAME.format(date)).split("/")[2] for date in ("DT[2011-05-06]", ""))
    assert listed(ana, "/history/imported/?since=2011-05-06&until=2011-05-06") == [dated]
    assert listed(ana, "/history/imported/?since=2012-01-01") == []
    assert ana.read("/history/imported/").count("<time ") == 1


def test_a_match_against_myself_is_neither_won_nor_lost(ana):
    finished(ana.versus(ana)[0])
    assert listed(ana, "/history/?result=won") == listed(ana, "/history/?result=lost") == []
    assert "Ana won" in ana.read("/history/")


def test_a_file_is_imported_once_and_only_its_owner_deletes_it(ana, beto):
    url = ana.imports(GAME.format(""))
    assert ana.imports(GAME.format("") + "\n") == url
    assert len({url, beto.imports(GAME.format("")), ana.imports(GAME.format("PW[Bo]"))}) == 3
    delete = f"/history/imported/{url.split('/')[2]}/delete/"
    played = f"/history/imported/{finished(ana.versus(beto)[0])}/delete/"
    assert refusal(beto.post(delete)) == refusal(ana.post(played)) == (403, "not_your_import")
    assert "Delete this import?" in ana.read(delete)
    assert f'href="{delete}"' in ana.read("/history/imported/")
    assert [ana.post(delete).status_code for _ in "12"] == [302, 302]
    assert ana.get(url).status_code == 404


def upload(person, data):
    return person.post("/import/", {"file": SimpleUploadedFile("mine.zip", data)}, follow=True)


@pytest.mark.parametrize("url", ["/history/export/", "/accounts/data/"])
def test_my_own_zip_imports_once(ana, guest, url):
    for game in ("blokus", "cardbattle"):
        play_on(chairs := ana.versus(guest, game), 4)
        finished(chairs[0])
    data = ana.get(url).getvalue()
    assert "2 games were imported." in upload(ana, data).text
    assert "You had imported 2 games before." in upload(ana, data).text
    assert Match.objects.filter(imported=True).count() == 2


@pytest.mark.parametrize(
    ("url", "sizes"), [("/history/export/", [4, 1]), ("/accounts/data/", [2, 2, 1])]
)
def test_more_than_an_import_takes_comes_in_parts_that_it_does(ana, guest, monkeypatch, url, sizes):
    for module in (exports, importing):
        monkeypatch.setattr(module, "MAX_ZIPPED_GAMES", 4)
    for count in range(5):
        play_on(chairs := ana.versus(guest), count)
        finished(chairs[0])
    whole = ana.get(url).getvalue()
    assert "import those inside it one at a time" in upload(guest, whole).text
    bundle = ZipFile(BytesIO(whole))
    parts = [bundle.read(name) for name in bundle.namelist() if name.endswith(".zip")]
    assert [len(ZipFile(BytesIO(part)).namelist()) for part in parts] == sizes
    for part in parts:
        upload(guest, part)
    assert Match.objects.filter(imported=True).count() == 5


def test_imports_offer_no_filter_that_a_record_cannot_answer(ana):
    assert {*ana.get("/history/imported/").context["form"].fields}.isdisjoint({"result", "against"})


def test_a_game_on_one_device_comes_back_under_the_tables_names(ana):
    code = finished(ana.create(opponent="local"))
    assert "<title>Player 1 vs Player 2" in ana.read(ana.imports(ana.read(f"/m/{code}/record/")))


def zipped(files):
    with ZipFile(content := BytesIO(), "w", compression=8) as bundle:
        for name, text in files.items():
            bundle.writestr(name, text)
    return content.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (
            zipped({"a": GAME.format(""), "x/b.blksgf": "(;GM[Blokus Duo];B[a1])"}),
            "b.blksgf: Move 1",
        ),
        (zipped({"notes.txt": "Hello"}), "holds no game"),
        (zipped({}), "holds no game"),
        (zipped({"a": GAME.format("")})[:-30], "damaged"),
        (zipped(dict.fromkeys("abcdef", " " * 900_000)), "larger than 5000 KB"),
        (
            zipped({"a": GAME.format("") + " " * 1_000_000}),
            "larger than 1000 KB, and were left out: a",
        ),
        (zipped(dict.fromkeys(map(str, range(11)), "(;GM[Blokus Duo])" * 100)), "than 1000 games"),
    ],
    ids=range(7),
)
def test_a_bad_zip_is_named_and_nothing_is_stored(ana, data, cause):
    assert cause in upload(ana, data).text
    assert not Match.objects.exists()


def test_whatever_is_no_record_is_left_out_of_a_zip_with_a_note(ana):
    photo = b"\xff\xd8\xff\xe0\0" + Random(0).randbytes(1_500_000)
    files = {
        "a.blksgf": GAME.format(""),
        "us.jpg": photo,
        "me.jpg": photo[:9000],
        "old.zip": zipped({}),
        "readme.txt": "説明".encode("sjis"),
        "page.html": "<script>for(;;){}</script>",
        "go.sgf": "(;GM[1];B[aa])",
    }
    text = upload(ana, zipped(files)).text
    assert Match.objects.count() == 1
    assert "larger than 1000 KB, and were left out: us.jpg" in text
    assert "can be read, and were left out: me.jpg, readme.txt, page.html, go.sgf" in text
    assert "one at a time: old.zip" in text


def test_a_profile_shows_my_score_against_them(ana, beto, guest):
    for loser in (1, 1, 0):
        finished(ana.versus(beto)[loser])
    finished(guest.versus(beto)[0])
    ana.versus(beto)[0].does("abort")
    assert ">2–1<" in ana.read("/players/Beto/")
    assert 'id="between"' not in beto.read("/players/Beto/")


def test_a_row_has_its_score_and_picture(ana, beto):
    chair, _ = ana.versus(beto)
    chair.plays("e10,f10")
    url = f"/m/{finished(chair)}/thumbnail.svg?v={chair.match.version}"
    assert url in ana.read("/history/")
    assert ana.get("/history/").context["page"].rows[0].score == (2, 0)
    assert "immutable" in ana.get(url)["Cache-Control"]
    assert "no-store" in ana.get(f"{url}0")["Cache-Control"]


@pytest.mark.sqlite
def test_a_whole_name_is_found_by_its_index(db):
    """PostgreSQL plans by its statistics, and has none here."""
    with CaptureQueriesContext(connection) as queries:
        search.of_everyone({"opponent": '"Ana"'})
    plan = connection.cursor().execute(f"EXPLAIN QUERY PLAN {queries[0]['sql']}").fetchall()
    assert "seat_folded_name" in str(plan)
