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
_COMMENT_KEPT = 2_000

_TOKEN = re.compile(
    r"""\[\s{0,9}(?P<tag>[\w-]{1,40})\s{0,9}["“](?P<value>(?:\\.|[^\\"”\n]){0,2000} | .{0,300}?)["”]\s{0,9}\]
    | (?P<comment>\{) | (?P<rest>;) | (?P<open>\() | (?P<close>\))
    | (?P<result>1\s?[-–:]\s?0 | 0\s?[-–:]\s?1 | (?:1/2|½|0\.5)\s?[-–:]\s?(?:1/2|½|0\.5) | 1/2 | \*)(?![\w./-])
    | (?P<number>\d{1,4}) (?:\s{0,9}[.…]+ | (?=\s))
    | (?P<skip>\$\d+ | [.…]+ | e\.?p\.?(?!\w) | (?!--)(?:[!?+\-=/#±∓⩲⩱∞□]{1,8}|N)(?![^\s(){]))
    | (?P<move>--|[^\s{};()$]{1,20}?)(?:e\.?p\.?)?[+#!?\-=±∓]{0,6}(?![^\s{};()$]) | (?P<stray>[^\s{};()]+)""",
    re.VERBOSE,
)
_CLOCK = re.compile(r"\[%clk\s+(\d{1,3}):(\d\d?):(\d\d?(?:\.\d+)?)\]")
_A_MOVE = r"(?:[A-Z♔-♟]?[a-h]?[1-8]?[x-]?[a-h][1-8]|[O0]-[O0])"
_MOVE_NEXT = re.compile(rf"\s*{_A_MOVE}")
_NUMBERED_MOVE = re.compile(rf"\s{{0,9}}(?:(\d{{1,4}})\s?[.…]{{1,4}}|1\s)\s{{0,9}}{_A_MOVE}")
_ROSTER_LINE = re.compile(rf'\s*\[({"|".join(ROSTER)})\s+"')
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
class _Game:
    number: int
    tags: dict[str, str] = field(default_factory=dict)
    moves: list[tuple[str, int | None]] = field(default_factory=list)
    board: chess.Board | None = None
    depth: int = 0
    numbered_from: int = 0
    """How far the written numbers run ahead of the FEN's, which often just says 1."""
    awaits_a_move: bool = False
    problem: str | None = None

    @property
    def last_move(self) -> int:
        return (self.begin_moves().ply() + 1) // 2 + self.numbered_from

    def fail(self, problem: str) -> None:
        self.problem = self.problem or problem

    def ends_before(self, tag: str) -> bool:
        repeated = tag in ROSTER and tag in self.tags and (tag == "Event" or "Result" in self.tags)
        return self.board is not None or repeated

    def add_number(self, number: int) -> None:
        """A lost line can leave moves that are still legal, and only the numbers show it."""
        due = self.begin_moves().fullmove_number
        if self.depth:
            return
        if "FEN" in self.tags and not self.moves:
            self.numbered_from = number - due
        if number != due + self.numbered_from:
            self.fail(f"move {number} comes where move {due + self.numbered_from} should")
        self.awaits_a_move = True

    def change_depth(self, by: int) -> None:
        self.begin_moves()
        self.depth += by
        if self.depth < 0:
            self.depth = 0
            self.fail(f"a variation after move {self.last_move} is closed but was never opened")

    def check_comment_hides_no_moves(self, text: str, *, at_start: bool) -> None:
        found = _NUMBERED_MOVE.match(text) if at_start else _NUMBERED_MOVE.search(text)
        if found and found[1] and int(found[1]) == self.last_move + 1 and not self.depth:
            self.fail(f"move {found[1]} is inside a comment")

    def add_tag(self, name: str, value: str) -> None:
        value = " ".join(re.sub(r'\\(["\\])', r"\1", value).split())
        if len(self.tags) >= MAX_TAGS:
            self.problem = f"it has more than {MAX_TAGS} tags"
        elif value:
            self.tags[name.replace("-", "_")] = "".join(filter(str.isprintable, value))[
                :_MAX_TAG_LENGTH
            ]

    def begin_moves(self) -> chess.Board:
        if self.board is None:
            self.board = chess.Board()
            try:
                self.board.set_fen(self.tags.get("FEN", chess.STARTING_FEN))
            except ValueError:
                self.board.clear()
            if (variant := self.tags.get("Variant", "standard")).lower() not in _STANDARD_CHESS:
                self.problem = f"{variant} is not standard chess"
            elif self.board.status() & ~chess.Status.INVALID_CASTLING_RIGHTS:
                self.problem = "its FEN tag is not a legal position"
        return self.board

    def add_move(self, written: str) -> None:
        board = self.begin_moves()
        if self.problem or self.depth:
            return
        self.awaits_a_move = False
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
        if "{" in text:
            self.check_comment_hides_no_moves(text, at_start=False)
        if self.moves and not self.depth and (clock := _CLOCK.search(text)):
            hours, minutes, seconds = map(float, clock.groups())
            self.moves[-1] = (
                self.moves[-1][0],
                round(1_000 * (3_600 * hours + 60 * minutes + seconds)),
            )

    def finish(self, result: str | None, *, at_end_of_file: bool = False) -> Sheet | Unreadable:
        board, tags = self.begin_moves(), ROSTER | self.tags
        tagged = _score(tags["Result"])
        if self.depth:
            self.fail(f"a variation after move {self.last_move} is never closed")
        stops_early = self.awaits_a_move or (at_end_of_file and "Result" in self.tags)
        if result is None and stops_early and not board.is_game_over():
            self.fail(
                f"it stops after move {self.last_move} with no result, so it may be cut short"
            )
        if result and "*" not in (result, tagged) and result != tagged:
            self.fail(f"its Result tag says {tagged} but its moves end {result}")
        if self.problem:
            return Unreadable(self.number, f"{tags['White']} – {tags['Black']}", self.problem)
        return Sheet(
            tags | {"Result": tagged if tagged != "*" else result or board.result()}, self.moves
        )


