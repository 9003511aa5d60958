"""A game that lichess decides. What the player wants is checked here, and passed to their browser to send."""

import asyncio
from dataclasses import replace

from parlor.infra.time import DAY, now
from parlor.language import announce
from parlor.language.intent import Ignore, Intent
from parlor.play.conversation import Conversation
from parlor.play.deadlines import Ruling
from parlor.protocol.game import Asking, Question, Relayed
from parlor.rules import referee
from parlor.rules.events import Declined, Ended, Event, Moved, Offer, Offered, TookBack
from parlor.rules.referee import Attempt
from parlor.rules.terms import Millis

HOLD_S = 3
"""Long enough to hear a move read back, and to begin saying no."""


def _action(event: Event) -> str | None:
    """The end of its path in the Board API, if lichess has to be asked."""
    match event:
        case Moved(uci):
            return f"move/{uci}"
        case Offered(_, offer):
            return f"{offer}/yes"
        case Declined(_, offer):
            return f"{offer}/no"
        case TookBack():
            return "takeback/yes"
        case Ended(ending=ending):
            return {"agreement": "draw/yes", "aborted": "abort"}.get(ending, "resign")
    return None


class Relay(Conversation):
    _holding: asyncio.Task[None] | None = None

    def close(self) -> None:
        if self._holding:
            self._holding.cancel()

    async def act(self, intent: Intent, attempt: Attempt, began: Millis) -> None:
        """Anything that was meant for the game may have been a "no", so it stops the held move."""
        held = self._holding
        stopping = held and not isinstance(intent, Ignore) and held.cancel()
        try:
            await super().act(intent, attempt, began)
        finally:
            if stopping and self._holding is held:
                self._say_it_is_unsent()

    def _offers(self) -> list[Offer]:
        """They wait while a move is asked about, or the "yes" for that would agree to a draw."""
        asked = self._asked
        about_a_move = (
            asked and asked.question.about == "move" and asked.attempt.ply == self._game.ply
        )
        return [] if about_a_move else super()._offers()

    def _say_it_is_unsent(self) -> None:
        if (question := self.question) and len(question.options) == 1:
            self._tell(f"Not sent yet. {question.text}")

    async def _rule(self, ruling: Ruling) -> list[Event]:
        events = ruling(self._game, now())
        if not events or not (action := _action(events[0])):
            return await super()._rule(ruling)
        self._send(Relayed(action=action, ply=self._game.ply))
        if isinstance(events[0], Declined):
            return await super()._rule(ruling)  # lichess does not say that it has been.
        self._asked = None
        return []

    async def _play(self, attempt: Attempt) -> None:
        """A move cannot be taken back there, so a spoken one waits a moment here."""
        attempt = replace(attempt, queued=DAY)  # Only lichess can say that a flag has fallen.
        referee.move(self._game, self.color, attempt, now())
        options = self.question.options if self.question else []
        confirmed = [option.uci for option in options] == [attempt.uci]
        if attempt.input != "voice" or confirmed or attempt.premove:
            first = self._asked.attempt if self._asked and confirmed else attempt
            self._table.relayed = replace(first, uci=attempt.uci)
            return await super()._play(attempt)
        question = Question.which(self._game.board, (attempt.uci,))
        text = f"{announce.sentence(question.options[0].name)}?"
        self._ask(question.model_copy(update={"text": text}), attempt)
        self.close()
        self._holding = asyncio.create_task(self._send_unless_stopped(attempt))

    async def _send_unless_stopped(self, attempt: Attempt) -> None:
        asked = self._asked
        await asyncio.sleep(HOLD_S)
        for _ in range(60):
            if self._table.speech[self.color] != "idle":
                await asyncio.sleep(0.1)
        if self._table.speech[self.color] != "idle":
            self._say_it_is_unsent()
        elif self.question and self._asked is asked and self._game.turn == self.color:
            await self._play(attempt)
            self._send(Asking(question=None))
