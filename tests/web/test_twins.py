"""Twin games on two judges: every response of the board to one seat is the same, byte for byte."""

from itertools import pairwise
from random import Random

import pytest
from sqlmodel import select

from pbem.service import sign_in
from pbem.store.tables import Player
from pbem.web.site import COOKIE
from tests.games.conformance.mail_twins import address_of
from tests.games.test_twins_by_mail import exchange_of_mails, find, game, open_twins, spoilt_mail
from tests.web.visitor import WEB_URL, link_in

__all__ = ["game", "open_twins"]

GAME = "/games/red-dust"


class TwinBoards:
    def __init__(self, twins, visit):
        self.visitors = []
        self.count = 0
        for judge in twins.judges:
            judge.office.settings.web_url = WEB_URL
            with judge.office.judge.writing() as tx:
                own = select(Player).where(Player.address == address_of(twins.viewer))
                cookie = sign_in.sign_in(tx, tx.session.exec(own).one())
            self.visitors.append(visit(judge.office))
            self.visitors[-1].cookies.set(COOKIE, cookie)

    def ask(self, path, body=None):
        one, other = (
            each.request("GET" if body is None else "POST", path, json=body)
            for each in self.visitors
        )
        self.count += 1
        assert (one.status_code, one.content) == (other.status_code, other.content), path
        assert one.headers.raw == other.headers.raw
        assert one.status_code < 400
        return one

    def look_everywhere(self, base, plans):
        for part in "", "/report", "/story", "/tips":
            self.ask(f"{base}{part}")
        version = self.ask(f"{base}/state").json()["version"]
        rng = Random(0)
        for lines in plans:
            asked = {"version": version, "lines": lines}
            review = self.ask(f"{base}/plan", asked).json()
            for name in ["G", *(name for name, _, _ in review["picture"]["pieces"][:3])]:
                self.ask(f"{base}/about", asked | {"name": name})
            choices = review["choices"]
            while branches := [each["path"] for each in choices if each.get("hasSteps")]:
                paths = rng.sample(branches, min(4, len(branches)))
                choices = self.ask(f"{base}/steps", asked | {"paths": paths}).json()[0]
        return version


@pytest.mark.slow
def test_every_response_is_the_same(game, open_twins, visit):
    pair, steps = find(game, exchange_of_mails)
    twins = open_twins(pair)
    boards = TwinBoards(twins, visit)
    for number, (before, step) in enumerate(pairwise([pair, *steps])):
        seat, lines = step.mail
        is_own = seat == pair.viewer
        plans = [[], lines[:1], lines, spoilt_mail(before, lines)] if is_own else [[]]
        [report] = twins.send(pair.viewer, ["STATUS"])[-1:]
        boards.look_everywhere(link_in(report), plans)
        version = boards.look_everywhere(GAME, plans)
        for path in "/", "/news?letters=-1":
            boards.ask(path)
        if is_own:
            press = {"key": f"press {number:04}", "version": version, "lines": lines}
            assert boards.ask(f"{GAME}/play", press).json()["result"] in ("ran", "partly")
        else:
            twins.send(seat, lines)
        assert twins.states() == step.states
    boards.look_everywhere(GAME, [[]])
    twins.wait(minutes=3)
    assert boards.count > 30
