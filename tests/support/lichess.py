"""A stand-in for lichess on loopback, which holds a client to what lichess's API documents."""

import base64
import hashlib
import json
import re
import secrets
import select
import threading
import time
from collections import Counter, defaultdict
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import GeneratorType
from urllib.parse import parse_qsl, urlencode, urlsplit

import chess

from tests.support.lichess_games import Game, Refusal, challenge, challenge_clock, seek_clock

CORS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "OPTIONS, GET, POST, PUT, DELETE",
    "Access-Control-Allow-Headers": "Origin, Authorization, If-Modified-Since, Cache-Control, Content-Type",
}
SCOPES = "board:play puzzle:read puzzle:write follow:read"
PUZZLE = {
    "game": {"pgn": "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1"},
    "puzzle": {
        "id": "legal",
        "rating": 1_100,
        "solution": ["c4f7", "e8e7", "c3d5"],
        "initialPly": 9,
    },
}
_ROUTES = []
_KEEP_ALIVE_S = 1


def route(pattern, scope=None):
    """With a ``scope`` it needs a token, and "" is any token."""
    return lambda handler: _ROUTES.append((pattern, scope, handler)) or handler


def featured(game, white="Nona", black="Maia", fen=chess.STARTING_FEN):
    players = [
        {"color": color, "user": {"name": name}, "rating": 2_500, "seconds": 60}
        for color, name in (("white", white), ("black", black))
    ]
    return {
        "t": "featured",
        "d": {"id": game, "orientation": "white", "players": players, "fen": fen},
    }


def following(lines, start=0, until=lambda: False):
    """Each line as it is added. ``None`` is a moment with nothing to send."""
    while start < len(lines) or not until():
        if start < len(lines):
            yield lines[start]
            start += 1
        else:
            yield None


