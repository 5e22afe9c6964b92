"""What each side of a grapple may do, why not, and the lines that tell the table."""

from bot.engine.features import incapacity
from bot.engine.scene import Scene
from bot.engine.situation import Situation, predicate
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.model.narration import listing
from bot.rules.third.content.in_a_grapple import DEEDS
from bot.rules.third.grapple.holds import TOOK_HOLD, grip_on, is_holder, locked_with, pinned_by, pinners_of


def light_weapon_of(creature: Creature) -> Attack | None:
    held = (a for a in creature.attacks if a.melee and "natural" not in a.properties and not creature.dropped(a))
    return next((weapon for weapon in held if "light" in weapon.properties), None)


def why_not(scene: Scene, actor: Creature, foe: Creature, deed: str) -> str:
    """Why it cannot do that to one that it is grappling, as a sentence; or an empty string."""
    pinning = [victim.id for victim in pinned_by(scene, actor)]
    if pinners_of(scene, actor) and deed != "escape":
        return f"{actor} is pinned, and can only try to escape the pin."
    if pinning and (deed in ("escape", "break pin") or foe.id not in pinning):
        return f"{actor} is busy pinning {scene[pinning[0]]}. Let go first."
    if deed == "release" and not (is_holder(actor, foe) or pinning or incapacity(scene, foe)):
        return f"It is {foe} that holds {actor}, so {actor} must escape."
    if deed == "break pin" and not pinned_by(scene, foe):
        return f"{foe} is pinning nobody."
    if deed == "use weapon" and not light_weapon_of(foe):
        return f"{foe} holds no light weapon."
    if deed == "lethal" and (grip := grip_on(actor, foe)) and grip.item:
        return f"The hold of {actor} already deals lethal damage."
    return ""


def open_deeds(scene: Scene, actor: Creature, foe: Creature) -> list[str]:
    return [deed for deed in DEEDS if not why_not(scene, actor, foe, deed)]


def how_it_stands(scene: Scene, *creatures: Creature) -> list[str]:
    """A line for each that is still grappling and able, so that nobody has to look up its options."""
    lines = []
    for creature in (scene[each.id] for each in creatures):
        foes = sorted(locked_with(scene, creature), key=lambda foe: all(foe.id != each.id for each in creatures))
        if foes and not incapacity(scene, creature):
            # Whether a secret foe has a light weapon is left for the attempt to show.
            deeds = [deed for deed in open_deeds(scene, creature, foes[0]) if deed not in ("use weapon", "lethal")]
            options = [DEEDS[deed][0].lower() for deed in deeds]
            if not creature.has("pinned"):
                options.append(f"attack at -4 with a {'' if pinned_by(scene, creature) else 'light or '}natural weapon")
            lines.append(scene.about(creature, f"{creature} can {listing(options, 'or')}."))
    return [*lines, f"{'Act' if scene.fight.clock.round else '/grapple'} offers these as buttons."] if lines else []


@predicate("grapple allows")
def _grapple_allows(now: Situation, deed: str) -> bool:
    """The grapple allows "{}"."""
    return any(not why_not(now.scene, now.user, foe, deed) for foe in locked_with(now.scene, now.user))


@predicate("grapples target")
def _grapples_target(now: Situation) -> bool:
    """It is grappling the target."""
    return grip_on(now.user, now.target) is not None


@predicate("began turn grappling")
def _began_turn_grappling(now: Situation) -> bool:
    """It began its turn grappling."""
    return bool(now.user.has("grappling")) and not now.scene.this_turn(now.user, TOOK_HOLD)
