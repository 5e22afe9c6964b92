"""/use, and the start of any action: who it is for, what it costs, and the concentration that it takes."""

from msgspec.structs import replace

from bot.engine import pools
from bot.engine.barriers import REACHING, stopped_by
from bot.engine.conditions import inflict, with_id
from bot.engine.endings import end_and_tell, end_if_idle
from bot.engine.features import actions_of, own_features
from bot.engine.nearness import is_affected
from bot.engine.scene import Scene
from bot.engine.situation import Facts, Held, Situation, holds
from bot.engine.stages import Attempt, InOrder, manoeuvre, recast, stage
from bot.engine.triggers import Pending, Run, fire, given_by, run_steps
from bot.errors import Refusal
from bot.model.abilities import Action, Apply, Call, Save, Use
from bot.model.creature import Condition, Creature, Link
from bot.model.names import name_and_choice, pick
from bot.model.narration import listing, strong
from bot.model.terms import Cost, Lasting, Power
from bot.rules.common.acting import require_able, require_action
from bot.rules.common.aiming import all_steps, area_targets, find_targets, most_targets
from bot.rules.common.attack import ROUTINE_WORDS, PlainAttack, attack
from bot.rules.common.registered_words import when_text
from bot.rules.common.steps import remind, take_step
from bot.rules.common.steps_effects import ending_of
from bot.rules.common.steps_harm import tags_of
from bot.rules.common.weapons import by_later_words
from bot.spelling import fold, squeeze

MOST_DEPTH = 4
_PLAIN_TO_SEE = ("target has", "target size", "target larger", "target is:helpless", "holds fewer")


class Aimed(Attempt, frozen=True, kw_only=True):
    targets: InOrder = ()
    at: str | None = None
    choice: str = ""


class Using(Aimed, frozen=True, kw_only=True):
    ability: str = ""


class Underway(Pending, frozen=True, kw_only=True):
    """An action that is paid for and about to take effect. A spell can still be countered."""

    run: Run
    concentration: Lasting | None = None


def usable(scene: Scene, creature: Creature) -> dict[str, tuple[Action, Held | None]]:
    """By name: its own actions, then those that anyone can take."""
    own = {action.name: (action, held) for action, held in actions_of(scene, creature)}
    taken = {*map(fold, own)}
    return own | {action.name: (action, None) for action in scene.rules.basic_actions if fold(action.name) not in taken}


@manoeuvre("use")
def use(scene: Scene, attempt: Using) -> None:
    """Any action, legendary action or feature that is no plain attack; and dash, disengage, dodge, help, hide, stand
    up, escape and let go.

    Name whom it is for with targets. On a map, at aims an area, and everyone in it is caught, friends too. Fracas
    rolls the damage, then each save in tracker order, and counts uses and recharges.
    """
    actor = scene[attempt.actor]
    known = usable(scene, actor)
    weapons = [each.name for each in actor.attacks] + ([scene.rules.routine_name] if actor.routine else [])
    typed, choice = name_and_choice(attempt.ability, [*weapons, *known])
    if not any(fold(name).startswith(fold(typed)) for name in (*weapons, *known)):
        typed = _meant_by(typed, known, is_aimed=bool(attempt.targets or attempt.at)) or typed
        refuse_if_automatic(scene, actor, typed)
        typed = by_later_words(typed, [*weapons, *known])
    name = pick(typed, [*weapons, *known], f"something that {actor} can use")
    if f"{name} (legendary)" in known and scene.fight.clock.round and not scene.fight.is_acting(actor):
        name = f"{name} (legendary)"  # a lich's Paralyzing Touch, during another's turn
    if name in known:
        action, held = known[name]
        begin_action(
            scene, replace(attempt, choice=attempt.choice or choice), _quickened(scene, actor, action), held=held
        )
        return
    if not attempt.targets:
        raise Refusal(f"Say whom {name} is for, with targets.")
    typed = ROUTINE_WORDS[0] if name == scene.rules.routine_name else name
    attack(scene, recast(attempt, PlainAttack, attack=typed))


def _quickened(scene: Scene, actor: Creature, action: Action) -> Action:
    """A goblin's Disengage takes its bonus action, if it has that left."""
    if action.cost != Cost() or action not in scene.rules.basic_actions:
        return action
    for own, held in actions_of(scene, actor):
        is_offered = any(isinstance(s, Use) and fold(s.action) == fold(action.name) for s in all_steps(own.steps))
        is_free = own.cost == Cost("bonus action") and not own.text and not why_unusable(scene, actor, own, held)
        if is_offered and is_free and pools.has_left(scene, actor, "bonus action"):
            return replace(action, cost=own.cost)
    return action


