"""The standard bot, which scores each action without revealing which Ranger it backs.

It looks one action ahead and values it in points. To hide its Ranger it prefers bringing robots
and blips to it over ordering it, and it orders the other Rangers too, as decoys.
When nobody has scored for a while, it favours actions that bring the end nearer.
"""

from random import Random

from pbem.engine.game import Prompt
from pbem.games.love_bytes.board import Action, Board, Step
from pbem.games.love_bytes.pieces import AIRLOCK, ARMORY, LETTERS, RANGERS, ROBOTS, SECURITY, Kind
from pbem.games.love_bytes.rules.legal import answer_options, legal_actions, legal_answers
from pbem.games.love_bytes.rules.scoring import death_award
from pbem.games.love_bytes.rules.setup import tile_orders
from pbem.games.love_bytes.view import View, unplaced

_WIN = 20.0
_DISCOUNT = 0.6
"""What is left of a prize's worth for each room between it and the Ranger."""
_NOISE = 0.25
"""The largest random amount added to a score."""
_DECOY_LEAD = 3
"""It hides its Ranger until a decoy has had this many more of its orders."""
_OWN_ORDER_COST = 0.2
_DECOY_GAIN = 0.4
"""For each order short of that lead: the cost of ordering its Ranger, and a decoy's gain."""
_PATIENCE = 3
"""How many actions may pass without a score before it hurries."""
_HURRY = 0.3
"""For each further action: the gain from one that brings the end nearer."""
_BLIP_WORTH: dict[Kind, float] = {
    "robot": 1.2,
    "survivor": 2,
    "camera": 1.5,
    "baby": 0.8,
    "scanner": 0,
}


def standard_bot(view: View, prompt: Prompt, rng: Random) -> list[str]:
    board = view.board
    if board.station.unlaid:  # No Ranger is dealt yet, so one tile is as good as another.
        return [_random_tile(board, rng)]
    return [Scorer(view, rng).order()]


def _random_tile(board: Board, rng: Random) -> str:
    rooms = rng.sample(board.station.unlaid, len(board.station.unlaid))
    return rng.choice(next(filter(None, (tile_orders(board.station, room) for room in rooms))))


