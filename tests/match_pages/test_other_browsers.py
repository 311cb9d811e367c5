"""Moves made with the pointer in both games, in Firefox and in WebKit."""

import pytest
from selenium.webdriver import ActionChains

from tests.support.other_browsers import firefox, shown, webkit

pytestmark = [pytest.mark.full, pytest.mark.other_browsers]


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as launched:
        launched.set_window_size(1300, 820)
        yield launched


def sit_down(driver, site, game):
    driver.get(f"{site.url}/play/{game}/?opponent=local")
    shown(driver, "main form button.primary").click()
    shown(driver, "body[data-connected] #table")


def test_blokus(driver, embedded):
    sit_down(driver, embedded, "blokus")
    surface = shown(driver, "#surface")
    # WebKit's driver will not measure it, since it takes no pointer until a piece is held.
    width = driver.execute_script("return arguments[0].clientWidth", surface)
    # The start points lie two and a half squares from the middle, each way.
    away = round(2.5 * width / 14)
    drag = ActionChains(driver).click_and_hold(shown(driver, "#pick-18"))
    drag.move_to_element_with_offset(surface, -away, -away).release().perform()
    shown(driver, "#table[data-ply='1']")
    click = ActionChains(driver).click(shown(driver, "#pick-0"))
    click.move_to_element_with_offset(surface, away, away).click().perform()
    shown(driver, "#table[data-ply='2']")
    moves = shown(driver, "#log:has(li + li)").get_attribute("textContent")
    assert "X on e9 d10 e10 f10 e11" in moves
    assert "I1 on j5" in moves
    assert driver.execute_script("return document.documentElement.scrollHeight <= innerHeight")


def test_cardbattle(driver, embedded):
    sit_down(driver, embedded, "cardbattle")
    place = [".hand.own button", "[data-action*='} attack']", ".slot.target"]
    attack = ["#near-1", "#far-1"]
    turns = [(place, ["#end-turn"])] * 2 + [(attack,)]
    ply = 0
    for turn in turns:
        shown(driver, ".curtain:not(.arriving) button").click()
        for presses in turn:
            for selector in presses:
                ActionChains(driver).click(shown(driver, selector)).perform()
            ply += 1
            shown(driver, f"#table[data-ply='{ply}']")
    assert shown(driver, ".fight").is_displayed()
    assert driver.execute_script("return document.documentElement.scrollHeight <= innerHeight")
