from dataclasses import asdict
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from gameportal.core.rules import Json
from gameportal.games import GAMES
from gameportal.jobs.queue import Queue, job
from gameportal.learning.coaches import coach_of
from gameportal.learning.models import Opinion, Review
from gameportal.matches import fair_play
from gameportal.matches.table import Table

_OPINIONS_KEPT = timedelta(days=90)


@job("learning.review", Queue.ENGINE, lease=timedelta(seconds=20))
def review_next_action(match_id: int) -> bool | timedelta:
    review = Review.objects.select_related("match").filter(match=match_id).first()
    if review is None or review.is_done:
        return False
    table, ply = Table.of(review.match), len(review.steps)
    game, coach = table.game, coach_of(table.game)
    action = game.rules.parse(table.moves.values_list("action", flat=True)[ply])
    asker = fair_play.Asker(review.requested_by_id, table.match.ended_at)
    try:
        judged = fair_play.ask(game, table.history()[ply], asker, lambda s: coach.judge(s, action))
    except fair_play.RunningError:
        return timedelta(minutes=1)
    review.steps.append(asdict(judged))
    with transaction.atomic():
        Review.objects.filter(pk=review.pk).update(steps=review.steps)
        if review.is_done:
            coach.after_review(match_id, review.requested_by_id)
    return not review.is_done


@job("learning.judge", Queue.ENGINE, lease=timedelta(seconds=20))
def judge_a_try(key: str, slug: str, position: Json, action: str, better: str) -> None:
    """Only `opinions.ask` reads its answers, and that checks fair play each time."""
    coach, rules = coach_of(GAMES[slug]), GAMES[slug].rules
    judged = coach.judge(rules.load(position), rules.parse(action), rules.parse(better))
    Opinion.objects.get_or_create(key=key, defaults={"judgement": asdict(judged)})


@job("learning.tidy", Queue.TIDYING, every=timedelta(days=1))
def tidy_opinions() -> None:
    Opinion.objects.filter(made_at__lt=timezone.now() - _OPINIONS_KEPT).delete()
