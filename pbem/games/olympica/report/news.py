"""How a report's summary tells events, and the phases that head its log."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.engine.events import Event, Weight
from pbem.engine.game import OPENS_TURN
from pbem.engine.report import Highlight, Tone
from pbem.engine.wording import listed, subject_of
from pbem.games.olympica import events
from pbem.games.olympica.board import read_spot
from pbem.games.olympica.counters import DUMMY, ENEMY, LIFTER, SIDE_NAMES, UN, WEB, kind_of
from pbem.games.olympica.report.evacuation import is_evacuation
from pbem.games.olympica.rules.flight import evacuation_fault
from pbem.games.olympica.rules.movement import perils
from pbem.games.olympica.rules.victory import EVACUATED
from pbem.games.olympica.state import Ledger, Phase
from pbem.games.olympica.view import View
from pbem.games.olympica.wording import NO_BREAK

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

_ATTACKED = {events.FIRE: "fired", events.ASSAULT: "assaulted"}
_ACCIDENTS = {events.MOVE: "in an avalanche", events.LAND: "in a drop onto rough ground"}
_DONE_TO_TARGETS = {
    events.COMPEL: "compelled",
    events.FIRE: "fired on",
    events.ASSAULT: "assaulted",
}
_DONE_WITH_ACTORS = {
    events.MOVE: "moved",
    events.FLY: "moved",
    events.DROP: "aimed drops of",
    events.LAND: "landed",
    events.ENTER: "brought back",
}
_CHANGES_OF_SIDE = {
    events.CONVERT: "converted",
    events.CAPTURE: "captured",
    events.DEPROGRAM: "deprogrammed",
}


def highlight(view: View, event: Event) -> Highlight | None:
    """Word an event. An action's `cause` is shown with any of its units that is then lost."""
    found = _worded(view, event)
    cause = _danger(view, event) if found else ""
    return replace(found, cause=cause) if found and cause else found


def _worded(view: View, event: Event) -> Highlight | None:
    kind = event.kind
    side = subject_of(event.seat, view.viewer, SIDE_NAMES)
    if kind == events.DEATH:
        return _loss(view, event)
    if kind in _CHANGES_OF_SIDE:
        return _change_of_side(view, event)
    if kind == events.REVEAL and event.targets == ("G",):
        # Once it has been held, another line says where it is.
        return Highlight.naming("The generator was found in", () if view.has_held else event.places)
    if kind == events.REVEAL:
        return Highlight.naming("Turned face up:", event.targets)
    if kind == events.RETREAT:
        return Highlight.naming(f"{side} had to pull back", event.actors)
    if kind == events.TUNNEL:
        return Highlight.naming(f"{side} dug a tunnel in", event.places[:1])
    if kind == events.DUST:
        dusted = (each.id for each in view.counters.values() if each.dusted)
        return Highlight.naming(f"{side} DUSTed", tuple(it for it in dusted if it in event.targets))
    if kind == events.ASSAULT and event.weight == Weight.ROUTINE:
        return None  # A roll, or a hex that nobody defended.
    if kind in _DONE_TO_TARGETS:
        return Highlight.naming(f"{side} {_DONE_TO_TARGETS[kind]}", event.targets)
    if kind in _DONE_WITH_ACTORS:
        return Highlight.naming(f"{side} {_DONE_WITH_ACTORS[kind]}", event.actors)
    if kind == events.END or event.weight == Weight.ROUTINE:
        return None
    if kind == events.GENERATOR:
        return _generator(view, event)
    return Highlight(event.text)


def _danger(view: View, event: Event) -> str:
    """How a unit that dies in this action was lost. An attack says whose it was."""
    if event.kind in _ATTACKED:
        side = "you" if event.seat == view.viewer else SIDE_NAMES.get(event.seat, "the enemy")
        return f"when {side} {_ATTACKED[event.kind]}"
    if event.kind == events.COMPEL:
        return f"when compelled onto {_deadly_ground(view, event.targets[0], event.places)}"
    if event.kind == events.RETREAT:
        return f"in a retreat onto {_deadly_ground(view, event.actors[0], event.places)}"
    return _ACCIDENTS.get(event.kind, "")


def _deadly_ground(view: View, unit: str, path: Sequence[str]) -> str:
    """The ground on a path that can kill this unit (5.4, 5.5)."""
    deadly = perils(view.board, kind_of(unit))
    spots = (spot for spot in map(read_spot, path[1:]) if spot is not None and spot in deadly)
    return next(map(view.board.rough_kind, spots), "rough ground")


def _generator(view: View, event: Event) -> Highlight | None:
    """Say how the generator stands now, so that its changes of hands share one true line."""
    if view.outcome == EVACUATED:
        return Highlight(event.text) if is_evacuation(event) else None
    silenced = "The generator is silenced: the Web can never compel or shift again."
    if alert(view):  # The alert says who holds it.
        return Highlight(silenced) if view.silenced and not event.actors else None
    holds = "You hold" if view.viewer == UN else "The UN holds"
    generator = f"the generator{''.join(f' in {place}' for place in event.places)}"
    text = f"{holds} {generator}."
    if not view.un_holds:  # The same report may be the first to tell that it was taken.
        held, has = ("You held", "have") if view.viewer == UN else ("The UN held", "has")
        text = f"{held} {generator}, and {has} lost it."
    if view.silenced and not view.outcome:
        text += " The Web can never compel or shift again."
    return Highlight(text, (), _tone_of_loss(view, WEB if view.un_holds else UN))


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
    if kind_of(event.targets[0]) is DUMMY:
        return Highlight("Dummies removed:", event.targets)
    words = f"{subject_of(loser, view.viewer, SIDE_NAMES)} lost"
    tone = _tone_of_loss(view, loser)
    place = f"in{NO_BREAK}{event.places[0]}" if event.places else ""
    return Highlight(words, event.targets, tone, replaces=True, in_full=True, cause=place)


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
