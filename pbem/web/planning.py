"""What the board asks for while a player makes a plan. None of it changes a game."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from pydantic import BaseModel, Field, NonNegativeInt, StringConstraints
from starlette.responses import JSONResponse, Response

from pbem.engine.choices import Choice
from pbem.engine.conditions import Conditional
from pbem.engine.orders import Refused
from pbem.engine.planning import Plan
from pbem.engine.report import Paragraph, Section
from pbem.engine.trial import Answer
from pbem.engine.wording import listed
from pbem.service.board.plans import MOST_ORDERS, OpenBoard
from pbem.web import drawing, notices
from pbem.web.access import access_of
from pbem.web.site import Call

Line = Annotated[str, StringConstraints(max_length=2000)]
Lines = Annotated[tuple[Line, ...], Field(max_length=MOST_ORDERS)]
_EFFECTS_SHOWN = 2
"""Of what a plan would do that the map cannot show, such as a purchase."""
_Path = Annotated[list[NonNegativeInt], Field(max_length=80)]


class _Planned(BaseModel):
    version: str
    lines: Lines = ()
    backdrop: str = ""
    """The key of the backdrop that the page has."""
    paths: Annotated[list[_Path], Field(max_length=8)] = []


class _Named(_Planned):
    name: Annotated[str, StringConstraints(max_length=40)]


def plan(call: Call) -> Response:
    """Check a plan, draw it, and list the first steps of what may be added."""
    asked = call.form(_Planned)
    with _locked_board(call, asked) as board:
        review = board.review(asked.lines)
        found = review.found
        planned = review.plan
        events = planned.last.events if planned else ()
        scene = board.sight.game.draw(review.view, events)
        answer = {
            "picture": drawing.picture(scene, asked.backdrop),
            "choices": _choices(planned, []) if planned else [],
            "mistakes": [
                {"line": each.line, "reason": each.reason, "fix": each.suggestion}
                for each in found.mistakes
            ],
            "trails": [list(map(str, event.places)) for event in events if event.places[1:]],
            "effects": [event.text for event in events if not event.places][-_EFFECTS_SHOWN:],
            "unsure": list(_unsure_orders(planned)) if planned else [],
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
        view = board.review(asked.lines).view
        found = board.sight.game.close_up(view, asked.name.upper())
    return JSONResponse(
        {
            "facts": found.facts if found else [],
            "reach": [each.place for each in found.reach] if found else [],
        }
    )


@contextmanager
def _locked_board(call: Call, asked: _Planned) -> Iterator[OpenBoard]:
    """Give the position that a plan is for. No transaction stays open while it is used."""
    with call.judge.reading() as tx:
        board = access_of(call, tx).board(asked.version)
    with board.lock:
        yield board


def _unsure_orders(planned: Plan[Any, Any, Any]) -> Iterator[str]:
    """The orders to draw with dashes. Of an IF these are its branches, and not its facts."""
    for text, order in planned.last.unsure:
        yield from order.texts if isinstance(order, Conditional) else (text,)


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
