"""Removes a player's addresses, names and words from what is stored for other people."""

import html
import json
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from email import message_from_bytes
from email.errors import MessageError
from email.header import decode_header, make_header
from functools import partial
from typing import Any

from sqlalchemy import ColumnElement, case
from sqlmodel import col, func, select, update

from pbem.config import Settings
from pbem.service import players
from pbem.service.matches.live_game import load_game
from pbem.service.transaction import Transaction
from pbem.store.tables import (
    TEXT_REMOVED,
    UNFINISHED,
    Alias,
    Audit,
    Entry,
    GameRecord,
    Inbox,
    InboxState,
    Message,
    Outbox,
    OutboxState,
    Player,
    Seat,
)

FORMER_PLAYER = "A former player"

_NO_ADDRESS = "(address removed)"
_NO_WORDS = "(Removed at its writer's request.)"
_LONGEST_SEARCHED = 200_000
_ROWS_AT_ONCE = 100
_IS_HANDLED = col(Inbox.state) == InboxState.HANDLED
_IS_SENT = col(Outbox.state) == OutboxState.SENT
_PROSE = {"text", "headline", "subject", "author", "footer", "rows", "head", "note", "title"}
"""The fields of a letter that people read. The others hold orders, views and tokens."""


@dataclass(frozen=True)
class Search:
    """The stored mail, by id, that has been read and does not name a player."""

    words: frozenset[str] = frozenset()
    """The names and addresses that were looked for."""
    incoming: frozenset[int] = frozenset()
    sent: frozenset[str] = frozenset()
    """By Message-ID, since the outbox uses the ids of deleted rows again."""


