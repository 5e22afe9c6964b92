"""The names that `traits` takes for what a character chooses. Each has the class that it belongs to, if any.

They are listed here so that reading a trait loads no feature file. A test keeps the list true to the files.
"""


def _choices(**by_class: str) -> dict[str, str]:
    return {name.strip(): owner.strip("_") for owner, names in by_class.items() for name in names.split(",")}


CHOICES = _choices(
    _="""archery, defense, dueling, great weapon fighting, protection, two-weapon fighting, grappler, evasion,
        uncanny dodge, human, dwarf, elf, high elf, half-elf, halfling, gnome, half-orc, tiefling, dragonborn,
        black dragonborn, blue dragonborn, brass dragonborn, bronze dragonborn, copper dragonborn, gold dragonborn,
        green dragonborn, red dragonborn, silver dragonborn, white dragonborn""",
    barbarian="berserker",
    bard="lore",
    cleric="life",
    druid="land",
    fighter="champion",
    monk="open hand",
    paladin="devotion",
    ranger="""hunter, colossus slayer, giant killer, horde breaker, escape the horde, multiattack defense, steel will,
        volley, whirlwind attack, stand against the tide""",
    rogue="thief",
    sorcerer="""draconic, acid affinity, cold affinity, fire affinity, lightning affinity, poison affinity,
        careful spell, distant spell, empowered spell, extended spell, heightened spell, quickened spell, subtle spell,
        twinned spell""",
    warlock="""fiend patron, pact of the blade, pact of the chain, pact of the tome, agonizing blast, armor of shadows,
        ascendant step, beguiling influence, bewitching whispers, chains of carceri, devil's sight, dreadful word,
        eldritch sight, eldritch spear, fiendish vigor, lifedrinker, mask of many faces, master of myriad forms,
        minions of chaos, mire the mind, misty visions, one with shadows, otherworldly leap, repelling blast,
        sculptor of flesh, sign of ill omen, thief of five fates, thirsting blade, visions of distant realms,
        whispers of the grave, witch sight""",
    wizard="evocation",
)

CHOICES_2024 = CHOICES | _choices(
    _="""alert, savage attacker, drow, wood elf, orc, goliath, cloud giant ancestry, fire giant ancestry,
        frost giant ancestry, hill giant ancestry, stone giant ancestry, storm giant ancestry, abyssal tiefling,
        chthonic tiefling, infernal tiefling, boon of combat prowess, boon of dimensional travel, boon of fate,
        boon of irresistible offense, boon of spell recall, boon of the night spirit, boon of truesight""",
    cleric="protector, divine strike, potent cleric",
    druid="warden, primal strike, potent druid, arid land, polar land, temperate land, tropical land",
    sorcerer="seeking spell, transmuted spell",
    warlock="devouring blade, eldritch mind, eldritch smite",
)

# The books' full names, and other spellings.
SPELLINGS = _choices(
    berserker="path of the berserker",
    lore="college of lore, lore bard",
    life="life domain, life cleric",
    land="circle of the land",
    devotion="oath of devotion",
    draconic="draconic bloodline, draconic sorcery",
    evocation="school of evocation, evoker",
    defense="defence",
    dueling="duelling",
    dwarf="hill dwarf",
    halfling="lightfoot, lightfoot halfling",
    gnome="rock gnome",
) | {
    "way of the open hand": "open hand",
    "warrior of the open hand": "open hand",
    "the fiend": "fiend patron",
    "two weapon fighting": "two-weapon fighting",
    "half elf": "half-elf",
    "half orc": "half-orc",
}
SPELLINGS |= {name.removesuffix(" spell"): name for name in CHOICES if name.endswith(" spell")}
_STYLES = ("archery", "defense", "dueling", "great weapon fighting", "protection", "two-weapon fighting")
_STYLE_SPELLINGS = ("fighting style: {}", "fighting style {}", "fighting style ({})", "{} fighting style", "{} style")
SPELLINGS |= {spelling.format(style): style for style in _STYLES for spelling in _STYLE_SPELLINGS}
