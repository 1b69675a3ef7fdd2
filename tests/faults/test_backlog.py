"""Two daemons on one PostgreSQL database share a backlog of mail."""

import pytest

from pbem.service.judge import wall_clock
from pbem.store.tables import Entry, Inbox, InboxState, Outbox, OutboxState
from tests.faults.serving import fork_first_workers
from tests.servers.programs import is_listening, wait_for
from tests.service.conftest import _pictures_on_request  # noqa: F401
from tests.service.office import write

GAMES = "red-dust", "blue-dust"
MOVES = ["MOVE H1 0221", "MOVE H2 0222", "MOVE T1 0223"]
"""Each needs the hex that the one before it leaves, so they would run in no other order."""


def to_un_turns(office):
    """Give the UN's report in each game. Each game has its own UN player."""
    reports = {}
    for name, un in zip(GAMES, (office.un, office.other), strict=True):
        un.confirm(f"NEW olympica NAMED {name} AS un VS {office.web.address} scenario=intro")
        office.web.reply("JOIN")
        office.web.reply("PLACE AUTO\nDROPS NEVER\nDONE")
        un.reply("DROP H1 0222 H2 0223 T1 0323\nDONE")
        office.web.reply("DONE")
        reports[un] = un.last
    return reports


def moves_in(office, name):
    entries = office.rows(Entry, Entry.game_id == office.record(name).id)
    in_order = sorted(entries, key=lambda entry: entry.id)
    return [text for entry in in_order for _, text in entry.orders if text.startswith("MOVE")]


@pytest.mark.slow
def test_two_daemons_run_a_backlog_once_and_in_order(open_office, postgres_url, serve):
    office = open_office(database_url=postgres_url)
    office.now = wall_clock()
    reports = to_un_turns(office)
    texts = [*MOVES, "UNDO"] * 2 + MOVES
    servers = [serve(data=office.settings.data, database_url=postgres_url) for _ in range(2)]
    for server in servers:
        server.launch(fork_first_workers)
    wait_for(lambda: all(is_listening(server.port) for server in servers))
    with office.judge.database.exclusive("inbox"):
        for text in texts:
            for person, report in reports.items():
                office.judge.receive(write(person.address, text, answering=report).as_bytes())
    wait_for(lambda: not office.rows(Inbox, Inbox.state != InboxState.HANDLED), 200)
    wait_for(lambda: not office.rows(Outbox, Outbox.state != OutboxState.SENT), 200)
    assert [server.stop() for server in servers] == [0, 0]

    assert [moves_in(office, name) for name in GAMES] == [MOVES * 3] * 2
    logs = [server.log.read_text() for server in servers]
    assert sum(log.count(": read, with a token") for log in logs) == 2 * len(texts)
    for person in reports:
        assert sum(log.count(f"sent to '{person.address}'") for log in logs) == len(texts)
