"""A close-up of one piece or place, which MAP and a name ask for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from pbem.engine.choices import Choice
from pbem.engine.report import Block, Bullets, Chart, Example, Examples, Item, Paragraph, Section
from pbem.engine.scene import Scene

_SHORTEST_RUN = 3


@dataclass(frozen=True)
class CloseUp:
    title: str
    scene: Scene
    """Without the arrows of events."""
    chart: Chart
    facts: Sequence[str] = ()
    reach: Sequence[Choice] = ()
    """A choice for each `place` that the piece can go to. Places with one `note` share a line."""
    targets: Sequence[Choice] = ()
    """A choice for each attack. One has an `order` only if the viewer can give it now."""

    def section(self) -> Section:
        """The picture, and all that it shows in words."""
        blocks: list[Block] = [self.chart]
        if self.facts:
            blocks.append(Paragraph(" ".join(self.facts)))
        if self.reach:
            blocks += [Paragraph("It can reach", is_heading=True), _reach_list(self.reach)]
        if self.targets:
            blocks += [Paragraph("Attacks", is_heading=True), *_target_lists(self.targets)]
        elif self.reach:
            blocks.append(Paragraph("It has no attack from where it is."))
        return Section(self.title, tuple(blocks))


def steps_of(roots: Sequence[Choice], piece: str, *verbs: str) -> list[Choice]:
    """The second steps of one piece's orders with these verbs."""
    own = (root for root in roots if root.piece == piece and root.verb in verbs)
    return [step for root in own for step in root.steps()]


def _reach_list(reach: Sequence[Choice]) -> Bullets:
    by_note: dict[str, set[str]] = {}
    for choice in reach:
        by_note.setdefault(choice.note, set()).add(choice.place)
    items = []
    for note, places in sorted(by_note.items()):
        where = ", ".join(_runs(places))
        items.append(Item(f"{where}: {note}" if note else where))
    return Bullets(tuple(items))


def _runs(places: set[str]) -> Iterator[str]:
    """Join numbered places that follow one another: "1203-1209"."""
    numbered = enumerate(sorted(filter(str.isdigit, places)))
    for _, pairs in groupby(numbered, lambda pair: int(pair[1]) - pair[0]):
        run = [place for _, place in pairs]
        yield from [f"{run[0]}-{run[-1]}"] if len(run) >= _SHORTEST_RUN else run
    yield from sorted(place for place in places if not place.isdigit())


def _target_lists(targets: Sequence[Choice]) -> Iterator[Block]:
    if ready := [Example(it.order, it.note, complete=True) for it in targets if it.order]:
        yield Examples(tuple(ready))
    if others := [": ".join(filter(None, (it.label, it.note))) for it in targets if not it.order]:
        yield Bullets(tuple(map(Item, others)))
