"""Damage and healing that are typed in, for one creature or an area."""

from collections.abc import Sequence

from bot.dice import typed_parts
from bot.engine.features import has_trait
from bot.engine.ruleset import Harm
from bot.engine.scene import Scene
from bot.engine.situation import Facts
from bot.errors import Refusal
from bot.model.creature import Creature
from bot.model.names import pick
from bot.model.narration import listing, plural, strong
from bot.model.terms import DAMAGE_TYPES, MAX_NUMBER
from bot.rules.common.checks import label_of, save_named
from bot.rules.common.harm import hurt, report, restore
from bot.rules.common.saving import Saving, roll_save


def damage(scene: Scene, target: Creature, amount: str, kind: str, *, magical: bool) -> None:
    if scene.rules.special_damage(scene, target, amount, kind):
        return
    harms, tags = _roll(scene, amount, kind), ("magical",) if magical else ()
    scene.step("", _how(harms))
    scene.card.title = f"{target} takes {hurt(scene, target, harms, tags, facts=Facts(tags=tags)).words}"


def heal(scene: Scene, targets: Sequence[Creature], amount: str, *, temporary: bool) -> None:
    living = [target for target in targets if not target.has("dead")]
    if not living:
        raise Refusal(f"{targets[0]} is dead. To bring it back, use /condition remove with dead, then heal it.")
    harms = _roll(scene, amount, "")
    total, names, is_one = sum(harm.amount for harm in harms), named(scene, living), len(in_view(scene, living)) == 1
    if temporary:
        scene.card.title = f"{names} {'gains' if is_one else 'gain'} temporary hit points"
        scene.step("", f"{strong(total)}{_how(harms, ': ')}. They do not add up: the higher amount stays.")
    else:
        scene.card.title = f"{names} {'is' if is_one else 'are'} healed for {total}"
        scene.step("", _how(harms))
    for target in living:
        if temporary:
            report(scene, scene.update(target, temporary_hp=max(total, target.temporary_hp)))
        elif (gained := restore(scene, target, total)) < total:
            cause = has_trait(scene, target, "cannot heal")
            short = scene.fight.number(target, f"{target} regains {plural(gained, 'hit point')}.")
            scene.tell(target, f"{target} cannot be healed ({cause})." if cause else short)


def in_view(scene: Scene, creatures: Sequence[Creature]) -> list[Creature]:
    """The hidden are left out, unless the card is the GM's alone."""
    return [c for c in creatures if scene.card.audience == "gm" or not c.hidden]


def named(scene: Scene, creatures: Sequence[Creature]) -> str:
    """For a title."""
    return listing([*map(str, in_view(scene, creatures))], most=3)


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
    key, tags = save and save_named(scene.rules.words, save), ("magical",) if magical else ()
    living = [target for target in targets if not target.has("dead")]
    if not living:
        raise Refusal("Everyone named is already dead.")
    if key and dc is None and any(scene.rules.to_meet(target, key) is None for target in living):
        raise Refusal("A save needs a number to meet. Add dc.")
    harms = _roll(scene, amount, kind)
    scene.card.title = f"An area effect strikes {named(scene, living)}".strip()
    amounts = " and ".join(f"{harm.amount} {harm.type}".strip() for harm in harms)
    scene.step("Damage", f"{strong(amounts)}{_how(harms, ': ')}")
    terms = f"{label_of(key)}{'' if dc is None else f', DC {dc}'}, for {'half' if half else 'none'}"
    scene.step(terms if key else "No save")
    facts = Facts(tags=(*tags, *(harm.type for harm in harms)))
    for target in living:
        if key:
            saving = Saving(
                actor=target.id, ability=key, dc=dc, harms=tuple(harms), half=half, qualities=tags, facts=facts
            )
            roll_save(scene, saving)
        else:
            taken = hurt(scene, target, harms, tags, facts=Facts(tags=tags))
            scene.tell(target, f"{target} takes {strong(taken.words)} ({scene.fight.health_of(scene[target.id])})")
            scene.card.hurt.clear()  # the line has told it


def read_damage(typed: str, kind: str = "") -> list[tuple[str, str]]:
    """Each part's dice and type. `kind` is the type of a part that names none."""
    parts = [(part.dice, part.type or kind) for part in typed_parts(typed)]
    return [(dice, name and pick(name, DAMAGE_TYPES, "a damage type")) for dice, name in parts]


def _roll(scene: Scene, amount: str, kind: str) -> list[Harm]:
    harms = []
    for dice, name in read_damage(amount, kind):
        roll = scene.dice.roll(dice)
        if roll.total > MAX_NUMBER or (roll.total < 0 and not roll.on_dice):
            raise Refusal(f"The amount must be from 0 to {MAX_NUMBER:,}. Use /damage to take and /heal to give.")
        harms.append(Harm(max(0, roll.total), name, roll.text))
    return harms


def _how(harms: Sequence[Harm], before: str = "") -> str:
    dice = " + ".join(harm.dice for harm in harms)
    return f"{before}{dice}" if "d" in dice else ""
