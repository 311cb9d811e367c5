from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q
from django.dispatch import receiver

from accounts.models import Player, User
from gameportal import events
from gameportal.core.refusals import ForbiddenError
from gameportal.core.text import Text
from gameportal.display.wording import player_name
from gameportal.matches import ratings
from gameportal.moderation.models import Block, Report
from gameportal.web.downloads import File, json_file


@receiver(events.players_meeting)
def keep_apart(first: int | None, second: int | None, **kwargs: Any) -> None:
    """The same words either way, so that a block is not announced."""
    pair = first or 0, second or 0
    if Block.objects.filter(
        Q(blocker=pair[0], blocked=pair[1]) | Q(blocker=pair[1], blocked=pair[0])
    ).exists():
        raise ForbiddenError("unavailable_player", Text("You cannot play with that player."))


@receiver(events.guest_adopted)
def carry_over(guest: Player, account: Player, **kwargs: Any) -> None:
    """Signing in is no way out of a block or a report."""
    for block in Block.objects.filter(Q(blocker=guest) | Q(blocked=guest)):
        blocker, blocked = (
            account.pk if pk == guest.pk else pk for pk in (block.blocker_id, block.blocked_id)
        )
        if blocker != blocked:
            Block.objects.get_or_create(blocker_id=blocker, blocked_id=blocked)
    guest.reports.update(reporter=account)
    Report.objects.filter(player=guest).update(player=account)
    _name_in_the_log(guest, "")


@receiver(events.player_leaving)
def keep_what_a_refund_needs(player: Player, **kwargs: Any) -> None:
    seats = list(ratings.losses_to(player.pk).values_list("pk", flat=True))
    Report.objects.filter(player=player, closed_at=None).update(losing_seats=seats)


@receiver([events.player_renamed, events.player_leaving])
def follow_in_the_log(signal: Any, player: Player, **kwargs: Any) -> None:
    _name_in_the_log(player, player.name if signal is events.player_renamed else "")


def _name_in_the_log(player: Player, name: str) -> None:
    """The admin's log has a copy of the name of whatever was changed."""
    for model, pk in ((Player, player.pk), (User, player.user_id)):
        entries = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(model))
        entries.filter(object_id=str(pk)).update(object_repr=name or f"#{pk}")


@receiver(events.collecting_data)
def give_blocks_and_reports(player: Player, **kwargs: Any) -> list[File]:
    """Those that they made. A report about them is the reporter's."""
    blocks = [player_name(block.blocked) for block in player.blocks.select_related("blocked")]
    reports = list(player.reports.values("player__name", "match__code", "reason", "created_at"))
    return [json_file("blocks-and-reports.json", {"blocks": blocks, "reports": reports})]
