"""A PostgreSQL cluster of the tests' own, on loopback and in a scratch folder."""

import importlib.util
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.support.server import free_port

MISSING = (
    "PostgreSQL or its driver is not installed: install your system's postgresql package "
    "(apt-get install postgresql) and run pip install 'psycopg[binary]'"
)
_USUAL_FOLDERS = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql*/bin")


def find_postgres():
    """The folder of PostgreSQL's server programs, if they and the driver are on this machine."""
    if importlib.util.find_spec("psycopg") is None:
        return None
    on_path = shutil.which("pg_ctl")
    folders = [folder for pattern in _USUAL_FOLDERS for folder in sorted(Path("/").glob(pattern))]
    found = [folder for folder in folders if (folder / "pg_ctl").exists()]
    return Path(on_path).resolve().parent if on_path else (found[-1] if found else None)


@contextmanager
def frozen(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.suspend()
    try:
        yield
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.resume()


class Postgres:
    """Use it in a `with` block. PostgreSQL refuses to run as root, so root runs it as `nobody`."""

    def __init__(self, programs, durable=False):
        self._programs = programs
        self._durable = durable
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self.port = free_port()

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="ludo-postgres-"))
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-D", "data", "-U", "ludo", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        with (self._folder / "data" / "postgresql.conf").open("a", encoding="utf-8") as settings:
            settings.write(f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n")
            settings.write(f"unix_socket_directories = ''\nfsync = {self._durable}\n")
        self.start()
        return self

    def __exit__(self, *_):
        try:
            self.stop()
        finally:
            shutil.rmtree(self._folder)

    def start(self):
        self._run("pg_ctl", "-D", "data", "-l", "log", "-w", "start")

    def stop(self):
        """Without a checkpoint or a goodbye, as in a crash."""
        self._run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop")

    @contextmanager
    def frozen(self):
        """Every process of the cluster is stopped, while its connections stay open."""
        pid = (self._folder / "data" / "postmaster.pid").read_text(encoding="utf-8").split()[0]
        postmaster = psutil.Process(int(pid))
        with frozen([postmaster]), frozen(postmaster.children()):
            yield

    def new_database(self, name=None):
        """The URL of an empty database. With no name it is the same one each time, as making one is slow."""
        import psycopg

        url = f"postgresql://ludo@127.0.0.1:{self.port}/postgres"
        emptying = "DROP SCHEMA public CASCADE; CREATE SCHEMA public"
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}" if name else emptying)
        return url.removesuffix("postgres") + name if name else url

    def _run(self, program, *arguments):
        command = [self._programs / program, *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)
