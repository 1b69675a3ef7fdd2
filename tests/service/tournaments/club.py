"""A club whose members play tournaments by mail, of a game that one order decides."""

import re
from dataclasses import dataclass

from pbem.engine.game import Outcome
from pbem.engine.orders import Order
from pbem.service.tournaments import published
from tests.engine.toy import Toy
from tests.service.office import Person
from tests.service.outside import Walk


@dataclass(frozen=True)
class Decide(Order):
    verb, syntax, summary, examples = "DECIDE", "DECIDE how", "Ends it.", ("DECIDE DRAW",)
    how: str

    @classmethod
    def parse(cls, words):
        return cls(words.expect("NORTH", "SOUTH", "DRAW").lower())

    def apply(self, state, seat, play):
        state.winner = self.how


class Duel(Walk):
    id, title = "duel", "Duel"
    orders = (*Toy.orders, Decide)

    def outcome(self, state):
        return Outcome("draw", (), "Drawn.") if state.winner == "draw" else super().outcome(state)


DUEL = Duel()


@dataclass(frozen=True)
class Announced:
    """A game, as the mail to its first mover announced it."""

    name: str
    north: str
    south: str

    @property
    def pair(self):
        return {self.north, self.south}


class Club:
    def __init__(self, office):
        self.office, self.mod = office, office.mod
        self.people, self._announced = {}, []

    def __getitem__(self, name):
        if name not in self.people:
            self.people[name] = Person(self.office, f"{name}@example.org")
        return self.people[name]

    def admin(self, line):
        return self.send(self.mod, f"ADMIN TOURNAMENT {line}")

    def send(self, person, line):
        """Reply to the last mail that is about no game, and say YES if the judge asks."""
        person.collect()
        plain = [mail for mail in person.mails if not re.match(r"\[\w+-\d", mail.subject)]
        answer = person.send(line, answering=plain[-1] if plain else None)
        return person.reply("YES", answer) if answer.result == "held" else answer

    def open(self, names, options="format=round-robin", name="cup"):
        assert self.admin(f"NEW {name} duel {options}").result == "ran"
        addresses = " ".join(self[each].address for each in names.split())
        assert self.admin(f"ADD {name} {addresses}").result == "ran"
        for each in names.split():
            assert f"You are in {name}" in self[each].reply("JOIN")

    def start(self, *arguments, **named):
        self.open(*arguments, **named)
        assert self.admin("START cup").result == "ran"
        return self.new_games()

    def new_games(self):
        """The games that have been announced since the last call. A repeat shows twice."""
        fresh = []
        for name, person in self.people.items():
            person.collect()
            for mail in person.mails:
                found = re.search(r"This game is [^.]*\. You play (\w+)\.", mail.flat)
                if found and "your move" in mail.subject and mail not in self._announced:
                    self._announced.append(mail)
                    fresh.append(Announced(re.match(r"\[(.*?)\]", mail.subject)[1], name, found[1]))
        return sorted(fresh, key=lambda game: game.name)

    def about(self, name, topic):
        """Someone's mails about a game or a tournament."""
        self[name].collect()
        return [mail for mail in self[name].mails if mail.subject.startswith(f"[{topic}]")]

    def decide(self, game, winner):
        """End a game by mail. With no winner it is a draw."""
        how = {game.north: "NORTH", game.south: "SOUTH", None: "DRAW"}[winner]
        answer = self[game.north].reply(f"DECIDE {how}", self.about(game.north, game.name)[-1])
        assert answer.result == "ran"

    def roll_back(self, game):
        assert self.send(self.mod, f"ADMIN ROLLBACK {game.name} 1").result == "ran"

    def table(self, *columns):
        with self.office.judge.reading() as tx:
            lines = published.standings(tx.session, "cup", with_private=True)
        return [tuple(getattr(line, column) for column in columns) for line in lines]

    def points(self):
        return dict(self.table("player", "points"))
