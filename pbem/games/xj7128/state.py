"""A game's state. Everyone knows the `PublicState`, and only some seats know the rest."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from pbem.engine.events import ALL_SEEING
from pbem.engine.game import Outcome
from pbem.games.xj7128.catalogue import STARS, TRAITS, Adventure, Arm, Way
from pbem.tabletop.squares import Square

REFEREE = "referee"

Scenario = Literal["duel", "raid", "campaign"]
Duty = Literal["aim", "evade", "repair", "scan"]
Move = Literal["", "advance", "retreat"]
Fate = Literal["", "destroyed", "captured", "gone"]


@dataclass
class Loadout:
    ranges: dict[str, int]
    """Each weapon that can be fired, and its range."""
    stores: dict[str, int]
    fields: bool

    def has(self, item: str) -> bool:
        return self.stores.get(item, item in self.ranges) > 0

    @property
    def weapons(self) -> list[str]:
        return [weapon for weapon in self.ranges if self.has(weapon)]

    def spend(self, item: str) -> None:
        if item in self.stores:
            self.stores[item] -= 1


@dataclass(frozen=True)
class Identity:
    hull: str
    allegiance: str
    """Lawful, pirate or alien."""


@dataclass
class Ship:
    """A ship's sheet."""

    seat: str
    identity: Identity
    structure: int
    acceleration: int
    loadout: Loadout
    crew: int = 0


@dataclass
class Track:
    """What everyone sees of a ship in a battle (3.5)."""

    id: str
    seat: str
    side: str
    at: Square
    heading: int
    speed: int = 0
    hits: int = 0
    fate: Fate = ""
    trail: tuple[Square, ...] = ()
    """The squares of its last move."""
    identity: Identity | None = None
    answer_by: int = 0
    """The round by which it must answer a hail, if one is open."""
    fired_on: tuple[str, ...] = ()
    """The sides that it has shot at."""
    berth: str = ""
    """The station in which it has docked (3.11)."""
    damage_dice: int = 0
    """The d10s of all its hits. Everyone sees which weapons hit, but not what they rolled."""


@dataclass
class Probe:
    at: Square
    goal: Square
    fuel: int


@dataclass
class Intel:
    """What one side alone knows."""

    identities: dict[str, Identity] = field(default_factory=dict)
    scans: dict[str, Loadout] = field(default_factory=dict)
    mines: list[Square] = field(default_factory=list)
    probes: list[Probe] = field(default_factory=list)
    duties: dict[str, Duty] = field(default_factory=dict)
    """What each seat of the crew does in every round, until it says otherwise (3.10)."""


@dataclass(frozen=True)
class Plan:
    """One ship's sealed orders. With none, it coasts and does not fire."""

    weapon: str = ""
    target: str = ""
    defend: bool = False
    action: Literal["", "steer", "hail", "mine", "probe", "surrender", "dock"] = ""
    heading: int | None = None
    speed: int | None = None
    hailed: str = ""
    goal: Square = 0
    identify: bool = False
    station: str = ""


@dataclass
class Battle:
    tracks: dict[str, Track]
    war: bool
    round: int = 1

    @property
    def flying(self) -> list[Track]:
        return [track for track in self.tracks.values() if not track.fate]

    @property
    def sides(self) -> list[str]:
        """The sides that still have a ship flying."""
        return list(dict.fromkeys(track.side for track in self.flying))

    def fleet(self, seat: str) -> list[Track]:
        return [track for track in self.flying if track.seat == seat]

    def enemies(self, side: str) -> list[Track]:
        return [track for track in self.flying if track.side != side]

    def is_docked(self, track: Track) -> bool:
        return bool(track.berth) and not self.tracks[track.berth].fate

    def docked_in(self, station: Track) -> list[Track]:
        return [track for track in self.flying if track.berth == station.id]

    def ship_of_crew(self, seat: str) -> Track | None:
        """The ship on which a player with none to fly serves: the first that an ally flies."""
        side = self.side_of(seat)
        ships = (each for each in self.flying if each.side == side and each.seat != REFEREE)
        return None if self.fleet(seat) else next(ships, None)

    def side_of(self, seat: str) -> str | None:
        """A seat's side. A player with no ship is on the other players' side, if they share one."""
        crewed = [track for track in self.tracks.values() if track.seat != REFEREE]
        sides = {track.side for track in [t for t in crewed if t.seat == seat] or crewed}
        return sides.pop() if len(sides) == 1 else None


@dataclass
class Character:
    seat: str
    traits: dict[str, float]
    arms: dict[str, Arm]
    title: str = ""
    known: bool = False
    """Whether the players may read this sheet."""
    items: list[str] = field(default_factory=list)

    @property
    def movement(self) -> float:
        return round(self.traits["vitality"] / 10, 1)

    @property
    def own_traits(self) -> list[str]:
        """Those beyond the four that everyone has (1.4)."""
        return [trait for trait in self.traits if trait not in TRAITS]


@dataclass
class Fighter:
    """What everyone sees of a character in a fight."""

    name: str
    seat: str
    side: int
    drawn: str = ""
    wounds: int = 0
    stun: int = 0
    out: bool = False
    at: float = 0
    """In metres, along the line on which the fight is held (1.5)."""
    fled: bool = False


