from random import Random
from statistics import fmean

import pytest

from cardbattle import records, rules
from cardbattle.coach import faults, measuring
from cardbattle.coach.lessons import table
from cardbattle.rules.redeal import dealt_afresh
from gameportal.core.coaching import Judgement
from gameportal.core.records import Record
from gameportal.games import GAMES
from gameportal.jobs.queue import Queue
from gameportal.learning import verdict
from tests.support import arena
from tests.support.people import Chair, let_worker_work, play_on, refusal

GAME = GAMES["cardbattle"]


def moves(seed):
    return list(arena.played(GAME, [arena.level(GAME, 1)] * 2, seed))[:-1]


def test_passing_up_a_win_is_a_mistake_and_taking_it_is_not():
    view = rules.view(table((1, 1), "8H", ""), 0)
    passed = measuring.decision(view, rules.EndTurn())
    assert (passed.better, passed.fault.idea) == ("barrier 1", "race")
    assert passed.cost > 30
    assert "8♥" in GAME.coach.describe_fault(passed.fault)
    assert measuring.decision(view, rules.parse("barrier 1")).cost == 0


@pytest.mark.parametrize(
    ("position", "played", "better", "says"),
    [
        (
            ("KS", "8C"),
            "attack 1 1",
            "end",
            "With its suit bonus, their 8♣ is a match for your K♠.",
        ),
        (("9S", "QD"), "end", "attack 1 1", "With its suit bonus, your 9♠ beats their Q♦."),
        (("9H", "4H"), "end", "attack 1 1", "Your 9♥ could beat their 4♥."),
        (
            ("4H", "9H"),
            "end",
            "switch 1",
            "Their 9♥ beats your 4♥. In attack, that costs you a barrier.",
        ),
        (("AH", "9H/?"), "attack 1 1", "end", "Your A♥ beats about 0 in 10"),
    ],
)
def test_a_sentence_names_the_cards(position, played, better, says):
    fault = faults.of(
        rules.view(table((5, 5), *position), 0), rules.parse(played), rules.parse(better)
    )
    assert says in GAME.coach.describe_fault(fault)


def test_every_pair_of_actions_gets_a_sentence():
    for state, _action in moves(1):
        view, actions = rules.view(state, state.turn.seat), rules.legal(state)
        for played, better in zip(actions, reversed(actions), strict=True):
            assert GAME.coach.describe_fault(faults.of(view, played, better)).endswith(".")


def test_another_deal_that_looks_the_same_is_judged_the_same_and_exports_whole():
    setup = rules.new_setup(Random(2))
    played = moves(2)
    for ply in range(4, len(played), 7):
        (state, action), written = played[ply], [rules.notate(each) for _, each in played[:ply]]
        seat = state.turn.seat
        other = rules.start(afresh := dealt_afresh(setup, written, seat, Random(ply)))
        assert other != state
        assert rules.view(other, seat) == rules.view(state, seat)
        assert measuring.judge(other, action, rules.EndTurn()) == measuring.judge(
            state, action, rules.EndTurn()
        )
        (record,) = records.read(records.write(Record(afresh, ())))
        assert rules.start(record.setup | {"opening": record.actions}) == other


@pytest.mark.full
def test_a_good_draw_is_lucky_and_all_draws_together_are_not(monkeypatch):
    monkeypatch.setattr(measuring, "_LUCK_DEALS", 300)
    state, lucks = table((3, 3), "QH", "4D/d", turn=5), {}
    own, enemy = state.sides[1], state.sides[0]._replace(hand=tuple(rules.PACK[:4]))
    unseen = [card for card in rules.PACK[4:] if card.code != "4D"]
    for card in unseen:
        deck = (card, *[each for each in unseen if each != card][:30])
        before = state._replace(sides=(enemy._replace(deck=deck), own))
        after = rules.apply(before, rules.EndTurn())
        lucks[card.code], _ = measuring.luck_of(before, rules.EndTurn(), after)
    assert max(lucks.values()) > 10
    assert abs(fmean(lucks.values())) < 3


def test_a_verdict_adds_up_and_can_blame_the_cards():
    steps = [
        Judgement(0, "", 0, "", cost=4, merit=20, luck=(-20, 15)),
        Judgement(1, "", 0, "", cost=6),
    ]
    lost = verdict.of(steps, 0, winner=1)
    assert lost == (0, -20, -15, -4, 6, True)
    assert 50 + sum(lost[1:5]) + lost.rest == 0
    assert lost.sentence == "You played well, and the cards were against you."
    assert "mistakes cost you more" in lost._replace(own_mistakes=-60).sentence


@pytest.mark.parametrize(
    ("cost", "merit", "words"), [(6, 0, "mistakes made it worse"), (0.6, 1.9, "You played well")]
)
def test_in_a_hopeless_game_good_play_is_told_from_cheap_mistakes(cost, merit, words):
    step = Judgement(0, "", 0, "", cost=cost, merit=merit, luck=(-45, 0))
    assert words in verdict.of([step], 0, winner=1).sentence


def test_a_review_waits_for_the_end_and_one_can_play_on(ana, beto):
    play_on(chairs := ana.versus(beto, "cardbattle"), 3)
    url = f"/cardbattle/{chairs[0].code}/"
    assert (
        refusal(ana.post(f"{url}review/")) == refusal(ana.post(f"{url}2/play/")) == (403, "no_help")
    )
    chairs[1].does("resign")
    assert "The review is queued" in beto.post(f"{url}review/").text
    let_worker_work(Queue.ENGINE)
    page = beto.read(f"{url}review/")
    assert page.index("What cost you most") < page.index("Mistakes of Ana")
    new, old = Chair(ana, ana.post(f"{url}3/play/")), chairs[0].table.state
    assert new.table.view_for(new.number) == rules.view(old, new.number)
    assert new.table.state != old
