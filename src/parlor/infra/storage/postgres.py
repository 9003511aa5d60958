"""A club in PostgreSQL, which several nodes can share."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import count
from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import Loader
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row, tuple_row

from parlor.infra.storage.link import Conflict, Link, Statement, StorageError, Unavailable

_MIGRATING, _SERVING = 0x7061726C6F7201, 0x7061726C6F7202
_PATIENCE = {
    "connect_timeout": 3,
    "keepalives_idle": 3,
    "keepalives_interval": 1,
    "tcp_user_timeout": 6_000,
}
_FUNCTIONS = """
CREATE OR REPLACE FUNCTION instr(TEXT, TEXT) RETURNS INTEGER LANGUAGE sql IMMUTABLE
    AS 'SELECT strpos($1 COLLATE "C", $2)';
CREATE OR REPLACE FUNCTION folded(TEXT) RETURNS TEXT LANGUAGE sql IMMUTABLE
    AS $$ SELECT replace(lower(upper($1 COLLATE "und-x-icu")), 'ς', 'σ') COLLATE "C" $$;
-- The fence. Its lock makes the node's eviction wait for the commit, or else the commit fail.
CREATE OR REPLACE FUNCTION as_node(TEXT) RETURNS VOID LANGUAGE plpgsql AS $$ BEGIN
    PERFORM 1 FROM nodes WHERE id = $1 FOR KEY SHARE;
    IF NOT FOUND THEN
        RAISE 'this node is no longer one of the cluster' USING ERRCODE = 'object_not_in_prerequisite_state';
    END IF;
