"""One-time links: to become admin, to join an invite-only club, and to choose a new password."""

import hashlib
import secrets
from dataclasses import dataclass

from parlor.infra.database import Database, Statement
from parlor.infra.time import DAY, date
from parlor.protocol.accounts import TicketKind

_LIFETIMES: dict[TicketKind, int] = {"admin": DAY, "invitation": 14 * DAY, "password": DAY}


def spending(proof: str, until: int) -> list[Statement]:
    """Statements that fail with `Conflict` the second time that they are written."""
    return [
        ("DELETE FROM spent WHERE expires_at < ?", (date(),)),
        ("INSERT INTO spent VALUES (?, ?)", (proof, until)),
    ]


@dataclass(frozen=True)
class ValidTicket:
    hash: str
    kind: TicketKind
    player: str | None
    expires_at: int

    def using(self) -> list[Statement]:
        return [
            *spending(self.hash, self.expires_at),
            ("DELETE FROM tickets WHERE hash = ?", (self.hash,)),
        ]


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


async def issue(
    database: Database,
    origin: str,
    kind: TicketKind,
    player: str | None = None,
    *,
    replacing: bool = True,
) -> str:
    """A new link. It replaces any earlier admin link, or password link for the same member."""
    token = secrets.token_urlsafe(24)
    await database.write(
        (
            """DELETE FROM tickets WHERE expires_at < ?
            OR (kind = ? AND kind <> 'invitation' AND coalesce(player, '') = ?)""",
            (date(), kind if replacing else "", player or ""),
        ),
        (
            "INSERT INTO tickets VALUES (?, ?, ?, ?)",
            (_hash(token), kind, player, date() + _LIFETIMES[kind]),
        ),
    )
    # After the #, so that no proxy's log holds it.
    return f"{origin}/ticket#{token}"


async def find(database: Database, token: str) -> ValidTicket | None:
    rows = await database.read(
        "SELECT hash, kind, player, expires_at FROM tickets WHERE hash = ? AND expires_at >= ?",
        _hash(token),
        date(),
    )
    return ValidTicket(*rows[0]) if rows else None
