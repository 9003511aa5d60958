"""Sessions that are checked with no I/O. The audience is inside the MAC, so one kind never passes as the other."""

import hashlib
import hmac
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Literal

Audience = Literal["game", "web"]
PREFIX = "gcs_"
LIFETIME_S: dict[Audience, int] = {"game": 60 * 60, "web": 30 * 24 * 60 * 60}


class Tokens:
    def __init__(self, secret: str) -> None:
        self._key = hashlib.sha256(secret.encode()).digest()

    def mint(self, audience: Audience, steam_id: str, expiry_s: int) -> str:
        payload = f"{audience}|{steam_id}|{expiry_s}".encode()
        signed = b"%b|%b" % (payload, hmac.digest(self._key, payload, "sha256").hex().encode())
        return urlsafe_b64encode(signed).rstrip(b"=").decode()

    def holder(self, audience: Audience, value: str, now_s: int) -> str | None:
        try:
            _, steam_id, expiry, _ = urlsafe_b64decode(f"{value}==").decode().split("|")
            genuine = hmac.compare_digest(value, self.mint(audience, steam_id, int(expiry)))
            return steam_id if genuine and int(steam_id) > 0 and now_s <= int(expiry) else None
        except ValueError:
            return None
