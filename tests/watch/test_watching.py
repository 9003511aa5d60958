import json

import pytest

from tests.support.club import farewell, next_of, play


def is_listed(club, game):
    return game in [live["sight"]["game"] for live in club.stranger().get("/api/live-games").json()]


def test_a_friend_game_can_be_watched_only_if_both_agreed(club):
    white, _ = club.friend_game()
    assert not is_listed(club, white.game)
    assert farewell(club.socket(club.guest(), f"/ws/watch/{white.game}")).code == 4404


@pytest.mark.parametrize("opts_out", [False, True])
def test_a_pool_game_can_be_watched_unless_either_player_opts_out(club, opts_out):
    sockets = [club.socket(club.guest(), "/ws/lobby") for _ in range(2)]
    for socket, watchable in zip(sockets, (True, not opts_out), strict=True):
        socket.send(
            json.dumps({"type": "seek", "pools": ["blindfold 5+0"], "watchable": watchable})
        )
    watching = club.socket(None, f"/ws/watch/{next_of(sockets[0], 'game')['game']}")
    assert farewell(watching).code == 4404 if opts_out else next_of(watching, "watched")


def test_a_spectator_joins_in_mid_game_gets_no_words_and_is_not_heard_until_the_end(club):
    white, black = club.friend_game(watchable=True)
    play(white, black, "f3 e5")
    path = f"/ws/watch/{white.game}"
    spectator, peeping = club.socket(club.guest("Nona"), path), club.socket(white.guest, path)
    assert is_listed(club, white.game)
    assert next_of(spectator, "watched")["moves"] == ["f3", "e5"]
    assert black.expect("audience")["viewers"] == 1
    spectator.send(json.dumps({"type": "chat", "text": "not g4!"}))
    assert next_of(spectator, "comment") == {"type": "comment", "name": "Nona", "text": "not g4!"}
    spectator.send(json.dumps({"type": "say", "ply": 2, "number": 1, "text": "e4"}))
    assert "malformed" in next_of(spectator, "refusal")["reason"]

    white.say("okay golf four please")
    assert "golf" not in json.dumps(next_of(spectator, "watched"))
    before_the_end = []
    while len((news := json.loads(peeping.recv(10))).get("moves", "")) < 3:
        before_the_end.append(news["type"])
    assert "comment" not in before_the_end
    black.until(lambda: len(black.moves) == 3)
    black.say("Qh4")
    assert next_of(spectator, "watched")["sight"]["result"] == "Checkmate. Black wins."
    assert next_of(club.socket(black.guest, path), "comment")["text"] == "not g4!"
    assert farewell(club.socket(club.guest(), path)).code == 4404
    assert not is_listed(club, white.game)
