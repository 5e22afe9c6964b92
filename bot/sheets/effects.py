"""A quick effect as people type it: "+2 AC, advantage on saves, resist fire for 1 minute"."""

import re

from msgspec.structs import replace

from bot import dice
from bot.errors import Refusal
from bot.model.abilities import Apply, Feature
from bot.model.stats import ABILITIES
from bot.model.terms import DAMAGE_TYPES, Defence, Lasting, Modifier
from bot.model.vocabulary import Vocabulary
from bot.sheets.text import quoted
from bot.sheets.wording import feature_text
from bot.sheets.wording.terms import lasting_text, sentence
from bot.spelling import MAX_NAME, clean_name, tidy

_LONGEST = 300
_ROUNDS = {"round": 1, "turn": 1, "min": 10, "hour": 600, "day": 14_400}
_FOR = re.compile(r",? ?\b(?:for )?(an?|one|\d{1,3}) (round|turn|min|hour|day)(?:ute)?s?$")
_UNTIL = re.compile(r",? ?\buntil (?:the )?(start|end) of (?:\w+ )?next turn$")
_FIGURE = r"([+-] ?\d*d\d+|[+-] ?\d{1,4})(?: ?(?:ft|feet)\.?)?"
_PLAIN = {
    **{key: key for key in ("ac", "attack", "save", "check", "damage", "speed", "initiative", "death save")},
    "armor class": "ac",
    "armour class": "ac",
    "hit": "attack",
    "attack against it": "attacked",
}
_HINT = 'Write it like "+2 AC", "+1d4 attacks and saves", "advantage on dex saves" or "resist fire", with commas.'


def _rolls(text: str, words: Vocabulary) -> tuple[str, ...]:
    found = []
    for typed in text.split(" and "):
        key = re.sub(r"^(?:to|on) |\b(?:all|its|ability) | rolls?\b", "", typed).replace("saving throw", "save")
        key = re.sub(r"\b(attack|save|check)s\b", r"\1", key).strip()
        for short, name in ABILITIES.items():
            key = key.replace(name.lower(), short)
        known = {*words.skills, *words.saves, *(f"{ability} check" for ability in ABILITIES)}
        options = (_PLAIN.get(key), key, words.aliases.get(key), key.removesuffix(" save"), key.removesuffix(" check"))
        if not (
            match := next(
                (each for each in options if each in known or each in _PLAIN.values() or each == "attacked"), None
            )
        ):
            raise Refusal(f"{quoted(typed)} is no roll or figure that an effect can change. {_HINT}")
        found.append(match)
    return tuple(found)


def _modifier(figure: str, what: str, words: Vocabulary) -> Modifier:
    figure, kind = figure.replace(" ", ""), next((kind for kind in DAMAGE_TYPES if what.startswith(kind)), "")
    rolls = ("damage",) if kind else _rolls(re.sub(r"^bonus ", "", what), words)
    if "d" not in figure:
        return Modifier(rolls, int(figure), type=kind)
    if {"ac", "speed"} & {*rolls}:
        raise Refusal("AC and speed take a plain number, not dice.")
    return Modifier(rolls, dice=("-" if figure[0] == "-" else "") + dice.checked(figure[1:]), type=kind)


def _part(text: str, words: Vocabulary) -> list[Modifier] | list[Defence]:
    if match := re.fullmatch(rf"{_FIGURE} (.+)", text):
        return [_modifier(match[1], match[2], words)]
    if match := re.fullmatch(rf"(.+?) ?{_FIGURE}", text):
        return [_modifier(match[2], match[1], words)]
    if match := re.fullmatch(r"(dis)?adv(?:antage)? (.+)", text):
        return [Modifier(_rolls(match[2], words), edge="disadvantage" if match[1] else "advantage")]
    if match := re.fullmatch(r"(half|double|no) speed", text):
        return [Modifier(("speed",), times={"half": 0.5, "double": 2, "no": 0}[match[1]])]
    if match := re.fullmatch(r"(resist|immun|vulnerab)\w* (?:to )?(.+?)(?: damage)?", text):
        harms = match[2].split(" and ")
        if all(harm in (*DAMAGE_TYPES, "all", *words.conditions) for harm in harms):
            kind = "resist" if match[1] == "resist" else "immune" if match[1] == "immun" else "vulnerable"
            return [Defence(kind, harm) for harm in harms]  # type: ignore[arg-type]
    raise Refusal(f"Fracas cannot read {quoted(text)} as an effect. {_HINT}")


def _duration(text: str) -> tuple[str, Lasting | None]:
    if match := _FOR.search(text):
        count = int(match[1]) if match[1].isdecimal() else 1
        return text[: match.start()], Lasting(min(100_000, max(1, count) * _ROUNDS[match[2]]))
    if match := _UNTIL.search(text):
        return text[: match.start()], Lasting(until="start" if match[1] == "start" else "end")
    return text, None


def read_effect(typed: str, name: str | None, words: Vocabulary) -> Apply:
    if len(typed) > _LONGEST:
        raise Refusal(f"An effect takes {_LONGEST} characters at most, and this has {len(typed)}.")
    text, lasts = _duration(tidy(typed).lower().rstrip("."))
    pieces = re.split(r" ?[,;] ?(?:and )?| and (?=[+-]|adv|dis|resist|immun|vulnerab)", text)
    parts = [part for piece in pieces for part in _part(piece, words)]
    label = clean_name(name or text[:MAX_NAME], "An effect's name").lower()
    if label in words.conditions:
        raise Refusal(f"{label} is a condition of the rules. Give the effect another name, or use /condition add.")
    feature = Feature(
        label,
        modifiers=tuple(part for part in parts if isinstance(part, Modifier)),
        defences=tuple(part for part in parts if isinstance(part, Defence)),
    )
    summary = feature_text(feature) + (f" {sentence(f'it lasts {lasting_text(lasts)}')}" if lasts else "")
    return Apply(label, replace(feature, text=summary), lasts)
