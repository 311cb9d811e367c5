import pytest
from playwright.sync_api import expect

from tests.support.browsing import (
    PHONE,
    act,
    at_ply,
    code_of,
    connected,
    create,
    has_status,
    post,
    seat_both,
    sign_up,
)


def test_two_tabs_hold_both_seats_by_the_copied_link(open_browser):
    first = open_browser(permissions=["clipboard-read", "clipboard-write"])
    first.goto("/")
    first.click("#cardbattle [value=friend]")
    first.get_by_text("Stay a guest").click()
    first.get_by_text("Copy", exact=True).click()
    second = first.context.new_page()
    second.goto(first.evaluate("navigator.clipboard.readText()"))
    second.get_by_role("button", name="Join").click()
    expect(first.locator(".bar.far")).to_contain_text("Guest")
    first.dblclick("#end-turn")
    connected(second).click("#end-turn")
    at_ply(first, 2)
    first.click("#do-resign")
    first.get_by_role("button", name="Yes").click()
    expect(second.locator(".headline")).to_have_text("You won")


@pytest.mark.usefixtures("forgive_network")
@pytest.mark.full
def test_a_page_says_when_it_is_offline_and_catches_up(open_browser, site):
    violet, orange = seat_both(open_browser(), open_browser(), "blokus")
    handshakes = []
    orange.on("websocket", lambda socket: handshakes.append(socket))
    site.webs[0].kill()
    expect(orange.locator("#offline")).to_be_visible()
    violet.click("#pick-0")
    violet.click("[data-do=next]")
    violet.click("[data-do=place]")
    site.webs[0].start()
    at_ply(orange, 1)
    expect(orange.locator("#offline")).to_be_hidden()
    # Firefox would make the page wait longer after each one that failed.
    assert len(handshakes) == 1
    violet.close()
    expect(orange.locator(".far .presence")).to_have_text("away")


@pytest.mark.usefixtures("forgive_network")
@pytest.mark.full
def test_signing_out_cuts_off_the_other_tab(open_browser):
    table = create(sign_up(open_browser(), "Leaver"), "cardbattle", opponent="computer")
    other = table.context.new_page()
    other.goto("/")
    other.click("[popovertarget=menu]")
    other.get_by_text("Sign out").click()
    expect(table.locator("h1")).to_have_text("Sign in as Leaver to return to this match.")


def test_the_language_and_preferences_are_switched_and_kept(open_browser):
    page = create(open_browser(PHONE, locale="es"), "cardbattle", opponent="computer")
    expect(page.locator("#end-turn")).to_have_text("Terminar turno")
    page.tap("[popovertarget=menu]")
    for name in ("muted", "patterns", "suits"):
        page.check(f"[data-preference={name}]")
    page.tap("[name=language][value=en]")
    expect(page.locator("#end-turn")).to_have_text("End turn")
    expect(page.locator("html[data-muted][data-patterns][data-suits]")).to_be_attached()
    expect(page.locator(".suit-chart .suit-D").first).to_have_css("color", "rgb(11, 87, 208)")


@pytest.mark.full
def test_two_new_accounts_pair_play_to_a_flag_and_rematch(open_browser):
    pages = [sign_up(open_browser(), name) for name in ("Quick", "Quicker")]
    for page in pages:
        # The shortest clock has no button, and the test should not take three minutes.
        page.locator("#blokus [value='180+2']").evaluate("button => button.value = '10+0'")
        page.click("#blokus [value='10+0']")
    for page in pages:
        has_status(page, "playing")
    violet, orange = sorted(map(connected, pages), key=lambda page: page.url)
    act(violet, "e10")
    at_ply(orange, 1)
    act(orange, "j5")
    orange.reload()
    expect(orange.locator(".far .clock.low[data-running]")).to_contain_text("0:0")
    expect(orange.locator(".ending")).to_have_text("Time ran out.")
    expect(orange.locator(".near .change")).to_contain_text("+")
    expect(violet.locator(".near .change")).to_contain_text("-")
    finished = code_of(violet)
    violet.get_by_role("button", name="Rematch").click()
    orange.get_by_role("button", name="Accept").click()
    violet.wait_for_url("**/seat/1/")
    orange.wait_for_url("**/seat/0/")
    assert code_of(violet) == code_of(orange) != finished


@pytest.mark.full
def test_a_challenge_appears_on_any_page_and_can_be_accepted(open_browser):
    challenged, challenger = sign_up(open_browser(PHONE), "Reader"), sign_up(open_browser(), "Bold")
    challenged.goto("/rules/blokus/")
    challenger.goto("/players/Reader/")
    challenger.get_by_role("link", name="Challenge").first.click()
    challenger.get_by_role("button", name="Play").click()
    expect(challenged.locator("#bell .count")).to_have_text("1")
    challenged.tap("#open-notices")
    challenged.get_by_role("button", name="Accept").tap()
    for page in (challenger, challenged):
        has_status(page, "playing")


@pytest.mark.full
def test_a_win_is_claimed_from_an_opponent_who_has_left(open_browser, site):
    violet, orange = seat_both(open_browser(), open_browser(), "blokus", clock="600+0")
    act(violet, "e10")
    at_ply(orange, 1)
    act(orange, "j5")
    violet.close()
    expect(orange.locator(".far .presence")).to_have_text("away")
    expect(orange.locator("#do-claim")).to_be_hidden()
    site.shell(
        f"match = Match.objects.filter(code={code_of(orange)!r})\n"
        "long_ago = timezone.now() - timedelta(seconds=61)\n"
        "Seat.objects.filter(match__in=match, number=0).update(present_until=long_ago)\n"
        "match.update(clock_read_at=long_ago, version=F('version') + 1)\n"
        "from gameportal.live import topics\n"
        "topics.announce(topics.of_presence(match.get().pk))"
    )
    orange.click("#do-claim")
    expect(orange.locator(".headline")).to_have_text("You won")


@pytest.mark.full
def test_an_admin_finds_a_match_and_aborts_it_before_the_players_eyes(open_browser, site):
    violet, _ = seat_both(open_browser(), open_browser(), "blokus")
    post(violet, f"{violet.url}act/", action="e10", ply=0)
    admin = sign_up(open_browser(), "Boss")
    site.query("UPDATE accounts_user SET is_staff = 1, is_superuser = 1 WHERE username = 'Boss'")
    admin.goto("/admin/")
    admin.get_by_text("Running matches").click()
    admin.fill("#searchbar", code_of(violet))
    admin.keyboard.press("Enter")
    expect(admin.locator("#result_list tbody tr")).to_have_count(1)
    admin.click("#result_list tbody a")
    expect(admin.locator(".field-position svg")).to_be_visible()
    expect(admin.locator("#moves")).to_contain_text("I1 on e10")
    admin.go_back()
    admin.check("#action-toggle")
    admin.select_option("[name=action]", "abort")
    admin.click("[name=index]")
    admin.click("[name=confirmed]")
    expect(violet.locator(".ending")).to_have_text("The staff stopped the match.")
