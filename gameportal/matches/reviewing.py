"""What the games' reviews share: a player may have only a few waiting."""

from django.conf import settings

from accounts.models import Player
from gameportal.core.refusals import TooManyError
from gameportal.core.text import Text
from gameportal.jobs.queue import Kind
from gameportal.matches.table import Table


def queue(job: Kind, table: Table, player: Player) -> None:
    """The job's name is the game's, and then `.review`."""
    if player.jobs.filter(name__endswith=".review").count() >= settings.LIMITS.waiting_reviews:
        raise TooManyError("too_many_reviews", Text("Wait for your other reviews to finish."))
    job.add(table.match.pk, player_id=player.pk, key=table.match.code)
