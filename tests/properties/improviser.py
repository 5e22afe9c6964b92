"""Random actions, drawn from the registered commands so that a new command or option is tried at once."""

from bot.rules import RULESETS
from tests.properties.seat import PEOPLE, commands
from tests.wire.table import ATTACHMENT, BOOLEAN, INTEGER, USER

ODD = (
    *("*a* _b_ `c` ||d||", "@everyone <@1>", "*" * 60, "W" * 60, "🐉" * 60, "x" * 61, "_" * 3000, "\u200b", "ß İ ﬃ"),
    *("a, b; c", ",", "{foe} {0} %s", "\x01a\x02b\x03\x04", "Success", "none", "party", "dead", "Imp", "Imp 2", "²"),
    *("0", "-1", "1/0", "9" * 30, "100d1000", "1d1e1", "999999*999999", "A0", "ZZ99", "A1-J8", "\\", "A:B"),
)
_DICE = ("1", "5", "2d6", "1d4+1", "40", "290", "305", "450", "2000", "0", "1d4-3")
_WORDS = {
    "amount": _DICE,
    "damage": _DICE,
    "expression": _DICE,
    "bonus": ("+2", "-1d4", "+30"),
    "dice": ("20 20", "1 1", "20 1 1", "1 20 20", "3 3 3 3 3 3", "20 20 20 20", "6 99"),
    "type": ("fire", "slashing"),
    "skill": ("athletics", "str", "tumble"),
    "side": ("party", "foes", "wolves"),
    "name": ("Goblin", "Ogre", "Wolf", "Troll", "Hydra", "Ada", "Ghoul", "Mage", "Young Red Dragon"),
    "label": ("Boss", "Imp 3"),
    "level": ("3", "4+1"),
    "item": ("torch", "spear"),
    "attacks": ("lance +3 1d8 piercing; sling +1 1d4 ranged", "bite +2 1d4", "net +1"),
    "bonuses": ("initiative +3", "tumble +20"),
    "traits": ("trample, improved overrun", "leader", "immune prone", "combat reflexes", "flying", "resist fire"),
    "extra": ("1d6 fire", "3"),
    "spell": ("fireball", "bless", "hold person", "magic missile", "web", "shield"),
    "class": ("wizard 5", "paladin 6", "fighter 3, rogue 2"),
    "languages": ("giant",),
}
_ONE = ("target", "actor", "creature", "mount", "whose", "source")
_MANY = ("targets", "passing", "facing")
_OFTEN = {
    "charge": 10, "attack": 4, "init next": 8, "overrun": 4, "tumble": 3, "move": 4, "damage": 4, "condition add": 6,
    "encounter edit": 5, "encounter add": 3, "encounter remove": 2, "mount": 3, "climb on": 2, "shove": 2, "disarm": 2,
    "odds": 4, "undo": 3, "redo": 2, "init roll": 2, "ready": 2, "morale": 2, "use": 4, "cast": 3,
    "encounter end": 0.1, "encounter start": 0.2, "encounter gm": 0.2, "map clear": 0.2, "map new": 0.2, "help": 0.1,
}  # fmt: skip
_LIKELY = {"actor": 0.9, "force": 0.6, "passing": 0.5, "hp": 0.5, "hidden": 0.25, "dice": 0.2}
_GMS_OWN = ("actor", "force", "dice")