END $$;
"""
_TRIGGER = re.compile(r"CREATE TRIGGER (\w+) (AFTER DELETE ON \w+)\s+BEGIN(.*?)END;", re.DOTALL)
_AS_A_FUNCTION = r"""CREATE OR REPLACE FUNCTION \1() RETURNS TRIGGER LANGUAGE plpgsql
    AS $$ BEGIN \3 RETURN NULL; END $$;
    CREATE TRIGGER \1 \2 FOR EACH ROW EXECUTE FUNCTION \1();"""


@lru_cache(1_000)
def _reworded(sql: str) -> str:
    places = count(1)
    return re.sub(r"\?(\d*)", lambda mark: f"%({mark[1] or next(places)})s", sql.replace("%", "%%"))


def _storable(value: object) -> object:
    """Its text cannot hold a NUL, so one is spelt with a character that Unicode leaves for such uses."""
    return (
        value.replace("\uffff", "\uffff1").replace("\0", "\uffff0")
        if isinstance(value, str)
        else value
    )


class _Text(Loader):
    def load(self, data: Buffer) -> str:
        return str(data, "utf-8").replace("\uffff0", "\0").replace("\uffff1", "\uffff")


def _query(sql: str, values: Sequence[object]) -> tuple[str, dict[str, object]]:
    return _reworded(sql), {str(place): _storable(value) for place, value in enumerate(values, 1)}


def evicting(node: str, beat: int) -> list[Statement]:
    """A node that froze inside a transaction still holds its locks, so its connections are ended first."""
    silent = "nodes WHERE id = ?1 AND beat = ?2"
    return [
        (
            f"""SELECT pg_terminate_backend(pid) FROM pg_stat_activity
            WHERE application_name = 'parlor ' || (SELECT id FROM {silent})""",
            (node, beat),
        ),
        (f"DELETE FROM {silent}", (node, beat)),
    ]


class Postgres(Link):
    def __init__(self, url: str, node: str = "") -> None:
        try:
            given: dict[str, Any] = conninfo_to_dict(url)
        except psycopg.ProgrammingError:
            raise StorageError("PARLOR_DATABASE_URL is not a PostgreSQL URL.") from None
        self.name = f"PostgreSQL's database {given.get('dbname', '')}".strip()
        options: dict[str, Any] = _PATIENCE | given | {"application_name": f"parlor {node}".strip()}
        with self._explained():
            self._connection = psycopg.connect(autocommit=True, client_encoding="utf8", **options)
        self._connection.adapters.register_loader("text", _Text)

    @property
    def is_broken(self) -> bool:
        """Found before anything is sent, so that a restart of the server fails no request."""
        with suppress(psycopg.OperationalError):
            for _ in ("its farewell", "the end of the stream"):
                self._connection.pgconn.consume_input()
            return False
        return True

    def read(self, sql: str, values: Sequence[object] = (), *, named: bool = False) -> list[Any]:
        with self._explained():
            rows: Any = dict_row if named else tuple_row
            return (
                self._connection.cursor(row_factory=rows).execute(*_query(sql, values)).fetchall()
            )

    def commit(self, statements: Iterable[Statement], node: str | None = None) -> None:
        fence: list[Statement] = [("SELECT as_node(?)", (node,))] if node else []
        with self._explained():
            try:
                with self._connection.pipeline():  # One round trip.
                    for statement in (("BEGIN", ()), *fence, *statements, ("COMMIT", ())):
                        self._connection.execute(*_query(*statement))
            finally:
                if not self._connection.closed:
                    self._connection.rollback()

    def run(self, script: str) -> None:
        # "C" sorts as SQLite does, whatever the server's language.
        script = re.sub(r"(?<=\w )TEXT\b", 'TEXT COLLATE "C"', script.replace(" WITHOUT ROWID", ""))
        with self._explained():
            self._connection.execute(_FUNCTIONS + _TRIGGER.sub(_AS_A_FUNCTION, script))

    @contextmanager
    def migrating(self) -> Iterator[None]:
        self.read("SELECT pg_advisory_lock(?)", (_MIGRATING,))
        try:
            yield
        finally:
            self.read("SELECT pg_advisory_unlock(?)", (_MIGRATING,))

    def claim(self, *, shared: bool) -> None:
        """Until this link closes. Nodes can share the database only if they share a bus too."""
        # After a break, the server gives this link up before we do, or it would keep the claim for hours.
        for setting, value in (("idle", 2), ("interval", 1), ("count", 3)):
            self.read("SELECT set_config(?, ?, FALSE)", (f"tcp_keepalives_{setting}", str(value)))
        if self.read(f"SELECT pg_try_advisory_lock{'_shared' * shared}(?)", (_SERVING,)) != [
            (True,)
        ]:
            raise StorageError(
                f"Another Parlor is already using {self.name}. "
                "Servers can share it only if each of them has PARLOR_NATS_URL."
            )

    def parts(self) -> set[str]:
        query = """WITH ours AS (SELECT * FROM pg_class WHERE relnamespace = current_schema()::regnamespace)
            SELECT relname::text FROM ours LEFT JOIN pg_index ON indexrelid = oid WHERE indisvalid IS NOT FALSE
            UNION SELECT tgname FROM pg_trigger JOIN ours ON ours.oid = tgrelid
            UNION SELECT relname || '.' || attname FROM pg_attribute JOIN ours ON ours.oid = attrelid"""
        return {name for [name] in self.read(query)}

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        with self._explained(), self._connection.transaction():
            self._connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield

    def every_row(self, table: str) -> Iterator[Sequence[Any]]:
        with self._explained(), self._connection.cursor("rows") as cursor:
            cursor.itersize = 2_000
            yield from cursor.execute(f"SELECT * FROM {table}")

    def fill(self, table: str, width: int, rows: Iterable[Sequence[Any]]) -> None:
        self._connection.execute(f"DELETE FROM {table}")
        with self._connection.cursor().copy(f"COPY {table} FROM STDIN") as copy:
            for row in rows:
                copy.write_row([_storable(value) for value in row])
        self._connection.execute(f"ANALYZE {table}")

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as error:
            # The rest of what it says quotes the row.
            said = error.diag.message_primary or str(error).partition("\n")[0]
            if isinstance(error, psycopg.IntegrityError):
                raise Conflict(said) from None
            # A deadlock is rolled back, and a standby that is not yet promoted refuses to write.
            is_down = isinstance(
                error, psycopg.OperationalError | psycopg.errors.ReadOnlySqlTransaction
            )
            is_down &= not isinstance(error, psycopg.errors.DeadlockDetected)
            raise (Unavailable if is_down else StorageError)(f"{self.name}: {said}.") from None
        except UnicodeError:
            raise StorageError("That is not text.") from None
