"""A move as it was described, and the legal moves that fit the description."""

from dataclasses import dataclass, replace
from functools import cached_property

import chess
from cachetools import LRUCache

from parlor.language.notation import Slots
from parlor.language.words import FILES, NTH, PIECES, RANKS, Words

_LONG_WORDS = {"queen", "queen's", "long", "big", "a"}


@dataclass(frozen=True)
class Description:
    """What was said about a move. Anything left out is ``None`` or false, and fits every move."""

    piece: chess.PieceType | None = None
    from_file: int | None = None
    from_rank: int | None = None
    to_file: int | None = None
    to_rank: int | None = None
    capture: bool = False
    victim: chess.PieceType | None = None
    en_passant: bool = False
    promoting: bool = False
    promotion: chess.PieceType | None = None
    castling: bool = False
    long: bool | None = None
    """Which way to castle or, for a piece, whether it is the one nearer the queen's side."""
    check: bool = False

    @property
    def target(self) -> chess.Square | None:
        if self.to_file is None or self.to_rank is None:
            return None
        return chess.square(self.to_file, self.to_rank)

    @property
    def has_source(self) -> bool:
        return self.from_file is not None and self.from_rank is not None

    @property
    def implies_pawn(self) -> bool:
        """As in written notation: "e4" and "e takes d5" are pawn moves, "takes on d5" is anyone's."""
        named = self.piece is not None or self.has_source or self.castling
        return not named and (
            self.from_file is not None or (self.target is not None and not self.capture)
        )

    def __str__(self) -> str:
        if self.castling:
            return {None: "castling", True: "castling queenside", False: "castling kingside"}[
                self.long
            ]
        parts = [
            self.piece and chess.piece_name(self.piece),
            _place(self.from_file, self.from_rank),
            "takes"
            if self.capture
            else (self.piece or self.has_source) and self.target is not None and "to",
            self.victim and chess.piece_name(self.victim),
            self.victim and self.target is not None and "on",
            _place(self.to_file, self.to_rank),
            self.en_passant and "en passant",
            self.promoting and "promotes",
            self.promotion and f"to {chess.piece_name(self.promotion)}",
            self.check and self.target is None and "check",
        ]
        return " ".join(part for part in parts if isinstance(part, str) and part)


def _place(file: int | None, rank: int | None) -> str:
    return ("" if file is None else chess.FILE_NAMES[file]) + (
        "" if rank is None else str(rank + 1)
    )


_KINDS = PIECES | {"castle": chess.ROOK, "queening": chess.QUEEN, "queen's": chess.QUEEN}
_RANKS = RANKS | NTH


def describe(slots: Slots) -> Description:
    """Read the slots that the grammar's move rules fill."""

    def value(slot: str, meanings: dict[str, int]) -> int | None:
        return meanings[slots[slot][0]] if slot in slots else None

    side: Words | None = slots.get("side") or slots.get("wing")
    said = Description(
        piece=value("piece", _KINDS),
        from_file=value("from_file", FILES),
        from_rank=value("from_rank", _RANKS),
        to_file=value("to_file", FILES),
        to_rank=value("to_rank", _RANKS),
        capture="capture" in slots or "en_passant" in slots,
        victim=value("victim", _KINDS),
        en_passant="en_passant" in slots,
        promoting="promoting" in slots or "promotion" in slots,
        promotion=value("promotion", _KINDS),
        castling="castling" in slots or "side" in slots,
        long=None if side is None else side[0] in _LONG_WORDS,
        check="check" in slots,
    )
    if said.capture and said.promotion and not said.victim and said.to_rank not in (None, 0, 7):
        # "Takes e5 pawn": away from the last rank, a piece after the square is the one taken.
        return replace(said, victim=said.promotion, promotion=None, promoting=False)
    if said.promoting and not said.has_source and said.to_rank in (1, 6):
        # "e7 promotes": the square is where the pawn stands.
        return replace(
            said, from_file=said.to_file, from_rank=said.to_rank, to_file=None, to_rank=None
        )
    return said


