"""What surrounds either game: offers, the move list, the result, and one shared device."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import (
    PHONE,
    act,
    at_ply,
    code_of,
    connected,
    create,
    from_the_menu,
    has_status,
    post,
    seat_both,
    sign_up,
)
from tests.support.environment import PASSWORD
from tests.support.staging import BLOKUS_GAME, play_blokus


@pytest.mark.full
def test_three_quick_presses_take_back_three_moves_and_a_win_leads_on(open_browser, site):
    site.wait_for_computer()
    page = create(open_browser(), "blokus", opponent="computer", level=1)
    for ply in (0, 2, 4, 6):
        at_ply(page, ply)
        page.locator("[data-piece]").last.click()
        page.click("[data-do=next]")
        page.click("[data-do=place]")
    page.click("#do-takeback", click_count=3)
    at_ply(page, 2)
    expect(page.locator("#log li")).to_have_count(2)
    expect(page.locator("#toast")).to_be_empty()

    site.query(
        "UPDATE gameportal_match SET status = 'over', ending = 'resigned', winner = 0, "
        f"to_move = NULL, version = version + 1 WHERE code = '{code_of(page)}'"
    )
    page.get_by_role("button", name="Play level 2").click()
    expect(page.locator(".bar.far")).to_contain_text("Level 2")


def test_the_list_agrees_with_the_board_after_frames_are_lost(open_browser):
    violet, orange = seat_both(open_browser(), open_browser(), "blokus")
    play_blokus((violet, orange), BLOKUS_GAME[:2])
    violet.evaluate("""() => {
      window.drop = (event) => { event.preventDefault(); event.stopPropagation(); };
      addEventListener("htmx:wsBeforeMessage", drop, true);
    }""")
    post(orange, f"{orange.url}takeback/offer/")
    post(violet, f"{violet.url}takeback/accept/")
    at_ply(orange, 1)
    act(orange, "j5")
    violet.evaluate("removeEventListener('htmx:wsBeforeMessage', drop, true)")
    post(violet, f"{violet.url}act/", action=BLOKUS_GAME[2], ply=2)
    expect(violet.locator("#log li")).to_contain_text(["X on", "I1 on j5", "Y on"])


@pytest.mark.full
def test_resign_stays_through_an_offer_and_a_refusal_is_told(open_browser):
    violet, orange = seat_both(open_browser(PHONE), open_browser(), "blokus")
    play_blokus((violet, orange), BLOKUS_GAME[:2])
    from_the_menu(violet, "#do-draw")
    violet.click("#do-withdraw")
    expect(violet.locator(".offer")).to_be_hidden()
    expect(violet.locator("#toast")).to_be_empty()
    from_the_menu(violet, "#do-draw")
    expect(orange.locator(".offer")).to_be_visible()
    expect(orange.locator("#do-resign")).to_be_enabled()
    orange.click("#do-decline")
    expect(violet.locator("#toast")).to_have_text("Your draw offer was declined.")


@pytest.mark.full
def test_the_whole_page_follows_a_guest_who_joins_and_an_account_that_goes(open_browser):
    host, guest = create(sign_up(open_browser(), "Fleeting"), "blokus"), open_browser()
    expect(host.locator("#terms")).to_contain_text("Rated")
    guest.goto("/")
    guest.goto(post(guest, f"/m/{code_of(host)}/join/").url)
    expect(host.locator("#terms")).to_have_text("Blokus Duo · No clock")
    play_blokus((host, connected(guest)), BLOKUS_GAME[:2])
    post(guest, f"{guest.url}resign/")
    expect(guest.locator("#log")).to_contain_text("Fleeting")
    host.goto("/accounts/delete/")
    post(host, host.url, password=PASSWORD)
    expect(guest.locator("#log")).to_contain_text("Deleted account")
    expect(guest.locator("#stage, .site-header").filter(has_text="Fleeting")).to_have_count(0)


@pytest.mark.full
def test_a_curtain_hides_the_cards_while_the_device_is_passed(open_browser):
    page = create(open_browser(PHONE), "cardbattle", opponent="local")
    for player in (1, 2, 1):
        expect(page.locator(".curtain")).to_contain_text(f"Pass the device to Player {player}")
        expect(page.locator("[data-card]:visible")).to_have_count(0)
        page.tap("#lift")
        page.locator(".hand.own button").first.tap()
        page.get_by_role("button", name="In defence", exact=True).tap()
        page.locator(".slot.target").first.tap()
        expect(page.locator(".slot.fresh .peek")).to_be_visible()
        page.tap("#end-turn")
    expect(page.locator("#log li").nth(4)).to_have_text("Player 1 placed a card face down")
    at_ply(page, 6)
    from_the_menu(page, "#do-resign")
    page.get_by_role("button", name="Player 2").tap()
    expect(page.locator(".headline")).to_have_text("Player 1 won")


@pytest.mark.usefixtures("forgive_network")
def test_a_request_that_times_out_says_so(open_browser):
    page = open_browser()
    page.goto("/rules/blokus/")
    page.route("**/slow/", lambda route: None)
    page.evaluate("htmx.config.timeout = 50; htmx.ajax('GET', '/slow/', 'h1').catch(() => {})")
    expect(page.locator("#toast")).to_contain_text("did not reach the server")


def test_menus_work_without_the_popover_api(open_browser):
    page = open_browser(PHONE)
    page.add_init_script("""delete HTMLElement.prototype.showPopover;
      const opens = (event) => event.target.closest("[popovertarget]");
      addEventListener("click", (event) => opens(event) && event.preventDefault());""")
    create(page, "blokus", opponent="local")
    expect(page.locator("[popover]:visible")).to_have_count(0)
    for name in ("menu", "log", "actions"):
        page.tap(f"[popovertarget={name}]")
        expect(page.locator("[popover]:visible")).to_have_id(name)
    page.tap("#do-abort")
    has_status(page, "over")
    expect(page.locator("[popover]:visible")).to_have_count(0)
