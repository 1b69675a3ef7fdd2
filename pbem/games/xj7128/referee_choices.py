"""What the referee can order next, a step at a time."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count

from pbem.engine.choices import Choice
from pbem.games.xj7128.catalogue import (
    ARMS,
    HULLS,
    READY_MADE,
    STARTERS,
    STORES,
    TRAIT_TITLES,
    WEAPONS,
)
from pbem.games.xj7128.events import star_place
from pbem.games.xj7128.orders.grammar import is_legal
from pbem.games.xj7128.orders.names import PARTY, party
from pbem.games.xj7128.orders.sheets import ACCELERATIONS, ALLEGIANCES
from pbem.games.xj7128.rules.travel import journeys
from pbem.games.xj7128.space import CENTRE, HOURS
from pbem.games.xj7128.state import Story, View
from pbem.games.xj7128.steps import listing, offer, square_steps, step
from pbem.games.xj7128.wording import spell_trait
from pbem.tabletop.squares import square_name

# Where an order takes any name or number, these are offered. Others can be typed.
_STAR_NAMES = ("New Hope", "Far Lantern")
_FIGHT_RANGES = (5, 10, 20, 30)
_CREATURE_NAMES = ("Guard", "Worm", "Stranger")
_MODIFIERS = ("-20", "-10", "-5", "+5", "+10", "+20")
_DICE = ("1d6", "1d10", "2d10", "3d10", "4d10", "1d100")
_ROUTE_LENGTHS = (1, 2, 3, 4, 6, 8)
_FIRST_SPEEDS = (1, 2, 3, 5)
_STORE_COUNTS = (0, 2, 5, 10)


class Referee:
    """The referee's own orders. A method's `order` is the text that the earlier steps wrote."""

    def __init__(self, view: View) -> None:
        self.view = view

    def roots(self) -> Iterator[Choice]:
        yield from step("ROLL", "Roll dice", self._dice)
        yield from step("MODIFY", "Set a crew's modifier", self._crews)
        yield from step("SHEET", "Change a ship", self._ships)
        yield from offer(self.view, "HALT", "Stop the fight or battle", "HALT")
        if story := self.view.table.story:
            yield from step("CHAPTER", "Play a chapter", self._chapters)
            yield from step("ADVENTURE", "Take up an adventure", self._adventures)
            yield from step("TEST", "Test a trait", self._tested)
            yield from step("SHEET", "Change a character", self._characters)
            yield from step("SHEET", "Make a character", self._new_characters)
            yield from step("SHEET", "Make a ship", self._new_ship)
            yield from step("TRAVEL", "Travel", partial(self._destinations, story))
            yield from step("ROUTE", "Change a route", partial(self._route_starts, story))
            yield from step("STAR", "Add a star", partial(self._new_stars, story))
            yield from step("DOCK", "Put a ship in dock", self._ships_to_dock)
            yield from step("FIGHT", "Start a fight", self._first_fighters)
            yield from step("BATTLE", "Start a battle", partial(self._next_ships, "BATTLE", "{}"))

    def _endings(
        self,
        verb: str,
        order: str,
        endings: Iterable[object],
        then: Callable[[str], Iterable[Choice]] | None = None,
    ) -> Iterator[Choice]:
        """Complete the order with each ending. `then` lists what may be added to the result."""
        for ending in map(str, endings):
            whole = f"{order} {ending}"
            yield from offer(self.view, verb, ending, whole, then and partial(then, whole))

    def _setting(self, order: str, label: str, values: Iterable[object]) -> Iterator[Choice]:
        return step("SHEET", label, partial(self._endings, "SHEET", order, tuple(values)))

    def _chapters(self) -> Iterator[Choice]:
        ways = self.view.progress.ways if self.view.progress else []
        for name, choice in {way.chapter: way.choice for way in ways}.items():
            yield from offer(self.view, "CHAPTER", name, f"CHAPTER {name}", note=choice)

    def _adventures(self) -> Iterator[Choice]:
        for name, adventure in STARTERS.items():
            yield from offer(self.view, "ADVENTURE", adventure.title, f"ADVENTURE {name}")

    def _ships_to_dock(self) -> Iterator[Choice]:
        for name in self.view.ships:
            stations = partial(self._endings, "DOCK", f"DOCK {name} AT", self.view.ships)
            yield from step("DOCK", name, stations, piece=name)

    def _dice(self) -> Iterator[Choice]:
        return self._endings("ROLL", "ROLL", _DICE, partial(self._roll_options, "ROLL"))

    def _roll_options(self, verb: str, order: str) -> Iterator[Choice]:
        secret = partial(self._endings, verb, endings=["SECRET"])
        yield from secret(order)
        yield from self._endings(verb, order, _MODIFIERS, secret)

    def _crews(self) -> Iterator[Choice]:
        for name in self.view.ships:
            values = partial(self._endings, "MODIFY", f"MODIFY {name}", (*_MODIFIERS, 0))
            yield from step("MODIFY", name, values, piece=name)

    def _people(self) -> Iterator[tuple[str, str]]:
        """Each name that a test or a fight can use, with its piece. PARTY is not one piece."""
        yield PARTY.upper(), ""
        for name in self.view.characters:
            yield name, name

    def _tested(self) -> Iterator[Choice]:
        options = partial(self._roll_options, "TEST")
        for name, piece in self._people():
            sheets = [
                self.view.characters[each] for each in ([piece] if piece else party(self.view))
            ]
            own = dict.fromkeys(
                f"TRAIT {spell_trait(t)}" for sheet in sheets for t in sheet.own_traits
            )
            traits = [*map(str.upper, TRAIT_TITLES), *own]
            tests = partial(self._endings, "TEST", f"TEST {name}", traits, options)
            yield from step("TEST", name, tests, piece=piece)

    def _characters(self) -> Iterator[Choice]:
        for name in self.view.characters:
            yield from step("SHEET", name, partial(self._character_settings, name), piece=name)

    def _character_settings(self, name: str) -> Iterator[Choice]:
        for trait, title in TRAIT_TITLES.items():
            yield from self._setting(
                f"SHEET {name} {trait.upper()}", title, (*_MODIFIERS, 0, 50, 100)
            )
        for trait in self.view.characters[name].own_traits or ["luck"]:
            title = spell_trait(trait)
            yield from self._setting(f"SHEET {name} TRAIT {title}", title, (*_MODIFIERS, 50))
        yield from self._setting(f"SHEET {name} WEAPON", "Add a weapon", map(str.upper, ARMS))

    def _new_characters(self) -> Iterator[Choice]:
        for name in _CREATURE_NAMES:
            if name not in self.view.characters:
                order = f"SHEET {name}"
                copies = partial(
                    self._endings, "SHEET", order, [f"LIKE {each}" for each in READY_MADE]
                )
                yield from offer(
                    self.view, "SHEET", name, order, copies, note="its traits are rolled"
                )

    def _ships(self) -> Iterator[Choice]:
        for name in self.view.ships:
            yield from step(
                "SHEET", name, partial(self._ship_settings, f"SHEET {name}"), piece=name
            )

    def _ship_settings(self, order: str) -> Iterator[Choice]:
        yield from self._setting(f"{order} STRUCTURE", "Structure", _MODIFIERS)
        yield from self._setting(order, "Class", map(str.upper, HULLS))
        yield from self._setting(order, "Allegiance", ALLEGIANCES)
        yield from self._setting(f"{order} SEAT", "Seat", self.view.table.seats)
        yield from self._setting(f"{order} CA", "Acceleration", ACCELERATIONS)
        yield from self._setting(f"{order} FIELDS", "Fields", ("ON", "OFF"))
        for item in dict.fromkeys((*WEAPONS, *STORES)):
            counts = _STORE_COUNTS if item in STORES else (0, 1)
            yield from self._setting(f"{order} {item.upper()}", item.capitalize(), counts)

    def _new_ship(self) -> Iterator[Choice]:
        name = next(f"S{number}" for number in count(1) if f"S{number}" not in self.view.ships)
        allegiances = partial(self._endings, "SHEET", endings=ALLEGIANCES)
        return self._endings("SHEET", f"SHEET {name}", map(str.upper, HULLS), allegiances)

    def _destinations(self, story: Story) -> Iterator[Choice]:
        for star, (days, _) in journeys(story).items():
            yield from offer(
                self.view,
                "TRAVEL",
                star,
                f"TRAVEL {star}",
                place=star_place(star),
                note=f"{days:g} days",
            )

    def _route_starts(self, story: Story) -> Iterator[Choice]:
        for star in story.stars:
            ends = partial(self._routes, story, "ROUTE", f"ROUTE {star}")
            yield from step("ROUTE", star, ends, place=star_place(star))

    def _new_stars(self, story: Story) -> Iterator[Choice]:
        for name in _STAR_NAMES:
            yield from step("STAR", name, partial(self._routes, story, "STAR", f"STAR {name} NEAR"))

    def _routes(self, story: Story, verb: str, order: str) -> Iterator[Choice]:
        for star in story.stars:
            lengths = partial(self._endings, verb, f"{order} {star}", (*_ROUTE_LENGTHS, "NONE"))
            yield from step(verb, star, lengths, place=star_place(star))

    def _first_fighters(self, order: str = "FIGHT", label: str = "{}") -> Iterator[Choice]:
        for name, piece in self._people():
            longer = f"{order} {name}"
            if any(is_legal(self.view, f"{longer} VS {other}") for other, _ in self._people()):
                then = partial(self._after_first_fighter, longer)
                yield from step("FIGHT", label.format(name), then, piece=piece)

    def _after_first_fighter(self, order: str) -> Iterator[Choice]:
        yield from self._opponents(f"{order} VS", "Against {}")
        yield from self._first_fighters(order, "With {}")

    def _opponents(self, order: str, label: str) -> Iterator[Choice]:
        for name, piece in self._people():
            longer = f"{order} {name}"
            if is_legal(self.view, longer):
                then = partial(self._after_opponent, longer)
                yield from step("FIGHT", label.format(name), then, piece=piece)

    def _after_opponent(self, order: str) -> Iterator[Choice]:
        yield from self._fight_starts(order)
        for metres in _FIGHT_RANGES:
            starts = partial(self._fight_starts, f"{order} RANGE {metres}")
            yield from step("FIGHT", f"At {metres} m", starts)
        yield from self._opponents(order, "And against {}")

    def _fight_starts(self, order: str) -> Iterator[Choice]:
        note = "damage goes on to the other traits"
        yield from offer(self.view, "FIGHT", "Start", order)
        yield from offer(self.view, "FIGHT", "Start with surprise", f"{order} SURPRISE")
        yield from offer(self.view, "FIGHT", "Start, with all traits", f"{order} TRAITS", note=note)
        both = f"{order} SURPRISE TRAITS"
        yield from offer(self.view, "FIGHT", "Start with surprise, and all traits", both, note=note)

    def _next_ships(self, order: str, label: str) -> Iterator[Choice]:
        for name in self.view.ships:
            longer = f"{order} {name}"
            if self._can_start_battle(f"{longer} {square_name(CENTRE)}"):
                squares = partial(square_steps, "BATTLE", partial(self._starting_square, longer))
                yield from step("BATTLE", label.format(name), squares, piece=name)

    def _can_start_battle(self, order: str) -> bool:
        """Whether the order is legal as it is, or with one more ship as an enemy."""
        with_enemy = (f"{order} VS {name} {square_name(CENTRE)}" for name in self.view.ships)
        return is_legal(self.view, order) or any(is_legal(self.view, each) for each in with_enemy)

    def _starting_square(self, order: str, place: str) -> Iterator[Choice]:
        then = partial(self._after_square, f"{order} {place}")
        yield Choice("BATTLE", place, place=place, then=partial(listing, then))

    def _after_square(self, order: str) -> Iterator[Choice]:
        yield from self._after_heading(order)
        for heading in HOURS:
            then = partial(self._after_heading, f"{order} HEADING {heading}")
            yield from step("BATTLE", f"Heading {heading}", then)

    def _after_heading(self, order: str) -> Iterator[Choice]:
        yield from self._after_ship(order)
        for speed in _FIRST_SPEEDS:
            then = partial(self._after_ship, f"{order} SPEED {speed}")
            yield from step("BATTLE", f"Speed {speed}", then)

    def _after_ship(self, order: str) -> Iterator[Choice]:
        yield from offer(
            self.view, "BATTLE", "Start", order, note="lawful ships may not fire first"
        )
        yield from offer(self.view, "BATTLE", "Start at war", f"{order} WAR")
        yield from self._next_ships(f"{order} VS", "Against {}")
        yield from self._next_ships(order, "With {}")
