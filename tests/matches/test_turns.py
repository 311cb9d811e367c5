import pytest

from gameportal.live.hub import hub
from tests.support.people import refusal


@pytest.mark.parametrize(
    ("seat", "fields", "expected"),
    [
        (0, {"action": "e10", "ply": 1}, (409, "stale")),
        (1, {"action": "j5", "ply": 0}, (422, "not_your_turn")),
        (0, {"action": "a1", "ply": 0}, (422, "start")),
        (0, {"action": "hello", "ply": 0}, (422, "no_such_square")),
        (0, {"ply": 0}, (422, "no_such_square")),
        (0, {"action": "e10"}, (422, "bad_ply")),
        (0, {"action": "e10", "ply": "\u0660"}, (422, "bad_ply")),
    ],
)
def test_a_refused_action_says_why_and_changes_nothing(ana, beto, seat, fields, expected):
    chairs = ana.versus(beto)
    before = chairs[0].table.pack()
    assert refusal(chairs[seat].tries("act", **fields)) == expected
    assert chairs[0].table.pack() == before


def test_htmx_gets_the_reason_as_a_toast_in_its_language(ana, beto):
    violet, _ = ana.versus(beto)
    headers = {"HX-Request": "true", "Accept-Language": "es"}
    answer = ana.post(f"{violet.url}act/", {"action": "a1", "ply": 0}, headers=headers)
    assert answer["HX-Retarget"] == "#toast"
    assert answer.text.strip() == "<p>La primera pieza debe cubrir un inicio libre.</p>"


def test_a_double_click_acts_once(ana, beto):
    first, _ = ana.versus(beto, "cardbattle")
    assert [first.tries("act", action="end", ply=0).status_code for _ in "12"] == [204, 409]
    assert first.table.moves.count() == 1


def test_nobody_acts_before_the_start_or_after_the_end(ana, beto):
    chair = ana.create()
    assert refusal(chair.tries("act", action="e10", ply=0)) == (409, "not_started")
    beto.join(chair).does("resign")
    assert refusal(chair.tries("act", action="e10", ply=0)) == (409, "match_over")
    assert refusal(chair.tries("resign")) == (409, "match_over")
    assert (chair.match.winner, chair.match.ending) == (0, "resigned")
    assert "You won" in chair.page


def test_a_move_is_told_only_once_it_is_committed(
    ana, beto, monkeypatch, django_capture_on_commit_callbacks
):
    violet, _ = ana.versus(beto, clock="60+0")
    told = []
    monkeypatch.setattr(hub, "publish", lambda message: told.append(message["table"]))
    with django_capture_on_commit_callbacks(execute=True):
        violet.plays("e10")
        assert told == []
    assert [table.state for table in told] == [violet.table.state]


def test_a_pass_is_announced_to_both(ana, beto):
    violet, orange = ana.versus(beto)
    setup = {"placed": [[1, "a1"], [0, "b2"]]}
    rules = violet.table.game.rules
    violet.table.position_row.update(setup=setup, state=rules.dump(rules.start(setup)))
    violet.plays("c3,c4")
    assert "Beto has no move left." in violet.page
    assert "You have no move left, and pass." in orange.page
