"""Saved characters entering fights, and keeping each one's sheet and its creature alike."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from bot.engine import roster
from bot.engine.ruleset import Ruleset
from bot.engine.scene import Scene
from bot.model.character import Character, State, in_state, state_of
from bot.model.creature import PARTY, Creature
from bot.model.encounter import Encounter, Setup
from bot.model.forms import in_own_form
from bot.model.names import fold, index_names
from bot.model.stats import Stats

Characters = Mapping[int, Character]
ALONE = 1  # the id of the only creature in a scene between fights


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
        effects = (condition.effect for condition in character.state.conditions if condition.effect)
        lent = sum(modifier.amount for effect in effects for modifier in effect.modifiers if "max hp" in modifier.to)
        stats = replace(character.stats, max_hp=max(1, character.stats.max_hp - lent))  # as by Aid, which now ends
        character = replace(character, stats=stats, state=State(stats.max_hp))
    return embody(scene, creature, character)


def embody(scene: Scene, creature: Creature, character: Character) -> Creature:
    """Makes the creature what its sheet now is."""
    creature = roster.restat(scene, scene.put(in_own_form(creature)), roster.sheet_fields(character.stats))
    return _take_state(scene, creature, character.state)


def follow_edit(scene: Scene, old: Character, new: Character) -> None:
    """Only what the player changed, so that whatever a GM has edited for this fight stays."""
    creature = scene.put(in_own_form(next(c for c in scene.fight if c.sheet == new.id)))
    changes = {key: value for key, value in roster.sheet_fields(new.stats).items() if value != getattr(old.stats, key)}
    tell_edit(scene, _take_state(scene, roster.restat(scene, creature, changes), new.state))


def tell_edit(scene: Scene, creature: Creature) -> None:
    scene.card.title = f"{creature} has a changed sheet"
    scene.say(f"{scene.fight.health_of(creature)}, AC {creature.ac}")


def _take_state(scene: Scene, creature: Creature, state: State) -> Creature:
    creature = scene.put(in_state(creature, state, scene.rules.words))
    if creature.hp <= 0 and not creature.down:
        scene.rules.set_hit_points(scene, creature, creature.hp)
    return scene[creature.id]


def retie(scene: Scene, characters: Characters, channel: int) -> None:
    """For a loaded fight: each character comes as its sheet now is, unless it is in another fight."""
    for creature in [c for c in scene.fight if c.sheet]:
        character = characters.get(creature.sheet)
        if character is None:
            scene.update(creature, sheet=0)
        elif character.plays_outside(channel):
            card, title = scene.card, scene.card.title
            scene.note(f"{creature} is left out, being in another fight. Its player can use /character join.")
            roster.remove(scene, creature)
            scene.card, card.title = card, title
        else:
            embody(scene, creature, character)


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
                fields = roster.sheet_fields(character.stats) if is_back else {"max_hp": character.stats.max_hp}
                creature = roster.restat(scene, creature, fields)
            if not state_is_ours and state_of(creature, scene.rules.words) != character.state:
                _take_state(scene, creature, character.state)
                scene.note(f"{creature} has changed elsewhere since, and stays as its sheet has it.")
    return result


def alone(character: Character, rules: Ruleset) -> Scene:
    """A scene in free play that holds only this character, for a rule that is run between fights."""
    fields = roster.sheet_fields(character.stats)
    creature = Creature(**fields, id=ALONE, hp=character.state.hp, player=character.owner, side=PARTY)
    setup = Setup(running=True, rules=character.rules, prompts="none", player_dice=True, last_creature=ALONE)
    fight = Encounter(setup=setup, order=(ALONE,), creatures={ALONE: creature}, ids_by_name=index_names([creature]))
    scene = Scene(fight, rules, user=character.owner)
    scene.put(in_state(creature, character.state, rules.words))
    return scene


def after_alone(character: Character, scene: Scene) -> Character:
    creature = in_own_form(scene[ALONE])
    return replace(character, stats=Stats(**roster.sheet_fields(creature)), state=state_of(creature, scene.rules.words))
