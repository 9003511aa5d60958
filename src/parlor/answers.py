"""`parlor parse` and `parlor hear`: one JSON question a line in, one JSON answer a line out."""

import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import BaseModel, Field, ValidationError

from parlor.language import announce
from parlor.language.intent import Ask, Illegal, Intent, Order, Play, Situation, Unclear
from parlor.language.text import MAX_TEXT, understand_text
from parlor.protocol.message import Fen

Json = dict[str, object]


class _Question(BaseModel):
    fen: Fen


class _Text(_Question):
    text: Annotated[str, Field(max_length=MAX_TEXT)]


class _Audio(_Question):
    audio: Path


Question = TypeVar("Question", bound=_Question)


def as_json(intent: Intent) -> Json:
    match intent:
        case Play(move):
            return {"move": move}
        case Ask(moves):
            return {"ask": list(moves)}
        case Illegal(strike=strike):
            return {"illegal": True, "strike": strike}
        case Order(command):
            return {"command": command}
        case Unclear():
            return {"unclear": True}
    return {"ignore": True}


def parse() -> bool:
    return _answer_lines(
        _Text, lambda asked: as_json(understand_text(asked.text, Situation(asked.fen)).intent)
    )


def hear(encoder: Path) -> bool:
    # Imported here, so that `parlor parse` does not wait for the model's libraries to load.
    from parlor.hearing import offline, recogniser

    def answer(asked: _Audio) -> Json:
        audio = offline.read_audio(asked.audio)
        heard = offline.first_answer(
            audio, Situation(asked.fen), partial(recogniser.recognise, encoder)
        )
        timing = {"decided_ms": heard.decided_ms, "compute_ms": round(heard.compute_ms, 2)}
        return (
            as_json(heard.verdict.intent)
            | {"words": announce.caption(heard.verdict.words)}
            | timing
        )

    recogniser.warm_up(encoder)
    return _answer_lines(_Audio, answer)


def _answer_lines(kind: type[Question], answer: Callable[[Question], Json]) -> bool:
    """Whether every line could be answered. One that cannot gets an error, and the rest go on."""
    all_answered = True
    with open(
        sys.stdin.fileno(), encoding="utf-8-sig", errors="surrogateescape", closefd=False
    ) as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                reply = answer(kind.model_validate_json(line.encode(errors="surrogateescape")))
            except (ValueError, OSError, RuntimeError) as problem:
                reply, all_answered = {"error": f"line {number}: {_reason(problem)}"}, False
                print(reply["error"], file=sys.stderr)
            print(json.dumps(reply), flush=True)
    return all_answered


def _reason(problem: Exception) -> str:
    if isinstance(problem, ValidationError):
        error = problem.errors()[0]
        return ": ".join([*map(str, error["loc"]), error["msg"]])
    return str(problem)
