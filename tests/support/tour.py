"""Every kind of page, with something on it."""

import re
from urllib.parse import urlsplit
from uuid import uuid4

from django.urls import get_resolver, resolve
from playwright.sync_api import expect

from tests.support.browsing import (
    act,
    code_of,
    connected,
    create,
    has_status,
    post,
    seat_both,
    sign_up,
)
from tests.support.staging import BLOKUS_GAME, BLUNDER, play_blokus, play_cards
from tests.web.test_access import routes

GUEST = "María de los Ángeles Fernández Villaverd"
_ADDRESSES = "(links) => links.map((link) => link.getAttribute('href'))"


def tour(site, page, other):
    """Takes `page` to each in turn, and yields its name."""
    seen, links = set(), []
    for name in _staged(site, page, other):
        seen.add(_route(page.url))
        links += page.eval_on_selector_all("a[href^='/']:not([download])", _ADDRESSES)
        yield name
    linked = set(links)
    # Then every route without parameters, and whatever any page leads to. So a new page needs no
    # line here.
    links += [f"/{route}" for route in routes(get_resolver().url_patterns) if "<" not in route]
    for link in links:
        if _route(link) in seen or link.startswith("/admin/"):
            continue
        seen.add(_route(link))
        answer = page.request.get(link)
        assert answer.status < 500, link
        # An installed app on iOS is kept out of a download only by the link's `download`.
        assert link not in linked or "content-disposition" not in answer.headers, link
        if answer.ok and b"<main" in answer.body():
            page.goto(link)
            links += page.eval_on_selector_all("a[href^='/']:not([download])", _ADDRESSES)
            yield resolve(urlsplit(link).path).view_name
    page.goto("/nowhere/")
    yield "nowhere"


def _route(url):
    found = resolve(urlsplit(url).path)
    return found.view_name, found.kwargs.get("game")


def _staged(site, page, other):
    """The pages that need something done first."""
    for path in ("", "accounts/login", "accounts/signup", "accounts/password/reset", "play/blokus"):
        page.goto(f"/{path}/".replace("//", "/"))
        yield path or "front"
    create(page, "blokus", opponent="computer", level=1, name=GUEST)
    yield "computer"
    post(page, f"{page.url}resign/")
    page.goto("/name/")
    yield "guest-name"
    name, rival = (
        f"{first}{uuid4().hex[:3]}"
        for first in ("Maximiliano_Wenceslao_", "Guillermina.Montemayor")
    )
    sign_up(page, name)
    sign_up(other, rival)
    site.query(f"UPDATE accounts_user SET is_staff = 1, is_superuser = 1 WHERE username = '{name}'")

    create(other, "cardbattle", opponent="lobby", clock="300+5")
    page.goto(f"/m/{code_of(other)}/")
    yield "invitation"
    create(page, "blokus")
    yield "waiting"

    seat_both(page, other, "blokus", clock="600+5")
    play_blokus((page, other), BLOKUS_GAME[:6])
    page.click("#pick-13")
    page.click("[data-do=places]")
    page.click("[data-do=next]")
    yield "blokus"
    post(other, f"{other.url}draw/offer/")
    expect(page.locator(".offer")).to_be_visible()
    yield "offer"
    post(other, f"{other.url}resign/")
    has_status(page, "over")
    yield "result"
    page.goto(f"/m/{code_of(page)}/at/4/")
    page.click("#review button")
    expect(page.locator(".lead")).to_be_visible(timeout=120_000)
    yield "review"
    page.click("[popovertarget=actions]")
    page.check("#show-reach")
    yield "review-more"
    page.click("#study button")
    expect(page.locator("#engine .verdict").first).to_be_attached(timeout=120_000)
    for part in ("moves", "pieces", "note", "engine"):
        page.locator(f"[name=part][value={part}]").dispatch_event("click")
        yield f"study-{part}"
    other.goto(page.url)
    page.goto(post(other, f"{urlsplit(page.url).path}copy/").url)
    yield "study-of-another"
    page.goto(post(page, "/import/", text=BLUNDER).url)
    page.click("#review button")
    page.locator(".moment").first.click(timeout=120_000)
    yield "retry"
    post(page, page.url, action="d11")
    page.goto(f"{page.url}?move=d11")
    yield "retry-wrong"
    page.goto(post(page, "/ladder/blokus/").url)
    post(page, f"{page.url}resign/")
    expect(page.locator(".result b")).to_have_count(3)
    yield "ladder-result"
    page.goto(post(page, "/blokus/studies/", set_up="on").url)
    yield "set-up"

    create(page, "cardbattle", opponent="local")
    yield "curtain"
    seat_both(page, other, "cardbattle")
    play_cards(site, (page, other))
    page.locator(".slot.able").first.click()
    yield "cardbattle"
    page.click(".chart-button")
    yield "suit-chart"
    code = code_of(page)
    page.goto(f"/m/{code}/")
    yield "watching"
    post(other, f"{other.url}resign/")
    page.reload()
    page.click("#review button")
    expect(page.locator(".lead")).to_be_visible(timeout=120_000)
    yield "card-replay"

    page.goto("/accounts/bots/")
    page.fill("#id_name", f"Bot{name}"[:30])
    page.keyboard.press("Enter")
    expect(page.locator("#token")).to_be_visible()
    yield "bots"
    page.click(".own-bots a[href$='delete/']")
    yield "delete-bot"
    site.query("UPDATE accounts_player SET online_until = '9000-01-01' WHERE is_bot")

    seat_both(page, other, "blokus", clock="14d")
    slow = page.url
    yield "slow"
    play_blokus((page, other), BLOKUS_GAME[:1])
    yield "slow-waiting"
    act(other, BLOKUS_GAME[1])
    seat_both(page, other, "blokus", clock="10800+0")
    quick = page.url
    # Or it would be called off after a minute.
    play_blokus((page, other), BLOKUS_GAME[:2])
    for called in (slow, "/blokus/puzzles/1/", "/learn/"):
        page.goto(called)
        yield f"called-{_route(called)[0]}"
    post(page, f"{quick}resign/")

    create(other, "blokus", opponent="user", username=name)
    page.goto("/")
    connected(page)
    yield "lobby"
    page.click("#open-notices")
    yield "notices"
    page.keyboard.press("Escape")
    post(other, f"{other.url}abort/")
    expect(page.locator("[data-kind=challenge]")).to_have_count(0)
    page.click("[popovertarget=menu]")
    yield "menu"
    page.goto(post(page, "/seek/blokus/", clock="60+1").url)
    page.click(".seeking")
    yield "seeking"
    page.locator("#seek button").first.click()
    yield from _tournament(page, other)
    yield from _classes(page, other)
    ((match,),) = site.query(f"SELECT id FROM gameportal_match WHERE code = '{code}'")
    for path in (
        *("blokus/puzzles/1", f"players/{name}", f"players/{rival}", "admin"),
        *(
            "admin/moderation/report",
            "admin/gameportal/match",
            f"admin/gameportal/match/{match}/change",
        ),
    ):
        page.goto(f"/{path}/")
        yield path


