"""The manual, and the files that a host copies, against the program."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from dotenv import dotenv_values
from typer.main import get_command

from parlor.cli import app
from parlor.infra.settings import Settings
from tests.support.club import Club

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
FOR_HOSTS = [*PAGES, ROOT / "Dockerfile", *ROOT.glob("deploy/*")]
SETTINGS = {f"PARLOR_{name.upper()}" for name in Settings.model_fields}


def test_every_example_gives_what_the_manual_says(tmp_path):
    blocks = [
        block
        for page in PAGES
        for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.S)
    ]
    examples = [
        example
        for block in blocks
        for example in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M)
    ]
    assert len(examples) > 8
    with Club(tmp_path) as club:
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        env = club.env | {"PATH": path, "PARLOR_DATA": str(club.data), "no_proxy": "localhost"}
        for command, expected in examples:
            line = command.replace(":8000", f":{club.port}")
            done = subprocess.run(
                line, shell=True, env=env, cwd=tmp_path, capture_output=True, text=True, check=True
            )
            pattern = ".*".join(map(re.escape, expected.strip().split("…")))
            assert re.fullmatch(pattern, done.stdout.strip(), re.S), command


@pytest.mark.parametrize("page", FOR_HOSTS, ids=lambda page: page.name)
def test_every_link_setting_and_command_that_is_named_exists(page):
    text = page.read_text()
    assert set(re.findall(r"PARLOR_[A-Z_]+", text)) <= SETTINGS | {
        "PARLOR_CHROMIUM",
        "PARLOR_TRAINING_CACHE",
    }
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        headings = re.findall(r"^#+ (.*)", linked.read_text(), re.M) if heading else [""]
        assert heading in [re.sub(r"[^\w-]", "", one.lower().replace(" ", "-")) for one in headings]
    for line in re.findall(r"(?:`|^    |^\$ )parlor ([^`#\n…]*)", text, re.M):
        command, words = get_command(app), shlex.split(line)
        while words and hasattr(command, "commands") and not words[0].startswith("-"):
            command = command.commands[words.pop(0)]
        known = {
            "--help",
            *(name for one in command.params for name in (*one.opts, *one.secondary_opts)),
        }
        assert {word for word in words if word.startswith("--")} <= known, line


def test_the_example_env_has_every_setting_at_its_default(tmp_path, monkeypatch):
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)
    (env := tmp_path / ".env").write_text(
        (ROOT / ".env.example").read_text().replace("#PARLOR_", "PARLOR_")
    )
    assert set(dotenv_values(env)) == SETTINGS
    assert Settings(_env_file=env) == Settings(_env_file=None)


@pytest.mark.parametrize("name", ["compose.yaml", "compose.cluster.yaml"])
def test_the_settings_in_a_compose_file_are_valid_and_only_the_proxy_is_published(
    name, monkeypatch
):
    text = re.sub(r"\$\{\w+[^}]*\}", "given", (ROOT / "deploy" / name).read_text())
    services = yaml.safe_load(text)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    for setting, value in next(one for one in services.values() if "build" in one)[
        "environment"
    ].items():
        monkeypatch.setenv(setting, value)
    settings = Settings(_env_file=None)
    assert (settings.public_origin, len(settings.trusted_proxies)) == ("https://given", 3)
    assert bool(settings.nats_url and settings.database_url) == ("cluster" in name)
