"""One use of every command and every kind of button, and the fight that each begins from."""

from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import kobolds
from benchmarks.steps import FORM, STAT_BLOCK


class Case(NamedTuple):
    action: str  # a step, as steps.py describes them
    before: tuple[str, ...] = ()
    rules: str = "5e"
    needs_map: bool = False
    outlives_restart: bool = True


BRAK = "Brak player:ana hp:900 initiative:99 attacks:longsword +6 1d8+3 slashing; spear +6 1d6+3 piercing"
NAMED = {BRAK: "E5", "Ogre hp:900": "F5", "Hill Giant hp:900": "B2", "Horse side:party hp:900 size:large": "C6"}
NAMED["Goblin hp:900 initiative:98"] = "E10"
SPELLS = "fire bolt, burning hands, fireball, web, haste, misty step"
SAGE = f"Sage player:ben hp:900 initiative:97 class:wizard 20 int:20 spells:{SPELLS}"
SPREADSHEET, FLAWED = Path(__file__).with_name("party.csv"), Path(__file__).with_name("flawed.csv")
FORCED = "actor:Brak force:True"
ROOM = ("/encounter remove creature:Kobold 1", "/encounter remove creature:Kobold 2")
SAVE_CHARACTER = "/character save name:Mira hp:20 attacks:rapier +5 1d8+3 piercing"
SAVE_FIGHT = "/encounter save name:Ambush"
KEEP = "/bestiary keep creatures:Goblin"
HURT = "/damage target:Ogre amount:2d6"
PRONE = "/condition add target:Ogre condition:prone"
CLIMB = f"/climb on target:Hill Giant dice:20 1 {FORCED}"
MOUNT = f"/mount mount:Horse {FORCED}"
ATTACK = f"/attack target:Ogre {FORCED}"
ASK = "/encounter settings prompts:all"
SHOW, NEXT = "/encounter show", "/init next"
BRAKS_PANEL = (NEXT, "/undo", "[act]")
SAGES_PANEL = (NEXT, NEXT, "[act]")
LEFT_OVER = (*ROOM, f"/encounter import file:{FLAWED}")
# The stand-in has no message menus, and these buttons need a second fight or a failed paste.
UNTIMED = ("/Import this message", "[leave]", "[edit]", "[whom]")


def fight(rules: str, creatures: int, *, has_map: bool) -> list[str]:
    named = NAMED | {SAGE: "G12"} if rules == "5e" else NAMED
    lines = [f"/encounter start rules:{rules}", "/encounter settings prompts:none"]
    lines += [*(f"/encounter add name:{each}" for each in named), *kobolds(creatures - len(named)), "/init roll"]
    if has_map:
        side, corner = (30, "AD30") if creatures <= 100 else (52, "AZ52")
        lines += [f"/map new width:{side} height:{side}", "/map paint area:K1-K9 terrain:wall"]
        lines += [f"/map place creature:{each.split()[0]} at:{square}" for each, square in named.items()]
        lines += [f"/map place creature:Kobold at:A14-{corner}"]
    return lines


