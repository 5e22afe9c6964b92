"""An attack's roll and damage: "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 7 (2d4 + 2) ..."."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.abilities import Attack
from bot.model.terms import Damage, Modifier
from bot.sheets.abilities.clauses import described, opposite, read_clauses
from bot.sheets.abilities.reading import Reading, UnreadError
from bot.sheets.abilities.wording import ABILITY, DICE, TYPE, damages
from bot.sheets.attacks import plain_attack
from bot.sheets.qualities import qualified
from bot.sheets.text import quoted
from bot.spelling import MAX_NAME

ATTACK = re.compile(
    r"(?i)(?:(?P<how>melee or ranged|melee|ranged) (?:weapon |(?P<spell>spell ))?|weapon )attack(?: roll)?(?: ?:"
    r"|\.?(?= ?[+-] ?\d))"
    r"|^(?=[+-]\d+ to hit)"
)
_PART = (
    rf"{DICE}(?![\w+]| feet)(?: {TYPE}(?:(?: damage)? (?:or )?{TYPE}){{0,4}})?(?: damage)?"
    rf"(?: \([\w' ]{{1,30}} choice\))?(?! (?:{ABILITY}|damage)\b| \(\w{{0,3}}d\d)"
)
_FIRST = re.compile(rf"(?:(?:TARGET|it) takes |deals )?({_PART})(?: |$)")
_MORE = re.compile(rf"(?:plus |and |\+ ?)(?:an (?:additional|extra) )?({_PART})(?: |$)")
_INSTEAD = re.compile(rf"(?:in melee )?(?:or )?(?=\d+d|\d+ {TYPE})({_PART}(?: (?:plus|and) {_PART}){{0,3}}) ")
_HOW = (
    r"(?:(?:if|when) (?:used|wielded|held) )?(?:(?:with|in) (?:two|both) hands|two.handed)(?: to make a melee attack)?"
)
_VARIANT = re.compile(
    rf"(?:(?P<hands>{_HOW})|(?:with|in) (?P<other>(?!melee)[a-z ]{{1,25}}?))(?: (?=plus |or \d|and |\d)|$)"
)
_HELPLESS = "target has from user:grappled|charmed or target has:incapacitated|restrained or not target is foe"


class AttackLine(NamedTuple):
    attack: Attack  # without its damage, which is in the reading
    variants: dict[str, Damage]  # other ways to use it, each with its own first damage
    rest: str  # of the sentence


def _with_reach(attack: Attack, aim: str, kind: re.Match[str]) -> Attack:
    reach = re.findall(r"reach \d{1,3}", aim.replace("reach 0", "reach 5"))[:1]  # a swarm need not share a square
    spans = re.findall(r"(?:ranged? |(?=\d+/\d))(\d{1,5}(?:/\d{1,5})?)", re.sub(r"(?: feet)? ?/ ?", "/", aim))[:1]
    how = (kind["how"] or "").lower() or ("melee or ranged" if reach and spans else "melee" if reach else "")
    words = [how.partition(" ")[0], *reach, *(f"range {span}" for span in spans)]
    words += ["magical natural spell"] if kind["spell"] else ["thrown"] if " or " in how else []
    words += re.findall(r"\b(?:magical|silvered|adamantine|two-handed)\b", aim)
    return qualified(attack, " ".join(filter(None, words)))


def _read_targets(reading: Reading, aim: str) -> None:
    aim = re.sub(r"\. hit:?$", "", aim)
    if "willing creature" in aim and "restrained" in aim:
        reading.attack_when.append(_HELPLESS)
    elif one := re.search(r"\bone ", aim):
        when, end = described(reading, aim, one.end())
        reading.attack_when += [] if aim.startswith("or ", end) else when
    if edge := re.search(r"\(with advantage (?:if ([^()]{1,80})|during the first round of each combat)\)", aim):
        try:
            when = read_clauses(reading, edge[1], 0)[0] if edge[1] else ["first round"]
        except UnreadError:
            reading.unread = f"It has advantage if {edge[1]}.".replace("USER", "it").replace("TARGET", "the target")
            return
        own = f"attack is:{reading.name.lower()}"
        reading.always.modifiers.append(Modifier(("attack",), edge="advantage", when=(own, *when)))


def _condition(reading: Reading, text: str, at: int) -> tuple[tuple[str, ...], int]:
    if thrown := re.compile("(?:at range|if thrown)(?: |$)").match(text, at):
        return ("ranged",), thrown.end()
    if close := re.compile("(?:if used to make a melee attack|in melee)(?: |$)").match(text, at):
        return ("melee",), close.end()
    if text.startswith("while enlarged", at):
        return ("has:enlarged",), at + len("while enlarged ")
    if foe := re.compile("against (?:an? )?").match(text, at):
        when, end = described(reading, text, foe.end())
        if when:
            return (*when,), end
    opening = re.compile("(?:if|while|when) ").match(text, at)
    if not opening:
        raise UnreadError
    when, end = read_clauses(reading, text, opening.end())
    return (*when,), end


def _read_damage(reading: Reading, hit: str) -> tuple[dict[str, Damage], str]:
    parts: list[Damage] = []
    variants: dict[str, Damage] = {}
    first = _FIRST.match(hit)
    at = first.end() if first else 0
    parts += damages(first[1]) if first else []
    while parts and at < len(hit):
        try:
            if more := _MORE.match(hit, at):
                when: tuple[str, ...] = ()
                end = more.end()
                if re.compile(r"(?:if|while|when|against|on|to|unless|at|for|per|each|once)\b").match(hit, end):
                    when, end = _condition(reading, hit, end)
                parts, at = [*parts, *damages(more[1], when)], end
            elif (other := _INSTEAD.match(hit, at)) and (how := _VARIANT.match(hit, other.end())):
                variants[how["other"] or "two-handed"], at = damages(other[1])[0], how.end()
            elif other:
                when, at = _condition(reading, hit, other.end())
                unless, instead = opposite(when), damages(other[1], when)
                parts[-len(instead) :] = [*(replace(part, when=(unless,)) for part in parts[-len(instead) :]), *instead]
            else:
                break
        except UnreadError:
            break
    reading.hit, reading.subject = parts, "target"
    return variants, hit[at:]


def read_attack_line(reading: Reading, aim: str, hit: str, kind: re.Match[str]) -> AttackLine:
    """`aim` is what follows the kind of attack, and `hit` the first sentence after "Hit:", both in plain wording."""
    bonus = re.match(r" ?([+-]?) ?(\d{1,3})(?! ?d\d|\d)", aim)
    if not bonus:
        raise Refusal(f"The attack {quoted(reading.name)} has no bonus in {quoted(aim)}. Write it like +4 to hit.")
    attack = replace(plain_attack(reading.name, reading.block.words), bonus=int(bonus[1] + bonus[2]))
    _read_targets(reading, aim)
    variants, rest = _read_damage(reading, hit)
    if not reading.hit and (not hit or re.match(r"\d|d\d", hit)):
        raise Refusal(
            f"The damage of {quoted(reading.name)} cannot be read from {quoted(hit or aim)}."
            " Write it like Hit: 5 (1d6 + 2) slashing damage."
        )
    return AttackLine(_with_reach(attack, aim, kind), variants, "" if rest == "no damage" else rest)


def variant_of(attack: Attack, how: str, damage: Damage, aim: str) -> Attack:
    """The same weapon used in two hands, with a spell or in another form."""
    bonus = re.search(rf"\(([+-]\d{{1,2}}) to hit with {re.escape(how)}", aim)
    other = replace(attack, name=f"{attack.name} ({how})"[:MAX_NAME], damage=(damage, *attack.damage[1:]))
    other = replace(other, bonus=int(bonus[1])) if bonus else other
    return qualified(other, "two-handed not thrown melee") if how == "two-handed" else other
