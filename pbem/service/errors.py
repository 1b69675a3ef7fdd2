"""Separates the database's failures from a mail's or a game's, and logs them without secrets."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy.exc import InterfaceError, OperationalError

from pbem.mail.errors import fault_name
from pbem.service.logs import game_logger
from pbem.service.workers import TaskFailed

log = game_logger(__name__)

STORE_DOWN = (OperationalError, InterfaceError)
"""A full disk, a lock or a lost connection. The mail is not at fault, and goes on waiting."""

FATAL_TRIES = 5
"""How often a process may die on one mail before the mail is blamed."""


@dataclass
class Caught:
    fault: str = ""
    """The kind of exception that was raised, or "" if none was."""


@contextmanager
def catch_fault(what: str) -> Iterator[Caught]:
    """Log an exception in the block and carry on after it. A failing database still raises."""
    caught = Caught()
    try:
        yield caught
    except STORE_DOWN:
        raise
    except Exception as error:
        caught.fault = log_fault(what, error)


def log_fault(what: str, error: BaseException) -> str:
    """Log an exception's kind and place, and return its kind. Its text may hold a secret."""
    if isinstance(error, STORE_DOWN):
        log.error("%s: the database failed with %s. Run pbem doctor.", what, fault_name(error))
        return fault_name(error)
    if isinstance(error, TaskFailed):
        name = error.kind
        where = error.where
    else:
        name = fault_name(error)
        where = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s: %s\n%s", what, name, where.rstrip())
    return name
