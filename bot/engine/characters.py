"""Saved characters entering fights, and keeping each one's sheet and its creature alike."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from bot.engine import roster
from bot.engine.access import BANNED
from bot.engine.conditions import inflict
from bot.engine.endings import dependants, end_conditions
from bot.engine.questions import drain
from bot.engine.ruleset import Ruleset
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.character import Character, State, in_state, state_of
from bot.model.creature import PARTY, Condition, Creature, Link
from bot.model.encounter import Encounter, Setup
from bot.model.forms import in_own_form, in_shape_of
from bot.model.names import index_names
from bot.model.narration import strong
from bot.model.stats import Stats
from bot.spelling import fold

Characters = Mapping[int, Character]
ALONE = 1  # the id of the first creature in a scene between fights


def tied(before: Encounter, scene: Scene) -> tuple[dict[int, Creature], dict[int, Creature]]:
    """By sheet, the characters that this change concerns: as they were in a running fight, and as they now are."""
    after = scene.fight
    begins_or_ends = before.setup.running != after.setup.running
    ids = {*before.creatures, *after.creatures} if begins_or_ends else scene.touched
    return _by_sheet(before, ids), _by_sheet(after, ids)


def _by_sheet(fight: Encounter, ids: Iterable[int]) -> dict[int, Creature]:
    creatures = map(fight.creatures.get, ids) if fight.setup.running else ()
    return {creature.sheet: creature for creature in creatures if creature and creature.sheet}


def recorded(before: Encounter, scene: Scene, characters: Characters, channel: int) -> dict[int, Character]:
    """The characters as this change leaves them."""
    (was, now), result = tied(before, scene), {**characters}
    for key, character in characters.items():
        if key in was and not character.plays_in(channel):
            continue
        if creature := now.get(key):
            if character.channel != channel:
                since = scene.revision
                character = replace(character, channel=channel, state_since=since, stats_since=since)
            creature = in_own_form(creature)
            stats, state = replace(character.stats, max_hp=creature.max_hp), state_of(creature, scene.rules.words)
            result[key] = replace(character, playing=True, stats=stats, state=state)
        elif key in was:
            result[key] = replace(character, playing=False)
    return result


def join(scene: Scene, character: Character, *, rested: bool) -> Creature:
    """It takes the place of its player's creature of the same name, if the fight has one."""
    same_name = scene.fight.creatures.get(scene.fight.ids_by_name.get(fold(character.stats.name), 0))
    if same_name and same_name.player == character.owner:
        creature = scene.update(same_name, sheet=character.id)
        scene.card.title = f"{creature} now follows its saved sheet"
    else:
        (creature,) = roster.add(scene, [character.stats], player=character.owner, sheet=character.id)
    is_past_resting = any(c.name in ("dead", "petrified") for c in character.state.conditions)
    if rested and not is_past_resting:
        own_maximum = character.stats.max_hp - lent_hit_points(character.state.conditions)
        stats = replace(character.stats, max_hp=max(1, own_maximum))
        character = replace(character, stats=stats, state=State(stats.max_hp))
    return embody(scene, creature, character)


def lent_hit_points(conditions: Iterable[Condition]) -> int:
    """What spells such as Aid have added to a maximum, and will take off it as they end."""
    effects = (condition.effect for condition in conditions if condition.effect)
    return sum(modifier.amount for effect in effects for modifier in effect.modifiers if "max hp" in modifier.to)


def embody(scene: Scene, creature: Creature, character: Character) -> Creature:
    """Makes the creature what its sheet now is."""
    return _take_state(scene, _restat(scene, creature, roster.sheet_fields(character.stats)), character.state)


def _restat(scene: Scene, creature: Creature, fields: Mapping[str, object]) -> Creature:
    """One that is in another shape stays in it."""
    return scene.put(in_shape_of(creature, roster.restat(scene, scene.put(in_own_form(creature)), fields)))


def follow_edit(scene: Scene, old: Character, new: Character) -> None:
    """Only what the player changed, so that whatever a GM has edited for this fight stays."""
    if old.owner in scene.fight.setup.banned:
        raise Refusal(f"{BANNED} Your character cannot be edited while it is in that fight.")
    before = next(c for c in scene.fight if c.sheet == new.id)
    changes = {key: value for key, value in roster.sheet_fields(new.stats).items() if value != getattr(old.stats, key)}
    own = _take_state(scene, roster.restat(scene, scene.put(in_own_form(before)), changes), new.state)
    creature = scene.put(in_shape_of(before, own))
    scene.card.title = f"{creature} has a changed sheet"
    scene.say(f"{scene.fight.health_of(own)}, AC {own.ac}{', in its own form' if creature.own_form else ''}")
    if own.name != new.stats.name and "name" in changes:
        scene.note(f"The name {strong(new.stats.name)} is taken in this fight.")
    if "max_hp" in changes:
        scene.note(f"The maximum hit points of {own} go from {old.stats.max_hp} to {own.max_hp}.")


