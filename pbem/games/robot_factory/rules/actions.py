"""A player's own turn: move, fire, assault (1.2)."""

from collections.abc import Iterable
from dataclasses import replace

from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.games.robot_factory.board import FACTORY, Board, Unit
from pbem.games.robot_factory.events import NO_TARGET
from pbem.games.robot_factory.figures import KINDS, NUMBERS
from pbem.games.robot_factory.rules import readiness
from pbem.games.robot_factory.rules.combat import (
    announce_attack,
    blows,
    figures_of,
    remove_dead,
    shooters,
    volley,
)
from pbem.games.robot_factory.rules.movement import March, Marcher, carry_out
from pbem.games.robot_factory.rules.readiness import NEAREST, ROBOTS
from pbem.games.robot_factory.rules.victory import check_destroyed_armies
from pbem.tabletop.events import CHARGE, FIRE, MELEE, MOVE, places
from pbem.tabletop.naming import Destination, check_destination
from pbem.tabletop.routes import route
from pbem.tabletop.sight import by_range
from pbem.tabletop.squares import Square, distance, square_name


def move(board: Board, squad: Unit, where: Destination, play: Play) -> None:
    check_destination(board.table, where)
    marcher = Marcher(board, squad, NUMBERS.move)
    march = marcher.toward(where.square) if where.toward else marcher.together_to(where.square)
    if march is None:
        goal = square_name(where.square)
        legal = f"MOVE {squad.name} TOWARD {goal} goes as far as the squad can."
        reason, rule = _why_not(board, squad, where.square, marcher.to(where.square))
        raise Refused(reason, rule, legal, [squad.name])
    carry_out(board, squad, march)
    readiness.spend(board, squad, "move")
    went = "moves to" if len(march.path) > 1 else "gathers around"
    text = f"{squad.title} {went} {square_name(march.path[-1])}."
    play.announce(text, MOVE, places(*march.path), seat=squad.seat, actors=[squad.title])


def _why_not(board: Board, squad: Unit, goal: Square, march: March | None) -> tuple[str, str]:
    name = square_name(goal)
    if march:
        return f"At {name}, {march.strays} of {squad.name}'s figures could not keep up.", "1.1"
    if there := board.occupied().get(goal):
        return f"{there.title} has a figure on {name}.", "T2"
    found = route(board.table, by_range(goal, squad.figures)[0], goal, board.foes(squad.owner))
    if found is None:
        return f"Enemies block every path from {squad.name} to {name}.", "T2"
    walk = f"a walk of {found.inches:g}\" from {squad.name}'s nearest figure"
    return f'{name} is {walk}, and a move is {NUMBERS.move}".', "1.2"


def nearest_figure(board: Board, squad: Unit, name: str) -> Square:
    """Find the square that MOVE TOWARD an enemy heads for. NEAREST is any enemy, seen or not."""
    foes: Iterable[Square] = board.foes(squad.owner)
    if name != NEAREST:
        foes = figures_of(readiness.targets(board, squad.owner, name))
    return min(foes, key=lambda square: (squad.range_to(square), square))


def nearest_target(board: Board, squad: Unit) -> str | None:
    """Name the target that NEAREST means for this squad (T7)."""
    foes = board.foes(squad.owner)
    aims = shooters(board, squad, foes)
    if not aims:
        return None
    _, square = min((distance(start, aim), aim) for start, aim in aims.items())
    return ROBOTS if board.mob and foes[square].owner == FACTORY else foes[square].name


def fire(board: Board, squad: Unit, name: str, play: Play, charges: bool = False) -> None:
    """Fire at a target. With NEAREST, a squad that has no target does not use up its fire.

    If the squad `charges` later in the mail, its gunners hold their fire (1.2).
    """
    if charges and _has_only_gunners_to_fire(board, squad, name):
        _tell_no_fire(squad, "holds its fire, so that its gunners can charge", play)
        return
    if charges:
        squad = _without_gunners(squad)
    target = nearest_target(board, squad) if name == NEAREST else name
    if target is None:
        _tell_no_fire(squad, "has nothing that it can fire at", play)
        return
    units = readiness.targets(board, squad.owner, target)
    title = "the robots" if target == ROBOTS else units[0].title
    figures = figures_of(units)
    aims = shooters(board, squad, figures)
    if not aims:
        raise _no_shot(board, squad, target, title)
    damage = volley(board, {square: squad.figures[square] for square in aims}, figures, play)
    readiness.spend(board, squad, "fire")
    board.fired += tuple(square for square in aims if KINDS[squad.figures[square]].heavy)
    line = min(aims.items(), key=lambda aim: distance(*aim))
    text = f'{squad.title} fires at {title}, {distance(*line)}" away: {damage.summary("shot")}.'
    announce_attack(text, FIRE, line, squad, units, play)
    remove_dead(board, damage, squad, play)
    if damage.dead and units[0].owner == FACTORY:
        play.upset(ROBOTS)
    check_destroyed_armies(board, play)


