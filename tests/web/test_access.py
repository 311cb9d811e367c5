"""Every route and socket, for every kind of visitor."""

import re

import pytest
from django.urls import get_resolver, resolve
from websockets.exceptions import InvalidStatus

from gameportal.routing import websocket_urlpatterns
from tests.support.wire import close_code, code_of

ROLES = "stranger", "guest", "deactivated", "opponent", "staff"
ANYONE, NOBODY = (200,) * 5, (403,) * 5
GOES_ON = (302,) * 5
ACCOUNTS = 302, 302, 302, 200, 200
STAFF = 302, 302, 302, 302, 200
# `{live}` is a running match of BattleCard: seat 0 is the deactivated user's, 1 the opponent's.
# `{over}` is a finished match of Blokus, and `{challenge}` waits for the deactivated user,
# and `{study}` is a passer-by's.
TABLE = {
    "GET /": ANYONE,
    "GET /healthz": ANYONE,
    "GET /learn/": ANYONE,
    "GET /learn/blokus/corners/": ANYONE,
    "GET /learn/blokus/blocks/drills/": GOES_ON,
    "GET /blokus/drills/1/": ANYONE,
    "GET /progress/": ANYONE,
    "GET /m/{over}/rating/": (404,) * 5,
    "GET /rules/blokus/": ANYONE,
    "GET /play/blokus/": ANYONE,
    "GET /matches/": ANYONE,
    "GET /history/": ANYONE,
    "GET /history/imported/": ANYONE,
    "GET /history/export/": ANYONE,
    "GET /import/": ANYONE,
    "GET /leaderboard/": ANYONE,
    "GET /players/{name}/": ANYONE,
    "GET /players/{name}/matches/": ANYONE,
    "GET /readyz": ANYONE,
    "GET /privacy/": ANYONE,
    "GET /blocks/": ANYONE,
    "GET /m/{live}/report/": ANYONE,
    "GET /players/{name}/report/": (200, 200, 200, 422, 200),
    "GET /accounts/email/": ACCOUNTS,
    "GET /accounts/confirm-email/x/": (404,) * 5,
    "GET /accounts/profile/": GOES_ON,
    "GET /name/": (200, 200, 200, 302, 302),
    "GET /notices/mail/": ANYONE,
    "POST /notices/mail/": GOES_ON,
    "GET /notices/push/key/": ANYONE,
    "POST /notices/push/start/": (422,) * 5,
    "POST /notices/push/stop/": (204,) * 5,
    "GET /manifest.webmanifest": ANYONE,
    "GET /service-worker.js": ANYONE,
    "GET /offline/": ANYONE,
    "GET /notices/unsubscribe/nobody/": ANYONE,
    "POST /notices/1/aside/": (204,) * 5,
    "POST /notices/0/all-aside/": (204,) * 5,
    "GET /m/{live}/thumbnail.svg": ANYONE,
    "POST /m/{live}/seat/0/say/": NOBODY,
    "POST /history/imported/{over}/delete/": NOBODY,
    "GET /m/{live}/": ANYONE,
    "GET /m/{live}/log/": ANYONE,
    "GET /m/{live}/at/0/": GOES_ON,
    "GET /m/{live}/record/": NOBODY,
    "GET /m/{over}/at/0/": ANYONE,
    "GET /m/{over}/record/": ANYONE,
    "GET /blokus/{over}/0.svg": ANYONE,
    "GET /blokus/{over}/0.png": ANYONE,
    "GET /blokus/{over}/review/": ANYONE,
    "GET /blokus/{over}/review/record/": (409,) * 5,
    "GET /blokus/{over}/1/retry/": GOES_ON,
    "GET /cardbattle/{live}/review/": NOBODY,
    "GET /blokus/puzzles/": GOES_ON,
    "GET /blokus/puzzles/daily/": GOES_ON,
    "GET /blokus/puzzles/1/": ANYONE,
    "GET /blokus/puzzles/1/record/": ANYONE,
    "GET /blokus/puzzles/1/picture.png": ANYONE,
    "GET /blokus/studies/": ANYONE,
    "GET /blokus/studies/{study}/": ANYONE,
    "GET /blokus/studies/{study}/engine/": ANYONE,
    "GET /blokus/studies/{study}/record/": ANYONE,
    "POST /blokus/studies/{study}/change/": NOBODY,
    "POST /blokus/studies/{study}/delete/": NOBODY,
    "GET /blokus/studies/{study}/set-up/": NOBODY,
    "POST /blokus/studies/{study}/review/": (422,) * 5,
    "GET /blokus/{live}/0.svg": (404,) * 5,
    "GET /m/{live}/seat/0/": NOBODY,
    "GET /m/{live}/seat/0/log/": NOBODY,
    "GET /m/{live}/seat/1/": (403, 403, 403, 200, 403),
    "GET /m/{live}/seat/1/resign/": (405,) * 5,
    "POST /m/{live}/seat/0/act/": NOBODY,
    "POST /m/{live}/seat/1/act/": (403, 403, 403, 422, 403),
    "POST /m/{live}/seat/0/resign/": NOBODY,
    "POST /m/{live}/seat/0/abort/": NOBODY,
    "POST /m/{live}/seat/0/claim/": NOBODY,
    "POST /m/{live}/seat/0/hint/": NOBODY,
    "POST /m/{live}/seat/0/draw/offer/": NOBODY,
    "POST /m/{live}/seat/0/draw/accept/": NOBODY,
    "POST /m/{live}/seat/0/draw/decline/": NOBODY,
    "POST /m/{challenge}/decline/": NOBODY,
    "GET /t/": ANYONE,
    "GET /t/plan/": ANYONE,
    "GET /t/new/": ACCOUNTS,
    **{
        f"GET /t/{{event}}/{path}": ANYONE
        for path in ("", "projector/", "standings.csv", "results.csv", "records.zip")
    },
    "GET /t/{event}/play/": GOES_ON,
    "GET /t/{event}/back/x/": (404,) * 5,
    "GET /m/{live}/tournament/": GOES_ON,
    "POST /t/{event}/sit-out/": NOBODY,
    "POST /t/{event}/withdraw/": GOES_ON,
    **{
        f"POST /t/{{event}}/{path}/": NOBODY
        for path in ("next", "end-round", "finish", "change", "players/1", "results/1")
    },
    "GET /t/{event}/players/1/": NOBODY,
    "GET /t/{event}/time/": NOBODY,
    "SOCKET /t/{event}/": ANYONE,
    "SOCKET /t/{event}/projector/": ANYONE,
    "SOCKET /site/": ANYONE,
    "SOCKET /lobby/": ANYONE,
    "SOCKET /m/{live}/": ANYONE,
    "SOCKET /m/{live}/seat/0/": NOBODY,
    "SOCKET /m/{live}/seat/1/": (403, 403, 403, 200, 403),
    "SOCKET /m/{live}/seat/2/": NOBODY,
    "SOCKET /m/nothing/": NOBODY,
    "GET /accounts/login/": (200, 200, 200, 302, 302),
    "GET /accounts/password/change/": ACCOUNTS,
    "GET /accounts/settings/": ACCOUNTS,
    "GET /accounts/data/": ACCOUNTS,
    "GET /accounts/delete/": ACCOUNTS,
    "GET /accounts/bots/": ACCOUNTS,
    "POST /accounts/bots/1/token/": (302, 302, 302, 404, 404),
    "POST /accounts/bots/1/revoke/": (302, 302, 302, 404, 404),
    "POST /accounts/bots/1/delete/": (302, 302, 302, 404, 404),
    "POST /bots/1/challenge/blokus/": (409,) * 5,
    "GET /classes/": ANYONE,
    "GET /classes/new/": ACCOUNTS,
    "GET /clubs/new/": ACCOUNTS,
    "GET /clubs/join/x/": (302, 302, 302, 404, 404),
    "GET /card/": ANYONE,
    "POST /card/x/": (404,) * 5,
    "GET /not-me/": ANYONE,
    "POST /classmates/1/challenge/blokus/": NOBODY,
    "SOCKET /class/": NOBODY,
    **dict.fromkeys(
        ("GET /classes/{school}/", "GET /clubs/{school}/", "GET /classes/{school}/season.csv"),
        (404, 404, 404, 404, 200),
    ),
    **dict.fromkeys(
        (
            *(f"GET /classes/{{school}}/{path}" for path in ("cards/", "cards.csv", "report.csv")),
            "GET /classes/{school}/pupils/1/card/",
            *(f"POST /clubs/{{school}}/{path}/" for path in ("new-link", "members/0/remove")),
            *(
                f"POST /classes/{{school}}/{path}/"
                for path in (
                    *("tournament", "new-season", "delete", "work", "work/1/withdraw"),
                    *("pupils", "pupils/1", "pupils/1/new-card", "pupils/1/remove"),
                )
            ),
        ),
        (404, 404, 404, 404, 403),
    ),
    "GET /bots/": ANYONE,
    "GET /bots/example_bot.py": ANYONE,
    "GET /api/me/": (401,) * 5,
    "GET /admin/": STAFF,
    "GET /admin/cardbattle/cardmatch/": STAFF,
    "POST /language/": GOES_ON,
    # These make a guest of a stranger, so they come last.
    "POST /m/{challenge}/join/": NOBODY,
    "POST /m/{live}/join/": (409, 409, 409, 302, 409),
    "POST /t/{event}/join/": (422, 422, 422, 302, 302),
    "POST /play/blokus/": GOES_ON,
    "POST /seek/blokus/": GOES_ON,
    "POST /blokus/{over}/0/play/": GOES_ON,
    "POST /blokus/{over}/0/study/": GOES_ON,
    "POST /blokus/studies/{study}/copy/": GOES_ON,
    "POST /blokus/studies/{study}/play/": GOES_ON,
    "POST /ladder/blokus/": GOES_ON,
}


