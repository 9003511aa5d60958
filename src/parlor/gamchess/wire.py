"""How gamchess writes things down. Its client drops a whole message over one null or fraction."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated, Any, TypeVar

from fastapi import HTTPException, status
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    model_validator,
)
from pydantic_core import to_json
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

Json = Mapping[str, object]
NOBODY = "0"
_USUAL_BYTES = 4 * 1024


def is_steam_id(text: str) -> bool:
    return (
        text.isascii()
        and text.isdigit()
        and text[0] != "0"
        and len(text) < 20
        and int(text) < 2**63
    )


def _seat(text: str) -> str | None:
    if text in ("", NOBODY):
        return None
    if not is_steam_id(text):
        raise ValueError("not a SteamID")
    return text


Seat = Annotated[str | None, AfterValidator(_seat)]
Uuid = Annotated[
    str,
    Field(pattern=r"^(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$"),
    AfterValidator(str.lower),
]
_UUID = TypeAdapter(Uuid)


class Body(BaseModel):
    """Unknown keys are ignored, and a null is as good as a missing key."""

    model_config = ConfigDict(strict=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: Any) -> Any:
        return (
            {k: v for k, v in given.items() if v is not None} if isinstance(given, dict) else given
        )


Wanted = TypeVar("Wanted", bound=Body)


def bad(reason: str) -> HTTPException:
    return HTTPException(status.HTTP_400_BAD_REQUEST, reason)


def unknown(what: str) -> HTTPException:
    return HTTPException(status.HTTP_404_NOT_FOUND, f"There is no such {what}.")


def conflict(reason: str) -> HTTPException:
    return HTTPException(status.HTTP_409_CONFLICT, reason)


async def body(request: Request, kind: type[Wanted], most: int = _USUAL_BYTES) -> Wanted:
    sent = bytearray()
    try:
        async for chunk in request.stream():
            sent += chunk
            if len(sent) > most:
                raise bad(f"A request may hold at most {most:,} bytes.")
        return kind.model_validate_json(sent)
    except ClientDisconnect:
        raise bad("The request was cut short.") from None
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise bad(f"{''.join(map(str, error['loc'])) or 'body'}: {error['msg']}.") from None


def path_id(request: Request) -> str:
    try:
        return _UUID.validate_python(request.path_params["id"])
    except ValidationError:
        raise bad("That id is not a UUID.") from None


def clamped(request: Request, name: str, usual: int, least: int, most: int) -> int:
    with suppress(ValueError):
        return max(least, min(most, int(request.query_params.get(name, ""))))
    return usual


def moment(ms: int) -> str:
    return f"{datetime.fromtimestamp(ms // 1_000, UTC):%Y-%m-%dT%H:%M:%SZ}"


def reply(content: Json, status_code: int = status.HTTP_200_OK) -> Response:
    return Response(to_json(content), status_code, media_type="application/json")
