"""Special attacks that poison, drain, frighten or call for help."""

import re

from msgspec.structs import replace

from bot.model.abilities import Action, Apply, Call, Choose, Feature, Heal, If, Save, Steps, Trigger
from bot.model.terms import FREE, SELF, Aim, Amount, Lasting, Modifier
from bot.rules.third.content.feats import rage, smite, sneak_attack
from bot.sheets.third.delivery import Made, limited
from bot.sheets.third.effects import afflictions, score_damage
from bot.sheets.third.known import reads
from bot.sheets.third.special import DICE, Special, time_in

_A_MINUTE = Lasting(10)


@reads("poison")
def _poison(special: Special) -> Made | None:
    """A second save follows a minute after the first, whatever its result."""
    text = re.sub(r"^with [^.]*\. ", "", special.text).partition(". ")[0]
    first, _, second = text.partition("secondary")
    initial = afflictions(special, second if first.endswith("initial and ") else first)
    later = afflictions(special, second)
    if not (special.save and (initial or later)):
        return None

    save = Save(*special.save, failed=tuple(initial), against=("poison",))
    if later:
        again = Trigger("ends", (Call("when it runs out", do=(replace(save, failed=tuple(later)),)),))
        effect = Feature("Poison", "calls for a second save after a minute", triggers=(again,))
        failed, passed = (Apply(name, effect, _A_MINUTE) for name in ("poisoned", "envenomed"))
        save = replace(save, failed=(*initial, failed), passed=(passed,))
    when = (*special.with_its_attack, "blow tells", "not target immune to:poison")
    return [Feature("Poison", triggers=(Trigger("has hit", (save,), when),))]


@reads("energy drain")
def _energy_drain(special: Special) -> Made:
    drain = Call("energy drain", {"levels": str(special.number(r"# negative level", 1))})
    if special.says(r"successful grapple check"):
        return [Feature(special.title, triggers=(Trigger("wins grapple", (drain,)),))]
    return [Feature(special.title, triggers=(Trigger("has hit", (drain,), special.with_its_attack),))]


@reads("(?:strength|dexterity|constitution|intelligence|wisdom|charisma) (?:damage|drain)")
def _sapping_touch(special: Special) -> Made | None:
    kills = {"kills": 1} if special.says(r"0 [^.]*dies") else {}
    is_drain = special.title.endswith("drain")
    text = re.sub(r"(?<=[a-z]) damage| drain\b", "", special.text)
    steps = score_damage(re.sub(special.title.lower().split()[0], special.title.lower(), text), doubles=1, **kills)[:1]
    if not steps:
        return None
    if is_drain and special.says(r"gains 5 temporary"):
        steps.append(Heal(Amount("5"), temporary=True, who="user"))
    do = (Save(*special.save, failed=tuple(steps)),) if special.save else tuple(steps)
    return [Feature(special.title, triggers=(Trigger("has hit", do, (*special.with_its_attack, "target lives")),))]


@reads("frightful presence")
def _frightful_presence(special: Special) -> Made:
    lasts, mark = time_in(special.text) or Lasting(dice="5d6"), Apply("immune to frightful presence")
    shaken = Apply("shaken", lasts=lasts)
    fear = (
        If(("target dice at most:4",), (Apply("panicked", lasts=lasts),), (shaken,))
        if special.says("panicked")
        else shaken
    )
    save = Save("will", special.usual_dc("cha"), failed=(fear,), passed=(mark,))
    when = (
        *("target has fewer dice", "not target immune to:frightened", "not target is:dragon"),
        f"not target has from owner:{mark.condition}|shaken|panicked",
    )
    feet = special.number(r"# ft", 30)
    spreads = (Call("to foes around", {"feet": feet}, (If(when, (save,)),)),)
    triggers = (Trigger("has hit", spreads, ("last blow",)), Trigger("has missed", spreads, ("last blow",)))
    action = Action(special.title, (save,), FREE, Aim("around", size=feet, affects="foes", when=when))
    return [Feature(special.title, triggers=triggers), action]


@reads("sneak attack")
def _sneak_attack(special: Special) -> Made | None:
    return [sneak_attack(found[0])] if (found := re.search(DICE, special.text)) else None


@reads("smite (?:good|evil)")
def _smite(special: Special) -> Made:
    damage = special.number(r"extra # (?:points of )?damage|# (?:points of )?extra", min(20, special.stats.level))
    uses = special.number(r"#(?: times)? ?(?:/| per )day", 1)
    return [smite(special.title.split()[1], uses, special.number(r"\+# (?:bonus|charisma)"), damage)]


@reads("rage|blood frenzy|battle frenzy")
def _rage(special: Special) -> Made:
    if uses := special.number(r"#(?: times)? ?(?:/| per )day") if not special.says("takes damage") else 0:
        rounds = special.number(r"# rounds", 5 + special.stats.modifier("con"))
        return [rage(special.title, uses, max(1, rounds), tires=special.title == "Rage")]
    bonus = special.number(r"\+# ", 4) // 2
    raging = Feature(special.title, modifiers=(Modifier(("str", "con"), bonus), Modifier(("ac",), -2)))
    steps = (Apply("rage", raging), Heal(Amount(plus=(f"{bonus} times level",)), temporary=True))
    return [Feature(special.title, triggers=(Trigger("turn start", steps, ("took:any", "can act", "not has:rage")),))]


@reads("summon (?:demon|devil|mephit|undead)")
def _summon(special: Special) -> Made | None:
    """From wording such as "1/day: 2d10 Lemure 50%; 1 Bone Devil 35%", with the names of the bundled monsters."""
    options: dict[str, Steps] = {}
    for count, name, chance in re.findall(rf"({DICE}|\d+) ([A-Z][A-Za-z ()]{{2,40}}) (\d+)%", special.entry.text)[:9]:
        comes = Call("summon", {"name": name, "count": count})
        options[name] = (comes,) if chance == "100" else (Call("percent chance", {"percent": int(chance)}, (comes,)),)
    if not options:
        return None
    steps = (Choose(options),) if len(options) > 1 else next(iter(options.values()))
    return [replace(limited(special, Action(special.title, steps, aim=SELF)), when=("not has:summoned",))]
