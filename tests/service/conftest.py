import pytest

from tests.service.office import Office


@pytest.fixture
def open_office(tmp_path):
    opened = []

    def open_one(**settings):
        opened.append(Office(tmp_path / f"data{len(opened)}", **settings))
        return opened[-1]

    yield open_one
    for office in opened:
        office.judge.database.close()


@pytest.fixture
def office(open_office):
    return open_office()
