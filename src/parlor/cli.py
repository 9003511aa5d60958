"""The `parlor` command. Each subcommand imports what it needs, so that `--help` is quick."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from parlor import __version__

if TYPE_CHECKING:
    from parlor.infra.settings import Settings

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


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
    data: Annotated[Path | None, typer.Option(help="The folder that games are kept in.")] = None,
    model_dir: Annotated[
        Path | None, typer.Option(help="Read the speech model from here; fetch nothing.")
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones on this network play, over HTTPS.")
    ] = False,
) -> None:
    """Host the club."""
    import logging

    from parlor import server
    from parlor.infra.database import StorageError

    logging.basicConfig(format="%(levelname)s: %(message)s")
    with _explained(server.CannotServe, StorageError):
        server.serve(_settings(port=port, host=host, data=data, model_dir=model_dir), on_lan=lan)


@app.command()
def parse() -> None:
    """Read moves from text. Each line of input is JSON: {"fen": ..., "text": ...}."""
    from parlor import answers

    raise typer.Exit(0 if answers.parse() else 1)


@app.command()
def hear() -> None:
    """Read moves from sound. Each line of input is JSON: {"fen": ..., "audio": PATH}."""
    from parlor import answers
    from parlor.hearing.encoder_file import ModelMissing, obtain

    with _explained(ModelMissing):
        raise typer.Exit(0 if answers.hear(obtain(_settings())) else 1)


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
    try:
        yield
    except problems as problem:
        raise SystemExit(str(problem)) from None
