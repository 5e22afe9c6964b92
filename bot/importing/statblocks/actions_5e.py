"""The prose of 5e actions, in the wording of 2014 or 2024, as typed attacks."""

import re
from collections.abc import Iterable

from bot.errors import Refusal
from bot.model.stats import MAX_ATTACKS
from bot.model.terms import DAMAGE_TYPES
from bot.sheets.text import quoted, tidy, tight_dice, without_notes
from bot.sheets.weapons import singular

_LONGEST_ACTION = 1500
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = rf"\b(?P<count>{'|'.join(_NUMBERS)}|\d)"
_ACTION = re.compile(r"(?P<name>(?:\([^()]*\)|[^.:(]){1,100})[.:]? ?(?P<text>.*)")
ATTACK = re.compile(
    r"(?i)(?:(?P<reach>melee or ranged|melee|ranged) (?:weapon |(?P<spell>spell ))?|weapon )attack(?: roll)? ?:"
    r"|^(?=[+-]\d+ to hit)"
)
_BONUS = re.compile(r" ?([+-]?) ?(\d+)(?! ?d\d|\d)")
_DICE = r"\d*d\d+(?: ?[+-] ?\d*d?\d+){0,4}"
_DAMAGE = re.compile(
    rf"(?:\d+ ?\( ?(?P<dice>{_DICE}) ?\)|(?P<bare>{_DICE}|\d+)(?: \(\d+\))?) ?(?:magical )?"
    rf"(?P<type>{'|'.join(DAMAGE_TYPES)})?(?P<choice>(?:(?:,| or|, or) [a-z]+){{1,5}}(?= damage))?"
    r"(?: ?damage|(?= ?[.,]|$| plus))"
)
_ALTERNATIVE = re.compile(r",? or \d[^,.]*")
_CONDITION = re.compile(r" (?:if|while|when|against|on|to|unless)\b")


def split_action(line: str) -> tuple[str, str]:
    """The name and the text of "Bite. Melee Weapon Attack: ..."."""
    match = _ACTION.fullmatch(tidy(line[:_LONGEST_ACTION]))
    return (match["name"].strip(), match["text"]) if match else (tidy(line[:40]), "")


def _damage(hit: str) -> tuple[list[str], bool]:
    """The damage that every hit deals, and whether the hit does more than that."""
    parts: list[str] = []
    more = False
    while (part := _DAMAGE.match(hit)) and not (parts and _CONDITION.match(hit, part.end())):
        parts.append(f"{(part['dice'] or part['bare']).replace(' ', '')} {part['type'] or 'untyped'}")
        hit = hit[part.end() :]
        if alternative := _ALTERNATIVE.match(hit):
            hit = hit[alternative.end() :]
        more |= bool(alternative or part["choice"])
        hit = re.sub(r"^,? (?:plus|and|\+) (?=\d)", "", hit)
    return parts, more or bool(hit.strip(" ."))


def _words(aim: str, kind: re.Match[str]) -> list[str]:
    """The typed words for what stands between the bonus and the damage."""
    reach = re.findall(r"reach \d+", aim)[:1]
    spans = re.findall(r"ranged? (\d+(?:/\d+)?)", re.sub(r" ?(?:ft\.?)? ?/ ?", "/", aim))[:1]
    how = kind["reach"] or ("melee or ranged" if reach and spans else "melee" if reach else "")
    words = [how.partition(" ")[0], *reach, *(f"range {span}" for span in spans)]
    words += ["magical natural"] if kind["spell"] else ["thrown"] * (" or " in how)
    return words + re.findall(r"\b(?:magical|silvered|adamantine|two-handed)\b", aim)


