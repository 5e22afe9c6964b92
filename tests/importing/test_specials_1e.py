import pytest

from bot.importing.reading import read
from bot.model.terms import Defence
from bot.rules.first.vocabulary import VOCABULARY
from bot.sheets.wording import ability_lines

CLASSIC = """Marsh Horror
FREQUENCY: Rare
ARMOR CLASS: 4
MOVE: 9"
HIT DICE: 5
NO. OF ATTACKS: 1
DAMAGE/ATTACK: 2-8
SPECIAL ATTACKS: {attacks}
SPECIAL DEFENSES: +2 or better weapon to hit, half damage from fire
MAGIC RESISTANCE: 25%
INTELLIGENCE: Non-
SIZE: L
"""
HEADED = """FEN LURKER
FREQUENCY Rare
SIZE Large
MOVE 90ft
ARMOUR CLASS 3 [17]
HIT DICE 5
MELEE ATTACKS 2 claws (1d4) and 1 bite (2d6)
MORALE 75
EXPERIENCE 300 +5/hp
It lies in wait in the reeds.
Immunities and Resistances
Immunities. The lurker is immune to cold and sleep.
Special Attacks
Venom. Anyone hit by its bite must make a saving throw vs. poi-
son at +2 or die.
Mud Song. Frogs obey it 3 times in 4.
Languages
None.
"""


def imported(text):
    found = read(text, VOCABULARY)
    (creature,) = found.creatures
    return creature, "\n".join(ability_lines(creature)), str(found.notes)


@pytest.mark.parametrize(
    ("attacks", "run"),
    [
        ("Poison", "poison save, and on a failure it is dead"),
        ("Poison (save at +2 or die)", "poison save (+2 to it)"),
        ("Paralysation", "paralyzed for 3d4"),
        ("Energy drain", "drains 1 of its levels"),
        ("Surprise on 1-4", "+2 to surprise"),
    ],
)
def test_a_classic_list(attacks, run):
    horror, worded, _ = imported(CLASSIC.format(attacks=attacks))
    assert run in worded
    assert "+25 to magic resistance" in worded
    assert "less than +2" in worded
    assert {*horror.defences} == {Defence("immune", "physical", unless=("magical",)), Defence("resist", "fire")}
    assert horror.scores == {"int": 0}


def test_headed_paragraphs_are_run_or_kept_in_sight():
    lurker, worded, notes = imported(HEADED)
    assert lurker.immune_to("cold")
    assert "if it is bite" in worded
    assert "poison save (+2 to it)" in worded
    assert "Frogs obey it" in worded
    assert "Mud Song" in notes
