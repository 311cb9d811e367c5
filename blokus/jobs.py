from datetime import timedelta

from django.utils import timezone

from blokus import rules
from blokus.models import Evaluation
from gameportal.core.rules import Json
from gameportal.jobs.queue import Queue, job

# Simulations. The first answer comes at once, and no step keeps the next visitor waiting long.
_DEEPENING = 1_500, 8_000, 30_000
# Someone who is stepping through a game has moved on by then, and that cancels the job.
_BETWEEN_STEPS = timedelta(seconds=1)
_EVALUATIONS_KEPT = timedelta(days=90)


@job("blokus.evaluate", Queue.ENGINE, lease=timedelta(seconds=20))
def deepen(key: str, position: Json) -> timedelta | None:
    """Only `evaluations.ask` reads its answers, and that checks fair play each time."""
    # Imported late: numba would add 135 MB to every web process.
    from blokus.engine import analysis

    stored, _ = Evaluation.objects.get_or_create(key=key)
    if stored.is_final:
        return None
    verdicts = analysis.best_moves(rules.load(position), _DEEPENING[stored.depth])
    stored.verdicts = [
        [round(each.chance, 3), each.margin, [*map(rules.notate, each.line)]] for each in verdicts
    ]
    stored.depth += 1
    is_solved = all(each.margin is not None for each in verdicts)
    stored.is_final = is_solved or stored.depth == len(_DEEPENING)
    stored.save()
    return None if stored.is_final else _BETWEEN_STEPS


@job("blokus.tidy_evaluations", Queue.TIDYING, every=timedelta(days=1))
def tidy_evaluations() -> None:
    Evaluation.objects.filter(updated_at__lt=timezone.now() - _EVALUATIONS_KEPT).delete()
