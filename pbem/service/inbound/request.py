"""Sorts a mail's parsed lines into commands, orders, mistakes and prose."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from pbem.engine.doubts import Doubt
from pbem.engine.orders import DONE
from pbem.engine.registry import is_working
from pbem.engine.seat import Orders
from pbem.service.commands.base import Command, without_repeated_queries
from pbem.service.inbound import mail_worker
from pbem.service.inbound.mail_worker import Typed
from pbem.service.transaction import Transaction
from pbem.service.workers import Budget, Worker
from pbem.store.tables import Player

T = TypeVar("T")
C = TypeVar("C", bound=Command)


@dataclass
class Request:
    """All that a mail asks for. It is false if no line even looks like a command or an order."""

    kind: str = ""
    """The kind of game whose orders were looked for."""
    lines: list[str] = field(default_factory=list)
    """All that was read, to be parsed again if the mail is held."""
    understood: list[str] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    """What was understood, a mistake or a doubt, in the order written."""
    signature: list[str] = field(default_factory=list)
    commands: list[tuple[str, Command]] = field(default_factory=list)
    orders: Orders[Any, Any] = field(default_factory=Orders)
    """Every line that is not a command: orders, mistakes and prose."""
    doubts: list[str] = field(default_factory=list)
    """The prose that may have been meant as orders."""
    explained: list[Doubt] = field(default_factory=list)
    """The first of those doubts, each with its hint."""
    has_doubt: bool = False
    """Whether something that may have been meant as an order will not run."""
    dropped: list[str] = field(default_factory=list)
    """The sound lines of the seat's draft, if these orders leave them all out."""

    def __bool__(self) -> bool:
        return bool(self.understood or self.orders.mistakes)

    def find(self, kind: type[C]) -> C | None:
        return next((command for _, command in self.commands if isinstance(command, kind)), None)

    def drop(self, kind: type[Command]) -> None:
        for text, command in list(self.commands):
            if isinstance(command, kind):
                self.commands.remove((text, command))
                self.understood.remove(text)
                self.pieces.remove(text)

    def read_ahead(self, tx: Transaction, player: Player) -> None:
        self.commands = [(text, each.read_ahead(tx, player)) for text, each in self.commands]

    def drop_second_done(self) -> None:
        """Keep one DONE, where a draft and the reply to it each have their own."""
        actions = self.orders.actions
        for written in [each for each in actions if each.order.verb == DONE][1:]:
            actions.remove(written)
            self.understood.remove(written.text)
            self.pieces.remove(written.text)

    @property
    def before_orders(self) -> list[tuple[str, Command]]:
        return [(text, command) for text, command in self.commands if not command.after_orders]

    @property
    def after_orders(self) -> list[tuple[str, Command]]:
        return [(text, command) for text, command in self.commands if command.after_orders]

    @property
    def order_lines(self) -> list[str]:
        """Its orders and doubts, in the order written."""
        commands = {text for text, _ in self.commands}
        return [text for text in self.pieces if text not in commands]

    @property
    def has_only_done(self) -> bool:
        """Whether it has no game order, other than DONE."""
        return all(written.order.verb == DONE for written in self.orders.actions)

    @property
    def takes_file(self) -> bool:
        return any(command.takes_file for _, command in self.commands)

    @property
    def needs_confirmation(self) -> bool:
        return any(command.needs_confirmation for _, command in self.commands)

    @property
    def needs_token(self) -> bool:
        return bool(self.orders.lines) or any(command.needs_token for _, command in self.commands)


@dataclass
class Parser:
    """Parses one mail's lines in the worker, within that mail's budget."""

    tx: Transaction
    player: Player | None
    worker: Worker
    budget: Budget

    def run(self, task: Callable[..., T], *arguments: Any) -> T:
        return self.worker.run(task, *arguments, budget=self.budget)

    def parse(self, typed: Typed, kind: str, meant: Collection[str] = ()) -> Request:
        """Parse lines as commands, and as the orders of one kind of game or of none.

        `meant` are lines that were sent as orders. They are doubts if they read as prose.
        """
        if not is_working(kind):
            kind = ""  # The judge's own commands still work when a game's plug-in does not.
        self.worker.load(mail_worker.load_grammar, kind)
        now = self.tx.now.astimezone(ZoneInfo(self.player.timezone if self.player else "UTC"))
        parsed = self.run(mail_worker.parse, typed, kind, now)
        request = Request(kind, parsed.lines, signature=parsed.signature)
        for line in without_repeated_queries(parsed.pieces):
            request.pieces.append(line.text)
            if not isinstance(line.phrase, Command):
                request.orders.add(line)
            elif line.phrase.is_chat(self.tx, self.player, line.text):
                request.orders.ignored.append(line.text)
                continue
            else:
                request.commands.append((line.text, line.phrase))
            if line.phrase:
                request.understood.append(line.text)
        if kind and request.orders.ignored:
            doubts = self.run(mail_worker.find_doubts, kind, request.orders.ignored, ())
            unsure = {*doubts, *meant}
            request.doubts = [line for line in request.orders.ignored if line in unsure]
        if request.doubts:
            request.explained = self.run(mail_worker.explain_doubts, kind, request.doubts)
        prose = set(request.orders.ignored) - set(request.doubts)
        request.pieces = [text for text in request.pieces if text not in prose]
        return request

    def working_kinds(self) -> list[str]:
        return self.worker.run(mail_worker.working_kinds)
