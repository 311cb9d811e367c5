"""A notice in its reader's language."""

from collections.abc import Iterable
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from gameportal.core.text import Text
from gameportal.display.listings import Row, rows
from gameportal.models import Match, Status
from gameportal.notices.models import Kind, Notice


class Shown(NamedTuple):
    notice: Notice
    # The match from the reader's side.
    row: Row | None

    @property
    def text(self) -> str:
        if self.row is None:
            return Text(self.notice.sentence, **self.notice.gaps).render(_)
        return _sentence(self.notice.kind, self.row) % {"name": self._rival(self.row)}

    @property
    def deadline(self) -> str:
        """A sentence in the active time zone, if it is the reader's turn in a slow match."""
        if not (self.row and self.row.is_own_turn) or self.row.match.is_live:
            return ""
        if not self.row.match.deadline:
            return "" if self.notice.kind == Kind.TURN else _("Your turn")
        moment = date_format(timezone.localtime(self.row.match.deadline), "D j M, H:i")
        return _("Your turn, until %(moment)s") % {"moment": moment}

    @property
    def is_unasked(self) -> bool:
        """A challenge, which anyone can send."""
        return self.row is not None and self.row.own is None

    @property
    def url(self) -> str:
        if self.row is None:
            return self.notice.url
        if self.row.own is None:
            return self.row.match.get_absolute_url()
        return reverse("seat", args=[self.row.match.code, self.row.own])

    @property
    def is_call(self) -> bool:
        """A match has begun whose opponent is there now."""
        match = self.row and self.row.match
        is_on = match and match.status == Status.PLAYING and not match.is_by_days
        return bool(is_on) and self.notice.kind == Kind.BEGAN

    def _rival(self, row: Row) -> str:
        if row.own is None:
            return row.host_name
        return row.opponent_name if row.match.started_at else getattr(row.match.invited, "name", "")


def shown(notices: Iterable[Notice]) -> list[Shown]:
    """In two more queries, however many there are."""
    if not (notices := list(notices)):
        return []
    matches = Match.objects.filter(pk__in=[n.match_id for n in notices if n.match_id])
    found = {row.match.pk: row for row in rows(matches.select_related("invited"))}

    def row_of(notice: Notice) -> Row | None:
        row = found.get(notice.match_id or 0)
        if row is None:
            return None
        return row.seen_from(
            next((s.number for s in row.seats if s.player_id == notice.player_id), None)
        )

    return [Shown(notice, row_of(notice)) for notice in notices]


def _sentence(kind: str, row: Row) -> str:
    match kind:
        case Kind.CHALLENGE:
            return _("%(name)s challenges you")
        case Kind.DECLINED:
            return _("%(name)s declined your challenge")
        case Kind.EXPIRED if row.own is None:
            return _("A challenge from %(name)s has expired")
        case Kind.EXPIRED if row.match.invited_id:
            return _("Your challenge to %(name)s has expired")
        case Kind.EXPIRED:
            return _("Nobody joined your match in time")
        case Kind.BEGAN if row.match.origin == "tournament":
            return _("Your tournament game with %(name)s has begun")
        case Kind.BEGAN:
            return _("Your match with %(name)s has begun")
        case Kind.TURN:
            return _("Your turn against %(name)s")
        case Kind.HURRY:
            return _("Your time against %(name)s is running out")
        case Kind.DRAW:
            return _("%(name)s offers a draw")
        case Kind.TAKEBACK:
            return _("%(name)s asks to take a move back")
        case Kind.REMATCH:
            return _("%(name)s offers a rematch")
    if row.match.outcome is None:
        return _("Your match with %(name)s was aborted")
    if row.match.winner is None:
        return _("You drew with %(name)s")
    return _("You beat %(name)s") if row.verdict == "won" else _("You lost to %(name)s")
