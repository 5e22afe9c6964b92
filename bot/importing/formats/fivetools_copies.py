"""A 5etools monster that lists only its differences from another, under `_copy`."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.importing.formats.fivetools_text import plain
from bot.importing.formats.node import MAX_ITEMS, Node
from bot.model.stats import Stats
from bot.rules import VOCABULARIES
from bot.rules.fifth.vocabulary import VOCABULARY as FIFTH
from bot.sheets import bestiary
from bot.sheets.text import quoted, without_notes
from bot.spelling import fold

SECTIONS = {
    "trait": "traits",
    "action": "actions",
    "bonus": "bonus actions",
    "reaction": "reactions",
    "legendary": "legendary actions",
    "mythic": "mythic actions",
}
DEFENCES = {
    "vulnerable": "damage vulnerabilities",
    "resist": "damage resistances",
    "immune": "damage immunities",
    "conditionImmune": "condition immunities",
}
_BUNDLED_SOURCES = {"": "5e", "mm": "5e", "xmm": "5e-2024"}
_LONGEST_CHAIN = 8


def _key(monster: Node) -> tuple[str, str]:
    return fold(monster["name"].text), fold(monster["source"].text)


def _title(item: Node) -> str:
    return fold(without_notes(plain(item.inner("name"))))


def _without(base: Stats, titles: set[str]) -> Stats:
    def kept(name: str) -> bool:
        return fold(without_notes(name)) not in titles

    routine = base.routine if kept("multiattack") and all(kept(blow.attack) for blow in base.routine) else ()
    return replace(
        base,
        attacks=tuple(attack for attack in base.attacks if kept(attack.name)),
        actions=tuple(action for action in base.actions if kept(action.name)),
        features=tuple(feature for feature in base.features if kept(feature.name)),
        casting=base.casting if kept("spellcasting") else (),
        routine=routine,
    )


def _replaced_titles(base: Stats, keys: set[str]) -> set[str]:
    """What goes from a bundled monster when the copy gives these keys anew."""
    names = ["spellcasting"] if "spellcasting" in keys else []
    if "trait" in keys:
        names += [feature.name for feature in base.features]
    if "action" in keys:
        names += [attack.name for attack in base.attacks]
        names += [action.name for action in base.actions if action.cost.takes == "action"]
    return {fold(without_notes(name)) for name in names}


def _bundled(base: Stats, keys: set[str], titles: set[str]) -> Stats:
    def stays(kind: str, against: str) -> bool:
        return ("conditionImmune" if against in FIFTH.conditions else kind) not in keys

    defences = tuple(one for one in base.defences if stays(one.kind, one.against))
    gone = [*(FIFTH.skills if "skill" in keys else ()), *(FIFTH.saves if "save" in keys else ())]
    bonuses = {key: total for key, total in base.bonuses.items() if key not in gone}
    return replace(_without(base, titles | _replaced_titles(base, keys)), defences=defences, bonuses=bonuses)


def _apply(monster: dict[str, Any], key: str, change: Node, notes: list[str]) -> set[str]:
    """Makes one change of `_mod`, and gives the titles of the entries that it takes away."""
    mode, items = change["mode"].text, [item.value for item in change["items"]]
    listed = list(Node(monster.get(key)))
    if change.value == "remove":
        monster[key] = None
    elif mode in ("appendArr", "appendIfNotExistsArr", "prependArr", "insertArr"):
        at = change["index"].number(0 if mode == "prependArr" else MAX_ITEMS)
        monster[key] = [*(one.value for one in listed[:at]), *items, *(one.value for one in listed[at:])]
    elif mode in ("removeArr", "replaceArr", "replaceOrAppendArr") and not isinstance(change["replace"].value, dict):
        titles = set(map(_title, change["names"] or change["replace"] or change["items"]))
        at = next((at for at, one in enumerate(listed) if _title(one) in titles), len(listed))
        rest = [one.value for one in listed if _title(one) not in titles]
        monster[key] = [*rest[:at], *(() if mode == "removeArr" else items), *rest[at:]]
        return titles if key in SECTIONS or key == "spellcasting" else set()
    elif mode == "setProp" and "." not in change["prop"].text:
        monster[change["prop"].text or key] = change["value"].value
    # Most replacements of text only put the new name into the original's sentences.
    elif mode != "replaceTxt" or key != "*" or any(map(str.isdigit, change["replace"].text)):
        notes.append(f"its change {quoted(mode)} to the original was not applied")
    return set()


class Originals:
    def __init__(self, records: Sequence[Node], kept: Mapping[str, Stats]) -> None:
        self._records, self._kept = records, kept

    @cached_property
    def _by_key(self) -> dict[tuple[str, str], Node]:
        return {_key(record): record for record in self._records}

    def _original(self, copy: Node, notes: list[str], depth: int) -> tuple[Node, Stats | None]:
        name, source = copy["name"].text, fold(copy["source"].text)
        if depth >= _LONGEST_CHAIN:
            raise Refusal(f"It is a copy of a copy over {_LONGEST_CHAIN} times, or of itself. Export its full stats.")
        if original := self._by_key.get(_key(copy)):
            return self.whole(original, notes, depth + 1)
        if base := self._kept.get(fold(name)):
            notes.append(f"it is a copy of {quoted(name)}, which was taken from the monsters that you keep")
            return Node({}), base
        rules = VOCABULARIES.get(_BUNDLED_SOURCES.get(source, ""))
        if rules and (base := bestiary.find(name, rules)):
            notes.append(f"it is a copy of {quoted(name)}, which was taken from the bestiary")
            return Node({}), base
        raise Refusal(
            f"It only lists its differences from {quoted(name)}, which is not in this file or the bestiary."
            " Import that one and /bestiary keep it first, or export this one with its full stats."
        )

    def whole(self, record: Node, notes: list[str], depth: int = 0) -> tuple[Node, Stats | None]:
        """The monster with all that the file says of it, and the bundled monster that supplies the rest, if any."""
        copy = record["_copy"]
        if not copy:
            return record, None
        original, base = self._original(copy, notes, depth)
        monster = {key: node.value for key, node in (*original.pairs(), *record.pairs())}
        titles: set[str] = set()
        for key, changes in copy["_mod"].pairs():
            for change in changes:
                titles |= _apply(monster, key, change, notes)
        notes += [f"its template {quoted(one['name'].text)} was not applied" for one in copy["_templates"]]
        anew = {key for key, _ in record.pairs()} | {key for key, value in monster.items() if value is None}
        return Node(monster), base and _bundled(base, anew, titles)
