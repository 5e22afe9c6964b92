"""Taking a beast's form and leaving it, for Wild Shape and for spells such as Polymorph."""

from collections.abc import Collection
from fractions import Fraction

from msgspec.structs import replace

from bot.engine.bestiary import listings, monster
from bot.engine.endings import end_conditions
from bot.engine.features import has_trait
from bot.engine.scene import Scene
from bot.engine.situation import Situation, predicate
from bot.engine.stages import stage
from bot.engine.ties import fit_new_size
from bot.engine.triggers import Run
from bot.errors import Refusal
from bot.model.abilities import Action, Apply, Call, End, Feature, Trigger
from bot.model.battlemap import FEET
from bot.model.creature import Creature, OwnForm
from bot.model.forms import CHANGES_FORM, changes_form, in_own_form
from bot.model.names import pick
from bot.model.narration import strong
from bot.model.stats import Stats
from bot.model.terms import SELF, Cost, Lasting
from bot.rules.common.choices import choices_for
from bot.rules.common.harm import Fall, report
from bot.rules.common.steps import living_targets, procedure
from bot.rules.common.steps_effects import give
from bot.rules.fifth.classes.build import build_of
from bot.rules.fifth.classes.terms import rating
from bot.rules.fifth.conditions import most_hit_points

_ANY_CHALLENGE = Fraction(30)
_OFFERED = 10
_ROUNDS_AN_HOUR = 600
_MIND = ("int", "wis", "cha")
_BODY = ("size", "ac", "speed", "speeds", "senses", "scores", "attacks", "routine", "actions", "defences", "bonuses")
_REVERT = Call("own form", who="user")
_LEAVE = Action("Leave Wild Shape", (End(),), Cost("bonus action"), SELF)


def _rules_of(scene: Scene, creature: Creature) -> str:
    return build_of(creature, scene.rules.words.key).rules


def _forms(rules: str, kind: str, most: Fraction) -> list[str]:
    """The strongest first."""
    fitting = [one for one in listings(rules) if kind in ("", one.type) and rating(one.challenge) <= most]
    fitting.sort(key=lambda one: -rating(one.challenge))
    return [one.name for one in fitting if not one.name.startswith("Swarm")]


def _chosen(typed: str, forms: Collection[str], rules: str, what: str) -> Stats:
    names = [one.name for one in listings(rules)]
    name = typed if typed in forms else pick(typed, names, "a monster")
    if name not in forms or (form := monster(name, rules)) is None:
        raise Refusal(f"{strong(name)} is not {what}.")
    return form


def _transform(scene: Scene, creature: Creature, form: Stats, *, keeps_mind: bool, temporary: int | None) -> None:
    """With `temporary`, it keeps its hit points and gains that many temporary ones. Otherwise it has the form's."""
    own = Stats(**{name: getattr(creature, name) for name in Stats.__struct_fields__})
    changes = {name: getattr(form, name) for name in _BODY} | {"derived": ()}
    if keeps_mind:
        body = {key: score for key, score in form.scores.items() if key not in _MIND}
        changes["scores"] = body | {key: score for key, score in own.scores.items() if key in _MIND}
        changes["bonuses"] = form.bonuses | {k: max(n, form.bonuses.get(k, n)) for k, n in own.bonuses.items()}
        changes |= {"features": (*own.features, *form.features), "traits": (*own.traits, *form.traits)}
    else:
        changes |= {"features": form.features, "traits": form.traits, "classes": (), "spells": (), "casting": ()}
    if temporary is None:
        changes |= {"type": form.type, "max_hp": form.max_hp, "hp": form.max_hp}
    else:
        changes["temporary_hp"] = max(creature.temporary_hp, temporary)
    shaped = scene.update(creature, own_form=OwnForm(own, creature.hp if temporary is None else 0), **changes)
    scene.tell(shaped, f"{shaped} takes the form of {strong(form.name)}.")
    _make_room(scene, creature, shaped)


def _make_room(scene: Scene, before: Creature, after: Creature) -> None:
    if after.size != before.size:
        fit_new_size(scene, after)
    report(scene, after)


