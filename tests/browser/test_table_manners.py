"""What a table says and offers, as a match goes on."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import PHONE, at_ply, create, has_status, post, seat_both, sign_up
from tests.support.staging import BLOKUS_GAME, play_blokus


@pytest.mark.full
def test_from_a_declined_draw_to_a_rematch(open_browser):
    page, other = sign_up(open_browser(PHONE), "Manners"), sign_up(open_browser(), "Maneras")
    pages = seat_both(page, other, "blokus")
    expect(other.locator("#do-abort")).to_be_visible()
    play_blokus(pages, BLOKUS_GAME[:2])
    expect(other.locator("#do-abort")).to_be_hidden()

    page.tap("#pick-0")
    post(other, f"{other.url}draw/offer/")
    expect(page.locator(".offer:not(.arriving)")).to_be_visible()
    shown = "e => getComputedStyle(e).opacity + getComputedStyle(e, '::before').content"
    assert page.locator("#verdict").evaluate(shown).startswith('1"✓ Fits"')
    page.press("#do-decline", "Enter")
    expect(page.locator(".tray.own button:focus")).to_be_attached()
    expect(other.locator("#toast")).to_contain_text("declined")

    for person in pages:
        post(person, f"{person.url}draw/offer/")
    has_status(other, "over")
    assert other.locator("#toast").text_content() == ""
    change = int(page.locator(".near .change").text_content())
    expect(page.locator(".near .player small")).to_contain_text(f"{1500 + change}?")
    post(other, f"{other.url}rematch/offer/")
    page.tap(".result:not(.arriving) #do-rematch[data-post$=accept]")
    has_status(page, "playing")


def test_a_card_then_a_slot_asks_how_and_one_key_ends_the_turn(open_browser):
    page, other = seat_both(open_browser(PHONE), open_browser(), "cardbattle")
    page.locator(".hand.own button").first.tap()
    page.tap("#near-2")
    expect(page.locator("#prompt")).to_have_text("In attack, or in defence?")
    page.get_by_role("button", name="In defence").tap()
    expect(page.locator("#near-2 .defence")).to_be_visible()
    page.keyboard.press("e")
    at_ply(other, 2)


def test_a_ready_computer_shows_no_notice_of_delay(open_browser, site):
    site.wait_for_computer()
    page = create(open_browser(PHONE), "blokus", opponent="computer", level=1, seat=1)
    at_ply(page, 1)
    # The notice shows only while it thinks, which may be over before the page has loaded.
    page.locator(".headline").evaluate("headline => headline.classList.add('thinking')")
    assert not page.locator("#delay").is_visible()
