"""Parlor as a host would install it: away from the checkout, and run with no Node on the PATH."""

import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.club import Club
from tests.support.speech import speak

ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet"]


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a commit of its own, with nothing built."""
    folder = tmp_path_factory.mktemp("repository")
    git = ["git", f"--git-dir={folder / '.git'}", f"--work-tree={ROOT}"]
    run("git", "init", "--quiet", folder)
    run(*git, "add", "--all", cwd=ROOT)
    run(
        *git,
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.invalid",
        "commit",
        "--quiet",
        "--no-gpg-sign",
        "--message=Copy",
    )
    run("git", "reset", "--quiet", "--hard", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    """Shared, so that the dependencies are installed once."""
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_parlor_is_the_whole_product(source, repository, venv, tmp_path, encoder):
    package = f"git+{repository.as_uri()}"
    if source == "wheel":
        run(*PIP, "wheel", "--no-deps", "--wheel-dir", tmp_path, repository)
        [package] = tmp_path.glob("*.whl")
    pip = [*PIP, "--python", venv / "bin/python"]
    if (venv / "bin/parlor").exists():
        run(*pip, "uninstall", "--yes", "parlor-chess")
    run(*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", package)
    assert not list(venv.glob("lib/*/site-packages/torch*"))

    with Club(
        tmp_path,
        command=[venv / "bin/parlor"],
        env={"PATH": str(venv / "bin")},
        model_dir=encoder.parent,
    ) as club:
        [script] = re.findall(r'src="(/assets/[^"]+\.js)"', httpx.get(club.url).text)
        assert "Play the computer" in httpx.get(club.url + script).text
        seat = club.computer_game()
        speak(seat, "knight to f three")
        seat.until(lambda: len(seat.moves) == 2)
        assert seat.moves[0]["san"] == "Nf3"
