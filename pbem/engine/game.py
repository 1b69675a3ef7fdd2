"""The protocol that every game follows. S is its state, V a seat's view and O its options."""

import pickle
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from random import Random
from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict

from pbem.engine.choices import Choice
from pbem.engine.close_up import CloseUp
from pbem.engine.events import Event, Weight
from pbem.engine.grammar import Grammar
from pbem.engine.orders import Order, Outlook, Refused, S, V, Written
from pbem.engine.play import Play
from pbem.engine.report import Highlight, Section
from pbem.engine.scene import Scene
from pbem.engine.vocabulary import Vocabulary


class Options(BaseModel):
    """A game's `option=value` settings. Give each field a default and a description."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    def or_else(self, defaults: Mapping[str, object]) -> Self:
        """Return a copy with these values in place of the defaults. What was set stays."""
        unset = {name: defaults[name] for name in defaults.keys() - self.model_fields_set}
        return self.model_copy(update=unset)


O = TypeVar("O", bound=Options)  # noqa: E741


@dataclass(frozen=True, slots=True)
class Prompt:
    """A seat may act now."""

    seat: str
    task: str
    """What to do, as the report's first words: "Your move", "Choose H1's retreat"."""
    question: str = ""
    """The kind of question, which holds up every other order until it is answered."""
    owed: bool = True
    """False when the seat may act but nobody waits for it, as when its sealed orders are in."""
    needs_done: bool = True
    """Whether the turn stays open until DONE."""


@dataclass(frozen=True, slots=True)
class Turn:
    """A player-turn: one mail thread, and one token."""

    title: str
    """For subjects: "Setup", "Turn 3"."""
    part: str = ""
    """Distinguishes the player-turns that share a title."""
    number: int = 0
    """The game turn, as a moderator would name it. Setup is 0."""


@dataclass(frozen=True, slots=True)
class Outcome:
    result: str
    """As the rules name it: "un major", "p2", "draw"."""
    winners: tuple[str, ...]
    summary: str


OPENS_TURN = "*turn"
"""In `Game.phases`, marks a kind of event that is itself a heading of the log."""

Bot = Callable[[V, Prompt, Random], list[str]]
"""Writes one mail's orders from a view, which it may mark up. It is called while its seat owes."""


def clone(thing: S) -> S:
    """Make a deep copy. Pickling does it quicker than `copy.deepcopy`."""
    copied: S = pickle.loads(pickle.dumps(thing, pickle.HIGHEST_PROTOCOL))
    return copied


