"""Clubs whose members and moderator do things in a random order, with the director lagging."""

from collections import Counter
from random import Random

import pytest

from pbem.service.tournaments.scores import read_scores
from pbem.store.tables import (
    UNDER_WAY,
    Entrant,
    GameRecord,
    GameStatus,
    Outbox,
    OutboxState,
    Pairing,
    Rating,
    Seat,
    Tournament,
)

pytestmark = pytest.mark.slow

FORMATS = "round-robin", "swiss", "ladder"
NAMES = "ann", "bob", "cat", "dan", "eve", "fay", "gus"
ACTS = 40


class Season:
    """The acts that may befall one tournament. The judge may refuse any of them."""

    def __init__(self, club, rng):
        self.club, self.office, self.rng = club, club.office, rng

    def anyone(self):
        return self.club[self.rng.choice(sorted(self.club.people))]

    def games(self, *statuses):
        return [game for game in self.office.rows(GameRecord) if game.status in statuses]

    def say(self, person, line):
        """Send a command with no token, and confirm it. A banned player gets no answer."""
        answer = person.send(line)
        if answer and answer.result == "held":
            answer = person.reply("YES", answer)
        print(person.address, line, answer and answer.result)  # Shown if the test fails.

    def rule_on_game(self, act, rest, *statuses):
        if games := self.games(*(statuses or UNDER_WAY)):
            self.say(self.club.mod, f"ADMIN {act} {self.rng.choice(games).name} {rest}")

    def finish_game(self):
        self.rule_on_game("END", self.rng.choice(["WINNER north", "WINNER south", "DRAW", ""]))

    def resign(self):
        if games := self.games(*UNDER_WAY):
            self.say(self.anyone(), f"RESIGN {self.rng.choice(games).name}")

    def roll_back(self):
        self.rule_on_game("ROLLBACK", "1", GameStatus.OVER)

    def pause(self):
        self.rule_on_game(self.rng.choice(["PAUSE", "RESUME"]), "")

    def replace(self):
        holder = self.rng.choice(["OPEN", "BOT", self.anyone().address])
        self.rule_on_game("REPLACE", f"{self.rng.choice(['north', 'south'])} {holder}")

    def withdraw(self):
        self.say(self.anyone(), "WITHDRAW cup")

    def join(self):
        self.say(self.anyone(), "JOIN cup")

    def challenge(self):
        self.say(self.anyone(), f"CHALLENGE cup rung {self.rng.randint(1, 4)}")

    def drop_or_invite(self):
        act = self.rng.choice(["DROP", "ADD"])
        self.say(self.club.mod, f"ADMIN TOURNAMENT {act} cup {self.anyone().address}")

    def ban(self):
        self.say(
            self.club.mod, f"ADMIN {self.rng.choice(['BAN', 'UNBAN'])} {self.anyone().address}"
        )

    def forget(self):
        self.say(self.anyone(), self.rng.choice(["FORGET ME", "STOP"]))

    def change_address(self):
        mover = self.anyone()
        new = self.club[f"{mover.address.partition('@')[0]}x"]
        self.say(mover, f"SET ADDRESS {new.address}")
        if asked := [mail for mail in new.unread() if mail.subject == "Is this you?"]:
            new.reply("YES", asked[-1])

    def look(self):
        self.say(self.anyone(), "STANDINGS cup")
        self.say(self.club.mod, self.rng.choice(["ADMIN TOURNAMENT LIST cup", "ADMIN LIST"]))

    def wait(self):
        self.office.wait(days=self.rng.randint(1, 5))

    def end(self):
        self.say(self.club.mod, "ADMIN TOURNAMENT END cup")


def check(office):
    (tournament,) = office.rows(Tournament)
    assert not tournament.fault
    assert not office.rows(Outbox, Outbox.state == OutboxState.FAILED)
    pairings = office.rows(Pairing)
    with office.judge.reading() as tx:
        scores = read_scores(tx.session, tournament)
    games_a_pairing = 2 if tournament.both_sides else 1
    for score in scores:
        rounds = Counter(each.round for each in score.pairings)
        assert max(rounds.values(), default=0) <= games_a_pairing
        if tournament.format != "ladder":
            met = {(each.round, each.opponent_id) for each in score.pairings}
            assert len(met) == len({opponent for _, opponent in met})
        assert not (score.is_playing and tournament.status == GameStatus.OVER)
    games = [each.game_id for each in pairings if each.game_id]
    assert len(games) == len(set(games))
    present = Counter(each.player_id for each in scores if each.player_id and not each.has_left)
    assert max(present.values(), default=1) == 1
    for rating in office.rows(Rating):
        seats = office.rows(Seat, Seat.player_id == rating.player_id)
        assert rating.points == pytest.approx(1500 + sum(s.rating_change or 0 for s in seats))
    if not tournament.is_due:
        assert not office.rows(Entrant, Entrant.is_owed_mail)
        assert all(each.game_id or each.absent or not each.second_id for each in pairings)
        if tournament.status == GameStatus.PLAYING and tournament.format != "ladder":
            assert any(score.is_playing for score in scores)


@pytest.mark.parametrize("seed", range(3))
def test_a_tournament_stays_sound_and_comes_to_an_end(club, monkeypatch, caplog, seed):
    rng = Random(seed)
    office = club.office
    form = FORMATS[seed % 3]
    options = (
        f"format={form} sides={rng.choice(['one', 'both'])} "
        f"on_timeout={rng.choice(['forfeit', 'replace', 'bot'])}"
    )
    club.open(" ".join(NAMES[: rng.randint(3, 7)]), options)
    season = Season(club, rng)
    weights = {
        season.finish_game: 12,
        season.challenge: 14 if form == "ladder" else 0,
        season.roll_back: 4,
        season.wait: 2,
        season.end: 0.3,
        **dict.fromkeys((season.resign, season.pause, season.replace, season.withdraw), 1),
        **dict.fromkeys((season.join, season.drop_or_invite, season.ban, season.forget), 1),
        **dict.fromkeys((season.change_address, season.look), 1),
    }

    def lag():
        while rng.random() < 0.6 and office.judge.director.step():
            pass

    with monkeypatch.context() as patch:
        patch.setattr(office.judge, "run_tournaments", lag)
        club.admin("START cup")
        for act in rng.choices(list(weights), list(weights.values()), k=ACTS):
            act()
            check(office)
    office.wait()
    while season.games(*UNDER_WAY):
        season.finish_game()
        check(office)
    if form == "ladder":
        season.end()
    assert office.rows(Tournament)[0].status == GameStatus.OVER
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
