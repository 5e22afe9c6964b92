"""A stock cast, set on a map by the commands that a GM would type."""

SWORD = "attacks:longsword +6 1d8+3 slashing"
CLUB = "attacks:club +2 1d4 bludgeoning"
CAST = {
    "Brak": f"player:ana hp:30 ac:12 {SWORD}; shortbow +4 1d6 piercing; dagger +4 1d4 piercing",
    "Piker": "player:ana hp:30 attacks:glaive +6 1d10 slashing reach",
    "Pip": f"player:ben hp:20 size:small {CLUB}",
    "Steed": "player:ana hp:20 size:large speed:60",
    "Post": "hp:50",
    "Stump": "hp:50",
    "Boulder": "hp:50 size:large",
    "Hill": "hp:90 size:huge",
    "Sentry": f"hp:20 {SWORD}",
    "Thug": f"hp:20 {CLUB}",
    "Warden": "hp:20 attacks:glaive +2 1d10 slashing reach",
    "Lancer": "hp:20 attacks:spear +0 1d6 piercing",
    "Archer": "hp:20 attacks:shortbow +0 1d6 piercing",
    "Lurker": f"hp:20 hidden:True {CLUB}",
}


def field(game, rules="5e", *, size=(16, 8), wall="", difficult="", **squares):
    """`field(game, Brak="A4", wall="C1-C3")` starts a fight, 16 by 8 unless told. A square of None is off the map."""
    game.play(f"gm> /encounter start rules:{rules}")
    for name in squares:
        game.play(f"gm> /encounter add name:{name} {CAST[name]}\n? {name} at=None")
    game.play(f"gm> /map new width:{size[0]} height:{size[1]}")
    for terrain, area in (("wall", wall), ("difficult", difficult)):
        if area:
            game.play(f"gm> /map paint area:{area} terrain:{terrain}\n? accepted")
    for name, at in squares.items():
        if at:
            game.play(f"gm> /map place creature:{name} at:{at}\n? {name} at={at}")


def refused(game, line, saying):
    game.play(f"{line}\n? refused\n? says {saying}")


def begin_turns(game):
    """In the order added."""
    faces = " ".join(str(20 - place) for place in range(len(game.fight.order)))
    game.play(f"gm> /init roll dice:{faces}\n? round=1")
