"""Special attacks that seize, crush, trip or run down."""

import re

from msgspec.structs import replace

from bot.model.abilities import Action, Apply, Attack, Call, End, Feature, Hurt, If, Save, Share, Strike, Trigger
from bot.model.terms import SELF, Aim, Cost, Damage, Modifier, Pool, RunUp
from bot.rules.third.figures import base_attack, size_modifier
from bot.sheets.third.delivery import Made, limited
from bot.sheets.third.effects import afflictions
from bot.sheets.third.known import reads
from bot.sheets.third.special import Special, damage_in

_RAN = ("after run-up",)


def _typed(damage: tuple[Damage, ...], kind: str) -> tuple[Damage, ...]:
    return tuple(replace(part, type=part.type or kind) for part in damage)


def _on_a_hit(special: Special, call: Call, *when: str) -> Feature:
    steps = (Call("second hit", {"name": special.title}, (call,)),) if special.says(r"with both") else (call,)
    return Feature(special.title, triggers=(Trigger("has hit", steps, (*special.with_its_attack, *when)),))


@reads("improved grab")
def _improved_grab(special: Special) -> Made:
    return [_on_a_hit(special, Call("improved grab"), f"target larger by at most:{special.sizes_above(-1)}")]


@reads("attach|adhesive")
def _attach(special: Special) -> Made:
    feature = _on_a_hit(special, Call("improved grab", {"sticks": 1}))
    if special.says(r"bite damage each round") and (bite := next(iter(special.stats.attacks), None)):
        gnaws = Trigger("turn start", (Call("to those it holds", do=(Hurt(bite.damage),)),), ("has:grappling",))
        feature = replace(feature, triggers=(*feature.triggers, gnaws))
    return [feature]


@reads("constrict|impale")
def _constrict(special: Special) -> Made | None:
    damage = _typed(damage_in(special.text), "piercing" if special.title == "Impale" else "bludgeoning")
    return [Feature(special.title, triggers=(Trigger("wins grapple", (Hurt(damage),)),))] if damage else None


@reads("crush")
def _crush(special: Special) -> Made | None:
    """A dragon's, which pins. Any other is read by its figures."""
    if not (special.save and (damage := _typed(damage_in(special.text), "bludgeoning"))):
        return None
    pins = (Call("improved grab", {"sticks": 1}), Apply("pinned", held=True))
    aim = Aim(
        range=special.stats.speed,
        count=16,
        affects="foes",
        when=(f"target larger by at most:{special.sizes_above(-3)}",),
    )
    weighs = Call("to those it holds", do=(If(("target has from user:pinned",), (Hurt(damage),)),))
    lands = Action("Crush", (Save(*special.save, damage=damage, failed=pins),), aim=aim)
    return [lands, Feature("Crush", triggers=(Trigger("turn start", (weighs,), ("has:grappling",)),))]


@reads("rend")
def _rend(special: Special) -> Made | None:
    if not (damage := _typed(damage_in(special.text), "slashing")):
        return None
    if special.says(r"grapple check"):
        return [Feature("Rend", triggers=(Trigger("wins grapple", (Hurt(damage),), ("attack is:hold",)),))]
    claws = special.with_its_attack if special.attacks else ("attack is:claw",)
    return [
        Feature("Rend", triggers=(Trigger("has hit", (Call("second hit", {"name": "Rend"}, (Hurt(damage),)),), claws),))
    ]


@reads("rake")
def _rake(special: Special) -> Made | None:
    stats, damage = special.stats, _typed(damage_in(special.text), "slashing")
    if not damage:
        return None
    stated = re.search(r"bonus ([+-]\d+)", special.text)
    bonus = int(stated[1]) if stated else base_attack(stats) + size_modifier(stats) + stats.modifier("str")
    natural = next((a.properties for a in stats.attacks if "natural" in a.properties and a.melee), ("natural",))
    rake = Attack("rake", bonus, damage, natural, when=("grapples target", "began turn grappling"))
    rakes = (Share((Strike("rake"),), special.number(r"# claws", 2)),)
    cost, aim = Cost("nothing", Pool("Rakes", refills="own turn")), Aim(affects="foes", when=("grapples target",))
    return [rake, Action("Rakes", rakes, cost, aim, ("began turn grappling",))]


