"""What a reader left out of a game or overruled, in the same words for every format."""

import datetime
from collections.abc import Iterable
from itertools import islice

from gameportal.core.records import CALLED_OFF, MAX_NAME_LENGTH, short_line
from gameportal.core.rules import Outcome
from gameportal.core.text import Text

_MOST_LISTED = 8


class Notes:
    """Each method takes what the file wrote, and says nothing if nothing was lost."""

    def __init__(self) -> None:
        self.all: tuple[Text, ...] = ()

    def add(self, note: Text) -> None:
        self.all += (note,)

    def name(self, written: str, most: int = MAX_NAME_LENGTH) -> str:
        name = short_line(written, most)
        if len(" ".join(written.split())) > most:
            self.add(Text("A long name was cut to “%(name)s”.", name=name))
        return name

    def date(self, written: str, date: datetime.date | None, *, rest: str) -> datetime.date | None:
        """`rest` is what followed the date, such as a time or a second day."""
        if written and not date:
            self.add(
                Text("The date “%(date)s” was left out: write it as YYYY-MM-DD.", date=written)
            )
        elif rest:
            self.add(Text("The date “%(date)s” was read as %(day)s.", date=written, day=str(date)))
        return date

    def declared_result(self, written: str, result: Outcome | None) -> Outcome | None:
        if written and not result:
            self.add(
                Text(
                    "The result “%(result)s” was left out: the game is unfinished.", result=written
                )
            )
        return result

    def overruled_result(self, written: str, played: str) -> None:
        if written:
            self.add(
                Text(
                    "The result “%(result)s” was overruled: the moves give “%(played)s”.",
                    result=written,
                    played=played,
                )
            )

    def called_off(self, written: str, result: Outcome | None) -> str:
        if written.lower() in CALLED_OFF and not result:
            return written.lower()
        if written:
            self.add(Text("The ending “%(ending)s” was left out.", ending=written))
        return ""

    def unread(self, names: Iterable[str]) -> None:
        if listed := _listed(names):
            self.add(Text("These details were left out: %(names)s.", names=listed))

    def repeated(self, names: Iterable[str]) -> None:
        if listed := _listed(names):
            self.add(Text("Only one of several values was read for: %(names)s.", names=listed))

    def outside(self, text: str) -> None:
        if shown := short_line(text):
            self.add(Text("Text after the game was left out, from “%(text)s”.", text=shown))


def _listed(names: Iterable[str]) -> str:
    shown = [short_line(name) or "?" for name in islice(names, _MOST_LISTED + 1)]
    return ", ".join(shown[:_MOST_LISTED] + ["…"] * (len(shown) > _MOST_LISTED))
