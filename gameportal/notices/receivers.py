from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from gameportal import events
from gameportal.core.text import Text
from gameportal.live.topics import announce
from gameportal.matches.table import Table
from gameportal.notices import board, turns
from gameportal.notices.models import Kind, Notice, Subscription
from gameportal.notices.wording import shown
from gameportal.web.downloads import File, json_file


@receiver(events.match_changed)
def follow_match(table: Table, before: dict[str, Any], **kwargs: Any) -> None:
    turns.follow(table, before)


@receiver(events.seat_visited)
def count_as_seen(table: Table, seat: int, **kwargs: Any) -> None:
    board.take_down(Notice.objects.filter(player=table.seats[seat].player_id, match=table.match.pk))


@receiver(events.player_told)
def tell(player_id: int, text: Text, url: str, **kwargs: Any) -> None:
    board.give(player_id, Kind.OTHER, None, sentence=text.template, gaps=text.params, url=url)


@receiver(events.guest_adopted)
def keep_notices(guest: Player, account: Player, **kwargs: Any) -> None:
    known = account.notices.exclude(match=None).values("match")
    if guest.notices.exclude(match__in=known).update(player=account):
        announce(board.topic(account.pk))


@receiver(events.collecting_data)
def give_notices(player: Player, **kwargs: Any) -> list[File]:
    notices = [
        {
            "kind": item.notice.kind,
            "text": item.text,
            "link": item.url,
            "at": item.notice.created_at,
        }
        for item in shown(player.notices.order_by("pk"))
    ]
    by_mail = Subscription.objects.filter(player=player).values("language", "site").first()
    return [json_file("notices.json", {"notices": notices, "by_mail": by_mail})]
