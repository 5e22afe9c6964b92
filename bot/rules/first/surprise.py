"""Surprise: segments in which only some can act, before the first initiative."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.conditions import inflict
from bot.engine.scene import Scene
from bot.model.creature import PARTY, Condition, Creature
from bot.model.narration import plural, strong
from bot.rules.first.defences import figure
from bot.rules.first.tables import agility, score_of

USUAL_CHANCE = 2  # in 6
_BY_ROUND = ("charged", "struck first", "shot")


def roll_surprise(scene: Scene, unwary: Sequence[Creature]) -> None:
    """Each side among them rolls a d6. It is as alert as its best member, and its foes as quiet as their worst."""
    scene.step("Surprise")
    living = [creature for creature in scene.fight if not creature.down]
    for side in sorted(dict.fromkeys(creature.side for creature in unwary), key=lambda side: side != PARTY):
        members = [creature for creature in unwary if creature.side == side and not creature.down]
        stealth = min((figure(scene, c, "surprise") for c in living if c.side != side), default=0)
        alertness = max((figure(scene, c, "alertness") for c in living if c.side == side), default=0)
        face = scene.dice.face(6)
        segments = face.number if face.number <= USUAL_CHANCE + stealth - alertness else 0
        verdict = f"surprised for {plural(segments, 'segment')}" if segments else "not surprised"
        is_seen = any(not member.hidden for member in members)
        (scene.say if is_seen else scene.whisper)(f"{strong(side)}: d6 ({face}), {verdict}.")
        for member in members if segments else ():
            if (own := segments - agility(score_of(member, "dex"))) > 0:
                inflict(scene, member, Condition("surprised", level=own))


def next_segment(scene: Scene) -> tuple[str, ...]:
    """The sides that can act in the next segment of surprise, or none if it is over. Idle segments are skipped."""
    while any(creature.has("surprised") and not (creature.down or creature.hidden) for creature in scene.fight):
        able = (c.side for c in scene.fight if not (c.down or c.has("surprised")))
        if sides := tuple(dict.fromkeys(able)):
            scene.say("A segment of surprise: a round's attacks for those who can act, or a tenth of a move.")
            return sides
        end_segment(scene)
    for creature in [c for c in scene.fight if c.has("surprised")]:
        scene.update(creature, conditions=tuple(c for c in creature.conditions if c.name != "surprised"))
    return ()


def end_segment(scene: Scene) -> None:
    for creature in [*scene.fight]:
        if creature.has("surprised"):
            eased = (replace(c, level=max(0, c.level - 1)) if c.name == "surprised" else c for c in creature.conditions)
            scene.update(creature, conditions=tuple(c for c in eased if c.level or c.name != "surprised"))
        if any(what in creature.usage for what in _BY_ROUND):
            scene.forget(creature, *_BY_ROUND)
