"""The club's TV stations, in the snapshots that a client expects."""

import asyncio
from collections import Counter
from contextlib import suppress

from fastapi import HTTPException, status
from pydantic_core import to_json
from starlette.requests import HTTPConnection, Request
from starlette.websockets import WebSocket, WebSocketDisconnect

from parlor.gamchess import wire
from parlor.gamchess.identity import Caller, Identity, Proof
from parlor.gamchess.wire import Json
from parlor.infra.limits import MAX_SOCKETS_A_PLAYER
from parlor.lichess.feed import side_to_move
from parlor.lichess.tv import CHANNELS, Station, Stations
from parlor.rules.terms import COLORS

_WRITE_WITHIN_S = 10


def snapshot(station: Station) -> Json:
    game, move, before, result = station.game, station.move, station.before, station.result
    clocks = (
        (move.wc, move.bc) if move else [game and game.player(color).seconds for color in COLORS]
    )
    more: dict[str, object] = {"error": station.trouble}
    if game:
        fen = move.fen if move else game.fen
        more |= {
            "game_id": game.id,
            "url": f"https://lichess.org/{game.id}",
            "fen": fen,
            "last_move_uci": move and move.lm,
            "ticking_seat": side_to_move(fen),
            "age_ms": station.age_ms,
            "last_game_id": before and before.id,
            "last_status": result and result.is_over and result.status,
            "last_winner": result and result.winner,
        }
        for color in COLORS:
            player = game.player(color)
            more |= {
                f"{color}_name": player.name,
                f"{color}_title": player.user and player.user.title,
                f"{color}_rating": player.rating,
                f"last_{color}_name": before and before.player(color).name,
            }
    return {
        "channel": station.key,
        "label": CHANNELS[station.key],
        **{f"{color}_clock": seconds or 0 for color, seconds in zip(COLORS, clocks, strict=True)},
        **{key: value for key, value in more.items() if value},
    }


class Tv:
    def __init__(self, stations: Stations, identity: Identity) -> None:
        self._stations, self._identity = stations, identity
        self._sets: Counter[str] = Counter()

    async def channels(self, *_: object) -> Json:
        return {
            "default": "best",
            "channels": [{"key": key, "label": label} for key, label in CHANNELS.items()],
        }

    async def not_a_socket(self, request: Request, _: Caller) -> Json:
        await self._station(request)
        raise wire.bad("A channel is watched over a WebSocket.")

    async def tune_in(self, socket: WebSocket) -> None:
        try:
            caller, station = (
                await self._identity.caller(socket, Proof.GAME),
                await self._station(socket),
            )
            if self._sets[caller.player] >= MAX_SOCKETS_A_PLAYER:
                raise HTTPException(
                    status.HTTP_429_TOO_MANY_REQUESTS, "Too many channels are open."
                )
        except HTTPException as refusal:
            return await socket.send_denial_response(
                wire.reply({"error": refusal.detail}, refusal.status_code)
            )
        await socket.accept()
        self._sets[caller.player] += 1
        sending = asyncio.create_task(self._keep_sending(socket, station, caller))
        try:
            while (await socket.receive())["type"] != "websocket.disconnect":
                pass
        finally:
            sending.cancel()
            self._sets -= Counter([caller.player])

    async def _station(self, connection: HTTPConnection) -> Station:
        if station := await self._stations.come_to(connection.path_params["channel"]):
            return station
        raise wire.unknown("channel")

    async def _keep_sending(self, socket: WebSocket, station: Station, caller: Caller) -> None:
        """A slow reader gets only the latest."""
        changed = asyncio.Event()
        with (
            suppress(WebSocketDisconnect, TimeoutError),
            station.watched_by(lambda _: changed.set()),
        ):
            while await changed.wait() and await self._identity.admitted(caller.steam_id):
                changed.clear()
                async with asyncio.timeout(_WRITE_WITHIN_S):
                    await socket.send_text(to_json(snapshot(station)).decode())
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.close()
