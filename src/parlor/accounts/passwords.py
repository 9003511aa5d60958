"""Password hashes, and the limits on guessing them."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from parlor.infra import limits

_HASHER = PasswordHasher(parallelism=1)
# One at a time: each takes 64 MB and a core, which a crowd signing in must not take from the games.
_HASHING = ThreadPoolExecutor(1, "passwords")


def _composed(password: str) -> str:
    """Keyboards differ in how they encode the same letters."""
    return unicodedata.normalize("NFKC", password)


async def hashed(password: str) -> str:
    return await asyncio.wrap_future(_HASHING.submit(_HASHER.hash, _composed(password)))


async def is_right(password: str, stored: str | None, name: str, address: str) -> bool:
    """Raises a 429 once too many have been wrong.

    Only wrong guesses count, and mostly against one name, so a club behind one address is not locked out.
    """
    counted = [
        (limits.GUESSES, f"{address} {name}"),
        (limits.GUESSES_AT_A_NAME, name),
        (limits.GUESSES_FROM_AN_ADDRESS, address),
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
