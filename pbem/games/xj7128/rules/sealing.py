"""A round is resolved when the last sealed orders are in, and a seat's leaving may be that."""

from pbem.engine.game import Outcome
from pbem.engine.play import Play
from pbem.games.xj7128.rules.endings import judge_battle
from pbem.games.xj7128.rules.fight import resolve_fight
from pbem.games.xj7128.rules.round import Round
from pbem.games.xj7128.state import REFEREE, Battle, State


def resolve_if_all_in(state: State, play: Play) -> None:
    table = state.table
    if table.unsealed or table.ending:
        return
    play.reveal()
    if battle := table.battle:
        Round(state, battle, play).resolve()
        judge_battle(state, battle, play, timed_out=battle.round >= table.rounds)
        if not table.ending:
            battle.round += 1
    elif table.fight:
        resolve_fight(state, table.fight, play)
    table.sealed, state.plans, state.deeds = [], {}, {}


def leave(state: State, seat: str, play: Play) -> None:
    """A seat resigns (4.4)."""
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
        story.awaited = [each for each in story.awaited if each != seat]
        story.mustering = [each for each in story.mustering if each != seat]
        _hand_over_characters(state, seat)
    _hand_over_ships(state, seat, play)
    if table.battle:
        judge_battle(state, table.battle, play)
    resolve_if_all_in(state, play)


def _hand_over_characters(state: State, seat: str) -> None:
    name, fight = state.character_of(seat), state.table.fight
    state.characters[name].seat = REFEREE
    if fight and name in fight.fighters:
        fight.fighters[name].seat = REFEREE


def _hand_over_ships(state: State, seat: str, play: Play) -> None:
    table, battle = state.table, state.table.battle or Battle({}, war=False)
    side = battle.side_of(seat)
    allies = [each for each in table.players if battle.side_of(each) == side]
    heir = allies[0] if allies else REFEREE if table.story else None
    for name in [name for name, ship in state.ships.items() if ship.seat == seat]:
        state.plans.pop(name, None)
        track = battle.tracks.get(name)
        if heir:
            state.ships[name].seat = heir
        if track and heir:
            track.seat = heir
            play.announce(f"{name} passes to {heir}.")
        elif track and not track.fate:
            track.fate = "captured"
            play.announce(f"{name} surrenders, and is captured.")
