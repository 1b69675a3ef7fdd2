"""Everything the judge remembers. All times are UTC. A change here needs a migration."""

import secrets
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, BigInteger, Dialect, Index
from sqlmodel import Field, SQLModel, UTCDateTime, col


class GameStatus(StrEnum):
    OPEN = "open"
    """Waiting for players."""
    PLAYING = "playing"
    PAUSED = "paused"
    OVER = "over"
    CANCELLED = "cancelled"


UNDER_WAY = (GameStatus.PLAYING, GameStatus.PAUSED)
UNFINISHED = (GameStatus.OPEN, *UNDER_WAY)


class InboxState(StrEnum):
    WAITING = "waiting"
    HANDLED = "handled"
    ASIDE = "aside"
    """Handling it raised an exception. A moderator can retry it."""
    CLEARED = "cleared"
    """Its content has been deleted."""


class OutboxState(StrEnum):
    DEFERRED = "deferred"
    """A draft that waits for a bot's move."""
    HELD = "held"
    """Its reader is at the board, and may see it there."""
    SEEN_RECEIPT = "seen receipt"
    """A receipt that was seen on the board. It is held until a later report takes its place."""
    SEEN = "seen"
    """Its reader saw it on the board, so it was not sent."""
    QUEUED = "queued"
    SENT = "sent"
    FAILED = "failed"


HELD = (OutboxState.HELD, OutboxState.SEEN_RECEIPT)

TEXT_REMOVED = "-"
"""Stands for the deleted text of a sent mail. It has no letter, so it matches no quotation."""

LATEST = datetime(9000, 1, 1, tzinfo=UTC)


class FutureTime(UTCDateTime):
    """A time that may come from a typed date. A later one than LATEST is read as LATEST.

    Format 0001 took any date, and near the year 9999 adding a time zone or a grace overflows.
    """

    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value and value.year >= LATEST.year:
            return LATEST
        return super().process_result_value(value, dialect)


def _id() -> Any:
    """A primary key, which the database assigns when the row is flushed."""
    return Field(default=None, primary_key=True)


def _json(empty: type) -> Any:
    """A JSON column. Assign a new value to change it: changes in place are not saved."""
    # For each new row pydantic reads the factory's signature, which is slow for a built-in type.
    return Field(default_factory=lambda: empty(), sa_type=JSON)


def new_key() -> str:
    return secrets.token_hex(16)


class Office(SQLModel, table=True):
    """The judge's own single row. On PostgreSQL every writer locks it first."""

    id: int = _id()
    alive_at: datetime | None = None
    """When `serve` was last known to be taking mail."""
    read_at: datetime | None = None
    """When the last complete read of the mailbox began."""
    identity: str = Field(default_factory=new_key)
    """A random value that tells this judge's backups from another's."""
    digest_at: datetime | None = None
    """When the last weekly digest was due, whether or not it had anything to say."""

    served_at: datetime | None = None
    """When `serve` was last at work, even if it could not read the mailbox."""
    is_serving: bool = False
    """False once `serve` has been asked to stop. It stays true after a crash."""
    ticked_at: datetime | None = None
    """When `tick` last ran."""
    read_fault: str = ""
    """Why the last read of the mailbox failed, or "" if it worked."""
    read_failing_since: datetime | None = None
    read_alert_sent: bool = False
    """Whether the moderators have been told of this failure."""
    send_fault: str = ""
    """Why the last try to send failed, unless its recipient was to blame."""
    mailbox_tidied_at: datetime | None = None
    """When old mail was last deleted from the mailbox."""
    closed: str = ""
    """Why no judge may run on this database, as after `pbem move`."""
    move_key: str = ""
    """A random value that the two databases of an unfinished move share."""


class Bookmark(SQLModel, table=True):
    """How far an IMAP folder has been read."""

    folder: str = Field(primary_key=True)
    validity: int = Field(sa_type=BigInteger)
    uid: int = Field(sa_type=BigInteger)


