"""The least that a turn could cost: the judge's libraries, doing only what cannot be avoided."""

import io
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.message import EmailMessage
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from sqlalchemy import create_engine, event
from sqlmodel import Field, Session, SQLModel

from pbem.engine.report import Report
from pbem.engine.scene import Backdrop, Scene
from pbem.games.olympica.board import hex_of
from pbem.games.olympica.report.terrain import sheet_of
from pbem.games.olympica.view import View
from pbem.reports.palette import palette_for
from pbem.reports.picture import paint
from pbem.reports.templating import template


class Slip(SQLModel, table=True):
    id: int | None = Field(default=None, primary_key=True)
    content: bytes
    sent: bool = False


@dataclass
class Given:
    """What the floor has for nothing: a report already written, and the view to draw."""

    report: Report
    view: View


class Floor:
    def __init__(self, folder: Path) -> None:
        self.engine = create_engine(f"sqlite:///{folder}/floor.sqlite3")
        for pragma in ("PRAGMA journal_mode=WAL", "PRAGMA synchronous=FULL"):
            event.listen(self.engine, "connect", lambda link, _, sql=pragma: link.execute(sql))
        Slip.__table__.create(self.engine)
        self.font = ImageFont.load_default(12)

    def turn(self, raw: bytes, state: bytes, reports: list[Given]) -> None:
        with Session(self.engine, expire_on_commit=False) as session:
            session.add(Slip(content=raw))
            session.commit()
            message_from_bytes(raw, policy=policy.default).get_body().get_content()
            session.add(slip := Slip(content=state))
            session.commit()
            for given in reports:
                self._mail(given)
            slip.sent = True
            session.commit()

    def _mail(self, given: Given) -> bytes:
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Subject"] = "judge@localhost", "un@example.org", "Turn 1"
        mail.set_content(template("report.txt").render(report=given.report))
        page = template("report.html").render(
            report=given.report, top="", bottom="", picture_cid="map", alt=""
        )
        mail.add_alternative(page, subtype="html")
        mail.get_body().add_related(self._draw(given.view), "image", "png", cid="<map>")
        return mail.as_bytes()

    def _draw(self, view: View) -> bytes:
        sheet = sheet_of(view.board)
        picture = _map(sheet.backdrop).copy()
        pen = ImageDraw.Draw(picture)
        for counter in view.counters.values():
            x, y = sheet.centres[hex_of(counter.spot)]
            pen.rectangle((x - 12, y - 12, x + 12, y + 12), "navy", "white")
            pen.text((x, y), counter.id, "white", self.font, "mm")
        file = io.BytesIO()
        picture.save(file, "PNG")
        return file.getvalue()


@cache
def _map(backdrop: Backdrop) -> Image.Image:
    """The judge's own empty map, without its close-up. A palette makes it quick to save."""
    scene = Scene(backdrop, (), "")
    return paint(scene, 1).quantize(palette=palette_for([scene]), dither=Image.Dither.NONE)
