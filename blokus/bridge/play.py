"""One thread waits at the site and answers challenges, while the other has the engine think."""

import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

from blokus.bridge.engine import Engine
from blokus.bridge.site import RefusedError, Site
from blokus.engine.gtp_client import ProgramError
from gameportal.core.rules import Json

_GAME = "blokus"
# For one move, before the match is given up.
_ATTEMPTS = 3


class Bridge:
    def __init__(self, site: Site, engine: Engine, report: Callable[[str], None]) -> None:
        self._site, self._engine, self._report = site, engine, report
        self._news: SimpleQueue[list[Json] | Exception] = SimpleQueue()
        self._running: set[str] = set()

    def run(self) -> None:
        """Until it is interrupted, or the site refuses the token."""
        self._engine.start()
        me = self._site.post("me/games/", games=[_GAME])
        self._report(f"{me['name']} is waiting for challenges at {self._site.url}/")
        threading.Thread(target=self._watch, args=[me], daemon=True).start()
        while True:
            news = self._news.get()
            if isinstance(news, Exception):
                raise news
            if self._news.empty():
                self._note_changes({match["id"] for match in news})
                for match in news:
                    if match["to_move"] == match["seat"]:
                        self._move(match["id"])

    def _watch(self, me: Json) -> None:
        try:
            while True:
                for match in me["challenges"]:
                    if match["game"] != _GAME or not self._tries(match["id"], "join"):
                        self._tries(match["id"], "decline")
                own = [match for match in me["matches"] if match["game"] == _GAME]
                for match in own:
                    if (offer := match["offer"]) and offer["by"] != match["seat"]:
                        answer = "decline" if offer["kind"] == "draw" else "accept"
                        self._tries(match["id"], f"{offer['kind']}/{answer}")
                self._news.put([match for match in own if match["status"] == "playing"])
                me = self._site.get(f"me/?after={me['version']}")
        except Exception as error:
            self._news.put(error)

    def _note_changes(self, running: set[str]) -> None:
        for code in running - self._running:
            self._report(f"Playing {self._site.url}/m/{code}/")
        for code in self._running - running:
            match = self._site.get(f"matches/{code}/")
            verdict = {None: "No winner", match["seat"]: "Won"}.get(match["winner"], "Lost")
            self._report(f"{verdict} ({match['ending']}): {self._site.url}/m/{code}/")
        self._running = running

    def _move(self, code: str) -> None:
        match = self._site.get(f"matches/{code}/")
        if not match["legal"]:
            return
        for _ in range(_ATTEMPTS):
            try:
                move = self._engine.choose(match["view"]["placed"], match["seat"], match["legal"])
            except ProgramError as error:
                self._report(f"{code}: {error}")
                continue
            if move is None:
                self._tries(code, "resign")
            # After a takeback, the same ply can be another position.
            elif self._site.get(f"matches/{code}/")["view"] == match["view"]:
                self._tries(code, "act", action=move, ply=match["ply"])
            return
        self._report(f"{code}: the engine failed {_ATTEMPTS} times, so the bot resigns.")
        self._tries(code, "resign")

    def _tries(self, code: str, verb: str, **fields: Any) -> bool:
        try:
            self._site.post(f"matches/{code}/{verb}/", **fields)
        except RefusedError as refusal:
            self._report(f"{code}: {verb} was refused. {refusal}")
            return False
        return True