def status(visitor, method, path):
    if method != "SOCKET":
        return (visitor.get if method == "GET" else visitor.post)(path).status_code
    try:
        visitor.socket(path)
    except InvalidStatus as refusal:
        return refusal.response.status_code
    return 200


def test_who_may_do_what(embedded, visit):
    cast = {role: visit(embedded.webs[0]) for role in ROLES}
    _, guest, gone, opponent, staff = cast.values()
    for visitor in (gone, opponent, staff):
        visitor.sign_up()
    live, over = gone.create("cardbattle"), guest.create(opponent="computer")
    opponent.join(live)
    guest.post(f"{over}resign/")
    challenge = opponent.create(opponent="user", username=gone.name)
    event = gone.post("/t/new/", name="Club", game="blokus", rounds=3).headers["Location"]
    study = visit(embedded.webs[0]).post("/blokus/studies/").headers["Location"].split("/")[3]
    school = gone.post("/classes/new/", name="Year 5", pupils="Li").headers["Location"]
    open_tab = gone.socket(live)
    embedded.shell(
        f"User.objects.filter(username={staff.name!r}).update(is_staff=True, is_superuser=True)\n"
        f"User.objects.filter(username={gone.name!r}).update(is_active=False)"
    )
    assert close_code(open_tab) == 4401
    names = {"live": live, "over": over, "challenge": challenge, "event": event, "school": school}
    names = {key: code_of(seat) for key, seat in names.items()} | {"name": opponent.name}
    names["study"] = study
    found = {
        row: tuple(status(visitor, *row.format(**names).split()) for visitor in cast.values())
        for row in TABLE
    }
    assert found == TABLE


