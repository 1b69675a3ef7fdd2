"""A player who flies no ship takes a duty on an ally's (3.10)."""

from dataclasses import dataclass
from typing import Self

from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.words import Words
from pbem.games.xj7128 import events
from pbem.games.xj7128.events import audience_of_side
from pbem.games.xj7128.orders.base import StoryOrder
from pbem.games.xj7128.rules.crew import DUTIES
from pbem.games.xj7128.state import REFEREE, Duty, State

_DUTIES = {duty.upper(): duty for duty in DUTIES}


@dataclass(frozen=True)
class Crew(StoryOrder):
    verb = "CREW"
    syntax = f"CREW {'|'.join(_DUTIES)}"
    examples = ("CREW AIM", "CREW REPAIR")
    summary = "If you fly no ship in a battle, sets your duty for every round until you change it."
    duty: Duty

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(_DUTIES[words.expect(*_DUTIES)])

    def run(self, state: State, seat: str, play: Play) -> None:
        story = self.story(state)
        battle = state.table.battle
        track = battle.ship_of_crew(seat) if battle and seat != REFEREE else None
        if track is None:
            raise Refused("CREW is for a player in a battle, whose ally flies the ship.", "3.10")
        name = state.character_of(seat)
        if not state.characters[name].traits["structure"]:
            raise Refused(f"{name} is out.", "1.3", "The referee heals a character with SHEET.")
        state.intel[track.side].duties[seat] = self.duty
        story.begin_play(seat)
        audience = audience_of_side(state.table, track.side)
        text = f"{name}'s duty on {track.id} is now to {self.duty}."
        play.whisper(audience, text, events.DUTY, seat=seat, actors=[name], targets=[track.id])
