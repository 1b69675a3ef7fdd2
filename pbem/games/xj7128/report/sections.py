"""The sections of a report, in order."""

from pbem.engine.report import Section
from pbem.games.xj7128.report import campaign
from pbem.games.xj7128.report.battle import battle_sections
from pbem.games.xj7128.report.campaign import referee_sections
from pbem.games.xj7128.report.shipyard import shipyard_sections
from pbem.games.xj7128.state import REFEREE, View


def describe(view: View) -> list[Section]:
    table = view.table
    sections: list[Section] = []
    if table.buying:
        sections += shipyard_sections(view)
    elif table.battle:
        sections += battle_sections(view, table.battle)
        is_playing = table.story and view.viewer in table.players and not table.ending
        if is_playing and (track := table.battle.ship_of_crew(view.viewer)):
            sections.insert(1, campaign.crew_section(view, track))
    elif table.fight:
        sections.append(campaign.fight_section(view, table.fight))
    elif story := table.story:
        sections.append(campaign.chart_section(story))
        if view.viewer in table.players and not table.ending:
            sections.append(campaign.player_section(view, story))
    if view.viewer == REFEREE and not table.ending:
        sections += referee_sections(view)
    if table.story and not table.battle:
        sections.append(campaign.sheets_section(view))
    return sections
