"""A character in D&D Beyond's JSON."""

from collections.abc import Iterator

from bot.importing.formats import dndbeyond_attacks as weapons
from bot.importing.formats.dndbeyond_character import Character
from bot.importing.formats.node import Node
from bot.importing.formats.records import distinct_attacks, text_features
from bot.importing.statblocks.notation_5e import Block5e
from bot.model.stats import ABILITIES
from bot.rules.fifth.vocabulary import VOCABULARY
from bot.sheets.kinds import SENSES

_PREPARING = ("Artificer", "Cleric", "Druid", "Paladin", "Wizard")
_SIZES = {"2": "tiny", "3": "small", "4": "medium", "5": "large"}
_DEFENCES = {
    "damage resistances": "resistance",
    "damage immunities": "immunity",
    "damage vulnerabilities": "vulnerability",
}
# Kinds of the values that a player types over: AC, the weapons' figures, and notes, prices and weights.
_CUSTOMS_READ = (
    *("1", "2", "3", "9", "19", "22"),
    *(weapons.NAME, weapons.DAMAGE_BONUS, weapons.HIT_BONUS, weapons.HIT_OVERRIDE),
    *(weapons.SILVERED, weapons.ADAMANTINE, weapons.HEXED),
)
_UNREAD = {
    "customActions": "custom actions",
    "customDefenseAdjustments": "custom defenses",
    "customSenses": "custom senses",
}


def _totals(character: Character) -> dict[str, str]:
    """Every save, so that the class adds none of its own, and the skills that differ from the bare modifier."""
    saves, skills = [], []
    for ability, name in ABILITIES.items():
        subject = f"{name.lower()}-saving-throws"
        extra = character.training(subject, "saving-throws") + character.bonus(subject, "saving-throws")
        saves.append(f"{ability} {character.modifier(ability) + extra:+}")
    for skill, ability in VOCABULARY.skills.items():
        subjects = (skill.replace(" ", "-"), "ability-checks", f"{ABILITIES[ability].lower()}-ability-checks")
        if extra := character.training(*subjects) + character.bonus(*subjects):
            skills.append(f"{skill} {character.modifier(ability) + extra:+}")
    extra = character.training("initiative") + character.bonus("initiative", "ability-checks")
    initiative = f"{character.modifier('dex') + extra:+}"
    return {"saving throws": ", ".join(saves), "skills": ", ".join(skills), "initiative": initiative}


def _spells(data: Node) -> Iterator[str]:
    """Those that it can cast now. A class that prepares its spells lists the unprepared too."""
    preparing = {one["id"].text for one in data["classes"] if one["definition.name"].text in _PREPARING}
    for one in data["classSpells"]:
        prepares = one["characterClassId"].text in preparing and any(spell["prepared"].on for spell in one["spells"])
        for spell in one["spells"]:
            if not prepares or spell["prepared"].on or spell["alwaysPrepared"].on or not spell["definition.level"].on:
                yield spell["definition.name"].text
    yield from (spell["definition.name"].text for _, spells in data["spells"].pairs() for spell in spells)


def _features(data: Node) -> Iterator[Node]:
    for one in data["classes"]:
        if one["subclassDefinition"]:
            yield Node({"name": one["subclassDefinition.name"].text})
        for feature in one["classFeatures"]:
            if feature["definition.requiredLevel"].number() <= one["level"].number():
                yield feature["definition"]
    yield from (option["definition"] for _, options in data["options"].pairs() for option in options)
    yield from (one["definition"] for one in (*data["feats"], *data["race.racialTraits"]))


def _notes(character: Character) -> list[str]:
    data = character.data
    notes = [f"its {what} were not read" for key, what in _UNREAD.items() if data[key]]
    if any(one["typeId"].text not in _CUSTOMS_READ for one in data["characterValues"]):
        notes.append("some values typed over D&D Beyond's own were not read")
    at_times = [
        f"{one['type'].text} {one['subType'].text} ({one['restriction'].text})".replace("-", " ")
        for one in character.conditional
        if one["type"].word in ("bonus", "damage", *_DEFENCES.values())
    ]
    return [*notes, f"not applied, since they hold only at times: {', '.join(at_times)}"] if at_times else notes


def block_of(data: Node) -> Block5e:
    character, race = Character(data), data["race"]
    senses = {sense: character.highest("set-base", sense) + character.highest("sense", sense) for sense in SENSES}
    size = next(iter(character.subjects("size")), race["size"].text or _SIZES.get(race["sizeId"].text, "medium"))
    figures = {
        "name": data["name"].text,
        "size type": size,
        "type": f"humanoid ({(race['baseRaceName'] or race['fullName']).text})",
        "class": ", ".join(f"{name} {level}" for name, level in character.classes.items()),
        "level": str(character.level or ""),
        "hit points": str(character.hit_points()),
        "armor class": str(character.armor_class()),
        "speed": ", ".join(f"{gait} {feet}" for gait, feet in character.speeds().items()),
        "senses": ", ".join(f"{sense} {feet}" for sense, feet in senses.items() if feet),
        "languages": ", ".join(character.subjects("language")).replace("-", " "),
        "spells": ", ".join(dict.fromkeys(_spells(data))),
        **{ability: str(score) for ability, score in character.scores.items()},
        **{label: "; ".join(character.subjects(kind)).replace("-", " ") for label, kind in _DEFENCES.items()},
        **_totals(character),
    }
    block = Block5e(figures, notes=_notes(character), blows=1 + min(character.highest("set", "extra-attacks"), 9))
    block.attacks = distinct_attacks(weapons.attacks_of(character), block.notes)
    shown = (one for one in _features(data) if not one["hideInSheet"].on)
    block.features = text_features(((one["name"].text, one["description"].prose) for one in shown), block.notes)
    return block
