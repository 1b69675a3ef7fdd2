"""The report, section by section."""

from pbem.engine.report import Block, Chart, Paragraph, Section
from pbem.engine.wording import listed
from pbem.games.olympica import choices
from pbem.games.olympica.board import spot_name
from pbem.games.olympica.counters import ENEMY, SIDE_TITLES, UN, WEB
from pbem.games.olympica.report import forces
from pbem.games.olympica.report.attacks import attack_list, possible_attacks
from pbem.games.olympica.report.evacuation import flown_out, without
from pbem.games.olympica.report.examples import orders_now
from pbem.games.olympica.report.questions import question_for
from pbem.games.olympica.report.text_map import text_map
from pbem.games.olympica.rules.movement import move_fault
from pbem.games.olympica.rules.questions import standing_verbs
from pbem.games.olympica.rules.victory import final_score
from pbem.games.olympica.state import PHASES
from pbem.games.olympica.view import View
from pbem.games.olympica.wording import turn_title, with_kind

_LEGEND = "A counter's hex number is above it. Send MAP and a unit to see its reach."
_TUNNELS = (
    " A counter on dark ground is in a tunnel, such as 1009U under 1009: to assault it, go in by a"
    " mouth. See MAP TUNNELS."
)


def describe(view: View) -> list[Section]:
    gone = flown_out(view)
    view = without(view, gone)
    seat = view.viewer if view.viewer in ENEMY and not view.outcome else ""
    to_move = seat == view.phase.side and not view.question
    chart = Chart(text_map(view), _LEGEND + _TUNNELS if view.tunnels else _LEGEND)
    firing = _when_firing(view) if to_move else None
    attacks = possible_attacks(firing) if firing else []
    may_move = to_move and _may_still_move(view)
    sections = {
        _map_title(view): [chart, *goal(view), *_off_the_map(gone)],
        "Your decision": question_for(view),
        "Your orders": orders_now(view, attacks) if to_move else [],
        "Attacks you can make": attack_list(firing, attacks, may_move=may_move) if firing else [],
        **_forces(view, to_move),
        "Standing orders": _standing(view) if seat else [],
    }
    return [Section(title, tuple(blocks)) for title, blocks in sections.items() if blocks]


def _when_firing(view: View) -> View | None:
    """The view in this turn's fire phase, unless that is over."""
    return next((then for phase, then in choices.phases_left(view) if phase.step == "fire"), None)


def _may_still_move(view: View) -> bool:
    """Whether firing now would cost the viewer a move."""
    side = view.viewer
    is_open = view.phase <= PHASES[side, "move"]
    return is_open and any(not move_fault(view, unit) for unit in view.units(side))


def _map_title(view: View) -> str:
    return "The final position" if view.outcome else f"The map: {turn_title(view).lower()}"


def _off_the_map(gone: list[str]) -> list[Block]:
    return [Paragraph(f"Flown off the map: {listed(map(with_kind, gone))}.")] if gone else []


def _forces(view: View, to_move: bool) -> dict[str, list[Block]]:
    if view.viewer not in ENEMY:
        return {SIDE_TITLES[side]: forces.force(view, side) for side in (UN, WEB)}
    enemy = ENEMY[view.viewer]
    return {
        "Your forces": forces.force(view, view.viewer, to_move=to_move),
        f"{SIDE_TITLES[enemy]}'s forces": forces.force(view, enemy),
    }


def _standing(view: View) -> list[Block]:
    standing = view.standing[view.viewer]
    verbs = standing_verbs(view, view.viewer)
    orders = ", ".join(f"{verb} {getattr(standing, verb.lower())}" for verb in verbs)
    text = f"{orders}. These answer questions for you: see HELP standing orders."
    return [Paragraph(text, "quiet")]


def goal(view: View) -> list[Block]:
    if view.outcome:
        return []
    blocks: list[Block] = [Paragraph(spell_goal(view))]
    if view.has_held:
        blocks.append(Paragraph(f"If the game ended now: {final_score(view).summary}", "quiet"))
    return blocks


def spell_goal(view: View) -> str:
    return f"{_aim(view)} {_generator(view)}".strip()


def _aim(view: View) -> str:
    end = f"the end of turn {view.scenario.turns}"
    lifters = "F" in view.scenario.un
    if view.viewer == WEB and not view.has_held:
        lift = " If one holds it, a lifter may fly it out and win at once." if lifters else ""
        return f"Your goal: keep every UN unit off the generator until {end}.{lift}"
    if view.viewer == WEB:
        lift = ", and let no lifter fly it out" if lifters else ""
        return f"Your goal: have no UN unit on the generator at {end}{lift}."
    lift = ", or better, fly it out by lifter" if lifters else ""
    whose = "Your" if view.viewer == UN else "The UN's"
    return f"{whose} goal: have a unit on the generator at {end}{lift}."


def _must_search(view: View) -> bool:
    return view.viewer != WEB and view.scenario.face_down


def _generator(view: View) -> str:
    generator = view.counters.get("G")
    if generator is None:
        return (
            "The generator begins in the zone, as one of the face-down counters."
            if _must_search(view)
            else ""
        )
    facts = [f"The generator is in {spot_name(generator.spot)}"]
    if generator.hidden:
        facts.append("face down")
    if view.un_holds:
        facts.append("held by the UN")
    if view.silenced:
        facts.append("silenced for the rest of the game")
    return ", ".join(facts) + "."
