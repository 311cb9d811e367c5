"""Another GTP program, which may crash or hang."""

import os
import shlex
import subprocess
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue

COLOURS = "bw"
_A_WEEK = 7 * 24 * 3600


class ProgramError(Exception):
    pass


class RejectedError(ProgramError):
    """The program is well, and answered with a question mark."""


def split_command(command: str, *, windows: bool = os.name == "nt") -> list[str]:
    """As a shell would, except that on Windows a backslash belongs to a path."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if windows:
        words.escape = ""
    return list(words)


class Program:
    def __init__(self, command: str, timeout: float = _A_WEEK) -> None:
        self.command, self._timeout = command, timeout
        try:
            self._process = subprocess.Popen(
                split_command(command), 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        except (OSError, ValueError, IndexError) as error:
            raise ProgramError(f"Cannot start “{command}”: {error}") from error
        # None follows the last.
        self._lines: SimpleQueue[str | None] = SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def ask(self, request: str) -> str:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.write(f"{request}\n".encode())
        answer, deadline = "", time.monotonic() + self._timeout
        while (line := self._next_line(request, deadline)) or not answer:
            # Some engines chatter before they answer.
            if answer or line.startswith(("=", "?")):
                answer += f"{line}\n"
        if answer.startswith("?"):
            raise RejectedError(
                f"“{self.command}” answered “{request}” with “{answer.strip()[:200]}”."
            )
        return answer[1:].strip()

    def close(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        self._process.stdin.close()

    def _next_line(self, request: str, deadline: float) -> str:
        with suppress(Empty):
            if (left := deadline - time.monotonic()) > 0:
                if (line := self._lines.get(timeout=left)) is None:
                    raise ProgramError(f"“{self.command}” stopped before it answered “{request}”.")
                return line
        raise ProgramError(
            f"“{self.command}” did not answer “{request}” in {self._timeout:g} s (see --timeout)."
        )

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            for line in output:
                self._lines.put(line.decode(errors="replace").strip())
        self._lines.put(None)
