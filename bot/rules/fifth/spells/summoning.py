"""Spells that bring creatures into the fight, on their caster's side."""

import re
from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from bot.engine import roster
from bot.engine.bestiary import listings, monster
from bot.engine.conditions import inflict
from bot.engine.placing import board_of, place
from bot.engine.scene import Scene
from bot.engine.triggers import Run
from bot.errors import Refusal
from bot.model.abilities import Apply, Attack, Call, End, Feature, Heal, Trigger
from bot.model.battlemap import FEET, square
from bot.model.creature import Condition
from bot.model.names import pick
from bot.model.narration import listing
from bot.model.stats import ABILITIES, MAX_CREATURES, RoutineEntry, Stats
from bot.model.terms import Amount, Damage, Lasting
from bot.rules.common.amounts import dice_of
from bot.rules.common.choices import choices_for
from bot.rules.common.spells.repertoire import book_of
from bot.rules.common.steps import procedure
from bot.rules.common.steps_effects import ending_of
from bot.rules.fifth.classes.terms import rating
from bot.spelling import fold

_LIFE_BOND = Feature(
    "life bond",
    "shares the healing that spells give its summoner within 5 ft",
    triggers=(Trigger("healed", (Heal(Amount(plus=("damage",)), who="user"),), ("within:5",), watches="source"),),
)
_SUMMONED = Feature(
    "summoned",
    "vanishes at 0 hit points, or when the spell ends",
    triggers=(Trigger("ends", (Call("vanish", who="user"),)), Trigger("damaged", (End(),), ("hp at most:0",))),
)
_MOST_IN_A_PACK, _PACK_CHALLENGE = 8, 2
# By size: how many of the spell's ten it counts as, hit points, AC, attack bonus, damage, Strength and Dexterity.
OBJECTS = {
    "tiny": (1, 20, 18, 8, "1d4+4", 4, 18),
    "small": (1, 25, 16, 6, "1d8+2", 6, 14),
    "medium": (2, 40, 13, 5, "2d6+1", 10, 12),
    "large": (4, 50, 10, 6, "2d10+2", 14, 10),
    "huge": (8, 80, 10, 8, "2d12+4", 18, 6),
}


def _book(scene: Scene, run: Run) -> str:
    return book_of(scene.rules, scene[run.actor])


def _fitting(book: str, kinds: object, most: Fraction) -> list[str]:
    """The strongest first."""
    fitting = [one for one in listings(book) if one.type in str(kinds).split("|") and rating(one.challenge) <= most]
    fitting.sort(key=lambda one: -rating(one.challenge))
    return [one.name for one in fitting if not one.name.startswith("Swarm")]


def _as_one(typed: str, names: Sequence[str]) -> str:
    """People ask for "wolves" and "giant eagles"."""
    key = fold(typed)
    forms = (key, re.sub("ves$", "f", key), re.sub("ies$", "y", key), key.removesuffix("s"), key.removesuffix("es"))
    return next((name for form in forms for name in names if fold(name) == form), typed)


def _chosen(scene: Scene, run: Run, call: Call, names: Sequence[str]) -> str:
    usual = str(call.given.get("default", "")) or next(iter(names), "")
    try:
        return pick(_as_one(run.choice, names) or usual, names, f"something that {run.name} can summon at this level")
    except Refusal as refusal:
        if scene.origin == scene.revision:
            raise
        scene.note(str(refusal))  # a question has been answered since, and that answer must not be refused
        return usual


def bring_in(scene: Scene, run: Run, call: Call, sheet: Stats | None, count: int) -> None:
    count = min(count, MAX_CREATURES - len(scene.fight.order))
    if sheet is None or count < 1:
        scene.say("Nothing comes.")
        return
    caster, title = scene[run.actor], scene.card.title
    comers = roster.add(scene, [sheet] * count, player=caster.player, side=caster.side, hidden=caster.hidden)
    scene.card.title = title
    rounds = int(call.given.get("rounds", 0))
    for creature in comers:
        if "stays" not in call.given:
            ends = ending_of(scene, Lasting(rounds), caster, creature) if rounds else None
            bond = Condition(
                "summoned", source=caster.id, ends=ends, parent=run.parent, effect=_SUMMONED.powered(run.power)
            )
            inflict(scene, creature, bond)
        if "shares healing" in call.given:
            inflict(scene, creature, Condition("life bond", source=caster.id, effect=_LIFE_BOND))
        if caster.at:
            place(scene, {creature.id: board_of(scene).nearest_free(square(run.at or caster.at), creature)})
            scene.card.shows_map = True
    scene.tell(
        caster, f"{listing([str(creature) for creature in comers], most=4)} {'appears' if count == 1 else 'appear'}."
    )


@choices_for("summon")
def _named(_scene: Scene, _run: Run, call: Call) -> list[str]:
    return str(call.given["name"]).split("|")


