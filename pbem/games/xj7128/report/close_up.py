"""The close-up of a square in a battle, or of a ship with its reach and targets."""

from dataclasses import replace

from pbem.engine.choices import Choice, complete_choices
from pbem.engine.close_up import CloseUp
from pbem.engine.report import Chart
from pbem.engine.wording import listed
from pbem.games.xj7128.choices import ship_choices
from pbem.games.xj7128.report.own_ships import own_fleet, reach
from pbem.games.xj7128.report.picture import draw_around
from pbem.games.xj7128.report.text_map import text_quadrant
from pbem.games.xj7128.space import is_inside
from pbem.games.xj7128.state import View
from pbem.tabletop.squares import distance, read_square, square_name


def close_up(view: View, name: str) -> CloseUp | None:
    battle = view.table.battle
    if battle is None or view.table.buying:
        return None
    square = read_square(name)
    track = next((it for it in battle.flying if it.id.upper() == name or it.at == square), None)
    square = track.at if track else square
    if square is None or not is_inside(square):
        return None
    others = [f"{it.id} {distance(square, it.at)}" for it in battle.flying if it is not track]
    facts = [f"Ranges from there: {listed(others)}."] if others else []
    ends: list[Choice] = []
    shots: list[Choice] = []
    fleet = [each for each in own_fleet(view, battle) if each is track]
    for own in fleet:
        ends = [
            Choice("STEER", "", place=square_name(end), note=f"heading {pose.heading}")
            for end, pose in reach(view, own).items()
        ]
        # A shot sent alone would seal the whole round, so none is offered as a ready order.
        fire = complete_choices(ship_choices(view, battle, own, ["FIRE"]))
        shots = [replace(each, label=each.order, order="") for each in fire]
    title = f"{track.id} in {square_name(square)}" if track else f"Square {square_name(square)}"
    scene = draw_around(view, battle, square, fleet)
    return CloseUp(title, scene, Chart(text_quadrant(view, battle, fleet)), facts, ends, shots)
