"""Classes and spellcasting, as a sheet holds them, and the spells of the bundled tables."""

from msgspec import field

from bot.model.abilities import Action, Trigger
from bot.model.terms import Aim, Count, Few, Name, Names, Number, Term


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
    shared: dict[str, Name] = field(default_factory=dict)  # by innate spell: the pool whose uses it shares with others
    levels: dict[str, Few] = field(default_factory=dict)  # of innate spells that are cast above their own level
    source: str = ""  # the class whose list it draws on; empty for a stat block's
    highest: Few = 0  # the highest level of spell that the class can know


class Spell(Term, frozen=True):
    action: Action  # its cost's slot is the spell's level
    school: str
    classes: Names = ()
    time: str = ""  # to cast, if that is longer than an action
    range: str = ""
    duration: str = ""  # empty if it is over at once
    rounds: Count = 0  # the same as a number; 0 too if it has no set end
    components: str = ""  # such as "VSM"
    ritual: bool = False
    triggers: tuple[Trigger, ...] = ()  # when a reaction spell is offered
    wider: Count = 0  # feet that its area grows for each slot level above its own
    longer: dict[int, Count] = field(default_factory=dict)  # its rounds from each slot level up; 0 is until ended
    unheld_from: Few = 0  # the slot level from which it needs no concentration
    several: Aim | None = None  # the area on each square when `at` names several, up to its count
    needs_sight: bool = False  # the caster must see those that it names

    @property
    def name(self) -> str:
        return self.action.name

    @property
    def level(self) -> int:
        return self.action.cost.slot
