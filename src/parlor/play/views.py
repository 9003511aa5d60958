"""A game as one of its players may see it. Nothing else decides what leaves the server."""

from typing import get_args

import chess

from parlor.language import announce
from parlor.play.presence import Presence
from parlor.play.store import Pairing
from parlor.protocol.game import Action, GameState, PlayedMove, Result, Side, Snapshot, Update
from parlor.protocol.players import ShownRating
from parlor.protocol.voice import Line, lines
from parlor.rules import referee
from parlor.rules.events import Ended, Event, Moved, Offer, Slipped
from parlor.rules.game import Game
from parlor.rules.terms import COLORS, Color, Millis, other


def hearer(game: Game, you: Color) -> Color | None:
    """Whom the news is worded for. At a real board, both players hear it."""
    return None if game.terms.origin == "real_board" else you


def greeting(pairing: Pairing, game: Game, you: Color) -> list[Line]:
    just_paired = (
        game.terms.arena or game.terms.lichess or game.terms.polling
    ) and game.ply <= COLORS.index(you)
    if game.end or (you in game.ready and not just_paired):
        offers = map(announce.offer, game.offers_to(you))
        return lines(announce.catch_up(game, hearer(game, you)), *offers)
    return lines(announce.introduction(game, pairing.players[other(you)].name, hearer(game, you)))


def news(pairing: Pairing, game: Game, you: Color, events: list[Event]) -> list[Line]:
    moves = [event for event in events if isinstance(event, Moved)]
    events = [event for event in events if not any(event is move for move in moves[:-1])]
    told = lines(*(announce.event(event, game, hearer(game, you)) for event in events))
    first, last, rating = events[0], events[-1], pairing.ratings.get(you)
    if (
        isinstance(first, Moved)
        and game.turn != you
        and hearer(game, you)
        and not game.terms.lichess
    ):
        told.insert(0, Line(text=announce.read_back(game), kind="read_back"))
    if isinstance(last, Slipped) and last.color == you:
        # Speaking now would talk over the rest of the correction.
        return [Line(text=line.text, kind="note") for line in told]
    if isinstance(last, Ended) and rating and rating.after:
        told += lines(announce.rating(rating.before, rating.after))
    return told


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
        moves=[_move(game, game.ply - 1, None, you)] if moved else [],
        state=_state(pairing, game, presence, you, now),
        news=news,
    )


def played_moves(game: Game, you: Color, *, placements: bool = True) -> list[PlayedMove]:
    if not (game.end and placements):
        return [_move(game, ply, None, you) for ply in range(game.ply)]
    board, moves = chess.Board(), []
    for ply, move in enumerate(game.plies):
        board.push(chess.Move.from_uci(move.uci))
        moves.append(_move(game, ply, board.board_fen(), you))
    return moves


def _move(game: Game, ply: int, placement: str | None, you: Color) -> PlayedMove:
    played = game.plies[ply]
    return PlayedMove(
        san=played.san,
        name=announce.move(played.san),
        uci=played.uci,
        input=played.input,
        clock_ms=played.clock.left if played.clock else None,
        placement=placement,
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
            peeks=game.peeks[color],
            berserk=color in game.berserk,
            away=presence.is_away(color),
            forfeits_in_ms=max(0, forfeit - now) if forfeit and game.playing else None,
        )

    may: list[Action] = [
        offer for offer in get_args(Offer) if not referee.why_not_offer(game, you, offer)
    ]
    drawn = referee.draw_in_waiting(game) is not None
    if not (game.end or drawn):
        may.append("abort" if referee.can_abort(game) else "resign")
    if referee.may_berserk(game, you):
        may.append("berserk")
    if referee.allows_hints(game):
        may.append("hint")
    due = game.first_move_due
    points = game.terms.mode == "board" and referee.is_to_move(game, you)
    end = game.end
    return GameState(
        placement=game.placement_for(you),
        veil=game.veil(you),
        turn=game.turn,
        drawn=drawn,
        clock_runs=game.clock_runs and not drawn,
        first_move_in_ms=due and max(0, due - now),
        white=side("white"),
        black=side("black"),
        legal=[move.uci() for move in game.board.legal_moves] if points else [],
        offered=[offer for offer, color in game.offers.items() if color == you],
        may=may,
        result=end
        and Result(
            winner=end.winner, ending=end.ending, text=announce.result(end, hearer(game, you))
        ),
        rematch=game.rematch,
    )
