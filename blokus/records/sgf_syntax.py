"""The main line of each game in an SGF file.

sgfmill's parser does not serve here: it cannot read the properties `1` to `4` of other Blokus
variants, and it builds a whole tree before any limit can be checked.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from sgfmill import sgf_grammar

from gameportal.core.records import MAX_NESTING, RecordError
from gameportal.core.text import Text

# Each property's name in capitals, with its values still escaped.
Node = dict[str, list[str]]

# A property must follow, or a wink in a title would start a game.
GAME_START = re.compile(r"\(\s*+;\s*+(?=[A-Za-z0-9]++\s*+\[|[;()]|\Z)")
_TOKEN = re.compile(
    r"\s*+(?:(?P<mark>[;()])|(?P<name>[A-Za-z0-9]++)\s*+(?=\[)|\[(?P<value>(?:[^\\\]]|\\.)*+)\])",
    re.DOTALL,
)
# A game, or a value, that the file ends in the middle of.
_UNFINISHED = re.compile(r"\s*+(?:[A-Za-z0-9]*+\s*+\Z|\[(?:[^\\\]]|\\.)*+\\?\Z)", re.DOTALL)
_MOVE = re.compile(r";\s*+[BW]\s*+\[", re.IGNORECASE)


@dataclass
class MainLine:
    nodes: list[Node] = field(default_factory=list)
    has_variations: bool = False


def main_lines(text: str) -> Iterator[MainLine]:
    start = GAME_START.search(text)
    while start:
        line, end = _main_line(text, start.start())
        start = GAME_START.search(text, end)
        # Moves between games mean that a stray bracket has closed this one early.
        if stray := _MOVE.search(text, end, start.start() if start else len(text)):
            raise _broken(text, stray.start())
        yield line


def unescape(value: str) -> str:
    plain: bytes = sgf_grammar.simpletext_value(value.encode(errors="replace"))
    return plain.decode(errors="replace")


def escape(value: str) -> str:
    escaped: bytes = sgf_grammar.escape_text(value.encode(errors="replace"))
    return escaped.decode()


def _main_line(text: str, position: int) -> tuple[MainLine, int]:
    """The game that opens at the position, and where it ends."""
    line, depth = MainLine(), 0
    # The main line takes the first branch at every fork, so the first `)` ends it.
    on_main_line = True
    node: Node | None = None
    values: list[str] | None = None
    while token := _TOKEN.match(text, position):
        if token["value"] is not None and values is not None:
            values.append(token["value"])
        elif token["name"] and node is not None:
            values = node.setdefault(token["name"].upper(), [])
        elif token["mark"] == ";":
            node, values = {}, None
            if on_main_line:
                line.nodes.append(node)
            else:
                line.has_variations = True
        elif token["mark"] == "(":
            node, values, depth = None, None, depth + 1
            if depth > MAX_NESTING:
                raise _too_deep()
        elif token["mark"] == ")":
            node, values, depth, on_main_line = None, None, depth - 1, False
            if depth == 0:
                return line, token.end()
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
            number=text.count("\n", 0, len(text) - len(rest)) + 1,
            text=rest[:20].partition("\n")[0],
        ),
    )
