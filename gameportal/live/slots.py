"""Puts a player's own part in a slot of every page, and keeps it fresh there."""

from collections.abc import Callable
from typing import Any

from django.template import Context

from accounts.players import player_id
from gameportal.live.fragments import ON_EVERY_PAGE, LiveFragment
from gameportal.web.slots import fill


def fill_live(slot: str, part_for: Callable[[int], LiveFragment], order: int = 50) -> None:
    def loaded(context: Context) -> dict[str, Any] | None:
        player = player_id(request) if (request := context.get("request")) else None
        return part_for(player).load() if player else None

    fill(slot, part_for(0).template, loaded, order)
    ON_EVERY_PAGE.append(lambda visitor: part_for(visitor.player_id) if visitor.player_id else None)