class Scorer:
    """Values each action and answer in points. The expert bot overrides the values."""

    def __init__(self, view: View, rng: Random) -> None:
        self.view = view
        self.board = view.board
        self.rng = rng
        self.own = view.backs[view.viewer]
        self.scores = self.board.scores()
        unknown = unplaced(view)
        self.unknown_blip_worth = sum(_BLIP_WORTH.get(kind, 0) for kind in unknown) / max(
            1, len(unknown)
        )
        self.unknown_survivor_chance = unknown.count("survivor") / max(1, len(unknown))
        self.delay = max(0, self.board.actions - self.board.last_scored - _PATIENCE)

    def order(self) -> str:
        if step := self.board.question:
            return self._answer(step)
        return str(max(legal_actions(self.board), key=self._score))

    def _answer(self, step: Step) -> str:
        worths = [self._answer_worth(step, choice) for choice in answer_options(self.board, step)]
        # SKIP, where it is allowed, comes last and is worth nothing.
        rated = zip(legal_answers(self.board, step), [*worths, 0], strict=False)
        return max(rated, key=lambda pair: pair[1] + self.rng.random() * _NOISE)[0]

    def _answer_worth(self, step: Step, choice: str) -> float:
        match step.task:
            case "flee":
                return self._walk(step.piece, choice)
            case "camera" | "baby":
                return self._point_worth(choice)
            case "armory":
                return self._robot_shot(step.piece)
            case "peek":
                return choice not in self.view.kinds
        return 0

    def _score(self, action: Action) -> float:
        worth = self._worth(action) - self._rival_rescue_risk(action) + self._disguise(action.piece)
        if self.delay:
            # The noise grows too, so that no round of moves can repeat for ever.
            worth += _HURRY * self.delay * (self._progress(action) + self.rng.random() * _NOISE)
        return worth + self.rng.random() * _NOISE

    def _rival_rescue_risk(self, action: Action) -> float:
        """The cost of bringing the survivor and a rival together, one step from the Airlock."""
        board = self.board
        piece = action.piece
        room = action.target
        if action.verb == "SHOOT" or piece in ROBOTS or room not in board.ways.exits[AIRLOCK]:
            return 0
        present = board.rangers_in(room)
        flipped = [piece]
        if piece in RANGERS:
            flipped = board.blips_in(room)
            # A Ranger that has just acted twice cannot make the rescue (rule 3.2).
            present += [] if piece in board.run else [piece]
        there = action.verb == "ESCORT" or (piece in RANGERS and board.survivor == room)
        chance = 1 if there else sum(map(self._survivor_chance, flipped))
        rivals = [each for each in present if each != self.own]
        beaten = any(self._lead(each, self.board.points_for(each, 5)) < 0 for each in rivals)
        return _WIN * chance if beaten else 0

    def _survivor_chance(self, letter: str) -> float:
        kind = self.view.kinds.get(letter)
        return kind == "survivor" if kind else self.unknown_survivor_chance

    def _progress(self, action: Action) -> float:
        """How far an action brings the end nearer, whoever gains by it."""
        board = self.board
        piece = action.piece
        room = action.target
        if action.verb == "SHOOT":
            return 1
        if action.verb == "ESCORT":
            return 0.5 if self._nearer(piece, room) > 0 else -2
        finds = [*board.blips.values(), *board.robots.values()]
        others = finds if piece in RANGERS else list(board.rangers.values())
        if room in others:
            return 0.7
        gaps = [self._gap(at, others) for at in (board.room_of(piece) or room, room)]
        return 0.3 * (gaps[0] - gaps[1])

    def _gap(self, room: str, others: list[str]) -> int:
        steps = self.board.ways.steps_from(room)
        return min((steps[each] for each in others if each in steps), default=0)

    def _disguise(self, piece: str) -> float:
        if piece not in RANGERS:
            return 0
        times = {each: self.board.times_ordered(self.view.viewer, each) for each in RANGERS}
        decoy = max(count for each, count in times.items() if each != self.own)
        exposure = max(0, times[self.own] - decoy + _DECOY_LEAD)
        if piece == self.own:
            return -_OWN_ORDER_COST * exposure
        return _DECOY_GAIN * min(exposure, 4) if times[piece] >= decoy - 1 else 0

    def _worth(self, action: Action) -> float:
        piece = action.piece
        target = action.target
        if action.verb == "SHOOT":
            return self._robot_shot(piece) if piece in RANGERS else self._ranger_shot(target)
        if action.verb == "ESCORT":
            return self._escort(piece, target)
        if piece in RANGERS:
            return self._walk(piece, target)
        prize = self._blip_worth(piece) if piece in LETTERS else _BLIP_WORTH["robot"]
        return prize * (
            self._placing_worth(target) - self._placing_worth(self.board.room_of(piece) or target)
        )

    def _robot_shot(self, ranger: str) -> float:
        points = self.board.points_for(ranger, 2)
        if self.board.robots_left == 1:
            return self._ending_worth(ranger, points) / 2
        return self._point_worth(ranger) * points * 0.8

    def _ranger_shot(self, ranger: str) -> float:
        points = self.board.points_for(
            ranger, death_award(self.board, self.board.rangers[ranger])[0]
        )
        if len(self.board.rangers) == 1:
            return self._ending_worth(ranger, points) / 2
        # A dead Ranger scores no more, which is worth about a point for each robot left.
        future = self.board.robots_left
        return self._point_worth(ranger) * (
            points + 1 - future * (1 if ranger == self.own else 0.4)
        )

    def _escort(self, ranger: str, room: str) -> float:
        ending = self._ending_worth(ranger, self.board.points_for(ranger, 5))
        if room == AIRLOCK:
            return ending
        return self._nearer(ranger, room) * ending / 10

    def _nearer(self, ranger: str, room: str) -> int:
        steps = self.board.ways.steps_from(AIRLOCK)
        return steps.get(self.board.rangers[ranger], 0) - steps.get(room, 0)

    def _walk(self, ranger: str, room: str) -> float:
        here = self.board.rangers[ranger]
        if ranger != self.own:
            return self._point_worth(ranger) * self._prize(ranger, room) * 0.7
        if self.board.survivor == here:
            return -1
        return self._best_prize_near(room, here) - self._best_prize_near(here, here) * 0.6

    def _best_prize_near(self, room: str, leaving: str) -> float:
        steps = self.board.ways.steps_from(room).items()
        near = (self._prize(self.own, at) * _DISCOUNT**far for at, far in steps if at != leaving)
        return max(near, default=0)

    def _prize(self, ranger: str, room: str) -> float:
        """Roughly the points that entering a room leads to."""
        board = self.board
        worth = sum(map(self._blip_worth, board.blips_in(room))) + (room in board.unexplored)
        worth += _BLIP_WORTH["robot"] * (room in board.robots.values())
        worth += _BLIP_WORTH["survivor"] * (room == board.survivor)
        worth += 2 * (room == SECURITY and board.carriers.get("baby") == ranger)
        if room == ARMORY:
            worth += any(at in board.station.touching(ARMORY) for at in board.robots.values())
        return worth

    def _blip_worth(self, letter: str) -> float:
        kind = self.view.kinds.get(letter)
        return _BLIP_WORTH.get(kind, 0) if kind else self.unknown_blip_worth

    def _placing_worth(self, room: str) -> float:
        """How good it is to have a robot or a blip in this room."""
        if present := self.board.rangers_in(room):
            return max(map(self._point_worth, present))
        home = self.board.rangers.get(self.own)
        far = self.board.ways.steps_from(home).get(room) if home else None
        return _DISCOUNT**far * 0.7 if far else 0

    def _point_worth(self, ranger: str) -> float:
        """What a point for this Ranger is worth to the bot."""
        if ranger == self.own:
            return 1
        return -0.8 if self.scores[ranger] + 2 >= self.scores[self.own] else -0.3

    def _ending_worth(self, ranger: str, points: int) -> float:
        """The worth of ending the game with this award."""
        lead = self._lead(ranger, points)
        if lead >= 0:
            return _WIN if lead else _WIN / 4
        return -_WIN if self.own in self.board.rangers else 0

    def _lead(self, ranger: str, points: int) -> int:
        scores = self.scores | {ranger: self.scores[ranger] + points}
        return scores.pop(self.own) - max(scores.values())
