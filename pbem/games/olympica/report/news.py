"""How a report tells events: in its summary, and in its log."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from pbem.engine.events import Event, Weight
from pbem.engine.game import OPENS_TURN
from pbem.engine.report import Highlight, Tone
from pbem.engine.wording import listed, subject_of
from pbem.games.olympica import events
from pbem.games.olympica.counters import ENEMY, LIFTER, SIDE_NAMES, UN, WEB, kind_of
from pbem.games.olympica.rules.deployment import DROP_SIZE
from pbem.games.olympica.rules.flight import evacuation_fault
from pbem.games.olympica.state import Ledger, Phase
from pbem.games.olympica.view import View
from pbem.games.olympica.wording import NO_BREAK
from pbem.tabletop.events import join_events, merge

PHASES = {
    events.TURN: OPENS_TURN,
    events.PLACE: "setup",
    events.COMPEL: "compulsion",
    events.TUNNEL: "tunnels",
    events.ENTER: "reinforcements",
    **dict.fromkeys((events.DROP, events.LAND), "drops"),
    **dict.fromkeys((events.MOVE, events.FLY, events.DRILL), "movement"),
    **dict.fromkeys((events.FIRE, events.DEMOLISH), "fire"),
    **dict.fromkeys((events.RETURN, events.DEPROGRAM), "dust"),
}

_DONE_TO_TARGETS = {events.COMPEL: "compelled", events.FIRE: "fired on", events.DUST: "DUSTed"}
_DONE_WITH_ACTORS = {
    events.MOVE: "moved",
    events.FLY: "moved",
    events.DROP: "aimed drops of",
    events.LAND: "landed",
    events.ENTER: "brought back",
}
_DROPS = {events.DROP: "Drops aimed", events.LAND: "Drops landed"}
_CHANGES_OF_SIDE = {
    events.CONVERT: "converted",
    events.CAPTURE: "captured",
    events.DEPROGRAM: "deprogrammed",
}


def highlight(view: View, event: Event) -> Highlight | None:
    kind = event.kind
    side = subject_of(event.seat, view.viewer, SIDE_NAMES)
    if kind == events.DEATH:
        return _loss(view, event)
    if kind in _CHANGES_OF_SIDE:
        return _change_of_side(view, event)
    if kind == events.REVEAL and event.targets == ("G",):
        return Highlight.naming("The generator was found in", event.places)
    if kind == events.REVEAL:
        return Highlight.naming("Turned face up:", event.targets)
    if kind == events.RETREAT:
        return _retreat(view, event)
    if kind == events.TUNNEL:
        return Highlight.naming(f"{side} dug a tunnel in", event.places[:1])
    if kind in _DONE_TO_TARGETS:
        return Highlight.naming(f"{side} {_DONE_TO_TARGETS[kind]}", event.targets)
    if kind in _DONE_WITH_ACTORS:
        return Highlight.naming(f"{side} {_DONE_WITH_ACTORS[kind]}", event.actors)
    if kind == events.GENERATOR and event.actors and view.un_holds and alert(view):
        return None  # The alert says that the UN has reached it.
    if kind in (events.ASSAULT, events.END) or event.weight == Weight.ROUTINE:
        return None
    return Highlight(event.text)


def alert(view: View) -> Highlight | None:
    """Say that the UN has lost the generator this turn, or has a lifter to fly it out with."""
    lifters = [unit for unit in view.units(UN) if unit.kind is LIFTER]
    if view.outcome:
        return None
    if view.ledger.began_holding and not view.un_holds:
        return Highlight("The UN no longer holds the generator.", (), _tone_of_loss(view, UN))
    if not (view.un_holds and lifters):
        return None
    tone = _tone_of_loss(view, WEB)
    holds = "You hold" if view.viewer == UN else "The UN holds"
    now = [each.id for each in lifters if not evacuation_fault(view, each)]
    if now and view.viewer == view.phase.side == UN and view.phase <= Phase.UN_MOVE:
        return Highlight(
            f"You can fly the generator out now, and win: EVACUATE {now[0]}.", (), tone
        )
    next_turn = replace(view, ledger=Ledger(began_holding=True))
    ready = [each.id for each in lifters if not evacuation_fault(next_turn, each)]
    if not ready:
        text = f"{holds} the generator. A lifter beside it, or its tunnel's mouth, can fly it out."
        return Highlight(text, (), tone)
    text = (
        f"{holds} the generator, and can fly it out with {listed(ready, 'or')} next turn and win."
    )
    if view.viewer == WEB:
        text += " Kill or drive off the unit on it, or each lifter in reach."
    return Highlight(text, (), tone)


def _loss(view: View, event: Event) -> Highlight | None:
    if not event.targets:
        return None
    if not event.seat:  # An accident in an older log does not say whose unit it was.
        loser = kind_of(event.targets[0]).side
    elif event.actors == event.targets:
        loser = event.seat
    else:
        loser = ENEMY[event.seat]
    words = f"{subject_of(loser, view.viewer, SIDE_NAMES)} lost"
    tone = _tone_of_loss(view, loser)
    return Highlight(words, event.targets, tone, replaces=True, in_full=True, cause=_cause(event))


def _cause(death: Event) -> str:
    """Who killed a unit, or where it died if nobody did."""
    killers = [each for each in death.actors if each not in death.targets]
    if not killers:
        return f"in{NO_BREAK}{death.places[0]}" if death.places else ""
    others = f" and {len(killers) - 1} more" if killers[1:] else ""
    return f"by{NO_BREAK}{killers[0]}{others}"


def _retreat(view: View, event: Event) -> Highlight | None:
    counters = [view.counters[each] for each in event.actors if each in view.counters]
    if not counters:
        return None
    attacker = subject_of(ENEMY[counters[0].side], view.viewer, SIDE_NAMES)
    return Highlight.naming(f"{attacker} drove back", event.actors)


def _change_of_side(view: View, event: Event) -> Highlight | None:
    if event.weight < Weight.MAJOR or not event.seat:
        return None
    words = f"{subject_of(event.seat, view.viewer, SIDE_NAMES)} {_CHANGES_OF_SIDE[event.kind]}"
    tone = _tone_of_loss(view, ENEMY[event.seat])
    # A unit is destroyed before it is converted or captured, which is one piece of news.
    replaces = event.kind != events.DEPROGRAM
    return Highlight(words, event.targets, tone, replaces, in_full=True)


def _tone_of_loss(view: View, loser: str) -> Tone:
    if view.viewer not in ENEMY:
        return "plain"
    return "bad" if loser == view.viewer else "good"


def condense(told: Sequence[Event]) -> list[Event]:
    """Give one line to a run of moves, drops or returns, and one to an attack with its results."""
    gathered = _gather_returns(_gather_drops(_gather_moves(told)))
    return join_events(_reveals_with_fire(list(gathered)), _continues)


def _gather_drops(told: Iterable[Event]) -> Iterator[Event]:
    for (kind, _), run in groupby(told, lambda event: (_drop_kind(event), event.audience)):
        batch = list(run)
        if kind and len(batch) > 1:
            yield merge(batch, f"{_DROPS[kind]}: {'; '.join(map(_short_drop, batch))}.")
        else:
            yield from batch


def _gather_returns(told: Iterable[Event]) -> Iterator[Event]:
    for is_return, run in groupby(told, _is_return):
        batch = list(run)
        if is_return and len(batch) > 1:
            yield merge(batch, f"Reinforcements: {', '.join(map(_short_drop, batch))}.")
        else:
            yield from batch


def _is_return(event: Event) -> bool:
    return event.kind == events.ENTER and len(event.actors) == len(event.places) == 1


def _drop_kind(event: Event) -> str:
    """The event's kind if it is about a whole drop, or else nothing."""
    is_whole = len(event.actors) == len(event.places) == DROP_SIZE
    return event.kind if is_whole and event.kind in _DROPS else ""


