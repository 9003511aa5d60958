"""Signing in with Clerk. Its token lasts a minute, so it is checked once and our own cookie follows."""

import asyncio

import jwt
from fastapi import APIRouter, HTTPException, Request, status
from fastapi.responses import FileResponse

from parlor.accounts.door import Door
from parlor.infra import limits
from parlor.infra.identity import address
from parlor.infra.origin import origin
from parlor.infra.pages import page
from parlor.protocol.accounts import Token

_CLOCK_SKEW_S = 5
_TIMEOUT_S = 5


def _policy(clerk: str) -> str:
    """What Clerk's documentation asks for. Only the one page that loads its script gets this."""
    protect = "https://challenges.cloudflare.com https://*.protect.clerk.com"
    return (
        f"default-src 'self'; script-src 'self' {clerk} {protect}; frame-src {protect}; "
        f"connect-src 'self' {clerk} https://*.protect.clerk.com:*; worker-src 'self' blob:; "
        "img-src 'self' data: https://img.clerk.com; style-src 'self' 'unsafe-inline'; "
        "base-uri 'none'; frame-ancestors 'none'"
    )


def routes(door: Door, clerk: str) -> APIRouter:
    router = APIRouter()
    keys = jwt.PyJWKClient(f"{clerk}/.well-known/jwks.json", timeout=_TIMEOUT_S)

    def subject(token: str, ours: str) -> str:
        claims = jwt.decode(
            token,
            keys.get_signing_key_from_jwt(token).key,
            algorithms=["RS256"],
            issuer=clerk,
            leeway=_CLOCK_SKEW_S,
            options={"require": ["exp", "nbf", "iss", "sub"], "verify_aud": False},
        )
        if claims.get("sts") == "pending" or claims.get("azp", ours) != ours:
            raise jwt.InvalidTokenError
        return str(claims["sub"])

    @router.get("/sign-in/clerk")
    def clerk_page() -> FileResponse:
        response = page()
        response.headers["content-security-policy"] = _policy(clerk)
        return response

    @router.post("/api/sign-in/clerk")
    async def sign_in(given: Token, request: Request) -> None:
        limits.OUTSIDE_SIGN_INS.check(address(request))
        try:
            user = await asyncio.to_thread(subject, given.token, origin(request))
        except jwt.PyJWKClientConnectionError as error:
            raise HTTPException(
                status.HTTP_502_BAD_GATEWAY, "Clerk cannot be reached. Try again later."
            ) from error
        except (jwt.PyJWTError, ValueError) as error:
            raise HTTPException(
                status.HTTP_401_UNAUTHORIZED, "Clerk's sign-in could not be verified."
            ) from error
        await door.come_in_by(request, "clerk", user)

    return router
