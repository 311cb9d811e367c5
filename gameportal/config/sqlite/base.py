"""SQLite, with one process's transactions waiting in line, and its connections used again.

SQLite makes a waiting writer sleep and try again, so on a busy site one can lose for seconds. And
under ASGI each request would open a connection, which reads the whole schema.
"""

import threading
from collections import deque
from contextlib import suppress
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
        with suppress(IndexError):
            return _spare.pop()
        return super().get_new_connection(conn_params)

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
        # If this fails, Django rolls back.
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
                _spare.append(self.connection)
            else:
                super()._close()
        finally:
            self._give_way()

    def _give_way(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _turn.release()
