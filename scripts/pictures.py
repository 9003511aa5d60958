"""Makes the manual's pictures and the app's icons. It needs ffmpeg. Run it as `python -m scripts.pictures`."""

import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from tests.support import browser as browsers
from tests.support import club as clubs
from tests.support import room as rooms
from tests.support import speech

ROOT = Path(__file__).parent.parent
GAMES = {
    1: ("Ada", "Mikhail", "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 O-O f6 d4 exd4 Nxd4 c5"),
    3: ("Judit", "Tigran", "d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6"),
    5: ("Vera", "Paul", "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6"),
}
OWN_GAME = "e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Nxd4 Qxd4 d6 Nc3 Nf6"
# Légal's mate: the moves before the film begins, then each spoken move and its reply.
OPENING = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6"
SPOKEN = {"knight takes e five": "Bxd1", "bishop takes f seven": "Ke7", "knight to d five": None}
FRAMES_A_SECOND = 12


def icons(page: Page) -> None:
    """With a margin, so that a phone can cut them to any shape."""
    drawing = (ROOT / "web/src/styles/icon.svg").read_text()
    page.set_content(f"<body style='margin:0;padding:8vw;background:#24493a'>{drawing}")
    for size in (192, 512):
        page.set_viewport_size({"width": size, "height": size})
        page.screenshot(path=ROOT / f"web/public/icon-{size}.png")


def fill_the_room(club: Any, room: str) -> Any:
    """Returns somebody who is waiting for an opponent at table 4."""
    chairs = [(4, "black", "Boris")]
    for table, (white, black, _) in GAMES.items():
        chairs += [(table, "white", white), (table, "black", black)]
    people = {name: rooms.Visitor(club, club.guest(name), room) for *_, name in chairs}
    rooms.together(*(partial(people[name].sit, table, color) for table, color, name in chairs))
    onlooker = rooms.Visitor(club, club.guest("Nona"), room)
    onlooker.walk_to(2)
    for white, black, moves in GAMES.values():
        seats = rooms.agree(people[white], people[black])
        clubs.get_ready(*seats)
        clubs.play(*seats, moves)
    return people["Boris"]


def photograph(club: Any, player: Any) -> None:
    page = player.page

    def take(name: str) -> None:
        page.mouse.move(0, 0)
        page.wait_for_timeout(5_000)
        page.screenshot(path=ROOT / f"docs/{name}.jpg", quality=88)

    room = rooms.open_room(club.guest("Host"), capacity=12)
    boris = fill_the_room(club, room)
    page.goto(f"/room/{room}")
    page.get_by_label("Your name").fill("Wanda")
    player.button("Walk in").click()
    page.locator(".tag").first.wait_for(state="attached", timeout=60_000)
    take("room")
    player.button("The wall").click()
    player.button("Close").click(timeout=60_000)
    take("wall")
    player.button("List view").click()
    player.button("Sit as white at table 4").click()
    boris.send("propose", choice=clubs.terms("board"))
    player.button("Agree").click()
    seat = club.sit(boris.browser, clubs.eventually(lambda: boris.sight(4))["game"])
    player.button("I’m ready").click()
    clubs.get_ready(seat)
    player.type_against(seat, OWN_GAME)
    player.make_sound(0.2, "hmm")  # Or the page would say that the microphone is silent.
    player.button("3D view").click()
    page.locator(".coordinate").first.wait_for(timeout=60_000)
    take("seat")


def film(club: Any, player: Any, folder: Path) -> None:
    """The real page in real time, hearing speech through its microphone."""
    boris = player.sit_in(club)
    boris.keep_reading()
    player.type_against(boris, OPENING)
    for said in SPOKEN:
        speech.words(said)
    player.make_sound(0.2, "hmm", 3)
    player.page.get_by_label("Type a move or command").blur()

    def play() -> None:
        for said, reply in SPOKEN.items():
            moves = len(boris.moves)
            player.make_sound(0.3, said, 0.3)
            boris.until(lambda moves=moves: len(boris.moves) > moves)
            time.sleep(0.7 if reply else 1.8)
            if reply:
                boris.say(reply)
                time.sleep(1)

    taken: list[float] = []
    with ThreadPoolExecutor() as thread:
        playing = thread.submit(play)
        while not playing.done():
            taken.append(time.monotonic())
            player.page.screenshot(path=folder / f"{len(taken)}.png")
        playing.result()
    (folder / "frames").write_text(
        "".join(
            f"file {number}.png\nduration {end - start}\n"
            for number, (start, end) in enumerate(pairwise(taken), 1)
        )
    )
    one_palette = "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none:diff_mode=rectangle"
    ffmpeg = ["ffmpeg", "-v", "error", "-y", "-f", "concat", "-i", str(folder / "frames")]
    filters = f"fps={FRAMES_A_SECOND},{one_palette}"
    subprocess.run([*ffmpeg, "-vf", filters, ROOT / "docs/spoken-game.gif"], check=True)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        clubs.Club(Path(folder), grace_s=3_600, model_cache=clubs.MODELS) as club,
        sync_playwright() as playwright,
    ):
        browser = partial(browsers.browser_player, playwright, club.url, color_scheme="dark")
        with browser(viewport={"width": 880, "height": 680}) as player:
            film(club, player, Path(folder))
            icons(player.page.context.new_page())
        with browser(viewport={"width": 1_440, "height": 860}) as player:
            photograph(club, player)


if __name__ == "__main__":
    main()
