"""Retrying, studying and solving, on a phone."""

from pathlib import Path
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from blokus import records, rules
from blokus.puzzles.exercise import Ending
from blokus.puzzles.puzzle import shipped
from cardbattle import rules as cards
from tests.support.browsing import (
    PHONE,
    act,
    at_ply,
    connected,
    from_the_menu,
    post,
)
from tests.support.games import solution
from tests.support.hands import Finger
from tests.support.staging import wrong_move


def has_pieces(page, count):
    expect(page.locator("#board .pieces path, #board .halo")).to_have_count(count)


@pytest.mark.full
def test_lose_a_ladder_game_retry_the_mistake_and_go_to_its_lesson(open_browser, site):
    site.wait_for_computer()
    page = open_browser(PHONE)
    page.goto("/")
    page.tap("#blokus .ladder button")
    act(connected(page), "e10")
    at_ply(page, 2)
    post(page, f"{page.url}resign/")
    expect(page.locator(".result")).to_contain_text("Your rating")
    page.tap(".result .primary")
    page.locator("[data-idea=big-first]").first.tap(timeout=120_000)
    expect(page.locator(".brief")).to_contain_text("You spent a piece of 1")
    expect(page.locator("#board .advice")).to_have_count(0)
    Finger(page).play_blokus(rules.parse("e10,f10"))
    expect(page.locator(".wrong")).to_contain_text("a piece of 2", timeout=120_000)
    expect(page.locator("#board .reply")).to_be_visible()
    page.tap("#help")
    expect(page.locator("#board .ring")).to_be_visible()
    page.tap("#help")
    page.tap("[data-do=place]")
    expect(page.locator(".right")).to_be_in_viewport()
    page.tap("#habit")
    expect(page.locator("h1")).to_contain_text("Big pieces first")


@pytest.mark.full
def test_a_card_lesson_is_played_at_the_table(open_browser):
    page = open_browser(PHONE)
    page.goto("/learn/cardbattle/suits/?step=2")
    Finger(page).play_cards(cards.parse("attack 1 1"))
    expect(page.locator(".wrong")).to_be_in_viewport()
    page.tap("#again")
    expect(page.locator(".wrong")).to_have_count(0)
    Finger(page).play_cards(cards.parse("attack 1 2"))
    page.tap("#next")
    expect(page.locator("h1")).to_contain_text("3/3")


@pytest.mark.full
def test_build_a_variation_reload_and_download_it(open_browser, site):
    site.wait_for_computer()
    page = open_browser(PHONE)
    page.goto("/blokus/studies/")
    page.tap("#new-study")
    finger = Finger(page)
    for count, move in enumerate(("e10", "j5"), 1):
        finger.play_blokus(rules.parse(move))
        has_pieces(page, count)
    page.keyboard.press("ArrowLeft")
    has_pieces(page, 1)
    finger.play_blokus(rules.parse("j4,j5"))
    has_pieces(page, 2)
    page.tap("[name=part][value=note]")
    page.fill("#note", "Longer [is] better")
    page.tap("#promote")
    expect(page.locator("#tree .depth-0 .noted")).to_have_text("2. I2 j4")
    page.tap("[name=part][value=engine]")
    page.locator("#engine .verdict").first.tap(timeout=120_000)
    has_pieces(page, 3)
    page.tap("#go-back")
    has_pieces(page, 2)
    page.wait_for_url("**?at=3")
    page.reload()
    expect(page.locator("#note")).to_have_value("Longer [is] better")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#tree [aria-current]")).to_have_text("2. I1 j5")
    with page.expect_download() as download:
        from_the_menu(page, "#download")
    (tree,) = records.read_trees(Path(download.value.path()).read_text())
    variations = [tree.node(child) for child in tree.node(1).children]
    assert [(node.move.squares, node.comment) for node in variations] == [
        ("j4,j5", "Longer [is] better"),
        ("j5", ""),
    ]


def two_tabs(open_browser, query=""):
    one = open_browser()
    one.goto("/")
    one.goto(
        post(one, "/blokus/studies/", text=f"(;GM[Blokus Duo]C[{uuid4()}];B[e10];W[j5])").url
        + query
    )
    two = one.context.new_page()
    two.goto(one.url)
    return one, two


def types(page, text, version):
    page.focus("#note")
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(text)
    expect(page.locator("#tree")).to_have_attribute("data-version", str(version))


@pytest.mark.full
def test_two_tabs_edit_one_note_and_each_word_is_kept_once(open_browser):
    one, two = two_tabs(open_browser, "?at=2")
    for version, (page, text) in enumerate(
        ((one, "One"), (two, "Two"), (one, " three"), (two, " four")), 1
    ):
        types(page, text, version)
    expect(two.locator("#note")).to_have_value("One\n\nTwo three four")
    one.on("dialog", lambda question: question.accept())
    one.reload()
    one.click("#delete")
    has_pieces(one, 1)
    types(two, " five", 6)
    two.wait_for_url("**?at=3")
    expect(two.locator("#tree [aria-current].noted")).to_have_text("2. I1 j5")
    two.reload()
    expect(two.locator("#note")).to_have_value("One\n\nTwo three four five")


def test_a_note_typed_offline_is_saved_before_the_next_piece(open_browser, forgive_network):
    page = open_browser(PHONE)
    page.goto("/blokus/studies/")
    page.tap("#new-study")
    page.wait_for_url("**/studies/*/")
    page.route("**/change/*", lambda route: route.abort())
    page.tap("[name=part][value=note]")
    page.fill("#note", "From a tunnel")
    expect(page.locator("#unsaved")).to_be_visible()
    page.tap("[name=part][value=pieces]")
    finger = Finger(page)
    finger.pick_up(rules.parse("e10"))
    finger.touch("touchEnd")
    page.unroute("**/change/*")
    page.tap("[data-do=place]")
    has_pieces(page, 1)
    page.tap("#go-back")
    expect(page.locator("#note")).to_have_value("From a tunnel")


@pytest.mark.full
def test_fail_a_puzzle_and_then_solve_it(open_browser):
    page = open_browser(PHONE)
    page.goto("/")
    page.tap(".daily-puzzle a[href^='/blokus']")
    page.wait_for_url("**/puzzles/*/")
    puzzle, finger = shipped()[int(page.url.split("/")[-2]) - 1], Finger(page)
    finger.play_blokus(wrong_move(puzzle))
    expect(page.locator(".wrong")).to_be_in_viewport()
    page.tap("#again")
    expect(page.locator(".wrong")).to_have_count(0)
    for move in map(rules.parse, solution(Ending(puzzle))):
        finger.play_blokus(move)
        expect(page.locator(f"#pick-{move.piece}")).to_have_count(0)
    expect(page.locator(".right")).to_contain_text("Solved!")
    expect(page.locator("#progress")).to_contain_text("Streak: 1 day")
    solved = page.url
    page.tap("#next")
    expect(page.locator("#progress")).to_contain_text("Solved: 1")
    assert page.url.split("?")[0] != solved.split("?")[0]