CASES = [
    Case(ATTACK),
    Case("/area targets:foes damage:2d6 type:fire save:dex dc:13"),
    Case(KEEP),
    Case("/bestiary list", (KEEP,)),
    Case("/bestiary remove name:Goblin", (KEEP,)),
    Case(SAVE_CHARACTER),
    Case("/character delete name:Mira", (SAVE_CHARACTER,)),
    Case("/character edit name:Mira ac:15", (SAVE_CHARACTER,)),
    Case(f"/character import file:{SPREADSHEET}"),
    Case("/character join name:Mira", (*ROOM, SAVE_CHARACTER)),
    Case("/character list", (SAVE_CHARACTER,)),
    Case(f"/charge target:Goblin {FORCED}"),
    Case("/check skill:athletics actor:Brak dc:12"),
    Case(CLIMB),
    Case("/climb dislodge actor:Hill Giant target:Brak force:True", (CLIMB,)),
    Case(f"/climb off {FORCED}", (CLIMB,)),
    Case(PRONE),
    Case("/condition remove target:Ogre condition:prone", (PRONE,)),
    Case(HURT),
    Case(f"/disarm target:Ogre {FORCED}"),
    Case("/dismount actor:Brak", (MOUNT,)),
    Case("/encounter add name:Orc count:2", ROOM),
    Case("/encounter cancel", (ASK, f"/shove target:Ogre {FORCED}")),
    Case("/encounter edit creature:Ogre ac:15"),
    Case("/encounter end"),
    Case("/encounter export"),
    Case("/encounter forget name:Ambush", (SAVE_FIGHT,)),
    Case("/encounter gm member:ana"),
    Case(f"/encounter import file:{SPREADSHEET}", ROOM),
    Case("/encounter load name:Ambush", (SAVE_FIGHT, "/encounter end")),
    Case("/encounter log", (ATTACK,) * 5),
    Case("/encounter remove creature:Ogre"),
    Case(SAVE_FIGHT),
    Case("/encounter settings player_dice:True"),
    Case("/encounter show"),
    Case("/encounter start", ("/encounter end",)),
    Case("/heal target:Ogre amount:1d4", (HURT,)),
    Case("/help"),
    Case("/init next"),
    Case("/init roll", ("/encounter end", "/encounter start", *kobolds(100))),
    Case("/init set creature:Ogre value:30"),
    Case("/map clear", needs_map=True),
    Case("/map new width:52 height:52"),
    Case("/map paint area:M1-T9 terrain:difficult", needs_map=True),
    Case("/map place creature:Goblin at:P10", needs_map=True),
    Case("/map show", needs_map=True),
    Case("/morale"),
    Case(MOUNT),
    Case(f"/move to:H9 {FORCED}", needs_map=True),
    Case("/odds manoeuvre:charge target:Goblin actor:Brak"),
    Case(f"/overrun target:Ogre {FORCED}"),
    Case(f"/ready kind:set attack:spear {FORCED}", rules="3.5"),
    Case("/redo", (HURT, "/undo")),
    Case("/roll expression:4d6kh3"),
    Case("/rules manoeuvre:charge"),
    Case("/save ability:dex actor:Brak dc:12"),
    Case(f"/shove target:Ogre {FORCED}"),
    Case("/standing answer:usual actor:Brak"),
    Case(f"/threaten target:Ogre {FORCED}"),
    Case(f"/tumble target:Ogre {FORCED}"),
    Case("/undo", (HURT,)),
    Case("[answer]", (ASK, f"/shove target:Ogre {FORCED}")),
    Case("[details]", ("/attack actor:Ogre target:Brak force:True",)),
    Case("[keep]", ("/encounter start",)),
    Case("[log]", (*(HURT,) * 25, "/encounter log")),
    Case("[morale]", (ASK, "/damage target:Ogre amount:500")),
    Case("[page]", (SHOW,)),
    Case("[replace]", ("/encounter start",)),
    Case("/bestiary share name:Goblin", (KEEP,)),
    Case(f"/bullrush target:Ogre {FORCED}", rules="3.5"),
    Case("/cast spell:fireball actor:Sage force:True targets:Kobold 1, Kobold 2, Kobold 3, Goblin"),
    Case("/effect targets:foes does:+1d4 attacks and saves, resist fire for 3 rounds"),
    Case("/encounter ban member:cyd"),
    Case(f"/encounter import file:{STAT_BLOCK}", ROOM),
    Case(f"/feint target:Ogre {FORCED}", rules="3.5"),
    Case("/forgetme"),
    Case(f"/grapple target:Ogre {FORCED}", rules="3.5"),
    Case("/lookup name:fireball"),
    Case(f"/overbear target:Goblin {FORCED}", rules="1e"),
    Case("/rest kind:long force:True"),
    Case("/server"),
    Case(f"/sunder target:Ogre {FORCED}", rules="3.5"),
    Case(f"/trip target:Ogre {FORCED}", rules="3.5"),
    Case(f"/use ability:dodge {FORCED}"),
    Case("[act]", (NEXT, NEXT)),
    Case("[act for]", ("/encounter edit creature:Goblin hidden:True", NEXT, "[act]", "[offer: Another]")),
    Case("[again]", ("/cast spell:fire bolt actor:Sage targets:Ogre force:True", NEXT, NEXT)),
    Case("[aim]", (*SAGES_PANEL, "[offer: Burning Hands]"), needs_map=True),
    Case("[begin]", ("/encounter end", "/encounter start", *kobolds(100), SHOW)),
    Case("[credits]", ("/help",)),
    Case("[do]", (*BRAKS_PANEL, "[offer: Spear]")),
    Case("[end]", ("/area targets:foes damage:99999", NEXT)),
    Case("[forgetme]", ("/forgetme",)),
    Case("[go]", (*BRAKS_PANEL, "[ways]"), needs_map=True),
    Case("[import-page]", LEFT_OVER, outlives_restart=False),
    Case("[import-pick]", (*LEFT_OVER, "[import-page]"), outlives_restart=False),
    Case("[import-rest]", LEFT_OVER, outlives_restart=False),
    Case("[join]", (*ROOM, SAVE_CHARACTER, SHOW)),
    Case("[nerve: All]", (*BRAKS_PANEL, "[offer: Morale]")),
    Case("[next]", (NEXT,)),
    Case("[offer: Fire Bolt]", SAGES_PANEL),
    Case("[panel]", SAGES_PANEL),
    Case("[play: Play turn]", (NEXT,)),
    Case("[spot]", (*SAGES_PANEL, "[offer: Misty Step]"), needs_map=True),
    Case("[undo]", (NEXT, HURT, "[act]")),
    Case("[ways]", BRAKS_PANEL, needs_map=True),
    Case(FORM, (*ROOM, "/encounter import")),
]
