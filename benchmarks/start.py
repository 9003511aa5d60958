"""How soon Parlor is of use: its command, its server, and a game page on a slow phone. And its idle memory."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.cases import hold_to
from tests.support.browser import browser_player
from tests.support.club import MODELS, Club, eventually, terms

_SLOW_4G = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 93_750,
}
"""Lighthouse's phone, which also has a quarter of the CPU."""


def usual_ms(measure: Callable[[], float], times: int = 5) -> float:
    return 1_000 * statistics.median(measure() for _ in range(times))


def help_s() -> float:
    began = time.perf_counter()
    subprocess.run(
        [Path(sys.executable).with_name("parlor"), "--help"], check=True, capture_output=True
    )
    return time.perf_counter() - began


def first_page_s(club: Any) -> float:
    club.stop()
    browser, began = club.stranger(), time.perf_counter()
    club.launch()
    eventually(
        lambda: any(
            one.status == "LISTEN" for one in psutil.Process(club.process.pid).net_connections()
        )
    )
    for path in ("/", "/api/me"):
        browser.get(path).raise_for_status()
    return time.perf_counter() - began


def idle_mb(club: Any) -> float:
    """With every process's share of what they have in common."""
    eventually(lambda: club.recogniser == "ready", 60)
    time.sleep(3)
    server = psutil.Process(club.process.pid)
    return float(sum(one.memory_full_info().pss for one in (server, *server.children(True)))) / 1e6


def phone_s(club: Any, playwright: Any) -> float:
    """From asking for the page, with nothing cached, until its first button can be pressed."""
    guest = club.guest()
    game = guest.post("/api/computer-games", json=terms()).json()["game"]
    with browser_player(playwright, club.url, viewport={"width": 360, "height": 740}) as phone:
        context = phone.page.context
        context.add_cookies(
            [{"name": n, "value": v, "url": club.url} for n, v in guest.cookies.items()]
        )
        throttle = context.new_cdp_session(phone.page)
        throttle.send("Network.enable")
        throttle.send("Network.emulateNetworkConditions", _SLOW_4G)
        throttle.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        phone.page.goto(f"/game/{game}", wait_until="commit")
        ready = "[...document.querySelectorAll('button')].some((b) => /ready/.test(b.textContent)) && performance.now()"
        while not (ms := phone.page.evaluate(ready)):
            time.sleep(0.02)
        return float(ms) / 1_000


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Club(Path(folder), model_dir=MODELS) as club:
        targets = {
            "A warm start to the first page, ms": (usual_ms(lambda: first_page_s(club)), 1_500.0),
            "An idle server with its model, MB": (idle_mb(club), 300),
            "parlor --help, ms": (usual_ms(help_s, 9), 150),
        }
        with sync_playwright() as playwright:
            targets["A game page on a slow phone, ms"] = (
                usual_ms(lambda: phone_s(club, playwright)),
                2_000,
            )
    hold_to(targets)


if __name__ == "__main__":
    main()
