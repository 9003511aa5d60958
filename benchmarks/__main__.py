"""Runs every benchmark, and prints the table of targets that docs/performance.md holds."""

import argparse
import subprocess
import sys
from pathlib import Path

from benchmarks.cases import TARGET

RUNS = {
    "accuracy": "accuracy {cases}",
    "commands": "commands",
    "talk": "open_microphone",
    "peers": "recognisers {cases}/speech/cases.jsonl --every 4",
    "live": "live {cases}/speech/cases.jsonl --games 8 --seconds 60",
    "live-50": "live {cases}/speech/cases.jsonl --games 50 --seconds 60",
    "start": "start",
    "load": "load",
    "load-4000": "load --games 4000",
    "cluster": "load --cluster",
    "lobby": "lobby",
    "soak": "soak",
    "faults": "faults",
    "interfaces": "interfaces",
    "club": "club",
    "rooms": "rooms",
    "crowds": "crowds",
    "tv": "tv",
    "relay": "relay",
    "bots": "bot_matches",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"Only these, of: {' '.join(RUNS)}")
    parser.add_argument(
        "--cases",
        type=Path,
        help="The folder of labelled clips. Without it, those runs are left out.",
    )
    given = parser.parse_args()
    if unknown := set(given.names) - RUNS.keys():
        parser.error(f"there is no benchmark called {', '.join(unknown)}")
    rows, failed = [], False
    for name in given.names or RUNS:
        if "{cases}" in RUNS[name] and not given.cases:
            continue
        module, *arguments = (word.format(cases=given.cases) for word in RUNS[name].split())
        done = subprocess.run(
            [sys.executable, "-m", f"benchmarks.{module}", *arguments],
            stdout=subprocess.PIPE,
            text=True,
        )
        print(f"--- {name}\n{done.stdout}", file=sys.stderr)
        found = [f"| `{name}` | {' | '.join(row)} |" for row in TARGET.findall(done.stdout)]
        rows += found or [f"| `{name}` | It could not be run. | | |"] * bool(done.returncode)
        failed |= done.returncode != 0
    print("| Benchmark | Figure | Measured | Target |\n|---|---|---|---|", *rows, sep="\n")
    sys.exit(failed)


if __name__ == "__main__":
    main()
