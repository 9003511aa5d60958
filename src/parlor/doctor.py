"""`parlor doctor`: tries each thing that a club needs, and says how to put it right."""

import asyncio
import os
import shutil
import ssl
from collections.abc import Callable
from contextlib import closing, suppress

import httpx

from parlor import server, upkeep
from parlor.bots import stockfish
from parlor.bots.engines import find_stockfish
from parlor.bots.levels import Skill
from parlor.hearing import jobs
from parlor.hearing.encoder_file import ENCODER
from parlor.infra import broker, lan, pages
from parlor.infra.database import CHECKING
from parlor.infra.hub import ModelMissing
from parlor.infra.settings import Settings
from parlor.infra.storage import schema
from parlor.infra.storage.link import StorageError, Unavailable
from parlor.infra.storage.place import FILE
from parlor.infra.time import steady

_PATIENCE_S = 5
_LITTLE_ROOM = 200 * 2**20


class Fault(Exception):
    """What is wrong, and then what to do."""


class Advice(Exception):
    """The club works, and could do more."""


def _pages(settings: Settings) -> str:
    if not (pages.WEB / "index.html").exists():
        raise Fault(
            "The web client is not built. Start Parlor with ./run, or install it from a wheel."
        )
    return "The web client is built."


def _model(settings: Settings) -> str:
    if not settings.hearing_workers:
        raise Advice(
            "This node has no recogniser of its own. Run parlor worker, or set PARLOR_HEARING_WORKERS=1."
        )
    jobs.warm_up(encoder := ENCODER.obtain(settings))
    began = steady()
    jobs.transcribe(encoder, bytes(32_000))
    return f"It hears a second of sound in {steady() - began} ms."


def _engine(settings: Settings) -> str:
    if not (path := find_stockfish(settings.stockfish)):
        if settings.stockfish:
            raise Fault(
                f"{settings.stockfish} is not a program. Correct or unset PARLOR_STOCKFISH."
            )
        raise Advice(
            "Levels 4 to 8 need Stockfish: apt install stockfish, or brew install stockfish."
        )
    try:
        stockfish.search(path, [], Skill(20, 5, 0.1))
        stockfish.stop(path)
    except stockfish.EngineFailed:
        raise Fault(
            f"{path} did not make a move. Install Stockfish again, or set PARLOR_STOCKFISH."
        ) from None
    return f"{path} plays."


def _database(settings: Settings) -> str:
    place = settings.place
    if not place.url:
        path = place.folder.resolve()
        nearest = next(folder for folder in (path, *path.parents) if folder.exists())
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            raise Fault(
                f"{nearest} cannot be written to. Give it to this user, or choose another --data."
            )
        if (free := shutil.disk_usage(nearest).free) < _LITTLE_ROOM:
            raise Fault(f"{nearest} has only {free // 2**20} MB free. Make room on its disk.")
        if not (place.folder / FILE).exists():
            return f"A new club will be made in {place.folder}."
    try:
        with closing(place.connect()) as link:
            if not schema.version(link):
                return f"A new club will be made in {link.name}."
            link.commit([CHECKING])
    except Unavailable as problem:
        cure = (
            "Check that it is running, and PARLOR_DATABASE_URL." if place.url else "Check its disk."
        )
        raise Fault(f"{problem} {cure}") from None
    return upkeep.migrate(place, only_check=True)


def _bus(settings: Settings) -> str:
    async def reach() -> None:
        assert settings.nats_url
        await (await broker.connect(settings.nats_url, lambda _: None)).close()

    if not settings.nats_url:
        return "One server needs none."
    if not settings.database_url:
        raise Fault("Nodes cannot share SQLite. Set PARLOR_DATABASE_URL too.")
    asyncio.run(reach())
    return "NATS answers."


def _is_parlor(origin: str, trust: ssl.SSLContext | bool = True) -> bool:
    with suppress(ValueError, AttributeError):
        health = httpx.get(f"{origin}/health", timeout=_PATIENCE_S, verify=trust)
        return bool(health.json().get("status") == "ok")
    return False


def _runs_with_lan(settings: Settings) -> bool:
    with suppress(OSError, httpx.HTTPError):
        trust = ssl.create_default_context(cafile=settings.data / lan.CERTIFICATE)
        return _is_parlor(f"https://127.0.0.1:{settings.port}", trust)
    return False


def _port(settings: Settings) -> str:
    try:
        server.listen(settings.host, settings.port).close()
    except server.CannotServe:
        with suppress(httpx.HTTPError):
            plain = settings.model_copy(update={"public_url": None}).origin
            if _runs_with_lan(settings) or _is_parlor(plain):
                return f"Parlor is running on port {settings.port}."
        raise
    return f"Port {settings.port} is free."


def _https(settings: Settings) -> str:
    if not (origin := settings.public_origin):
        if _runs_with_lan(settings):
            return "Parlor serves it on your network, with a certificate of its own."
        raise Advice(
            "Only this computer gets a microphone. For phones nearby, start with --lan; "
            "for anybody else, set PARLOR_PUBLIC_URL to an https address that leads here."
        )
    if not origin.startswith("https:"):
        raise Fault(
            "Browsers give no microphone to plain http. Put a proxy with HTTPS in front, and use its address."
        )
    try:
        if not _is_parlor(origin):
            raise Fault(
                f"{origin} does not lead to Parlor. Start it, and point the proxy at port {settings.port}."
            )
    except httpx.HTTPError as error:
        cause = error.__cause__ and error.__cause__.__context__
        if isinstance(cause, ssl.SSLCertVerificationError):
            raise Fault(
                f"The certificate of {origin} is not good: {cause.verify_message}. Have the proxy get a new one."
            ) from None
        raise Fault(
            f"{origin} cannot be reached. Check its DNS record, the proxy and the firewall."
        ) from None
    if not settings.trusted_proxies:
        raise Advice(
            f"{origin} works, but all players share its limits. Set PARLOR_TRUSTED_PROXIES to the proxy."
        )
    return f"{origin} leads to Parlor."


_CHECKS: dict[str, Callable[[Settings], str]] = {
    "Pages": _pages,
    "Model": _model,
    "Engine": _engine,
    "Database": _database,
    "Bus": _bus,
    "Port": _port,
    "HTTPS": _https,
}


def examine(settings: Settings) -> bool:
    """Whether nothing has to be put right."""
    verdicts = []
    for name, check in _CHECKS.items():
        try:
            verdict, text = "ok", check(settings)
        except Advice as advice:
            verdict, text = "note", str(advice)
        except (
            Fault,
            OSError,
            ModelMissing,
            StorageError,
            broker.NoBus,
            server.CannotServe,
        ) as fault:
            verdict, text = "FAIL", str(fault)
        print(f"{verdict:5} {name:9} {text}", flush=True)
        verdicts.append(verdict)
    return "FAIL" not in verdicts
