"""Which matches strangers may find. Lists apply it through `Match.objects.listed_for`."""

from collections.abc import Sequence

from gameportal.matches import policies
from gameportal.models import Match, Seat


def is_public(match: Match, seats: Sequence[Seat]) -> bool:
    """Offered to strangers, rated, or played by programs alone. A tournament decides for itself."""
    if policies.of(match).keeps_publicity:
        return match.is_public
    return match.listed or (match.started_at is not None and _is_for_show(match, seats))


def may_show_rematch(match: Match, seats: Sequence[Seat]) -> bool:
    """To a spectator. A rematch is offered to nobody else, so it can be the more private."""
    return not match.is_public or _is_for_show(match, seats)


def _is_for_show(match: Match, seats: Sequence[Seat]) -> bool:
    are_programs = all(seat.level or seat.is_bot for seat in seats)
    return match.rated or (are_programs and not policies.of(match).shares_device)
