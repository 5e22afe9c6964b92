"""Playing turns for the GM: Play turn, Play all, and monsters:auto."""

from msgspec.structs import replace

from bot.engine import pools, turns
from bot.engine.features import incapacity
from bot.engine.questions import still_waiting
from bot.engine.scene import Scene
from bot.engine.stages import State, stage
from bot.errors import Refusal
from bot.model.creature import Creature
from bot.model.encounter import Encounter
from bot.model.narration import Card
from bot.rules.autoplay.choosing import WALK, Mind
from bot.rules.offers.plans import Plan

MOST_ACTS = 30  # in one turn
_PLAYED = "played"


class Playing(State, frozen=True):
    everyone: bool = False  # up to the next player
    last_round: int = 0  # a fight with no player standing is played for one round at most
    done: tuple[str, ...] = ()  # what the actor has done this turn


def play(scene: Scene, *, everyone: bool) -> None:
    """Plays the GM's creatures that are up, and passes the turn."""
    fight = scene.fight
    if waiting := [question for question in fight.questions if not fight.is_private(question)]:
        raise Refusal(still_waiting(scene, waiting))
    if not (fight.clock.round and left_to_play(scene)):
        raise Refusal("None of the GM's creatures is up, or they have already been played this turn.")
    scene.then(_play_turn, Playing(everyone=everyone, last_round=fight.clock.round))


def take_over(scene: Scene) -> None:
    """For when monsters:auto is turned on during the turn of a GM's creature."""
    if scene.fight.clock.round and left_to_play(scene) and not scene.fight.questions and _players_standing(scene.fight):
        scene.then(_play_turn, Playing())


def act_for(scene: Scene, creature: Creature) -> None:
    """Plays one creature's turn, whoever's it is, without passing the turn."""
    scene.then(_act, Playing(actor=creature.id))


def left_to_play(scene: Scene) -> list[Creature]:
    own = (c for c in scene.fight.acting() if not (scene.fight.player_of(c) or c.hidden or c.has("dead")))
    return [creature for creature in own if not scene.this_turn(creature, _PLAYED)]


def _players_standing(fight: Encounter) -> bool:
    return any(creature.player and not creature.down for creature in fight.creatures.values())


@stage("play.next", lapses=False)
def _next_turn(scene: Scene, playing: Playing) -> None:
    """A turn has just begun: Fracas plays it, or tells whoever is up."""
    fight = scene.fight
    if any(creature.player for creature in fight.creatures.values()):
        is_wanted = (playing.everyone or fight.setup.monsters == "auto") and _players_standing(fight)
    else:
        is_wanted = playing.everyone and fight.clock.round == playing.last_round
    if (
        is_wanted
        and left_to_play(scene)
        and len({c.side for c in fight.creatures.values() if not (c.down or c.hidden)}) > 1
    ):
        scene.then(_play_turn, playing)
    else:
        scene.then(turns.TELL_TURN, State())


@stage("play.turn", lapses=False)
def _play_turn(scene: Scene, playing: Playing) -> None:
    """Where sides take turns, this runs once for each creature of the side."""
    if creature := next(iter(left_to_play(scene)), None):
        scene.record(creature, _PLAYED)
        scene.start_afresh()
        act_for(scene, creature)
        scene.then(_play_turn, playing)
    elif any(scene.fight.player_of(creature) and not creature.has("dead") for creature in scene.fight.acting()):
        _turn_the_page(scene)
        scene.then(turns.TELL_TURN, State())  # the players share this turn, and end it themselves
    else:
        _turn_the_page(scene)
        turns.pass_turn(scene, then=(_next_turn, playing))


@stage("play.act", lapses=False)
def _act(scene: Scene, playing: Playing) -> None:
    actor = scene[playing.actor]
    hindrance = incapacity(scene, actor)
    mind = Mind(scene, actor, playing.done)
    if plan := None if hindrance or len(playing.done) >= MOST_ACTS else mind.choose():
        _carry_out(scene, plan)
        key = WALK if plan.offer.name == WALK else plan.offer.key
        scene.then(_act, replace(playing, done=(*playing.done, key)))
    elif not (playing.done or actor.has("dead")) and pools.has_left(scene, actor, scene.rules.action_name):
        _turn_the_page(scene)
        verb = "has" if hindrance == "surrendered" else "is"
        doing = f"{verb} {hindrance}" if hindrance else "flees" if mind.is_broken else "waits"
        scene.card.title, scene.card.is_played = f"{actor} {doing}", True


def _carry_out(scene: Scene, plan: Plan) -> None:
    _turn_the_page(scene)
    scene.card.is_played = True
    scene.actor = plan.actor.id
    scene.rules.manoeuvres[plan.offer.manoeuvre].begin(scene, plan.attempt(scene))


def _turn_the_page(scene: Scene) -> None:
    """Starts a new card. One that only passed the turn, with nothing to tell, is dropped."""
    scene.sum_up()
    card = scene.card
    if card.title in ("", turns.PASSING) and not (
        card.notes or any(line for step in card.steps for line in step.lines)
    ):
        scene.cards = [each for each in scene.cards if each is not card]
    scene.new_card(Card())


@stage("play.legends", lapses=False)
def _legendary_actions(scene: Scene, _state: State) -> None:
    """With monsters:auto, each of the GM's creatures takes a legendary action as another's turn ends."""
    fight = scene.fight
    for creature in (c for c in fight if c.actions and not (c.player or c.hidden or c.down or fight.is_acting(c))):
        if any(action.cost.takes == "legendary action" for action in creature.actions):
            scene.then(_legendary_action, State(actor=creature.id))


@stage("play.legend", lapses=False)
def _legendary_action(scene: Scene, state: State) -> None:
    mind = Mind(scene, scene[state.actor])
    if not mind.is_broken and (plan := mind.best()):
        _carry_out(scene, plan)
        scene.then(_close_the_card, State())


@stage("play.close", lapses=False)
def _close_the_card(scene: Scene, _state: State) -> None:
    _turn_the_page(scene)
    scene.card.title = turns.PASSING
