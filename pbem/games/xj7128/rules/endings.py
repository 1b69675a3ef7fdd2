"""How a ship surrenders, and how a battle ends (3.3, 3.4)."""

from pbem.engine.events import Weight
from pbem.engine.game import Outcome
from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.games.xj7128 import events
from pbem.games.xj7128.state import REFEREE, Battle, State, Track
from pbem.tabletop.squares import square_name

STATION, PIRATES = "station", "pirates"


def surrender(track: Track, play: Play) -> None:
    track.fate = "captured"
    play.announce(
        f"{track.id} surrenders, and is captured.",
        events.CAPTURED,
        [square_name(track.at)],
        seat=track.seat,
        actors=[track.id],
        weight=Weight.MAJOR,
    )


def end_battle_if_over(
    state: State, battle: Battle, play: Play, *, timed_out: bool = False
) -> None:
    table = state.table
    sides = battle.sides
    if len(sides) > 1 and not timed_out:
        return
    if len(sides) == 1:
        winner = sides[0]
        left = listed([track.id for track in battle.flying])
        summary = f"Victory to {winner}. Still in the quadrant: {left}."
    elif table.scenario == "raid" and STATION in sides:
        winner = STATION
        summary = f"The station has survived to the end of round {battle.round}."
    else:
        why = f"nobody has won by round {battle.round}" if sides else "no side is left"
        winner = "draw"
        summary = f"The battle is a draw: {why}."
    if table.story:
        victors = [track.id for track in battle.flying if track.side == winner]
        play.announce(summary, events.END, actors=victors, weight=Weight.MAJOR)
        state.note_result(success=any(battle.tracks[name].seat != REFEREE for name in victors))
        close_battle(state, battle)
    else:
        winners = tuple(seat for seat in table.players if battle.side_of(seat) == winner)
        table.ending = Outcome(winner, winners, summary)


def close_battle(state: State, battle: Battle) -> None:
    """Return to the story. Destroyed ships are removed, and captured ones go to the referee."""
    for track in battle.tracks.values():
        if track.fate == "destroyed":
            del state.ships[track.id]
        elif track.fate == "captured":
            state.ships[track.id].seat = REFEREE
    state.table.battle = None
    state.intel = {}
    state.drop_sealed_orders()
