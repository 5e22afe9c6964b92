"""The attacks of a D&D Beyond character: its weapons, natural weapons and unarmed strike."""

from bot.importing.formats.dndbeyond_character import ABILITY_IDS, Character
from bot.importing.formats.node import Node
from bot.importing.formats.records import attack_record, damage_part
from bot.model.abilities import Attack
from bot.model.terms import DAMAGE_TYPES

# What a player can type over on a weapon.
NAME, DAMAGE_BONUS, HIT_BONUS, HIT_OVERRIDE, SILVERED, ADAMANTINE, HEXED = "8", "10", "12", "13", "20", "21", "28"
_DAMAGE_IDS = {"1": "bludgeoning", "2": "piercing", "3": "slashing"}
_CATEGORIES = {"1": "simple-weapons", "2": "martial-weapons", "3": "firearms"}
_NATURAL, _UNARMED = "2", "3"


def _martial_die(character: Character) -> int:
    features = (feature for one in character.data["classes"] for feature in one["classFeatures"])
    dice = (feature["levelScale.dice"] for feature in features if feature["definition.name"].text == "Martial Arts")
    return max((die["diceValue"].number() for die in dice), default=0)


def _rolled(dice: Node, martial_die: int) -> str:
    count, sides = dice["diceCount"].number(), dice["diceValue"].number()
    return f"1d{martial_die}" if martial_die > count * sides else f"{count}d{sides}" if count and sides else ""


def _weapon(character: Character, item: Node, martial_die: int) -> Attack:
    weapon = item["definition"]

    def custom(kind: str) -> Node:
        return character.custom(kind, item["id"].text)

    has = {one["name"].text.lower() for one in weapon["properties"]}
    is_ranged, is_martial_art = weapon["attackType"].text == "2", bool(martial_die) and weapon["isMonkWeapon"].on
    abilities = ["str", "dex"] if "finesse" in has or is_martial_art else ["dex" if is_ranged else "str"]
    modifier = max(map(character.modifier, [*abilities, "cha"] if custom(HEXED).on else abilities))
    granted = [one for one in weapon["grantedModifiers"] if not one["restriction"].text.strip()]
    magic = sum(one["value"].number() for one in granted if one["subType"].word == "magic")
    kind = "ranged" if is_ranged else "melee"
    family = weapon["type"].word.replace(",", "").replace(" ", "-")
    bonus = modifier + magic + character.training(family, _CATEGORIES.get(weapon["categoryId"].text, ""))
    bonus += character.bonus("weapon-attacks", f"{kind}-attacks", f"{kind}-weapon-attacks") + custom(HIT_BONUS).number()
    extra = custom(DAMAGE_BONUS).number() + weapon["fixedDamage"].number()
    if not is_ranged and "two-handed" not in has:
        extra += character.bonus("one-handed-melee-attacks", kind="damage")
    rolled = _rolled(weapon["damage"], martial_die if is_martial_art else 0)
    damage = [damage_part(rolled, modifier + magic + extra, weapon["damageType"].text.lower())]
    damage += [
        damage_part(_rolled(one["dice"], 0), one["value"].number(), one["subType"].word)
        for one in granted
        if one["type"].word == "damage" and one["subType"].word in DAMAGE_TYPES
    ]
    marks = {"ranged": is_ranged, "magical": weapon["magic"].on}
    marks |= {"silvered": custom(SILVERED).on, "adamantine": custom(ADAMANTINE).on}
    carries = (weapon["range"].number(), weapon["longRange"].number()) if is_ranged or "thrown" in has else (0, 0)
    return attack_record(
        custom(NAME).text or weapon["name"].text,
        custom(HIT_OVERRIDE).number(bonus),
        damage if weapon["damageType"] else [],
        has | {mark for mark, is_so in marks.items() if is_so},
        (10 if "reach" in has else 5, *carries),
    )


def _natural(character: Character, action: Node, martial_die: int) -> Attack:
    own = ABILITY_IDS.get(action["abilityModifierStatId"].text, "str")
    modifier = max(map(character.modifier, [own, "dex"] if martial_die else [own]))
    rolled = _rolled(action["dice"], martial_die)
    kind = _DAMAGE_IDS.get(action["damageTypeId"].text, "bludgeoning")
    damage = damage_part(rolled, modifier if rolled else modifier + 1, kind)
    reach = action["range.range"].number() or 5
    return attack_record(action["name"].text, modifier + character.proficiency, [damage], ["natural"], (reach, 0, 0))


def _rank(item: Node) -> tuple[bool, bool, int]:
    weapon = item["definition"]
    must_load = any(one["name"].text == "Loading" for one in weapon["properties"])
    return (
        not item["equipped"].on,
        must_load,
        -weapon["damage.diceCount"].number() * weapon["damage.diceValue"].number(),
    )


def attacks_of(character: Character) -> list[Attack]:
    """Extra Attack takes the first: a monk's fists, or else the strongest weapon held that needs no loading."""
    martial_die = _martial_die(character)
    weapons = [item for item in character.data["inventory"] if item["definition.filterType"].word == "weapon"]
    weapons.sort(key=_rank)
    natural = [
        action
        for _, actions in character.data["actions"].pairs()
        for action in actions
        if action["attackSubtype"].text in (_NATURAL, _UNARMED)
        and action["activation.activationType"].text == "1"  # an action, not a bonus action
        and action["dice"]
    ]
    attacks = [_weapon(character, item, martial_die) for item in weapons]
    attacks += [_natural(character, action, martial_die) for action in natural]
    unarmed = _natural(character, Node({"name": "Unarmed Strike"}), martial_die)
    return [unarmed, *attacks] if martial_die else [*attacks, unarmed]