def _without_gunners(squad: Unit) -> Unit:
    light = {square: kind for square, kind in squad.figures.items() if not KINDS[kind].heavy}
    return replace(squad, figures=light)


def _has_only_gunners_to_fire(board: Board, squad: Unit, name: str) -> bool:
    if name == NEAREST:
        return False
    figures = figures_of(readiness.targets(board, squad.owner, name))
    firers = shooters(board, squad, figures)
    return bool(firers) and all(KINDS[squad.figures[square]].heavy for square in firers)


def _tell_no_fire(squad: Unit, why: str, play: Play) -> None:
    text = f"{squad.name} {why}."
    play.whisper(squad.owner, text, NO_TARGET, seat=squad.seat, actors=[squad.title])


def _no_shot(board: Board, squad: Unit, target: str, title: str) -> Refused:
    sight = board.table.sight
    figures = figures_of(readiness.targets(board, squad.owner, target))
    seen = [
        (distance(square, aim), KINDS[kind].range)
        for square, kind in squad.figures.items()
        for aim in sight.seen(square, figures)[:1]
    ]
    if not seen:
        reason = f"No figure of {squad.name} sees {title}."
    elif any(inches <= reach for inches, reach in seen):
        reason = f"Only {squad.name}'s gunners have {title} in range, and they have moved."
    else:
        inches, reach = min(seen)
        reason = f'{squad.name} sees {title} at {inches}", but its range from there is {reach}".'
    instead = nearest_target(board, squad)
    legal = f"It can fire at {instead}." if instead else "It has nothing to fire at from there."
    return Refused(reason, "1.2", legal, [squad.name, target])


def assailable(board: Board, squad: Unit) -> list[Unit]:
    """List the enemy squads and robots that this squad has a path into contact with."""
    if _gunner_has_fired(board, squad):
        return []
    close = [
        unit
        for unit in board.enemies(squad.owner)
        if min(map(squad.range_to, unit.figures)) <= NUMBERS.assault + 2
    ]
    marcher = Marcher(board, squad, NUMBERS.assault) if close else None
    return [unit for unit in close if marcher and marcher.contacts(unit)]


def _gunner_has_fired(board: Board, squad: Unit) -> bool:
    return not squad.figures.keys().isdisjoint(board.fired)


def assault(board: Board, squad: Unit, name: str, play: Play) -> None:
    [target] = readiness.targets(board, squad.owner, name)
    if _gunner_has_fired(board, squad):
        reason = f"A gunner of {squad.name} has fired, and cannot also move."
        legal = "Send a squad's FIRE and ASSAULT in one mail, and its gunners hold their fire."
        raise Refused(reason, "1.2", legal, [squad.name])
    march = Marcher(board, squad, NUMBERS.assault).into_contact(target)
    if march is None:
        gap = min(map(squad.range_to, target.figures))
        reason = (
            f'{squad.name} has no path of {NUMBERS.assault}" or less into contact with '
            f'{target.title}, which is {gap}" away in a straight line.'
        )
        able = ", ".join(unit.name for unit in assailable(board, squad))
        legal = f"It can assault {able}." if able else "No enemy is near enough for it to assault."
        raise Refused(reason, "1.2", legal, [squad.name, name])
    carry_out(board, squad, march)
    readiness.spend(board, squad, "assault")
    end = march.path[-1]
    text = f"{squad.title} charges to {square_name(end)}."
    play.announce(text, CHARGE, places(*march.path), seat=squad.seat, actors=[squad.title])
    line = end, by_range(end, target.figures)[0]
    dealt = blows(squad, target, play)
    text = f"{squad.title} assaults {target.title}: {dealt.summary('blow')}."
    announce_attack(text, MELEE, line, squad, [target], play)
    taken = blows(target, squad, play)
    text = f"{target.title} strikes back: {taken.summary('blow')}."
    announce_attack(text, MELEE, line[::-1], target, [squad], play)
    # Rule 1.4: both strike before either takes its losses.
    remove_dead(board, dealt, squad, play)
    remove_dead(board, taken, target, play)
    # The charge may have blocked another squad's path.
    play.upset(*(each.name for each in board.standing(squad.owner)))
    check_destroyed_armies(board, play)
