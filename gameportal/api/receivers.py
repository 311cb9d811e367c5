from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from gameportal import events
from gameportal.api import jobs, tokens, topics
from gameportal.api.models import Bot
from gameportal.live.topics import announce
from gameportal.matches.table import Table
from gameportal.models import Status


@receiver(events.match_changed)
def wake_bots(table: Table, before: dict[str, Any], **kwargs: Any) -> None:
    bots = [seat.player_id for seat in table.seats if seat.is_bot and seat.player_id]
    if table.match.invited_id and before.get("status", Status.WAITING) == Status.WAITING:
        bots += Bot.objects.filter(pk=table.match.invited_id).values_list("pk", flat=True)
    if bots:
        announce(*map(topics.of_matches, bots))


@receiver([events.player_banned, events.player_leaving])
def reach_bots(signal: Any, player: Player, **kwargs: Any) -> None:
    job = jobs.ban_bot if signal is events.player_banned else jobs.delete_bot
    if signal is events.player_banned:
        player.bots.filter(player__user__is_active=True).update(is_closed_with_owner=True)
    for bot in player.bots.all():
        tokens.revoke(bot)
        job.add(bot.pk)
    if player.is_bot:
        tokens.revoke(player.bot)


@receiver(events.player_renamed)
def show_new_name(player: Player, **kwargs: Any) -> None:
    if player.user_id:
        announce(topics.BOTS)
