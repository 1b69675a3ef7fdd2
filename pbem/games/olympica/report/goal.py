"""What the reader is playing for, and how it stands."""

from pbem.engine.report import Block, Paragraph
from pbem.games.olympica.board import spot_name
from pbem.games.olympica.counters import UN, WEB
from pbem.games.olympica.position import View
from pbem.games.olympica.rules.victory import final_score


def goal(view: View) -> list[Block]:
    if view.outcome:
        return []
    blocks: list[Block] = [Paragraph(f"{_aim(view)} {_generator(view)}".strip())]
    if view.has_held:
        blocks.append(Paragraph(f"If the game ended now: {final_score(view).summary}", "quiet"))
    return blocks


def _aim(view: View) -> str:
    end = f"the end of turn {view.scenario.turns}"
    lifters = "F" in view.scenario.un
    if view.viewer == WEB and not view.has_held:
        return f"Your goal: keep every UN unit off the generator until {end}."
    if view.viewer == WEB:
        lift = ", and let no lifter fly it out" if lifters else ""
        return f"Your goal: have no UN unit on the generator at {end}{lift}."
    lift = ", or better, fly it out by lifter" if lifters else ""
    whose = "Your" if view.viewer == UN else "The UN's"
    return f"{whose} goal: have a unit on the generator at {end}{lift}."


def _is_hunting(view: View) -> bool:
    return view.viewer != WEB and view.scenario.face_down


def _generator(view: View) -> str:
    generator = view.counters.get("G")
    if generator is None:
        return (
            "The generator begins in the zone, as one of the face-down counters."
            if _is_hunting(view)
            else ""
        )
    facts = [f"The generator is in {spot_name(generator.spot)}"]
    if generator.hidden:
        facts.append("face down")
    if view.un_holds:
        facts.append("held by the UN")
    if view.silenced:
        facts.append("silenced for good")
    return ", ".join(facts) + "."
