"""The `parlor` command. Each subcommand imports what it needs, so that `--help` is quick."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from parlor import __version__

if TYPE_CHECKING:
    from parlor.host import Host
    from parlor.infra.settings import Settings

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


admin = typer.Typer(
    no_args_is_help=True, help="Run the club: its rules, its members and one-time links."
)
app.add_typer(admin, name="admin")

Data = Annotated[Path | None, typer.Option(help="The folder that games are kept in.")]


def _print_version(asked: bool) -> None:
    if asked:
        print(__version__)
        raise typer.Exit


@app.callback()
def main(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """A chess club that is played by voice."""


@app.command()
def serve(
    port: Annotated[int | None, typer.Option(help="The port to listen on. [default: 8000]")] = None,
    host: Annotated[
        str | None, typer.Option(help="The address to listen on. [default: 127.0.0.1]")
    ] = None,
    data: Data = None,
    model_dir: Annotated[
        Path | None, typer.Option(help="Read the speech model from here; fetch nothing.")
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones on this network play, over HTTPS.")
    ] = False,
) -> None:
    """Host the club."""
    from parlor import server
    from parlor.infra.broker import NoBus

    with _explained(server.CannotServe, NoBus):
        server.serve(_settings(port=port, host=host, data=data, model_dir=model_dir), on_lan=lan)


@app.command()
def worker() -> None:
    """Hear speech for a cluster's nodes. It needs only PARLOR_NATS_URL."""
    import asyncio

    from parlor.hearing import remote
    from parlor.infra import journal
    from parlor.infra.hub import ModelMissing

    settings = _settings()
    if not settings.nats_url:
        raise SystemExit("A worker needs PARLOR_NATS_URL, the same as its cluster's nodes have.")
    journal.start(settings)
    settings.hearing_workers = settings.hearing_workers or 1
    with _explained(ModelMissing):
        asyncio.run(remote.work(settings.nats_url, settings))


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="A new file.")], data: Data = None) -> None:
    """Copy the whole club into one file. It can be running."""
    from parlor import upkeep

    with _explained():
        upkeep.backup(_settings(data=data).place, file)


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)], data: Data = None
) -> None:
    """Put a backup into an empty data folder or database."""
    from parlor import upkeep

    with _explained():
        upkeep.restore(file, _settings(data=data).place)


@app.command()
def move_to_postgres(data: Data = None) -> None:
    """Copy a stopped club from its data folder into the empty database at PARLOR_DATABASE_URL."""
    from parlor import upkeep

    with _explained():
        upkeep.move(_settings(data=data).place)


@app.command()
def migrate(
    check: Annotated[
        bool, typer.Option("--check", help="Change nothing; fail if anything is due.")
    ] = False,
    data: Data = None,
) -> None:
    """Bring the schema up to date, and make any missing index again."""
    from parlor import upkeep

    with _explained():
        print(upkeep.migrate(_settings(data=data).place, only_check=check))


@app.command()
def doctor(port: Annotated[int | None, typer.Option()] = None, data: Data = None) -> None:
    """Try the model, the engine, the database, the port and HTTPS, and say how to fix each."""
    from parlor import doctor

    raise typer.Exit(0 if doctor.examine(_settings(port=port, data=data)) else 1)


@app.command()
def parse() -> None:
    """Read moves from text. Each line of input is JSON: {"fen": ..., "text": ...}."""
    from parlor import answers

    raise typer.Exit(0 if answers.parse() else 1)


@app.command()
def hear() -> None:
    """Read moves from sound. Each line of input is JSON: {"fen": ..., "audio": PATH}."""
    from parlor import answers
    from parlor.hearing.encoder_file import ENCODER
    from parlor.infra.hub import ModelMissing

    with _explained(ModelMissing):
        raise typer.Exit(0 if answers.hear(ENCODER.obtain(_settings())) else 1)


@app.command("import")
def import_games(
    files: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False, help="PGN files.")],
    member: Annotated[str, typer.Option(help="Whose archive they go into.")],
    data: Data = None,
) -> None:
    """Add games to a member's archive. A game that is already there is skipped."""
    _as_host(data, lambda host: host.import_games(member, files))


@admin.command()
def link(data: Data = None) -> None:
    """Print a one-time link that makes a member an admin."""
    _as_host(data, lambda host: host.link("admin"))


@admin.command()
def invite(data: Data = None) -> None:
    """Print a one-time link for joining an invite-only club."""
    _as_host(data, lambda host: host.link("invitation"))


@admin.command()
def reset_password(name: str, data: Data = None) -> None:
    """Print a one-time link with which a member chooses a new password."""
    _as_host(data, lambda host: host.password_link(name))


@admin.command()
def players(part_of_name: Annotated[str, typer.Argument()] = "", data: Data = None) -> None:
    """List up to 100 players."""
    _as_host(data, lambda host: host.players(part_of_name))


@admin.command()
def ban(name: str, data: Data = None) -> None:
    """Sign a member out and keep them out."""
    _as_host(data, lambda host: host.ban(name, banned=True))


@admin.command()
def unban(name: str, data: Data = None) -> None:
    """Let a banned member back in."""
    _as_host(data, lambda host: host.ban(name, banned=False))


@admin.command()
def rename(name: str, new_name: str, data: Data = None) -> None:
    """Change a member's name."""
    _as_host(data, lambda host: host.rename(name, new_name))


@admin.command()
def rules(
    invite_only: Annotated[
        bool | None, typer.Option("--invite-only/--open", help="Who may join.")
    ] = None,
    guests: Annotated[bool | None, typer.Option(help="Whether guests may play.")] = None,
    data: Data = None,
) -> None:
    """Show or change who may come in."""
    _as_host(data, lambda host: host.rules(invite_only=invite_only, guests=guests))


def _as_host(data: Path | None, chore: Callable[["Host"], Awaitable[None]]) -> None:
    import asyncio

    from fastapi import HTTPException

    from parlor.host import Host

    async def run() -> None:
        async with Host.of(_settings(data=data)) as host:
            await chore(host)

    with _explained(HTTPException, ValueError):
        asyncio.run(run())


def _settings(**options: Any) -> "Settings":
    from pydantic import ValidationError

    from parlor.infra.settings import Settings

    try:
        return Settings(**{name: value for name, value in options.items() if value is not None})
    except ValidationError as invalid:
        raise SystemExit(
            "\n".join(f"PARLOR_{str(e['loc'][0]).upper()}: {e['msg']}" for e in invalid.errors())
        ) from None
    except UnicodeDecodeError:
        raise SystemExit(".env must be saved as UTF-8.") from None


@contextmanager
def _explained(*problems: type[Exception]) -> Iterator[None]:
    """Exit with the message alone: these are the host's to put right, and a traceback would not help."""
    from parlor.infra.storage.link import StorageError

    known: tuple[type[Exception], ...] = (StorageError, OSError, *problems)
    try:
        yield
    except known as problem:
        raise SystemExit(getattr(problem, "detail", str(problem))) from None
