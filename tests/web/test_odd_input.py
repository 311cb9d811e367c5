"""Whatever is typed or put in an address gets an answer, never a 500, and stays text."""

import re
from dataclasses import replace
from urllib.parse import quote

import pytest

from tests.support.environment import PASSWORD

ODD = [
    "\0",
    "a\0b",
    "9" * 30,
    "9" * 5000,
    "-1",
    "1e999",
    "\u0663",
    "²",
    "0001-01-01",
    "9999-12-31",
    "%s{0}{{ x }}",
    "a\r\nSet-Cookie: b",
    "🎲\u202e",
    "' OR 1=1 --",
]
FORMS = {
    "/play/blokus/": "name opponent level username seat clock seconds increment casual",
    "/seek/blokus/": "name clock",
    "/m/{code}/join/": "name",
    "/m/{code}/seat/0/act/": "action ply",
    "/m/{code}/seat/0/takeback/offer/": "ply",
    "/blokus/{over}/0/play/": "name level clock",
    "/name/": "name",
    "/m/{code}/seat/0/say/": "phrase",
    "/m/{code}/report/": "player reason block",
    "/blocks/": "unblock",
    "/import/": "text file",
    "/language/": "language next",
    "/accounts/login/": "login password next",
    "/accounts/signup/": "username email",
    "/accounts/password/reset/": "email",
}
QUERIES = {
    "/history/": "game opponent against result since until before",
    "/matches/": "opponent before",
    "/play/blokus/": "name level clock",
    "/m/{over}/at/0/": "as",
    "/admin/gameportal/match/": "q p o game ending status__exact created_at__gte",
    "/admin/accounts/user/": "q username",
}
PATHS = [
    "/m/{}/",
    "/m/{code}/seat/{}/",
    "/m/{over}/at/{}/",
    "/players/{}/",
    "/play/{}/",
    "/blokus/{over}/{}.svg",
    "/admin/gameportal/match/{}/change/",
    "/accounts/password/reset/key/{}-x/",
]


@pytest.fixture
def odd(request):
    """The whole list is for `make test-full`."""
    return ODD if request.config.getoption("--full") else ["a\0b", "9" * 30, "²", "9999-12-31"]


@pytest.fixture
def codes(guest, ana, settings):
    settings.LIMITS = replace(settings.LIMITS, requests_per_session=10_000)
    over = guest.imports("55a0 aaa0").split("/")[2]
    return {"code": guest.versus(ana)[0].code, "over": over}


@pytest.mark.parametrize("url", FORMS)
def test_odd_fields(guest, codes, url, odd):
    usual = {"ply": 0, "opponent": "user", "clock": "custom", "password": "x"}
    for name in FORMS[url].split():
        for value in odd:
            assert guest.post(url.format(**codes), usual | {name: value}).status_code < 500


@pytest.mark.filterwarnings("ignore:DateTimeField .* received a naive datetime")
def test_odd_addresses(staff, codes, odd):
    for value in (quote(value, safe="") for value in odd):
        urls = [path.format(value, **codes) for path in PATHS]
        urls += [f"{u.format(**codes)}?{n}={value}" for u in QUERIES for n in QUERIES[u].split()]
        for url in urls:
            assert staff.get(url).status_code < 500


@pytest.mark.parametrize("game", ["blokus", "cardbattle"])
def test_markup_in_a_name_stays_text_everywhere(guest, ana, staff, game):
    name = "\"'><b id=x>{{1}}%(a)s"
    chair = guest.create(game, name=name, opponent="lobby")
    match, admin = f"/m/{chair.code}/", f"/admin/gameportal/match/{chair.match.pk}/change/"
    pages = [ana.read("/"), ana.read(match)]
    other = ana.join(chair)
    chair.plays()
    pages += [other.page, ana.read(f"{match}log/"), ana.read("/")]
    other.does("resign")
    copy = ana.imports(ana.read(f"{match}record/"))
    pages += [ana.read(url) for url in (match, copy, "/history/", "/players/Ana/")]
    for page in (*pages, staff.read(admin), staff.read("/admin/gameportal/match/")):
        assert "&lt;b id=x&gt;{{1}}%(a)s" in re.sub("</?bdi[^>]*>", "", page)
        assert "<b id=x>" not in page


@pytest.mark.parametrize("name", ["a/b", "..", "<b>", "a b"])
def test_a_username_that_would_break_its_link_is_refused(stranger, name):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    assert "username" in stranger.post("/accounts/signup/", fields).context["form"].errors
