"""From a player's last sound to the move on the opponent's socket, on a running server.

Clips are streamed in real time, 20 ms a frame, for as long as the server keeps the microphone live.
The server and its workers share one core, and the players have another.
"""

import asyncio
import random
import tempfile
import time
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from itertools import chain, cycle
from pathlib import Path

import chess
import psutil
import typer
import uvloop

from benchmarks.cases import hold_to, percentile, read_cases
from benchmarks.club_at_work import AN_HOUR, Player, Tally, guests, seat_two, serving, sit
from parlor.bots.levels import LEVELS
from parlor.hearing.offline import read_audio
from parlor.hearing.utterance import FRAME_BYTES, FRAME_MS
from parlor.language.intent import Play, Situation
from parlor.language.text import understand_text

MOVE_EVERY_S = 5
_FRAME_S = FRAME_MS / 1_000
_ROOM_FRAMES = 20
_PATIENCE_S = 4
_PLIES_PLANNED_A_SECOND = 1 / 4


@dataclass(frozen=True)
class Clip:
    said: str
    frames: list[bytes]
    ends_s: float


def plan_game(clips: list[Clip], plies: int, rng: random.Random) -> list[tuple[Clip, str]]:
    """A game made of moves that there are clips of."""
    board, plan = chess.Board(), list[tuple[Clip, str]]()
    while len(plan) < plies:
        read = (
            (clip, understand_text(clip.said, Situation(board.fen())).intent)
            for clip in rng.sample(clips, len(clips))
        )
        found = next(
            ((clip, intent.move) for clip, intent in read if isinstance(intent, Play)), None
        )
        if found is None or board.is_game_over(claim_draw=True):
            return plan[:-1]
        plan.append(found)
        board.push_uci(found[1])
    return plan


async def play_game(
    players: list[Player], plan: list[tuple[Clip, str]], until: float, tally: Tally, ticks: "Ticks"
) -> None:
    await asyncio.sleep(random.uniform(0, MOVE_EVERY_S))
    for ply, (clip, uci) in enumerate(plan):
        mover, opponent, began = players[ply % 2], players[1 - ply % 2], time.monotonic()
        if began > until:
            return
        room = clip.frames[:_ROOM_FRAMES]
        mover.play_sound(cycle(room))
        await asyncio.sleep(max(0, MOVE_EVERY_S - clip.ends_s - 0.5))
        mover.play_sound(chain(clip.frames, cycle(room)))
        # The clip's first frame is whole, and so can be sent, one frame after its sound begins.
        last_sound = ticks.next - _FRAME_S + clip.ends_s
        opponent.saw_a_move.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(opponent.saw_a_move.wait(), clip.ends_s + _PATIENCE_S)
        if len(opponent.moves) == ply:
            tally.outcomes["not played at the first try"] += 1
            await mover.type(uci)
        elif opponent.moves[ply][0] == uci:
            tally.waits_ms.append(1_000 * (opponent.moves[ply][1] - last_sound))
        else:
            tally.outcomes["wrong moves"] += 1
            return
        await asyncio.sleep(max(0.1, began + MOVE_EVERY_S - time.monotonic()))


async def play_the_computer(url: str, level: int, stack: AsyncExitStack) -> None:
    """A typed reply a second after each of its moves, and a new game after each ending."""
    [guest], rng = await guests(url, 1, stack), random.Random(level)
    while True:
        game = (await guest.post(f"/api/computer-games?level={level}", json=AN_HOUR)).json()["game"]
        player, board = await sit(guest, game, stack, Tally()), chess.Board()
        while not board.is_game_over(claim_draw=True):
            await asyncio.sleep(1)
            if len(player.moves) > board.ply():
                board.push_uci(player.moves[board.ply()][0])
            if board.turn and not board.is_game_over():
                board.push(rng.choice(list(board.legal_moves)))
                await player.type(board.peek().uci())


class Ticks:
    """Sends every live microphone's next frame, on the beat."""

    def __init__(self) -> None:
        self.next = time.monotonic()

    async def run(self, players: list[Player]) -> None:
        self.next = time.monotonic()
        while True:
            self.next += _FRAME_S
            await asyncio.sleep(self.next - time.monotonic())
            for player in players:
                await player.send_frame()


async def measure(
    url: str, server: psutil.Process, plans: list[list[tuple[Clip, str]]], seconds: int, bots: int
) -> tuple[Tally, float]:
    """What happened, and the server's share of a core."""

    def cpu_s() -> float:
        return sum(
            sum(process.cpu_times()[:2]) for process in (server, *server.children(recursive=True))
        )

    tally, ticks = Tally(), Ticks()
    async with AsyncExitStack() as stack:
        games = [await seat_two(url, stack, tally) for _ in plans]
        stack.callback(
            asyncio.create_task(ticks.run([p for players in games for p in players])).cancel
        )
        for level, _ in zip(cycle(reversed(LEVELS)), range(bots), strict=False):
            stack.callback(asyncio.create_task(play_the_computer(url, level, stack)).cancel)
        until = time.monotonic() + seconds
        playing = asyncio.gather(
            *(
                play_game(players, plan, until, tally, ticks)
                for players, plan in zip(games, plans, strict=True)
            )
        )
        await asyncio.sleep(MOVE_EVERY_S)
        cpu_before = cpu_s()
        await asyncio.sleep(seconds - MOVE_EVERY_S)
        load = (cpu_s() - cpu_before) / (seconds - MOVE_EVERY_S)
        await playing
    return tally, load


def main(cases: Path, games: int = 4, seconds: int = 120, bots: int = 0) -> None:
    """With ``bots``, the same moves are heard again beside that many games against the computer."""
    rng, clips = random.Random(0), dict[bool, list[Clip]]()
    for case in read_cases(cases):
        if "move" in case.expect:
            audio = read_audio(case.audio)
            frames = [
                audio[n : n + FRAME_BYTES] for n in range(0, len(audio) - FRAME_BYTES, FRAME_BYTES)
            ]
            clips.setdefault(case.noisy, []).append(
                Clip(case.said, frames, case.speech_ends_ms / 1_000)
            )
    # A game stays in one kind of room, as its players would.
    rooms = cycle(clips.values())
    plans = [
        plan_game(next(rooms), int(seconds * _PLIES_PLANNED_A_SECOND), rng) for _ in range(games)
    ]

    with tempfile.TemporaryDirectory() as data, serving(Path(data)) as (url, server):
        tally, load = uvloop.run(measure(url, server, plans, seconds, 0))
        beside = uvloop.run(measure(url, server, plans, seconds, bots)) if bots else None

    print(f"{games} games, {len(tally.waits_ms)} moves heard right;", dict(tally.outcomes))
    print(
        f"CPU a move, listening and captions included: {1_000 * load * MOVE_EVERY_S / games:.0f} ms"
    )
    median, p95 = (percentile(tally.waits_ms, share) for share in (0.5, 0.95))
    figures = {"median ms": (median, 200.0), "p95 ms": (p95, 400), "cores": (load, 1)}
    if beside:
        print(
            f"With {bots} games against the computer, the server took {beside[1]:.2f} of its core."
        )
        figures["median beside them, over alone"] = (
            percentile(beside[0].waits_ms, 0.5) / median,
            1.25,
        )
        figures["p95 beside them, over alone"] = (percentile(beside[0].waits_ms, 0.95) / p95, 1.25)
    hold_to(figures)


if __name__ == "__main__":
    typer.run(main)
