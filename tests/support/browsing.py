"""Chromium, and the things that people do in it."""

import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.environment import PASSWORD
from tests.support.processes import program

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 740, "height": 360}}
TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}

_FLAGS = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)

expect.set_options(timeout=20_000)


def launch(browser_type, path):
    return browser_type.launch(executable_path=path, args=_FLAGS.split())


@contextmanager
def chromium():
    # The same engine without the browser's own windows, which cost a second for each visitor.
    path = shutil.which("chromium-headless-shell") or program("chromium")
    with sync_playwright() as playwright:
        yield launch(playwright.chromium, path)


def connected(page):
    expect(page.locator("body[data-connected]")).to_be_attached()
    return page


def at_ply(page, ply):
    expect(page.locator("#table")).to_have_attribute("data-ply", str(ply))


def has_status(page, status):
    expect(page.locator("#table")).to_have_attribute("data-status", status)


def code_of(page):
    return re.search(r"/m/(\w+)/", page.url)[1]


def post(page, path, **fields):
    """As the page's visitor, for the steps that a test is not about."""
    token = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
    answer = page.request.post(path, form=fields, headers={"X-CSRFToken": token})
    assert answer.ok, answer.text()
    return answer


def from_the_menu(page, selector):
    """Presses what a small table keeps one tap away."""
    if not page.locator(selector).is_visible():
        page.click("[popovertarget=actions]")
    page.click(selector)


def sign_up(page, name):
    page.goto("/accounts/signup/")
    page.fill("[name=username]", name)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.locator("main button").click()
    expect(page.locator(".who")).to_have_text(name)
    return connected(page)


def create(page, game, **fields):
    page.goto("/")
    page.goto(post(page, f"/play/{game}/", **fields).url)
    return connected(page)


def seat_both(first, second, game, **fields):
    create(first, game, name="Ana", **fields)
    second.goto("/")
    second.goto(post(second, f"/m/{code_of(first)}/join/", name="Beto").url)
    has_status(first, "playing")
    return first, connected(second)


def act(page, action):
    ply = int(page.locator("#table").get_attribute("data-ply"))
    post(page, f"{page.url}act/", action=action, ply=ply)
    expect(page.locator("#table")).not_to_have_attribute("data-ply", str(ply))
