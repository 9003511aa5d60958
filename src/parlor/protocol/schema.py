"""Prints the JSON Schema from which the client's types are generated."""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from parlor.protocol import club, game, practice
from parlor.protocol.message import Message


class Protocol(Message):
    game_request: game.GameRequest
    game_news: game.GameNews
    practice_request: practice.PracticeRequest
    practice_news: practice.PracticeNews
    name_choice: club.NameChoice
    game_link: club.GameLink
    invite: club.Invite
    game_summary: club.GameSummary
    help: club.Help


class _WithoutFieldTitles(GenerateJsonSchema):
    """A title would make a named type of every field."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


if __name__ == "__main__":
    schema = Protocol.model_json_schema(mode="serialization", schema_generator=_WithoutFieldTitles)
    print(json.dumps(schema))
