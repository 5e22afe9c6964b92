"""Other publishers' wording and a GM's shorthand, against the same rule in a stat block's usual words."""

import pytest

from bot.model.abilities import Alter, Hurt, Remind
from bot.model.terms import Damage, Defence, Modifier
from bot.rules import VOCABULARIES
from bot.rules.common.aiming import all_steps
from bot.sheets.mapping import build

SAVE = "must succeed on a DC 12 Constitution saving throw or"
BREATH = (
    "Each creature in a 15-foot cone must make a DC 12 Dexterity saving throw, taking 3d6 fire damage on a failed "
    "save, or half as much damage on a successful one."
)
HOLD = "The target is grappled (escape DC 13). Until this grapple ends, the lurker can't"
AGAIN = "The target can repeat the saving throw at the end of each of its turns, ending the effect on a success."


def sheet(abilities):
    fields = {"name": "Lurker", "hp": "10", "attacks": "bite +4 1d6 piercing; claw +4 1d4 slashing"}
    return build(fields | {"abilities": abilities}, VOCABULARIES["5e"])


def bite(rider):
    return sheet(f"Bite. {rider}").attacks[0]


@pytest.mark.parametrize(
    ("other", "usual"),
    [
        ("15 ft cone, DC 12 Dex save, 3d6 fire, half on a success.", BREATH),
        ("Exhales fire in a 15' cone. Each creature in area: 10 (3d6) fire (DC 12 Dex half).", BREATH),
        ("15-foot cone. DC 12 Dexterity saving throw for half. 3d6 fire damage.", BREATH),
        ("It breathes fire in a 15 ft cone, dealing 3d6 fire damage (DC 12 Dex save for half).", BREATH),
        ("Deals 3d6 fire damage to each creature in a 15-foot cone. DC 12 Dexterity save for half damage.", BREATH),
        (
            "Enemies within 30 ft make a DC 12 Con save or are stunned for 1 minute (save ends).",
            f"Each enemy within 30 feet {SAVE} be stunned for 1 minute. {AGAIN}",
        ),
        (
            f"When it dies, it explodes. Each creature within 5 feet {SAVE} take 1d6 acid damage.",
            f"When the lurker dies, each creature within 5 feet of it {SAVE} take 1d6 acid damage.",
        ),
        (
            "When hit by a melee attack, the lurker deals 1d4 cold damage to the attacker.",
            "A creature that hits the lurker with a melee attack takes 1d4 cold damage.",
        ),
        (
            "If it moves 20 feet in a straight line and then hits with its claw, the target takes an extra 2d6 damage.",
            "If the lurker moves at least 20 feet straight toward a target and then hits it with a claw attack on the "
            "same turn, the target takes an extra 2d6 damage.",
        ),
    ],
)
def test_the_same_ability(other, usual):
    assert sheet(f"Knack. {other}") == sheet(f"Knack. {usual}")
    assert "remind" not in repr(sheet(f"Knack. {usual}")).lower()


@pytest.mark.parametrize(
    ("other", "usual"),
    [
        (f"{HOLD} attack a different target with its bite.", f"{HOLD} bite another target."),
        (f"{HOLD} use its jaws on anyone else.", f"{HOLD} bite another target."),
        (
            "If target is Med or smaller: DC 12 Con save or be stunned 1 min. Target can re-save at end of each of its "
            "turns, success ends effect on itself.",
            f"If the target is Medium or smaller, it {SAVE} be stunned for 1 minute. {AGAIN}",
        ),
        (
            f"{HOLD} attack another target with that claw. It has two claws, each of which can grapple one target.",
            "The target is grappled (escape DC 13). The lurker can grapple two creatures at a time.",
        ),
        ("DC 12 Con save or poisoned.", f"The target {SAVE} be poisoned."),
        (f"The target {SAVE} be restrained by sticky sap for 1 round.", f"It {SAVE} be restrained for 1 round."),
        (
            f"A Large or smaller creature hit by this attack {SAVE} fall prone.",
            f"If the target is Large or smaller, it {SAVE} be knocked prone.",
        ),
    ],
)
def test_the_same_rider(other, usual):
    assert bite(other) == bite(usual)
    assert not any(isinstance(step, Remind) for step in all_steps(bite(usual).on_hit))


