"""Make a labelled set for tuning and checking, in voices and games that training never meets.

Each sentence is written three times: in a quiet room, in a noisy and echoing one, and with other
people talking. The labels follow from the scripts.
"""

import json
import random
from typing import Any

import chess
import numpy as np
import soundfile
import soxr

from parlor.answers import as_json
from parlor.language import announce
from parlor.language.commands import TOPICS, Topic
from parlor.language.grammar import GRAMMAR
from parlor.language.intent import Illegal, Situation
from parlor.language.notation import Rule
from parlor.language.understand import understand
from parlor.language.words import NATO_FILES, PLAIN_FILES, PLAIN_RANKS
from training import clips, rooms
from training.clips import CACHE, RATE, Clip, Sound
from training.examples import silence, trimmed
from training.positions import positions
from training.scripts import draw, everyday_move, labels, room_talk, table_talk
from training.synthesise import kokoro

FOLDER = CACHE / "validation"
VOICES = (
    "af_alloy af_aoede af_heart af_jessica af_river am_echo am_fenrir am_liam am_puck bf_alice "
    "bf_isabella bm_fable bm_lewis ef_dora ff_siwis hf_beta hm_psi im_nicola pm_alex zf_xiaoni"
)
SENTENCES = 500
_ROOM_S = 0.6


def _legal_move(board: chess.Board, rng: random.Random) -> str:
    move = rng.choice(list(board.legal_moves))
    text = announce.move(board.san(move)).replace(",", "")
    if rng.random() < 0.15:
        text = f"{move.uci()[:2]} {rng.choice(['', 'to'])} {move.uci()[2:4]}"
    elif rng.random() < 0.5:
        text = text.replace("pawn to ", "").replace(" to ", " ")
    files = dict(
        zip(
            PLAIN_FILES,
            NATO_FILES if rng.random() < 0.1 else ("eigh", *PLAIN_FILES[1:]),
            strict=True,
        )
    )
    words = [word for token in text.split() for word in (token if token[-1].isdigit() else [token])]
    return " ".join(PLAIN_RANKS[int(w) - 1] if w.isdigit() else files.get(w, w) for w in words)


def _script(board: chess.Board, rng: random.Random) -> tuple[str, dict[str, object]]:
    situation, kind = Situation(board.fen()), rng.random()
    if kind < 0.12:
        return rng.choice([table_talk(rng), rng.choice(room_talk())]), {"ignore": True}
    if kind < 0.2:
        script = " ".join(draw(GRAMMAR, Rule(rng.choice(list(TOPICS[Topic.GAME])), ""), rng, 0.25))
    elif kind < 0.3:
        script = everyday_move(rng)
        if not isinstance(understand(labels(script), situation).intent, Illegal):
            return _script(board, rng)
    else:
        script = _legal_move(board, rng)
        if kind < 0.4:
            script = f"{' '.join(draw(GRAMMAR, Rule('lead', ''), rng, 0.5))} {script}".strip()
    label = as_json(understand(labels(script), situation).intent)
    return script, dict([next(iter(label.items()))])


def _conditions(sound: Sound, talk: list[Sound], rng: np.random.Generator) -> dict[str, Sound]:
    def under(speech: Sound, other: Sound, decibels: float) -> Sound:
        return rooms.at(0, speech) + rooms.at(-decibels, other)

    length = len(sound)
    echoing = rooms.reverberate(rooms.colour(sound, rng), rng, 0.4, 2)
    neighbours = rooms.reverberate(
        rooms.babble(length, rng, talk, int(rng.integers(1, 5))), rng, 0.4, 0
    )
    return {
        "quiet": under(sound, rooms.noise(length, rng, 1), 45),
        "noisy": under(echoing, rooms.noise(length, rng, 1), 12),
        "talkers": under(rooms.reverberate(sound, rng, 0.3, 10), neighbours, 15),
    }


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    rng, dice, names = random.Random(2027), np.random.default_rng(2027), VOICES.split()
    boards = (board for board in positions(rng) if rng.random() < 0.3)
    cases: list[dict[str, Any]] = []
    for number, board in zip(range(SENTENCES), boards, strict=False):
        script, label = _script(board, rng)
        cases.append(
            {
                "fen": board.fen(),
                "said": script,
                "expect": label,
                "voice": names[number % len(names)],
            }
        )
    spoken = CACHE / "validation.clips"
    if not spoken.exists():
        voices = kokoro().voices
        said = [
            kokoro().say(c["said"] + rng.choice([".", ""]), voices[c["voice"]], rng, plain=True)
            for c in cases
        ]
        clips.save(said, spoken)
    speech: list[Clip] = clips.read(spoken)
    talk = [
        trimmed(clip.sound)
        for clip, case in zip(speech, cases, strict=True)
        if "ignore" in case["expect"]
    ]
    lines: dict[str, list[str]] = {}
    for number, (case, clip) in enumerate(zip(cases, speech, strict=True)):
        sound = np.concatenate([silence(_ROOM_S), trimmed(clip.sound), silence(_ROOM_S)])
        for condition, heard in _conditions(sound, talk, dice).items():
            name, rate = f"{condition}-{number:04}.flac", (RATE, 44_100, 48_000)[number % 3]
            soundfile.write(
                FOLDER / name, soxr.resample(heard / np.abs(heard).max() / 3, RATE, rate), rate
            )
            ends = round(1_000 * (len(sound) / RATE - _ROOM_S))
            line = case | {"audio": name, "noisy": condition != "quiet", "speech_ends_ms": ends}
            lines.setdefault(condition, []).append(json.dumps(line) + "\n")
    for condition, written in lines.items():
        (FOLDER / f"{condition}.jsonl").write_text("".join(written))


if __name__ == "__main__":
    main()
