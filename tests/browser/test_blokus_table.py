import pytest
from django.template import Context, Template
from playwright.sync_api import expect

from blokus.drawing import context
from blokus.rules import parse, start
from gameportal.games import Scene
from tests.support.browsing import (
    DESKTOP,
    PHONE,
    SIDEWAYS,
    act,
    at_ply,
    connected,
    create,
    seat_both,
)
from tests.support.hands import Finger, Mouse, middle, point_of

_BARE_BOARD = (
    '<main>{% include_jinja "blokus/position.jinja" %}{% include "blokus/hand.html" %}</main>'
)


@pytest.fixture
def pages(open_browser):
    return seat_both(open_browser(), open_browser(), "blokus")


def test_a_piece_that_does_not_fit_says_why_and_is_not_played(pages):
    violet, orange = pages
    verdict = violet.locator("#verdict")
    Mouse(violet).play_blokus(parse("a1,b1"))
    expect(verdict).to_contain_text("must cover a free start point")
    act(violet, "e10")
    act(orange, "j5")
    for move, why in {
        "j5,k5": "overlaps",
        "f10,g10": "along an edge",
        "a1,b1": "no corner",
    }.items():
        Mouse(violet).play_blokus(parse(move))
        expect(verdict).to_contain_text(why)
    at_ply(violet, 2)
    violet.click("[data-do=places]")
    # Four corners, each with four squares beside it, of which two touch the piece's edge.
    assert violet.locator("#places").get_attribute("d").count("M") == 12


def test_the_wheel_rotates(pages):
    violet = pages[0]
    violet.mouse.move(*middle(violet.locator("#pick-1")))
    violet.mouse.wheel(0, 100)
    expect(violet.locator("#pick-1 path")).to_have_attribute("d", "M0 120H10V140H0Z")


@pytest.mark.parametrize(("kind", "device"), [(Mouse, DESKTOP), (Finger, PHONE)])
@pytest.mark.full
def test_an_incoming_move_does_not_disturb_a_drag(open_browser, kind, device):
    violet, orange = seat_both(open_browser(), open_browser(device), "blokus")
    hand = kind(orange)
    hand.pick_up(parse("j5,k5"))
    expect(orange.locator("#verdict")).to_contain_text("Wait for your turn")
    act(violet, "e10")
    expect(orange.locator("#verdict")).not_to_contain_text("Wait")
    expect(lying(orange)).to_have_text("j5,k5")
    if kind is Mouse:
        orange.mouse.up()
    else:
        hand.touch("touchEnd")
        hand.press("[data-do=place]")
    expect(violet.locator("#log .description").last).to_have_text("Beto I2 on j5 k5")


def lying(page):
    """The squares under the piece in hand, as a screen reader hears them."""
    return page.locator("#verdict .unseen")


def test_a_hint_stays_put_comes_back_and_is_placed_with_enter(open_browser, site):
    site.wait_for_computer()
    page = create(open_browser(), "blokus", opponent="computer", level=1)
    page.click("#do-hint")
    expect(page.locator(".note.hint")).to_be_visible()
    page.click("#pick-0")
    page.click("#do-hint")
    expect(page.locator("#board .advice")).to_be_attached()
    hint = page.locator("#board").get_attribute("data-hint")
    page.mouse.move(*point_of(page, parse("b2"))[:2])
    expect(lying(page)).to_have_text(hint)
    page.keyboard.press("Escape")
    page.click("#do-hint")
    expect(lying(page)).to_have_text(hint)
    page.keyboard.press("Enter")
    expect(page.locator("#log li").first).to_contain_text(hint.replace(",", " "))


def test_a_click_lands_at_once_and_a_slow_second_click_flips_instead(pages):
    violet = pages[0]
    violet.clock.install()
    violet.click("#pick-9")
    x, y, _ = point_of(violet, parse("e10"))
    violet.mouse.move(x, y)
    unflipped = violet.locator("#held").get_attribute("d")
    violet.clock.pause_at(violet.evaluate("Date.now()") / 1000 + 5)
    for wait, shown in ((600, "#sent"), (900, "#held")):
        violet.mouse.down()
        violet.mouse.up()
        expect(violet.locator(shown)).to_be_visible()
        violet.clock.run_for(wait)
        violet.mouse.move(x + 8, y)
    assert violet.locator("#held").get_attribute("d") not in ("", unflipped)
    at_ply(violet, 0)
    violet.mouse.down()
    violet.mouse.up()
    violet.clock.run_for(750)
    at_ply(pages[1], 1)


def test_a_click_on_a_piece_that_lies_on_the_board_never_plays_it(pages):
    violet = pages[0]
    violet.clock.install()
    violet.focus("#pick-9")
    violet.keyboard.press("Enter")
    unflipped, square = violet.locator("#held").get_attribute("d"), lying(violet).text_content()
    x, y, _ = point_of(violet, parse(square.split(",")[0]))
    for drift in (0, 8):
        violet.mouse.click(x + drift, y)
        violet.clock.run_for(2000)
    assert violet.locator("#held").get_attribute("d") not in ("", unflipped)
    assert violet.locator("#sent").get_attribute("d") == ""
    at_ply(violet, 0)


