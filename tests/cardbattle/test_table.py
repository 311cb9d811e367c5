import re

from django.utils.html import strip_tags

from cardbattle import rules
from cardbattle.drawing import context
from gameportal.display import jinja
from gameportal.games import Scene
from tests.cardbattle.test_rules import after, dealt


def drawn(state, seat=0):
    scene = Scene(rules.view(state, seat), ("Ana", "Beto"), seat, is_playing=True)
    return jinja.render("cardbattle/position.jinja", {"position": context.draw(scene)})


def texts(pattern, html):
    return [" ".join(strip_tags(found).split()) for found in re.findall(pattern, html, re.DOTALL)]


def test_only_the_choices_that_apply_are_offered():
    state, buttons = (
        after(dealt("KS", "4C"), "place KS attack 1, end, end"),
        r"<button\s[^>]*data-action.*?</button>",
    )
    labels = ["In attack", "In defence", "Attack a barrier", "Change position", "End turn"]
    assert texts(buttons, drawn(state)) == labels
    assert texts(buttons, drawn(state, 1)) == []
    assert "urgent" not in drawn(state)


def test_a_card_that_cannot_act_says_why_and_end_turn_stands_out():
    html = drawn(after(dealt("KS", "4C"), "place KS attack 1"))
    assert 'data-source="1" data-reason="Nobody may attack on their first turn.' in html
    assert "urgent" in html


def test_a_face_up_target_has_a_forecast_and_a_face_down_one_none():
    def forecasts(position):
        state = after(dealt("KS", "4C"), f"place KS attack 1, end, place 4C {position} 1, end")
        return texts('<span class="forecast.*?</span>', drawn(state))

    assert forecasts("attack") == ["13 : 10 Win + barrier"]
    assert forecasts("defence") == []


def test_both_players_see_the_fight_with_the_bonus_under_its_card():
    state = after(dealt("5H", "2S"), "place 5H attack 1, end, place 2S attack 1, end, attack 1 1")
    for html in (drawn(state, 0), drawn(state, 1)):
        assert texts('<span class="sum.*?</span>', html) == ["", "2 + 2"]
        assert texts('<b class="total.*?</b>', html) == ["5", "4"]
        assert "5♥ wins, and a barrier falls" in html


def test_my_turn_begins_with_the_whole_of_my_opponents():
    state = after(dealt("KS QS JS", "4C"), "place KS attack 1, end, end, place QS attack 2, end")
    turn = "place JS attack 3, attack 1 1, barrier 2, barrier 3, end"
    state = after(state, f"place 4C defence 1, end, {turn}")
    assert re.findall('<li title="([^"]*)"', drawn(state, 1)) == [
        "placed J♠ in attack",
        "attacked 4♣ with K♠, 13 to 10. K♠ wins",
        "broke a barrier with Q♠",
        "broke a barrier with J♠",
    ]
    assert "Beto let the turn go by." in drawn(after(state, "end"))


def test_the_nearest_end_is_warned_of():
    state, note = after(dealt("KS", "4C"), ", ".join(["end"] * 14)), '<p class="line note.*?</p>'
    assert "after 6 more turns" in texts(note, drawn(state))[0]
    state = state._replace(sides=(state.sides[0], state.sides[1]._replace(deck=rules.PACK[:2])))
    assert "deck of Beto: 2" in texts(note, drawn(state))[0]


def test_the_recap_has_each_bonus_and_keeps_my_own_card_face_down():
    state = after(
        dealt("5H 9C", "2S"), "place 5H attack 1, end, place 2S attack 1, end, attack 1 1"
    )
    recap = drawn(after(state, "place 9C defence 2, end"), 0).partition('class="recap')[2]
    assert texts('<span class="minis.*?</small>', recap) == ["5♥ 2♠+2 5 : 4", "? in defence"]
