"""A stored game, loaded for one transaction: its seats, its state, its log and who knows what."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

from sqlalchemy import bindparam
from sqlalchemy.orm import defer
from sqlmodel import col, func, select

from pbem.engine.events import ALL_SEEING, WATCHER, Event
from pbem.engine.game import AnyGame, Prompt
from pbem.engine.match import Match, adapter, load, save
from pbem.engine.orders import Refused
from pbem.engine.queue import prompt_for
from pbem.engine.registry import find_game, is_working
from pbem.engine.run import Run
from pbem.service.errors import catch_fault
from pbem.service.logs import about_game
from pbem.service.matches.options import read_judge_options
from pbem.service.transaction import Transaction
from pbem.store.tables import UNDER_WAY, Entry, GameRecord, Player, Seat

EVENTS = adapter(list[Event])

_ENTRIES_AFTER = (
    select(Entry)
    .where(Entry.game_id == bindparam("game_id"), col(Entry.id) > bindparam("id"))
    .order_by(col(Entry.id))
    .options(defer(Entry.snapshot))  # type: ignore[arg-type]
    .execution_options(autoflush=False)  # `log` has flushed each entry.
)


class Unloadable(Refused):
    """A game's plug-in or its saved state does not load. `write_replies` halts that game."""


def read_match(kind: str, saved: str, version: int) -> Match[Any] | None:
    """Load a saved match. If that fails, log why and give None."""
    with catch_fault(f"A saved game of {kind} does not load"):
        return load(find_game(kind), saved, version)
    return None


def load_game(tx: Transaction, record: GameRecord) -> "LiveGame":
    """Load a game, or give the one that this transaction has already loaded."""
    key = LiveGame, record.id
    if key not in tx.cache:
        tx.cache[key] = LiveGame(tx, record)
    live: LiveGame = tx.cache[key]
    return live


class LiveGame:
    def __init__(self, tx: Transaction, record: GameRecord) -> None:
        self.tx = tx
        self.record = record
        self.options = read_judge_options(record.options)
        self.members = list(tx.all(Seat, game_id=record.id))
        """The seats, then the watchers."""

    @cached_property
    def game(self) -> AnyGame:
        if not is_working(self.record.kind):
            raise self._unloadable(f"the plug-in {self.record.kind} is missing or broken")
        return find_game(self.record.kind)

    @cached_property
    def match(self) -> Match[Any]:
        return self._load(self.record.saved, self.record.version)

    def _load(self, saved: str, version: int) -> Match[Any]:
        with about_game(self.record.name):
            match = read_match(self.game.id, saved, version)
        if match is None:
            raise self._unloadable("its saved state does not load")
        return match

    def _unloadable(self, cause: str) -> Unloadable:
        self.tx.unloadable[self.record.id] = cause
        legal = "No clock runs in it until the moderator has fixed that."
        return Unloadable(f"{self.record.name} is halted, because {cause}.", legal=legal)

    def require_loadable(self) -> None:
        """Raise Unloadable unless the plug-in and the saved state both load."""
        _ = self.match

    def loads(self) -> bool:
        """Whether the plug-in and the saved state both load. If not, the game is halted."""
        try:
            self.require_loadable()
        except Unloadable:
            return False
        return True

    @property
    def under_way(self) -> bool:
        return self.record.status in UNDER_WAY

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in self.members if seat.name != WATCHER]

    @property
    def contenders(self) -> list[Seat]:
        """The seats that can still win."""
        referee = self.game.referee if is_working(self.record.kind) else None
        return [seat for seat in self.seats if not seat.resigned and seat.name != referee]

    def seat_of(self, player: Player) -> Seat | None:
        """The row in which a player sits, watches or is invited."""
        return next((seat for seat in self.members if seat.player_id == player.id), None)

    def player_in(self, seat: Seat) -> Player | None:
        return self.tx.get(Player, seat.player_id) if seat.player_id else None

    def who(self, seat: Seat) -> str:
        """A seat and its holder, as in "the bot (the Web)"."""
        if player := self.player_in(seat):
            holder = player.called
        else:
            holder = "the bot" if seat.bot else "nobody"
        return f"{holder} ({self.side(seat)})"

    def side(self, seat: Seat) -> str:
        """What the game calls a seat, as in "the Web"."""
        return self.game.seat_name(seat.name) if is_working(self.record.kind) else seat.name

    def prompt(self, seat: Seat) -> Prompt | None:
        prompts = self.game.prompts(self.match.state) if self.under_way else ()
        return prompt_for(seat.name, prompts)

    def is_current(self, seat: Seat) -> bool:
        """Whether a seat may see the game as it stands, rather than as of its last report."""
        if not self.under_way or self.prompt(seat):
            return True
        draft = self.tx.drafts.find(seat.player_id, self.record)
        return draft is not None and draft.up_to_date

    def known_match(self, seat: Seat) -> Match[Any]:
        """The match as of the moment that a seat may see. It still holds every secret."""
        if self.is_current(seat):
            return self.match
        return self.match_at(seat.told, seat.seen, seat.seen_version)

    def match_at(self, entry_id: int, changed: str = "", version: int = 0) -> Match[Any]:
        """The match after a log entry. `changed` is its snapshot, if standing orders changed it."""
        if changed:
            return self._load(changed, version)
        entry = self.tx.get_one(Entry, entry_id)
        return self._load(entry.snapshot, entry.version)

    def viewer(self, seat: Seat) -> str:
        """Whose view a seat gets: its own, until the end of the game shows everything."""
        return seat.name if self.under_way else ALL_SEEING

    def log(self, run: Run, *, receipted: bool = False) -> Entry:
        """Save the match, and add a run's orders, events and dice to the log."""
        record = self.record
        if run.new_turn:
            record.turn += 1
        record.saved = save(self.game, self.match)
        record.version = self.game.version
        self.tx.drew_dice |= bool(run.play.rolls)
        turn = self.game.turn(self.match.state)
        entry = Entry(
            game_id=record.id,
            at=self.tx.now,
            turn=record.turn,
            title=turn.title,
            game_turn=turn.number,
            orders=[list(pair) for pair in run.ran],
            events=dump_events(run.play.events),
            rolls=" ".join(map(str, run.play.rolls)),
            seed_index=len(record.old_seeds),
            snapshot=record.saved,
            version=record.version,
            resigned=[seat.name for seat in self.seats if seat.resigned],
            receipted=receipted,
        )
        return self.tx.add(entry)

    def entries(self, *where: Any) -> Sequence[Entry]:
        return self.tx.all(Entry, Entry.game_id == self.record.id, *where)

    def entries_after(self, entry_id: int) -> Sequence[Entry]:
        which = {"game_id": self.record.id, "id": entry_id}
        return self.tx.session.exec(_ENTRIES_AFTER, params=which).all()


def last_entry_id(tx: Transaction, game_id: int) -> int:
    """The id of a game's last log entry, or 0 if it has not begun."""
    return tx.session.exec(select(func.max(Entry.id)).where(Entry.game_id == game_id)).one() or 0


def dump_events(events: list[Event]) -> str:
    return EVENTS.dump_json(events, exclude_defaults=True).decode()


def heard(entry: Entry, viewer: str) -> list[Event]:
    """The events of a log entry that reach a viewer."""
    return [event for event in _load_events(entry.events) if event.reaches(viewer)]


@lru_cache(maxsize=1)  # Each seat's report tells of the same entry.
def _load_events(saved: str) -> list[Event]:
    events: list[Event] = EVENTS.validate_json(saved)
    return events
