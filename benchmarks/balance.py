"""Does Olympica favour the UN, and what does Victims of the Webmind change?

A bot, standard or expert, plays itself under each setting. Results are saved as they come,
so a run that is stopped goes on where it left off. Give --fresh after changing a bot or a rule.
"""

import json
import math
import os
from collections import Counter
from functools import partial
from itertools import product
from multiprocessing import Pool
from pathlib import Path
from typing import NamedTuple

import typer
from matplotlib.figure import Figure
from rich.progress import track

from pbem.engine.options import pair_up, read_options
from pbem.engine.selfplay import play_game
from pbem.games.olympica import GAME, events
from pbem.games.olympica.options import SCENARIOS, OlympicaOptions

DOCS = Path(__file__).parent.parent / "docs"
MARK = "<!-- benchmarks/balance.py writes the {} bot's figures between these marks -->"
FILES = {"standard": "balance.json", "expert": "balance-expert.json"}
COLOURS = {"standard": "#555555", "expert": "#7b3294"}
BATCH = 25
Z = 1.96
"""For 95% intervals."""

MAIN = [f"scenario={name} webmind={webmind}" for name in SCENARIOS for webmind in ("off", "on")]
SIDELINES = [
    "convert_un=6 convert_web=4",
    "convert_un=4 convert_web=6",
    "convert_un=0 convert_web=6",
    "assault_first=assaulter webmind=off",
    "assault_first=assaulter webmind=on",
]
"""All in the advanced scenario. Only the difference between the two modifiers matters."""

Tally = dict[str, int]
"""`games`, `conversions`, and a count for each result."""


class Share(NamedTuple):
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1%} ({100 * self.low:.1f} to {100 * self.high:.1f})"


def wilson(hits: int, games: int) -> Share:
    share, slack = hits / games, Z * Z / games
    centre = (share + slack / 2) / (1 + slack)
    margin = math.sqrt(slack * share * (1 - share) + slack * slack / 4) / (1 + slack)
    return Share(share, max(centre - margin, 0), min(centre + margin, 1))


def gap(one: Share, other: Share) -> Share:
    """`one` less `other`, with Newcombe's interval."""
    value = one.value - other.value
    down = math.hypot(one.value - one.low, other.high - other.value)
    up = math.hypot(one.high - one.value, other.value - other.low)
    return Share(value, value - down, value + up)


def wins(tally: Tally, seat: str) -> Share:
    return wilson(sum(n for result, n in tally.items() if result.startswith(seat)), tally["games"])


def play_batch(bot: str, batch: tuple[str, int]) -> tuple[str, Counter[str]]:
    setting, first = batch
    options = read_options(OlympicaOptions, pair_up(setting.split()))
    seats = GAME.seats(options, 2)
    tally: Counter[str] = Counter()

    def watch(_, run) -> None:
        tally["conversions"] += sum(is_conversion(event) for event in run.play.events)

    for number in range(first, first + BATCH):
        bots = dict.fromkeys(seats, bot)
        played = play_game(GAME, options, seats, bots, f"{setting} {number}", watch)
        tally.update(["games", played.outcome.result])
    return setting, tally


def is_conversion(event) -> bool:
    return event.kind == events.RETURN and event.seat == "web"


def measure(bot: str, wanted: dict[str, int], saved: Path, workers: int | None) -> dict[str, Tally]:
    results: dict[str, Tally] = json.loads(saved.read_text()) if saved.exists() else {}
    batches = [
        (setting, first)
        for setting, games in wanted.items()
        for first in range(results.get(setting, {}).get("games", 0), games, BATCH)
    ]
    batches.sort(key=lambda batch: batch[1])  # So that an unfinished run has some of everything.
    with Pool(workers) as pool:
        for setting, tally in track(
            pool.imap(partial(play_batch, bot), batches), "Playing", len(batches)
        ):
            tally.update(results.get(setting, {}))
            results[setting] = dict(sorted(tally.items()))
            saved.write_text(json.dumps(results, indent=1) + "\n")
    return results


