"""The room in real Chromium, drawn in software."""

import gzip
import re
from contextlib import ExitStack
from functools import partial

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.browser import browser_player
from tests.support.club import Club, eventually, get_ready, play, terms
from tests.support.room import Visitor, agree, open_room, together

# What the page asks of WebGL, counted from outside it.
GPU = """
window.gpu = { objects: 0, frames: 0, calls: 0, triangles: 0, most: { calls: 0, triangles: 0 } };
const gl = WebGL2RenderingContext.prototype;
const after = (name, count) => {
    const real = gl[name];
    gl[name] = function (...given) { count(...given); return real.apply(this, given); };
};
for (const kind of ["Buffer", "Texture", "VertexArray", "Program", "Framebuffer"]) {
    after(`create${kind}`, () => gpu.objects++);
    after(`delete${kind}`, () => gpu.objects--);
}
const drawn = (points, copies = 1) => {
    gpu.most.calls = Math.max(gpu.most.calls, ++gpu.calls);
    gpu.most.triangles = Math.max(gpu.most.triangles, (gpu.triangles += (points / 3) * copies));
};
after("clear", () => { gpu.frames++; gpu.calls = gpu.triangles = 0; });
after("drawArrays", (_, __, points) => drawn(points));
after("drawElements", (_, points) => drawn(points));
after("drawArraysInstanced", (_, __, points, copies) => drawn(points, copies));
after("drawElementsInstanced", (_, points, __, ___, copies) => drawn(points, copies));
"""
# The wall is a canvas, so what is written on it is noted as it is painted.
WALL = """
window.written = [];
const fillText = CanvasRenderingContext2D.prototype.fillText;
CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    if (this.canvas.width > 1000) written.push(text);
    fillText.call(this, text, ...rest);
};
"""
# Each look at the gamepad finds the next of these buttons down, and the look after it none.
GAMEPAD = """
window.presses = [];
navigator.getGamepads = () => {
    const down = presses.shift();
    return [{ connected: true, axes: [], buttons: Array.from({ length: 16 }, (_, n) => ({ pressed: n === down })) }];
};
"""
A, B, UP, RIGHT = 0, 1, 12, 15
SMALL = {"viewport": {"width": 860, "height": 560}, "reduced_motion": "reduce"}
SLOW_MS = 60_000


def walk_in(player, room, name):
    player.page.goto(f"/room/{room}")
    player.page.get_by_label("Your name").fill(name)
    player.button("Walk in").click()


def in_3d(player):
    player.page.wait_for_function("() => window.gpu.frames > 0", timeout=SLOW_MS)


def tag(player, name):
    return player.page.locator(".tag", has_text=name)


def pick(player, *squares):
    """Finds each square from the letters and numbers round the board, as a player does."""

    def label(text):
        box = player.page.locator(".coordinate", has_text=text).bounding_box()
        return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, 1])

    level = np.cross(np.cross(label("a"), label("h")), [0, 0, 1])
    middle = (label("a")[0] + label("h")[0]) / 2
    vanishing = np.cross(np.cross(label("1"), label("8")), [1, 0, -middle])
    for file, rank in squares:
        x, y, w = np.cross(np.cross(label(file), vanishing), np.cross(label(rank), level))
        player.page.mouse.click(x / w, y / w)


@pytest.fixture
def three(playwright, club):
    with ExitStack() as stack:
        players = [
            stack.enter_context(browser_player(playwright, club.url, **SMALL)) for _ in range(3)
        ]
        for player in players:
            player.page.add_init_script(GPU + WALL + GAMEPAD)
            player.page.set_default_timeout(SLOW_MS)
        yield players


def test_three_people_meet_two_play_and_the_third_follows_it_on_the_wall(club, three):
    room = open_room(club.guest())
    for player, name in zip(three, ("Wanda", "Boris", "Nona"), strict=True):
        walk_in(player, room, name)
        in_3d(player)
    wanda, boris, nona = three
    wanda.page.keyboard.press("KeyW", delay=1_500)
    for onlooker in (boris, nona):
        expect(tag(onlooker, "Wanda")).to_be_visible(timeout=SLOW_MS)
    before = tag(nona, "Wanda").bounding_box()
    wanda.page.keyboard.press("KeyW", delay=700)
    eventually(lambda: tag(nona, "Wanda").bounding_box() != before)

    # Both set off for one chair.
    for player in (wanda, boris):
        player.button("List view").click()
    for player in (wanda, boris):
        player.button("Sit as white at table 1").dispatch_event("click")
    told = [player.page.get_by_text("Somebody is sitting there.") for player in (wanda, boris)]
    eventually(lambda: any(notice.count() for notice in told))
    assert sorted(player.button("Stand up").count() for player in (wanda, boris)) == [0, 1]
    white, black = (boris, wanda) if told[0].count() else (wanda, boris)
    black.button("Sit as black at table 1").click()
    white.page.get_by_role("radio", name=re.compile("^Board")).check()
    white.page.get_by_role("radio", name="No clock").check()
    white.button("Propose this game").click()
    black.button("Agree").click()
    for player in (white, black):
        player.button("I’m ready").click()

    nona.button("The wall").click()
    nona.page.get_by_label("The wall shows you").select_option("table:1")
    nona.button("Close").click()
    white.button("3D view").click()
    expect(white.page.locator(".coordinate", has_text="h")).to_be_visible(timeout=SLOW_MS)
    white.has_the_move()
    pick(white, "f2", "f3")
    black.has_the_move()
    eventually(lambda: "pawn to f3" in nona.page.evaluate("written"))
    buttons = (A, A, B, RIGHT, RIGHT, A, UP, UP, A)  # Pick e2 up, put it back, and move g2.
    white.page.evaluate(
        "buttons => presses.push(...buttons.flatMap((one) => [one, null]))", buttons
    )
    white.sees("Premove: g2 to g4")
    black.speak("pawn to e five")
    black.was_told("Pawn to G four.")
    white.page.keyboard.press("KeyV")
    expect(white.page.locator("cg-board piece")).to_have_count(32)
    black.type("Qh4")
    white.sees("Checkmate. You lose.")
    eventually(lambda: "Black wins." in nona.page.evaluate("written"))
    assert {"Wanda", "Boris"} <= set(nona.page.evaluate("written"))


