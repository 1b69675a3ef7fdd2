"""Shows that the judge runs: in its database, and by calling `heartbeat_url`."""

import logging
from datetime import datetime, timedelta
from http.client import HTTPException
from urllib.request import urlopen

from pbem.config import Settings
from pbem.mail.errors import TransportError, fault_name
from pbem.mail.transport.security import tls_context
from pbem.service.ops.health import health
from pbem.service.transaction import Store
from pbem.store.tables import Office

log = logging.getLogger(__name__)

_RECORD_EVERY = timedelta(seconds=30)
_CALL_EVERY = timedelta(minutes=1)
_CALL_SECONDS = 10


class Heartbeat:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._recorded_at: datetime | None = None
        self._called_at: datetime | None = None

    def record_serving(self) -> None:
        """Record that `serve` is at work, unless that was done a moment ago."""
        if self._is_due(self._recorded_at, _RECORD_EVERY):
            self._record_daemon(is_serving=True)

    def record_stop(self) -> None:
        self._record_daemon(is_serving=False)

    def record_tick(self) -> None:
        with self._store.writing() as tx:
            tx.session.get_one(Office, 1).ticked_at = tx.now

    def call_if_healthy(self) -> None:
        """Call `heartbeat_url`, at most once a minute. A failure is only logged."""
        settings = self._store.settings
        is_due = settings.heartbeat_url and self._is_due(self._called_at, _CALL_EVERY)
        if is_due and health(self._store).healthy:
            self._called_at = self._store.clock()
            _call(settings)

    def _record_daemon(self, *, is_serving: bool) -> None:
        with self._store.writing() as tx:
            office = tx.session.get_one(Office, 1)
            office.served_at = tx.now
            office.is_serving = is_serving
        self._recorded_at = tx.now

    def _is_due(self, last: datetime | None, every: timedelta) -> bool:
        return last is None or abs(self._store.clock() - last) >= every


def _call(settings: Settings) -> None:
    url = settings.heartbeat_url.get_secret_value()
    seconds = min(_CALL_SECONDS, settings.timeout_seconds)
    try:
        urlopen(url, timeout=seconds, context=tls_context(settings)).close()
    except (OSError, HTTPException, ValueError, TransportError) as error:
        # Not the error's own text, which may quote the URL.
        status = getattr(error, "code", None)
        cause = f"HTTP status {status}" if status else fault_name(error.__context__ or error)
        log.warning("The call to heartbeat_url failed with %s. Check that setting.", cause)
