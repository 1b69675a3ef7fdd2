from contextlib import closing

import pytest
from sqlalchemy.exc import NoResultFound
from sqlmodel import select

from pbem.config import Settings
from pbem.service.judge import Judge
from pbem.store.tables import Domain, Player


@pytest.fixture
def tx(tmp_path, url):
    with closing(Judge(Settings(data=tmp_path, database_url=url))) as judge, judge.writing() as tx:
        yield tx


def test_get_finds_a_row_that_is_not_yet_flushed_and_none_that_is_deleted(tx):
    tx.session.add(club := Domain(name="@club.example"))
    assert tx.get(Domain, "@club.example") is club
    assert tx.get(Domain, "@other.example") is None
    tx.session.delete(club)
    tx.session.flush()
    with pytest.raises(NoResultFound):
        tx.get_one(Domain, "@club.example")


def test_a_statement_about_one_table_flushes_only_if_that_table_has_changed(tx):
    player = tx.add(Player(address="ann@club.example"))
    player.name = "Ann"
    with tx.touching_only(Domain):
        assert tx.all(Domain) == []
    assert player in tx.session.dirty
    with tx.touching_only(Player):
        assert tx.first(Player, name="Ann") is player


def test_finding_rows_by_their_columns_flushes_only_if_their_table_has_changed(tx):
    player = tx.add(Player(address="ann@club.example"))
    player.name = "Ann"
    assert tx.all(Domain, banned=True) == []
    assert player in tx.session.dirty
    assert tx.all(Player, name="Ann") == [player]


def test_a_plain_statement_sees_the_changes_that_are_not_yet_flushed(tx):
    tx.add(Player(address="ann@club.example")).name = "Ann"
    assert tx.execute(select(Player.name)).scalar() == "Ann"