class Position:
    def __init__(self, board: chess.Board) -> None:
        self.board = board

    @cached_property
    def _legal(self) -> list[chess.Move]:
        return self._legal_to(chess.BB_ALL)

    def _legal_to(self, squares: chess.Bitboard) -> list[chess.Move]:
        # Queen first, then left to right: the order in which a question offers them.
        return sorted(
            self.board.generate_legal_moves(to_mask=squares),
            key=lambda m: (
                chess.square_file(m.from_square),
                m.from_square,
                m.to_square,
                -(m.promotion or 0),
            ),
        )

    def fitting(self, said: Description, *, any_piece: bool = False) -> list[chess.Move]:
        """The legal moves that fit. ``any_piece`` drops the rule that a bare square is a pawn's."""
        if said.implies_pawn and not any_piece:
            said = replace(said, piece=chess.PAWN)
        target = said.target
        # python-chess finds castling by the rook's square, so that needs them all.
        square = chess.BB_ALL if target is None else chess.BB_SQUARES[target]
        near = self._legal if square & chess.BB_BACKRANKS else self._legal_to(square)
        moves = [
            move for move in near if target in (None, move.to_square) and self._fits(said, move)
        ]
        if not moves and said.capture and target is not None and target == self._pawn_in_passing():
            # En passant may be named by the square of the pawn that is taken.
            passed = chess.square_rank(self.board.ep_square or 0)
            return self.fitting(replace(said, to_rank=passed, en_passant=True), any_piece=any_piece)
        if said.long is not None and not said.castling:
            moves = self._on_wing(moves, said)
        if said.check:
            # A mistaken "check" does not spoil a move that is otherwise named in full.
            checks = [move for move in moves if self.board.gives_check(move)]
            moves = checks or (moves if target is not None or said.castling or said.capture else [])
        return moves or self._king_takes_rook(said)

    def holds_own_piece(self, said: Description) -> bool:
        """Whether the square named is where the mover stands, as in the first half of "e2 e4"."""
        piece = None if said.target is None else self.board.piece_at(said.target)
        return (
            piece is not None
            and piece.color == self.board.turn
            and said.piece in (None, piece.piece_type)
            and not (said.capture or said.has_source)
        )

    def may_name_a_twin(self, said: Description) -> bool:
        """Whether "rook a two" could be the start of "rook a to d1", where the file is needed."""
        moves = (
            self.fitting(Description(said.piece)) if said.piece and said.piece != chess.PAWN else []
        )
        on_file = {
            move.to_square for move in moves if chess.square_file(move.from_square) == said.to_file
        }
        return any(
            move.to_square in on_file
            for move in moves
            if chess.square_file(move.from_square) != said.to_file
        )

    def _pawn_in_passing(self) -> chess.Square | None:
        passed = self.board.ep_square
        return None if passed is None else passed + (-8 if self.board.turn else 8)

    def _fits(self, said: Description, move: chess.Move) -> bool:
        board, source = self.board, move.from_square
        if said.castling:
            return board.is_castling(move) and said.long in (
                None,
                board.is_queenside_castling(move),
            )
        return (
            said.piece in (None, board.piece_type_at(source))
            and said.from_file in (None, chess.square_file(source))
            and said.from_rank in (None, chess.square_rank(source))
            and said.to_file in (None, chess.square_file(move.to_square))
            and said.promotion in (None, move.promotion)
            and (not said.promoting or move.promotion is not None)
            and (not said.capture or board.is_capture(move))
            and (not said.en_passant or board.is_en_passant(move))
            and said.victim in (None, board.piece_type_at(move.to_square) or chess.PAWN)
        )

    def _on_wing(self, moves: list[chess.Move], said: Description) -> list[chess.Move]:
        if said.piece == chess.PAWN:
            files = [FILES["d" if said.long else "e"]]
        else:
            twins = self.board.pieces(said.piece or chess.PAWN, self.board.turn)
            files = sorted(map(chess.square_file, twins), reverse=not said.long)[:1]
        return [move for move in moves if chess.square_file(move.from_square) in files]

    def _king_takes_rook(self, said: Description) -> list[chess.Move]:
        """Castling's other spelling, "e1h1"."""
        king = self.board.king(self.board.turn)
        if king is None or said.target is None or said.piece not in (None, chess.KING):
            return []
        on_king = (said.from_file, said.from_rank) == (
            chess.square_file(king),
            chess.square_rank(king),
        )
        if not (on_king and self.board.clean_castling_rights() & chess.BB_SQUARES[said.target]):
            return []
        if said.to_rank != said.from_rank:
            return []
        return self.fitting(Description(castling=True, long=said.target < king))


_POSITIONS: LRUCache[str, Position] = LRUCache(256)


def position(fen: str, board: chess.Board | None = None) -> Position:
    """Shared, because every guess at an utterance is read in it. Given the ``board``, the FEN need not be read."""
    if (found := _POSITIONS.get(fen)) is None:
        found = _POSITIONS[fen] = Position(board.copy(stack=False) if board else chess.Board(fen))
    return found
