"""Shortens a report's log: one line to an action with all that came of it. Every roll stays."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from pbem.engine.events import Event, Weight
from pbem.engine.wording import listed
from pbem.games.olympica import events
from pbem.games.olympica.rules.deployment import DROP_SIZE
from pbem.games.olympica.wording import NO_BREAK
from pbem.tabletop.events import merge

_DROPS = {events.DROP: "Drops aimed", events.LAND: "Drops landed"}
_LISTS = {events.ENTER: "Reinforcements", events.REVEAL: "Turned face up"}
_ATTACKS = events.FIRE, events.ASSAULT
_RESULTS = (
    *(events.DEATH, events.DUST, events.RETREAT, events.AVALANCHE, events.RIDE),
    *(events.CONVERT, events.CAPTURE, events.NOTE),
)
"""These join the line before them if they are about one of its units."""
_ON_ARRIVAL = events.REVEAL, events.DEATH, events.ASSAULT
"""These join the line before them if they happen where it ended."""


def condense(told: Sequence[Event]) -> list[Event]:
    """Give one line to a run of moves, drops or returns, and one to an attack with its results."""
    shortened = _reveals_with_attacks(_gather_drops(_without_warning_of_landing(told)))
    lines = map(_one_line, _actions(shortened))
    return list(_gather(_gather(lines, _mover, _tell_moves), _list_title, _tell_list))


def _without_warning_of_landing(told: Sequence[Event]) -> Iterator[Event]:
    """Leave out the note that drops are about to land, if the next line lands or shifts them."""
    for at, event in enumerate(told):
        is_warning = event.kind == events.NOTE and event.audience is None and not event.targets
        following = [each.kind for each in told[at + 1 : at + 2]]
        if not (is_warning and following in ([events.LAND], [events.SHIFT])):
            yield event


def _gather_drops(told: Iterable[Event]) -> Iterator[Event]:
    """List each drop's hexes once: when it is aimed, or else when it lands."""
    aimed: set[str] = set()
    for (kind, _), run in groupby(told, lambda event: (_drop_kind(event), event.audience)):
        batch = list(run)
        units = {unit for drop in batch for unit in drop.actors}
        if kind == events.LAND and units <= aimed:
            yield merge(batch, "The drops land." if batch[1:] else "The drop lands.")
        elif kind and batch[1:]:
            yield merge(batch, f"{_DROPS[kind]}: {'; '.join(map(_with_places, batch))}.")
        else:
            yield from batch
        if kind == events.DROP:
            aimed |= units


def _drop_kind(event: Event) -> str:
    """The event's kind if it is about a whole drop, or else nothing."""
    is_whole = len(event.actors) == len(event.places) == DROP_SIZE
    return event.kind if is_whole and event.kind in _DROPS else ""


def _with_places(event: Event) -> str:
    pairs = zip(event.actors or event.targets, event.places, strict=True)
    return ", ".join(map(NO_BREAK.join, pairs))


def _reveals_with_attacks(told: Iterable[Event]) -> list[Event]:
    """Units turn face up before their attack, but belong on its line and in its phase."""
    lines: list[Event] = []
    for event in told:
        reveals: list[Event] = []
        while event.kind in _ATTACKS and lines and _reveals_a_fighter(lines[-1], event):
            reveals.insert(0, lines.pop())
        text = f"{_turned_up(reveals, event)} {event.text}" if reveals else ""
        lines.append(replace(event, text=text) if text else event)
    return lines


def _reveals_a_fighter(event: Event, attack: Event) -> bool:
    is_plain_reveal = event.kind == events.REVEAL and not event.rolls
    return is_plain_reveal and not _units(attack).isdisjoint(event.targets)


def _turned_up(reveals: Sequence[Event], attack: Event) -> str:
    """Say where each firer is. The attack says where its target is."""
    names = [
        unit if unit in attack.targets else f"{unit} in{NO_BREAK}{reveal.places[0]}"
        for reveal in reveals
        for unit in reveal.targets
    ]
    return f"{listed(names)} {'turn' if names[1:] else 'turns'} face up."


