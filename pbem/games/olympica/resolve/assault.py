"""Close assault (7)."""

from pbem.engine.play import Play
from pbem.games.olympica import happenings
from pbem.games.olympica.board import spot_name
from pbem.games.olympica.counters import ENEMY, Counter
from pbem.games.olympica.position import State
from pbem.games.olympica.resolve.casualties import destroy, rout, search
from pbem.games.olympica.rules.strength import TABLE, stands_fast
from pbem.games.olympica.rules.victory import note_hold
from pbem.games.olympica.webmind.conversion import Fight, assault_won


def assault(state: State, assaulter: Counter, play: Play, *, counts: bool) -> None:
    """The assaulter has entered the hex. Only a move or a dash `counts` against another (7.3)."""
    spot, name = assaulter.spot, spot_name(assaulter.spot)
    search(state, spot, play)
    play.upset(name)
    defender = state.unit_at(spot, ENEMY[assaulter.side])
    if defender is None:
        play.announce(f"{assaulter.id} takes {name} unopposed.", happenings.ASSAULT, [name])
        note_hold(state, assaulter, spot, play)
        return
    if counts:
        state.ledger.assaulted[defender.id] = state.phase
    play.announce(f"{assaulter.id} assaults {defender.id} in {name}.", happenings.ASSAULT, [name])
    first = state.options.assault_first
    roller, other = (defender, assaulter) if first == "defender" else (assaulter, defender)
    while not (result := _roll(roller, other, play)):
        roller, other = other, roller
    if result == "DR2":
        rout(state, [other], play)
    else:
        for unit in (other, roller) if result == "EX" else (other,):
            destroy(state, unit, play)
        assault_won(state, Fight(assaulter, defender, roller, exchange=result == "EX"), play)
    if result != "EX":
        note_hold(state, roller, spot, play)


def _roll(roller: Counter, other: Counter, play: Play) -> str:
    """One roll on the 4:1 column (7.2). "" passes the die."""
    die = play.roll()
    result = TABLE["4:1"][die - 1]
    if result == "DUST":
        result, meaning = "", "no effect"
    elif result == "DR2" and stands_fast(other):
        result, meaning = "", f"no effect, since {other.id} ignores retreats"
    else:
        meaning = {
            "DR2": f"{other.id} must retreat (DR2)",
            "EX": "both die (EX)",
            "DE": f"{other.id} dies (DE)",
        }[result]
    places = [spot_name(roller.spot)]
    play.announce(f"{roller.id} rolls {die}: {meaning}.", happenings.ASSAULT, places)
    return result
