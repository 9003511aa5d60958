"""How fast and how much anyone may send. Each limit is well above what a real club needs."""

from cachetools import LRUCache
from fastapi import HTTPException, status

from parlor.infra.time import now

MAX_BODY = 16 * 1024
"""Bytes in one HTTP request or socket message."""
MAX_UPLOAD = 64 * 1024 * 1024
UPLOAD_PATH = "/api/imports"
GAMCHESS_PATH = "/api/v1/"
"""What is under it knows its callers, and limits their bodies, by itself."""
MAX_SOCKETS_A_PLAYER = 20
MAX_SOCKETS_AN_ADDRESS = 200
"""For visitors who have no name yet."""


class Allowance:
    """A burst of ``most``, refilled at ``per_second``."""

    def __init__(self, most: float, per_second: float) -> None:
        self._most = self._left = most
        self._per_ms = per_second / 1_000
        self._counted = now()

    def take(self, amount: float = 1) -> bool:
        moment = now()
        self._left = min(self._most, self._left + (moment - self._counted) * self._per_ms)
        self._counted = moment
        if self._left < amount:
            return False
        self._left -= amount
        return True


class RateLimit:
    """An allowance each for many players or addresses."""

    def __init__(self, most: int, per_minute: int, what: str) -> None:
        self._most, self._per_second, self._what = most, per_minute / 60, what
        self._allowances: LRUCache[str, Allowance] = LRUCache(10_000)

    def check(self, who: str) -> None:
        allowance = self._allowances.setdefault(who, Allowance(self._most, self._per_second))
        if not allowance.take():
            message = f"Too many {self._what} in a short time. Try again in a minute."
            raise HTTPException(status.HTTP_429_TOO_MANY_REQUESTS, message, {"Retry-After": "60"})

    def forgive(self, who: str) -> None:
        """Give back the last `check`, as when a guess at a password was right."""
        if allowance := self._allowances.get(who):
            allowance.take(-1)
