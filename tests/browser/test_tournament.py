import csv
import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import PHONE, act, connected, post, sign_up

AT_A_BOARD = re.compile("/seat/")


@pytest.mark.full
def test_five_phones_and_a_projector_from_the_address_to_the_sheet(open_browser):
    teacher = sign_up(open_browser(), "Teacher")
    teacher.goto("/t/new/")
    teacher.fill("[name=name]", "Year 9")
    teacher.fill("[name=players]", "4")
    expect(teacher.locator("[name=rounds]")).to_have_value("3")
    teacher.fill("[name=rounds]", "2")
    expect(teacher.locator("#plan")).to_contain_text("about 17 minutes")
    teacher.check("[name=clock][value='300+5']")
    expect(teacher.locator("#plan")).to_contain_text("about 28 minutes")
    expect(teacher.locator("[name=rounds]")).to_have_value("2")
    teacher.get_by_role("button", name="Create the tournament").click()
    address = teacher.input_value("#link")
    teacher.goto(f"{address}projector/")

    phones = {name: open_browser(PHONE) for name in ("Zoë", "Íñigo", "Li", "Omar", "=Sam")}
    for name, phone in phones.items():
        phone.goto(address)
        phone.fill("[name=name]", name)
        phone.get_by_role("button", name="Join").tap()
        expect(phone.locator("#standings [aria-current]")).to_have_text(name)
        expect(teacher.locator("#standings")).to_contain_text(name)
        connected(phone)

    for number in (1, 2):
        teacher.get_by_role("button", name=f"Start round {number}").click()
        expect(teacher.locator(".small-board:not(:has(strong))")).to_have_count(2)
        playing = [phones[name] for name in teacher.locator(".small-board .name").all_inner_texts()]
        for phone in playing:
            phone.wait_for_url(AT_A_BOARD)
            connected(phone)
        act(playing[1], "e10")
        expect(teacher.locator(".small-board").first).to_have_attribute("data-ply", "1")
        for phone in playing[::2]:
            post(phone, f"{phone.url}resign/")
        for phone in playing:
            phone.wait_for_url(address)
            expect(phone.locator("#standings tr[aria-current]")).to_be_visible()

    expect(teacher.locator(".podium")).to_be_visible()
    teacher.goto(address)
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Standings (CSV)").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert {row["name"] for row in rows} == {"Zoë", "Íñigo", "Li", "Omar", "'=Sam"}
    assert sum(float(row["points"]) for row in rows) == 6


@pytest.mark.full
def test_three_boards_fit_and_an_onlooker_is_taken_to_their_game(open_browser):
    screen = sign_up(open_browser({"viewport": {"width": 1280, "height": 720}}), "Projecting")
    address = post(screen, "/t/new/", name="Cup", game="blokus", rounds=2, games_per_round=2).url
    phones = [open_browser(PHONE) for _ in range(6)]
    for name, phone in zip("ABCDEF", phones, strict=True):
        phone.goto(address)
        post(phone, f"{address}join/", name=name)
    watcher = phones[0]
    for page in (screen, watcher):
        page.goto(f"{address}projector/")
        connected(page)
    screen.click("#next-round")
    watcher.wait_for_url(AT_A_BOARD)
    expect(screen.locator(".small-board small")).to_have_text(["3:00"] * 6)
    assert screen.evaluate("document.documentElement.scrollHeight") == 720
    first_game = watcher.url
    post(watcher, f"{first_game}resign/")
    expect(watcher).to_have_url(re.compile(f"^(?!{first_game}).*/seat/"))
    post(watcher, f"{watcher.url}resign/")
    expect(watcher).to_have_url(address)
    expect(screen.locator(".small-board strong")).to_have_text(re.compile("[B-F] wins"))
