"""One sitting at a drill: pose, hear, mark, keep the score, and pose the next."""

import asyncio
import random
from collections.abc import Callable

import chess

from parlor.drills import mates, progress
from parlor.drills.exercises import Colour, Exercise, KnightRoute, Mark, Mate, Recall
from parlor.infra.connection import TOO_MUCH, Connection
from parlor.infra.database import Database, StorageError
from parlor.infra.workers import PATIENCE_S, Overloaded, Workers
from parlor.language import announce
from parlor.language.commands import Command, Topic
from parlor.language.intent import Intent, Order, Play, Situation
from parlor.play.listening import Listening
from parlor.play.quiz import Quiz
from parlor.protocol.drills import Posed, Progress, Skip
from parlor.protocol.game import Asking
from parlor.protocol.message import Refusal
from parlor.protocol.voice import Errand, Tell

Continuation = Callable[[list[str], int, int], list[str]]
"""Given a game's moves, a number of plies and a seed, how it might go on."""

_TOPICS = (Topic.VOICE, Topic.GAME, Topic.CLUB)
_LONGEST_GAME = 40
_RIGHT_FOR_HARDER = 3


class Coach(Listening[Skip]):
    _exercise: Exercise

    def __init__(
        self,
        connection: Connection,
        player: str,
        record: Progress,
        database: Database,
        workers: Workers,
        continuation: Continuation,
    ) -> None:
        super().__init__(connection)
        self._player, self._record, self._database = player, record, database
        self._workers, self._continuation = workers, continuation
        self._rng, self._followed = random.Random(), chess.Board()
        self._quiz: Quiz | None = None
        self._marking = False

    def situation(self) -> Situation | None:
        if self._quiz:
            return self._quiz.situation(Topic.SKIPPING, *_TOPICS)
        return Situation(topics=(Topic.SKIPPING, Topic.ANSWERS, *_TOPICS))

    async def on_request(self, request: Skip) -> None:
        await self.on_intent(Order(Command.SKIP))

    async def on_intent(self, intent: Intent) -> bool:
        exercise, send = self._exercise, self._connection.send
        if self._marking:
            return False
        match self._quiz.hear(intent) if self._quiz else intent:
            case Play(uci) if isinstance(exercise, Mate):
                return await self._mark(exercise.play(uci))
            case Order(Command.ANSWER, details) if mark := exercise.mark(details):
                return await self._mark(mark)
            case Order(Command.SKIP):
                await self._mark(Mark(False, exercise.solution))
            case Order(Command.REPEAT_LAST | Command.REPEAT_MOVES | Command.AGAIN):
                send(Tell.of(*exercise.setting, exercise.question))
            case Order(command) as order if command != Command.ANSWER:
                send(Errand.of(order))
            case None:
                return isinstance(intent, Order)
            case _:
                send(Tell.of(announce.NOT_CAUGHT, exercise.question))
                return False
        return True

    async def pose(self, *first: str) -> None:
        try:
            self._exercise = exercise = await asyncio.wait_for(self._make(), PATIENCE_S)
        except (Overloaded, TimeoutError):
            return self._connection.close(
                TOO_MUCH, "The club is too busy for this drill. Try again soon."
            )
        send = self._connection.send
        self._quiz = Quiz(exercise.board, send) if isinstance(exercise, Mate) else None
        send(Asking(question=None))
        send(
            Posed(
                setting=list(exercise.setting),
                question=exercise.question,
                answers=list(exercise.answers),
                progress=self._record,
            )
        )
        send(Tell.of(*first, *exercise.setting, exercise.question))

    async def _mark(self, mark: Mark) -> bool:
        if mark.right is None:
            self._connection.send(Tell.of(mark.text))
            return True
        self._marking = True
        try:
            drill = self._record.drill
            self._record = await progress.record(
                self._database, self._player, drill, right=mark.right
            )
            streak = self._record.streak
            await self.pose(mark.text + f" {streak} in a row." * (streak % 5 == 0 < streak))
        except StorageError:
            self._connection.send(Refusal(reason="That could not be saved. Answer again."))
        finally:
            self._marking = False
        return mark.right

    async def _make(self) -> Exercise:
        rng, seed = self._rng, self._rng.getrandbits(32)
        harder = min(2, self._record.streak // _RIGHT_FOR_HARDER)
        match self._record.drill:
            case "colours":
                return Colour(rng)
            case "routes":
                return KnightRoute(rng, 2 + harder)
            case "follow":
                board = self._followed
                if board.ply() >= _LONGEST_GAME or board.is_game_over():
                    board.reset()
                played = [move.uci() for move in board.move_stack]
                more, _ = await self._workers.run(self._continuation, played, 4 + 2 * harder, seed)
                return Recall(rng, board, more)
        moves = 1 if self._record.drill == "mate_in_one" else 2
        return Mate((await self._workers.run(mates.generate, moves, seed))[0], moves)
