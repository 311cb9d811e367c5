import re

import pytest
from playwright.sync_api import expect

from cardbattle import rules as cards
from tests.support.browsing import act, at_ply, seat_both
from tests.support.staging import deal

_ANIMATIONS = "document.getAnimations().map((animation) => animation.animationName)"
_COUNT_TONES = """() => {
  window.tones = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (when) { window.tones++; start.call(this, when); };
}"""


@pytest.mark.full
def test_a_fight_is_animated_for_both_and_can_be_skipped(open_browser, site):
    pages = seat_both(open_browser(), open_browser(), "cardbattle")
    for page in pages:
        # Held still, so that a slow machine cannot miss the animation.
        timeline = page.context.new_cdp_session(page)
        timeline.send("Animation.setPlaybackRate", {"playbackRate": 0})
    sides = deal(site, pages[0], 0).sides
    first, second = (cards.notate(cards.Place(s.hand[0], not n, 0)) for n, s in enumerate(sides))
    for ply, (seat, action) in enumerate(
        [(0, first), (0, "end"), (1, second), (1, "end"), (0, "attack 1 1")]
    ):
        at_ply(pages[seat], ply)
        act(pages[seat], action)
    for page in pages:
        expect(page.locator(".fight")).to_be_attached()
        assert {"lunge", "turn-over", "pop"} <= set(page.evaluate(_ANIMATIONS))
        page.keyboard.press("Escape")
        assert "lunge" not in page.evaluate(_ANIMATIONS)


@pytest.mark.full
def test_a_move_makes_a_sound_unless_muted(open_browser):
    violet, orange = seat_both(open_browser(), open_browser(), "blokus")
    for page in (violet, orange):
        page.evaluate(_COUNT_TONES)
        page.click("[popovertarget=menu]")
    orange.check("[data-preference=muted]")
    act(violet, "e10")
    at_ply(orange, 1)
    assert [page.evaluate("tones") for page in (violet, orange)] == [1, 0]


@pytest.mark.full
def test_the_bell_rings_once_at_low_time_for_whoever_asked(open_browser):
    violet, orange = seat_both(open_browser(), open_browser(), "blokus", clock="10+0")
    violet.click("[popovertarget=menu]")
    violet.check("[data-preference=bell]")
    act(violet, "e10")
    violet.evaluate(_COUNT_TONES)
    at_ply(orange, 1)
    act(orange, "j5")
    expect(violet.locator(".near .clock")).to_contain_text(re.compile("0:0[0-8]"))
    # Two for the turn, and three for the bell.
    assert violet.evaluate("tones") == 5
