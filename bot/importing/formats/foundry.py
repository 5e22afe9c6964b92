"""An actor exported from Foundry's dnd5e system."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from bot.errors import Refusal
from bot.importing.formats.foundry_actor import Actor, Underived, system_of
from bot.importing.formats.foundry_attacks import attack_prose, feet
from bot.importing.formats.node import Node, entry
from bot.model.stats import ABILITIES
from bot.model.terms import PHYSICAL
from bot.rules.fifth.vocabulary import VOCABULARY
from bot.sheets.text import quoted

_SKILLS = {skill[:3]: skill for skill in VOCABULARY.skills} | {
    "itm": "intimidation",
    "prc": "perception",
    "prf": "performance",
    "per": "persuasion",
    "slt": "sleight of hand",
}
_DEFENCES = {
    "damage vulnerabilities": "dv",
    "damage resistances": "dr",
    "damage immunities": "di",
    "condition immunities": "ci",
}
_BYPASSES = {"mgc": "nonmagical", "sil": "silvered", "ada": "adamantine"}
_SECTIONS = {"action": "actions", "bonus": "bonus actions", "reaction": "reactions", "legendary": "legendary actions"}
_LINK = re.compile(r"\[\[/item ([^\[\]]*)\]\](?:\{([^{}]*)\})?|@UUID\[[^\[\]]*\]\{([^{}]*)\}")


@contextmanager
def _or_noted(what: str, notes: list[str]) -> Iterator[None]:
    try:
        yield
    except Underived as reason:
        notes.append(f"{what} not read: {reason}")


def _defences(trait: Node) -> str:
    harms = [harm.text for harm in trait["value"]]
    text = ", ".join("nonmagical" if harm == "physical" else harm for harm in harms)
    if trait["bypasses"] and any(harm in PHYSICAL for harm in harms):
        text += " from nonmagical " + " ".join(_BYPASSES.get(way.text, "") for way in trait["bypasses"])
    return f"{text}; {trait['custom'].text}"


def _own_or_racial(actor: Actor, group: str, inner: str, keys: tuple[str, ...]) -> str:
    """Speeds or senses. An empty one comes from the character's race."""
    holders = [actor.system["attributes"][group], *(race[group] for race in actor.owned("race"))]
    found: dict[str, str] = {}
    for holder in reversed(holders):
        values = holder[inner] or holder
        found |= {key: feet(values[key], holder["units"]) for key in keys if values[key]}
    return ", ".join(f"{key} {value}" for key, value in found.items() if value != "0" or key == "walk")


def _bonuses(actor: Actor, notes: list[str]) -> dict[str, str]:
    """Those that differ from the bare modifier."""
    system, general = actor.system, actor.system["bonuses.abilities"]
    totals: dict[str, list[str]] = {"saving throws": [], "skills": [], "initiative": []}

    def add(label: str, name: str, ability: str, training: Node, *formulas: Node) -> None:
        with _or_noted(name or label, notes):
            extra = actor.trained(training) + actor.total(*formulas)
            if extra or ability != VOCABULARY.skills.get(name, name or "dex"):
                totals[label].append(f"{name} {actor.modifiers.get(ability, 0) + extra:+}")

    for ability in ABILITIES:
        score = system["abilities"][ability]
        add("saving throws", ability, ability, score["proficient"], score["bonuses.save"], general["save"])
    for key, skill in system["skills"].pairs():
        name = _SKILLS.get(key, key)
        ability = skill["ability"].text or VOCABULARY.skills.get(name, "")
        add("skills", name, ability, skill["value"], skill["bonuses.check"], general["check"], general["skill"])
    initiative = system["attributes.init"]
    add(
        "initiative",
        "",
        initiative["ability"].text or "dex",
        Node(None),
        initiative["bonus"] or initiative["roll.bonus"],
    )
    return {label: ", ".join(listed) for label, listed in totals.items()}


def _sections(actor: Actor, notes: list[str]) -> dict[str, str]:
    sections: dict[str, list[str]] = {}
    weapons = sorted(actor.items["weapon"], key=lambda weapon: not system_of(weapon)["equipped"].on)
    for document in (*weapons, *actor.items["feat"]):
        name, item = document["name"].text, system_of(document)
        with _or_noted(name, notes):
            attack = attack_prose(actor, item)
            used = next((one for _, one in item["activities"].pairs()), item)["activation.type"].text
            label = "actions" if attack or name == "Multiattack" else _SECTIONS.get(used, "traits")
            prose = _LINK.sub(lambda link: link[2] or link[1] or link[3] or "", item["description.value"].text)
            # Foundry rolls from the item's figures, so an attack in the description alone is not one.
            sections.setdefault(label, []).append(entry(name, attack or prose.replace("Attack:", "")))
    notes += ["spells not read"] * bool(actor.owned("spell"))
    return {label: "\n".join(lines) for label, lines in sections.items()}


def block_of(document: Node, notes: list[str]) -> dict[str, str]:
    if (system := document["_stats.systemId"].text) not in ("", "dnd5e"):
        raise Refusal(f"It is an actor of the Foundry system {quoted(system)}. Only dnd5e actors can be read.")
    actor = Actor(document)
    traits, health = actor.system["traits"], actor.system["attributes.hp"]
    block = {
        "name": document["name"].text,
        "size type": traits["size"].text,
        "hit points": health["max"].text,
        "challenge": str(actor.level or ""),
        "speed": _own_or_racial(actor, "movement", "speeds", ("walk", "fly", "swim", "climb", "burrow")),
        "senses": _own_or_racial(actor, "senses", "ranges", ("blindsight", "tremorsense")),
        "languages": ", ".join(
            [
                *({"deep": "deep speech"}.get(one.text, one.text) for one in traits["languages.value"]),
                traits["languages.custom"].text,
            ]
        ),
        **{ability: actor.system[f"abilities.{ability}.value"].text for ability in ABILITIES},
        **{label: _defences(traits[key]) for label, key in _DEFENCES.items()},
    }
    with _or_noted("armor class", notes):
        block["armor class"] = str(actor.armor_class())
    if not health["max"]:
        with _or_noted("hit points", notes):
            block["hit points"] = str(actor.hit_points() or "")
    if not block["hit points"] and health["value"]:
        block["hit points"] = health["value"].text
        notes.append("no maximum hit points given, so the current ones were taken")
    owners = (document, *(item for kind in ("weapon", "feat", "equipment", "race") for item in actor.items[kind]))
    effects = [effect for owner in owners for effect in owner["effects"] if not effect["disabled"].on]
    if effects:
        notes.append(f"effects not applied: {', '.join((one['name'] or one['label']).text for one in effects)}")
    return block | _bonuses(actor, notes) | _sections(actor, notes)
