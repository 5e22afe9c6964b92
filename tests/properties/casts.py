"""The creatures that every property starts from, and a tour of every rule.

`{a|b}` marks a secret that differs between two otherwise equal fights.
"""

import re

RULESETS = ("5e", "5e-2024", "3.5", "1e")
HIDDEN = "Zorvath"
CAST_SIZE = 7

_SCORES = "str:{19|8} dex:{8|18} con:{16|11} int:{5|12} wis:{7|15} cha:{7|13} level:{4|7}"
_ABILITIES = (
    "Venom ({3|2}/Day). One creature within 90 feet must make a DC {12|15} Constitution saving throw, taking "
    "2 (1d4) poison damage on a failed save, or half as much damage on a successful one."
)
_BONUSES = {
    "5e": ("athletics +5, intimidation +4", "athletics {+7|+1}, acrobatics {+2|+4}, wis save {-1|+3}"),
    "3.5": ("tumble +12", "tumble {+14|+9}, will {+1|+5}"),
    "1e": ("thac0 17", "thac0 {15|12}, morale {40|65}, spell save {14|11}"),
}


def _family(rules):
    return rules.removesuffix("-2024")


def variant(script, which):
    """The script's lines, with the first or the second of each secret."""
    return [line.strip() for line in re.sub(r"\{(.*?)\|(.*?)\}", rf"\{which + 1}", script).splitlines() if line.strip()]


def cast(rules, *, on_map=False):
    own, theirs = _BONUSES[_family(rules)]
    ac = "{5|2}" if rules == "1e" else "{11|16}"
    # Damage dealt is public, so the two spellings come to the same total.
    foe = f"hp:{{800|900}} ac:{ac} speed:{{100|160}} {_SCORES} bonuses:{theirs}"
    arms = "attacks:spear {+6|+3} {1d6+2|1d6+1+1} piercing; shortbow {+2|+5} {1d4+1|1+1d4} piercing"
    arms += f" abilities:{_ABILITIES}"
    hero = f"hp:300 ac:{4 if rules == '1e' else 15} str:16 dex:15 bonuses:{own}"
    script = f"""
        gm> /encounter start rules:{rules} name:Ambush
        gm> /encounter add name:Brak player:ana {hero} attacks:longsword +6 1d8+3 slashing; javelin +5 1d6 piercing
        gm> /encounter add name:Pip player:ben size:small {hero} attacks:spear +4 1d6 piercing; shortbow +4 1d6 piercing
        gm> /encounter add name:Ogre size:large traits:leader {foe} {arms}
        gm> /encounter add name:Imp count:2 size:small {foe} {arms}
        gm> /encounter add name:Horse size:large side:party {foe} attacks:hoof {{+4|+1}} {{1d4+1|1+1d4}} bludgeoning
        gm> /encounter add name:{HIDDEN} hidden:True {foe} {arms}
    """
    squares = {"Brak": "B4", "Pip": "B6", "Horse": "A1", "Ogre": "H4", "Imp 1": "E3", "Imp 2": "C7", HIDDEN: "E5"}
    places = "".join(f"gm> /map place creature:{name} at:{at}\n" for name, at in squares.items())
    return script + f"gm> /map new width:10 height:8\n{places}" * on_map


def _both_ways(command, *, gm="Ogre", player="Brak"):
    """By a player against a secret creature, the other way about, and from hiding."""
    return f"""
        {"ana" if player == "Brak" else "ben"}> /{command} target:{gm}
        gm> /{command} actor:{gm} target:{player} force:True
        gm> /{command} actor:{HIDDEN} target:{player} force:True
        gm> /{command} actor:{player} target:{HIDDEN} force:True
    """


