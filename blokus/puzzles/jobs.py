from dataclasses import asdict
from datetime import timedelta

from blokus.puzzles.models import MissedWin
from gameportal.jobs.queue import Queue, job
from gameportal.learning.models import Review
from gameportal.matches import fair_play
from gameportal.matches.table import Table


@job("puzzles.missed_wins", Queue.BACKGROUND, lease=timedelta(minutes=10))
def set_missed_wins(match_id: int) -> timedelta | None:
    """Makes a puzzle of the last proved win that each player let slip."""
    # Imported late: numba would add 135 MB to every web process.
    from blokus.puzzles.setter import missed_win

    if not (review := Review.objects.select_related("match").filter(match=match_id).first()):
        return None
    table = Table.of(review.match)
    history = table.history()
    waiting = {seat.number: seat.player_id for seat in table.seats if seat.player_id}
    for ply, judged in reversed(list(enumerate(review.judgements))):
        seat = judged.seat
        if seat not in waiting or not judged.lead + judged.cost > 0 >= judged.lead:
            continue
        asker = fair_play.Asker(waiting[seat], table.match.ended_at)
        try:
            puzzle = fair_play.ask(table.game, history[ply], asker, missed_win)
        except fair_play.RunningError:
            return timedelta(minutes=1)
        if puzzle and judged.played not in puzzle.wins.split():
            found = {"player_id": waiting.pop(seat), "puzzle": asdict(puzzle)}
            MissedWin.objects.get_or_create(match_id=match_id, ply=ply, defaults=found)
    return None
