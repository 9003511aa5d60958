"""Every `parlor` command: to its end, or to its first sign of life if it has none."""

import json
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import chess

from benchmarks.interfaces.scene import Scene, pgn
from tests.support.club import MODELS, PARLOR, Worker, eventually


def _run(scene: Scene, command: str, *arguments: object, asked: str = "", **settings: Any) -> None:
    club = scene.club
    line = [*PARLOR, *command.split(), *map(str, arguments)]
    given = {"data": club.data, "port": club.port} | settings
    env = club.env | {f"PARLOR_{name.upper()}": str(value) for name, value in given.items()}
    with scene.watch.timing(f"parlor {command}"):
        done = subprocess.run(
            line, input=asked, env=env, cwd=club.folder, capture_output=True, text=True
        )
    assert done.returncode == 0, f"parlor {command}: {done.stdout}{done.stderr}"


def ask(scene: Scene) -> None:
    run, position = partial(_run, scene), {"fen": chess.STARTING_FEN}
    for command in ("--help", "--version", "doctor", "migrate"):
        run(command)
    run("parse", asked=json.dumps(position | {"text": "knight to f3"}))
    run("hear", asked=json.dumps(position | {"audio": str(scene.speech)}))


def administer(scene: Scene) -> None:
    run = partial(_run, scene)
    for command in ("link", "invite", "players", "rules"):
        run(f"admin {command}")
    for command in ("reset-password", "ban", "unban"):
        run(f"admin {command}", "member 8")
    run("admin rename", "member 8", "member 8")


def copy(scene: Scene, services: Any) -> None:
    run = partial(_run, scene)
    with tempfile.TemporaryDirectory() as folder:
        backup, restored, games = (Path(folder, name) for name in ("backup", "data", "more.pgn"))
        games.write_text(pgn(100 * scene.scale), "utf-8")
        run("backup", backup)
        run("restore", backup, data=restored)
        run("move-to-postgres", data=restored, database_url=services.postgres.new_database())
        run("import", games, "--member", "Measured", data=restored)


def start(scene: Scene, services: Any) -> None:
    club = scene.club
    club.stop()
    with scene.watch.timing("parlor serve"):
        club.start()
    eventually(lambda: club.recogniser == "ready", 60)  # Or its loading would slow what is next.
    worker = Worker(club.folder, model_dir=MODELS, nats_url=services.nats.url)
    try:
        with scene.watch.timing("parlor worker"):
            worker.start()
    finally:
        worker.stop()
