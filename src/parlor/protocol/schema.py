"""Prints the JSON Schema from which the client's types are generated."""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from parlor.protocol import (
    accounts,
    archive,
    arena,
    concierge,
    drills,
    game,
    help,
    lichess,
    lobby,
    players,
    practice,
    room,
    watch,
)
from parlor.protocol.message import Message


class Protocol(Message):
    game_request: game.GameRequest
    game_news: game.GameNews
    practice_request: practice.PracticeRequest
    practice_news: practice.PracticeNews
    concierge_request: concierge.ConciergeRequest
    concierge_news: concierge.ConciergeNews
    drill_request: drills.DrillRequest
    drill_news: drills.DrillNews
    lobby_request: lobby.LobbyRequest
    lobby_news: lobby.LobbyNews
    room_request: room.RoomRequest
    room_news: room.RoomNews
    listed_room: room.ListedRoom
    watch_request: watch.WatchRequest
    watch_news: watch.WatchNews
    live_game: watch.LiveGame
    arena_request: arena.ArenaRequest
    arena_news: arena.ArenaNews
    listed_arena: arena.ListedArena
    level: lobby.Level
    lichess_link: lichess.LichessLink
    report: lichess.Report
    channel: lichess.Channel
    tv_news: lichess.TvNews
    invite: lobby.Invite
    advert: lobby.Advert
    welcome: accounts.Welcome
    ticket: accounts.Ticket
    house_rules: accounts.HouseRules
    roster_entry: accounts.RosterEntry
    profile: players.Profile
    leader: players.Leader
    game_page: archive.GamePage
    archived_game: archive.ArchivedGame
    import_progress: archive.ImportProgress
    help: help.Help


class _WithoutFieldTitles(GenerateJsonSchema):
    """A title would make a named type of every field."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


if __name__ == "__main__":
    schema = Protocol.model_json_schema(mode="serialization", schema_generator=_WithoutFieldTitles)
    print(json.dumps(schema))
