from functools import cache

import pytest

from pbem.engine import registry
from pbem.service.delivery import render
from pbem.service.inbound import mail_worker
from pbem.service.workers import Worker
from tests.service.office import leave_undrawn
from tests.service.openings import Openings, QuickOffice
from tests.service.outside import WALK


@pytest.fixture(autouse=True)
def _pictures_on_request(request):
    """Drawing is half the cost of a report, and few tests of the service look at it."""
    with pytest.MonkeyPatch.context() as patch:
        if not request.node.get_closest_marker("pictures"):
            patch.setattr(render, "start_png", leave_undrawn)
        yield


@cache  # Not a fixture, so that other folders need import only the two below.
def _openings(scratch):
    for kind in ("", *registry.game_ids()):
        mail_worker.load_grammar(kind)  # Or the worker that each test forks would build it again.
    return Openings(scratch / "openings")


_MAIL_WORKER = Worker()


@pytest.fixture
def open_office(request, tmp_path, tmp_path_factory):
    """Forking is slow, so tests share the worker that reads mail.

    A test that asks for `monkeypatch` gets its own, which sees what it has patched.
    """
    openings, opened = _openings(tmp_path_factory.getbasetemp()), []
    shares_worker = "monkeypatch" not in request.fixturenames
    if shares_worker:
        _MAIL_WORKER.load(mail_worker.load_grammar, "")  # Before the test can patch anything.

    def open_one(**settings):
        data = tmp_path / f"data{len(opened)}"
        office = QuickOffice(openings, data, **settings)
        if shares_worker:
            office.judge.mail.worker = _MAIL_WORKER
        opened.append(office)
        return office

    yield open_one
    for office in opened:
        if shares_worker:
            office.judge.mail.worker = Worker()  # So that the shared one is not closed.
        office.judge.close()


@pytest.fixture
def office(open_office):
    return open_office()


@pytest.fixture
def install_games(tmp_path, monkeypatch):
    """Registers entry points, given as name="module:object", as installing a package would."""

    def forget_games():
        for cached in (registry._points, registry.game_ids, registry._load):
            cached.cache_clear()

    def install(**points):
        folder = tmp_path / "site" / "outside-1.dist-info"
        folder.mkdir(parents=True)
        (folder / "METADATA").write_text("Name: outside\nVersion: 1\n")
        lines = [f"{name} = {target}" for name, target in points.items()]
        (folder / "entry_points.txt").write_text("\n".join(["[pbem.games]", *lines]))
        monkeypatch.syspath_prepend(folder.parent)
        forget_games()

    yield install
    forget_games()


@pytest.fixture
def walk(install_games):
    """A small outside game. A worker sees only what is patched before it starts."""
    install_games(my_walk="tests.service.outside:WALK")
    return WALK
