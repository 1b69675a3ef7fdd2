"""Whose move it is. Every seat keeps a prompt, so that it can always speak or change its orders."""

from pbem.engine.game import Prompt, Turn
from pbem.games.xj7128.state import REFEREE, Progress, PublicState, Story


def prompts(table: PublicState, progress: Progress | None) -> list[Prompt]:
    if table.ending:
        return []
    if table.story and not (table.battle or table.fight):
        return [_in_story(table.story, progress, seat) for seat in table.seats]
    return [_in_round(table, seat) for seat in table.seats]


def _in_round(table: PublicState, seat: str) -> Prompt:
    if seat in table.unsealed and table.buying:
        return Prompt(seat, "Choose your fleet with BUY", needs_done=False)
    if seat in table.unsealed:
        return Prompt(seat, "Give this round's orders", needs_done=False)
    if table.story and table.battle and seat != REFEREE and table.battle.ship_of_crew(seat):
        return Prompt(seat, "You may choose your duty with CREW, or ACT or WHISPER", owed=False)
    idle = "You have no orders to give this round"
    if table.story:
        idle += f", but may {'NARRATE or HALT' if seat == REFEREE else 'ACT or WHISPER'}"
    task = "Your orders are sealed" if seat in table.sealed else idle
    return Prompt(seat, task, owed=False)


def _in_story(story: Story, progress: Progress | None, seat: str) -> Prompt:
    if seat == REFEREE:
        if story.scene and story.awaited:
            return Prompt(seat, "You may continue at any time", owed=False)
        task = "Continue the story" if story.scene else "Start the story"
        verbs = "NARRATE" if story.scene else "ADVENTURE or NARRATE"
        if progress and progress.ways:
            verbs = "CHAPTER"
        return Prompt(seat, f"{task} with {verbs}", needs_done=False)
    if seat not in story.awaited:
        return Prompt(seat, "You may ACT at any time", owed=False)
    if story.scene:
        return Prompt(seat, "Say what you do with ACT, or send DONE to wait", needs_done=False)
    return Prompt(seat, "Make your character, then send DONE")


def turn(table: PublicState) -> Turn:
    story = table.story
    encounter = table.battle or table.fight
    if table.buying:
        return Turn("Fleets")
    if story is None:
        assert encounter
        return Turn(f"Round {encounter.round}", number=encounter.round)
    part = f"{story.scene}.{story.encounters}"
    if encounter:
        kind = "Battle" if table.battle else "Fight"
        return Turn(f"{kind}, round {encounter.round}", part, story.scene)
    return Turn(f"Scene {story.scene}" if story.scene else "Characters", part, story.scene)
