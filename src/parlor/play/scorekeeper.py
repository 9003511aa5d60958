"""Two people at one real board, with one microphone. Whoever is to move is taken to be speaking."""

from parlor.infra.time import now
from parlor.language import describe
from parlor.language.commands import Command
from parlor.language.intent import Order
from parlor.play.conversation import Conversation
from parlor.protocol.game import Question
from parlor.rules import referee
from parlor.rules.referee import Attempt
from parlor.rules.terms import COLORS, Color


class Scorekeeper(Conversation):
    @property
    def color(self) -> Color:
        return self._game.turn

    async def get_ready(self) -> None:
        await self._table.act(lambda game, _: referee.both_ready(game))

    async def _confirm(self, question: Question) -> None:
        if question.about == "draw":
            await self._table.act(referee.agree_draw)
        else:
            await super()._confirm(question)

    async def _obey(self, order: Order, attempt: Attempt) -> None:
        game = self._game
        match order.command:
            case Command.RESIGN:
                referee.check_playing(game)
                text = f"Does {game.turn.title()} resign? Say yes or no."
                self._ask(Question(about="resign", text=text), attempt)
            case Command.OFFER_DRAW | Command.ACCEPT_DRAW:
                referee.check_playing(game)
                text = "Do you both agree to a draw? Say yes or no."
                self._ask(Question(about="draw", text=text), attempt)
            case Command.TAKEBACK:
                await self._table.act(lambda game, _: referee.strike_out(game))
            case Command.TURN:
                self._tell(describe.turn(game, None))
            case Command.CLOCK:
                self._tell(
                    describe.clocks(*((f"{c.title()} has", game.clock(c, now())) for c in COLORS))
                )
            case _:
                await super()._obey(order, attempt)
