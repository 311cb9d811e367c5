"""From the lobby to the result, by each way of playing."""

import re

import pytest
from playwright.sync_api import expect

from blokus import records
from blokus import rules as blokus
from cardbattle import rules as cards
from tests.support.browsing import PHONE, act, at_ply, code_of, connected, create, has_status
from tests.support.games import oracle
from tests.support.hands import Finger, Keyboard, Mouse
from tests.support.staging import deal, short_game


class Wire:
    """An opponent whose way of playing is not being tested."""

    def __init__(self, page):
        self.page = page

    def press(self, selector):
        self.page.click(selector)

    def play_blokus(self, move):
        act(self.page, blokus.notate(move))

    def play_cards(self, action):
        act(self.page, cards.notate(action))


@pytest.fixture(params=["mouse and touch", pytest.param("keyboard", marks=pytest.mark.full)])
def hands(request, open_browser):
    if request.param == "keyboard":
        return Keyboard(open_browser()), Wire(open_browser(locale="es"))
    return Mouse(open_browser()), Finger(open_browser(PHONE, locale="es"))


def meet_in_the_lobby(hands, game):
    host, joiner = hands
    for hand in hands:
        hand.page.goto("/")
        connected(hand.page)
    code = code_of(create(host.page, game, opponent="lobby"))
    joiner.press(f"#join-{code}")
    joiner.press("#ask-name [value=skip]")
    for hand in hands:
        has_status(hand.page, "playing")


def assert_result(hands, winner, reason):
    expect(hands[0].page.locator(".headline")).to_contain_text(["You won", "You lost"][winner])
    expect(hands[1].page.locator(".headline")).to_contain_text(
        ["Has perdido", "Has ganado"][winner]
    )
    expect(hands[0].page.locator("#announcer")).to_contain_text(reason)


@pytest.mark.full
def test_blokus(hands):
    game = min(
        (r for r in oracle("blokus") if r["winner"] is not None), key=lambda r: len(r["trace"])
    )
    meet_in_the_lobby(hands, "blokus")
    for ply, move in enumerate(records.read(game["record"])[0].actions):
        hand = hands[game["trace"][ply][0]]
        at_ply(hand.page, ply)
        hand.play_blokus(blokus.parse(move))
    own, other = (89 - left for left in game["trace"][-1][2:])
    assert_result(hands, game["winner"], f"{own} squares to {other}.")
    scores = [str(own), str(other)]
    expect(hands[1].page.locator(".score b")).to_have_text(scores)
    expect(hands[0].page.locator("#log li[data-seat]")).to_have_count(ply + 1)


@pytest.mark.full
def test_cardbattle(hands, site):
    seed, actions = short_game()
    meet_in_the_lobby(hands, "cardbattle")
    state = deal(site, hands[0].page, seed)
    for action in actions:
        hand = hands[state.turn.seat]
        at_ply(hand.page, state.ply)
        hand.play_cards(action)
        state = cards.apply(state, action)
        if fight := getattr(state.events[-1], "fight", None):
            totals = [str(fight.attacker_total), str(fight.target_total)]
            for viewer in hands:
                expect(viewer.page.locator(".fight .total")).to_have_text(totals)
    assert_result(hands, state.outcome.winner, "The last barrier fell.")
    expect(hands[1].page.locator("#log li")).to_have_count(len(actions))


@pytest.mark.full
def test_blokus_against_the_computer_with_a_hint_and_a_takeback(open_browser, site):
    site.wait_for_computer()
    page = open_browser()
    page.goto("/")
    page.click("#blokus [value=computer]")
    connected(page).click("#do-hint")
    expect(page.locator(".note.hint")).to_be_visible()
    page.click("#do-hint")
    page.click("[data-do=place]")
    at_ply(page, 2)
    expect(page).to_have_title("● Your turn · Blokus Duo · Game Portal")
    page.click("#do-takeback")
    at_ply(page, 0)
    expect(page.locator("#log li")).to_have_count(0)


@pytest.mark.full
def test_cardbattle_against_the_computer(open_browser):
    page = create(open_browser(PHONE), "cardbattle", opponent="computer", level=2, seat=1)
    expect(page.locator(".far .fighter")).to_have_count(1)
    hint = page.locator(".note.hint")
    page.tap("#do-hint")
    # The deal decides whether the move has an idea to give first.
    if "Press again" in hint.inner_text():
        # A second tap this soon would count as a double one, which is ignored.
        page.click("#do-hint")
    expect(hint).to_contain_text(re.compile("Place|End your turn"))
    # It may think for less time than there is between two looks.
    page.evaluate("""() => document.addEventListener("table:changed", () => {
      window.hasThought ||= document.querySelector(".headline.thinking")?.textContent;
    })""")
    page.tap("#end-turn")
    assert page.wait_for_function("() => window.hasThought").json_value() == "Thinking"
    expect(page.locator(".headline")).to_have_text("Your turn")
