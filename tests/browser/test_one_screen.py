"""A table fits any screen, and what arrives moves and covers nothing."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import PHONE, has_status, post, seat_both
from tests.support.staging import BLOKUS_GAME, play_blokus, play_cards

SIZES = [(360, 640), (390, 664), (375, 553), (740, 360), (820, 1100), (1280, 720)]
BETWEEN = [(412, 780), (667, 331), (600, 600), (932, 430), (1024, 600), (1160, 620), (1920, 1000)]
_HEADER = ".site-header > button, .header-news > button, #open-notices"
_TABLE = f".bar, .clock, .headline, .tools > button, {_HEADER}"
NEEDED = {
    "blokus": f"{_TABLE}, #squares, .tray.own button, .controls button",
    "cardbattle": f"{_TABLE}, .slot, .hand.own button, .middle, #end-turn, .chart-button",
}

# Where a seek's button would be, beside the bell.
_FILL_HEADER = """() => {
  const button = Object.assign(document.createElement("button"), { className: "icon" });
  document.querySelector(".header-news").prepend(button);
}"""
_MEASURE = """(selector) => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const faults = scrollWidth > innerWidth || scrollHeight > innerHeight ? ["scrolls"] : [];
  const boxes = [];
  for (const element of document.querySelectorAll(selector)) {
    if (element.matches(".opener") && !element.checkVisibility()) continue;
    const { x, y, width, height, right, bottom } = element.getBoundingClientRect();
    const fault = (what) => faults.push(`${what}: ${element.outerHTML.slice(0, 60)}`);
    if (x < 0 || y < 0 || right > innerWidth + 1 || bottom > innerHeight + 1) fault("cut off");
    if (element.matches("button") && Math.min(width, height) < 30) fault("small");
    if (element.matches(".line, .result") && element.scrollHeight > height + 2) fault("clipped");
    for (const along of [0.15, 0.5, 0.85]) {
      const top = document.elementFromPoint(x + width * along, y + height / 2);
      if (!element.matches(".line") && !element.contains(top)) fault("covered");
    }
    if (!element.matches(".headline")) boxes.push([x, y, width, height]);
  }
  return { faults, boxes };
}"""


def measure(page, selector):
    """The faults at each size, and where everything is."""
    faults, boxes = {}, {}
    for width, height in SIZES + BETWEEN:
        page.set_viewport_size({"width": width, "height": height})
        found = page.evaluate(_MEASURE, selector)
        boxes[width, height] = found["boxes"]
        if found["faults"]:
            faults[width, height] = sorted(set(found["faults"]))[:3]
    return faults, boxes


@pytest.mark.parametrize("game", NEEDED)
@pytest.mark.full
def test_a_table_is_one_screen_on_which_nothing_moves(open_browser, site, game):
    page, other = open_browser(PHONE, locale="es", reduced_motion="reduce"), open_browser()
    pages = seat_both(page, other, game, clock="600+5")
    play_blokus(pages, BLOKUS_GAME[:4]) if game == "blokus" else play_cards(site, pages)
    page.evaluate(_FILL_HEADER)
    faults, before = measure(page, NEEDED[game])
    assert not faults, faults

    post(other, f"{other.url}draw/offer/")
    expect(page.locator(".offer:not(.arriving)")).to_be_visible()
    said = {"detail": {"seat": 1, "text": "¡Suerte!"}}
    page.evaluate("said => document.dispatchEvent(new CustomEvent('table:say', said))", said)
    expect(page.locator(".far .said")).to_have_text("¡Suerte!")
    assert measure(page, NEEDED[game]) == ({}, before)
    assert measure(page, ".offer, .offer button")[0] == {}

    page.evaluate("dispatchEvent(new Event('offline'))")
    expect(page.locator("#offline")).to_be_visible()
    assert measure(page, NEEDED[game]) == ({}, before)
    page.evaluate("dispatchEvent(new Event('online'))")

    post(other, f"{other.url}resign/")
    has_status(page, "over")
    post(other, f"{other.url}rematch/offer/")
    expect(page.locator(".offer:not(.arriving)")).to_be_visible()
    assert measure(page, ".bar, .result, .result :is(a, button), .offer button")[0] == {}
