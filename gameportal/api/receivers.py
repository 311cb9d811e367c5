from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from gameportal import events
from gameportal.api import jobs, tokens, topics
from gameportal.api.models import Bot
from gameportal.live.topics import announce
from gameportal.matches.table import Table
from gameportal.models import Status
from gameportal.web.downloads import File, json_file


@receiver(events.match_changed)
def wake_bots(table: Table, before: dict[str, Any], **kwargs: Any) -> None:
    bots = [seat.player_id for seat in table.seats if seat.is_bot and seat.player_id]
    if table.match.invited_id and before.get("status", Status.WAITING) == Status.WAITING:
        bots += Bot.objects.filter(pk=table.match.invited_id).values_list("pk", flat=True)
    if bots:
        announce(*map(topics.of_matches, bots))


@receiver(events.players_meeting)
def meet_as_owners(first: int | None, second: int | None, **kwargs: Any) -> None:
    """A bot is no way round a block."""
    owned = Bot.objects.filter(pk__in=[first or 0, second or 0]).exclude(owner=None)
    if owners := dict(owned.values_list("pk", "owner")):
        first, second = (owners.get(player or 0, player) for player in (first, second))
        events.players_meeting.send(Bot, first=first, second=second)


@receiver([events.player_banned, events.player_leaving])
def reach_bots(signal: Any, player: Player, **kwargs: Any) -> None:
    job = jobs.ban_bot if signal is events.player_banned else jobs.delete_bot
    for bot in player.bots.all():
        tokens.revoke(bot)
        job.add(bot.pk)
    if player.is_bot:
        tokens.revoke(player.bot)


@receiver(events.player_renamed)
def show_new_name(player: Player, **kwargs: Any) -> None:
    if player.user_id:
        announce(topics.BOTS)


@receiver(events.collecting_data)
def give_bots(player: Player, **kwargs: Any) -> list[File]:
    bots = [
        {"name": bot.player.name, "has_token": bool(bot.token_hash), "plays": bot.plays}
        for bot in player.bots.select_related("player")
    ]
    return [json_file("bots.json", {"bots": bots})] if bots else []
