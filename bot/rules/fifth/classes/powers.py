"""Features that heal, shake something off, or bear on a save or a spell."""

from msgspec.structs import replace

from bot.engine import pools
from bot.engine.conditions import for_rounds, inflict, with_id
from bot.engine.endings import end_and_tell, end_conditions
from bot.engine.features import has_trait
from bot.engine.scene import Scene
from bot.engine.triggers import Pending, Run
from bot.errors import Refusal
from bot.model.abilities import Apply, Call, End, Feature, Heal, Hurt, Save, Trigger, save_ends
from bot.model.creature import Condition, Creature, Link
from bot.model.names import pick
from bot.model.narration import plural, strong
from bot.model.stats import proficiency
from bot.model.terms import Amount, Damage, Lasting
from bot.rules.common.choices import choices_for
from bot.rules.common.harm import restore
from bot.rules.common.spellbook import spells
from bot.rules.common.steps import living_targets, procedure, remind
from bot.rules.fifth.classes.blows import then_take
from bot.rules.fifth.classes.build import build_of
from bot.rules.fifth.classes.uses import number_in, pool_named

RELENTLESS_RAGE = "Relentless Rage"  # in `spent`, the times that it has been tried since a rest
_A_MINUTE = Lasting(rounds=10)


def _heal(scene: Scene, run: Run, target: Creature, amount: int) -> int:
    gained = restore(scene, target, amount)
    words = scene.fight.number(target, strong(plural(gained, "hit point")), "hit points")
    scene.tell(target, f"{run.name}: {target} regains {words}.")
    return gained


@procedure("lay on hands")
def lay_on_hands(scene: Scene, run: Run, _call: Call) -> None:
    """Heals from a pool of five points a paladin level: all that the target lacks, or the number given as `choice`."""
    user = scene[run.actor]
    pool = pool_named(scene, user, "Lay on Hands")
    left = pools.left(scene, user, pool)
    if run.choice and not (run.choice.isdecimal() and len(run.choice) < 5 and 0 < int(run.choice) <= left):
        raise Refusal(f"choice is the hit points to heal, from 1 to {left}. Leave it out to heal all that it can.")
    for target in living_targets(scene, run):
        pools.draw(scene, user, pool, _heal(scene, run, target, int(run.choice or left)))
        scene.say(scene.fight.number(user, f"{pools.left(scene, user, pool)} left in the pool."))


