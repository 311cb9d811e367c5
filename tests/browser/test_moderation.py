import pytest
from playwright.sync_api import expect

from tests.support.browsing import PHONE, act, at_ply, has_status, post, seat_both, sign_up


@pytest.mark.full
def test_from_a_report_to_a_ban_and_the_rating_restored(open_browser, site, errors):
    victim, cheat = sign_up(open_browser(PHONE), "Honest"), sign_up(open_browser(), "Sly")
    seat_both(victim, cheat, "blokus")
    act(victim, "e10")
    at_ply(cheat, 1)
    act(cheat, "j5")
    post(victim, f"{victim.url}resign/")
    has_status(victim, "over")
    victim.goto(victim.locator("a[href$='/report/']").get_attribute("href"))
    victim.get_by_label("Help from a program").check()
    victim.get_by_role("button", name="Send").tap()
    expect(victim.get_by_text("The staff will look at your report")).to_be_visible()
    victim.goto("/players/Honest/")
    expect(victim.locator(".big-number").first).not_to_contain_text("1500")

    admin = sign_up(open_browser({"viewport": {"width": 1280, "height": 720}}), "Warden")
    site.query("UPDATE accounts_user SET is_staff = 1, is_superuser = 1 WHERE username = 'Warden'")
    admin.goto("/admin/gameportal/match/")
    assert admin.locator(".results").evaluate("list => list.scrollWidth <= list.clientWidth")
    admin.goto("/admin/")
    admin.get_by_text("Reports waiting").click()
    expect(admin.locator(".reported img")).to_be_visible()
    admin.check("#action-toggle")
    admin.select_option("[name=action]", "ban")
    admin.click("[name=index]")
    admin.click("[name=confirmed]")

    expect(victim.locator("#notices")).to_contain_text("so you get back")
    victim.reload()
    expect(victim.locator(".big-number").first).to_contain_text("1500")
    expect(cheat.locator("h1")).not_to_have_text("Blokus Duo")
    # The banned player's open table is refused.
    errors[:] = [error for error in errors if "403" not in error]
