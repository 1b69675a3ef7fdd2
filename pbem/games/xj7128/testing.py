"""Positions and facts for case files, and the audit of a state."""

from collections.abc import Sequence

from pbem.engine.dice import Dice
from pbem.engine.play import Play
from pbem.games.xj7128.catalogue import HULLS, TRAITS
from pbem.games.xj7128.rules.engagement import is_fair_game
from pbem.games.xj7128.rules.setup import open_battle, set_up
from pbem.games.xj7128.rules.sheets import new_ship
from pbem.games.xj7128.space import HOURS, is_inside
from pbem.games.xj7128.state import Identity, PublicState, State, Track
from pbem.games.xj7128.view import identity_of, view_of


def stage(table: PublicState, lines: Sequence[Sequence[str]]) -> State:
    """Set up the scenario. Any `ship` lines replace all of its ships."""
    state = set_up(table, Play(Dice("case")))
    if any(line[0] == "ship" for line in lines):
        state.ships = {}
        tracks = [_launch(state, line[1:]) for line in lines if line[0] == "ship"]
        open_battle(state, tracks, war=True)
    for line in lines:
        _adjust(state, line)
    return state


def _launch(state: State, words: Sequence[str]) -> Track:
    name, seat, hull, at, heading, speed, *rest = words
    if hull not in HULLS:
        raise ValueError(f"there is no class {hull}")
    state.ships[name] = new_ship(
        seat, Identity(hull, rest[0] if rest else "lawful"), bought=bool(state.table.budget)
    )
    return Track(name, seat, seat, int(at), int(heading), int(speed))


def _adjust(state: State, line: Sequence[str]) -> None:
    battle = state.table.battle
    match line:
        case ["ship", *_]:
            pass
        case ["peace"] if battle:
            battle.war = False
        case ["round", number] if battle:
            battle.round = int(number)
        case ["structure", name, points] if name in state.ships:
            state.ships[name].structure = int(points)
        case ["mine", side, at] if side in state.intel:
            state.intel[side].mines.append(int(at))
        case ["character", name, *values] if name in state.characters:
            state.characters[name].traits = dict(zip(TRAITS, map(float, values), strict=True))
        case _:
            raise ValueError(f'"{" ".join(line)}" is not a setup line')


def fact(state: State, words: Sequence[str]) -> bool:
    table = state.table
    battle = table.battle
    words = [word.replace("_", " ") for word in words]  # For a name of several words.
    match words:
        case ["battle" | "fight" as encounter]:
            return getattr(table, encounter) is not None
        case ["round", number] if under_way := battle or table.fight:
            return under_way.round == int(number)
        case ["day", day, "at", *star] if table.story:
            return (table.story.day, table.story.star) == (float(day), " ".join(star))
        case [name, "is", hull] if name in state.ships:
            return state.ships[name].identity.hull == hull
        case [seat, "plays", *parts]:
            return state.character_of(seat) == " ".join(parts)
        case ["party", "in", *place] if table.story:
            return table.story.place == " ".join(place)
        case ["next", *chapters] if state.progress:
            return [way.chapter for way in state.progress.ways] == chapters
        case [name, "carries", *item] if name in state.characters:
            return " ".join(item) in state.characters[name].items
        case [seat, "reads", *note]:
            return any(" ".join(note) in notes for notes in view_of(state, seat).notes.values())
        case [name, "at", place, "m"] if table.fight:
            return table.fight.fighters[name].at == float(place)
        case [seat, "knows", name] if battle:
            return identity_of(view_of(state, seat), battle.tracks[name]) is not None
        case [seat, "scanned", name]:
            return any(name in intel.scans for intel in view_of(state, seat).intel.values())
        case [seat, "sees", "mine", at]:
            return any(int(at) in intel.mines for intel in view_of(state, seat).intel.values())
        case [seat, "sees", name]:
            view = view_of(state, seat)
            return name in view.ships or name in view.characters
        case [name, trait, value] if (
            name in state.characters and trait in state.characters[name].traits
        ):
            return state.characters[name].traits[trait] == float(value)
        case [name, "movement", value] if name in state.characters:
            return state.characters[name].movement == float(value)
        case [name, "holds", arm] if table.fight:
            return (table.fight.fighters[name].drawn or "nothing") == arm
        case [name, "out"] if table.fight:
            return table.fight.fighters[name].out
        case [name, *rest] if name in state.ships:
            return _ship_fact(state, name, rest)
    raise ValueError(f'"{" ".join(words)}" is not a fact here')


def _ship_fact(state: State, name: str, words: Sequence[str]) -> bool:
    ship = state.ships[name]
    battle = state.table.battle
    match words:
        case ["structure", points]:
            return ship.structure == int(points)
        case ["has", count, item]:
            return ship.loadout.stores.get(item, 0) == int(count)
        case ["at" | "heading" | "speed" | "hits" as what, value] if battle:
            return bool(getattr(battle.tracks[name], what) == int(value))
        case ["destroyed" | "captured" | "gone" as fate] if battle:
            return battle.tracks[name].fate == fate
        case ["docked"] if battle:
            return battle.is_docked(battle.tracks[name])
        case ["fair", "game"] if battle:
            return is_fair_game(battle, battle.tracks[name])
    raise ValueError(f'"{name} {" ".join(words)}" is not a fact here')


def audit(state: State) -> None:
    table = state.table
    assert not (table.battle and table.fight)
    assert set(table.sealed) <= set(table.seats)
    if (table.battle or table.fight) and not table.ending:
        assert table.unsealed, "a round with every order in is resolved at once"
    for track in table.battle.tracks.values() if table.battle else ():
        ship = state.ships[track.id]
        assert is_inside(track.at) and track.heading in HOURS and track.speed >= 0
        assert (ship.structure == 0) == (track.fate == "destroyed")
        assert ship.seat == track.seat and min(ship.loadout.stores.values(), default=0) >= 0
    for character in state.characters.values():
        assert min(character.traits.values()) >= 0
    if table.story:
        seats = [character.seat for character in state.characters.values()]
        assert all(seats.count(seat) == 1 for seat in table.players)
