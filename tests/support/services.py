"""A real PostgreSQL and a real NATS on loopback, each of which can be killed and started again."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import psutil
import psycopg

PASSWORD = "service-password"


def _program(name):
    folders = [
        *os.get_exec_path(),
        "/usr/sbin",
        *map(str, Path("/usr/lib/postgresql").glob("*/bin")),
    ]
    found = shutil.which(name, path=os.pathsep.join(folders))
    assert found, f"{name} is not installed. ./test installs it."
    return found


class Service:
    user = None

    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            self.port = taken.getsockname()[1]

    def start(self):
        deadline, self.process = time.monotonic() + 60, None
        while not (self.process and self._answers()):
            assert time.monotonic() < deadline, f"{self.command[0]} did not start"
            if not self.process or self.process.poll() is not None:
                quiet = subprocess.DEVNULL
                self.process = psutil.Popen(
                    self.command, user=self.user, cwd="/", stdout=quiet, stderr=quiet
                )
            time.sleep(0.05)

    def signal(self, number):
        """The whole of it at once, as a power cut or a frozen machine would."""
        with suppress(psutil.NoSuchProcess):
            for process in [self.process, *self.process.children()]:
                with suppress(psutil.NoSuchProcess):
                    process.send_signal(number)

    def kill(self):
        self.signal(signal.SIGKILL)
        self.process.wait()

    def _answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True


class Nats(Service):
    def __init__(self):
        super().__init__()
        self.url = f"nats://parlor:{PASSWORD}@127.0.0.1:{self.port}"
        self.command = [_program("nats-server"), "-a", "127.0.0.1", "-p", str(self.port)]
        self.command += ["--user", "parlor", "--pass", PASSWORD]


class Postgres(Service):
    user = "nobody" if os.geteuid() == 0 else None  # It will not run as root.

    def __init__(self, folder):
        super().__init__()
        self._numbers, data = count(), folder / "postgres"
        if self.user:
            shutil.chown(folder, self.user)
        making = [
            _program("initdb"),
            data,
            "--no-sync",
            "-U",
            "host",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
        ]
        subprocess.run(making, user=self.user, cwd="/", check=True, capture_output=True)
        self.command = [
            _program("postgres"),
            "-D",
            data,
            "-p",
            str(self.port),
            "-h",
            "127.0.0.1",
            "-k",
            "",
        ]

    def new_database(self):
        """Its owner is no superuser, and it sorts as a language does, like a hosted one."""
        name = f"club{next(self._numbers)}"
        with self._connect() as connection:
            connection.execute(f"CREATE ROLE {name} LOGIN")
            connection.execute(
                f"CREATE DATABASE {name} OWNER {name} TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en'"
            )
        return f"postgresql://{name}:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def _connect(self):
        return psycopg.connect(
            host="127.0.0.1", port=self.port, user="host", dbname="postgres", autocommit=True
        )

    def _answers(self):
        with suppress(psycopg.OperationalError), self._connect():
            return True


class Services:
    def __enter__(self):
        self._folder = tempfile.TemporaryDirectory()
        self.postgres, self.nats = Postgres(Path(self._folder.name)), Nats()
        self.postgres.start()
        self.nats.start()
        return self

    def __exit__(self, *_):
        self.nats.kill()
        self.postgres.signal(signal.SIGCONT)
        # A kill would leave its shared memory behind.
        self.postgres.process.send_signal(signal.SIGQUIT)
        self.postgres.process.wait()
        self._folder.cleanup()

    def settings(self):
        """Those of a new, empty club."""
        return {"database_url": self.postgres.new_database(), "nats_url": self.nats.url}