def tables(results: dict[str, Tally]) -> str:
    lines = ["| Setting | Games | UN wins | UN major | Web wins | Units turned a game |"]
    lines.append("|---|--:|---|--:|--:|--:|")
    for setting in MAIN + SIDELINES:
        tally = results[setting]
        games = tally["games"]
        major, turned = tally.get("un major", 0) / games, tally["conversions"] / games
        cells = f"{wins(tally, 'un')} | {major:.1%} | {wins(tally, 'web').value:.1%} | {turned:.1f}"
        lines.append(f"| `{setting}` | {games:,} | {cells} |")
    lines += ["", "| With | The variant changes the UN's share by |", "|---|---|"]
    for off, on in [*zip(MAIN[::2], MAIN[1::2], strict=True), SIDELINES[-2:]]:
        change = gap(wins(results[on], "un"), wins(results[off], "un"))
        value, low, high = (f"{100 * each:+.1f}" for each in change)
        lines.append(f"| `{on.split()[0]}` | {value} points ({low} to {high}) |")
    return "\n".join(lines)


def plot(results: dict[str, dict[str, Tally]], path: Path) -> None:
    """Draw the results of each bot."""
    advanced = [setting for setting in MAIN if "advanced" in setting]
    panels = {
        "Each scenario": MAIN,
        "House rulings, in the advanced scenario": advanced + SIDELINES,
    }
    figure = Figure(figsize=(8, 8), layout="constrained")
    axes = figure.subplots(2, sharex=True, height_ratios=[len(each) for each in panels.values()])
    for ax, (title, settings) in zip(axes, panels.items(), strict=True):
        for (row, setting), (place, bot) in product(enumerate(settings), enumerate(results)):
            value, low, high = (100 * each for each in wins(results[bot][setting], "un"))
            colour = COLOURS[bot]
            height = row - 0.2 + 0.4 * place
            ax.errorbar(value, height, xerr=[[value - low], [high - value]], fmt="o", color=colour)
            ax.text(high + 1.5, height, f"{value:.0f}%", va="center", color=colour)
        ax.set_yticks(range(len(settings)), [each.removeprefix("scenario=") for each in settings])
        ax.set(xlim=(0, 100), ylim=(len(settings) - 0.5, -0.5))
        ax.set_title(title, loc="left")
        ax.axvline(50, color="#999999", linestyle=":")
        ax.spines[["top", "right"]].set_visible(False)
    axes[-1].set_xlabel("Games won by the UN (%), with 95% intervals")
    figure.suptitle("Each bot against itself, on Caldera. Grey: standard. Purple: expert.")
    figure.savefig(path, dpi=110)


def main(
    bot: str = typer.Option("standard", help="standard or expert."),
    games: int = typer.Option(1000, min=BATCH, help="For each scenario, variant on and off."),
    side_games: int = typer.Option(200, min=BATCH, help="For each house ruling."),
    workers: int = typer.Option(os.cpu_count(), min=1),
    folder: Path = DOCS,
    fresh: bool = False,
) -> None:
    saved = folder / FILES[bot]
    if fresh:
        saved.unlink(missing_ok=True)
    wanted = dict.fromkeys(MAIN, games) | dict.fromkeys(SIDELINES, side_games)
    results = measure(bot, wanted, saved, workers)
    print(tables(results))
    if (page := folder / "balance.md").exists():
        mark = MARK.format(bot)
        above, _, below = page.read_text().split(mark)
        page.write_text(f"{above}{mark}\n\n{tables(results)}\n\n{mark}{below}")
    files = {name: folder / file for name, file in FILES.items()}
    studies = {name: json.loads(file.read_text()) for name, file in files.items() if file.exists()}
    plot(studies, folder / "balance.png")


if __name__ == "__main__":
    typer.run(main)
