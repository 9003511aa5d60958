"""What follows from each thing a player tries. A ruling returns events and changes nothing."""

from dataclasses import dataclass

import chess

from parlor.rules.events import (
    Berserked,
    Declined,
    Ended,
    Ending,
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
from parlor.rules.game import Game
from parlor.rules.terms import COLORS, Color, Millis, Veil, other

MAX_STRIKES = 3
SLIP_WINDOW: Millis = 2_000
RATED_SLIPS = 2
_PLIES_BETWEEN_OFFERS = {"draw": 10, "takeback": 1, "rematch": 1}
_DRAWN = "The last move has drawn the game."


class Refused(Exception):
    """The rules do not allow it. The message is for the player."""


@dataclass(frozen=True, slots=True)
class Attempt:
    """A move, and how it got here."""

    ply: int
    """Plies already played, so that a repeated or stale move cannot land."""
    uci: str
    input: Input
    words: str = ""
    lag: Millis = 0
    """Network and recognition time, given back within the quota."""
    queued: Millis = 0
    """Time spent waiting for a busy server, always given back."""
    premove: bool = False


def ready(game: Game, color: Color) -> list[Event]:
    if game.end or color in game.ready:
        raise Refused("The game is over." if game.end else "You are already ready.")
    return [Readied(color)]


def both_ready(game: Game) -> list[Event]:
    return [event for color in COLORS if color not in game.ready for event in ready(game, color)]


def move(game: Game, color: Color, attempt: Attempt, now: Millis) -> list[Event]:
    check_turn(game, color, attempt.ply)
    check_input(game, attempt)
    try:
        played = game.board.parse_uci(attempt.uci)
    except ValueError:
        played = chess.Move.null()
    if not played:
        raise Refused("That move is not legal.")
    clock = None
    if control := game.control(color):
        elapsed = max(0, game.elapsed(now) - attempt.queued)
        clock = game.clocks[color].press(control, elapsed, attempt.lag)
        if clock is None:
            return [_forfeit(game, color, "timeout", now)]
    game.board.push(played)
    ending = ending_on_the_board(game.board)
    game.board.pop()
    moved = Moved(played.uci(), clock, attempt.input, attempt.words)
    if ending == "checkmate":
        return [moved, Ended(color, ending)]
    if ending and not _may_slip(game, color, attempt.input):
        return [moved, Ended(None, ending)]
    return [moved]


def draw_in_waiting(game: Game) -> Ended | None:
    """A spoken move that draws may have been a slip, so the game ends only once it stands."""
    if game.end or not (game.plies and _may_slip(game, other(game.turn), game.plies[-1].input)):
        return None
    return Ended(None, ending) if (ending := ending_on_the_board(game.board)) else None


def is_to_move(game: Game, color: Color) -> bool:
    return game.playing and game.turn == color and not draw_in_waiting(game)


def ending_on_the_board(board: chess.Board) -> Ending | None:
    if not any(board.generate_legal_moves()):
        return "checkmate" if board.is_check() else "stalemate"
    if board.is_insufficient_material():
        return "insufficient_material"
    # Nobody has to claim these: a player without a board could not be expected to count.
    if board.is_fifty_moves():
        return "fifty_moves"
    return "repetition" if board.halfmove_clock >= 8 and board.is_repetition(3) else None


def illegal_move(game: Game, color: Color, ply: int, now: Millis) -> list[Event]:
    """A complete move that is certainly not legal."""
    check_turn(game, color, ply)
    if not game.terms.counts_strikes:
        return []
    if game.strikes[color] + 1 < MAX_STRIKES:
        return [Struck(color)]
    return [Struck(color), _forfeit(game, color, "strikes", now)]


def slip_deadline(game: Game) -> Millis | None:
    """Until when the last move's maker may begin to correct it."""
    if game.playing and game.last_turn and _may_slip(game, other(game.turn), game.plies[-1].input):
        return game.last_turn[1] + SLIP_WINDOW
    return None


def _may_slip(game: Game, color: Color, how: Input) -> bool:
    if how != "voice" or game.terms.origin in ("real_board", "lichess") or game.terms.polling:
        return False
    return game.terms.is_training or game.slips[color] < RATED_SLIPS


def slip(game: Game, color: Color, ply: int, began: Millis, now: Millis) -> list[Event]:
    """Take back a spoken move. ``began`` is when the player started to say so."""
    deadline = slip_deadline(game)
    if (
        ply != game.ply
        or color == game.turn
        or not game.last_turn
        or not deadline
        or began > deadline
    ):
        raise Refused("It is too late to take that move back.")
    before = game.clock_before(game.ply - 1)
    clock = before and before.run(now - game.last_turn[0])
    if clock and clock.left == 0:
        raise Refused("You have no time left to take that move back.")
    return [Slipped(color, clock)]


def flag_deadline(game: Game) -> Millis | None:
    if game.first_move_due is not None:
        return game.first_move_due
    clock = game.clocks.get(game.turn)
    return game.turn_began + clock.allowance if clock and game.turn_began is not None else None


def flag(game: Game, now: Millis) -> list[Event]:
    deadline = flag_deadline(game)
    if deadline is None or now < deadline:
        return []
    return [_forfeit(game, game.turn, "timeout" if game.clock_runs else "no_show", now)]


def abandon(game: Game, color: Color, now: Millis) -> list[Event]:
    """A player has stayed away for longer than the grace."""
    check_playing(game)
    if game.terms.origin == "real_board":
        return [Ended(None, "unfinished", game.clock(game.turn, now))]
    return [_forfeit(game, color, "disconnect" if game.ply else "resignation", now)]


def resign(game: Game, color: Color, now: Millis) -> list[Event]:
    check_playing(game)
    return [Ended(other(color), "resignation", game.clock(game.turn, now))]


def can_abort(game: Game) -> bool:
    return game.end is None and game.ply < 2 and not game.terms.arena


def abort(game: Game) -> list[Event]:
    if not can_abort(game):
        raise Refused(
            "The game is over." if game.end else "This game cannot be aborted now. You can resign."
        )
    return [Ended(None, "aborted")]


def why_not_offer(game: Game, color: Color, kind: Offer) -> str | None:
    if kind == "rematch" and game.terms.lichess:
        return "Challenge them again from the lichess page."
    if kind != "draw" and game.terms.polling:
        return f"Your opponent's program has no {kind}."
    if kind != "draw" and game.terms.arena:
        return f"An arena has no {kind}{'es' if kind == 'rematch' else 's'}."
    if kind == "rematch" and (game.end is None or game.rematch):
        return "The rematch has begun." if game.rematch else "Finish this game first."
    if kind == "rematch" and game.terms.origin == "real_board":
        return "Start the next game from the front page, or say: keep score."
    if kind != "rematch" and not game.playing:
        return _not_playing(game)
    if kind != "rematch" and draw_in_waiting(game):
        return _DRAWN
    if kind == "draw" and game.ply < 2:
        return "A draw can be offered once both players have moved."
    if kind == "takeback" and game.terms.rated:
        return "Moves cannot be taken back in a rated game."
    if kind == "takeback" and game.ply < _plies_to_undo(game, color):
        return "You have no move to take back."
    if game.offers.get(kind) == color:
        return "Your offer is waiting for an answer."
    last = game.last_offers.get((kind, color))
    if last is not None and 0 <= game.ply - last < _PLIES_BETWEEN_OFFERS[kind]:
        return "You have only just asked that."
    return None


def offer(game: Game, color: Color, kind: Offer, now: Millis, new_game: str) -> list[Event]:
    """``new_game`` is the id that a rematch would get."""
    if kind != "takeback" and game.offers.get(kind) == other(color):
        return answer(game, color, kind, now, new_game, accept=True)
    if reason := why_not_offer(game, color, kind):
        raise Refused(reason)
    return [Offered(color, kind)]


def answer(
    game: Game, color: Color, kind: Offer, now: Millis, new_game: str, *, accept: bool
) -> list[Event]:
    if game.offers.get(kind) != other(color):
        raise Refused(f"No {kind} has been offered.")
    if not accept:
        return [Declined(color, kind)]
    if kind == "draw":
        return agree_draw(game, now)
    return [
        TookBack(_plies_to_undo(game, other(color))) if kind == "takeback" else Rematched(new_game)
    ]


def agree_draw(game: Game, now: Millis) -> list[Event]:
    check_playing(game)
    return [Ended(None, "agreement", game.clock(game.turn, now))]


def strike_out(game: Game) -> list[Event]:
    """At a real board nobody has to be asked: the score sheet is only put right."""
    check_playing(game)
    if not game.ply:
        raise Refused("There is no move to take back.")
    return [TookBack(1)]


def may_berserk(game: Game, color: Color) -> bool:
    has_moved = game.ply > COLORS.index(color)
    return game.terms.berserk and game.playing and not has_moved and color not in game.berserk


def berserk(game: Game, color: Color) -> list[Event]:
    if not may_berserk(game, color):
        raise Refused("You can go berserk only before your first move, in an arena that allows it.")
    return [Berserked(color)]


def allows_hints(game: Game) -> bool:
    return game.terms.hints and not game.terms.rated and game.end is None


def choose_veil(game: Game, color: Color, veil: Veil) -> list[Event]:
    if not game.terms.is_training or game.end:
        raise Refused("What you see can be changed only during an unrated game outside an arena.")
    return [] if veil == game.veil(color) else [Veiled(color, veil)]


def peek(game: Game, color: Color) -> list[Event]:
    check_playing(game)
    if not game.terms.is_training:
        raise Refused("There is no peeking in a rated game or an arena.")
    if game.veil(color) == "none":
        raise Refused("Nothing is hidden.")
    return [Peeked(color)]


def _plies_to_undo(game: Game, asker: Color) -> int:
    return 2 if game.turn == asker else 1


def _forfeit(game: Game, loser: Color, ending: Ending, now: Millis) -> Ended:
    polling = game.terms.polling
    if polling and loser not in polling and game.ply <= COLORS.index(loser):
        # There was no ready check, so they may never have known of this game.
        return Ended(None, "aborted", game.clock(game.turn, now))
    # FIDE 6.9 and 7.5.5: only a side that could still give mate wins by the other's default.
    winner = other(loser)
    hopeless = game.board.has_insufficient_material(winner == "white")
    hopeless &= not (ending == "timeout" and game.terms.polling == COLORS)  # As gamchess ruled.
    return Ended(None if hopeless else winner, ending, game.clock(game.turn, now))


def _not_playing(game: Game) -> str:
    return "The game is over." if game.end else "The game has not started."


def check_playing(game: Game) -> None:
    if not game.playing:
        raise Refused(_not_playing(game))
    if draw_in_waiting(game):
        raise Refused(_DRAWN)


def check_turn(game: Game, color: Color, ply: int) -> None:
    check_playing(game)
    if color != game.turn:
        raise Refused("It is not your turn.")
    if ply != game.ply:
        raise Refused("That move was for an earlier position.")


def check_input(game: Game, attempt: Attempt) -> None:
    if attempt.input == "pointer" and game.terms.mode != "board":
        raise Refused("In this mode moves are spoken or typed.")