def _leave_form(scene: Scene, creature: Creature) -> None:
    """Ends whatever has changed it, so that another change can begin."""
    end_conditions(scene, creature, [c for c in scene[creature.id].conditions if changes_form(c)])
    _revert(scene, scene[creature.id])


def _revert(scene: Scene, creature: Creature) -> None:
    if creature.own_form:
        own = scene.put(in_own_form(creature))
        own = scene.update(own, hp=min(own.hp, most_hit_points(scene, own)))  # it may have been drained meanwhile
        if not own.has("dead"):
            scene.tell(own, f"{own} is back in its own form.")
        _make_room(scene, creature, own)


def _effect(name: str, traits: tuple[str, ...], *, borrows_hp: bool) -> Feature:
    ends = (Trigger("ends", (_REVERT,)), Trigger("dies", (End(),)))
    if borrows_hp:
        return Feature(
            name,
            triggers=(*ends, Trigger("drops", (Call("form breaks"),))),
            traits=(*traits, CHANGES_FORM, "borrowed hp"),
        )
    return Feature(name, triggers=ends, traits=(*traits, CHANGES_FORM))


@procedure("own form")
def own_form(scene: Scene, run: Run, _call: Call) -> None:
    """Returns to its own form."""
    if not any(map(changes_form, scene[run.actor].conditions)):
        _revert(scene, scene[run.actor])


@procedure("form breaks")
def form_breaks(scene: Scene, run: Run, _call: Call) -> None:
    """Returns to its own form, which takes the rest of the damage."""
    if (fall := scene.pending(Fall)) and scene[run.actor].hp <= 0:
        _leave_form(scene, scene[run.actor])
        scene.amend(Fall, hp=scene[run.actor].hp, amount=fall.amount - fall.hp)
        scene.update(scene[run.actor], hp=0)  # which tells the fall that nothing has saved it


@predicate("has temporary hit points")
def _has_temporary_hit_points(now: Situation) -> bool:
    """It has temporary hit points."""
    return now.user.temporary_hp > 0


def _highest_challenge(call: Call, target: Creature) -> str:
    most = str(call.given.get("challenge", "target"))
    return (target.challenge or str(target.level)) if most == "target" else most


@choices_for("take form")
def _forms_for_targets(scene: Scene, run: Run, call: Call) -> list[str]:
    """A secret creature's challenge would be given away by where the list stops, so it narrows nothing."""
    is_own = call.given.get("challenge", "target") == "target"
    most = (
        _ANY_CHALLENGE
        if is_own and not scene.by_gm and scene.fight.is_secret(target)
        else rating(_highest_challenge(call, target))
        for target in living_targets(scene, run)
    )
    return _forms(_rules_of(scene, scene[run.actor]), str(call.given.get("type", "")), max(most, default=Fraction()))


@procedure("take form")
def take_form(scene: Scene, run: Run, call: Call) -> None:
    """The target takes the form of a {type} creature named in `choice`, of a challenge up to {challenge}."""
    rules, kind = _rules_of(scene, scene[run.actor]), str(call.given.get("type", ""))
    is_temporary = call.given.get("hit points") == "temporary"
    effect = _effect(run.name, ("cannot cast",), borrows_hp=not is_temporary)
    if is_temporary:
        worn_out = Trigger("damaged", (End(),), when=("not has temporary hit points",))
        spent = Trigger("ends", (Call("lose temporary", who="user"),), when=(f"not is:{CHANGES_FORM}",))
        effect = replace(effect, triggers=(*effect.triggers, worn_out, spent))
    for key in [target.id for target in living_targets(scene, run) if target.hp > 0]:
        _leave_form(scene, scene[key])
        target, most = scene[key], _highest_challenge(call, scene[key])
        forms = _forms(rules, kind, rating(most))
        usual = forms[0] if target.side == scene[run.actor].side else forms[-1]
        limit = scene.fight.number(target, f"of challenge {most} or less", "that it can become")
        try:
            form = _chosen(run.choice or usual, forms, rules, f"a {kind or 'creature'} {limit}")
        except Refusal as refusal:  # the spell is already cast, perhaps a question ago
            scene.say(f"{refusal} {target} keeps its form; /undo takes the spell back.")
            continue
        give(scene, run, Apply(run.name.lower(), effect), target, run.parent)
        if scene[target.id].has(run.name.lower()):
            temporary = form.max_hp if is_temporary else None
            target = scene.update(target, temporary_hp=0) if is_temporary else scene[target.id]
            _transform(scene, target, form, keeps_mind=call.given.get("mind") == "own", temporary=temporary)


