"""Each kind of exercise: what is asked, and what is made of an answer. Nothing here does any I/O."""

import random
from dataclasses import dataclass
from itertools import pairwise

import chess

from parlor.drills.mates import mating_moves
from parlor.language import announce, describe
from parlor.language.details import Details


@dataclass(frozen=True)
class Mark:
    right: bool | None
    """``None`` while the exercise goes on."""
    text: str


class Exercise:
    setting: tuple[str, ...] = ()
    question: str
    answers: tuple[str, ...] = ()
    solution: str

    def mark(self, answer: Details) -> Mark | None:
        """``None`` if it is not the kind of answer that was asked for."""
        return None

    def marked(self, *, right: bool) -> Mark:
        return Mark(right, "Right." if right else f"No. {self.solution}")


class Colour(Exercise):
    answers = ("light", "dark")

    def __init__(self, rng: random.Random) -> None:
        square = rng.choice(chess.SQUARES)
        self._light = bool(chess.BB_LIGHT_SQUARES & chess.BB_SQUARES[square])
        self.question = f"What colour is {chess.square_name(square)}?"
        self.solution = f"{chess.square_name(square)} is {'light' if self._light else 'dark'}."

    def mark(self, answer: Details) -> Mark | None:
        return None if answer.light is None else self.marked(right=answer.light == self._light)


class KnightRoute(Exercise):
    """The squares may come in one breath or one at a time."""

    def __init__(self, rng: random.Random, moves: int) -> None:
        self._at = start = rng.choice(chess.SQUARES)
        far = [s for s in chess.SQUARES if chess.square_knight_distance(start, s) == moves]
        self._goal = goal = rng.choice(far)
        route = [start]
        while route[-1] != goal:
            route.append(next(s for s in chess.SQUARES if self._leads_on(route[-1], s)))
        names = [chess.square_name(square) for square in route]
        self.question = f"Take a knight from {names[0]} to {names[-1]} in {moves} moves."
        self.solution = f"One way is {', '.join(names[1:])}."

    def mark(self, answer: Details) -> Mark | None:
        route = list(answer.squares)
        if not (route := route[route[:1] == [self._at] :]):
            return None
        if not all(self._leads_on(*hop) for hop in pairwise([self._at, *route])):
            return self.marked(right=False)
        self._at = route[-1]
        if self._at == self._goal:
            return self.marked(right=True)
        return Mark(None, f"{chess.square_name(self._at)}. And then?")

    def _leads_on(self, here: chess.Square, there: chess.Square) -> bool:
        left = chess.square_knight_distance
        return left(here, there) == 1 and left(there, self._goal) < left(here, self._goal)


class Recall(Exercise):
    """Some more moves of a game, and a question about a square that they or earlier ones changed."""

    def __init__(self, rng: random.Random, board: chess.Board, moves: list[str]) -> None:
        told = ["A new game."] * (not board.move_stack)
        for uci in moves:
            side = chess.COLOR_NAMES[board.turn].title()
            told.append(f"{side}: {announce.move(board.san_and_push(chess.Move.from_uci(uci)))}.")
        self.setting = tuple(told)
        earlier = rng.choice(board.move_stack[:-1] or board.move_stack)
        square = rng.choice([earlier.to_square] * 3 + [earlier.from_square])
        self._piece = piece = board.piece_at(square)
        self._squares: set[chess.Square] = set()
        self._named: set[chess.Square] = set()
        if piece and piece.piece_type != chess.PAWN and rng.random() < 0.5:
            self._squares = set(board.pieces(piece.piece_type, piece.color))
            where = "are the {}s" if len(self._squares) > 1 else "is the {}"
            self.question = f"Where {where.format(describe.piece(piece))}?"
            asked = Details(owner="white" if piece.color else "black", piece=piece.piece_type)
        else:
            self.question = f"What is on {chess.square_name(square)}?"
            asked = Details(file=square % 8, rank=square // 8)
        [self.solution] = describe.position(board, asked, "white")

    def mark(self, answer: Details) -> Mark | None:
        if self._squares:
            if not answer.squares:
                return None
            if not self._squares.issuperset(answer.squares):
                return self.marked(right=False)
            self._named.update(answer.squares)
            return (
                self.marked(right=True)
                if self._named == self._squares
                else Mark(None, "And the other?")
            )
        if answer.squares or answer.light is not None:
            return None
        piece = self._piece
        colors = (None, piece and chess.COLOR_NAMES[piece.color])
        return self.marked(
            right=answer.piece == (piece and piece.piece_type) and answer.color in colors
        )


class Mate(Exercise):
    def __init__(self, fen: str, moves: int) -> None:
        self.board, self._left = chess.Board(fen), moves
        self.setting = tuple(describe.position(self.board, Details(), "white"))
        self._pose(f"White mates in {moves}. Your move.")

    def play(self, uci: str) -> Mark:
        board, move = self.board, chess.Move.from_uci(uci)
        if move not in self._mating:
            return Mark(False, f"No, not {announce.choices(board, [uci])[0]}. {self.solution}")
        board.push(move)
        if board.is_checkmate():
            return Mark(True, "Checkmate.")
        self._left -= 1
        reply = announce.move(board.san_and_push(next(iter(board.legal_moves))))
        self._pose(f"Black plays {reply}. Now mate.")
        return Mark(None, self.question)

    def _pose(self, question: str) -> None:
        self.question, self._mating = question, mating_moves(self.board, self._left)
        self.solution = f"The move is {announce.move(self.board.san(self._mating[0]))}."
