"""One spelling for the many that books use, and the pieces that patterns are built from.

"The target takes 7 (2d6 + 1) Fire damage, and has the Prone condition." becomes
"TARGET takes 2d6+1 fire damage and is prone". The creature itself is USER.
"""

import re
from collections import Counter
from collections.abc import Sequence

from bot import dice
from bot.model.stats import ABILITIES, SIZES
from bot.model.terms import DAMAGE_TYPES, Damage, Lasting
from bot.sheets.abilities.shorthand import in_full
from bot.sheets.kinds import TAGS, TYPES
from bot.spelling import tidy

NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
CONDITIONS = (
    *("blinded", "charmed", "confused", "cowering", "dazed", "dazzled", "deafened", "entangled", "exhausted"),
    *("fatigued", "frightened", "grappled", "incapacitated", "invisible", "nauseated", "panicked", "paralyzed"),
    *("petrified", "poisoned", "prone", "restrained", "shaken", "sickened", "slowed", "stunned", "unconscious"),
)
OWN_STATE = "afflicted"  # stands for one that an entry makes up and then explains, such as "chilled"
# No ruleset lists these.
STATES = ("attached", "cursed", "diseased", "engulfed", "enlarged", "swallowed", "wounded", OWN_STATE)

COUNT = rf"(?:{'|'.join(NUMBERS)}|\d{{1,2}})"
DICE = r"(?:\d{0,4}d\d{1,4}(?:[+-]\d{0,4}d?\d{1,4}){0,4}|\d{1,4})"
TYPE = f"(?:{'|'.join(DAMAGE_TYPES)})"
SIZE = f"(?:{'|'.join(SIZES)})"
ABILITY = f"(?:{'|'.join(ABILITIES)})"
CONDITION = f"(?:{'|'.join((*CONDITIONS, *STATES))})"
KIND = f"(?:{'|'.join((*TYPES, *TAGS))})"
DAMAGE = rf"{DICE} (?!ongoing)(?:\w{{4,11}} (?:(?:or )?\w{{4,11}} ){{0,4}}?)?damage"
DAMAGES = rf"{DAMAGE}(?: (?:plus|and) {DAMAGE}){{0,4}}"
PLUS = (
    r"(?: (?:\+|plus) (?:USER's|its) "
    rf"(?:proficiency bonus|level|(?:{ABILITY}|spellcasting)(?: ability)? modifier)){{1,3}}"
)
SAVE = (
    r"(?:an? )?(?:successful )?(?:dc (?P<dc>\d{1,2}) )?(?P<save>\w{3,13}(?: or \w{3})?) save"
    rf"(?: \(?dc (?P<late>\d{{1,2}})(?P<plus>{PLUS})?(?!\d| \+| plus)\)?)?"
)
SPAN = rf"(?:{DICE}|an?|{COUNT}) (?:round|minute|hour|day|week)s?"
BEARS_ON_A_FIGHT = re.compile(
    rf"\d|\b(?:{CONDITION}|(?:dis)?advantage|damage|saves?|hp|speed|ac|can't|immune|resistan\w+|attacks?|actions?"
    r"|reactions?|dies|moves?|teleports?|obscured|terrain|cover|exhaustion|spells?|checks?|pushed|pulled|grappl\w+"
    r"|turns?|possess\w+|control|summons?|darkness|plane|must|polymorphs?|shape-shifts?|transforms?|size|obeys"
    r"|subjected|trait|makes|uses|two|three|four|five|casts?|extra|bonus|penalty)\b"
)

_ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400, "week": 100_800}
_THIRD_PERSON = {"have": "has", "are": "is", "don't": "doesn't", "aren't": "isn't", "touch": "touches"} | {
    verb: f"{verb}s" for verb in ("deal", "drop", "fail", "hit", "make", "move", "reduce", "score", "take")
}
# An item that is on a sheet is taken to be in use.
_WITH_THE_ITEM = (
    r"(?:while|when) (?:you (?:are )?|you're )?(?:wear|hold|wield|carry|drink|attuned to)(?:ing)? "
    r"(?:it|(?:this|these) \w{3,12})"
)
_SPELLINGS = (
    (r"[*_]|\bvariant: ", ""),
    (r"\bvs\.", "vs"),
    (r"(?<=\d)-? ?(?:ft\b\.?|foot\b|feet\b|'(?!\w))", " feet"),
    (r"(?<=\d) ?d ?(?=\d)", "d"),
    (r"(?<=\d\))(?=[a-z])", " "),
    (r"(?<=\d) ?\+ ?- ?(?=\d)", "-"),
    (r"(?<=\d) ?([+-]) ?(?=\d{0,4}d?\d)", r"\1"),
    (r"(?<=\d) plus (?=\d{0,4}d\d{1,4}\))", "+"),
    (rf"(?:\d{{1,4}} ?)?\( ?(?=\d{{0,4}}d)({DICE}) ?\)", r"\1"),
    (r"(?<=\d) \(\d{1,4}\)", ""),
    (r"[,;]|--|(?<=[a-z]) ?-(?= |or |plus )|(?<=response)-", " "),
    (r" {2,}", " "),
    (r"saving throw", "save"),
    (r"(?<=save) against your spell save dc", ""),
    (r"^(?:one|a) (?:willing )?creature (?:that )?you touch ", "the target "),
    (r"\bdc (?:=|equals?(?: to)?) (?=\d)", "dc "),
    (rf"^{_WITH_THE_ITEM} | {_WITH_THE_ITEM}(?=\.?$)", ""),
    (r"^(?:as an action )?you (?:can )?drink (?:it|this potion|a potion) (?:and|to) ", "you "),
    (r"feet[ -](long|wide)[ -]", r"feet \1 "),
    (r"feet-(?=line|cone|cube)", "feet "),
    (
        rf"(?<=\dd\d)(\d{{0,3}}(?:[+-]\d{{1,3}})? {TYPE})(?=\.?$| (?:and|plus|half|on|at|dc|\(dc)\b)(?! and {TYPE})",
        r"\1 damage",
    ),
    (r"\bforcing it to make", "and TARGET must make"),
    (r"\bforcing ((?:each|every|all|any) .{1,80}?) to (?=make|succeed)", r"and \1 must "),
    (r"^USER forces ((?:one|an?|each|up to) .{1,80}?) to (?=make|succeed)", r"\1 must "),
    (r"^(?:up)?on (?:its )?death\b", "when USER dies"),
    (r"^when (?=reduced to 0|killed|slain|destroyed)", "when USER is "),
    (r"\bneeds to (?=make|succeed)", "must "),
    (r"\b(?:adjacent|next) to\b", "within 5 feet of"),
    (r"\bgo(?:es)? prone\b|\bknocked off (?:its|their) feet", lambda how: "fall prone" if "go" in how[0] else "prone"),
    (r"\b(?:is|are) neither (?=pushed|knocked)", "isn't "),
    (r"\bhalf that amount\b", "half as much"),
    (r"\bthat many (?=hit point)", "an equal number of "),
    (r"\bon a pass\b", "on a success"),
    (r"\bset (?:alight|ablaze|aflame)\b", "set on fire"),
    (r"\bregenerates(?= \d)", "regains"),
    (r"\b(?:heals|restores) (?:itself for |itself )(?=\d)", "regains "),
    (r"^creatures that (hit|touch)\b", lambda verb: f"a creature that {_THIRD_PERSON[verb[1]]}"),
    (r"(?<= )\((?=(?:or |takes? |taking )?half [\w ]{1,40}\)\.?$)([\w ]+)\)", r"\1"),
    (r"\buntil (?=(?:its|your) next turn)", "until the start of "),
    (r"\b(?:every|any)(?:one|body)\b(?! riding| else)", "each creature"),
    (r"^(?:creatures|targets|those) (?:hit|struck) (?=must|are)", "the target "),
    (rf"(?:\ban? )?({DICE}) (?:extra|additional|more) (?=(?:{TYPE} )?damage)", r"an extra \1 "),
    (r"\bwith an? (melee|ranged) weapon(?! attack| that| made)\b", r"with a \1 weapon attack"),
    (r"\bwho\b", "that"),
    (r"\bthat's\b", "that is"),
    (r"\b(?:those|creatures|targets) that fail\b", "a creature that fails"),
    (r"\b(?:those|creatures|targets) that (?:succeed|save)\b", "a creature that succeeds"),
    (r"\b(?:make|makes|attempt) (?:another|a new) (?:\w+ )?save", "repeat the save"),
    (r"\bthe (target|creature)s (?=next turn|turns?\b|head\b|speed\b|sav(?:e\b|ing)|hit point)", r"the \1's "),
    (r"\b(is|be|becomes?) blind\b", r"\1 blinded"),
    (r"\b(is|be|becomes?) deaf\b", r"\1 deafened"),
    (r"\b(?:is|be|becomes?) unable to (?=regain|take|use)", "can't "),
    (r"\bif its (?=(?:an? )?(?:tiny|small|medium|large|huge) )", "if it is "),
    (r"damage damage", "damage"),
    (r"\bsave (?:vs|versus) (breath|death|paralysis|petrification|poison|spell|wand)(?:s| weapons?)?", r"\1 save"),
    (r"hit points?|\bhps\b", "hp"),
    (r"\barmou?r class", "ac"),
    (rf"\b(?={ABILITY})(?:{'|'.join(name.lower() for name in ABILITIES.values())})\b", lambda name: name[0][:3]),
    (rf"\bmust save \(({ABILITY}) (dc \d\d?)\)", r"must make a \2 \1 save"),
    (rf"\(({ABILITY}) (dc \d\d?) (?=(?:for )?half|negates)", r"(\2 \1 save "),
    (r"\b(?:cannot|can not)\b", "can't"),
    (r"\b(is|does|are|has) not\b", r"\1n't"),
    (r"\bone-half", "half"),
    (r"\bit's\b", "it is"),
    (r"\b(?:a|the) target creature", "the target"),
    (r"\bmust (?:also|then|each) ", "must "),
    (r"(?<=a )separate | permanently", ""),
    (r"\bsaves(?= or (?:be|become|take|fall)\b)", "save"),
    (r"paralysed", "paralyzed"),
    (r"towards", "toward"),
    (r"\b(?:magically|instantly|immediately|automatically(?= takes)|magical(?= \w{4,11} damage)|points? of) ", ""),
    (r"\bdoesn't have the (\w{4,14}) condition", r"isn't \1"),
    (r"\bno longer has the (\w{4,14}) condition", r"is no longer \1"),
    (r"\b(?:has|have|gains) the (\w{4,14}(?: \w{2,14}){0,4}?) conditions?", r"is \1"),
    (r"\bwith the prone condition", "prone"),
    (r"\b(?:she|he)\b", "it"),
    (r"\b(?:herself|himself|themselves)\b", "itself"),
    (r"\b(?:his|their)\b|\bher(?= (?!and\b|or\b|that\b|must\b|takes?\b|makes?\b)\w)", "its"),
    (r"\b(?:her|him)\b", "it"),
    (r"\b(?:the|that|this) (?:triggering |attacking )?(?:target(?: creature)?|creature|victim|attacker)\b", "TARGET"),
    (r"(?<=use )your(?= reaction| bonus action| action)", "its"),
    (rf"(?<!against )(?<!of )\byou ({'|'.join(_THIRD_PERSON)})\b", lambda verb: f"USER {_THIRD_PERSON[verb[1]]}"),
    (r"\byour\b", "USER's"),
    (r"\byou\b", "USER"),
)
_SENTENCE_END = re.compile(
    r"(?<!\bvs\.)(?<!\bft\.)(?<=[.!]) (?=[^a-z])|(?<=\bft\.) (?=[A-Z])|(?<=[a-z]{4}\.) (?=[a-z])|\n+"
)
_SUBJECT = re.compile(
    r"\b[Tt]he ([a-z'-]{2,20}(?: [a-z'-]{2,20})??) (?:makes|can|has|exhales|breathes|uses|targets|takes the|casts"
    r"|moves|moved) "
)
# Weaker signs, for a typed entry that calls Grik "the golem".
_MENTION = re.compile(
    r"\b[Tt]he ([a-z-]{2,20})(?:'s (?:next turn|turn|choice|allies|weapon)| (?:dies|regains|deals|hits|gains|adds|drops"
    r"|emits|projects|doesn't|can't|is (?:hit|reduced|subjected|immune))\b)"
    r"|\b(?:(?:feet|ft\.?|ally) of|originating from|hits|misses|touches|grappled by) the ([a-z-]{2,20})\b"
)
_A_PLACE = re.compile(
    r"point|spot|space|line|cone|cube|sphere|cloud|wall|ground|impact|blast|explosion|first|same|last"
)
_SOMEONE_ELSE = re.compile(
    rf"(?i)(?<!the )(?<!this )\bcreatures?\b|\b(?:target|{KIND}|all(?:y|ies)|enem(?:y|ies)|foe|attacker|anyone)"
    r"|the creature (?:must|makes an? (?:dc|\w+ sav)|takes \d)"
)
_BEFORE_A_BARE_NAME = "(?:^|(?<=and )|(?<=if )|(?<=ed )|(?<=ends )|(?<=from )|(?<=each of )|(?<=end of ))"
_AFTER_A_BARE_NAME = r"(?='s | (?:can|can't|doesn't|has|isn't|attaches)\b| \(|\.?$)"
_NOT_ITSELF = re.compile(
    rf"target|creature|victim|effect|spell|attack|area|curse|disease|web|ice|stone|save|bite|chain|{TYPE}|{CONDITION}"
)


