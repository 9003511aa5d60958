"""Listening away from the table. The page says what it is waiting for, and is told what was said."""

import chess
from fastapi import APIRouter, HTTPException, WebSocket
from pydantic import TypeAdapter

from parlor.hearing.service import Hearing
from parlor.infra.connection import Connection
from parlor.infra.identity import LOOKING
from parlor.infra.sockets import Sockets
from parlor.language import announce, help
from parlor.language.commands import Topic
from parlor.language.intent import Intent, Order, Play, Reply, Situation
from parlor.play.ear import Ears
from parlor.play.listening import Listening
from parlor.play.quiz import Quiz
from parlor.protocol.concierge import Chosen, ConciergeRequest, Expect, Replied
from parlor.protocol.help import Help
from parlor.protocol.message import Fen, Uci
from parlor.protocol.voice import Errand, Recogniser, Tell

_REQUESTS: TypeAdapter[ConciergeRequest] = TypeAdapter(ConciergeRequest)


class Concierge(Listening[Expect]):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._expected = Expect(topics=[])
        self._quiz: Quiz | None = None

    def situation(self) -> Situation | None:
        # Last, so that "help" is understood everywhere and "accept" is a challenge's.
        topics = (*dict.fromkeys(self._expected.topics), Topic.VOICE, Topic.GAME)
        if self._quiz:
            return self._quiz.situation(*topics)
        waiting = bool(self._expected.topics)
        return Situation(yes_or_no=self._expected.yes_or_no, topics=topics) if waiting else None

    async def on_request(self, request: Expect) -> None:
        if request.fen != self._expected.fen:
            self._quiz = (
                Quiz(chess.Board(request.fen), self._connection.send) if request.fen else None
            )
        self._expected = request

    async def on_intent(self, intent: Intent) -> bool:
        send = self._connection.send
        match self._quiz.hear(intent) if self._quiz else intent:
            case Play(uci):
                send(Chosen(uci=uci))
            case Reply(yes):
                send(Replied(yes=yes))
            case Order() as order:
                send(Errand.of(order))
            case None:
                return isinstance(intent, Order)
            case _:
                send(Tell.of(announce.NOT_CAUGHT))
                return False
        return True


def routes(sockets: Sockets, ears: Ears, hearing: Hearing) -> APIRouter:
    router = APIRouter()

    @router.get("/api/recogniser")
    async def recogniser() -> Recogniser:
        """Whether speech can be heard."""
        return hearing.status

    @router.get("/api/help")
    def what_can_i_say() -> Help:
        return Help(topics=help.topics())

    @router.get("/api/move-name", dependencies=[LOOKING])
    async def name_of(fen: Fen, uci: Uci) -> str:
        """So that a page which finds a move by itself says it in the same words."""
        board = chess.Board(fen)
        try:
            return announce.move(board.san(board.parse_uci(uci)))
        except ValueError:
            raise HTTPException(422, "That move is not legal there.") from None

    @router.websocket("/ws/concierge")
    async def attend(socket: WebSocket) -> None:
        sockets.serve(socket, lambda connection: Concierge(connection).serve(ears, _REQUESTS))

    return router
