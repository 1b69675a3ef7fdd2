"""A ship's orders: one weapon or its defence, and one other action (3.3)."""

from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

from pbem.engine.orders import Refused
from pbem.engine.wording import listed
from pbem.engine.words import Unreadable, Words, number
from pbem.games.xj7128.orders import nouns
from pbem.games.xj7128.orders.sealed import RoundOrders, SealedOrder
from pbem.games.xj7128.rules.engagement import lawful_targets
from pbem.games.xj7128.rules.movement import (
    allowed_headings,
    allowed_speeds,
)
from pbem.games.xj7128.space import DEPTH, HOURS, WIDTH, is_inside
from pbem.games.xj7128.state import Battle, Plan, Ship, Track
from pbem.games.xj7128.wording import spell_loadout
from pbem.tabletop.squares import Square, read_square, square_name

_COMPASS = {"NORTH": 12, "EAST": 3, "SOUTH": 6, "WEST": 9}


class Planning(NamedTuple):
    """The ship that an order is for, and its plan so far."""

    battle: Battle
    track: Track
    ship: Ship
    plan: Plan

    def with_action_free(self, action: str) -> Plan:
        if self.plan.action and not self.plan.action == action == "steer":
            clash = f"{self.plan.action.upper()} and {action.upper()}"
            raise Refused(f"{self.track.id} has one action, not both {clash}.", "3.3", "Keep one.")
        return self.plan

    def with_guns_free(self) -> Plan:
        if self.plan.weapon or self.plan.defend:
            reason = f"{self.track.id} fires one weapon or defends, once a round."
            raise Refused(reason, "3.3", "Keep one FIRE or DEFEND.")
        return self.plan

    def need(self, item: str) -> None:
        if not self.ship.loadout.has(item):
            legal = f"It has: {spell_loadout(self.ship.loadout)}."
            raise Refused(f"{self.track.id} has no {item}.", "2.2", legal)

    def enemy(self, named: str) -> Track:
        enemies = {each.id: each for each in self.battle.enemies(self.track.side)}
        name = named or (next(iter(enemies)) if len(enemies) == 1 else "")
        if name not in enemies:
            reason = (
                f"{name} is not an enemy in the quadrant." if name else "The order names no target."
            )
            raise Refused(reason, "3.3", f"Name {listed(list(enemies), 'or')}.")
        return enemies[name]


@dataclass(frozen=True)
class ShipOrder(SealedOrder):
    def enter(self, orders: RoundOrders) -> None:
        planning = self.planning(orders)
        orders.plans[planning.track.id] = self.amend(planning)

    def planning(self, orders: RoundOrders) -> Planning:
        battle = orders.known.table.battle
        if battle is None:
            raise Refused(f"{self.verb} is for a ship in a battle, and there is none now.", "3")
        if orders.known.table.buying:
            legal = "Choose your fleet with BUY, or send DONE for the usual one."
            raise Refused("No ship has been launched yet.", "2.4", legal)
        fleet = [track.id for track in battle.fleet(orders.seat)]
        name = orders.piece(self.by, fleet, "ship", self.verb)
        plan = orders.plans.get(name, Plan())
        ship = orders.known.ships[name]
        return Planning(battle, battle.tracks[name], ship, plan)

    def amend(self, planning: Planning) -> Plan:
        raise NotImplementedError


@dataclass(frozen=True)
class Fire(ShipOrder):
    verb = "FIRE"
    syntax = "[ship] FIRE [weapon] [AT ship]"
    summary = "Fires after moving, if the target is then in range and in the weapon's arc."
    examples = ("FIRE LASER AT S2", "S3 FIRE TORPEDO AT S1")
    weapon: str | None
    target: str | None

    @classmethod
    def read(cls, words: Words) -> Self:
        weapon = nouns.maybe_item(words)
        words.accept("ON")
        target = words.maybe(nouns.ship_id)
        words.accept("WITH")
        weapon = weapon or nouns.maybe_item(words)
        if weapon in ("mine", "probe"):
            raise Unreadable(f"A {weapon} is not fired: its order is {weapon.upper()}.")
        if not (weapon or target) and words.peek() not in ("", "BY"):
            reason = "FIRE needs a ship or its weapon. A character attacks with SHOOT and a name."
            raise Unreadable(reason, meant=len(words.words) <= 2)
        return cls(weapon, target)

    def amend(self, planning: Planning) -> Plan:
        battle, track, ship, _ = planning
        weapon = self.weapon or next(iter(ship.loadout.weapons), "weapon")
        planning.need(weapon)
        target = planning.enemy(self.target or "")
        if target not in lawful_targets(battle, ship, track):
            reason = f"{track.id} is lawful and not at war, and {target.id} has not fired on it."
            legal = f"HAIL {target.id}: if it has not answered after the next round, you may fire."
            raise Refused(reason, "3.6", legal)
        return replace(planning.with_guns_free(), weapon=weapon, target=target.id)


