"""How a match ended, for one viewer, and what they might do next."""

from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from gameportal.display import wording
from gameportal.matches import offers, policies, publicity
from gameportal.matches.table import Table


class Result(NamedTuple):
    # won, lost, drawn or void. To an onlooker, any win is a win.
    tone: str
    headline: str
    detail: str
    # Each seat with its points: the viewer's first, or else the winner's.
    score: tuple[tuple[int, int], ...]


def result(table: Table, names: tuple[str, str], seat: int | None) -> Result:
    match, game = table.match, table.game
    viewer = None if policies.of(match).shares_device else seat
    headline = wording.result_text(match, names, viewer)
    detail = wording.describe_ending(game, match.ending)
    if match.outcome is None:
        return Result("void", headline, detail, ())
    first = (match.winner or 0) if viewer is None else viewer
    tone = "drawn" if match.winner is None else "won" if match.winner == first else "lost"
    if not (points := game.points(game.rules.view(table.state, None))):
        return Result(tone, headline, detail, ())
    own, other = points[first], points[1 - first]
    if margin := game.describe_margin(match.ending, own, other):
        detail = margin
        if tone != "drawn":
            sentence = _("You won by %(margin)d") if tone == "won" else _("You lost by %(margin)d")
            sentence = _("%(name)s won by %(margin)d") if viewer is None else sentence
            headline = sentence % {"name": names[first], "margin": abs(own - other)}
    return Result(tone, headline, detail, ((first, own), (1 - first, other)))


def next_steps(table: Table, seat: int | None) -> dict[str, Any]:
    match, game = table.match, table.game
    steps: dict[str, Any] = {"replay_url": match.get_absolute_url() if match.started_at else ""}
    if match.rematch and seat is None and publicity.may_show_rematch(match, table.seats):
        steps["rematch_url"] = reverse("match", args=[match.rematch])
    if seat is None:
        return steps
    if match.rematch:
        new_seat = offers.seat_in_rematch(table, seat)
        steps["rematch_url"] = reverse("seat", args=[match.rematch, new_seat])
    if route := policies.of(match).leads_to:
        steps["onward_url"] = reverse(route, args=[match.code])
    steps["has_rematch"] = offers.applies(table, seat, "rematch")
    steps["is_offered_rematch"] = match.offer == "rematch" and match.offered_by != seat
    steps["has_review"] = game.coach and match.is_under_way
    steps["origin"], steps["code"] = match.origin, match.code
    level = table.seats[1 - seat].level
    if level and match.winner == seat and steps["has_rematch"] and int(level) + 1 in game.levels:
        steps["next_level"] = {"level": int(level) + 1, "seat": seat, "clock": match.clock}
    return steps
