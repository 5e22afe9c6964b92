"""The feats and class features that `traits` can name. Those with only a text are looked for by name in the rules."""

from msgspec.structs import replace

from bot.model.abilities import Action, Alter, Apply, Call, Feature, Heal, Push, Save, Strike, Trigger
from bot.model.terms import FREE, SELF, Aim, Amount, Cost, Damage, Lasting, Modifier, Pool, RunUp
from bot.rules.third.content.kinds import UNFLANKABLE, immunities
from bot.rules.third.content.stances import stance

OUTLASTS_DAMAGE = "outlasts damage"  # as turning does, though a failure of morale does not
ON_THE_MOVE = "full attack on the move"
POUNCE_FEET = 10
_DODGED = Feature("dodged", modifiers=(Modifier(("attack",), -1, when=("target is source", "target on guard")),))
_CLEAVE = Trigger("fells", (Call("cleave on"),), ("melee", "target is:helpless"))
_AWESOME_BLOW = Action(
    "Awesome Blow",
    (Call("strike and follow", {"bonus": -4}, (Save("reflex", plus=("damage",), failed=(Push(10), Apply("prone"))),)),),
    aim=Aim(affects="foes", when=("target larger by at most:-1",)),
)


def sneak_attack(dice: str) -> Feature:
    adds = Alter("damage", damage=(Damage(dice),))
    return Feature("Sneak attack", triggers=(Trigger("hits", (adds,), ("catches off guard",)),))


def rage(name: str, uses: int, rounds: int | None, *, bonus: int = 2, tires: bool = True) -> Feature:
    """`bonus` is what it adds to the Strength and Constitution modifiers. With no rounds it lasts until removed."""
    modifiers = (Modifier(("str", "con", "will"), bonus), Modifier(("ac",), -2))
    after = (Trigger("ends", (Apply("fatigued", who="user", outlasts=True),)),) if tires else ()
    raging = Apply("rage", Feature(name, modifiers=modifiers, triggers=after), Lasting(rounds) if rounds else None)
    steps = (raging, Heal(Amount(plus=(f"{bonus} times level",)), temporary=True))
    return Feature(name, actions=(Action(name, steps, Cost("nothing", Pool(name, uses)), SELF, ("not has:rage",)),))


def smite(foe: str, uses: int, attack: int, damage: int) -> Feature:
    """It is declared before a melee attack, and spent by it. Sheets hold no alignment, so the user judges the foe."""
    name = f"Smite {foe}"
    modifiers = (Modifier(("attack",), attack, when=("melee",)), Modifier(("damage",), damage, when=("melee",)))
    steps = (Apply("smiting", Feature(name, modifiers=modifiers), who="user"), Strike(), Call("drop effect"))
    return Feature(name, actions=(Action(name, steps, Cost("attack", Pool(name, uses)), Aim(affects="foes")),))


def turning(level: int, uses: int) -> Feature:
    flees = Apply("turned", Feature("turned", traits=(OUTLASTS_DAMAGE,)), Lasting(10))
    aim = Aim("around", size=60, affects="foes", when=("target is:undead",))
    steps = (Call("turn undead", {"level": level}, (flees,)),)
    return Feature(
        "Turn Undead", actions=(Action("Turn Undead", steps, Cost("action", Pool("Turn Undead", uses)), aim),)
    )


def _if_unstated(name: str, roll: str, amount: int) -> Feature:
    return Feature(name, modifiers=(Modifier((roll,), amount, when=(f"not states:{roll}",)),))


_FEATS = (
    Feature("Awesome Blow", actions=(_AWESOME_BLOW,)),
    Feature("Blind-Fight", "Rerolls a melee miss chance, and keeps its Dexterity against unseen foes in melee."),
    Feature("Cleave", triggers=(replace(_CLEAVE, when=(*_CLEAVE.when, "not against:cleave", "not did:cleave")),)),
    Feature("Combat Casting", modifiers=(Modifier(("concentration",), 4, when=("against:casting",)),)),
    Feature("Combat Expertise", actions=(stance("Combat Expertise", "using combat expertise", 5),)),
    Feature("Diehard", "From 0 to -9 hit points it is stable, and disabled instead of dying."),
    Feature(
        "Dodge",
        actions=(
            Action("Dodge", (Call("pick foe", do=(Apply("dodged", _DODGED),)),), FREE, Aim(range=1000, affects="foes")),
        ),
    ),
    Feature("Evasion", traits=("lesser evasion",)),
    Feature("Extra Turning", "It can turn undead four more times a day."),
    Feature("Ferocity", "It fights on without penalty from 0 to -9 hit points."),
    Feature("Great Cleave", triggers=(_CLEAVE,)),
    _if_unstated("Great Fortitude", "fortitude", 2),
    Feature("Improved Bull Rush", "+4 to bull rush, and the defender gets no attack of opportunity."),
    Feature("Improved Disarm", "+4 to disarm, with no attack of opportunity and no counter."),
    Feature("Improved Evasion", traits=("evasion",)),
    Feature("Improved Feint", "It feints as a move action."),
    Feature("Improved Grapple", "+4 on grapple checks, and starting a grapple provokes nothing."),
    _if_unstated("Improved Initiative", "initiative", 4),
    Feature("Improved Sunder", "+4 to sunder, with no attack of opportunity."),
    Feature("Improved Trip", "+4 to trip, with no attack of opportunity, and a free attack on the fallen foe."),
    Feature("Improved Turning", "It turns undead as if one level higher."),
    Feature("Two-Weapon Fighting", "Its two-weapon attack is at -4 with each hand, or -2 if the second is light."),
    Feature("Improved Two-Weapon Fighting", "Its two-weapon attack has a second off-hand blow, at -5."),
    Feature("Greater Two-Weapon Fighting", "Its two-weapon attack has a third off-hand blow, at -10."),
    Feature("Improved Uncanny Dodge", traits=("uncanny dodge", UNFLANKABLE)),
    Feature("Improved Unarmed Strike", "Its unarmed attacks provoke nothing."),
    _if_unstated("Iron Will", "will", 2),
    _if_unstated("Lightning Reflexes", "reflex", 2),
    Feature("Many Heads", "It makes a full attack even when it moves or charges.", traits=("pounce", ON_THE_MOVE)),
    Feature("Mindless", defences=immunities("frightened", "mind-affecting")),
    Feature("Mobility", modifiers=(Modifier(("ac",), 4, when=("opportunity", "not against:provoked", "on guard")),)),
    Feature("Point Blank Shot", modifiers=(Modifier(("attack", "damage"), 1, when=("ranged", "mapped within:30")),)),
    Feature(
        "Pounce",
        "Its charge ends in a full attack, with two rakes if it has them.",
        traits=("pounce",),
        run_up=RunUp(POUNCE_FEET),
    ),
    Feature("Power Attack", actions=(stance("Power Attack", "using power attack", 0),)),
    Feature("Precise Shot", "It shoots into a melee at no penalty."),
    Feature("Uncanny Dodge", traits=("uncanny dodge",)),
    Feature("Weapon Finesse", "A light weapon that is given by name alone attacks with Dexterity."),
)
FEATS = {feat.name.lower(): feat for feat in _FEATS}
FEATS |= {f"sneak attack +{dice}d6": sneak_attack(f"{dice}d6") for dice in range(1, 11)}
