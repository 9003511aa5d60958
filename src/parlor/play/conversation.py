"""What a player's words lead to. Spoken, typed or clicked, the same intent takes the same path."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import assert_never

from parlor.infra.time import now
from parlor.language import announce
from parlor.language.grammar import Command
from parlor.language.help import ALPHABET_TIP, SPOKEN_HELP
from parlor.language.intent import Ask, Ignore, Illegal, Intent, Order, Play, Reply, Slip, Unclear
from parlor.play.table import Table
from parlor.play.views import spoken
from parlor.protocol.game import Option, Question
from parlor.protocol.message import Message
from parlor.protocol.voice import Caption, Tell
from parlor.rules import referee
from parlor.rules.events import Offer, Struck
from parlor.rules.referee import Attempt, Refused
from parlor.rules.terms import Color, Millis, other

_MISSES_BEFORE_TIP = 3


@dataclass(frozen=True)
class _Asked:
    question: Question
    attempt: Attempt
    """What led to the question. It lapses with that ply."""
    offers: frozenset[Offer]
    """The opponent's offers at the time. A new one is what the player heard last, and would answer."""


class Conversation:
    def __init__(self, table: Table, color: Color, send: Callable[[Message], None]) -> None:
        self._table, self._game, self._color, self._send = table, table.game, color, send
        self._asked: _Asked | None = None
        self._misses = 0

    @property
    def question(self) -> Question | None:
        """What "yes" would answer: our own question, or else the opponent's newest offer."""
        game, asked = self._game, self._asked
        offers = self._offers()
        if (
            asked
            and asked.attempt.ply == game.ply
            and game.playing
            and asked.offers.issuperset(offers)
        ):
            return asked.question
        self._asked = None
        return Question(about=offers[-1], text=announce.offer(offers[-1])) if offers else None

    def _offers(self) -> list[Offer]:
        return [offer for offer, color in self._game.offers.items() if color != self._color]

    async def act(self, intent: Intent, attempt: Attempt, began: Millis) -> None:
        """``attempt`` says how the intent arrived, and ``began`` when the player started to speak."""
        resigning = self._asked and self._asked.question.about == "resign"
        if resigning and not isinstance(intent, Reply | Ignore | Unclear):
            self._asked = None  # The player has gone on to something else.
        match intent:
            case Play(uci):
                await self._play(replace(attempt, uci=uci))
            case Ask(moves):
                self._ask_which(moves, attempt)
            case Illegal():
                return await self._illegal(intent, attempt)
            case Order(command):
                await self._obey(command, attempt)
            case Reply(yes):
                await self._reply(attempt, yes=yes)
            case Slip(instead):
                await self._table.act(
                    lambda game, at: referee.slip(game, self._color, attempt.ply, began, at)
                )
                if instead:
                    # The clock has just been set to this moment, so there is no lag to give back.
                    return await self.act(
                        instead, replace(attempt, ply=attempt.ply - 1, lag=0, queued=0), began
                    )
            case Unclear():
                return self._miss("I did not catch that. Say it again.", attempt)
            case Ignore() if attempt.input == "typed":
                raise Refused("That is not a move or a command. Try “knight f3”, “e4” or “help”.")
            case Ignore():
                return self._send(Caption(state="idle"))
            case _:
                assert_never(intent)
        self._send(
            Caption(state="idle" if isinstance(intent, Ask) else "confirmed", words=attempt.words)
        )

    async def _play(self, attempt: Attempt) -> None:
        if self._asked and attempt.uci in (option.uci for option in self._asked.question.options):
            # An answer completes the move that was asked about, which keeps its input and words.
            first = self._asked.attempt
            words = " … ".join(filter(None, (first.words, attempt.words)))
            attempt = replace(
                attempt,
                input=first.input if attempt.input == "pointer" else attempt.input,
                words=words,
            )
        await self._table.act(lambda game, at: referee.move(game, self._color, attempt, at))
        self._asked, self._misses = None, 0

    def _ask_which(self, moves: tuple[str, ...], attempt: Attempt) -> None:
        referee.check_turn(self._game, self._color, attempt.ply)
        names = announce.choices(self._game.board, moves)
        options = [Option(uci=uci, name=name) for uci, name in zip(moves, names, strict=True)]
        self._ask(Question(about="move", text=announce.question(names), options=options), attempt)

    def _ask(self, question: Question, attempt: Attempt) -> None:
        self._asked = _Asked(question, attempt, frozenset(self._offers()))
        self._tell([question.text])

    async def _illegal(self, illegal: Illegal, attempt: Attempt) -> None:
        referee.check_turn(self._game, self._color, attempt.ply)
        text = f"{announce.sentence(illegal.move)} is not legal."
        if illegal.strike:
            events = await self._table.act(
                lambda game, at: referee.illegal_move(game, self._color, attempt.ply, at)
            )
            if Struck(self._color) in events:
                text += f" Strike {self._game.strikes[self._color]} of {referee.MAX_STRIKES}."
            if self._game.end:
                text += f" {announce.result(self._game.end, self._color)}"
        self._miss(text, attempt)

    def _miss(self, text: str, attempt: Attempt) -> None:
        self._misses += attempt.input == "voice"
        tip = attempt.input == "voice" and self._misses == _MISSES_BEFORE_TIP and self._game.playing
        self._send(Caption(state="refused", words=attempt.words))
        self._tell([f"{text} {ALPHABET_TIP}" if tip else text])

    async def _reply(self, attempt: Attempt, *, yes: bool) -> None:
        if (question := self.question) is None:
            raise Refused("There is no question to answer.")
        if question.about not in ("move", "resign"):
            return await self._table.answer(self._color, question.about, accept=yes)
        if not yes:
            self._asked = None
            self._tell(["Say your move again." if question.options else "Playing on."])
        elif question.about == "resign":
            await self._table.act(lambda game, at: referee.resign(game, self._color, at))
        elif len(question.options) == 1:
            await self._play(replace(attempt, uci=question.options[0].uci))
        else:
            self._tell([question.text])

    async def _obey(self, command: Command, attempt: Attempt) -> None:
        table, game, color = self._table, self._game, self._color
        match command:
            case Command.RESIGN:
                referee.resign(
                    game, color, now()
                )  # Only to be refused now rather than after "yes".
                self._ask(
                    Question(about="resign", text="Resign this game? Say yes or no."), attempt
                )
            case Command.OFFER_DRAW:
                await table.offer(color, "draw")
            case Command.ACCEPT_DRAW | Command.DECLINE_DRAW:
                await table.answer(color, "draw", accept=command == Command.ACCEPT_DRAW)
            case Command.TAKEBACK:
                await table.offer(color, "takeback")
            case Command.ABORT:
                await table.act(lambda game, _: referee.abort(game))
            case Command.REPEAT_LAST:
                self._tell(announce.last_move(game))
            case Command.REPEAT_MOVES:
                self._tell(announce.all_moves(game))
            case Command.CLOCK:
                self._tell(
                    announce.clocks(game.clock(color, now()), game.clock(other(color), now()))
                )
            case Command.POSITION if game.terms.rated and game.terms.mode == "blindfold":
                raise Refused(
                    "In a rated blindfold game you can ask only for the moves and clocks."
                )
            case Command.POSITION:
                self._tell(announce.position(game.board))
            case Command.HELP:
                self._tell(SPOKEN_HELP)
            case _:
                assert_never(command)

    def _tell(self, texts: list[str]) -> None:
        self._send(Tell(lines=spoken(texts)))
