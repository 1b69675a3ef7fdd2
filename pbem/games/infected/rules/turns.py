"""Rule 2.1: initiative and activations, and what happens between them."""

from pbem.engine.events import Weight
from pbem.engine.game import Outcome
from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.games.infected.events import EXIT, OUTBREAK, RESIGNATION, SMOKE_CLEARS, TURN, side_does
from pbem.games.infected.figures import Figure, make_figures
from pbem.games.infected.forces import AP, INCHES, INFECTED, PETROCORP, ROLLS, SIDES, UCS, WILD
from pbem.games.infected.rules.auto import put_the_rest, run_wild
from pbem.games.infected.rules.setup import finish_setup
from pbem.games.infected.rules.tokens import announce_token_moves, reveal, reveal_in_sight
from pbem.games.infected.rules.victory import check_victory
from pbem.games.infected.rules.wounds import turn_into_bug
from pbem.games.infected.state import LEFT, State
from pbem.tabletop.events import places
from pbem.tabletop.squares import distance


def finish(state: State, play: Play) -> None:
    """DONE: end the acting side's setup or activation, and go on until a player is needed."""
    if state.turn:
        _end_activation(state, play)
    else:
        finish_setup(state, play)
        state.to_act.pop(0)
    _go_on(state, play)


def _go_on(state: State, play: Play) -> None:
    while not state.outcome:
        side = state.acting
        if not side:
            _next_turn(state, play)
        elif not state.turn and side in state.resigned:
            state.to_act.pop(0)
        elif not state.turn:
            state.reserve = make_figures(state.options, side)
            return
        else:
            activate(state, side)
            if side == WILD:
                run_wild(state, play)
            # UCS is asked even with no bodyguard left, since it may have the client to order.
            elif side not in state.resigned and (side == UCS or state.of_side(side)):
                return
            if not state.outcome:
                _end_activation(state, play)


def activate(state: State, side: str) -> None:
    for figure in state.command(side):
        figure.idle = figure.routed or figure.acts_from > state.turn
        figure.routed = False
        figure.ap = 0 if figure.idle or figure.exiting else _allowance(state, figure)


def _allowance(state: State, figure: Figure) -> int:
    """Return a figure's AP. One far from its squad, with no comm unit, has fewer (2.6)."""
    if figure.kit.nature != "trooper" or figure.kit.comm:
        return figure.grade.ap
    mates = [each for each in state.of_side(figure.side) if each.squad == figure.squad]
    gaps = [distance(figure.square, mate.square) for mate in mates if mate is not figure]
    alone = min(gaps, default=0) > INCHES.squad
    return figure.grade.ap - AP.straggler if alone else figure.grade.ap


def _end_activation(state: State, play: Play) -> None:
    side = state.to_act.pop(0)
    announce_token_moves(list(state.figures.values()), play)
    for figure in state.figures.values():
        figure.ap = 0
        figure.idle = False
    _clear_smoke(state, side, play)
    if side == PETROCORP and state.of_side(PETROCORP):
        _remove_exiting(state, play)


def _clear_smoke(state: State, side: str | None, play: Play) -> None:
    """Remove the smoke that has run out (2.2).

    At a turn's end `side` is None and all of it goes, since the thrower's side may be gone.
    """
    spent = [at for at in state.clouds if at.last_turn <= state.turn and side in (at.side, None)]
    if spent:
        state.clouds = [cloud for cloud in state.clouds if cloud not in spent]
        for cloud in spent:
            play.announce("The smoke clears.", SMOKE_CLEARS, places(cloud.square))
        reveal_in_sight(state, play)


def _remove_exiting(state: State, play: Play) -> None:
    """Take the figures that are waiting to leave off the table (2.7)."""
    leaving = [figure for figure in state.figures.values() if figure.exiting]
    for figure in leaving:
        del state.figures[figure.name]
        state.gone[figure.name] = LEFT
        state.escaped += figure.is_bug
        play.announce(
            f"{figure.name} {'escapes' if figure.is_bug else 'leaves the table'}.",
            EXIT,
            places(figure.square),
            seat=figure.seat,
            actors=[figure.name],
            weight=Weight.MAJOR,
        )
    if leaving:
        check_victory(state, play)


def _next_turn(state: State, play: Play) -> None:
    _clear_smoke(state, None, play)
    if not state.of_side(PETROCORP):
        _remove_exiting(state, play)
    if not state.outcome:
        check_victory(state, play, out_of_time=state.turn >= state.options.turns)
    if state.outcome:
        return
    state.turn += 1
    if state.turn == state.outbreak_turn:
        _break_out(state, play)
    if state.outcome:
        return
    client = state.figures.get(state.client)
    state.escorted = client is not None and any(
        distance(guard.square, client.square) <= INCHES.escort for guard in state.of_side(UCS)
    )
    sides = [side for side in SIDES if state.of_side(side) and side not in state.resigned]
    rolls = _initiative(sides, play)
    state.to_act = sorted(sides, key=rolls.__getitem__, reverse=True)
    order = ", then ".join(_with_dice(side, rolls[side]) for side in state.to_act)
    play.announce(f"Turn {state.turn}. Initiative: {order}.", TURN)


def _initiative(sides: list[str], play: Play) -> dict[str, list[int]]:
    """Roll a die for each side, and more to break ties."""
    if len(sides) < 2:
        return {side: [] for side in sides}
    rolls = {side: play.roll() for side in sides}
    return {
        side: [value, *more]
        for value in sorted(set(rolls.values()), reverse=True)
        for side, more in _initiative([at for at in sides if rolls[at] == value], play).items()
    }


def _with_dice(side: str, rolls: list[int]) -> str:
    return f"{SIDES[side]} ({', '.join(map(str, rolls))})" if rolls else SIDES[side]


def _break_out(state: State, play: Play) -> None:
    struck = [figure for figure in state.figures.values() if play.roll() >= ROLLS.outbreak]
    for figure in struck:
        turn_into_bug(state, figure, state.turn)
    names = [figure.name for figure in struck]
    text = f"Outbreak! Turned into wild bugs: {listed(names) or 'nobody'}."
    where = places(*(figure.square for figure in struck))
    play.announce(text, OUTBREAK, where, targets=names, weight=Weight.MAJOR)
    check_victory(state, play)


def resign(state: State, seat: str, play: Play) -> None:
    """Take a seat out (4.4). Its bugs go wild and its troopers leave, or the last player wins."""
    state.resigned.append(seat)
    # It is routine, because the judge's own line about it is already in the summary.
    play.announce(f"{side_does(seat, 'resign')}.", RESIGNATION, seat=seat)
    playing = [each for each in state.options.seats if each not in state.resigned]
    if len(playing) == 1:
        why = f"{side_does(playing[0], 'win')} by resignation."
        state.outcome = Outcome(playing[0], (playing[0],), why)
        return
    had_the_move = state.acting == seat
    if had_the_move and not state.turn:
        if seat == INFECTED:
            put_the_rest(state, play.whim(seat))
            finish_setup(state, play)
        state.reserve = []
    _abandon(state, seat, play)
    if state.turn:
        check_victory(state, play)
    if had_the_move and not state.outcome:
        _go_on(state, play)


def _abandon(state: State, seat: str, play: Play) -> None:
    figures = state.of_side(seat)
    reveal(state, figures, play)
    state.escorted &= seat != UCS
    for figure in figures:
        if figure.is_bug:
            figure.side = WILD
            figure.exiting = False
        elif seat != INFECTED:
            del state.figures[figure.name]
            state.gone[figure.name] = LEFT
