"""A mail from the judge: a Draft while its transaction lasts, then a Letter in the outbox."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import AliasChoices, Field

from pbem.engine.events import Event
from pbem.engine.game import AnyGame
from pbem.engine.match import adapter
from pbem.engine.report import Block, Paragraph, Report, Section, Tone
from pbem.store.tables import GameRecord, Held, Player

REPORT, NOTICE, REMINDER = range(3)
"""Priorities, for a judge that may send only so many mails a day."""


class Result(StrEnum):
    """What became of a mail. The reply says so in its X-PBEM-Result header."""

    RAN = "ran"
    PARTLY = "partly"
    """Some of it ran. The rest was refused, handed back, or waits."""
    HELD = "held"
    """None of it has run yet, and all of it is kept."""
    REFUSED = "refused"
    CHECKED = "checked"
    NOTHING = "nothing"
    """It had no command or order."""


@dataclass
class Position:
    """One view of a game, and the events that its viewer heard of.

    The game describes and draws it when the mail is sent, outside the write lock.
    """

    game: str
    view: str
    """As JSON."""
    events: list[Event]
    needs_words: bool = False
    """False in a letter whose report already has the events and the game's sections."""
    with_tips: bool = False
    reader: str = ""
    """The seat that it is for."""
    needs_done: bool = False
    """Whether the reader's mail has left their turn open."""

    @classmethod
    def of(cls, game: AnyGame, view: Any, events: list[Event], *, with_tips: bool) -> Self:
        saved = adapter(game.view_type).dump_json(view).decode()
        return cls(game.id, saved, events, needs_words=True, with_tips=with_tips)


@dataclass
class Letter:
    """The content of an outbox row. Letters queued by any earlier release must still load."""

    report: Report
    game: str = ""
    position: Annotated[
        Position | None, Field(validation_alias=AliasChoices("position", "picture"))
    ] = None
    plan: Position | None = None
    close_ups: tuple[str, ...] = ()
    """The names that MAP asked for."""
    close_up_position: Position | None = None
    closing: tuple[Section, ...] = ()
    """The sections that follow the position."""
    notes: tuple[Block, ...] = ()
    is_turn_report: bool = True
    """False if the reader asked for it, by a mail whose orders did not change the game."""
    key: str = ""
    """The token, for the links."""
    due: str = ""
    """The deadline as the subject and the headline spell it. It moves if the mail is sent late."""
    replay_to: int | None = None
    """The last log entry of a finished game, whose replay is attached."""
    text_only: bool = False
    reply_to: str = ""
    in_reply_to: str = ""
    thread_root: str = ""
    is_receipt: bool = False
    """Whether it tells of orders of the reader's that ran."""
    old_events: int = 0
    """How many of the position's first events the reader has seen on the board."""
    is_answer: bool = False
    result: Result | None = None


LETTERS = adapter(Letter)


@dataclass(kw_only=True)
class Content:
    """What a draft says. It is plain data, so it can be saved while a bot thinks."""

    subject: str = ""
    """Used unless the mail joins a game's thread."""
    headline: str = ""
    """A report puts the reader's task after it."""
    lead: list[Block] = field(default_factory=list)
    notes: list[Block] = field(default_factory=list)
    """What is secondary. It goes below the map, or after the lead in a mail with no map."""
    sections: list[Section] = field(default_factory=list)
    position: Position | None = None
    plan: Position | None = None
    """What the picture shows in place of `position`: the outcome of a CHECK."""
    close_ups: list[str] = field(default_factory=list)
    closing: list[Section] = field(default_factory=list)

    answers: str | None = None
    """The Message-ID of the mail that this answers, or "" if that had none."""
    result: Result | None = None
    board_turn: int | None = None
    """If it answers orders from the board, the player-turn in which they came."""

    with_report: bool = False
    up_to_date: bool = False
    """Whether the report shows the game as it now stands, even out of turn."""
    is_receipt: bool = False
    """Whether the report is for orders of the reader's that ran."""
    starts_clock: bool = False
    made_offer: bool = False
    """Whether the reader has just offered a draw or an extension, which must not lapse at once."""
    early_orders: list[str] = field(default_factory=list)
    """Orders sent behind NEW or JOIN, which run once the bots have moved."""

    @property
    def is_empty(self) -> bool:
        return not (self.with_report or self.headline or self.lead or self.notes or self.sections)

    def say(self, text: str, tone: Tone = "plain") -> None:
        self.lead.append(Paragraph(text, tone))

    def add(self, title: str, *blocks: Block) -> None:
        self.sections.append(Section(title, blocks))

    def copy(self) -> Self:
        """A copy whose lists are its own."""
        copied = copy(self)
        vars(copied).update({k: list(v) for k, v in vars(self).items() if isinstance(v, list)})
        return copied


@dataclass
class Draft(Content):
    """All that one transaction has to tell one player about one game, or about none."""

    player: Player
    record: GameRecord | None = None
    to: str = ""
    """An address to write to in place of the player's own."""
    held: Held | None = None
    """What a YES in reply will run."""
    unasked: bool = False
    """An invitation or a request to confirm, which STOP ends."""
    is_invitation: bool = False
    farewell: bool = False
    """The last mail to an address that has asked for no more."""
    expires_at: datetime | None = None
    """For a reminder: when it is out of date."""

    def merge(self, other: Self) -> None:
        """Add what another draft to the same player says."""
        self.subject = other.subject or self.subject
        self.headline = f"{self.headline} {other.headline}".strip()
        self.lead += other.lead
        self.notes += other.notes
        self.sections += other.sections
        self.with_report |= other.with_report
        self.up_to_date |= other.up_to_date
        self.starts_clock |= other.starts_clock
        self.made_offer |= other.made_offer


class Drafts:
    """The mail that one transaction will send, in order."""

    def __init__(self) -> None:
        self._drafts: list[Draft] = []

    def __iter__(self) -> Iterator[Draft]:
        return iter(list(self._drafts))

    def __bool__(self) -> bool:
        return bool(self._drafts)

    def find(self, player_id: int | None, record: GameRecord | None) -> Draft | None:
        found = (each for each in self._drafts if each.record is record)
        return next((each for each in found if each.player.id == player_id), None)

    def to(self, player: Player, record: GameRecord | None = None) -> Draft:
        """The draft to a player about a game. It is begun if there is none."""
        draft = self.find(player.id, record)
        if draft is None:
            draft = Draft(player, record)
            self._drafts.append(draft)
        return draft

    def put_first(self, draft: Draft) -> None:
        self._drafts.insert(0, draft)

    def remove(self, draft: Draft) -> None:
        self._drafts = [each for each in self._drafts if each is not draft]

    def copy(self) -> "Drafts":
        copied = Drafts()
        copied._drafts = [draft.copy() for draft in self._drafts]
        return copied
