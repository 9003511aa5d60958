"""A page for trying the microphone: it names a move, and says what it heard."""

import random

import chess
from fastapi import APIRouter, WebSocket
from pydantic import TypeAdapter

from parlor.infra.connection import Connection
from parlor.infra.sockets import Sockets
from parlor.language import announce
from parlor.language.help import ALPHABET_TIP
from parlor.language.intent import Ask, Ignore, Illegal, Order, Play, Situation
from parlor.play.ear import Ear, Ears, Heard
from parlor.play.table import Speech
from parlor.protocol.message import Pong
from parlor.protocol.practice import Exercise, NextExercise, PracticeRequest
from parlor.protocol.voice import Caption, Line, Tell

_REQUESTS: TypeAdapter[PracticeRequest] = TypeAdapter(PracticeRequest)
_PLIES = 30


class Practice:
    _ear: Ear

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._board = chess.Board()
        self._wanted = chess.Move.from_uci("g1f3")
        self._tries = self._right = 0

    async def serve(self, ears: Ears) -> None:
        async with ears(self._connection, self) as self._ear:
            self._show()
            async for request in self._connection.requests(_REQUESTS):
                if isinstance(request, NextExercise):
                    self._next()
                elif not isinstance(request, Pong):
                    self._ear.take(request)

    async def on_heard(self, heard: Heard) -> None:
        if isinstance(heard.intent, Ignore):
            return self._connection.send(Caption(state="idle"))
        right = heard.intent == Play(self._wanted.uci())
        self._tries += 1
        self._right += right
        self._connection.send(Caption(state="confirmed" if right else "refused", words=heard.words))
        self._connection.send(Tell(lines=[Line(text=self._outcome(heard), speech="")]))
        self._next() if right else self._show()

    def on_speech(self, speech: Speech) -> None:
        """Nothing here waits for the speaker."""

    def _outcome(self, heard: Heard) -> str:
        match heard.intent:
            case Play(move):
                return f"In a game, that plays {announce.choices(self._board, [move])[0]}."
            case Ask(moves):
                return f"In a game, you would be asked: “{announce.question(announce.choices(self._board, moves))}”"
            case Illegal(move):
                return f"That sounded like {move}, which is not legal here."
            case Order():
                return "That is a command, and a game would obey it."
        return f"That was not clear. {ALPHABET_TIP}"

    def _next(self) -> None:
        self._board.push(self._wanted)
        if self._board.ply() > _PLIES or self._board.is_game_over():
            self._board.reset()
        self._wanted = random.choice(list(self._board.legal_moves))
        self._show()

    def _show(self) -> None:
        board, uci = self._board, self._wanted.uci()
        name = announce.choices(board, [uci])[0]
        self._connection.send(
            Exercise(
                placement=board.board_fen(),
                uci=uci,
                name=name,
                tries=self._tries,
                right=self._right,
            )
        )
        self._ear.attend(Situation(board.fen()))


def routes(sockets: Sockets, ears: Ears) -> APIRouter:
    router = APIRouter()

    @router.websocket("/ws/practice")
    async def practise(socket: WebSocket) -> None:
        await sockets.serve(socket, lambda connection: Practice(connection).serve(ears))

    return router
