"""The expert bot, which guesses its opponent's Ranger and hides its own behind a decoy.

It scores actions as the standard bot does, with other values. A point for a Ranger is bad as far
as the opponent seems to back it. Early on, a point for the decoy is good, until the decoy is
ahead of the bot's own Ranger.
"""

from math import tanh
from random import Random

from pbem.engine.game import Prompt
from pbem.games.love_bytes.board import Action, Step
from pbem.games.love_bytes.bots.guessing import suspicions
from pbem.games.love_bytes.bots.standard import Scorer, standard_bot
from pbem.games.love_bytes.pieces import ROBOTS, other
from pbem.games.love_bytes.rules.prospects import can_finish_top, endings
from pbem.games.love_bytes.rules.scoring import death_award, leaders
from pbem.games.love_bytes.view import View

_HIDING_ACTIONS = 45
"""Its wish to hide fades to nothing over this many actions, or over a shorter game's length."""
_ACTIONS_A_ROBOT = 4
"""Near the limit, a Ranger can still hope for one robot in this many actions."""
_SUSPECT_COST = 1.0
"""The cost of a point for the opponent's Ranger. A point for the bot's own is worth 1."""
_RIVAL_COST = 0.3
"""The cost of a point for any Ranger that is close behind, or ahead."""
_COVER_GAIN = 2.0
_EXPOSURE_COST = 0.4
"""While its Ranger stands out: the gain from a point for the decoy, and the cost of its own."""
_DECOY_MARGIN = 1.5
"""The lead in points that it wants the decoy to have."""
_DISGUISE = 0.1
"""How much it keeps of the standard bot's habit of ordering other Rangers."""
_OTHER_LIFE = 0.4
"""For each robot to come, the points that an unbacked Ranger may score. A backed one scores 1."""
_HUNT_GAIN = 0.3
"""The gain from bringing a robot to the opponent's Ranger, to shoot it."""
_GUARD = 0.5
"""How much it counts the prizes near a rival's new room, beside those in it."""
_WIN = 20.0
_HOPE = 1.5
_HOPE_A_POINT = 0.3
"""The log odds of winning if play goes on with the scores level, and for each point of lead."""


def expert_bot(view: View, prompt: Prompt, rng: Random) -> list[str]:
    if view.board.station.unlaid:
        return standard_bot(view, prompt, rng)
    return [ExpertScorer(view, rng).order()]


class ExpertScorer(Scorer):
    def __init__(self, view: View, rng: Random) -> None:
        super().__init__(view, rng)
        board = self.board
        self.suspicion = self._guess()
        self.hiding = max(0, 1 - board.actions / min(_HIDING_ACTIONS, board.max_actions))
        actions_left = board.max_actions - board.actions
        self.robots_to_come = min(board.robots_left, actions_left / _ACTIONS_A_ROBOT)
        self.point_worths = self._value_points()

    def _guess(self) -> dict[str, float]:
        return suspicions(self.board, other(self.view.viewer), self.own)

    def _value_points(self) -> dict[str, float]:
        scores = self.scores
        # The opponent knows its own Ranger, so that one is no cover.
        covers = {each: (scores[each] + 1) * (1 - it) for each, it in self.suspicion.items()}
        decoy = max(covers, key=lambda each: (each in self.board.rangers, covers[each]))
        exposure = self.hiding * _chance(2 * (scores[self.own] + _DECOY_MARGIN - scores[decoy]))
        worths = {self.own: 1 - _EXPOSURE_COST * exposure}
        for ranger, suspicion in self.suspicion.items():
            closeness = _chance(scores[ranger] + 3 - scores[self.own])
            worths[ranger] = -_SUSPECT_COST * suspicion - _RIVAL_COST * closeness
        worths[decoy] += _COVER_GAIN * exposure * (1 - self.suspicion[decoy])
        return worths

    def _point_worth(self, ranger: str) -> float:
        return self.point_worths[ranger]

    def _disguise(self, piece: str) -> float:
        return _DISGUISE * self.hiding * super()._disguise(piece)

    def _worth(self, action: Action) -> float:
        worth = super()._worth(action)
        if action.verb != "ESCORT":  # An escort's worth has the rescue in it already.
            for chance, scores in endings(self.board, action):
                worth += chance * self._worth_of_ending_with(scores)
        if action.verb == "MOVE" and action.piece in ROBOTS:
            met = self.board.rangers_in(action.target)
            suspicion = sum(self.suspicion.get(ranger, 0) for ranger in met)
            worth += _HUNT_GAIN * suspicion * self.robots_to_come / len(ROBOTS)
        return worth

    def _robot_shot(self, ranger: str) -> float:
        return self._point_worth(ranger) * self.board.points_for(ranger, 2)

    def _answer_worth(self, step: Step, choice: str) -> float:
        if step.task == "armory" and self.board.robots_left == 1:  # A hit would end the game.
            return self._ending_worth(step.piece, self.board.points_for(step.piece, 2))
        return super()._answer_worth(step, choice)

    def _ranger_shot(self, ranger: str) -> float:
        board = self.board
        death = death_award(board, board.rangers[ranger])[0]
        points = board.points_for(ranger, death + 1)  # Both faces of the coin, as a miss scores 1.
        if ranger == self.own:
            return self._point_worth(ranger) * points - self.robots_to_come
        suspicion = self.suspicion[ranger]
        life = suspicion + _OTHER_LIFE * (1 - suspicion)
        return self._point_worth(ranger) * (points - life * self.robots_to_come)

    def _walk(self, ranger: str, room: str) -> float:
        worth = self._point_worth(ranger)
        here = self.board.rangers[ranger]
        if ranger == self.own:
            return worth * super()._walk(ranger, room)
        there = self._best_prize_near(room, here)
        now = self._best_prize_near(here, here)
        if worth > 0:
            return worth * (there - 0.6 * now)
        return worth * (self._prize(ranger, room) + _GUARD * (there - now))

    def _ending_worth(self, ranger: str, points: int) -> float:
        return self._worth_of_ending_with(self.scores | {ranger: self.scores[ranger] + points})

    def _worth_of_ending_with(self, scores: dict[str, int]) -> float:
        """How much better it is to end with these scores than to play on."""
        if leaders(scores) == [self.own]:
            return _WIN  # However well it stands, it takes a certain win.
        going_on = self._chance_to_win(self.scores)
        if self.own in self.board.rangers and can_finish_top(self.board, self.own):
            going_on = _chance(_HOPE + _HOPE_A_POINT * self._lead(self.own, 0))
        return _WIN * (self._chance_to_win(scores) - going_on)

    def _chance_to_win(self, scores: dict[str, int]) -> float:
        """The chance of winning by rule 6.2, if the game ended with these scores."""
        top = leaders(scores)
        opposed = sum(self.suspicion.get(ranger, 0) for ranger in top)
        return 1 - opposed / 2 if self.own in top else (1 - opposed) / 2


def _chance(log_odds: float) -> float:
    """The logistic function, in a form that cannot overflow."""
    return (1 + tanh(log_odds / 2)) / 2
