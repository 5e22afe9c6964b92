"""The attack of a Foundry dnd5e item, as a line of a stat block."""

from typing import NamedTuple

from bot.importing.formats.foundry_actor import Actor, Underived
from bot.importing.formats.node import Node
from bot.model.terms import DAMAGE_TYPES
from bot.sheets.text import quoted

_QUALITIES = {"mgc": "magical", "sil": "silvered", "ada": "adamantine", "two": "two-handed"}
_ACTION_TYPES = ("mwak", "rwak", "msak", "rsak")


class _Roll(NamedTuple):
    kind: str  # one of _ACTION_TYPES
    ability: str
    bonus: Node
    flat: bool  # the bonus is the whole bonus
    damage: list[tuple[str, str]]  # formulas with their types


def feet(distance: Node, units: Node) -> str:
    """Foundry counts 5 ft as 1.5 m."""
    if units.text == "m" and isinstance(distance.value, int | float) and abs(distance.value) < 10_000:
        return str(round(distance.value * 10 / 3))
    if distance and units.text in ("m", "mi", "km"):
        raise Underived(f"the distance {quoted(f'{distance.text} {units.text}')} is not in feet")
    return distance.text


def _part(part: Node) -> tuple[str, str]:
    dice = f"{part['number'].text or 1}d{part['denomination'].text}" if part["denomination"] else ""
    formula = part["custom.formula"].text if part["custom.enabled"].on else f"{dice}+{part['bonus'].text}"
    return formula.strip("+"), next(iter(part["types"]), part["type"]).text


def _roll(item: Node) -> _Roll | None:
    """From an activity, or before version 4 of the system from the item itself."""
    activity = next((one for _, one in item["activities"].pairs() if one["type"].text == "attack"), None)
    if activity is None:
        if item["actionType"].text not in _ACTION_TYPES:
            return None
        parts = [(*(cell.text for cell in part), "", "") for part in item["damage.parts"]]
        bonus = item["attack.bonus"] or item["attackBonus"]
        damage = [(part[0], part[1]) for part in parts]
        return _Roll(item["actionType"].text, item["ability"].text, bonus, item["attack.flat"].on, damage)
    attack, damage = activity["attack"], [_part(part) for part in activity["damage.parts"]]
    base, kind = _part(item["damage.base"])
    if base and activity["damage.includeBase"].value is not False:
        # A weapon adds its modifier to dice, but not to flat damage or to a monster's innate spell.
        innate = attack["type.classification"].text == "spell" and item["type.value"].text == "natural"
        damage.insert(0, (base if "@mod" in base or "d" not in base or innate else f"{base}+@mod", kind))
    ranged = attack["type.value"].text == "ranged" if attack["type.value"] else item["type.value"].text.endswith("R")
    action = "mr"[ranged] + ("sak" if attack["type.classification"].text == "spell" else "wak")
    return _Roll(action, attack["ability"].text, attack["bonus"], attack["flat"].on, damage)


def _ability(actor: Actor, item: Node, roll: _Roll, properties: set[str]) -> str:
    if roll.ability == "spellcasting" or (not roll.ability and roll.kind.endswith("sak")):
        return actor.system["attributes.spellcasting"].text or "int"
    if roll.ability:
        return roll.ability
    if "fin" in properties or (item["activities"] and item["type.value"].text == "natural"):
        return max("str", "dex", key=actor.modifiers.__getitem__)
    return "dex" if roll.kind == "rwak" and "thr" not in properties else "str"


def _distances(item: Node, roll: _Roll, properties: set[str]) -> str:
    reach, near, far = (feet(item["range"][key], item["range.units"]) for key in ("reach", "value", "long"))
    span = f"range {near}" + (f"/{far}" if far not in ("", "0") else "")
    if roll.kind.startswith("r"):
        return span if near else ""
    if "thr" in properties and near:
        return f"reach {reach or 5}, {span}"
    return f"reach {reach or near or (10 if 'rch' in properties else 5)}"


def attack_prose(actor: Actor, item: Node) -> str:
    """Empty if the item makes no attack roll."""
    roll = _roll(item)
    if roll is None:
        return ""
    listed = item["properties"]
    properties = {key if isinstance(listed.value, dict) else one.text for key, one in listed.pairs() if one.on}
    ability, magic = _ability(actor, item, roll, properties), item["magicalBonus"].text
    general = actor.system["bonuses"][roll.kind]
    # An empty "proficient" leaves it to the sheet's list of proficiencies, which nearly always covers what is carried.
    trained = "@prof" if item["proficient"].on or not item["proficient"] else ""
    extras = () if roll.flat else ("@mod", trained, general["attack"], magic)
    bonus = actor.total(roll.bonus, *extras, ability=ability)
    parts = []
    for position, (formula, kind) in enumerate(roll.damage):
        dice, constant = actor.terms(formula if position else f"{formula}+{magic}+{general['damage'].text}", ability)
        amount = dice + (f"{constant:+}" if constant else "") if dice else str(max(0, constant))
        parts.append(f"{amount} {kind if kind in DAMAGE_TYPES else ''} damage")
    reach = "Ranged" if roll.kind.startswith("r") else "Melee or Ranged" if "thr" in properties else "Melee"
    qualities = " ".join(word for key, word in _QUALITIES.items() if key in properties)
    return (
        f"{reach} {'Spell' if roll.kind.endswith('sak') else 'Weapon'} Attack: {bonus:+} to hit,"
        f" {_distances(item, roll, properties)} {qualities}. Hit: {' plus '.join(parts) or 'no damage'}."
    )
