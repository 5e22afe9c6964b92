"""Special qualities that protect, and those that only restate a block's figures."""

import re

from msgspec.structs import replace

from bot.model.abilities import Action, Apply, Aura, Call, Choose, End, Feature, Heal, Steps, Trigger
from bot.model.terms import FREE, SELF, Aim, Amount, Cost, Defence, Lasting, Modifier, Pool
from bot.rules.third.content.feats import FEATS
from bot.rules.third.content.kinds import UNFLANKABLE, immunities
from bot.rules.third.wounds import LETHAL
from bot.sheets.third.delivery import Made
from bot.sheets.third.known import reads
from bot.sheets.third.special import Special
from bot.spelling import MAX_NAME

_PAST_REGENERATION = {"silver": "silvered", "good": "good", "evil": "evil", "epic": "epic", "cold iron": "cold iron"}
_HARMS = {
    "magic": "spells",
    "sleep": "asleep",
    "disease": "diseased",
    "charm": "charmed",
    "charm effects": "charmed",
    **dict.fromkeys(("mind-affecting effects", "mind-affecting attacks", "compulsion"), "mind-affecting"),
}
_AIRBORNE = ("target flies",)
_BY_NAME = {
    "air mastery": Feature("", modifiers=(Modifier(("ac",), 1, when=_AIRBORNE),)),
    "all-around vision": Feature("", traits=(UNFLANKABLE,)),
    "amorphous": Feature("", defences=immunities("critical hits"), traits=(UNFLANKABLE,)),
    "can't be tripped": Feature("", defences=immunities("prone")),
    "earth mastery": Feature(
        "",
        modifiers=(
            Modifier(("attack", "damage"), 1, when=("not target flies",)),
            Modifier(("attack", "damage"), -4, when=_AIRBORNE),
        ),
    ),
    "evasion": FEATS["evasion"],
    "ferocity": replace(FEATS["ferocity"], traits=("ferocity",)),
    "freedom of movement": Feature("", defences=immunities("grappling", "paralyzed", "entangled", "slowed")),
    "natural cunning": Feature("", traits=("uncanny dodge",)),
    **dict.fromkeys(
        ("natural invisibility", "greater invisibility", "invisible in light"),
        Feature("", traits=("unseen",), modifiers=(Modifier(("attack",), 2, when=("not target can see",)),)),
    ),
    "pounce": FEATS["pounce"],
    "push": Feature("", traits=("pushes freely",)),
    "quickness": Feature("", traits=("extra action",)),
    "single actions only": Feature("", traits=("one action",)),
    "true seeing": Feature("", traits=("sees invisible",)),
    "uncanny dodge": FEATS["uncanny dodge"],
    "improved uncanny dodge": FEATS["improved uncanny dodge"],
}
_IN_THE_FIGURES = (
    "acid|heat|fiery bite|freezing bite|flaming hooves|oversized? weapon|superior two-?weapon(?: fighting)?|resilient"
    "|unearthly grace|dark blessing|augmented critical|flight"
)


@reads("|".join(_BY_NAME))
def _by_name(special: Special) -> Made:
    return [replace(_BY_NAME[special.title.lower()], name=special.title)]


@reads(_IN_THE_FIGURES)
def _already_counted(special: Special) -> Made | None:
    return None if special.says(r"^a creature striking|^each round") else []


@reads("rock throwing|electricity ray|light ray")
def _range(special: Special) -> Made:
    word = special.title.lower().removesuffix(" throwing")
    increment, farthest = special.number(r"increment is # ft"), special.number(r"range of # ft")
    named = (attack for attack in special.stats.attacks if word in attack.name and not attack.melee)
    return [replace(a, range=increment or farthest, long_range=5 * increment or farthest) for a in named]


@reads("spell resistance|sr")
def _spell_resistance(special: Special) -> Made | None:
    amount = special.number(r"^#")
    return [Feature("Spell resistance", modifiers=(Modifier(("spell resistance",), amount),))] if amount else None


