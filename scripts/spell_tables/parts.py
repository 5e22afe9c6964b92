"""The damage, healing, conditions and changed rolls that a spell's prose speaks of, and those that its record runs.

The two are found apart, so that the census can set one against the other.
"""

import re

from bot.engine.barriers import ATTACKING, SEEING
from bot.model.abilities import Apply, Call, Feature, Heal
from bot.model.casting import Spell
from bot.model.terms import DAMAGE_TYPES, Damage, Defence, Modifier
from bot.rules.common.spells.rewriting import rewritten
from bot.rules.fifth.spells.summoning import OBJECTS

_TYPE = "|".join(DAMAGE_TYPES)
_CONDITION = (
    "blinded|charmed|deafened|frightened|grappled|incapacitated|invisible|paralyzed|petrified|poisoned|prone"
    "|restrained|stunned|unconscious"
)
_LIST = rf"(?:{_CONDITION})(?:,? (?:and |or )?(?:{_CONDITION}))*"
_IMPOSED = (
    rf"(?<!can't )(?<!if it )(?<!while it )\b(?:be|is|are|becomes?|becoming|falls?|knocked|knocks it|lands?)"
    rf"(?: also| either| knocked)? ({_LIST})|(?<!can't )(?<!n't )\b(?:has|have|gains?|with) the ({_LIST}) condition"
)
_SPOKEN_OF = {
    "healing": r"(?<!can't )\b(?:regains?|restores?|regain all)\b[^.]{0,30}hit point|returns? to life",
    "temporary hit points": r"gains? [^.]{0,30}temporary hit points",
    "advantage": r"(?<!dis)advantage",
    "disadvantage": "disadvantage",
    "a bonus or penalty": r"(?:bonus|penalty) to|(?:add|subtract)s? (?:the number rolled|\d*d\d+)|quarters cover",
    "resistance": r"(?:has|have|gains?|gives you|grants you) [^.]{0,20}resistance",
    "blocked sight": r"heavily obscured|blocks line of sight|magical darkness spreads|wall is opaque",
}
# What each procedure does by itself, beyond the steps that it is given.
_BY_PROCEDURE = {
    "revive": {"healing"},
    "share healing": {"healing"},
    "fall": {"prone"},
    "take form": {"temporary hit points"},
    "contest": {"advantage"},
}
_BY_TRAIT = {"cannot act": "incapacitated", "most healing": "healing"}
_SUMMONED = re.compile(r"\b(?:immunities|resistances)\b.*?(?=senses)")


def spoken_of(prose: str) -> set[str]:
    text = _SUMMONED.sub("", re.sub(r"<[^>]*>|[*_]", "", prose).lower())
    parts = {name for name, pattern in _SPOKEN_OF.items() if re.search(pattern, text)}
    for dice, kind in re.findall(rf"(\d+d\d+|\b\d+)(?: ?\+ ?\d+)? (?:({_TYPE}) )?damage", text):
        parts.add(f"{dice} {kind or 'damage'}")
    parts.update(f"{dice} {kind}" for kind, dice in re.findall(rf"({_TYPE}) damage equal to (\d+d\d+)", text))
    for found in re.findall(_IMPOSED, text):
        parts.update(re.findall(_CONDITION, " ".join(found)))
    return parts


def _damage(dice: str, kind: str) -> set[str]:
    first = re.split(r"(?<=\d)[+-]", dice.lstrip("-"))[0]
    return {f"{first} {kind}", f"{first} damage"}


def _of_modifier(modifier: Modifier) -> set[str]:
    parts = {str(modifier.edge)} if modifier.edge else set()
    if SEEING in modifier.to:
        parts.add("blocked sight")
    if "damage" in modifier.to and modifier.dice:
        parts |= _damage(modifier.dice, modifier.type)
    if modifier.amount or modifier.dice or modifier.plus or ATTACKING in modifier.to:
        parts.add("a bonus or penalty")
    return parts


def _of_record(record: object) -> set[str]:
    match record:
        case Damage():
            return _damage(record.dice, record.type)
        case Heal():
            return {"temporary hit points" if record.temporary else "healing"}
        case Apply():
            return {*re.findall(f"^(?:{_CONDITION})$", record.condition)}
        case Feature():
            return {part for trait, part in _BY_TRAIT.items() if trait in record.traits}
        case Modifier():
            return _of_modifier(record)
        case Defence(kind="resist"):
            return {"resistance"}
        case Call(procedure="summon spirit"):
            return _damage(str(record.given["dice"]), str(record.given["harm"]))
        case Call(procedure="animate objects"):
            return {part for size in OBJECTS.values() for part in _damage(size[4], "bludgeoning")}
        case Call():
            return _BY_PROCEDURE.get(record.procedure, set())
    return set()


def run_by(spell: Spell) -> set[str]:
    parts: set[str] = set()

    def note(record: object) -> object:
        parts.update(_of_record(record))
        return record

    rewritten(spell, note)
    return parts
