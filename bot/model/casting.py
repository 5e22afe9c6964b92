"""Classes and spellcasting, as a sheet holds them."""

from msgspec import field

from bot.model.terms import Count, Few, Name, Names, Number, Term


class ClassLevel(Term, frozen=True):
    name: Name  # in lower case
    level: Few


class Casting(Term, frozen=True):
    """A stat block's Spellcasting or Innate Spellcasting. Spells are named in lower case."""

    ability: str
    dc: Count = 0  # 0 if the block leaves it to be worked out
    attack: Number | None = None
    level: Few = 0  # the caster's
    slots: tuple[Few, ...] = ()  # by level, from the first
    spells: Names = ()  # cast with those slots, and cantrips
    innate: dict[str, Few] = field(default_factory=dict)  # uses a day of spells that need no slot; 0 is at will
