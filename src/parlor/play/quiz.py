"""Getting one move from a player where there is no game: a drill, a puzzle, a second try at a mistake."""

from collections.abc import Callable

import chess

from parlor.language import announce, describe
from parlor.language.commands import Command, Topic
from parlor.language.intent import Ask, Illegal, Intent, Order, Play, Reply, Situation, Unclear
from parlor.protocol.game import Asking, Question
from parlor.protocol.message import Message
from parlor.protocol.voice import Tell


class Quiz:
    def __init__(self, board: chess.Board, send: Callable[[Message], None]) -> None:
        self.board, self._send = board, send
        self._options: tuple[str, ...] = ()

    def situation(self, *topics: Topic) -> Situation:
        return Situation(self.board.fen(), self._options, topics=topics)

    def hear(self, intent: Intent) -> Intent | None:
        """What is left for the caller: a legal `Play`, or something that is not about the move."""
        match intent:
            case Reply(yes=True) if len(self._options) == 1:
                return self.hear(Play(self._options[0]))
            case Play():
                self._ask(())
                return intent
            case Ask(moves):
                self._ask(moves)
            case Reply(yes) if self._options:
                self._ask(self._options if yes else ())
                self._tell(*["Say your move again."] * (not yes))
            case Illegal(move):
                self._tell(announce.illegal(move))
            case Unclear():
                self._tell(announce.NOT_CAUGHT)
            case Order(Command.POSITION, details):
                self._tell(
                    *describe.position(self.board, details, "white" if self.board.turn else "black")
                )
            case _:
                return intent
        return None

    def _ask(self, moves: tuple[str, ...]) -> None:
        question = Question.which(self.board, moves) if moves else None
        if moves or self._options:
            self._send(Asking(question=question))
        self._options = moves
        self._tell(*[question.text] if question else [])

    def _tell(self, *texts: str) -> None:
        if texts:
            self._send(Tell.of(*texts))
