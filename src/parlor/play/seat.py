"""One socket at one side of a table: what it sends in, and when its microphone is live."""

import asyncio
from collections.abc import Awaitable
from dataclasses import replace
from functools import partial
from typing import assert_never

from pydantic import TypeAdapter

from parlor.infra import metrics
from parlor.infra.bus import Bus
from parlor.infra.connection import Connection
from parlor.infra.time import now
from parlor.language.commands import Topic
from parlor.language.intent import AT_THE_BOARD, Ask, Ignore, Intent, Order, Play, Reply, Situation
from parlor.language.moves import position
from parlor.language.text import understand_text
from parlor.play import views
from parlor.play.conversation import Conversation
from parlor.play.ear import Ear, Ears, Heard
from parlor.play.premove import Waiting
from parlor.play.relay import Relay
from parlor.play.scorekeeper import Scorekeeper
from parlor.play.table import Speech, Table
from parlor.protocol.game import (
    Act,
    Answer,
    Asking,
    ChooseVeil,
    GameRequest,
    GiveCommand,
    MovePiece,
    Premoving,
    Question,
    Ready,
    Say,
)
from parlor.protocol.message import Refusal
from parlor.protocol.voice import Caption, Manner, VoiceRequest
from parlor.rules import referee
from parlor.rules.events import Input
from parlor.rules.referee import Attempt, Refused
from parlor.rules.terms import Color, Millis

_REQUESTS: TypeAdapter[GameRequest] = TypeAdapter(GameRequest)
_CONVERSATIONS: dict[str, type[Conversation]] = {"real_board": Scorekeeper, "lichess": Relay}
_USUAL = Manner()
_READING_BACK: Millis = 2_000
_AFTERWARDS = (Topic.REPLAY, *AT_THE_BOARD, Topic.CLUB, Topic.COMPANY)


