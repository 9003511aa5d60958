"""Password hashes, and the limits on guessing them."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from parlor.infra.limits import RateLimit

_HASHER = PasswordHasher(parallelism=1)
# One at a time: each takes 64 MB and a core, which a crowd signing in must not take from the games.
_HASHING = ThreadPoolExecutor(1, "passwords")


def _composed(password: str) -> str:
    """Keyboards differ in how they encode the same letters."""
    return unicodedata.normalize("NFKC", password)


async def hashed(password: str) -> str:
    return await asyncio.wrap_future(_HASHING.submit(_HASHER.hash, _composed(password)))


class Guesses:
    """Only wrong guesses count, and mostly against one name, so a club behind one address is not locked out."""

    def __init__(self) -> None:
        self._pairs = RateLimit(6, per_minute=1, what="wrong passwords")
        self._names = RateLimit(60, per_minute=6, what="wrong passwords for this name")
        self._addresses = RateLimit(300, per_minute=60, what="wrong passwords from this address")

    async def is_right(self, password: str, stored: str | None, name: str, address: str) -> bool:
        """Raises a 429 once too many have been wrong."""
        counted = [
            (self._pairs, f"{address} {name}"),
            (self._names, name),
            (self._addresses, address),
        ]
        for limit, who in counted:
            limit.check(who)
        if stored is None:
            await hashed(password)  # So that an unknown name takes as long as a known one.
            return False
        try:
            await asyncio.wrap_future(_HASHING.submit(_HASHER.verify, stored, _composed(password)))
        except VerificationError:
            return False
        for limit, who in counted:
            limit.forgive(who)
        return True