def own_names(name: str, texts: Sequence[str]) -> str:
    """A pattern for what a block calls its creature: an Adult Red Dragon is "the dragon"."""
    words = re.split(r"[,(/]", tidy(name).lower())[0].split()[:8]
    subjects = Counter(
        noun for text in texts for noun in _SUBJECT.findall(text) if not _NOT_ITSELF.fullmatch(noun.split()[-1])
    )
    nouns = {" ".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)} | {"monster"}
    nouns = {noun for noun in nouns if not _NOT_ITSELF.fullmatch(noun) and not noun.endswith((" of", " the"))}
    nouns |= {noun for rank, (noun, _) in enumerate(subjects.most_common()) if not rank or noun in " ".join(words)}
    if not any(f"the {noun}" in text.lower() for text in texts for noun in nouns):
        nouns |= _implied_name(" ".join(texts))
    called = "|".join(map(re.escape, sorted(nouns, key=len, reverse=True)))
    is_proper = words and any(
        re.search(rf"(?:^|\. ){re.escape(words[0].title())} (?:makes|can|has) ", text) for text in texts
    )
    proper = f"|{re.escape(words[0])}" if is_proper else ""
    return rf"\b(?:(?:the|this) (?:{called}){proper}|{_BEFORE_A_BARE_NAME}(?:{called}){_AFTER_A_BARE_NAME})\b(?!-)"


