import re

import pytest

from cardbattle import rules as cards
from cardbattle.coach import measuring
from gameportal.coach import Choice
from gameportal.games import GAMES
from gameportal.jobs.queue import Queue
from tests.support import arena
from tests.support.environment import PASSWORD
from tests.support.people import let_worker_work, refusal, unzipped


@pytest.mark.parametrize(("slug", "least"), [("blokus", 12), ("cardbattle", 6)])
def test_every_lesson_is_listed_and_can_be_solved_and_every_idea_has_one(guest, slug, least):
    coach = GAMES[slug].coach
    assert set(re.findall(f'href="/learn/{slug}/([\\w-]+)/"', guest.read("/learn/"))) == set(
        coach.lessons
    )
    assert len(coach.lessons) >= least
    assert coach.ideas.keys() <= coach.lessons.keys()
    for name, lesson in coach.lessons.items():
        assert len(lesson.steps) >= 2
        for number, step in enumerate(lesson.steps, 1):
            url = f"/learn/{slug}/{name}/?step={number}"
            assert guest.get(url).context["course"].remark.startswith(str(step.text))
            assert guest.solves(url, step.exercise).context["course"].standing == "solved"
    assert f"Lessons done: {len(coach.lessons)} of" in guest.read("/progress/")


def test_the_card_lessons_choices_are_clearly_the_best():
    steps = [step for lesson in GAMES["cardbattle"].coach.lessons.values() for step in lesson.steps]
    for choice in (step.exercise for step in steps if isinstance(step.exercise, Choice)):
        view, right = cards.view(choice.start, choice.seat), cards.parse(choice.right[0])
        assert measuring.decision(view, right).cost == 0
        assert measuring.decision(view, cards.EndTurn(), right).cost >= choice.coach.mistake


# The weaker a rule's effect, the more games it needs. BattleCard's "order" and "race" showed none,
# so their lessons state no rule.
_GAMES = {
    "blokus": {"big-first": 20, "areas": 100, "blocks": 30, "urgent-first": 50, "ways-out": 40}
    | {"last-place": 160, "keep-a-piece": 160, "leaks": 1000},
    "cardbattle": {
        "suits": 200,
        "guess": 200,
        "traps": 500,
        "defend": 600,
        "fights": 800,
        "lead": 1500,
    },
}


@pytest.mark.full
@pytest.mark.parametrize(
    ("slug", "rule"), [(slug, rule) for slug in _GAMES for rule in _GAMES[slug]]
)
def test_a_simple_player_who_follows_a_rule_beats_one_who_does_not(slug, rule):
    score, error = arena.worth_of(slug, rule, _GAMES[slug][rule])
    assert score - 2 * error > 0.5


def test_what_is_no_lesson_is_refused(guest):
    for url in ("nothing/", "corners/?step=0", "corners/?step=4", "corners/?step=x"):
        assert refusal(guest.get(f"/learn/blokus/{url}")) == (404, "no_lesson")
    assert refusal(guest.get("/learn/blokus/corners/drills/")) == (404, "no_drill")
    assert "misses a star" in guest.post("/learn/blokus/first-piece/", {"action": "j5"}).text


def test_a_drill_waits_judges_any_move_and_follows_me_into_my_account(guest, ana):
    url = guest.get("/learn/blokus/big-first/drills/").url
    drill = GAMES["blokus"].coach.drills[int(url.split("/")[3]) - 1]
    smallest = {"action": drill.coach.rules.notate(drill.coach.rules.legal(drill.start)[0])}
    assert "data-ask-again" in guest.post(url, smallest).text
    let_worker_work(Queue.ENGINE)
    assert "Cost: about" in guest.post(url, smallest).text
    assert guest.get("/learn/blokus/big-first/drills/").url == url
    assert guest.solves(url, drill).context["topic"].drills_solved == 1
    guest.post("/accounts/login/", {"login": "Ana", "password": PASSWORD})
    assert ana.get("/learn/blokus/big-first/drills/").url != url
    assert '"drill"' in unzipped(ana.get("/accounts/data/"))["learning.json"]
