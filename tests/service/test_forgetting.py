"""FORGET ME, judged by searching every row of every table."""

import pytest
from sqlalchemy import select
from sqlmodel import SQLModel

from pbem.service.commands import traces
from pbem.service.delivery.sender import Sender
from pbem.store.tables import Inbox, Message, Outbox
from tests.service.office import Person, write
from tests.slow import slow_but
from tests.store.conftest import url  # noqa: F401

TRACES = ("zelda", "zz@old", "quillféather", "marmalade", "nightjar")


def places(office, *words):
    """Each table and column in which any of these words is stored."""
    found = set()
    with office.judge.database.snapshot() as connection:
        for table in SQLModel.metadata.sorted_tables:
            for row in connection.execute(select(table)).mappings():
                for column, value in row.items():
                    text = value.decode(errors="replace") if type(value) is bytes else str(value)
                    if any(word in text.lower() for word in words):
                        found.add(f"{table.name}.{column}")
    return found


def forget(person, before=""):
    answer = person.reply("YES", person.reply(f"{before}FORGET ME"))
    assert answer.result == "ran"
    return answer


@pytest.mark.parametrize("url", slow_but("sqlite", ["sqlite", "postgresql"]), indirect=True)
def test_no_address_name_or_message_is_left_anywhere(open_office, url):  # noqa: F811
    office = open_office(database_url=url)
    old, zelda = Person(office, "zz@old.example"), Person(office, "zelda@example.org")
    old.confirm(
        "NAME Nightjar\nNEW olympica NAMED red-dust AS web VS un@example.org scenario=intro"
    )
    office.un.reply("JOIN")
    old.reply("YES", old.reply("SET ADDRESS zelda@example.org"))
    zelda.reply("YES")
    office.wait(hours=97)
    zelda.reply("NAME Ada Quillféather\nSAY The marmalade is in the cellar.")
    office.un.reply("SAY Thanks, Ada Quillféather. Is ZELDA@example.org still you?")
    zelda.reply("DISPUTE That marmalade was mine.")
    office.mod.reply("YES", office.mod.confirm("ADMIN UNBAN zelda@example.org"))
    earlier = office.un.reply("HISTORY")
    office.other.send("HELP")
    stored = places(office, *TRACES)
    assert stored >= {"entry.events", "inbox.raw", "outbox.text", "message.text", "audit.command"}
    answer = forget(zelda, "SAY Keep the marmalade.\n")
    assert places(office, *TRACES) == set()
    assert "What remains" in answer
    assert "provider" not in answer
    history = office.un.reply("HISTORY", earlier)
    assert history.result == "ran"
    assert "A former player (the Web) ran out of time" in history
    (kept,) = office.rows(Message)
    assert kept.text == "Thanks, A former player. Is (address removed) still you?"
    assert b"HELP" in office.rows(Inbox, Inbox.sender == office.other.address)[0].raw
    assert "NEW" in office.rows(Outbox, Outbox.to == office.other.address)[0].text


@pytest.mark.parametrize(
    ("charset", "cte"), [("utf-8", "base64"), ("latin-1", "quoted-printable"), ("utf-16", "base64")]
)
def test_a_name_is_found_however_it_is_encoded_or_wrapped(office, charset, cte):
    office.web.confirm("NAME Ada Quillféather")
    mail = write(office.other.address, "")
    mail.set_content("HELP\n\n> Who is Ada\n> Quillféather?", charset=charset, cte=cte)
    office.other.post(mail)
    forget(office.web)
    (left,) = office.rows(Inbox, Inbox.sender == office.other.address)
    assert left.raw == b"From: other@example.org\n\nDeleted by another player's FORGET ME.\n"


def test_unsent_mail_still_goes_but_without_the_words(office):
    office.start()
    office.web.reply("NAME Nightjar")
    asked = office.web.reply("FORGET ME")
    office.un.unread()
    for text, answering in (("SAY Mind the marmalade", office.web.mails[-2]), ("YES", asked)):
        office.judge.receive(write(office.web.address, text, answering=answering).as_bytes())
    office.judge.handle_waiting()
    Sender(office.judge).send_queued()
    result, message = office.un.unread()
    assert "Removed at its writer's request" in message
    assert "resigns" in result
    assert places(office, *TRACES, "web@") == set()


def test_a_name_that_is_a_common_word_harms_no_other_game(office):
    office.start()
    before = [row.text for row in office.rows(Outbox, Outbox.game_id == 1)]
    office.other.confirm("NAME DONE")
    forget(office.other)
    assert [row.text for row in office.rows(Outbox, Outbox.game_id == 1)] == before


def test_waiting_mail_of_others_is_kept_and_the_answer_says_so(office):
    office.web.confirm("NAME Nightjar")
    asked = office.other.send("NEW olympica VS web@example.org")
    assert "if the judge has yet to run that mail" in forget(office.web)
    assert places(office, "web@") == {"held.lines"}
    assert office.other.reply("YES", asked).result == "ran"


def test_stored_mail_is_searched_once_and_with_no_lock_held(office, monkeypatch):
    office.web.confirm("NAME Nightjar")
    for number in range(3):
        office.other.send(f"HELP\nNumber {number}")
    office.mod.send("HELP\nWho is Nightjar?")
    read = []

    def store_a_mail_meanwhile(raw, all_text=traces._all_text):
        if b"Number" in raw:
            read.append(raw)
            office.judge.receive(write("un@example.org", "").as_bytes())  # It needs the lock.
        return all_text(raw)

    monkeypatch.setattr(traces, "_all_text", store_a_mail_meanwhile)
    forget(office.web)
    assert len(read) == 3
    assert places(office, *TRACES) == set()


def test_a_name_taken_in_the_same_mail_is_removed_too(office):
    office.web.confirm("NAME Ada")
    office.other.send("HELP\nWho is Nightjar?")
    forget(office.web, "NAME Nightjar\n")
    assert places(office, *TRACES) == set()