def test_a_finger_moves_a_piece_as_far_as_it_moves_and_puts_it_back(open_browser):
    page = create(open_browser(SIDEWAYS), "blokus", opponent="computer")
    finger = Finger(page)

    def drag(origin, end):
        finger.slide(origin, (origin[0] + 10, origin[1]), end)
        finger.touch("touchEnd")

    def square(name):
        return point_of(page, parse(name))[:2]

    page.tap("#pick-0")
    expect(page.locator("#held")).to_have_class("fits")
    page.tap("#pick-0")
    expect(page.locator(".tray [aria-pressed=true]")).to_have_count(0)
    page.tap("#pick-0")
    page.touchscreen.tap(*square("e9"))
    expect(lying(page)).to_have_text("e10")
    for origin, end in (("e10", "f10"), ("f10", "f1")):
        drag(square(origin), square(end))
        expect(lying(page)).to_have_text(end)
    drag(middle(page.locator("#pick-1")), (square("c1")[0] + 12, square("c1")[1]))
    expect(lying(page)).to_have_text("c1,d1")
    drag(square("c1"), middle(page.locator(".tray.own")))
    expect(page.locator(".tray [aria-pressed=true]")).to_have_count(0)


def test_a_tip_is_shown_when_it_applies_and_never_again(open_browser):
    page = create(open_browser(PHONE), "blokus", opponent="local")
    expect(page.locator("#verdict")).to_contain_text("Your first one covers a start point")
    page.tap("#pick-20")
    expect(page.locator("#verdict")).to_contain_text("then press Place")
    page.reload()
    expect(page.locator("#verdict")).to_have_text("Choose a piece.")
    page.tap("#pick-20")
    expect(page.locator("#verdict")).to_contain_text("It fits here.")


def test_two_play_on_one_device_with_numbered_pieces(open_browser):
    page = create(open_browser(PHONE), "blokus", opponent="local")
    for ply, piece in enumerate((20, 20, 0)):
        expect(page.locator(".headline")).to_have_text(f"Player {ply % 2 + 1} to play")
        page.tap(f".tray.tiles-{ply % 2} #pick-{piece}")
        page.tap("[data-do=place]")
    expect(page.locator("#board .numbers text")).to_have_text(["1", "2", "3"])
    expect(page.locator("#board .numbers")).to_be_hidden()
    page.tap("#do-takeback")
    at_ply(page, 2)
    page.tap("[popovertarget=menu]")
    page.check("[data-preference=numbers]")
    expect(page.locator("#board .numbers")).to_be_visible()


def test_a_second_piece_puts_the_first_back(open_browser):
    violet, _ = seat_both(open_browser(PHONE), open_browser(), "blokus")
    violet.tap("#pick-20")
    violet.tap("#pick-0")
    expect(violet.locator(".tray [aria-pressed=true]")).to_have_id("pick-0")


def test_the_board_works_on_a_page_with_no_match(open_browser):
    page = open_browser()
    position = context.draw(Scene(start({}), ("Ana", "Beto"), is_playing=True))
    html = Template(_BARE_BOARD).render(Context({"position": position}))
    page.route("**/bare/", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto("/bare/")
    page.evaluate("document.addEventListener('table:act', (e) => window.placed = e.detail)")
    for selector in ("#pick-0", "[data-do=next]", "[data-do=place]"):
        page.locator(selector).dispatch_event("click")
    assert page.evaluate("placed.action") in ("e10", "j5")


class Tap:
    """Stands between a page and its socket, and holds back the page's moves."""

    def __init__(self, page):
        self.moves, self.posts = [], []
        page.route_web_socket("**/ws/**", self._connect)
        page.on("request", lambda sent: sent.url.endswith("/act/") and self.posts.append(sent))
        page.reload()
        connected(page)

    def _connect(self, socket):
        self.socket, self.server = socket, socket.connect_to_server()
        socket.on_message(lambda m: self.moves.append(m) if "ply" in m else self.server.send(m))


def test_my_move_goes_by_socket_shows_at_once_and_comes_back_if_refused(pages):
    violet, tap = pages[0], Tap(pages[0])
    Mouse(violet).play_blokus(parse("e10"))
    expect(violet.locator("#sent")).to_be_visible()
    tap.server.send('{"action": "e10", "ply": 7}')
    expect(violet.locator("#toast")).to_have_text("The position has changed. Look again.")
    expect(violet.locator("#sent")).to_be_hidden()
    expect(violet.locator("#held")).to_be_visible()
    assert (tap.moves, tap.posts) == (['{"action":"e10","ply":0}'], [])


@pytest.mark.full
def test_a_move_that_the_socket_swallows_is_posted_and_played_once(pages):
    violet, tap = pages[0], Tap(pages[0])
    Mouse(violet).play_blokus(parse("e10"))
    at_ply(pages[1], 1)
    act(pages[1], "j5")
    tap.server.send(tap.moves[0])
    expect(violet.locator("#toast [data-refusal=stale]")).to_be_attached()
    at_ply(violet, 2)
    assert len(tap.posts) == 1
