import asyncio
import json
import re
import subprocess
from pathlib import Path

import pytest

from parlor.archive.retention import WORDS_KEPT, forget
from parlor.infra.database import Database
from parlor.infra.time import DAY, date
from tests.support.club import Club, play

pytestmark = pytest.mark.storage

CLEAN = Path(__file__).with_name("club.pgn").read_text("utf-8")


def listed(browser, **search):
    return [
        game["id"]
        for game in browser.get("/api/games", params=search).raise_for_status().json()["games"]
    ]


def upload(member, content):
    lines = [
        json.loads(line) for line in member.post("/api/imports", content=content).text.splitlines()
    ]
    assert lines[-1]["done"]
    return (
        lines[-1]["imported"],
        lines[-1]["already_there"],
        [note for line in lines for note in line["notes"]],
    )


def test_games_are_found_by_mode_result_opponent_and_date(club):
    member = club.member()
    lost = club.friend_game(member, club.guest("Åsa 100%"))
    play(*lost, "f3 e5 g4 Qh4")
    between = date()
    won = club.friend_game(club.guest("Boris"), member, mode="blindfold")
    play(*won, "f3 e5 g4 Qh4")
    upload(member, CLEAN.replace("Müller, Zoë", member.name).split("\n\n[")[1].join("[\n"))
    lost, won, [drawn] = lost[0].game, won[0].game, listed(member, mode="imported")
    assert listed(member) == [won, lost, drawn]
    assert (
        listed(member, mode="blindfold")
        == listed(member, result="won")
        == listed(member, since=between)
        == [won]
    )
    assert (
        listed(member, opponent="åS")
        == listed(member, opponent="%")
        == listed(member, result="lost")
        == [lost]
    )
    assert listed(member, result="drawn") == listed(member, opponent="PEÑA") == [drawn]
    assert listed(member, until=between) == [lost, drawn]


def test_paging_gives_every_game_once_even_when_all_share_a_date(club):
    member = club.member()
    assert (
        upload(member, "".join(CLEAN.replace('[Round "', f'[Round "{n}.') for n in range(40)))[0]
        == 120
    )
    seen, after = [], ""
    while after is not None:
        page = member.get("/api/games", params={"after": after}).json()
        seen, after = seen + [game["id"] for game in page["games"]], page["next"]
    assert len(seen) == len(set(seen)) == member.get("/api/games.pgn").text.count("[Event ") == 120


def test_an_independent_reader_gets_the_same_games_from_an_export(club):
    white, black = club.friend_game(club.guest('Zoë "the \\ rook"]'), clock=(300, 2))
    play(white, black, "e4 d5 e5 f5 exf6 Nc6 fxg7 Bf5 gxh8=N Qd7 Nf3 O-O-O Be2 e5 O-O")
    for text in ("resign", "yes"):
        black.say(text)
    white.result()
    upload(club.member(white.guest), CLEAN)
    white.guest.put("/api/me", json={"name": 'Zoë "the \\ rook"]'})
    exported = white.guest.get("/api/games.pgn").content
    again = subprocess.run(
        ["pgn-extract", "-s", "-w79"], input=exported, capture_output=True, check=True
    )

    def tokens(pgn):
        """For each game, its tags in any order and then its moves, clocks and result."""
        parts = pgn.decode().strip().split("\n\n")
        games = zip(parts[::2], parts[1::2], strict=True)
        return [(set(tags.splitlines()), re.findall(r"[^\s{}]+", moves)) for tags, moves in games]

    assert (tokens(again.stdout), again.stderr) == (tokens(exported), b"")
    one = white.guest.get(f"/api/games/{white.game}/pgn").text
    assert one.count("[%clk 0:05:") == 15
    assert {'[Termination "normal"]', '[TimeControl "300+2"]', '[Result "1-0"]'} <= set(
        one.splitlines()
    )
    assert upload(white.guest, exported) == (0, 4, [])


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig") * 2,
        CLEAN.replace("\n", "\r\n").encode("latin-1"),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode() + CLEAN.encode("cp1252"),
    ],
    ids=["BOM, twice", "Windows and Latin-1", "old Mac", "two encodings"],
)
def test_however_a_file_was_saved_it_holds_the_same_three_games(club, saved):
    member = club.member()
    assert upload(member, saved)[0] == 3
    assert upload(member, CLEAN) == (0, 3, [])


@pytest.mark.parametrize(
    ("content", "note"),
    [(b"", "No game"), (b"a,b\n1,2\n", "No game"), (CLEAN.encode("utf-16"), "UTF-16")],
)
def test_a_file_that_is_not_pgn_is_explained(club, content, note):
    imported, _, [told] = upload(club.member(), content)
    assert (imported, note in told) == (0, True)


def test_the_command_line_imports_what_it_can_and_names_the_rest(club, tmp_path):
    member, file = club.member(), tmp_path / "games.pgn"
    file.write_text(CLEAN.replace("Ke7", "Ke6"))
    told = club.cli("import", file, "--member", member.name)
    assert "2 imported, 0 already there, 1 not read" in told
    assert "Game 2 (Peña, José – Müller, Zoë): move 4... 'Ke6' is not legal there." in told
    assert member.get(f"/api/games/{listed(member)[0]}").json()["moves"][-1]["uci"] == "d8h4"


def test_a_live_game_cannot_be_fetched_and_a_finished_one_goes_when_both_delete_it(club):
    white, black = club.friend_game(mode="blindfold")
    path = f"/api/games/{white.game}"
    play(white, black, "f3 e5 g4")
    assert white.guest.get(path).status_code == white.guest.delete(path).status_code == 404
    play(white, black, "Qh4")
    white.guest.delete(path).raise_for_status()
    assert (white.guest.get(path).status_code, listed(white.guest), listed(black.guest)) == (
        404,
        [],
        [white.game],
    )
    assert club.sql(
        "SELECT words FROM events WHERE words IS NOT NULL AND game = ?", white.game
    ) == [
        ("e5",),
        ("Qh4",),
    ]
    black.guest.delete(path).raise_for_status()
    assert club.sql("SELECT * FROM events WHERE game = ?", white.game) == []


def test_words_go_after_seven_weeks_and_games_only_if_the_host_says_so(tmp_path):
    with Club(tmp_path) as club:
        white, black = club.friend_game()
        play(white, black, "f2f3 e5 g4 Qh4")

        async def pass_time(age, keep_games_days):
            database = Database(club.place)
            await forget(database, date() + age, keep_games_days)
            await database.close()

        def first_move_after(age, keep_games_days=None):
            asyncio.run(pass_time(age, keep_games_days))
            moves = white.guest.get(f"/api/games/{white.game}").json().get("moves")
            return moves and (moves[0]["san"], moves[0]["words"])

        assert first_move_after(WORDS_KEPT - 60_000) == ("f3", "f2f3")
        assert first_move_after(WORDS_KEPT + 1) == first_move_after(9_999 * DAY) == ("f3", "")
        assert first_move_after(89 * DAY, keep_games_days=90) == ("f3", "")
        assert first_move_after(90 * DAY + 1, keep_games_days=90) is None
