from contextlib import ExitStack

import pytest

from tests.service.conftest import _pictures_on_request, install_games, open_office, walk
from tests.web.judge import served
from tests.web.phone import Phone
from tests.web.visitor import WEB_URL, Visitor

__all__ = ["_pictures_on_request", "install_games", "open_office", "walk"]


@pytest.fixture
def office(open_office):
    return open_office(web_url=WEB_URL)


@pytest.fixture
def visit(office):
    """Gives a function that opens a browser with no JavaScript, on the test's own judge."""
    with ExitStack() as stack:
        yield lambda judge=office: stack.enter_context(Visitor(judge))


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with served(tmp_path_factory.mktemp("club")) as judge:
        yield judge


@pytest.fixture
def open_phone(browser):
    """Gives a function that opens Chromium. A script error or a blocked load fails the test."""
    phones = []

    def open_one(url, **options):
        phones.append(Phone(browser, **options))
        return phones[-1].open(url)

    yield open_one
    for phone in phones:
        phone.context.close()
        assert phone.faults == []