def _tournament(page, other):
    """An entrant's page would go to their board by itself, so `page` comes late."""
    page.goto("/t/new/")
    yield "organising"
    name = "Campeonato Interescolar de Primavera 2027"
    event = post(page, "/t/new/", name=name, game="blokus", rounds="2").url
    member = other.context.cookies()
    other.context.clear_cookies()
    other.goto(event)
    post(other, f"{event}join/", name=GUEST)
    other.goto("about:blank")
    other.context.add_cookies(member)
    post(other, f"{event}join/")
    page.goto(f"{event}projector/")
    yield "projector"
    post(page, f"{event}next/")
    expect(page.locator(".small-board")).to_have_count(1)
    yield "projector-round"
    post(page, f"{event}join/")
    page.goto(event)
    yield "latecomer"
    post(page, f"{event}finish/")
    page.reload()
    yield "tournament"


def _classes(page, other):
    page.goto(post(page, "/clubs/new/", name="Club de Blokus del Instituto Cervantes").url)
    post(other, page.input_value("#link"))
    page.reload()
    yield "club"
    school = post(page, "/classes/new/", name="Quinto de Primaria B", pupils=f"{GUEST}\nLi").url
    for work in ("blokus corners", "cardbattle 5"):
        post(page, f"{school}work/", work=work)
    links = re.findall(r"http[^\"]+", page.request.get(f"{school}cards.csv").text())
    other.goto("/card/")
    post(other, links[0])
    event = post(page, f"{school}tournament/").url
    member = page.context.cookies()
    page.context.clear_cookies()
    page.goto(links[1])
    yield "card-link"
    page.click("main button")
    connected(page)
    other.goto("/")
    expect(page.locator("#classmates button").first).to_be_visible()
    yield "pupils-front"
    page.goto("/not-me/")
    yield "not-me"
    page.context.add_cookies(member)
    page.goto(event)
    yield "class-tournament"
    for step in ("next", "finish"):
        post(page, f"{event}{step}/")
    page.goto(school)
    yield "class"