def routes(patterns, prefix=""):
    for pattern in patterns:
        if not hasattr(pattern, "url_patterns"):
            yield prefix + str(pattern.pattern)
        # Django's admin and allauth guard their own routes. The table samples them.
        # tests/api/test_playing.py tries every route of the API.
        elif str(pattern.pattern) not in ("admin/", "accounts/", "api/"):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))


def test_the_table_leaves_nothing_out():
    rows = [re.sub("[{}]", "", row).split() for row in TABLE]
    covered = {resolve(path).route for method, path in rows if method != "SOCKET"}
    assert set(routes(get_resolver().url_patterns)) <= covered
    for route in websocket_urlpatterns:
        assert any(route.resolve(f"ws{path}") for method, path in rows if method == "SOCKET")


@pytest.mark.parametrize("origin", ["http://example.org", "http://127.0.0.1:1", "null", None])
def test_a_socket_from_another_origin_is_refused(embedded, visit, origin):
    visitor = visit(embedded.webs[0])
    with pytest.raises(InvalidStatus, match="403"):
        visitor.socket(visitor.create(), origin)


def test_a_post_needs_the_csrf_token(embedded, visit):
    visitor = visit(embedded.webs[0])
    assert visitor.http.post(f"{visitor.url}/play/blokus/").status_code == 403
