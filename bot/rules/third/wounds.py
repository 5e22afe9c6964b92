"""Harm that costs no hit points: nonlethal damage, ability damage and negative levels."""

from collections.abc import Collection, Mapping

from bot.engine.checks import Check
from bot.engine.conditions import inflict, with_id
from bot.engine.features import defences_of, has_trait
from bot.engine.ruleset import Harm
from bot.engine.scene import Scene
from bot.engine.situation import Situation, quantity
from bot.engine.triggers import Run
from bot.errors import Refusal
from bot.model.abilities import Call
from bot.model.creature import Condition, Creature, Link
from bot.model.narration import plural, strong
from bot.model.stats import ABILITIES, modifier_of
from bot.model.terms import MAX_NUMBER
from bot.rules.common.harm import hurt, report
from bot.rules.common.steps import living_targets, procedure
from bot.rules.third.content.kinds import UNLIVING
from bot.spelling import fold

LETHAL = "lethal damage"  # regeneration is an immunity to this, which some damage gets past
NEGATIVE_LEVELS = "negative levels"
_NOT_OF_THE_BODY = ("force",)
_SPELLINGS = {spelling: key for key, name in ABILITIES.items() for spelling in (key, name.lower())}


def nonlethal_part(scene: Scene, target: Creature, dealt: Mapping[str, int], qualities: Collection[str]) -> int:
    if "nonlethal" in qualities:
        return sum(dealt.values())
    if "nonlethal" in dealt:
        return dealt["nonlethal"]
    regeneration = next((each for each in defences_of(scene, target) if each.against == LETHAL), None)
    if regeneration is None:
        return 0
    ways = [way.split(" and ") for way in regeneration.unless]
    return sum(amount for kind, amount in dealt.items() if not any({kind, *qualities}.issuperset(w) for w in ways))


def passes_through(scene: Scene, target: Creature, kinds: Collection[str], source: int) -> str:
    """An incorporeal creature ignores half of what corporeal ones deal it."""
    dealer = scene.fight.creatures.get(source)
    if "incorporeal" not in target.tags or dealer is None or "incorporeal" in dealer.tags:
        return ""
    if all(kind in _NOT_OF_THE_BODY for kind in kinds):
        return ""
    roll = Check(dealer, "", sides=100).roll(scene.dice).total
    if roll > 50:
        scene.aside(target, f"{target} is incorporeal, but {roll} on a d100 is over 50: the damage counts.")
    return f"incorporeal, and {roll} on a d100" if roll <= 50 else ""


def _names(ability: str) -> tuple[str, str]:
    return f"{ABILITIES[ability].lower()} damage", f"{ABILITIES[ability].lower()} drain"


def score_now(creature: Creature, ability: str) -> int:
    return max(0, creature.scores.get(ability, 10) - sum(map(creature.level_of, _names(ability))))


def modifier_lost(creature: Creature, ability: str) -> int:
    return creature.modifier(ability) - modifier_of(score_now(creature, ability))


def most_hit_points(creature: Creature) -> int:
    lost = creature.level * modifier_lost(creature, "con") + 5 * creature.level_of(NEGATIVE_LEVELS)
    return max(min(creature.level, creature.max_hp), creature.max_hp - lost)


@quantity("modifier lost")
def _modifier_lost(now: Situation, ability: str) -> int:
    """What its {} modifier has lost."""
    return modifier_lost(now.user, ability)


def _worsen(scene: Scene, target: Creature, name: str, points: int) -> Link:
    """Adds to a condition that is counted in points, and takes the hit points that go with it."""
    before = most_hit_points(scene[target.id])
    inflict(scene, target, with_id(scene[target.id], Condition(name, level=min(points, 1000))), unavoidable=True)
    target = scene[target.id]
    if lost := before - most_hit_points(target):
        scene.rules.set_hit_points(scene, target, target.hp - lost)
        report(scene, target)
    return Link(target.id, next(c.id for c in target.conditions if c.name == name))