def _units(*told: Event) -> set[str]:
    return {unit for event in told for unit in (*event.actors, *event.targets)}


def _actions(told: Iterable[Event]) -> list[list[Event]]:
    """Group each action with what came of it."""
    actions: list[list[Event]] = []
    for event in told:
        if actions and _continues(actions[-1], event):
            actions[-1].append(event)
        else:
            actions.append([event])
    return actions


def _continues(action: Sequence[Event], event: Event) -> bool:
    last = action[-1]
    if last.audience != event.audience or last.kind in _DROPS:
        return False
    if event.kind == last.kind == events.AVALANCHE:
        return True
    if event.kind in _RESULTS and _units(event) & _units(*action):
        return True
    return event.kind in _ON_ARRIVAL and bool(last.places) and event.places == last.places[-1:]


def _one_line(action: Sequence[Event]) -> Event:
    sentences = []
    kind_before = ""
    for (kind, _), run in groupby(action, lambda event: (event.kind, event.weight)):
        sentences += _sentences(list(run), kind_before)
        if kind != events.DEATH:
            kind_before = kind
    text = " ".join(sentences)
    if action[1:]:
        return merge(action, text)
    return action[0] if text == action[0].text else replace(action[0], text=text)


def _sentences(run: Sequence[Event], kind_before: str) -> list[str]:
    """Tell events of one kind, without what their line has said already."""
    first = run[0]
    targets = [unit for event in run for unit in event.targets]
    is_kill = _is_kill(first)
    if is_kill and kind_before == events.ASSAULT:
        return []  # The roll says who dies.
    if is_kill and kind_before in (events.FIRE, events.NOTE):
        return [f"{listed(targets)} {'are' if targets[1:] else 'is'} destroyed."]
    if first.kind == events.DUST and kind_before == events.FIRE and targets:
        return [f"{listed(targets)} is DUSTed."]
    if first.kind == events.FLY and first.actors and first.weight == Weight.ROUTINE:
        return [f"{first.actors[0]} flies from {first.places[0]} to {first.places[-1]}."]
    return [event.text for event in run]


def _is_kill(event: Event) -> bool:
    """Whether an enemy destroyed a unit. Any other death has its reason in its own words."""
    is_loss = event.kind == events.DEATH and event.weight == Weight.MAJOR
    return is_loss and bool(event.targets) and event.actors not in ((), event.targets)


def _gather(
    told: Iterable[Event],
    group_of: Callable[[Event], str | None],
    tell: Callable[[Sequence[Event]], str],
) -> Iterator[Event]:
    """Give one line to each run of events with the same group and audience. None is no group."""
    for (group, _), run in groupby(told, lambda event: (group_of(event), event.audience)):
        batch = list(run)
        if group is not None and batch[1:]:
            yield merge(batch, tell(batch))
        else:
            yield from batch


def _mover(event: Event) -> str | None:
    """The seat of a move that is no more than that. One joined to its results has no places."""
    is_move = event.kind == events.MOVE and event.actors and event.places and not event.rolls
    return event.seat if is_move else None


def _tell_moves(moves: Sequence[Event]) -> str:
    return f"Moved: {', '.join(map(_short_move, moves))}.{_now_up(moves)}"


def _short_move(move: Event) -> str:
    return NO_BREAK.join([move.actors[0], move.places[0], "to", move.places[-1]])


def _now_up(moves: Sequence[Event]) -> str:
    units = [move.actors[0] for move in moves if move.weight > Weight.ROUTINE]
    if len(units) == len(moves):
        return " All are now face up."
    return f" Now face up: {listed(units)}." if units else ""


def _tell_list(batch: Sequence[Event]) -> str:
    return f"{_list_title(batch[0])}: {', '.join(map(_with_places, batch))}."


def _list_title(event: Event) -> str | None:
    """The list that an event belongs in, if one counter and its hex say all of it."""
    is_one = len(event.actors or event.targets) == len(event.places) == 1
    return _LISTS.get(event.kind) if is_one else None
