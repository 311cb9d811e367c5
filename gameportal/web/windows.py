"""Counts in fixed windows, within one process.

The memory storage of `limits` starts a thread that reads every key, 10 ms after each count. It also
goes by the system's time, which can be set back.
"""

import threading
import time

from limits import RateLimitItem

_SWEEP_SECONDS = 60


class LocalWindows:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        # Each window's count, and when it ends.
        self._windows: dict[tuple[RateLimitItem, tuple[str, ...]], tuple[int, float]] = {}
        self._sweep_at = 0.0

    def hit(self, limit: RateLimitItem, key: tuple[str, ...]) -> bool:
        """Whether this one is still within the limit."""
        with self._lock:
            now = time.monotonic()
            if now >= self._sweep_at:
                self._windows = {name: w for name, w in self._windows.items() if w[1] > now}
                self._sweep_at = now + _SWEEP_SECONDS
            count, ends_at = self._windows.get((limit, key), (0, now))
            if ends_at <= now:
                count, ends_at = 0, now + limit.get_expiry()
            self._windows[limit, key] = count + 1, ends_at
        return count < limit.amount

    def clear(self) -> None:
        with self._lock:
            self._windows.clear()

    def __len__(self) -> int:
        return len(self._windows)
