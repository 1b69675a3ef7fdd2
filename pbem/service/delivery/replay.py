"""The replay of a finished game, made from the log's snapshots."""

from functools import lru_cache

from sqlmodel import col, select

from pbem.engine.events import ALL_SEEING, WATCHER
from pbem.engine.registry import find_game
from pbem.mail.compose import File
from pbem.reports.picture import forget_backdrops
from pbem.reports.replay import Frame, render_gif, render_page
from pbem.service.judge import Judge
from pbem.service.replies import story
from pbem.store.tables import Entry, GameRecord, Seat


@lru_cache(maxsize=1)  # Every player of a game gets the same files, one after another.
def replay_files(judge: Judge, last_entry: int) -> tuple[File, ...]:
    with judge.database.reading() as session:
        record = session.get_one(GameRecord, session.get_one(Entry, last_entry).game_id)
        log = select(Entry).where(Entry.game_id == record.id, ~col(Entry.void))
        entries = session.exec(log.where(Entry.id <= last_entry).order_by(col(Entry.id))).all()
        seated = select(Seat.name).where(Seat.game_id == record.id, Seat.name != WATCHER)
        seats = session.exec(seated.order_by(col(Seat.id))).all()
    game = find_game(record.kind)
    forget_backdrops()  # A replay needs their memory, and the game is over.
    viewers = story.viewers(game, seats)
    tracks: dict[str, list[Frame]] = {label: [] for label in viewers}
    positions = []
    for chapter in story.chapters(game, entries):
        # The GIF moves, so it can do without the arrows, which would cost half its frames.
        positions.append(Frame(chapter.title, game.draw(chapter.view(ALL_SEEING), ())))
        for label, viewer in viewers.items():
            events = chapter.events(viewer)
            scene = game.draw(chapter.view(viewer), events)
            tracks[label].append(Frame(chapter.title, scene, tuple(each.text for each in events)))
    page = render_page(f"{game.title}: {record.name}", tracks)
    return (
        File(f"{record.name}.gif", "image/gif", render_gif(positions)),
        File(f"{record.name}.html", "text/html", page.encode()),
    )
