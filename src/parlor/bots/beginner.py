"""An opponent that a newcomer can beat.

It develops its pieces and takes what is left hanging, but like a beginner it often fails to ask
what the other side can do in reply, and overlooks what happens far from the last move.
"""

import random

import chess

from parlor.bots.levels import STRONGEST_NOVICE, Novice

_WORTH = (0, 100, 300, 310, 500, 900, 0)
_MATE = 10_000


def material(board: chess.Board, color: chess.Color) -> int:
    """How far ``color`` is ahead, in hundredths of a pawn."""
    return sum(
        _WORTH[p.piece_type] * (1 if p.color == color else -1) for p in board.piece_map().values()
    )


def choose(moves: list[str], seed: int, level: Novice, fen: str = chess.STARTING_FEN) -> str:
    """Its reply after ``moves`` have been played from ``fen``."""
    board, rng = chess.Board(fen), random.Random(seed)
    for move in moves:
        board.push_uci(move)
    careful, winning = rng.random() < level.looks_ahead, material(board, board.turn) > 200
    wary = careful or rng.random() < level.looks_at_all
    alert = rng.random() < level.sees_far

    def appeal(move: chess.Move) -> float:
        gain = _gain(board, move) * (alert or not _is_easy_to_miss(board, move))
        score = gain + _style(board, move, winning=winning) + rng.gauss(0, level.whim)
        board.push(move)
        if board.is_checkmate():
            score += 2 * _MATE
        elif board.is_stalemate() or board.is_repetition(2):
            score -= 300 * winning
        elif wary:
            score -= _worst_reply(board, None if careful else move.to_square)
        board.pop()
        return score

    return max(list(board.legal_moves), key=appeal).uci()


def continuation(moves: list[str], plies: int, seed: int) -> list[str]:
    """How a game between two beginners might go on."""
    board, more = chess.Board(), list[str]()
    for move in moves:
        board.push_uci(move)
    while len(more) < plies and not board.is_game_over():
        more.append(choose(moves + more, seed + len(more), STRONGEST_NOVICE))
        board.push_uci(more[-1])
    return more


def _is_easy_to_miss(board: chess.Board, move: chess.Move) -> bool:
    """A long or a backward one, unless it takes the piece that has just moved."""
    advance = chess.square_rank(move.to_square) - chess.square_rank(move.from_square)
    unusual = (
        chess.square_distance(move.from_square, move.to_square) > 2 or (advance < 0) == board.turn
    )
    return unusual and not (board.move_stack and board.peek().to_square == move.to_square)


def _gain(board: chess.Board, move: chess.Move) -> int:
    taken = chess.PAWN if board.is_en_passant(move) else board.piece_type_at(move.to_square)
    return _WORTH[taken or 0] + _WORTH[move.promotion or 0]


def _worst_reply(board: chess.Board, only_on: chess.Square | None) -> int:
    """What the best capture or a mate would cost. A careless look covers only the piece just moved."""
    worst = 0
    for reply in list(board.legal_moves):
        if only_on in (None, reply.to_square):
            gain, risked = _gain(board, reply), _WORTH[board.piece_type_at(reply.from_square) or 0]
            board.push(reply)
            defended = board.is_attacked_by(board.turn, reply.to_square)
            worst = max(worst, _MATE if board.is_checkmate() else gain - risked * defended)
            board.pop()
    return worst


def _style(board: chess.Board, move: chess.Move, *, winning: bool) -> float:
    piece, early = board.piece_type_at(move.from_square), board.fullmove_number <= 12
    if board.is_castling(move):
        return 70
    if early and piece in (chess.KING, chess.QUEEN, chess.ROOK):
        return -50
    their_king = board.king(not board.turn)
    if not early and piece == chess.PAWN:
        return 30
    if winning and not early and their_king is not None:
        closer = chess.square_distance(move.from_square, their_king) - chess.square_distance(
            move.to_square, their_king
        )
        return 20 * closer + 20 * board.gives_check(move)
    develops = piece != chess.PAWN and chess.BB_SQUARES[move.from_square] & chess.BB_BACKRANKS
    return (
        14 * (_from_centre(move.from_square) - _from_centre(move.to_square))
        + 20 * bool(develops)
        - 8 * _from_centre(move.to_square)
    )


def _from_centre(square: chess.Square) -> float:
    return abs(chess.square_file(square) - 3.5) + abs(chess.square_rank(square) - 3.5)
