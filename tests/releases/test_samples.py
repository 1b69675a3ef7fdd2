"""Every database that a release wrote opens whole, and its games play on."""

import gzip
from datetime import timedelta
from pathlib import Path

import pytest

from pbem.service.replies.dice_audit import verify
from pbem.store.database import FILE_NAME, FORMAT
from pbem.store.tables import Entry, GameRecord, Inbox, Outbox, Rating, Tournament
from tests.service.office import Office
from tests.slow import slow_but
from tests.web.visitor import WEB_URL, Visitor

SAMPLES = sorted(Path(__file__).parent.glob("*.sqlite3.gz"))


def test_the_current_format_has_a_sample():
    assert f"{FORMAT}.sqlite3.gz" in [sample.name for sample in SAMPLES]


def format_of(sample):
    return sample.name[:4]


@pytest.fixture(params=SAMPLES, ids=format_of)
def office(request, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress(request.param.read_bytes()))
    office = Office(tmp_path)
    office.now += timedelta(days=1)
    yield office
    assert not office.rows(Inbox, Inbox.state == "aside")
    office.judge.close()


@pytest.mark.parametrize("office", SAMPLES[2:], indirect=True, ids=format_of)
def test_a_tournament_under_way_runs_to_its_final_table(office):
    assert [each.status for each in office.rows(Tournament)] == ["playing"]
    (record,) = office.rows(GameRecord, GameRecord.name == "cup-1-2")
    office.un.reply("YES", answer_old_mail(office, office.un, "RESIGN cup-1-2", record))
    assert [each.status for each in office.rows(Tournament)] == ["over"]
    assert "cup is over. web wins." in office.mod.last


def answer_old_mail(office, person, text, record=None):
    """Reply to the last mail that the old release sent about a game."""
    about = Outbox.game_id == (record.id if record else None)
    old = max(office.rows(Outbox, Outbox.to == person.address, about), key=lambda mail: mail.id)
    return person.send(text, In_Reply_To=old.message_id)


@pytest.mark.parametrize("office", slow_but(SAMPLES[0], SAMPLES), indirect=True, ids=format_of)
def test_games_under_way_play_on_and_can_end(office):
    playing = office.rows(GameRecord, GameRecord.status == "playing")
    assert len(playing) >= 2
    for record in playing:
        for person in (office.un, office.web):
            assert f"[{record.name}]" in answer_old_mail(office, person, "HISTORY", record).subject
        logged = len(office.rows(Entry))
        assert office.play_one_mail(record.name).result in ("ran", "partly")
        assert len(office.rows(Entry)) > logged
        office.un.reply("YES", office.un.reply(f"RESIGN {record.name}"))
        last = [mail for mail in office.web.unread() if f"[{record.name}]" in mail.subject][-1]
        assert last.part("image/gif")
        assert verify({"last": last.text}).seeds == 1
    assert not office.rows(Tournament, Tournament.status == "playing")


def test_games_under_way_play_on_at_the_board(office):
    office.settings.web_url = WEB_URL
    with Visitor(office) as un, Visitor(office) as web:
        boards = un.sign_in(office.un), web.sign_in(office.web)
        for record in office.rows(GameRecord, GameRecord.status == "playing"):
            base = f"/games/{record.name}"
            board = next(each for each in boards if each.state(base)["owes"])
            assert board.plan(base=base)["choices"] and board.json(f"{base}/story")["steps"]
            orders = office.bot_orders(board.state(base)["seat"], record.name).splitlines()
            assert board.play(*orders, base=base)["result"] in ("ran", "partly")


def test_ratings_invitations_requests_and_deadlines_survive(office):
    assert sorted(rating.points for rating in office.rows(Rating)) == [1484, 1516]
    assert "has begun" in answer_old_mail(office, office.other, "JOIN", office.record("invited"))
    assert "Unfinished games" in answer_old_mail(office, office.mod, "YES")
    office.wait(days=1)
    assert any("A reminder" in mail for mail in office.un.unread() + office.web.unread())