class Unfetched(SQLModel, table=True):
    """A mail in the IMAP mailbox that could not be fetched. Reading has gone on past it."""

    folder: str = Field(primary_key=True)
    validity: int = Field(sa_type=BigInteger)
    uid: int = Field(primary_key=True, sa_type=BigInteger)
    tries: int = 0
    tried_at: datetime
    fault: str = ""


class Inbox(SQLModel, table=True):
    __table_args__ = (
        Index("ix_inbox_sender", "sender", "received_at"),
        Index("ix_inbox_age", "state", "received_at"),
    )

    id: int = _id()
    digest: str = Field(unique=True)
    raw: bytes
    sender: str
    recipient: str = ""
    """From the envelope, where that is known."""
    received_at: datetime
    spam: bool = False
    oversize: bool = False
    state: str = Field(default=InboxState.WAITING, index=True)
    authenticated: bool = False
    game_id: int | None = None
    fault: str = ""
    tries: int = 0
    """How many tries to handle it did not finish."""
    board_version: str | None = None
    """For orders from the board, the position that they were written for. It is "" for no game."""


class Outbox(SQLModel, table=True):
    __table_args__ = (
        Index("ix_outbox_state", "state", "sent_at"),
        Index("ix_outbox_to", "to", "created_at"),
    )

    id: int = _id()
    to: str
    message_id: str = Field(default="", index=True)
    subject: str
    letter: str = ""
    """The content as JSON, until a week after it was sent, in case it bounces."""
    text: str = ""
    """The text as sent, kept to recognise quotations of it."""
    priority: int
    game_id: int | None = None
    clock_id: int | None = Field(default=None, index=True)
    """The seat whose deadline this mail set, or reminds of."""
    expires_at: datetime | None = Field(default=None, sa_type=FutureTime)
    created_at: datetime
    is_last: bool = False
    """Whether it answers FORGET ME, and so is deleted once sent."""
    state: str = OutboxState.QUEUED
    attempts: int = 0
    bounces: int = 0
    outage: str = ""
    """The status code of the outage that held it up, once the moderators know of that."""
    crashes: int = 0
    """How often the sending process died while this mail was next."""
    not_before: datetime | None = None
    """The next retry, or the end of the lease."""
    leased_by: str = ""
    sent_at: datetime | None = None
    fault: str = ""
    answers: str = ""
    """The Message-ID of the mail that it answers."""
    link: str = Field(default="", index=True)
    """The secret in its link to the board."""
    shown: str = ""
    """As JSON, the position that the link shows."""

    @property
    def token(self) -> str:
        return self.message_id.strip("<").partition(".")[0]

    @property
    def number(self) -> int:
        """Its place among the letters to its reader."""
        return int(self.message_id.split(".")[1])


class Player(SQLModel, table=True):
    """Any address that the judge has written to."""

    id: int = _id()
    address: str = Field(unique=True)
    key: str = Field(default_factory=new_key)
    name: str = ""
    known_as: list[str] = _json(list)
    """Earlier names, which FORGET ME must remove too."""
    earlier_addresses: list[str] = _json(list)
    timezone: str = "UTC"
    text_only: bool = False
    confirmed: bool = False
    stopped: bool = False
    banned: bool = False
    member: bool = False
    """Whether the roster lists them by address."""
    turns_on_time: int = 0
    turns_late: int = 0
    away_until: datetime | None = Field(default=None, sa_type=FutureTime)
    bounced_at: datetime | None = Field(default=None, index=True)
    has_mail_aside: bool = False
    idle_mails: int = 0
    """How many mails in a row have held no command."""
    last_request: str = ""
    """A digest of the last mail's commands, and of how the player's games then stood."""
    repeats: int = 0
    """How many mails in a row have had that digest."""
    repeats_since: datetime | None = None
    contacted: dict[str, float] = _json(dict)
    """The ids of the new addresses that this player has lately had mailed, with Unix times."""
    letters: int = 0
    tips: dict[str, str] = _json(dict)
    """A digest of each tip that has been shown, and one of the Message-ID that showed it."""

    @property
    def called(self) -> str:
        """What other players see."""
        return self.name or self.address.partition("@")[0]


