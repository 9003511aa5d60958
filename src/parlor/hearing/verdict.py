"""What a recogniser makes of an utterance, and how long a pause must last before that is final."""

from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from parlor.language.commands import OPEN_ENDED, Command
from parlor.language.intent import (
    Ask,
    Ignore,
    Illegal,
    Intent,
    Order,
    Play,
    Reply,
    Situation,
    Slip,
    Unclear,
)
from parlor.language.words import Words
from parlor.protocol.voice import Pace

# Milliseconds of quiet: before any decision, before a doubtful one, and inside an unfinished move.
PAUSES: dict[Pace, tuple[int, int, int]] = {
    "normal": (160, 400, 1_600),
    "relaxed": (600, 900, 3_000),
}
_SENTENCE_LINGERS_MS = 800
_CONVERSATION_LINGERS_MS = 3_000
_BARE_SQUARE_MS = 120
"""Two short sounds are the move most easily found at the start of a sentence."""


@dataclass(frozen=True)
class Verdict:
    intent: Intent
    words: Words
    unfinished: bool = False
    belief: float = 1.0
    """In the likeliest meaning, whether or not that was enough to act on."""

    def pause(self, situation: Situation, pace: Pace) -> int:
        """Decide early only when the words cannot go on to mean something else."""
        at_once, brief, long = PAUSES[pace]
        match self.intent:
            case Play() if len(self.words) <= 2 and not self.unfinished and not situation.options:
                return at_once + _BARE_SQUARE_MS
            case Play() | Order() | Slip(Play()) if not self.unfinished:
                return at_once
            case Reply(yes=True) if self.unfinished and not situation.options:
                return long
            case Order(command) if command in OPEN_ENDED:
                return 2 * brief
            case Order() | Reply() | Slip(None):
                return brief
            case Play() if situation.options:
                return brief
        return long if self.unfinished else brief

    def unsure(self) -> "Verdict":
        """What is safe if a word may be wrong or missing."""
        match self.intent:
            case Play(move):
                return replace(self, intent=Ask((move,)))
            case Illegal():
                return replace(self, intent=Unclear())
            case Slip(Play(move)):
                return replace(self, intent=Slip(Ask((move,))))
            case Slip(Illegal()):
                return replace(self, intent=Slip(Unclear()))
        return self

    def over(self, said: Words) -> "Verdict":
        """What is safe if this began while Parlor was saying ``said``, and so may be its echo."""
        blocks = SequenceMatcher(None, self.words, said, autojunk=False).get_matching_blocks()
        shared = sum(block.size for block in blocks)
        if 2 * shared < len(self.words) or not said:
            return self
        is_a_move = isinstance(self.intent, Play | Ask | Slip) and shared < len(self.words)
        return self.unsure() if is_a_move else replace(self, intent=Ignore())

    def after_talk(self, ms: int) -> "Verdict":
        """What is safe ``ms`` after other talk: "I wonder about … knight f3", "what a job … help"."""
        # Waking is for just such a room, and its words are no part of ordinary talk.
        terse_command = (
            isinstance(self.intent, Order)
            and self.intent.command != Command.WAKE
            and len(self.words) <= 2
        )
        if ms >= (_CONVERSATION_LINGERS_MS if terse_command else _SENTENCE_LINGERS_MS):
            return self
        worth_asking = isinstance(self.intent, Play | Ask) and len(self.words) > 2
        return self.unsure() if worth_asking else replace(self, intent=Ignore())
