"""What a card for the GM alone does to creatures that the table can see."""

from bot.engine.endings import as_state
from bot.engine.scene import FOR_THE_GM, Scene
from bot.model.creature import Creature
from bot.model.narration import Card, Step

TITLE = "Something unseen is at work"


def tell_what_the_table_sees(scene: Scene) -> None:
    """A hidden creature's aura burns someone on its turn, or its death ends a spell. The table gets the result."""
    private = [card for card in scene.cards if card.audience == "gm" and card.title != FOR_THE_GM]
    if not private or scene.before.setup.id != scene.fight.setup.id:
        return
    told = "\n".join(line for card in private for step in card.steps for line in step.lines)
    pairs = ((scene.before.creatures.get(key), scene.fight.creatures.get(key)) for key in sorted(scene.touched))
    seen = [(old, new) for old, new in pairs if old and new and not (old.hidden or new.hidden) and str(new) in told]
    if lines := [line for old, new in seen for line in _changes(scene, old, new)]:
        scene.cards.append(Card(TITLE, steps=[Step("", lines)], shows_map=any(old.at != new.at for old, new in seen)))


def _changes(scene: Scene, old: Creature, new: Creature) -> list[str]:
    was, now = ({as_state(condition): None for condition in c.shown_conditions} for c in (old, new))
    lines = [f"{new} is {state}." for state in now if state not in was]
    lines += [f"{new} is no longer {state}." for state in was if state not in now]
    if (old.hp, old.temporary_hp, old.nonlethal, old.at) != (new.hp, new.temporary_hp, new.nonlethal, new.at):
        lines.append(f"{new}{scene.fight.where(new)}: {scene.fight.health_of(new)}")
    return lines