class Game(ABC, Generic[S, V, O]):
    """Pure rules: no I/O and no clock. States and views are dataclasses that pydantic can save."""

    id: str
    title: str
    other_titles: tuple[str, ...] = ()
    """What else NEW and RULES may call it, such as the name of a variant that is on by default."""
    blurb: str
    credit: str
    """Names the designers, and says that this is unofficial."""
    accent = "#35506b"
    short_format = ""
    """The `option=value` of a format that takes far fewer mails. HELP and invitations offer it."""
    starts: Mapping[str, str] = {}
    """Ways to start, with which its HELP begins: what follows NEW and the id, and what it gives."""
    version = 1
    """Of the rules and the saved state. Raise it when `upgrade` has work to do."""
    options_type: type[O]
    state_type: type[S]
    view_type: type[V]
    orders: Sequence[type[Order[S, V]]]
    names: str
    """A pattern for the upper-case words that mark a line as an order, such as ids and hexes."""
    piece_words: Collection[str] = ()
    """The upper-case words for kinds of piece and place, besides the vocabulary's kinds. A line
    that has one and a verb may have been meant as an order."""
    pointers: Mapping[str, str] = {}
    """Advice for verbs that players try but the game lacks."""
    auto_fix_order = ""
    """The standing order, if any, by which a player lets `auto_fix` act. Refusals offer it."""
    vocabulary: Vocabulary | None = None
    """The game's everyday words. Without them, orders must follow their syntax."""
    bots: Mapping[str, Bot[V]]
    """At least "random". The judge plays "standard" where there is one, and "expert" if asked."""
    referee: str | None = None
    """The seat, if any, that hears every event and is never timed out or rated."""
    pages: Sequence[Path] = ()
    """The rules, in Markdown, which RULES sends."""
    phases: Mapping[str, str] = {}
    """For the log's headings: the phase of each kind of event that is an action, or "" in a game
    without phases. An event of another kind is listed with the action before it."""
    neutral_side = ""
    """How the log names those who act for no seat: "the robots"."""
    templates: Path | None = None
    """A folder of templates that take the place of the judge's own for this game."""

    @abstractmethod
    def seats(self, options: O, players: int) -> tuple[str, ...]:
        """The seats. `players` is how many were named, for a game that lets that decide."""

    @abstractmethod
    def setup(self, options: O, seats: Sequence[str], maps: Mapping[str, str], play: Play) -> S:
        """The first state. `maps` has the text of each map that a moderator added, by name."""

    @abstractmethod
    def prompts(self, state: S) -> Sequence[Prompt]:
        """Who may act: at most one prompt a seat, and none once the game is over."""

    @abstractmethod
    def turn(self, state: S) -> Turn: ...

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None: ...

    @abstractmethod
    def resign(self, state: S, seat: str, play: Play) -> None:
        """Take a seat out for good. The game ends, or goes on without it."""

    @abstractmethod
    def view(self, state: S, viewer: str) -> V:
        """What a seat, WATCHER or ALL_SEEING knows, sharing nothing mutable with the state."""

    @abstractmethod
    def imagine(self, view: V, rng: Random) -> S:
        """A state that gives this view, with whatever is hidden made up."""

    @abstractmethod
    def describe(self, view: V) -> list[Section]:
        """The middle of a report: a Chart, then the orders to give now, then the position."""

    @abstractmethod
    def draw(self, view: V, events: Sequence[Event]) -> Scene:
        """The picture, with the events since the viewer's last report."""

    # Optional: listing, reading and running orders.

    def close_up(self, view: V, name: str) -> CloseUp | None:
        """The close-up of a piece or place, named in capitals. None if the viewer knows of none."""
        return None

    def choices(self, view: V) -> Sequence[Choice]:
        """The first steps of every order that the viewer can give now, free text aside."""
        return ()

    def whereabouts(self, view: V) -> Iterable[tuple[str, str]]:
        """Each piece in a view, with each place that it stands on, or "" if it is off the map."""
        return ()

    def asked_piece(self, view: V) -> str:
        """The piece that the open question is about. See `Vocabulary.unnamed`."""
        return ""

    def arrange(self, state: S, seat: str, orders: list[Written[S, V]]) -> list[Written[S, V]]:
        """Put a mail's orders in running order. A game may also merge them, or raise Refused."""
        return sorted(orders, key=lambda written: written.order.rank(state, seat))

    def auto_fix(self, state: S, seat: str, order: Order[S, V], refusal: Refused) -> str:
        """The order to run in place of a refused one, if the seat has asked for that."""
        return ""

    def outlook(self, view: V) -> Outlook[S, V]:
        """What a trial checks orders against, from the last position that is certain."""
        return Outlook()

    def suppose_ready(self, state: S, seat: str, order: Order[S, V]) -> None:
        """For a plan, change an imagined state as if all that an order waits for had gone well."""

    def suppose_done(self, state: S, seat: str, order: Order[S, V]) -> None:
        """For a plan, change an imagined state as if an order that needs dice had gone well."""

    def timeout(self, view: V, prompt: Prompt, rng: Random) -> list[str]:
        """The orders that pass a turn at a deadline. By default the bot makes them."""
        return self.best_bot(view, prompt, rng)

    def reword(self, line: str) -> str:
        """Move the verb to the front, in a game whose orders may start with something else."""
        return line

    # Optional: reports, saved states and maps.

    def goal(self, view: V) -> str:
        """How the viewer wins, in a few sentences. The board shows it to a newcomer."""
        return self.blurb

    def highlight(self, view: V, event: Event) -> Highlight | None:
        """Word an event for the summary at the top of a report, or give None to leave it out."""
        return Highlight(event.text) if event.weight > Weight.ROUTINE else None

    def alert(self, view: V) -> Highlight | None:
        """One sentence to head the summary, when the game is about to be decided."""
        return None

    def is_story(self, view: V) -> bool:
        """Whether the log matters more than the map now. A report then begins with it."""
        return False

    def condense(self, events: Sequence[Event]) -> Sequence[Event]:
        """Shorten the events that one reader is to be told. Every roll must stay."""
        return events

    def upgrade(self, saved: dict[str, Any], version: int) -> dict[str, Any]:
        """Turn a state saved by an earlier version into today's."""
        return saved

    def check_map(self, text: str) -> None:
        """Raise Refused unless this is a sound map for this game."""
        raise Refused(f"{self.title} has no maps.")

    # Optional: for tests and case files.

    def audit(self, state: S) -> None:
        """Raise AssertionError if an invariant is broken. Tests call it after every bot's mail."""

    def stage(self, options: O, lines: Sequence[Sequence[str]]) -> S:
        """Build a case's position from its setting-up lines. Raise ValueError for a bad one."""
        raise ValueError(f"{self.title} has no cases")

    def fact(self, state: S, words: Sequence[str]) -> bool:
        """Whether a case's fact holds. Raise ValueError for an unknown one."""
        raise ValueError(f"{self.title} has no cases")

    # These have defaults that suit most games.

    def copy(self, state: S) -> S:
        return clone(state)

    def seat_name(self, seat: str) -> str:
        """A seat as a report names it: "the UN"."""
        return seat

    @property
    def has_maps(self) -> bool:
        return "map" in self.options_type.model_fields

    @property
    def can_pass(self) -> bool:
        """Whether the game has its own way to pass a turn at a deadline."""
        return type(self).timeout is not Game.timeout

    @property
    def best_bot(self) -> Bot[V]:
        return self.bots.get("standard") or self.bots["random"]

    @cached_property
    def grammar(self) -> Grammar[Order[S, V]]:
        return Grammar(self.orders, self.names, self.pointers, self.reword, self.vocabulary)

    def written(self, lines: Sequence[str]) -> list[Written[S, V]]:
        """Read orders that are known to be well formed: a bot's, or those that have waited."""
        return list(map(self._read_known, lines))

    @cached_property
    def _read_known(self) -> Callable[[str], Written[S, V]]:
        """A cached parser. Orders are immutable, and the same lines come again and again."""
        return lru_cache(maxsize=8192)(lambda line: Written(line, self.grammar.parse(line)))

    def owed(self, state: S) -> list[Prompt]:
        return [prompt for prompt in self.prompts(state) if prompt.owed]


AnyGame = Game[Any, Any, Any]
