"""What a player may do with their match just now, apart from moving."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from gameportal.matches import offers, policies
from gameportal.matches.table import Table
from gameportal.models import Offer, Status

_KINDS = tuple(Offer.values)


class ShownOffer(NamedTuple):
    kind: str
    is_own: bool
    text: str
    # Who answers, if that may not be the seat that the table shows.
    answerer: int | None = None


def allowed(table: Table, seat: int) -> list[str]:
    """The buttons stay where they are on the page. These are the ones that are enabled."""
    match = table.match
    is_playing = match.status == Status.PLAYING
    may_offer = not match.offer and table.seats[seat].unanswered_offers < offers.MAX_UNANSWERED
    conditions = {
        "hint": policies.allows_hints(match) and match.to_move == seat,
        "abort": is_playing and not match.is_binding and policies.of(match).may_abort,
        "resign": is_playing,
        **{kind: may_offer and offers.applies(table, seat, kind) for kind in _KINDS},
    }
    return [name for name, holds in conditions.items() if holds]


def ever_allowed(table: Table) -> set[str]:
    """The buttons that the page has at all."""
    match, policy = table.match, policies.of(table.match)
    never = {
        "hint": not policies.allows_hints(match),
        "abort": not policy.may_abort,
        Offer.DRAW: match.against_computer,
        # An open match stops being rated if a guest joins it.
        Offer.TAKEBACK: table.game.has_secrets or (match.rated and match.status != Status.WAITING),
    }
    return {name for name in ("hint", "abort", *policy.offers) if not never.get(name)}


def shown_offer(table: Table, seat: int, names: tuple[str, str]) -> ShownOffer:
    kind, is_own = table.match.offer, table.match.offered_by == seat
    if policies.of(table.match).shares_device:
        answerer = 1 - (table.match.offered_by or 0)
        text = _("%(name)s, do you accept a draw?") % {"name": names[answerer]}
        return ShownOffer(kind, False, text, answerer)
    if kind == Offer.DRAW:
        text = _("You offered a draw.") if is_own else _("Your opponent offers a draw.")
    elif kind == Offer.TAKEBACK:
        text = _("You asked to take back.") if is_own else _("Your opponent asks to take back.")
    else:
        text = _("You offered a rematch.") if is_own else _("Your opponent offers a rematch.")
    return ShownOffer(kind, is_own, text)
