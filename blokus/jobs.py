from datetime import timedelta

from blokus import rules
from blokus.models import Review
from gameportal.jobs.queue import Queue, job
from gameportal.matches.table import Table


@job("blokus.review", Queue.ENGINE, lease=timedelta(seconds=20))
def review_next_position(match_id: int) -> bool:
    # Imported late: numba would add 135 MB to every web process.
    from blokus.engine.player import analyse

    review = Review.objects.select_related("match").filter(match=match_id).first()
    if review is None or review.is_done:
        return False
    analysis = analyse(Table.of(review.match).history()[len(review.opinions)])
    best = rules.notate(analysis.best) if analysis.best else ""
    review.opinions.append([round(analysis.value, 3), best])
    Review.objects.filter(pk=review.pk).update(opinions=review.opinions)
    return not review.is_done
