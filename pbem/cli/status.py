"""`pbem status`: whether mail is being read and sent."""

import json
from typing import Annotated

import typer
from pydantic_core import to_json
from sqlalchemy.exc import DBAPIError

from pbem.cli.settings import SettingsError, load_settings
from pbem.cli.startup import Data, Now, explain, require_judge
from pbem.service.judge import wall_clock
from pbem.service.ops.health import Health, Queue, health, in_utc
from pbem.service.transaction import Store
from pbem.store.database import StoreError


def status(
    data: Data = None,
    now: Now = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    try:
        found = _health(data, now)
    except (SettingsError, StoreError, DBAPIError, OSError) as error:
        unknown = {"healthy": False, "faults": {"running": explain(error)}}
        typer.echo(json.dumps(unknown) if as_json else explain(error), err=not as_json)
        raise typer.Exit(1) from None
    typer.echo(to_json(found).decode() if as_json else _describe(found))
    raise typer.Exit(0 if found.healthy else 1)


def _health(data: Data, now: Now) -> Health:
    settings = load_settings(data)
    require_judge(settings)
    store = Store(settings, (lambda: now) if now else wall_clock)
    try:
        return health(store)
    finally:
        store.database.close()


def _describe(found: Health) -> str:
    faults = [f"FAULT {text}" for text in found.faults.values()]
    facts = {
        "serve last ran": in_utc(found.served_at),
        "tick last ran": in_utc(found.ticked_at),
        "Mailbox last read": in_utc(found.read_at),
        "Mail last sent": in_utc(found.sent_at),
        "Mail in": _describe_queue(found.inbox),
        "Mail out": _describe_queue(found.outbox),
    }
    verdict = faults or ["Mail is being read and sent."]
    return "\n".join([*verdict, "", *(f"{name:<19}{fact}" for name, fact in facts.items())])


def _describe_queue(queue: Queue) -> str:
    oldest = f", the oldest since {in_utc(queue.oldest)}" if queue.oldest else ""
    return f"{queue.waiting} waiting{oldest}; {queue.set_aside} set aside"