def _take_state(scene: Scene, creature: Creature, state: State) -> Creature:
    before, held = creature, [condition for condition in creature.conditions if condition.id]
    creature = scene.put(in_state(creature, state, scene.rules.words))
    brought = {condition.key for condition in creature.conditions}
    for lost in (condition for condition in held if condition.key not in brought):
        for holder, children in dependants(scene, Link(creature.id, lost.id)):
            end_conditions(scene, holder, children if holder.id != creature.id else [])
    creature = scene[creature.id]
    if creature.hp <= 0 and not creature.down:
        scene.rules.set_hit_points(scene, creature, creature.hp)
    elif before.conditions and not before.down and (fall := creature.condition(creature.health)):
        inflict(scene, creature, fall, unavoidable=True)  # which ends its rage, its concentration and its holds
    return scene[creature.id]


def retie(scene: Scene, characters: Characters, channel: int) -> None:
    """For a loaded fight: each character comes as its sheet now is, unless it is in another fight."""
    left_out = []
    for creature in [c for c in scene.fight if c.sheet]:
        character = characters.get(creature.sheet)
        if character is None:
            scene.update(creature, sheet=0)
        elif character.plays_outside(channel):
            scene.note(f"{creature} is left out, being in another fight. Its player can use /character join.")
            left_out.append(creature)
        else:
            embody(scene, scene[creature.id], character)
    for creature in sorted(left_out, key=scene.fight.is_acting):  # so that the turn passes to one who stays
        roster.remove(scene, scene[creature.id])
        drain(scene)


def rewind(
    before: Encounter, scene: Scene, characters: Characters, channel: int, revision: int, joined_as: Mapping[int, State]
) -> dict[int, Character]:
    """After undoing back to before `revision`. What has changed elsewhere since then stays as the sheet has it."""
    (was, now), result = tied(before, scene), {**characters}
    for key, character in characters.items():
        state_is_ours = character.channel == channel and revision >= character.state_since
        stats_are_ours = character.channel == channel and revision >= character.stats_since
        if (creature := now.get(key)) is None:
            if state_is_ours and key in joined_as:
                hp = min(joined_as[key].hp, character.stats.max_hp)
                result[key] = replace(character, state=replace(joined_as[key], hp=hp))
        elif character.plays_outside(channel):
            scene.update(creature, sheet=0)
            scene.note(f"{creature} is in another fight now, so this is a copy that leaves its sheet alone.")
        else:
            if not stats_are_ours:
                is_back = key not in was or before.setup.id != scene.fight.setup.id
                is_stale = is_back or creature.own_form != was[key].own_form  # a form holds the stats of its time
                fields = roster.sheet_fields(character.stats) if is_stale else {"max_hp": character.stats.max_hp}
                creature = _restat(scene, creature, fields)
            if not state_is_ours and state_of(creature, scene.rules.words) != character.state:
                _take_state(scene, creature, character.state)
                scene.note(f"{creature} has changed elsewhere since, and stays as its sheet has it.")
    return result


def alone(character: Character, rules: Ruleset) -> Scene:
    """A scene in free play that holds only this character, for a rule that is run between fights."""
    return together([character], rules, character.owner)


def together(party: Sequence[Character], rules: Ruleset, user: int, gms: tuple[int, ...] = ()) -> Scene:
    """The same for several. Their ids count up from ALONE."""
    creatures = {}
    for key, character in enumerate(party, ALONE):
        fields = roster.sheet_fields(character.stats)
        creature = Creature(**fields, id=key, hp=character.state.hp, player=character.owner, side=PARTY)
        creatures[key] = in_state(creature, character.state, rules.words)
    setup = Setup(running=True, rules=rules.words.key, gms=gms, prompts="none", player_dice=True)
    fight = Encounter(
        setup=replace(setup, last_creature=len(party)),
        order=tuple(creatures),
        creatures=creatures,
        ids_by_name=index_names([*creatures.values()]),
    )
    return Scene(fight, rules, user=user)


def after_alone(character: Character, scene: Scene, *, is_edit: bool) -> Character:
    if not is_edit:
        _require_keepable(scene)
    return _taken_from(character, scene, ALONE)


def after_together(party: Characters, scene: Scene) -> dict[int, Character]:
    _require_keepable(scene)
    after = {sheet: _taken_from(party[sheet], scene, key) for key, sheet in enumerate(party, ALONE)}
    return {sheet: new if new == party[sheet] else replace(new, channel=0) for sheet, new in after.items()}


def _taken_from(character: Character, scene: Scene, key: int) -> Character:
    creature = in_own_form(scene[key])
    state = state_of(creature, scene.rules.words, between_fights=True)
    return replace(character, stats=Stats(**roster.sheet_fields(creature)), state=state)


def _require_keepable(scene: Scene) -> None:
    """A sheet cannot keep a summoned creature, another shape, or a spell held on someone else."""

    def is_lost(creature: Creature) -> bool:
        old = scene.before.creatures.get(creature.id)
        if old is None or roster.sheet_fields(replace(creature, max_hp=old.max_hp)) != roster.sheet_fields(old):
            return True
        return any(c.parent and c.parent.holder != creature.id for c in creature.conditions)

    if any(map(is_lost, scene.fight)):
        raise Refusal("That could not be carried into the next fight, so nothing was spent. Do it after joining one.")
