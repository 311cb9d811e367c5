"""What a player may do with their match just now, apart from moving."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from gameportal.matches import offers, policies
from gameportal.matches.table import Table
from gameportal.models import Offer, Status


class Button(NamedTuple):
    # Relative to the seat's URL.
    path: str
    label: str
    is_primary: bool = False
    question: str = ""


def buttons(table: Table, seat: int) -> list[Button]:
    match = table.match
    if match.status == Status.WAITING:
        return []
    if match.offer and match.offered_by == seat:
        offered = [Button(f"{match.offer}/decline", _("Withdraw"))]
    elif match.offer:
        return [
            Button(f"{match.offer}/accept", _("Accept"), is_primary=True),
            Button(f"{match.offer}/decline", _("Decline")),
        ]
    else:
        offered = list(_offers(table, seat))
    if match.status == Status.OVER:
        return offered
    if policies.allows_hints(match) and match.to_move == seat:
        offered.insert(0, Button("hint", _("Hint")))
    if not match.is_under_way and policies.of(match).may_abort:
        offered.append(Button("abort", _("Abort")))
    return [*offered, Button("resign", _("Resign"), question=_("Resign this match?"))]


def _offers(table: Table, seat: int) -> Iterator[Button]:
    if table.seats[seat].unanswered_offers >= offers.MAX_UNANSWERED:
        return
    if offers.applies(table, seat, Offer.TAKEBACK):
        yield Button("takeback/offer", _("Take back"))
    if offers.applies(table, seat, Offer.DRAW):
        yield Button("draw/offer", _("Offer a draw"))
    if offers.applies(table, seat, Offer.REMATCH):
        yield Button("rematch/offer", _("Rematch"), is_primary=True)


def offer_text(table: Table, seat: int) -> str:
    match = table.match
    is_own = match.offered_by == seat
    if match.offer == Offer.DRAW:
        return _("You offered a draw.") if is_own else _("Your opponent offers a draw.")
    if match.offer == Offer.TAKEBACK:
        return _("You asked to take back.") if is_own else _("Your opponent asks to take back.")
    if match.offer == Offer.REMATCH:
        return _("You offered a rematch.") if is_own else _("Your opponent offers a rematch.")
    return ""
