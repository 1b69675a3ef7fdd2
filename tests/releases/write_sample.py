"""Writes the sample database of a new format: python -m tests.releases.write_sample

A released sample is never written again. It stands for the judges that run that release.
"""

import gzip
import tempfile
from pathlib import Path

from pbem.engine.registry import game_ids
from pbem.store.database import FILE_NAME, FORMAT
from tests.service.office import Office


def start_tournament(office):
    """A round robin of two, with one game finished and the other under way."""
    office.mod.confirm("ADMIN TOURNAMENT NEW cup olympica round-robin sides=both scenario=intro")
    office.mod.reply("ADMIN TOURNAMENT ADD cup un@example.org web@example.org")
    for person in (office.un, office.web):
        person.reply("JOIN cup")
    office.mod.reply("ADMIN TOURNAMENT START cup")
    office.mod.confirm("ADMIN END cup-1-1 no result")


def fill(office):
    """Every game under way, a finished one, a tournament, an invitation and a held request."""
    office.start(name="finished")
    office.web.reply("YES", office.web.reply("RESIGN finished"))
    for kind in game_ids():
        office.un.reply(f"NEW {kind} NAMED {kind} VS web@example.org")
        office.web.reply("JOIN")
        for _ in range(4):
            office.play_one_mail(kind)
    start_tournament(office)
    office.un.reply("NEW olympica NAMED invited VS other@example.org")
    office.mod.send("ADMIN LIST")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        office = Office(Path(folder))
        fill(office)
        office.judge.close()
        with gzip.open(Path(__file__).parent / f"{FORMAT}.sqlite3.gz", "xb") as sample:
            sample.write((Path(folder) / FILE_NAME).read_bytes())
