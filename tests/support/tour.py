"""Every kind of page, with something on it."""

from uuid import uuid4

from playwright.sync_api import expect

from tests.support.browsing import code_of, connected, create, has_status, post, seat_both, sign_up
from tests.support.staging import BLOKUS_GAME, BLUNDER, play_blokus, play_cards


def tour(site, page, other):
    """Takes `page` to each in turn, and yields its name."""
    for path in ("accounts/login", "accounts/signup", "accounts/password/reset", "play/blokus"):
        page.goto(f"/{path}/")
        yield path
    name, rival = (f"{first}{uuid4().hex[:3]}" for first in ("Ana", "Beto"))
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
    page.check("#show-reach")
    page.evaluate("scrollTo(0, 0)")
    yield "review"
    page.click("[data-action$='/study/'] button")
    expect(page.locator("#engine .verdict").first).to_be_visible(timeout=120_000)
    yield "study"
    page.goto(post(page, "/import/", text=BLUNDER).url)
    page.click("#review button")
    page.locator(".retry").first.click(timeout=120_000)
    yield "retry"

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
    yield "card-replay"

    page.goto("/accounts/bots/")
    page.fill("#id_name", f"{name}Bot")
    page.keyboard.press("Enter")
    expect(page.locator("#token")).to_be_visible()
    yield "bots"
    page.click(".own-bots a[href$='delete/']")
    yield "delete-bot"
    site.query("UPDATE accounts_player SET online_until = '9000-01-01' WHERE is_bot")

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
    page.goto("/t/new/")
    yield "organising"
    event = post(page, "/t/new/", name="Year 9", game="blokus", rounds="1").url
    other.goto(event)
    for person in (page, other):
        post(person, f"{event}join/")
    page.goto(f"{event}projector/")
    yield "projector"
    for step in ("next", "finish"):
        post(page, f"{event}{step}/")
    page.goto(event)
    yield "tournament"
    ((match,),) = site.query(f"SELECT id FROM gameportal_match WHERE code = '{code}'")
    for path in (
        *(
            "rules/blokus",
            "rules/cardbattle",
            "history",
            "import",
            "leaderboard",
            f"players/{name}",
        ),
        *("accounts/settings", "accounts/email", "accounts/password/change", "accounts/delete"),
        *("notices/mail", f"players/{rival}", "privacy", "t", "admin/moderation/report"),
        *("blokus/studies", "blokus/puzzles/1"),
        *("nowhere", "admin", "admin/gameportal/match", f"admin/gameportal/match/{match}/change"),
    ):
        page.goto(f"/{path}/")
        yield path
