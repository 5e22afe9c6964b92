"""Damage and healing that are typed in, for one creature or an area."""

from collections.abc import Sequence

from bot.dice import Roll
from bot.engine.ruleset import Harm
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.creature import Creature
from bot.model.names import pick
from bot.model.narration import listing, strong
from bot.model.terms import DAMAGE_TYPES, MAX_NUMBER
from bot.rules.common.checks import label_of, save_named, saves
from bot.rules.common.harm import hurt, report


def damage(scene: Scene, target: Creature, amount: str, kind: str, *, magical: bool) -> None:
    roll = _roll(scene, amount)
    taken = hurt(scene, target, [Harm(roll.total, _type(kind))], ["magical"] * magical)
    scene.card.title = f"{target} takes {taken}"
    scene.step("", roll.text * bool(roll.on_dice))
    scene.sum_up()


def heal(scene: Scene, target: Creature, amount: str, *, temporary: bool) -> None:
    if target.has("dead"):
        raise Refusal(f"{target} is dead. To bring it back, use /condition remove with dead, then heal it.")
    roll = _roll(scene, amount)
    if temporary:
        scene.card.title = f"{target} gains temporary hit points"
        scene.update(target, temporary_hp=max(roll.total, target.temporary_hp))
        scene.step("", f"{strong(roll.total)}{_how(roll)}. They do not add up: the higher amount stays.")
    else:
        scene.card.title = f"{target} is healed for {roll.total}"
        scene.step("", roll.text * bool(roll.on_dice))
        if roll.total:
            scene.rules.set_hit_points(scene, target, min(target.max_hp, target.hp + roll.total))
    report(scene, target)
    scene.sum_up()


def area(
    scene: Scene,
    targets: Sequence[Creature],
    amount: str,
    kind: str,
    save: str,
    dc: int | None,
    *,
    half: bool,
    magical: bool,
) -> None:
    if dc is not None and not save:
        raise Refusal("A dc needs a save to go with it, such as save:dex.")
    key, kind = save and save_named(scene.rules.words, save), _type(kind)
    living = [target for target in targets if not target.has("dead")]
    if not living:
        raise Refusal("Everyone named is already dead.")
    roll = _roll(scene, amount)
    scene.card.title = f"An area effect strikes {listing([str(c) for c in living if not c.hidden], most=3)}".strip()
    scene.step("Damage", f"{strong(f'{roll.total} {kind}'.strip())}{_how(roll)}")
    terms = f"{label_of(key)}{f', DC {dc}' * (dc is not None)}, for {'half' if half else 'none'}"
    scene.step(terms if key else "No save")
    for target in living:
        to_meet = scene.rules.to_meet(target, key) if dc is None else dc
        if key and to_meet is None:
            raise Refusal("A save needs a number to meet. Add dc.")
        saved = bool(key) and saves(scene, scene.rules.check(scene, target, key), to_meet or 0)
        dealt = roll.total if not saved else roll.total // 2 if half else 0
        taken = strong(hurt(scene, target, [Harm(dealt, kind)], ["magical"] * magical))
        taken += f" ({scene.fight.health_of(scene[target.id])})"
        if key:
            scene.conclude(target, f"{'saves' if saved else 'fails'}, {taken}")
        else:
            scene.tell(target, f"{target} takes {taken}")
    scene.card.hurt.clear()  # each line has told it
    scene.sum_up()


def _roll(scene: Scene, amount: str) -> Roll:
    roll = scene.dice.roll(amount)
    if roll.total > MAX_NUMBER or (roll.total < 0 and not roll.on_dice):
        raise Refusal(f"The amount must be from 0 to {MAX_NUMBER:,}. Use /damage to take and /heal to give.")
    return roll._replace(total=max(0, roll.total))


def _how(roll: Roll) -> str:
    return f": {roll.text}" if roll.on_dice else ""


def _type(typed: str) -> str:
    return typed and pick(typed, DAMAGE_TYPES, "a damage type")
