"""What a special attack does to one creature, read from wording such as "4d6 cold, Reflex DC 16 half"."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from bot import dice
from bot.model.abilities import Apply, Call, End, Feature, Heal, Hurt, If, Save, Step, Steps, Trigger, save_ends
from bot.model.stats import ABILITIES
from bot.model.terms import PHYSICAL, Amount, Damage, Lasting, Modifier
from bot.rules.third.content.feats import OUTLASTS_DAMAGE
from bot.sheets.third.special import DICE, SCORE_DAMAGE, Special, damage_in, time_in

_CONDITIONS = {
    "petrified": r"turn(?:s|ed)? to stone|petrified",
    "dead": r"^death\b|\bor dies?\b|damage death",
    "paralyzed": r"\bparalyzed\b|paralysis for|hold (?:monster|person)",
    "asleep": r"\bsleep\b|asleep",
    "slowed": r"\bslowed|slow (?:spell|effect)",
    "confused": r"\bconfused|confusion spell|insanity spell",
    "charmed": r"\bcharmed|charm (?:person|monster)|dominate (?:person|monster)",
    "fascinated": r"fascinated|captivated|hypnotism",
    "diseased": r"incubation|diseased|contract lycanthropy",
    "panicked": r"\bpanicked|by (?:a )?fear(?: spell| \()",
    **{name: rf"\b{name}\b" for name in ("blinded", "dazed", "deafened", "entangled", "exhausted", "fatigued")},
    **{name: rf"\b{name}\b" for name in ("frightened", "nauseated", "prone", "shaken", "sickened", "stunned")},
    **{name: rf"\b{name}\b" for name in ("unconscious", "invisible", "hasted")},
    "turned": r"\brepelled\b",
    "concealed": r"(?<!totally )\bconcealed",
    "totally concealed": r"totally concealed",
}
HEALS = r"(?:heals|cures|regains) "
_OF_THE_MIND = ("charmed", "confused", "fascinated", "turned")
_OF_FEAR = ("frightened", "panicked", "shaken")
_SPARED_BY = {
    r"poison|toxic": "not target immune to:poison",
    r"if it can hear": "not target has:deafened",
    r"elves have immunity": "not target is:elf",
}
_ROLLS = {
    "attack": r"attack",
    "damage": r"damage",
    "ac": r"\bac\b|armor class",
    "save": r"sav(?:e|ing)",
    "check": r"check",
}
_PENALTY = re.compile(r"(-\d) (?:penalty )?(?:on|to) ((?:(?!-\d| for )[a-z, ]){2,60})")
_AFTERWARD = re.compile(r"\. (?=a creature that|creatures that succ|whether or not|once a creature|this is a)")
_ON_A_SUCCESS = ". on a success"
_EACH_ROUND = re.compile(rf"then ({DICE}|\d+)(?: ([a-z]+))? damage (?:each|per) round")
_UNTIL_ATTACKED = (Trigger("attacked", (End(),), ("target is foe",)), Trigger("damaged", (End(),), ("target is foe",)))
_THREATENED = Modifier(("save",), 5, label="threatened", when=("in turns",))


class Effect(NamedTuple):
    steps: Steps
    when: tuple[str, ...]  # whom it can affect


def score_damage(text: str, **given: int) -> list[Step]:
    names = {spelling: name for key, name in ABILITIES.items() for spelling in (key, name.lower())}
    return [
        Call(
            "ability damage",
            {"dice": dice.checked(amount), "kind": f"{names[score]} {drain.strip() or 'damage'}", **given},
        )
        for amount, score, drain in SCORE_DAMAGE.findall(text)[:3]
    ]


def _conditions(special: Special, text: str) -> list[Step]:
    """Each lasts for the first time that is named after it."""
    found = sorted((m.start(), name) for name, pattern in _CONDITIONS.items() if (m := re.search(pattern, text)))
    steps: list[Step] = []
    triggers: tuple[Trigger, ...] = (save_ends(*special.save),) if special.save and "saving each round" in text else ()
    triggers += _UNTIL_ATTACKED if "until attacked" in text else ()
    traits = (OUTLASTS_DAMAGE,) if "captivated" in text else ()
    for at, name in found:
        is_fear_spell = name == "panicked" and "panicked" not in text
        lasts = time_in(re.sub(r"^(\w+) (?=\d)", r"\1 for ", text[at:]))
        if is_fear_spell and not lasts:
            lasts = Lasting(special.number(r"caster level #", special.stats.level))
        steps.append(
            Apply(
                name,
                Feature(name, triggers=triggers, traits=traits) if triggers or traits else None,
                None if name in ("dead", "prone", "diseased") or lasts == Lasting() else lasts,
            )
        )
    return steps


def _lingering(special: Special, text: str) -> list[Step]:
    """Penalties, and damage that goes on."""
    modifiers = tuple(
        Modifier(rolls, int(amount))
        for amount, what in _PENALTY.findall(text)
        if (rolls := tuple(roll for roll, pattern in _ROLLS.items() if re.search(pattern, what)))
    )
    ongoing = _EACH_ROUND.search(text)
    harm = damage_in(ongoing[0].removeprefix("then ")) if ongoing else ()
    triggers: tuple[Trigger, ...] = (Trigger("turn start", (Hurt(harm, who="user"),)),) if harm else ()
    if not (modifiers or triggers):
        return []
    start = ongoing.start() if ongoing else text.index("-")
    triggers += (save_ends(*special.save),) if special.save and "saving each round" in text else ()
    effect = Feature(special.title, modifiers=modifiers, triggers=triggers)
    if special.title.lower() == "engulf":
        return [Apply("engulfed", effect, held=True)]
    return [Apply(special.title.lower(), effect, time_in(text[start:]))]


def afflictions(special: Special, text: str) -> list[Step]:
    """All that it does besides hit point damage."""
    conditions = _conditions(special, text)
    if "incubation" in text:  # the rest comes long after the fight
        return [Apply("diseased")]
    steps = [*score_damage(text), *conditions, *_lingering(special, text)]
    if levels := re.search(rf"({DICE}|\d) negative level", text):
        steps.append(Call("energy drain", {"levels": levels[1]}))
    if gain := re.search(r"gains (\d+) temporary hit points", text):
        steps.append(Heal(Amount(gain[1]), temporary=True, who="user"))
    if healing := re.search(rf"{HEALS}({DICE}|\d+)", text):
        steps.append(Heal(Amount(healing[1])))
    return steps


def _spared(special: Special, steps: list[Step], *, has_damage: bool) -> list[str]:
    names = {step.condition for step in steps if isinstance(step, Apply)}
    when = []
    is_of_the_body = special.save and special.save[0] == "fortitude" and not has_damage
    if is_of_the_body or special.says(r"^living|living (?:creatures?|foe|opponents?) only"):
        when.append("target lives")
    if names.intersection(_OF_FEAR) or special.says(r"with fear|fear effect"):
        when.append("not target immune to:frightened")
    if names.intersection(_OF_THE_MIND) or special.says(r"mind-?affecting"):
        when.append("not target immune to:mind-affecting")
    when += [predicate for wording, predicate in _SPARED_BY.items() if special.says(wording)]
    if most := special.number(r"# (?:hit dice|hd) or (?:fewer|less)|# or fewer (?:hit dice|hd)"):
        when.append(f"target dice at most:{most}")
    elif under := special.number(r"(?:less|fewer) than # (?:hit dice|hd)"):
        when.append(f"target dice at most:{under - 1}")
    if special.says(r"humanoid or giant"):
        when.append("target is:humanoid|giant")
    elif special.says(r"humanoids only"):
        when.append("target is:humanoid")
    if kin := re.search(r"except (demon|devil|archon|outsider|dragon)s", special.text):
        when.append(f"not target is:{kin[1]}")
    elif special.says(r"other than|\(except|except its kind|except other"):
        when.append("not target is kin")
    return when


def _harm(special: Special, text: str) -> tuple[Damage, ...]:
    harm = damage_in(re.sub(rf"every {DICE}", "", _EACH_ROUND.sub("", text)))
    if special.is_spell or special.kind == "su":  # with a weapon's type, it would meet damage reduction
        return tuple(replace(part, type="") if part.type in PHYSICAL else part for part in harm)
    return harm


def _cure(special: Special, amount: str) -> Effect:
    sears = Save(*special.save or ("will", 0), damage=(Damage(amount),), half=True)
    return Effect((If(("target lives",), (Heal(Amount(amount)),), (sears,)),), ("target lives or target is:undead",))


def read_effect(special: Special) -> Effect | None:
    """None if the wording names nothing that can be run."""
    if re.fullmatch(r"cure \w+ wounds", special.title.lower()) and (found := re.search(DICE, special.text)):
        return _cure(special, dice.checked(found[0]))
    text, _, on_success = _AFTERWARD.split(special.text)[0].partition(_ON_A_SUCCESS)
    is_healing = re.search(rf"{HEALS}\d", text) or "incubation" in text
    harm = () if is_healing else _harm(special, text)
    failed, passed = afflictions(special, text), afflictions(special, on_success)
    if lesser := _harm(special, on_success):
        passed.append(Hurt(lesser))
    if not (harm or failed):
        return None
    when = _spared(special, failed, has_damage=bool(harm))
    if special.save is None:
        return Effect((*([Hurt(harm)] if harm else []), *failed), tuple(when))
    if special.says(r"by (?:a )?fear(?: spell| \()"):
        passed.append(Apply("shaken", lasts=Lasting(1)))
    if special.says(r"24 hours") and special.says(r"same|immune"):
        mark = Apply(f"immune to {special.title.lower()}")
        when.append(f"not target has from owner:{mark.condition}")
        passed.append(mark)
        failed += [mark] if special.says(r"whether or not") else []
    if first := next((step for step in failed if isinstance(step, Apply) and not harm), None):
        when.append(f"not target has from owner:{first.condition}")
    is_certain = special.says(r"damage, and then")  # the save is only against what follows
    save = Save(
        *special.save,
        damage=() if is_certain else harm,
        half=bool(harm) and not is_certain and special.says(r"\bhal(?:f|ve)\b"),
        failed=tuple(failed),
        passed=tuple(passed),
        modifiers=(_THREATENED,) if special.says(r"\+5 if threatened") else (),
    )
    if is_certain:
        return Effect((Hurt(harm), If(tuple(when), (save,)) if when else save), ())
    return Effect((save,), tuple(dict.fromkeys(when)))
