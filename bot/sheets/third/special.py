"""One special attack or quality of a 3.5 stat block, and the figures in its wording."""

import re
from dataclasses import dataclass
from functools import cached_property

from bot import dice
from bot.model.stats import ABILITIES, SIZES, Stats
from bot.model.terms import DAMAGE_TYPES, Damage, Lasting
from bot.sheets.abilities.entries import Entry
from bot.sheets.third.scaling import at_level, best_caster
from bot.sheets.weapons import singular
from bot.spelling import MAX_NAME

DICE = r"\d{1,3}d\d{1,3}(?:[+-]\d{1,3})?"
NUMBERS = {"one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "four": 4, "five": 5, "six": 6, "eight": 8}
_COUNT = rf"\d{{1,4}}|{'|'.join(NUMBERS)}"
_SAVE = r"(?P<save>fort|ref|will)(?:itude|lex)?\b"
_SAVES = {"fort": "fortitude", "ref": "reflex", "will": "will"}
_TYPES = {name: name for name in DAMAGE_TYPES} | {"crushing": "bludgeoning", "heat": "fire", "nonlethal": "nonlethal"}
_TYPE = "|".join(_TYPES)
_SCORE = "|".join(f"{name.lower()}|{key}" for key, name in ABILITIES.items())
_DAMAGE = re.compile(
    rf"(?<![\w+-])(?:(?P<dice>{DICE})|(?P<flat>\d{{1,3}})(?= points? of| (?:damage|{_TYPE})\b))"
    rf"(?![\d+-]| (?:points? of )?(?:{_SCORE}|rounds?|minutes?|hours?|days?|weeks?|negative levels?|temporary)\b)"
    rf"(?: points? of)?(?: extra)?(?: (?P<type>{_TYPE}))?"
)
SCORE_DAMAGE = re.compile(rf"(?<![\w+-])({DICE}|\d{{1,2}}) (?:points? of )?({_SCORE})\b( drain)?")
_KIND = re.compile(r"\((ex|su|sp)\b[^()]*\)", re.IGNORECASE)
_FIGURES = re.compile(r" ?(?:\(|[+-]?\d)")


def count_of(word: str) -> int:
    return NUMBERS.get(word) or int(word)


def title_of(name: str) -> str:
    """ "Constrict" for "constrict 1d3+4" and for "Constrict (Ex)"."""
    title = _FIGURES.split(name.strip(" .*_"), maxsplit=1)[0].strip() or name
    return (title[:1].upper() + title[1:].lower())[:MAX_NAME]


def damage_in(text: str) -> tuple[Damage, ...]:
    """The first damage that is named, with any that is joined to it."""
    parts: list[Damage] = []
    end = 0
    for found in _DAMAGE.finditer(text):
        if parts and not re.fullmatch(r"(?: damage)?,? (?:plus|and) ", text[end : found.start()]):
            break
        parts.append(Damage(dice.checked(found["dice"] or found["flat"]), _TYPES.get(found["type"], "")))
        end = found.end()
    return tuple(parts[:4])


def time_in(text: str) -> Lasting | None:
    """Hours and days outlast a fight, and are left to be removed."""
    found = re.search(rf"(?:for|of|lasts) (?:another )?(?:({DICE})|(\d{{1,3}}|one)) (round|minute)", text)
    if not found:
        return None
    times = 10 if found[3] == "minute" else 1
    if found[2]:
        return Lasting(count_of(found[2]) * times)
    return Lasting(dice=dice.checked(found[1] if times == 1 else f"{found[1].partition('+')[0]}*10"))


@dataclass(frozen=True)
class Special:
    stats: Stats
    entry: Entry

    @cached_property
    def title(self) -> str:
        return title_of(self.entry.name)

    @cached_property
    def kind(self) -> str:
        """ "ex", "su", "sp" or empty."""
        return found[1].lower() if (found := _KIND.search(self.entry.name)) else ""

    @property
    def is_spell(self) -> bool:
        return self.kind == "sp" or (not self.kind and self.says(r"\bspell\b|caster level"))

    @cached_property
    def figures(self) -> str:
        """What follows the name, such as "1d3+4"."""
        return _KIND.sub("", self.entry.name)[len(self.title) :].strip(" .").lower()

    @cached_property
    def text(self) -> str:
        text = re.sub(r"[*_]", "", f"{self.figures} {self.entry.text}".lower())
        text = re.sub(r"the (?:save|check) dcs? (?:is|are) \w+-? ?based[^.]*\.?", "", text)
        text = re.sub(r"[- ]?(?:foot|feet|ft\b\.?)", " ft", re.sub(r"\bcl (?=\d)", "caster level ", text))
        stated = re.search(r"caster level (\d{1,3})", text)
        return at_level(text, int(stated[1]) if stated else best_caster(self.stats)[0]).strip()

    def number(self, pattern: str, default: int = 0) -> int:
        """`#` in the pattern stands for the number, in figures or as a word."""
        found = re.search(pattern.replace("#", rf"\b({_COUNT})"), self.text)
        return count_of(next(filter(None, found.groups()))) if found else default

    def says(self, pattern: str) -> bool:
        return re.search(pattern, self.text) is not None

    @cached_property
    def save(self) -> tuple[str, int] | None:
        """The save and its DC, which is 0 if none is given."""
        forms = (rf"dc (?P<dc>\d{{1,3}}) {_SAVE}", rf"{_SAVE}(?: half| saves?| negates)*,? \(?dc (?P<dc>\d{{1,3}})")
        found = min(filter(None, (re.search(form, self.text) for form in forms)), key=re.Match.start, default=None)
        if found:
            return _SAVES[found["save"]], int(found["dc"])
        found = re.search(rf"\b{_SAVE}(?: (?:save|saving throw))?,? (?:for )?(?:half|negates|or)\b", self.text)
        return (_SAVES[found["save"]], self.number(r"dc #")) if found else None

    def usual_dc(self, ability: str = "con") -> int:
        return self.number(r"dc #") or 10 + self.stats.level // 2 + self.stats.modifier(ability)

    @cached_property
    def attacks(self) -> tuple[str, ...]:
        """The creature's attacks that the first sentence to name any names."""
        for sentence in re.split(r"[.;] ", self.text.replace("bitten", "bite")):
            words = {singular(word) for word in re.findall(r"[a-z]+", sentence)}
            named = (a.name for a in self.stats.attacks if words & {*re.findall(r"[a-z]+", a.name.lower())[-1:]})
            if found := tuple(named):
                return found
        return ()

    @property
    def with_its_attack(self) -> tuple[str, ...]:
        """Predicates for a hit with the attacks that it names, or else with any in melee."""
        return (f"attack is:{'|'.join(self.attacks)}",) if self.attacks else ("melee",)

    def sizes_above(self, default: int) -> int:
        """The most by which a victim's size may exceed its own."""
        text, sizes = re.split("can hold|underwater", self.text)[0], "|".join(SIZES)
        if found := re.search(rf"({sizes})(?: size)? or smaller|up to ({sizes})", text):
            return SIZES.index(found[1] or found[2]) - SIZES.index(self.stats.size)
        if found := re.search(rf"\b({_COUNT}) sizes?(?: categor\w+)? (larger|smaller)", text):
            return count_of(found[1]) * (1 if found[2] == "larger" else -1)
        return len(SIZES) if "any size" in text else 0 if re.search("its (?:own )?size or smaller", text) else default
