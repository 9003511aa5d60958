"""Times one request or message, and fails if it was refused: a refusal is quicker than the work."""

import json
import re
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import httpx
from websockets.sync.client import ClientConnection

from tests.support.club import PATIENCE_S

News = dict[str, Any]
Awaited = str | Callable[[News], bool]
"""A type of message, or a test of one."""


class Stopwatch:
    """A row is named for its interface, and then perhaps for a ``?query`` or a `` (case)``."""

    def __init__(self) -> None:
        self._times: defaultdict[str, list[float]] = defaultdict(list)

    def medians(self) -> dict[str, float]:
        return {row: statistics.median(times) for row, times in self._times.items()}

    def interfaces(self) -> set[str]:
        return {re.split(r"\?| \(", row)[0] for row in self._times}

    @contextmanager
    def timing(self, interface: str, case: str = "") -> Iterator[None]:
        began = time.perf_counter()
        yield
        row = f"{interface} ({case})" if case else interface
        self._times[row].append(1_000 * (time.perf_counter() - began))

    def fetch(
        self, browser: httpx.Client, line: str, body: object = None, case: str = "", **ids: str
    ) -> httpx.Response:
        method, path = line.format(**ids).split(maxsplit=1)
        with self.timing(line, case):
            answer = browser.request(method, path, json=body)
        assert not answer.is_error, f"{line}: {answer.status_code} {answer.text}"
        return answer

    def ask(
        self, browser: httpx.Client, line: str, body: object = None, case: str = "", **ids: str
    ) -> Any:
        answer = self.fetch(browser, line, body, case, **ids)
        return answer.json() if "json" in answer.headers.get("content-type", "") else None


@dataclass(frozen=True)
class TimedSocket:
    watch: Stopwatch
    path: str
    socket: ClientConnection

    def say(self, kind: str, answer: Awaited | None = None, case: str = "", **fields: Any) -> News:
        """Until its ``answer`` or, if it has none, until the server has read past it."""
        return self.time(kind, json.dumps({"type": kind, **fields}), answer, case)

    def time(
        self, kind: str, frame: str | bytes, answer: Awaited | None = None, case: str = ""
    ) -> News:
        self._catch_up()  # Or earlier news could pass for the answer.
        with self.watch.timing(f"{self.path} {kind}", case):
            self.socket.send(frame)
            return self.until(answer) if answer else self._catch_up()

    def until(self, awaited: Awaited) -> News:
        deadline = time.monotonic() + PATIENCE_S
        while True:
            news: News = json.loads(self.socket.recv(deadline - time.monotonic()))
            if awaited(news) if callable(awaited) else news["type"] == awaited:
                return news
            assert news["type"] != "refusal", f"{self.path}: {news['reason']}"
            if news["type"] == "ping":
                self.socket.send('{"type": "pong"}')

    def _catch_up(self) -> News:
        """Every socket takes its messages in order, and refuses one that is not JSON at once."""
        self.socket.send("?")
        return self.until(lambda news: "Invalid JSON" in news.get("reason", ""))
