"""The figures that Foundry's dnd5e system works out on loading an actor, and so leaves out of an export."""

import re
from collections import defaultdict
from functools import cached_property

from bot.importing.formats.foundry_effects import apply_effects, system_of
from bot.importing.formats.foundry_formulas import Underived, worked_out
from bot.importing.formats.node import Node, proficiency_at
from bot.model.stats import ABILITIES, modifier_of, proficiency
from bot.sheets.text import quoted, whole

_UNARMORED = {
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}


def feet(distance: Node, units: Node) -> str:
    """Foundry counts 5 ft as 1.5 m."""
    if units.text == "m" and re.fullmatch(r"[0-9]{1,4}(?:\.[0-9]+)?", distance.text):
        return str(round(float(distance.text) * 10 / 3))
    if distance and units.text in ("m", "mi", "km"):
        raise Underived(f"the distance {quoted(f'{distance.text} {units.text}')} is not in feet")
    return distance.text


def _slug(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", name.lower().replace("'", "")).strip("-")


class Actor:
    def __init__(self, document: Node) -> None:
        self.name = document["name"].text
        self.system = system_of(document)
        self.is_npc = document["type"].word != "character"
        self.items: dict[str, list[Node]] = defaultdict(list)  # by type
        ids = ("_id", "_stats.compendiumSource")
        self.item_names = {item[key].text: item["name"].text for item in document["items"] for key in ids if item[key]}
        for item in document["items"]:
            self.items[item["type"].word].append(item)
        self._inherit("movement", "speeds")
        self._inherit("senses", "ranges")
        self.unapplied = apply_effects(document)
        given = {ability: self.system[f"abilities.{ability}.value"].text for ability in ABILITIES}
        self.scores = {ability: worked_out(score, str)[1] for ability, score in given.items() if score}
        self.modifiers = {ability: modifier_of(self.scores.get(ability, 10)) for ability in ABILITIES}

    def _inherit(self, group: str, inner: str) -> None:
        """Brings speeds or senses to one flat table, in feet. An empty one comes from the character's race."""
        found: dict[str, str] = {}
        for holder in (*(race[group] for race in self.owned("race")), self.system["attributes"][group]):
            values = [*holder.pairs(), *holder[inner].pairs()]
            found |= {key: feet(value, holder["units"]) for key, value in values if re.match(r"[\d@]", value.text)}
        if isinstance(attributes := self.system["attributes"].value, dict):
            attributes[group] = found

    def owned(self, kind: str) -> list[Node]:
        return [system_of(item) for item in self.items[kind]]

    @cached_property
    def classes(self) -> dict[str, int]:
        return {item["name"].text: system_of(item)["levels"].number(1) for item in self.items["class"]}

    @cached_property
    def proficiency(self) -> int:
        by_challenge = proficiency_at(self.system["details.cr"].text) if self.is_npc else 0
        return max(by_challenge, proficiency(sum(self.classes.values())))

    @cached_property
    def _references(self) -> dict[str, int | str]:
        casting = self.modifiers.get(self.system["attributes.spellcasting"].text, 0)
        known: dict[str, int | str] = {"details.level": sum(self.classes.values()), "attributes.spell.mod": casting}
        known |= dict.fromkeys(("prof", "attributes.prof"), self.proficiency)
        known |= dict.fromkeys(("attributes.spell.dc", "attributes.spelldc"), 8 + self.proficiency + casting)
        known["attributes.movement.speed"] = self.system["attributes.movement.walk"].text
        known["attributes.spell.attack"] = self.proficiency + casting
        for ability, modifier in self.modifiers.items():
            known |= {f"abilities.{ability}.mod": modifier, f"abilities.{ability}.dc": 8 + self.proficiency + modifier}
        for key, skill in self.system["skills"].pairs():
            total = self.modifiers.get(skill["ability"].word, 0) + self.trained(skill["value"])
            known[f"skills.{key}.passive"] = 10 + total
        for item in (*self.items["class"], *self.items["subclass"], *self.items["race"]):
            known |= self._scales(item)
        return known

    def _scales(self, item: Node) -> dict[str, int | str]:
        """The figures that grow with a class's level, such as a monk's die."""
        system = system_of(item)
        owner = system["identifier"].text or _slug(item["name"].text)
        level = system["levels"].number(sum(self.classes.values()))
        known: dict[str, int | str] = {f"classes.{owner}.levels": level}
        for _, step in system["advancement"].pairs():
            key = step["configuration.identifier"].text or _slug((step["title"] or step["name"]).text)
            for at, value in step["configuration.scale"].pairs():
                if Node(at).number() <= level:
                    die = f"{value['number'].text or 1}d{value['faces'].text}"
                    known[f"scale.{owner}.{key}"] = die if value["faces"] else value["value"].text
        return known

    def terms(self, formula: str, ability: str = "") -> tuple[str, int]:
        """The dice and the constant of a formula such as "2d8 + @mod"."""

        def value_of(name: str) -> str:
            value = self.modifiers.get(ability, 0) if name == "mod" else self._references.get(name)
            return str(self.system[name].text or "?" if value is None else value)

        return worked_out(formula, value_of)

    def total(self, *formulas: Node | str, ability: str = "") -> int:
        formula = "+".join(part if isinstance(part, str) else part.text for part in formulas)
        dice, constant = self.terms(formula, ability)
        if dice:
            raise Underived(f"the bonus {quoted(dice)} is rolled")
        return constant

    def trained(self, times: Node) -> int:
        """The proficiency bonus, halved or doubled as the sheet says."""
        if times.text == "0.5":
            return self.proficiency // 2
        return self.proficiency * (1 if times.value is True else times.number()) if times.on else 0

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
        bonus = self.total(shield["value"], shield["magicalBonus"], armor["bonus"])
        if method == "natural":
            return armor["flat"].number(10) + bonus
        is_armored = any(kind in worn for kind in ("light", "medium", "heavy"))
        if method not in ("default", "") and not (is_armored and method in _UNARMORED and not self.is_npc):
            return self.total(_UNARMORED.get(method) or armor["formula"].text or method) + bonus
        kind = next((kind for kind in worn if kind in ("light", "medium", "heavy", "natural")), "")
        suit, dexterity = worn.get(kind, Node(None)), self.modifiers["dex"]
        dexterity = 0 if kind == "heavy" else min(dexterity, suit["dex"].number(dexterity))
        return suit["value"].number(10) + self.total(suit["magicalBonus"]) + dexterity + bonus

    def hit_points(self) -> int:
        """The maximum that the levels of its classes give; 0 if they record none."""
        gains = []
        for item in self.owned("class"):
            die = (item["hd.denomination"] or item["hitDice"]).text
            for _, step in item["advancement"].pairs():
                for _, gain in step["value"].pairs() if step["type"].word == "hitpoints" else ():
                    sides = whole(die.removeprefix("d"), "A class's hit die")
                    rolled = {"max": sides, "avg": sides // 2 + 1}.get(gain.text) or gain.number()
                    gains.append(max(1, rolled + self.modifiers["con"]))
        bonuses = self.system["attributes.hp.bonuses"]
        extra = self.total(bonuses["level"]) * sum(self.classes.values()) + self.total(bonuses["overall"])
        return sum(gains) + extra if gains else 0
