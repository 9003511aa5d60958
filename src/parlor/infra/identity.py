"""Whose request this is, from the signed cookie."""

from typing import Annotated

from fastapi import Depends, HTTPException, status
from starlette.requests import HTTPConnection


def visitor(connection: HTTPConnection) -> str | None:
    player: str | None = connection.session.get("player")
    return player


def address(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def remember(connection: HTTPConnection, player: str) -> None:
    connection.session["player"] = player


def _named_player(connection: HTTPConnection) -> str:
    if (player := visitor(connection)) is None:
        raise HTTPException(status.HTTP_401_UNAUTHORIZED, "Choose a name first.")
    return player


PlayerId = Annotated[str, Depends(_named_player)]
