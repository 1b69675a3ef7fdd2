"""A judge on a real database and real Maildirs, with players who write to it as mail apps do."""

import itertools
import re
from concurrent.futures import Future
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage
from functools import cached_property, lru_cache

from sqlmodel import select

from pbem.config import Settings
from pbem.mail.transport.carrier import maildir_of
from pbem.service.delivery.sender import Sender
from pbem.service.judge import Judge
from pbem.service.matches.live_game import load_game
from pbem.store.tables import Entry, GameRecord

START = datetime(2027, 1, 4, 12, tzinfo=UTC)
_UNDRAWN = b"A picture that was not drawn"
_numbers = itertools.count()
_dialects = {}
_statements = {}


def leave_undrawn(scene, room):
    """Takes the place of `start_png`."""
    png = Future()
    png.set_result(_UNDRAWN)
    return png


class _Headers(HeaderRegistry):
    """The library's own parser, which would run again each time that a header is looked at."""

    __call__ = lru_cache(1024)(HeaderRegistry.__call__)


_POLICY = policy.default.clone(header_factory=_Headers())


class Mail:
    """A mail from the judge. `in` looks through its text, however that is wrapped."""

    def __init__(self, raw):
        self.raw = raw

    @cached_property
    def message(self):
        return message_from_bytes(self.raw, policy=_POLICY)

    @cached_property
    def subject(self):
        return str(self.message["Subject"])

    @cached_property
    def text(self):
        return self.message.get_body(("plain",)).get_content().replace("\r\n", "\n")

    @cached_property
    def flat(self):
        return " ".join(self.text.split())

    @property
    def result(self):
        """What became of the mail that this answers."""
        return self.message["X-PBEM-Result"]

    def __contains__(self, words):
        return words in self.flat

    def __repr__(self):
        return f"{self.subject}\n{self.text[:3000]}"

    @property
    def token(self):
        return re.search(r"KEY ([a-z2-7]{16})", self.flat)[1]

    def part(self, content_type):
        parts = (part for part in self.message.walk() if part.get_content_type() == content_type)
        content = next((part.get_content() for part in parts), None)
        assert content != _UNDRAWN, "Mark this test with pytest.mark.pictures."
        return content


def write(sender, text, to="judge@localhost", answering=None, subject="", **headers):
    message = EmailMessage()
    message["From"], message["Message-ID"] = sender, f"<{next(_numbers)}@player.example>"
    if answering:
        to = answering.message["Reply-To"] or to
        subject = f"Re: {answering.subject}"
        message["In-Reply-To"] = answering.message["Message-ID"]
        quoted = "".join(f"> {line}\n" for line in answering.text.splitlines())
        text = f"{text}\n\nOn 4 Jan 2027, at 12:00, Game judge <{to}> wrote:\n{quoted}"
    message["To"], message["Subject"] = to, subject
    for name, value in headers.items():
        message[name.replace("_", "-")] = value
    message.set_content(text)
    return message


class Person:
    def __init__(self, office, address):
        self.office, self.address = office, address
        self.mails, self._seen, self.read = [], set(), 0

    def collect(self):
        folder = maildir_of(self.office.settings, self.address) / "new"
        files = set(folder.iterdir()) - self._seen if folder.exists() else set()
        self._seen |= files
        # A Maildir name holds its process's own count of deliveries.
        for path in sorted(files, key=lambda path: int(re.search(r"Q(\d+)", path.name)[1])):
            self.mails.append(Mail(path.read_bytes()))

    def unread(self):
        self.collect()
        fresh, self.read = self.mails[self.read :], len(self.mails)
        return fresh

    @property
    def last(self):
        self.unread()
        return self.mails[-1]

    def post(self, message):
        """Send a mail, and give the judge's answer, or None if there was none."""
        self.unread()
        self.office.deliver(message if isinstance(message, bytes) else message.as_bytes())
        fresh = self.unread()
        answers = [mail for mail in fresh if mail.message["Auto-Submitted"] == "auto-replied"]
        return (answers or fresh or [None])[-1]

    def send(self, text, **more):
        return self.post(write(self.address, text, **more))

    def reply(self, text, to=None, **more):
        return self.send(text, answering=to or self.last, **more)

    def confirm(self, text, **more):
        asked = self.send(text, **more)
        assert asked.result == "held"
        return self.reply("YES", asked)


def _share_statements(engine):
    """SQLAlchemy would compile each statement anew for each engine and its dialect."""
    engine.dialect = _dialects.setdefault(engine.name, engine.dialect)
    engine.update_execution_options(compiled_cache=_statements)


class Office:
    def __init__(self, data, **settings):
        self.now = START
        self.settings = Settings(data=data, **{"moderators": ["mod@example.org"]} | settings)
        self.judge = Judge(self.settings, lambda: self.now)
        if self.judge.database.is_sqlite:
            _share_statements(self.judge.database.engine)
        self.un, self.web, self.mod, self.other = (
            Person(self, f"{name}@example.org") for name in ("un", "web", "mod", "other")
        )

    def deliver(self, raw):
        self.judge.receive(raw)
        self.judge.handle_waiting()
        Sender(self.judge).send_queued()

    def wait(self, **span):
        self.now += timedelta(**span)
        self.judge.tick()
        Sender(self.judge).send_queued()

    def rows(self, table, *where):
        with self.judge.database.reading() as session:
            return session.exec(select(table).where(*where)).all()

    def record(self, name="red-dust"):
        return self.rows(GameRecord, GameRecord.name == name)[0]

    def orders_run(self):
        """Every order in every game's log, oldest first."""
        entries = sorted(self.rows(Entry), key=lambda entry: entry.id)
        return [text for entry in entries for _, text in entry.orders]

    def look(self, name="red-dust"):
        """The game and its match, secrets and all."""
        with self.judge.desk() as tx:
            live = load_game(tx, tx.game_named(name))
            return live.game, live.match

    def bot_orders(self, seat, name="red-dust", kind="random"):
        game, match = self.look(name)
        prompt = next(prompt for prompt in game.owed(match.state) if prompt.seat == seat)
        lines = game.bots[kind](game.view(match.state, seat), prompt, match.dice.stream("test"))
        return "\n".join(lines)

    def play_one_mail(self, name="red-dust"):
        """Whoever owes orders replies to their latest report with the random bot's."""
        with self.judge.desk() as tx:
            live = load_game(tx, tx.game_named(name))
            seat = next((seat for seat in live.seats if seat.due_at), None)
            address = seat and live.player_in(seat).address
        if seat is None:
            return None
        person = getattr(self, address.partition("@")[0])
        person.collect()
        report = [mail for mail in person.mails if mail.subject.startswith(f"[{name}]")][-1]
        return person.reply(self.bot_orders(seat.name, name), report)

    def start(self, options="scenario=intro", name="red-dust"):
        """Olympica, with the Web to set up."""
        self.un.confirm(f"NEW olympica NAMED {name} AS un VS {self.web.address} {options}")
        return self.web.reply("JOIN")

    def to_un_turn(self, options="scenario=intro"):
        """Play on to the UN's first turn, with H1, H2 and T1 far from any enemy."""
        self.start(options)
        self.web.reply("PLACE AUTO\nDROPS NEVER\nDONE")
        self.un.reply("DROP H1 0222 H2 0223 T1 0323\nDONE")
        self.web.reply("DONE")
        return self.un.last