@reads("turn resistance")
def _turn_resistance(special: Special) -> Made | None:
    amount = special.number(r"^\+?#")
    return [Feature("Turn resistance", modifiers=(Modifier(("turn resistance",), amount),))] if amount else None


@reads("immun(?:e|ity) to .*")
def _immunity(special: Special) -> Made | None:
    harm = _HARMS.get(special.title.split(" to ", 1)[1])
    return [Feature(special.title, defences=immunities(harm))] if harm else None


@reads("fast healing")
def _fast_healing(special: Special) -> Made | None:
    if not (amount := special.number(r"^#")):
        return None
    heals = (Heal(Amount(str(amount)), who="user"),)
    if special.says(r"only if"):  # the GM judges the surroundings
        return [Action(special.title, heals, Cost("nothing", Pool(special.title, refills="own turn")), SELF)]
    return [Feature(special.title, triggers=(Trigger("turn start", heals),))]


@reads("regeneration")
def _regeneration(special: Special) -> Made | None:
    """With no word on what gets past it, fire and acid do."""
    if not (amount := special.number(r"^#")):
        return None
    said = re.split(r"\. |spells or effects", special.text)[0]
    ways = [kind for kind in ("fire", "acid", "cold", "bludgeoning") if re.search(rf"\b{kind}\b(?! iron)", said)]
    joined = (
        " and ".join(q for word, q in _PAST_REGENERATION.items() if re.search(rf"\b{word}", part))
        for part in said.split(",")
    )
    ways += filter(None, joined)
    unless = tuple(ways) if ways or "no form of attack" in said else ("fire", "acid")
    heals = Trigger("turn start", (Call("heal nonlethal", {"amount": amount}),))
    return [Feature(special.title, defences=(Defence("immune", LETHAL, unless=unless),), triggers=(heals,))]


@reads("protective aura|magic circle against evil")
def _ward_against_evil(special: Special) -> Made:
    """Sheets hold no alignment, so it works against the evil subtype and the undead."""
    is_aura = special.title == "Protective aura"
    ward = Modifier(("ac", "save"), 4 if is_aura else 2, group="ward against evil", when=("target is:evil|undead",))
    aim = Aim("around", size=20 if is_aura else special.number(r"# ft", 10), affects="allies")
    return [Feature(special.title, aura=Aura(aim, Feature(special.title, modifiers=(ward,))))]


@reads("alternate form")
def _alternate_form(special: Special) -> Made | None:
    """From "Forms: Werewolf, Wolf Form; Werewolf, Human Form", which are bundled monsters."""
    if not special.entry.text.startswith("Forms: "):
        return None
    names = special.entry.text.removeprefix("Forms: ").split("; ")[:9]
    options: dict[str, Steps] = {
        " ".join(name.split()[-2:])[:MAX_NAME]: (Call("change form", {"name": name}),) for name in names
    }
    return [Action(special.title, (Choose(options),), aim=SELF, magical=True)]


@reads("split")
def _split(special: Special) -> Made:
    kinds = ("slashing", "piercing", *(["electricity"] if special.says("electricity") else []))
    splits = Trigger(
        "was hit",
        (Call("split", who="user"),),
        (f"damage is:{'|'.join(kinds)}", "damage at most:0", "not hp at most:10"),
    )
    return [Feature(special.title, defences=immunities(*kinds), triggers=(splits,))]


@reads("lay on hands")
def _lay_on_hands(special: Special) -> Made:
    pool = Pool(special.title, max(1, special.stats.max_hp // 10))
    return [Action(special.title, (Heal(Amount("10")),), Cost(pool=pool), Aim(affects="allies"), magical=True)]


@reads("blink|shadow blend|ethereal jaunt")
def _fading(special: Special) -> Made:
    is_away = special.title == "Ethereal jaunt"
    effect = Feature(special.title, traits=("absent", "cannot attack")) if is_away else None
    name = "ethereal" if is_away else "totally concealed"
    lasts = None if is_away else Lasting(100)
    leave = Action(special.title, (Apply(name, effect, lasts),), FREE, SELF, (f"not has:{name}",))
    return [leave, Action("Reappear", (End((name,)),), FREE, SELF, (f"has:{name}",))]