class Lichess:
    def __init__(self):
        self.signed_in = "Wanda"
        """Who agrees on the consent page. With nobody, it is refused."""
        self.tokens, self.issued, self._codes = {}, [], {}
        self.games, self.challenges, self.seeks, self.solutions = {}, {}, {}, []
        self.events, self.listening = defaultdict(list), {}
        self.tv = defaultdict(lambda: [featured("tv000001")])
        self.results, self.requests, self.open = {}, [], Counter()
        self.too_many, self._sought = False, []

    @contextmanager
    def running(self):
        with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
            server.lichess, self.url, self.is_up = (
                self,
                f"http://127.0.0.1:{server.server_port}",
                True,
            )
            threading.Thread(target=server.serve_forever, daemon=True).start()
            try:
                yield self
            finally:
                self.is_up = False
                server.shutdown()

    def token_for(self, name, scopes=SCOPES):
        self.issued.append(token := f"lio_{secrets.token_hex(16)}")
        self.tokens[token] = (name, scopes.split())
        return token

    def start(self, white, black, clock=(600, 0), id=None, rated=False):
        game = Game(id or secrets.token_hex(4), white, black, clock, rated)
        self.games[game.id] = game
        for name in (white, black):
            self.events[name].append(game.event())
        return game

    def offer(self, by, to, clock=(300, 3), **more):
        made = challenge(by, to, clock, **more)
        self.challenges[made["id"]] = made
        for name in (by, to):
            self.events[name].append({"type": "challenge", "challenge": made})
        return made["id"]

    def accept(self, id, name):
        made = self.challenges.pop(id)
        control, players = made["timeControl"], (made["challenger"]["name"], name)
        players = players[::-1] if made["color"] == "black" else players
        clock = (control["limit"], control["increment"]) if control["type"] == "clock" else None
        return self.start(*players, clock, id, made["rated"])

    def _count_seek(self):
        self._sought = [at for at in self._sought if time.monotonic() - at < 60] + [
            time.monotonic()
        ]
        if len(self._sought) > 5:
            raise Refusal(429, "Too many requests")

    @route("GET /oauth")
    def _consent(self, ask):
        query = ask.query
        assert (query["response_type"], query["code_challenge_method"], query["scope"]) == (
            "code",
            "S256",
            SCOPES,
        )
        self._codes[code := secrets.token_hex(8)] = (self.signed_in, query)
        answer = {"code": code} if self.signed_in else {"error": "access_denied"}
        return 302, f"{query['redirect_uri']}?{urlencode(answer | {'state': query['state']})}"

    @route("POST /api/token")
    def _token(self, ask):
        name, query = self._codes.pop(ask.form["code"], (None, {}))
        verifier = ask.form["code_verifier"]
        digest = (
            base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest())
            .rstrip(b"=")
            .decode()
        )
        same = all(query.get(key) == ask.form[key] for key in ("client_id", "redirect_uri"))
        if not (same and len(verifier) >= 43 and digest == query["code_challenge"]):
            raise Refusal(400, "invalid_grant")
        return {"token_type": "Bearer", "access_token": self.token_for(name, query["scope"])}

    @route("DELETE /api/token", "")
    def _revoke(self, ask):
        del self.tokens[ask.token]
        return 204, None

    @route("GET /api/account", "")
    def _account(self, ask):
        return {"id": ask.name.lower(), "username": ask.name}

    @route("GET /api/stream/event", "board:play")
    def _events(self, ask):
        self.listening[ask.token] = ask
        lines = following(
            self.events[ask.name],
            len(self.events[ask.name]),
            lambda: self.listening[ask.token] is not ask,
        )
        yield from [
            game.event()
            for game in self.games.values()
            if ask.name in game.players.values() and game.status == "started"
        ]
        yield from [
            {"type": "challenge", "challenge": one}
            for one in self.challenges.values()
            if (one["destUser"] or {}).get("name") == ask.name
        ]
        yield from lines

    @route(r"GET /api/board/game/stream/(\w{8})", "board:play")
    def _game(self, _, id):
        game = self.games[id]
        lines = following(
            game.lines,
            len(game.lines),
            lambda: game.status != "started" and game.lines[-1] == game.state(),
        )
        yield game.full()
        yield from lines

    @route(r"POST /api/board/game/(\w{8})/(.+)", "board:play")
    def _play(self, ask, id, action):
        self.games[id].do(ask.name, action, ask.form)

    @route("POST /api/board/seek", "board:play")
    def _seek(self, ask):
        self._count_seek()
        self.seeks[ask.name] = seek_clock(ask.form)
        try:
            yield from following([], until=lambda: ask.name not in self.seeks)
        finally:
            self.seeks.pop(ask.name, None)

    @route("POST /api/challenge/open")
    def _open(self, ask):
        if ask.token:
            raise Refusal(403, "Missing scope")
        made = challenge(None, None, challenge_clock(ask.form))
        self.challenges[made["id"]] = made
        return made | {
            f"url{color.title()}": f"{self.url}/{made['id']}?color={color}"
            for color in ("white", "black")
        }

    @route("POST /api/challenge/ai", "board:play")
    def _ai(self, ask):
        self._count_seek()
        players = (ask.name, int(ask.form["level"]))[:: -1 if ask.form["color"] == "black" else 1]
        return 201, {"id": self.start(*players, challenge_clock(ask.form)).id}

    @route(r"POST /api/challenge/(\w{8})/(accept|decline|cancel)", "board:play")
    def _answer(self, ask, id, answer):
        if id not in self.challenges:
            raise Refusal(404, "Not found")
        made = self.challenges[id]
        if answer == "accept" and not made["challenger"]:
            made |= {"challenger": {"name": ask.name}, "color": ask.query["color"]}
        elif answer == "accept":
            self.accept(id, ask.name)
        else:
            kind = "challengeDeclined" if answer == "decline" else "challengeCanceled"
            self.events[ask.name].append({"type": kind, "challenge": self.challenges.pop(id)})

    @route(r"POST /api/challenge/([\w-]+)", "board:play")
    def _challenge(self, ask, name):
        assert ask.form["keepAliveStream"] == "true"
        id = self.offer(
            ask.name,
            name,
            challenge_clock(ask.form),
            color=ask.form["color"],
            rated=ask.form["rated"] == "true",
        )
        yield self.challenges[id]
        yield from following([], until=lambda: id not in self.challenges)
        yield {"done": "accepted" if id in self.games else "declined"}

    @route("GET /api/rel/following", "follow:read")
    def _following(self, _):
        yield from ({"id": name} for name in ("maia", "vera"))

    @route("GET /api/users/status")
    def _status(self, ask):
        return [
            {"id": id, "name": id.title()} | ({"online": True} if id == "maia" else {})
            for id in ask.query["ids"].split(",")
        ]

    @route("GET /api/puzzle/next")
    def _puzzle(self, _):
        return PUZZLE

    @route("POST /api/puzzle/batch/mix", "puzzle:write")
    def _solved(self, ask):
        self.solutions += json.loads(ask.body)["solutions"]
        return {"rounds": [], "glicko": {"rating": 1_512.3, "deviation": 80}, "puzzles": []}

    @route(r"GET /api/tv/(\w+)/feed")
    def _feed(self, _, channel):
        lines = self.tv[channel]
        yield from following(
            lines, max(n for n, line in enumerate(lines) if line["t"] == "featured")
        )

    @route(r"GET /game/export/(\w{8})")
    def _export(self, _, id):
        return self.results.get(id, {"status": "started"})


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_OPTIONS(self):
        self._head(204 if self.path.startswith("/api/") else 404)

    def do_GET(self):
        lichess, url = self.server.lichess, urlsplit(self.path)
        self.body = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
        self.query, self.form = dict(parse_qsl(url.query)), dict(parse_qsl(self.body))
        self.token = self.headers.get("authorization", "").removeprefix("Bearer ")
        lichess.requests.append((line := f"{self.command} {url.path}", self.headers))
        try:
            answer = self._dispatch(lichess, line)
            if isinstance(answer, GeneratorType):
                return self._stream(lichess, line, answer)
        except Refusal as refusal:
            answer = (refusal.status, {"error": refusal.error})
        status, body = answer if isinstance(answer, tuple) else (200, answer or {"ok": True})
        self._head(status, **({"Location": body} if status == 302 else {}))
        if status not in (204, 302):
            self.wfile.write(json.dumps(body).encode())

    do_POST = do_DELETE = do_GET

    def _dispatch(self, lichess, line):
        if lichess.too_many:
            raise Refusal(429, "Too many requests")
        for pattern, scope, handler in _ROUTES:
            if found := re.fullmatch(pattern, line):
                self.name, scopes = lichess.tokens.get(self.token, (None, []))
                if (self.token or scope is not None) and not self.name:
                    raise Refusal(401, "No such token")
                if scope and scope not in scopes:
                    raise Refusal(403, "Missing scope")
                return handler(lichess, self, *found.groups())
        raise Refusal(404, "Not found")

    def _head(self, status, **headers):
        self.send_response(status)
        for name, value in (headers | (CORS if self.path.startswith("/api/") else {})).items():
            self.send_header(name, value)
        self.end_headers()

    def _stream(self, lichess, name, lines):
        line, quiet_since = next(lines, None), time.monotonic()
        self._head(200, **{"Content-Type": "application/x-ndjson"})
        lichess.open[name] += 1
        with suppress(OSError, StopIteration):
            while lichess.is_up and not select.select([self.connection], [], [], 0.02)[0]:
                if line:
                    text = json.dumps(line, ensure_ascii=False).encode() + b"\n"
                    self.wfile.write(text[: len(text) // 2])
                    time.sleep(0.01)
                    self.wfile.write(text[len(text) // 2 :])
                elif time.monotonic() - quiet_since > _KEEP_ALIVE_S:
                    quiet_since = time.monotonic()
                    self.wfile.write(b"\n")
                line = next(lines)
        lines.close()
        lichess.open[name] -= 1