def _meant_by(typed: str, known: dict[str, tuple[Action, Held | None]], *, is_aimed: bool) -> str:
    """The action of the feature or the pool that is typed, such as Hunter's Mark or Channel Divinity."""

    def belongs(action: Action, held: Held | None) -> bool:
        owners = (held and held.feature, action.cost.pool)
        return any(owner and squeeze(owner.name) == squeeze(typed) for owner in owners)

    names = [name for name, (action, held) in known.items() if belongs(action, held)]
    if is_aimed:
        names = [name for name in names if known[name][0].aim.shape != "self"] or names
    if len(names) > 1:
        raise Refusal(f"Say which: {listing(names, 'or')}.")
    return names[0] if names else ""


def refuse_if_automatic(scene: Scene, actor: Creature, typed: str) -> None:
    """For a feature that is typed as if it were an action, such as Sneak Attack or Divine Smite."""
    for feature in (held.feature for held in own_features(scene, actor) if fold(held.feature.name) == fold(typed)):
        if feature.actions:
            return
        if any(trigger.asks for trigger in feature.triggers):
            raise Refusal(f"{feature.name} needs no command. Fracas offers it as a button whenever it could matter.")
        if feature.triggers or feature.modifiers or feature.aura:
            raise Refusal(f"{feature.name} needs no command. Fracas counts it whenever it applies.")


def why_unusable(scene: Scene, actor: Creature, action: Action, held: Held | None = None, level: int = 0) -> str:
    """Why it cannot be used now, as a sentence; or an empty string. Targets are not judged."""
    if lack := pools.lack(scene, actor, action.cost, level):
        return f"{actor} {lack}."
    if action.cost.takes == "legendary action" and scene.fight.clock.creature == actor.id:
        return "A legendary action is taken during another creature's turn."
    situation = Situation(scene, actor, actor, source=held.source if held else 0)
    if unmet := [text for text in action.when if not holds([text], situation)]:
        return f"{actor} can use {action.name} only if {when_text((unmet[0],))}."
    return ""


def begin_action(
    scene: Scene,
    attempt: Aimed,
    action: Action,
    *,
    held: Held | None = None,
    power: Power | None = None,
    level: int = 0,
    verb: str = "uses",
) -> None:
    """`held` is the feature that grants it. A spell has a `power`, and is cast at `level` or the lowest that serves."""
    actor, cost = scene[attempt.actor], action.cost
    scene.card.title = f"{actor} {verb} {action.name}"
    require_able(scene, actor)
    if cost.takes != "nothing" and fold(action.name) not in ("dash", "dodge", "escape"):
        require_action(scene, actor)
    if why := why_unusable(scene, actor, action, held, level):
        scene.forbid(why)
    run = Run(actor=actor.id, name=action.name, steps=action.steps, **(given_by(held) if held else {}))
    power = power or run.power
    if slot := pools.pay(scene, actor, cost, level):
        power = replace(power, slot=slot, raised=slot - cost.slot)
    power = replace(power, magical=power.magical or action.magical or power.spell)
    at = attempt.at and str(scene.fight.map.find(attempt.at) if scene.fight.map.rows else attempt.at)
    targets = find_targets(scene, actor, action, attempt.targets, at, power.raised)
    if not action.aim.is_area and any(c.id != actor.id for c in targets):
        scene.card.title += f" on {listing([*dict.fromkeys(map(str, targets))], most=3)}"
    if not (action.aim.is_area or power.spell) and len(targets) == 1:
        _require_fit(scene, run, action, targets[0])
    scene.step("")
    if spent := _what_it_cost(scene, actor, action, slot):
        scene.say(spent)
    run = replace(run, power=power, at=at, choice=attempt.choice, edge=attempt.edge, bonus=attempt.bonus, source=0)
    run = replace(run, force=attempt.force, is_reaction=cost.takes == "reaction")
    if held and held.condition and held.condition.parent is None and held.condition.id:
        run = replace(run, parent=Link(actor.id, held.condition.id))
    set_off(scene, replace(run, targets=_affected(scene, run, action, targets)), action.concentration)
    if action.text:
        remind(scene, actor, f"{strong(action.name)}, for the GM to judge: {action.text}")


def _require_fit(scene: Scene, run: Run, action: Action, target: Creature) -> None:
    """A target that is plainly unfit is refused, at no cost. One of the wrong kind is only found to be unaffected."""
    for text in action.aim.when:
        if text.startswith(_PLAIN_TO_SEE) and not holds([text], run.situation(scene, target.id)):
            scene.forbid(f"{action.name} can be used on {target} only if {when_text((text,))}.")


