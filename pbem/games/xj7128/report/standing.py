"""How a seat wins, and how near each fleet is to breaking off (2.5)."""

from typing import NamedTuple

from pbem.engine.report import Highlight, Table
from pbem.games.xj7128.catalogue import HULLS
from pbem.games.xj7128.rules.dice import average_of
from pbem.games.xj7128.rules.endings import STATION
from pbem.games.xj7128.rules.fleets import breaking_point, structure_of
from pbem.games.xj7128.state import REFEREE, Battle, View

_NEAR = 30
"""A fleet is warned when this much damage, about a round's, would make it break off."""


class Strength(NamedTuple):
    left: int
    full: int
    is_exact: bool

    @property
    def margin(self) -> int:
        """The damage that would make the fleet break off."""
        return self.left - breaking_point(self.full)

    def spell(self, number: int) -> str:
        return str(number) if self.is_exact else f"about {number}"


def strength(view: View, battle: Battle, side: str) -> Strength:
    """A fleet's structure. An enemy's is secret (3.5), so each hit on it counts as average."""
    tracks = [track for track in battle.tracks.values() if track.side == side]
    if all(track.id in view.ships for track in tracks):
        return Strength(*structure_of(view, battle, side), is_exact=True)
    left = full = 0
    for track in tracks:
        whole = HULLS[track.identity.hull].structure if track.identity else 0
        full += whole
        if not track.fate:
            left += max(1, whole - average_of(max(track.damage_dice, track.hits)))
    return Strength(left, full, is_exact=False)


def fleets_table(view: View, battle: Battle) -> Table:
    rows = []
    for side in battle.sides:
        fleet = strength(view, battle, side)
        name = f"{side} (you)" if side == view.viewer else side
        left = f"{fleet.spell(fleet.left)} of {fleet.full}"
        rows.append((name, left, str(breaking_point(fleet.full))))
    return Table(("Fleet", "Structure", "Breaks off at"), tuple(rows))


def alert(view: View) -> Highlight | None:
    """Warn that the reader's fleet, or else another, is near to breaking off."""
    table = view.table
    battle = table.battle
    if not (battle and table.budget) or table.ending:
        return None
    for side in sorted(battle.sides, key=lambda side: side != view.viewer):
        fleet = strength(view, battle, side)
        if fleet.margin > _NEAR or fleet.left >= fleet.full:
            continue
        when = f"after {fleet.spell(fleet.margin)} more damage" if fleet.margin > 0 else "any time"
        if side == view.viewer:
            return Highlight(f"Your fleet may break off, and lose, {when}.", tone="bad")
        return Highlight(f"The fleet of {side} may break off {when}.")
    return None


def goal(view: View) -> str:
    table = view.table
    if view.viewer == REFEREE:
        return "You are the referee: you see everything, and neither win nor lose."
    if table.story:
        return "Nobody wins an adventure. The referee tells the story, and you say what you do."
    if table.scenario == "raid":
        is_station = table.battle and table.battle.side_of(view.viewer) == STATION
        if is_station:
            return f"Keep the station to the end of round {table.rounds}, or beat the pirates."
        return f"The pirates must destroy or capture the station by round {table.rounds}."
    text = f"Be the last with a ship in the quadrant, by round {table.rounds}."
    if table.budget:
        text += " A fleet breaks off, and loses, when two thirds of its structure is gone."
    return f"{text} In each round, steer every ship and give it a target."
