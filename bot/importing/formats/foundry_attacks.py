"""The attack of a Foundry dnd5e item."""

from typing import NamedTuple

from bot.importing.formats.foundry_actor import Actor, feet
from bot.importing.formats.node import Node
from bot.importing.formats.records import attack_record, damage_part
from bot.model.abilities import Attack
from bot.model.terms import Damage

_QUALITIES = {"mgc": "magical", "sil": "silvered", "ada": "adamantine", "two": "two-handed", "fin": "finesse"}
_ACTION_TYPES = ("mwak", "rwak", "msak", "rsak")


class _Roll(NamedTuple):
    kind: str  # one of _ACTION_TYPES
    ability: str
    bonus: Node
    flat: bool  # the bonus is the whole bonus
    damage: list[tuple[str, str]]  # formulas with their types
    distances: Node


def part_of(part: Node) -> tuple[str, str]:
    dice = f"{part['number'].text or 1}d{part['denomination'].text}" if part["denomination"].on else ""
    formula = part["custom.formula"].text if part["custom.enabled"].on else f"{dice}+{part['bonus'].text}"
    return formula.strip("+"), next(iter(part["types"]), part["type"]).word


def _roll(item: Node) -> _Roll | None:
    """From an activity, or before version 4 of the system from the item itself."""
    activity = next((one for _, one in item["activities"].pairs() if one["type"].word == "attack"), None)
    if activity is None:
        if item["actionType"].word not in _ACTION_TYPES:
            return None
        parts = [(*(cell.text for cell in part), "", "") for part in item["damage.parts"]]
        bonus = item["attack.bonus"] or item["attackBonus"]
        damage = [(part[0], part[1]) for part in parts]
        return _Roll(
            item["actionType"].word, item["ability"].word, bonus, item["attack.flat"].on, damage, item["range"]
        )
    attack, damage = activity["attack"], [part_of(part) for part in activity["damage.parts"]]
    base, kind = part_of(item["damage.base"])
    if base and activity["damage.includeBase"].value is not False:
        # A weapon adds its modifier to dice, but not to flat damage or to a monster's innate spell.
        innate = attack["type.classification"].word == "spell" and item["type.value"].text == "natural"
        damage.insert(0, (base if "@mod" in base or "d" not in base or innate else f"{base}+@mod", kind))
    ranged = attack["type.value"].word == "ranged" if attack["type.value"] else item["type.value"].text.endswith("R")
    action = "mr"[ranged] + ("sak" if attack["type.classification"].word == "spell" else "wak")
    has_own = activity["range.override"].on or not (item["range.value"] or item["range.reach"])
    distances = activity["range"] if has_own and activity["range.value"] else item["range"]
    return _Roll(action, attack["ability"].word, attack["bonus"], attack["flat"].on, damage, distances)


def _ability(actor: Actor, item: Node, roll: _Roll, properties: set[str]) -> str:
    if roll.ability == "spellcasting" or (not roll.ability and roll.kind.endswith("sak")):
        return actor.system["attributes.spellcasting"].text or "int"
    if roll.ability:
        return roll.ability
    if "fin" in properties or (item["activities"] and item["type.value"].text == "natural"):
        return max("str", "dex", key=actor.modifiers.__getitem__)
    return "dex" if roll.kind == "rwak" and "thr" not in properties else "str"


def _is_thrown_in_melee(item: Node, properties: set[str]) -> bool:
    return "thr" in properties and item["type.value"].text in ("simpleM", "martialM")


def _distances(actor: Actor, roll: _Roll, properties: set[str]) -> tuple[int, int, int]:
    given = roll.distances
    reach, near, far = (actor.total(feet(given[key], given["units"])) for key in ("reach", "value", "long"))
    if roll.kind.startswith("r") or "thr" in properties:
        return reach or 5, near, far
    return reach or near or (10 if "rch" in properties else 5), 0, 0


def attack_of(actor: Actor, name: str, item: Node) -> Attack | None:
    """None if the item makes no attack roll."""
    roll = _roll(item)
    if roll is None:
        return None
    listed = item["properties"]
    properties = {key if isinstance(listed.value, dict) else one.text for key, one in listed.pairs() if one.on}
    ability, magic = _ability(actor, item, roll, properties), item["magicalBonus"].text
    general = actor.system["bonuses"][roll.kind]
    # An empty "proficient" leaves it to the sheet's list of proficiencies, which nearly always covers what is carried.
    trained = "@prof" if item["proficient"].on or not item["proficient"] else ""
    extras = () if roll.flat else ("@mod", trained, general["attack"], magic)
    damage: list[Damage] = []
    for formula, kind in roll.damage:
        added = "" if damage else f"+{magic}+{general['damage'].text}"
        if formula:
            damage.append(damage_part(*actor.terms(formula + added, ability), kind))
    has = {word for key, word in _QUALITIES.items() if key in properties}
    has |= {"spell", "magical"} if roll.kind.endswith("sak") else set()
    has |= {"thrown"} if "thr" in properties else set()
    has |= {"ranged"} if roll.kind.startswith("r") and not _is_thrown_in_melee(item, properties) else set()
    bonus = actor.total(roll.bonus, *extras, ability=ability)
    return attack_record(name, bonus, damage, has, _distances(actor, roll, properties))
