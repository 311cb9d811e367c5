"""A page that was offline sends its move with the version that it had seen."""

from tests.support.people import play_on, refusal


def test_a_repeat_is_confirmed_and_not_played_again_even_after_the_end(ana, beto):
    violet, orange = ana.versus(beto)
    move = {"action": "e10", "ply": 0, "seen": violet.match.version}
    for _ in range(2):
        violet.does("act", **move)
    orange.does("resign")
    violet.does("act", **move)
    assert violet.match.ply == 1
    assert refusal(violet.tries("act", **move | {"action": "j5"})) == (409, "match_over")


def test_an_offer_meanwhile_does_no_harm(ana, beto):
    violet, orange = ana.versus(beto)
    violet.plays("e10")
    orange.plays("j5")
    seen = violet.match.version
    orange.does("draw/offer")
    violet.does("act", action="f11,g11", ply=2, seen=seen)
    assert violet.match.ply == 3


def test_another_position_with_the_same_ply_refuses_it(ana, beto):
    violet, orange = chairs = ana.versus(beto, casual="on")
    violet.plays("e10")
    orange.plays("j5")
    seen = violet.match.version
    orange.does("takeback/offer")
    violet.does("takeback/accept")
    play_on(chairs, 1)
    assert refusal(violet.tries("act", action="f11,g11", ply=2, seen=seen)) == (409, "stale")
