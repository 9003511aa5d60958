"""Who may offer or take up a game."""

from fastapi import HTTPException, status

from parlor.infra.identity import Visitor
from parlor.protocol.lobby import GameChoice


def check_may_play(player: Visitor, choice: GameChoice) -> None:
    if choice.rated and not player.member:
        raise HTTPException(
            status.HTTP_403_FORBIDDEN, "Rated games are for members. Joining keeps your games."
        )
