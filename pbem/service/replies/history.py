"""A game's messages for its players, and its whole log for a moderator."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from pbem.engine.events import ALL_SEEING
from pbem.engine.report import Block, Paragraph, Quote, Section
from pbem.service.matches.live_game import LiveGame, heard
from pbem.service.replies.position import tell
from pbem.service.times import spell_time
from pbem.store.tables import Entry, Message


def quote(message: Message, zone: str) -> Quote:
    kind = ", in a dispute" if message.is_dispute else ""
    return Quote(f"{message.author}{kind}, {spell_time(message.at, zone)}", message.text)


def whole_log(live: LiveGame, zone: str, only_turn: int | None = None) -> list[Section]:
    """Every order, event, roll and message, turn by turn, with secrets and what was rolled back."""
    entries = live.entries()
    said: dict[int, list[Message]] = {}
    for message in live.tx.all(Message, Message.game_id == live.record.id):
        said.setdefault(message.after_entry or entries[0].id, []).append(message)
    turns: list[tuple[str, list[Block]]] = []

    def add(during: Entry, blocks: Sequence[Block]) -> None:
        if not blocks or only_turn not in (None, during.game_turn):
            return
        if not turns or turns[-1][0] != during.title:
            turns.append((during.title, []))
        turns[-1][1].extend(blocks)

    # An entry has the title of the turn that it led to, so it was played in the one before it.
    for before, entry in pairwise([entries[0], *entries]):
        add(before, list(_step(entry, zone)))
        add(entry, [quote(message, zone) for message in said.get(entry.id, ())])
    return [Section(title, tuple(blocks)) for title, blocks in turns]


def _step(entry: Entry, zone: str) -> Iterator[Block]:
    events = heard(entry, ALL_SEEING)
    if not (entry.orders or events or entry.rolls):
        return
    undone = " (rolled back)" if entry.void else ""
    yield Paragraph(f"{spell_time(entry.at, zone)}{undone}", "quiet", is_heading=True)
    for seat in dict.fromkeys(seat for seat, _ in entry.orders):
        orders = (text for owner, text in entry.orders if owner == seat)
        yield Quote(f"Orders of {seat}", "\n".join(orders))
    yield from tell(events)
    shown = {str(roll) for event in events for roll in event.rolls}
    if others := [roll for roll in entry.rolls.split() if roll not in shown]:
        yield Paragraph(f"Other dice: {' '.join(others)}", "quiet")
