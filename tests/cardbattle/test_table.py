from cardbattle import rules, table
from gameportal.games import Scene
from tests.cardbattle.test_rules import after, dealt


def drawn(state, seat=0):
    return table.draw(Scene(rules.view(state, seat), ("Ana", "Beto"), seat, is_playing=True))


def test_only_the_choices_that_apply_are_offered():
    state = after(dealt("KS", "4C"), "place KS attack 1, end, end")
    labels = [[choice.label for choice in menu.choices] for menu in drawn(state)["menus"]]
    assert labels == [["In attack", "In defence"], ["Attack a barrier", "Change position"]]
    assert drawn(state, 1)["menus"] == []


def test_a_card_that_cannot_act_says_why_and_end_turn_stands_out():
    context = drawn(after(dealt("KS", "4C"), "place KS attack 1"))
    assert "first turn" in context["menus"][1].reason
    assert context["has_nothing_left"]


def test_a_face_up_target_has_a_forecast_and_a_face_down_one_none():
    def forecasts(position):
        state = after(dealt("KS", "4C"), f"place KS attack 1, end, place 4C {position} 1, end")
        return drawn(state)["sides"][0]["slots"][0]["forecasts"]

    assert forecasts("attack") == [("1", "13 : 10", "Win + barrier", "good")]
    assert forecasts("defence") == []


def test_both_players_see_the_fight_with_the_bonus_under_its_card():
    state = after(dealt("5H", "2S"), "place 5H attack 1, end, place 2S attack 1, end, attack 1 1")
    for seat in (0, 1):
        fight = drawn(state, seat)["fight"]
        assert [card["sum"] + card["total"] for card in fight["cards"]] == ["5", "2 + 2 = 4"]
        assert fight["consequence"] == "5♥ wins, and a barrier falls"


def test_warnings_of_a_low_deck_and_of_a_draw():
    state = after(dealt("KS", "4C"), ", ".join(["end"] * 14))
    state = state._replace(sides=(state.sides[0], state.sides[1]._replace(deck=rules.PACK[:2])))
    deck, draw = drawn(state)["warnings"]
    assert "deck of Beto: 2" in deck
    assert "after 6 more turns" in draw