@procedure("preserve life")
def preserve_life(scene: Scene, run: Run, call: Call) -> None:
    """Shares five hit points a cleric level among the targets, the worst hurt first, and takes none above half."""
    targets = living_targets(scene, run)
    planned = {target.id: target.hp for target in targets}
    for _ in range(number_in(call, "points", run.situation(scene))):
        if needy := [target.id for target in targets if planned[target.id] < target.max_hp // 2]:
            planned[min(needy, key=planned.__getitem__)] += 1
    healed = [target for target in targets if planned[target.id] > target.hp]
    for target in healed:
        _heal(scene, run, target, planned[target.id] - target.hp)
    if not healed:
        scene.say("None of them is below half its hit points.")


@procedure("relentless rage")
def relentless_rage(scene: Scene, run: Run, call: Call) -> None:
    """Stays up with {hp} hit points on a DC 10 Constitution save, which is 5 harder each time until a rest."""
    user = scene[run.actor]
    tries = user.spent.get(RELENTLESS_RAGE, 0)
    scene.update(user, spent=user.spent | {RELENTLESS_RAGE: tries + 1})
    stay_up = Heal(Amount(str(number_in(call, "hp", run.situation(scene)))))
    then_take(scene, run, Save("con save", 10 + 5 * tries, passed=(stay_up,), who="user"))


@procedure("reroll with bonus")
def reroll_with_bonus(scene: Scene, run: Run, call: Call) -> None:
    """Rolls again, adding {bonus}."""
    if pending := scene.pending(Pending):
        bonus = (number_in(call, "bonus", run.situation(scene)), run.name)
        scene.amend(Pending, rerolls=True, modifiers=(*pending.modifiers, bonus))


@procedure("until it saves")
def until_it_saves(scene: Scene, run: Run, call: Call) -> None:
    """The target is {condition} for a minute, and repeats the {save} as each of its turns ends."""
    user, name = scene[run.actor], str(call.given.get("condition"))
    dc = 8 + proficiency(user.level) + user.modifier(str(call.given.get("ability")))
    traits = (str(call.given["trait"]),) if "trait" in call.given else ()
    effect = Feature(name, triggers=(save_ends(str(call.given.get("save")), dc),), traits=traits)
    then_take(scene, run, Apply(name, effect, _A_MINUTE))


@procedure("shake off")
def shake_off(scene: Scene, run: Run, call: Call) -> None:
    """Ends the first of these that the target has: {conditions}."""
    for target in living_targets(scene, run):
        name = next(filter(target.has, str(call.given.get("conditions")).split()), "")
        end_and_tell(scene, target, [condition for condition in target.conditions if condition.name == name])


@procedure("drop to 0")
def drop_to_0(scene: Scene, run: Run, _call: Call) -> None:
    """The target drops to 0 hit points."""
    for target in living_targets(scene, run):
        scene.rules.set_hit_points(scene, target, 0)
        restore(scene, target, 0)


@procedure("sear undead")
def sear_undead(scene: Scene, run: Run, call: Call) -> None:
    """The turning ends if it cannot act. With Sear Undead, a failure first deals a radiant d8 a point of Wisdom."""
    user, steps = scene[run.actor], call.do
    if has_trait(scene, user, "sears undead") and living_targets(scene, run):
        roll = scene.dice.roll(f"{max(1, user.modifier('wis'))}d8")
        scene.say(f"{strong('Sear Undead')}: {roll.text}.")
        burn = Hurt((Damage(str(roll.total), "radiant"),))
        steps = tuple(replace(s, failed=(burn, *s.failed)) if isinstance(s, Save) else s for s in steps)
    effect = Feature("Turning", "those that it has turned stay so while it can act", traits=("ends if unable",))
    turning = with_id(user, Condition("turning", ends=for_rounds(scene, user, _A_MINUTE.rounds), effect=effect))
    inflict(scene, user, turning)
    then_take(scene, replace(run, parent=Link(user.id, turning.id)), *steps)


@procedure("divine intervention")
def divine_intervention(scene: Scene, run: Run, call: Call) -> None:
    """Its god steps in on a d100 of {chance} or less, and at level 20 always."""
    user, level = scene[run.actor], number_in(call, "chance", run.situation(scene))
    if level < 20 and (face := scene.dice.face(100)).number > level:
        scene.say(f"d100 ({face}), needing {level} or less: no help comes.")
    else:
        remind(scene, user, "Help comes, in a way that the GM chooses. It cannot call again for 7 days.")


@procedure("metamagic")
def metamagic(scene: Scene, run: Run, call: Call) -> None:
    """Its next spell is {way}."""
    user, way = scene[run.actor], str(call.given.get("way"))
    if not (has_trait(scene, user, "two metamagics") and user.has("innate sorcery")):
        end_conditions(scene, user, [c for c in user.conditions if c.effect and "metamagic" in c.effect.traits])
    effect = Feature(run.name, triggers=(Trigger("casts", (End(),)),), traits=(way, "metamagic"))
    then_take(scene, run, Apply(run.name.lower(), effect, _A_MINUTE))


@choices_for("granted spell")
def _grantable(scene: Scene, run: Run, call: Call) -> list[str]:
    source, highest = str(call.given.get("class")), number_in(call, "highest", run.situation(scene))
    book = spells(build_of(scene[run.actor], scene.rules.words.key).rules).values()
    allowed = (spell for spell in book if source in spell.classes and spell.level <= highest)
    return [spell.name for spell in sorted(allowed, key=lambda spell: -spell.level)]


@procedure("granted spell")
def granted_spell(scene: Scene, run: Run, call: Call) -> None:
    """Casts the {class} spell named in `choice`, of level {highest} or lower, with no slot."""
    source, highest = str(call.given.get("class")), number_in(call, "highest", run.situation(scene))
    what = f"a {source} spell of level {highest} or lower"
    if not run.choice:
        raise Refusal(f"Add choice, with {what}.")
    allowed = _grantable(scene, run, call)
    then_take(scene, replace(run, choice=""), Call("cast", {"spell": pick(run.choice, allowed, what)}))
