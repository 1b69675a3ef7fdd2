import psycopg
import pytest


@pytest.mark.parametrize("turn", [1, 2])
def test_each_test_gets_an_empty_database(postgres_url, turn):
    with psycopg.connect(postgres_url) as connection:
        connection.execute("CREATE TABLE turns (turn integer)")
        connection.execute("INSERT INTO turns VALUES (%s)", [turn])
        assert connection.execute("SELECT turn FROM turns").fetchall() == [(turn,)]
