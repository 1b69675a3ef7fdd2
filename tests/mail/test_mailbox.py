import logging
import threading
import time
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta, timezone

import pytest

from pbem.config import Settings
from pbem.mail.errors import TransportError
from pbem.mail.reading.incoming import MAX_BYTES
from pbem.mail.transport.poller import FIRST_LOGIN, Mailbox, Position
from pbem.service.ops.self_test import check_imap
from tests.servers.dovecot import JUDGE, PASSWORD
from tests.servers.programs import free_port, wait_for
from tests.servers.proxy import Proxy


class Store:
    def __init__(self):
        self.positions, self.taken, self.passes = {}, [], []
        self.fail_on = None

    def position(self, folder):
        return self.positions.get(folder)

    def move(self, position):
        self.positions[position.folder] = position

    def take(self, fetched):
        if self.fail_on and self.fail_on in fetched.raw:
            self.fail_on = None
            raise RuntimeError(f"cannot store {fetched.raw}")
        self.taken.append(fetched)
        self.move(fetched.position)

    def read_through(self, started):
        self.passes.append(started)
        return True

    def skip(self, mail, position, fault):
        raise RuntimeError("The database is still down.")

    def forget(self, mail):
        pass

    def retries(self, folder):
        return []

    def read_failed(self, fault):
        pass

    def last_read(self):
        return self.passes[-1] if self.passes else None

    @property
    def bodies(self):
        return [fetched.raw.split()[-1].decode() for fetched in self.taken]


def mail(body, header=f"To: {JUDGE}"):
    return f"From: un@example.org\r\n{header}\r\n\r\n{body}\r\n".encode()


def ago(**span):
    return datetime.now(UTC) - timedelta(**span)


@pytest.fixture
def store():
    return Store()


@pytest.fixture
def settings(dovecot, tmp_path):
    return lambda security="tls", **more: Settings(
        data=tmp_path, **dovecot.settings(security=security) | more
    )


@pytest.fixture
def proxy(dovecot):
    with closing(Proxy(dovecot.port)) as proxy:
        yield proxy


@contextmanager
def watching(settings, store):
    stop = threading.Event()
    thread = threading.Thread(target=Mailbox(settings, store).watch, args=(stop,))
    thread.start()
    try:
        wait_for(lambda: store.passes)
        yield
    finally:
        stop.set()
        thread.join()
    wait_for(lambda: "imap" not in [alive.name for alive in threading.enumerate()], 10)


@pytest.mark.parametrize("security", ["tls", "starttls", "none"])
def test_mail_is_taken_once_and_only_from_the_first_login_on(dovecot, settings, store, security):
    dovecot.append(mail("old"))
    mailbox = Mailbox(settings(security), store)
    mailbox.read_once()
    dovecot.append(mail("one"))
    dovecot.append(mail("two", "To: nobody@example.org"))
    mailbox.read_once()
    mailbox.read_once()  # UID 4:* names mail 3 again.
    assert store.bodies == ["one", "two"]
    assert store.taken[0].raw == mail("one")
    assert (store.position("INBOX").uid, len(store.passes)) == (3, 3)


def test_flags_are_neither_used_nor_changed(dovecot, settings, store):
    mailbox = Mailbox(settings(), store)
    mailbox.read_once()
    dovecot.append(mail("read"), flags=[b"\\Seen"])
    dovecot.append(mail("unread"))
    mailbox.read_once()
    assert store.bodies == ["read", "unread"]
    with dovecot.client() as client:
        client.select_folder("INBOX")
        assert client.search("UNSEEN") == [2]


def test_the_time_is_the_mailboxes_own_in_utc(dovecot, settings, store):
    mailbox = Mailbox(settings(), store)
    mailbox.read_once()
    received = datetime(2026, 3, 29, 2, 30, tzinfo=timezone(timedelta(hours=5, minutes=30)))
    dovecot.append(mail("one", "Date: Fri, 1 Jan 1999 00:00 +0000"), received=received)
    mailbox.read_once()
    assert store.taken[0].received.isoformat() == "2026-03-28T21:00:00+00:00"


