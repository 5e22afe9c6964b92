"""A channel played one action at a time, keeping all that each action brought and who could see it."""

from dataclasses import replace
from typing import NamedTuple

from tests.properties.casts import CAST_SIZE, cast, variant
from tests.wire.messages import Exchange, Message
from tests.wire.table import user

PEOPLE = {int(user(name)["id"]): name for name in ("gm", "ana", "ben", "eve", "admin")}
_BROKE = ("went wrong inside Fracas", "could not be shown", "did not respond properly", "could not use its database")


class Heard(NamedTuple):
    who: str
    action: str
    answer: Exchange
    messages: list[Message]  # every version of each, the tracker's included

    @property
    def is_private(self):
        """Discord shows the typed options beside the first message only."""
        return not self.answer.messages or self.answer.messages[0].private


class Seat:
    """An action is `/command`, `?/command` for suggestions, `[Label]`, or `#n` for the nth button ever shown."""

    def __init__(self, room, folder=None):
        self.room, self.game = room, room.new_game(folder)
        self.heard = []
        self.buttons = []

    @property
    def fight(self):
        return self.game.fight

    @property
    def gm(self):
        return next((PEOPLE[gm] for gm in self.fight.setup.gms), "gm")

    @property
    def script(self):
        return "\n".join(f"{heard.who}> {heard.action}" for heard in self.heard)

    def set_up(self, rules, *, on_map=False):
        for line in variant(cast(rules, on_map=on_map), 0):
            self.act(line)
        assert sum(bool(creature.at) == on_map for creature in self.fight) == CAST_SIZE
        return self

    def act(self, line):
        who, action = line.split("> ", 1)
        discord = self.room.table.discord
        start = len(discord.history)
        try:
            answer = self.room.run(self._send(who, action))
        except AssertionError as error:
            raise AssertionError(f"{self.script}\n{line}\n{error}") from None
        heard = Heard(who, action, answer, discord.history[start:])
        self.heard.append(heard)
        self.buttons += [(m, button) for m in heard.messages for button in m.buttons]
        assert not discord.faults, f"{self.script}\n{discord.faults}"
        assert not any(words in answer.text for words in _BROKE), f"{self.script}\n{answer.text}"
        return heard

    def open_answers(self):
        """Actions that answer an open question, the newest buttons first."""
        fight = self.fight
        live = {f"answer:{fight.setup.id}:{q.revision}:{q.actor}:" for q in fight.questions}
        found = {b["custom_id"]: n for n, (_, b) in enumerate(self.buttons) if any(i in b["custom_id"] for i in live)}
        return [f"#{n}" for n in found.values()]

    async def _send(self, who, action):
        table, channel = self.room.table, self.game.case.channel
        if action[0] == "#":
            message, button = self.buttons[int(action[1:])]
            answer = await table.press(who, replace(message), button)  # as it stood then, like a slow client's
        elif action[0] == "[":
            found = table.button(action[1:-1], channel)
            assert found, "no such live button"
            answer = await table.press(who, *found)
        else:
            answer = await table.type(who, action.removeprefix("?"), channel, complete=action[0] == "?")
        await table.settle()
        return answer


def commands(room):
    """The options of every command, as registered with Discord."""

    def walk(path, node):
        options = node.get("options") or []
        if options and options[0]["type"] <= 2:
            for child in options:
                yield from walk(f"{path} {child['name']}", child)
        else:
            yield path, options

    typed = (node for node in room.table.discord.commands if node.get("type", 1) == 1)  # not the context menu
    return dict(found for node in typed for found in walk(node["name"], node))
