"""One typed attack: `longsword +6 1d8+3 slashing + 2d6 fire two-handed`."""

import re
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from bot import dice
from bot.errors import Refusal
from bot.model.abilities import Attack
from bot.model.stats import MAX_ATTACKS
from bot.model.terms import DAMAGE_TYPES, MAX_NUMBER, Damage
from bot.model.vocabulary import Vocabulary
from bot.sheets.qualities import is_qualities, qualified
from bot.sheets.text import FEET, quoted, tight_dice, uses_thac0, whole
from bot.sheets.weapons import listed_weapon, near_weapon, singular, weapon_named
from bot.spelling import clean_name

MAX_TEXT = 500
MAX_PARTS = 8

_BONUS = r"(?P<bonus>[+-]\d+(?:/[+-]\d+)*)(?: to hit)?"
_BONUS_THEN_DAMAGE = re.compile(rf"(?<=[^\d/]){_BONUS}[,:]? (?=\(?d?\d)", re.IGNORECASE)
_BONUS_ALONE = re.compile(rf"(?<=[^\d/]){_BONUS}(?![\d/)]| [+-]\d)[,:]?", re.IGNORECASE)
_MAGIC_PLUS = re.compile(r"\(\+\d\)")
_MAGIC_PLUS_1E = re.compile(r"(?i)\(\+\d\)| \+[1-5](?=$|,? (?!no |to hit)[a-z])")  # its books write "long sword +1"
_DICE = re.compile(r"(?<![a-z])\d*d[\d%]", re.IGNORECASE)
_DAMAGE_WITHOUT_DICE = re.compile(r" \(?\d+(?: ?- ?\d+)?(?![\w-]| handed)| no damage")  # as in 3 or 2-7
_TERM = rf"(?:{dice.TERM}|\d+(?![\dd]))"
# Dice after a spaced plus begin a part of their own: in "1d8+3 + 2d6 fire" only the 2d6 is fire.
_PART = re.compile(
    rf"(?!1[2-9] ?-20)(?P<dice>{_TERM}(?:[+*-]{_TERM}| [+-]\d+(?![\dd])| -{_TERM})*)(?![\d-]|h\b|\.\d)"
    r" ?(?P<type>(?!cold iron)[a-z]+|)"
)
_WITH_ITS_AVERAGE = re.compile(r"(?<![\w+-])\d{1,4} ?\((\d{0,4}d\d[\dd +-]{0,30})\)")
_SHOT_SPELL = re.compile(r"(?i)\b(?:(?:fire|witch|guiding|chaos|acid) ?(?:bolt|arrow)|eldritch blast|ray)\b")
_DISTANCE_FIRST = re.compile(rf"^((?:reach|range) [\d/]{{1,13}}{FEET}),? (\d{{0,4}}d\d.*)")
_REACH_LAST = re.compile(rf"(?<!reach )\b(\d{{1,3}}){FEET} reach\b(?! ?\d)")
_BARE_RANGE = re.compile(r"(?<!range)(?= [1-9]\d{1,3}/\d{2,4}\b)")
_COUNTS = ("one", "two", "three", "four", "five", "six")
_JOINT = re.compile(r"(?: ?damage)?,? ?(?:\+|plus |and )(?=d?\d)")
_TYPES = {name[:end]: name for name in DAMAGE_TYPES for end in range(3, len(name) + 1) if name[:end] != "light"}
_TYPES |= {"b": "bludgeoning", "p": "piercing", "s": "slashing", "pierce": "piercing", "untyped": ""}


class Entry(NamedTuple):
    attack: Attack
    bonuses: list[int]  # one for each blow: two for "2 claws +3" and for "+11/+6"


def blow_count(text: str) -> int:
    return whole(text, "The number of attacks", 1, MAX_ATTACKS)


def counted(name: str) -> tuple[str, int]:
    """The name and the number in "2 claws" or "claw x2"."""
    name = re.sub(
        rf"(?i)^({'|'.join(_COUNTS)})(?= (?!hand))", lambda word: str(_COUNTS.index(word[1].lower()) + 1), name
    )
    match = re.fullmatch(r"(?i)(?P<n>\d+)(?: ?x)? (?!handed)(?P<name>.+)", name) or re.fullmatch(
        r"(?i)(?P<name>.+?) \(?x ?(?P<n>\d+)\)?", name
    )
    if not match:
        return name, 1
    count = blow_count(match["n"])
    return singular(match["name"]) if count > 1 else match["name"], count


def _split(text: str, words: Vocabulary) -> tuple[str, str, str]:
    """The name, the bonuses and the rest."""
    first_dice = _DICE.search(text)
    head = text[: first_dice.end()] if first_dice else text
    if match := _BONUS_THEN_DAMAGE.search(head) or _BONUS_ALONE.search(
        text[: first_dice.start()] if first_dice else text
    ):
        return text[: match.start()], match["bonus"], text[match.end() :]
    if uses_thac0(words) and (damage := re.search(r"(?i)(?<!\bx) (?=\(?d?\d|no damage)(?!\(\d+\))", text)):
        return text[: damage.start()], "0", text[damage.end() :]
    example = "long sword 1d8" if uses_thac0(words) else "longsword +6 1d8+3 slashing"
    needs = "a name and damage" if uses_thac0(words) else "a name, a bonus with its sign, and damage"
    raise Refusal(f"The attack {quoted(text)} needs {needs}, such as {example}.{near_weapon(text, words)}")