def test_a_shared_account_gives_up_only_the_judges_mail(dovecot, settings, store, proxy):
    shared = settings(
        "none", address="games@example.org", imap_user=JUDGE, imap_shared=True, imap_port=proxy.port
    )
    mailbox = Mailbox(shared, store)
    mailbox.read_once()
    dovecot.append(mail("tagged", "To: bad<<, The Judge\r\n <Games+abc@Example.org>"))
    dovecot.append(mail("blind", "To: web@example.org\r\nDelivered-To: games@example.org"))
    dovecot.append(mail("private", "To: wargames@example.org\r\nSubject: games@example.org"))
    mailbox.read_once()
    assert store.bodies == ["tagged", "blind"]
    assert store.position("INBOX").uid == 3
    assert b"private" not in proxy.passed


def test_spam_folders_are_found_by_mark_or_name_even_when_made_later(dovecot, settings, store):
    dovecot.append(mail("old"), folder="Unwanted")
    mailbox = Mailbox(settings(), store)
    mailbox.read_once()
    for folder in ("Unwanted", "Junk Email", "Sent", "Recipes.Spam"):
        dovecot.append(mail(folder), folder=folder, received=ago(seconds=-5))
    dovecot.append(mail("inbox"))
    mailbox.read_once()
    mailbox.read_once()
    found = sorted((fetched.position.folder, fetched.spam) for fetched in store.taken)
    assert found == [("INBOX", False), ("Junk Email", True), ("Unwanted", True)]


def test_folders_can_be_named(dovecot, settings, store):
    folders = ("Échecs", "Pourriel")
    for folder in folders:
        dovecot.append(mail("old"), folder=folder)
    mailbox = Mailbox(settings(imap_folder="Échecs", imap_spam_folders="Pourriel"), store)
    mailbox.read_once()
    for folder in (*folders, "INBOX"):
        dovecot.append(mail(folder), folder=folder)
    mailbox.read_once()
    assert store.bodies == ["Échecs", "Pourriel"]


def test_only_the_header_of_an_oversize_mail_is_fetched(dovecot, settings, store):
    mailbox = Mailbox(settings(), store)
    mailbox.read_once()
    dovecot.append(mail("x" * MAX_BYTES))
    dovecot.append(mail("small"))
    mailbox.read_once()
    found = [(fetched.raw, fetched.oversize) for fetched in store.taken]
    assert found == [(mail("")[:-2], True), (mail("small"), False)]


def test_a_mail_that_was_not_stored_is_fetched_again(dovecot, settings, store):
    mailbox = Mailbox(settings(), store)
    mailbox.read_once()
    for body in ("one", "two", "three"):
        dovecot.append(mail(body))
    store.fail_on = b"two"
    with pytest.raises(RuntimeError):
        mailbox.read_once()
    assert len(store.passes) == 1
    mailbox.read_once()
    assert store.bodies == ["one", "two", "three"]


def test_renumbering_loses_nothing_and_runs_nothing_old_despite_a_crash(dovecot, settings, store):
    dovecot.append(mail("old"), received=ago(minutes=1))
    mailbox = Mailbox(settings(), store)
    mailbox.read_once()
    before = store.position("INBOX")
    dovecot.append(mail("one"), received=ago(seconds=-5))
    dovecot.append(mail("two"), received=ago(seconds=-10))
    dovecot.change_uidvalidity()
    store.fail_on = b"two"
    with pytest.raises(RuntimeError):
        mailbox.read_once()
    mailbox.read_once()
    dovecot.append(mail("three"))
    mailbox.read_once()
    assert store.bodies == ["one", "one", "two", "three"]
    assert store.position("INBOX") == Position("INBOX", before.validity + 1, 4)


def test_renumbering_goes_back_to_about_the_last_read(dovecot, settings, store):
    store.move(Position(FIRST_LOGIN, 0, int(ago(days=90).timestamp())))
    store.move(Position("INBOX", 1, 500))
    store.read_through(ago(days=3))
    dovecot.append(mail("handled"), received=ago(days=3, hours=5))
    dovecot.append(mail("slow-clock"), received=ago(days=3, minutes=5))
    dovecot.append(mail("waiting"), received=ago(days=2))
    Mailbox(settings(), store).read_once()
    assert store.bodies == ["slow-clock", "waiting"]


