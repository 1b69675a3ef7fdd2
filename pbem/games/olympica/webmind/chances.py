"""Opposed rolls (1.4), and the modifiers for conversion (2.2, 3.2)."""

from pbem.engine.play import Play
from pbem.games.olympica.counters import TANK, kind_of
from pbem.games.olympica.position import Position

_FACES = range(1, 7)


def conversion_modifiers(position: Position, unit_id: str) -> tuple[int, int]:
    """The UN's, then the Web's."""
    options = position.options
    return (6, 4) if kind_of(unit_id) is TANK else (options.convert_un, options.convert_web)


def web_chance(un: int, web: int) -> float:
    """That the Web wins an opposed roll with these modifiers."""
    leads = [web + web_die - un - un_die for un_die in _FACES for web_die in _FACES]
    return sum(lead > 0 for lead in leads) / sum(lead != 0 for lead in leads)


def opposed_roll(un: int, web: int, play: Play) -> tuple[bool, str]:
    """Whether the Web wins, and the rolls in words."""
    rounds = []
    while True:
        un_die, web_die = play.roll(), play.roll()
        un_total, web_total = un_die + un, web_die + web
        rounds.append(f"UN {un_die}{un:+} = {un_total} against Web {web_die}{web:+} = {web_total}")
        if un_total != web_total:
            return web_total > un_total, ", a tie; then ".join(rounds)
