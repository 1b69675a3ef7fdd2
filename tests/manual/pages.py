"""Reads each page of the manual as steps: its mails, command lines and pictures, in order.

A `mail` block is sent by "you", or by the moderator if it starts with ADMIN, and it must run.
Its first line can say otherwise, as in "mail from=one,two" or "mail result=refused".
An ADMIN command in a sentence or a table is a mail too. Each line of an `sh` block is a step.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from pbem.service.inbound.mail_worker import grammar

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
GENERATED = DOCS / "commands.md"

_STEP = re.compile(
    r"^```(?P<kind>\w*)(?P<settings>[^\n]*)\n(?P<block>.*?)^```"
    r"|`(?P<command>ADMIN [^`\n]+)`"
    r'|<img src="(?P<picture>[^"]+)"',
    re.MULTILINE | re.DOTALL,
)


@dataclass(frozen=True)
class MailStep:
    text: str
    sender: str
    result: str = "ran"

    def send(self, person):
        """Reply to the person's latest mail, or else write a new one and confirm it."""
        person.collect()
        answer = person.reply(self.text) if person.mails else person.send(self.text)
        if answer.result == "held":
            answer = person.reply("YES", answer)
        assert answer.result == self.result, f"{self.text}\n{answer}"
        return answer


@dataclass(frozen=True)
class ShellStep:
    line: str


@dataclass(frozen=True)
class PictureStep:
    file: Path


def name_of(page):
    return str(page.relative_to(ROOT))


def blocks_of(name, language):
    """The code blocks of one language on a page under docs/."""
    text = (DOCS / name).read_text(encoding="utf-8")
    return [found["block"] for found in _STEP.finditer(text) if found["kind"] == language]


def steps_of(page):
    steps = []
    for found in _STEP.finditer(page.read_text(encoding="utf-8")):
        if found["kind"] == "mail":
            steps += _mails(found["block"], found["settings"])
        elif found["kind"] == "sh":
            steps += map(ShellStep, found["block"].splitlines())
        elif found["picture"]:
            steps.append(PictureStep((page.parent / found["picture"]).resolve()))
        elif found["command"] and page != GENERATED and grammar("").read(found["command"]).phrase:
            steps += _mails(found["command"], "")
    return steps


def _mails(text, settings):
    given = dict(setting.split("=") for setting in settings.split())
    senders = given.pop("from", "mod" if text.startswith("ADMIN") else "you")
    return [MailStep(text, sender, **given) for sender in senders.split(",")]
