"""How fast and how much anyone may send. Each limit is well above what a real club needs."""

import hashlib
from collections.abc import Callable

from cachetools import TTLCache
from fastapi import HTTPException, status

from parlor.infra.time import steady

MAX_BODY = 16 * 1024
"""Bytes in one HTTP request or socket message."""
MAX_UPLOAD = 64 * 1024 * 1024
UPLOAD_PATH = "/api/imports"
GAMCHESS_PATH = "/api/v1/"
"""What is under it knows its callers, and limits their bodies, by itself."""
MAX_SOCKETS_A_PLAYER = 20
MAX_SOCKETS_AN_ADDRESS = 200
"""For visitors who have no name yet."""

Spending = tuple[int, str, int]
"""Which of `RATES`, whose allowance, and how much of it."""


class Allowance:
    """A burst of ``most``, refilled at ``per_second``."""

    __slots__ = ("_counted", "_left", "_most", "_per_ms")

    def __init__(self, most: float, per_second: float) -> None:
        self._most = self._left = most
        self._per_ms = per_second / 1_000
        self._counted = steady()

    def take(self, amount: float = 1) -> bool:
        moment = steady()
        self._left = min(self._most, self._left + (moment - self._counted) * self._per_ms)
        self._counted = moment
        if self._left < amount:
            return False
        self._left -= amount
        return True


class RateLimit:
    """An allowance each for many players or addresses."""

    on_spent: Callable[[Spending], None] | None = None
    """How a node tells the others, so that a cluster has one allowance and not one a node."""

    def __init__(self, most: int, per_minute: int, what: str, each: str = "player") -> None:
        self.most, self.per_minute, self.what, self.each = most, per_minute, what, each
        # One that has had time to fill up again is the same as none.
        self._allowances: TTLCache[str, Allowance] = TTLCache(100_000, 60 * most / per_minute)
        self._number = len(RATES)
        RATES.append(self)

    def check(self, who: str) -> None:
        if not self._spend(who, 1):
            message = f"Too many {self.what} in a short time. Try again in a minute."
            raise HTTPException(status.HTTP_429_TOO_MANY_REQUESTS, message, {"Retry-After": "60"})

    def forgive(self, who: str) -> None:
        """Give back the last `check`, as when a guess at a password was right."""
        self._spend(who, -1)

    def take(self, key: str, amount: int) -> bool:
        allowance = self._allowances.get(key) or Allowance(self.most, self.per_minute / 60)
        self._allowances[key] = allowance
        return allowance.take(amount)

    def _spend(self, who: str, amount: int) -> bool:
        # People type their password where the name goes, and this is sent to other nodes.
        key = hashlib.blake2b(who.encode(), digest_size=12).hexdigest()
        if (allowed := self.take(key, amount)) and RateLimit.on_spent:
            RateLimit.on_spent((self._number, key, amount))
        return allowed


RATES: list[RateLimit] = []

NEW_NAMES = RateLimit(300, 60, "new names", "address")
NEW_MEMBERS = RateLimit(100, 10, "new members", "address")
OUTSIDE_SIGN_INS = RateLimit(100, 30, "sign-ins with Steam or Clerk", "address")
GUESSES = RateLimit(6, 1, "wrong passwords", "name from one address")
GUESSES_AT_A_NAME = RateLimit(60, 6, "wrong passwords", "name")
GUESSES_FROM_AN_ADDRESS = RateLimit(300, 60, "wrong passwords", "address")
CHANGES = RateLimit(120, 60, "changes to an account")
DOWNLOADS = RateLimit(10, 1, "downloads of an account")
INVITATIONS = RateLimit(30, 10, "invitations")
ADVERTS = RateLimit(30, 10, "adverts")
NEW_GAMES = RateLimit(30, 10, "new computer or real-board games")
NEW_ROOMS = RateLimit(20, 5, "new rooms")
NEW_ARENAS = RateLimit(20, 2, "new arenas")
SENTENCES = RateLimit(120, 60, "sentences for the built-in voice")
SEARCHES = RateLimit(120, 120, "searches for an opponent's games")
EXPORTS = RateLimit(20, 2, "exports")
IMPORTS = RateLimit(30, 5, "imports")
LICHESS_LINKS = RateLimit(10, 2, "tries at linking lichess")
LICHESS_GAMES = RateLimit(30, 6, "new lichess games")
LICHESS_REPORTS = RateLimit(120, 240, "reports of lichess games")
GAMCHESS_BAD_TOKENS = RateLimit(300, 60, "bad gamchess tokens", "address")
GAMCHESS_ADVERTS = RateLimit(600, 60, "gamchess adverts")
GAMCHESS_OFFERS = RateLimit(300, 120, "gamchess offers")
GAMCHESS_UPLOADS = RateLimit(600, 60, "gamchess uploads")
GAMCHESS_MEETINGS = RateLimit(600, 300, "gamchess rendezvous")