@dataclass(frozen=True)
class FightPlan:
    """One fighter's sealed order: a move, and to draw a weapon or to shoot."""

    draw: str = ""
    target: str = ""
    stun: bool = False
    move: Move = ""


@dataclass
class Fight:
    fighters: dict[str, Fighter]
    all_traits: bool
    opener: int | None = None
    """The side that won surprise, during the round in which only it acts."""
    round: int = 1

    @property
    def standing(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if not (fighter.out or fighter.fled)]

    @property
    def active(self) -> list[Fighter]:
        return [fighter for fighter in self.standing if self.opener in (None, fighter.side)]

    def fighters_of(self, seat: str) -> list[Fighter]:
        return [fighter for fighter in self.active if fighter.seat == seat]

    def foes(self, side: int) -> list[Fighter]:
        return [fighter for fighter in self.standing if fighter.side != side]


@dataclass
class Story:
    star: str
    routes: list[tuple[str, str, float]]
    mustering: list[str]
    """The players who may still change their characters."""
    awaited: list[str]
    """The players who have yet to answer the referee."""
    scene: int = 0
    encounters: int = 0
    day: float = 0
    journey: tuple[str, ...] = ()
    new_stars: dict[str, tuple[int, int]] = field(default_factory=dict)
    """Each star that the referee has added, with its place on the chart."""
    places: dict[str, list[str]] = field(default_factory=dict)
    """The places that the party has visited at each star, the latest last."""
    place: str = ""
    offered: list[str] = field(default_factory=list)
    """The choices that the present chapter gives the players."""

    @property
    def stars(self) -> dict[str, tuple[int, int]]:
        return STARS | self.new_stars

    def begin_play(self, seat: str) -> None:
        """Stop a player from changing their character any more (1.2)."""
        self.mustering = [each for each in self.mustering if each != seat]

    def stop_waiting_for(self, seat: str) -> None:
        self.awaited = [each for each in self.awaited if each != seat]
        self.begin_play(seat)


@dataclass
class PublicState:
    scenario: Scenario
    players: list[str]
    """The seats still in the game, without the referee."""
    refereed: bool
    rounds: int
    tactics: bool
    battle: Battle | None = None
    fight: Fight | None = None
    story: Story | None = None
    sealed: list[str] = field(default_factory=list)
    """The seats whose orders for this round are in."""
    ending: Outcome | None = None
    budget: int = 0
    """What each seat of a duel spends on ships (2.4). With 0, each has one cruiser."""

    @property
    def buying(self) -> bool:
        """Whether the seats are still choosing their fleets."""
        return self.battle is not None and not self.battle.tracks

    @property
    def seats(self) -> list[str]:
        return [REFEREE, *self.players] if self.refereed else list(self.players)

    def has_pieces(self, seat: str) -> bool:
        """Whether a seat has a ship or a fighter to give orders to in this round."""
        if self.buying:
            return seat in self.players
        return bool(
            self.battle.fleet(seat) if self.battle else self.fight and self.fight.fighters_of(seat)
        )

    @property
    def unsealed(self) -> list[str]:
        return [seat for seat in self.seats if self.has_pieces(seat) and seat not in self.sealed]


@dataclass
class Progress:
    """The referee's adventure, and how far it has been played (4.6)."""

    adventure: Adventure
    chapter: str = ""
    result: Literal["", "success", "failure"] = ""
    """How the chapter's last test, fight or battle went for the players."""

    @property
    def ways(self) -> list[Way]:
        """The chapters that can come next."""
        if not (chapter := self.adventure.chapter(self.chapter)):
            return [Way(self.adventure.chapters[0].name)]
        fitting = [way for way in chapter.next if way.after in ("", self.result)]
        return fitting if self.result and fitting else list(chapter.next)


@dataclass
class Known:
    """What a state and a view both hold. A view has only the entries that its viewer knows."""

    table: PublicState
    ships: dict[str, Ship] = field(default_factory=dict)
    intel: dict[str, Intel] = field(default_factory=dict)
    plans: dict[str, Plan] = field(default_factory=dict)
    characters: dict[str, Character] = field(default_factory=dict)
    deeds: dict[str, FightPlan] = field(default_factory=dict)
    purchases: dict[str, list[str]] = field(default_factory=dict)
    """The classes that each seat has bought, while they are sealed."""
    notes: dict[str, list[str]] = field(default_factory=dict)
    """The notes on each character's sheet, which only its seat and the referee read."""
    progress: Progress | None = None
    drafting: bool = False
    """Only while a seat plans: its orders so far are shown as sealed, and more can be added."""

    def character_of(self, seat: str) -> str:
        return next(name for name, each in self.characters.items() if each.seat == seat)


@dataclass
class State(Known):
    def note_result(self, *, success: bool) -> None:
        """Record how a test, a fight or a battle went, for the adventure's next chapter."""
        if self.progress:
            self.progress.result = "success" if success else "failure"

    def begin_play(self, names: Iterable[str]) -> None:
        """Stop the players of these characters from changing them any more (1.2)."""
        if story := self.table.story:
            for name in names:
                story.begin_play(self.characters[name].seat)

    def drop_sealed_orders(self) -> None:
        self.table.sealed = []
        self.plans = {}
        self.deeds = {}
        self.purchases = {}


@dataclass
class View(Known):
    viewer: str = ALL_SEEING

    @property
    def sees_all(self) -> bool:
        return self.viewer in (REFEREE, ALL_SEEING)
