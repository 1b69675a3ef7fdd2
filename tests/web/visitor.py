"""Asks the site for what the page's script would, on a judge in this process."""

import itertools
import re

from starlette.testclient import TestClient

from pbem.service.delivery.sender import Sender
from pbem.web.routes import make_app
from pbem.web.site import Site

WEB_URL = "https://play.example.org"
_keys = itertools.count(10**8)


def link_in(mail):
    """The path of a report's link."""
    return re.search(r"https?://[^/\s]+(/r/\w+)#", mail.text)[1]


class Visitor(TestClient):
    def __init__(self, office):
        self.office = office
        self.site = Site(office.judge, self.work)
        super().__init__(make_app(self.site), WEB_URL, follow_redirects=False)

    def work(self):
        self.office.judge.handle_waiting()
        Sender(self.office.judge).send_queued()

    def json(self, path, body=None, **query):
        response = self.get(path, params=query) if body is None else self.post(path, json=body)
        assert response.status_code == 200, response.text
        return response.json()

    def ask_for_code(self, person, path=None):
        ticket = self.json(f"{path}/code" if path else "/code", {"address": person.address})
        return ticket | {"code": re.search(r"Your code is (\d+)", person.last.text)[1]}

    def sign_in(self, person):
        self.json("/sign-in", self.ask_for_code(person))
        person.mails.pop()  # So that its last mail is still its last report.
        person.read -= 1
        return self

    def state(self, base="/games/red-dust", **query):
        return self.json(f"{base}/state", **query)

    def plan(self, *lines, base="/games/red-dust"):
        return self.json(f"{base}/plan", {"version": self.state(base)["version"], "lines": lines})

    def follow(self, *labels, lines=(), base="/games/red-dust"):
        """The choices after picking these in turn."""
        asked = {"version": self.state(base)["version"], "lines": lines}
        choices = self.json(f"{base}/plan", asked)["choices"]
        for label in labels:
            [path] = [each["path"] for each in choices if each["label"] == label]
            [choices] = self.json(f"{base}/steps", asked | {"paths": [path]})
        return {each["label"]: each for each in choices}

    def press(self, *lines, base="/games/red-dust"):
        """The body of one press of Play."""
        return {"key": str(next(_keys)), "version": self.state(base)["version"], "lines": lines}

    def play(self, *lines, base="/games/red-dust"):
        return self.json(f"{base}/play", self.press(*lines, base=base))

    def look(self, base="/games/red-dust"):
        """Load the position, and tell the judge that it was seen."""
        state = self.state(base)
        self.json(f"{base}/seen", {"numbers": [each["number"] for each in state["notices"]]})
        return state
