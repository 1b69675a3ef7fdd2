"""A bot's turn as a series of stages, cut into mails where it wants to see the dice."""

from collections.abc import Iterable
from typing import NamedTuple


class Stage(NamedTuple):
    lines: list[str]
    wait: bool = False
    """Whether to see how these turn out before giving more."""


def next_mail(stages: Iterable[Stage]) -> list[str]:
    """The rest of the turn, as far as the first stage that waits."""
    mail: list[str] = []
    for lines, wait in stages:
        mail += lines
        if lines and wait:
            return mail
    return [*mail, "DONE"]
