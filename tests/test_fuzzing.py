"""Our own parsers, given anything. Each must answer or refuse, and never fail in another way.

Set HYPOTHESIS_PROFILE=thorough for a long run. Keep what it finds as an ``@example``.
"""

import json
from contextlib import suppress
from ipaddress import IPv4Address
from itertools import count
from typing import get_args

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as some
from pydantic import TypeAdapter, ValidationError

from parlor.archive.pgn import Unreadable, read_games
from parlor.archive.sheet import Sheet, as_pgn
from parlor.gamchess.matchmaking import control_of
from parlor.gamchess.tokens import Tokens
from parlor.hearing.listener import Decision, Listener, Look
from parlor.hearing.utterance import FRAME_BYTES
from parlor.hearing.verdict import Verdict
from parlor.infra.settings import pool_named
from parlor.language.commands import Command, Topic
from parlor.language.help import topics
from parlor.language.intent import Ask, Ignore, Intent, Play, Situation
from parlor.language.text import understand_text
from parlor.protocol.concierge import ConciergeRequest
from parlor.protocol.game import GameRequest
from parlor.protocol.lobby import LobbyRequest
from parlor.protocol.room import RoomRequest
from parlor.protocol.voice import Errand
from tests.support.club import Club, next_of
from tests.support.room import open_room

POSITIONS = [
    chess.STARTING_FEN,
    "r3k2r/1P4P1/8/3pP3/8/2N3N1/8/R3K2R w KQkq d6 0 20",
    "7k/5Q2/6K1/8/8/8/8/8 b - - 0 60",
]
WORDS = sorted({word for topic in topics() for one in topic.examples for word in one.say.split()})
NUMBERS = some.sampled_from(["0", "00", "9" * 30, "²", "٣", "-1", "1.5", "1e9", "5+0", "½"])
PHRASES = some.lists(some.sampled_from(WORDS) | NUMBERS | some.text(max_size=3), max_size=9).map(
    " ".join
)
VALUES = some.recursive(
    some.one_of(
        some.none(), some.booleans(), some.integers(), some.floats(), PHRASES,
        some.sampled_from([*POSITIONS, *Command, *Topic, "e2e4", "e7e8q", "a1a1", "draw", "none", "white", 0, 1]),
    ),
    lambda inner: some.lists(inner, max_size=3),
    max_leaves=3,
)  # fmt: skip


def messages(union):
    """Of a real type and with its real fields, so that they get past the first check."""
    return some.one_of(
        some.fixed_dictionaries(
            {"type": some.just(kind.model_fields["type"].default)}
            | {name: VALUES for name, field in kind.model_fields.items() if field.is_required()},
            optional={
                name: VALUES
                for name, field in kind.model_fields.items()
                if name != "type" and not field.is_required()
            },
        )
        for kind in get_args(get_args(union)[0])
    ).map(json.dumps)


@given(PHRASES | some.text(max_size=200), some.sampled_from([*POSITIONS, None]), some.booleans())
def test_any_phrase_means_something_and_any_move_in_it_is_legal(text, fen, asked):
    intent = understand_text(text, Situation(fen, yes_or_no=asked, topics=tuple(Topic))).intent
    moves = (
        [intent.move]
        if isinstance(intent, Play)
        else intent.moves
        if isinstance(intent, Ask)
        else []
    )
    assert all(chess.Move.from_uci(move) in chess.Board(fen).legal_moves for move in moves)
    if intent.type == "order":
        Errand.of(intent).model_dump_json()
    # A worker on another machine sends it as JSON.
    assert TypeAdapter(Intent).validate_json(TypeAdapter(Intent).dump_json(intent)) == intent


@pytest.fixture(scope="module")
def club(tmp_path_factory, models):
    with Club(
        tmp_path_factory.mktemp("club"), model_dir=models, trusted_proxies="127.0.0.1"
    ) as running:
        yield running


def guest(club):
    """Each from an address of their own, since a long run makes thousands."""
    browser = club.stranger()
    address = {"x-forwarded-for": str(IPv4Address("10.0.0.0") + next(GUESTS))}
    browser.put("/api/me", json={"name": "Guest"}, headers=address).raise_for_status()
    return browser


