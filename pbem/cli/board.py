"""Runs the judge's daemon with the board beside it."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from pbem.config import Settings
from pbem.service.judge import Judge
from pbem.service.ops.daemon import Daemon

_LOOPBACK = "127.0.0.1"
_SIGNAL_SECONDS = 0.5


def is_local(settings: Settings) -> bool:
    """Whether nothing is set up, so that the board is for whoever is at this machine."""
    return not (settings.web_url or settings.smtp_host or settings.imap_host)


def stop_signal() -> threading.Event:
    """An event that Ctrl-C or SIGTERM sets."""
    stop = threading.Event()
    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, lambda *_: stop.set())
    return stop


def wait_for_signal(stop: threading.Event) -> None:
    """Wait until `stop` is set."""
    # Python handles a signal that reached another thread only when the main thread wakes.
    while not stop.wait(_SIGNAL_SECONDS):
        pass


@contextmanager
def serving(judge: Judge, local_player: str) -> Iterator[str]:
    """Run the judge, and the board if it has one. Give the board's link, or ""."""
    settings = judge.settings
    daemon = Daemon(judge)
    if not (settings.web_url or is_local(settings)):
        with daemon:
            yield ""
        return
    # Imported here, so that a judge with no board does not keep them in memory.
    from pbem.web.server import WebServer
    from pbem.web.site import Local, Site

    local = Local(local_player) if is_local(settings) else None
    site = Site(judge, daemon.wake_for_mail, local)
    daemon.on_change = site.news.notify
    takes_free_port = local and "web_port" not in settings.model_fields_set
    host = _LOOPBACK if local else settings.web_host
    server = WebServer(site, host, 0 if takes_free_port else settings.web_port)
    with server, daemon:
        yield f"http://{host}:{server.port}/local#{local.secret}" if local else settings.web_url
