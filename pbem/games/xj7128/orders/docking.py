"""Docking at a station, in a battle or in the story (3.11)."""

from dataclasses import dataclass, replace
from typing import Self

from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.words import Words
from pbem.games.xj7128 import events
from pbem.games.xj7128.catalogue import HULLS
from pbem.games.xj7128.orders import nouns
from pbem.games.xj7128.orders.base import RefereeOrder
from pbem.games.xj7128.orders.sealed import RoundOrders
from pbem.games.xj7128.orders.ships import Planning, ShipOrder
from pbem.games.xj7128.rules.sheets import repair, restock
from pbem.games.xj7128.state import Plan, Ship, State
from pbem.tabletop.squares import distance


def _check_classes(name: str, ship: Ship, station: Ship | None) -> None:
    if station is None or station.identity.hull != "station":
        raise Refused(f"{name} is not a friendly station.", "3.11")
    if ship.identity.hull == "station":
        raise Refused("A station cannot dock.", "3.11")


@dataclass(frozen=True)
class Dock(ShipOrder):
    verb = "DOCK"
    syntax = "[ship] DOCK station"
    examples = ("DOCK S3",)
    summary = "Enters your side's station from the next square, to be repaired. STEER leaves it."
    station: str

    @classmethod
    def read(cls, words: Words) -> Self:
        words.accept("IN", "WITH")
        return cls(words.take(nouns.ship_id, "a station such as S3"))

    def enter(self, orders: RoundOrders) -> None:
        planning = self.planning(orders)
        battle, track, ship, _ = planning
        allies = [each.id for each in battle.flying if each.side == track.side]
        station = orders.known.ships[self.station] if self.station in allies else None
        _check_classes(self.station, ship, station)
        orders.plans[track.id] = self.amend(planning)

    def amend(self, planning: Planning) -> Plan:
        battle, track, ship, _ = planning
        if battle.is_docked(track):
            raise Refused(f"{track.id} is docked already.", "3.11", "It stays until you STEER.")
        if (
            distance(track.at, battle.tracks[self.station].at) > 1
            or track.speed > ship.acceleration
        ):
            legal = f"First end a round next to it, at a speed of {ship.acceleration} or less."
            raise Refused(f"{track.id} is too far from {self.station}, or too fast.", "3.11", legal)
        return replace(planning.with_action_free("dock"), action="dock", station=self.station)


@dataclass(frozen=True)
class Refit(RefereeOrder):
    verb = "DOCK"
    syntax = "DOCK ship AT station"
    examples = ("DOCK S1 AT S3",)
    summary = "Between battles, the referee docks a ship for a day: it is repaired and restocked."
    name: str
    station: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        name = words.take(nouns.ship_id, "a ship such as S1")
        words.accept("IN", "WITH")
        return cls(name, words.take(nouns.ship_id, "a station such as S3"))

    def run(self, state: State, seat: str, play: Play) -> None:
        story = self.story_without_encounter(state)
        ship = nouns.ship_named(state, self.name)
        if self.station not in state.ships:
            legal = f"SHEET {self.station} STATION makes one."
            raise Refused(f"There is no station {self.station}.", "3.11", legal)
        _check_classes(self.station, ship, state.ships[self.station])
        repair(ship, HULLS[ship.identity.hull].structure)
        restock(ship, bought=False)
        story.day = round(story.day + 1, 1)
        text = f"{self.name} spends a day in dock at {self.station}. It is repaired and restocked."
        play.announce(text, events.DOCKED, seat=seat, actors=[self.name], targets=[self.station])