class Traces:
    """All by which the judge has known one player. Make it before their account is changed."""

    def __init__(self, tx: Transaction, player: Player) -> None:
        self._tx = tx
        self.addresses = _addresses(tx, player)
        self._games = _games(tx, player)
        self._names = {player.called, *player.known_as}
        self._names |= {address.partition("@")[0] for address in self.addresses}
        self._first_words = {re.split(r"\W", name.lower())[0] for name in self._names}
        self._address = re.compile(rf"(?i)(?<![\w.+-]){_any_of(self.addresses)}(?![\w-]|\.\w)")
        self._name = re.compile(rf"(?<![\w@.]){_any_of(self._names)}(?![\w@])")
        self._author = re.compile(rf"{_any_of(self._names)} \(")

    @property
    def _words(self) -> frozenset[str]:
        return frozenset({*self._names, *self.addresses})

    def search(self) -> Search:
        """Read all stored mail. This is the slow part of forgetting, and it needs no lock."""
        session = self._tx.session
        handled = select(Inbox.id, Inbox.raw).where(_IS_HANDLED, ~self._is_unsearched())
        incoming = session.exec(handled.execution_options(yield_per=_ROWS_AT_ONCE))
        unnamed = frozenset(mail_id for mail_id, raw in incoming if not self._may_be_named_in(raw))
        letters = select(Outbox.message_id, Outbox.subject, Outbox.text).where(_IS_SENT)
        sent = session.exec(letters.execution_options(yield_per=_ROWS_AT_ONCE))
        others = (key for key, subject, text in sent if not self._is_named_in(f"{subject}\n{text}"))
        return Search(self._words, unnamed, frozenset(others))

    def remove(self, search: Search) -> None:
        """Remove the player from every table. Mail that `search` cleared is not read again."""
        if not self._words <= search.words:  # The same mail has given them a new name.
            search = Search()
        self._delete_incoming(search.incoming)
        self._delete_sent(search.sent)
        self._rewrite_unsent()
        for record in self._tx.all(GameRecord, col(GameRecord.id).in_(self._games)):
            self._rewrite_game(record)
        for column in (Audit.moderator, Audit.command, Message.text, Outbox.fault):
            self._remove_addresses_from(column)
        self._tx.delete(Alias, col(Alias.address).in_(self.addresses))

    def _without_addresses(self, text: str) -> str:
        return self._address.sub(_NO_ADDRESS, text)

    def _without_names(self, text: str) -> str:
        """Remove addresses and names."""
        return self._name.sub(FORMER_PLAYER, self._without_addresses(text))

    def _is_named_in(self, text: str) -> bool:
        if not self._has_first_word(text):
            return False
        return bool(self._address.search(text) or self._name.search(text))

    def _has_first_word(self, text: str) -> bool:
        """Whether the start of any name or address is here. It is much quicker than a pattern."""
        lowered = text.lower()
        return any(word in lowered for word in self._first_words)

    def _is_unsearched(self) -> ColumnElement[bool]:
        """Mail that is deleted unread: that of the player's games, and any that is very long."""
        is_long = func.length(Inbox.raw) > _LONGEST_SEARCHED
        return func.coalesce(Inbox.game_id, 0).in_(self._games) | is_long

    def _delete_incoming(self, cleared: Collection[int]) -> None:
        """Keep only the sender of other people's handled mail that may name or quote the player."""
        session = self._tx.session
        ids = session.exec(select(Inbox.id).where(_IS_HANDLED))
        for some in _batches([each for each in ids if each not in cleared]):
            unread = case((self._is_unsearched(), None), else_=col(Inbox.raw))
            mails = select(Inbox.id, Inbox.sender, unread).where(col(Inbox.id).in_(some))
            for mail_id, sender, raw in session.exec(mails).all():
                if raw is None or self._may_be_named_in(raw):
                    left = f"From: {sender}\n\nDeleted by another player's FORGET ME.\n".encode()
                    session.exec(update(Inbox).where(col(Inbox.id) == mail_id).values(raw=left))

    def _may_be_named_in(self, raw: bytes) -> bool:
        try:
            return self._is_named_in(_all_text(raw))
        except (LookupError, ValueError, MessageError, RecursionError):
            return True

    def _delete_sent(self, cleared: Collection[str]) -> None:
        """Delete the whole text of each sent mail that names the player.

        It is not edited: in a reply that quotes it, the missing lines would count as typed.
        In other people's unfinished games only addresses count, since a name may be any word.
        """
        tx = self._tx
        unfinished = select(GameRecord.id).where(col(GameRecord.status).in_(UNFINISHED))
        other_games = set(tx.session.exec(unfinished)) - self._games
        sent = tx.session.exec(select(Outbox.id, Outbox.message_id).where(_IS_SENT))
        batches = _batches([mail_id for mail_id, key in sent if key not in cleared])
        for mail in (row for some in batches for row in tx.all(Outbox, col(Outbox.id).in_(some))):
            text = f"{mail.subject}\n{mail.text}"
            only_addresses = mail.game_id in other_games and mail.to not in tx.settings.moderators
            if self._is_named_in(text) and (not only_addresses or self._address.search(text)):
                mail.subject = self._without_names(mail.subject)
                mail.text = TEXT_REMOVED
                mail.letter = ""

    def _rewrite_unsent(self) -> None:
        """Edit the mail that is still to go. It is never dropped, since it may be a report."""
        for mail in self._tx.all(Outbox, Outbox.state != OutboxState.SENT):
            rewrite = self._without_addresses
            if mail.game_id in self._games:
                rewrite = self._without_names
            elif mail.game_id is None:
                rewrite = self._without_listed_names
            mail.subject = rewrite(mail.subject)
            if mail.text and self._is_named_in(mail.text):  # It was sent once, and bounced.
                mail.text = TEXT_REMOVED
            if mail.letter and self._has_first_word(mail.letter):
                drop_words = partial(self._without_words, rewrite)
                letter = json.loads(mail.letter, object_hook=drop_words)
                edited = self._without_addresses(_dump(_rewritten(letter, rewrite)))
                if edited != _dump(json.loads(mail.letter)):
                    mail.letter = edited

    def _without_listed_names(self, text: str) -> str:
        """Remove addresses, and a name that fills a cell or stands before its seat."""
        if text in self._names:
            return FORMER_PLAYER
        return self._without_addresses(self._author.sub(f"{FORMER_PLAYER} (", text))

    def _without_words(self, rewrite: Callable[[str], str], block: dict[str, Any]) -> Any:
        author = block["author"] if block.get("type") == "quote" else ""
        is_theirs = self._author.match(author) or self._address.match(author)
        return block | {"text": _NO_WORDS} if is_theirs and rewrite(author) != author else block

    def _rewrite_game(self, record: GameRecord) -> None:
        """Remove the name from a game's log, result and messages. Its orders and dice stay."""
        tx = self._tx
        live = load_game(tx, record)
        sides = _any_of([live.side(seat) for seat in live.seats])
        holder = re.compile(rf"(?<!\w){_any_of(self._names)}(?= \({sides}\))")
        log = select(Entry.id, Entry.events).where(Entry.game_id == record.id)
        for entry_id, saved in tx.session.exec(log).all():
            events = json.loads(saved)
            edited = _rewritten(events, partial(holder.sub, FORMER_PLAYER))
            if edited != events:
                tx.session.get_one(Entry, entry_id).events = _dump(edited)
        record.summary = self._without_names(record.summary)
        for seat in live.members:
            seat.thread_subject = self._without_names(seat.thread_subject)
        for message in tx.all(Message, Message.game_id == record.id):
            message.text = self._without_names(message.text)

    def _remove_addresses_from(self, column: Any) -> None:
        for address in self.addresses:
            for row in self._tx.all(column.class_, column.icontains(address, autoescape=True)):
                setattr(row, column.key, self._without_addresses(getattr(row, column.key)))


