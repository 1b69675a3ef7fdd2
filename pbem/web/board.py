"""The board's page, and what it asks for to show a position."""

from pydantic import BaseModel
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from pbem.engine.registry import find_game, is_working
from pbem.engine.report import Tip
from pbem.service.board.history import part_of_story
from pbem.service.board.sight import NotFound, Sight
from pbem.service.commands import rule_book
from pbem.web import drawing, notices
from pbem.web.access import access_of
from pbem.web.account import sign_in_page
from pbem.web.site import Call, page
from pbem.web.state import state_of


class _Since(BaseModel):
    after: int | None = None
    """The number of the last letter that the page has shown."""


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
    if not is_working(call.named("kind")):
        raise NotFound("This judge has no game of that name.")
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


def _sight(call: Call) -> Sight:
    with call.judge.reading() as tx:
        return access_of(call, tx).sight()
