"""One use of every command and every kind of button, and the fight that each begins from."""

from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import kobolds


class Case(NamedTuple):
    action: str  # a command; or a kind of button, in brackets
    before: tuple[str, ...] = ()
    says: str = ""  # where the right answer is plain private text, as a refusal is
    needs_map: bool = False
    completes: bool = False


NAMED = {  # with their squares
    "Brak player:ana hp:900 initiative:99 attacks:longsword +6 1d8+3 slashing; spear +6 1d6+3 piercing": "E5",
    "Ogre hp:900": "F5",
    "Hill Giant hp:900": "B2",
    "Warhorse side:party hp:900": "C6",
    "Goblin hp:900": "E10",
}
SPREADSHEET = Path(__file__).with_name("party.csv")
FORCED = "actor:Brak force:True"
ROOM = ("/encounter remove creature:Kobold 1", "/encounter remove creature:Kobold 2")
SAVE_CHARACTER = "/character save name:Mira hp:20 attacks:rapier +5 1d8+3 piercing"
SAVE_FIGHT = "/encounter save name:Ambush"
KEEP = "/bestiary keep creatures:Goblin"
HURT = "/damage target:Ogre amount:2d6"
PRONE = "/condition add target:Ogre condition:prone"
CLIMB = f"/climb on target:Hill Giant dice:20 1 {FORCED}"
MOUNT = f"/mount mount:Warhorse {FORCED}"
ATTACK = f"/attack target:Ogre {FORCED}"
IN_3_5 = ("/encounter end", "/encounter start rules:3.5", f"/encounter add name:{next(iter(NAMED))}")
ASK = "/encounter settings prompts:all"


def fight(creatures: int, *, has_map: bool) -> list[str]:
    lines = ["/encounter start rules:5e", "/encounter settings prompts:none"]
    lines += [*(f"/encounter add name:{each}" for each in NAMED), *kobolds(creatures - len(NAMED)), "/init roll"]
    if has_map:
        side, corner = (30, "AD30") if creatures <= 100 else (52, "AZ52")
        lines += [f"/map new width:{side} height:{side}", "/map paint area:K1-K9 terrain:wall"]
        lines += [f"/map place creature:{each.split()[0]} at:{square}" for each, square in NAMED.items()]
        lines += [f"/map place creature:Kobold at:A14-{corner}"]
    return lines


CASES = [
    Case(ATTACK),
    Case("/area targets:foes damage:2d6 type:fire save:dex dc:13"),
    Case(KEEP, says="Kept"),
    Case("/bestiary list", (KEEP,)),
    Case("/bestiary remove name:Goblin", (KEEP,), says="Removed"),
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
    Case(SAVE_FIGHT, says="Saved"),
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
    Case(f"/ready kind:set attack:spear {FORCED}", IN_3_5),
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
    Case("[keep]", ("/encounter start",), says="goes on"),
    Case("[log]", (*(HURT,) * 25, "/encounter log")),
    Case("[morale]", (ASK, "/damage target:Ogre amount:500")),
    Case("[next]", ("/init next",)),
    Case("[page]", ("/encounter show",)),
    Case("[replace]", ("/encounter start",), says="Replaced"),
]
