"""Putting notices up, and taking them down."""

from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet

from gameportal.core.text import Text
from gameportal.jobs import queue
from gameportal.live.topics import announce
from gameportal.models import Match, Seat
from gameportal.notices.models import Device, Kind, Notice, Subscription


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
    if match and _is_worth_a_push(kind, match):
        for device in Device.objects.filter(player=player_id).values_list("pk", flat=True):
            queue.named("notices.push").add(notice.pk, device, player_id=player_id)


def _is_worth_a_push(kind: Kind, match: Match) -> bool:
    """A slow match's result takes the place of its "Your turn"."""
    if match.is_live:
        return kind in (Kind.CHALLENGE, Kind.BEGAN)
    return kind not in (Kind.DECLINED, Kind.EXPIRED)


def tell(player_id: int, text: Text, url: str = "") -> None:
    """Of what is no step of a match. The text is stored as given, so it names nobody else."""
    give(player_id, Kind.OTHER, None, sentence=text.template, gaps=text.params, url=url)


def put_aside(notices: QuerySet[Notice]) -> None:
    """Where a slow match still waits for the reader's move, that much remains to be told."""
    own_turn = Seat.objects.filter(
        match=OuterRef("match"), player=OuterRef("player"), number=F("match__to_move")
    ).exclude(match__clock__contains="+")
    if players := set(notices.values_list("player", flat=True)):
        notices.exclude(Exists(own_turn)).delete()
        notices.filter(Exists(own_turn)).update(kind=Kind.TURN)
        announce(*map(topic, players))


def take_down(notices: QuerySet[Notice]) -> None:
    if players := set(notices.values_list("player", flat=True)):
        notices.delete()
        announce(*map(topic, players))
