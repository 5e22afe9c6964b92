"""An actor exported from Foundry's dnd5e system."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.importing.formats.foreign import not_read
from bot.importing.formats.foundry_actor import Actor
from bot.importing.formats.foundry_attacks import attack_of
from bot.importing.formats.foundry_effects import system_of
from bot.importing.formats.foundry_formulas import Underived
from bot.importing.formats.foundry_text import description_of, entry_of, rider_of
from bot.importing.formats.node import Node
from bot.importing.formats.records import distinct_attacks, text_features
from bot.importing.statblocks.notation_5e import Block5e
from bot.model.stats import ABILITIES
from bot.model.terms import PHYSICAL
from bot.rules.fifth.vocabulary import VOCABULARY
from bot.sheets.kinds import SENSES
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
_EXTRA_ATTACKS = {"extra attack": 2, "two extra attacks": 3, "three extra attacks": 4}
_FIGHTER_LEVELS_WITH_AN_ATTACK = (5, 11, 20)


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


def _distances(actor: Actor, group: str, keys: tuple[str, ...], notes: list[str]) -> str:
    """Speeds or senses."""
    found, given = [], actor.system["attributes"][group]
    for key in keys:
        with _or_noted(key, notes):
            if given[key] and ((feet := actor.total(given[key])) or key == "walk"):
                found.append(f"{key} {feet and feet + actor.total(given['bonus'])}")
    return ", ".join(found)


def _bonuses(actor: Actor, notes: list[str]) -> dict[str, str]:
    """Those that differ from the bare modifier."""
    system, general = actor.system, actor.system["bonuses.abilities"]
    totals: dict[str, list[str]] = {"saving throws": [], "skills": [], "initiative": []}

    def add(label: str, name: str, ability: str, training: Node, *formulas: Node) -> None:
        with _or_noted(name or label, notes):
            extra = actor.trained(training) + actor.total(*formulas)
            is_stated = label != "skills" and bool(actor.classes) and not actor.is_npc  # or its class would add to it
            if extra or is_stated or ability != VOCABULARY.skills.get(name, name or "dex"):
                totals[label].append(f"{name} {actor.modifiers.get(ability, 0) + extra:+}")

    for ability in ABILITIES:
        score = system["abilities"][ability]
        add("saving throws", ability, ability, score["proficient"], score["bonuses.save"], general["save"])
    for key, skill in system["skills"].pairs():
        name = _SKILLS.get(key, key)
        ability = skill["ability"].word or VOCABULARY.skills.get(name, "")
        add("skills", name, ability, skill["value"], skill["bonuses.check"], general["check"], general["skill"])
    initiative = system["attributes.init"]
    bonus = initiative["bonus"] or initiative["roll.bonus"]
    # Alert adds the proficiency bonus in the rules of 2024, and 5 in those of 2014.
    is_modern = any(system_of(item)["source.rules"].text == "2024" for item in actor.items["class"])
    alert = Node(("@prof" if is_modern else 5) if initiative["alert"].on else None)
    add("initiative", "", initiative["ability"].word or "dex", Node(None), bonus, alert)
    return {label: ", ".join(listed).strip() for label, listed in totals.items()}


def _add_items(actor: Actor, block: Block5e) -> None:
    weapons = sorted(actor.items["weapon"], key=lambda weapon: not system_of(weapon)["equipped"].on)
    attacks, texts = [], []
    for document in (*weapons, *actor.items["feat"]):
        name, item, attack = document["name"].text, system_of(document), None
        with _or_noted(f"the attack of {name}", block.notes):
            attack = attack_of(actor, name, item)
        if attack:
            attacks.append(attack)
            block.entries += rider_of(actor, attack.name, item) if actor.is_npc else []
        elif actor.is_npc:
            block.entries.append(entry_of(actor, name, item))
        else:
            texts.append((name, description_of(actor, item)))
    block.attacks = distinct_attacks(attacks, block.notes)
    block.features = text_features(texts, block.notes)


def _blows(actor: Actor) -> int:
    by_name = [_EXTRA_ATTACKS.get(feat["name"].text.lower(), 1) for feat in actor.items["feat"]]
    return max(
        [1 + sum(actor.classes.get("Fighter", 0) >= level for level in _FIGHTER_LEVELS_WITH_AN_ATTACK), *by_name]
    )


def _character_figures(actor: Actor) -> dict[str, str]:
    return {
        "class": ", ".join(f"{name} {level}" for name, level in actor.classes.items()),
        "level": str(sum(actor.classes.values()) or ""),
        "spells": ", ".join(spell["name"].text for spell in actor.items["spell"] if _is_ready(system_of(spell))),
    }


def _is_ready(spell: Node) -> bool:
    """A spell that waits unprepared in a spellbook is not."""
    if "prepared" in spell:
        return spell["prepared"].on or not spell["level"].on or spell["method"].text != "spell"
    return spell["preparation.prepared"].on or not spell["level"].on or spell["preparation.mode"].text != "prepared"


def _hit_points(actor: Actor, notes: list[str]) -> str:
    health = actor.system["attributes.hp"]
    if health["max"].on:
        return health["max"].text
    with _or_noted("hit points", notes):
        if derived := actor.hit_points():
            return str(derived)
    notes.append("no maximum hit points given, so the current ones were taken")
    return health["value"].text


def block_of(document: Node) -> Block5e:
    if (system := document["_stats.systemId"].text) not in ("", "dnd5e"):
        raise not_read(f"an actor of the Foundry system {quoted(system)}", "Only dnd5e actors can be read.")
    actor = Actor(document)
    notes = [f"effects not applied: {', '.join(actor.unapplied)}"] if actor.unapplied else []
    traits, kind = actor.system["traits"], actor.system["details.type"]
    languages = [{"deep": "deep speech"}.get(one.text, one.text) for one in traits["languages.value"]]
    tags = ", ".join(filter(None, (kind["subtype"].text, "swarm" if kind["swarm"] else "")))
    figures = {
        "name": actor.name,
        "size type": traits["size"].text,
        "type": f"{kind.inner('value').text} ({tags})",
        "hit points": _hit_points(actor, notes),
        "speed": _distances(actor, "movement", ("walk", "fly", "swim", "climb", "burrow"), notes),
        "senses": _distances(actor, "senses", SENSES, notes),
        "languages": ", ".join([*languages, traits["languages.custom"].text]),
        **{ability: str(score) for ability, score in actor.scores.items()},
        **{label: _defences(traits[key]) for label, key in _DEFENCES.items()},
        **({"challenge": actor.system["details.cr"].text} if actor.is_npc else _character_figures(actor)),
        **_bonuses(actor, notes),
    }
    with _or_noted("armor class", notes):
        figures["armor class"] = str(actor.armor_class())
    block = Block5e(figures, notes=notes, blows=_blows(actor))
    _add_items(actor, block)
    if actor.is_npc and actor.items["spell"] and not any("cast" in one.text + one.name for one in block.entries):
        figures["spells"] = ", ".join(spell["name"].text for spell in actor.items["spell"])
    return block
