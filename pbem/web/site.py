"""What every page shares: the judge, and one request with its caller."""

import json
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any, TypeVar

from anyio import CapacityLimiter, to_thread
from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from pydantic import BaseModel, ValidationError
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from pbem.engine.orders import Refused
from pbem.reports.templating import template
from pbem.service import sign_in
from pbem.service.board.plans import OpenBoards
from pbem.service.judge import Judge
from pbem.service.sign_in import TooMany
from pbem.service.transaction import Transaction
from pbem.store.tables import Player
from pbem.web.news import News

COOKIE = "pbem"
REQUESTS = RateLimitItemPerMinute(1200)
"""For each signed-in player, each link, and each address that reads public pages."""
SLOW_WORK = RateLimitItemPerMinute(150)
"""In tenths of a second of processor time, for each caller. Quick requests do not count."""
_QUICK_SECONDS = 0.25
_THREADS = 4

T = TypeVar("T")
Form = TypeVar("Form", bound=BaseModel)


class SignedOut(Refused):
    """The request needs a browser that is signed in."""


@dataclass(frozen=True)
class Local:
    """The one player of a judge with no mail server, and the secret that signs them in."""

    address: str
    secret: str = field(default_factory=sign_in.new_secret)


class Site:
    def __init__(self, judge: Judge, wake: Callable[[], None], local: Local | None = None) -> None:
        """`wake` tells the judge that there is mail to handle or to send."""
        self.judge = judge
        self.wake = wake
        self.local = local
        self.boards = OpenBoards()
        self.news = News(judge)
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._threads = CapacityLimiter(_THREADS)

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        """Do blocking work in a thread. Few run at once, so that mail keeps its share."""
        return await to_thread.run_sync(partial(work, *arguments), limiter=self._threads)

    def limit(self, rate: RateLimitItem, *caller: str) -> None:
        if not (self._limiter.hit(rate, *caller) and self._limiter.test(SLOW_WORK, *caller)):
            raise TooMany("That is too many requests.", legal="Wait a minute, and try again.")

    def charge(self, seconds: float, *caller: str) -> None:
        if seconds > _QUICK_SECONDS:
            self._limiter.hit(SLOW_WORK, *caller, cost=round(10 * seconds))


@dataclass(frozen=True)
class Call:
    """One request."""

    request: Request
    body: bytes

    @property
    def site(self) -> Site:
        site: Site = self.request.app.state.site
        return site

    @property
    def judge(self) -> Judge:
        return self.site.judge

    @property
    def cookie(self) -> str:
        return self.request.cookies.get(COOKIE, "")

    @property
    def address(self) -> str:
        """Where the request came from."""
        return self.request.client.host if self.request.client else ""

    def named(self, part: str) -> str:
        """A part of the path."""
        return str(self.request.path_params.get(part, ""))

    def form(self, kind: type[Form]) -> Form:
        """Read the body of a POST, or the query of a GET."""
        given = self.body or json.dumps(dict(self.request.query_params))
        try:
            return kind.model_validate_json(given)
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"])) or "The request"
            raise Refused(f"{place}: {fault['msg']}.", legal="Nothing was run.") from None

    def count_for(self, *caller: str) -> None:
        """Count this request, and the work that it takes, against a caller's limits."""
        self.request.state.caller = caller
        self.site.limit(REQUESTS, *caller)

    def visitor(self, tx: Transaction) -> Player | None:
        return sign_in.signed_in(tx, self.cookie)

    def player(self, tx: Transaction) -> Player:
        """The player who is signed in, or raise SignedOut."""
        player = self.visitor(tx)
        if player is None:
            raise SignedOut("This browser is not signed in.", legal="Sign in again.")
        self.count_for("player", str(player.id))
        return player


async def call_of(request: Request) -> Call:
    return Call(request, await request.body())


def threaded(handler: Callable[[Call], Response]) -> Callable[[Request], Awaitable[Response]]:
    """Make an endpoint of a function that blocks."""

    def timed(call: Call) -> Response:
        began = time.thread_time()
        try:
            return handler(call)
        finally:
            if caller := getattr(call.request.state, "caller", None):
                call.site.charge(time.thread_time() - began, *caller)

    @wraps(handler)
    async def endpoint(request: Request) -> Response:
        call = await call_of(request)
        return await call.site.run(timed, call)

    return endpoint


def page(name: str, status: int = 200, /, **values: object) -> HTMLResponse:
    return HTMLResponse(template(f"web/{name}.html").render(values), status)
