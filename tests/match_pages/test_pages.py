import re
from itertools import pairwise

import pytest
from django.utils.html import strip_tags

from blokus import records
from gameportal.display.wording import clock_name
from gameportal.matches.table import Table
from tests.support.environment import ROOT
from tests.support.games import oracle
from tests.support.people import Chair, let_computer_think, play_on


def words(html, name):
    return strip_tags(re.search(rf'class="{name}[^>]*>(.*?)</(h2|p|small)>', html)[1])


def test_a_result_leads_with_the_score_and_the_list_has_the_passes(ana, beto):
    def passes(game):
        movers = [row[0] for row in game["trace"][:-1]]
        return sum(seat == following for seat, following in pairwise(movers))

    game = next(row for row in oracle("blokus") if row["winner"] == 0 and passes(row))
    chairs = ana.versus(beto)
    for action, row in zip(records.read(game["record"])[0].actions, game["trace"], strict=False):
        chairs[row[0]].plays(action)
    won, lost = (89 - left for left in game["trace"][-1][2:])
    assert [(words(c.page, "headline"), words(c.page, "ending")) for c in chairs] == [
        (f"You won by {won - lost}", f"{won} squares to {lost}"),
        (f"You lost by {won - lost}", f"{lost} squares to {won}"),
    ]
    assert [re.search(r'class="result (\w+)', c.page)[1] for c in chairs] == ["won", "lost"]
    log = ana.read(f"{chairs[0].url}log/")
    assert (log.count('class="pass"'), log.count("<svg")) == (passes(game), chairs[0].match.ply)


def test_a_loss_to_the_computer_offers_the_review_and_no_next_level(guest):
    chair = guest.create(opponent="computer", level=1)
    chair.plays()
    let_computer_think(chair)
    chair.does("resign")
    assert "#review" in chair.page
    assert "next-level" not in chair.page


def test_a_replay_opens_from_my_side(ana, beto, stranger):
    chairs = ana.versus(beto, "cardbattle")
    chairs[0].does("resign")
    for path in ("", "at/0/"):
        pages = [person.read(f"/m/{chairs[0].code}/{path}") for person in (ana, beto, stranger)]
        assert [re.search(r'class="bar near[^>]*"(\d)"', page)[1] for page in pages] == list("010")


def test_a_rematch_from_a_position_is_another_try(guest):
    url = guest.imports("(;GM[Blokus Duo];B[e10];W[j5];B[f11,g11])")
    chair = Chair(guest, guest.post(f"/blokus/{url.split('/')[2]}/1/play/"))
    start = chair.table.state
    chair.plays()
    chair.does("resign")
    chair.does("rematch/offer")
    again = Table.read(chair.match.rematch)
    assert (again.state, again.seats[1].level) == (start, None)
    assert again.match.seat_url(1) in chair.page


def test_a_shared_devices_table_follows_the_turn(guest):
    chair = guest.create("cardbattle", opponent="local")
    chair.plays("end")
    shown = set(re.findall(r'data-card="(\w+)"', chair.page))
    assert shown == {card.code for card in chair.table.state.sides[1].hand}
    assert "Pass the device to Player 2" in chair.page


def test_with_no_clock_the_claim_is_shown_after_a_week_and_not_after_a_minute(ana, beto):
    chairs = ana.versus(beto)
    play_on(chairs, 2)
    page, since = chairs[1].page, chairs[1].match.clock_read_at.timestamp()
    shown_at = int(re.search(r'data-claim-at="(\d+)"', page)[1]) / 1000
    assert shown_at - since == pytest.approx(7 * 24 * 3600)
    assert "data-claim-after" not in page


def test_the_language_can_be_changed_on_a_page_that_answered_a_post(ana, beto, stranger):
    chairs = ana.versus(beto)
    play_on(chairs, 1)
    url = f"/m/{chairs[0].code}/"
    for headers, expected in (({"Referer": f"http://testserver{url}"}, url), ({}, "/")):
        refused = stranger.post(f"{url}join/", headers=headers)
        back = re.search(r'name="next" value="([^"]*)"', refused.text)[1]
        page = stranger.post("/language/", {"language": "es", "next": back}, follow=True)
        assert (page.status_code, page.request["PATH_INFO"]) == (200, expected)
        assert '<html lang="es">' in page.text


@pytest.mark.parametrize(
    ("clock", "name"), [("180+2", "3 min + 2 s"), ("600+0", "10 min"), ("90+1", "1 min 30 s + 1 s")]
)
def test_a_clock_is_named_with_its_units(clock, name):
    assert clock_name(clock) == name


def test_the_stylesheets_ask_nothing_that_safari_16_lacks():
    sheets = [*ROOT.glob("[a-z]*/**/static/*/*.css")]
    assert len(sheets) > 5
    for sheet in sheets:
        css = sheet.read_text()
        assert not re.search(r"light-dark\(|color-mix\(|\((width|height) *[<>]", css), sheet
        assert css.count("user-select") == 2 * css.count("-webkit-user-select"), sheet
