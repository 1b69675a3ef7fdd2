"""What the players who fly no ship do in a battle (3.10)."""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from typing import NamedTuple

from pbem.engine.play import Play
from pbem.games.xj7128 import events
from pbem.games.xj7128.events import audience_of_side
from pbem.games.xj7128.rules.dice import d10s, percentile, spell_roll, succeeds
from pbem.games.xj7128.rules.sheets import repair
from pbem.games.xj7128.state import Battle, Duty, State, Track
from pbem.games.xj7128.wording import spell_identity, spell_loadout
from pbem.tabletop.squares import distance

HELP = 15


class Task(NamedTuple):
    trait: str
    effect: str


DUTIES: dict[Duty, Task] = {
    "aim": Task("energy", f"the ship's shot gains {HELP}"),
    "evade": Task("vitality", f"shots at the ship lose {HELP}"),
    "repair": Task("mental", "the ship regains 1d10 of lost structure"),
    "scan": Task("mental", "you learn the nearest enemy's structure and weapons"),
}


@dataclass
class CrewWork:
    """What the crews have added for this round, by ship."""

    aim: Counter[str] = field(default_factory=Counter)
    evasion: Counter[str] = field(default_factory=Counter)


def do_duties(state: State, battle: Battle, play: Play) -> CrewWork:
    """Test each duty. The dice are secret, because they would show how a ship is crewed."""
    work = CrewWork()
    for side, intel in state.intel.items():
        for seat in state.table.players:
            if not ((duty := intel.duties.get(seat)) and (track := battle.ship_of_crew(seat))):
                continue
            name = state.character_of(seat)
            traits = state.characters[name].traits
            if not traits["structure"]:  # The character is out (1.3).
                continue
            chance = traits[DUTIES[duty].trait]
            roll = percentile(play, secret=True)
            passed = succeeds(roll, chance)
            result = _succeed(state, battle, track, duty, work, play) if passed else "it fails"
            text = (
                f"{name} tries to {duty}, needing under {chance:g} ({spell_roll(roll)}): {result}."
            )
            audience = audience_of_side(state.table, side)
            play.whisper(audience, text, events.DUTY, seat=seat, actors=[name], targets=[track.id])
    return work


def _succeed(
    state: State, battle: Battle, track: Track, duty: Duty, work: CrewWork, play: Play
) -> str:
    """Apply a duty that has passed its test, and say what it did."""
    if duty == "repair":
        ship = state.ships[track.id]
        gained = repair(ship, d10s(play, 1, secret=True))
        return f"{track.id} regains {gained}, and has {ship.structure}"
    if duty == "scan":
        return _scan(state, battle, track)
    (work.aim if duty == "aim" else work.evasion)[track.id] += HELP
    return DUTIES[duty].effect


def _scan(state: State, battle: Battle, track: Track) -> str:
    enemy = min(battle.enemies(track.side), key=lambda each: distance(track.at, each.at))
    ship = state.ships[enemy.id]
    intel = state.intel[track.side]
    intel.identities[enemy.id] = ship.identity
    intel.scans[enemy.id] = deepcopy(ship.loadout)
    return (
        f"{enemy.id} is {spell_identity(ship.identity)}, with structure {ship.structure}, "
        f"{spell_loadout(ship.loadout)}"
    )