def _what_it_cost(scene: Scene, actor: Creature, action: Action, slot: int) -> str:
    if slot:
        left = sum(pools.left(scene, actor, pool) for pool in scene.rules.slots(actor) if pool.slot == slot)
        return scene.fight.number(actor, f"A level {slot} slot, leaving {left}.")
    left_over = pools.what_is_left(scene, actor, action.cost)
    return (
        scene.fight.number(actor, f"{action.cost.pool.name.capitalize()}:{left_over}")
        if action.cost.pool and left_over
        else ""
    )


def _affected(scene: Scene, run: Run, action: Action, targets: list[Creature]) -> tuple[int, ...]:
    now, spared = run.situation(scene), set()
    for target in {target.id: target for target in targets}.values():
        is_fit = holds(action.aim.when, replace(now, target=scene[target.id]))
        if not is_fit or (not run.force and stopped_by(scene, REACHING, now.user, target)):
            spared.add(target.id)
            scene.tell(target, f"{target} is unaffected.")
    return tuple(target.id for target in targets if target.id not in spared)


def set_off(scene: Scene, run: Run, concentration: Lasting | None) -> None:
    user = scene[run.actor]
    if concentration:
        end_and_tell(scene, user, [c for c in user.conditions if c.name == "concentrating"])
    facts = Facts(name=run.name, tags=tags_of(run), damage=run.power.slot)
    if run.power.spell and not run.condition:
        fire(scene, "casts", user, next(iter(run.targets), 0), facts)
    state = Underway(actor=user.id, run=replace(run, facts=replace(run.facts, name=run.name)), facts=facts)
    scene.then(_take_effect, replace(state, succeeds=True, concentration=concentration, force=run.force))


@stage("action.cast", lapses=False)
def _cast_as_reaction(scene: Scene, run: Run) -> None:
    set_off(scene, run, None)


@stage("action.effect")
def _take_effect(scene: Scene, underway: Underway) -> None:
    run, user = underway.run, scene[underway.actor]
    if not underway.succeeds:
        scene.say(f"{strong(run.name)} fails, and has no effect.")
        return
    if run.power.magical:
        others = filter(None, map(scene.fight.creatures.get, dict.fromkeys(run.targets)))
        if resisting := {c.id for c in others if c.id != user.id and scene.rules.resists_magic(scene, run, c)}:
            run = replace(run, targets=tuple(key for key in run.targets if key not in resisting))
    if underway.concentration:
        ends = ending_of(scene, underway.concentration, user, user) if underway.concentration != Lasting() else None
        holding = with_id(user, Condition("concentrating", run.name, ends=ends))
        scene.tell(user, inflict(scene, user, holding))
        run = replace(run, parent=Link(user.id, holding.id))
    run_steps(scene, run)
    kinds = {type(step) for step in all_steps(run.steps)} if underway.concentration else set()
    if (Save if Call in kinds else Apply) in kinds:  # it may have come to nothing
        scene.then(_release_if_idle, run)


@stage("action.release", lapses=False)
def _release_if_idle(scene: Scene, run: Run) -> None:
    if run.parent:
        end_if_idle(scene, run.parent)


@take_step.register
def _use(step: Use, scene: Scene, run: Run) -> None:
    """An action that is spent, or that would affect nobody, is left out."""
    user = scene[run.actor]
    found = next((each for name, each in usable(scene, user).items() if fold(name) == fold(step.action)), None)
    if found is None or run.depth >= MOST_DEPTH:
        scene.whisper(f"{strong(run.name or step.action)} needs {step.action}, which {user} cannot use.")
        return
    action, held = found
    cost = replace(action.cost, takes="nothing")
    if why_unusable(scene, user, replace(action, cost=cost), held):
        return
    aim, targets = action.aim, [*map(scene.__getitem__, run.targets)]
    if aim.shape == "self":
        targets = [user]
    elif aim.is_area and user.at and (aim.shape == "around" or run.at):
        targets = area_targets(scene, aim, user, None if aim.shape == "around" else run.at)
    power = replace(held.feature.power if held and held.feature.power else run.power, magical=action.magical)
    inner = replace(run, name=action.name, steps=action.steps, power=power, depth=run.depth + 1, aimed=())
    affected = [
        c.id
        for c in targets
        if holds(aim.when, inner.situation(scene, c.id)) and (c is user or is_affected(aim, user, c))
    ]
    if not aim.is_area:  # of those named for a whole multiattack, only as many as this action takes
        affected = affected[: most_targets(action) or None]
    if affected:
        pools.pay(scene, user, cost)
        run_steps(scene, replace(inner, targets=tuple(affected)))
