"""Reading the counters and hexes that an order names, and finding them in a position."""

from pbem.engine.orders import Refused
from pbem.engine.words import Unreadable, Words
from pbem.games.olympica.board import Spot, read_spot
from pbem.games.olympica.counters import (
    KINDS,
    SIDE_NAMES,
    UNKNOWN,
    WEB,
    WEB_INFANTRY,
    Counter,
    in_order,
    kind_of,
    read_id,
)
from pbem.games.olympica.state import Position
from pbem.games.olympica.webmind.placing import pending_units
from pbem.games.olympica.wording import some_of

A_UNIT = "a unit such as H1 or W1"
A_HEX = "a hex such as 1210"
_KIND_WORDS = {
    "INFANTRY": "W",
    **dict.fromkeys(("STRONGPOINT", "STRONGPOINTS"), "S"),
    **dict.fromkeys(("DUMMY", "DUMMIES"), "D"),
    **dict.fromkeys(("TANK", "TANKS"), "T"),
    "HEAVY": "H",
    "LIGHT": "L",
    "LIFTER": "F",
}


def read_pick(word: str) -> str | None:
    """An id, or a kind's letter alone, which leaves the id to the judge."""
    letter = _KIND_WORDS.get(word, word)
    return read_id(word) or (letter if letter in KINDS and KINDS[letter] is not UNKNOWN else None)


def take_pairs(words: Words, what: str) -> tuple[tuple[str, ...], tuple[Spot, ...]]:
    """Read counters and a hex for each. A letter alone stands for as many as it has hexes."""
    picks: tuple[str, ...] = ()
    hexes: tuple[Spot, ...] = ()
    while words or not picks:
        named = words.many(read_pick, what)
        spots = words.many(read_spot, A_HEX)
        if len(named) == 1 and not read_id(named[0]):
            named *= len(spots)
        if len(named) != len(spots):
            raise Unreadable("Each counter needs one hex.", meant=True)
        picks = picks + named
        hexes = hexes + spots
        if not words.accept("AND") and words.peek().isalpha() and not read_pick(words.peek()):
            break
    return picks, hexes


def take_ids(words: Words) -> tuple[str, ...]:
    ids = words.many(read_id, A_UNIT)
    return ids + take_ids(words) if words.accept("AND", "&", "+") else ids


def take_stops(words: Words) -> tuple[Spot, ...]:
    """Read `hex… [VIA hex…]` as the hexes to pass in order, with the end last (5.7)."""
    *passed, end = words.many(read_spot, A_HEX)
    via = words.many(read_spot, A_HEX) if words.accept("VIA") else ()
    return (*passed, *via, end)


def pick_ids(picks: tuple[str, ...], unused: list[str], rule: str) -> tuple[str, ...]:
    """Give each bare letter the next unused id of its kind."""
    if all(map(read_id, picks)):
        return picks
    left = [each for each in in_order(unused) if each not in picks]
    ids = []
    for pick in picks:
        chosen = pick if read_id(pick) else next((it for it in left if it[0] == pick), None)
        if chosen is None:
            legal = f"There is still {some_of(in_order(unused))}." if unused else "Leave it out."
            raise Refused(f"No {kind_of(pick).name} is left for this order.", rule, legal)
        left = [each for each in left if each != chosen]
        ids.append(chosen)
    return tuple(ids)


def own_counter(position: Position, seat: str, counter_id: str) -> Counter:
    counter = position.counters.get(counter_id)
    if counter is None or counter.side != seat:
        raise _not_yours(position, seat, counter_id)
    return counter


def enemy_counter(position: Position, seat: str, counter_id: str) -> Counter:
    """A face-up counter of the other side. A face-down one is treated as absent (4.1)."""
    counter = position.counters.get(counter_id)
    if counter and counter.side == seat:
        raise Refused(f"{counter_id} is on your own side.", "1", "Name an enemy.", [counter_id])
    if counter and not counter.hidden:
        return counter
    seen = [each.id for each in position.counters.values() if each.side != seat and not each.hidden]
    legal = f"You can name {some_of(in_order(seen))}." if seen else "No enemy is face up."
    if seat != WEB:
        legal += " Name a face-down counter by its hex."
    if counter_id in position.dead:
        raise Refused(f"{counter_id} has been destroyed.", "6.4", legal, [counter_id])
    raise Refused(f"No face-up counter on the map is {counter_id}.", "4.1", legal, [counter_id])


def check_may_act(view: Position, seat: str, counter_id: str) -> None:
    """Refuse a counter that this seat cannot give orders to, whatever happens first."""
    counter = view.counters.get(counter_id)
    kind = kind_of(counter_id)
    coming = [*view.reserve, *view.falling.values()]
    coming += [each for each in view.dead if kind_of(each) is WEB_INFANTRY]
    if kind.side == seat and counter_id in coming:
        return
    if (counter is None or counter.side != seat) and counter_id not in pending_units(view):
        raise _not_yours(view, seat, counter_id)


def check_placed(view: Position, counter_id: str) -> None:
    """Refuse a unit that has changed sides, since it is placed only after the firing."""
    if counter_id in pending_units(view):
        reason = f"{counter_id} is off the map until it is placed, which comes after the firing."
        raise Refused(reason, "Webmind 5.1", "Leave it out until next turn.", [counter_id])


def check_in_play(view: Position, counter_id: str) -> None:
    """Refuse an id of the UN's that this game does not have. The Web's may be face down."""
    known = [*view.counters, *view.reserve, *view.dead, *view.falling.values()]
    known += pending_units(view)
    if kind_of(counter_id).side != WEB and counter_id not in known:
        alike = in_order(each for each in view.counters if each[0] == counter_id[0])
        legal = f"There is {some_of(alike)}." if alike else "Your report lists the units."
        raise Refused(f"This game has no {counter_id}.", "1", legal)


def _not_yours(position: Position, seat: str, counter_id: str) -> Refused:
    kind = kind_of(counter_id)
    counter = position.counters.get(counter_id)
    own = in_order(each.id for each in position.counters.values() if each.side == seat)
    alike = [each for each in own if each[0] == kind.letter] or own
    legal = f"You have {some_of(alike)}." if own else "You have nothing on the map."
    rule = "1"
    if kind.side == WEB and seat != WEB:
        reason = f"{counter_id} would be one of the Web's counters, not yours."
    elif counter:
        reason = f"{counter_id} is on {SIDE_NAMES[counter.side]}'s side."
    elif counter_id in position.dead:
        reason = f"{counter_id} has been destroyed."
    elif counter_id in pending_units(position):
        reason = f"{counter_id} is off the map until it is placed."
        rule = "Webmind 5.1"
    elif counter_id in position.falling.values():
        reason = f"{counter_id} has not landed yet."
        rule = "9.2"
    elif counter_id in position.reserve and kind.side == seat:
        reason = f"{counter_id} is in reserve, and not on the map yet."
        rule = "3.1" if seat == WEB else "9.1"
    else:
        reason = f"You have no {counter_id}."
    return Refused(reason, rule, legal, [counter_id])
