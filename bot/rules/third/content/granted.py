"""The features that follow from a creature's type, classes and named traits."""

from collections.abc import Iterator
from functools import lru_cache

from bot.model.abilities import Call, Feature, Trigger
from bot.model.casting import ClassLevel
from bot.model.stats import Stats
from bot.model.terms import Defence, Modifier
from bot.rules.third.content.feats import FEATS, rage, smite, sneak_attack, turning
from bot.rules.third.content.kinds import KINDS, immunities
from bot.rules.third.content.two_weapons import two_weapon_attack
from bot.rules.third.figures import class_level

_PROVOKING = Feature(
    "Provoking",
    triggers=(
        Trigger("attacks", (Call("provoke by attacking"),), ("ranged or attack is:unarmed strike",)),
        Trigger("casts", (Call("provoke by casting"),)),
    ),
)
_FROM_LEVEL = {
    "barbarian": {"uncanny dodge": 2, "improved uncanny dodge": 5},
    "monk": {"evasion": 2, "improved evasion": 9},
    "ranger": {"evasion": 9},
    "rogue": {"evasion": 2, "uncanny dodge": 4, "improved uncanny dodge": 8},
}
_SPELLS = {"spell slots": 1}
_SMALL = {"small size": 1, "slower speed": 1, "racial bonuses": 1}
UNRUN = {
    "barbarian": {"fast movement": 1},
    "bard": {"bardic music": 1, **_SPELLS},
    "cleric": {"domain powers": 1, **_SPELLS},
    "druid": {"animal companion": 1, **_SPELLS, "wild shape": 5},
    "monk": {"AC bonus": 1, "flurry of blows": 1, "stunning fist": 1, "fast movement": 3, "ki strike": 4},
    "paladin": {"lay on hands": 2, "spell slots": 4},
    "ranger": {"favored enemy": 1, "combat style": 2, "spell slots": 4},
    "rogue": {"special abilities": 10},
    **dict.fromkeys(("sorcerer", "wizard", "adept"), _SPELLS),
    **dict.fromkeys(("halfling", "gnome"), _SMALL),
    "dwarf": {"slower speed": 1, "racial bonuses": 1},
    **{race: {"racial bonuses": 1} for race in ("elf", "half-elf")},
}


def granted(stats: Stats) -> tuple[Feature, ...]:
    scores = (stats.modifier("con"), stats.modifier("cha")) if stats.classes else (0, 0)
    usual = _granted((stats.type, *stats.tags), stats.traits, stats.classes, *scores)
    return *usual, *_turning(stats), *two_weapon_attack(stats)


def _turning(stats: Stats) -> tuple[Feature, ...]:
    level = class_level(stats, "cleric") + max(0, class_level(stats, "paladin") - 3)
    uses = 3 + stats.modifier("cha") + (4 if "extra turning" in stats.traits else 0)
    return (turning(level + ("improved turning" in stats.traits), uses),) if level and uses > 0 else ()


@lru_cache(maxsize=1024)
def _granted(
    kinds: tuple[str, ...], traits: tuple[str, ...], classes: tuple[ClassLevel, ...], con: int, cha: int
) -> tuple[Feature, ...]:
    gained = (name for each in classes for name, at in _FROM_LEVEL.get(each.name, {}).items() if each.level >= at)
    names = dict.fromkeys((*traits, *gained))
    if "great cleave" in names:
        names.pop("cleave", None)
    found = [
        *(KINDS[kind] for kind in kinds if kind in KINDS),
        *(feature for each in classes for feature in _of_class(each.name, each.level, con, cha)),
        *(FEATS[name] for name in names if name in FEATS),
    ]
    return (*{feature.name: feature for feature in found}.values(), _PROVOKING)


def _of_class(name: str, level: int, con: int, cha: int) -> Iterator[Feature]:
    if name == "rogue":
        yield sneak_attack(f"{(level + 1) // 2}d6")
    elif name == "barbarian":
        bonus = 4 if level >= 20 else 3 if level >= 11 else 2
        yield rage("Rage", 1 + level // 4, max(1, 3 + con + bonus), bonus=bonus, tires=level < 17)
        if level >= 7:
            yield Feature("Damage reduction", defences=(Defence("resist", "physical", (level - 4) // 3),))
    elif name == "paladin":
        yield smite("evil", 1 + level // 5, max(0, cha), level)
        if level >= 2 and cha > 0:
            saves = ("fortitude", "reflex", "will")
            grace = (Modifier((save,), cha, when=(f"not states:{save}",)) for save in saves)
            yield Feature("Divine grace", modifiers=tuple(grace))
        if level >= 3:
            yield Feature("Aura of courage and divine health", defences=immunities("frightened", "diseased"))