@procedure("disguise")
def disguise(scene: Scene, run: Run, _call: Call) -> None:
    """Takes the body of the humanoid or beast named in `choice`, of no higher challenge. It keeps its mind and HP."""
    user, rules = scene[run.actor], scene.rules.words.key
    most = user.challenge or str(user.level)
    forms = [*_forms(rules, "humanoid", rating(most)), *_forms(rules, "beast", rating(most))]
    if not run.choice:
        scene.whisper("The choice option of /use names any other humanoid or beast.")
    form = _chosen(run.choice or "Commoner", forms, rules, f"a humanoid or beast of challenge {most} or less")
    _leave_form(scene, user)
    effect = replace(_effect(run.name, (), borrows_hp=False), actions=(Action("True Form", (End(),), aim=SELF),))
    give(scene, run, Apply(run.name.lower(), effect), scene[user.id], None)
    _transform(scene, scene[user.id], form, keeps_mind=True, temporary=0)


def _gaits(beast: Stats) -> set[str]:
    return {*beast.speeds, "fly"} if "flying" in beast.traits else {*beast.speeds}


def _is_stranded(beast: Stats) -> bool:
    """On land. The 2024 rules give a shark a speed of 5 ft."""
    return "fly" not in _gaits(beast) and beast.speeds.get("walk", beast.speed) <= FEET


def _wild_shapes(rules: str, call: Call) -> dict[str, Stats]:
    barred = str(call.given.get("barred", "")).split()
    beasts = (monster(name, rules) for name in _forms(rules, "beast", rating(str(call.given.get("challenge")))))
    allowed = [beast for beast in beasts if beast and not any(gait in _gaits(beast) for gait in barred)]
    allowed.sort(key=lambda beast: (-rating(beast.challenge), _is_stranded(beast), -beast.max_hp))
    return {beast.name: beast for beast in allowed}


@choices_for("wild shape")
def _shape_names(scene: Scene, run: Run, call: Call) -> list[str]:
    return [*_wild_shapes(_rules_of(scene, scene[run.actor]), call)]


@procedure("wild shape")
def wild_shape(scene: Scene, run: Run, call: Call) -> None:
    """Takes the form of a beast of challenge {challenge} or less. Name it in `choice`, or pick from the strongest."""
    user, run = scene[run.actor], replace(run, steps=(call,))
    rules = _rules_of(scene, user)
    shapes = _wild_shapes(rules, call)
    if run.choice:
        barred = " or ".join(str(call.given.get("barred", "")).split())
        what = f"a beast of challenge {call.given.get('challenge')} or less{barred and f' with no {barred} speed'}"
        scene.then(_shape_chosen, replace(run, answer=_chosen(run.choice, shapes, rules, what).name))
    else:
        choices = {name: name for name in [*shapes][:_OFFERED]}
        prompt = f"Which beast does {user} become? The choice option of /use names any other."
        scene.ask(_shape_chosen, run, user.id, "choice", prompt, choices, next(iter(choices)))


@stage("5e.wild shape")
def _shape_chosen(scene: Scene, run: Run) -> None:
    _leave_form(scene, scene[run.actor])
    user, call = scene[run.actor], run.steps[0]
    assert isinstance(call, Call)
    if (beast := monster(run.answer, _rules_of(scene, user))) is None:
        return
    temporary = int(call.given["temporary"]) if "temporary" in call.given else None
    traits = ["ends if unconscious" if temporary is None else "ends if unable"]
    traits += [] if has_trait(scene, user, "beast spells") else ["cannot cast"]
    effect = replace(_effect(run.name, tuple(traits), borrows_hp=temporary is None), actions=(_LEAVE,))
    hours = max(1, sum(one.level for one in user.classes if one.name == "druid") // 2)
    give(scene, run, Apply("wild shape", effect, Lasting(hours * _ROUNDS_AN_HOUR)), user, None)
    _transform(scene, scene[user.id], beast, keeps_mind=True, temporary=temporary)
