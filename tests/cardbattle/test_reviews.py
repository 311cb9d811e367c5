from random import Random

from cardbattle import bot, rules
from cardbattle.bot import judging
from cardbattle.bot.sampling import steps
from cardbattle.bot.sketch import guess
from cardbattle.models import Review
from gameportal.jobs.queue import Queue
from tests.support.people import let_worker_work, play_on, refusal


def positions(seed):
    rng = Random(seed)
    state = rules.start(rules.new_setup(rng))
    while (seat := rules.to_move(state)) is not None:
        action = bot.choose(rules.view(state, seat), 1, rng)
        yield state, rules.view(state, seat), action
        state = rules.apply(state, action)


def test_every_legal_action_can_be_judged():
    for seed in range(10):
        for state, view, _ in positions(seed):
            sketch = guess(view, Random(0))
            known = [sketch.action(step) for step in steps(sketch)]
            assert all(any(judging._is_same(a, b) for b in known) for a in rules.legal(state))


def test_passing_up_a_win_is_a_mistake_and_taking_it_is_not():
    def close_endings():
        for seed in range(200):
            *_, (state, view, action) = positions(seed)
            if state.sides[view.seat].standing == 1 and isinstance(action, rules.AttackBarrier):
                yield state, view, action

    state, view, winning = next(close_endings())
    slip = judging.judge(view, rules.EndTurn(), Random(0))
    assert slip.cost > 3 * slip.error
    assert judging.judge(view, winning, Random(0)) is None
    assert judging.first_seats_chance(rules.apply(state, winning), Random(0)) == 1 - view.seat


def test_what_it_claims_holds_on_other_deals():
    claims = 0
    for _, view, action in list(positions(3))[:14]:
        if slip := judging.judge(view, action, Random(0)):
            sketch, rng = guess(view, Random(0)), Random(1)
            own, better = (
                next(step for step in steps(sketch) if judging._is_same(sketch.action(step), each))
                for each in (action, slip.better)
            )
            deals = [guess(view, rng) for _ in range(500)]
            assert (
                sum(judging._result(d.copy(), better) - judging._result(d, own) for d in deals) > 0
            )
            claims += 1
    assert claims


def test_a_review_waits_for_the_end_and_is_given_only_the_movers_view(ana, beto, monkeypatch):
    chairs, seen, judge = ana.versus(beto, "cardbattle"), [], judging.judge
    play_on(chairs, 5)
    url = f"/cardbattle/{chairs[0].code}/review/"
    assert refusal(ana.post(url)) == refusal(ana.get(url)) == (403, "no_help")
    chairs[1].does("resign")
    assert "The review is queued" in beto.post(url).text
    monkeypatch.setattr(
        judging, "judge", lambda view, **rest: seen.append(view) or judge(view, **rest)
    )
    let_worker_work(Queue.ENGINE)
    assert seen == [rules.view(state, state.turn.seat) for state in chairs[0].table.history()[:5]]
    assert len(Review.objects.get().chances) == 6
    page = beto.read(url)
    assert page.index("Mistakes of Beto") < page.index("Mistakes of Ana")
