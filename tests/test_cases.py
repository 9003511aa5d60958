"""The labelled cases, through the real commands.

These bounds catch a regression, with room for another processor's rounding. The targets, waits and
CPU are in docs/performance.md.
"""

import subprocess
import sys

import pytest

AUDIO = ["chatter_acted_on<=0", "chatter_answered<=10"]


@pytest.mark.parametrize(
    ("name", "command", "bounds"),
    [
        ("phrases.jsonl", "parse", ["exact>=99", "wrong<=0"]),
        ("human/cases.jsonl", "hear", ["right>=97", "wrong<=0.5", "unfair_strikes<=0", *AUDIO]),
        ("speech/cases.jsonl", "hear", ["right>=96", "wrong<=0.5", "unfair_strikes<=0.2", *AUDIO]),
        ("talk/cases.jsonl", "hear", ["exact>=90", "wrong<=1", *AUDIO]),
    ],
)
def test_accuracy_holds(cases, encoder, name, command, bounds):
    score = [sys.executable, cases.parent / "tools" / "score", cases / name, "--need", *bounds]
    done = subprocess.run(
        [*score, "--", sys.executable, "-m", "parlor", command], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