@choices_for("summon kind")
def _of_its_kind(scene: Scene, run: Run, call: Call) -> list[str]:
    most = int(call.given["challenge"]) + int(call.given.get("stronger", 0)) * run.power.raised
    return _fitting(_book(scene, run), call.given["type"], Fraction(most))


@choices_for("summon pack")
def _for_a_pack(scene: Scene, run: Run, call: Call) -> list[str]:
    return _fitting(_book(scene, run), call.given["type"], Fraction(_PACK_CHALLENGE))


@choices_for("animate objects")
def _sizes(_scene: Scene, _run: Run, _call: Call) -> list[str]:
    return [*OBJECTS]


@procedure("summon")
def summon(scene: Scene, run: Run, call: Call) -> None:
    """Summons {name}. `choice` picks among several."""
    names = _named(scene, run, call)
    name, counts = _chosen(scene, run, call, names), str(call.given.get("count", "1")).split("|")
    count = scene.dice.roll(counts[names.index(name) % len(counts)]).total
    count += int(call.given.get("more", 0)) * run.power.raised
    bring_in(scene, run, call, monster(name, _book(scene, run)), count)


@procedure("summon kind")
def summon_kind(scene: Scene, run: Run, call: Call) -> None:
    """Summons one {type} of challenge {challenge} or less, named in `choice`."""
    name = _chosen(scene, run, call, _of_its_kind(scene, run, call))
    bring_in(scene, run, call, monster(name, _book(scene, run)), 1)


@procedure("summon pack")
def summon_pack(scene: Scene, run: Run, call: Call) -> None:
    """Summons the {type} named in `choice`: {times} of challenge 2, and up to 8 times as many of weaker ones."""
    sheet = monster(_chosen(scene, run, call, _for_a_pack(scene, run, call)), _book(scene, run))
    each = max(rating(sheet.challenge) if sheet else 0, Fraction(_PACK_CHALLENGE, _MOST_IN_A_PACK))
    bring_in(scene, run, call, sheet, int(_PACK_CHALLENGE / each) * int(call.given["times"]))


@procedure("animate objects")
def animate_objects(scene: Scene, run: Run, call: Call) -> None:
    """Animates {points} Tiny or Small objects (+{more} for each higher slot level), or fewer of a size in `choice`."""
    size = _chosen(scene, run, call, [*OBJECTS])
    counts_as, hp, ac, bonus, dice, strength, dexterity = OBJECTS[size]
    sheet = Stats(
        name="Animated Object",
        max_hp=hp,
        ac=ac,
        type="construct",
        scores={"str": strength, "dex": dexterity, "int": 3, "wis": 3, "cha": 1},
        attacks=(Attack("Slam", bonus, (Damage(dice, "bludgeoning"),), ("natural",)),),
        senses={"blindsight": 30},
    )
    points = int(call.given["points"]) + int(call.given["more"]) * run.power.raised
    bring_in(scene, run, call, replace(sheet, size=size), points // counts_as)


@procedure("summon spirit")
def summon_spirit(scene: Scene, run: Run, call: Call) -> None:
    """Summons a {name} with AC {ac}, {hp} hit points and a blow of {dice} {harm}, and more from a higher slot."""
    given, power = call.given, run.power

    def raised(figure: str, each: str) -> int:
        return int(given[figure]) + int(given.get(each, 0)) * power.raised

    plus, (own,) = (str(given["plus"]),) if "plus" in given else (), call.do
    assert isinstance(own, Apply)
    dice = dice_of(Damage(str(given["dice"]), per_slot=str(given["more"]), plus=plus), run.situation(scene))
    damage, reach = (Damage(dice, str(given["harm"])),), int(given.get("reach", FEET))
    blow = Attack(str(given["attack"]), power.attack, damage, ("natural",), reach)
    sheet = Stats(
        name=str(given["name"]),
        max_hp=raised("hp", "tougher"),
        ac=raised("ac", "harder"),
        speed=int(given["speed"]),
        type=str(given["type"]),
        scores=dict(zip(ABILITIES, map(int, str(given["scores"]).split()), strict=True)),
        attacks=(blow,),
        routine=(RoutineEntry(blow.name),) * (power.slot // 2) if "blows" in given else (),
        features=(own.effect.powered(replace(power, spell=False)),) if own.effect else (),
        traits=("flying",) if 0 < int(given.get("flies from", 0)) <= power.slot else (),
    )
    count = max(1, power.modifier) // int(given["counts as"]) if "counts as" in given else 1
    bring_in(scene, run, call, replace(sheet, size=given["size"]), count)


@procedure("vanish")
def vanish(scene: Scene, run: Run, _call: Call) -> None:
    """It leaves the fight."""
    creature, card = scene[run.actor], scene.card
    title = card.title
    scene.tell(creature, f"{creature} vanishes.")
    roster.remove(scene, creature)
    card.title = title
