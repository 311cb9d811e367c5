"""Questions that a page asks and the worker answers."""

import hashlib
from typing import Any

from django.http import HttpRequest

from accounts.players import ensure_player, player_id
from gameportal.core.coaching import Judgement
from gameportal.games import Game
from gameportal.jobs.models import Job
from gameportal.jobs.queue import Kind
from gameportal.learning.jobs import judge_a_try
from gameportal.learning.models import Opinion
from gameportal.matches import fair_play
from gameportal.web import throttle


def ask(
    request: HttpRequest, game: Game[Any], state: Any, action: str, better: str
) -> Judgement | None:
    """POST it again until there is an answer. Raises RunningError."""
    # The answer holds a reply to the try, so it is the position after it that must be free.
    after = game.rules.apply(state, game.rules.parse(action))
    fair_play.check(game, after, fair_play.Asker(player_id(request)))
    position = game.rules.dump(state)
    key = digest(game.slug, position, action, better)
    if stored := Opinion.objects.filter(pk=key).first():
        return Judgement.load(stored.judgement)
    if request.method == "POST":
        ensure_player(request)
        queue(request, judge_a_try, key, game.slug, position, action, better)
    return None


def queue(request: HttpRequest, job: Kind, key: str, *arguments: Any) -> None:
    """In place of the visitor's last question, whose position they have left."""
    player = player_id(request)
    visitor = digest(player or throttle.address_of(request))
    own, name = Job.objects.filter(name=job.name, key__startswith=visitor), visitor + key
    if not own.filter(key=name).exists():
        throttle.limit_hourly(request, "analyses")
        own.delete()
        job.add(key, *arguments, player_id=player, key=name)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
