"""The board's page, and what it asks for to show a position and plan in it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from pydantic import BaseModel, Field, NonNegativeInt, StringConstraints
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from pbem.engine.choices import Choice
from pbem.engine.orders import Refused
from pbem.engine.planning import Plan
from pbem.engine.registry import find_game
from pbem.engine.report import Paragraph, Section, Tip
from pbem.engine.trial import Answer
from pbem.engine.wording import listed
from pbem.service.board.history import part_of_story
from pbem.service.board.plans import MOST_ORDERS, OpenBoard
from pbem.service.board.sight import Sight
from pbem.service.commands import rule_book
from pbem.web import drawing, notices
from pbem.web.access import access_of
from pbem.web.account import sign_in_page
from pbem.web.site import Call, page
from pbem.web.state import state_of

Line = Annotated[str, StringConstraints(max_length=2000)]
Lines = Annotated[tuple[Line, ...], Field(max_length=MOST_ORDERS)]
_EFFECTS_SHOWN = 2
"""Of what a plan would do that the map cannot show, such as a purchase."""
_Path = Annotated[list[NonNegativeInt], Field(max_length=80)]


class _Since(BaseModel):
    after: int | None = None
    """The number of the last letter that the page has shown."""


class _Planned(BaseModel):
    version: str
    lines: Lines = ()
    backdrop: str = ""
    """The key of the backdrop that the page has."""
    paths: Annotated[list[_Path], Field(max_length=8)] = []


class _Named(_Planned):
    name: Annotated[str, StringConstraints(max_length=40)]


class _Chapter(BaseModel):
    viewer: int = 0
    chapter: int = 0
    backdrop: str = ""


def show_page(call: Call) -> Response:
    """A link takes its own player, if they are signed in, to the game as it now stands."""
    with call.judge.reading() as tx:
        visitor = call.visitor(tx)
        if call.named("name") and visitor is None:
            return sign_in_page(call)
        access = access_of(call, tx)
        name = access.live.record.name
        if access.report and visitor is access.player:
            return RedirectResponse(f"/games/{name}#", 303)
        access.sight()
        return page("board", name=name, game=access.live.game)


def state(call: Call) -> Response:
    with call.judge.reading() as tx:
        return JSONResponse(state_of(access_of(call, tx), call.form(_Since).after))


def report(call: Call) -> Response:
    """The position in words, as the seat's report has it."""
    sight = _sight(call)
    sections = [each for each in sight.game.describe(sight.seen.view) if each.blocks]
    return HTMLResponse(notices.sections_html(sections))


def tips(call: Call) -> Response:
    """The viewer's goal, and the lessons that bear on this position."""
    sight = _sight(call)
    blocks = (block for section in sight.game.describe(sight.seen.view) for block in section.blocks)
    found = (block for block in blocks if isinstance(block, Tip))
    lessons = (tip.text if tip.on_board is None else tip.on_board for tip in found)
    goal = sight.game.goal(sight.seen.view)
    return JSONResponse({"goal": goal, "tips": list(filter(None, lessons))})


def rules(call: Call) -> Response:
    game = find_game(call.named("kind"))
    return page("rules", game=game, sections=rule_book.rules_of(game))


def story(call: Call) -> Response:
    asked = call.form(_Chapter)
    with call.judge.reading() as tx:
        access = access_of(call, tx)
        sight = access.sight()
        part = part_of_story(access.live, sight, asked.viewer, asked.chapter)
    scene = sight.game.draw(part.view, ())
    steps = [drawing.step(sight.game, sight.seat, part.view, scene, event) for event in part.events]
    picture = drawing.picture(scene, asked.backdrop)
    return JSONResponse(
        {
            "picture": picture,
            "steps": steps,
            "oldSteps": part.old_events,
            "chapter": part.chapter,
            "chapters": part.titles,
            "viewers": part.viewers,
        }
    )


def plan(call: Call) -> Response:
    """Check a plan, draw it, and list the first steps of what may be added."""
    asked = call.form(_Planned)
    with _locked_board(call, asked) as board:
        review = board.review(asked.lines)
        found = review.found
        planned = review.plan
        view = planned.last.view if planned else found.view
        events = planned.last.events if planned else ()
        scene = board.sight.game.draw(view, events)
        answer = {
            "picture": drawing.picture(scene, asked.backdrop),
            "choices": _choices(planned, []) if planned else [],
            "mistakes": [
                {"line": each.line, "reason": each.reason, "fix": each.suggestion}
                for each in found.mistakes
            ],
            "trails": [list(map(str, event.places)) for event in events if event.places[1:]],
            "effects": [event.text for event in events if not event.places][-_EFFECTS_SHOWN:],
            "unsure": [written.text for written in planned.last.unsure] if planned else [],
            "closes": listed(verb.lower() for verb in planned.closes) if planned else "",
            "endsTurn": bool(planned and planned.ends_turn),
            "ignored": review.ignored,
            "understood": dict(found.understood),
            "answers": notices.sections_html(list(map(_answer_section, found.answers))),
        }
    return JSONResponse(answer)


def steps(call: Call) -> Response:
    """List the choices at the end of each path."""
    asked = call.form(_Planned)
    with _locked_board(call, asked) as board:
        planned = board.review(asked.lines).plan
        try:
            return JSONResponse(
                [_choices(planned, path) if planned else [] for path in asked.paths]
            )
        except IndexError:
            raise Refused("That choice is no longer there.", legal="Choose again.") from None


def about(call: Call) -> Response:
    """What a piece could do, or why it can do nothing, as the game's close-up of it says."""
    asked = call.form(_Named)
    with _locked_board(call, asked) as board:
        review = board.review(asked.lines)
        view = review.plan.last.view if review.plan else review.found.view
        found = board.sight.game.close_up(view, asked.name.upper())
    return JSONResponse(
        {
            "facts": found.facts if found else [],
            "reach": [each.place for each in found.reach] if found else [],
        }
    )


def _sight(call: Call) -> Sight:
    with call.judge.reading() as tx:
        return access_of(call, tx).sight()


@contextmanager
def _locked_board(call: Call, asked: _Planned) -> Iterator[OpenBoard]:
    """Give the position that a plan is for. No transaction stays open while it is used."""
    with call.judge.reading() as tx:
        board = access_of(call, tx).board(asked.version)
    with board.lock:
        yield board


def _choices(planned: Plan[Any, Any, Any], path: list[int]) -> list[dict[str, object]]:
    def is_last(choice: Choice) -> bool:
        return not path and planned.is_last(choice)

    return [_choice(each, [*path, index], is_last(each)) for index, each in planned.steps(path)]


def _choice(choice: Choice, path: list[int], is_last: bool) -> dict[str, object]:
    """Fields that are empty or false are left out, since there may be hundreds of choices."""
    fields = {
        "path": path,
        "label": choice.label,
        "order": choice.order,
        "piece": choice.piece,
        "place": choice.place,
        "note": choice.note,
        "mark": choice.mark,
        "seldom": choice.seldom,
        "usualEnd": choice.usual_end,
        "hasSteps": choice.then is not None,
        "endsTurn": is_last,
    }
    return {name: value for name, value in fields.items() if value}


def _answer_section(answer: Answer) -> Section:
    return Section(answer.line, answer.blocks or (Paragraph(answer.refusal, "bad"),))
