"""`pbem doctor`: one finding for each thing that a judge depends on."""

import errno
import shutil
import socket
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from sqlalchemy.exc import DBAPIError
from sqlmodel import col

from pbem.config import Settings
from pbem.engine.registry import broken_games
from pbem.mail.errors import TransportError
from pbem.mail.transport.security import signed
from pbem.service.errors import catch_fault
from pbem.service.judge import Judge
from pbem.service.matches.live_game import load_game
from pbem.service.ops.health import START_IT, STUCK, health
from pbem.service.ops.self_test import check_imap, check_smtp, mail_itself
from pbem.service.transaction import Transaction
from pbem.store.backup import is_damaged
from pbem.store.database import FORMAT, StoreError, allows_transactions, database_url, file_of
from pbem.store.tables import (
    UNDER_WAY,
    GameRecord,
    Inbox,
    InboxState,
    Outbox,
    OutboxState,
    Seat,
    Unfetched,
)

Verdict = Literal["ok", "note", "FAULT"]
Result = tuple[Verdict, str]

_MIN_FREE_BYTES = 50_000_000
_TRANSACTIONS = 4
"""How many `serve` may need at once: two that hold locks, one to read and one to write."""
_POOL_SECONDS = 10
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Finding:
    topic: str
    verdict: Verdict
    text: str

    def __str__(self) -> str:
        return f"{self.verdict:<6}{self.topic:<11}{' '.join(self.text.split())}"


def examine(settings: Settings, wait: float) -> Iterator[Finding]:
    """Run the checks and yield each result. A fault skips only the checks that depend on it."""
    yield _find("settings", _settings, settings)
    yield _find("disk", _disk, settings)
    yield (database := _find("database", _database, settings))
    mail_findings = []
    for topic, check in (("IMAP", _imap), ("SMTP", _smtp), ("DKIM", _dkim)):
        mail_findings.append(_find(topic, check, settings))
        yield mail_findings[-1]
    if database.verdict == "FAULT":
        return
    judge = Judge(settings)
    with closing(judge.database):
        for kind, cause in broken_games().items():
            yield Finding("games", "FAULT", f"{kind} does not load ({cause}). Fix or uninstall it.")
        yield _find("games", _games, judge)
        yield _find("status", _status, judge)
        yield _find("queue", _queue, judge)
        yield _find("board", _board, judge)
        if any(finding.verdict == "FAULT" for finding in mail_findings):
            yield Finding("test mail", "note", "Not sent. Fix the faults above first.")
        else:
            yield _find("test mail", lambda: ("ok", mail_itself(judge, wait)))


def _find(topic: str, check: Callable[..., Result], *subjects: object) -> Finding:
    try:
        return Finding(topic, *check(*subjects))
    except (StoreError, TransportError) as error:
        text = str(error)
    except DBAPIError as error:
        text = f"The database failed: {error.orig}. Check the disk, --data and DATABASE_URL."
    except OSError as error:
        text = f"Cannot use {error.filename or 'a file'}: {error.strerror}. Check its owner."
    return Finding(topic, "FAULT", text)


def _settings(settings: Settings) -> Result:
    if settings.imap_host and not settings.smtp_host:
        return "FAULT", "The judge reads a mailbox but cannot answer it. Set smtp_host."
    judge = f"The judge is {settings.address}."
    if not settings.moderators:
        return "note", f"{judge} Nobody is told of faults: set moderators."
    return "ok", f"{judge} Moderators: {', '.join(settings.moderators)}."


def _disk(settings: Settings) -> Result:
    settings.data.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=settings.data).close()
    free = shutil.disk_usage(settings.data).free
    room = f"{free // 1_000_000:,} MB free in {settings.data}."
    return ("FAULT", f"Only {room} Free some space.") if free < _MIN_FREE_BYTES else ("ok", room)


def _database(settings: Settings) -> Result:
    url = database_url(settings.data, settings.database_url)
    file = file_of(url)
    seconds = min(_POOL_SECONDS, settings.timeout_seconds)
    if not file and not allows_transactions(url, _TRANSACTIONS, seconds):
        return "FAULT", (
            f"The database does not allow {_TRANSACTIONS} transactions at once. Raise its "
            "connection limit. In PgBouncer, set pool_mode to transaction or session, and "
            "default_pool_size to 10 for each `pbem serve`."
        )
    if file and file.exists() and is_damaged(file):
        return "FAULT", f"{file} is damaged. Stop the judge, then run: pbem restore FILE"
    with closing(Judge(settings).database) as database, database.writing():
        place = f"SQLite in {file}" if file else f"PostgreSQL, {database.url.database}"
    if file and file.stat().st_mode & 0o007:
        return "FAULT", f"Any user here can read every secret. Run: chmod 600 {file}"
    return "ok", f"{place}, format {FORMAT}."


