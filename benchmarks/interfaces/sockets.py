"""Opening each of the web client's sockets, and every message that it takes."""

import httpx

from benchmarks.interfaces.scene import Scene
from benchmarks.interfaces.stopwatch import News, TimedSocket
from parlor.hearing.offline import read_audio
from parlor.language.commands import Topic
from tests.support.club import terms
from tests.support.room import Visitor, open_room

_FRAME = 640
"""Bytes in 20 ms."""


def _enter(
    scene: Scene, browser: httpx.Client, path: str, first: str, case: str = "", **ids: str
) -> TimedSocket:
    with scene.watch.timing(f"open {path}", case):
        socket = TimedSocket(scene.watch, path, scene.club.socket(browser, path.format(**ids)))
        socket.until(first)
    socket.say("pong")
    return socket


def _is_decided(news: News) -> bool:
    return news["type"] == "caption" and news["state"] not in ("listening", "working")


def _speak(scene: Scene, socket: TimedSocket) -> None:
    """The microphone must be live, or all of this is thrown away."""
    socket.say("manner", pace="relaxed")  # So that the recording's own pauses decide nothing.
    socket.time("audio", bytes(_FRAME))
    audio = bytes(15 * _FRAME) + read_audio(scene.speech)
    for start in range(0, len(audio), _FRAME):
        socket.socket.send(audio[start : start + _FRAME])
    socket.say("audio_stopped", _is_decided, finished=True)
    socket.say("manner", pace="normal")
    socket.say("spoke_over", text="Your move.")
    socket.say("transcript", _is_decided, text="speak slower", final=True, confidence=1.0)


def play(scene: Scene) -> None:
    club = scene.club
    white, black = club.friend_game(start=False, mode="board", watchable=True, hints=True)
    black.send("ready")
    game = _enter(scene, white.guest, "/ws/games/{game}", "snapshot", game=white.game)
    game.say("ready", lambda news: news["type"] == "update" and news["state"]["clock_runs"])
    for number, text in enumerate(("where are my knights", "repeat moves", "help", "Qh5")):
        game.say("say", "tell", text, ply=0, number=number, text=text)
    _speak(scene, game)
    game.say("command", "hint", "hint", command="hint")
    game.say("veil", "update", veil="discs")
    game.say("move", "update", ply=0, uci="e2e4")
    black.send("move", ply=1, uci="e7e5")
    game.until("update")
    game.say("say", "update", "knight to f3", ply=2, number=4, text="knight to f3")
    black.send("command", command="offer_draw")
    game.until("asking")
    game.say("answer", "update", to="draw", yes=False)
    gallery = _enter(scene, club.guest(), "/ws/watch/{game}", "watched", game=white.game)
    gallery.say("chat", "comment", text="Well played")


def wait_for_a_game(scene: Scene) -> None:
    guest = scene.club.guest()
    lobby = _enter(scene, guest, "/ws/lobby", "crowd")
    for pools in (["easy 5+0"], []):
        lobby.say("seek", "seeking", pools=pools)
    arena = _enter(scene, guest, "/ws/arenas/{arena}", "standings", arena=scene.ids["arena"])
    for state in ("playing", "withdrawn"):
        arena.say("enter", "yours", state, state=state)
    _enter(scene, guest, "/ws/tv/{channel}", "televised", channel="best")


def host_a_room(scene: Scene) -> None:
    club, host = scene.club, scene.club.guest()
    name = open_room(host)
    other, walker = Visitor(club, club.guest(), name), Visitor(club, host, name)
    walker.walk_to(1)  # A second tab takes over where the first one stands.
    room = _enter(scene, host, "/ws/rooms/{room}", "room", room=name)
    room.say("step", "steps", x=round(walker.at.real), z=round(walker.at.imag), heading=90, at=0)
    room.say("sit", "person", table=1, color="white")
    room.say("propose", "table", choice=terms())
    room.say("drop_proposal", "table")
    room.say("stand", "person")
    room.say("chat", "said", text="Good evening")
    room.say("emote", "emoted", gesture="wave")
    room.say("suggest", "suggested", wall="off")
    room.say("moderate", "person", person=other.number, action="mute")
    room.say("arrange", "room", settings={"name": "Larger", "tables": 8})


def practise(scene: Scene) -> None:
    guest = scene.club.guest()
    for name in ("mate_in_two", "mate_in_one", "follow", "routes", "colours"):
        drill = _enter(scene, guest, "/ws/drills/{drill}", "posed", name, drill=name)
        drill.say("skip", "posed", name)
    drill.say("typed", "posed", text="dark")
    _speak(scene, drill)
    practice = _enter(scene, guest, "/ws/practice", "exercise")
    practice.say("typed", "exercise", text="Nf3")
    practice.say("next", "exercise")
    _speak(scene, practice)
    concierge = _enter(scene, guest, "/ws/concierge", "recogniser")
    concierge.say("expect", "microphone", topics=[Topic.CLUB])
    concierge.say("typed", "errand", text="play the computer")
    _speak(scene, concierge)