def what_remains(settings: Settings) -> list[str]:
    """What `Traces.remove` leaves, in words for the player."""
    remains = [
        "Your games, with their names, orders, dice and results, but not your name. Words that "
        "were orders in a game, such as a character's speech, stay in its log.",
        "Your name or address in other people's mail, if the judge has yet to run that mail.",
        "Your name, but not your address, in mail about games under way that you had no part in, "
        "for up to 60 days after it is sent. Also your name wherever someone else typed it "
        "outside your games, as in a moderator's command.",
        "A checksum of each mail that you sent, so that none can run twice.",
        "Mail that other people have already received, and the host's logs, settings and backups.",
    ]
    if settings.imap_host:
        how_long = "for 60 days" if settings.imap_delete_old else "until the host deletes it"
        remains.append(f"Mail in the judge's account at its mail provider, {how_long}.")
    return remains


def _addresses(tx: Transaction, player: Player) -> list[str]:
    """The present address, the proved aliases, and earlier addresses that nobody else now has."""
    aliases = tx.all(Alias, Alias.player_id == player.id, Alias.proved)
    earlier = [each for each in player.earlier_addresses if not players.find_player(tx, each)]
    return [player.address, *(alias.address for alias in aliases), *earlier]


def _games(tx: Transaction, player: Player) -> set[int]:
    """The ids of the games in which the player has a place, has written or has left a seat."""
    seated = select(Seat.game_id).where(Seat.player_id == player.id)
    written = select(Message.game_id).where(Message.player_id == player.id)
    barred = tx.session.exec(select(GameRecord.id, GameRecord.barred))
    left = [game_id for game_id, player_ids in barred if player.id in player_ids]
    return {*tx.session.exec(seated), *tx.session.exec(written), *left}


def _batches(ids: Sequence[int]) -> Iterator[Sequence[int]]:
    return (ids[start : start + _ROWS_AT_ONCE] for start in range(0, len(ids), _ROWS_AT_ONCE))


def _any_of(texts: Collection[str]) -> str:
    """A pattern for any of these texts, even one that is wrapped or quoted at a space."""
    longest_first = sorted(filter(str.strip, texts), key=len, reverse=True)
    patterns = (r"[\s>|]+".join(map(re.escape, text.split())) for text in longest_first)
    return f"(?:{'|'.join(patterns) or '(?!)'})"


def _all_text(raw: bytes) -> str:
    """Every header and text part of a mail, decoded, with its quotations."""
    texts = []
    for part in message_from_bytes(raw).walk():
        for value in part.values():
            texts.append(str(make_header(decode_header(value))))
        payload = part.get_payload(decode=True)
        if isinstance(payload, bytes):
            texts.append(payload.decode(part.get_content_charset("utf-8"), errors="replace"))
    return html.unescape("\n".join(texts))


def _rewritten(value: Any, rewrite: Callable[[str], str], field: str = "") -> Any:
    """A copy of some JSON, with `rewrite` applied to its prose."""
    if isinstance(value, dict):
        return {key: _rewritten(each, rewrite, key) for key, each in value.items()}
    if isinstance(value, list):
        return [_rewritten(each, rewrite, field) for each in value]
    return rewrite(value) if isinstance(value, str) and field in _PROSE else value


def _dump(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
