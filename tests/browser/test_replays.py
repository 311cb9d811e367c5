import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import at_ply, from_the_menu, has_status
from tests.support.games import oracle, oracle_text

_SCRUB = """async () => {
  window.changes = 0;
  const replace = history.replaceState.bind(history);
  history.replaceState = (...values) => { window.changes++; replace(...values); };
  for (let step = 0; step <= 100; step++) {
    slider.value = step < 100 ? step % 2 : 3;
    slider.dispatchEvent(new Event("input"));
    await new Promise((done) => document.addEventListener("table:changed", done, { once: true }));
  }
}"""


def imported(page, text):
    page.goto("/import/")
    file = {"name": "game.txt", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
    page.set_input_files("[type=file]", file)
    page.get_by_role("button", name="Import").click()
    return page


def test_stepping_through_a_blokus_game(open_browser):
    game = oracle("blokus")[0]
    page, last = imported(open_browser(), oracle_text(game)), len(game["trace"]) - 1
    for step, ply in (
        (lambda: page.click("[data-go=back]"), last - 1),
        (lambda: page.click("[data-go=first]"), 0),
        (lambda: page.click("[data-go=forward]"), 1),
        (lambda: page.keyboard.press("ArrowRight"), 2),
        (lambda: page.click("[data-go=last]"), last),
        (lambda: page.fill("#slider", "9"), 9),
        (lambda: page.click(".moves [data-go='5']"), 5),
        (page.reload, 5),
    ):
        step()
        at_ply(page, ply)
        expect(page.locator(".score b")).to_have_text([str(89 - n) for n in game["trace"][ply][2:]])
    page.click("#autoplay")
    expect(page.locator("#table")).not_to_have_attribute("data-ply", re.compile("^[56]$"))


@pytest.mark.full
def test_a_review_names_the_mistake_and_one_can_play_on(open_browser, site):
    site.wait_for_computer()
    page = imported(open_browser(), "(;GM[Blokus Duo];B[e8,d9,e9,f9,e10];W[i4,h5,i5,j5,i6];B[d11])")
    page.get_by_text("Review with the computer").click()
    expect(page.locator("progress")).to_be_visible()
    page.set_viewport_size({"width": 390, "height": 664})
    expect(page.locator(".moment").first).to_be_in_viewport(timeout=120_000)
    expect(page.locator("[data-at='3'].moment")).to_have_class(re.compile("shown"))
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)
    from_the_menu(page, "#show-reach")
    page.keyboard.press("Escape")
    expect(page.locator("#board .reach")).to_be_visible()
    page.click("[data-go=back]")
    at_ply(page, 2)
    from_the_menu(page, "#play-from button")
    has_status(page, "playing")
    expect(page.locator(".score b")).to_have_text(["5", "5"])


@pytest.mark.full
def test_scrubbing_stays_under_safaris_limit_and_a_new_language_keeps_the_place(open_browser):
    page = imported(open_browser(), oracle_text(oracle("blokus")[0]))
    page.wait_for_selector(".moves [aria-current]")
    page.evaluate(_SCRUB)
    expect(page).to_have_url(re.compile("/at/3/$"))
    assert page.evaluate("changes") < 70
    page.click("[popovertarget=menu]")
    page.click("[name=language][value=es]")
    expect(page.locator(".headline")).to_contain_text("Jugada 3 de")


def test_a_card_game_is_replayed_from_each_point_of_view(open_browser):
    game = oracle("cardbattle")[0]
    page = imported(open_browser(), oracle_text(game))
    page.click("[data-go=first]")
    at_ply(page, 0)
    expect(page.locator("[data-card]")).to_have_count(20)
    from_the_menu(page, "#actions nav a:last-child")
    expect(page.locator("[data-card]")).to_have_count(5)
    page.locator(".moves a", has_text=re.compile("attacked")).first.click()
    expect(page.locator(".fight [data-card]")).to_have_count(2)


def test_offline_the_slider_stays_with_the_board(open_browser, forgive_network):
    page = imported(open_browser(), "(;GM[Blokus Duo];B[e10];W[j5])")
    page.wait_for_selector("#review button")
    page.context.set_offline(True)
    page.click("[data-go=first]")
    expect(page.locator("#toast")).to_contain_text("did not reach")
    expect(page.locator("#slider")).to_have_value("2")
