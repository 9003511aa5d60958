import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from parlor import __version__
from tests.support.club import Club, account, farewell, play, terms


def test_health(club):
    assert httpx.get(f"{club.url}/health").json() == {"status": "ok", "version": __version__}


@pytest.mark.parametrize("origin", ["https://other.example", "null", "http://127.0.0.1:1"])
def test_a_page_from_another_site_gets_no_socket_and_changes_nothing(club, origin):
    guest = club.guest("Wanda")
    with pytest.raises(InvalidStatus, match="403"):
        club.socket(guest, "/ws/practice", origin=origin)
    assert (
        guest.put("/api/me", json={"name": "Changed"}, headers={"origin": origin}).status_code
        == 403
    )
    assert account(guest)["name"] == "Wanda"


def test_a_name_that_is_not_the_clubs_is_refused_with_the_fix(club):
    answer = httpx.get(club.url, headers={"host": "other.example"})
    assert (answer.status_code, "PARLOR_PUBLIC_URL" in answer.text) == (421, True)


def test_behind_a_proxy_links_and_origins_use_the_public_address(tmp_path):
    public = "https://chess.example"
    with Club(tmp_path, public_url=f"{public}/") as club:
        guest = club.guest()
        invite = guest.post("/api/invites", json=terms(), headers={"origin": public}).json()
        assert (invite["url"], invite["reach"]) == (f"{public}/invite/{invite['id']}", "others")
        assert club.socket(guest, "/ws/practice", origin=public).recv(10)
        proxied = httpx.put(
            f"{club.url}/api/me", json={"name": "Far"}, headers={"host": "chess.example"}
        )
        assert {"secure", "httponly"} <= set(proxied.headers["set-cookie"].split("; "))


def test_a_large_request_or_message_is_refused(club):
    guest = club.guest()
    assert guest.put("/api/me", json={"name": "x" * 20_000}).status_code == 413
    socket = club.socket(guest, "/ws/practice")
    socket.send(bytes(20_000))
    assert farewell(socket).code == 1009


@pytest.mark.parametrize("message", ['{"type": "manner", "pace": "normal"}', bytes(16_000)])
def test_a_flood_is_refused_and_then_cut_off_while_others_play_on(club, message):
    white, black = club.friend_game()
    flooding = club.sit(white.guest, white.game).socket
    try:
        for _ in range(400):
            flooding.send(message)
    except ConnectionClosed:
        pass
    assert farewell(flooding).code == 4429
    play(white, black, "e4")


def test_one_player_cannot_hold_every_socket_or_make_endless_links(club):
    guest = club.guest()
    sockets = [club.socket(guest, "/ws/practice") for _ in range(21)]
    assert farewell(sockets[-1]).reason == "Parlor is open in too many tabs."
    statuses = [guest.post("/api/invites", json=terms()).status_code for _ in range(33)]
    assert (statuses[29], statuses[32]) == (200, 429)
