"""Checks every request before it is routed, and gives every response its security headers."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BYTES = 32_000

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, web_url: str) -> None:
        self.app = app
        self.web_url = web_url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, with_headers)

    def _refusal(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        if not scope["path"].isprintable():
            return _error(404, "There is no such page.")
        if "transfer-encoding" in headers:
            return _error(411, "A request must state its length.")
        if int(headers.get("content-length", 0)) > MOST_BYTES:
            return _error(413, f"That is over the limit of {MOST_BYTES:,} bytes. Send it in parts.")
        if scope["method"] in ("GET", "HEAD"):
            return None
        # Another site cannot send JSON without asking first, and is never told yes.
        if headers.get("content-type", "").partition(";")[0] != "application/json":
            return _error(415, "A request must be JSON.")
        origin = headers.get("origin", self.web_url)
        if origin != self.web_url and urlsplit(origin).netloc != headers.get("host"):
            return _error(403, "That request came from another site, so nothing was done.")
        return None


def _error(status: int, text: str) -> JSONResponse:
    return JSONResponse({"error": text}, status)
