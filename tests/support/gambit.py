"""A stand-in for Facepunch's token check, and a client that behaves as Terry's Gambit's is said to."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

import chess

POLL_S = 1.2
_IDS = count(76561197960300000)
_TYPES = {
    **dict.fromkeys(
        (
            "id",
            "white_steam_id",
            "black_steam_id",
            "time_control",
            "fen",
            "turn",
            "status",
            "reason",
            "draw_offer",
        ),
        str,
    ),
    **dict.fromkeys(("ply", "white_ms", "black_ms"), int),
    "moves": list,
    "untimed": bool,
}


class _Facepunch(BaseHTTPRequestHandler):
    """The token of a SteamID is "good" and that id."""

    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.asked.append(asked)
        owner = asked["token"].removeprefix("good")
        good = type(asked["steamid"]) is int and asked["token"].startswith("good")
        status, answer = self.server.answer or (
            200,
            {"SteamId": int(owner) if good else 0, "Status": "ok" if good else "invalid"},
        )
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


@contextmanager
def facepunch():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Facepunch) as server:
        server.asked, server.answer = [], None
        server.settings = {
            "gamchess": True,
            "facepunch_url": f"http://127.0.0.1:{server.server_port}/sbox/auth/token",
        }
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


class Gambit:
    def __init__(self, club, steam_id=None):
        self.http, self.id, self.token = club.stranger(), steam_id or str(next(_IDS)), None

    @property
    def by_facepunch(self):
        return {"authorization": f"Bearer good{self.id}", "x-steam-id": self.id}

    @property
    def by_session(self):
        self.token = self.token or self.http.post(
            "/api/v1/session", headers=self.by_facepunch
        ).json().get("token")
        return {"authorization": f"Bearer {self.token}"} if self.token else self.by_facepunch

    def ask(self, line, body=None):
        method, path = line.split()
        for _ in range(2):
            answer = self.http.request(method, f"/api/v1{path}", json=body, headers=self.by_session)
            if answer.status_code != 401:
                break
            self.token = None
        return answer

    def __call__(self, line, body=None, status=200):
        answer = self.ask(line, body)
        assert answer.status_code == status, answer.text
        found = answer.json()
        if "ply" in found:
            assert {key: type(value) for key, value in found.items()} == _TYPES
        return found

    def advertise(self, time_control="180+0", **more):
        return self(
            "POST /matchmaking",
            {"mode": "relay", "time_control": time_control, "opener_name": "Ann"} | more,
        )["id"]

    def state(self, game):
        return self(f"GET /relaygame/{game}?since=0")

    def move(self, game, uci, status=200, **more):
        return self(
            f"POST /relaygame/{game}/move",
            {"uci": uci, "fen": chess.STARTING_FEN, "over": False, "result": "", "reason": ""}
            | more,
            status,
        )

    def play_on(self, game, color, moves):
        """Polls, and makes the next of ``moves`` on each turn. Gives the last state."""
        moves = iter(moves.split())
        while (state := self.state(game))["status"] == "live":
            if state["turn"] == color[0]:
                self.move(game, next(moves))
            time.sleep(POLL_S)
        return state


def relay_game(club, time_control="180+0"):
    """Its id, White and Black."""
    opener, joiner = Gambit(club), Gambit(club)
    joined = joiner(f"POST /matchmaking/{opener.advertise(time_control)}/join")
    return joined["game_id"], *(
        (joiner, opener) if joined["your_color"] == "white" else (opener, joiner)
    )


def play_out(game, white, black, moves):
    return [(black if ply % 2 else white).move(game, uci) for ply, uci in enumerate(moves.split())][
        -1
    ]
