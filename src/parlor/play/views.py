"""A game as one of its players may see it. Nothing else decides what leaves the server."""

from collections.abc import Iterable
from typing import Literal, get_args

import chess

from parlor.language import announce
from parlor.play.presence import Presence
from parlor.play.store import Pairing
from parlor.protocol.game import GameState, PlayedMove, Result, Side, Snapshot, Update
from parlor.protocol.players import ShownRating
from parlor.protocol.voice import Line
from parlor.rules import referee
from parlor.rules.events import Event, Moved, Offer
from parlor.rules.game import Game
from parlor.rules.terms import Color, Millis


def spoken(texts: Iterable[str | None]) -> list[Line]:
    return [Line(text=text, speech=announce.aloud(text)) for text in texts if text]


def snapshot(
    pairing: Pairing, game: Game, presence: Presence, you: Color, now: Millis, news: list[Line]
) -> Snapshot:
    return Snapshot(
        version=game.version,
        you=you,
        white=pairing.players["white"],
        black=pairing.players["black"],
        terms=game.terms,
        moves=played_moves(game, you),
        state=_state(pairing, game, presence, you, now),
        news=news,
    )


def update(
    pairing: Pairing,
    game: Game,
    presence: Presence,
    you: Color,
    now: Millis,
    events: list[Event],
    news: list[Line],
) -> Update:
    moved = any(isinstance(event, Moved) for event in events)
    return Update(
        since=game.version - len(events),
        version=game.version,
        kept=game.ply - moved,
        moves=[_move(game, game.ply - 1, game.board, you)] if moved else [],
        state=_state(pairing, game, presence, you, now),
        news=news,
    )


def played_moves(game: Game, you: Color) -> list[PlayedMove]:
    board, moves = chess.Board(), []
    for ply, move in enumerate(game.board.move_stack):
        board.push(move)
        moves.append(_move(game, ply, board, you))
    return moves


def _move(game: Game, ply: int, after: chess.Board, you: Color) -> PlayedMove:
    played = game.plies[ply]
    hidden = game.terms.mode == "blindfold" and game.end is None
    return PlayedMove(
        san=played.san,
        name=announce.move(played.san),
        uci=played.uci,
        input=played.input,
        clock_ms=played.clock.left if played.clock else None,
        placement=None if hidden else after.board_fen(),
        words=played.words if (ply % 2 == 0) == (you == "white") else "",
    )


def _state(pairing: Pairing, game: Game, presence: Presence, you: Color, now: Millis) -> GameState:
    def side(color: Color) -> Side:
        clock, forfeit = game.clock(color, now), presence.forfeit_at(color)
        rating = pairing.ratings.get(color)
        return Side(
            rating=ShownRating.of(rating.before) if rating else None,
            new_rating=ShownRating.of(rating.after) if rating and rating.after else None,
            ready=color in game.ready,
            clock_ms=clock.left if clock else None,
            strikes=game.strikes[color],
            away=presence.is_away(color),
            forfeits_in_ms=max(0, forfeit - now) if forfeit and game.playing else None,
        )

    may: list[Offer | Literal["abort", "resign"]] = [
        offer for offer in get_args(Offer) if not referee.why_not_offer(game, you, offer)
    ]
    if game.end is None:
        may.append("abort" if referee.can_abort(game) else "resign")
    points = game.playing and game.turn == you and game.terms.mode == "board"
    end = game.end
    return GameState(
        turn=game.turn,
        clock_runs=game.turn_began is not None,
        white=side("white"),
        black=side("black"),
        legal=[move.uci() for move in game.board.legal_moves] if points else [],
        offered=[offer for offer, color in game.offers.items() if color == you],
        may=may,
        result=end and Result(winner=end.winner, ending=end.ending, text=announce.result(end, you)),
        rematch=game.rematch,
    )
