"""Positions and facts for case files, and the audit of a state."""

from collections.abc import Sequence

from pbem.games.infected.figures import Figure, make_figures
from pbem.games.infected.forces import INFECTED, UCS, WILD
from pbem.games.infected.options import FIRST_RULES, InfectedOptions
from pbem.games.infected.rules.tokens import spotted
from pbem.games.infected.rules.turns import activate
from pbem.games.infected.state import DEAD, LEFT, State
from pbem.tabletop.squares import column_of, row_of
from pbem.tabletop.table import SIGNS, Terrain

_SIDE = 36
_TERRAIN = {terrain.name.lower(): SIGNS[terrain] for terrain in Terrain}


def stage(options: InfectedOptions, lines: Sequence[Sequence[str]]) -> State:
    """Build a position on an empty table. Without a `turn` line, it is the start of setup."""
    rows = [[SIGNS[Terrain.OPEN]] * _SIDE for _ in range(_SIDE)]
    state = State(options.or_else(FIRST_RULES), "", to_act=list(options.roster))
    for line in lines:
        match list(line):
            case [terrain, *squares] if terrain in _TERRAIN:
                for square in map(int, squares):
                    rows[row_of(square) - 1][column_of(square) - 1] = _TERRAIN[terrain]
            case ["turn", number, *sides]:
                state.turn = int(number)
                state.to_act = sides
            case ["client", name, *escorted]:
                state.client = name
                state.escorted = escorted == [UCS]
            case ["outbreak", number]:
                state.outbreak_turn = int(number)
            case [("bug" | "civilian" | "wild") as kind, name, square, *hidden]:
                side, role = (WILD, "bug") if kind == WILD else (INFECTED, kind)
                state.figures[name] = Figure(name, side, "", role, int(square), bool(hidden))
            case [side, name, square] if side in options.roster:
                [figure] = [each for each in make_figures(options, side) if each.name == name]
                figure.square = int(square)
                state.figures[name] = figure
            case _:
                raise ValueError(f'"{" ".join(line)}" sets nothing up')
    terrain = "\n".join(map("".join, rows))
    state.table_text = f"name = 'A case'\nterrain = '''\n{terrain}\n'''"
    if state.turn:
        activate(state, state.acting)
    else:
        state.reserve = make_figures(options, state.acting)
    return state


def fact(state: State, words: Sequence[str]) -> bool:
    match list(words):
        case ["turn", number]:
            return state.turn == int(number)
        case ["smoke"]:
            return bool(state.clouds)
        case [name, ("dead" | "left") as fate]:
            return state.gone.get(name) == (DEAD if fate == "dead" else LEFT)
        case [name, *claim] if name in state.figures:
            return _is(state.figures[name], claim)
    raise ValueError(f'"{" ".join(words)}" is not a fact about a figure on the table')


def _is(figure: Figure, claim: list[str]) -> bool:
    match claim:
        case ["at", square]:
            return figure.square == int(square)
        case ["ap", ap]:
            return figure.ap == int(ap)
        case ["side", side]:
            return figure.side == side
        case ["is", role]:
            return figure.role == role
        case [("hidden" | "exiting" | "routed") as flag]:
            return bool(getattr(figure, flag))
    raise ValueError(f'"{" ".join(claim)}" is not a fact about a figure')


def audit(state: State) -> None:
    assert len(state.occupants) == len(state.figures), "two figures share a square"
    assert state.table.standable.issuperset(state.occupants), "a figure stands in a wall"
    assert state.gone.keys().isdisjoint(state.figures), "a figure is both here and gone"
    for figure in state.figures.values():
        assert 0 <= figure.ap <= figure.grade.ap, f"{figure.name} has {figure.ap} AP"
        seen = figure.hidden and spotted(state, figure, [figure.square])
        assert not seen, f"{figure.name} is in sight, yet still a token"
