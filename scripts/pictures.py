"""Makes the manual's pictures of the room, and the app's icons. Run it as `python -m scripts.pictures`."""

import tempfile
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

# The tests' helpers have no annotations, so they are taken as they come.
clubs, rooms, browsers = (
    import_module(f"tests.support.{name}") for name in ("club", "room", "browser")
)

ROOT = Path(__file__).parent.parent
GAMES = {
    1: ("Ada", "Mikhail", "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 O-O f6 d4 exd4 Nxd4 c5"),
    3: ("Judit", "Tigran", "d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6"),
    5: ("Vera", "Paul", "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6"),
}
OWN_GAME = "e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Nxd4 Qxd4 d6 Nc3 Nf6"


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
    for ply, move in enumerate(OWN_GAME.split()):
        seat.say(move) if ply % 2 else player.type(move)
        seat.until(lambda ply=ply: len(seat.moves) > ply)
        if ply % 2:
            player.has_the_move()
    player.make_sound(0.2, "hmm")  # Or the page would say that the microphone is silent.
    player.button("3D view").click()
    page.locator(".coordinate").first.wait_for(timeout=60_000)
    take("seat")


def main() -> None:
    view = {"viewport": {"width": 1_440, "height": 860}, "color_scheme": "dark"}
    with (
        tempfile.TemporaryDirectory() as folder,
        clubs.Club(Path(folder), grace_s=3_600, model_cache=clubs.MODELS) as club,
        sync_playwright() as playwright,
        browsers.browser_player(playwright, club.url, **view) as player,
    ):
        icons(player.page.context.new_page())
        player.page.bring_to_front()
        photograph(club, player)


if __name__ == "__main__":
    main()