class Seat:
    _ear: Ear

    def __init__(self, table: Table, color: Color, connection: Connection) -> None:
        self._table, self._game, self._color, self._connection = (
            table,
            table.game,
            color,
            connection,
        )
        talk = _CONVERSATIONS.get(table.game.terms.origin, Conversation)
        self._conversation = talk(table, color, connection.send)
        self._manner = _USUAL
        self._shown: Question | None = None
        self._shown_premove: Waiting | None = None
        self._premoving: asyncio.Task[None] | None = None
        self._last_said = -1
        self._slip_timer: asyncio.TimerHandle | None = None

    async def serve(self, bus: Bus, ears: Ears) -> None:
        table, color = self._table, self._color
        self._connection.on_stall = partial(table.make_up_for, color)
        with table.seated(color, self, lambda: self._connection.ending):
            self._connection.send(
                table.snapshot(color, views.greeting(table.pairing, table.game, color))
            )
            async with ears(self._connection, self) as self._ear:
                with bus.subscribed(table.topic(color), self._on_update):
                    await self._take_requests()

    async def _take_requests(self) -> None:
        try:
            self._refresh()
            async for request in self._connection.requests(_REQUESTS):
                if isinstance(request, bytes | VoiceRequest):
                    self._ear.take(request)
                if isinstance(request, Manner):
                    self._manner = request
                    self._refresh()
                elif isinstance(request, Act):
                    await self._or_refuse(self._on_request(request))
        finally:
            self._get_up()

    async def on_heard(self, heard: Heard) -> None:
        if not (self._game.started or self._game.end or isinstance(heard.intent, Order)):
            await self._or_refuse(self._test_microphone(heard))
        else:
            attempt = self._attempt("voice", heard.words)
            attempt = replace(attempt, lag=attempt.lag + heard.lag, queued=heard.queued)
            began = heard.began - self._connection.lag
            ended = now() - heard.lag - heard.queued
            await self._or_refuse(self._conversation.act(heard.intent, attempt, began), heard.words)
            if isinstance(heard.intent, Play) and self._game.ply > attempt.ply:
                metrics.SPEECH_WAIT.observe((now() - ended) / 1_000)

    def on_speech(self, speech: Speech) -> None:
        self._table.speech[self._conversation.color] = speech

    async def _on_request(self, request: Act) -> None:
        attempt, intent = self._attempt("pointer"), None
        # A slip and its correction leave the ply as it was, so a reply also names the move it answers.
        answered = request.after if isinstance(request, MovePiece | Say) else None
        if answered and answered not in (ply.uci for ply in self._game.plies[-2:]):
            raise Refused("That was for an earlier position.")
        match request:
            case Ready():
                await self._conversation.get_ready()
            case ChooseVeil(veil=veil):
                await self._table.act(lambda game, _: referee.choose_veil(game, self._color, veil))
            case MovePiece(ply=ply, uci=uci, premove=True):
                self._conversation.hold(Waiting.pointed(replace(attempt, ply=ply, uci=uci)))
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
        position(game.fen, game.board)
        slip = None if self._conversation.question else self._slip()
        if slip and not isinstance(intent := understand_text(said.text, slip).intent, Ignore):
            return intent
        # Read in the position even out of turn, so that the refusal can say what is wrong.
        situation = replace(self._situation(game.fen), topics=self._topics(everything=True))
        intent = understand_text(said.text, situation).intent
        if not isinstance(intent, Order | Ignore) and said.ply != game.ply:
            raise Refused("That was for an earlier position.")
        return intent

    async def _test_microphone(self, heard: Heard) -> None:
        if heard.intent == Reply(yes=True) and self._color not in self._game.ready:
            await self._conversation.get_ready()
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
        self._follow_premove()
        listening = self._listening()
        self._cancel_slip_timer()
        if listening and listening.just_moved:
            wait = self._table.time_to_correct()
            self._slip_timer = asyncio.get_running_loop().call_later(wait / 1_000, self._refresh)
        self._ear.attend(listening)

    def _follow_premove(self) -> None:
        conversation = self._conversation
        if (premove := conversation.premove) and premove.is_due(self._game):
            conversation.premove = None
            self._premoving = asyncio.create_task(
                self._or_refuse(conversation.play_premove(premove))
            )
        if (premove := conversation.premove) != self._shown_premove:
            self._shown_premove = premove
            self._connection.send(Premoving(premove=premove and premove.shown()))

    def _listening(self) -> Situation | None:
        game, color = self._game, self._color
        if not self._table.presence.is_newest(color, self):
            return None
        self._table.reading_back[color] = _READING_BACK * self._manner.read_back
        if not (game.started or game.end or color in game.ready):
            return replace(self._situation(game.fen), yes_or_no=True)
        if referee.is_to_move(game, self._conversation.color):
            return self._situation(game.fen)
        attentive = self._conversation.question or self._manner.hands_free
        return self._slip() or (self._situation(None) if attentive else None)

    def _topics(self, *, everything: bool) -> tuple[Topic, ...]:
        """The fewer commands there are, the less talk can be taken for one."""
        game = self._game
        if everything:
            return _AFTERWARDS if game.end else (*AT_THE_BOARD, Topic.EXTRAS, Topic.COMPANY)
        may_peek = game.terms.is_training and game.veil(self._color) != "none"
        extras = may_peek or referee.allows_hints(game) or referee.may_berserk(game, self._color)
        return (*AT_THE_BOARD, Topic.EXTRAS) if extras else AT_THE_BOARD

    def _situation(self, fen: str | None) -> Situation:
        question = self._conversation.question
        options = tuple(option.uci for option in question.options) if question else ()
        return Situation(
            fen,
            options,
            yes_or_no=question is not None,
            retracted=self._game.retracted if fen else None,
            topics=self._topics(everything=self._manner.hands_free),
        )

    def _slip(self) -> Situation | None:
        """The position before the player's spoken move, for as long as they may correct it."""
        game = self._game
        if game.turn == self._color or not self._table.time_to_correct():
            return None
        before = game.board.copy(stack=1)
        played = before.pop().uci()
        topics = self._topics(everything=self._manner.hands_free)
        return Situation(before.fen(), just_moved=played, topics=topics)

    def _cancel_slip_timer(self) -> None:
        if self._slip_timer:
            self._slip_timer.cancel()
            self._slip_timer = None

    def _get_up(self) -> None:
        self._conversation.close()
        self._cancel_slip_timer()
        self._table.speech[self._color] = "idle"
