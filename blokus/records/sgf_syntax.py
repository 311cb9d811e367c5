"""The nodes of each game in an SGF file, in one pass.

sgfmill's parser does not serve here: it cannot read the properties `1` to `4` of other Blokus
variants, and it builds a whole tree before any limit can be checked.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from gameportal.core.records import MAX_NESTING, Budget, RecordError
from gameportal.core.text import Text

# Nodes, values and round brackets in one file.
MAX_PARTS = 150_000

# Each property's name in capitals, with its values still escaped.
Properties = dict[str, list[str]]

# A property must follow, or a wink in a title would start a game.
GAME_START = re.compile(r"\(\s*+;\s*+(?=[A-Za-z0-9]++\s*+\[|[;()]|\Z)")
_VALUE = r"(?:[^\\\]]++|\\.)*+"
_TOKEN = re.compile(rf"\s*+(?:([;()])|([A-Za-z0-9]*+)\s*+\[({_VALUE})\])", re.DOTALL)
# A game, or a value, that the file ends in the middle of.
_UNFINISHED = re.compile(rf"\s*+[A-Za-z0-9]*+\s*+(?:\[{_VALUE}\\?)?\Z", re.DOTALL)
_MOVE = re.compile(r";\s*+[BW]\s*+\[", re.IGNORECASE)
# A backslash before a line end only wraps the line.
_ESCAPED = re.compile(r"\\(?:\n|(.))")


class SgfNode(NamedTuple):
    # An index into the game's nodes, or -1 for the root.
    parent: int
    offset: int
    properties: Properties


@dataclass(frozen=True)
class SgfGame:
    # In the file's order: a node, then each of its variations in turn.
    nodes: list[SgfNode]
    # What stands between this game and the next.
    after: str

    def line_from(self, index: int) -> Iterator[Properties]:
        """The node and those that follow it, taking the first branch at every fork."""
        yield self.nodes[index].properties
        while index + 1 < len(self.nodes) and self.nodes[index + 1].parent == index:
            index += 1
            yield self.nodes[index].properties


def sgf_games(text: str) -> Iterator[SgfGame]:
    refusal = Text(
        "The file holds more than %(limit)d nodes, values and brackets.", limit=MAX_PARTS
    )
    budget = Budget(MAX_PARTS, refusal)
    start = GAME_START.search(text)
    while start:
        nodes, end = _nodes(text, start.start(), budget)
        start = GAME_START.search(text, end)
        stop = start.start() if start else len(text)
        # Moves between games mean that a stray bracket has closed this one early.
        if stray := _MOVE.search(text, end, stop):
            raise _broken(text, stray.start())
        yield SgfGame(nodes, text[end:stop])


def unescape(value: str) -> str:
    return "".join(filter(None, _ESCAPED.split(value)))


def escape(value: str) -> str:
    return value.replace("\\", "\\\\").replace("]", "\\]")


def line_number(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _nodes(text: str, position: int, budget: Budget) -> tuple[list[SgfNode], int]:
    """The game that opens at the position, and where it ends."""
    nodes: list[SgfNode] = []
    # The node that the next one follows, and what that was at each open bracket.
    last, forks = -1, []
    properties: Properties | None = None
    values: list[str] | None = None
    while token := _TOKEN.match(text, position):
        budget.spend()
        mark, name, value = token.groups()
        if mark == ";":
            properties, values = {}, None
            nodes.append(SgfNode(last, token.end(), properties))
            last = len(nodes) - 1
        elif mark == "(":
            properties, values = None, None
            forks.append(last)
            if len(forks) > MAX_NESTING:
                raise _too_deep()
        elif mark == ")":
            properties, values, last = None, None, forks.pop()
            if not forks:
                return nodes, token.end()
        elif name and properties is not None:
            values = properties.setdefault(name.upper(), [])
            values.append(value)
        elif not name and values is not None:
            values.append(value)
        else:
            break
        position = token.end()
    if _UNFINISHED.match(text, position):
        raise RecordError("cut_short", Text("The file ends in the middle of a game."))
    raise _broken(text, position)


def _too_deep() -> RecordError:
    return RecordError(
        "too_deep", Text("Variations are nested more than %(limit)d deep.", limit=MAX_NESTING)
    )


def _broken(text: str, position: int) -> RecordError:
    rest = text[position:].lstrip()
    return RecordError(
        "syntax",
        Text(
            "Line %(number)d is not valid SGF at “%(text)s”.",
            number=line_number(text, len(text) - len(rest)),
            text=" ".join(rest[:20].partition("\n")[0].split()),
        ),
    )
