"""Damage from any source: defences, temporary hit points, and all that being hurt sets off."""

from collections import Counter
from collections.abc import Collection, Sequence

from bot.engine.conditions import lift
from bot.engine.ruleset import Harm
from bot.engine.scene import Scene
from bot.model.creature import PARTY, Creature
from bot.model.terms import MAX_NUMBER, PHYSICAL, Defence

_SAME_TYPE = {"electricity": "lightning", "sonic": "thunder", **dict.fromkeys(PHYSICAL, "physical")}


def hurt(
    scene: Scene, target: Creature, harms: Sequence[Harm], qualities: Collection[str] = (), *, critical: bool = False
) -> str:
    """Deals the damage and returns words for what was taken, such as "7 slashing damage"."""
    target = scene[target.id]
    by_type: Counter[str] = Counter()
    for harm in harms:
        by_type[harm.type] += max(0, harm.amount)
    parts = [(kind, *_after_defences(scene, target, amount, kind, qualities)) for kind, amount in by_type.items()]
    if total := min(MAX_NUMBER, sum(amount for _, amount, _ in parts)):
        _take(scene, target, total, critical=critical)
    report(scene, target)
    words = (f"{amount}{f' {kind}' * (kind not in ('', 'physical'))} damage{why}" for kind, amount, why in parts)
    return " and ".join(words)


def report(scene: Scene, creature: Creature) -> None:
    """Has the card end with its health."""
    if creature.id not in scene.card.hurt:
        scene.card.hurt.append(creature.id)


def _applies(defence: Defence, kind: str, qualities: Collection[str]) -> bool:
    matches = defence.against in (kind, _SAME_TYPE.get(kind)) or (
        kind != "physical" and _SAME_TYPE.get(defence.against) == kind
    )
    has = {kind, *qualities}
    return matches and not any(has.issuperset(way.split(" and ")) for way in defence.unless)


def _after_defences(
    scene: Scene, target: Creature, amount: int, kind: str, qualities: Collection[str]
) -> tuple[int, str]:
    if not (target.defences or target.conditions):
        return amount, ""
    defences = [defence for defence in target.defences if _applies(defence, kind, qualities)]
    if any(defence.kind == "immune" for defence in defences) or scene.rules.shields(target, kind):
        return 0, " (immune)"
    causes = []
    resistances = [defence.amount for defence in defences if defence.kind == "resist"]
    if resistances or scene.rules.resists_all(target):
        points = max(resistances, default=0)
        amount = max(0, amount - points) if points else amount // 2
        causes.append("resisted")
    if any(defence.kind == "vulnerable" for defence in defences):
        amount = scene.rules.vulnerable(amount)
        causes.append("vulnerable")
    return amount, f" ({', '.join(causes)})" if causes else ""


def _take(scene: Scene, target: Creature, total: int, *, critical: bool) -> None:
    absorbed = min(total, target.temporary_hp)
    if absorbed:
        scene.update(target, temporary_hp=target.temporary_hp - absorbed)
    if total > absorbed and not target.has("dead"):
        scene.rules.lose_hit_points(scene, scene[target.id], total - absorbed, critical=critical)
    after = scene[target.id]
    if after.conditions and not after.down:
        if after.has("turned"):
            aside(scene, after, f"{after} took damage, so it is no longer turned.")
        if reminder := scene.rules.concentration(after, total):
            aside(scene, after, reminder)
    lift(scene, after, "turned")
    waver(scene, target)


def aside(scene: Scene, about: Creature, text: str) -> None:
    """Keeps a line for the end of the card."""
    scene.card.asides.append(scene.about(about, text))


def waver(scene: Scene, before: Creature) -> None:
    """Offers the GM a morale check for a foe first brought to half, or for those whose leader fell."""
    after, shaken = scene[before.id], []
    if after.down and after.offered == scene.revision:  # a later blow of the same command felled it
        scene.wavering[:] = [i for i in scene.wavering if i != after.id]
    if not after.wavered and after.hp * 2 <= after.max_hp < before.hp * 2:
        shaken.append(scene.update(after, wavered=True))
    if "leader" in after.traits and after.down and not before.down:
        shaken += [creature for creature in scene.fight if creature.side == after.side]
    for creature in shaken:
        is_foe = creature.player is None and creature.side != PARTY
        if is_foe and not (creature.down or creature.hidden or scene.rules.morale_exemption(creature)):
            scene.wavering.append(scene.update(creature, offered=scene.revision).id)
