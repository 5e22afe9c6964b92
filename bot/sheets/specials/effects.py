"""What a special attack does to its victim, and the save against it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.model.abilities import Apply, Attack, Call, Feature, Heal, Hurt, If, Save, Step, Steps, Strike, Trigger
from bot.model.stats import Stats
from bot.model.terms import Amount, Damage, Modifier
from bot.sheets.attacks import rollable
from bot.sheets.specials.scanner import DICE, DURATION, TYPE, Scanner, lasting

_SAVES = {
    "poison": "poison save",
    "paralysis": "paralysis save",
    "death": "death save",
    r"(?:dragon )?breath(?: weapons?)?": "breath save",
    "petrification|polymorph|stone": "petrification save",
    "aimed magic items|wands?|rods?": "wand save",
    "spells?|magic": "spell save",
}
_KINDS = "|".join(_SAVES)
_SAVE = (
    rf"saves?(?: \([^()]*\))? vs (?P<kind>{_KINDS})|(?P<first>{_KINDS}) save"
    r"|\bsaves?(?=(?: at [+-]\d)? (?:or|for|negates)\b)"
)
_CONDITIONS = {
    r"(?:be|is|are|become) paralyzed|(?:causes?|inflicts) (?:a magical )?paralysis(?: upon the victim)?": "paralyzed",
    r"turned to stone|petrified": "petrified",
    r"(?:be|is|are) (?:temporarily |permanently )?blinded": "blinded",
    r"(?:be|is|are) deafened": "deafened",
    r"(?:be|is|are) stunned": "stunned",
    r"(?:be|is|are) charmed": "charmed",
    r"(?:be|is|are) confused": "confused",
    r"(?:be|is|are) slowed": "slowed",
    r"(?:be|is|are) hasted": "hasted",
    r"(?:be|is|are) (?:automatically \(no save\) )?(?:entangled|restrained)": "entangled",
    r"(?:be|is|are) disarmed": "disarmed",
    r"(?:be|is|are) diseased|suffer a disease": "diseased",
    r"(?:be|is|are) knocked prone|falls? prone": "prone",
    r"falls? (?:asleep|into (?:a )?magical sleep)|put to sleep": "asleep",
    r"pass(?:es)? out|falls? unconscious": "unconscious",
    r"\bflees?\b|(?:be|is|are) frightened": "frightened",
    r"(?:becomes?|turns?) invisible": "invisible",
}
_PANIC = Feature("frightened", "runs from what it fears", traits=("only moves",))
_ABILITIES = {"strength": "str", "dexterity": "dex", "intelligence": "int", "wisdom": "wis"}
_DAMAGE = rf"(?P<dice>{DICE}) (?:(?:extra|additional|more) )?(?:(?P<type>{TYPE}) )?damage"
MOST_BLOWS = 12


class Effect(NamedTuple):
    at: int  # where in the wording
    step: Step


def _damage(found: re.Match[str], usual: str) -> Damage:
    return Damage(rollable(found["dice"]), found["type"] or usual)


def _hold(scan: Scanner, name: str) -> Iterator[Effect]:
    ongoing = scan.take(rf"{_DAMAGE} (?:each|per|every|a) round")
    grip = scan.take(r"\b(?:(?P<latch>latches on)|(?P<gulp>swallows)|(?<!that it )holds|grabs)\b(?! person| monster)")
    if not (found := grip or ongoing):
        return
    traits = [scan.take(r"(?:minor|major) test"), scan.take(r"cannot attack")]
    penalty = scan.take(r"fights at (-\d)")
    hurts = [Trigger("turn start", (Hurt((_damage(ongoing, ""),), who="user"),), watches="source")] if ongoing else []
    marks = tuple(trait[0] for trait in traits if trait) + (() if traits[0] else ("no escape",))
    modifiers = (Modifier(("attack",), int(penalty[1])),) if penalty else ()
    effect = Feature(name, modifiers=modifiers, triggers=tuple(hurts), traits=marks)
    condition = "bleeding" if not grip or grip["latch"] else "swallowed" if grip["gulp"] else "grappled"
    yield Effect(found.start(), Apply(condition, effect, held=bool(grip)))


def _harms(scan: Scanner, stats: Stats, name: str) -> Iterator[Effect]:
    named = scan.has(rf"\b{TYPE}\b(?<!vs poison)|flame|frost|steam")
    usual = {"flame": "fire", "frost": "cold", "steam": "fire"}.get(named[0], named[0]) if named else ""
    usual = "" if usual in ("piercing", "slashing", "bludgeoning") else usual
    is_shot = scan.has(r"within \d{2,4} ft")
    for blows in scan.take_all(rf"(\d{{1,2}}) more attacks?(?: at (\+\d))? for {_DAMAGE}"):
        blow = Strike(
            own=Attack(
                name, int(blows[2] or 0), (_damage(blows, ""),), ("natural", "ranged") if is_shot else ("natural",)
            )
        )
        yield from [Effect(blows.start(), blow)] * min(int(blows[1]), MOST_BLOWS)
    for gain in scan.take_all(rf"(it )?(?:heals|cures|regains) ({DICE})(?: hp| damage)?"):
        yield Effect(gain.start(), Heal(Amount(rollable(gain[2])), who="user" if gain[1] else "target"))
    for found in scan.take_all(rf"{_DAMAGE}(?P<each> per (?:caster )?level)?"):
        part = _damage(found, usual)
        if found["each"] and (dice := re.fullmatch(r"(\d+)(d\d+)", part.dice)):
            part = Damage(f"{min(100, int(dice[1]) * max(1, stats.level))}{dice[2]}", part.type)
        yield Effect(found.start(), Hurt((part,)))
    equal = (
        rf"(?:(?P<type>{TYPE}) )?damage equal to [a-z' ]{{0,30}}?(?:\(uninjured\) )?(?P<what>current hp|hp|hit dice)"
    )
    for found in scan.take_all(equal):
        amount = {"hp": "full hit points", "current hp": "hit points left", "hit dice": "level"}[found["what"]]
        yield Effect(found.start(), Hurt((Damage("0", found["type"] or usual, plus=(amount,)),)))


def _afflictions(scan: Scanner, name: str, *, is_held: bool) -> Iterator[Effect]:
    if drain := scan.take(r"drains? (\d) levels?"):
        yield Effect(drain.start(), Call("drain levels", {"levels": int(drain[1])}))
    loss = rf"loses? (?P<points>{DICE}|half)(?: hp| its)? (?P<ability>{'|'.join(_ABILITIES)})(?: for {DURATION})?"
    for found in scan.take_all(loss):
        points = found["points"] if found["points"] == "half" else rollable(found["points"])
        given: dict[str, int | str] = {"ability": _ABILITIES[found["ability"]], "points": points}
        lasts = lasting(found)
        yield Effect(found.start(), Call("lose score", given | {"rounds": lasts.dice} if lasts else given))
    if doom := scan.take(rf"(?:dies?|death) in {DURATION}"):
        rounds = lasts.dice if (lasts := lasting(doom)) else "1"
        yield Effect(doom.start(), Call("die in", {"rounds": rounds, "held": int(is_held)}))
    if weak := scan.take(r"slays any under (\d{1,2}) hit dice"):
        yield Effect(weak.start(), If((f"target level under:{weak[1]}",), (Apply("dead"),)))
    if death := scan.take(r"\bor (?:the victim |it )?dies?\b|\bis slain\b"):
        yield Effect(death.start(), Apply("dead"))
    if malus := scan.take(rf"(?:suffers?|gains?) ([+-]\d) to-hit(?: and (damage|saves))?(?: for {DURATION})?"):
        rolls = ("attack", malus[2].removesuffix("s")) if malus[2] else ("attack",)
        effect = Feature(name, modifiers=(Modifier(rolls, int(malus[1])),))
        yield Effect(malus.start(), Apply(name.lower(), effect, lasting(malus)))
    for sign, condition in _CONDITIONS.items():
        if said := scan.take(rf"(?:{sign})(?: \(?for {DURATION})?"):
            yield Effect(said.start(), Apply(condition, _PANIC if condition == "frightened" else None, lasting(said)))


def _save_kind(scan: Scanner, found: re.Match[str]) -> str:
    said = found["kind"] or found["first"] or ""
    if not said and (implied := scan.has(r"breath|poison|paralysis|stone|venom")):
        said = implied[0].replace("venom", "poison")
    return next((save for sign, save in _SAVES.items() if re.fullmatch(sign, said)), "spell save")


def _with_save(scan: Scanner, found: re.Match[str], effects: list[Effect]) -> list[Effect]:
    """What comes after the save is what it averts. With nothing after it, it averts what comes before."""
    kind, half = _save_kind(scan, found), scan.drop(r"(?:only )?half(?: as much)?(?: damage)?|halve[sd]")
    change = scan.take(r"(?:\bat|with an?|penalty of|bonus of) ([+-]\d)(?: bonus| penalty)?")
    success = scan.take(r"on a success\b")
    passed = [one for one in effects if success and one.at > success.start()]
    averted = [one for one in effects if one.at > found.start() and one not in passed]
    averted = averted or [one for one in effects if one not in passed]
    hurt = next((one for one in averted if isinstance(one.step, Hurt)), None)
    step: Step = Save(
        kind,
        damage=hurt.step.damage if hurt and isinstance(hurt.step, Hurt) else (),
        half=half,
        failed=tuple(one.step for one in averted if one is not hurt),
        passed=tuple(one.step for one in passed),
        modifiers=(Modifier(("save",), int(change[1])),) if change else (),
    )
    is_venom = kind == "poison save" or (scan.has(r"venom|poison|toxic") and not scan.has(r"\bacid"))
    proofs = ["poison"] if is_venom else ["death magic"] if Apply("dead") in (one.step for one in averted) else []
    proofs += ["gases"] if scan.has(r"\bgas\b") else []
    if proofs:
        step = If((f"not target is proof against:{'|'.join(proofs)}",), (step,))
    sure = [one for one in effects if one not in (*averted, *passed)]
    return [*sure, Effect(min((found.start(), *(one.at for one in averted))), step)]


def read_effects(scan: Scanner, stats: Stats, name: str) -> Steps:
    scan.drop(rf"in addition to (?:the )?(?:base )?{_DAMAGE}|\(?no save(?: allowed)?\)?(?! entangled|\) entangled)")
    scan.drop(r"attacking (?:blindly|the creature by looking)[^.]*")
    save = scan.take(_SAVE)
    if save is None and re.search(r"\bsaves?\b", scan.left):
        return ()  # better not run at all than run with no save
    holds = [*_hold(scan, name)]
    effects = [*holds, *_harms(scan, stats, name), *_afflictions(scan, name, is_held=bool(holds))]
    effects.sort(key=lambda effect: effect.at)
    if not effects:
        return ()
    if save:
        effects = _with_save(scan, save, effects)
        scan.drop(
            r"(?:unless|if) [a-z ]{0,30}(?=_)|(?:a |the )?(?:failed|successful) (?:save|one|1)|save (?:fails|negates)"
        )
    for chance in reversed([*scan.take_all(r"(\d{1,2})% chance")]):
        gated = tuple(one.step for one in effects if one.at > chance.start())
        effects = [one for one in effects if one.at < chance.start()]
        effects.append(Effect(chance.start(), Call("percent chance", {"percent": int(chance[1])}, gated)))
    return tuple(effect.step for effect in effects)
