"""How a battle ends (3.4)."""

from pbem.engine.game import Outcome
from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.games.xj7128.state import REFEREE, Battle, State

STATION, PIRATES = "station", "pirates"


def judge_battle(state: State, battle: Battle, play: Play, *, timed_out: bool = False) -> None:
    """End the battle, if it is over."""
    table, sides = state.table, battle.sides
    if len(sides) > 1 and not timed_out:
        return
    if len(sides) == 1:
        held = listed([track.id for track in battle.flying])
        winner, summary = sides[0], f"Victory to {sides[0]}: the quadrant is left to {held}."
    elif table.scenario == "raid" and STATION in sides:
        winner, summary = STATION, f"The station still stands after round {battle.round}."
    else:
        why = f"nobody has won by round {battle.round}" if sides else "no side is left"
        winner, summary = "draw", f"The battle is a draw: {why}."
    if table.story:
        play.announce(summary)
        close_battle(state, battle)
    else:
        winners = tuple(seat for seat in table.players if battle.side_of(seat) == winner)
        table.ending = Outcome(winner, winners, summary)


def close_battle(state: State, battle: Battle) -> None:
    """Back to the story. Damage stays, wrecks are struck off, and prizes go to the referee."""
    for track in battle.tracks.values():
        if track.fate == "destroyed":
            del state.ships[track.id]
        elif track.fate == "captured":
            state.ships[track.id].seat = REFEREE
    state.table.battle, state.table.sealed, state.intel, state.plans = None, [], {}, {}
