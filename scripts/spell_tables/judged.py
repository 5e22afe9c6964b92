"""Spells that roll nothing in a fight. Each note says in our own words what the GM must judge."""

from bot.model.terms import SELF
from scripts.spell_tables.patterns import borrowed_senses
from scripts.spell_tables.shorthand import allies, effect, gives, judged, spell

_SEEN_THROUGH = "Touch, or an Investigation check against the spell's DC, shows it false."

_ON_CASTER = {
    "Alarm": "The caster is warned when anyone unexpected enters a 20 ft cube.",
    "Animal Messenger": (
        "A Tiny beast carries 25 words, 25 miles a day or 50 on the wing. Each higher slot level adds two days."
    ),
    "Arcane Eye": "The caster sees through an invisible eye, which flies 30 ft for an action.",
    "Arcane Lock": "A door or lid locks against strangers, and is 10 harder to pick or force.",
    "Arcanist's Magic Aura": "Divinations misread one object's magic, or one creature's type.",
    "Augury": "The GM says whether a plan for the next half hour bodes well, ill, both or neither.",
    "Clairvoyance": "The caster watches or listens at a known or obvious place within a mile.",
    "Clone": "A spare body grows for 120 days, and takes in the soul at death.",
    "Commune": "The GM answers three questions yes or no.",
    "Commune With Nature": "The GM gives three facts about the wild land within 3 miles, or 300 ft underground.",
    "Comprehend Languages": "The caster understands any speech, and any writing it touches.",
    "Contingency": "One spell, of up to level 5, waits on the caster for a stated event. Cast it then, with force.",
    "Continual Flame": "An object gives a torch's light for good, with no heat.",
    "Control Weather": "The weather within 5 miles shifts by one stage every 10 to 40 minutes.",
    "Create Food and Water": "It feeds fifteen people for a day.",
    "Create or Destroy Water": (
        "It makes or destroys 10 gallons for each slot level, or makes rain or clears fog in a 30 ft cube."
    ),
    "Creation": "It makes an object that fits a 5 ft cube. Wood lasts a day, and dearer stuff less.",
    "Dancing Lights": "Four lights each give dim light for 10 ft, and move 60 ft for a bonus action.",
    "Demiplane": "A door opens on a private room 30 ft across, outside the world.",
    "Detect Evil and Good": "The caster senses otherworldly creatures, undead and holy or unholy ground within 30 ft.",
    "Detect Magic": "The caster senses magic within 30 ft, and for an action learns its school.",
    "Detect Poison and Disease": "The caster senses and names poisons and diseases within 30 ft.",
    "Detect Thoughts": "The caster hears passing thoughts within 30 ft. A Wisdom save resists a deeper search.",
    "Disguise Self": f"The caster looks like someone else of much the same shape. {_SEEN_THROUGH}",
    "Divination": "The GM answers one question about the coming week, truly but perhaps in a riddle.",
    "Druidcraft": "A small natural wonder: tomorrow's weather, a blossom, a scent, a candle lit.",
    "Fabricate": "Raw materials become one finished thing, Large at most.",
    "Find Traps": "The GM says whether a trap is in sight, and of what sort, but not where.",
    "Find the Path": "The caster knows the shortest way to a familiar place.",
    "Floating Disk": "A disk follows the caster and bears 500 lb.",
    "Gate": "A portal opens to another plane, and can draw through a creature called by its true name.",
    "Gentle Repose": "A corpse does not rot or rise, and these days do not count against raising it.",
    "Hallucinatory Terrain": f"A 150 ft cube of open land seems another sort. {_SEEN_THROUGH}",
    "Identify": "The GM tells what an item does, or which spells lie on it.",
    "Illusory Script": "Only chosen readers see what the writing really says.",
    "Instant Summons": "Crushing a sapphire later brings a marked item of up to 10 lb to hand.",
    "Knock": "One lock or bar opens, with a noise that carries 300 ft.",
    "Legend Lore": "The GM tells the tales of a famous person, place or thing.",
    "Light": "An object gives bright light for 20 ft. A foe who holds it gets a Dexterity save.",
    "Locate Animals or Plants": "The caster learns where the nearest of one kind is, within 5 miles.",
    "Locate Creature": "The caster senses which way a known creature lies, within 1,000 ft.",
    "Locate Object": "The caster senses which way a known object lies, within 1,000 ft.",
    "Mage Hand": "A ghostly hand does small jobs within 30 ft, and lifts 10 lb.",
    "Magic Mouth": "An object speaks 25 words when a stated thing happens near it.",
    "Magnificent Mansion": "A door opens on a furnished house outside the world, with food and servants.",
    "Major Image": f"A moving image with sound and smell fills up to a 20 ft cube. {_SEEN_THROUGH}",
    "Mending": "One break of up to a foot is made whole.",
    "Message": "The caster and one creature trade a whisper.",
    "Minor Illusion": f"It makes a sound, or a still image in a 5 ft cube. {_SEEN_THROUGH}",
    "Mirage Arcane": "A square mile of land looks and feels as the caster wishes.",
    "Move Earth": "A 40 ft square of soil rises or sinks by up to 20 ft over 10 minutes.",
    "Passwall": "A passage 5 ft wide and 20 ft long opens in a wall. On a map, paint it clear.",
    "Prestidigitation": "A small trick: sparks, a cleaned coat, a warmed meal, a trinket.",
    "Private Sanctum": "A cube of up to 100 ft is shut to sound, sight, divination or teleporting, as chosen.",
    "Programmed Illusion": f"A scene of up to 5 minutes plays when a stated thing happens. {_SEEN_THROUGH}",
    "Purify Food and Drink": "Food and drink within 5 ft of a point lose all poison and disease.",
    "Rope Trick": "A rope leads up to a hidden space that holds eight.",
    "Secret Chest": "A chest waits on the Ethereal Plane until it is called back.",
    "Sending": "Someone known, at any distance, hears 25 words and can answer.",
    "Silent Image": f"A soundless moving image fills up to a 15 ft cube. {_SEEN_THROUGH}",
    "Simulacrum": (
        "An obedient copy has half the original's hit points and never regains a slot. Add it with /encounter add."
    ),
    "Speak with Animals": "The caster can talk with beasts.",
    "Speak with Dead": "A corpse answers five questions from what it knew, and may lie.",
    "Speak with Plants": "Plants within 30 ft talk, and can clear or tangle the way.",
    "Stone Shape": "Up to 5 ft of stone takes a new shape.",
    "Teleportation Circle": "A portal to a permanent circle stays open for a round.",
    "Thaumaturgy": "A small omen: a booming voice, guttering flames, a slammed door.",
    "Time Stop": "Roll 1d4 and add 1: the caster has that many turns now, until it affects anyone else.",
    "Transport via Plants": "For a round, one large plant is a door to another that the caster knows.",
    "Tree Stride": "Once a round the caster steps from one tree to another of its kind within 500 ft.",
    "Unseen Servant": "An invisible helper (AC 10, 1 hit point) does simple chores.",
    "Word of Recall": "The caster and five others go to a sanctuary prepared before.",
}

SPELLS = {name: judged(note) for name, note in _ON_CASTER.items()} | {
    "Astral Projection": spell(
        allies(9), gives("unconscious"), note="They travel the Astral Plane while their bodies sleep."
    ),
    "Darkvision": judged("It sees 60 ft in the dark.", allies()),
    "Jump": judged("It jumps three times as far.", allies()),
    "Nondetection": judged("No divination finds it.", allies()),
    "Project Image": spell(
        SELF, effect(borrowed_senses()), note=f"The caster speaks through a far-off double. {_SEEN_THROUGH}"
    ),
    "Seeming": judged(f"Each looks like someone else. The unwilling get a Charisma save. {_SEEN_THROUGH}", allies(50)),
    "Spider Climb": judged("It walks on walls and ceilings.", allies()),
    "Telepathic Bond": judged("They speak mind to mind, at any distance.", allies(8)),
    "Tongues": judged("It understands and is understood in any spoken language.", allies()),
    "Water Breathing": judged("They breathe under water.", allies(10)),
    "Water Walk": judged("They walk on any liquid.", allies(10)),
}