def test_a_folder_that_went_backwards_is_read_by_date(dovecot, settings, store):
    mailbox = Mailbox(settings(), store)
    mailbox.read_once()
    store.move(Position("INBOX", store.position("INBOX").validity, 500))
    dovecot.append(mail("one"), received=ago(seconds=-5))
    mailbox.read_once()
    assert (store.bodies, store.position("INBOX").uid) == (["one"], 1)


def test_idle_brings_mail_without_waiting_for_the_poll(dovecot, settings, store, proxy):
    with watching(settings("none", imap_port=proxy.port, poll_seconds=3600), store):
        wait_for(lambda: b"+ idling" in proxy.passed)
        dovecot.append(mail("one"))
        wait_for(lambda: store.bodies == ["one"])
    assert proxy.connections == 1


def test_idle_is_renewed_and_the_spam_folder_polled(dovecot, settings, store, proxy):
    with watching(settings("none", imap_port=proxy.port, poll_seconds=0.05), store):
        wait_for(lambda: proxy.passed.count(b"+ idling") > 2)
        dovecot.append(mail("one"), folder="Spam", received=ago(seconds=-5))
        wait_for(lambda: store.bodies == ["one"])
    assert proxy.connections == 1


def test_a_server_without_idle_is_polled(dovecot, settings, store, proxy):
    dovecot.restart("imap_capability = IMAP4rev1")
    with watching(settings("none", imap_port=proxy.port, poll_seconds=0.05), store):
        dovecot.append(mail("one"))
        wait_for(lambda: store.bodies == ["one"])
    assert b"IDLE" not in proxy.passed


def test_a_silently_dead_idle_is_noticed(dovecot, settings, store, proxy):
    quick = settings("none", imap_port=proxy.port, poll_seconds=0.3, timeout_seconds=1)
    with watching(quick, store):
        wait_for(lambda: proxy.passed.endswith(b"+ idling\r\n"))
        proxy.black_hole()
        dovecot.append(mail("one"))
        wait_for(lambda: store.bodies == ["one"])
    assert proxy.connections >= 2


def test_stopping_does_not_wait_for_a_dead_connection(settings, store, proxy):
    with watching(settings("starttls", imap_port=proxy.port, poll_seconds=0.01), store):
        proxy.black_hole()
        time.sleep(0.1)
    assert proxy.connections == 1


def test_watching_outlives_faults_and_logs_no_secret(dovecot, settings, store, caplog):
    caplog.set_level(logging.DEBUG)
    with watching(settings(poll_seconds=0.05), store):
        dovecot.stop()
        wait_for(lambda: "again in 0.2 s" in caplog.text)
        dovecot.start()
        store.fail_on = b"one"
        dovecot.append(mail("one", "To: judge+sesame@example.org"))
        wait_for(lambda: store.bodies == ["one"])
    assert "RuntimeError" in caplog.text
    assert "sesame" not in caplog.text
    assert PASSWORD not in caplog.text


def test_a_password_may_hold_any_character(dovecot, settings, store):
    dovecot.add_password("odd", 'pâss "wörd\\')
    Mailbox(settings(imap_user="odd", imap_password='pâss "wörd\\'), store).read_once()
    assert store.passes


def test_the_check_names_the_setting_to_fix(dovecot, settings):
    check_imap(settings())
    for fault, fix in [
        ({"imap_password": "wrong-password"}, "refused the login.*imap_password"),
        ({"imap_folder": "Nowhere"}, "Nowhere.*imap_folder"),
        ({"imap_port": free_port()}, "refused.*imap_port"),
        ({"imap_port": dovecot.port}, "imap_security suits imap_port"),
        ({"ca_file": None}, "certificate.*ca_file"),
        ({"ca_file": None, "security": "starttls"}, "certificate.*ca_file"),
        ({"imap_host": "localhost"}, "name on its certificate"),
        ({"ca_file": dovecot.folder / "missing.pem"}, "Cannot load ca_file"),
        ({"imap_host": ""}, "Set imap_host"),
    ]:
        with pytest.raises(TransportError, match=fix) as caught:
            check_imap(settings(**fault))
        assert "wrong-password" not in str(caught.value)


def test_starttls_is_never_given_up(dovecot, settings, proxy):
    dovecot.restart("ssl = no")
    with pytest.raises(TransportError, match="STARTTLS"):
        check_imap(settings("starttls", imap_port=proxy.port))
    assert b"AUTHENTICATE" not in proxy.passed