_NEXT = "gm> /init next\n"
_OWN = {
    "5e": f"""
        {"".join(map(_both_ways, ("overrun", "tumble", "shove", "shove how:prone", "disarm", "threaten")))}
        {_both_ways("grapple")}
        gm> /use actor:Ogre ability:escape force:True
        gm> /use actor:Brak ability:escape force:True
        gm> /use actor:Brak ability:let go force:True
        gm> /use actor:Ogre ability:let go force:True
        gm> /use actor:{HIDDEN} ability:let go force:True
        gm> /disarm actor:Brak target:Imp 2 item:Lantern dice:20 20 1 1 force:True
        gm> /encounter settings charge:reckless
        gm> /charge actor:Pip target:Imp 2 passing:Imp 1 force:True
        gm> /charge actor:Imp 2 target:Pip passing:Brak force:True
        gm> /climb on actor:Pip target:Ogre dice:20 20 1 1 force:True
        gm> /climb dislodge actor:Ogre target:Pip force:True
        gm> /climb on actor:Imp 2 target:Horse dice:20 20 1 1 force:True
        gm> /climb off actor:Imp 2
        ana> /area targets:foes damage:2d6 type:fire save:dex dc:13
        gm> /save actor:Ogre ability:wis dc:12
    """,
    "3.5": f"""
        {"".join(map(_both_ways, ("overrun", "tumble", "tumble how:past passing:Imp 2")))}
        {"".join(map(_both_ways, ("trip", "bullrush", "feint", "sunder item:Lantern", "disarm item:Torch")))}
        gm> /grapple actor:Brak target:Imp 1 dice:1 20 20 1 1 force:True
        gm> /grapple actor:Brak target:Imp 1 how:pin force:True
        gm> /use actor:Imp 1 ability:escape force:True
        gm> /use actor:Brak ability:let go force:True
        gm> /grapple actor:Ogre target:Horse dice:1 1 1 force:True
        gm> /grapple actor:{HIDDEN} target:Horse dice:1 1 1 force:True
        gm> /ready actor:Ogre kind:set force:True
        ana> /charge target:Ogre
        gm> /condition add target:Imp 2 condition:stunned
        gm> /attack actor:Brak target:Imp 2 dice:12 force:True
        gm> /condition add target:Ogre condition:entangled
        gm> /overrun actor:Brak target:Ogre force:True
        gm> /encounter edit creature:Imp 2 hp:{{-6|-8}}
        ana> /area targets:Ogre, Imp 1 damage:2d6 type:fire save:reflex dc:13
        gm> /save actor:Ogre ability:will dc:12
    """,
    "1e": f"""
        gm> /overbear actor:Ogre target:Brak dice:20 force:True
        gm> /grapple actor:{HIDDEN} target:Brak dice:20 force:True
        ana> /overbear target:Ogre
        gm> /overbear actor:Brak target:Imp 2 dice:1 1 20 6 force:True
        gm> /grapple actor:Pip target:Imp 1 dice:1 1 20 4 force:True
        gm> /use actor:Pip ability:let go force:True
        gm> /ready actor:Ogre kind:set force:True
        gm> /ready actor:Imp 2 kind:missile force:True
        ana> /charge target:Ogre distance:60 facing:Imp 1
        gm> /charge actor:Ogre target:Brak distance:80 thrown:True ends_at:10 force:True
        ana> /area targets:foes damage:2d6 type:fire save:spell
        gm> /save actor:Ogre ability:spell
    """,
}


def tour(rules):
    """Whoever plays it answers the questions that come up."""
    return f"""
        {_both_ways("attack")}
        {_both_ways("charge distance:30 passing:Imp 1")}
        gm> /charge actor:Ogre target:Brak force:True
        gm> /move actor:Imp 1 to:F1 force:True
        gm> /charge actor:Ogre target:Brak distance:900 force:True
        ana> /condition add target:Imp 1 condition:prone rounds:1
        gm> /attack actor:Pip target:Imp 1 dice:12 force:True
        ana> /condition remove target:Imp 1 condition:prone
        gm> /condition add target:Brak condition:Hexed whose:{HIDDEN} until:end-of-turn
        gm> /check actor:Ogre skill:strength dc:12 dice:17
        gm> /standing actor:Imp 1 answer:always attack
        ana> /attack actor:Ogre target:Pip
        gm> /use actor:Ogre ability:dash
        gm> /use actor:Ogre ability:venom targets:Brak force:True
        gm> /cast actor:Ogre spell:venom targets:Pip force:True
        gm> /rest kind:long force:True
        gm> /rest kind:long actor:Ogre force:True
        ana> /attack target:Nobody
        gm> /mount actor:Brak mount:Horse force:True
        ana> /charge target:Ogre distance:900
        ana> /move to:I7
        gm> /charge actor:Brak target:Ogre force:True
        ana> /dismount
        {_OWN[_family(rules)]}
        gm> /move actor:Ogre to:I1 force:True
        gm> /move actor:{HIDDEN} to:J8 force:True
        gm> /encounter edit creature:Ogre ac:{{9|7}}
        gm> /undo
        gm> /redo
        {_initiative(rules)}
        gm> /init roll
        gm> /attack actor:Brak target:Ogre dice:12 force:True
        {_NEXT * 7}
        gm> /undo
        gm> /encounter edit creature:Ogre hp:{{410|460}} max_hp:{{800|900}}
        ana> /damage target:Ogre amount:30
        gm> [Morale check]
        ana> /heal target:Ogre amount:1d4
        gm> /morale
        ana> /damage target:Ogre amount:2000
        gm> /encounter remove creature:Imp 1
    """


def _initiative(rules):
    if rules == "1e":
        return ""
    foes = enumerate(("Ogre", HIDDEN, "Imp 1", "Imp 2", "Horse"))
    return "".join(f"gm> /init set creature:{name} value:{{{60 - n}|{80 - n}}}\n" for n, name in foes)
