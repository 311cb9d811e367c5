"""Putting notices up, and taking them down."""

from typing import Any

from django.db.models import QuerySet

from gameportal.core.text import Text
from gameportal.jobs import queue
from gameportal.live.topics import announce
from gameportal.models import Match
from gameportal.notices.models import Kind, Notice, Subscription


def topic(player_id: int) -> str:
    return f"notices.{player_id}"


def give(player_id: int, kind: Kind, match: Match | None, **fields: Any) -> None:
    if match:
        Notice.objects.filter(player=player_id, match=match.pk).delete()
    notice = Notice.objects.create(
        player_id=player_id, kind=kind, match_id=match.pk if match else None, **fields
    )
    announce(topic(player_id))
    if Subscription.objects.filter(player=player_id).exists():
        queue.named("notices.mail").add(notice.pk, player_id=player_id)


def tell(player_id: int, text: Text, url: str = "") -> None:
    """Of what is no step of a match. The text is stored as given, so it names nobody else."""
    give(player_id, Kind.OTHER, None, sentence=text.template, gaps=text.params, url=url)


def take_down(notices: QuerySet[Notice]) -> None:
    if players := set(notices.values_list("player", flat=True)):
        notices.delete()
        announce(*map(topic, players))
