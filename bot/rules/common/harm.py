"""Damage from any source: defences, temporary hit points, and all that being hurt sets off."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.endings import as_state, end_conditions
from bot.engine.features import defences_of, has_trait, is_immune, is_watched, kit_of, may_bear
from bot.engine.modifiers import modifiers_for
from bot.engine.ruleset import Harm
from bot.engine.scene import Scene
from bot.engine.situation import NO_FACTS, Facts
from bot.engine.stages import State, stage
from bot.engine.triggers import fire
from bot.model.creature import PARTY, Creature
from bot.model.terms import MAX_NUMBER, PHYSICAL, Defence

_LOOKS_BACK = ("turn start", "turn end")  # only such triggers ask what damage it took since its last turn
ENDS_ON_HARMING = "ends on dealing damage"  # a trait
_SAME_TYPE = {"electricity": "lightning", "sonic": "thunder", **dict.fromkeys(PHYSICAL, "physical")}


class Taken(Struct, frozen=True):
    amount: int
    words: str  # such as "7 slashing damage"
    by_type: tuple[tuple[str, int], ...] = ()


class Blunting(Struct, frozen=True):
    """What a reaction takes off a blow, before resistances."""

    is_halved: bool = False
    points: int = 0


class Fall(State, frozen=True):
    hp: int = 0  # before the damage
    amount: int = 0
    source: int = 0
    facts: Facts = NO_FACTS


def hurt(
    scene: Scene,
    target: Creature,
    harms: Sequence[Harm],
    qualities: Collection[str] = (),
    *,
    source: int = 0,
    facts: Facts = NO_FACTS,
    blunting: Blunting | None = None,
) -> Taken:
    """Deals the damage, and schedules the triggers that it sets off."""
    target = scene[target.id]
    by_type: dict[str, int] = {}
    for harm in harms:
        by_type[harm.type] = by_type.get(harm.type, 0) + harm.amount
    if blunting and (blunting.is_halved or blunting.points):
        _blunt(by_type, blunting)
    if target.conditions and may_bear(scene, target, "damage taken"):
        _ward_off(scene, target, by_type)
    defences = defences_of(scene, target)
    dealt: dict[str, int] = {}
    words = []
    for kind, rolled in by_type.items():
        amount, why = after_defences(scene, defences, max(0, rolled), kind, qualities)
        if rolled > 0 and target.features and has_trait(scene, target, f"absorbs {kind}"):
            restore(scene, target, rolled)
            target, amount, why = scene[target.id], 0, " (absorbed)"
        if amount:
            dealt[kind] = amount
        words.append(f"{amount}{'' if kind in ('', 'physical') else f' {kind}'} damage{why}")
    if dealt and (cause := scene.rules.ignores_damage(scene, target, dealt, source)):
        report(scene, target)
        return Taken(0, f"no damage ({cause})")
    nonlethal = scene.rules.nonlethal_part(scene, target, dealt, qualities)
    if nonlethal and nonlethal == sum(dealt.values()) and is_immune(scene, target, "nonlethal"):
        report(scene, target)
        return Taken(0, "no damage (immune to nonlethal damage)")
    felt = by_type if target.features and has_trait(scene, target, "reacts when immune") else dealt  # a pudding splits
    if (total := min(MAX_NUMBER, sum(dealt.values()))) or felt:
        facts = replace(facts, damage=total, nonlethal=nonlethal, tags=(*facts.tags, *felt))
        _take(scene, target, source, facts, [*dealt])
    report(scene, target)
    how = "" if not nonlethal else ", nonlethal" if nonlethal == total else f", {nonlethal} of it nonlethal"
    return Taken(total, " and ".join(words) + how, tuple(dealt.items()))


def note_harm_by(scene: Scene, dealer: int) -> None:
    """For damage that no attack deals. What this ends, an attack ends anyway."""
    if (creature := scene.fight.creatures.get(dealer)) and creature.conditions:
        ending = [c for c in creature.conditions if c.effect and ENDS_ON_HARMING in c.effect.traits]
        end_conditions(scene, creature, ending)
        for condition in ending:
            scene.aside(creature, f"{creature} dealt damage, so it is no longer {as_state(condition)}.")


def _ward_off(scene: Scene, target: Creature, by_type: dict[str, int]) -> None:
    """Dice that come off damage of one type, once a turn."""
    for modifier, _, cause, _ in modifiers_for(scene, target, ("damage taken",)):
        if by_type.get(modifier.type, 0) > 0 and not scene.this_turn(target, cause):
            scene.record(target, cause)
            roll = scene.dice.roll(modifier.dice)
            by_type[modifier.type] += roll.total
            scene.aside(target, f"{cause}: {roll.total:+} [{roll.text}] to the {modifier.type} damage to {target}.")


def _blunt(by_type: dict[str, int], blunting: Blunting) -> None:
    """Each type keeps its share, and the first takes what rounding leaves over."""
    whole = sum(by_type.values())
    left = max(0, whole - blunting.points)
    left = left // 2 if blunting.is_halved else left
    for kind in by_type:
        by_type[kind] = by_type[kind] * left // whole if whole else 0
    by_type[next(iter(by_type))] += left - sum(by_type.values())


def report(scene: Scene, creature: Creature) -> None:
    """Has the card end with its health."""
    if creature.id not in scene.card.hurt:
        scene.card.hurt.append(creature.id)


def restore(scene: Scene, target: Creature, amount: int) -> int:
    """Heals, and returns what was gained."""
    target = scene[target.id]
    if amount > 0 and not (target.has("dead") or has_trait(scene, target, "cannot heal")):
        target = scene.update(target, nonlethal=max(0, target.nonlethal - amount))
        scene.rules.set_hit_points(scene, target, min(target.max_hp, target.hp + amount))
        end_conditions(scene, target, [c for c in target.conditions if scene.rules.gives_trait(c, "ends on healing")])
    report(scene, target)
    return max(0, scene[target.id].hp - target.hp)


def _applies(defence: Defence, kind: str, qualities: Collection[str]) -> bool:
    matches = defence.against in ("all", kind, _SAME_TYPE.get(kind)) or (
        kind != "physical" and _SAME_TYPE.get(defence.against) == kind
    )
    has = {kind, *qualities}
    return matches and not any(has.issuperset(way.split(" and ")) for way in defence.unless)


def after_defences(
    scene: Scene, defences: Sequence[Defence], amount: int, kind: str, qualities: Collection[str]
) -> tuple[int, str]:
    if not defences:
        return amount, ""
    defences = [defence for defence in defences if _applies(defence, kind, qualities)]
    if any(defence.kind == "immune" for defence in defences):
        return 0, " (immune)"
    causes = []
    if resistances := [defence.amount for defence in defences if defence.kind == "resist"]:
        amount = max(0, amount - max(resistances))
        amount = amount // 2 if 0 in resistances else amount
        causes.append("resisted")
    if any(defence.kind == "vulnerable" for defence in defences):
        amount = scene.rules.vulnerable(amount)
        causes.append("vulnerable")
    return amount, f" ({', '.join(causes)})" if causes else ""


def _take(scene: Scene, target: Creature, source: int, facts: Facts, kinds: Sequence[str]) -> None:
    topics = kit_of(scene, target).topics
    for kind in () if topics.isdisjoint(_LOOKS_BACK) else ("any", *kinds):
        scene.record(target, f"took {kind}")
    if absorbed := min(facts.damage, target.temporary_hp):
        scene.update(target, temporary_hp=target.temporary_hp - absorbed)
    broken = []
    if "ends on damage" in topics or is_watched(scene):  # antimagic keeps a spell out of the topics
        broken = [c for c in target.conditions if scene.rules.gives_trait(c, "ends on damage")]
    fall = Fall(actor=target.id, hp=target.hp, amount=facts.damage - absorbed, source=source, facts=facts)
    if fall.amount >= target.hp > 0 and "drops" in topics:
        fire(scene, "drops", scene.update(target, hp=0), source, facts)
        scene.then(_fall_unless_saved, fall)
    else:
        _fall(scene, fall)
    if not broken:
        return
    end_conditions(scene, target, broken)
    for state in () if scene[target.id].down else dict.fromkeys(map(as_state, broken)):
        scene.aside(target, f"{target} took damage, so it is no longer {state}.")


@stage("harm.fall", lapses=False)
def _fall_unless_saved(scene: Scene, fall: Fall) -> None:
    target = scene[fall.actor]
    if target.hp > 0 or target.has("dead"):
        fire(scene, "damaged", target, fall.source, fall.facts)
    else:
        scene.update(target, hp=fall.hp)
        _fall(scene, fall)
    report(scene, target)


def _fall(scene: Scene, fall: Fall) -> None:
    before = scene[fall.actor]
    if before.has("dead"):
        return
    if fall.amount:
        scene.rules.lose_hit_points(scene, before, fall.amount, fall.facts)
    after = scene[before.id]
    if after.conditions and not after.down and (reminder := scene.rules.concentration(after, fall.facts.damage)):
        scene.aside(after, reminder)
    fire(scene, "damaged", after, fall.source, fall.facts)
    is_knocked_out = after.down and scene.rules.helplessness(after) and not scene.rules.helplessness(before)
    if (before.hp > 0 >= after.hp or is_knocked_out) and fall.source in scene.fight.creatures:
        fire(scene, "fells", scene[fall.source], after.id, fall.facts)
    waver(scene, before)


def waver(scene: Scene, before: Creature) -> None:
    """Offers the GM a morale check for a foe first brought to half, or for those whose leader fell."""
    after, shaken = scene[before.id], []
    if after.hp * 2 > after.max_hp and not after.down:
        return
    if after.down:  # a later blow of the same command may have felled it
        scene.wavering.pop(after.id, None)
    if not after.wavered and after.hp * 2 <= after.max_hp < before.hp * 2:
        shaken.append(scene.update(after, wavered=True))
    has_fallen = "leader" in after.traits and after.down and not (before.down or after.hidden)
    if has_fallen and after.side not in scene.leaderless:
        scene.leaderless.add(after.side)
        shaken += [creature for creature in scene.fight if creature.side == after.side]
    for creature in shaken:
        is_foe = creature.player is None and creature.side != PARTY
        if is_foe and not (creature.down or creature.hidden or scene.rules.morale_exemption(scene, creature)):
            scene.wavering[scene.update(creature, offered=scene.revision).id] = None
