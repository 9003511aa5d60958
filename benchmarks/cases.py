"""Labelled clips, and the figures that every benchmark reports in the same way."""

import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from pydantic import BaseModel

TARGET = re.compile(r"^(.*): (\S+) \(target: (.*)\)", re.MULTILINE)
"""Reads what `hold_to` prints."""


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


def hold_to(
    at_most: Mapping[str, tuple[float, float]],
    at_least: Mapping[str, tuple[float, float]] | None = None,
) -> None:
    """Print each figure beside its target, and fail if one has missed."""
    missed = False
    for bound, sign, targets in (("at least", -1, at_least or {}), ("at most", 1, at_most)):
        for name, (figure, target) in targets.items():
            missed |= (misses := not sign * figure <= sign * target)
            shown = f"{figure:,.0f}" if figure >= 1_000 else f"{figure:.3g}"
            print(f"{name}: {shown} (target: {bound} {target:,g}{'; **missed**' * misses})")
    sys.exit(missed)
