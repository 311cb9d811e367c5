"""SQLite, with one process's transactions waiting in line, and its connections used again.

SQLite makes a waiting writer sleep and try again, so on a busy site one can lose for seconds. And
under ASGI each request would open a connection, which reads the whole schema.
"""

import threading
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_turn = threading.Lock()
_spare: deque[Any] = deque()
# Django's type stubs leave out the hooks that a backend overrides.
_Wrapper: Any = base.DatabaseWrapper


class DatabaseWrapper(_Wrapper):  # type: ignore[misc]
    _has_turn = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        try:
            connection, self._opened = _spare.pop()
        except IndexError:
            connection, self._opened = super().get_new_connection(conn_params), self._file()
        return connection

    def _file(self) -> int | None:
        """Which file has the database's name now."""
        with suppress(OSError):
            return Path(self.settings_dict["NAME"]).stat().st_ino
        return None

    def _start_transaction_under_autocommit(self) -> None:
        self._has_turn = _turn.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"])
        if not self._has_turn:
            raise OperationalError("database is locked")
        try:
            super()._start_transaction_under_autocommit()
        except BaseException:
            self._give_way()
            raise

    def _commit(self) -> None:
        # If this fails, Django rolls back. SQLite itself would go on writing to a deleted file.
        if self._file() != self._opened:
            raise OperationalError("the database's file has been removed. Restore a backup.")
        super()._commit()
        self._give_way()

    def _rollback(self) -> None:
        try:
            super()._rollback()
        finally:
            self._give_way()

    def _close(self) -> None:
        is_sound = not (self.errors_occurred or self.connection.in_transaction)
        try:
            if is_sound and len(_spare) < self.settings_dict.get("SPARE_CONNECTIONS", 0):
                _spare.append((self.connection, self._opened))
            else:
                super()._close()
        finally:
            self._give_way()

    def _give_way(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _turn.release()