@pytest.mark.parametrize(
    ("text", "event", "when", "takes"),
    [
        (f"A creature hit by the lurker's bite {SAVE} be poisoned.", "has hit", ("attack is:bite",), "nothing"),
        ("Its claw attacks deal an extra 1d6 fire damage on a hit.", "hits", ("attack is:claw",), "nothing"),
        ("While it is below half its hit points, it deals an extra 1d6 damage.", "hits", ("below half",), "nothing"),
        ("If it would drop to 0 hit points, it drops to 1 hit point instead.", "drops", (), "nothing"),
        (
            "When a creature misses the lurker with a melee attack, it can use its reaction to make one claw attack.",
            "was missed",
            ("melee",),
            "reaction",
        ),
        (
            "It regains 5 hp at the start of its turn unless it took fire damage since its last turn.",
            "turn start",
            ("not took:fire",),
            "nothing",
        ),
    ],
)
def test_what_sets_off_a_trait(text, event, when, takes):
    (feature,) = sheet(f"Knack. {text}").features
    (trigger,) = feature.triggers
    assert (trigger.on, trigger.when, trigger.cost.takes, feature.text) == (event, when, takes, "")


def test_a_state_that_the_entry_makes_up():
    rider = f"The target {SAVE} be chilled for 1 minute. A chilled creature takes 1d6 cold damage at the start of each"
    (chilled,) = bite(f"{rider} of its turns.").on_hit[0].failed
    assert (chilled.condition, chilled.lasts.rounds) == ("chilled", 10)
    assert chilled.effect.triggers[0].do == (Hurt((Damage("1d6", "cold"),), who="user"),)


def test_ongoing_damage_keeps_its_type_and_is_not_dealt_at_once():
    (save,) = bite(f"The target {SAVE} take 1d6 ongoing fire damage.").on_hit
    (trigger,) = save.failed[0].effect.triggers
    assert (save.damage, trigger.on, trigger.do[0].damage) == ((), "turn end", (Damage("1d6", "fire"),))


def test_half_of_a_condition_is_not_taken_for_the_whole():
    stench = f"Any creature that starts its turn within 5 feet of the lurker {SAVE} be poisoned."
    (feature,) = sheet(f"Stench. {stench} Unless the target is surprised or asleep, it can hold its nose.").features
    assert feature.aura.aim.when == ()


def test_a_trait_typed_by_its_name():
    (trigger,) = sheet("Martial Advantage").features[0].triggers
    assert (trigger.when, trigger.do) == (("weapon", "ally beside target"), (Alter("damage", damage=(Damage("2d6"),)),))


def test_a_legendary_action_is_marked_in_its_name():
    assert sheet("Swipe (Legendary Action). It makes one claw attack.").actions[0].cost.takes == "legendary action"


@pytest.mark.parametrize(
    ("text", "defence"),
    [
        ("It has resistance to cold damage.", Defence("resist", "cold")),
        ("It is immune to fire damage.", Defence("immune", "fire")),
        ("It has resistance to cold damage from nonmagical attacks.", Defence("resist", "cold", unless=("magical",))),
        ("Fire damage that you take is reduced by 3.", Defence("resist", "fire", 3)),
        ("It can't be knocked prone.", Defence("immune", "prone")),
    ],
)
def test_a_defence_is_always_there_and_is_no_action(text, defence):
    stats = sheet(f"Hide. {text}")
    assert (stats.actions, stats.features[0].defences) == ((), (defence,))


@pytest.mark.parametrize(
    "other",
    [
        "Each creature in a 15-foot cone takes 3d6 fire damage (Dexterity DC 12 half).",
        "Targets in a 15-foot cone take 3d6 fire damage, halved on a successful DC 12 Dexterity saving throw.",
        "Everyone in a 15-foot cone makes a DC 12 Dex save, taking 3d6 fire damage on a fail or half on a pass.",
        "Each creature in a 15-foot cone must make a DC 12 Dex save or take 3d6 fire damage (half on a success).",
        "Each creature in a 15-foot cone must make a DC 12 Dex save or take 3d6 fire damage. A successful save halves "
        "the damage.",
        "Each creature in a 15-foot cone must make a DC 12 Dex save; on a failure it takes 3d6 fire damage; on a "
        "success the damage is halved.",
        "The lurker exhales a 15-foot cone of flame, forcing each creature in the area to make a DC 12 Dex save, "
        "taking 3d6 fire damage on a failure or half that amount on a success.",
        "The lurker breathes a 15-foot cone of fire that deals 3d6 fire damage to each creature in the area, or half "
        "damage with a successful DC 12 Dex save.",
        "The lurker spews steam in a 15-foot cone. Every creature caught in the steam takes 3d6 fire damage, or half "
        "that if they succeed on a DC 12 Dex save.",
        f"The lurker rears up, and {BREATH[0].lower()}{BREATH[1:]}",
    ],
)
def test_the_same_breath(other):
    assert sheet(f"Knack. {other}") == sheet(f"Knack. {BREATH}")


