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
        playing = [
            phones[name] for name in teacher.locator(".small-board span span").all_inner_texts()
        ]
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
