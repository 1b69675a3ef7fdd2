"""Runs the site under uvicorn, in a thread beside the judge's own."""

import socket
import threading
from typing import Self

import uvicorn

from pbem.engine.orders import Refused
from pbem.web.routes import make_app
from pbem.web.site import Site

_STOP_SECONDS = 5


class WebServer:
    def __init__(self, site: Site, host: str, port: int) -> None:
        """Port 0 takes a free one."""
        self.site = site
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            self._socket = socket.create_server((host, port), family=family, backlog=512)
        except OSError as error:
            reason = f"The board cannot listen on {host}:{port}: {error.strerror}."
            raise Refused(reason, legal="Choose another port with --web-port.") from None
        self.port: int = self._socket.getsockname()[1]
        config = uvicorn.Config(
            make_app(site),
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,  # A path may hold a link's secret.
            server_header=False,
            date_header=False,
            timeout_graceful_shutdown=_STOP_SECONDS,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(
            target=self._server.run, args=([self._socket],), daemon=True
        )

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.site.news.close()
        self._server.should_exit = True
        self._thread.join(2 * _STOP_SECONDS)
        self._socket.close()
