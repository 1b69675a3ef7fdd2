"""A real PostgreSQL cluster."""

import signal
import subprocess
from contextlib import contextmanager
from itertools import count

import psycopg

from tests.servers.programs import AS_OWNER, HOST, free_port, needs, owned_folder, wait_for


class Postgres:
    def __init__(self, folder, *, synced=False):
        self._fsync = "on" if synced else "off"
        self._data, self._port, self._numbers = owned_folder(folder / "data"), free_port(), count()
        self._log = folder / "log"
        options = "--username=pbem --auth=trust --encoding=UTF8 --no-locale --no-sync"
        command = [needs("initdb"), *options.split(), self._data]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=folder, **AS_OWNER)

    def start(self):
        options = f"-h {HOST} -p {self._port} --unix_socket_directories= --shared_buffers=16MB"
        options += f" --fsync={self._fsync}"
        command = [needs("postgres"), *options.split(), "-D", self._data]
        with self._log.open("a") as log:
            self._process = subprocess.Popen(command, stderr=log, cwd=self._data, **AS_OWNER)
        wait_for(self._is_ready)

    @property
    def pid(self):
        return self._process.pid

    def stop(self):
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    @contextmanager
    def database(self, copy_of="template1"):
        """The URL of a new database. It is empty, unless another's URL is given."""
        name = f"test_{next(self._numbers)}"
        self._run(f"CREATE DATABASE {name} TEMPLATE {copy_of.rpartition('/')[2]}")
        yield self._url(name)
        self._run(f"DROP DATABASE {name} WITH (FORCE)")

    def _url(self, name):
        return f"postgresql://pbem@{HOST}:{self._port}/{name}"

    def _run(self, statement):
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _is_ready(self):
        assert self._process.poll() is None, self._log.read_text()
        try:
            self._run("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True
