"""A monster of Open5e, from either version of its API or its data files, or of the 5e SRD API."""

from contextlib import suppress

import orjson

from bot.importing.formats.node import Node, entry, signed_list, speeds
from bot.importing.statblocks.defences_5e import DEFENCES
from bot.importing.statblocks.notation_5e import Block5e
from bot.model.stats import ABILITIES
from bot.sheets.abilities import Entry
from bot.sheets.abilities.entries import SECTIONS
from bot.sheets.kinds import SENSES


def _unpacked(creature: Node) -> Node:
    """The data files hold lists as JSON within the JSON, under keys such as "actions_json"."""
    fields = {key: node.value for key, node in creature.pairs()}
    for key, node in creature.pairs():
        if key.endswith("_json") and node:
            fields[key.removesuffix("_json")] = node.value
            with suppress(orjson.JSONDecodeError):  # it then stays text, and is reported where it is read
                fields[key.removesuffix("_json")] = orjson.loads(node.text)
    return Node(fields)


def _prefixed(creature: Node, prefix: str) -> list[tuple[str, Node]]:
    """The totals under keys such as "skill_bonus_stealth", or among the SRD API's proficiencies."""
    named = [(one["proficiency.index"].text.replace("-", "_"), one["value"]) for one in creature["proficiencies"]]
    pairs = (pair for pair in (*creature.pairs(), *named) if pair[0].startswith(prefix))
    return [(key.removeprefix(prefix).removeprefix("bonus_"), total) for key, total in pairs]


def _defence(creature: Node, label: str) -> str:
    key = label.replace(" ", "_")
    holder = creature["resistances_and_immunities"] or creature
    # The second API's lists drop "from nonmagical attacks"; its display text or its older flags keep that.
    text = holder[f"{key}_display"].text or ", ".join((one.inner("key") or one["index"]).text for one in holder[key])
    flag = {"damage resistances": "resistance", "damage immunities": "immunity"}.get(label)
    if flag and creature[f"nonmagical_attack_{flag}"].on and "magic" not in text.lower():
        text += ", from nonmagical attacks"
    return text


def _armor_class(options: Node) -> str:
    """The SRD API lists the class with armor or a shield after the one without."""
    worn = [option["value"].text for option in options if option["type"].word == "armor"]
    return worn[-1] if worn else ", ".join(option.inner("value").text for option in options)


def _senses(creature: Node) -> str:
    senses = creature["senses"]
    ranges = [(sense, creature[f"{sense}_range"]) for sense in SENSES if creature[f"{sense}_range"].on]
    return signed_list(ranges + senses.pairs()) if ranges or senses.pairs() else senses.text


def _section(creature: Node, label: str) -> list[Node]:
    if label == "traits":
        return list(creature["special_abilities"] or creature["traits"])
    kind = label.replace(" ", "_").removesuffix("s")
    # The second API has one list for every kind of action, sorted by name.
    actions = [action for action in creature["actions"] if (action["action_type"].word or "action") == kind]
    actions.sort(key=lambda action: (action["order_in_statblock"] or action["order"]).number())
    return actions if label == "actions" else actions + list(creature[label.replace(" ", "_")])


def _entry(section: str, item: Node) -> Entry:
    """A limit on its use stands apart from the name, where a stat block has it in brackets."""
    found, usage = entry(section, item["name"], item.inner("desc")), item["usage"] or item["usage_limits"]
    kind, number = usage["type"].word, (usage["min_value"] or usage["times"] or usage["param"]).text
    limit = f"Recharge {number}-6" if "roll" in kind else f"{number}/Day" if "day" in kind else ""
    limit = "Recharges after a Short or Long Rest" if "rest" in kind else limit
    return found._replace(name=f"{found.name} ({limit})") if limit and "(" not in found.name else found


def block_of(record: Node) -> Block5e:
    creature = _unpacked(record)
    scores = creature["ability_scores"] or creature
    abilities = {ability: name.lower() for ability, name in ABILITIES.items()}
    saves = [(short, creature[f"{name}_save"] or creature["saving_throws"][name]) for short, name in abilities.items()]
    challenge = creature["challenge_rating"] or creature["challenge_rating_decimal"] or creature["cr"]
    size, languages, subtype = creature["size"], creature["languages"], creature["subtype"].text
    figures = {
        "name": creature["name"].text,
        "size type": (size.inner("name") or size["key"]).text,
        "type": creature["type"].inner("name").text + (f" ({subtype})" if subtype else ""),
        "hit points": creature["hit_points"].text,
        "armor class": _armor_class(creature["armor_class"]),
        "initiative": creature["initiative_bonus"].text,
        "speed": speeds(creature["speed"] or creature),
        "challenge": challenge.text,
        "saving throws": signed_list(saves + _prefixed(creature, "saving_throw_")),
        "skills": signed_list(
            (creature["skills"] or creature["skill_bonuses"]).pairs() or _prefixed(creature, "skill_")
        ),
        "senses": _senses(creature),
        "languages": creature["languages_desc"].text
        or ", ".join(one.inner("name").text for one in languages["as_string"] or languages.inner("data")),
        **{short: (scores[name] or creature[f"ability_score_{name}"]).text for short, name in abilities.items()},
        **{label: _defence(creature, label) for label in DEFENCES},
    }
    block = Block5e(figures)
    if creature["legendary_desc"]:
        block.entries.append(entry("legendary actions", Node(""), creature["legendary_desc"]))
    block.entries += [_entry(section, item) for section in SECTIONS for item in _section(creature, section)]
    if "ability_score_strength" in creature:
        block.notes.append("Open5e keeps this creature's traits and actions in other files")
    return block
