"""A page for trying the microphone: it names a move, and says what it heard."""

import random

import chess
from fastapi import APIRouter, WebSocket
from pydantic import TypeAdapter

from parlor.infra.connection import Connection
from parlor.infra.sockets import Sockets
from parlor.language import announce
from parlor.language.help import ALPHABET_TIP
from parlor.language.intent import Ask, Illegal, Intent, Order, Play, Situation
from parlor.play.ear import Ears
from parlor.play.listening import Listening
from parlor.protocol.game import Question
from parlor.protocol.practice import Exercise, NextExercise, PracticeRequest
from parlor.protocol.voice import Line, Tell

_REQUESTS: TypeAdapter[PracticeRequest] = TypeAdapter(PracticeRequest)
_PLIES = 30


class Practice(Listening[NextExercise]):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._board = chess.Board()
        self._wanted = chess.Move.from_uci("g1f3")
        self._tries = self._right = 0
        self._show()

    def situation(self) -> Situation:
        return Situation(self._board.fen())

    async def on_request(self, request: NextExercise) -> None:
        self._next()

    async def on_intent(self, intent: Intent) -> bool:
        right = intent == Play(self._wanted.uci())
        self._tries += 1
        self._right += right
        self._connection.send(Tell(lines=[Line(text=self._outcome(intent), kind="note")]))
        self._next() if right else self._show()
        return right

    def _outcome(self, intent: Intent) -> str:
        match intent:
            case Play(move):
                return f"In a game, that plays {announce.choices(self._board, [move])[0]}."
            case Ask(moves):
                return f"In a game, you would be asked: “{Question.which(self._board, moves).text}”"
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


def routes(sockets: Sockets, ears: Ears) -> APIRouter:
    router = APIRouter()

    @router.websocket("/ws/practice")
    async def practise(socket: WebSocket) -> None:
        sockets.serve(socket, lambda connection: Practice(connection).serve(ears, _REQUESTS))

    return router
