from datetime import timedelta
from functools import partial
from random import Random

from cardbattle import rules
from cardbattle.bot import judging
from cardbattle.models import Review
from gameportal.jobs.queue import Queue, job
from gameportal.matches import fair_play
from gameportal.matches.table import Table


@job("cardbattle.review", Queue.ENGINE, lease=timedelta(seconds=20))
def review_next_decision(match_id: int) -> bool:
    review = Review.objects.select_related("match").filter(match=match_id).first()
    if review is None or review.is_done:
        return False
    table, ply = Table.of(review.match), review.progress
    state = table.history()[ply]
    # The same seed in every position keeps the graph from jumping with the deals.
    review.chances.append(round(judging.first_seats_chance(state, Random(0)), 3))
    if ply < table.match.ply:
        played = rules.parse(table.moves.values_list("action", flat=True)[ply])
        view, asker = rules.view(state, state.turn.seat), fair_play.Asker(None)
        judge = partial(judging.judge, played=played, rng=Random(ply))
        if slip := fair_play.ask(table.game, view, asker, judge):
            figures = round(slip.cost, 3), round(slip.error, 3)
            review.slips.append([ply, rules.notate(slip.better), *figures])
    Review.objects.filter(pk=review.pk).update(chances=review.chances, slips=review.slips)
    return not review.is_done
