import pytest

from tests.faults.serving import Serve
from tests.service.conftest import office, open_office  # noqa: F401
from tests.store.conftest import url  # noqa: F401


@pytest.fixture
def serve(tmp_path):
    """Makes a `pbem serve`, which is killed when the test ends."""
    servers = []

    def make(**settings):
        servers.append(Serve(tmp_path / f"log{len(servers)}", **settings))
        return servers[-1]

    yield make
    for server in servers:
        server.kill()
