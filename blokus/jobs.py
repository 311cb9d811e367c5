from datetime import timedelta

from blokus import rules
from blokus.models import Review
from gameportal.jobs.queue import Queue, job
from gameportal.matches import fair_play
from gameportal.matches.table import Table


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
    Review.objects.filter(pk=review.pk).update(opinions=review.opinions)
    return not review.is_done
