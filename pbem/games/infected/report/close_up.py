"""The close-up of a square, or of a figure with its reach and targets."""

from dataclasses import replace

from pbem.engine.close_up import CloseUp, steps_of
from pbem.engine.report import Chart
from pbem.games.infected import choices
from pbem.games.infected.figures import label_of
from pbem.games.infected.report.picture import kind_of, on_table, overlay_of
from pbem.games.infected.report.text_map import chart
from pbem.games.infected.rules.readiness import enemies
from pbem.games.infected.rules.shooting import in_line_of_fire
from pbem.games.infected.view import View
from pbem.tabletop.choices import join_notes
from pbem.tabletop.close_up import Subject, close_up_on, read_place
from pbem.tabletop.squares import square_name
from pbem.tabletop.textmap import sightings

_DANGER = "in range of a gun"


def close_up(view: View, name: str) -> CloseUp | None:
    figures = on_table(view)
    square = read_place(view.table, name)
    for figure in figures:
        if figure.square == square or name in (figure.name.upper(), label_of(figure.name)):
            break
    else:
        if square is None:
            squad = [each for each in figures if each.gun and each.squad.upper() == name]
            return close_up(view, squad[0].name.upper()) if squad else None
        subject = Subject(f"Square {square_name(square)}", square, facts=[_seen(view, square)])
        return close_up_on(view.table, overlay_of(view), Chart(chart(view)), subject)
    is_acting = view.turn and view.viewer == view.acting and figure in view.command(view.viewer)
    roots = choices.figure_choices(view, figure) if is_acting else []
    jumps = steps_of(choices.jump(view, figure), figure.name, "JUMP") if roots else []
    ends = [*choices.reach(view, figure), *jumps] if roots else []
    attacks = [root for root in roots if not root.seldom]
    gunmen = [enemy for enemy in enemies(view, figure) if enemy.gun]
    risky = {
        each.place
        for each in ends
        if any(in_line_of_fire(view.sight, gunman, int(each.place)) for gunman in gunmen)
    }
    reach = []
    for each in ends:
        notes = ("by a jump" if each.verb == "JUMP" else "", _DANGER if each.place in risky else "")
        reach.append(replace(each, note=join_notes(*notes)))
    subject = Subject(
        f"{figure.name} ({kind_of(figure)}) at {square_name(figure.square)}",
        figure.square,
        facts=[_seen(view, figure.square)],
        reach=reach,
        risky=risky,
        targets=steps_of(attacks, figure.name, "FIRE", "ATTACK", "JUMP"),
    )
    return close_up_on(view.table, overlay_of(view), Chart(chart(view)), subject)


def _seen(view: View, square: int) -> str:
    others = {each.square: each.name for each in on_table(view) if each.square != square}
    seen = sightings(view.sight, square, others, len(others))
    return f"In sight from there: {seen or 'nobody'}."