def rollable(typed: str) -> str:
    """Old books give damage as a span: 2-8 is 2d4, and 5-8 is 1d4+4. A d2 or a d3 is the last resort."""
    if span := re.fullmatch(r"(\d{1,3}) ?-(\d{1,3})", typed):
        low, high = int(span[1]), int(span[2])
        for usual, count in product(((4, 6, 8, 10, 12, 20), (2, 3)), range(low, 0, -1)):
            if (sides := (high - low) / count + 1) in usual:
                return f"{count}d{sides:.0f}" + (f"+{low - count}" if low > count else "")
        raise Refusal(f"No usual dice give {quoted(typed)}. Write the damage as dice, such as 2d4.")
    if any(int(number) > MAX_NUMBER for number in re.findall(r"\d+", typed)):
        raise Refusal(f"Damage takes numbers up to {MAX_NUMBER:,}, not {quoted(typed)}.")
    return dice.checked(typed)


def _damage(text: str, usual_type: str) -> tuple[tuple[Damage, ...], str]:
    """The parts of the damage, and the words after them."""
    parts: list[Damage] = []
    text = re.sub(r" ?\+ ?-(?=\d)", "-", text)  # sheets that add a negative modifier write "1d6 + -1"
    text = re.sub(r" ?\[([a-z]+)\]( ?[+-]\d+(?![\dd]))?", r"\2 \1", text)  # "2d6[fire]+3" is "2d6+3 fire"
    text = _WITH_ITS_AVERAGE.sub(r"\1", text)
    while part := _PART.match(text):
        kind = _TYPES.get(part["type"])
        usual_type = usual_type if not parts else parts[-1].type if part["dice"].isdecimal() else ""
        parts.append(Damage(rollable(part["dice"]), usual_type if kind is None else kind))
        text = text[part.end("dice" if kind is None else "type") :]
        if not (joint := _JOINT.match(text)):
            break
        text = text[joint.end() :]
    if len(parts) > MAX_PARTS:
        raise Refusal(f"An attack's damage can have {MAX_PARTS} parts at most.")
    return tuple(parts), re.sub(r"^ ?(?:no )?damage\b", "", text)


def plain_attack(name: str, words: Vocabulary) -> Attack:
    """What the name alone brings."""
    known = weapon_named(name, words).words
    is_spell = known.strip() in ("", "natural") and _SHOT_SPELL.search(name)
    return qualified(Attack(name, 0, ()), "ranged spell magical natural" if is_spell else known)


def _named_weapon(typed: str, words: Vocabulary) -> Entry | None:
    """A weapon with no numbers, such as "+1 longsword two-handed". bot.sheets.armoury works them out."""
    has_its_plus = typed.startswith("+") or _MAGIC_PLUS.search(typed)
    magic_plus = _MAGIC_PLUS_1E if uses_thac0(words) and not has_its_plus else _MAGIC_PLUS
    if _DICE.search(typed) or _BONUS_ALONE.search(magic_plus.sub("", typed)):
        return None
    text, count = counted(typed)
    weapon = listed_weapon(text, words.key)
    if weapon is None:
        return None
    if sum(bool(listed_weapon(part, words.key)) for part in text.split(",")) > 1:
        raise Refusal(f"Put a semicolon between the weapons of {quoted(text)}, as in longsword; dagger.")
    splits = ((text[: space.start()], text[space.end() :].lower()) for space in re.finditer(",? ", text))
    fitting = ((name, rest) for name, rest in splits if is_qualities(rest) and listed_weapon(name, words.key) == weapon)
    name, rest = next(fitting, (text, ""))
    if _DAMAGE_WITHOUT_DICE.search(name):
        return None
    attack = qualified(plain_attack(clean_name(name, "An attack's name"), words), rest)
    return Entry(replace(attack, from_sheet=True), [0] * count)


def read_attack(typed: str, words: Vocabulary) -> Entry:
    if len(typed) > MAX_TEXT:
        raise Refusal(f"The attack {quoted(typed)} is over {MAX_TEXT} characters. Put a semicolon between attacks.")
    if re.search(r"(?i)\bhit:|\bdc ?\d", typed):
        raise Refusal(
            f"The attack {quoted(typed)} has a save or a stat block's wording. That goes in abilities, as in: "
            "Bite. +5 to hit, 1d8+3 piercing, DC 13 Con save or poisoned for 1 minute."
        )
    if named := _named_weapon(typed, words):
        return named
    name, signed, rest = _split(tight_dice(typed), words)
    name, count = counted(name.strip(" ,:("))
    name = clean_name(name, "An attack's name")
    bonuses = [whole(bonus, "An attack's bonus") for bonus in signed.split("/")]
    is_harmless = "no damage" in rest.lower()
    rest = _DISTANCE_FIRST.sub(r"\2 \1", rest.lower().lstrip(" ("))
    damage, rest = _damage(rest, weapon_named(name, words).damage_type)
    rest = _BARE_RANGE.sub(" range", _REACH_LAST.sub(r"reach \1", rest))
    is_left_out = not (damage or is_harmless) and listed_weapon(name, words.key) is not None
    attack = replace(plain_attack(name, words), bonus=bonuses[0], damage=damage, damage_from_sheet=is_left_out)
    # Only rules with touch attacks have critical multipliers, and even there "claw +3 1d4 x2" means two claws.
    times = re.search(r"(?<!crit)(?<!-20) x ?(\d+)$", rest)
    if times and ("touch ac" not in words.other_bonuses or (times[1] == "2" and "natural" in attack.properties)):
        count, rest = blow_count(times[1]), rest[: times.start()]
    return Entry(qualified(attack, rest), bonuses * count)