GUESTS = count()
SOCKETS = {
    GameRequest: lambda club: club.friend_game(guest(club), guest(club), mode="board")[0].socket,
    LobbyRequest: lambda club: club.socket(guest(club), "/ws/lobby"),
    ConciergeRequest: lambda club: club.socket(guest(club), "/ws/concierge"),
    RoomRequest: lambda club: club.socket(host := guest(club), f"/ws/rooms/{open_room(host)}"),
}


@pytest.mark.parametrize("union", SOCKETS, ids=["game", "lobby", "concierge", "room"])
def test_no_message_breaks_a_real_socket(club, union):
    """Most that are made are malformed, so mainly those that are not are sent."""
    schema, unsent = TypeAdapter(union), []

    def send_all():
        with SOCKETS[union](club) as socket:
            for frame in (*unsent, '{"type": "the last"}'):
                socket.send(frame)
            next_of(socket, "refusal", lambda news: "the last" in news["reason"])
        unsent.clear()
        club.hang_up()

    @given(
        some.lists(messages(union), min_size=10, max_size=10),
        some.text() | some.binary(max_size=700),
    )
    def send(frames, junk):
        unsent.append(junk)
        for frame in frames:
            with suppress(ValidationError):
                schema.validate_json(frame, strict=True)
                unsent.append(frame)
        if len(unsent) > 40:
            send_all()

    send()
    send_all()
    assert "Traceback" not in club.log.read_text()


@given(
    some.lists(
        some.binary(min_size=2, max_size=8) | some.just(b"\0\0") | some.just(b"\xff\x7f\x00\x80"),
        max_size=12,
    ),
    some.data(),
)
def test_any_audio_is_listened_to_in_bounded_memory(patterns, data):
    listener = Listener(Situation(chess.STARTING_FEN))
    for pattern in patterns:
        for _ in range(data.draw(some.sampled_from([1, 5, 30, 120]))):
            step = listener.feed((pattern * FRAME_BYTES)[:FRAME_BYTES])
            while isinstance(step, Look):
                step = listener.saw(step, Verdict(Ignore(), ("knight",), unfinished=True))
            assert step is None or (isinstance(step, Decision) and step.began_ms >= 0)
            assert len(listener.so_far()) < 12 * 32_000


@given(some.text() | some.binary().map(bytes.hex), some.integers(0, 200), some.characters())
def test_only_a_token_as_it_was_minted_has_a_holder(text, place, character):
    tokens = Tokens("secret")
    good = tokens.mint("game", "76561197960287930", 100)
    changed = good[:place] + character + good[place + 1 :]
    for token in (text, changed):
        assert tokens.holder("game", token, 0) == ("76561197960287930" if token == good else None)


@given(
    some.lists(
        NUMBERS
        | some.sampled_from(["easy ", "board", "+", " ", "-", "3", "180"])
        | some.text(max_size=2),
        max_size=5,
    ).map("".join)
)
def test_any_time_control_is_playable_or_refused(text):
    with suppress(ValueError):
        control = control_of(text)
        assert control is None or (control.base_s > 0 and control.increment_s >= 0)
    with suppress(ValueError):
        pool = pool_named(text)
        assert pool_named(pool.name) == pool


@given(
    some.lists(
        some.sampled_from(
            [
                '[White "',
                '"]',
                "[FEN ",
                *POSITIONS,
                "\n",
                "\n\n",
                "1.",
                "e4",
                "e5",
                "O-O",
                "--",
                "{",
                "}",
                "(",
                ")",
                ";",
                "%",
                "$1",
                "1-0",
                "*",
                "\\",
                " ",
                "{[%clk 0:0:",
                "9" * 20,
                "]}",
            ]
        )
        | some.text(max_size=2),
        max_size=30,
    ).map("".join)
)
def test_any_pgn_gives_games_that_read_back_the_same_or_says_why_not(text):
    for found in read_games(text.splitlines(keepends=True)):
        assert isinstance(found, Sheet | Unreadable)
        if isinstance(found, Sheet):
            [again] = read_games(as_pgn(found).splitlines(keepends=True))
            assert [san for san, _ in again.moves] == [san for san, _ in found.moves]