class Improviser:
    """`without` names commands, and options as "command option", to leave alone."""

    def __init__(self, seat, chance, without=()):
        self.seat, self.chance = seat, chance
        self.commands = {
            name: [option for option in options if f"{name} {option['name']}" not in without]
            for name, options in commands(seat.room).items()
            if name not in without and not any(option["type"] == ATTACHMENT for option in options)
        }

    def line(self):
        chance, seat = self.chance, self.seat
        who = chance.choices([seat.gm, "ana", "ben", "eve"], [14, 3, 2, 1])[0]
        if (answers := seat.open_answers()) and chance.random() < 0.35:
            return f"{who}> {chance.choice(answers)}"
        if seat.buttons and chance.random() < 0.1:
            number = chance.choice(range(len(seat.buttons))[chance.choice((0, -6)) :])
            # Only its owner has a private message's buttons.
            return f"{seat.gm if seat.buttons[number][0].private else who}> #{number}"
        name = chance.choices([*self.commands], [_OFTEN.get(name, 0.7) for name in self.commands])[0]
        options = [option for option in self.commands[name] if self._is_given(who, option)]
        typed = "".join(f" {option['name']}:{self._value(who, option)}" for option in options)
        suggests = options and options[-1].get("autocomplete") and chance.random() < 0.08
        return f"{who}> {'?' * bool(suggests)}/{name}{typed}"

    def _is_given(self, who, option):
        share = 0.03 if who != self.seat.gm and option["name"] in _GMS_OWN else _LIKELY.get(option["name"], 0.1)
        return option.get("required") or self.chance.random() < share

    def _value(self, who, option):
        chance = self.chance
        if option.get("choices"):
            return chance.choice(option["choices"])["value"]
        if option["type"] == BOOLEAN:
            return chance.random() < 0.8
        if option["type"] == USER:
            return chance.choice([*PEOPLE.values()])
        if option["type"] == INTEGER:
            least, most = option.get("min_value", -5), option.get("max_value", 10**6)
            usual = chance.choice((1, 2, 3) if option["name"] == "count" else (0, 1, 2, 10, 15, 30, 60))
            return chance.choice((least, most)) if chance.random() < 0.1 else min(most, max(least, usual))
        odd = chance.random() < (0.4 if option["name"] in ("name", "label", "side", "item") else 0.04)
        return chance.choice(ODD if odd else self._words(who, option["name"]) or ODD)

    def _words(self, who, option):
        chance, fight = self.chance, self.seat.fight
        words = RULESETS[fight.setup.rules].words
        known = [creature for creature in fight if who == self.seat.gm or not creature.hidden]
        names = [creature.name for creature in known[:12]]
        if option in _ONE:
            return names
        if option in _MANY:
            return [", ".join(chance.sample(names, min(len(names), chance.randint(1, 3)))) or "foes"] * 3 + ["foes"]
        if option in ("to", "at", "area"):
            return [f"{column}{row}" for column in "ABCDEFGHIJ" for row in range(1, 9)] + ["A1-J8", "D2-E6"] * 5
        if option == "attack":
            return [attack.name for creature in known for attack in creature.attacks] + ["multiattack", "none"]
        if option == "condition":
            return [*words.conditions, *(c.name for creature in known for c in creature.conditions)]
        if option == "ability":
            basic = RULESETS[fight.setup.rules].basic_actions
            return [*words.saves, *(action.name for action in basic), *(a.name for c in known for a in c.actions)]
        return [*words.saves] if option in ("save", "ability") else _WORDS.get(option)


_MEDDLING = (
    "/encounter remove creature:{}",
    "/damage target:{} amount:5000",
    *(f"/encounter edit creature:{{}} {change}" for change in ("hidden:True", "hp:0", "player:eve", "side:wolves")),
    *(
        f"/encounter edit creature:{{}} {change}"
        for change in ("attacks:sling +1 1d4 ranged", "size:huge", "label:Renamed")
    ),
    *(f"/condition add target:{{}} condition:{name}" for name in ("stunned", "disarmed", "prone", "invisible")),
    "/map place creature:{} at:A1-J8",
    "/map paint area:C1-F2 terrain:wall",
    "/mount actor:{} mount:Horse force:True",
    "/mount actor:Pip mount:{} force:True",
    "/dismount actor:{}",
    "/charge actor:{} target:Brak passing:Pip force:True",
    "/init roll",
    "/init next force:True",
    "/encounter settings prompts:none",
)


def meddle(fight, chance):
    """Something that the GM does, while a question is open, to a creature that has a part in it."""
    question = chance.choice(fight.questions)
    parts = [question.actor, question.chooser]
    for frame in question.frames:
        parts += [frame.state.get("target"), *(frame.needs or ())]
    names = [fight.creatures[part].name for part in parts if part in fight.creatures]
    return chance.choice(_MEDDLING).format(chance.choice(names))