def _short_drop(drop: Event) -> str:
    return ", ".join(map(NO_BREAK.join, zip(drop.actors, drop.places, strict=True)))


def _gather_moves(told: Sequence[Event]) -> Iterator[Event]:
    """Cliff rolls follow the line of moves. One that kills ends the run with a death."""
    for _, run in groupby(told, lambda event: _is_move(event) or event.kind == events.AVALANCHE):
        batch = list(run)
        moves = list(filter(_is_move, batch))
        if len(moves) < 2 or len({(move.seat, move.audience) for move in moves}) > 1:
            yield from batch
            continue
        first = batch.index(moves[0])
        yield from batch[:first]  # These belong to what came before, such as a compulsion.
        yield merge(moves, f"Moved: {', '.join(map(_short_move, moves))}.")
        yield from (event for event in batch[first:] if not _is_move(event))


def _reveals_with_fire(told: Sequence[Event]) -> list[Event]:
    """Firers turn face up before their attack, but belong on its line and in its phase."""
    lines: list[Event] = []
    for event in told:
        line = event
        while line.kind == events.FIRE and lines and _reveals_a_firer(lines[-1], line):
            reveal = lines.pop()
            text = f"{reveal.text} {line.text}"
            line = replace(line, text=text, rolls=(*reveal.rolls, *line.rolls))
        lines.append(line)
    return lines


def _reveals_a_firer(event: Event, fire: Event) -> bool:
    return event.kind == events.REVEAL and any(each in fire.actors for each in event.targets)


def _is_move(event: Event) -> bool:
    return event.kind == events.MOVE and bool(event.actors) and not event.rolls


def _short_move(move: Event) -> str:
    ends = NO_BREAK.join([move.actors[0], move.places[0], "to", move.places[-1]])
    return f"{ends} (now face up)" if move.weight > Weight.ROUTINE else ends


def _continues(before: Event, event: Event) -> bool:
    if event.kind in (events.DEATH, events.DUST):
        return before.kind in (events.FIRE, events.ASSAULT, events.AVALANCHE, events.DEATH)
    if event.kind == before.kind == events.ASSAULT:
        return event.places == before.places
    return event.kind == before.kind == events.AVALANCHE
