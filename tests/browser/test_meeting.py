import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import PHONE, code_of, connected, create, has_status, post, sign_up


@pytest.mark.full
def test_a_guest_seeks_plays_the_computer_and_is_called_to_a_member(open_browser):
    guest, member = open_browser(PHONE), sign_up(open_browser(locale="es"), "Newcomer")
    guest.goto("/")
    guest.tap("#cardbattle [value='600+10']")
    expect(guest.locator("#who-sees")).to_have_text(
        "Anyone can see this name. A nickname is safest.", use_inner_text=True
    )
    guest.fill("#ask-name [name=name]", "Zoë")
    guest.keyboard.press("Enter")
    expect(guest.locator("#open li", has_text="You are waiting")).to_contain_text("Cancel")
    guest.tap("#cardbattle [value=computer]")
    has_status(guest, "playing")
    expect(connected(guest).get_by_label("Looking for an opponent")).to_be_visible()

    member.locator("#open li", has_text="Zoë").get_by_role("button").click()
    has_status(member, "playing")
    expect(guest.locator("#call")).to_be_in_viewport()
    expect(guest.locator("#call")).to_contain_text(
        re.compile(r"Your (clock|game).*\d:\d\d left", re.S)
    )
    assert "Your match with Newcomer has begun" in guest.title()
    guest.tap("#call")
    guest.wait_for_url(f"**/m/{code_of(member)}/seat/*/")
    expect(guest.locator("#bell .count")).to_be_hidden()

    connected(guest).tap("#open-phrases")
    guest.get_by_role("button", name="Good luck").tap()
    expect(
        member.locator("#stage").get_by_text("Buena suerte").locator("visible=true")
    ).to_be_visible()


def test_dates_follow_the_browsers_time_zone(open_browser, site):
    page = open_browser(timezone_id="America/Mexico_City")
    sign_up(page, "Chilanga").click("#blokus [value=computer]")
    has_status(page, "playing")
    site.query(
        "UPDATE gameportal_match SET status = 'over', ending = 'aborted', to_move = NULL, "
        f"ended_at = '2026-03-05 02:00:00' WHERE code = '{code_of(page)}'"
    )
    page.goto("/history/?since=2026-03-04&until=2026-03-04")
    expect(page.locator("#matches time")).to_have_text("4 Mar 2026")


def test_the_host_is_told_when_a_guest_makes_a_match_unrated(open_browser):
    host, guest = create(sign_up(open_browser(PHONE), "Hostess"), "blokus"), open_browser()
    guest.goto("/")
    post(guest, f"/m/{code_of(host)}/join/", name="Beto")
    expect(host.locator("#toast")).to_have_text("With this opponent the match is unrated.")
