"""Who is here. A mark lasts a few seconds and is renewed, so a crash leaves no ghosts."""

import time
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from gameportal.core.clock import epoch_milliseconds
from gameportal.models import Seat

_LASTS, _RENEW_SECONDS = timedelta(seconds=10), 5
# Long enough for the next page to connect.
_LINGERS = timedelta(seconds=2)


class Marks:
    """Keeps a column ahead of the present for the rows that have a socket in this process."""

    def __init__(self, model: type[Model], column: str) -> None:
        self._model, self._column = model, column
        self._marked: set[int] = set()
        self._renewed = 0.0

    def update(self, here: set[int]) -> None:
        is_due = time.monotonic() > self._renewed + _RENEW_SECONDS
        self._set(self._marked - here, timezone.now() + _LINGERS)
        missed = self._set(here if is_due else here - self._marked, timezone.now() + _LASTS)
        self._marked = here - missed
        if is_due:
            self._renewed = time.monotonic()

    def _set(self, ids: set[int], until: datetime) -> set[int]:
        """Skips rows that a move has locked, which rules out a deadlock. Returns those."""
        if not ids:
            return set()
        rows: Any = self._model._default_manager
        with transaction.atomic():
            unlocked = rows.filter(pk__in=ids).select_for_update(skip_locked=True, no_key=True)
            free = set(unlocked.values_list("pk", flat=True))
            rows.filter(pk__in=free).update(**{self._column: until})
        return ids - free


def absences(match_ids: Collection[int]) -> dict[tuple[int, int], str]:
    """For each person's seat that has no socket: when it last had one, in epoch milliseconds."""
    away = Seat.objects.filter(match_id__in=match_ids, player__isnull=False).exclude(
        present_until__gt=timezone.now()
    )
    return {
        (match_id, number): epoch_milliseconds(until) if until else "0"
        for match_id, number, until in away.values_list("match_id", "number", "present_until")
    }
