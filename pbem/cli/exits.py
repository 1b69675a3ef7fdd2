"""Ends a subcommand that cannot go on, with a sentence and an exit code."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer
from sqlalchemy.exc import DBAPIError

from pbem.cli.settings import SettingsError
from pbem.engine.orders import Refused
from pbem.mail.errors import TransportError
from pbem.store.database import StoreError


def fail(reason: object, code: int = 1) -> NoReturn:
    typer.echo(str(reason), err=True)
    raise typer.Exit(code)


@contextmanager
def plain_faults(code: int = 1) -> Iterator[None]:
    """Turn what a user can mend into a sentence, without a traceback."""
    try:
        yield
    except (Refused, SettingsError, StoreError, TransportError) as error:
        fail(error, code)
    except DBAPIError as error:
        fail(f"The database failed: {error.orig}\nCheck the disk, --data and DATABASE_URL.", code)
    except OSError as error:
        fail(f"Cannot use {error.filename or 'a file'}: {error.strerror}.", code)
