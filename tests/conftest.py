"""Fixtures for every test: a clean environment, and real servers from tests/servers."""

import gc
import logging
import os

import pytest

from tests.servers.certificate import Certificate
from tests.servers.dovecot import Dovecot
from tests.servers.pgbouncer import PgBouncer
from tests.servers.postfix import Postfix
from tests.servers.postgres import Postgres
from tests.servers.programs import needs, open_folder
from tests.servers.smtp_sink import SmtpSink
from tests.servers.token_server import TokenServer


def pytest_configure():
    gc.set_threshold(20_000)  # By default, about a twentieth of the time goes to finding cycles.


@pytest.fixture(scope="session", autouse=True)
def _no_real_judge():
    """A developer's own settings must never point a test at a real mailbox or database."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.upper().startswith("PBEM_") or name == "DATABASE_URL":
                patch.delenv(name)
        yield


@pytest.fixture(autouse=True)
def _quiet_log():
    """`pbem serve` turns the log up, and some tests run it in this process."""
    yield
    logging.getLogger("pbem").setLevel(logging.NOTSET)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright  # It is slow to import, and few tests need it.

    path = needs("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def certificate():
    with open_folder("tls") as folder:
        yield Certificate(folder)


@pytest.fixture
def dovecot(certificate):
    with open_folder("dovecot") as folder:
        server = Dovecot(folder, certificate)
        try:
            server.start()
            yield server
        finally:
            server.stop()


@pytest.fixture
def postfix(dovecot):
    with open_folder("postfix") as folder:
        server = Postfix(folder, dovecot)
        yield server
        server.stop()


@pytest.fixture
def smtp_sink(certificate):
    sink = SmtpSink(certificate)
    sink.start()
    yield sink
    sink.stop()


@pytest.fixture
def token_server(certificate, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = TokenServer(certificate)
    yield server
    server.stop()


@pytest.fixture(scope="session")
def postgres():
    with open_folder("postgres") as folder:
        cluster = Postgres(folder)
        cluster.start()
        yield cluster
        cluster.stop()


@pytest.fixture
def postgres_url(postgres):
    with postgres.database() as url:
        yield url


@pytest.fixture
def pgbouncer(postgres_url):
    """PgBouncer before an empty database. It is not yet started."""
    with open_folder("pgbouncer") as folder:
        pooler = PgBouncer(folder, postgres_url)
        yield pooler
        pooler.stop()
