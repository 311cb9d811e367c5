"""How names, clocks and results are put into words."""

import math
import re
from collections.abc import Sequence
from typing import Any

from django.template.defaultfilters import floatformat
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.names import BOT_SUFFIX, GUEST_SUFFIX
from gameportal.core.clock import TimeControl
from gameportal.games import Game
from gameportal.matches import policies
from gameportal.models import Match, Seat, Status

_LEVEL_NAMES = _("Beginner"), _("Easy"), _("Medium"), _("Hard"), _("Expert")
_LONG_WORD = re.compile(r"\S{13,}")

ENDINGS = {
    "resigned": _("By resignation."),
    "time": _("Time ran out."),
    "abandoned": _("The loser left the match."),
    "agreed": _("By agreement."),
    "banned": _("The loser's account was closed by the staff."),
    "adjudicated": _("The tournament's organiser set the result."),
    "round_ended": _("The tournament's organiser ended the round."),
    "annulled": _("The tournament's organiser called the game off."),
    "unplayed": _("Neither player made a move."),
    "stopped": _("The staff stopped the match."),
    "aborted": _("The match was aborted."),
    "cancelled": _("The match was cancelled."),
    "declined": _("The challenge was declined."),
    "expired": _("Nobody joined in time."),
    "unfinished": _("The record stops before the end."),
}


def describe_ending(game: Game[Any], ending: str) -> str:
    return str(game.endings.get(ending) or ENDINGS.get(ending, ending))


def shown_name(name: str) -> str:
    if name.endswith(GUEST_SUFFIX):
        return gettext("%(name)s (guest)") % {"name": name.removesuffix(GUEST_SUFFIX)}
    return name


def unbroken(text: Any) -> str:
    """As HTML in which a word that no line can hold, such as a name, ends in an ellipsis."""
    html = str(conditional_escape(text))
    return mark_safe(_LONG_WORD.sub(r'<bdi class="name">\g<0></bdi>', html))


def breakable(address: str) -> str:
    """As HTML that may break anywhere, since an address is no use unless it is all there."""
    return format_html('<span class="address">{}</span>', address)


def versus(names: Sequence[str]) -> str:
    return f" {gettext('vs')} ".join(names)


def level_name(level: int, game: Game[Any]) -> str:
    along = game.levels.index(level) / max(len(game.levels) - 1, 1)
    return f"{level} · {_LEVEL_NAMES[math.ceil(along * (len(_LEVEL_NAMES) - 1))]}"


def strength_name(strength: float) -> str:
    return gettext("Level %(level)s") % {"level": floatformat(strength)}


def player_name(player: Player) -> str:
    return shown_name(player.name) + BOT_SUFFIX * player.is_bot or guest_name(player.pk)


def guest_name(player_id: int) -> str:
    """For a guest who has given none. No two share it, and it lasts as long as their session."""
    return gettext("Guest %(number)d") % {"number": player_id}


def seat_name(seat: Seat, match: Match) -> str:
    if seat.level:
        return strength_name(seat.level)
    if policies.of(match).shares_device:
        return gettext("Player %(number)d") % {"number": seat.number + 1}
    if seat.name:
        return shown_name(seat.name) + BOT_SUFFIX * seat.is_bot
    if seat.player_id:
        return guest_name(seat.player_id)
    if match.imported:
        return str(match.kind.side_names[seat.number])
    was_held = match.started_at or seat.rating is not None
    return gettext("Deleted account") if was_held else gettext("Open seat")


def rating_text(seat: Seat) -> str:
    """After the match, if it is over. A question mark means provisional."""
    if seat.rating is None:
        return ""
    return f"{seat.rating + (seat.rating_change or 0)}{'?' if seat.provisional else ''}"


def change_text(seat: Seat) -> str:
    if seat.rating_change is None:
        return ""
    return f"{seat.rating_change:+}" if seat.rating_change else "±0"


def clock_name(clock: str) -> str:
    if not clock:
        return gettext("No clock")
    control = TimeControl.parse(clock)
    if control.days:
        return ngettext("%(days)d day", "%(days)d days", control.days) % {"days": control.days}
    minutes, seconds = divmod(control.seconds, 60)
    # The symbols of these units are the same in every language.
    start = " ".join(f"{n} {unit}" for n, unit in ((minutes, "min"), (seconds, "s")) if n)
    return f"{start} + {control.increment} s" if control.increment else start


def short_clock_name(clock: str) -> str:
    """Without its increment."""
    return clock_name(clock).partition(" + ")[0]


def result_text(match: Match, names: tuple[str, ...], viewer: int | None = None) -> str:
    if match.status != Status.OVER:
        return gettext("In progress") if match.started_at else gettext("Waiting for an opponent")
    if match.outcome is None:
        return gettext("No result")
    if match.winner is None:
        return gettext("Draw")
    if viewer is None:
        return gettext("%(name)s won") % {"name": names[match.winner]}
    return gettext("You won") if viewer == match.winner else gettext("You lost")
