"""The census reads a spell's parts from prose, apart from its record."""

from msgspec.structs import replace

from bot.rules.common.spellbook import spells
from scripts.spell_tables.parts import run_by, spoken_of

PROSE = "It takes 2d8 thunder damage and is knocked prone. It can't be charmed, and has disadvantage on its next roll."


def test_parts_are_found_in_prose():
    assert spoken_of(PROSE) == {"2d8 thunder", "prone", "disadvantage"}


def test_a_record_that_lacks_a_part_falls_short():
    wave = spells("5e")["thunderwave"]
    assert spoken_of(PROSE) - run_by(wave) == {"prone", "disadvantage"}
    assert not run_by(replace(wave, action=replace(wave.action, steps=())))
