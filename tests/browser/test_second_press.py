"""A second press on a slow line, and two people at one screen."""

from contextlib import contextmanager

import httpx
from playwright.sync_api import expect

from tests.support.browsing import (
    PHONE,
    at_ply,
    code_of,
    create,
    from_the_menu,
    has_status,
    post,
    seat_both,
)
from tests.support.environment import PASSWORD


@contextmanager
def lose_the_first_answer(page, pattern):
    """The server gets the request. The browser learns nothing, not even a cookie."""
    with httpx.Client(trust_env=False) as client:

        def deliver(route):
            request = route.request
            client.post(request.url, content=request.post_data, headers=request.all_headers())
            route.fulfill(status=204)

        page.route(pattern, deliver, times=1)
        with page.expect_response(pattern):
            yield


def test_join_twice_gives_the_seat(open_browser):
    host, page = create(open_browser(), "blokus"), open_browser(PHONE)
    page.goto(f"/m/{code_of(host)}/")
    with lose_the_first_answer(page, "**/join/"):
        page.tap("#invitation .primary")
    has_status(host, "playing")
    page.tap("#invitation .primary")
    page.wait_for_url("**/seat/1/")
    has_status(page, "playing")


def test_sign_up_twice_signs_in_with_the_guests_matches(open_browser):
    page = create(open_browser(), "blokus")
    seat = page.url
    page.goto("/accounts/signup/")
    for name, value in (("username", "Twice"), ("password1", PASSWORD), ("password2", PASSWORD)):
        page.fill(f"[name={name}]", value)
    page.dblclick("main button", delay=40)
    expect(page.locator(".who")).to_have_text("Twice")
    page.goto(seat)
    has_status(page, "waiting")


def test_going_back_and_pressing_again_is_a_new_wish(open_browser):
    page = open_browser()
    page.goto("/rules/blokus/")
    codes = set()
    for _ in "12":
        page.click("main form button")
        has_status(page, "playing")
        codes.add(code_of(page))
        page.go_back()
    assert len(codes) == 2


def test_a_button_that_stays_on_its_page_acts_once_for_two_quick_presses(open_browser):
    page, other = seat_both(open_browser(), open_browser(), "blokus")
    # However slow the machine, every press is a quick one.
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000)
    for words in ("Oops", "Oops", "Thanks", "Oops"):
        page.locator("#phrases button", has_text=words).dispatch_event("click")
        expect(other.locator("#said li").last).to_contain_text(words)
    expect(other.locator("#said li")).to_have_text(["Oops", "Thanks", "Oops"])


def test_on_one_device_it_asks_who_resigns_and_the_other_answers_a_draw(open_browser):
    page = create(open_browser(PHONE), "blokus", opponent="local")
    for ply, move in enumerate(("e10", "j5", "f11,f12")):
        post(page, f"/m/{code_of(page)}/seat/{ply % 2}/act/", action=move, ply=ply)
    at_ply(page, 3)
    from_the_menu(page, "#do-draw")
    page.get_by_role("button", name="Player 1").tap()
    expect(page.locator(".offer")).to_contain_text("Player 2, do you accept a draw?")
    page.tap("#do-decline")
    expect(page.locator(".offer")).to_have_count(0)
    from_the_menu(page, "#do-resign")
    page.get_by_role("button", name="Player 1").tap()
    expect(page.locator(".result .headline")).to_have_text("Player 2 won")