def _attack(name: str, text: str, kind: re.Match[str]) -> tuple[str, list[str]]:
    """The typed attack, and what of it was not read."""
    text = text[kind.end() :]
    divide = re.search(r"\bhit ?: ?", text) or re.search(r"(?<=[,.;] )(?=\d+ ?\(|\d*d\d)", text)
    aim, hit = (text[: divide.start()], text[divide.end() :]) if divide else (text, "")
    bonus = _BONUS.match(aim)
    if not bonus:
        raise Refusal(f"The attack {quoted(name)} has no bonus in {quoted(aim)}. Write it like +4 to hit.")
    parts, more = _damage(hit)
    if not parts and (not hit or re.match(r"\d|d\d", hit)):
        raise Refusal(
            f"The damage of {quoted(name)} cannot be read from {quoted(hit or aim)}."
            " Write it like Hit: 5 (1d6 + 2) slashing damage."
        )
    unread = ["other effects"] * (more and hit != "no damage.")
    unread += [word for word in ("reach", "range") if re.search(rf"\b{word}\b(?! \d)", aim)]
    signed = f"{bonus[1] or '+'}{bonus[2]}"
    return " ".join([name, signed, " plus ".join(parts) or "no damage", *filter(None, _words(aim, kind))]), unread


def _count(match: re.Match[str]) -> int:
    return int(match["count"]) if match["count"].isdigit() else _NUMBERS.index(match["count"]) + 1


def _routine(text: str, attacks: dict[str, str]) -> list[str]:
    """The first way to make the multiattack, or nothing unless it is plain which attacks that takes."""
    sentence = next((s for s in text.split(". ") if re.search(rf"makes? (?:either )?{_COUNT} ", s)), "")
    if not sentence or not attacks or re.search("only one|different| form", sentence):
        return []
    sentence = re.split(rf" ?\bor (?:it )?(?:makes |uses |{_COUNT} )", sentence)[0]
    names = {singular(name.lower()): name for name in reversed(attacks)} | {name.lower(): name for name in attacks}
    known = rf"(?P<name>{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})s?\b"
    owned = (
        r"(?:(?:melee |ranged |weapon )?attacks?,? )?(?:either )?(?:with|to|using) (?:its |his |her |their |an? |the )?"
    )
    blows = [
        names[match["name"]]
        for match in re.finditer(rf"{_COUNT} (?:{owned})?{known}", sentence)
        for _ in range(_count(match))
    ]
    total = re.search(rf"{_COUNT} (?P<kind>melee|ranged)? ?(?:weapon )?attacks(?P<end> ?[:-]|\W*$)", sentence)
    if total and not blows and not sentence[total.end() :]:
        fitting = [name for name, typed in attacks.items() if f" {total['kind'] or 'melee'}" in typed[len(name) :]]
        return fitting[:1] * _count(total)
    stated = _count(total) if total else sum(map(_count, re.finditer(rf"{_COUNT} [a-z ]{{0,30}}?attack", sentence)))
    return blows if len(blows) == stated else []


def read_actions(lines: Iterable[str], *, magical: bool = False) -> tuple[str, list[str]]:
    """The typed `attacks` field, and notes of what it leaves out."""
    attacks: dict[str, str] = {}
    multiattack, others, partly = "", [], []
    for line in lines:
        title, text = split_action(line)
        name, text = without_notes(title).replace(",", "").replace(";", ""), tight_dice(text.lower())
        if name.lower().replace("-", "") == "multiattack" and not multiattack:
            multiattack = text
        elif kind := ATTACK.search(text):
            if len(attacks) >= MAX_ATTACKS:
                raise Refusal(f"A creature can have {MAX_ATTACKS} attacks at most.")
            if name in attacks:
                name = f"{name} ({'ranged' if kind['reach'] == 'ranged' else len(attacks) + 1})"
            typed, unread = _attack(name, text, kind)
            attacks[name] = typed + " magical" * magical
            partly += [f"{what} of {name}" for what in unread]
        elif name:
            others.append(name)
    routine = _routine(multiattack, attacks)
    others += ["Multiattack"] * bool(multiattack and not routine)
    notes = [f"actions not read: {', '.join(others)}"] * bool(others)
    notes += [f"not read: {', '.join(partly)}"] * bool(partly)
    return "; ".join([*attacks.values(), *[f"multiattack: {', '.join(routine)}"] * (len(routine) > 1)]), notes
