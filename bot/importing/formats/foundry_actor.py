"""The figures that Foundry's dnd5e system works out on loading an actor, and so leaves out of an export."""

import re
from collections import defaultdict
from functools import cached_property

from bot.errors import Refusal
from bot.importing.formats.node import Node, modifier
from bot.importing.statblocks.notation_5e import level_of
from bot.model.stats import ABILITIES, proficiency
from bot.sheets.text import quoted, whole

_UNARMORED = {
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}
_LONGEST_FORMULA = 200


class Underived(Refusal):
    """A formula that only Foundry can work out."""


def system_of(document: Node) -> Node:
    return document["system"] or document["data"]  # "data" before Foundry 10


class Actor:
    def __init__(self, document: Node) -> None:
        self.system = system_of(document)
        self.is_npc = document["type"].text != "character"
        self.items: dict[str, list[Node]] = defaultdict(list)  # by type
        for item in document["items"]:
            self.items[item["type"].text].append(item)
        self.modifiers = {ability: modifier(self.system[f"abilities.{ability}.value"]) for ability in ABILITIES}

    def owned(self, kind: str) -> list[Node]:
        return [system_of(item) for item in self.items[kind]]

    @cached_property
    def level(self) -> int:
        """0 if unknown."""
        levels = sum(item["levels"].number(1) for item in self.owned("class"))
        challenge = self.system["details.cr"]
        return max(levels, int(level_of(challenge.text))) if self.is_npc and challenge else levels

    def terms(self, formula: str, ability: str = "") -> tuple[str, int]:
        """The dice and the constant of a sum such as "2d8 + @mod"."""
        known = {f"@abilities.{name}.mod": value for name, value in self.modifiers.items()}
        known |= dict.fromkeys(("@prof", "@attributes.prof"), proficiency(self.level))
        known["@mod"] = self.modifiers.get(ability, 0)
        if len(formula) > _LONGEST_FORMULA:
            raise Underived(f"the formula {quoted(formula)} is too long")
        dice, constant = "", 0
        for signs, term in re.findall(r"([+-]*)([^+-]+)", re.sub(r"\s|\[[^\[\]]*\]", "", formula)):
            negative = signs.count("-") % 2
            if re.fullmatch(r"\d*d\d+", term):
                dice += "+-"[negative] + term
            elif term in known or re.fullmatch(r"\d{1,6}", term):
                constant += (known[term] if term in known else int(term)) * (-1) ** negative
            else:
                raise Underived(f"the formula {quoted(formula)} cannot be worked out")
        return dice.removeprefix("+"), constant

    def total(self, *formulas: Node | str, ability: str = "") -> int:
        formula = "+".join(part if isinstance(part, str) else part.text for part in formulas)
        dice, constant = self.terms(formula, ability)
        if dice:
            raise Underived(f"the bonus {quoted(dice)} is rolled")
        return constant

    def trained(self, times: Node) -> int:
        """The proficiency bonus, halved or doubled as the sheet says."""
        bonus = proficiency(self.level)
        return bonus // 2 if times.value == 0.5 else bonus * (1 if times.value is True else times.on and times.number())

    def armor_class(self) -> int:
        armor = self.system["attributes.ac"]
        method = armor["calc"].text
        if fixed := armor["override"] or (armor["flat"] if method == "flat" else not method and armor["value"]):
            return fixed.number()
        if method == "flat" or armor["calcs"] or not armor:
            raise Underived("the export does not say how it is worked out")
        worn: dict[str, Node] = {}
        for item in reversed(self.owned("equipment")):
            if item["equipped"].on:
                worn[(item["type.value"] or item["armor.type"]).text] = item["armor"]
        shield = worn.get("shield", Node(None))
        bonus = shield["value"].number() + shield["magicalBonus"].number()
        if method == "natural":
            return armor["flat"].number(10) + bonus
        if method not in ("default", ""):
            return self.total(_UNARMORED.get(method) or armor["formula"].text or method) + bonus
        kind = next((kind for kind in worn if kind in ("light", "medium", "heavy", "natural")), "")
        suit, dexterity = worn.get(kind, Node(None)), self.modifiers["dex"]
        dexterity = 0 if kind == "heavy" else min(dexterity, suit["dex"].number(dexterity))
        return suit["value"].number(10) + suit["magicalBonus"].number() + dexterity + bonus

    def hit_points(self) -> int:
        """The maximum that the levels of its classes give; 0 if they record none."""
        gains = []
        for item in self.owned("class"):
            die = (item["hd.denomination"] or item["hitDice"]).text
            for _, step in item["advancement"].pairs():
                for _, gain in step["value"].pairs() if step["type"].text == "HitPoints" else ():
                    sides = whole(die.removeprefix("d"), "A class's hit die")
                    rolled = {"max": sides, "avg": sides // 2 + 1}.get(gain.text) or gain.number()
                    gains.append(max(1, rolled + self.modifiers["con"]))
        bonuses = self.system["attributes.hp.bonuses"]
        return sum(gains) + self.total(bonuses["level"]) * self.level + self.total(bonuses["overall"]) if gains else 0
