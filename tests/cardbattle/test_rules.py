import pytest

from cardbattle import rules
from cardbattle.rules import PACK, Fight
from cardbattle.rules.actions import parse_card
from gameportal.core.rules import ActionError, Outcome


def dealt(*hands):
    """A game whose hands begin with these cards."""
    decks = []
    for hand in map(str.split, hands):
        rest = [card.code for card in PACK if card.code not in hand]
        decks.append([*rest[:5], *hand, *rest[5:]])
    return rules.start({"decks": decks})


def after(state, actions):
    for action in actions.split(", "):
        state = rules.apply(state, rules.parse(action))
    return state


@pytest.mark.parametrize(
    ("attacker", "target", "totals"),
    [
        ("KS", "4C", (13, 10)),
        ("5S", "5D", (9, 5)),
        ("5H", "5S", (5, 7)),
        ("5H", "5C", (7, 5)),
        ("5D", "5C", (9, 5)),
        ("5D", "5H", (5, 5)),
    ],
)
def test_a_bonus_goes_to_the_card_that_earns_it(attacker, target, totals):
    fight = Fight(parse_card(attacker), parse_card(target), True)
    assert (fight.attacker_total, fight.target_total) == totals


@pytest.mark.parametrize(
    ("attacker", "position", "survivors", "barriers"),
    [
        ("9H", "attack", (True, False), 4),
        ("8H", "attack", (False, False), 5),
        ("7H", "attack", (False, True), 5),
        ("9H", "defence", (True, False), 5),
        ("8H", "defence", (True, True), 5),
        ("7H", "defence", (False, True), 5),
    ],
)
def test_the_table_of_fights(attacker, position, survivors, barriers):
    actions = f"place {attacker} attack 1, end, place 8D {position} 1, end, attack 1 1"
    state = after(dealt(attacker, "8D"), actions)
    assert tuple(bool(side.zone[0]) for side in state.sides) == survivors
    assert rules.scores(state) == (5, barriers)


@pytest.mark.parametrize(
    ("actions", "code"),
    [
        ("place KS attack 1, barrier 1", "first_turn"),
        ("place KS attack 1, place QS attack 2", "one_per_turn"),
        ("place KD attack 1", "not_in_hand"),
        ("place KS attack 1, switch 1", "just_placed"),
        ("place KS defence 1, end, end, barrier 1", "in_defence"),
        ("place KS attack 1, end, end, barrier 1, barrier 1", "has_attacked"),
        ("place KS attack 1, end, place 8D defence 2, end, barrier 1", "guarded"),
        ("place KS attack 1, end, place 8D defence 2, end, attack 1 1", "no_target"),
        ("place KS attack 4", "no_such_slot"),
    ],
)
def test_a_refusal_names_its_cause(actions, code):
    with pytest.raises(ActionError) as refusal:
        after(dealt("KS QS", "8D"), actions)
    assert refusal.value.code == code


def test_twenty_quiet_turns_are_a_draw():
    state = after(dealt("KS", "8D"), ", ".join(["end"] * 19))
    assert state.outcome is None
    assert after(state, "end").outcome == Outcome(None, "stalled")


def test_whoever_must_draw_from_an_empty_deck_loses():
    state = dealt("KS", "8D")
    state = state._replace(sides=(state.sides[0]._replace(deck=()), state.sides[1]))
    assert after(state, "place KS attack 1, end, end").outcome == Outcome(1, "deck")
