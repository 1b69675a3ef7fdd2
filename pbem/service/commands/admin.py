"""What every moderator's command has in common."""

from dataclasses import dataclass
from typing import ClassVar, Self

from pbem.engine.events import WATCHER
from pbem.engine.orders import Refused
from pbem.engine.words import Unreadable, Words
from pbem.service.call import Call, Command
from pbem.service.commands.arguments import rest
from pbem.store.tables import Audit


@dataclass(frozen=True)
class Admin(Command):
    """Its syntax says what to read: the act, then words, of which the last takes all the rest."""

    verb = "ADMIN"
    syntax: ClassVar[str]
    given: tuple[str, ...]

    @classmethod
    def parse(cls, words: Words) -> Self:
        _, act, *wanted = cls.syntax.split()
        if not words.accept(act):
            raise Unreadable("That is not a moderator's command.")
        given = tuple(rest(words, 1).split(maxsplit=max(len(wanted) - 1, 0)))
        required = [word for word in wanted if not word.startswith("[")]
        if not len(required) <= len(given) <= len(wanted):
            raise Unreadable(f"It takes {' '.join(wanted) or 'nothing more'}.", meant=True)
        return cls(given)

    def run(self, call: Call) -> None:
        if not call.at_console and call.player.address not in call.desk.settings.moderators:
            raise Refused("Only a moderator may do that.", legal="DISPUTE writes to the moderator.")
        call.about = None
        command = " ".join([*self.syntax.split()[1:2], *self.given])
        call.reply.subject = f"ADMIN {command}"[:70]
        self.act(call)
        call.desk.add(Audit(at=call.desk.now, moderator=call.player.address, command=command))

    def act(self, call: Call) -> None:
        raise NotImplementedError


def own_games(call: Call) -> set[int]:
    """The unfinished games in which this moderator has a seat, and so no special powers."""
    places = () if call.at_console else call.desk.places(call.player)
    return {record.id for seat, record in places if seat.name != WATCHER}
