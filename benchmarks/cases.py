"""Labelled clips, and the figures that every benchmark reports in the same way."""

import sys
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel


class Case(BaseModel, frozen=True):
    fen: str
    audio: Path
    said: str
    expect: dict[str, object]
    noisy: bool
    speech_ends_ms: int


def read_cases(path: Path) -> list[Case]:
    """One JSON object a line, with ``audio`` relative to the file."""
    cases = map(Case.model_validate_json, path.read_text("utf-8").splitlines())
    return [case.model_copy(update={"audio": path.parent / case.audio}) for case in cases]


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[int(len(values) * share)] if values else float("nan")


def hold_to(targets: dict[str, tuple[float, float]]) -> None:
    """Print each figure beside the most that it may be, and fail if one is over."""
    for name, (figure, most) in targets.items():
        print(
            f"{name}: {figure:.3g} (target: at most {most:g}){'' if figure <= most else '  MISSED'}"
        )
    sys.exit(not all(figure <= most for figure, most in targets.values()))
