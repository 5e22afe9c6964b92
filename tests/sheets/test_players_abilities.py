"""Items, feats and spells as players type them: each is run as written, or is plainly marked as not run."""

import pytest

from bot.model.terms import Aim, Modifier
from bot.rules import VOCABULARIES
from bot.sheets.mapping import build
from bot.sheets.wording import ability_lines

FRIGHTENS = "Each enemy within 30 feet must succeed on a Wisdom saving throw {} or be frightened for 1 minute."
BURNS = "Burst. 3rd-level evocation. Range: 120 feet. Each creature {} takes 3d6 fire damage."


def sheet(abilities):
    return build({"name": "Brak", "hp": "30", "class": "fighter 5", "abilities": abilities}, VOCABULARIES["5e"])


@pytest.mark.parametrize(
    ("text", "modifier"),
    [
        ("You gain a +1 bonus to AC and saving throws while you wear this cloak.", Modifier(("ac", "save"), 1)),
        ("While wearing this ring, you gain a +1 bonus to AC.", Modifier(("ac",), 1)),
        ("+1 AC.", Modifier(("ac",), 1)),
        ("You gain a +2 bonus to damage rolls on ranged attacks.", Modifier(("damage",), 2, when=("ranged",))),
        ("You gain a +1 bonus to spell attack rolls.", Modifier(("attack",), 1, when=("spell",))),
    ],
)
def test_an_item_in_use_changes_only_the_rolls_that_it_names(text, modifier):
    assert sheet(f"Charm. {text}").features[0].modifiers == (modifier,)


@pytest.mark.parametrize(
    "text",
    [
        "You have advantage on attack rolls once per turn.",
        "You have resistance to cold damage when you are underwater.",
        "You have resistance to cold damage unless you are poisoned.",
        "You gain a +2 bonus to damage rolls on attacks with a bow.",
        FRIGHTENS.format("(DC 8 + half your level)"),
    ],
)
def test_a_limit_that_is_not_understood_is_never_dropped(text):
    assert ability_lines(sheet(f"Knack. {text}")) == [f"\x04Knack.\x04 Not run, so for the GM to judge: {text}"]


@pytest.mark.parametrize(
    ("entry", "rounds", "uses"),
    [
        ("Potion. When you drink this potion, you gain resistance to fire damage for 1 hour.", 600, 0),
        ("Edge (2/Day). Your attacks are magical for 1 minute.", 10, 2),
        ("Focus (1/Day). You have advantage on attack rolls.", 0, 1),
    ],
)
def test_what_has_a_duration_or_uses_is_not_always_on(entry, rounds, uses):
    stats = sheet(entry)
    (action,) = stats.actions
    (given,) = action.steps
    assert not stats.features
    assert (given.lasts.rounds if given.lasts else 0) == rounds
    assert (action.cost.pool.size if action.cost.pool else 0) == uses


@pytest.mark.parametrize(
    ("area", "aim"),
    [
        ("in a 20-foot-radius sphere", Aim("sphere", 120, 20)),
        ("within 10 feet of a point you choose", Aim("sphere", 120, 10)),
        ("in a 20-foot radius centered on you", Aim("around", 120, 20)),
        ("within 10 feet of you", Aim("around", 120, 10)),
    ],
)
def test_a_spell_with_a_range_bursts_away_from_its_caster_unless_it_says_otherwise(area, aim):
    assert sheet(BURNS.format(area)).actions[0].aim == aim


def test_a_bonus_action_stays_one_when_the_rest_is_not_understood():
    assert sheet("Hex (1/Day). As a bonus action, you twist 2 fates.").actions[0].cost.takes == "bonus action"


@pytest.mark.parametrize(
    ("limit", "when"),
    [("against undead", [(), ("target is:undead",)]), ("once per turn", [()]), ("for 3 rounds", [()])],
)
def test_extra_damage_with_a_limit_is_never_dealt_to_all(limit, when):
    hit = f"Hit: 1d4 piercing damage plus 2d6 radiant damage {limit}."
    (attack,) = sheet(f"Sting. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. {hit}").attacks
    assert [part.when for part in attack.damage] == when
    assert bool(attack.on_hit) == (len(when) == 1)  # what is not dealt is a reminder