def _imap(settings: Settings) -> Result:
    if settings.imap_host:
        check_imap(settings)
        return "ok", f"Logged in to {settings.imap_host}, and opened {settings.imap_folder}."
    listener = f"SMTP on {settings.listen_host}:{settings.listen_port}"
    way_in = listener if settings.listen_port else "pbem deliver"
    return "note", f"No imap_host is set, so mail comes in only by {way_in}."


def _smtp(settings: Settings) -> Result:
    check_smtp(settings)
    if settings.smtp_host:
        return "ok", f"{settings.smtp_host} takes mail from {settings.address}."
    return "note", f"No smtp_host is set, so mail goes only into {settings.data / 'mail'}."


def _dkim(settings: Settings) -> Result:
    if not settings.dkim_key_file:
        return "note", "No dkim_key_file is set. It is needed only if your server does not sign."
    signed(f"From: {settings.address}\r\n\r\n".encode(), settings)
    domain = settings.dkim_domain or settings.address.rpartition("@")[2]
    record = f"{settings.dkim_selector}._domainkey.{domain}"
    return "ok", f"The key signs. Its record in DNS, {record}, is not checked."


def _games(judge: Judge) -> Result:
    with judge.reading() as tx:
        games = tx.all(GameRecord, col(GameRecord.status).in_(UNDER_WAY))
        broken = [f"{game.name} ({fault})" for game in games if (fault := _load(tx, game))]
    if broken:
        fix = "Install the version that saved them, or run: pbem restore FILE"
        return "FAULT", f"These do not load: {', '.join(broken)}. {fix}"
    return "ok", f"Under way, and loading: {len(games)}."


def _load(tx: Transaction, record: GameRecord) -> str:
    with catch_fault(f"{record.name} does not load") as caught:
        live = load_game(tx, record)
        for seat in live.seats:
            live.game.view(live.match.state, seat.name)
    return caught.fault


def _status(judge: Judge) -> Result:
    """What `pbem status` says. A judge that is not yet started, or was stopped, is no fault."""
    found = health(judge)
    if found.healthy:
        return "ok", f"Mail is being read and sent, by pbem {found.runner}."
    is_at_rest = found.runner in ("never run", "stopped")
    # The failure of the last read or send stays on record until the judge runs again.
    has_old_mail = any(
        queue.oldest and found.checked_at - queue.oldest > STUCK
        for queue in (found.inbox, found.outbox)
    )
    return "note" if is_at_rest and not has_old_mail else "FAULT", " ".join(found.faults.values())


def _queue(judge: Judge) -> Result:
    see = "See: pbem admin queue"
    with judge.reading() as tx:
        aside = tx.count(Inbox, Inbox.state == InboxState.ASIDE)
        unwatched = tx.count(Seat, col(Seat.wake_at) < tx.now - STUCK)
        unfetched = ", ".join(f"UID {mail.uid} in {mail.folder}" for mail in tx.all(Unfetched)[:5])
        failed = tx.count(Outbox, Outbox.state == OutboxState.FAILED)
    found = []
    if aside:
        found.append(f"Mails set aside: {aside}. {see}")
    if unwatched:
        found.append(f"Clocks that nobody is watching: {unwatched}. {START_IT}")
    if unfetched:
        found.append(f"Mail cannot be fetched: {unfetched}. Read it in a mail app, then delete it.")
    if found:
        return "FAULT", "; ".join(text.rstrip(".") for text in found)
    if failed:
        return "note", f"Mails given up: {failed}. {see}"
    return "ok", "No mail is set aside, and no deadline is overdue."


def _board(judge: Judge) -> Result:
    """Try to take the board's port for a moment. Nothing is called, so the proxy is not tested."""
    settings = judge.settings
    url = settings.web_url
    if not url:
        return "note", "No web_url is set, so players have no board and there are no public pages."
    place = f"{settings.web_host}:{settings.web_port}"
    is_serving = health(judge).runner in ("serve", "stalled")
    family = socket.AF_INET6 if ":" in settings.web_host else socket.AF_INET
    try:
        socket.create_server((settings.web_host, settings.web_port), family=family).close()
    except OSError as error:
        if not (is_serving and error.errno == errno.EADDRINUSE):
            fix = "Change web_host or web_port."
            return "FAULT", f"The board cannot listen on {place}: {error.strerror}. {fix}"
    else:
        if is_serving:
            return "note", (
                f"The judge is running, but nothing here listens on {place}. Restart it, unless "
                "it runs in a container, on another machine or with --web-port."
            )
    if url.startswith("http:") and urlsplit(url).hostname not in _THIS_MACHINE:
        return "note", f"{url} has no TLS, so links and sign-ins can be overheard. Use https."
    state = f"{place} is in use" if is_serving else f"`pbem serve` can listen on {place}"
    return "ok", f"Reports link to {url}, and {state}. To test the proxy, open {url}/healthz"
