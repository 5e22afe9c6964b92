"""What content can ask about the attack, save or damage in hand. Each docstring words one for /lookup."""

from bot.engine.features import own_features
from bot.engine.situation import Situation, predicate
from bot.spelling import fold


@predicate("melee")
def _melee(now: Situation) -> bool:
    """It is a melee attack."""
    return now.facts.attack is not None and not now.facts.ranged


@predicate("ranged")
def _ranged(now: Situation) -> bool:
    """It is a ranged attack."""
    return now.facts.ranged


@predicate("weapon")
def _weapon(now: Situation) -> bool:
    """It is a weapon attack."""
    return now.facts.attack is not None and "spell" not in now.facts.attack.properties


@predicate("spell")
def _spell(now: Situation) -> bool:
    """It comes from a spell."""
    return "spell" in now.facts.tags or bool(now.facts.attack and "spell" in now.facts.attack.properties)


@predicate("magical")
def _magical(now: Situation) -> bool:
    """It is magical."""
    return "magical" in now.facts.tags or bool(now.facts.attack and "magical" in now.facts.attack.properties)


@predicate("attack is")
def _attack_is(now: Situation, name: str) -> bool:
    """It is {}."""
    attack = now.facts.attack
    return fold(name) == fold(now.facts.name) or bool(attack and fold(name) in (fold(attack.name), *attack.properties))


@predicate("uses")
def _uses(now: Situation, ability: str) -> bool:
    """The attack is made with {}."""
    attack, user = now.facts.attack, now.user
    if attack is None or "spell" in attack.properties:
        return False
    if "finesse" in attack.properties:
        return ability == ("dex" if user.modifier("dex") > user.modifier("str") else "str")
    return ability == ("str" if attack.melee or "thrown" in attack.properties else "dex")


@predicate("advantage")
def _advantage(now: Situation) -> bool:
    """The roll has advantage."""
    return now.facts.edge > 0


@predicate("disadvantage")
def _disadvantage(now: Situation) -> bool:
    """The roll has disadvantage."""
    return now.facts.edge < 0


@predicate("critical")
def _critical(now: Situation) -> bool:
    """It is a critical hit."""
    return now.facts.critical


@predicate("opportunity")
def _opportunity(now: Situation) -> bool:
    """It is an opportunity attack."""
    return "opportunity" in now.facts.tags


@predicate("charging")
def _charging(now: Situation) -> bool:
    """It is a charge."""
    return "charging" in now.facts.tags


@predicate("after run-up")
def _after_run_up(now: Situation) -> bool:
    """It has just run far enough, straight at the target."""
    attack, run_ups = now.facts.attack, (held.feature.run_up for held in own_features(now.scene, now.user))
    name = fold(attack.name) if attack and not now.facts.ranged else None
    suited = (each for each in run_ups if each and name and (not each.attacks or name in map(fold, each.attacks)))
    return any(now.facts.ran >= each.feet for each in suited)


@predicate("margin under")
def _margin_under(now: Situation, points: int) -> bool:
    """A change of {} would turn the roll."""
    margin = now.facts.margin
    return margin is not None and -points <= margin < points


@predicate("failed by")
def _failed_by(now: Situation, points: int) -> bool:
    """The save fails by {} or more."""
    return now.facts.margin is None or now.facts.margin <= -points


@predicate("against")
def _against(now: Situation, tag: str) -> bool:
    """It is against {}."""
    return tag in now.facts.tags


@predicate("damage is")
def _damage_is(now: Situation, kind: str) -> bool:
    """The damage is {}."""
    attack = now.facts.attack
    return kind in now.facts.tags or (not now.facts.damage and bool(attack and kind in (d.type for d in attack.damage)))


@predicate("damage at least")
def _damage_at_least(now: Situation, amount: int) -> bool:
    """The damage is {} or more."""
    return now.facts.damage >= amount


@predicate("damage at most")
def _damage_at_most(now: Situation, amount: int) -> bool:
    """The damage is {} or less."""
    return now.facts.damage <= amount


@predicate("slot at least")
def _slot_at_least(now: Situation, level: int) -> bool:
    """It is cast at level {} or higher."""
    return now.power.slot >= level
