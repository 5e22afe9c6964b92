"""A caster for the bench, with DC 15, +7 to hit, a modifier of +4, level 5, and three slots of every level."""

from bot.model.casting import Casting
from tests.rules.bench import Bench


def caster(*spells, slots=(3,) * 9, **innate):
    casting = Casting("int", dc=15, attack=7, level=5, slots=slots, spells=spells, innate=innate)
    return {"casting": (casting,), "scores": {"int": 18}}


class Table(Bench):
    def cast(self, actor, spell, dice="", **options):
        return self.do("cast", actor, dice, spell=spell, **options)


def duel(*spells, rules="5e", turns=False, **orc):
    """Wren casts. Brak is her friend."""
    table = Table(rules).add("Wren", player=True, initiative=20, **caster(*spells))
    table.add("Orc", initiative=15, **orc).add("Brak", player=True, initiative=10)
    if turns:
        table.begin()
    return table


def field(*spells, rules="5e", turns=True):
    table = Table(rules).map().add("Wren", player=True, initiative=20, at="B5", **caster(*spells))
    table.add("Orc", initiative=15, at="H5").add("Brak", player=True, initiative=10, at="B7")
    if turns:
        table.begin()
    return table
