"""The description of a Foundry item, with the figures that Foundry would put in its placeholders."""

import re
from dataclasses import dataclass

from bot.errors import Refusal
from bot.importing.formats.foundry_actor import Actor
from bot.importing.formats.foundry_attacks import part_of
from bot.importing.formats.node import Node
from bot.importing.formats.records import damage_part
from bot.model.stats import ABILITIES
from bot.sheets.abilities import Entry

_SECTIONS = {
    "action": "actions",
    "bonus": "bonus actions",
    "reaction": "reactions",
    "legendary": "legendary actions",
    "mythic": "mythic actions",
    "lair": "lair actions",
}
_UNKNOWN = "(see Foundry)"
_RESTS = {"sr": "Recharges after a Short or Long Rest", "lr": "Recharges after a Long Rest"}
_PLACEHOLDER = re.compile(
    r"(?:\[\[/?(?P<command>\w+) ?(?P<argument>[^\[\]]*)\]\]|(?:@\w+|&(?:amp;)?[Rr]eference)\[(?P<link>[^\[\]]*)\])"
    r"(?:\{(?P<label>[^{}]*)\})?"
)
# The attack roll and its damage, which the attack's record already holds.
_ROLL = re.compile(
    r"(?s)^.*\[\[/damage[^\[\]]*extended[^\[\]]*\]\]"
    r"|^.*?Hit:.{0,200}?damage\b(?:(?:</\w+>|,)* plus [^.]{0,100}?damage\b)*"
)


@dataclass(frozen=True)
class _Item:
    actor: Actor
    system: Node

    def _activity(self, options: dict[str, str], *kinds: str) -> Node:
        activities = self.system["activities"]
        fitting = (one for kind in kinds for _, one in activities.pairs() if one["type"].word == kind)
        return activities[options["activity"]] if "activity" in options else next(fitting, Node(None))

    def _dc(self, test: Node) -> str:
        ability = test["dc.calculation"].text
        basis = "@attributes.spell.dc" if ability == "spellcasting" else f"@abilities.{ability}.dc"
        return str(self.actor.total(basis if ability not in ("", "flat") else test["dc.formula"]))

    def _amount(self, formula: str, kind: str, ability: str = "") -> str:
        return f"{damage_part(*self.actor.terms(formula, ability), '').dice} {kind}".strip()

    def _lookup(self, path: str, options: dict[str, str]) -> str:
        if path == "name":
            return self.actor.name.lower()
        if path == "resources.legact.label":
            return f"Legendary Action Uses: {self.actor.system['resources.legact.max'].text}."
        activity = self._activity(options)
        if path in ("save.dc.value", "check.dc.value"):
            return self._dc(activity[path.partition(".")[0]])
        given = activity[path].text or self.system[path.removeprefix("item.")].text
        return given or str(self.actor.total(f"@{path}"))

    def _damage(self, words: list[str], options: dict[str, str]) -> str:
        if formula := "".join(word for word in words if re.search(r"[\d@+-]", word)) or options.get("formula"):
            kinds = [word for word in words if word.isalpha() and word not in ("average", "extended")]
            return self._amount(formula, options.get("type") or " ".join(kinds))
        activity = self._activity(options, "damage", "save", "heal", "attack")
        parts = [part_of(part) for part in activity["damage.parts"] or activity["healing"]]
        if options.get("attackMode") == "twoHanded":
            base, larger = self.system["damage.base"], self.system["damage.versatile.denomination"]
            formula = f"{base['number'].number(1)}d{larger.number() or base['denomination'].number() + 2}+@mod"
            return self._amount(formula, part_of(base)[1], "str")
        if not parts:
            raise Refusal("It names no damage.")
        ability = (activity["attack.ability"] or activity["save.dc.calculation"]).text
        return " damage plus ".join(
            self._amount(formula, kind.replace("healing", ""), ability) for formula, kind in parts
        )

    def _test(self, command: str, words: list[str], options: dict[str, str]) -> str:
        test = self._activity(options, command)[command]
        is_stated = "ability" in options or any(word in ABILITIES for word in words)
        named = [options.get("ability", ""), *words] if is_stated else [one.text for one in test["ability"]]
        dc = options.get("dc") or next(filter(str.isdecimal, words), "" if is_stated else self._dc(test))
        ability = next((ABILITIES[word] for word in named if word in ABILITIES), "")
        ending = {"save": " saving throw", "check": " check"}[command] if options.get("format") == "long" else ""
        return (f"DC {self.actor.total(dc)} " if dc else "") + ability + ending

    def _filled(self, command: str, argument: str) -> str:
        options = dict(re.findall(r"(\w+)=(\S+)", argument))
        words = [word for word in argument.split() if "=" not in word]
        match command:
            case "lookup" if words:
                return self._lookup(words[0].removeprefix("@"), options)
            case "item":
                return self.actor.item_names.get(argument.strip(".").partition(".")[0], argument)
            case "damage" | "heal" | "healing":
                return self._damage(words, options)
            case "save" | "check":
                return self._test(command, words, options)
        return "" if command == "attack" else argument.partition("#")[0]

    def replacement(self, found: re.Match[str]) -> str:
        if found["label"] and found["command"] != "lookup":
            return found["label"]
        if found["command"] is None:
            unknown = _UNKNOWN if "." in found["link"] else re.sub(r" \w+=\w+$|^\w+=", "", found["link"][:100])
            return self.actor.item_names.get(found["link"], unknown)
        try:
            return self._filled(found["command"], found["argument"])
        except Refusal:
            return found["label"] or _UNKNOWN