def _implied_name(text: str) -> set[str]:
    """The noun most often used as only the creature's own name would be. One brought in with "a" is something else."""
    mentions = Counter(owner or other for owner, other in _MENTION.findall(text))
    for noun, _ in mentions.most_common(5):
        is_introduced = re.search(rf"(?i)\b(?:an?|one|each) (?:\S+ ){{0,2}}{noun}\b(?<!the {noun})", text)
        if not (is_introduced or _NOT_ITSELF.fullmatch(noun) or _A_PLACE.fullmatch(noun)):
            return {noun}
    return set()


def of_itself(text: str) -> str:
    """Until another is mentioned, "the creature" is the one whose trait or action this is."""
    other = _SOMEONE_ELSE.search(text)
    end = other.start() if other else len(text)
    return re.sub(r"(?i)\b(?:the|this) creature\b(?! that| it )", "the monster", text[:end]) + text[end:]


def own_state(text: str) -> str:
    """The "chilled" of "...or be chilled for 1 minute. A chilled creature takes..."."""
    text = text.lower()
    for name in re.findall(r"\b(?:be|becomes?|is) ([a-z]{4,14})(?= for | until |\.)", text):
        is_explained = re.search(rf"\b(?:while {name}\b|(?:an?|the) {name} (?:creature|target))", text)
        if is_explained and not re.fullmatch(CONDITION, name):
            return str(name)
    return ""


def sentences(text: str) -> list[str]:
    lines = "\n".join(
        tidy(line.replace("—", " -- ")) for line in re.sub(r"[*_]", "", text.replace("<br>", "\n")).splitlines()
    )
    return [sentence for sentence in _SENTENCE_END.split(lines) if sentence.strip(" .")]


def plain(sentence: str, itself: str, state: str = "") -> str:
    text = re.sub(itself, "USER", in_full(sentence.lower()))
    text = re.sub(rf"\b{state}\b", OWN_STATE, text) if state else text
    for spelling, usual in _SPELLINGS:
        text = re.sub(spelling, usual, text)
    return text.replace("USER' ", "USER's ").strip(" .!")


def number(text: str) -> int:
    words = {"a": 1, "an": 1, "another": 1, "once": 1, "twice": 2} | {word: n for n, word in enumerate(NUMBERS, 1)}
    return words[text] if text in words else int(text)


def damages(text: str, when: tuple[str, ...] = ()) -> list[Damage]:
    """Where there is a choice of type, the first is taken."""
    parts = re.findall(rf"(?<![\w+])({DICE})(?: ({TYPE})\b)?", text)
    return [Damage(dice.checked(amount), kind, when) for amount, kind in parts]


def quantities(plus: str | None) -> tuple[str, ...]:
    """Those that a match of PLUS adds."""
    return (*re.findall(r"(?:USER's|its) (\w+)", plus or ""),)


def span(text: str) -> Lasting:
    amount, unit = text.split()
    rounds = _ROUNDS[unit.removesuffix("s")]
    if re.search(r"d\d", amount):
        return Lasting(dice=dice.checked(amount if rounds == 1 else f"({amount})*{rounds}"))
    return Lasting(min(number(amount) * rounds, 1_000_000))


def kinds_in(text: str) -> list[str]:
    return re.findall(rf"\b({KIND})s?\b", text.replace("elves", "elf"))


def conditions_in(text: str) -> list[str]:
    return re.findall(CONDITION, text)