def test_without_webgl_one_plays_at_two_tables_and_is_heard_only_at_the_one_they_sit_at(
    club, player
):
    player.page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    walk_in(player, open_room(club.guest()), "Wanda")
    for table in (3, 4):
        player.button(f"Sit as white at table {table}").click()
        player.button("Invite the computer").click()
        player.button("I’m ready").click()
        player.has_the_move()
    expect(player.button("3D view")).to_have_count(0)
    player.speak("knight to f three")
    expect(player.page.locator(".moves button").first).to_have_text("Nf3")
    player.button("Your move at table 3").click()
    player.sees("No moves yet")
    player.was_told("Table 4: ")
    expect(player.button("Your move at table 4")).to_be_visible()
    player.page.get_by_role("link", name="Leaderboard").click()
    player.button("Stay").click()
    assert "/room/" in player.page.url
    player.page.get_by_role("link", name="Leaderboard").click()
    player.button("Leave").click()
    expect(player.page.get_by_role("heading", name="Leaderboard")).to_be_focused()


def test_a_proposal_is_declined_or_withdrawn_and_a_reload_keeps_the_chair(club, player):
    player.page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    walk_in(player, room := open_room(club.guest()), "Wanda")
    player.button("Sit as white at table 1").click()
    boris = Visitor(club, club.guest("Boris"), room)
    boris.sit(1, "black")
    boris.send("propose", choice=terms())
    player.button("Decline").click()
    boris.is_refused("Wanda declines your proposal.")
    player.page.reload()
    player.button("Propose this game").click()
    player.button("Withdraw").click()
    boris.is_refused("Wanda withdraws the proposal.")


def test_the_3d_code_is_fetched_only_in_a_room_and_both_stay_within_their_budgets(club, player):
    def kilobytes():
        sizes = (
            len(answer.body()) if "woff" in answer.url else len(gzip.compress(answer.body(), 5))
            for answer in fetched
        )
        return sum(sizes) / 1_000

    fetched = []
    player.page.on("response", lambda answer: "/assets/" in answer.url and fetched.append(answer))
    player.page.add_init_script(GPU)
    player.page.request.put("/api/me", data={"name": "Wanda"})
    game = player.page.request.post("/api/computer-games", data=terms()).json()["game"]
    player.page.goto(f"/game/{game}", wait_until="networkidle")
    assert not any("Room" in answer.url for answer in fetched)
    assert kilobytes() < 200
    fetched.clear()
    player.page.goto(f"/room/{open_room(club.guest())}")
    in_3d(player)
    assert any("RoomScene" in answer.url for answer in fetched)
    assert kilobytes() < 600


def test_a_full_room_is_cheap_to_draw_leaks_nothing_and_is_not_drawn_when_hidden(
    playwright, tmp_path
):
    tiny = SMALL | {"viewport": {"width": 420, "height": 330}}
    with Club(tmp_path) as club, browser_player(playwright, club.url, **tiny) as player:
        host = club.guest()
        room = open_room(host, tables=16, capacity=32)
        people = [Visitor(club, club.guest(f"Guest {n}"), room) for n in range(32)]
        together(
            *(
                partial(one.sit, n // 2 + 1, ("white", "black")[n % 2])
                for n, one in enumerate(people)
            )
        )

        def play_a_round():
            for white, black in zip(people[::2], people[1::2], strict=True):
                seats = agree(white, black, clock=None)
                get_ready(*seats)
                play(*seats, "e4 f5 exf5 g5 Qh5")
                for seat in seats:
                    seat.socket.close()

        page = player.page
        page.context.add_cookies(
            [{"name": n, "value": v, "url": club.url} for n, v in host.cookies.items()]
        )
        page.add_init_script(GPU)
        page.goto(f"/room/{room}")
        in_3d(player)
        play_a_round()
        page.wait_for_timeout(1_000)
        objects = page.evaluate("gpu.objects")
        for _ in range(2):
            play_a_round()
        gpu = page.evaluate("gpu")
        assert gpu["objects"] <= objects
        assert gpu["most"]["calls"] <= 150
        assert 100_000 < gpu["most"]["triangles"] <= 300_000

        page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
        frames = page.evaluate("gpu.frames")
        play_a_round()
        assert page.evaluate("gpu.frames") == frames
