"""One socket at one side of a table: what it sends in, and when its microphone is live."""

import asyncio
from collections.abc import Awaitable
from contextlib import AsyncExitStack
from dataclasses import replace
from typing import assert_never

from pydantic import TypeAdapter

from parlor.infra.bus import Bus
from parlor.infra.connection import Connection
from parlor.infra.time import now
from parlor.language import announce
from parlor.language.intent import Ask, Ignore, Intent, Order, Play, Reply, Situation
from parlor.language.text import understand_text
from parlor.play.conversation import Conversation
from parlor.play.ear import Ear, Ears, Heard
from parlor.play.table import Speech, Table
from parlor.play.views import spoken
from parlor.protocol.game import (
    Answer,
    Asking,
    GameRequest,
    GiveCommand,
    MovePiece,
    OfferRematch,
    Question,
    Ready,
    Say,
)
from parlor.protocol.message import Pong, Refusal
from parlor.protocol.voice import Caption, VoiceRequest
from parlor.rules.events import Input
from parlor.rules.referee import Attempt, Refused
from parlor.rules.terms import Color

_REQUESTS: TypeAdapter[GameRequest] = TypeAdapter(GameRequest)


class Seat:
    _ear: Ear

    def __init__(self, table: Table, color: Color, connection: Connection) -> None:
        self._table, self._game, self._color, self._connection = (
            table,
            table.game,
            color,
            connection,
        )
        self._conversation = Conversation(table, color, connection.send)
        self._shown: Question | None = None
        self._last_said = -1
        self._slip_timer: asyncio.TimerHandle | None = None

    async def serve(self, bus: Bus, ears: Ears) -> None:
        table, color = self._table, self._color
        async with AsyncExitStack() as stack:
            stack.enter_context(table.seated(color, self))
            self._connection.send(
                table.snapshot(color, spoken([announce.catch_up(self._game, color)]))
            )
            self._ear = await stack.enter_async_context(ears(self._connection, self))
            stack.enter_context(bus.subscribed(table.topic(color), self._on_update))
            stack.callback(self._get_up)
            self._refresh()
            async for request in self._connection.requests(_REQUESTS):
                if isinstance(request, bytes | VoiceRequest):
                    self._ear.take(request)
                else:
                    await self._or_refuse(self._on_request(request))

    async def on_heard(self, heard: Heard) -> None:
        if not self._game.started:
            await self._or_refuse(self._test_microphone(heard))
        else:
            attempt = self._attempt("voice", heard.words)
            attempt = replace(attempt, lag=attempt.lag + heard.lag, queued=heard.queued)
            began = heard.began - self._connection.lag
            await self._or_refuse(self._conversation.act(heard.intent, attempt, began), heard.words)

    def on_speech(self, speech: Speech) -> None:
        self._table.speech[self._color] = speech

    async def _on_request(
        self, request: Ready | MovePiece | Say | GiveCommand | Answer | OfferRematch | Pong
    ) -> None:
        attempt, intent = self._attempt("pointer"), None
        # A slip and its correction leave the ply as it was, so a reply also names the move it answers.
        answered = request.after if isinstance(request, MovePiece | Say) else None
        if answered and answered not in (ply.uci for ply in self._game.plies[-2:]):
            raise Refused("That was for an earlier position.")
        match request:
            case Ready():
                await self._table.ready(self._color)
            case OfferRematch():
                await self._table.offer(self._color, "rematch")
            case MovePiece(ply=ply, uci=uci):
                attempt, intent = replace(attempt, ply=ply), self._pointed(uci)
            case Say():
                attempt, intent = self._attempt("typed", request.text), self._typed(request)
            case GiveCommand(command=command):
                intent = Order(command)
            case Answer(to=about, yes=yes):
                if (question := self._conversation.question) is None or question.about != about:
                    raise Refused("That question is no longer open.")
                intent = Reply(yes)
            case Pong():
                pass
            case _:
                assert_never(request)
        if intent:
            await self._conversation.act(intent, attempt, now())

    def _pointed(self, uci: str) -> Intent:
        legal = (
            {move.uci() for move in self._game.board.legal_moves}
            if uci[3:] in ("1", "8")
            else set()
        )
        promotions = tuple(uci + piece for piece in "qrbn" if uci + piece in legal)
        return Ask(promotions) if promotions and self._game.terms.mode == "board" else Play(uci)

    def _typed(self, said: Say) -> Intent:
        if said.number <= self._last_said:
            raise Refused("That message has already been received.")
        self._last_said = said.number
        game = self._game
        slip = None if self._conversation.question else self._slip()
        if slip and not isinstance(intent := understand_text(said.text, slip).intent, Ignore):
            return intent
        # Read in the position even out of turn, so that the refusal can say what is wrong.
        intent = understand_text(said.text, self._situation(game.board.fen())).intent
        if not isinstance(intent, Order | Ignore) and said.ply != game.ply:
            raise Refused("That was for an earlier position.")
        return intent

    async def _test_microphone(self, heard: Heard) -> None:
        if heard.intent == Reply(yes=True) and self._color not in self._game.ready:
            await self._table.ready(self._color)
        understood = not isinstance(heard.intent, Ignore)
        self._connection.send(
            Caption(state="confirmed" if understood else "idle", words=heard.words * understood)
        )

    def _attempt(self, how: Input, words: str = "") -> Attempt:
        return Attempt(self._game.ply, "", how, words, self._connection.lag)

    async def _or_refuse(self, action: Awaitable[None], words: str = "") -> None:
        try:
            await action
        except Refused as refusal:
            self._connection.send(Caption(state="refused", words=words))
            self._connection.send(Refusal(reason=str(refusal)))
        self._refresh()

    def _on_update(self, message: str) -> None:
        self._connection.send(message)
        self._refresh()

    def _refresh(self) -> None:
        if (question := self._conversation.question) != self._shown:
            self._shown = question
            self._connection.send(Asking(question=question))
        game = self._game
        if not self._table.presence.is_newest(self._color, self):
            listening = None
        elif not game.started and not game.end:
            listening = (
                None if self._color in game.ready else Situation(game.board.fen(), yes_or_no=True)
            )
        elif game.playing and game.turn == self._color:
            listening = self._situation(game.board.fen())
        else:
            listening = self._slip() or (self._situation(None) if question else None)
        self._cancel_slip_timer()
        if listening and listening.just_moved:
            wait = self._table.time_to_correct()
            self._slip_timer = asyncio.get_running_loop().call_later(wait / 1_000, self._refresh)
        self._ear.attend(listening)

    def _situation(self, fen: str | None) -> Situation:
        question = self._conversation.question
        options = tuple(option.uci for option in question.options) if question else ()
        return Situation(
            fen,
            options,
            yes_or_no=question is not None,
            retracted=self._game.retracted if fen else None,
        )

    def _slip(self) -> Situation | None:
        """The position before the player's spoken move, for as long as they may correct it."""
        game = self._game
        if game.turn == self._color or not self._table.time_to_correct():
            return None
        before = game.board.copy(stack=1)
        played = before.pop().uci()
        return Situation(before.fen(), just_moved=played)

    def _cancel_slip_timer(self) -> None:
        if self._slip_timer:
            self._slip_timer.cancel()
            self._slip_timer = None

    def _get_up(self) -> None:
        self._cancel_slip_timer()
        self._table.speech[self._color] = "idle"
