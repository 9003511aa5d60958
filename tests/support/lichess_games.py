"""The stand-in lichess's games, and its rules for which of them may be started."""

import secrets

import chess

STANDARD = {"key": "standard", "name": "Standard"}
_NO_CLOCK_MS = 2**31 - 1


class Refusal(Exception):
    def __init__(self, status, error):
        self.status, self.error = status, error


def speed_of(clock):
    if clock is None:
        return "correspondence"
    limit, increment = clock
    floors = {"classical": 1_500, "rapid": 480, "blitz": 180, "bullet": 0}
    return next(name for name, floor in floors.items() if limit + 40 * increment >= floor)


def challenge_clock(form):
    if not form.keys() & {"clock.limit", "clock.increment"}:
        if form.get("rated") == "true":
            raise Refusal(400, {"global": ["Can't create rated unlimited game"]})
        return None
    limit, increment = int(form["clock.limit"]), int(form["clock.increment"])
    if (limit % 60 and limit not in (15, 30, 45, 90)) or limit > 10_800 or increment > 60:
        raise Refusal(400, {"clock.limit": ["Invalid value"]})
    if speed_of((limit, increment)) == "bullet":
        raise Refusal(400, "Too fast for the Board API")
    return limit, increment


def seek_clock(form):
    minutes, increment = float(form["time"]), int(form["increment"])
    if minutes > 180 or speed_of((60 * minutes, increment)) in ("bullet", "blitz"):
        raise Refusal(400, {"global": ["Invalid time control"]})
    return int(60 * minutes), increment


def user(name):
    return (
        {"aiLevel": name}
        if isinstance(name, int)
        else {"id": name.lower(), "name": name, "title": None, "rating": 1_700}
    )


def challenge(by, to, clock, color="random", rated=False):
    return {
        "id": secrets.token_hex(4),
        "challenger": by and user(by),
        "destUser": to and user(to),
        "variant": STANDARD,
        "rated": rated,
        "speed": speed_of(clock),
        "color": color,
        "timeControl": {"type": "clock", "limit": clock[0], "increment": clock[1]}
        if clock
        else {"type": "unlimited"},
    }


class Game:
    def __init__(self, id, white, black, clock, rated=False):
        self.id, self.players, self.clock, self.rated = (
            id,
            {"white": white, "black": black},
            clock,
            rated,
        )
        # This spells castling as king takes rook, which is what a client is least likely to expect.
        self.board = chess.Board(chess960=True)
        self.status, self.winner, self.offers = "started", None, set()
        self.lines, self.chat, self.gone = [], [], False

    def event(self):
        game = {
            "gameId": self.id,
            "fullId": f"{self.id}abcd",
            "variant": STANDARD,
            "speed": speed_of(self.clock),
            **({"secondsLeft": self.clock[0]} if self.clock else {}),
        }
        return {"type": "gameStart", "game": game | {"compat": {"bot": False, "board": True}}}

    def _clock_ms(self):
        return [1_000 * seconds for seconds in self.clock] if self.clock else [_NO_CLOCK_MS, 0]

    def state(self):
        left, increment = self._clock_ms()
        return {
            "type": "gameState",
            "moves": " ".join(move.uci() for move in self.board.move_stack),
            **dict.fromkeys(("wtime", "btime"), left),
            **dict.fromkeys(("winc", "binc"), increment),
            "status": self.status,
            **dict.fromkeys(self.offers, True),
            **({"winner": self.winner} if self.winner else {}),
        }

    def full(self):
        clock = dict(zip(("initial", "increment"), self._clock_ms(), strict=True))
        players = {color: user(name) for color, name in self.players.items()}
        return {
            "type": "gameFull",
            "id": self.id,
            "variant": STANDARD,
            "speed": speed_of(self.clock),
            **({"clock": clock} if self.clock else {}),
            **players,
            "state": self.state(),
        }

    def leave(self, seconds):
        self.gone = True
        self.lines.append({"type": "opponentGone", "gone": True, "claimWinInSeconds": seconds})

    def do(self, name, action, form=None):
        color = next((color for color, player in self.players.items() if player == name), None)
        if color is None:
            raise Refusal(404, "No such game")
        rival = "black" if color == "white" else "white"
        if action == "chat":
            self.chat.append(form["text"])
            return self.lines.append(
                {"type": "chatLine", "room": form["room"], "username": name, "text": form["text"]}
            )
        if self.status != "started":
            raise Refusal(400, "Game already over")
        match action.split("/"):
            case ["move", uci]:
                self._move(color, uci)
            case ["resign" | "abort"] if self.board.ply() < 2:
                self.status = "aborted"
            case ["resign"]:
                self.status, self.winner = "resign", rival
            case ["claim-victory"] if self.gone:
                self.status, self.winner = "timeout", color
            case ["draw" | "takeback" as offer, "no"]:
                return self.offers.discard(rival[0] + offer)
            case ["draw" | "takeback" as offer, "yes"] if rival[0] + offer not in self.offers:
                self.offers.add(color[0] + offer)
            case ["draw", "yes"]:
                self.status = "draw"
            case ["takeback", "yes"]:
                self.offers.clear()
                for _ in range(2 if self.board.turn == (rival == "white") else 1):
                    self.board.pop()
            case _:
                raise Refusal(400, f"Cannot {action}")
        self.lines.append(self.state())

    def _move(self, color, uci):
        standard = chess.Board(self.board.fen())
        try:
            if standard.turn != (color == "white"):
                raise ValueError
            self.board.push_san(standard.san(standard.parse_uci(uci)))
        except ValueError:
            raise Refusal(400, "Not your turn, or not legal") from None
        self.offers &= {f"{color[0]}draw"}
        if self.board.is_checkmate():
            self.status, self.winner = "mate", color