def _score(written: str) -> str:
    plain = re.sub(r"\s", "", anyascii(written)).replace(":", "-").replace("0.5", "1/2")
    return {"1-0": plain, "0-1": plain, "1/2-1/2": plain, "1/2": "1/2-1/2"}.get(plain, "*")


class _File:
    def __init__(self) -> None:
        self._game: _Game | None = None
        self._count = 0
        self._comment: str | None = None

    def read(self, line: str) -> Iterator[Sheet | Unreadable]:
        if self._comment is not None and _ROSTER_LINE.match(line):
            self._abandon_comment()
        if self._comment is None and line.startswith("%"):
            return
        # Words between games are a title, unless they begin with a numbered move.
        at, may_begin = 0, True
        while (at := self._past_comment(line, at)) >= 0 and (token := _TOKEN.search(line, at)):
            game, at = self._game, token.end()
            if token["rest"]:
                if game and game.moves:
                    game.check_comment_hides_no_moves(line[at:], at_start=True)
                return
            if token["comment"]:
                self._comment = ""
            elif token["tag"]:
                if game and game.ends_before(token["tag"]):
                    yield self._finish(game, None)
                self._current().add_tag(token["tag"], token["value"])
            elif token["result"] and game and not game.depth:
                if _MOVE_NEXT.match(line, at):
                    game.fail(f"moves go on after the result {token[0]!r}")
                yield self._finish(game, _score(token[0]))
                may_begin = True
            elif game or (may_begin and _NUMBERED_MOVE.match(line, token.start())):
                _add(self._current(), token)
            else:
                may_begin = False

    def end(self) -> Iterator[Sheet | Unreadable]:
        if self._comment is not None:
            self._abandon_comment()
        if self._game:
            yield self._game.finish(None, at_end_of_file=True)

    def _current(self) -> _Game:
        if self._game is None:
            self._count += 1
            self._game = _Game(self._count)
        return self._game

    def _finish(self, game: _Game, result: str | None) -> Sheet | Unreadable:
        self._game = None
        return game.finish(result)

    def _past_comment(self, line: str, at: int) -> int:
        """Where the line goes on after any open comment, or -1 if the comment goes on instead."""
        if self._comment is None:
            return at
        end = line.find("}", at)
        self._comment = (self._comment + line[at : end if end >= 0 else None])[:_COMMENT_KEPT]
        if end < 0:
            return end
        if self._game and self._game.moves:
            self._game.add_comment(self._comment)
        self._comment = None
        return end + 1

    def _abandon_comment(self) -> None:
        self._comment = None
        if self._game:
            self._game.fail(f"a comment after move {self._game.last_move} is never closed")


def _add(game: _Game, token: re.Match[str]) -> None:
    if token["number"]:
        game.add_number(int(token["number"]))
    elif token["open"] or token["close"]:
        game.change_depth(1 if token["open"] else -1)
    elif written := token["move"] or token["stray"]:
        game.add_move(written)


def read_games(lines: Iterable[str]) -> Iterator[Sheet | Unreadable]:
    """One result for every game, holding no more than one game in memory."""
    file = _File()
    for line in lines:
        yield from file.read(line.replace("\ufeff", "").replace("\x1a", ""))
    yield from file.end()
