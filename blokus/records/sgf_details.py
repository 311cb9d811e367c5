"""What a `.blksgf` game says besides its moves: names, date, result and remarks."""

import datetime
import re

from blokus import rules
from blokus.records.sgf_properties import COMMENT, MARKS, SEAT_OF_MOVE, SETUP, TO_PLAY, text_of
from blokus.records.sgf_syntax import Properties, unescape
from blokus.records.sgf_terms import (
    COLOURS,
    DRAW,
    ENDED_AS,
    ENDING_LETTERS,
    NO_RESULT,
    TURNED,
    result_text,
)
from blokus.rules import State
from gameportal.core.decoding import codec_named
from gameportal.core.notes import Notes
from gameportal.core.records import DECLARED_DRAWS, DECLARED_WINS, MAX_EVENT_LENGTH
from gameportal.core.rules import Outcome
from gameportal.core.text import Text

_KEPT = ("PB", "PW", "DT", "RE", "EV", "RO", ENDED_AS)
# These describe the file, and say nothing about the game.
_TECHNICAL = ("GM", "FF", "CA", "AP", "ST", "SZ", TURNED)
_ACCOUNTED_FOR = {*_KEPT, *_TECHNICAL, *SEAT_OF_MOVE, *SETUP, *MARKS, TO_PLAY, COMMENT}
_ENDING_OF_LETTER = {letter: ending for ending, letter in ENDING_LETTERS.items()}
_DATE = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})(?![0-9])")


class Details:
    """They may stand in any node of the main line. The first value of each counts."""

    def __init__(self, line: list[Properties], notes: Notes) -> None:
        self._notes = notes
        self._values: Properties = {}
        for node in line:
            for name, values in node.items():
                for value in values:
                    if value.strip() or name in MARKS:
                        self._values.setdefault(name, []).append(value)
        self.has_comments = COMMENT in self._values
        self.has_marks = not MARKS.isdisjoint(self._values)

    def players(self) -> tuple[str, str]:
        return self._notes.name(self._whole("PB")), self._notes.name(self._whole("PW"))

    def occasion(self) -> tuple[str, str]:
        """The event and the round."""
        name = self._notes.name
        return name(self._whole("EV"), MAX_EVENT_LENGTH), name(self._whole("RO"))

    def date(self) -> datetime.date | None:
        written = self._text("DT")
        found = _DATE.match(written)
        try:
            date = datetime.date(int(found[1]), int(found[2]), int(found[3])) if found else None
        except ValueError:
            date = None
        return self._notes.date(written, date, rest=written[found.end() :] if found else "")

    def ending(self, final: State) -> tuple[Outcome | None, str]:
        """The result, or else why the match was called off."""
        written, played = self._text("RE"), rules.outcome(final)
        result = played or _declared_result(written)
        reason = self._text(ENDED_AS)
        if result and not played:
            possible = DECLARED_DRAWS if result.winner is None else DECLARED_WINS
            if reason.lower() in possible:
                return Outcome(result.winner, reason.lower()), ""
        called_off = self._notes.called_off(reason, result)
        if played and not _agrees(written, result_text(played, final)):
            self._notes.overruled_result(written, result_text(played, final))
        elif not (called_off and written.lower() == NO_RESULT.lower()):
            self._notes.declared_result(written, result)
        return result, called_off

    def note_the_rest(self) -> tuple[Text, ...]:
        """Returns the notes about what a tree would have kept."""
        notes, earlier = self._notes, len(self._notes.all)
        if self.has_comments:
            notes.add(Text("Comments were left out."))
        if self.has_marks:
            notes.add(Text("Marks for good and bad moves were left out."))
        notes.unread(name for name in self._values if name not in _ACCOUNTED_FOR)
        kept_by_a_tree = notes.all[earlier:]
        notes.repeated(name for name in _KEPT if len(set(self._values.get(name, ()))) > 1)
        note_charset(self._values, notes)
        return kept_by_a_tree

    def _whole(self, name: str) -> str:
        return unescape(self._values.get(name, [""])[0])

    def _text(self, name: str) -> str:
        return text_of(self._values, name)


def note_charset(root: Properties, notes: Notes) -> None:
    name = text_of(root, "CA")
    if name and not codec_named(name) and not name.upper().startswith("UTF"):
        notes.add(
            Text("The character set “%(name)s” is unknown: some letters may be wrong.", name=name)
        )


def _agrees(written: str, played: str) -> bool:
    plain = written.upper().replace(" ", "").removesuffix(".0")
    return plain in ((DRAW, "DRAW") if played == DRAW else (played, played[:2], played[:1]))


def _declared_result(written: str) -> Outcome | None:
    """An ending that the moves do not show: `W+R`, `B+Time`, `Draw`."""
    winner, _, how = written.upper().replace(" ", "").partition("+")
    if winner in (DRAW, "DRAW"):
        return Outcome(None, "agreed")
    if winner in COLOURS and how[:1] in _ENDING_OF_LETTER:
        return Outcome(COLOURS.index(winner), _ENDING_OF_LETTER[how[0]])
    return None
