"""An attack's roll and damage: "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 7 (2d4 + 2) ..."."""

import re
from contextlib import suppress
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
_NOT_DAMAGE = rf"{DICE} (?!(?:{TYPE}|damage|plus|and|or|if|dc)\b)[a-z]"  # as in "and 1 level of exhaustion"
_MORE = re.compile(rf"(?:plus |and |\+ ?)(?:an (?:additional|extra) )?(?!{_NOT_DAMAGE})({_PART})(?: |$)")
_INSTEAD = re.compile(rf"(?:in melee )?(?:or )?(?=\d+d|\d+ {TYPE})({_PART}(?: (?:plus|and) {_PART}){{0,3}}) ")
_HOW = (
    r"(?:(?:if|when) (?:used|wielded|held) )?(?:(?:with|in) (?:two|both) hands|two.handed)(?: to make a melee attack)?"
)
_VARIANT = re.compile(
    rf"(?:(?P<hands>{_HOW})|(?:with|in) (?P<other>(?!melee)[a-z ]{{1,25}}?))(?: (?=plus |or \d|and |\d)|$)"
)
_MAKES = r"\b(?:magical|silvered|adamantine|two-handed)\b"
_KEEN = re.compile(r"crit\w*(?: hit)?(?: on)?(?: a)? (1\d-20)")
_EDGE = re.compile(
    r"\(?with advantage(?: if (?P<clause>[^()]{1,80})| (?P<first>during the first round of each combat))?"
    r"(?:\)|(?= reach| range|$))"
)
_FIGURES = re.compile(
    rf"\b(?:to hit|(?:reach|range) [\d/]+|feet|ft|or|and|targets?|creatures?|melee|ranged)\b|{_MAKES}|{_KEEN.pattern}"
    r"|\([+-]\d+ to hit with [\w ]+\)|in (?:USER's|its|the \w+'s) space|USER can see|\W"
)
_HELPLESS = "target has from user:grappled|charmed or target has:incapacitated|restrained or not target is foe"


class AttackLine(NamedTuple):
    attack: Attack  # without its damage, which is in the reading
    variants: dict[str, list[Damage]]  # other ways to use it, each with the damage that it states
    rest: str  # of the sentence


def _with_reach(attack: Attack, aim: str, kind: re.Match[str]) -> Attack:
    reach = re.findall(r"reach \d{1,3}", aim.replace("reach 0", "reach 5"))[:1]  # a swarm need not share a square
    spans = re.findall(r"range (\d{1,5}(?:/\d{1,5})?)", aim)[:1]
    how = (kind["how"] or "").lower() or ("melee or ranged" if reach and spans else "melee" if reach else "")
    words = [how.partition(" ")[0], *reach, *(f"range {span}" for span in spans), *_KEEN.findall(aim)]
    words += ["magical natural spell"] if kind["spell"] else ["thrown"] if " or " in how else []
    words += re.findall(_MAKES, aim)
    return qualified(attack, " ".join(filter(None, words)))


def _labelled(aim: str, kind: re.Match[str]) -> str:
    """With "reach" or "range" before each distance."""
    aim = re.sub(r"\.?(?: ?\bhit[:.]?)?(?<!to hit)$", "", re.sub(r"(?: feet)? ?/ ?", "/", aim))
    aim = re.sub(r"\b(reach|range)d?:? ?(?=\d)", r"\1 ", aim)
    aim = re.sub(r"(?<!reach )(?<!range )(?<![\d/])([\d/]{1,11}) feet (reach|range)\b(?! \d)", r"\2 \1", aim)
    aim = re.sub(r"(?<!range )(?<![\d/])(?=\d+/\d)", "range ", aim)
    usual = "range" if (kind["how"] or "").lower() == "ranged" else "reach" if kind["how"] else ""
    return re.sub(r"(?<=to hit )(?=\d+ feet)", f"{usual} ", aim) if usual else aim


def _read_targets(reading: Reading, aim: str) -> str:
    """Returns what is said of the target and not understood."""
    one = re.search(r"\b(?:one|1|a single) (?!feet)", aim)
    if not one:
        return aim
    if "willing creature" in aim and "restrained" in aim:
        reading.attack_when.append(_HELPLESS)
        return aim[: one.start()]
    when, end = described(reading, aim, one.end())
    reading.attack_when += [] if re.search(r"\bor\b", aim[end:].partition("(")[0]) else when
    return aim[: one.start()] + aim[end:]


def _read_edge(reading: Reading, aim: str) -> str:
    """Returns the rest."""
    edge = _EDGE.search(aim)
    if not edge:
        return aim
    when, end = ["first round"] if edge["first"] else [], 0
    with suppress(UnreadError):
        when, end = read_clauses(reading, edge["clause"], 0) if edge["clause"] else (when, 0)
    if end < len(edge["clause"] or ""):
        return aim
    own = f"attack is:{reading.name.lower()}"
    reading.always.modifiers.append(Modifier(("attack",), edge="advantage", when=(own, *when)))
    return aim.replace(edge[0], "")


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


def _at_times_instead(parts: list[Damage], instead: list[Damage]) -> list[Damage]:
    """The parts of the same types give way, or else the last."""
    alike = [part for part in parts if part.type in {other.type for other in instead}]
    usual, unless = (alike if len(alike) >= len(instead) else parts)[-len(instead) :], (opposite(instead[0].when),)
    return [*(replace(part, when=unless) if any(part is one for one in usual) else part for part in parts), *instead]


def _read_damage(reading: Reading, hit: str) -> tuple[dict[str, list[Damage]], str]:
    parts: list[Damage] = []
    variants: dict[str, list[Damage]] = {}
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
                variants[how["other"] or "two-handed"], at = damages(other[1]), how.end()
            elif other:
                when, at = _condition(reading, hit, other.end())
                parts = _at_times_instead(parts, damages(other[1], when))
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
    aim = _labelled(aim, kind)
    reading.is_aim_unread = bool(_FIGURES.sub("", _read_targets(reading, _read_edge(reading, aim[bonus.end() :]))))
    variants, rest = _read_damage(reading, hit)
    if not reading.hit and (not hit or re.match(r"\d|d\d", hit)):
        raise Refusal(
            f"The damage of {quoted(reading.name)} cannot be read from {quoted(hit or aim)}."
            " Write it like Hit: 5 (1d6 + 2) slashing damage."
        )
    return AttackLine(_with_reach(attack, aim, kind), variants, "" if rest == "no damage" else rest)


def variant_of(attack: Attack, how: str, damage: list[Damage], aim: str) -> Attack:
    """The same weapon used in two hands, with a spell or in another form."""
    bonus = re.search(rf"\(([+-]\d{{1,2}}) to hit with {re.escape(how)}", aim)
    other = replace(attack, name=f"{attack.name} ({how})"[:MAX_NAME], damage=(*damage, *attack.damage[len(damage) :]))
    other = replace(other, bonus=int(bonus[1])) if bonus else other
    return qualified(other, "two-handed not thrown melee") if how == "two-handed" else other
