import json
import re
from unittest.mock import Mock
from uuid import uuid4

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlor.gamchess.api import Gamchess
from parlor.infra.settings import Settings
from tests.support.gambit import Gambit, relay_game

UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
KEYS = """client_game_id pgn result white_steam_id black_steam_id mode time_control lobby_id opener_name
uci fen over reason code_challenge token"""
ROUTES = [
    f"{method} {route.path}"
    for route in Gamchess(Settings(session_secret="any"), *[Mock()] * 6).api.routes
    for method in getattr(route, "methods", set()) - {"HEAD"}
]


def shape(value):
    if isinstance(value, dict):
        return {key: shape(inner) for key, inner in value.items()}
    return [shape(inner) for inner in value] if isinstance(value, list) else type(value)


def test_the_recording_of_the_original_is_answered_with_the_same_statuses_keys_and_types(
    club, cases
):
    exchanges = [
        json.loads(line)
        for line in (cases.parent / "reference/gamchess-exchanges.jsonl").read_text().splitlines()
    ]
    clients, ours = {}, {}
    for exchange in exchanges:
        proof, steam_id = exchange["as"].split()
        method, path = UUID.sub(lambda found: ours[found[0]], exchange["request"]).split()
        steam_id = ours.get(steam_id, steam_id) if "relaygame" in path else steam_id
        client = clients.setdefault(steam_id, Gambit(club, steam_id))
        answer = client.http.request(
            method, path, json=exchange.get("body"), headers=getattr(client, f"by_{proof}")
        )
        recorded, given = exchange["reply"], answer.json()
        assert (answer.status_code, shape(given)) == (exchange["status"], shape(recorded)), exchange
        # The ids are new, and the colours were tossed for again.
        keys = (
            "id",
            "game_id",
            *(("white_steam_id", "black_steam_id") if recorded.get("status") == "matched" else ()),
        )
        ours.update((recorded[key], given[key]) for key in keys if key in recorded)
        for key in (
            "status",
            "reason",
            "moves",
            "fen",
            "turn",
            "draw_offer",
            "channels",
            "pgn",
            "time_control",
        ):
            assert given.get(key) == recorded.get(key), exchange


@pytest.fixture(scope="module")
def scene(clubs):
    """Somebody with nothing of their own, the ids of what others have, and what must not reach them."""
    club = clubs("sqlite")
    game, white, black = relay_game(club, "-")
    key, lobby = str(uuid4()), "109775241000000099"
    stored = white(
        "POST /games",
        {"client_game_id": key, "pgn": "private", "result": "*", "white_steam_id": white.id},
    )
    advert = white.advertise(mode="join", lobby_id=lobby)
    black(f"POST /matchmaking/{advert}/join")
    return Gambit(club), [game, stored["id"], advert, key], [white.id, black.id, "private", lobby]


@settings(max_examples=1_000)
@given(st.sampled_from(ROUTES), st.data())
def test_no_generated_request_gets_a_server_error_or_anothers_data(scene, route, data):
    client, ids, secrets = scene
    likely = [
        *ids,
        client.id,
        secrets[0],
        "",
        "0",
        "relay",
        "join",
        "60+0",
        "9" * 30,
        "e2e4",
        "*",
        "a" * 43,
    ]
    values = (
        st.sampled_from(likely)
        | st.text(max_size=8)
        | st.none()
        | st.booleans()
        | st.floats()
        | st.integers()
        | st.just([{}])
    )
    body = data.draw(
        st.dictionaries(st.sampled_from(KEYS.split()), values).map(json.dumps)
        | st.binary(max_size=9)
        | st.just("[" * 5_000)
    )
    method, path = route.split()
    path = path.format(
        id=data.draw(st.sampled_from([*ids, "x", "%00"])),
        action=data.draw(st.sampled_from(["resign", "abort", "%ff"])),
        channel="x",
    )
    query = data.draw(
        st.dictionaries(st.sampled_from(["since", "limit", "offset"]), values.map(str))
    )
    answer = client.http.request(
        method, f"/api/v1{path}", params=query, content=body, headers=client.by_session
    )
    assert answer.status_code in (
        {200, 400, 401, 403, 404, 409} | ({429, 502} if "claim" in path else set())
    )
    assert answer.is_success or answer.json().keys() == {"error"}
    assert not any(secret in answer.text for secret in secrets[1:])
    assert client.http.request(method, f"/api/v1{path}", content=body).status_code == 401


def test_an_unknown_path_or_method_gets_plain_text(club):
    answers = [club.stranger().put(f"/api/v1/{path}") for path in ("nothing", "games")]
    assert [(answer.status_code, answer.headers["content-type"][:10]) for answer in answers] == [
        (404, "text/plain"),
        (405, "text/plain"),
    ]
