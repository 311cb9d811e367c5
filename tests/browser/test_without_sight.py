"""Every page with a Blokus board, by roles, names and keys alone."""

import pytest
from playwright.sync_api import expect

from blokus.puzzles.exercise import Ending
from blokus.puzzles.puzzle import shipped
from tests.support.browsing import PHONE, at_ply, code_of, has_status, post, seat_both
from tests.support.games import solution


def square(page, name):
    return page.get_by_role("gridcell", name=name, exact=True)


def types(page, move):
    page.get_by_role("textbox", name="Type a move").fill(move)
    page.keyboard.press("Enter")


def summary(page):
    page.get_by_role("button", name="Describe the position").press("Enter")
    return page.locator("#announcer")


def test_a_match_is_read_and_played_and_then_replayed(open_browser):
    violet, orange = seat_both(open_browser(PHONE), open_browser(), "blokus")
    expect(violet.get_by_role("gridcell")).to_have_count(196)
    expect(violet.get_by_role("button", name="X, a cross of five")).to_be_attached()
    for typed, cause in (
        ("e10 z9", "Type the squares"),
        ("e10 f11", "No piece has that shape"),
        ("a1", "must cover a free start point"),
    ):
        types(violet, typed)
        expect(violet.locator("#verdict")).to_contain_text(cause)
    types(violet, " E10,f10  F9 ")
    at_ply(orange, 1)
    expect(square(orange, "e10, violet")).to_have_attribute("aria-description", "Last move")
    expect(summary(orange)).to_contain_text(
        "Last move: e10 f10 f9. Squares placed: violet 3, orange 0. Free corners, orange: j5. "
        "Pieces that fit: Z5, a line of three"
    )

    orange.get_by_role("button", name="I1, a single square").press("Enter")
    square(orange, "i4, empty").focus()
    for key in ("ArrowUp", "ArrowRight"):
        orange.keyboard.press(key)
    expect(square(orange, "j5, empty")).to_be_focused()
    square(orange, "i5, empty").press("Enter")
    expect(orange.locator("#verdict")).to_have_text(
        "A first piece must cover a free start point. i5"
    )
    square(orange, "j5, empty").focus()
    for _held_down in range(4):
        orange.keyboard.down("Enter")
    orange.keyboard.up("Enter")
    expect(orange.locator("#verdict")).to_have_text("It fits here. j5")
    orange.keyboard.press("Enter")
    expect(square(violet, "j5, orange")).to_be_attached()
    types(violet, "g11 h11 h12")
    expect(violet.locator("#verdict")).to_contain_text("already on the board")

    post(orange, f"{orange.url}resign/")
    has_status(violet, "over")
    violet.goto(f"/m/{code_of(violet)}/")
    square(violet, "j5, orange").press("ArrowLeft")
    expect(square(violet, "i5, empty")).to_be_focused()
    violet.get_by_role("button", name="Back", exact=True).press("Enter")
    expect(square(violet, "j5, empty")).to_be_attached()


def test_a_puzzle_is_solved(open_browser):
    page = open_browser(PHONE)
    page.goto("/blokus/puzzles/1/")
    colour = ("violet", "orange")[shipped()[0].seat]
    for move in solution(Ending(shipped()[0])):
        types(page, move)
        expect(square(page, f"{move.split(',')[0]}, {colour}")).to_be_attached()
    expect(page.locator("#announcer")).to_contain_text("Solved!")


@pytest.mark.full
def test_a_study_is_made_and_tells_the_computers_moves(open_browser, site):
    site.wait_for_computer()
    page = open_browser(PHONE)
    page.goto("/learn/")
    page.get_by_role("button", name="Analysis board").press("Enter")
    page.wait_for_url("**/studies/*/")
    types(page, "e10")
    expect(square(page, "e10, violet")).to_be_attached()
    page.get_by_role("radio", name="Advice").check()
    expect(page.get_by_role("button", name="j5").first).to_be_visible(timeout=120_000)
    for name in ("More", "Type a move"):
        page.get_by_role("button", name=name).press("Enter")
    expect(page.get_by_role("textbox", name="Type a move")).to_be_focused()
