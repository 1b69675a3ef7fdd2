"""Mails that are nearly right, made from the orders of a real game."""

import re
from collections import defaultdict

from pbem.engine.orders import Timing, Written


def read_mail(game, lines):
    """The lines that can be read as orders."""
    read = game.grammar.read_lines(lines)
    return [Written(line.text, line.phrase) for line in read if line.phrase]


def _shape(word):
    """Words of one shape, such as H1 and W12, can often stand in for each other."""
    return re.sub(r"[a-z]+", "a", re.sub(r"[A-Z]", "A", re.sub(r"\d+", "9", word)))


class Mangler:
    def __init__(self, recording):
        self.game = game = recording.game
        self.examples = [example for kind in game.orders for example in kind.examples]
        self.lines = [line for moment in recording.moments for line in moment.lines]
        self.words = sorted({word for line in self.lines + self.examples for word in line.split()})
        self.alike = defaultdict(list)
        for word in self.words:
            self.alike[_shape(word)].append(word)
        orders = [written.order for written in game.written(self.examples)]
        self.queries = sorted({order.verb for order in orders if order.timing is Timing.QUERY})

    def mails(self, moment, rng, count):
        """The moment's own orders put as queries, and then `count` spoilt mails."""
        asked = [
            f"{verb} {line.partition(' ')[2]}" for verb in self.queries for line in moment.lines
        ]
        if readable := [written.text for written in read_mail(self.game, asked)]:
            yield readable[:3] + [self.mangle(line, rng) for line in readable[:3]]
        for _ in range(count):
            lines = moment.lines[: rng.randint(0, 3)]
            source = rng.choice([moment.lines or self.lines, self.lines, self.examples])
            line = rng.choice(source)
            yield [*lines[1:], line if rng.random() < 0.25 else self.mangle(line, rng)]

    def mangle(self, line, rng):
        words = line.split()
        at = rng.randrange(len(words))
        roll = rng.random()
        if roll < 0.75 and len(words) > 1:
            at = at or len(words) - 1
            words[at] = rng.choice(self.alike[_shape(words[at])] or self.words)
        elif roll < 0.85:
            words.insert(at + 1, rng.choice(words))
        elif roll < 0.95:
            words[at] = rng.choice(self.words)
        else:
            del words[at]
        return " ".join(words)