class Domain(SQLModel, table=True):
    """A mail domain that is on the roster, or is banned."""

    name: str = Field(primary_key=True)
    """With its @."""
    member: bool = False
    banned: bool = False


class Alias(SQLModel, table=True):
    player_id: int = Field(foreign_key="player.id", primary_key=True)
    address: str = Field(primary_key=True, index=True)
    proved: bool = False
    """Whether the address has itself agreed. Until then its mail needs the player's token."""


class Token(SQLModel, table=True):
    value: str = Field(primary_key=True)
    player_id: int = Field(foreign_key="player.id", index=True)
    game_id: int | None = None
    turn: int = 0
    held_id: int | None = None


class SignInCode(SQLModel, table=True):
    """A code that was mailed to sign a browser in. It and its ticket are stored as digests."""

    ticket: str = Field(primary_key=True)
    player_id: int = Field(foreign_key="player.id", index=True)
    code: str
    tries: int = 0
    created_at: datetime


class SignIn(SQLModel, table=True):
    """A browser that is signed in. Its cookie is stored as a digest."""

    cookie: str = Field(primary_key=True)
    player_id: int = Field(foreign_key="player.id", index=True)
    created_at: datetime


class Held(SQLModel, table=True):
    """Commands that wait for the player to confirm them with YES."""

    __table_args__ = ({"sqlite_autoincrement": True},)  # An old token must not find a new row.

    id: int = _id()
    player_id: int = Field(foreign_key="player.id", index=True)
    created_at: datetime
    lines: list[str] = _json(list)
    files: list[str] = _json(list)
    game_id: int | None = None
    turn: int | None = None
    claimant_id: int | None = None
    """Another player who asks to use this player's address."""
    as_alias: bool = False


class GameRecord(SQLModel, table=True):
    __tablename__ = "game"

    id: int = _id()
    name: str = Field(unique=True)
    kind: str
    options: dict[str, str] = _json(dict)
    """As typed, the judge's own options included."""
    public: bool = True
    status: str = Field(default=GameStatus.OPEN, index=True)
    saved: str = ""
    version: int = 0
    turn: int = 0
    """Counts player-turns, and never goes back."""
    old_seeds: list[str] = _json(list)
    needs_new_seed: bool = False
    """It was restored from a backup while it did not load, so its next rolls may be known."""
    result: str = ""
    summary: str = ""
    winners: list[str] = _json(list)
    finished_at: datetime | None = None
    """When it last ended."""
    disputed: bool = False
    barred: list[int] = _json(list)
    """The players who may not JOIN it, because they have left a seat or seen its secrets."""
    rematch_id: int | None = None
    created_at: datetime


class Seat(SQLModel, table=True):
    """A player's or a watcher's place in a game, with its clock."""

    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int = _id()
    game_id: int = Field(foreign_key="game.id", index=True)
    name: str
    player_id: int | None = Field(default=None, foreign_key="player.id", index=True)
    bot: bool = False
    joined: bool = False
    resigned: bool = False
    may_decline: bool = False
    """Whether a moderator named this player, who has sent no orders yet."""
    learning: bool = False
    offers_draw: bool = False
    offers_seconds: int = 0
    rating_change: float | None = None

    told: int = 0
    """The last log entry that this seat has had a report of."""
    seen: str = ""
    """That entry's snapshot, if standing orders sent out of turn have since changed it."""
    seen_version: int = 0
    thread_turn: int = 0
    thread_subject: str = ""
    thread_root: str = ""

    clock_turn: int = 0
    started_at: datetime | None = None
    due_at: datetime | None = Field(default=None, sa_type=FutureTime)
    warnings: int = 0
    """1 once reminded, 2 once told that the deadline has passed."""
    wake_at: datetime | None = Field(default=None, index=True, sa_type=FutureTime)
    stopped_for: str = ""
    stopped_at: datetime | None = None
    away_seconds: int = 0
    timeouts: int = 0
    timed_out_at: datetime | None = None

    bot_due_at: datetime | None = Field(default=None, index=True)
    """Since when a bot has owed orders for this seat."""
    stand_in: str = ""
    """How a bot plays the rest of a turn that timed out: "pass" or "bot"."""
    pending: str = ""
    """As JSON, the lines that the player's next YES will run."""
    present_until: datetime | None = None
    """Until when its player counts as being at the board."""

    @property
    def is_open(self) -> bool:
        """Whether nobody holds the seat or is invited to it."""
        return self.player_id is None and not self.joined