@dataclass(frozen=True)
class Defend(ShipOrder):
    verb = "DEFEND"
    syntax = "[ship] DEFEND"
    examples = ("DEFEND", "S3 DEFEND")
    summary = "Configures the ship's fields for the round, instead of firing."

    def amend(self, planning: Planning) -> Plan:
        if not planning.ship.loadout.fields:
            raise Refused(
                f"{planning.track.id} has no fields.", "3.3", "It can FIRE, or do neither."
            )
        return replace(planning.with_guns_free(), defend=True)


@dataclass(frozen=True)
class Steer(ShipOrder):
    verb = "STEER"
    syntax = "[ship] STEER heading [SPEED n]"
    summary = "Manoeuvres: a new heading by the clock, 12 being north, and a new speed."
    examples: ClassVar[tuple[str, ...]] = ("STEER 2 SPEED 3", "S3 STEER 12")
    heading: int | None
    speed: int | None

    @classmethod
    def read(cls, words: Words) -> Self:
        words.accept("HEADING")
        heading = words.maybe(_COMPASS.get) or words.take(number, "a heading, from 1 to 12")
        if heading not in HOURS:
            raise Unreadable("A heading is an hour on the clock, from 1 to 12.")
        words.accept("O'CLOCK", "O’CLOCK")
        words.accept("AND")
        if words.accept("SPEED"):
            return cls(heading, words.take(number, "a speed"))
        return cls(heading, words.maybe(number))

    def amend(self, planning: Planning) -> Plan:
        _, track, ship, _ = planning
        plan = planning.with_action_free("steer")
        if (self.heading and plan.heading) or None not in (self.speed, plan.speed):
            raise Refused(
                f"{track.id} has two orders for its heading or speed.", "3.3", "Keep one."
            )
        turns = allowed_headings(track, ship)
        if self.heading and self.heading not in turns:
            reason = f"{track.id} cannot turn from {track.heading} to {self.heading} in one round."
            raise Refused(reason, "3.1", f"It can steer {listed([*map(str, turns)], 'or')}.")
        speeds = allowed_speeds(track, ship)
        if self.speed is not None and self.speed not in speeds:
            reason = f"{track.id} cannot go from speed {track.speed} to {self.speed} in one round."
            raise Refused(reason, "3.1", f"Its speed can be {speeds[0]} to {speeds[-1]}.")
        speed = plan.speed if self.speed is None else self.speed
        return replace(plan, action="steer", heading=self.heading or plan.heading, speed=speed)


@dataclass(frozen=True)
class Speed(Steer):
    verb = "SPEED"
    syntax = "[ship] SPEED n"
    examples = ("SPEED 3",)
    summary = "Manoeuvres: a new speed."

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(None, words.take(number, "a speed"))


@dataclass(frozen=True)
class Hail(ShipOrder):
    verb = "HAIL"
    syntax = "[ship] HAIL ship"
    examples = ("HAIL S2",)
    summary = "Asks a ship to identify itself by the end of the next round."
    target: str

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(words.take(nouns.ship_id, "a ship such as S2"))

    def amend(self, planning: Planning) -> Plan:
        return replace(
            planning.with_action_free("hail"), action="hail", hailed=planning.enemy(self.target).id
        )


@dataclass(frozen=True)
class Mine(ShipOrder):
    verb = "MINE"
    syntax = "[ship] MINE"
    examples = ("MINE",)
    summary = "Lays a hidden mine where the ship is, before it moves."

    def amend(self, planning: Planning) -> Plan:
        battle, track, ship, _ = planning
        planning.need("mine")
        if not lawful_targets(battle, ship, track):
            reason = f"{track.id} is lawful, and may not yet fire on anyone, even with a mine."
            raise Refused(reason, "3.6", "HAIL a ship first.")
        return replace(planning.with_action_free("mine"), action="mine")


@dataclass(frozen=True)
class Probe(ShipOrder):
    verb = "PROBE"
    syntax = "[ship] PROBE square"
    examples = ("PROBE 1230",)
    summary = "Launches a probe, which shows the load-out of a ship in its square."
    goal: Square

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(words.take(read_square, "a square such as 1230"))

    def amend(self, planning: Planning) -> Plan:
        planning.need("probe")
        check_square(self.goal)
        return replace(planning.with_action_free("probe"), action="probe", goal=self.goal)


@dataclass(frozen=True)
class Surrender(ShipOrder):
    verb = "SURRENDER"
    syntax = "[ship] SURRENDER"
    examples = ("SURRENDER",)
    summary = "Gives up the ship, which is captured when its turn comes."

    def amend(self, planning: Planning) -> Plan:
        return replace(planning.with_action_free("surrender"), action="surrender")


@dataclass(frozen=True)
class Identify(ShipOrder):
    verb = "IDENTIFY"
    syntax = "[ship] IDENTIFY"
    examples = ("IDENTIFY",)
    summary = "Answers a hail with the ship's class and allegiance. It costs no action."

    def amend(self, planning: Planning) -> Plan:
        return replace(planning.plan, identify=True)


def check_square(square: Square) -> None:
    if not is_inside(square):
        legal = f"Squares run from 0101 to {WIDTH}{DEPTH}, column then row."
        raise Refused(f"{square_name(square)} is outside the quadrant.", "3.1", legal)
