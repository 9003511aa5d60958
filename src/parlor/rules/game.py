"""The state of one game, which is nothing but its events applied in order.

Nothing here refuses anything: `referee` decides what happens, and this module records it.
"""

from dataclasses import dataclass
from functools import cached_property
from sys import intern
from typing import assert_never

import chess

from parlor.rules.clock import Clock
from parlor.rules.events import (
    Berserked,
    ClocksSet,
    Declined,
    Ended,
    Event,
    Input,
    Moved,
    Offer,
    Offered,
    Peeked,
    Readied,
    Rematched,
    Slipped,
    Struck,
    TookBack,
    Veiled,
)
from parlor.rules.terms import COLORS, Color, Millis, Terms, TimeControl, Veil, other

_REMEMBERED = 4
_AS_PAWNS = str.maketrans("NBRQKnbrqk", "PPPPPppppp")


@dataclass(frozen=True, slots=True)
class Ply:
    """One side's move, as a score sheet has it."""

    uci: str
    san: str
    clock: Clock | None
    input: Input
    words: str


class Game:
    def __init__(self, terms: Terms, board: chess.Board | None = None) -> None:
        self.terms = terms
        self.board = board or chess.Board()
        """It remembers only the moves that a repetition or a slip could need. ``plies`` has them all."""
        self._start = board.fen() if board else chess.STARTING_FEN
        self.version = 0
        self.plies: list[Ply] = []
        self.ready: set[Color] = set()
        self.clocks: dict[Color, Clock] = (
            dict.fromkeys(COLORS, Clock.start(terms.time_control)) if terms.time_control else {}
        )
        self.strikes = dict.fromkeys(COLORS, 0)
        self.slips = dict.fromkeys(COLORS, 0)
        self.peeks = dict.fromkeys(COLORS, 0)
        self.berserk: set[Color] = set()
        self._veils: dict[Color, Veil] = {}
        self.offers: dict[Offer, Color] = {}
        self.last_offers: dict[tuple[Offer, Color], int] = {}
        """The ply at which each player last made each kind of offer."""
        self.retracted: str | None = None
        """The slip that was just taken back, until a move replaces it."""
        self.end: Ended | None = None
        self.rematch: str | None = None
        self.turn_began: Millis | None = None
        """``None`` while the clocks stand still: before the start, after a restart, at the end."""
        self.last_turn: tuple[Millis, Millis] | None = None
        """When the turn before this one began and ended, for as long as it could be a slip."""

    @cached_property
    def fen(self) -> str:
        """Kept until the next event: it is asked for several times a move, and is slow to write."""
        return self.board.fen()

    @property
    def turn(self) -> Color:
        return "white" if self.board.turn else "black"

    @property
    def ply(self) -> int:
        return len(self.plies)

    @property
    def started(self) -> bool:
        return len(self.ready) == len(COLORS)

    @property
    def playing(self) -> bool:
        return self.started and self.end is None

    def offers_to(self, color: Color) -> list[Offer]:
        """The opponent's, oldest first."""
        return [offer for offer, by in self.offers.items() if by != color]

    def veil(self, color: Color) -> Veil:
        """The end lifts it."""
        usual: Veil = "all" if self.terms.mode == "blindfold" else "none"
        return "none" if self.end else self._veils.get(color, usual)

    def placement_for(self, color: Color | None) -> str | None:
        """The pieces as in FEN, as far as that player may see them. A disc is written as a pawn."""
        match self.veil(color) if color else "none":
            case "none":
                return self.fen.partition(" ")[0]
            case "discs":
                return self.board.board_fen().translate(_AS_PAWNS)
            case "one_side":
                own = self.board.occupied_co[color == "white"]
                return self.board.transform(lambda pieces: pieces & own).board_fen()
            case "empty":
                return chess.BaseBoard(None).board_fen()
        return None

    @property
    def first_move_due(self) -> Millis | None:
        allowed = self.terms.first_move_s
        if allowed is None or self.turn_began is None or self.ply >= len(COLORS):
            return None
        return self.turn_began + 1_000 * allowed

    @property
    def clock_runs(self) -> bool:
        free_first_moves = self.terms.first_move_s or self.terms.lichess
        return self.turn_began is not None and not (free_first_moves and self.ply < len(COLORS))

    def control(self, color: Color) -> TimeControl | None:
        control = self.terms.time_control
        return control.berserked() if control and color in self.berserk else control

    def elapsed(self, now: Millis) -> Millis:
        return max(0, now - (self.turn_began or 0)) if self.clock_runs else 0

    def clock(self, color: Color, now: Millis) -> Clock | None:
        """The clock as it reads at ``now``."""
        clock = self.clocks.get(color)
        return clock.run(self.elapsed(now)) if clock and color == self.turn else clock

    def clock_before(self, ply: int) -> Clock | None:
        """The mover's clock as it was when the turn for ``ply``, counted from zero, began."""
        control = self.control(COLORS[ply % 2])
        if control is None:
            return None
        return self.plies[ply - 2].clock if ply >= 2 else Clock.start(control)

    def stop_clocks(self, used_until: Millis | None = None) -> None:
        """The turn's time is given back, except for what had been used by ``used_until``."""
        if used_until is not None:
            self._set_clock(self.clock(self.turn, used_until))
        self.turn_began = self.last_turn = None

    def restart_clocks(self, now: Millis) -> None:
        if self.playing and self.turn_began is None:
            self.turn_began = now

    def give_back(self, time: Millis, now: Millis) -> None:
        """No more than this turn has used."""
        if self.turn_began is not None:
            self.turn_began = min(now, self.turn_began + time)

    def apply(self, event: Event, now: Millis) -> None:
        self.version += 1
        vars(self).pop("fen", None)
        match event:
            case Readied(color):
                self.ready.add(color)
                self.restart_clocks(now)
            case Moved():
                self._move(event, now)
            case Slipped(color, clock):
                self.slips[color] += 1
                slip = self.plies[-1].uci
                self._undo(1, now)
                self.retracted = slip
                self._set_clock(clock)
            case Struck(color):
                self.strikes[color] += 1
            case Offered(color, offer):
                self.offers[offer] = color
                self.last_offers[offer, color] = self.ply
            case Declined(_, offer):
                del self.offers[offer]
            case TookBack(plies):
                self._undo(plies, now)
            case Veiled(color, veil):
                self._veils[color] = veil
            case Peeked(color):
                self.peeks[color] += 1
            case Berserked(color):
                self.berserk.add(color)
                if control := self.control(color):
                    self.clocks[color] = Clock.start(control)
            case ClocksSet(white, black):
                self.clocks, self.turn_began = {"white": white, "black": black}, now
            case Ended():
                self.end = event
                self.offers.clear()
                self._set_clock(event.clock)
                self.stop_clocks()
            case Rematched(game):
                self.rematch = game
                self.offers.clear()
            case _:
                assert_never(event)

    def _move(self, moved: Moved, now: Millis) -> None:
        self._set_clock(moved.clock)
        self.offers.pop("takeback", None)
        if self.offers.get("draw") == other(self.turn) or self.terms.polling:
            self.offers.pop("draw", None)  # FIDE 9.1.2.1: playing on declines it.
        self.last_turn = (now - self.elapsed(now), now)
        san = self.board.san_and_push(chess.Move.from_uci(moved.uci))
        self.plies.append(
            Ply(intern(moved.uci), intern(san), moved.clock, moved.input, moved.words)
        )
        if self.board.halfmove_clock == 0 and len(self.board.move_stack) > _REMEMBERED:
            self.board = self.board.copy(stack=1)
        self._begin_turn(now)

    def _undo(self, plies: int, now: Millis) -> None:
        self.board = chess.Board(self._start)
        for ply in self.plies:
            self.board.push_uci(ply.uci)
        for _ in range(plies):
            self.board.pop()
            self.plies.pop()
            self._set_clock(self.clock_before(self.ply))
        self.offers.clear()
        self.last_turn = None
        self._begin_turn(now)

    def _begin_turn(self, now: Millis) -> None:
        self.retracted = None
        if self.turn_began is not None:
            self.turn_began = now

    def _set_clock(self, clock: Clock | None) -> None:
        if clock is not None:
            self.clocks[self.turn] = clock
