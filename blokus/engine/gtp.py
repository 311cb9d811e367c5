"""The Go Text Protocol, in Pentobi's dialect."""

import inspect
import re
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from random import Random

from blokus import records, rules
from blokus.engine import player
from blokus.engine.allowance import Allowance
from blokus.records.sgf_terms import TURNED
from blokus.rules import VIOLET, Placement, State
from blokus.rules.board import START_CELLS, mask_of
from gameportal.core.decoding import read_file
from gameportal.core.records import Record
from gameportal.core.rules import states
from gameportal.core.strength import level_for_a_move
from gameportal.core.text import UserError

_SEATS = {"b": 0, "black": 0, "blue": 0, "1": 0, "w": 1, "white": 1, "green": 1, "2": 1}
_E10 = mask_of(START_CELLS[:1])
_ID = re.compile(r"[0-9]+")
# Double quotes hold a word together. A backslash is an ordinary character, as in Windows' paths.
_WORD = re.compile(r'"([^"]*)"?|([^\s"#]+)|#.*')


class GtpError(Exception):
    pass


def _record_of(history: list[State]) -> Record:
    """Moves out of turn make no game, so all up to the last of them become its set-up."""
    final = history[-1]
    start = 0
    for index, state in enumerate(history[:-1]):
        if state.turn != final.placed[len(state.placed)][0]:
            start = index + 1
    first = history[start]
    placed = [[seat, rules.notate(piece)] for seat, piece in first.placed]
    setup = {"placed": placed, "turn": first.turn or VIOLET} if placed or first.turn else {}
    return Record(setup, tuple(rules.notate(piece) for _, piece in final.placed[len(placed) :]))


class Session:
    """Each `do_` method is a command, and its parameters are the command's arguments."""

    def __init__(self, *, level: float, seconds: float | None, seed: int | None, threads: int):
        self._level, self._seconds, self._threads = level, seconds, threads
        self._rng = Random(seed)
        self._commands: dict[str, Callable[..., str | None]] = {
            name.removeprefix("do_"): getattr(self, name)
            for name in dir(self)
            if name.startswith("do_")
        }
        self._has_quit = False
        self.do_clear_board()

    def answers(self, lines: Iterable[str]) -> Iterator[str]:
        for line in lines:
            words = [word[word.lastindex] for word in _WORD.finditer(line) if word.lastindex]
            if not words:
                continue
            number = words.pop(0) if _ID.fullmatch(words[0]) else ""
            try:
                yield f"={number} {self._answer(words) or ''}\n\n"
            except (GtpError, UserError) as error:
                yield f"?{number} {error}\n\n"
            if self._has_quit:
                return

    def _answer(self, words: list[str]) -> str | None:
        command = self._commands.get(words[0] if words else "")
        if not command:
            raise GtpError("unknown command")
        try:
            inspect.signature(command).bind(*words[1:])
        except TypeError:
            raise GtpError("wrong number of arguments") from None
        return command(*words[1:])

    def _turn_of(self, colour: str) -> State:
        """GTP lets either colour move at any time."""
        if colour.lower() not in _SEATS:
            raise GtpError(f"invalid color '{colour}'")
        return replace(self._history[-1], turn=_SEATS[colour.lower()])

    def _legal(self, state: State) -> list[Placement]:
        moves = rules.legal(state)
        if state.occupied & mask_of(START_CELLS) or state.covered[state.turn or VIOLET]:
            return moves
        return [move for move in moves if bool(move.mask & _E10) == (state.turn == VIOLET)]

    def do_name(self) -> str:
        return "Game Portal"

    def do_version(self) -> str:
        return version("gameportal")

    def do_protocol_version(self) -> str:
        return "2"

    def do_list_commands(self) -> str:
        return "\n".join(self._commands)

    def do_known_command(self, name: str) -> str:
        return str(name in self._commands).lower()

    def do_set_game(self, *name: str) -> None:
        if " ".join(name).lower() not in ("blokus duo", "duo"):
            raise GtpError("only Blokus Duo is supported")
        self.do_clear_board()

    def do_set_random_seed(self, seed: str) -> None:
        self._rng.seed(seed)

    def do_clear_board(self) -> None:
        self._history = [rules.start({})]
        self._allowances = [Allowance(self._seconds or 0) for _ in range(2)]

    def do_play(self, colour: str, move: str) -> None:
        state = self._turn_of(colour)
        if move.lower() == "pass":
            if self._legal(state):
                raise GtpError("a player who can move may not pass")
            return
        after = rules.apply(state, rules.parse(move))
        if rules.parse(move) not in self._legal(state):
            raise GtpError("b starts on e10 and w on j5")
        self._history.append(after)

    def do_reg_genmove(self, colour: str) -> str:
        state = self._turn_of(colour)
        if not (moves := self._legal(state)):
            return "pass"
        if self._seconds is None:
            clock = player.processor_clock(self._threads)
            level = level_for_a_move(self._level, self._rng)
            move = player.choose_move(
                state, level, self._rng, only=moves, threads=self._threads, clock=clock
            )
            return rules.notate(move)
        seat, began = _SEATS[colour.lower()], time.process_time()
        seconds = self._allowances[seat].seconds_for(state.used[seat].bit_count())
        move = player.think(state, seconds, self._rng, only=moves, threads=self._threads)
        self._allowances[seat].spend((time.process_time() - began) / self._threads)
        return rules.notate(move)

    def do_genmove(self, colour: str) -> str:
        move = self.do_reg_genmove(colour)
        self.do_play(colour, move)
        return move

    def do_undo(self) -> None:
        if len(self._history) == 1:
            raise GtpError("cannot undo")
        self._history.pop()

    def do_all_legal(self, colour: str) -> str:
        return "\n".join(map(rules.notate, self._legal(self._turn_of(colour))))

    def do_loadsgf(self, path: str, before_move: str = "999") -> None:
        if not re.fullmatch(r"[1-9][0-9]{0,8}", before_move):
            raise GtpError("the move number must be 1 or more")
        # Pentobi does not know our mark for a turned board, and takes the squares as written.
        record = records.read(read_file(Path(path)).replace(TURNED, "GPIGNORED"))[0]
        self.do_clear_board()
        self._history = list(states(rules, record.setup, record.actions[: int(before_move) - 1]))

    def do_savesgf(self, path: str) -> None:
        try:
            Path(path).write_text(records.write(_record_of(self._history)), encoding="utf-8")
        except (OSError, ValueError) as error:
            raise GtpError(f"cannot write the file: {error}") from error

    def do_showboard(self) -> str:
        return "\n" + rules.diagram(self._history[-1])

    def do_final_score(self) -> str:
        violet_left, orange_left = rules.scores(self._history[-1])
        lead = orange_left - violet_left
        return f"{'B' if lead > 0 else 'W'}+{abs(lead)}" if lead else "0"

    def do_cputime(self) -> str:
        return f"{time.process_time():.4f}"

    def do_quit(self) -> None:
        self._has_quit = True