@reads("swallow whole")
def _swallow(special: Special) -> Made | None:
    inside, _, way_out = special.text.partition("cut its")
    damage, sizes = _typed(damage_in(inside), "bludgeoning"), special.sizes_above(-1)
    cutting = {
        "damage": special.number(r"cut its.*?# (?:points of )?damage"),
        "ac": special.number(r"cut its.*?\(?ac #"),
    }
    if not (damage and way_out and all(cutting.values())):
        return None
    worse = tuple(afflictions(special, inside))
    worse = (Save(*special.save, failed=worse),) if special.save else worse
    digests = Trigger("turn start", (If((), (Hurt(damage), *worse), who="user"),), watches="source")
    ways_out = (
        Action("Cut free", (Call("cut free", {**cutting}),), Cost("attack"), SELF),
        Action("Escape", (Call("climb out"),), Cost("attack"), SELF),
    )
    swallowed = Apply("swallowed", Feature("Swallow whole", triggers=(digests,), actions=ways_out), held=True)
    when = ("began turn grappling", f"holds one larger by at most:{sizes}")
    return [
        Action("Swallow whole", (Call("swallow whole", {"sizes": sizes}, (swallowed,)),), Cost("attack"), SELF, when)
    ]


@reads("trip")
def _trip(special: Special) -> Made:
    stated = re.search(r"([+-]\d+) check modifier", special.text)
    return [_on_a_hit(special, Call("free trip", {"bonus": int(stated[1])} if stated else {}))]


@reads("trample")
def _trample(special: Special) -> Made | None:
    if not (damage := _typed(damage_in(special.text), "bludgeoning")):
        return None
    save = Save("reflex", special.usual_dc("str"), damage=damage, half=True)
    aim = Aim(range=2 * special.stats.speed, count=20, affects="foes", when=("target larger by at most:-1",))
    return [Action("Trample", (Call("trample over", do=(save,)),), aim=aim, when=("has its whole move",))]


@reads("powerful charge")
def _powerful_charge(special: Special) -> Made | None:
    melee = [attack for attack in special.stats.attacks if attack.melee and attack.damage]
    horns = next((attack for attack in melee if attack.name in (*special.attacks, "gore")), next(iter(melee), None))
    if not (horns and (damage := damage_in(special.text))):
        return None
    usual, *extra = (part for part in horns.damage if part.when != _RAN)
    parts = (replace(usual, when=("not after run-up",)), replace(usual, dice=damage[0].dice, when=_RAN), *extra)
    stated = special.number(r"\+# attack bonus", horns.bonus)
    charging = (*_RAN, f"attack is:{horns.name}")
    modifiers = (Modifier(("attack",), stated - horns.bonus, when=charging),) if stated != horns.bonus else ()
    return [replace(horns, damage=parts), Feature(special.title, modifiers=modifiers, run_up=RunUp(10, (horns.name,)))]


@reads("web")
def _web(special: Special) -> Made | None:
    stats, slip, burst = special.stats, special.number(r"dc # escape artist"), special.number(r"dc # strength")
    if not (slip and burst):
        return None
    bursting = Action("Burst the web", (Save("str", burst, passed=(End(),), who="user"),), aim=SELF)
    anchor = Feature("entangled", modifiers=(Modifier(("speed",), times=0, label="web"),), actions=(bursting,))
    stuck = Apply("entangled", anchor, escape=slip, escape_by=("escape artist",))
    listed = next((attack for attack in stats.attacks if attack.name == "web"), None)
    web = Attack(
        "web",
        listed.bonus if listed else base_attack(stats) + size_modifier(stats) + stats.modifier("dex"),
        (),
        ("ranged", "touch"),
        range=10,
        long_range=special.number(r"range of # ft", 50),
        on_hit=(If((f"target larger by at most:{special.sizes_above(1)}",), (stuck,)),),
        cost=limited(special, Action("Web")).cost,
    )
    return [web]
