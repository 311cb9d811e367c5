import pytest
from playwright.sync_api import expect

from blokus.rules import parse
from tests.support.browsing import DESKTOP, PHONE, act, at_ply, connected, seat_both
from tests.support.hands import Finger, Mouse, middle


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
def test_an_incoming_move_does_not_disturb_a_drag(open_browser, kind, device):
    violet, orange = seat_both(open_browser(), open_browser(device), "blokus")
    hand = kind(orange)
    hand.pick_up(parse("j5,k5"))
    expect(orange.locator("#verdict")).to_contain_text("Wait for your turn")
    act(violet, "e10")
    expect(orange.locator("#verdict")).to_have_text("It fits here. j5,k5")
    if kind is Mouse:
        orange.mouse.up()
    else:
        hand.touch("touchEnd")
        hand.press("[data-do=place]")
    expect(violet.locator(".deed")).to_have_text("Beto I2 on j5 k5")


def test_an_offer_does_not_cover_the_controls_on_a_phone(open_browser):
    violet, orange = seat_both(open_browser(PHONE), open_browser(), "blokus")
    act(violet, "e10")
    at_ply(orange, 1)
    act(orange, "j5")
    orange.get_by_text("Offer a draw").click()
    expect(violet.locator(".offer")).to_be_in_viewport()
    panel, board = (violet.locator(name).bounding_box() for name in (".status", "#board"))
    assert panel["y"] + panel["height"] < board["y"]


def test_a_second_piece_puts_the_first_back(open_browser):
    violet, _ = seat_both(open_browser(PHONE), open_browser(), "blokus")
    violet.tap("#pick-20")
    violet.tap("#pick-0")
    expect(violet.locator(".tray [aria-pressed=true]")).to_have_id("pick-0")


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
        socket.on_message(lambda m: self.server.send(m) if m == "ping" else self.moves.append(m))


def test_my_move_goes_by_socket_shows_at_once_and_comes_back_if_refused(pages):
    violet, tap = pages[0], Tap(pages[0])
    Mouse(violet).play_blokus(parse("e10"))
    expect(violet.locator("#sent")).to_be_visible()
    tap.server.send('{"action": "e10", "ply": 7}')
    expect(violet.locator("#toast")).to_have_text("The position has changed. Look again.")
    expect(violet.locator("#sent")).to_be_hidden()
    expect(violet.locator("#held")).to_be_visible()
    assert (tap.moves, tap.posts) == (['{"action":"e10","ply":0}'], [])


def test_a_move_that_the_socket_swallows_is_posted_and_played_once(pages):
    violet, tap = pages[0], Tap(pages[0])
    Mouse(violet).play_blokus(parse("e10"))
    at_ply(pages[1], 1)
    act(pages[1], "j5")
    tap.server.send(tap.moves[0])
    expect(violet.locator("#toast [data-refusal=stale]")).to_be_attached()
    at_ply(violet, 2)
    assert len(tap.posts) == 1
