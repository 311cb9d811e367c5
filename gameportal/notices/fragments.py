from dataclasses import dataclass

from django.db.models import F

from gameportal.core.clock import epoch_milliseconds
from gameportal.display.listings import Row, rows
from gameportal.live.fragments import Context, LiveFragment
from gameportal.models import Match
from gameportal.notices import board
from gameportal.notices.models import Kind, Notice
from gameportal.notices.wording import shown

_MOST_SHOWN, _MOST_TURNS_SHOWN = 20, 5


def _running(player_id: int, seated_at: str) -> list[Row]:
    """The player's matches with other people, the most pressing first."""
    matches = Match.objects.playing().filter(seats__player=player_id, against_computer=False)
    # Following a quick game from its own table would cost a load for each move.
    matches = matches.exclude(code=seated_at, clock__contains="+")
    ordered = matches.order_by(F("due_at").asc(nulls_last=True), "clock_read_at", "pk")
    own = (row.seen_from(int(row.seats[1].player_id == player_id)) for row in rows(ordered))
    return [row for row in own if row.has_opponent]


@dataclass(frozen=True)
class Bell(LiveFragment):
    """The header's news: a call to a game, the matches that wait for a move, and the notices."""

    player_id: int
    # The code of the match at which the reader sits, which speaks for itself.
    seated_at: str = ""
    template = "notices/bell.html"

    def topics(self) -> list[str]:
        return [board.topic(self.player_id)]

    def load(self) -> Context:
        notices = Notice.objects.filter(player=self.player_id).exclude(kind=Kind.TURN)
        if self.seated_at:
            notices = notices.exclude(match__code=self.seated_at)
        items = shown(notices.order_by("-pk")[:_MOST_SHOWN])
        running = _running(self.player_id, self.seated_at)
        turns = [row for row in running if row.is_own_turn and not row.match.is_live]
        quick = [row for row in running if row.match.is_live]
        begun = [item.row for item in items if item.row and item.is_call]
        return {
            "items": items,
            "count": notices.count() if items else 0,
            "quick": quick,
            "turn_count": len(turns),
            "turns": turns[:_MOST_TURNS_SHOWN],
            "next_turn": self._next(turns),
        } | _call([row for row in quick if row.is_own_turn] + quick + begun, begun)

    def matches_in(self, context: Context) -> list[Match]:
        return [row.match for row in context["quick"]]

    def _next(self, turns: list[Row]) -> Row | None:
        """From one of them it is the one after, so that pressing again reaches each."""
        codes = [row.match.code for row in turns]
        start = codes.index(self.seated_at) + 1 if self.seated_at in codes else 0
        return turns[start % len(turns)] if turns else None


def _call(candidates: list[Row], begun: list[Row]) -> Context:
    if not candidates:
        return {"call": None}
    match, own = (row := candidates[0]).match, row.own or 0
    minutes, seconds = divmod(match.time_left[own] // 1000 if match.is_live else 0, 60)
    is_running = match.is_live and row.is_own_turn
    return {
        "call": row,
        "is_new": any(other.match == match for other in begun),
        "runs_out_at": epoch_milliseconds(match.due_at) if is_running and match.due_at else "",
        "time_left": f"{minutes}:{seconds:02}" if match.is_live else "",
    }
