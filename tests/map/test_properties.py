"""Random orders on random maps, straight on the rules."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.grid.lines import cells
from bot.model.abilities import Attack
from bot.model.battlemap import WALL, BattleMap, Square, square, width_of
from bot.model.creature import Creature
from bot.model.encounter import Clock, Encounter, Setup, Trail
from bot.model.names import index_names
from bot.model.terms import Damage
from bot.rules import RULESETS
from bot.rules.orders import carry_out

GM, PLAYER, WIDTH, HEIGHT = 1, 2, 10, 7
EVERYWHERE = [Square(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
AIMED = ("charge", "charge", "overrun", "tumble", "shove", "attack", "climb", "dislodge")


class Order(NamedTuple):
    name: str
    actor: str
    other: str
    to: Square
    force: bool
    faces: str


def space_of(creature):
    return cells(square(creature.at), width_of(creature.size))


def random_fight(random):
    """Nobody is asked anything, so each order runs to its end."""
    battlemap = BattleMap(tuple("".join(random.choices(".#~><", (80, 9, 6, 1, 1), k=WIDTH)) for _ in range(HEIGHT)))
    creatures, taken = {}, set()
    for number in range(1, 7):
        size = random.choice(("medium", "medium", "medium", "small", "large", "huge"))
        spaces = (cells(at, width_of(size)) for at in EVERYWHERE)
        room = [s for s in spaces if taken.isdisjoint(s) and all(battlemap.terrain(*at) != WALL for at in s)]
        if room:
            taken.update(space := random.choice(room))
            creatures[number] = Creature(
                id=number,
                name=f"Fighter {number}",
                max_hp=500,
                hp=500,
                size=size,
                side=random.choice(("party", "foes")),
                bonuses={"tumble": 12},
                attacks=(Attack("club", 0, (Damage("1"),), reach=random.choice((5, 5, 10))),),
                at=str(space[0]),
            )
    rules, charge = random.choice([("5e", "standard"), ("5e", "reckless"), ("3.5", "standard"), ("1e", "standard")])
    return Encounter(
        setup=Setup(running=True, rules=rules, charge=charge, gms=(GM,), prompts="none"),
        order=tuple(creatures),
        creatures=creatures,
        ids_by_name=index_names(creatures.values()),
        map=battlemap,
    )


def random_order(random, fight, names, forced=0.0):
    actor, other = random.sample([creature.name for creature in fight], 2)
    faces = " ".join([str(random.randint(2, 19)) for _ in range(40)])
    return Order(random.choice(names), actor, other, random.choice(EVERYWHERE), random.random() < forced, faces)


def obey(fight, order):
    """The fight afterwards, or None if the order is refused."""
    options = {"move": {"to": str(order.to)}, "mount": {"mount": order.other}, "dismount": {}, "climb off": {}}
    typed = {"actor": order.actor, "force": order.force, "dice": order.faces}
    scene = Scene(fight, RULESETS[fight.setup.rules], user=GM)
    try:
        carry_out(scene, order.name, typed | options.get(order.name, {"target": order.other}))
    except Refusal:
        return None
    return scene.fight


def crowding(fight):
    counts = Counter(at for creature in fight if creature.at and not creature.carrier for at in space_of(creature))
    return {at for at, count in counts.items() if count > 1}


def mirrored(fight):
    def across(creature):
        x, y = square(creature.at)
        return replace(creature, at=str(Square(WIDTH - x - width_of(creature.size), y)))

    rows = tuple(row[::-1].translate(str.maketrans("<>", "><")) for row in fight.map.rows)
    return replace(fight, map=BattleMap(rows), creatures={creature.id: across(creature) for creature in fight})


RANDOMS = st.randoms(use_true_random=True)  # seeded by Hypothesis


@settings(max_examples=60)
@given(RANDOMS)
def test_everyone_ends_on_open_ground_of_their_own(random):
    fight = random_fight(random)
    for _ in range(40):
        order = random_order(random, fight, (*AIMED, "move", "move", "mount", "dismount", "climb off"), forced=0.4)
        before, fight = fight, obey(fight, order) or fight
        for creature in fight:
            assert creature.at == fight.body(creature).at
            if creature.at and not creature.carrier:
                squeezed = cells(square(creature.at), max(1, width_of(creature.size) - 1))
                assert all(fight.map.terrain(*at) != WALL for at in squeezed), order
        if crowding(fight) - crowding(before):
            mover = fight.creatures[fight.ids_by_name[order.actor.lower()]]
            assert (fight.setup.rules, order.name) == ("3.5", "overrun")
            assert fight.steed(mover).has("prone")


@settings(max_examples=60)
@given(RANDOMS)
def test_an_unforced_way_goes_square_by_square_and_cuts_no_corner(random):
    fight = random_fight(random)
    for _ in range(20):
        after = obey(fight, random_order(random, fight, (*AIMED, "move", "move")))
        way = [*map(square, after.trail.squares)] if after else []
        for a, b in pairwise(way):
            width = width_of(fight.creatures[after.trail.creature].size)
            swept = (at for corner in (b, Square(a.x, b.y), Square(b.x, a.y)) for at in cells(corner, width))
            assert max(abs(a.x - b.x), abs(a.y - b.y)) == 1
            if (a.x != b.x and a.y != b.y) or width == 1:
                assert all(fight.map.terrain(*at) != WALL for at in swept)
            else:  # it may squeeze, if a body one square narrower could make the step
                lanes = (
                    cells(Square(a.x + x, a.y + y), width - 1) + cells(Square(b.x + x, b.y + y), width - 1)
                    for x in (0, 1)
                    for y in (0, 1)
                )
                assert any(all(fight.map.terrain(*at) != WALL for at in lane) for lane in lanes)


@settings(max_examples=60)
@given(RANDOMS)
def test_a_mirror_changes_nothing(random):
    fight = random_fight(random)
    for _ in range(20):
        order = random_order(random, fight, ("charge", "charge", "overrun", "tumble", "attack", "move"))
        width = width_of(fight.creatures[fight.ids_by_name[order.actor.lower()]].size)
        if any(fight.map.terrain(*at) == WALL for at in cells(order.to, width)):
            continue  # a squeezing creature stands by its top left square, which a mirror moves
        plain = obey(fight, order)
        turned = obey(mirrored(fight), order._replace(to=Square(WIDTH - order.to.x - width, order.to.y)))
        assert (plain is None) == (turned is None), order
        if plain is None:
            continue
        if order.name == "charge":
            # Between two lines that are equally straight, one has to be picked.
            assert len(plain.trail.squares) == len(turned.trail.squares), order
        else:
            assert [c.at for c in mirrored(plain)] == [c.at for c in turned], order


MOVING = ("move", "move", "charge", "overrun", "tumble")


def walks(random):
    """Each accepted order in a random fight, as the fight before it, the order, the mover and the fight after."""
    fight = random_fight(random)
    for _ in range(25):
        order = random_order(random, fight, MOVING)
        mover = fight.creatures[fight.ids_by_name[order.actor.lower()]]
        if after := obey(replace(fight, trail=Trail()), order):
            yield fight, order, mover, after
            fight = after


def way_of(mover, after):
    return [*map(square, after.trail.squares)] if after.trail.creature == mover.id else [square(mover.at)]


def feet_along(fight, mover, way):
    """The least that a way can cost, counted without the code under test."""
    halves = 0
    for a, b in pairwise(way):
        ground = {fight.map.terrain(*at) for at in cells(b, width_of(mover.size))}
        is_long = fight.setup.rules == "3.5" and a.x != b.x and a.y != b.y
        halves += (3 if is_long else 2) * (1 + len(ground & {"~", WALL}))
    return halves // 2 * 5


@settings(max_examples=80)
@given(RANDOMS)
def test_nobody_passes_their_budget_in_a_turn(random):
    fight, walked, has_charged = replace(random_fight(random), clock=Clock(round=1, tick=1)), Counter(), set()
    for _ in range(40):
        order = random_order(random, fight, MOVING)
        mover = fight.creatures[fight.ids_by_name[order.actor.lower()]]
        if after := obey(replace(fight, trail=Trail()), order):
            walked[mover.id] += feet_along(fight, mover, way_of(mover, after))
            has_charged |= {mover.id} if order.name == "charge" else set()
            assert walked[mover.id] <= (60 if mover.id in has_charged else 30), order
            fight = after


@settings(max_examples=80)
@given(RANDOMS)
def test_nobody_crosses_a_foe_unchecked(random):
    for before, order, mover, after in walks(random):
        rules = RULESETS[before.setup.rules]
        trodden = {cell for at in way_of(mover, after)[1:] for cell in cells(at, width_of(mover.size))}
        crossed = [c for c in before if not rules.lets_through(mover, c) and trodden.intersection(space_of(c))]
        if order.name in ("move", "charge"):
            assert not crossed, order
        elif (rules.words.key, order.name) != ("3.5", "tumble"):  # its checks for further foes have a test of their own
            assert {c.name for c in crossed} <= {order.other}, order


@settings(max_examples=80)
@given(RANDOMS)
def test_nobody_is_struck_from_out_of_reach(random):
    for before, order, mover, after in walks(random):
        # A blow may land while it crosses a space that it could not stop in, and a 1e charge also draws free attacks.
        if order.name not in ("move", "charge") or (before.setup.rules, order.name) == ("1e", "charge"):
            continue
        trodden = [cell for at in way_of(mover, after) for cell in cells(at, width_of(mover.size))]
        foes = [c for c in before if c.side != mover.side]
        gaps = {c.id: min(max(abs(a.x - b.x), abs(a.y - b.y)) for a in trodden for b in space_of(c)) for c in foes}
        in_reach = [c for c in foes if gaps[c.id] * 5 <= c.reach]
        assert mover.hp - after.creatures[mover.id].hp <= len(in_reach), order  # each blow deals 1


def told_to_a_player(fight, order):
    """The refusal, or None if the order is carried out."""
    scene = Scene(fight, RULESETS[fight.setup.rules], user=PLAYER)
    typed = {"to": str(order.to)} if order.name == "move" else {"target": order.other}
    try:
        carry_out(scene, order.name, {"actor": order.actor} | typed)
    except Refusal as refusal:
        return str(refusal)
    return None


@settings(max_examples=60)
@given(RANDOMS)
def test_a_players_move_is_judged_as_if_the_hidden_were_absent(random):
    fight = random_fight(random)
    *seen, lurker = fight
    creatures = {creature.id: replace(creature, player=PLAYER) for creature in seen}
    without = replace(fight, creatures=creatures, order=tuple(creatures), ids_by_name=index_names(seen))
    lurking = replace(fight, creatures=creatures | {lurker.id: replace(lurker, hidden=True)})
    for _ in range(20):
        order = random_order(random, without, MOVING)
        assert told_to_a_player(lurking, order) == told_to_a_player(without, order), order
