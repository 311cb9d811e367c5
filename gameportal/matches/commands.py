"""What a seat may send, checked in one place whether it came by POST or by socket."""

import re
from collections.abc import Mapping
from typing import Any

from gameportal.core.text import Text, UserError
from gameportal.matches import turns
from gameportal.matches.gate import Actor
from gameportal.matches.table import Table

_PLY = re.compile(r"[0-9]{1,9}")


def move(actor: Actor, fields: Mapping[str, Any], seen: int | None = None) -> None:
    """`action` in the record's notation, and `ply`, the number of actions so far."""
    action = fields.get("action")
    turns.act(actor, action if isinstance(action, str) else "", ply_in(actor, fields), seen)


def ply_in(actor: Actor, fields: Mapping[str, Any]) -> int:
    if _PLY.fullmatch(ply := str(fields.get("ply"))):
        return int(ply)
    Table.read(actor.code).check_holder(actor.seat, actor.player_id)
    raise UserError("bad_ply", Text("“ply” must be the number of actions so far."))
