"""The report of a ship battle."""

from collections.abc import Iterator

from pbem.engine.report import Block, Chart, Examples, Paragraph, Section, Table, Tip
from pbem.engine.wording import listed
from pbem.games.xj7128.odds import firing_pose, spell_shots, spell_weapon
from pbem.games.xj7128.report import examples
from pbem.games.xj7128.report.own_ships import own_fleet, spell_track, with_reach_shown
from pbem.games.xj7128.report.standing import fleets_table
from pbem.games.xj7128.report.text_map import text_quadrant
from pbem.games.xj7128.rules import gunnery
from pbem.games.xj7128.rules.movement import (
    Pose,
    allowed_headings,
    allowed_speeds,
)
from pbem.games.xj7128.space import bearing, course, hour
from pbem.games.xj7128.state import Battle, Track, View
from pbem.games.xj7128.wording import spell_loadout, spell_plan, spell_ship, spell_war
from pbem.tabletop.squares import distance, square_name

_NEAREST = 3
SEALING = (
    "Send all your orders for a round together. DONE is not needed. Until everyone's are in, "
    "sending again replaces all that you sent."
)
_TACTICS = (
    f"A shot loses {gunnery.PER_SQUARE} for each square past {gunnery.CLOSE_RANGE}, and "
    f"{gunnery.PER_SPEED} for each point of the target's speed up to {gunnery.MOST_SPEED}. Fields "
    "do not cover a ship's stern unless it defends. So keep moving, and get behind your enemy."
)


def battle_sections(view: View, battle: Battle) -> Iterator[Section]:
    chart = Chart(text_quadrant(view, battle, with_reach_shown(view, battle)))
    yield Section("The quadrant", (chart, *_standing(view, battle)))
    fleet = own_fleet(view, battle)
    if fleet:
        yield Section("Your orders", tuple(_orders(view, battle, fleet)))
    for track in fleet:
        yield Section(f"Your ship {track.id}", tuple(_own_ship(view, battle, track)))
    if fleet:
        yield Section("Your weapons", tuple(_weapons(view, fleet)))
    yield Section("The ships", (_ships(view, battle), *_sheets(view, battle)))


def _ships(view: View, battle: Battle) -> Table:
    rows = tuple(
        (
            track.id,
            square_name(track.at),
            f"{track.heading}/{track.speed}",
            spell_track(view, battle, track),
        )
        for track in battle.tracks.values()
    )
    return Table(("Ship", "At", "Hdg/spd", "Known"), rows)


def _sheets(view: View, battle: Battle) -> Iterator[Block]:
    for track in battle.tracks.values():
        if view.sees_all and track.seat != view.viewer:
            yield Paragraph(f"{track.id} is {spell_ship(view.ships[track.id])}.", "quiet")
    for side, intel in view.intel.items():
        for name, loadout in intel.scans.items():
            yield Paragraph(f"A probe of {side} found on {name}: {spell_loadout(loadout)}.")
        devices = [f"a mine in {square_name(mine)}" for mine in intel.mines]
        devices += [f"a probe in {square_name(p.at)} with fuel {p.fuel}" for p in intel.probes]
        if devices:
            yield Paragraph(f"Hidden by {side}: {listed(devices)}.")
    for name, plan in view.plans.items():
        yield Paragraph(f"Sealed: {spell_plan(name, plan)}", "good")


def _own_ship(view: View, battle: Battle, track: Track) -> Iterator[Block]:
    ship = view.ships[track.id]
    turns = allowed_headings(track, ship)
    speeds = allowed_speeds(track, ship)
    squares, leaves = course(track.at, track.heading, track.speed)
    drift = "leaves the quadrant" if leaves else f"ends the round in {square_name(squares[-1])}"
    yield Paragraph(f"It is {spell_ship(ship)}.")
    yield Paragraph(
        f"It can steer {listed([*map(str, turns)], 'or')}, at speed {speeds[0]} to {speeds[-1]}. "
        f"If you do not steer, it {drift}.",
        "bad" if leaves else "plain",
    )
    if battle.is_docked(track):
        yield Paragraph(f"It is docked in {track.berth}, and cannot fire until you STEER it out.")
    if track.answer_by == battle.round:
        yield Paragraph("It has been hailed. Add IDENTIFY now, or enemies may fire on it.", "bad")
    pose = firing_pose(view, track)
    enemies = sorted(battle.enemies(track.side), key=lambda enemy: distance(pose.at, enemy.at))
    rows = tuple(_shots(view, track, pose, enemy) for enemy in enemies[:_NEAREST])
    if rows:
        yield Table(("Enemy", "Range", "Bearing", f"To hit from {square_name(pose.at)}"), rows)


def _shots(view: View, track: Track, pose: Pose, enemy: Track) -> tuple[str, ...]:
    squares = distance(pose.at, enemy.at)
    direction = str(hour(bearing(pose.at, enemy.at))) if squares else "–"
    return enemy.id, str(squares), direction, spell_shots(view, track, pose, enemy)


def _weapons(view: View, fleet: list[Track]) -> Iterator[Block]:
    ships = [view.ships[track.id] for track in fleet]
    rows = dict.fromkeys(
        (weapon, spell_weapon(ship, weapon, view.table.tactics))
        for ship in ships
        for weapon in ship.loadout.weapons
    )
    if rows:
        yield Table(("Weapon", "Damage and reach"), tuple(rows))
    yield Paragraph(
        "You fire after you move. The chances above are for your present course, and an enemy "
        f"that has not yet moved. One that defends takes {gunnery.CONFIGURED} off, and covers its "
        "stern.",
        "quiet",
    )


def _standing(view: View, battle: Battle) -> Iterator[Block]:
    table = view.table
    text = f"Round {battle.round} of {table.rounds}."
    yield Paragraph(text if table.budget else f"{text} {spell_war(battle)}")
    if table.budget and not table.ending:
        yield fleets_table(view, battle)
        yield Paragraph(
            "A fleet that breaks off has lost. An enemy's damage is secret, so each hit on it "
            "counts here as an average roll.",
            "quiet",
        )


def _orders(view: View, battle: Battle, fleet: list[Track]) -> Iterator[Block]:
    yield Paragraph(f"{SEALING} For example:")
    yield Examples(tuple(line for each in fleet for line in examples.one_round(view, battle, each)))
    yield Paragraph("A ship has one FIRE or DEFEND, and one other action. It could also:")
    yield Examples(tuple(examples.other_ship_orders(view, battle, fleet[0])))
    if fleet[1:]:
        yield Paragraph(f"MAP {fleet[0].id} shows every square that a ship can reach.", "quiet")
    yield Tip(
        "Headings are hours on a clock: 12 is north and 3 is east. Speed is squares a round. A "
        "square marked 10/2 is where heading 10 at speed 2 takes your ship."
    )
    if view.table.tactics:
        yield Tip(_TACTICS)
