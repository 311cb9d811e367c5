from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from blokus import rules
from blokus.models import Evaluation, Review
from gameportal.core.rules import Json
from gameportal.jobs.queue import Queue, job, named
from gameportal.matches import fair_play
from gameportal.matches.table import Table

# Simulations. The first answer comes at once, and no step keeps the next visitor waiting long.
_DEEPENING = 1_500, 8_000, 30_000
# Someone who is stepping through a game has moved on by then, and that cancels the job.
_BETWEEN_STEPS = timedelta(seconds=1)
_EVALUATIONS_KEPT = timedelta(days=90)


@job("blokus.review", Queue.ENGINE, lease=timedelta(seconds=20))
def review_next_position(match_id: int) -> bool | timedelta:
    # Imported late: numba would add 135 MB to every web process.
    from blokus.engine.player import analyse

    review = Review.objects.select_related("match").filter(match=match_id).first()
    if review is None or review.is_done:
        return False
    table = Table.of(review.match)
    asker = fair_play.Asker(review.requested_by_id, table.match.ended_at)
    try:
        analysis = fair_play.ask(table.game, table.history()[len(review.opinions)], asker, analyse)
    except fair_play.RunningError:
        return timedelta(minutes=1)
    best = rules.notate(analysis.best) if analysis.best else ""
    review.opinions.append([round(analysis.value, 3), best])
    with transaction.atomic():
        Review.objects.filter(pk=review.pk).update(opinions=review.opinions)
        if review.is_done:
            asker_id = review.requested_by_id
            named("puzzles.missed_wins").add(match_id, player_id=asker_id, key=str(match_id))
    return not review.is_done


@job("blokus.evaluate", Queue.ENGINE, lease=timedelta(seconds=20))
def deepen(key: str, position: Json, action: str) -> timedelta | None:
    """Only `evaluations.ask` reads its answers, and that checks fair play each time."""
    from blokus.engine import analysis

    stored, _ = Evaluation.objects.get_or_create(key=key)
    if stored.is_final:
        return None
    state = rules.load(position)
    if action:
        # As deep as a review, with whose values it is compared.
        verdicts = [analysis.judge(state, rules.parse(action))]
    else:
        verdicts = analysis.best_moves(state, _DEEPENING[stored.depth])
    stored.verdicts = [
        [round(each.chance, 3), round(each.value, 3), each.margin, [*map(rules.notate, each.line)]]
        for each in verdicts
    ]
    stored.depth += 1
    is_solved = all(each.margin is not None for each in verdicts)
    stored.is_final = bool(action) or is_solved or stored.depth == len(_DEEPENING)
    stored.save()
    return None if stored.is_final else _BETWEEN_STEPS


@job("blokus.tidy_evaluations", Queue.TIDYING, every=timedelta(days=1))
def tidy_evaluations() -> None:
    Evaluation.objects.filter(updated_at__lt=timezone.now() - _EVALUATIONS_KEPT).delete()
