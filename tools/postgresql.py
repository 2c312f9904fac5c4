"""A PostgreSQL server that is thrown away afterwards, for the tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg

# PostgreSQL refuses to run as root.
_USER = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def find_programs() -> Path | None:
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(initdb).resolve().parent for initdb in found if initdb), None)


class Postgres:
    def __init__(self, programs: Path, folder: Path) -> None:
        self.programs, self.folder, self.port = programs, folder, free_port()

    def url(self, name: str = "postgres") -> str:
        return f"postgresql://paiju@127.0.0.1:{self.port}/{name}"

    def new_database(self) -> str:
        name = f"db_{uuid.uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self) -> None:
        self.run("pg_ctl", "-w", "-l", str(self.folder / "log"), "start")

    def crash(self) -> None:
        """Stop without a checkpoint, so that the next start must recover."""
        self.run("pg_ctl", "-m", "immediate", "stop")

    def run(self, program: str, *arguments: str) -> None:
        command = [str(self.programs / program), "-D", str(self.folder / "data"), *arguments]
        subprocess.run(command, check=True, user=_USER, cwd=self.folder, stdout=subprocess.DEVNULL)


@contextmanager
def throwaway_server(programs: Path) -> Iterator[Postgres]:
    server = Postgres(programs, Path(tempfile.mkdtemp()))
    if _USER:
        shutil.chown(server.folder, _USER)
    server.run("initdb", "-U", "paiju", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
    with (server.folder / "data" / "postgresql.conf").open("a") as config:
        config.write(
            f"port={server.port}\nlisten_addresses='127.0.0.1'\nunix_socket_directories=''\n"
        )
    server.start()
    try:
        yield server
    finally:
        with suppress(subprocess.CalledProcessError):
            server.crash()
        shutil.rmtree(server.folder, ignore_errors=True)