def sap(scene: Scene, target: Creature, ability: str, points: int, *, drains: bool = False) -> str:
    """Deals ability damage or drain, and returns the line that says so."""
    name = _names(ability)[drains]
    is_mental = ability in ("int", "wis", "cha") and target.type == "undead" and not drains
    if has_trait(scene, target, UNLIVING) and not is_mental:
        return f"{target} is immune to {name}."
    if points < 1:
        return f"{target} takes no {name}."
    cause, line = _worsen(scene, target, name, points), f"{target} takes {strong(f'{points} {name.capitalize()}')}"
    if score_now(scene[target.id], ability):
        return line
    if ability == "con":
        scene.rules.slay(scene, scene[target.id])
        return f"{line}, and at Constitution 0 it dies"
    state = "helpless" if ability in ("str", "dex") else "unconscious"
    inflict(scene, target, Condition(state, parent=cause), unavoidable=True)
    return f"{line}, and at {ABILITIES[ability]} 0 it is {state}"


@procedure("ability damage")
def _ability_damage(scene: Scene, run: Run, call: Call) -> None:
    """Deals {dice} points of {kind}."""
    word, _, kind = str(call.given["kind"]).partition(" ")
    dice = str(call.given["dice"])
    for target in living_targets(scene, run):
        rolls = [scene.dice.roll(dice) for _ in range(2 if run.facts.critical and call.given.get("doubles") else 1)]
        ability = _SPELLINGS[word.lower()]
        line = sap(scene, target, ability, sum(roll.total for roll in rolls), drains=kind == "drain")
        how = f" [{' + '.join(roll.text for roll in rolls)}]" if "d" in dice else ""
        scene.tell(target, f"{run.name}: {line.removesuffix('.')}{how}.")
        if call.given.get("kills") and not score_now(scene[target.id], ability):
            scene.rules.slay(scene, scene[target.id])
            scene.tell(target, f"{target} dies of it.")


def drain_levels(scene: Scene, target: Creature, levels: int) -> str:
    if has_trait(scene, target, UNLIVING):
        return f"{target} is immune to energy drain."
    _worsen(scene, target, NEGATIVE_LEVELS, levels)
    line = f"{target} gains {strong(plural(levels, 'negative level'))}"
    if scene[target.id].level_of(NEGATIVE_LEVELS) < target.level:
        return f"{line}."
    scene.rules.slay(scene, scene[target.id])
    return f"{line}, which makes as many as it has levels: it dies."


@procedure("energy drain")
def _energy_drain(scene: Scene, run: Run, call: Call) -> None:
    """Gives {levels} negative levels, doubled on a critical hit, and gains 5 temporary hit points for each."""
    for target in living_targets(scene, run):
        levels = scene.dice.roll(str(call.given["levels"])).total * (2 if run.facts.critical else 1)
        scene.tell(target, f"{run.name}: {drain_levels(scene, target, levels)}")
        if (drainer := scene.fight.creatures.get(run.cause)) and not has_trait(scene, target, UNLIVING):
            report(scene, scene.update(drainer, temporary_hp=min(MAX_NUMBER, drainer.temporary_hp + 5 * levels)))


def typed_damage(scene: Scene, target: Creature, amount: str, typed: str) -> bool:
    """/damage with a type such as nonlethal, strength, con drain or negative levels."""
    kind = fold(typed).removesuffix(" damage")
    ability = _SPELLINGS.get(kind.removesuffix(" drain"))
    is_nonlethal = kind in ("nonlethal", "non-lethal", "non lethal", "subdual")
    if not (ability or is_nonlethal or kind in (NEGATIVE_LEVELS, "negative level", "energy drain")):
        return False
    roll = scene.dice.roll(amount)
    if not 0 < roll.total <= MAX_NUMBER:
        raise Refusal(f"The amount must be from 1 to {MAX_NUMBER:,}, and it came to {roll.total:,}.")
    scene.step("", roll.text if roll.on_dice else "")
    if is_nonlethal:
        line = f"{target} takes {hurt(scene, target, [Harm(roll.total)], ('nonlethal',)).words}"
    elif ability:
        line = sap(scene, target, ability, roll.total, drains=kind.endswith(" drain"))
    else:
        line = drain_levels(scene, target, roll.total)
    scene.card.title = line.removesuffix(".")
    report(scene, target)
    return True
