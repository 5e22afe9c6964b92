"""A monster of Open5e's first API, or a creature of its second."""

from bot.importing.formats.node import Node, entry, signed_list, speeds
from bot.importing.statblocks.notation_5e import DEFENCES, SECTIONS
from bot.model.stats import ABILITIES


def _entries(items: list[Node]) -> str:
    return "\n".join(entry(item["name"].text, item.inner("desc").text) for item in items)


def _defence(creature: Node, label: str) -> str:
    key = label.replace(" ", "_")
    holder = creature["resistances_and_immunities"] or creature
    # The second API's lists drop "from nonmagical attacks"; its display text or its older flags keep that.
    text = holder[f"{key}_display"].text or ", ".join(item.inner("key").text for item in holder[key])
    flag = {"damage resistances": "resistance", "damage immunities": "immunity"}.get(label)
    if flag and creature[f"nonmagical_attack_{flag}"].on and "magic" not in text.lower():
        text += ", from nonmagical attacks"
    return text


def _section(creature: Node, label: str) -> list[Node]:
    if label == "traits":
        return list(creature["special_abilities"] or creature["traits"])
    kind = label.upper().replace(" ", "_").removesuffix("S")
    # The second API has one list for every kind of action, sorted by name.
    actions = [action for action in creature["actions"] if (action["action_type"].text or "ACTION") == kind]
    actions.sort(key=lambda action: (action["order_in_statblock"] or action["order"]).number())
    return actions if label == "actions" else actions + list(creature[label.replace(" ", "_")])


def block_of(creature: Node, notes: list[str]) -> dict[str, str]:
    scores = creature["ability_scores"] or creature
    abilities = {ability: name.lower() for ability, name in ABILITIES.items()}
    saves = [(short, creature[f"{name}_save"] or creature["saving_throws"][name]) for short, name in abilities.items()]
    ranges = [sense for sense in ("blindsight", "tremorsense") if creature[f"{sense}_range"].on]
    challenge = creature["challenge_rating"] or creature["challenge_rating_decimal"] or creature["cr"]
    size, languages = creature["size"], creature["languages"]
    notes += ["proficiencies not read"] * bool(creature["proficiencies"])
    return {
        "name": creature["name"].text,
        "size type": (size.inner("name") or size["key"]).text,
        "hit points": creature["hit_points"].text,
        "armor class": creature["armor_class"].text,
        "initiative": creature["initiative_bonus"].text,
        "speed": speeds(creature["speed"]),
        "challenge": challenge.text,
        "saving throws": signed_list(saves),
        "skills": signed_list((creature["skills"] or creature["skill_bonuses"]).pairs()),
        "senses": ", ".join([*ranges, *(sense for sense, _ in creature["senses"].pairs()), creature["senses"].text]),
        "languages": ", ".join(
            language.inner("name").text for language in languages["as_string"] or languages.inner("data")
        ),
        **{short: scores[name].text for short, name in abilities.items()},
        **{label: _defence(creature, label) for label in DEFENCES},
        **{label: _entries(_section(creature, label)) for label in SECTIONS},
    }
