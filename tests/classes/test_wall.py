"""Every route, socket and download, walked by people outside a class."""

import csv
import re
from dataclasses import asdict
from io import BytesIO
from itertools import product
from zipfile import ZipFile, is_zipfile

import pytest
from django.db import transaction
from django.urls import get_resolver
from websockets.exceptions import InvalidStatus

from blokus.puzzles.models import MissedWin
from gameportal.classes import wall
from gameportal.games import GAMES
from gameportal.routing import websocket_urlpatterns
from tests.classes.school import School
from tests.support.people import Person, play_on, refusal
from tests.support.programs import Program
from tests.support.wire import close_code, code_of, frame_with

PUPILS = "Quillon", "Xiomara"
SECRET = re.compile("|".join((*PUPILS, "Hedgehogs")).encode(), re.IGNORECASE)
_GAP = re.compile(r"<(?:(\w+):)?(\w+)>")


def every_route(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(pattern, "url_patterns"):
            yield from every_route(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def filled(route, values):
    """With each thing of the class's in each gap that could take it."""
    gaps = [values.get(name) or values.get(kind) or ["x"] for kind, name in _GAP.findall(route)]
    for choice in map(iter, product(*gaps)):
        yield "/" + _GAP.sub(lambda gap, choice=choice: str(next(choice)), route)


def all_bytes(answer):
    content = answer.getvalue()
    if is_zipfile(BytesIO(content)):
        with ZipFile(BytesIO(content)) as bundle:
            content = b"".join(name.encode() + bundle.read(name) for name in bundle.namelist())
    return content + str(answer.headers).encode()


@pytest.fixture
def school(ana):
    school = School(ana, *PUPILS, name="Hedgehogs")
    for name in PUPILS:
        school.signs_in(name).connects()
    return school


@pytest.mark.full
def test_no_route_shows_an_outsider_a_pupil_or_what_they_played(school, ana, beto, staff):
    one, other = school.people.values()
    (earlier := school.tournament()).does("next")
    over = earlier.chairs()
    play_on(over, 4)
    over[0].does("resign")
    earlier.does("finish")
    event = school.tournament(game="cardbattle")
    event.does("next")
    puzzle = asdict(GAMES["blokus"].coach.puzzles[0].puzzle)
    missed = MissedWin.objects.create(
        player=one.player, match_id=over[0].match.pk, ply=2, puzzle=puzzle
    )
    study = ana.post(f"/blokus/{over[0].code}/2/study/").url.split("/")[3]
    inner = [
        over[0].code,
        event.chairs()[0].code,
        one.create().code,
        event.row.code,
        school.row.code,
    ]
    values = {
        "code": [*inner, study],
        "key": [missed.code],
        "id": inner,
        "pk": [one.player.pk],
        "game": ["blokus"],
        "kind": ["draw"],
        "number": [0],
        "username": [PUPILS[0][:4], "Ana"],
    }
    assert SECRET.search(all_bytes(ana.get(f"{event.url}standings.csv")))
    for insider in (ana, staff, other):
        assert PUPILS[0] in insider.read(f"/m/{over[0].code}/")
        insider.read(f"/blokus/puzzles/{missed.code}/")
    token = {"Authorization": f"Bearer {Program.called('Robby').token}"}
    outsiders = (Person(), {}), (beto, {}), (School(beto, "Next").signs_in("Next"), {})
    query = {"opponent": PUPILS[0][:4], "code": event.row.code, "before": over[0].code}
    routes = [r for r in every_route() if not r.startswith("admin/") and "^" not in r]
    urls = [url for route in routes for url in filled(route, values)]
    for url in urls:
        is_inner = any(code in url for code in (*inner, missed.code))
        for person, headers in [(Person(), token)] if url.startswith("/api/") else outsiders:
            for send, fields in ((person.get, {}), (person.get, query), (person.post, {})):
                cookies = person.cookies.output()
                with transaction.atomic():
                    answer = send(url, fields, headers=headers)
                    seen = all_bytes(answer)
                    transaction.set_rollback(True)
                person.cookies.clear()
                person.cookies.load(cookies)
                assert not SECRET.search(seen), url
                if is_inner:
                    is_led_off = answer.status_code == 302 and not re.match("/[mt]/", answer.url)
                    assert answer.status_code >= 400 or is_led_off, url
                elif not fields and answer.status_code < 400:
                    assert not [code for code in inner if code.encode() in seen], url
    assert len(urls) > 400


def test_nobody_plays_across_the_wall(school, ana, beto, staff):
    pupil = school.people[PUPILS[0]]
    invitation, event = pupil.create(), school.tournament()
    for grown_up in (ana, staff):
        assert refusal(grown_up.post(f"/m/{invitation.code}/join/")) == (403, "other_class")
        assert refusal(event.tries("join", grown_up)) == (403, "members_only")
    for fields in ({"opponent": "lobby"}, {"opponent": "user", "username": "Beto"}):
        assert refusal(pupil.post("/play/blokus/", fields)) == (403, "other_class")
    assert refusal(pupil.post("/seek/blokus/")) == (403, "pupil")
    assert pupil.post(f"/m/{beto.create(opponent='lobby').code}/join/").status_code == 404
    public = beto.post(
        "/t/new/", {"name": "Open", "game": "blokus", "rounds": 1, "is_public": "on"}
    )
    assert pupil.post(f"{public.url}join/").status_code == 404
    neighbour = School(ana, "Next").signs_in("Next")
    assert neighbour.post(f"/classmates/{pupil.player.pk}/challenge/blokus/").status_code == 404


def test_staff_see_a_class_and_a_pupil_cannot_run_it(school, staff):
    admin_page = f"/admin/accounts/club/{school.row.pk}/change/"
    assert all(PUPILS[0] in staff.read(url) for url in (admin_page, school.url))
    for person in (staff, school.people[PUPILS[0]]):
        for path in ("cards.csv", "cards/", "report.csv", "delete/"):
            assert person.get(school.url + path).status_code == 403


def test_the_routes_for_pupils_exist():
    resolver = get_resolver()
    names = {name for name in resolver.reverse_dict if isinstance(name, str)}
    for space, (_prefix, inner) in resolver.namespace_dict.items():
        names |= {f"{space}:{name}" for name in inner.reverse_dict}
    assert (wall._FOR_PUPILS | wall._IMPERSONAL) - names == set()


def test_no_socket_opens_for_an_outsider_and_a_new_card_closes_the_pupils(embedded, visit):
    teacher, outsider, one, other = (visit(embedded.webs[0]) for _ in range(4))
    made = teacher.sign_up().post("/classes/new/", name="Hedgehogs", pupils="\n".join(PUPILS))
    url = made.headers["Location"]
    cards = csv.DictReader(teacher.get(f"{url}cards.csv").content.decode("utf-8-sig").splitlines())
    for pupil, card in zip((one, other), cards, strict=True):
        pupil.post(card["link"].removeprefix(pupil.url))
    public = [outsider.sign_up().socket(path) for path in ("/lobby/", "/site/")]
    front = one.socket("/class/")
    other.socket("/class/")
    frame_with(front, PUPILS[1])
    event = teacher.post(f"{url}tournament/").headers["Location"]
    frame_with(front, event)
    teacher.post(f"{event}next/")
    seat = one.get(f"{event}play/").headers["Location"]
    frame_with(projector := teacher.socket(f"{event}projector/"), PUPILS[0])
    values = {"code": [code_of(seat), code_of(event)], "number": [0, 1]}
    for route in websocket_urlpatterns:
        for path in {*filled(str(route.pattern), values)} - {"/ws/lobby/", "/ws/site/"}:
            with pytest.raises(InvalidStatus, match="403"):
                outsider.socket(path.removeprefix("/ws"))
    with pytest.raises(InvalidStatus, match="403"):
        one.socket(f"/m/{code_of(outsider.create(opponent='lobby'))}/")
    assert outsider.get(f"/api/matches/{code_of(seat)}/?after=999", timeout=10).status_code == 404
    for socket in public:
        socket.send("ping")
        while 'id="pulse"' not in (frame := socket.recv(30)):
            assert not SECRET.search(frame.encode())
            assert code_of(seat) not in frame
    table = one.socket(seat)
    pupil_page = re.search(rf"{url}pupils/\d+/", teacher.get(url).text)[0]
    teacher.post(f"{pupil_page}new-card/")
    assert [close_code(socket) for socket in (front, table)] == [4401, 4401]
    teacher.post(f"{url}delete/")
    assert close_code(projector) == 4426
