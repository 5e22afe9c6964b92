"""Fights written as scripts.

    ## title                 starts a case, in a channel of its own
    gm> /command option:x    someone types a command; `gm*3>` types it three times, `gm@2>` in a second channel
    ana> [Block]             someone presses the live button, or picks the menu entry, whose label begins so
    ! crash                  the bot is started again, with nothing but its database
    ? Ogre hp=52 +prone -turned at=C4     from /encounter export; also `hp<59`, `hp>9`; `Ogre absent` for none
    ? round=2 turn=Ogre
    ? success | failure | avoided         the name of the last field of the last finished card
    ? refused                the last answer was private and changed nothing
    ? accepted               the last answer was public
    ? says TEXT              the last answer holds TEXT
    ? hides TEXT             the last answer, its files included, does not hold TEXT as a word
    ? shown TEXT             some public message of this case has held TEXT as a word
    ? never TEXT             none has
    ? asks ana: Avoid, Block those buttons are live, and a message mentions ana
    ? no Block               no such button is live

A file named in an option is looked for beside the scenario.
"""

from __future__ import annotations

import itertools
import re
from pathlib import Path

from tests.wire.limits import Json
from tests.wire.messages import Exchange
from tests.wire.table import Shortfall, Table, user

OUTCOME = re.compile("success|failure|avoided", re.IGNORECASE)


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise Shortfall(complaint)


def holds_word(text: str, word: str) -> bool:
    return re.search(rf"\b{re.escape(word)}\b", text.replace("**", ""), re.IGNORECASE) is not None


class Case:
    def __init__(self, table: Table, channel: str, folder: Path) -> None:
        self.table, self.channel, self.folder = table, channel, folder
        self.last = Exchange(channel)
        self.before: Json = {}

    async def play(self, lines: list[str]) -> None:
        for line, following in itertools.pairwise([*lines, ""]):
            try:
                if following == "? refused":
                    self.before = await self.state()
                await self._step(line)
                require(not self.table.discord.faults, f"Discord would refuse: {self.table.discord.faults}")
            except Shortfall as shortfall:
                raise Shortfall(f"`{line}`: {shortfall} | last answer: {self.last.text[:1500]!r}") from None

    async def state(self) -> Json:
        document = await self.table.export(self.channel)
        return {key: document[key] for key in ("round", "turn", "creatures")}

    async def _step(self, line: str) -> None:
        if line == "! crash":
            await self.table.kill()
            await self.table.launch()
        elif line.startswith("? "):
            await self._expect(line[2:])
        elif action := re.fullmatch(r"(\w+)(?:@(\d))?(?:\*(\d+))?> (.+)", line):
            for _ in range(int(action[3] or 1)):
                await self.act(action[1], action[4], self.channel + (action[2] or ""))
        else:
            raise ValueError(f"not a scenario line: {line}")

    async def act(self, who: str, action: str, channel: str = "") -> None:
        channel = channel or self.channel
        if action.startswith("["):
            if (found := self.table.button(action.strip("[]"), channel)) is None:
                raise Shortfall("no such live button")
            self.last = await self.table.press(who, *found)
        else:
            action = action.replace(" file:", f" file:{self.folder}/")
            self.last = await self.table.type(who, action, channel)
        await self.table.settle()

    @property
    def public_text(self) -> str:
        shown = [m for m in self.table.discord.history if m.channel_id == self.channel and not m.private]
        return "\n".join(text for m in shown for text in (m.text, *(b.get("label") or "" for b in m.buttons)))

    async def _expect(self, claim: str) -> None:
        verb, _, rest = claim.partition(" ")
        match verb:
            case "success" | "failure" | "avoided":
                cards = [embed for message in self.last.messages for embed in message.body.get("embeds") or []]
                endings = [card["fields"][-1]["name"] for card in cards if card.get("fields")]
                name = next(filter(OUTCOME.search, reversed(endings)), "no outcome")
                require(verb in name.casefold(), f"the card ends with {name!r}")
            case "refused":
                require(self.last.private, "the answer was public")
                require(await self.state() == self.before, "the encounter changed")
            case "accepted":
                require(not self.last.private, "the answer was private")
            case "says":
                require(rest.casefold() in self.last.text.casefold(), "not said")
            case "hides":
                files = [
                    file.decode(errors="ignore") for message in self.last.messages for file in message.files.values()
                ]
                require(not holds_word("\n".join([self.last.text, *files]), rest), "shown")
            case "shown":
                require(holds_word(self.public_text, rest), "not shown in public")
            case "never":
                require(not holds_word(self.public_text, rest), "shown in public")
            case "no":
                require(not self.table.button(rest, self.channel), "the button is live")
            case "asks":
                self._expect_question(*rest.split(": "))
            case _:
                await self._expect_state(claim)

    def _expect_question(self, who: str, labels: str) -> None:
        for label in labels.split(", "):
            require(self.table.button(label, self.channel), f"no live button {label}")
        texts = [message.body.get("content") or "" for message in self.last.messages]
        require(any(user(who)["id"] in text for text in texts), f"{who} is not mentioned")

    async def _expect_state(self, claim: str) -> None:
        name, *facts = re.split(r"(?:^| )(?=[+-][a-z]|\w+[=<>]|absent$)", claim)
        subject = await self.state()
        if name:
            found = [creature for creature in subject["creatures"] if creature["name"] == name]
            require(len(found) == (facts != ["absent"]), f"there are {[c['name'] for c in subject['creatures']][:20]}")
            subject = found[0] if found else {}
        conditions = {condition["name"] for condition in subject.get("conditions", [])}
        for fact in facts:
            key, _, value = fact.partition("=")
            if fact[0] in "+-":
                require((fact[1:] in conditions) == (fact[0] == "+"), f"conditions are {sorted(conditions)}")
            elif bound := re.fullmatch(r"(\w+)([<>])(\d+)", fact):
                excess = subject[bound[1]] - int(bound[3])
                require(excess < 0 if bound[2] == "<" else excess > 0, f"{bound[1]} is {subject[bound[1]]}")
            elif key == "creatures":
                require(len(subject[key]) == int(value), f"there are {len(subject[key])}")
            elif value:
                require(str(subject[key]) == value, f"{key} is {subject[key]}")


def read_cases(path: Path) -> dict[str, list[str]]:
    cases: dict[str, list[str]] = {}
    for block in f"\n{path.read_text(encoding='utf-8')}".split("\n## ")[1:]:
        title, *lines = block.splitlines()
        cases[title] = [line.strip() for line in lines if line.strip() and not line.startswith("#")]
    return cases
