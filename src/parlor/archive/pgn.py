"""Reading PGN as people really have it.

python-chess's reader passes over what it does not know, so "Sf3" becomes a pawn move and a stray
blank line ends a game. This one is lenient about layout, and names every move that it cannot read.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import chess
from anyascii import anyascii

from parlor.archive.sheet import ROSTER, Sheet
from parlor.language.text import SIGNS

MAX_PLIES = 2_000
MAX_TAGS = 60
_MAX_TAG_LENGTH = 255

_TOKEN = re.compile(
    r"""\[\s*(?P<tag>\w{1,40})\s*["“](?P<value>(?:\\.|[^\\"”\n]){0,2000} | .{0,2000}?)["”]\s*\]
    | (?P<comment>\{) | (?P<rest>;) | (?P<open>\() | (?P<close>\))
    | (?P<result>1\s?[-–:]\s?0 | 0\s?[-–:]\s?1 | (?:1/2|½|0\.5)\s?[-–:]\s?(?:1/2|½|0\.5) | \*)(?![\w./-])
    | (?P<number>\d{1,4}) (?:\s*[.…]+ | (?=\s))
    | (?P<skip>\$\d+ | [.…]+ | e\.?p\.?(?!\w) | (?!--)(?:[!?+\-=/#±∓⩲⩱∞□]+|N)(?![^\s(){]))
    | (?P<move>[^\s{};()$]+?)(?:e\.?p\.?)?[+#!?]*(?![^\s{};()$]) | (?P<stray>\S)""",
    re.VERBOSE,
)
_CLOCK = re.compile(r"\[%clk\s+(\d{1,3}):(\d\d?):(\d\d?(?:\.\d+)?)\]")
_BARE_GAME = re.compile(r"\s*\d+\s*[.…]+\s*(?:[KQRBN♔-♟]?[a-h]?[1-8]?[x-]?[a-h][1-8]|[O0]-[O0])")
_OTHER_SIGNS = str.maketrans({"–": "-", "—": "-", ":": "x", "0": "O", "o": "O", "P": ""})
_STANDARD_CHESS = {"standard", "chess", "normal", "from position", "classical"}


@dataclass(frozen=True)
class Unreadable:
    number: int
    """The game's place in the file, from 1."""
    players: str
    reason: str

    def __str__(self) -> str:
        return f"Game {self.number} ({self.players}): {self.reason}"


@dataclass
class _Reading:
    number: int
    tags: dict[str, str] = field(default_factory=dict)
    moves: list[tuple[str, int | None]] = field(default_factory=list)
    board: chess.Board | None = None
    depth: int = 0
    problem: str | None = None

    def add_tag(self, name: str, value: str) -> None:
        value = " ".join(re.sub(r'\\(["\\])', r"\1", value).split())
        if len(self.tags) >= MAX_TAGS:
            self.problem = f"it has more than {MAX_TAGS} tags"
        elif value:
            self.tags[name] = "".join(filter(str.isprintable, value))[:_MAX_TAG_LENGTH]

    def begin_moves(self) -> chess.Board:
        if self.board is None:
            self.board = chess.Board()
            try:
                self.board.set_fen(self.tags.get("FEN", chess.STARTING_FEN))
            except ValueError:
                self.board.clear()
            if (variant := self.tags.get("Variant", "standard")).lower() not in _STANDARD_CHESS:
                self.problem = f"{variant} is not standard chess"
            elif self.board.status() & ~(
                chess.Status.INVALID_CASTLING_RIGHTS | chess.Status.INVALID_EP_SQUARE
            ):
                self.problem = "its FEN tag is not a legal position"
        return self.board

    def add_move(self, written: str) -> None:
        board = self.begin_moves()
        if self.problem or self.depth:
            return
        reason = f"is past the limit of {MAX_PLIES // 2} moves"
        try:
            move = board.parse_san(written[:12].translate(SIGNS).translate(_OTHER_SIGNS))
            if not move:
                reason = "is a pass"
            elif len(self.moves) < MAX_PLIES:
                return self.moves.append((board.san_and_push(move), None))
        except chess.AmbiguousMoveError:
            reason = "could be more than one move"
        except chess.IllegalMoveError:
            reason = "is not legal there"
        except ValueError:
            reason = "is not a move in English notation"
        self.problem = (
            f"move {board.fullmove_number}{'.' if board.turn else '...'} {written[:20]!r} {reason}"
        )

    def add_comment(self, text: str) -> None:
        if self.moves and not self.depth and (clock := _CLOCK.search(text)):
            hours, minutes, seconds = map(float, clock.groups())
            self.moves[-1] = (
                self.moves[-1][0],
                round(1_000 * (3_600 * hours + 60 * minutes + seconds)),
            )

    def finish(self, result: str | None, *, cut_short: bool = False) -> Sheet | Unreadable:
        board, tags = self.begin_moves(), ROSTER | self.tags
        tagged = _score(tags["Result"])
        last = f"after move {(board.ply() + 1) // 2}"
        if self.depth:
            self.problem = self.problem or f"a variation {last} is never closed"
        if cut_short and "Result" in self.tags and not board.is_game_over():
            self.problem = (
                self.problem or f"the file ends {last} with no result, so it may be cut short"
            )
        if result and "*" not in (result, tagged) and result != tagged:
            self.problem = (
                self.problem or f"its Result tag says {tagged} but its moves end {result}"
            )
        if self.problem:
            return Unreadable(self.number, f"{tags['White']} – {tags['Black']}", self.problem)
        return Sheet(
            tags | {"Result": tagged if tagged != "*" else result or board.result()}, self.moves
        )


def _score(written: str) -> str:
    plain = re.sub(r"\s", "", anyascii(written)).replace(":", "-").replace("0.5", "1/2")
    return plain if plain in ("1-0", "0-1", "1/2-1/2") else "*"


def read_games(lines: Iterable[str]) -> Iterator[Sheet | Unreadable]:
    """One result for every game, holding no more than one game in memory."""
    game: _Reading | None = None
    count, comment = 0, None
    for line in lines:
        line = line.replace("\ufeff", "").replace("\x1a", "")
        if comment is not None and game and line.startswith('[Event "'):
            game.problem, comment = (
                game.problem
                or f"a comment after move {(len(game.moves) + 1) // 2} is never closed",
                None,
            )
        at = 0
        while True:
            if comment is not None:
                end = line.find("}", at)
                comment = (comment + line[at : end if end >= 0 else None])[-2_000:]
                if end < 0:
                    break
                if game:
                    game.add_comment(comment)
                comment, at = None, end + 1
            if (
                (at == 0 and line.startswith("%"))
                or not (token := _TOKEN.search(line, at))
                or token["rest"]
            ):
                break
            kind, start, at = token.lastgroup, token.start(), token.end()
            if token["tag"]:
                if game and (game.board is not None or token["tag"] == "Event" in game.tags):
                    yield game.finish(None)
                    game = None
                if game is None:
                    game = _Reading(count := count + 1)
                game.add_tag(token["tag"], token["value"])
                continue
            if game is None:
                if not _BARE_GAME.match(line, start):
                    continue  # A title, or other words between games.
                game = _Reading(count := count + 1)
            if kind == "comment":
                comment = ""
            elif kind in ("open", "close"):
                game.begin_moves()
                game.depth += 1 if kind == "open" else -1
                if game.depth < 0:
                    game.depth, game.problem = (
                        0,
                        game.problem or "a variation is closed that was never opened",
                    )
            elif kind == "result" and not game.depth:
                yield game.finish(_score(token[0]))
                game = None
            elif kind in ("move", "stray"):
                game.add_move(token[kind])
    if game and comment is not None:
        game.problem = (
            game.problem or f"a comment after move {(len(game.moves) + 1) // 2} is never closed"
        )
    if game:
        yield game.finish(None, cut_short=True)
