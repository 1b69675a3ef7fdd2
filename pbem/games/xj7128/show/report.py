"""A whole report and its picture: the quadrant in a battle, and otherwise the star chart."""

from collections.abc import Sequence

from pbem.engine.events import Event
from pbem.engine.report import Section
from pbem.engine.scene import Scene
from pbem.games.xj7128.show import party
from pbem.games.xj7128.show.battle import battle_sections
from pbem.games.xj7128.show.quadrant import draw_quadrant
from pbem.games.xj7128.show.screen import referee_sections
from pbem.games.xj7128.show.starchart import draw_chart
from pbem.games.xj7128.state import REFEREE, View


def describe(view: View) -> list[Section]:
    table, sections = view.table, list[Section]()
    if table.battle:
        sections += battle_sections(view, table.battle)
    elif story := table.story:
        if table.fight:
            sections.append(party.fight_section(view, table.fight))
        sections.append(party.sheets_section(view))
        if view.viewer in table.players and not (table.fight or table.ending):
            sections.append(party.player_section(view, story))
    if view.viewer == REFEREE and not table.ending:
        sections += referee_sections(view)
    if table.story and not table.battle:
        sections.append(party.chart_section(table.story))
    return sections


def draw(view: View, events: Sequence[Event]) -> Scene:
    if battle := view.table.battle:
        return draw_quadrant(view, battle, events)
    assert view.table.story
    return draw_chart(view.table.story)
