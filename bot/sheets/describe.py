"""A sheet in the typed syntax, which `build` reads back to the same sheet."""

from itertools import groupby

from bot.model.abilities import Attack
from bot.model.stats import ABILITIES, Stats
from bot.model.terms import Damage, Defence
from bot.model.vocabulary import Vocabulary
from bot.sheets.attacks import plain_attack
from bot.sheets.routines import read_attacks
from bot.sheets.text import uses_thac0
from bot.sheets.weapons import weapon_named

_WITHOUT = {"ranged": "melee", "two-handed": "one-handed"}


def _differences(attack: Attack, plain: Attack) -> list[str]:
    said: list[str] = [name for name in attack.properties if name not in plain.properties]
    said += [_WITHOUT.get(name, f"not {name}") for name in plain.properties if name not in attack.properties]
    if attack.reach != plain.reach:
        said.append(f"reach {attack.reach}")
    if (attack.range, attack.long_range) != (plain.range, plain.long_range):
        if attack.range and attack.melee and "thrown" not in attack.properties and "melee" not in said:
            said.append("melee")  # a range alone would make it ranged
        said.append(f"range {attack.range}" + (f"/{attack.long_range}" if attack.long_range else ""))
    if attack.threat != plain.threat:
        said.append(f"{attack.threat}-20")
    if attack.multiplier != plain.multiplier:
        said.append(f"crit x{attack.multiplier}")
    if attack.length != plain.length:
        said.append("length none" if attack.length is None else f"length {attack.length:.7g}")
    return said


def _is_usual(part: Damage) -> bool:
    """Damage that needs something more, such as a run-up, is worded with the attack's rider."""
    return all(text.startswith("not ") for text in part.when)


def attack_text(attack: Attack, words: Vocabulary | None = None) -> str:
    """With `words`, only what the weapon's name does not bring; without, every property."""
    parts = [f"{part.dice} {part.type}".strip() for part in attack.damage if _is_usual(part)]
    if words and parts and not attack.damage[0].type and weapon_named(attack.name, words).damage_type:
        parts[0] += " untyped"
    plain = plain_attack(attack.name, words) if words else Attack(attack.name, 0, ())
    return " ".join(
        [attack.name, f"{attack.bonus:+}", " plus ".join(parts) or "no damage", *_differences(attack, plain)]
    )


def routine_text(stats: Stats) -> str:
    runs = ((blow, len(list(same))) for blow, same in groupby(stats.routine))
    return ", ".join(
        blow.attack + (f" x{times}" if times > 1 else "") + ("" if blow.bonus is None else f" {blow.bonus:+}")
        for blow, times in runs
    )


def defence_text(defence: Defence) -> str:
    unless = " or ".join(defence.unless)
    if defence.kind == "resist" and defence.against == "physical" and defence.amount:
        return f"dr {defence.amount}/{unless or '-'}"
    amount = f" {defence.amount}" if defence.amount else ""
    return f"{defence.kind} {defence.against}{amount}" + (f" unless {unless}" if unless else "")


def _attacks_text(stats: Stats, words: Vocabulary) -> str:
    text = "; ".join(attack_text(attack, words) for attack in stats.attacks)
    if stats.routine or ("(2)" in text and read_attacks(text, words)[1]):
        return f"{text}; multiattack: {routine_text(stats) or 'none'}"
    return text


def _speed_text(stats: Stats) -> str:
    others = (f"{gait} {feet}" for gait, feet in stats.speeds.items() if gait != "walk")
    return ", ".join([str(stats.speeds.get("walk", stats.speed)), *others])


def _challenge_text(stats: Stats, words: Vocabulary) -> str:
    has_experience = stats.challenge and words.experience_by_challenge
    return f"{stats.challenge} ({stats.experience:,} XP)" if has_experience else stats.challenge


def fields_of(stats: Stats, words: Vocabulary) -> dict[str, str]:
    """Every typed key but `abilities`; blank where there is nothing to say."""
    hit_dice = f"{stats.level}{stats.hit_dice_bonus:+}" if stats.hit_dice_bonus else str(stats.level or "1/2")
    return {
        "name": stats.name,
        "size": stats.size,
        "hp": str(stats.max_hp),
        "ac": str(stats.ac),
        "speed": _speed_text(stats),
        "type": f"{stats.type} ({', '.join(stats.tags)})" if stats.tags else stats.type,
        "challenge": _challenge_text(stats, words),
        "class": ", ".join(f"{one.name} {one.level}" for one in stats.classes),
        "senses": ", ".join(f"{sense} {feet}" for sense, feet in sorted(stats.senses.items())),
        "spells": ", ".join(stats.spells),
        "level": hit_dice if uses_thac0(words) else str(stats.level),
        **{ability: str(stats.scores.get(ability, 10)) for ability in ABILITIES},
        "bonuses": ", ".join(
            f"{key} {total}" if uses_thac0(words) or key == "touch ac" else f"{key} {total:+}"
            for key, total in stats.bonuses.items()
        ),
        "attacks": _attacks_text(stats, words),
        "traits": ", ".join([*stats.traits, *map(defence_text, stats.defences)]),
        "languages": ", ".join(stats.languages),
    }
