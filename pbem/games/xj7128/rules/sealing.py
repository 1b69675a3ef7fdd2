"""Resolves a round when nobody owes orders for it, and takes out a seat that resigns."""

from pbem.engine.events import Weight
from pbem.engine.game import Outcome
from pbem.engine.play import Play
from pbem.games.xj7128 import events
from pbem.games.xj7128.rules.endings import end_battle_if_over, surrender
from pbem.games.xj7128.rules.fight import resolve_fight
from pbem.games.xj7128.rules.fleets import break_off, launch_fleets
from pbem.games.xj7128.rules.round import Round
from pbem.games.xj7128.state import REFEREE, Battle, State
from pbem.tabletop.squares import square_name


def resolve_if_all_in(state: State, play: Play) -> None:
    table = state.table
    if table.unsealed or table.ending:
        return
    play.reveal()
    if table.buying:
        launch_fleets(state, play)
    elif battle := table.battle:
        Round(state, battle, play).resolve()
        if table.budget:
            break_off(state, battle, play)
        end_battle_if_over(state, battle, play, timed_out=battle.round >= table.rounds)
        if not table.ending:
            battle.round += 1
    elif table.fight:
        resolve_fight(state, table.fight, play)
    state.drop_sealed_orders()


def leave(state: State, seat: str, play: Play) -> None:
    """Take out a seat that resigns, and pass on its ships and its character (4.4)."""
    table = state.table
    if seat == REFEREE:
        table.refereed = False
    else:
        table.players.remove(seat)
    table.sealed = [each for each in table.sealed if each != seat]
    if table.story and not (table.refereed and table.players):
        who = "players have" if table.refereed else "referee has"
        table.ending = Outcome("abandoned", (), f"The {who} left, so the campaign is abandoned.")
        return
    if story := table.story:
        story.stop_waiting_for(seat)
        _hand_over_characters(state, seat)
    _hand_over_ships(state, seat, play)
    if table.buying:
        _leave_before_launch(state, seat)
    elif table.battle:
        end_battle_if_over(state, table.battle, play)
    resolve_if_all_in(state, play)


def _leave_before_launch(state: State, seat: str) -> None:
    state.purchases.pop(seat, None)
    if len(state.table.players) == 1:
        [winner] = state.table.players
        summary = f"Victory to {winner}: nobody else is left to launch a fleet."
        state.table.ending = Outcome(winner, (winner,), summary)


def _hand_over_characters(state: State, seat: str) -> None:
    name = state.character_of(seat)
    fight = state.table.fight
    state.characters[name].seat = REFEREE
    if fight and name in fight.fighters:
        fight.fighters[name].seat = REFEREE


def _hand_over_ships(state: State, seat: str, play: Play) -> None:
    table = state.table
    battle = table.battle or Battle({}, war=False)
    side = battle.side_of(seat)
    allies = [each for each in table.players if battle.side_of(each) == side]
    new_seat = allies[0] if allies else REFEREE if table.story else None
    for name in [name for name, ship in state.ships.items() if ship.seat == seat]:
        state.plans.pop(name, None)
        track = battle.tracks.get(name)
        if new_seat:
            state.ships[name].seat = new_seat
        if track and new_seat:
            track.seat = new_seat
            play.announce(
                f"{name} passes to {new_seat}.",
                events.HANDED_OVER,
                [square_name(track.at)],
                seat=seat,
                targets=[name],
                weight=Weight.NOTABLE,
            )
        elif track and not track.fate:
            surrender(track, play)
