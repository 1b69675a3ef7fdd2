"""Every route of the site, and how a refusal is answered."""

from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from pbem.engine.orders import Refused
from pbem.service.board.playing import OutOfDate
from pbem.service.board.sight import NotFound
from pbem.service.errors import STORE_DOWN
from pbem.service.ops.health import health
from pbem.service.sign_in import TooMany
from pbem.web import account, board, club, lobby, local, planning, playing
from pbem.web.guard import Guard
from pbem.web.site import Call, SignedOut, Site, page, threaded

_STATUSES = {SignedOut: 401, NotFound: 404, OutOfDate: 409, TooMany: 429}


def make_app(site: Site) -> ASGIApp:
    routes = [
        Route("/", threaded(lobby.front_page)),
        *_board_routes("/r/{link}"),
        *_board_routes("/games/{name}"),
        *_board_routes("/watch/{public}"),
        *club.routes(),
        _post("/play", playing.play),
        _post("/games/{name}/play", playing.play),
        _post("/games/{name}/seen", threaded(playing.seen)),
        Route("/news", playing.wait_for_news),
        _post("/r/{link}/code", threaded(account.mail_code_for_link)),
        _post("/code", threaded(account.mail_code_to_address)),
        _post("/sign-in", threaded(account.take_code)),
        _post("/sign-out", threaded(account.sign_out)),
        Route("/rules/{kind}", threaded(board.rules)),
        Route("/healthz", threaded(_healthz)),
        Mount("/static", _Files(directory=Path(__file__).parent / "static")),
    ]
    if site.local:
        routes += [
            Route("/local", threaded(local.welcome)),
            _post("/local", threaded(local.take_secret)),
            Route("/mail", threaded(local.list_mail)),
            Route("/mail/{key}", threaded(local.show_mail)),
        ]
    errors = Refused, HTTPException, *STORE_DOWN, Exception
    app = Starlette(routes=routes, exception_handlers=dict.fromkeys(errors, _explain))
    app.state.site = site
    return Guard(GZipMiddleware(app, compresslevel=4), site.judge.settings.web_url)


def _board_routes(base: str) -> list[BaseRoute]:
    """The routes that show a position. None of them changes anything."""
    return [
        Route(base, threaded(board.show_page)),
        Route(f"{base}/state", threaded(board.state)),
        Route(f"{base}/report", threaded(board.report)),
        Route(f"{base}/story", threaded(board.story)),
        Route(f"{base}/tips", threaded(board.tips)),
        _post(f"{base}/about", threaded(planning.about)),
        _post(f"{base}/plan", threaded(planning.plan)),
        _post(f"{base}/steps", threaded(planning.steps)),
    ]


def _post(path: str, endpoint: Any) -> Route:
    return Route(path, endpoint, methods=["POST"])


class _Files(StaticFiles):
    """A browser keeps these files, but asks each time whether they have changed."""

    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers["Cache-Control"] = "no-cache"
        return response


def _healthz(call: Call) -> Response:
    """Name only which part has failed: the causes may quote a mail server."""
    found = health(call.judge)
    answer = {"healthy": found.healthy, "failing": list(found.faults)}
    return JSONResponse(answer, 200 if found.healthy else 503)


def _explain(request: Request, error: Exception) -> Response:
    """Say what went wrong, as a page to a browser that asked for one and otherwise as JSON."""
    if isinstance(error, Refused):
        status, text = _STATUSES.get(type(error), 400), str(error)
    elif isinstance(error, HTTPException):
        status, text = error.status_code, "There is no such page. Check that the link is whole."
    elif isinstance(error, STORE_DOWN):
        status, text = 503, "The judge cannot reach its database just now. Try again in a minute."
    else:
        status, text = 500, "The board has failed, through a fault of its own. Mail still works."
    if "text/html" in request.headers.get("accept", ""):
        return page("problem", status, text=text)
    return JSONResponse({"error": text}, status)
