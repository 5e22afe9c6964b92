"""Presses on the turn's buttons and on the panel. The last one of a choice takes the path of the typed command."""

from collections.abc import Callable

from bot.engine import lifecycle
from bot.engine.scene import Scene
from bot.engine.turns import whose_turn
from bot.errors import Refusal
from bot.rules import autoplay
from bot.rules.common.acting import cannot_go_on
from bot.rules.offers.again import again
from bot.rules.offers.planning import Repertoire
from bot.rules.offers.plans import Plan, follow
from bot.rules.orders import carry_out
from bot.ui.app import Interaction
from bot.ui.message import Message
from bot.ui.panel.home import END, MORALE, OTHERS, home, whom_to_play
from bot.ui.panel.moving import spots, ways
from bot.ui.panel.place import Place, find_offer, playable
from bot.ui.panel.targets import ALL, choose, plan_for, who_checks_morale
from bot.ui.respond import caller, change, require_same_turn, send
from bot.ui.views import on_press


async def _show(interaction: Interaction, draw: Callable[[Scene], Message]) -> None:
    await _put_up(interaction, await interaction.client.service.read(caller(interaction), "table", draw))


async def _put_up(interaction: Interaction, message: Message) -> None:
    message.replaces = bool(interaction.message and interaction.message.flags.ephemeral)
    await send(interaction, message)


async def _carry_out(interaction: Interaction, place: Place, plan: Callable[[Repertoire], Plan]) -> None:
    await change(interaction, "table", lambda scene: follow(scene, plan(place.open(scene))))


def _not_up(scene: Scene) -> Refusal:
    return Refusal(f"It is not your turn: {whose_turn(scene.fight)} is up.")


@on_press("act")
async def act(interaction: Interaction, encounter: str, tick: str) -> None:
    def draw(scene: Scene) -> Message:
        require_same_turn(scene.fight, encounter, tick)
        creatures = playable(scene) or (scene.fight.acting() if scene.by_gm else [])
        if not creatures:
            raise _not_up(scene)
        if sum(not (creature.hidden or cannot_go_on(scene, creature)) for creature in creatures) > 1:
            return whom_to_play(scene)
        place = Place.of(scene.fight, creatures[0])
        return home(place.open(scene), place)

    await _show(interaction, draw)


@on_press("whom")
async def more_creatures(interaction: Interaction, encounter: str, tick: str, page: str) -> None:
    def draw(scene: Scene) -> Message:
        require_same_turn(scene.fight, encounter, tick)
        return whom_to_play(scene, int(page))

    await _show(interaction, draw)


@on_press("act for")
async def act_for(interaction: Interaction, encounter: str, tick: str, actor: str) -> None:
    place = Place(int(encounter), int(tick), int(actor))
    await _show(interaction, lambda scene: home(place.open(scene), place))


@on_press("panel")
async def turn_to(interaction: Interaction, where: str, page: str) -> None:
    place = Place.read(where)
    await _show(interaction, lambda scene: home(place.open(scene), place, int(page)))


@on_press("offer")
async def pick(interaction: Interaction, where: str, page: str, entry: str) -> None:
    """`page` is of the targets. A menu puts something else there, which only keeps its id apart from the others'."""
    actor, key = entry.split(".")
    place = Place.read(where)._replace(actor=int(actor))
    if key == END:
        await end_the_fight(interaction, str(place.encounter), str(place.tick))
        return

    def decide(scene: Scene) -> Message | Plan:
        able = place.open(scene)
        if key == OTHERS:
            return whom_to_play(scene)
        if key == MORALE and scene.by_gm:
            return who_checks_morale(scene, place)
        return choose(able, place, find_offer(able, key), int(page) if page.isdecimal() else 0)

    found = await interaction.client.service.read(caller(interaction), "table", decide)
    if isinstance(found, Message):
        await _put_up(interaction, found)
    elif found.targets:
        await do(interaction, str(place), key, *(str(target.id) for target in found.targets))
    else:
        await aim(interaction, str(place), key, found.at or "")


@on_press("do")
async def do(interaction: Interaction, where: str, key: str, *targets: str) -> None:
    await _carry_out(interaction, Place.read(where), lambda able: plan_for(able, find_offer(able, key), targets))


@on_press("aim")
async def aim(interaction: Interaction, where: str, key: str, at: str) -> None:
    await _carry_out(interaction, Place.read(where), lambda able: able.plan(find_offer(able, key), at=at or None))


@on_press("spot")
async def pick_spot(interaction: Interaction, where: str, key: str, _part: str, picked: str) -> None:
    """`picked` is a column's number, and then a square."""
    place = Place.read(where)

    def draw(scene: Scene) -> Message:
        able = place.open(scene)
        return spots(able, place, find_offer(able, key), int(picked))

    await (_show(interaction, draw) if picked.isdecimal() else aim(interaction, where, key, picked))


@on_press("ways")
async def show_ways(interaction: Interaction, where: str, _part: str, column: str = "") -> None:
    place = Place.read(where)
    await _show(interaction, lambda scene: ways(place.open(scene), place, int(column) if column else None))


@on_press("go")
async def go(interaction: Interaction, where: str, _part: str, to: str) -> None:
    def act(scene: Scene) -> None:
        carry_out(scene, "move", {"actor": Place.read(where).open(scene).actor.name, "to": to})

    await change(interaction, "table", act)


@on_press("nerve")
async def check_morale(interaction: Interaction, where: str, *picked: str) -> None:
    def act(scene: Scene) -> None:
        place = Place.read(where)
        require_same_turn(scene.fight, place.encounter, place.tick)
        names = [creature.name for creature in scene.fight if str(creature.id) in picked]
        carry_out(scene, "morale", {} if picked == (ALL,) else {"targets": ", ".join(names)})

    await change(interaction, "gm", act)


@on_press("again")
async def repeat(interaction: Interaction, encounter: str, tick: str) -> None:
    """On a side's turn, each press is for the next of the user's creatures that can."""

    def act(scene: Scene) -> None:
        require_same_turn(scene.fight, encounter, tick)
        if not (creatures := [creature for creature in playable(scene) if not creature.hidden]):
            raise _not_up(scene)
        refused = None
        for plan in filter(None, (again(scene, creature) for creature in creatures)):
            if not plan.refusal:
                follow(scene, plan)
                return
            refused = refused or plan
        raise Refusal(f"{refused.refusal if refused else 'There is nothing to repeat.'} Act shows what is possible.")

    await change(interaction, "table", act)


@on_press("play")
async def play(interaction: Interaction, encounter: str, tick: str, everyone: str) -> None:
    def act(scene: Scene) -> None:
        require_same_turn(scene.fight, encounter, tick)
        autoplay.play(scene, everyone=bool(int(everyone)))

    await change(interaction, "gm", act)


@on_press("end")
async def end_the_fight(interaction: Interaction, encounter: str, tick: str) -> None:
    def act(scene: Scene) -> None:
        require_same_turn(scene.fight, encounter, tick)
        lifecycle.end(scene)

    await change(interaction, "gm", act)