IS_OPEN = col(Seat.player_id).is_(None) & ~col(Seat.joined)
"""`Seat.is_open`, for a query."""


class Entry(SQLModel, table=True):
    """One step of a game's log, with a snapshot of the game after it."""

    id: int = _id()
    game_id: int = Field(foreign_key="game.id", index=True)
    at: datetime
    turn: int
    title: str
    game_turn: int
    orders: list[list[str]] = _json(list)
    events: str
    rolls: str
    seed_index: int
    snapshot: str
    version: int
    resigned: list[str] = _json(list)
    receipted: bool = False
    """Whether it came out of turn, so that its events were sent in a separate receipt."""
    void: bool = False
    """Whether a rollback undid it."""


class Message(SQLModel, table=True):
    """What a player or a moderator wrote in a game, kept for its history."""

    id: int = _id()
    game_id: int = Field(foreign_key="game.id", index=True)
    at: datetime
    after_entry: int
    """The id of the game's last log entry at that time, or 0."""
    player_id: int | None = Field(default=None, foreign_key="player.id", index=True)
    """The author. None is a moderator."""
    author: str
    text: str
    is_dispute: bool = False
    """Whether only its author and the moderators may read it."""


class Tournament(SQLModel, table=True):
    id: int = _id()
    name: str = Field(unique=True)
    kind: str
    format: str
    options: dict[str, str] = _json(dict)
    """As typed. They go to every game."""
    seats: list[str] = _json(list)
    """The names of the game's two sides."""
    both_sides: bool = False
    public: bool = True
    status: str = GameStatus.OPEN
    """It is never paused."""
    round: int = 0
    """The last round that was paired. On a ladder, each challenge is a round."""
    rounds: int = 0
    """The last round to play, or 0 while that is not known."""
    is_due: bool = Field(default=False, index=True)
    """Whether it may have mail to write, games to start or a round to pair."""
    fault: str = ""
    """Why it could not go on."""
    was_reopened: bool = False
    """Whether a game was reopened after the final table."""
    created_at: datetime


class EntrantState(StrEnum):
    INVITED = "invited"
    ENTERED = "entered"
    WITHDRAWN = "withdrawn"
    DROPPED = "dropped"


class Entrant(SQLModel, table=True):
    """A player's place in a tournament. The ids give the order of entry."""

    id: int = _id()
    tournament_id: int = Field(foreign_key="tournament.id", index=True)
    player_id: int | None = Field(default=None, foreign_key="player.id", index=True)
    state: str
    takes_part: bool = False
    """Whether they have entered, and did not leave before the start."""
    is_owed_mail: bool = False


class Pairing(SQLModel, table=True):
    """One game of a tournament, or a bye. Its result is read from the game."""

    id: int = _id()
    tournament_id: int = Field(foreign_key="tournament.id", index=True)
    round: int
    first_id: int = Field(foreign_key="entrant.id")
    """Who has the game's first side."""
    second_id: int | None = Field(default=None, foreign_key="entrant.id")
    """None for a bye."""
    game_id: int | None = Field(default=None, foreign_key="game.id", index=True)
    absent: list[int] = _json(list)
    """The entrants who had left when the game was to start, so that it was not played."""


class Rating(SQLModel, table=True):
    kind: str = Field(primary_key=True)
    player_id: int = Field(foreign_key="player.id", primary_key=True)
    points: float = 1500
    games: int = 0


class Map(SQLModel, table=True):
    kind: str = Field(primary_key=True)
    name: str = Field(primary_key=True)
    text: str


class Audit(SQLModel, table=True):
    id: int = _id()
    at: datetime
    moderator: str
    command: str
