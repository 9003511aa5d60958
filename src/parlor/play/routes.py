"""The socket that a game is played over, and the one kind of game that needs no second player."""

from functools import partial

from fastapi import APIRouter, WebSocket

from parlor.infra import limits
from parlor.infra.bus import Bus
from parlor.infra.connection import NOT_FOUND, Connection
from parlor.infra.identity import AnyPlayer, visitor
from parlor.infra.sockets import Sockets
from parlor.play import store
from parlor.play.ear import Ears
from parlor.play.hall import Hall
from parlor.play.seat import Seat
from parlor.play.table import new_id
from parlor.protocol.lobby import GameChoice, GameLink, RealBoard

_NOT_YOURS = "There is no such game. If it is yours, sign in, or use the browser and address that you began it with."


def routes(hall: Hall, bus: Bus, sockets: Sockets, ears: Ears) -> APIRouter:
    router = APIRouter()

    @router.post("/api/real-board-games")
    async def keep_score(board: RealBoard, player: AnyPlayer) -> GameLink:
        limits.NEW_GAMES.check(player.id)
        game = new_id()
        opponent, recording = store.outsider(game, board.opponent)
        terms = GameChoice(mode="easy", clock=board.clock, strikes=False).terms("real_board")
        return GameLink(
            game=await hall.open(player.id, opponent, board.color, terms, game, recording)
        )

    async def sit(game: str, player: str, connection: Connection) -> None:
        table = await hall.table(game) if player else None
        if table and (color := table.pairing.color_of(player)):
            return await Seat(table, color, connection).serve(bus, ears)
        connection.close(NOT_FOUND, _NOT_YOURS)

    @router.websocket("/ws/games/{game}")
    async def play(socket: WebSocket, game: str) -> None:
        if player := visitor(socket):
            await hall.come_to(game)
        sockets.serve(socket, partial(sit, game, player.id if player else ""))

    return router
