"""An office that plays each opening by mail once, and thereafter copies what came of it."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from pbem.service.delivery import render
from pbem.store.database import FILE_NAME
from tests.service.office import Office


@dataclass
class Played:
    folder: Path
    read: list[int]
    """How many of their mails each person had read."""


class Openings:
    def __init__(self, folder):
        self.folder, self.played = folder, {}
        self.blank = Office(folder / "blank").judge.database
        self.blank.close()


class QuickOffice(Office):
    def __init__(self, openings, data, **settings):
        self.openings = openings
        if not settings.get("database_url"):
            data.mkdir()
            shutil.copy(openings.blank.file, data)
        super().__init__(data, **settings)

    def start(self, *arguments, **named):
        self._open(super().start, arguments, named)
        return self.web.last

    def to_un_turn(self, *arguments, **named):
        self._open(super().to_un_turn, arguments, named)
        return self.un.last

    def _open(self, play, arguments, named):
        """A copy serves only where the settings, the time and every row are as they were."""
        data, people = self.settings.data, (self.un, self.web, self.mod, self.other)
        if self.settings.smtp_host or self.settings.database_url or (data / "mail").exists():
            play(*arguments, **named)
            return
        with closing(sqlite3.connect(data / FILE_NAME)) as database:
            rows = tuple(database.iterdump())
        asked = repr((play.__name__, arguments, named, self.settings.model_dump(exclude={"data"})))
        key = asked, self.now, rows, render.start_png
        if played := self.openings.played.get(key):
            _copy(played.folder, data)
            for person, read in zip(people, played.read, strict=True):
                person.collect()
                person.read = read
        else:
            play(*arguments, **named)
            folder = self.openings.folder / str(len(self.openings.played))
            _copy(data, folder)
            self.openings.played[key] = Played(folder, [person.read for person in people])


def _copy(source, target):
    shutil.copytree(source / "mail", target / "mail")
    with (
        closing(sqlite3.connect(source / FILE_NAME)) as one,
        closing(sqlite3.connect(target / FILE_NAME)) as other,
    ):
        one.backup(other)
