"""From lichess's account of a game to the events that bring our copy level with it."""

import chess

from parlor.protocol.lichess import Report
from parlor.rules import referee
from parlor.rules.clock import Clock
from parlor.rules.events import (
    ClocksSet,
    Declined,
    Ended,
    Ending,
    Event,
    Moved,
    Offer,
    Offered,
    TookBack,
)
from parlor.rules.game import Game
from parlor.rules.referee import Attempt, Refused
from parlor.rules.terms import COLORS, Color, other

_ENDINGS: dict[str, Ending] = {
    "aborted": "aborted",
    "mate": "checkmate",
    "resign": "resignation",
    "stalemate": "stalemate",
    "timeout": "disconnect",
    "outoftime": "timeout",
    "insufficientMaterialClaim": "insufficient_material",
}


def ending_of(status: str, winner: Color | None, board: chess.Board | None = None) -> Ended | None:
    if status in ("created", "started"):
        return None
    if status == "draw":
        return Ended(None, (referee.ending_on_the_board(board) if board else None) or "agreement")
    if status == "noStart":
        return Ended(winner, "no_show" if winner else "aborted")
    return Ended(winner, _ENDINGS.get(status, "adjudicated" if winner else "unfinished"))


def replayed(report: Report) -> chess.Board:
    """It takes castling in either spelling."""
    board = chess.Board()
    for uci in report.moves:
        try:
            board.push_uci(uci)
        except ValueError:
            raise Refused(f"{uci} is not legal in that game.") from None
    return board


def catching_up(
    game: Game, report: Report, board: chess.Board, sent: Attempt | None
) -> list[Event]:
    """``sent`` is the player's latest move as they made it, whose input and words lichess does not know."""
    if game.end:
        return []
    theirs = [move.uci() for move in board.move_stack]
    same = next(
        (n for n, (ply, uci) in enumerate(zip(game.plies, theirs, strict=False)) if ply.uci != uci),
        min(game.ply, len(theirs)),
    )
    clocks = (
        (Clock(max(1, report.white_ms), 0), Clock(max(1, report.black_ms), 0))
        if report.clock
        else None
    )
    events = referee.both_ready(game)
    events += [TookBack(game.ply - same)] * (same < game.ply)
    for ply in range(same, len(theirs)):
        clock = clocks[ply % 2] if clocks and ply >= len(theirs) - len(COLORS) else None
        own = sent if sent and (sent.ply, sent.uci) == (ply, theirs[ply]) else None
        events.append(
            Moved(
                theirs[ply],
                clock,
                own.input if own else "lichess",
                own.words if own and not events else "",
            )
        )
    unmoved = same == game.ply == len(theirs)
    if clocks:
        events.append(ClocksSet(*clocks))
    if end := ending_of(report.status, report.winner, board):
        return [*events, end]
    offers: dict[Offer, Color | None] = {"draw": report.draw, "takeback": report.takeback}
    for offer, by in offers.items():
        standing = game.offers.get(offer)
        # A move or a takeback clears offers, all but a draw that the mover has offered.
        survives = unmoved or (
            offer == "draw" and len(theirs) == same + 1 == game.ply + 1 and standing == game.turn
        )
        if by and not (standing == by and survives):
            events.append(Offered(by, offer))
        elif standing and survives and not by:
            events.append(Declined(other(standing), offer))
    return events
