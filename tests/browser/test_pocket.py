"""The site on a phone that is put away, loses its network, or has it installed."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browsing import PHONE, act, at_ply, connected, create, post, seat_both
from tests.support.processes import eventually

# Headless Chromium has no push service, so its half of a subscription is stood in for.
_SUBSCRIBES = """(() => {
  const { endpoint, ...keys } = %s;
  const subscription = { endpoint, toJSON: () => ({ endpoint, keys }),
    unsubscribe: async () => sessionStorage.removeItem("signer") };
  PushManager.prototype.subscribe = async ({ applicationServerKey }) =>
    (sessionStorage.signer = applicationServerKey) && subscription;
  PushManager.prototype.getSubscription = async () => sessionStorage.signer ? subscription : null;
})()"""
_SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
_WORKER_STATE = "async () => (await navigator.serviceWorker.getRegistration())?.active?.state"
_NOTIFICATIONS = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, data }) => [title, data])"""


def with_worker(page):
    eventually(lambda: page.evaluate(_WORKER_STATE) == "activated")
    return page


def place_a_piece(page):
    page.tap("#pick-0")
    page.tap("[data-do=next]")
    page.tap("[data-do=place]")


@pytest.mark.full
def test_a_turn_reaches_a_phone_that_was_put_away(full_browser, open_browser, site, pushes):
    phone = open_browser(
        PHONE, on=full_browser, permissions=["notifications"], timezone_id="Asia/Tokyo"
    )
    phone.add_init_script(_SUBSCRIBES % json.dumps(pushes.subscribe()))
    devtools, registrations = phone.context.new_cdp_session(phone), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda e: registrations.extend(e["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    _, rival = seat_both(phone, open_browser(), "blokus", clock="3d")
    expect(phone.locator(".push-offer:visible")).to_have_count(0)
    act(with_worker(phone), "e10")
    phone.get_by_role("button", name="Notify me of my turn").tap()
    phone.get_by_role("button", name="OK").tap()
    expect(phone.locator(".push-offer:visible")).to_have_count(0)

    looking = (
        "SELECT looking_until > '8999-01-01' "
        "FROM gameportal_seat JOIN notices_device USING (player_id)"
    )
    phone.evaluate(_SET_HIDDEN, True)
    eventually(lambda: site.query(looking) == [(0,)])
    act(rival, "j5")
    eventually(lambda: pushes.received)
    push = {"origin": site.url, "registrationId": registrations[-1]["registrationId"]}
    for title in ("Replaced", pushes.received[0].title):
        data = json.dumps(pushes.received[0].message | {"title": title})
        devtools.send("ServiceWorker.deliverPushMessage", push | {"data": data})
        expected = [[title, phone.url.removeprefix(site.url)]]
        eventually(lambda expected=expected: phone.evaluate(_NOTIFICATIONS) == expected)
    assert title == "Your turn against Beto"
    phone.evaluate(_SET_HIDDEN, False)
    eventually(lambda: phone.evaluate(_NOTIFICATIONS) == [] and site.query(looking) == [(1,)])
    deadline = phone.locator(".deadline time")
    hour = (int(deadline.get_attribute("datetime")[11:13]) + 9) % 12 or 12
    expect(deadline).to_contain_text(f" {hour}:")

    phone.goto("/notices/mail/")
    phone.get_by_role("button", name="Turn them off").tap()
    expect(phone.get_by_role("button", name="Turn them on")).to_be_visible()
    assert site.query(looking) == []


def test_a_notification_finds_the_page_that_installed_the_worker(open_browser):
    page = open_browser(PHONE)
    with page.context.expect_event("serviceworker") as started:
        page.goto("/learn/")
    assert with_worker(page).evaluate("navigator.serviceWorker.controller") is None
    # Only a real press may raise a window.
    outcomes = started.value.evaluate("""() => {
      WindowClient.prototype.focus = () => "raised";
      Clients.prototype.openWindow = () => "opened";
      return Promise.all(["/learn/", "/"].map(open));
    }""")
    assert outcomes == ["raised", "opened"]


@pytest.mark.full
@pytest.mark.usefixtures("forgive_network")
def test_moves_made_in_a_tunnel_survive_a_reload(open_browser, site):
    kept, overtaken = (
        seat_both(with_worker(create(open_browser(PHONE), "blokus")), open_browser(), "blokus")
        for _ in range(2)
    )
    site.webs[0].kill()
    try:
        for page, _ in (kept, overtaken):
            place_a_piece(page)
            expect(page.locator("#unsent")).to_be_visible()
            page.reload()
            expect(page.locator("h1")).to_have_text("No connection")
            expect(page.locator("#unsent")).to_be_visible()
        late, seat = overtaken[0], overtaken[0].url
        late.goto("about:blank")
    finally:
        site.webs[0].start()
    for page in kept:
        at_ply(page, 1)
    expect(kept[0].locator("#unsent, #advice").locator("visible=true")).to_have_count(0)
    assert "unsent" not in kept[0].evaluate("JSON.stringify(localStorage)")

    post(late, f"{seat}act/", action="e10,e11", ply=0)
    late.goto("/learn/")
    expect(late.locator("#advice")).to_contain_text("has not been played. The position has changed")
    late.get_by_role("button", name="Open that match").tap()
    late.wait_for_url(seat)
    stored = kept[0].evaluate(
        "async () => (await (await caches.open((await caches.keys())[0])).keys()).map((r) => r.url)"
    )
    assert [url for url in stored if "/static/" not in url] == [f"{site.url}/offline/"]


def test_a_browser_that_stores_nothing_can_play(open_browser):
    phone = open_browser(PHONE)
    phone.add_init_script("Storage.prototype.setItem = () => { throw new Error('Full') }")
    seat_both(phone, open_browser(), "blokus", clock="3d")
    place_a_piece(phone)
    at_ply(phone, 1)


def test_nobody_elses_unsent_move_stays_on_a_device(open_browser):
    page = create(open_browser(), "cardbattle", opponent="computer")
    move = json.dumps({"action": "end", "ply": 0, "seen": 0, "player": "0"})
    page.evaluate(
        "([key, move]) => localStorage.setItem(key, move)", [f"unsent {page.url}act/", move]
    )
    page.reload()
    assert "unsent" not in connected(page).evaluate("JSON.stringify(localStorage)")
    at_ply(page, 0)


@pytest.mark.full
def test_a_phone_stays_awake_for_a_quick_game_and_catches_up_after_a_sleep(open_browser):
    phone = open_browser(PHONE)
    phone.add_init_script("""window.locks = 0;
      WakeLock.prototype.request = async () => (locks++, { release: () => locks-- });""")
    _, rival = seat_both(phone, open_browser(), "blokus", clock="600+0")
    act(phone, "e10")
    assert phone.evaluate("locks") == 1
    # Its socket looks open, and carries nothing more.
    phone.evaluate("""() => {
      const drop = (event) => { event.preventDefault(); event.stopPropagation(); };
      addEventListener("htmx:wsBeforeMessage", drop, true);
      addEventListener("htmx:wsOpen", () =>
        removeEventListener("htmx:wsBeforeMessage", drop, true));
    }""")
    act(rival, "j5")
    at_ply(phone, 1)
    # Ten seconds of silence would give it away in any case, so the timers that notice are stopped.
    phone.evaluate("""() => {
      const [now, wait] = [Date.now, setTimeout];
      Date.now = () => now() + 3600000;
      window.setTimeout = (work, delay, ...more) => delay < 5000 && wait(work, delay, ...more);
    }""")
    at_ply(phone, 2)
    expect(phone.locator(".near .clock")).to_contain_text("9:")
    post(rival, f"{rival.url}resign/")
    phone.wait_for_function("() => locks === 0")


def test_the_installed_app_has_the_sites_name(client, settings):
    settings.SITE_NAME = "Peña «Blokus»"
    assert client.get("/manifest.webmanifest").json()["name"] == "Peña «Blokus»"


def test_the_site_can_be_installed(open_browser):
    page = open_browser(PHONE)
    page.goto("/")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["display"]) == ([], "kStandalone")
    icons = json.loads(found["data"])["icons"]
    assert [page.request.get(icon["src"]).ok for icon in icons] == [True] * 3


def test_an_iphone_is_told_to_install_and_its_app_shares_a_download(open_browser):
    page = open_browser(PHONE)
    page.add_init_script("""delete window.PushManager;
      navigator.standalone = location.pathname.startsWith("/m/");
      navigator.canShare = () => true;
      navigator.share = async ({ files }) => {
        if (!window.isLate) throw (window.isLate = new DOMException("", "NotAllowedError"));
        window.shared = [files[0].name, await files[0].text()];
      };""")
    page.goto("/notices/mail/")
    page.get_by_role("button", name="Turn them on").tap()
    expect(page.locator("#advice")).to_contain_text("Add to Home Screen")
    page.goto(post(page, "/import/", text="(;GM[Blokus Duo];B[e10])").url)
    page.locator("a[download][href$='/record/']").first.dispatch_event("click")
    page.get_by_role("button", name="OK").tap()
    name, text = page.wait_for_function("() => window.shared").json_value()
    assert (name.endswith(".blksgf"), "B[e10]" in text) == (True, True)
