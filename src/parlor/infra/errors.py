"""Every failed request gets one sentence that a player can read."""

import logging

from fastapi import FastAPI, Request, status
from fastapi.exception_handlers import http_exception_handler
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from parlor.infra.database import Conflict, StorageError
from parlor.infra.pages import page

NO_DATABASE = "The club cannot use its database just now. Try again in a moment."

log = logging.getLogger(__name__)


def unavailable(error: StorageError) -> Response:
    log.error("The database has failed: %s", error)
    return JSONResponse({"detail": NO_DATABASE}, 503, {"retry-after": "1"})


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(RequestValidationError)
    def malformed(_: Request, invalid: RequestValidationError) -> Response:
        error = invalid.errors()[0]
        where = ".".join(map(str, error["loc"][1:])) or "request"
        ours = error["type"] == "value_error"
        detail = str(error["ctx"]["error"]) if ours else f"{where!a}: {error['msg']}."
        return JSONResponse({"detail": detail}, 422)

    @app.exception_handler(StorageError)
    async def not_stored(request: HTTPConnection, error: StorageError) -> Response:
        if isinstance(error, Conflict):
            return JSONResponse(
                {"detail": "That no longer fits what is stored. Reload the page."}, 409
            )
        return unavailable(error)

    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> Response:
        if error.status_code == status.HTTP_404_NOT_FOUND and "text/html" in request.headers.get(
            "accept", ""
        ):
            return page(error.status_code)
        return await http_exception_handler(request, error)
