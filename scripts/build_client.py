"""Build hook: puts the web client into the package, so that running Parlor needs no Node."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildClient(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        web = Path(self.root) / "web"
        # `./run` builds a checkout's client itself, and a source archive comes with it built.
        if version == "editable" or not web.is_dir():
            return
        if not (npm := shutil.which("npm")):
            raise RuntimeError("Building Parlor needs Node 20.19 or later. A built wheel does not.")
        if not (web / "node_modules").is_dir():
            subprocess.run([npm, "ci", "--no-audit", "--no-fund"], cwd=web, check=True)
        subprocess.run([npm, "run", "build"], cwd=web, check=True)
