"""The other things that are always true of a 1e monster: surprise, saves, regeneration, senses and bonuses."""

import re

from bot.model.abilities import Call, Trigger
from bot.model.terms import Modifier
from bot.sheets.attacks import rollable
from bot.sheets.specials.defences import Standing
from bot.sheets.specials.scanner import DICE, TYPE, Scanner

_ON_A_D6 = r"(?: \(?(?:on|of|in) (?:a )?1?d?6\)?)?"
_NEVER = 6
_USUAL_SURPRISE = 2
_SAVES = {"poison": ("poison save",), "magic": ("spell save", "wand save"), "spells": ("spell save",)}
_FOES = {"kobolds": "kobold", "goblins": "goblin", "gnolls": "gnoll", "bugbears": "bugbear", "ogres": "ogre"}
_FOES |= {"trolls": "troll", "giants": "giant", "flying": "flying"}


def _surprise(scan: Scanner, into: Standing) -> None:
    if scan.take(r"(?:cannot be|never) surprised"):
        into.modifiers.append(Modifier(("alertness",), _NEVER))
    if scan.take(rf"(?:only (?:be )?surprised|surprised only) on a (?:(?:die )?roll of )?1{_ON_A_D6}(?!\d| on a d10)"):
        into.modifiers.append(Modifier(("alertness",), 1))
    if chance := scan.take(rf"surpris(?:es?|ing)\b[a-z ]{{0,32}}\(?1 ?- ?([3-6]){_ON_A_D6}"):
        into.modifiers.append(Modifier(("surprise",), int(chance[1]) - _USUAL_SURPRISE))


def _regeneration(scan: Scanner, into: Standing) -> None:
    rate = scan.take(r"(?:regenerat\w+|recovering)[a-z ]{0,24}(\d{1,3}) hp ?(?:/|per |a |each )(?:combat )?round")
    rate = rate or scan.take(r"regains (\d{1,3}) hp at the start of (?:each of )?its turns?")
    if not rate:
        return
    delay = scan.take(r"after (\d) rounds")
    given: dict[str, int | str] = {"points": int(rate[1]), "from": int(delay[1]) + 1 if delay else 1}
    into.triggers.append(Trigger("turn start", (Call("regrow", given, who="user"),)))
    if scan.take(r"except (?:damage from )?(?:fire and acid|acid and fire)"):
        into.traits.append("scarred by burns")
    if scan.take(r"even (?:from 0 hp|if the [a-z ]+ is dead)"):
        into.traits.append("rises again")


def _saves(scan: Scanner, into: Standing) -> None:
    for bonus in scan.take_all(r"saves? (?:at|with a) ([+-]\d)(?: bonus)?(?: (?:vs|against) ([a-z ]+))?"):
        kinds = [save for word, saves in _SAVES.items() if word in (bonus[2] or "") for save in saves]
        when = tuple(f"against:{kind}" for kind in re.findall(TYPE, bonus[2] or "") if not kinds)
        into.modifiers.append(Modifier(tuple(kinds) or ("save",), int(bonus[1]), when=when))


def _bonuses(scan: Scanner, into: Standing) -> None:
    def foes(text: str | None) -> tuple[str, ...]:
        kinds = [kind for word, kind in _FOES.items() if word in (text or "")]
        return (f"target is:{'|'.join(kinds)}",) if kinds else ()

    if scan.take(r"fight at -1[^.]*"):
        into.modifiers.append(Modifier(("attack",), -1, when=("has:sunlit",)))
    for found in scan.take_all(
        r"(?:attacks|(missiles)) on it(?: by ([a-z, ]+))? are at ([+-]\d)(?P<nimble> under dex 13)?"
    ):
        when = (*(["ranged"] if found[1] else []), *foes(found[2]))
        when += ("target score at most:dex 12",) if found["nimble"] else ()
        into.modifiers.append(Modifier(("attacked",), int(found[3]), when=when))
    own = (
        r"(?:attacks?|strikes?) (?:with a|at) (\+\d) to-hit(?: bonus)?( and damage)?"
        r"(?: with its ([a-z ]+))?(?: against ([a-z ]+))?"
    )
    for found in scan.take_all(own):
        when = (*([f"attack is:{found[3].strip().replace(' or ', '|')}"] if found[3] else []), *foes(found[4]))
        into.modifiers.append(Modifier(("attack", "damage") if found[2] else ("attack",), int(found[1]), when=when))
    if extra := scan.take(r"deals ([+-]\d) damage against ([a-z ]+)"):
        into.modifiers.append(Modifier(("damage",), int(extra[1]), when=foes(extra[2])))
    if charge := scan.take(r"(double|triple) damage(?: and (\+\d) to-hit)? (?:on a charge|when charging)"):
        into.modifiers.append(Modifier(("damage",), times=2 if charge[1] == "double" else 3, when=("charging",)))
        if charge[2]:
            into.modifiers.append(Modifier(("attack",), int(charge[2]), when=("charging",)))
    if mighty := scan.take(r"double damage on a (?:natural )?(1\d|20)"):
        into.modifiers.append(Modifier(("damage",), times=2, when=(f"rolled at least:{mighty[1]}",)))


def _unarmed(scan: Scanner, into: Standing) -> None:
    """The modifiers that OSRIC lists with a monster follow from its rules, so only the armour and the bans are read."""
    if needs := scan.has(r"unarmed hit with an? (\d{1,2})\+"):
        if worn := (int(needs[1]) - 2) // 2:
            into.modifiers.append(Modifier(("armour worn",), worn))
        else:
            into.traits.append("unarmoured")
    banned = scan.has(r"(?:cannot|too \w+(?:/\w+)? to)(?: and should not| \w+ly)? be (?:\w+ly )?([^.;]*)")
    ban = banned[1].split(" but ")[0] if banned else ""
    for sign, condition in (("overb|attacked in", "overborne"), ("grappl|attacked in", "grappled")):
        if re.search(sign, ban):
            into.traits.append(f"cannot be {condition}")
    if scan.name.startswith("unarmed combat"):
        scan.drop(r"[^_]+")
    scan.drop(r"cannot be (?:overborne|grappled)(?: or (?:overborne|grappled))?")


def read_qualities(scan: Scanner, into: Standing) -> None:
    _unarmed(scan, into)
    _surprise(scan, into)
    _regeneration(scan, into)
    _bonuses(scan, into)
    if not scan.has(r"saves? vs|saves?(?: at [+-]\d)? (?:or|for|negates)\b|\ba hit\b"):
        _saves(scan, into)
    if kind := scan.take(r"turned as type (\d{1,2})"):
        into.modifiers.append(Modifier(("undead type",), int(kind[1])))
    if stamina := scan.take(rf"fights on for ({DICE}) rounds,? or (?:down )?to -(\d{{1,2}}) hp"):
        given: dict[str, int | str] = {"rounds": rollable(stamina[1]), "limit": int(stamina[2])}
        into.triggers.append(Trigger("drops", (Call("fight on", given, who="user"),)))
    if scan.take(r"(?:automatically detects?|can see|sees)(?: the)? invisible|invisible opponents are detected[^.]*"):
        into.traits.append("sees invisible")
    if scan.take(r"needs no sight"):
        into.traits.append("blindsight")
    if unseen := scan.take(r"(?:is|are) (?:naturally |normally )?invisible(?:, and hit at (-\d))?"):
        into.traits.append("unseen")
        when = ("not target can see", "not target has:blinded")
        into.modifiers.append(Modifier(("attacked",), int(unseen[1] or -4), when=when))
