"""Builds a plan from choices, as a player on the board does."""

from pbem.engine.planning import Planner
from pbem.engine.seat import check


class Tapper:
    def __init__(self, game, match, seat):
        self.game = game
        self.match = match
        self.seat = seat
        self.planner = Planner(game, game.view(match.state, seat), seat)
        self.lines = []

    @property
    def plan(self):
        return self.planner.plan(self.game.written(self.lines))

    def offered(self):
        """The labels of the first steps that are not put away under More."""
        return [choice.label for _, choice in self.plan.steps([]) if not choice.seldom]

    def tap(self, *labels):
        """Follow these steps, and add the order that they make."""
        plan = self.plan
        path = []
        for label in labels:
            index, choice = next(pair for pair in plan.steps(path) if pair[1].label == label)
            path.append(index)
        self.lines.append(choice.order)
        assert check(self.game, self.match, self.seat, self.lines).mistakes == []
        return choice
