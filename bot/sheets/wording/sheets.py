"""Whole entries: a sheet's abilities, its spellcasting, and a spell."""

from msgspec.structs import replace

from bot.model.abilities import Feature
from bot.model.casting import Casting, Spell
from bot.model.narration import listing, plural, strong
from bot.model.stats import Stats
from bot.sheets.wording.abilities import action_text, feature_text, rider_text, steps_text, trigger_text
from bot.sheets.wording.terms import aim_text, roll_name, sentence


def casting_text(casting: Casting) -> str:
    figures = [roll_name(casting.ability)]
    if casting.level:
        figures.append(f"caster level {casting.level}")
    if casting.dc:
        figures.append(f"DC {casting.dc}")
    if casting.attack is not None:
        figures.append(f"{casting.attack:+} to hit")
    parts = [", ".join(figures)]
    if casting.slots:
        parts.append(f"slots by level: {', '.join(map(str, casting.slots))}")
    if casting.spells:
        parts.append(f"spells: {', '.join(casting.spells)}")
    groups: dict[tuple[int, str], list[str]] = {}
    for name, uses in casting.innate.items():
        groups.setdefault((uses, casting.shared.get(name, "")), []).append(name)
    for (uses, pool), names in sorted(groups.items()):
        often = f"{uses} a day {'in all' if pool else 'each'}" if uses else "at will"
        parts.append(f"{often}: {', '.join(names)}")
    return " ".join(map(sentence, parts))


def _with_text_marked(feature: Feature, stats: Stats) -> Feature:
    """A sheet keeps as text only what is not run. Shown bare, that would look as if it had been understood."""
    is_about_an_attack = any(attack.name == feature.name for attack in stats.attacks)
    is_about_spells = stats.casting and feature.name.endswith("Spellcasting")
    is_all_text = feature == Feature(feature.name, feature.text) and not (is_about_an_attack or is_about_spells)
    mark = "Not run, so for the GM to judge" if is_all_text else "For the GM"
    return replace(feature, text=f"{mark}: {feature.text}") if feature.text else feature


def ability_lines(stats: Stats) -> list[str]:
    """A line for each attack with a rider, each feature and action, and each way of casting."""
    entries = [(attack.name, text) for attack in stats.attacks if (text := rider_text(attack))]
    entries += [(feature.name, feature_text(_with_text_marked(feature, stats))) for feature in stats.features]
    entries += [(action.name, action_text(action)) for action in stats.actions]
    entries += [("Spellcasting", casting_text(casting)) for casting in stats.casting]
    if stats.spells:
        entries.append(("Spells", sentence(", ".join(stats.spells))))
    return [f"{strong(f'{name}.')} {text}".strip() for name, text in entries]


def spell_lines(spell: Spell) -> list[str]:
    action = spell.action
    kind = f"level {spell.level} {spell.school}" if spell.level else f"{spell.school} cantrip"
    duration = f"concentration, up to {spell.duration}" if action.concentration else spell.duration
    seen = ", in the caster's sight" if spell.needs_sight else ""
    figures = {
        "Casting time": (spell.time or plural(1, action.cost.takes)) + (", or as a ritual" if spell.ritual else ""),
        "Range": spell.range,
        "Components": ", ".join(spell.components),
        "Duration": duration or "instant",
        "Targets": f"{aim_text(action.aim)}{seen}" if action.aim.shape != "self" else "",
    }
    lines = [sentence(f"{kind} ({listing(spell.classes)})")]
    lines += [f"{strong(f'{label}:')} {text}" for label, text in figures.items() if text]
    lines += [sentence(trigger_text(trigger)) for trigger in spell.triggers] or [steps_text(action.steps)]
    return [line for line in (*lines, action.text) if line]
