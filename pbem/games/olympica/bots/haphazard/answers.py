"""Random answers to the judge's questions."""

from random import Random

from pbem.games.olympica.agenda import AskConvert, AskLosses, AskRetreat, AskShift, Question
from pbem.games.olympica.bots.lines import retreat_line, shift_line
from pbem.games.olympica.position import View
from pbem.games.olympica.rules.drops import shifts
from pbem.games.olympica.rules.retreats import retreats
from pbem.games.olympica.rules.strength import loss_choices

_STANDING = {
    "RETREAT": ("AUTO", "ASK"),
    "LOSSES": ("AUTO", "ASK"),
    "CONVERT": ("ALWAYS", "INFANTRY", "NEVER", "ASK"),
    "DROPS": ("ASK", "AUTO", "NEVER"),
}


def answer(view: View, question: Question, rng: Random) -> str:
    match question:
        case AskShift():
            choices = shifts(view) if rng.random() < 0.7 else []
            return shift_line(rng.choice(choices).new) if choices else "LAND"
        case AskRetreat(unit=unit):
            return retreat_line(unit, rng.choice(retreats(view, view.counters[unit])))
        case AskLosses(firers=firers, owed=owed):
            return "LOSE " + " ".join(rng.choice(loss_choices(firers, owed)))
        case AskConvert():
            return "CONVERT YES" if rng.random() < 0.9 else "CONVERT NO"


def standing_orders(view: View, rng: Random) -> list[str]:
    verbs = ["RETREAT", "LOSSES"]
    if view.viewer == "web":
        verbs += ["DROPS", "CONVERT"] if view.options.webmind else ["DROPS"]
    return [f"{verb} {rng.choice(_STANDING[verb])}" for verb in verbs if rng.random() < 0.3]
