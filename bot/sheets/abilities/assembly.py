"""The records that one entry makes."""

from msgspec.structs import replace

from bot.model.abilities import (
    Action,
    Apply,
    Aura,
    Call,
    Choose,
    End,
    Feature,
    Heal,
    If,
    Remind,
    Share,
    Step,
    Steps,
    Strike,
    Trigger,
)
from bot.model.stats import MAX_ATTACKS
from bot.model.terms import FREE, MAX_TEXT, SELF, Aim, Cost, Lasting, Pool
from bot.rules.common.spellbook import spells
from bot.sheets.abilities.draft import AS_HOLDER, Moment, feature_of, finished, scaled
from bot.sheets.abilities.reading import Reading
from bot.sheets.abilities.titles import Title

_FARTHEST_POUNCE = 120  # feet
_LONGEST_HOLD = 60


def _switch(setting: str) -> Action:
    """Fracas knows nothing of light or water, so the GM says when they apply."""
    on = Apply(setting, Feature(setting), who="user")
    switch = If((f"has:{setting}",), (End((setting,), who="user"),), (on,), who="user")
    return Action(setting.capitalize(), (switch,), FREE, SELF)


def _trigger(moment: Moment, name: str, cost: Cost | None, *, asks: bool) -> Trigger:
    assert moment.on
    paid = moment.cost if moment.cost != FREE else cost or FREE
    when = (*moment.when, *moment.only)
    if moment.on == "fells" and any(isinstance(node, Strike) for node in moment.do):  # it needs a new target
        chance = Feature(name, actions=(Action(name, finished(moment.do), paid, Aim(range=30)),))
        return Trigger("fells", (Apply(name.lower(), chance, Lasting(until="this turn"), who="user"),), when)
    return Trigger(moment.on, finished(moment.do), when, paid, asks, moment.watches, moment.range)


def _aura(moment: Moment, name: str) -> Aura:
    assert moment.on
    trigger = Trigger(moment.on, finished(moment.do, AS_HOLDER))
    aim = replace(moment.aim or Aim("around", size=5), when=tuple(dict.fromkeys((*moment.when, *moment.only))))
    entering = (replace(trigger, on="enters"),) if moment.on_entering else ()
    return Aura(aim, Feature(name, triggers=(trigger, *entering)))


def _paid_once(triggers: list[Trigger], name: str) -> list[Trigger]:
    """Extra damage comes before a blow's damage and a rider after it, but one choice and one use buy both."""
    match triggers[-2:]:
        case [Trigger(on="hits") as extra, Trigger(on="has hit") as rider] if rider.cost.pool:
            later = Feature(name, triggers=(Trigger("has hit", (End(), *rider.do)),))
            both = (*extra.do, Apply(name.lower(), later, who="user"))
            return [*triggers[:-2], replace(rider, on="hits", do=both)]
    return triggers


def standing_feature(reading: Reading, cost: Cost | None = None, *, asks: bool = False) -> Feature:
    """What is always there: modifiers, triggers and an aura. `cost` is paid at the entry's last trigger."""
    moments = [moment for moment in reading.moments if moment.on and moment.do]
    auras = [_aura(moment, reading.name) for moment in moments if moment.is_aura]
    triggers = [
        _trigger(moment, reading.name, cost, asks=asks)
        if moment is (reading.moment if reading.moment.do else moments[-1])
        else _trigger(moment, reading.name, None, asks=False)
        for moment in moments
        if not moment.is_aura
    ]
    feature = feature_of(reading.always, reading.name)
    if reading.shared:
        return Feature(reading.name, aura=Aura(reading.shared, feature), triggers=(*triggers,))
    return replace(
        feature,
        triggers=(*_paid_once(triggers, reading.name),),
        actions=(*feature.actions, *map(_switch, dict.fromkeys(reading.settings))),
        aura=auras[0] if auras else reading.aura,
        run_up=reading.run_up,
    )


def _touches_a_target(step: Step) -> bool:
    if isinstance(step, If):
        return any(map(_touches_a_target, (*step.then, *step.otherwise)))
    if isinstance(step, Choose):
        return any(_touches_a_target(one) for steps in step.options.values() for one in steps)
    return step.who == "target" and not isinstance(step, Remind)


def _is_a_boon(step: Step) -> bool:
    """So that "each creature of its choice" means its friends."""
    modifiers = step.effect.modifiers if isinstance(step, Apply) and step.effect else ()
    helps = [(each.edge == "advantage" or each.amount > 0) and "attacked" not in each.to for each in modifiers]
    return step.who == "target" and (isinstance(step, Heal) or (bool(helps) and all(helps)))


def _aim_of_spells(reading: Reading) -> Aim | None:
    known = spells(reading.block.words.key)
    aims = [known[name].action.aim if name in known else Aim(range=_FARTHEST_POUNCE) for name in reading.spells]
    if len(aims) < 2:
        return replace(aims[0], when=(), count=aims[0].count + 8 * aims[0].per_slot) if aims else None
    is_helpful = any(aim.affects == "allies" for aim in aims)
    return Aim(range=max(aim.range for aim in aims), count=MAX_ATTACKS, affects="allies" if is_helpful else "all")


def _after_moving(steps: Steps, name: str) -> tuple[Steps, bool]:
    """An attack that follows a move is made at once if the target is near. Otherwise it waits for the move."""
    match steps[-2:]:
        case (Call(procedure="extra move" | "teleport"), Strike() | Choose() as blow):
            later = Feature(name, actions=(Action(f"{name[:50]} attack", (blow, End(who="user")), FREE),))
            waiting = Apply(name.lower(), later, Lasting(until="this turn"), who="user")
            return (*steps[:-1], If(("within reach",), (blow,), (waiting,))), True
    return steps, False


def action_of(reading: Reading, cost: Cost) -> Action:
    body = (
        next(moment for moment in reading.moments if not moment.on)
        if not all(m.on for m in reading.moments)
        else Moment()
    )
    steps = finished(body.do)
    steps = (Share(steps, reading.times),) if reading.times > 1 else steps
    steps, moves_first = _after_moving(steps, reading.name)
    aim = body.aim or _aim_of_spells(reading) or (Aim(range=_FARTHEST_POUNCE) if moves_first else None)
    aim = aim or (Aim() if any(map(_touches_a_target, steps)) else SELF)
    aim = replace(aim, when=tuple(dict.fromkeys(body.only)))
    aim = replace(aim, affects="allies") if aim.affects == "foes" and steps and all(map(_is_a_boon, steps)) else aim
    if aim == Aim(when=aim.when) and "target has from user:grappled" in aim.when:
        aim = replace(aim, range=_LONGEST_HOLD)
    elif aim == Aim(when=aim.when) and all(isinstance(step, Remind) for step in steps):
        aim = SELF  # as in "it turns into a humanoid or beast", which names no target
    return Action(reading.name, scaled(steps, reading.scaling), cost, aim, (*body.when,), reading.concentration)


def limited_pool(reading: Reading, title: Title) -> Pool | None:
    return title.pool or (Pool(title.name, refills="any turn") if reading.once_a_turn else None)


def joined(sentences: list[str]) -> str:
    return " ".join(sentences)[:MAX_TEXT]