@pytest.mark.parametrize(
    "other",
    [
        "Unless the target succeeds on a DC 12 Constitution saving throw, it is poisoned.",
        "On a failed DC 12 Constitution saving throw, the target is also poisoned.",
        "If the target fails a DC 12 Constitution saving throw, it is poisoned.",
        "The target is poisoned if it fails a DC 12 Constitution saving throw.",
        "The victim must save (Constitution DC 12) or be poisoned.",
        f"Creatures hit {SAVE} be poisoned.",
        f"A creature damaged by this attack {SAVE} be poisoned.",
    ],
)
def test_the_same_save_on_a_hit(other):
    assert bite(other) == bite(f"The target {SAVE} be poisoned.")


@pytest.mark.parametrize(
    "other",
    [
        f"The target {SAVE} suffer 2d6 extra poison damage.",
        "The target must make a DC 12 Con save. It takes an additional 2d6 poison damage on a failed save.",
        "The target must make a DC 12 Con save, taking 2d6 poison damage on a failure, or no damage on a success.",
    ],
)
def test_damage_that_is_saved_against_keeps_its_type_and_its_save(other):
    assert bite(other) == bite(f"The target {SAVE} take 2d6 poison damage.")


@pytest.mark.parametrize("name", ["the golem", "the creature"])
@pytest.mark.parametrize(
    "text",
    [
        "When {} dies, each creature within 5 feet of it takes 1d6 acid damage.",
        "At the start of its turn, {} regains 5 hit points.",
        "When {} is hit with a melee attack, the attacker takes 1d4 cold damage.",
    ],
)
def test_an_entry_may_call_its_creature_by_another_word(text, name):
    assert sheet(f"Knack. {text.format(name)}") == sheet(f"Knack. {text.format('the lurker')}")
    assert sheet(f"Knack. {text.format(name)}").features[0].text == ""


def test_the_creature_is_the_target_once_one_has_been_mentioned():
    gaze = f"One humanoid within 30 feet {SAVE} be poisoned."
    assert (
        sheet(f"Gaze. {gaze} On a failure, the creature is also blinded.").actions[0].steps[0].failed[1].who == "target"
    )


def test_a_cloud_is_not_taken_for_the_creature():
    text = "It spits a cloud. Each creature within 5 feet of the cloud takes 1d6 acid damage."
    assert "1d6" in sheet(f"Knack. {text}").features[0].text


@pytest.mark.parametrize(
    ("text", "modifier"),
    [
        ("Your speed increases by 10 feet.", Modifier(("speed",), 10)),
        (
            "You have a +2 bonus to attack rolls with ranged weapons.",
            Modifier(("attack",), 2, when=("ranged", "weapon")),
        ),
        (
            "You have advantage on saving throws that you make to maintain your concentration when you take damage.",
            Modifier(("save",), edge="advantage", when=("against:concentration",)),
        ),
        (
            "It has advantage on attack rolls against prone creatures.",
            Modifier(("attack",), edge="advantage", when=("target has:prone",)),
        ),
        (
            "Opportunity attacks against you have disadvantage.",
            Modifier(("attacked",), edge="disadvantage", when=("opportunity",)),
        ),
        (
            "It can take the Hide action as a bonus action. In addition, it has a +1 bonus to AC.",
            Modifier(("ac",), 1),
        ),
    ],
)
def test_a_standing_modifier(text, modifier):
    assert sheet(f"Knack. {text}").features[0].modifiers == (modifier,)


def test_kinds_that_an_action_spares():
    (wail,) = sheet(f"Knack. {BREATH} This breath has no effect on constructs and undead.").actions
    assert wail.aim.when == ("not target is:construct|undead",)


def test_a_boon_for_those_of_its_choice_is_for_its_allies():
    (cry,) = sheet("Cry. Each creature of its choice within 30 feet gains 5 temporary hit points.").actions
    assert cry.aim.affects == "allies"


def test_other_damage_takes_the_place_of_the_usual():
    assert bite("If the target is prone, it instead takes 2d6 piercing damage.").damage == (
        Damage("1d6", "piercing", ("not target has:prone",)),
        Damage("2d6", "piercing", ("target has:prone",)),
    )