def _plain(actor: Actor, item: Node, html: str) -> str:
    return Node(_PLACEHOLDER.sub(_Item(actor, item).replacement, html[:20_000])).prose


def description_of(actor: Actor, item: Node) -> str:
    return _plain(actor, item, item["description.value"].text)


def _limit(item: Node, use: Node) -> str:
    """What a stat block puts in brackets after the name."""
    uses = item["uses"] if item["uses.max"].on else use["uses"]
    recovery = next(iter(uses["recovery"]), Node(None))
    period, least = (recovery["period"] or uses["per"]).text, (recovery["formula"] or item["recharge.value"]).text
    if period == "recharge" or item["recharge.value"].on:
        return "Recharge 6" if least in ("", "6") else f"Recharge {least}-6"
    if uses["max"].text.isdecimal() and period in ("day", "dawn", "dusk", "lr") and uses["max"].on:
        return f"{uses['max'].text}/Day"
    cost = (use["activation.value"] or use["activation.cost"]).text
    if use["activation.type"].word == "legendary" and cost not in ("", "1"):
        return f"Costs {cost} Actions"
    return _RESTS.get(period, "") if uses["max"].on else ""


def _first_use(item: Node) -> Node:
    return next((one for _, one in item["activities"].pairs()), item)


def _titled(name: str, item: Node) -> str:
    limit = _limit(item, _first_use(item))
    return f"{name} ({limit})" if limit and "(" not in name else name


def entry_of(actor: Actor, name: str, item: Node) -> Entry:
    text = description_of(actor, item)
    if name == "Legendary Actions":
        return Entry("legendary actions", "", text)
    if name == "Legendary Resistance" and actor.system["resources.legres.max"].on:
        name += f" ({actor.system['resources.legres.max'].text}/Day)"
    usual = "actions" if name == "Multiattack" else "traits"
    return Entry(_SECTIONS.get(_first_use(item)["activation.type"].word, usual), _titled(name, item), text)


def rider_of(actor: Actor, name: str, item: Node) -> list[Entry]:
    """What an attack's description says beyond the roll and the damage. A weapon's own blurb has neither."""
    html = item["description.value"].text[:20_000]
    roll = _ROLL.match(html)
    text = _plain(actor, item, html[roll.end() :]).replace("\n", " ").lstrip(" .,") if roll else ""
    return [Entry("actions", _titled(name, item), text)] if text else []
