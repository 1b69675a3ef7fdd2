"""The quadrant and the star chart in text, for readers who see no picture."""

from pbem.games.xj7128.report.own_ships import reach
from pbem.games.xj7128.rules.fight import metres
from pbem.games.xj7128.rules.travel import journeys
from pbem.games.xj7128.space import DEPTH, WIDTH
from pbem.games.xj7128.state import Battle, Fight, Story, Track, View
from pbem.tabletop.squares import column_of, row_of


def text_quadrant(view: View, battle: Battle, fleet: list[Track]) -> str:
    """Draw the quadrant from the first to the last row that has anything in it.

    `fleet` is the ships whose reach is shown.
    """
    marks = {each: " +" for track in fleet for each in reach(view, track)}
    for intel in view.intel.values():
        marks |= dict.fromkeys(intel.mines, " M") | {probe.at: " P" for probe in intel.probes}
    marks |= {track.at: track.id[-2:] for track in battle.flying}
    cells = {(column_of(square), row_of(square)): mark for square, mark in marks.items()}
    rows = [row for _, row in cells] or [1]
    columns = range(1, WIDTH + 1)
    lines = ["   " + "".join("  " if column % 2 else f"{column:02}" for column in columns)]
    for row in range(max(1, min(rows) - 1), min(DEPTH, max(rows) + 1) + 1):
        lines.append(f"{row:02} " + "".join(cells.get((column, row), " .") for column in columns))
    return "\n".join([*lines, f"+ in your reach, M mine, P probe. Rows run from 01 to {DEPTH}."])


def text_chart(story: Story) -> str:
    trips = [f"{star} {days:g}" for star, (days, _) in journeys(story).items()]
    rows = (
        "".join(f"{trip[:23]:24}" for trip in trips[at : at + 3]) for at in range(0, len(trips), 3)
    )
    return "\n".join([f"Days from {story.star}:", *(row.rstrip() for row in rows)])


def text_fight(fight: Fight) -> str:
    """Each fighter who is still there, and the metres from the one furthest back."""
    present = sorted(fight.standing, key=lambda fighter: fighter.at)
    return "\n".join(f"{metres(each.at, present[0].at):5g} m  {each.name[:60]}" for each in present)
