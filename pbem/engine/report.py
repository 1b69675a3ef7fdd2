"""A report as plain data. Every string is text, never markup."""

from dataclasses import dataclass
from typing import Literal, Self

Tone = Literal["plain", "good", "bad", "quiet"]


@dataclass(frozen=True)
class Paragraph:
    text: str
    tone: Tone = "plain"
    type: Literal["paragraph"] = "paragraph"
    is_heading: bool = False
    """Whether it is a small heading, inside a section, for the blocks after it."""
    link: str = ""
    """A page of the judge's own site, to which the text leads."""


@dataclass(frozen=True)
class Tip:
    """A lesson. A player is shown it once, in their first game of this kind."""

    text: str
    type: Literal["tip"] = "tip"
    on_board: str | None = None
    """What the board shows in place of a `text` that speaks of typing. "" shows nothing."""


@dataclass(frozen=True)
class Item:
    text: str
    aside: str = ""
    """Small print, such as an event's dice."""
    tone: Tone = "plain"


@dataclass(frozen=True)
class Bullets:
    items: tuple[Item, ...]
    type: Literal["bullets"] = "bullets"


@dataclass(frozen=True)
class Table:
    """A phone has room for about four short columns and one of running text."""

    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    type: Literal["table"] = "table"


@dataclass(frozen=True)
class Example:
    order: str
    note: str = ""
    complete: bool = False
    """Whether it can be sent as it stands, which makes it a link that opens a ready reply.

    Otherwise it is a pattern for the reader to copy and edit.
    """
    link: str = ""
    """The judge fills this in when it sends the mail."""


@dataclass(frozen=True)
class Examples:
    """Orders to tap or to copy."""

    lines: tuple[Example, ...]
    type: Literal["examples"] = "examples"


@dataclass(frozen=True)
class Quote:
    """What a person wrote, set off so that it cannot pass for the judge's words or an order."""

    author: str
    text: str
    type: Literal["quote"] = "quote"


@dataclass(frozen=True)
class Verbatim:
    """Fixed-width lines of at most 72 columns."""

    text: str
    type: Literal["verbatim"] = "verbatim"


@dataclass(frozen=True)
class Chart:
    """Where the picture goes. `text` is the same map in 72 columns, for readers without it."""

    text: str
    legend: str = ""
    """Explains the picture. The text map carries its own key."""
    type: Literal["chart"] = "chart"


Block = Paragraph | Tip | Bullets | Table | Examples | Quote | Verbatim | Chart


@dataclass(frozen=True)
class Highlight:
    """An event's part in a report's summary. Highlights with the same words share a line."""

    words: str
    """A whole sentence, or the words before the names: "You lost"."""
    names: tuple[str, ...] = ()
    tone: Tone = "plain"
    replaces: bool = False
    """Whether it replaces what the summary has said of these names so far."""
    in_full: bool = False
    """Whether every name must be shown, however many there are."""
    cause: str = ""
    """A few words that say how it happened, such as "when you fired". A highlight that
    `replaces` shows the cause of each piece's last action, or else its own."""

    @classmethod
    def naming(cls, words: str, names: tuple[str, ...], tone: Tone = "plain") -> Self | None:
        """None if there is nobody to name, as in an event of the first release."""
        return cls(words, names, tone) if names else None


@dataclass(frozen=True)
class Section:
    title: str
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Report:
    headline: str
    """What the reader must do, and by when."""
    masthead: str = ""
    """Which game, turn and seat this is."""
    lead: tuple[Block, ...] = ()
    sections: tuple[Section, ...] = ()
    footer: tuple[str, ...] = ()
    accent: str = "#35506b"
    link: str = ""
    """The address of its position on the board, where the judge serves one."""
