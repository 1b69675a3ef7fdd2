import pytest

from pbem.store.tables import Inbox, Tournament
from tests.service.tournaments.club import Club


@pytest.fixture
def open_club(install_games, open_office):
    install_games(duel="tests.service.tournaments.club:DUEL")
    opened = []

    def open_one(**settings):
        opened.append(open_office(mails_per_hour=1000, **settings))
        return Club(opened[-1])

    yield open_one
    for office in opened:
        assert not office.rows(Inbox, Inbox.state == "aside")
        assert not office.rows(Tournament, Tournament.fault != "")


@pytest.fixture
def club(open_club):
    return open_club()
