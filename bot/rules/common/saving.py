"""One creature's saving throw, or check against a DC, in stages, so that a feature can still turn a failure."""

from msgspec.structs import replace

from bot.engine.checks import Check
from bot.engine.features import defences_of, has_trait, may_bear
from bot.engine.modifiers import add_to_check, counted_from
from bot.engine.ruleset import Harm
from bot.engine.scene import Scene
from bot.engine.stages import stage
from bot.engine.triggers import Pending, Run, fire, run_steps
from bot.model.abilities import Event, Feature, Steps
from bot.model.creature import Creature
from bot.model.narration import strong
from bot.model.terms import Modifier, Names
from bot.rules.common.harm import after_defences, hurt, note_harm_by

SURE_SAVE = "sure save"  # a selector for `special`: the save is made with no roll


class Saving(Pending, frozen=True, kw_only=True):
    """The actor rolls. `facts.tags` say what it is against."""

    ability: str  # with "a|b", the better
    dc: int | None = None  # if None, the number on its sheet
    forced_by: int = 0
    special: tuple[Modifier, ...] = ()  # that the effect itself puts on the roll
    harms: tuple[Harm, ...] = ()
    half: bool = False
    qualities: Names = ()
    run: Run | None = None  # what `failed` and `passed` are part of
    failed: Steps = ()
    passed: Steps = ()
    closing: tuple[str, str] | None = None  # the card's last line after a failure and after a success, if it ends it


def roll_save(scene: Scene, saving: Saving) -> None:
    scene.then(_roll, saving)


@stage("save.roll", lapses=False)
def _roll(scene: Scene, saving: Saving) -> None:
    creature, rules = scene[saving.actor], scene.rules
    if creature.has("dead") and saving.closing is None:
        return
    other = scene.fight.creatures.get(saving.forced_by)
    key, check = _better_check(scene, saving, other)
    spared = ""
    if saving.special:
        special = Feature(saving.facts.name or "the effect", modifiers=saving.special)
        counted = counted_from(scene, creature, special, other, saving.facts)
        add_to_check(scene, check, creature, counted)
        spared = next((each.cause for each in counted if SURE_SAVE in each.modifier.to), "")
    saving.altered(saving.aided(check))
    is_save = key in rules.words.saves
    dc = (rules.to_meet(creature, key) if saving.dc is None else saving.dc) or 0
    margin = None
    if spared:
        scene.tell(creature, f"{creature} is spared by {spared}, and does not roll")
        holds = True
    elif check.doomed:
        scene.tell(creature, f"{creature} is {check.doomed}, and does not roll")
        holds = False
    else:
        holds = scene.test(lambda r: rules.save_holds(r.natural, r.total, dc) if is_save else r.total >= dc, check)
        if (rolled := scene.last_roll) and (rolled.total >= dc) == holds:
            margin = rolled.total - dc
    facts = replace(saving.facts, margin=margin)
    done = replace(saving, ability=key, facts=facts, succeeds=holds, is_rolled=True, rerolls=False)
    event: Event = "fails save" if is_save else "fails check"
    if not holds and may_bear(scene, scene[creature.id], event) and _matters(scene, saving):
        fire(scene, event, creature, saving.forced_by, facts)
    scene.then(_result, done)


def _better_check(scene: Scene, saving: Saving, other: Creature | None) -> tuple[str, Check]:
    creature, keys = scene[saving.actor], saving.ability.split("|")
    if len(keys) == 1:
        return keys[0], scene.rules.check(scene, creature, keys[0], other, saving.facts)
    checks = {key: scene.rules.check(scene, creature, key, other, saving.facts) for key in keys}
    key, check = max(checks.items(), key=lambda each: (not each[1].doomed, each[1].modifier + 4 * each[1].edge))
    # Which is better is one of a creature's secrets.
    check.label = scene.fight.number(creature, check.label, " or ".join(each.label for each in checks.values()))
    return key, check


def _matters(scene: Scene, saving: Saving) -> bool:
    """Nobody is asked to turn a failure against damage that they are immune to."""
    if saving.failed or saving.passed or not saving.harms:
        return True
    defences = defences_of(scene, scene[saving.actor])
    return any(after_defences(scene, defences, h.amount, h.type, saving.qualities)[0] for h in saving.harms)


@stage("save.result", lapses=False)
def _result(scene: Scene, saving: Saving) -> None:
    if saving.rerolls:
        roll_save(scene, replace(saving, succeeds=False))
        return
    creature, holds = scene[saving.actor], saving.succeeds
    verdict = "fails" if not holds else "saves" if saving.ability in scene.rules.words.saves else "succeeds"
    dealt = saving.run.facts if saving.run else saving.facts
    if saving.harms:
        harms, why = _lessened(scene, saving)
        is_listed = creature.id in scene.card.hurt
        taken = hurt(scene, creature, harms, saving.qualities, source=saving.forced_by, facts=saving.facts)
        if taken.amount:
            note_harm_by(scene, saving.forced_by)
        dealt = replace(dealt, damage=taken.amount, by_type=taken.by_type)
        verdict = f"{verdict}{why}, {strong(taken.words)}"
        if not is_listed:  # this line tells its health, so the card need not end with it
            scene.card.hurt.remove(creature.id)
            verdict += f" ({scene.fight.health_of(scene[creature.id])})"
    if saving.closing is None:
        scene.conclude(creature, verdict)
    if run := saving.run:
        facts = replace(dealt, margin=saving.facts.margin)
        steps = saving.passed if holds else saving.failed
        run_steps(scene, replace(run, steps=steps, targets=(creature.id,), facts=facts))
    if saving.closing:
        scene.finish(holds, saving.closing[holds])


def _lessened(scene: Scene, saving: Saving) -> tuple[list[Harm], str]:
    creature, holds = scene[saving.actor], saving.succeeds
    share, why = (1 if saving.half else 0) if holds else 2, ""  # in halves
    is_dodged = saving.half and scene.rules.words.saves.get(saving.ability) == "dex"
    is_able = scene.rules.evades_while_helpless or not scene.rules.helplessness(creature)
    if is_dodged and is_able and (cause := _evasion(scene, saving)):
        share, why = share - 1, f" with {cause}"
    if share == 2:
        return [*saving.harms], why
    harms = [replace(harm, amount=harm.amount * share // 2) for harm in saving.harms]
    if len(harms) > 1:  # the first takes what rounding leaves over
        whole = sum(harm.amount for harm in saving.harms) * share // 2
        harms[0] = replace(harms[0], amount=whole - sum(harm.amount for harm in harms[1:]))
    return harms, why


def _evasion(scene: Scene, saving: Saving) -> str:
    """Evasion lessens the damage either way. In 3.5, "lesser evasion" does so only on a success."""
    creature = scene[saving.actor]
    return has_trait(scene, creature, "evasion") or (
        has_trait(scene, creature, "lesser evasion") if saving.succeeds else ""
    )
