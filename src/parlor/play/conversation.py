"""What a player's words lead to. Spoken, typed or clicked, the same intent takes the same path."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import assert_never

from parlor.infra.time import now
from parlor.language import announce, describe
from parlor.language.commands import TOPICS, Command, Topic
from parlor.language.help import ALPHABET_TIP, SPOKEN_HELP
from parlor.language.intent import Ask, Ignore, Illegal, Intent, Order, Play, Reply, Slip, Unclear
from parlor.play.deadlines import Ruling
from parlor.play.premove import Waiting
from parlor.play.table import Table, answering, offering
from parlor.protocol.game import Hint, Peek, Question
from parlor.protocol.message import Message
from parlor.protocol.voice import Caption, Errand, Tell, lines
from parlor.rules import referee
from parlor.rules.events import Event, Offer, Struck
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
        self.premove: Waiting | None = None

    @property
    def color(self) -> Color:
        return self._color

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
        return self._game.offers_to(self.color)

    async def act(self, intent: Intent, attempt: Attempt, began: Millis) -> None:
        """``attempt`` says how the intent arrived, and ``began`` when the player started to speak."""
        confirming = self._asked and self._asked.question.about != "move"
        about_the_voice = isinstance(intent, Order) and intent.command in TOPICS[Topic.VOICE]
        if confirming and not (about_the_voice or isinstance(intent, Reply | Ignore | Unclear)):
            self._asked = None  # The player has gone on to something else.
        match intent:
            case Play(uci):
                await self._play(replace(attempt, uci=uci))
            case Ask(moves):
                self._ask_which(moves, attempt)
            case Illegal():
                return await self._illegal(intent, attempt)
            case Order():
                await self._obey(intent, attempt)
            case Reply(yes):
                await self._reply(attempt, yes=yes)
            case Slip(instead):
                began -= self._table.reading_back[self.color]
                await self._rule(
                    lambda game, at: referee.slip(game, self.color, attempt.ply, began, at)
                )
                if instead:
                    # The clock has just been set to this moment, so there is no lag to give back.
                    return await self.act(
                        instead, replace(attempt, ply=attempt.ply - 1, lag=0, queued=0), began
                    )
            case Unclear():
                return self._miss(announce.NOT_CAUGHT, attempt)
            case Ignore() if attempt.input == "typed":
                raise Refused("That is not a move or a command. Try “knight f3”, “e4” or “help”.")
            case Ignore():
                return self._send(Caption(state="idle"))
            case _:
                assert_never(intent)
        self._send(
            Caption(state="idle" if isinstance(intent, Ask) else "confirmed", words=attempt.words)
        )

    async def get_ready(self) -> None:
        await self._table.ready(self.color)

    def hold(self, premove: Waiting) -> None:
        game, ply = self._game, premove.attempt.ply
        referee.check_playing(game)
        referee.check_input(game, premove.attempt)
        # The opponent's move may have crossed with it.
        if (ply, game.turn == self.color) not in ((game.ply, False), (game.ply - 1, True)):
            raise Refused("A premove is made on your opponent's turn.")
        self.premove = premove

    async def play_premove(self, premove: Waiting) -> None:
        if uci := premove.move_in(self._game):
            attempt = replace(
                premove.attempt, uci=uci, ply=self._game.ply, lag=0, queued=0, premove=True
            )
            await self._play(attempt)
            if attempt.input != "pointer" and self._game.playing:
                self._send(Tell(lines=lines("Your premove was played."), afterwards=True))
        elif self._game.playing:
            self._send(Tell(lines=lines("Your premove was dropped."), afterwards=True))

    def close(self) -> None:
        """The socket has gone."""

    async def _rule(self, ruling: Ruling) -> list[Event]:
        return await self._table.act(ruling)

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
        await self._rule(lambda game, at: referee.move(game, self.color, attempt, at))
        self._asked, self._misses = None, 0

    def _ask_which(self, moves: tuple[str, ...], attempt: Attempt) -> None:
        referee.check_turn(self._game, self.color, attempt.ply)
        self._ask(Question.which(self._game.board, moves), attempt)

    def _ask(self, question: Question, attempt: Attempt) -> None:
        self._asked = _Asked(question, attempt, frozenset(self._offers()))
        self._tell(question.text)

    async def _illegal(self, illegal: Illegal, attempt: Attempt) -> None:
        referee.check_turn(self._game, self.color, attempt.ply)
        text = announce.illegal(illegal.move)
        if illegal.strike:
            events = await self._rule(
                lambda game, at: referee.illegal_move(game, self.color, attempt.ply, at)
            )
            if Struck(self.color) in events:
                text += f" Strike {self._game.strikes[self.color]} of {referee.MAX_STRIKES}."
            if self._game.end:
                text += f" {announce.result(self._game.end, self.color)}"
        self._miss(text, attempt)

    def _miss(self, text: str, attempt: Attempt) -> None:
        self._misses += attempt.input == "voice"
        tip = attempt.input == "voice" and self._misses == _MISSES_BEFORE_TIP and self._game.playing
        self._send(Caption(state="refused", words=attempt.words))
        self._tell(f"{text} {ALPHABET_TIP}" if tip else text)

    async def _reply(self, attempt: Attempt, *, yes: bool) -> None:
        if (question := self.question) is None:
            raise Refused("There is no question to answer.")
        if not self._asked:
            await self._rule(answering(self.color, self._offers()[-1], accept=yes))
            return
        if not yes:
            self._asked = None
            self._tell("Say your move again." if question.options else "Playing on.")
        elif question.about != "move":
            await self._confirm(question)
        elif len(question.options) == 1:
            await self._play(replace(attempt, uci=question.options[0].uci))
        else:
            self._tell(question.text)

    async def _confirm(self, question: Question) -> None:
        await self._rule(lambda game, at: referee.resign(game, self.color, at))

    async def _obey(self, order: Order, attempt: Attempt) -> None:
        table, game, color = self._table, self._game, self.color
        match order.command:
            case Command.RESIGN:
                referee.check_playing(game)
                text = "Resign this game? Say yes or no."
                self._ask(Question(about="resign", text=text), attempt)
            case Command.OFFER_DRAW:
                await self._rule(offering(color, "draw"))
            case Command.ACCEPT_DRAW | Command.DECLINE_DRAW:
                # A bare "accept" or "decline" answers whatever is on offer.
                bare = not any(word in attempt.words.lower() for word in ("draw", "play"))
                offer = self._offers()[-1] if bare and self._offers() else "draw"
                await self._rule(
                    answering(color, offer, accept=order.command == Command.ACCEPT_DRAW)
                )
            case Command.TAKEBACK:
                await self._rule(offering(color, "takeback"))
            case Command.REMATCH:
                await self._rule(offering(color, "rematch"))
            case Command.ABORT:
                await self._rule(lambda game, _: referee.abort(game))
            case Command.PEEK:
                await self._rule(lambda game, _: referee.peek(game, color))
                self._send(Peek(placement=game.board.board_fen()))
            case Command.BERSERK:
                await self._rule(lambda game, _: referee.berserk(game, color))
            case Command.HINT:
                uci = await table.hint(color)
                self._send(Hint(uci=uci))
                self._tell(f"Try {announce.choices(game.board, [uci])[0]}.")
            case Command.PREMOVE:
                said = order.details.move
                if not said or (said.target is None and not said.castling):
                    raise Refused("A premove needs its square.")
                self.hold(Waiting(said, attempt))
                self._tell(f"Premove: {said}.")
            case Command.CANCEL_PREMOVE:
                had, self.premove = self.premove, None
                if attempt.input != "pointer":
                    self._tell("Premove cancelled." if had else "You have no premove.")
            case _ if answer := self._answer(order):
                self._tell(*answer)
            case _:
                self._send(Errand.of(order))

    def _answer(self, order: Order) -> list[str]:
        game, color = self._game, self.color
        match order.command:
            case Command.REPEAT_LAST:
                return [announce.last_move(game)]
            case Command.REPEAT_MOVES:
                return describe.moves(game, order.details.number)
            case Command.TURN:
                return [describe.turn(game, color)]
            case Command.CLOCK:
                yours, theirs = game.clock(color, now()), game.clock(other(color), now())
                return [describe.clocks(("You have", yours), ("Your opponent has", theirs))]
            case Command.POSITION if not game.terms.is_training and game.veil(color) != "none":
                raise Refused(
                    "In a rated or arena blindfold game you can ask only for the moves and clocks."
                )
            case Command.POSITION:
                return describe.position(game.board, order.details, color)
            case Command.HELP if not game.end:
                return SPOKEN_HELP
        return []

    def _tell(self, *texts: str) -> None:
        self._send(Tell.of(*texts))
